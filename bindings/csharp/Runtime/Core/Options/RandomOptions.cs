#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>Which points <see cref="Profile.TryGetRandomPoint"/> may choose.</summary>
    public sealed unsafe class RandomOptions
    {
        internal SurefootRandomOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public RandomOptions()
        {
            Library.Load();
            SurefootRandomOptions defaults;
            Check(surefoot_random_options_default(&defaults, SizeOf<SurefootRandomOptions>()));
            Raw = defaults;
        }

        /// <summary>Whether there must be a way back too. Default false.</summary>
        public bool RoundTrip { get => Raw.round_trip != 0; set => Raw.round_trip = Flag(value); }

        /// <summary>The same seed gives the same point.</summary>
        public ulong Seed { get => Raw.seed; set => Raw.seed = value; }

        /// <summary>The middle of the circle to choose in. Default null: the start.</summary>
        public Vector3? Center
        {
            get => Raw.has_center != 0 ? (Vector3)Raw.center : default(Vector3?);
            set => (Raw.has_center, Raw.center) = (Flag(value.HasValue), value.GetValueOrDefault());
        }

        /// <summary>The radius of that circle. Default infinite.</summary>
        public float Radius { get => Raw.radius; set => Raw.radius = value; }
    }
}
