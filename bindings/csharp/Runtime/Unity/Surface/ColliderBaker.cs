#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>
    /// Turns colliders into geometry. It asks the physics for each collider's own shapes, so every type of
    /// collider, with its offset, scale and rotation, is baked as it really collides.
    /// </summary>
    internal static class ColliderBaker
    {
        /// <summary>
        /// A one-way effector whose up has less than this of the world's is a gate, and is baked as solid.
        /// </summary>
        private const float LeastUpright = 0.5f;

        /// <summary>
        /// Points are rounded to this, in metres, so that the rounding errors of a rotation neither tilt level edges
        /// nor part corners that meet.
        /// </summary>
        private const float Grid = 1f / 8192;

        /// <summary>
        /// Bakes the colliders that belong to a room, or with no room, those that belong to no component.
        /// </summary>
        public static Group Bake(Graph graph, IEnumerable<Collider2D> colliders, NavSurface2D surface, NavRoom2D? room)
        {
            var wanted = colliders.Where(collider => IsLevel(collider, surface) && NavComponent.OwnerOf(collider) == room).ToArray();
            foreach (var tilemap in wanted.OfType<TilemapCollider2D>())
            {
                // Tiles set in this frame would otherwise wait for LateUpdate.
                tilemap.ProcessTilemapChanges();
            }
            var group = graph.CreateGroup();
            var shapes = new PhysicsShapeGroup2D();
            foreach (var collider in wanted)
            {
                Guarded.Run(collider, collider => Add(collider, shapes, new ShapeWriter(group, RoleOf(collider, surface))));
            }
            return group;
        }

        public static bool IsOneWay(Collider2D collider) =>
            collider.usedByEffector && collider.TryGetComponent<PlatformEffector2D>(out var effector) &&
            effector.enabled && effector.useOneWay &&
            MathF.Cos((collider.transform.eulerAngles.z + effector.rotationalOffset) * MathF.PI / 180) > LeastUpright;

        private static ShapeRole RoleOf(Collider2D collider, NavSurface2D surface) =>
            surface.IsFloor(collider) ? ShapeRole.Floor
            : surface.Kind == GraphKind.Side && IsOneWay(collider) ? ShapeRole.OneWay
            : ShapeRole.Solid;

        private static bool IsLevel(Collider2D collider, NavSurface2D surface) =>
            collider.enabled && (surface.IsFloor(collider) || (!collider.isTrigger && surface.layers.Holds(collider))) &&
            (collider.attachedRigidbody == null || collider.attachedRigidbody.bodyType != RigidbodyType2D.Dynamic);

        private static Vector2 OnGrid(Vector2 point) => new(MathF.Round(point.x / Grid) * Grid, MathF.Round(point.y / Grid) * Grid);

        private static void Add(Collider2D collider, PhysicsShapeGroup2D shapes, ShapeWriter writer)
        {
            // A collider that a composite has taken over has no shapes of its own.
            if (collider.shapeCount == 0)
            {
                return;
            }
            var count = collider.GetShapes(shapes);
            var outlines = new List<Vector2[]>();
            for (var index = 0; index < count; index++)
            {
                var shape = shapes.GetShape(index);
                var points = new Vector2[shape.vertexCount];
                for (var i = 0; i < points.Length; i++)
                {
                    points[i] = OnGrid(shapes.localToWorldMatrix.MultiplyPoint3x4(shapes.GetShapeVertex(index, i)));
                }
                if (shape.shapeType == PhysicsShapeType2D.Edges)
                {
                    writer.AddChain(points, shape.radius);
                    outlines.Add(points);
                }
                else
                {
                    writer.AddConvex(points, shape.radius);
                }
            }
            if (collider is CompositeCollider2D)
            {
                writer.Fill(outlines);
            }
        }
    }
}
