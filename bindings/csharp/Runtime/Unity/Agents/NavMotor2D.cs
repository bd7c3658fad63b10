#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Carries out an agent's commands on a dynamic rigidbody, with the library's motor. It writes only the velocity,
    /// and only while navigation is driving.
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

        private Rigidbody2D _rigidbody = null!;
        private Vector2? _written;
        private bool _flying;

        /// <summary>The session is null for the last stop of an agent that has left its surface.</summary>
        internal void Drive(in NavCommand2D command, Session? session)
        {
            var body = session?.Body ?? default;
            if (session == null || !command.Driving || command.Action is CommandAction.Custom or CommandAction.Teleport)
            {
                if (command.Stop || command.Driving)
                {
                    Halt(body.GroundVelocity);
                }
                _written = null;
                return;
            }
            var drive = session.Agent.Graph.Drive(body.ToNative(session.Agent, false), command.Native, Time.fixedDeltaTime);
            var velocity = drive.Velocity?.ToUnity() ?? body.Velocity;
            _flying = session.IsWeightless;
            // An ally that is shoved along would never be asked to make way, and so would not go back.
            velocity = session.Shape.IsSeenFromAbove ? session.Sensor.WithoutShoving(velocity) : velocity;
            var gravityScale = drive.GravityScale;
            // The library doubts a game that says that the ground has gone, and would carry the body over a narrow shaft.
            var isFalling = !body.Grounded && !_flying && command.Action == CommandAction.None &&
                (command.Native.Activity == Activity.Crossing || session.Sensor.HangsOnSeam);
            if (isFalling && gravityScale == 0)
            {
                (velocity.y, gravityScale) = (body.Velocity.y, 1);
            }
            // Pressed to a wall, a body in the air would hang there by friction.
            if (!body.Grounded && gravityScale > 0 && session.Sensor.TouchesWall(Math.Sign(velocity.x)))
            {
                velocity.x = 0;
            }
            // The physics adds its gravity after this, so that is taken out and the profile's put in.
            velocity.y += (session.Shape.Gravity - (gravityScale * session.Settings.Gravity)) * Time.fixedDeltaTime;
            _written = velocity;
            _rigidbody.SetVelocity(velocity);
        }

        private static bool IsOwn(float speed, float written) =>
            speed > Math.Min(written, 0) - Disturbance && speed < Math.Max(written, 0) + Disturbance;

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
