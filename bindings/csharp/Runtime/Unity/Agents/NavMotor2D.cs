#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Carries out an agent's commands on a dynamic rigidbody. It writes only the velocity, and only while
    /// navigation is driving.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Motor 2D")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(Rigidbody2D))]
    public sealed class NavMotor2D : MonoBehaviour
    {
        /// <summary>
        /// Friction and contacts change a speed by less than this in a step, in m/s. More is the game's doing.
        /// </summary>
        private const float Disturbance = 1;

        /// <summary>
        /// The share of its weight that a walking body keeps: enough to stay on the floor. With all of it, friction
        /// would take about 0.2 m/s off every speed, and stop a slow enemy altogether.
        /// </summary>
        private const float Weight = 0.1f;

        private readonly OneWayPass _pass = new();
        private Rigidbody2D _rigidbody = null!;
        private Vector2? _written;
        private bool _flying;

        /// <summary>The session is null for the last stop of an agent that has left its surface.</summary>
        internal void Drive(in NavCommand2D command, Session? session)
        {
            var body = session?.Body ?? default;
            _pass.Update(command.Action, session);
            if (session == null || !command.Driving || command.Action is CommandAction.Custom or CommandAction.Teleport)
            {
                if (command.Stop || command.Driving)
                {
                    Halt(body.GroundVelocity);
                }
                _written = null;
                return;
            }
            // The physics adds its gravity after this, so that is taken out and the profile's put in.
            var lift = new Vector2(0, session.Shape.Gravity * Time.fixedDeltaTime);
            var profile = session.Settings;
            _flying = session.IsWeightless;
            _written = command.Action switch
            {
                CommandAction.Jump => Fall(command.LaunchVelocity, profile) + lift,
                CommandAction.Climb => command.Velocity + lift,
                _ when _flying => Vector2.MoveTowards(body.Velocity, command.Velocity, Limit(profile.Acceleration)) + lift,
                CommandAction.None when body.Grounded => Walk(command, body, profile) + ((1 - Weight) * lift),
                _ => Fall(Steer(command, body, session.Sensor, profile), profile) + lift,
            };
            _rigidbody.SetVelocity(_written.Value);
        }

        private static float Limit(float acceleration) => acceleration * Time.fixedDeltaTime;

        private static bool IsOwn(float speed, float written) =>
            speed > Math.Min(written, 0) - Disturbance && speed < Math.Max(written, 0) + Disturbance;

        private static Vector2 Steer(in NavCommand2D command, in NavBody2D body, BodySensor sensor, ProfileOptions profile)
        {
            // Pressed to a wall, a body would hang there by friction.
            var wanted = sensor.TouchesWall(command.Direction) ? 0 : command.Velocity.x;
            return new(Mathf.MoveTowards(body.Velocity.x, wanted, Limit(profile.AirAcceleration)), body.Velocity.y);
        }

        private static Vector2 Fall(Vector2 velocity, ProfileOptions profile)
        {
            var gravity = profile.Gravity * (velocity.y > 0 ? 1 : profile.FallGravityScale);
            return new Vector2(velocity.x, Math.Max(velocity.y - Limit(gravity), -profile.TerminalSpeed));
        }

        private Vector2 Walk(in NavCommand2D command, in NavBody2D body, ProfileOptions profile)
        {
            // Going on from the speed last written keeps friction from eating the acceleration.
            var from = _written is { } last && Math.Abs(last.x - body.Velocity.x) < Disturbance ? last.x : body.Velocity.x;
            var speed = Mathf.MoveTowards(from - body.GroundVelocity.x, command.Velocity.x, Limit(profile.Acceleration));
            var slope = command.Direction == 0 ? 0 : command.Velocity.y / command.Velocity.x;
            return body.GroundVelocity + new Vector2(speed, speed * slope);
        }

        /// <summary>Stops the body, unless the game has already sent it off faster or the other way.</summary>
        private void Halt(Vector2 ground)
        {
            // Unity warns when a static body is given a velocity.
            if (_written is not { } last || _rigidbody == null || _rigidbody.bodyType == RigidbodyType2D.Static)
            {
                return;
            }
            var velocity = _rigidbody.GetVelocity();
            if (IsOwn(velocity.x, last.x) && (!_flying || IsOwn(velocity.y, last.y)))
            {
                var leapt = velocity.y > Math.Max(last.y, 0) + Disturbance;
                var vertical = leapt ? velocity.y : Math.Min(velocity.y, ground.y);
                _rigidbody.SetVelocity(new Vector2(ground.x, _flying ? 0 : vertical));
            }
        }

        private void OnEnable()
        {
            _rigidbody = GetComponent<Rigidbody2D>();
            _rigidbody.freezeRotation = true;
            Announce(this);
        }

        private void OnDisable()
        {
            _pass.End();
            _written = null;
            Announce(null);
        }

        // What an agent can do depends on whether it has a motor.
        private void Announce(NavMotor2D? motor)
        {
            if (TryGetComponent<NavAgent2D>(out var agent) && agent.Motor != motor)
            {
                agent.Motor = motor;
                agent.Refresh();
            }
        }
    }
}
