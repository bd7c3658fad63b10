#nullable enable

using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A door, which closes the ways through its box, or a crate, which agents also jump over and stand on.</summary>
    [AddComponentMenu("Surefoot/Nav Obstacle 2D")]
    public sealed class NavObstacle2D : NavBox2D
    {
        private static readonly List<Collider2D> Colliders = new();

        [Tooltip("In side view, whether it is a crate, which agents jump over and stand on. If not, it is a door.")]
        public bool standable;

        internal override bool OwnsColliders => true;

        /// <summary>A door opens when its collider is disabled or made a trigger. A sensor beside that does not count.</summary>
        internal override Bounds? Box
        {
            get
            {
                GetComponents(Colliders);
                return Colliders.Count == 0 ? base.Box : Solid?.bounds;
            }
        }

        private static Collider2D? Solid => Colliders.Find(static collider => collider.enabled && !collider.isTrigger && collider.shapeCount > 0);

        private protected override GraphObject Create(Graph graph, Vector2 min, Vector2 max) => graph.CreateObstacle(
            new ObstacleOptions { Min = min.ToNative(), Max = max.ToNative(), Standable = standable && graph.Kind == GraphKind.Side });

        private protected override void Move(Vector2 min, Vector2 max) =>
            ((Obstacle)Native!).Move(min.ToNative(), max.ToNative());

        private void Reset() => standable = Box != null && Colliders.Count > 0;
    }
}
