#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    public partial class NavAgent2D : IPathAgent
    {
        /// <summary>Seconds that an order waits for a surface, after which it counts as obstructed.</summary>
        private const float SurfaceWait = 30;

        private (Vector2 Target, float Since)? _keptGoal;
        private float? _speed;

        public event Action? OnNavPathFailed;

        /// <summary>A move ended: how, and why if it was obstructed.</summary>
        public event Action<Outcome, Reason>? MoveEnded;

        /// <summary>It began to cross a link: of what kind, and which if it was placed by hand.</summary>
        public event Action<LinkKind, NavLink2D?>? LinkStarted;

        /// <summary>It left a link: of what kind, and whether it got across.</summary>
        public event Action<LinkKind, bool>? LinkEnded;

        /// <summary>The body left the ground.</summary>
        public event Action? TookOff;

        /// <summary>The body came down.</summary>
        public event Action? Landed;

        /// <summary>Everything that can be read of it. All zeroes while there is no surface.</summary>
        public AgentStatus Status => _session is { Agent: { IsDisposed: false } agent } ? agent.GetStatus() : default;

        public bool IsMoving => _keptGoal is { } kept ? Time.time - kept.Since < SurfaceWait : Status.IsMoving;

        public bool LastMoveObstructed => _keptGoal.HasValue ? !IsMoving : Status.LastMoveObstructed;

        public bool IsOnLink => CurrentLinkType != LinkKind.None;

        public LinkKind CurrentLinkType => Status.LinkKind;

        public Vector2 CurrentLinkStart => Status.LinkFrom.ToUnity();

        public Vector2 CurrentLinkEnd => Status.LinkTo.ToUnity();

        public void RequestMoveTo(Vector2 target)
        {
            if (Connect() is { } session)
            {
                session.Agent.RequestMove(session.GoalFor(target).ToNative());
            }
            else if (_keptGoal?.Target != Conversions.CheckPoint(target, nameof(target)))
            {
                _keptGoal = (target, Time.time);
            }
        }

        public void SetSpeed(float speed)
        {
            Native?.SetSpeed(speed);
            _speed = Conversions.CheckSpeed(speed, nameof(speed));
        }

        public bool WalkToRandom() => Native?.RequestRandomMove() ?? false;

        public bool ResolveStandablePoint(Vector2 target, out Vector2 standable)
        {
            standable = target;
            if (Connect() is not { } session ||
                !session.Agent.Profile.TryGetStandablePoint(session.GoalFor(target).ToNative(), out var feet))
            {
                return false;
            }
            standable = feet.ToUnity() - session.Shape.FeetOffset;
            return true;
        }

        public bool TryGetClosestReachable(out Vector2 worldPos)
        {
            var feet = Status.ClosestReachable;
            worldPos = feet.HasValue ? feet.Value.ToUnity() - _session!.Shape.FeetOffset : (Vector2)transform.position;
            return feet.HasValue;
        }

        public void Stop() => Stop(StopKind.Safe);

        /// <summary>Cancels the move. A forced stop lets go of a body in the air too.</summary>
        public void Stop(StopKind kind)
        {
            _keptGoal = null;
            Native?.Stop(kind);
        }

        /// <summary>Reports the end of a custom link: whether the game got the body across.</summary>
        public void FinishLink(bool crossed) => Native?.FinishLink(crossed);

        /// <summary>Forgets the spots where it was blocked: call it when a crate has been broken, say.</summary>
        public void ForgetBlocks() => Native?.ForgetBlocks();

        internal Vector2 GoalFor(Vector2 target) => _session?.GoalFor(target) ?? target;

        /// <summary>Connects a new native agent's events, and gives it the orders that were kept.</summary>
        private void Resume(Agent agent)
        {
            agent.GoalOutOfReach += _ => OnNavPathFailed?.Invoke();
            agent.MoveEnded += (_, outcome, reason) => MoveEnded?.Invoke(outcome, reason);
            agent.LinkStarted += (kind, link) => LinkStarted?.Invoke(kind, link?.Tag as NavLink2D);
            agent.LinkEnded += (kind, crossed) => LinkEnded?.Invoke(kind, crossed);
            agent.TookOff += () => TookOff?.Invoke();
            agent.Landed += () => Landed?.Invoke();

            var goal = IsMoving ? _keptGoal : null;
            _keptGoal = null;
            if (_speed is { } speed)
            {
                agent.SetSpeed(speed);
            }
            if (goal is { } kept)
            {
                RequestMoveTo(kept.Target);
            }
        }

        /// <summary>
        /// Keeps a requested move for the next native agent, if one is to follow. True if a move is lost.
        /// </summary>
        private bool Suspend(Session session, bool forGood)
        {
            if (!forGood)
            {
                Replacing?.Invoke(session.Agent);
            }
            var status = session.Agent.GetStatus();
            if (!forGood && status is { Goal: { } goal, Mode: LocomotionMode.Idle, IsMoving: true })
            {
                _keptGoal = (goal.ToUnity() - session.GoalFor(Vector2.zero), Time.time);
                return false;
            }
            return status.IsMoving;
        }
    }
}
