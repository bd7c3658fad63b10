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
        /// Bakes the colliders that belong to a room, or with no room, those that belong to no component.
        /// </summary>
        public static Group Bake(Graph graph, IEnumerable<Collider2D> colliders, LayerMask layers, NavRoom2D? room)
        {
            var wanted = colliders.Where(collider => IsLevel(collider, layers) && OwnerOf(collider) == room).ToArray();
            foreach (var tilemap in wanted.OfType<TilemapCollider2D>())
            {
                // Tiles set in this frame would otherwise wait for LateUpdate.
                tilemap.ProcessTilemapChanges();
            }
            var group = graph.CreateGroup();
            var shapes = new PhysicsShapeGroup2D();
            foreach (var collider in wanted)
            {
                Guarded.Run(collider, collider => Add(collider, shapes, new ShapeWriter(group, IsOneWay(collider))));
            }
            return group;
        }

        public static bool IsOneWay(Collider2D collider) =>
            collider.usedByEffector && collider.TryGetComponent<PlatformEffector2D>(out var effector) &&
            effector.enabled && effector.useOneWay &&
            MathF.Cos((collider.transform.eulerAngles.z + effector.rotationalOffset) * MathF.PI / 180) > LeastUpright;

        private static bool IsLevel(Collider2D collider, LayerMask layers) =>
            collider.enabled && !collider.isTrigger && (layers.value & (1 << collider.gameObject.layer)) != 0 &&
            (collider.attachedRigidbody == null || collider.attachedRigidbody.bodyType != RigidbodyType2D.Dynamic);

        private static NavComponent2D? OwnerOf(Collider2D collider) =>
            Array.Find(collider.GetComponentsInParent<NavComponent2D>(), component => component.OwnsColliders);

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
                    points[i] = shapes.localToWorldMatrix.MultiplyPoint3x4(shapes.GetShapeVertex(index, i));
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
