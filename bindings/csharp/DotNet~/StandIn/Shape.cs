#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace StandIn
{
    /// <summary>One of the physics' primitives.</summary>
    internal sealed class Shape
    {
        public Shape(PhysicsShapeType2D type, float radius, params Vector2[] points) =>
            (Type, Radius, Points) = (type, radius, points);

        public PhysicsShapeType2D Type { get; }

        public float Radius { get; }

        public Vector2[] Points { get; }

        public Bounds Bounds
        {
            get
            {
                var low = new Vector2(Points.Min(point => point.x), Points.Min(point => point.y));
                var high = new Vector2(Points.Max(point => point.x), Points.Max(point => point.y));
                return new Bounds((low + high) / 2, high - low + (2 * Radius * Vector2.one));
            }
        }

        public IEnumerable<Shape> ConvexParts => Type == PhysicsShapeType2D.Edges
            ? Points.Skip(1).Select((point, i) => new Shape(PhysicsShapeType2D.Polygon, Radius, Points[i], point))
            : new[] { this };

        public static Shape Box(Vector2 center, Vector2 size, float radius)
        {
            var (rising, falling) = (size / 2, new Vector2(size.x, -size.y) / 2);
            return new Shape(PhysicsShapeType2D.Polygon, radius, center - rising, center + falling, center + rising, center - falling);
        }

        public static Vector2 Rotate(Vector2 point, float degrees)
        {
            var (cos, sin) = (MathF.Cos(degrees * MathF.PI / 180), MathF.Sin(degrees * MathF.PI / 180));
            return new Vector2((cos * point.x) - (sin * point.y), (sin * point.x) + (cos * point.y));
        }

        public Shape Map(Func<Vector2, Vector2> move, float scale) =>
            new(Type, Radius * scale, Points.Select(move).ToArray());

        /// <summary>
        /// The shortest way for a box out of this convex shape. The depth is negative if they are apart.
        /// </summary>
        public (Vector2 Normal, float Depth) Push(Bounds box)
        {
            var best = (Normal: Vector2.zero, Depth: float.PositiveInfinity);
            for (var i = -2; i < Points.Length; i++)
            {
                var edge = i < 0 ? new Vector2(-1 - i, 2 + i) : Points[(i + 1) % Points.Length] - Points[i];
                var length = Vector2.Distance(edge, Vector2.zero);
                for (var side = -1; side <= 1 && length > 0; side += 2)
                {
                    var normal = side / length * new Vector2(-edge.y, edge.x);
                    var reach = ((Math.Abs(normal.x) * box.size.x) + (Math.Abs(normal.y) * box.size.y)) / 2;
                    var depth = Points.Max(point => Vector2.Dot(point - (Vector2)box.center, normal)) + Radius + reach;
                    best = depth < best.Depth ? (normal, depth) : best;
                }
            }
            return best;
        }
    }
}
