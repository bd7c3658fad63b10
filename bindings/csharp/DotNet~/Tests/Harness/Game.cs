#nullable enable

using System;
using System.Collections.Generic;
using Surefoot.Unity;
using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>A patrol as games write it today, in Update, knowing only IPathAgent.</summary>
    public sealed class GamePatrol : MonoBehaviour
    {
        private const float Pause = 0.5f;

        private IPathAgent _agent = null!;
        private Vector2 _waypoint;
        private int _index;
        private float? _resumeAt = 0;

        public float[] Waypoints { get; set; } = Array.Empty<float>();

        public List<float> PausedAt { get; } = new();

        public List<int> Reached { get; } = new();

        private void Awake() => _agent = GetComponent<IPathAgent>();

        private void Update()
        {
            if (_resumeAt is { } time)
            {
                if (Time.time >= time)
                {
                    AskForWaypoint();
                }
            }
            else if (Vector2.Distance(transform.position, _waypoint) < 0.25f)
            {
                Reached.Add(_index);
                _index = (_index + 1) % Waypoints.Length;
                AskForWaypoint();
            }
            else if (_agent.LastMoveObstructed && !_agent.IsMoving)
            {
                PausedAt.Add(transform.position.x);
                _index = (_index + 1) % Waypoints.Length;
                _resumeAt = Time.time + Pause;
            }
            else if (!_agent.IsMoving)
            {
                AskForWaypoint();
            }
        }

        private void AskForWaypoint()
        {
            _resumeAt = null;
            _agent.ResolveStandablePoint(new Vector2(Waypoints[_index], 0), out _waypoint);
            _agent.RequestMoveTo(_waypoint);
        }
    }

    /// <summary>A kinematic controller on a floor that steps up by 1 m at x = 8, with a wall sensor at x = 15.</summary>
    public sealed class KinematicAgent : NavAgent2D
    {
        private Vector2 _velocity;

        protected override bool MovesItself => false;

        private Vector2 Feet { get => transform.position; set => transform.position = value; }

        private float Floor => Feet.x > 7.6f ? 1 : 0;

        protected override NavBody2D ReadBody() => new()
        {
            Feet = Feet,
            Velocity = _velocity,
            Grounded = Feet.y <= Floor,
            WallAhead = Feet.x > 15 && Command.Facing > 0,
        };

        protected override void ApplyCommand(NavCommand2D command)
        {
            var velocity = command.Action == CommandAction.Jump ? command.LaunchVelocity : new(command.Velocity.x, _velocity.y);
            _velocity = velocity - new Vector2(0, 25 * Time.fixedDeltaTime);
            Feet += Time.fixedDeltaTime * _velocity;
            if (Feet.y < Floor)
            {
                (Feet, _velocity.y) = (new Vector2(Feet.x, Floor), 0);
            }
        }
    }

    /// <summary>A game's own movement component.</summary>
    public sealed class GameMovement : MonoBehaviour, MyGame.IEnemyMovement
    {
        public List<(int Direction, float Speed)> Moves { get; } = new();

        public int Halts { get; private set; }

        public void Move(int direction, float speed)
        {
            Moves.Add((direction, speed));
            Run(direction * speed);
        }

        public void Halt()
        {
            Halts++;
            Run(0);
        }

        private void Run(float speed)
        {
            var body = GetComponent<Rigidbody2D>();
            if (body.bodyType == RigidbodyType2D.Kinematic)
            {
                body.MovePosition(body.position + new Vector2(speed * Time.fixedDeltaTime, 0));
            }
            else
            {
                body.velocity = new Vector2(speed, body.velocity.y);
            }
        }
    }

    /// <summary>A script that does something as it wakes or starts.</summary>
    public sealed class Starter : MonoBehaviour
    {
        public Action? InAwake { get; set; }

        public Action? InStart { get; set; }

        private void Awake() => InAwake?.Invoke();

        private void Start() => InStart?.Invoke();
    }

    public sealed class TunedSurface : NavSurface2D
    {
        protected override void ConfigureGraph(GraphOptions options) => (options.SnapDistance, options.EventCapacity) = (10, 1);
    }
}
