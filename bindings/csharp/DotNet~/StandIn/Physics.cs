#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace StandIn
{
    /// <summary>
    /// A small physics: upright boxes under gravity and friction, which nothing can push aside but solids. Like
    /// Unity's, it rests a body a skin above the floor, and its contacts date from before the move.
    /// </summary>
    internal static class Physics
    {
        private const float Skin = 0.015f;
        private const float Slop = 0.005f;
        private const float Friction = 0.4f;

        /// <summary>Pairs whose contact begins in this step, however deep they overlap.</summary>
        private static readonly HashSet<(Collider2D, Collider2D)> Restored = new();

        public static HashSet<(Collider2D, Collider2D)> Ignored { get; } = new();

        public static HashSet<(int, int)> IgnoredLayers { get; } = new();

        public static List<Collider2D> Solids =>
            Engine.Objects.SelectMany(item => item.Components.OfType<Collider2D>()).Where(item => item.Live && !item.isTrigger).ToList();

        public static bool Overlaps(Bounds box, Collider2D collider) =>
            collider.WorldShapes.SelectMany(shape => shape.ConvexParts).Any(part => part.Push(box).Depth > 0);

        public static bool StopIgnoring(Collider2D own, Collider2D other) =>
            Ignored.Remove((own, other)) && Restored.Add((own, other));

        public static void Step(float dt)
        {
            var solids = Solids;
            var bodies = Engine.Objects.Where(item => item.activeInHierarchy).SelectMany(item => item.Components.OfType<Rigidbody2D>())
                .Where(body => body.simulated).ToList();
            var starts = bodies.ConvertAll(body => body.position);
            var carried = bodies.Where(body => body.Destination.HasValue).ToList();
            carried.ForEach(body => body.Velocity = (body.Destination!.Value - body.position) / dt);
            var parts = solids.SelectMany(collider => collider.WorldShapes.SelectMany(shape => shape.ConvexParts), (collider, part) => (collider, part)).ToList();
            foreach (var body in bodies.Where(body => body.bodyType == RigidbodyType2D.Dynamic && body.constraints == 0))
            {
                var own = solids.First(collider => collider.attachedRigidbody == body);
                Move(body, own.bounds, parts.FindAll(other => Collide(own, other.collider, other.part)), dt);
            }
            Restored.Clear();
            carried.ForEach(body => (body.position, body.Destination, body.Velocity) = (body.Destination!.Value, null, Vector2.zero));
            foreach (var (body, start) in bodies.Zip(starts, (body, start) => (body, start)))
            {
                // A whole step behind is the hardest case.
                body.transform.Lag = body.interpolation == RigidbodyInterpolation2D.Interpolate ? start - body.position : default;
            }
        }

        private static bool Collide(Collider2D own, Collider2D other, Shape part) =>
            own.gameObject != other.gameObject && !IgnoredLayers.Contains((own.gameObject.layer, other.gameObject.layer)) &&
            !Physics2D.GetIgnoreCollision(own, other) && (!IsOneWay(other) || Bears(own, other, part));

        private static void Move(Rigidbody2D body, Bounds box, List<(Collider2D Collider, Shape Part)> others, float dt)
        {
            Vector2 start = box.center;
            body.Velocity += dt * body.gravityScale * Physics2D.gravity;
            body.Contacts.Clear();
            foreach (var (collider, part) in others)
            {
                var (normal, depth) = part.Push(box);
                // The corner of the next tile along is no wall.
                if (depth > -Skin - Slop && (normal.y != 0 || part.Bounds.max.y > box.min.y + Skin))
                {
                    body.Contacts.Add(new ContactPoint2D { normal = normal, enabled = true, rigidbody = collider.attachedRigidbody });
                    Absorb(body, collider.attachedRigidbody, normal);
                }
            }
            box.center = start + (dt * body.Velocity);
            foreach (var (collider, part) in others.OrderByDescending(other => other.Part.Push(box).Normal.y))
            {
                var (normal, depth) = part.Push(box);
                // A platform's shape is where it was before this step, so its contact carries the body instead.
                var carried = collider.attachedRigidbody?.Destination != null;
                if (depth > (carried ? Skin + (dt * Speed(collider)) : Slop - Skin))
                {
                    box.center = (Vector2)box.center + ((depth + Skin) * normal);
                    Absorb(body, collider.attachedRigidbody, normal);
                }
            }
            body.position += (Vector2)box.center - start;
        }

        private static float Speed(Collider2D collider) =>
            Vector2.Distance(collider.attachedRigidbody?.Velocity ?? default, default);

        private static bool IsOneWay(Collider2D collider) =>
            collider.usedByEffector && collider.TryGetComponent<PlatformEffector2D>(out var effector) && effector.useOneWay;

        private static bool Bears(Collider2D own, Collider2D floor, Shape part)
        {
            var (normal, depth) = part.Push(own.bounds);
            return normal.y > 0 && (depth < 2 * Skin || Restored.Contains((own, floor)));
        }

        /// <summary>Takes away the velocity into a surface, and by friction some of that along it.</summary>
        private static void Absorb(Rigidbody2D body, Rigidbody2D? other, Vector2 normal)
        {
            var relative = body.Velocity - (other is { bodyType: RigidbodyType2D.Kinematic } ? other.Velocity : default);
            var impulse = Math.Max(0, -Vector2.Dot(relative, normal));
            var along = new Vector2(normal.y, -normal.x);
            var rubbed = Math.Clamp(Vector2.Dot(relative, along), -Friction * impulse, Friction * impulse);
            body.Velocity += (impulse * normal) - (rubbed * along);
        }
    }
}
