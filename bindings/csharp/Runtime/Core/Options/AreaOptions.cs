#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A box or a cylinder, such as water or lava, that profiles price by its kind.</summary>
    public sealed unsafe class AreaOptions
    {
        internal SurefootAreaOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public AreaOptions()
        {
            Library.Load();
            SurefootAreaOptions defaults;
            Check(surefoot_area_options_default(&defaults, SizeOf<SurefootAreaOptions>()));
            Raw = defaults;
        }

        /// <summary>The corner with the least coordinates.</summary>
        public Vector3 Min { get => Raw.min; set => Raw.min = value; }

        /// <summary>The corner with the greatest.</summary>
        public Vector3 Max { get => Raw.max; set => Raw.max = value; }

        /// <summary>Its index in <see cref="ProfileOptions.AreaCosts"/>, or <see cref="Library.NotWalkable"/>.</summary>
        public int Kind { get => (int)Raw.kind; set => Raw.kind = (uint)value; }

        /// <summary>What fills the box. Default all of it.</summary>
        public VolumeForm Form { get => (VolumeForm)Raw.form; set => Raw.form = (uint)value; }

        /// <summary>
        /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
        /// with z up, from x towards y. Not for side view.
        /// </summary>
        public float Yaw { get => Raw.yaw; set => Raw.yaw = value; }

        /// <summary>The game's own number for it, by which it is found in a saved game. Default 0.</summary>
        public ulong SavedTag { get => Raw.tag; set => Raw.tag = value; }
    }
}
