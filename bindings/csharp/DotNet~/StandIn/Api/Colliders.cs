#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum PhysicsShapeType2D
    {
        Circle,
        Capsule,
        Polygon,
        Edges,
    }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType { get; set; }

        public float radius { get; set; }

        public int vertexCount { get; set; }
    }

    public class PhysicsShapeGroup2D
    {
        internal Shape[] Shapes = Array.Empty<Shape>();

        public Matrix4x4 localToWorldMatrix { get; set; }

        public PhysicsShape2D GetShape(int shapeIndex) =>
            new() { shapeType = Shapes[shapeIndex].Type, radius = Shapes[shapeIndex].Radius, vertexCount = Shapes[shapeIndex].Points.Length };

        public Vector2 GetShapeVertex(int shapeIndex, int vertexIndex) => Shapes[shapeIndex].Points[vertexIndex];
    }

    public sealed class BoxCollider2D : Collider2D
    {
        private Vector2 _size = Vector2.one;
        private float _edgeRadius;

        public Vector2 size { get => _size; set => Set(ref _size, value); }

        public float edgeRadius { get => _edgeRadius; set => Set(ref _edgeRadius, value); }

        internal override IEnumerable<Shape> LocalShapes => new[] { Shape.Box(Vector2.zero, size, edgeRadius) };
    }

    public sealed class CircleCollider2D : Collider2D
    {
        private float _radius = 0.5f;

        public float radius { get => _radius; set => Set(ref _radius, value); }

        internal override IEnumerable<Shape> LocalShapes => new[] { new Shape(PhysicsShapeType2D.Circle, radius, Vector2.zero) };

        private protected override float RadiusScale => Math.Max(Math.Abs(transform.localScale.x), Math.Abs(transform.localScale.y));
    }

    // Always upright, and only for a scale that is the same along both axes.
    public sealed class CapsuleCollider2D : Collider2D
    {
        private Vector2 _size = Vector2.one;

        public Vector2 size { get => _size; set => Set(ref _size, value); }

        internal override IEnumerable<Shape> LocalShapes => new[]
        {
            new Shape(PhysicsShapeType2D.Capsule, size.x / 2, new Vector2(0, (size.x - size.y) / 2), new Vector2(0, (size.y - size.x) / 2)),
        };

        private protected override float RadiusScale => Math.Abs(transform.localScale.x);
    }

    // Unity cuts any outline into convex parts. This one must be convex, with up to 8 corners, or be in a composite.
    public sealed class PolygonCollider2D : Collider2D
    {
        private Vector2[] _points = Array.Empty<Vector2>();

        public Vector2[] points { get => _points; set => Set(ref _points, value); }

        internal override IEnumerable<Shape> LocalShapes =>
            new[] { new Shape(PhysicsShapeType2D.Polygon, 0, points) }.Where(_ => points.Length > 0);
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        private Vector2[] _points = Array.Empty<Vector2>();

        public Vector2[] points { get => _points; set => Set(ref _points, value); }

        internal override IEnumerable<Shape> LocalShapes =>
            new[] { new Shape(PhysicsShapeType2D.Edges, 0, points) }.Where(_ => points.Length > 0);
    }

    // It takes over every other collider on its object.
    public sealed class CompositeCollider2D : Collider2D
    {
        public float edgeRadius => 0;

        internal override IEnumerable<Shape> LocalShapes => Shape.Outlines(Owner.Components.OfType<Collider2D>()
            .Where(collider => collider != this && collider.Live)
            .SelectMany(collider => collider.LocalShapes.Select(shape => shape.Map(point => point + collider.offset, 1))));
    }
}
