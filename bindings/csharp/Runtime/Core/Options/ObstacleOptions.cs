#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A box or a cylinder that closes the ways through it. Agents do not stand on it.</summary>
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

        /// <summary>What fills the box. Default all of it.</summary>
        public VolumeForm Form { get => (VolumeForm)Raw.form; set => Raw.form = (uint)value; }

        /// <summary>
        /// Degrees that it is turned about the upright line through its middle: from z towards x, as in Unity, or
        /// with z up, from x towards y. Not for side view.
        /// </summary>
        public float Yaw { get => Raw.yaw; set => Raw.yaw = value; }

        /// <summary>On a mesh, when it cuts a hole. Default while it stands still.</summary>
        public Carving Carving { get => (Carving)Raw.carving; set => Raw.carving = (uint)value; }

        /// <summary>Whether it is moving as it is added. Default false: it carves at once.</summary>
        public bool Moving { get => Raw.moving != 0; set => Raw.moving = Flag(value); }

        /// <summary>
        /// In side view, whether it is a crate: its top is a floor, and bodies jump over it, on to it and from it.
        /// Default false: it is a door, which only closes the ways through it.
        /// </summary>
        public bool Standable { get => Raw.standable != 0; set => Raw.standable = Flag(value); }

        /// <summary>The game's own number for it, by which it is found in a saved game. Default 0.</summary>
        public ulong SavedTag { get => Raw.tag; set => Raw.tag = value; }
    }
}
