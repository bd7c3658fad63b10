#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A part of the level that is a box: the bounds of its collider, or with none, of its size.</summary>
    public abstract class NavBox2D : NavPart
    {
        /// <summary>
        /// A box that has moved less than this, in metres, is left where it was, so jitter plans no routes.
        /// </summary>
        private const float Slack = 0.02f;

        [Tooltip("Width and height round this transform. Not used if there is a collider.")]
        public Vector2 size = Vector2.one;

        private Bounds? _placed;

        private protected NavBox2D()
        {
        }

        /// <summary>Null while it is no part of the level, as a door that has opened.</summary>
        internal virtual Bounds? Box =>
            !TryGetComponent<Collider2D>(out var shape) ? new Bounds(transform.position, size)
            : shape.enabled ? shape.bounds
            : default(Bounds?);

        internal sealed override GraphObject? Create(NavSurface surface, Graph graph) =>
            (_placed = Box) is { } box ? Create(graph, box.min, box.max) : null;

        internal sealed override void FollowScene()
        {
            var box = Box;
            if (box.HasValue != _placed.HasValue)
            {
                Refresh();
            }
            else if (Native != null && box is { } now && _placed is { } was &&
                Math.Max(Vector2.Distance(now.min, was.min), Vector2.Distance(now.max, was.max)) > Slack)
            {
                _placed = now;
                Move(now.min, now.max);
            }
        }

        private protected override Action RememberTold()
        {
            var told = _placed;
            return () => _placed = told;
        }

        private protected abstract GraphObject Create(Graph graph, Vector2 min, Vector2 max);

        private protected abstract void Move(Vector2 min, Vector2 max);
    }
}
