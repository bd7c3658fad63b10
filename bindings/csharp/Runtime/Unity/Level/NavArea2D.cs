#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Marks its box as water, lava or the like, which each profile prices or bans.</summary>
    [AddComponentMenu("Surefoot/Nav Area 2D")]
    public sealed class NavArea2D : NavBox2D
    {
        [Tooltip("Its place in a profile's Area Costs, from 0 to 31.")]
        public int kind;

        [Tooltip("Whether every agent keeps out of it, whatever its costs, and jumps over it if it can: for spikes or lava.")]
        public bool hazard;

        private protected override GraphObject Create(Graph graph, Vector2 min, Vector2 max) =>
            graph.CreateArea(new AreaOptions { Min = min.ToNative(), Max = max.ToNative(), Kind = Conversions.AreaKind(kind, walkable: !hazard) });

        private protected override void Move(Vector2 min, Vector2 max) =>
            ((Area)Native!).Move(min.ToNative(), max.ToNative());
    }
}
