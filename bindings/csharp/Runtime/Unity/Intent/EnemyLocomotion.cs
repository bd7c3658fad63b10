#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Idles, patrols, faces, approaches, keeps its distance and flees, and reports the gait to animate.</summary>
    [AddComponentMenu("Surefoot/Enemy Locomotion")]
    [DisallowMultipleComponent]
    public class EnemyLocomotion : AgentCompanion, IEnemyLocomotion
    {
        [Tooltip("The mode that it starts in, and returns to after pooling. A brain overrules it.")]
        public LocomotionMode startMode = LocomotionMode.Patrol;

        [Tooltip("What it does on patrol.")]
        public PatrolStrategy strategy;

        [Tooltip("The points of a Waypoints patrol. Those that are its children stay where they were when it spawned.")]
        public Transform[] waypoints = Array.Empty<Transform>();

        [Tooltip("Whether it turns back at the last waypoint, instead of going on to the first.")]
        public bool pingPong;

        [Tooltip("The shortest pause after a wander, or at an obstructed waypoint, in seconds.")]
        public float minPause = 0.5f;

        [Tooltip("The longest such pause.")]
        public float maxPause = 1.5f;

        [Tooltip("How far from where it spawned or was last warped to it wanders. Infinity: anywhere, or 5 m for a flyer.")]
        public float wanderRadius = float.PositiveInfinity;

        [Tooltip("How far from its target an approach stops. Zero for contact damage.")]
        public float stopDistance;

        [Tooltip("The least distance from its target when it keeps its distance.")]
        public float minDistance = 5;

        [Tooltip("The greatest. It must be above the least.")]
        public float maxDistance = 8;

        [Tooltip("Whether it also wants a clear line to its target then, as an archer does.")]
        public bool needsSight;

        [Tooltip("How far from its target it flees.")]
        public float fleeDistance = 12;

        [Tooltip("An animator to tell the gait, if any.")]
        public Animator? animator;

        [Tooltip("Its integer parameter: 0 idle, 1 walk, 2 alert, 3 run.")]
        public string gaitParameter = "Gait";

        private readonly PatrolRoute _route = new();
        private Order? _kept;
        private Order _standing;
        private (float Walk, float Run)? _speeds;
        private (int All, int Respawns)? _homes;
        [NonSerialized] private bool _hasChosenWaypoint;
        [NonSerialized] private bool _settingsChanged;

        /// <summary>The gait changed, or a hold ended.</summary>
        public event Action<Gait>? GaitChanged;

        /// <summary>What the body is doing changed, or a hold ended.</summary>
        public event Action<BodyMotion>? MotionChanged;

        /// <summary>The patrol is done with a waypoint: its index, how, and why if it was obstructed.</summary>
        public event Action<int, Outcome, Reason>? WaypointSettled;

        /// <summary>It flees or keeps its distance, is too near, and can get no farther away.</summary>
        public event Action? Cornered;

        private enum Verb
        {
            SetMode,
            Approach,
            MoveTo,
            Face,
            KeepDistance,
            Flee,
        }

        public LocomotionMode CurrentMode => Connect() is var native && _kept is { } kept ? kept.Mode : native?.GetStatus().Mode ?? LocomotionMode.Idle;

        public bool IsMoving => Connect() is var native && Agent != null && Agent.Surface != null &&
            (_kept is { Verb: Verb.MoveTo or Verb.Approach } || (native != null && Agent.IsMoving));

        /// <summary>The index in <see cref="waypoints"/> that its patrol is bound for. Set it to send it to another.</summary>
        public int WaypointIndex
        {
            get => _route.Index;
            set
            {
                _route.Index = value >= 0 && value < waypoints.Length
                    ? value
                    : throw new ArgumentOutOfRangeException(nameof(value), $"{name} has {waypoints.Length} waypoints, so none has the index {value}.");
                _hasChosenWaypoint = _settingsChanged = true;
            }
        }

        public void SetMode(LocomotionMode mode) => Give(new Order(Verb.SetMode, mode));

        public void Approach(Transform target) =>
            Give(new Order(Verb.Approach, LocomotionMode.Approach, target: target));

        /// <summary>Holds a place from <see cref="minDistance"/> to <see cref="maxDistance"/> from a transform.</summary>
        public void KeepDistance(Transform target) => Give(new Order(Verb.KeepDistance, LocomotionMode.KeepDistance, target: target));

        /// <summary>Gets up to <see cref="fleeDistance"/> from a transform, by a way that does not pass it.</summary>
        public void Flee(Transform target) => Give(new Order(Verb.Flee, LocomotionMode.Flee, target: target));

        public void MoveTo(Vector2 point) => MoveTo(InWorld(point));

        public void MoveTo(Vector3 point) => Give(new Order(Verb.MoveTo, LocomotionMode.Approach, point));

        public void Face(Vector2 point) => Face(InWorld(point));

        public void Face(Vector3 point) => Give(new Order(Verb.Face, LocomotionMode.Face, point));

        public void Stop()
        {
            SetMode(LocomotionMode.Idle);
            if (Agent != null)
            {
                Agent.Stop();
            }
        }

        /// <summary>Replaces the profile's speeds on the ground. Jumps are still made at the profile's.</summary>
        public void SetSpeeds(float walk, float run)
        {
            Connect()?.SetGaitSpeeds(walk, run);
            _speeds = (Conversions.CheckSpeed(walk, nameof(walk)), Conversions.CheckSpeed(run, nameof(run)));
        }

        /// <summary>Reads its fields and waypoints again, before the next step. The mode and the place in the patrol stay.</summary>
        public void Refresh() => _settingsChanged = true;

        /// <summary>The waypoints that a body at <paramref name="feet"/> has no way to, and where they are.</summary>
        internal IEnumerable<(Transform Waypoint, Vector3 Position)> OutOfReach(NavAgent agent, Profile profile, Vector3 feet) => waypoints
            .Where(point => strategy == PatrolStrategy.Waypoints && point != null)
            .Where(point => !profile.CanReach(feet.ToNative(), GoalOf(point, agent, profile, feet - agent.transform.position).ToNative()))
            .Select(point => (point, _route.PositionOf(point, agent)));

        private protected override void Listen(Agent native)
        {
            native.GaitChanged += OnGaitChanged;
            native.MotionChanged += OnMotionChanged;
            native.WaypointSettled += OnWaypointSettled;
            native.NoWaypoints += OnNoWaypoints;
            native.Cornered += OnCornered;
        }

        private protected override void SetUp(Agent native)
        {
            if (_speeds is var (walk, run))
            {
                native.SetGaitSpeeds(walk, run);
            }
            ApplySettings(native);
            Carry(native, _kept ?? new Order(Verb.SetMode, startMode));
        }

        private protected override void StopListening(Agent native)
        {
            native.GaitChanged -= OnGaitChanged;
            native.MotionChanged -= OnMotionChanged;
            native.WaypointSettled -= OnWaypointSettled;
            native.NoWaypoints -= OnNoWaypoints;
            native.Cornered -= OnCornered;
        }

        private protected override (Action Restore, GraphObject? Own) Remember()
        {
            var (state, route) = ((_kept, _standing, _speeds, _homes), _route.Remember());
            return (route.Restore + (() => (_kept, _standing, _speeds, _homes) = state), route.Native);
        }

        private protected override void TearDown(Agent native)
        {
            if (!native.IsDisposed)
            {
                native.SetMode(LocomotionMode.Idle);
            }
            _route.Release();
        }

        // A move that has ended, or a mode that a brain chose, leaves the last order out of date.
        private protected override void Keep(in AgentStatus status) =>
            _kept ??= status.Mode == _standing.Mode ? _standing
                : status.BrainState == BrainState.None ? new Order(Verb.SetMode, status.Mode)
                : default(Order?);

        private protected override void BeforeStep(Agent native)
        {
            if (_settingsChanged || _homes != Agent!.Homes)
            {
                ApplySettings(native);
            }
            if (_kept is { } order)
            {
                Carry(native, order);
            }
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            (_kept, _standing, _hasChosenWaypoint) = (null, default, false);
        }

        protected virtual void OnValidate() => Refresh();

        private Vector3 GoalOf(Transform waypoint, NavAgent agent, Profile profile, Vector3 feetOffset) =>
            agent is FlyingAgent2D || profile.Graph.Kind != GraphKind.Side || agent.Surface is { HasLevel: false }
                ? _route.PositionOf(waypoint, agent)
                : Goals.ForWalker(profile, new Vector2(0, feetOffset.y), _route.PositionOf(waypoint, agent));

        private void ApplySettings(Agent native)
        {
            var (agent, isNews) = (Agent!, _settingsChanged || _homes == null);
            if (_homes?.Respawns < agent.Homes.Respawns && !_hasChosenWaypoint)
            {
                _route.Index = 0;
            }
            (_settingsChanged, _homes) = (false, agent.Homes);
            native.SetStopDistance(stopDistance);
            native.SetTactics(new TacticsOptions { MinDistance = minDistance, MaxDistance = maxDistance, NeedsSight = needsSight, FleeDistance = fleeDistance });
            native.SetPatrol(new PatrolOptions
            {
                Strategy = strategy,
                Waypoints = _route.Write(native.Graph, waypoints, pingPong, point => GoalOf(point, agent, native.Profile, agent.FeetOffset)),
                MinPause = minPause,
                MaxPause = maxPause,
                Home = (agent.Home + agent.FeetOffset).ToNative(),
                Radius = wanderRadius,
            });
            if (isNews)
            {
                WarnOfWaypoints(native);
            }
        }

        private void WarnOfWaypoints(Agent native)
        {
            var feet = native.GetStatus().Position;
            // Of a body that starts in mid air, or before a bake is over, nothing can be said yet.
            if (Agent!.Surface is { HasLevel: true, IsLevelChanging: false } && native.Profile.TryGetStandablePoint(feet, out _))
            {
                foreach (var (point, _) in OutOfReach(Agent, native.Profile, feet.ToUnity3D()))
                {
                    Debug.LogWarning($"{name} cannot reach its waypoint {point.name}, and will stop as near as it can.", this);
                }
            }
        }

        private void Give(in Order order)
        {
            if (order.Verb == Verb.MoveTo && Agent != null)
            {
                Agent.BeforeRequest();
            }
            var native = Connect();
            if (native == null)
            {
                Conversions.CheckPoint(order.Point, "point");
                _kept = order;
            }
            else
            {
                Carry(native, order);
            }
            // Idle is the mode in which an agent takes orders of its own.
            if (Agent != null && order.Mode != LocomotionMode.Idle)
            {
                Agent.DropOrders();
            }
        }

        private void Carry(Agent native, Order order)
        {
            _kept = order.Verb == Verb.MoveTo && Agent!.AwaitsBake(native, Agent.GoalFor(order.Point)) ? order : null;
            if (_kept != null)
            {
                return;
            }
            switch (order.Verb)
            {
                case Verb.SetMode: native.SetMode(order.Mode); break;
                case Verb.MoveTo: native.MoveTo(Agent!.GoalFor(order.Point).ToNative()); break;
                case Verb.Face: native.Face(order.Point.ToNative()); break;
                case Verb.Approach when TargetFor(native, order.Target) is { } target: native.Approach(target); break;
                case Verb.KeepDistance when TargetFor(native, order.Target) is { } target: native.KeepDistance(target); break;
                case Verb.Flee when TargetFor(native, order.Target) is { } target: native.Flee(target); break;
                default: native.Stop(); break;
            }
            // Setting the mode that it is in takes up the same point or target.
            if (order.Verb != Verb.SetMode || order.Mode != _standing.Mode)
            {
                _standing = order;
            }
        }

        private void OnGaitChanged(Gait gait)
        {
            if (animator != null)
            {
                animator.SetInteger(gaitParameter, (int)gait);
            }
            GaitChanged?.Invoke(gait);
        }

        private void OnMotionChanged(BodyMotion motion) => MotionChanged?.Invoke(motion);

        private void OnWaypointSettled(int index, Outcome outcome, Reason reason)
        {
            var settled = _route.Settle(index);
            WaypointSettled?.Invoke(settled, outcome, reason);
        }

        private void OnCornered() => Cornered?.Invoke();

        private void OnNoWaypoints() => Debug.LogWarning($"{name} is set to patrol waypoints, but has none.", this);

        private readonly struct Order
        {
            public Order(Verb verb, LocomotionMode mode, Vector3 point = default, Transform? target = null) =>
                (Verb, Mode, Point, Target) = (verb, mode, point, target);

            public Verb Verb { get; }

            public LocomotionMode Mode { get; }

            public Vector3 Point { get; }

            public Transform? Target { get; }
        }
    }
}
