#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What every agent has, in 2D or 3D: one native agent while it is on a surface.</summary>
    [DisallowMultipleComponent]
    public abstract partial class NavAgent : NavComponent
    {
        private (Agent Agent, ProfileCache Profiles)? _lease;

        private protected NavAgent()
        {
        }

        /// <summary>
        /// Set it while the game has taken the body over: stunned, knocked back or attacking. The move waits, and
        /// nothing is written to the body. Disabling the agent clears it.
        /// </summary>
        public bool Held { get; set; }

        /// <summary>
        /// The native agent, for all that is not offered here. Null while there is no surface. Do not keep it:
        /// disabling or refreshing this component replaces it.
        /// </summary>
        public Agent? Native
        {
            get
            {
                NoticeChanges();
                Sync();
                return Current;
            }
        }

        internal event Action? Stepping;

        /// <summary>The native agent is about to be replaced by another, which should carry on from it.</summary>
        internal event Action<Agent>? Replacing;

        internal override bool OwnsColliders => true;

        internal override int AttachOrder => 1;

        /// <summary>The native agent as it is, with nothing brought up to date.</summary>
        private protected Agent? Current => _lease?.Agent is { IsDisposed: false } agent ? agent : null;

        /// <summary>Its profile on a surface, and where its feet are. It needs no native agent.</summary>
        internal abstract (ProfileOptions Profile, Vector3 Feet) Describe(NavSurface surface);

        /// <summary>
        /// False for a body that has left the world, which is paused so that it cannot fail the step.
        /// </summary>
        internal abstract bool TryRead(float deltaTime, out Body native);

        internal abstract void Apply(in Command command, float deltaTime);

        internal override void BeforeStep()
        {
            NoticeChanges();
            if (_lease != null)
            {
                Stepping?.Invoke();
            }
        }

        internal sealed override void Detach(bool forGood)
        {
            if (_lease is not var (agent, profiles))
            {
                return;
            }
            _lease = null;
            var cancelled = !agent.IsDisposed && Suspend(agent, forGood);
            agent.Dispose();
            profiles.Release(agent.Profile);
            LetGo(forGood);
            if (cancelled)
            {
                MoveEnded?.Invoke(Outcome.Cancelled, Reason.None);
            }
        }

        private protected Agent CreateNative(NavSurface surface, Graph graph, ProfileOptions profile, AgentOptions options)
        {
            ConfigureAgent(options);
            var agent = graph.CreateAgent(surface.Profiles.Acquire(graph, profile), options);
            agent.Tag = this;
            agent.MismatchFound += WarnOfMismatch;
            _lease = (agent, surface.Profiles);
            return agent;
        }

        private void WarnOfMismatch(Mismatch what, float expected, float measured)
        {
            var advice = what switch
            {
                Mismatch.Drag => "Lower its rigidbody's linear damping.",
                Mismatch.Delay => "Apply its commands sooner, or give its profile its real acceleration.",
                _ => "Give its profile the gravity that it really falls with.",
            };
            Debug.LogWarning($"{name} does not move as its profile says: {what} is {measured}, not {expected}. {advice}", this);
        }

        /// <summary>The native agent has been freed.</summary>
        private protected abstract void LetGo(bool forGood);

        /// <summary>Passes on what the game has changed without a call.</summary>
        private protected virtual void NoticeChanges()
        {
        }

        /// <summary>Has the last word on the profile, before the native agent is created.</summary>
        protected virtual void ConfigureProfile(ProfileOptions options)
        {
        }

        /// <summary>Has the last word on the native agent's settings.</summary>
        protected virtual void ConfigureAgent(AgentOptions options)
        {
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            (Held, _keptGoal) = (false, null);
        }
    }
}
