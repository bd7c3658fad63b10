#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>What an agent does when it keeps its distance or flees, in the game's units.</summary>
    public sealed unsafe class TacticsOptions
    {
        internal SurefootTacticsOptions Raw;

        /// <summary>Starts from the defaults for a graph with this many units in a metre.</summary>
        public TacticsOptions(float unitsPerMetre = 1)
        {
            Library.Load();
            SurefootTacticsOptions defaults;
            Check(surefoot_tactics_options_default(&defaults, SizeOf<SurefootTacticsOptions>(), unitsPerMetre));
            Raw = defaults;
        }

        /// <summary>The least distance that it keeps, from feet to feet. Default 5 m.</summary>
        public float MinDistance { get => Raw.min_distance; set => Raw.min_distance = value; }

        /// <summary>The greatest. It must be above the least. Default 8 m.</summary>
        public float MaxDistance { get => Raw.max_distance; set => Raw.max_distance = value; }

        /// <summary>Whether it also wants a clear line of sight to the target. Default false.</summary>
        public bool NeedsSight { get => Raw.needs_sight != 0; set => Raw.needs_sight = Flag(value); }

        /// <summary>How far it flees. Default 12 m.</summary>
        public float FleeDistance { get => Raw.flee_distance; set => Raw.flee_distance = value; }
    }
}
