#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    public abstract partial class NavAgent
    {
        /// <summary>Seconds that an order waits for a surface, after which it counts as obstructed.</summary>
        private const float SurfaceWait = 30;

        private (Vector3 Target, float Since)? _keptGoal;

        /// <summary>Raised once a move, when its goal is known to be out of reach.</summary>
        public event Action? OnNavPathFailed;

        /// <summary>A move ended: how, and why if it was obstructed.</summary>
        public event Action<Outcome, Reason>? MoveEnded;

        /// <summary>It left a link: of what kind, and whether it got across.</summary>
        public event Action<LinkKind, bool>? LinkEnded;

        /// <summary>The body left the ground.</summary>
        public event Action? TookOff;

        /// <summary>The body came down.</summary>
        public event Action? Landed;

        /// <summary>Everything that can be read of it. All zeroes while there is no surface.</summary>
        public AgentStatus Status => Current?.GetStatus() ?? default;

        /// <summary>True from a request until that move ends.</summary>
        public bool IsMoving => _keptGoal is { } kept ? Time.time - kept.Since < SurfaceWait : Status.IsMoving;

        /// <summary>Whether the goal of the present or last move is known to be out of reach.</summary>
        public bool LastMoveObstructed => _keptGoal.HasValue ? !IsMoving : Status.LastMoveObstructed;

        /// <summary>The target of an order that waits for a surface.</summary>
        private protected Vector3? KeptGoal => _keptGoal?.Target;

        /// <summary>Starts at once for a random point that it can come back from. False if nowhere qualifies.</summary>
        public bool WalkToRandom() => Native?.RequestRandomMove() ?? false;

        /// <summary>Cancels the move at once. A body in the air is still steered to a landing.</summary>
        public void Stop() => Stop(StopKind.Safe);

        /// <summary>Cancels the move. A forced stop lets go of a body in the air too.</summary>
        public void Stop(StopKind kind)
        {
            _keptGoal = null;
            Native?.Stop(kind);
        }

        /// <summary>Forgets the spots where it was blocked: call it when a crate has been broken, say.</summary>
        public void ForgetBlocks() => Native?.ForgetBlocks();

        /// <summary>The goal for the feet that brings the transform to a target.</summary>
        internal virtual Vector3 GoalFor(Vector3 target) => target;

        private protected void Request(Vector3 target)
        {
            if (Native is { } agent)
            {
                agent.RequestMove(GoalFor(target).ToNative());
            }
            else if (KeptGoal != Conversions.CheckPoint(target, nameof(target)))
            {
                _keptGoal = (target, Time.time);
            }
        }

        /// <summary>Connects a new native agent's events, and gives it the order that was kept.</summary>
        private protected void Resume(Agent agent)
        {
            agent.GoalOutOfReach += _ => OnNavPathFailed?.Invoke();
            agent.MoveEnded += (_, outcome, reason) => MoveEnded?.Invoke(outcome, reason);
            agent.LinkEnded += (kind, crossed) => LinkEnded?.Invoke(kind, crossed);
            agent.TookOff += () => TookOff?.Invoke();
            agent.Landed += () => Landed?.Invoke();

            var goal = IsMoving ? KeptGoal : null;
            _keptGoal = null;
            if (goal is { } target)
            {
                agent.RequestMove(GoalFor(target).ToNative());
            }
        }

        /// <summary>
        /// Keeps a requested move for the next native agent, if one is to follow. True if a move is lost.
        /// </summary>
        private bool Suspend(Agent agent, bool forGood)
        {
            if (!forGood)
            {
                Replacing?.Invoke(agent);
            }
            var status = agent.GetStatus();
            if (!forGood && status is { Goal: { } goal, Mode: LocomotionMode.Idle, IsMoving: true })
            {
                _keptGoal = (goal.ToUnity3D() - GoalFor(Vector3.zero), Time.time);
                return false;
            }
            return status.IsMoving;
        }
    }
}
