#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Writes the shapes of one transform to a group, in the world's space.</summary>
    internal readonly struct TriangleWriter
    {
        /// <summary>The corners that stand in for a whole circle. A multiple of 4.</summary>
        private const int CircleCorners = 24;

        /// <summary>The faces of a box, whose corners have a bit for each axis.</summary>
        private static readonly int[][] BoxFaces =
        {
            new[] { 0, 1, 3, 2 }, new[] { 4, 5, 7, 6 }, new[] { 0, 1, 5, 4 },
            new[] { 2, 3, 7, 6 }, new[] { 0, 2, 6, 4 }, new[] { 1, 3, 7, 5 },
        };

        private readonly Group _group;
        private readonly Transform _transform;
        private readonly byte _area;

        public TriangleWriter(Group group, Transform transform, byte area) => (_group, _transform, _area) = (group, transform, area);

        /// <summary>An upright box is a solid, so that no floor is baked inside it.</summary>
        public void AddBox(Vector3 center, Vector3 size)
        {
            var box = new UprightBox(_transform, center, size);
            if (box.IsExact)
            {
                _group.Graph.AddSolid(new SolidOptions { Min = box.Min, Max = box.Max, Yaw = box.Yaw, Area = _area }, _group);
                return;
            }
            var basis = new Basis(_transform);
            Vector3 Corner(int bits) => basis.ToWorld(
                center + new Vector3(size.x * ((bits & 1) - 0.5f), size.y * (((bits >> 1) & 1) - 0.5f), size.z * ((bits >> 2) - 0.5f)));
            AddConvex(Enumerable.Range(0, 8).Select(Corner).ToArray(), BoxFaces, box.Center);
        }

        /// <summary>The physics keeps a sphere round, by its greatest scale.</summary>
        public void AddSphere(Vector3 center, float radius)
        {
            var basis = new Basis(_transform);
            var scale = Math.Max(basis.X.magnitude, Math.Max(basis.Y.magnitude, basis.Z.magnitude));
            AddRounded(basis.ToWorld(center), Vector3.up, 0, Math.Abs(radius) * scale);
        }

        /// <summary>The physics keeps a capsule round, by its greater scale across its length.</summary>
        public void AddCapsule(Vector3 center, float radius, float height, int direction)
        {
            var basis = new Basis(_transform);
            var axes = new[] { basis.X, basis.Y, basis.Z };
            var (axis, across) = (axes[direction], Math.Max(axes[(direction + 1) % 3].magnitude, axes[(direction + 2) % 3].magnitude));
            var reach = Math.Abs(radius) * across;
            var halfLength = Math.Max((Math.Abs(height) * axis.magnitude / 2) - reach, 0);
            AddRounded(basis.ToWorld(center), halfLength > 0 ? axis.normalized : Vector3.up, halfLength, reach);
        }

        public void AddMesh(Mesh mesh)
        {
            // Outside play mode, the editor can read every mesh.
            if (!mesh.isReadable && Application.isPlaying)
            {
                throw new InvalidOperationException(
                    $"The mesh {mesh.name} of {_transform.name} cannot be baked. Tick Read/Write in its import settings.");
            }
            var (basis, indices) = (new Basis(_transform), mesh.triangles);
            if (basis.Determinant < 0)
            {
                // A mirror turns every face inside out.
                Array.Reverse(indices);
            }
            Add(Array.ConvertAll(mesh.vertices, vertex => basis.ToWorld(vertex)), indices);
        }

        /// <summary>A terrain is neither turned nor scaled by its transform.</summary>
        public void AddTerrain(TerrainData terrain)
        {
            var (side, cells) = (terrain.heightmapResolution, terrain.heightmapResolution - 1);
            if (2L * cells * cells > Library.MaxTriangles)
            {
                throw new InvalidOperationException(
                    $"The terrain {_transform.name} has more than {Library.MaxTriangles} triangles. Lower its Heightmap Resolution.");
            }
            var (heights, isGround) = (terrain.GetHeights(0, 0, side, side), terrain.GetHoles(0, 0, cells, cells));
            var (origin, size) = (_transform.position, terrain.size);
            var (vertices, indices) = (new Vector3[side * side], new List<int>(6 * cells * cells));
            for (var i = 0; i < vertices.Length; i++)
            {
                var (x, z) = (i % side, i / side);
                vertices[i] = origin + new Vector3(size.x * x / cells, size.y * heights[z, x], size.z * z / cells);
                if (x < cells && z < cells && isGround[z, x])
                {
                    AddQuad(indices, i, i + side, i + side + 1, i + 1);
                }
            }
            Add(vertices, indices.ToArray());
        }

        private static void AddQuad(List<int> indices, int a, int b, int c, int d)
        {
            indices.Add(a);
            indices.Add(b);
            indices.Add(c);
            indices.Add(a);
            indices.Add(c);
            indices.Add(d);
        }

        /// <summary>All within a radius of a segment: rings from pole to pole, with the equator twice.</summary>
        private void AddRounded(Vector3 center, Vector3 axis, float halfLength, float radius)
        {
            const int quarter = CircleCorners / 4;
            const float step = 2 * MathF.PI / CircleCorners;
            var first = Vector3.Cross(axis, Math.Abs(axis.y) < 0.9f ? Vector3.up : new Vector3(1, 0, 0)).normalized;
            var second = Vector3.Cross(axis, first);
            var (vertices, faces) = (new List<Vector3>(), new List<int[]>());
            for (var ring = 0; ring <= (2 * quarter) + 1; ring++)
            {
                var (angle, shift) = ring <= quarter ? (ring * step, halfLength) : ((ring - 1) * step, -halfLength);
                var middle = center + ((shift + (radius * MathF.Cos(angle))) * axis);
                for (var corner = 0; corner < CircleCorners; corner++)
                {
                    var (here, next) = (vertices.Count, (ring * CircleCorners) + ((corner + 1) % CircleCorners));
                    var outward = (MathF.Cos(corner * step) * first) + (MathF.Sin(corner * step) * second);
                    vertices.Add(middle + (radius * MathF.Sin(angle) * outward));
                    if (ring > 0)
                    {
                        faces.Add(new[] { here, next, next - CircleCorners, here - CircleCorners });
                    }
                }
            }
            AddConvex(vertices.ToArray(), faces, center);
        }

        /// <summary>Turns each face of four corners away from the middle, or if the shape is flat, upward.</summary>
        private void AddConvex(Vector3[] vertices, IEnumerable<int[]> faces, Vector3 center)
        {
            const float lowering = 1e-3f;
            var (indices, inside) = (new List<int>(), center - (lowering * Vector3.up));
            foreach (var face in faces)
            {
                var normal = Vector3.Cross(vertices[face[2]] - vertices[face[0]], vertices[face[3]] - vertices[face[1]]);
                var facesOut = Vector3.Dot(normal, vertices[face[0]] - inside) > 0;
                AddQuad(indices, face[0], face[facesOut ? 1 : 3], face[2], face[facesOut ? 3 : 1]);
            }
            Add(vertices, indices.ToArray());
        }

        private void Add(Vector3[] vertices, int[] indices) =>
            _group.Graph.AddTriangles(Array.ConvertAll(vertices, Conversions.ToNative), indices, new[] { _area }, _group);
    }
}
