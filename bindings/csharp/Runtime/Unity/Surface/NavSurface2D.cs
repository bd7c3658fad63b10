#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Bakes the 2D colliders of its scene as a side view, and steps its agents in each FixedUpdate.</summary>
    [AddComponentMenu("Surefoot/Nav Surface 2D")]
    public class NavSurface2D : NavSurface
    {
        internal override GraphKind Kind => GraphKind.Side;

        /// <summary>Whether a collider is ground that is seen from above, and not a solid.</summary>
        internal virtual bool IsFloor(Collider2D collider) => false;

        internal override Group BakeInto(Graph graph) => ColliderBaker.Bake(graph, FindInScope<Collider2D>(), this, null);

        internal override ProfileOptions DescribeDefaultProfile() => new();

        // Until this, rigidbodies and colliders are where they were before Update moved their transforms.
        internal override void SyncPhysics() => Physics2D.SyncTransforms();

        protected virtual void FixedUpdate() => Step(1, Time.fixedDeltaTime);
    }
}
