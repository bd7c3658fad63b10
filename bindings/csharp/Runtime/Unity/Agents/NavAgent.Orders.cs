#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    public abstract partial class NavAgent
    {
        /// <summary>Seconds that an order waits for a surface, after which it counts as obstructed.</summary>
        private const float SurfaceWait = 30;

        /// <summary>An order that waits for a surface or a bake. Its target may already be a goal for the feet.</summary>
        private (Vector3 Target, bool IsForFeet, float Since)? _keptGoal;
        private Transform? _followed;
        private int? _askedIn;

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
        public bool WalkToRandom()
        {
            var hasStarted = Native?.RequestRandomMove() ?? false;
            if (hasStarted)
            {
                DropOrders();
            }
            return hasStarted;
        }

        /// <summary>
        /// Asks for a transform's position before each step, until another order or a stop. It stops when that is
        /// deactivated or destroyed.
        /// </summary>
        public void Follow(Transform target)
        {
            Request(target != null ? target.position : throw new ArgumentNullException(nameof(target)));
            _followed = target;
        }

        /// <summary>Cancels the move at once. A body in the air is still steered to a landing.</summary>
        public void Stop() => Stop(StopKind.Safe);

        /// <summary>Cancels the move. A forced stop lets go of a body in the air too.</summary>
        public void Stop(StopKind kind)
        {
            DropOrders();
            Connected?.Stop(kind);
        }

        /// <summary>Forgets the spots where it was blocked: call it when a crate has been broken, say.</summary>
        public void ForgetBlocks() => Connected?.ForgetBlocks();

        /// <summary>The goal for the feet that brings the transform to a target.</summary>
        internal virtual Vector3 GoalFor(Vector3 target) => target;

        /// <summary>Whether a goal is out of reach now, and may not be once the running bake is over.</summary>
        internal bool AwaitsBake(Agent agent, Vector3 goal) =>
            Surface!.IsLevelChanging && !Is3D && !agent.Profile.CanReach(agent.GetStatus().Position, goal.ToNative());

        /// <summary>
        /// A goal that has just failed is not tried again while the level is the same, so a door that was opened in this
        /// frame must be seen first. One that asks in every frame will ask again after the next step.
        /// </summary>
        internal void BeforeRequest()
        {
            var isRepeated = Time.frameCount - _askedIn <= 1;
            _askedIn = Time.frameCount;
            if (!isRepeated && Current?.GetStatus() is { LastMoveObstructed: true, IsMoving: false })
            {
                Surface!.FollowScene();
            }
        }

        /// <summary>Forgets what it follows, and an order that it has kept: another has taken their place.</summary>
        internal void DropOrders() => (_keptGoal, _followed) = (null, null);

        private protected void Request(Vector3 target)
        {
            BeforeRequest();
            var agent = Connected;
            if (agent != null && GoalFor(target) is var goal && !AwaitsBake(agent, goal))
            {
                agent.RequestMove(goal.ToNative());
                _keptGoal = null;
            }
            else if (KeptGoal != Conversions.CheckPoint(target, nameof(target)))
            {
                _keptGoal = (target, false, Time.time);
            }
            _followed = null;
        }

        /// <summary>Connects a new native agent's events, and gives it the order that was kept.</summary>
        private protected void Resume(Agent agent)
        {
            agent.GoalOutOfReach += _ => OnNavPathFailed?.Invoke();
            agent.MoveEnded += (_, outcome, reason) => MoveEnded?.Invoke(outcome, reason);
            agent.LinkEnded += (kind, crossed) => LinkEnded?.Invoke(kind, crossed);
            agent.TookOff += () => TookOff?.Invoke();
            agent.Landed += () => Landed?.Invoke();
            GiveKeptGoal(agent);
        }

        private void RepeatOrders()
        {
            if (_followed is not null)
            {
                if (TargetCache.IsPresent(_followed))
                {
                    Follow(_followed);
                }
                else
                {
                    Stop();
                }
            }
            if (Current is { } agent)
            {
                GiveKeptGoal(agent);
            }
        }

        private void GiveKeptGoal(Agent agent)
        {
            if (_keptGoal is not var (target, isForFeet, _))
            {
                return;
            }
            var (goal, isWanted) = (isForFeet ? target : GoalFor(target), IsMoving);
            if (!isWanted || !AwaitsBake(agent, goal))
            {
                _keptGoal = null;
                if (isWanted)
                {
                    agent.RequestMove(goal.ToNative());
                }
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
                _keptGoal ??= (goal.ToUnity3D(), true, Time.time);
                return false;
            }
            return status.IsMoving;
        }
    }
}
