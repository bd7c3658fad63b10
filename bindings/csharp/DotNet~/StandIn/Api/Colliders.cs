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

    public abstract class Collider2D : Behaviour
    {
        public Vector2 offset { get; set; }

        public bool isTrigger { get; set; }

        public bool usedByEffector { get; set; }

        public Rigidbody2D attachedRigidbody => GetComponentsInParent<Rigidbody2D>().FirstOrDefault();

        public int shapeCount => WorldShapes.Count();

        public Bounds bounds => WorldShapes.Select(shape => shape.Bounds).DefaultIfEmpty().Aggregate((all, one) =>
        {
            all.Encapsulate(one);
            return all;
        });

        internal virtual IEnumerable<Shape> WorldShapes =>
            Live && !(TryGetComponent<CompositeCollider2D>(out var composite) && composite != this) ? OwnShapes : Enumerable.Empty<Shape>();

        internal IEnumerable<Shape> OwnShapes =>
            LocalShapes.Select(shape => shape.Map(point => transform.ToPhysics(point + offset), Math.Abs(transform.localScale.x)));

        private protected abstract IEnumerable<Shape> LocalShapes { get; }

        // The vertices are in the space of the rigidbody, or with none, of the world.
        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            var body = attachedRigidbody;
            var pose = body == null ? default : new Matrix4x4 { Shift = body.position, Degrees = body.transform.eulerAngles.z };
            physicsShapeGroup.localToWorldMatrix = pose;
            physicsShapeGroup.Shapes = WorldShapes.Select(shape => shape.Map(point => Shape.Rotate(point - pose.Shift, -pose.Degrees), 1)).ToArray();
            return physicsShapeGroup.Shapes.Length;
        }

        public ColliderDistance2D Distance(Collider2D collider) =>
            new() { isOverlapped = Physics.Overlaps(bounds, collider) };
    }

    public sealed class BoxCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;

        public float edgeRadius { get; set; }

        private protected override IEnumerable<Shape> LocalShapes =>
            new[] { Shape.Box(Vector2.zero, size, edgeRadius) };
    }

    public sealed class CircleCollider2D : Collider2D
    {
        public float radius { get; set; } = 0.5f;

        private protected override IEnumerable<Shape> LocalShapes =>
            new[] { new Shape(PhysicsShapeType2D.Circle, radius, Vector2.zero) };
    }

    // Always upright.
    public sealed class CapsuleCollider2D : Collider2D
    {
        public Vector2 size { get; set; } = Vector2.one;

        private protected override IEnumerable<Shape> LocalShapes => new[]
        {
            new Shape(PhysicsShapeType2D.Capsule, size.x / 2, new Vector2(0, (size.x - size.y) / 2), new Vector2(0, (size.y - size.x) / 2)),
        };
    }

    // Unity cuts any outline into convex parts. This one must be convex.
    public sealed class PolygonCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = Array.Empty<Vector2>();

        private protected override IEnumerable<Shape> LocalShapes =>
            new[] { new Shape(PhysicsShapeType2D.Polygon, 0, points) };
    }

    public sealed class EdgeCollider2D : Collider2D
    {
        public Vector2[] points { get; set; } = Array.Empty<Vector2>();

        private protected override IEnumerable<Shape> LocalShapes =>
            new[] { new Shape(PhysicsShapeType2D.Edges, 0, points) };
    }

    // It takes over every other collider on its object, and gives the closed outline of each, unmerged.
    public sealed class CompositeCollider2D : Collider2D
    {
        internal override IEnumerable<Shape> WorldShapes => gameObject.Components.OfType<Collider2D>()
            .Where(collider => collider != this && Live)
            .SelectMany(collider => collider.OwnShapes)
            .Select(shape => new Shape(PhysicsShapeType2D.Edges, 0, shape.Points.Append(shape.Points[0]).ToArray()));

        private protected override IEnumerable<Shape> LocalShapes => Enumerable.Empty<Shape>();
    }

    public class PlatformEffector2D : Behaviour
    {
        public bool useOneWay { get; set; } = true;

        public float rotationalOffset { get; set; }
    }
}
