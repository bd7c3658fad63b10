#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// Where a tile grid lies. Columns run along the x axis, and rows along the positive vertical axis.
    /// </summary>
    public sealed unsafe class TileOptions
    {
        internal SurefootTileOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public TileOptions()
        {
            Library.Load();
            SurefootTileOptions defaults;
            Check(surefoot_tile_options_default(&defaults, SizeOf<SurefootTileOptions>()));
            Raw = defaults;
        }

        /// <summary>The corner of the first cell that has the least coordinates.</summary>
        public Vector3 Origin { get => Raw.origin; set => Raw.origin = value; }

        /// <summary>The width of a cell. Default 1.</summary>
        public float CellWidth { get => Raw.cell_width; set => Raw.cell_width = value; }

        /// <summary>The height of a cell. Default 1.</summary>
        public float CellHeight { get => Raw.cell_height; set => Raw.cell_height = value; }

        /// <summary>The number of cells in a row.</summary>
        public int Columns { get => (int)Raw.columns; set => Raw.columns = (uint)value; }
    }
}
