#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Decides between idle, patrol, alert and chase. The <see cref="EnemyLocomotion"/> beside it says how to
    /// patrol.
    /// </summary>
    [AddComponentMenu("Surefoot/Enemy Brain")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(EnemyLocomotion))]
    public class EnemyBrain : AgentCompanion
    {
        [Tooltip("What it watches for. It attends to the nearest that is active. Changes are seen at once.")]
        public List<Transform> targets = new();

        [Tooltip("It also watches for every object with this tag, such as Player. Unlike Targets, a prefab can hold it.")]
        public string targetTag = "";

        [Tooltip("Ranges: by distance. Sight: and with nothing between. Game: by Perceive. None: by SetState.")]
        public Senses senses;

        [Tooltip("A target this near makes it alert, and a chase goes on while the target stays so.")]
        public float alertRange = 8;

        [Tooltip("A target this near starts a chase. At most the alert range.")]
        public float chaseRange = 4;

        [Tooltip("Whether it stops and faces a target that it has noticed. If not, it rests until it chases.")]
        public bool usesAlert = true;

        [Tooltip("What it does in a chase: Approach, Keep Distance for an archer, or Flee for a coward.")]
        public LocomotionMode chaseMode = LocomotionMode.Approach;

        [Tooltip("The state that it starts in: Idle or Patrol.")]
        public BrainState entryState = BrainState.Idle;

        [Tooltip("The state that it goes to when the target is gone: Idle or Patrol.")]
        public BrainState restState = BrainState.Patrol;

        private readonly List<Target> _present = new();
        private List<Target> _watched = new();
        private BrainState? _keptState;
        [NonSerialized] private bool _settingsChanged;

        /// <summary>It entered a state. The first is reported too.</summary>
        public event Action<BrainState>? StateChanged;

        /// <summary>It began a chase: the moment to start an attack.</summary>
        public event Action? ChaseStarted;

        /// <summary>It left a chase: the moment to break one off.</summary>
        public event Action? ChaseEnded;

        /// <summary>What it has decided. None while there is no surface.</summary>
        public BrainState State => Connect()?.GetStatus().BrainState ?? _keptState ?? BrainState.None;

        /// <summary>Whether it is alert or chasing.</summary>
        public bool IsEngaged => Connect()?.GetStatus().Engaged ?? false;

        /// <summary>What it approaches or watches.</summary>
        public Transform? CurrentTarget => Connect()?.CurrentTarget?.Tag as Transform;

        /// <summary>Puts it in a state. It stays dead until it is disabled, as in a pool.</summary>
        public void SetState(BrainState state)
        {
            var native = Connect();
            if (state == BrainState.Dead)
            {
                native?.Kill();
            }
            else
            {
                native?.SetBrainState(state);
            }
            if (_keptState != BrainState.Dead)
            {
                _keptState = native == null || state == BrainState.Dead ? state : default(BrainState?);
            }
        }

        /// <summary>Lets go of the body at once. Later orders are ignored.</summary>
        public void Kill() => SetState(BrainState.Dead);

        /// <summary>Passes on an alert about something at a position. It never lowers an engaged brain.</summary>
        public void Alert(Vector3 position) => Connect()?.Alert(position.ToNative());

        /// <summary>The same. To a 3D agent, the point is x and z.</summary>
        public void Alert(Vector2 position) => Alert(InWorld(position));

        /// <summary>With <see cref="Senses.Game"/>, says what it knows, until the next call.</summary>
        public void Perceive(Transform? target, Perception perception)
        {
            if (Connect() is { } native)
            {
                var known = TargetFor(native, target);
                native.Perceive(known, known == null ? Perception.Unaware : perception);
            }
        }

        /// <summary>Reads its fields again, and starts afresh, before the next step.</summary>
        public void Refresh() => _settingsChanged = true;

        private protected override void SetUp(Agent native)
        {
            // Its start mode must not come after the brain's first choice.
            GetComponent<EnemyLocomotion>().Connect();
            ApplySettings(native);
            if (_keptState is { } state)
            {
                SetState(state);
            }
        }

        private protected override void Listen(Agent native)
        {
            native.BrainStateChanged += OnStateChanged;
            native.ChaseStarted += OnChaseStarted;
            native.ChaseEnded += OnChaseEnded;
        }

        private protected override void StopListening(Agent native)
        {
            native.BrainStateChanged -= OnStateChanged;
            native.ChaseStarted -= OnChaseStarted;
            native.ChaseEnded -= OnChaseEnded;
        }

        private protected override (Action Restore, GraphObject? Own) Remember()
        {
            var (state, watched) = (_keptState, _watched.ToArray());
            return (() => (_keptState, _watched) = (state, new(watched)), null);
        }

        private protected override void TearDown(Agent native)
        {
            if (!native.IsDisposed)
            {
                native.RemoveBrain();
            }
        }

        // An engaged brain with senses of its own finds its target again by itself.
        private protected override void Keep(in AgentStatus status)
        {
            if (status.BrainState != BrainState.None && (!status.Engaged || senses == Senses.None))
            {
                _keptState ??= status.BrainState;
            }
        }

        private protected override void BeforeStep(Agent native)
        {
            if (_settingsChanged)
            {
                ApplySettings(native);
            }
            _present.Clear();
            foreach (var candidate in targets)
            {
                Watch(native, candidate);
            }
            foreach (var candidate in Agent!.Surface!.Tagged.With(targetTag))
            {
                Watch(native, candidate);
            }
            var isSame = _present.Count == _watched.Count;
            for (var i = 0; isSame && i < _present.Count; i++)
            {
                isSame = _present[i] == _watched[i];
            }
            if (!isSame)
            {
                _watched.Clear();
                _watched.AddRange(_present);
                native.SetBrainTargets(_watched.ToArray());
            }
        }

        /// <summary>Has the last word on the settings, such as the mode of each state.</summary>
        protected virtual void ConfigureBrain(BrainOptions options)
        {
        }

        /// <summary>When it is added in the editor, watches for the player.</summary>
        protected override void Reset()
        {
            base.Reset();
            targetTag = "Player";
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            _keptState = null;
        }

        protected virtual void OnValidate() => Refresh();

        private void Watch(Agent native, Transform candidate)
        {
            if (candidate != transform && TargetFor(native, candidate) is { } target)
            {
                _present.Add(target);
            }
        }

        private void ApplySettings(Agent native)
        {
            _settingsChanged = false;
            _watched.Clear();
            var options = new BrainOptions
            {
                Senses = senses,
                AlertRange = alertRange,
                ChaseRange = chaseRange,
                UsesAlert = usesAlert,
                ChaseMode = chaseMode,
                EntryState = entryState,
                RestState = restState,
            };
            ConfigureBrain(options);
            native.SetBrain(options);
        }

        private void OnStateChanged(BrainState state) => StateChanged?.Invoke(state);

        private void OnChaseStarted() => ChaseStarted?.Invoke();

        private void OnChaseEnded() => ChaseEnded?.Invoke();
    }
}
