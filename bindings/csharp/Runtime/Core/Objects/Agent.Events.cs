#nullable enable

using System;
using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    // Events are raised after a step, and never from inside an order.
    public sealed partial class Agent
    {
        /// <summary>A move ended: its id, how, and why if it was obstructed.</summary>
        public event Action<ulong, Outcome, Reason>? MoveEnded;

        /// <summary>The goal of the move with this id is now known to be out of reach. At most once a move.</summary>
        public event Action<ulong>? GoalOutOfReach;

        /// <summary>It began to cross a link: of what kind, and which if it was placed by hand.</summary>
        public event Action<LinkKind, Link?>? LinkStarted;

        /// <summary>It left a link: of what kind, and whether it got to the far end.</summary>
        public event Action<LinkKind, bool>? LinkEnded;

        /// <summary>The body left the ground.</summary>
        public event Action? TookOff;

        /// <summary>The body came down.</summary>
        public event Action? Landed;

        /// <summary>It was told to jump in the air.</summary>
        public event Action? AirJumped;

        /// <summary>It was told to jump from a wall.</summary>
        public event Action? WallJumped;

        /// <summary>It began a dash.</summary>
        public event Action? Dashed;

        /// <summary>It flees or keeps its distance, is too near, and can get no farther away.</summary>
        public event Action? Cornered;

        /// <summary>The profile that it was given has taken effect: whether the new body fits where it stands.</summary>
        public event Action<bool>? ProfileChanged;

        /// <summary>The gait changed, or a hold ended.</summary>
        public event Action<Gait>? GaitChanged;

        /// <summary>The motion changed, or a hold ended.</summary>
        public event Action<BodyMotion>? MotionChanged;

        /// <summary>It turned to face this way.</summary>
        public event Action<Vector3>? FacingChanged;

        /// <summary>A patrol is done with a waypoint: its index, how, and why if it was obstructed.</summary>
        public event Action<int, Outcome, Reason>? WaypointSettled;

        /// <summary>It was told to patrol waypoints, and has none.</summary>
        public event Action? NoWaypoints;

        /// <summary>The target of its mode was disposed.</summary>
        public event Action? TargetLost;

        /// <summary>Its brain entered a state. The first is reported too.</summary>
        public event Action<BrainState>? BrainStateChanged;

        /// <summary>Its brain began a chase.</summary>
        public event Action? ChaseStarted;

        /// <summary>Its brain left a chase.</summary>
        public event Action? ChaseEnded;

        /// <summary>
        /// The body moves very differently from its profile: in what, what was expected, and what was measured.
        /// At most once for each kind.
        /// </summary>
        public event Action<Mismatch, float, float>? MismatchFound;

        /// <summary>A kind that only a newer library knows is passed over.</summary>
        internal void Raise(in SurefootEvent raw)
        {
            switch (raw.kind)
            {
                case SurefootEventKind.MoveEnded: MoveEnded?.Invoke(raw.move_id, raw.outcome, raw.reason); break;
                case SurefootEventKind.GoalOutOfReach: GoalOutOfReach?.Invoke(raw.move_id); break;
                case SurefootEventKind.LinkEnded: LinkEnded?.Invoke(raw.link_kind, raw.crossed != 0); break;
                case SurefootEventKind.TookOff: TookOff?.Invoke(); break;
                case SurefootEventKind.Landed: Landed?.Invoke(); break;
                case SurefootEventKind.AirJumped: AirJumped?.Invoke(); break;
                case SurefootEventKind.WallJumped: WallJumped?.Invoke(); break;
                case SurefootEventKind.Dashed: Dashed?.Invoke(); break;
                case SurefootEventKind.Cornered: Cornered?.Invoke(); break;
                case SurefootEventKind.ProfileChanged: ProfileChanged?.Invoke(raw.fits != 0); break;
                case SurefootEventKind.GaitChanged: GaitChanged?.Invoke(raw.gait); break;
                case SurefootEventKind.MotionChanged: MotionChanged?.Invoke(raw.motion); break;
                case SurefootEventKind.FacingChanged: FacingChanged?.Invoke(raw.facing); break;
                case SurefootEventKind.NoWaypoints: NoWaypoints?.Invoke(); break;
                case SurefootEventKind.TargetLost: TargetLost?.Invoke(); break;
                case SurefootEventKind.BrainStateChanged: BrainStateChanged?.Invoke(raw.brain_state); break;
                case SurefootEventKind.ChaseStarted: ChaseStarted?.Invoke(); break;
                case SurefootEventKind.ChaseEnded: ChaseEnded?.Invoke(); break;
                case SurefootEventKind.Mismatch: MismatchFound?.Invoke(raw.mismatch, raw.expected, raw.measured); break;
                case SurefootEventKind.LinkStarted:
                    LinkStarted?.Invoke(raw.link_kind, Graph.Find<Link>(raw.link.id));
                    break;
                case SurefootEventKind.WaypointSettled:
                    WaypointSettled?.Invoke((int)raw.waypoint, raw.outcome, raw.reason);
                    break;
            }
        }
    }
}
