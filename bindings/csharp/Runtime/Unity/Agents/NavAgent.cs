#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What every agent has, in 2D or 3D: one native agent while it is on a surface.</summary>
    [DisallowMultipleComponent]
    public abstract partial class NavAgent : NavComponent
    {
        private (Agent Agent, Profile Profile, ProfileCache Profiles)? _lease;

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
        /// disabling or refreshing this component may replace it. In 2D, reading it waits for a bake that the agent needs.
        /// </summary>
        public Agent? Native
        {
            get
            {
                _ = Connected;
                if (!Is3D && Surface != null && Surface.IsWaiting(this))
                {
                    Surface.WaitWhile(() => Surface != null && Surface.IsWaiting(this));
                }
                return Current;
            }
        }

        internal event Action? Stepping;

        /// <summary>The native agent is about to be replaced by another, which should carry on from it.</summary>
        internal event Action<Agent>? Replacing;

        internal override bool OwnsColliders => true;

        /// <summary>The native agent, brought up to date. Null while it waits for a surface or for a bake.</summary>
        internal Agent? Connected
        {
            get
            {
                NoticeChanges();
                Sync();
                return Current;
            }
        }

        /// <summary>Whether it has been commanded to move, and nothing has ever moved it.</summary>
        internal virtual bool IsUnanswered => false;

        /// <summary>What it has learnt of how its body differs from its profile, in words.</summary>
        [field: NonSerialized]
        internal string? KnownMismatch { get; private set; }

        /// <summary>The native agent as it is, with nothing brought up to date.</summary>
        private protected Agent? Current => _lease?.Agent is { IsDisposed: false } agent ? agent : null;

        /// <summary>One sentence on why it stands still, and what would help. Null while it is on its way.</summary>
        public string? WhyStill() => Diagnosis.Of(this);

        /// <summary>Tells a surface what it collides with, before the level is read.</summary>
        internal virtual void Introduce(NavSurface surface)
        {
        }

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
            Settle();
            if (_lease != null)
            {
                RepeatOrders();
                Stepping?.Invoke();
                HasLeftHome = true;
            }
        }

        internal sealed override void Detach(bool forGood)
        {
            if (_lease is not var (agent, profile, profiles))
            {
                return;
            }
            _lease = null;
            var cancelled = !agent.IsDisposed && Suspend(agent, forGood);
            agent.Dispose();
            profiles.Release(profile);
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
            _lease = (agent, agent.Profile, surface.Profiles);
            return agent;
        }

        /// <summary>Gives the native agent another profile, if that is what these options are. It must be on no link.</summary>
        private protected void ChangeProfile(ProfileOptions options)
        {
            var (agent, old, profiles) = _lease!.Value;
            var profile = profiles.Acquire(agent.Graph, options);
            if (profile != old)
            {
                agent.SetProfile(profile);
            }
            _lease = (agent, profile, profiles);
            profiles.Release(old);
        }

        private void WarnOfMismatch(Mismatch what, float expected, float measured)
        {
            KnownMismatch = Diagnosis.OfMismatch(what, expected, measured);
            Debug.LogWarning($"{name} {KnownMismatch}", this);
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
            NoteDisabled();
            base.OnDisable();
            (Held, _keptGoal, _followed, KnownMismatch) = (false, null, null, null);
        }
    }
}
