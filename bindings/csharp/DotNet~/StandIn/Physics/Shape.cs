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
        /// The closed outlines of some polygons, without the edges that two of them share. Unlike Unity, it does not
        /// join polygons that overlap, or that share only part of an edge.
        /// </summary>
        public static IEnumerable<Shape> Outlines(IEnumerable<Shape> polygons)
        {
            var edges = polygons.SelectMany(shape => shape.Points.Select((from, i) => (From: from, To: shape.Points[(i + 1) % shape.Points.Length]))).ToList();
            var all = edges.ToHashSet();
            edges.RemoveAll(edge => all.Contains((edge.To, edge.From)));
            var onward = edges.GroupBy(edge => edge.From, edge => edge.To).ToDictionary(group => group.Key, group => new Queue<Vector2>(group));
            foreach (var (start, _) in edges.Where(edge => onward[edge.From].Count > 0))
            {
                var loop = new List<Vector2> { start };
                for (var at = onward[start].Dequeue(); !at.Equals(start); at = onward[at].Dequeue())
                {
                    loop.Add(at);
                }
                var corners = loop.Where((at, i) => !IsStraight(loop[(i + loop.Count - 1) % loop.Count], at, loop[(i + 1) % loop.Count])).ToList();
                yield return new Shape(PhysicsShapeType2D.Edges, 0, corners.Append(corners[0]).ToArray());
            }
        }

        public bool IsLike(Shape other) =>
            Type == other.Type && Radius == other.Radius && Points.Length == other.Points.Length &&
            Points.Zip(other.Points, Vector2.Distance).All(distance => distance < 1e-4f);

        private static bool IsStraight(Vector2 a, Vector2 b, Vector2 c) =>
            Math.Abs(((b.x - a.x) * (c.y - b.y)) - ((b.y - a.y) * (c.x - b.x))) < 1e-6f;
    }
}
