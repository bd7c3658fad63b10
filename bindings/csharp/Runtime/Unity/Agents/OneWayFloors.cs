#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The tops of the one-way colliders that agents have come near, as they are baked.</summary>
    internal sealed class OneWayFloors
    {
        /// <summary>With more than this many, those that have been destroyed are looked for.</summary>
        private const int Few = 256;

        private readonly Dictionary<Collider2D, (Bounds Box, List<(Vector2 From, Vector2 To)> Tops)> _known = new();

        public void Clear() => _known.Clear();

        public void Forget(Collider2D floor) => _known.Remove(floor);

        /// <summary>
        /// Whether a collider has a top, within a margin of the body's sides, on which its feet would rest between two
        /// heights.
        /// </summary>
        public bool HasTop(Collider2D floor, BodyShape body, (float X, bool Grounded) at, float margin, float low, float high)
        {
            var (box, tops) = Of(floor);
            // A platform has moved since.
            Vector2 shift = floor.bounds.center - box.center;
            var reach = (body.Size.x / 2) + margin;
            var x = at.X - shift.x;
            (low, high) = (low - shift.y, high - shift.y);
            foreach (var (from, to) in tops)
            {
                if (Math.Min(from.x, to.x) < x + reach && Math.Max(from.x, to.x) > x - reach &&
                    RestHeight(from, to, body, x, at.Grounded) is var height && height >= low && height <= high)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>Where the feet are when an end of the flat underside, or a round corner, touches an edge.</summary>
        private static float RestHeight(Vector2 from, Vector2 to, BodyShape body, float x, bool isGrounded)
        {
            var (radius, grade) = (body.CornerRadius, (to.y - from.y) / (to.x - from.x));
            var flat = (body.Size.x / 2) - radius;
            var round = radius * Math.Abs(grade) / MathF.Sqrt(1 + (grade * grade));
            var touch = Math.Clamp(x + (Math.Sign(grade) * (flat + round)), Math.Min(from.x, to.x), Math.Max(from.x, to.x));
            // The end of a floor catches a round corner that comes down on it, and lifts none that walks into it.
            var outward = Math.Clamp(Math.Abs(touch - x) - flat, 0, isGrounded ? round : Math.Max(round, 0.6f * radius));
            return from.y + ((touch - from.x) * grade) - radius + MathF.Sqrt((radius * radius) - (outward * outward));
        }

        private (Bounds, List<(Vector2, Vector2)>) Of(Collider2D floor)
        {
            if (_known.TryGetValue(floor, out var known) && Vector2.Distance(known.Box.size, floor.bounds.size) < 0.001f)
            {
                return known;
            }
            if (_known.Count > Few)
            {
                _known.Keys.Where(old => old == null).ToList().ForEach(Forget);
            }
            known = (floor.bounds, new List<(Vector2, Vector2)>());
            new ShapeWriter(known.Tops).Add(floor);
            return _known[floor] = known;
        }
    }
}
