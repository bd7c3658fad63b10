#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// A component that gives orders to the agent beside it, and sets up each native agent that it has.
    /// </summary>
    public abstract class AgentCompanion : MonoBehaviour
    {
        private NavAgent2D? _agent;
        private Agent? _native;

        private protected AgentCompanion()
        {
        }

        /// <summary>Null while this is disabled.</summary>
        private protected NavAgent2D? Agent => _agent;

        /// <summary>
        /// The native agent, set up. Null while there is no surface, or either component is disabled.
        /// </summary>
        internal Agent? Connect()
        {
            var native = _agent != null ? _agent.Native : null;
            if (native != _native)
            {
                Disconnect();
                _native = native;
                if (native != null)
                {
                    SetUp(native);
                }
            }
            return native;
        }

        private protected abstract void SetUp(Agent native);

        /// <summary>Undoes <see cref="SetUp"/>. The native agent may be disposed by now.</summary>
        private protected abstract void TearDown(Agent native);

        /// <summary>Notes what a native agent is doing, for <see cref="SetUp"/> to give to the next.</summary>
        private protected abstract void Keep(in AgentStatus status);

        private protected abstract void BeforeStep(Agent native);

        private protected Target? TargetFor(Agent native, Transform? target) =>
            _agent!.Surface!.Targets.For(native.Graph, target);

        protected virtual void OnEnable()
        {
            _agent = GetComponent<NavAgent2D>();
            _agent.Stepping += OnStepping;
            _agent.Replacing += OnReplacing;
        }

        protected virtual void OnDisable()
        {
            _agent!.Stepping -= OnStepping;
            _agent.Replacing -= OnReplacing;
            Disconnect();
            _agent = null;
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

        private void Disconnect()
        {
            if (_native is { } native)
            {
                _native = null;
                TearDown(native);
            }
        }
    }
}
