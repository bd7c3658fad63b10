#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A box that closes the ways through it. Agents neither stand on it nor hop over it.</summary>
    public sealed unsafe class ObstacleOptions
    {
        internal SurefootObstacleOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public ObstacleOptions()
        {
            Library.Load();
            SurefootObstacleOptions defaults;
            Check(surefoot_obstacle_options_default(&defaults, SizeOf<SurefootObstacleOptions>()));
            Raw = defaults;
        }

        /// <summary>The corner with the least coordinates.</summary>
        public Vector3 Min { get => Raw.min; set => Raw.min = value; }

        /// <summary>The corner with the greatest.</summary>
        public Vector3 Max { get => Raw.max; set => Raw.max = value; }
    }
}
