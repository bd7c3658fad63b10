#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>What an agent does in <see cref="LocomotionMode.Patrol"/>.</summary>
    public sealed unsafe class PatrolOptions
    {
        internal SurefootPatrolOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public PatrolOptions()
        {
            Library.Load();
            SurefootPatrolOptions defaults;
            Check(surefoot_patrol_options_default(&defaults, SizeOf<SurefootPatrolOptions>()));
            Raw = defaults;
        }

        /// <summary>Wander, pace or waypoints. Default wander.</summary>
        public PatrolStrategy Strategy { get => (PatrolStrategy)Raw.strategy; set => Raw.strategy = (uint)value; }

        /// <summary>The shortest pause after a wander leg or an obstructed waypoint, in seconds. Default 0.5.</summary>
        public float MinPause { get => Raw.min_pause; set => Raw.min_pause = value; }

        /// <summary>The longest. Default 1.5.</summary>
        public float MaxPause { get => Raw.max_pause; set => Raw.max_pause = value; }

        /// <summary>The point that it wanders round. Default null: where it was created or last warped to.</summary>
        public Vector3? Home
        {
            get => Raw.has_home != 0 ? (Vector3)Raw.home : default(Vector3?);
            set => (Raw.has_home, Raw.home) = (Flag(value.HasValue), value.GetValueOrDefault());
        }

        /// <summary>How far from home it wanders. Default infinite, which for a flyer means 5 m.</summary>
        public float Radius { get => Raw.radius; set => Raw.radius = value; }

        /// <summary>
        /// Whether it turns back at the last waypoint, instead of going on to the first. Default false.
        /// </summary>
        public bool PingPong { get => Raw.ping_pong != 0; set => Raw.ping_pong = Flag(value); }

        /// <summary>The waypoints to walk.</summary>
        public Waypoints? Waypoints { get; set; }
    }
}
