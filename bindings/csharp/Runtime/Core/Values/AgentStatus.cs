#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>Everything that can be read of an agent, at one moment.</summary>
    public readonly struct AgentStatus
    {
        private readonly SurefootAgentStatus _raw;

        internal AgentStatus(in SurefootAgentStatus raw) => _raw = raw;

        /// <summary>Its position, as last passed in or moved to.</summary>
        public Vector3 Position => _raw.position;

        /// <summary>What it is busy with.</summary>
        public Activity Activity => _raw.activity;

        /// <summary>The present move, or else the last one. An agent numbers its moves from 1.</summary>
        public ulong MoveId => _raw.move_id;

        /// <summary>True from a request until that move ends.</summary>
        public bool IsMoving => _raw.is_moving != 0;

        /// <summary>The goal of the present move, as it was asked for.</summary>
        public Vector3? Goal => _raw.has_goal != 0 ? (Vector3)_raw.goal : default(Vector3?);

        /// <summary>The cost of what is left of its route.</summary>
        public float RemainingCost => _raw.remaining_cost;

        /// <summary>How the last move to end did so.</summary>
        public Outcome LastOutcome => _raw.last_outcome;

        /// <summary>Why, if it was obstructed.</summary>
        public Reason LastReason => _raw.last_reason;

        /// <summary>Whether the goal of the present or last move is known to be out of reach.</summary>
        public bool LastMoveObstructed => _raw.last_move_obstructed != 0;

        /// <summary>The closest point to that goal that the agent can reach.</summary>
        public Vector3? ClosestReachable =>
            _raw.has_closest_reachable != 0 ? (Vector3)_raw.closest_reachable : default(Vector3?);

        /// <summary>The kind of link that it is crossing, or none.</summary>
        public LinkKind LinkKind => _raw.link_kind;

        /// <summary>Where that link starts.</summary>
        public Vector3 LinkFrom => _raw.link_from;

        /// <summary>Where it ends.</summary>
        public Vector3 LinkTo => _raw.link_to;

        /// <summary>How many times a route has been planned for it.</summary>
        public ulong Searches => _raw.searches;

        /// <summary>The wanted velocity of its last command.</summary>
        public Vector3 Velocity => _raw.velocity;

        /// <summary>The way that it faces.</summary>
        public Vector3 Facing => _raw.facing;

        /// <summary>What locomotion has been told to do.</summary>
        public LocomotionMode Mode => _raw.mode;

        /// <summary>The manner to animate.</summary>
        public Gait Gait => _raw.gait;

        /// <summary>What the body is doing.</summary>
        public BodyMotion Motion => _raw.motion;

        /// <summary>The waypoint that its patrol is bound for.</summary>
        public int? Waypoint => _raw.has_waypoint != 0 ? (int)_raw.waypoint : default(int?);

        /// <summary>What its brain has decided.</summary>
        public BrainState BrainState => _raw.brain_state;

        /// <summary>Whether its brain is alert or chasing.</summary>
        public bool Engaged => _raw.engaged != 0;

        /// <summary>Whether it flees or keeps its distance, is too near, and can get no farther away.</summary>
        public bool IsCornered => _raw.is_cornered != 0;

        /// <summary>
        /// What it has learnt of how late its body answers a command, in seconds: whole steps, and any easing.
        /// </summary>
        public float Delay => _raw.delay;

        /// <summary>The gravity that it has measured while its body rises, or until then the profile's.</summary>
        public float Gravity => _raw.gravity;

        /// <summary>The share of its speed that its body has been seen to lose in a second in the air.</summary>
        public float Drag => _raw.drag;
    }
}
