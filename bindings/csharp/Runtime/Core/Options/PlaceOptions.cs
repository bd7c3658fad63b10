#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>What <see cref="Profile.TryGetBestPlace"/> looks for, in the game's units.</summary>
    public sealed unsafe class PlaceOptions
    {
        internal SurefootPlaceOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public PlaceOptions()
        {
            Library.Load();
            SurefootPlaceOptions defaults;
            Check(surefoot_place_options_default(&defaults, SizeOf<SurefootPlaceOptions>()));
            Raw = defaults;
        }

        /// <summary>What distances are measured from, such as the player's feet.</summary>
        public Vector3 Point { get => Raw.point; set => Raw.point = value; }

        /// <summary>The least distance from it. Default 0.</summary>
        public float MinDistance { get => Raw.min_distance; set => Raw.min_distance = value; }

        /// <summary>The greatest. Default infinite.</summary>
        public float MaxDistance { get => Raw.max_distance; set => Raw.max_distance = value; }

        /// <summary>Whether the point must be in sight. Default false.</summary>
        public bool NeedsSight { get => Raw.needs_sight != 0; set => Raw.needs_sight = Flag(value); }

        /// <summary>The most that the way there may cost, in seconds. Default 10.</summary>
        public float MaxCost { get => Raw.max_cost; set => Raw.max_cost = value; }
    }
}
