#nullable enable

using System;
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
        /// Publishes all changes to the geometry at once, baking only near them. Queries need one commit first.
        /// </summary>
        public void Commit() => Check(surefoot_graph_commit(Handle));

        private static SurefootGroup HandleOf(Group? group) => group?.Handle ?? default;
    }
}
