#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    // Geometry goes in the group given, or with none stays for good.
    public sealed unsafe partial class Graph
    {
        /// <summary>Adds a floor, a wall or a ceiling. Segments that meet at their ends are joined.</summary>
        public void AddSegment(Vector3 from, Vector3 to, SegmentKind kind = SegmentKind.Solid, Group? group = null) =>
            Check(surefoot_graph_add_segment(Handle, HandleOf(group), from, to, (uint)kind));

        /// <summary>Adds a solid box, from its corner with the least coordinates to that with the greatest.</summary>
        public void AddBox(Vector3 min, Vector3 max, Group? group = null) =>
            Check(surefoot_graph_add_box(Handle, HandleOf(group), min, max));

        /// <summary>Adds a solid polygon of three or more corners, in either winding.</summary>
        public void AddPolygon(ReadOnlySpan<Vector3> corners, Group? group = null)
        {
            fixed (Vector3* first = corners)
            {
                Check(surefoot_graph_add_polygon(Handle, HandleOf(group), (SurefootVec3*)first, (uint)corners.Length));
            }
        }

        /// <summary>Adds a ladder, for the profiles that climb.</summary>
        public void AddLadder(Vector3 bottom, Vector3 top, Group? group = null) =>
            Check(surefoot_graph_add_ladder(Handle, HandleOf(group), bottom, top));

        /// <summary>Adds a grid of cells, row after row.</summary>
        public void AddTiles(TileOptions options, ReadOnlySpan<TileKind> tiles, Group? group = null)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            fixed (TileKind* first = tiles)
            {
                Check(surefoot_graph_add_tiles(Handle, HandleOf(group), &raw, (byte*)first, (uint)tiles.Length));
            }
        }

        /// <summary>
        /// Sets cells, in rows of <paramref name="columns"/>, of a grid that was added to this group: to dig or to build.
        /// <paramref name="first"/> is any point in the first of them. They count from the next commit.
        /// </summary>
        public void SetTiles(Vector3 first, int columns, ReadOnlySpan<TileKind> tiles, Group? group = null)
        {
            fixed (TileKind* start = tiles)
            {
                Check(surefoot_graph_set_tiles(Handle, HandleOf(group), first, (uint)Math.Max(columns, 0), (byte*)start, (uint)tiles.Length));
            }
        }

        /// <summary>
        /// Adds triangles to a 3D mesh, three indices each. A triangle a, b, c is a floor only if (b - a) × (c - a)
        /// points up. <paramref name="areas"/> has the kind of area of each, or one for all, or none for kind 0.
        /// </summary>
        public void AddTriangles(
            ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, ReadOnlySpan<byte> areas = default, Group? group = null)
        {
            if (indices.Length % 3 != 0)
            {
                throw new ArgumentException($"Triangles have three indices each, but there are {indices.Length}.", nameof(indices));
            }
            fixed (Vector3* firstVertex = vertices)
            fixed (int* firstIndex = indices)
            fixed (byte* firstArea = areas)
            {
                Check(surefoot_graph_add_triangles(
                    Handle, HandleOf(group), (SurefootVec3*)firstVertex, (uint)vertices.Length,
                    (uint*)firstIndex, (uint)indices.Length / 3, firstArea, (uint)areas.Length));
            }
        }

        /// <summary>Adds an upright box or cylinder to a mesh. Unlike triangles, it has no floor inside it.</summary>
        public void AddSolid(SolidOptions options, Group? group = null)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            Check(surefoot_graph_add_solid(Handle, HandleOf(group), &raw));
        }

        /// <summary>
        /// Adds ground to a top-down graph: a polygon, and any holes in it. Floors that touch or overlap are joined.
        /// </summary>
        public void AddFloor(ReadOnlySpan<Vector3> outline, IEnumerable<Vector3[]>? holes = null, Group? group = null)
        {
            var rings = (holes ?? Enumerable.Empty<Vector3[]>()).Prepend(outline.ToArray()).ToArray();
            var sizes = Array.ConvertAll(rings, ring => (uint)NotNull(ring, nameof(holes)).Length);
            var corners = rings.SelectMany(ring => ring).ToArray();
            fixed (Vector3* firstCorner = corners)
            fixed (uint* firstSize = sizes)
            {
                Check(surefoot_graph_add_floor(
                    Handle, HandleOf(group), (SurefootVec3*)firstCorner, (uint)corners.Length, firstSize, (uint)sizes.Length));
            }
        }

        private static SurefootGroup HandleOf(Group? group) => group?.Handle ?? default;
    }
}
