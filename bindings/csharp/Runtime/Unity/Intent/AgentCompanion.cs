#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// A component that gives orders to the agent beside it, and sets up each native agent that it has.
    /// </summary>
    public abstract class AgentCompanion : MonoBehaviour
    {
        private NavAgent? _agent;
        private Agent? _native;

        private protected AgentCompanion()
        {
        }

        /// <summary>Null while this is disabled.</summary>
        private protected NavAgent? Agent => _agent;

        /// <summary>
        /// The native agent, set up. Null while there is no surface, or either component is disabled.
        /// </summary>
        internal Agent? Connect()
        {
            var native = _agent != null ? _agent.Connected : null;
            if (native != _native)
            {
                Disconnect();
                _native = native;
                if (native != null)
                {
                    Listen(native);
                    SetUp(native);
                }
            }
            return native;
        }

        /// <summary>Subscribes to a native agent's events.</summary>
        private protected abstract void Listen(Agent native);

        private protected abstract void StopListening(Agent native);

        /// <summary>For a snapshot: what puts its fields back, and any native object of its own.</summary>
        private protected abstract (Action Restore, GraphObject? Own) Remember();

        private protected abstract void SetUp(Agent native);

        /// <summary>Undoes <see cref="SetUp"/>. The native agent may be disposed by now.</summary>
        private protected abstract void TearDown(Agent native);

        /// <summary>Notes what a native agent is doing, for <see cref="SetUp"/> to give to the next.</summary>
        private protected abstract void Keep(in AgentStatus status);

        private protected abstract void BeforeStep(Agent native);

        private protected Target? TargetFor(Agent native, Transform? target) =>
            _agent!.Surface!.Targets.For(native.Graph, target);

        /// <summary>A 2D point in the world. To a 3D agent it is x and z, at its own height.</summary>
        private protected Vector3 InWorld(Vector2 point) =>
            TryGetComponent<NavAgent3D>(out _) ? new Vector3(point.x, transform.position.y, point.y) : (Vector3)point;

        /// <summary>When it is added in the editor, brings an agent with it.</summary>
        protected virtual void Reset() => FindOrAddAgent();

        protected virtual void OnEnable()
        {
            _agent = FindOrAddAgent();
            _agent.Stepping += OnStepping;
            _agent.Replacing += OnReplacing;
            _agent.Remembering += OnRemembering;
            _agent.Rewound += OnRewound;
        }

        protected virtual void OnDisable()
        {
            _agent!.Stepping -= OnStepping;
            _agent.Replacing -= OnReplacing;
            _agent.Remembering -= OnRemembering;
            _agent.Rewound -= OnRewound;
            Disconnect();
            _agent = null;
        }

        // RequireComponent cannot ask for one of two types.
        private NavAgent FindOrAddAgent()
        {
            if (TryGetComponent<NavAgent>(out var agent))
            {
                return agent;
            }
            var is3D = GetComponentsInChildren<Collider2D>().Length == 0 && Array.Exists(
                GetComponentsInChildren<Component>(), part => part is Collider or MeshRenderer or SkinnedMeshRenderer);
            if (is3D)
            {
                return gameObject.AddComponent<NavAgent3D>();
            }
            var added = gameObject.AddComponent<NavAgent2D>();
            added.WasAddedInPlay = Application.isPlaying;
            return added;
        }

        private void OnStepping()
        {
            if (Connect() is { } native)
            {
                BeforeStep(native);
            }
        }

        private void OnReplacing(Agent native)
        {
            if (native == _native)
            {
                Keep(native.GetStatus());
            }
        }

        private void OnRemembering(List<Memento> mementos)
        {
            if (_native is not { IsDisposed: false } native)
            {
                return;
            }
            var (restore, own) = Remember();
            void Discard() => own?.Dispose();
            mementos.Add(new Memento(native, discard: Discard, restore: () =>
            {
                if (_agent == null)
                {
                    TearDown(native);
                    Discard();
                    return;
                }
                Listen(_native = native);
                restore();
            }));
        }

        // One that the snapshot does not have sets the agent up again.
        private void OnRewound()
        {
            if (_native != null)
            {
                StopListening(_native);
                _native = null;
            }
        }

        private void Disconnect()
        {
            if (_native is { } native)
            {
                _native = null;
                StopListening(native);
                TearDown(native);
            }
        }
    }
}
