#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>An upright solid in the geometry of a navigation mesh.</summary>
    public sealed unsafe class SolidOptions
    {
        internal SurefootSolidOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public SolidOptions()
        {
            Library.Load();
            SurefootSolidOptions defaults;
            Check(surefoot_solid_options_default(&defaults, SizeOf<SurefootSolidOptions>()));
            Raw = defaults;
        }

        /// <summary>The corner with the least coordinates.</summary>
        public Vector3 Min { get => Raw.min; set => Raw.min = value; }

        /// <summary>The corner with the greatest.</summary>
        public Vector3 Max { get => Raw.max; set => Raw.max = value; }

        /// <summary>What fills the box. Default all of it.</summary>
        public VolumeForm Form { get => (VolumeForm)Raw.form; set => Raw.form = (uint)value; }

        /// <summary>
        /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
        /// with z up, from x towards y. Not for side view.
        /// </summary>
        public float Yaw { get => Raw.yaw; set => Raw.yaw = value; }

        /// <summary>The kind of area of its top, or <see cref="Library.NotWalkable"/>. Default 0.</summary>
        public int Area { get => (int)Raw.area; set => Raw.area = (uint)value; }
    }
}
