#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What a 2D collider is to the level.</summary>
    internal enum ShapeRole
    {
        Solid,

        /// <summary>Only its upper edges count.</summary>
        OneWay,

        /// <summary>It is ground, seen from above.</summary>
        Floor,
    }

    /// <summary>Writes the physics' shapes to a group.</summary>
    internal readonly struct ShapeWriter
    {
        /// <summary>Points closer than this, in metres, are one.</summary>
        private const float Weld = 0.002f;

        /// <summary>A floor narrower than this, in metres, is a rounding error.</summary>
        private const float LeastFloor = 1e-5f;

        /// <summary>The corners that stand in for a whole circle.</summary>
        private const int CircleCorners = 24;

        /// <summary>An edge whose normal rises less than this is a side, and not a top.</summary>
        private const float LeastTopNormalY = 0.1f;

        private readonly Group? _group;
        private readonly List<(Vector2 From, Vector2 To)>? _tops;
        private readonly ShapeRole _role;

        public ShapeWriter(Group group, ShapeRole role) => (_group, _tops, _role) = (group, null, role);

        /// <summary>Lists the edges of one-way floors, and writes to no group.</summary>
        public ShapeWriter(List<(Vector2 From, Vector2 To)> tops) => (_group, _tops, _role) = (null, tops, ShapeRole.OneWay);

        private bool IsOneWay => _role == ShapeRole.OneWay;

        public void Add(Collider2D collider)
        {
            var outlines = new List<Vector2[]>();
            foreach (var (exact, radius, isEdges) in PhysicsShapes.Of(collider))
            {
                var points = Array.ConvertAll(exact, PhysicsShapes.OnGrid);
                if (isEdges)
                {
                    AddChain(points, radius);
                    outlines.Add(points);
                }
                else
                {
                    AddConvex(points, radius);
                }
            }
            if (collider is CompositeCollider2D)
            {
                Fill(outlines);
            }
        }

        /// <summary>
        /// A circle, a capsule or a polygon: one, two or more points, and all within a radius of them.
        /// </summary>
        public void AddConvex(Vector2[] points, float radius)
        {
            var outline = radius > 0 ? Rounded(points, radius) : points;
            if (IsOneWay)
            {
                AddTops(outline);
            }
            else if (_role == ShapeRole.Floor)
            {
                _group!.Graph.AddFloor(Array.ConvertAll(outline, Conversions.ToNative), group: _group);
            }
            else
            {
                _group!.Graph.AddPolygon(Array.ConvertAll(outline, Conversions.ToNative), _group);
            }
        }

        /// <summary>Edges from point to point.</summary>
        private void AddChain(Vector2[] points, float radius)
        {
            if (IsOneWay && radius == 0 && points.Length > 3 && Vector2.Distance(points[0], points[^1]) < Weld)
            {
                AddTops(points);
                return;
            }
            for (var i = 1; i < points.Length; i++)
            {
                var (from, to) = (points[i - 1], points[i]);
                if (radius > 0)
                {
                    AddConvex(new[] { from, to }, radius);
                }
                else if (_role == ShapeRole.Solid || (IsOneWay && (FacesUp(from, to) || FacesUp(to, from))))
                {
                    AddSegment(from, to);
                }
            }
        }

        /// <summary>Fills the inside of some closed chains.</summary>
        private void Fill(List<Vector2[]> outlines)
        {
            if (IsOneWay || OutlineFill.Trapezoids(outlines) is not { } trapezoids)
            {
                return;
            }
            // Solid slivers hold no body, and the chains already wall them in. In a floor they would be cracks.
            var least = _role == ShapeRole.Floor ? LeastFloor : Weld;
            foreach (var corners in trapezoids)
            {
                if (corners[1].x - corners[0].x > least && corners[3].y - corners[0].y + corners[2].y - corners[1].y > least)
                {
                    AddConvex(corners, 0);
                }
            }
        }

        /// <summary>For an edge of an anticlockwise outline.</summary>
        private static bool FacesUp(Vector2 from, Vector2 to) =>
            from.x - to.x > LeastTopNormalY * Vector2.Distance(from, to);

        /// <summary>
        /// The outline of the points with a circle round each: in each direction, the farthest of them.
        /// </summary>
        private static Vector2[] Rounded(Vector2[] points, float radius)
        {
            var outline = new List<Vector2>();
            for (var i = 0; i < CircleCorners; i++)
            {
                var (from, middle, to) = (Heading(i), Heading(i + 0.5f), Heading(i + 1));
                var farthest = points.OrderByDescending(point => Vector2.Dot(point, middle)).First();
                outline.Add(farthest + (radius * from));
                outline.Add(farthest + (radius * to));
            }
            return outline.Where((point, i) => Vector2.Distance(point, outline[(i + 1) % outline.Count]) > Weld).ToArray();
        }

        private static Vector2 Heading(float corner) =>
            new(MathF.Cos(corner * 2 * MathF.PI / CircleCorners), MathF.Sin(corner * 2 * MathF.PI / CircleCorners));

        private void AddTops(Vector2[] outline)
        {
            var edges = outline.Select((point, i) => (From: point, To: outline[(i + 1) % outline.Length])).ToArray();
            var anticlockwise = edges.Sum(edge => (edge.From.x - edge.To.x) * (edge.From.y + edge.To.y)) > 0;
            foreach (var (from, to) in edges)
            {
                if (anticlockwise ? FacesUp(from, to) : FacesUp(to, from))
                {
                    AddSegment(from, to);
                }
            }
        }

        private void AddSegment(Vector2 from, Vector2 to)
        {
            if (Vector2.Distance(from, to) > Weld)
            {
                var kind = IsOneWay ? SegmentKind.OneWay : SegmentKind.Solid;
                _group?.Graph.AddSegment(from.ToNative(), to.ToNative(), kind, _group);
                _tops?.Add((from, to));
            }
        }
    }
}
