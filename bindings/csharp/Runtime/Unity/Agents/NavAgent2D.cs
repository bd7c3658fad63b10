#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Moves an enemy over the surface. A dynamic rigidbody is moved by a <see cref="NavMotor2D"/>, or by the game
    /// if it overrides <see cref="ApplyCommand"/>. With no dynamic rigidbody, the agent moves the transform itself.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Agent 2D")]
    [DisallowMultipleComponent]
    public partial class NavAgent2D : NavComponent2D
    {
        [Tooltip("Its kind of body. With none, it is measured from its colliders, and jumps 2 m.")]
        public NavProfile2D? profile;

        [Tooltip("With no Nav Motor: the commands that the game's own movement obeys. Routes use no others.")]
        public NavAbilities handles;

        [Tooltip("Whether to turn it by the sign of its X scale. Positive faces right.")]
        public bool flipToFace = true;

        [Tooltip("The room that it must stay in, if any.")]
        public NavRoom2D? confineTo;

        private Session? _session;

        /// <summary>
        /// Set it while the game has taken the body over: stunned, knocked back or attacking. The move waits, and
        /// nothing is written to the body. Disabling the agent clears it.
        /// </summary>
        public bool Held { get; set; }

        /// <summary>The command of the last physics step.</summary>
        public NavCommand2D Command { get; private set; }

        /// <summary>
        /// The native agent, for all that is not offered here. Null while there is no surface. Do not keep it:
        /// disabling or refreshing this component replaces it.
        /// </summary>
        public Agent? Native => Connect()?.Agent;

        internal event Action? Stepping;

        /// <summary>The native agent is about to be replaced by another, which should carry on from it.</summary>
        internal event Action<Agent>? Replacing;

        [field: NonSerialized]
        internal NavMotor2D? Motor { get; set; }

        internal override bool OwnsColliders => true;

        internal override int AttachOrder => 1;

        /// <summary>
        /// Whether the agent moves the transform itself. Override it as false if the game moves the body.
        /// </summary>
        protected virtual bool MovesItself =>
            !TryGetComponent<Rigidbody2D>(out var body) || body.bodyType != RigidbodyType2D.Dynamic;

        /// <summary>Puts the transform at a position, at rest. A move goes on from there.</summary>
        public void Warp(Vector2 position)
        {
            if (Connect() is { } session)
            {
                session.Agent.Warp((position + session.Shape.FeetOffset).ToNative());
                session.Place(position);
            }
            else
            {
                new BodyShape(gameObject).Place(position);
            }
        }

        internal override void Attach(NavSurface2D surface, Graph graph)
        {
            var shape = new BodyShape(gameObject);
            var settings = DescribeProfile(shape);
            var options = new AgentOptions { Position = shape.Feet.ToNative(), BuiltInMover = MovesItself };
            ConfigureAgent(options);
            var agent = graph.CreateAgent(surface.Profiles.Acquire(graph, settings), options);
            agent.Tag = this;
            Motor = TryGetComponent<NavMotor2D>(out var motor) && motor.enabled ? motor : null;
            _session = new Session(surface.Profiles, agent, shape, settings, options.BuiltInMover);
            Resume(agent);
        }

        internal override void Detach(bool forGood)
        {
            if (_session is not { } session)
            {
                return;
            }
            _session = null;
            var cancelled = !session.Agent.IsDisposed && Suspend(session, forGood);
            session.Agent.Dispose();
            session.Profiles.Release(session.Agent.Profile);
            if (Command.Driving)
            {
                ApplyCommand(Command = NavCommand2D.Halt);
            }
            if (cancelled)
            {
                MoveEnded?.Invoke(Outcome.Cancelled, Reason.None);
            }
        }

        internal override void BeforeStep()
        {
            if (_session is { } session)
            {
                // An enemy that spawns kinematic is handed to the physics when it turns dynamic.
                if (!session.WasDynamic && session.Shape.IsDynamic)
                {
                    Refresh();
                }
                session.Confine(confineTo != null ? confineTo.Bounds : null);
                Stepping?.Invoke();
            }
        }

        /// <summary>
        /// False for a body that has left the world, which is paused so that it cannot fail the step.
        /// </summary>
        internal bool TryRead(out Body native)
        {
            native = default;
            if (_session is not { } session)
            {
                return false;
            }
            var body = ReadBody();
            session.Record(body);
            // No velocity moves a body that the game has frozen, which would otherwise pass for blocked.
            var frozen = Motor != null && !session.MovesItself && !session.Shape.IsDynamic;
            native = session.Body.ToNative(session.Agent, Held || frozen);
            return body.Feet.IsInRange() && body.Velocity.IsInRange() && body.GroundVelocity.IsInRange();
        }

        internal void Apply(in Command command)
        {
            if (_session is not { } session)
            {
                return;
            }
            Command = new NavCommand2D(command);
            ApplyCommand(Command);
            if (!Held)
            {
                session.Carry(command);
            }
        }

        /// <summary>
        /// Reads the body before each step, unless overridden: a dynamic one from its rigidbody and contacts, and
        /// any other from how far it has moved and what lies under its feet.
        /// </summary>
        protected virtual NavBody2D ReadBody() => _session?.Sense() ?? default;

        /// <summary>
        /// Carries out each step's command: it turns the body and drives the motor, unless overridden.
        /// </summary>
        protected virtual void ApplyCommand(NavCommand2D command)
        {
            if (flipToFace && command.Driving && transform.localScale.x * command.Facing < 0)
            {
                var scale = transform.localScale;
                transform.localScale = new Vector3(-scale.x, scale.y, scale.z);
            }
            if (Motor != null && _session is not { MovesItself: true })
            {
                Motor.Drive(command, _session);
            }
        }

        /// <summary>Has the last word on the native agent's settings.</summary>
        protected virtual void ConfigureAgent(AgentOptions options)
        {
        }

        /// <summary>
        /// When it is added in the editor, brings a motor with it. Remove that to move the body yourself.
        /// </summary>
        protected virtual void Reset()
        {
            if (!MovesItself && !TryGetComponent<NavMotor2D>(out _))
            {
                gameObject.AddComponent<NavMotor2D>();
            }
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            Held = false;
            _keptGoal = null;
        }

        private Session? Connect()
        {
            Sync();
            return _session is { Agent: { IsDisposed: false } } ? _session : null;
        }
    }
}
