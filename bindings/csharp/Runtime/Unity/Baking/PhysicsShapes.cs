#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Asks the physics for a collider's own shapes, so that every type of collider, with its offset, scale and
    /// rotation, is measured as it really collides.
    /// </summary>
    internal static class PhysicsShapes
    {
        /// <summary>A radius up to this, in metres, is the physics' contact skin, and no part of the shape.</summary>
        private const float Skin = 0.011f;

        private static readonly PhysicsShapeGroup2D Shapes = new();

        /// <summary>Each is all within a radius of some points in the world: of their hull, or of edges from one to the next.</summary>
        public static List<(Vector2[] Points, float Radius, bool IsEdges)> Of(Collider2D collider)
        {
            // A collider that a composite has taken over has no shapes of its own.
            var count = collider.shapeCount == 0 ? 0 : collider.GetShapes(Shapes);
            var (found, toWorld) = (new List<(Vector2[], float, bool)>(count), Shapes.localToWorldMatrix);
            for (var index = 0; index < count; index++)
            {
                var shape = Shapes.GetShape(index);
                var points = new Vector2[shape.vertexCount];
                for (var i = 0; i < points.Length; i++)
                {
                    points[i] = toWorld.MultiplyPoint3x4(Shapes.GetShapeVertex(index, i));
                }
                var isRound = shape.radius > Skin || shape.shapeType is PhysicsShapeType2D.Circle or PhysicsShapeType2D.Capsule;
                found.Add((points, isRound ? shape.radius : 0, shape.shapeType == PhysicsShapeType2D.Edges));
            }
            return found;
        }

        /// <summary>
        /// Rounds a point, so that the rounding errors of a rotation neither tilt level edges nor part corners that meet.
        /// </summary>
        public static Vector2 OnGrid(Vector2 point)
        {
            const float grid = 1f / 8192;
            return new Vector2(MathF.Round(point.x / grid) * grid, MathF.Round(point.y / grid) * grid);
        }
    }
}
