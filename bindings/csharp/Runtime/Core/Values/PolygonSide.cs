#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>One side of a convex polygon of a navigation mesh, for drawing and checking a bake.</summary>
    public readonly struct PolygonSide
    {
        // The only field, so that the library writes straight into a span of these.
#pragma warning disable CS0649
        private readonly SurefootPolygonSide _raw;
#pragma warning restore CS0649

        /// <summary>The polygon. Its sides are listed in order. The number lasts until the next edit.</summary>
        public int Polygon => (int)_raw.polygon;

        /// <summary>The corner that this side starts at.</summary>
        public Vector3 From => _raw.from;

        /// <summary>The next corner.</summary>
        public Vector3 To => _raw.to;

        /// <summary>Whether this side is an edge: of the mesh, or between open and closed.</summary>
        public bool IsEdge => _raw.is_edge != 0;

        /// <summary>A bit for each kind of area that the polygon lies in. Zero under an obstacle.</summary>
        public int Areas => unchecked((int)_raw.areas);

        /// <summary>
        /// Multiplies the cost of walking on it. Infinite where an obstacle or a banned area closes it.
        /// </summary>
        public float CostFactor => _raw.cost_factor;

        /// <summary>Polygons on one island can all be reached from each other. Null if it is closed.</summary>
        public int? Island => _raw.island != uint.MaxValue ? (int)_raw.island : default(int?);
    }
}
