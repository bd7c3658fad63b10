#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Bakes the colliders on and under it as one piece, which joins the surface when it is enabled and leaves when
    /// it is disabled. Only what is near is baked again, and agents carry on.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Room 2D")]
    [DisallowMultipleComponent]
    public sealed class NavRoom2D : NavPart
    {
        [Tooltip("How far above its highest collider a confined agent may go, for a room with no ceiling.")]
        public float headroom = 5;

        /// <summary>The box that confines an agent. Null while the room is empty, or on no surface.</summary>
        internal Bounds? Bounds { get; private set; }

        internal override bool OwnsColliders => true;

        internal override GraphObject Create(NavSurface surface, Graph graph) =>
            ColliderBaker.Bake(graph, GetComponentsInChildren<Collider2D>(), (NavSurface2D)surface, this);

        internal override void Attach(NavSurface surface, Graph graph)
        {
            base.Attach(surface, graph);
            if (((Group)Native!).TryGetBounds(out var min, out var max))
            {
                var (low, high) = (min.ToUnity(), max.ToUnity() + new Vector2(0, headroom));
                Bounds = new Bounds((low + high) / 2, high - low);
            }
        }

        internal override void Detach(bool forGood)
        {
            base.Detach(forGood);
            Bounds = null;
        }
    }
}
