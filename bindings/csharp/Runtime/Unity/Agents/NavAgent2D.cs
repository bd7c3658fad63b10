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
    public partial class NavAgent2D : NavAgent
    {
        /// <summary>From above, a heading with less than this across the screen does not flip the sprite.</summary>
        private const float LeastSideways = 0.1f;

        [Tooltip("Its kind of body. With none, it is measured from its colliders, and jumps 2 m.")]
        public NavProfile2D? profile;

        [Tooltip("With no Nav Motor: the commands that the game's own movement obeys. Routes use no others.")]
        public NavAbilities handles;

        [Tooltip("Whether to turn it by the sign of its X scale. Positive faces right.")]
        public bool flipToFace = true;

        [Tooltip("The room that it must stay in, if any.")]
        public NavRoom2D? confineTo;

        [Tooltip("From above: from 0 to 99. Of two agents, the one with the greater number gives way.")]
        public int avoidancePriority = 50;

        [Tooltip("From above, with no Nav Motor: whether the game's own movement obeys a command to step aside at rest.")]
        public bool makesWay;

        [Tooltip("Whether it tries to jump over something unknown that stops it, such as a loose crate, where that is safe.")]
        public bool hopsBlocks;

        [Tooltip("In side view, how far it keeps from other agents that rest or that it follows, so that a pack lines up.")]
        public float spacing;

        private Session? _session;
        [NonSerialized] private bool _refreshesAfterLink;
        [NonSerialized] private bool _hasWarned;

        /// <summary>The command of the last physics step.</summary>
        public NavCommand2D Command { get; private set; }

        [field: NonSerialized]
        internal NavMotor2D? Motor { get; set; }

        /// <summary>Set for an agent that was added in play for another component. Its rigidbody may come later.</summary>
        [field: NonSerialized]
        internal bool WasAddedInPlay { get; set; }

        internal override Vector3 FeetOffset => _session?.Shape.FeetOffset ?? Vector2.zero;

        internal override bool IsUnanswered => Motor == null && _session is { IsUnanswered: true };

        private protected override Vector3 Pivot => _session != null ? new Vector3(_session.Shape.Pivot.x, _session.Shape.Pivot.y, transform.position.z) : transform.position;

        /// <summary>
        /// Whether the agent moves the transform itself. Override it as false if the game moves the body.
        /// </summary>
        protected virtual bool MovesItself =>
            !TryGetComponent<Rigidbody2D>(out var body) || body.bodyType != RigidbodyType2D.Dynamic;

        private bool WantsMotor => WasAddedInPlay && !MovesItself && !TryGetComponent<NavMotor2D>(out _);

        /// <summary>Puts the transform at a position, at rest. That is its new home, and a move goes on from there.</summary>
        public void Warp(Vector2 position)
        {
            if (Connect() is { } session)
            {
                session.Agent.Warp((position + session.Shape.FeetOffset).ToNative());
                session.Place(position);
            }
            else
            {
                new BodyShape(gameObject).Place(Conversions.CheckPoint(position, nameof(position)));
            }
            MoveHome(transform.position);
        }

        internal override void Attach(NavSurface surface, Graph graph)
        {
            var shape = new BodyShape(gameObject, (NavSurface2D)surface);
            var settings = DescribeProfile(shape, (NavSurface2D)surface);
            var options = new AgentOptions { Position = shape.Feet.ToNative(), BuiltInMover = MovesItself };
            var agent = CreateNative(surface, graph, settings, options);
            agent.LinkStarted += (kind, link) => LinkStarted?.Invoke(kind, link?.Tag as NavLink2D);
            agent.AirJumped += () => AirJumped?.Invoke();
            agent.WallJumped += () => WallJumped?.Invoke();
            agent.Dashed += () => Dashed?.Invoke();
            agent.ProfileChanged += fits => ProfileChanged?.Invoke(fits);
            agent.MoveEnded += WarnOfNoMotor;
            Begin(new Session(agent, shape, settings, options, ((NavSurface2D)surface).OneWays));
            Resume(agent);
        }

        // The native agent stays, with its move, patrol and brain, unless it would be created differently.
        internal override void Reattach(NavSurface surface, Graph graph)
        {
            var options = new AgentOptions { BuiltInMover = MovesItself };
            ConfigureAgent(options);
            if (_session is not { } session || Current?.Graph != graph || !session.WasCreatedWith(options))
            {
                base.Reattach(surface, graph);
                return;
            }
            // A jump is finished with the body that began it.
            _refreshesAfterLink = Current.GetStatus().Activity == Activity.Crossing;
            if (!_refreshesAfterLink)
            {
                var shape = new BodyShape(gameObject, (NavSurface2D)surface);
                var settings = DescribeProfile(shape, (NavSurface2D)surface);
                ChangeProfile(settings);
                session.End();
                Begin(new Session(session.Agent, shape, settings, options, ((NavSurface2D)surface).OneWays) { Confinement = session.Confinement });
            }
        }

        internal override void BeforeStep()
        {
            if (WasAddedInPlay && !MovesItself)
            {
                Reset();
                WasAddedInPlay = false;
            }
            if (_session is { } session)
            {
                // An enemy that spawns kinematic is handed to the physics when it turns dynamic.
                if ((!session.WasDynamic && session.Shape.IsDynamic) || (_refreshesAfterLink && Command.Native.Activity != Activity.Crossing))
                {
                    _refreshesAfterLink = false;
                    Refresh();
                }
                session.Confine(confineTo != null ? confineTo.Bounds : null);
            }
            base.BeforeStep();
        }

        internal override bool TryRead(float deltaTime, out Body native)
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

        internal override void Apply(in Command command, float deltaTime)
        {
            if (_session is not { } session)
            {
                return;
            }
            Command = new NavCommand2D(command, session.Body.GroundVelocity);
            ApplyCommand(Command);
            if (_session != session)
            {
                return;
            }
            session.ClearWay(Command);
            if (!Held)
            {
                session.Carry(command);
            }
        }

        private protected override Action RememberBody()
        {
            var (session, command, speed, scale) = (_session!, Command, _speed, transform.localScale);
            var (kind, restore) = ((profile, _described, _refreshesAfterLink), session.Remember());
            return () =>
            {
                _session?.End();
                (_session, Command, _speed, transform.localScale) = (session, command, speed, scale);
                (profile, _described, _refreshesAfterLink) = kind;
                restore();
            };
        }

        private protected override void LetGo(bool forGood)
        {
            _session?.End();
            _session = null;
            if (Command.Driving)
            {
                ApplyCommand(Command = NavCommand2D.Halt);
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
            if (flipToFace && command.Driving && Math.Sign(transform.localScale.x) * command.Heading.x < -LeastSideways)
            {
                var scale = transform.localScale;
                transform.localScale = new Vector3(-scale.x, scale.y, scale.z);
            }
            if (Motor != null && _session is not { MovesItself: true })
            {
                Motor.Drive(command, _session);
            }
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

        private void Begin(Session session)
        {
            _session = session;
            Motor = TryGetComponent<NavMotor2D>(out var motor) && motor.enabled ? motor : null;
            if (_speed is { } speed)
            {
                session.Agent.SetSpeed(speed);
            }
            session.Agent.SetHandling(new HandlingOptions
            {
                Priority = avoidancePriority,
                MakesWay = makesWay || Motor != null,
                HopsBlocks = hopsBlocks,
                Spacing = spacing,
            });
        }

        private Session? Connect() => Connected != null ? _session : null;

        private void WarnOfNoMotor(ulong move, Outcome outcome, Reason reason)
        {
            if (outcome == Outcome.Obstructed && IsUnanswered && !_hasWarned)
            {
                _hasWarned = true;
                Debug.LogWarning($"{name} did not move. {Diagnosis.NoMotor}", this);
            }
        }
    }
}
