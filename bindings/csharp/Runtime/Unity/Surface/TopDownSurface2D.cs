#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Bakes the 2D colliders of its scene as walls that are seen from above. Its agents walk anywhere in XY, and
    /// avoid each other.
    /// </summary>
    [AddComponentMenu("Surefoot/Top-Down Surface 2D")]
    public class TopDownSurface2D : NavSurface2D
    {
        [Tooltip("Colliders on these layers, triggers too, are the ground. With none, the ground is a rectangle.")]
        public LayerMask floorLayers;

        [Tooltip("The width and height of that rectangle, round this transform.")]
        public Vector2 size = new(100, 100);

        internal override GraphKind Kind => GraphKind.TopDown;

        internal override bool IsFloor(Collider2D collider) => floorLayers.Holds(collider);

        private protected override void Read(LevelPiece piece)
        {
            base.Read(piece);
            if (floorLayers.value == 0)
            {
                Vector2 center = transform.position, rising = size / 2, falling = new(rising.x, -rising.y);
                var corners = new[] { center - rising, center + falling, center + rising, center - falling };
                new ShapeWriter(piece.Group, ShapeRole.Floor).AddConvex(corners, 0);
            }
        }
    }
}
