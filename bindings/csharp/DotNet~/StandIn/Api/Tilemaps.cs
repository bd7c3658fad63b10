#nullable enable

using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine.Tilemaps
{
    public sealed class TilemapCollider2D : Collider2D
    {
        internal readonly List<Vector2> Painted = new();
        private Vector2[] _cells = System.Array.Empty<Vector2>();

        private protected override IEnumerable<Shape> LocalShapes =>
            _cells.Select(cell => Shape.Box(cell + (Vector2.one / 2), Vector2.one, 0));

        public void ProcessTilemapChanges() => _cells = Painted.ToArray();
    }
}
