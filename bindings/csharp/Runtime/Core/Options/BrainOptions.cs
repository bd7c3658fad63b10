#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>The settings of a brain, in the game's units.</summary>
    public sealed unsafe class BrainOptions
    {
        internal SurefootBrainOptions Raw;

        /// <summary>Starts from the defaults for a graph with this many units in a metre.</summary>
        public BrainOptions(float unitsPerMetre = 1)
        {
            Library.Load();
            SurefootBrainOptions defaults;
            Check(surefoot_brain_options_default(&defaults, SizeOf<SurefootBrainOptions>(), unitsPerMetre));
            Raw = defaults;
        }

        /// <summary>Who decides what it has noticed. Default ranges.</summary>
        public Senses Senses { get => (Senses)Raw.senses; set => Raw.senses = (uint)value; }

        /// <summary>
        /// A target this near makes it alert, and a chase goes on while the target stays so. Default 8 m.
        /// </summary>
        public float AlertRange { get => Raw.alert_range; set => Raw.alert_range = value; }

        /// <summary>A target this near starts a chase. At most the alert range. Default 4 m.</summary>
        public float ChaseRange { get => Raw.chase_range; set => Raw.chase_range = value; }

        /// <summary>Whether it has the alert state. Without it, it rests until it chases. Default true.</summary>
        public bool UsesAlert { get => Raw.uses_alert != 0; set => Raw.uses_alert = Flag(value); }

        /// <summary>The state that it starts in: idle or patrol. Default idle.</summary>
        public BrainState EntryState { get => (BrainState)Raw.entry_state; set => Raw.entry_state = (uint)value; }

        /// <summary>The state for when the target is gone: idle or patrol. Default patrol.</summary>
        public BrainState RestState { get => (BrainState)Raw.rest_state; set => Raw.rest_state = (uint)value; }

        /// <summary>The mode while idle. Default idle.</summary>
        public LocomotionMode IdleMode { get => (LocomotionMode)Raw.idle_mode; set => Raw.idle_mode = (uint)value; }

        /// <summary>The mode while patrolling. Default patrol.</summary>
        public LocomotionMode PatrolMode
        {
            get => (LocomotionMode)Raw.patrol_mode;
            set => Raw.patrol_mode = (uint)value;
        }

        /// <summary>The mode while alert. Default face.</summary>
        public LocomotionMode AlertMode { get => (LocomotionMode)Raw.alert_mode; set => Raw.alert_mode = (uint)value; }

        /// <summary>The mode while chasing. Default approach.</summary>
        public LocomotionMode ChaseMode { get => (LocomotionMode)Raw.chase_mode; set => Raw.chase_mode = (uint)value; }

        /// <summary>Seconds between two choices of the nearest target. Default 0.4.</summary>
        public float RetargetTime { get => Raw.retarget_time; set => Raw.retarget_time = value; }

        /// <summary>Seconds that an alert passed on by another enemy lasts. Default 3.</summary>
        public float AlertTime { get => Raw.alert_time; set => Raw.alert_time = value; }
    }
}
