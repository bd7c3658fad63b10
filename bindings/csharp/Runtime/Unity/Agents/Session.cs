#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// All that a <see cref="NavAgent2D"/> has while it is on a surface. It is dropped whole, so that nothing goes
    /// stale.
    /// </summary>
    internal sealed class Session
    {
        /// <summary>
        /// A body this near, in metres, to where the built-in mover put it has not been moved by the game.
        /// </summary>
        private const float UnmovedDistance = 0.002f;

        /// <summary>A body that moves faster than this, in m/s, is being moved by something.</summary>
        private const float LeastAnswer = 0.01f;

        /// <summary>A body that is caught on a seam is moved this far, in metres: more than the physics lets it sink.</summary>
        private const float SeamNudge = 0.01f;

        private readonly OneWayPass _pass;
        private readonly bool _watchesProgress;
        private int _unansweredSteps;
        private bool _hasAnswered;

        /// <summary>Where the built-in mover last put the feet.</summary>
        private Vector2 _feet;

        public Session(Agent agent, BodyShape shape, ProfileOptions settings, AgentOptions options, OneWayFloors floors)
        {
            (Agent, Shape, Settings, MovesItself, _watchesProgress) = (agent, shape, settings, options.BuiltInMover, options.WatchesProgress);
            (Sensor, WasDynamic, _feet) = (new BodySensor(shape, settings.MaxSlope), shape.IsDynamic, shape.Feet);
            _pass = new OneWayPass(shape, floors);
            if (shape.IsDynamic && !MovesItself && !IsWeightless)
            {
                // Otherwise a landing sinks into the floor, and one near a ledge's end is pushed off it.
                shape.Rigidbody!.collisionDetectionMode = CollisionDetectionMode2D.Continuous;
            }
        }

        public Agent Agent { get; }

        public BodyShape Shape { get; }

        public ProfileOptions Settings { get; }

        public bool MovesItself { get; }

        public BodySensor Sensor { get; }

        /// <summary>Whether it moves freely along both axes: it flies, or is seen from above.</summary>
        public bool IsWeightless => Settings.Flies || Shape.IsSeenFromAbove;

        /// <summary>Whether the body was dynamic when the session began.</summary>
        public bool WasDynamic { get; }

        /// <summary>The body as it was read for this step.</summary>
        public NavBody2D Body { get; private set; }

        /// <summary>Whether it has been told to move for a good few steps, and never has.</summary>
        public bool IsUnanswered => !_hasAnswered && _unansweredSteps > 10;

        /// <summary>The box that the native agent has been told to keep to.</summary>
        public Bounds? Confinement { get; set; }

        public bool WasCreatedWith(AgentOptions options) => (MovesItself, _watchesProgress) == (options.BuiltInMover, options.WatchesProgress);

        /// <summary>The built-in mover knows its own velocity and ground, and needs only the feet.</summary>
        public NavBody2D Sense()
        {
            var body = MovesItself ? new NavBody2D { Feet = Shape.Feet } : Sensor.Read();
            if (Shape.IsSeenFromAbove)
            {
                // What it touches lower on the screen is a wall, and does not carry it.
                (body.Grounded, body.GroundVelocity, body.GroundNormal) = (true, Vector2.zero, Vector2.zero);
            }
            return body;
        }

        public void Record(NavBody2D body)
        {
            if (MovesItself && Vector2.Distance(body.Feet, _feet) < UnmovedDistance)
            {
                body.Feet = _feet;
            }
            Body = body;
        }

        /// <summary>Makes the moves that are the agent's own: teleports, and the built-in mover's steps.</summary>
        public void Carry(in Command command)
        {
            _feet = command.Position.ToUnity();
            if (command.Action == CommandAction.Teleport)
            {
                Place((MovesItself ? _feet : command.Destination.ToUnity()) - Shape.FeetOffset);
            }
            else if (MovesItself && _feet != Shape.Feet)
            {
                Shape.Glide(_feet - Shape.FeetOffset);
            }
        }

        /// <summary>Clears what only the physics puts in a dynamic body's way, once it has been given its velocity.</summary>
        public void ClearWay(in NavCommand2D command)
        {
            if (MovesItself || !Shape.IsDynamic)
            {
                _pass.End();
                return;
            }
            if (command.Driving && command.Direction != 0 && !_hasAnswered)
            {
                (_unansweredSteps, _hasAnswered) = (_unansweredSteps + 1, Shape.Rigidbody!.GetVelocity().x * command.Direction > LeastAnswer);
            }
            if (Shape.IsSeenFromAbove)
            {
                return;
            }
            _pass.Update(Body, Sensor.Ground, command, passesAll: Settings.Flies && !Settings.AvoidsOneWays);
            // A body in flight that clips a corner is not helped up.
            var way = command.Driving ? Sensor.WayOffSeam(command.Direction) : Vector2.zero;
            if (way.x != 0 || (way.y != 0 && (Body.Grounded || command.Native.Activity == Activity.Following)))
            {
                Shape.Rigidbody!.position += SeamNudge * way;
            }
        }

        public Action Remember()
        {
            var (pivot, told, restoreSensor) = (Shape.Pivot, (_feet, Confinement, Body), Sensor.Remember());
            var velocity = Shape.IsDynamic ? Shape.Rigidbody!.GetVelocity() : Vector2.zero;
            return () =>
            {
                (_feet, Confinement, Body) = told;
                Shape.Place(pivot, velocity);
                restoreSensor();
            };
        }

        public void End() => _pass.End();

        public void Place(Vector2 pivot)
        {
            Shape.Place(pivot);
            Sensor.Forget();
        }

        public void Confine(Bounds? room)
        {
            if (room == Confinement)
            {
                return;
            }
            Confinement = room;
            if (room is { } box)
            {
                Agent.Confine(((Vector2)box.min).ToNative(), ((Vector2)box.max).ToNative());
            }
            else
            {
                Agent.Unconfine();
            }
        }
    }
}
