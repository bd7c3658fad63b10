#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Idles, patrols, faces and approaches, and reports the gait to animate.</summary>
    [AddComponentMenu("Surefoot/Enemy Locomotion")]
    [DisallowMultipleComponent]
    public class EnemyLocomotion : AgentCompanion, IEnemyLocomotion
    {
        [Tooltip("The mode that it starts in, and returns to after pooling. A brain overrules it.")]
        public LocomotionMode startMode = LocomotionMode.Patrol;

        [Tooltip("What it does on patrol.")]
        public PatrolStrategy strategy;

        [Tooltip("The points of a Waypoints patrol. They are read once, so they may be its children.")]
        public Transform[] waypoints = Array.Empty<Transform>();

        [Tooltip("Whether it turns back at the last waypoint, instead of going on to the first.")]
        public bool pingPong;

        [Tooltip("The shortest pause after a wander, or at an obstructed waypoint, in seconds.")]
        public float minPause = 0.5f;

        [Tooltip("The longest such pause.")]
        public float maxPause = 1.5f;

        [Tooltip("How far from its starting point it wanders. Infinity: anywhere, or 5 m for a flyer.")]
        public float wanderRadius = float.PositiveInfinity;

        [Tooltip("How far from its target an approach stops. Zero for contact damage.")]
        public float stopDistance;

        [Tooltip("An animator to tell the gait, if any.")]
        public Animator? animator;

        [Tooltip("Its integer parameter: 0 idle, 1 walk, 2 alert, 3 run.")]
        public string gaitParameter = "Gait";

        private Order? _kept;
        private Order _standing;
        private (float Walk, float Run)? _speeds;
        private Waypoints? _route;
        [NonSerialized] private bool _settingsChanged;

        /// <summary>The gait changed, or a hold ended.</summary>
        public event Action<Gait>? GaitChanged;

        /// <summary>What the body is doing changed, or a hold ended.</summary>
        public event Action<BodyMotion>? MotionChanged;

        /// <summary>The patrol is done with a waypoint: its index, how, and why if it was obstructed.</summary>
        public event Action<int, Outcome, Reason>? WaypointSettled;

        private enum Verb
        {
            SetMode,
            Approach,
            MoveTo,
            Face,
        }

        public LocomotionMode CurrentMode => Connect()?.GetStatus().Mode ?? _kept?.Mode ?? LocomotionMode.Idle;

        public bool IsMoving => Connect() != null && Agent!.IsMoving;

        public void SetMode(LocomotionMode mode) => Give(new Order(Verb.SetMode, mode));

        public void Approach(Transform target) =>
            Give(new Order(Verb.Approach, LocomotionMode.Approach, target: target));

        public void MoveTo(Vector2 point) => MoveTo(InWorld(point));

        public void MoveTo(Vector3 point) => Give(new Order(Verb.MoveTo, LocomotionMode.Approach, point));

        public void Face(Vector2 point) => Face(InWorld(point));

        public void Face(Vector3 point) => Give(new Order(Verb.Face, LocomotionMode.Face, point));

        public void Stop()
        {
            SetMode(LocomotionMode.Idle);
            Connect()?.Stop();
        }

        /// <summary>Replaces the profile's speeds on the ground. Jumps are still made at the profile's.</summary>
        public void SetSpeeds(float walk, float run)
        {
            Connect()?.SetGaitSpeeds(walk, run);
            _speeds = (Conversions.CheckSpeed(walk, nameof(walk)), Conversions.CheckSpeed(run, nameof(run)));
        }

        /// <summary>Reads its fields and waypoints again, before the next step. The mode stays.</summary>
        public void Refresh() => _settingsChanged = true;

        /// <summary>The waypoints that a body at <paramref name="feet"/> has no way to.</summary>
        internal IEnumerable<Transform> OutOfReach(Profile profile, Vector3 feet) =>
            strategy != PatrolStrategy.Waypoints ? Enumerable.Empty<Transform>()
            : waypoints.Where(point => point != null && !profile.CanReach(feet.ToNative(), PositionOf(point)));

        private protected override void SetUp(Agent native)
        {
            native.GaitChanged += OnGaitChanged;
            native.MotionChanged += OnMotionChanged;
            native.WaypointSettled += OnWaypointSettled;
            native.NoWaypoints += OnNoWaypoints;
            if (_speeds is var (walk, run))
            {
                native.SetGaitSpeeds(walk, run);
            }
            ApplySettings(native);
            var first = _kept ?? new Order(Verb.SetMode, startMode);
            _kept = null;
            Give(first);
        }

        private protected override void TearDown(Agent native)
        {
            native.GaitChanged -= OnGaitChanged;
            native.MotionChanged -= OnMotionChanged;
            native.WaypointSettled -= OnWaypointSettled;
            native.NoWaypoints -= OnNoWaypoints;
            if (!native.IsDisposed)
            {
                native.SetMode(LocomotionMode.Idle);
            }
            _route?.Dispose();
            _route = null;
        }

        // A move that has ended, or a mode that a brain chose, leaves the last order out of date.
        private protected override void Keep(in AgentStatus status) =>
            _kept ??= status.Mode == _standing.Mode ? _standing
                : status.BrainState == BrainState.None ? new Order(Verb.SetMode, status.Mode)
                : default(Order?);

        private protected override void BeforeStep(Agent native)
        {
            if (_settingsChanged)
            {
                ApplySettings(native);
            }
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            (_kept, _standing) = (null, default);
        }

        protected virtual void OnValidate() => Refresh();

        private static System.Numerics.Vector3 PositionOf(Transform point) => point.position.ToNative();

        private void ApplySettings(Agent native)
        {
            _settingsChanged = false;
            var points = waypoints.Where(point => point != null).Select(PositionOf).ToArray();
            _route?.Set(points);
            _route ??= native.Graph.CreateWaypoints(points);
            native.SetStopDistance(stopDistance);
            native.SetPatrol(new PatrolOptions
            {
                Strategy = strategy,
                Waypoints = _route,
                PingPong = pingPong,
                MinPause = minPause,
                MaxPause = maxPause,
                Radius = wanderRadius,
            });
            var feet = native.GetStatus().Position;
            // Of a body that starts in mid air, or before the first bake is over, nothing can be said yet.
            if (Agent!.Surface!.HasLevel && native.Profile.TryGetStandablePoint(feet, out _))
            {
                foreach (var point in OutOfReach(native.Profile, feet.ToUnity3D()))
                {
                    Debug.LogWarning(
                        $"{name} cannot reach its waypoint {point.name}, and will stop as near as it can.", this);
                }
            }
        }

        private void Give(in Order order)
        {
            if (Connect() is not { } native)
            {
                Conversions.CheckPoint(order.Point, "point");
                _kept = order;
                return;
            }
            switch (order.Verb)
            {
                case Verb.SetMode: native.SetMode(order.Mode); break;
                case Verb.MoveTo: native.MoveTo(Agent!.GoalFor(order.Point).ToNative()); break;
                case Verb.Face: native.Face(order.Point.ToNative()); break;
                case Verb.Approach when TargetFor(native, order.Target) is { } target: native.Approach(target); break;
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

        private void OnWaypointSettled(int index, Outcome outcome, Reason reason) =>
            WaypointSettled?.Invoke(index, outcome, reason);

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
