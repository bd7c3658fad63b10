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

        private Bounds? _confinement;

        /// <summary>Where the built-in mover last put the feet.</summary>
        private Vector2 _feet;

        public Session(Agent agent, BodyShape shape, ProfileOptions settings, bool movesItself)
        {
            (Agent, Shape, Settings, MovesItself) = (agent, shape, settings, movesItself);
            (Sensor, WasDynamic, _feet) = (new BodySensor(shape, settings.MaxSlope), shape.IsDynamic, shape.Feet);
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

        public void Place(Vector2 pivot)
        {
            Shape.Place(pivot);
            Sensor.Forget();
        }

        /// <summary>
        /// The goal for the feet that brings the pivot to a target. A walker keeps a target's height: it may be a
        /// point on the floor, and lowering that would choose the floor below.
        /// </summary>
        public Vector2 GoalFor(Vector2 target)
        {
            var offset = Shape.FeetOffset;
            return target + (IsWeightless ? offset : new Vector2(offset.x, Math.Max(offset.y, 0)));
        }

        public void Confine(Bounds? room)
        {
            if (room == _confinement)
            {
                return;
            }
            _confinement = room;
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
