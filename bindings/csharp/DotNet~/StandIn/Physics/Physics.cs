#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace StandIn
{
    /// <summary>
    /// Keeps Box2D's world in step with the scene. As in Unity, a change to a collider is seen at once, and one to a
    /// transform at the next <see cref="Physics2D.SyncTransforms"/> or step.
    /// </summary>
    internal static class Physics
    {
        private static readonly List<Transform> Moved = new();
        private static IntPtr _ground;

        /// <summary>Every collider since the last restart, by its id.</summary>
        public static List<Collider2D> Colliders { get; } = new();

        /// <summary>Those that are in the world.</summary>
        public static List<Rigidbody2D> Bodies { get; } = new();

        public static HashSet<(int, int)> Ignored { get; } = new();

        /// <summary>For each layer, a bit for each that it does not collide with.</summary>
        public static int[] IgnoredLayers { get; } = new int[32];

        /// <summary>The body of the colliders that have no rigidbody. Box2D is loaded only once it is needed.</summary>
        public static IntPtr Ground
        {
            get
            {
                if (_ground == IntPtr.Zero)
                {
                    Box2D.world_reset();
                    _ground = Box2D.body_create();
                }
                return _ground;
            }
        }

        public static void Restart()
        {
            Sync();
            Colliders.Clear();
            Ignored.Clear();
            Array.Clear(IgnoredLayers, 0, IgnoredLayers.Length);
            _ground = IntPtr.Zero;
        }

        public static void NoteMove(Transform transform)
        {
            if (!transform.IsUnsynced)
            {
                transform.IsUnsynced = true;
                Moved.Add(transform);
            }
        }

        public static void Sync()
        {
            foreach (var transform in Moved)
            {
                transform.IsUnsynced = false;
                if (transform != null)
                {
                    Reconcile(transform.gameObject);
                }
            }
            Moved.Clear();
        }

        /// <summary>Brings the bodies and colliders on and under an object up to date.</summary>
        public static void Reconcile(GameObject root)
        {
            Visit<Rigidbody2D>(root, static body => body.Enter());
            Visit<Collider2D>(root, static collider => collider.Rebuild());
            Visit<Rigidbody2D>(root, static body => body.Leave());
        }

        public static void Step(float seconds)
        {
            Sync();
            if (Bodies.Count == 0)
            {
                return;
            }
            Bodies.ForEach(body => body.BeforeStep(seconds));
            // Box2D has one switch for the whole world, where Unity has one for each body.
            var isContinuous = Bodies.Any(body => body.collisionDetectionMode == CollisionDetectionMode2D.Continuous);
            Box2D.world_step(seconds, Physics2D.gravity.x, Physics2D.gravity.y, isContinuous ? 1 : 0);
            Bodies.ForEach(body => body.AfterStep());
        }

        private static void Visit<T>(GameObject root, Action<T> visit)
        {
            foreach (var component in root.Components)
            {
                if (component is T found)
                {
                    visit(found);
                }
            }
            foreach (var child in root.transform.Children)
            {
                Visit(child.Owner, visit);
            }
        }
    }
}
