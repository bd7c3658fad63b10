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
        /// A rounded collider on a ledge's corner has contacts this steep, in degrees, whatever its profile.
        /// </summary>
        private const float CornerSlope = 60;

        private Bounds? _confinement;

        public Session(ProfileCache profiles, Agent agent, BodyShape shape, ProfileOptions settings, bool movesItself)
        {
            (Profiles, Agent, Shape, Settings, MovesItself) = (profiles, agent, shape, settings, movesItself);
            FloorNormalY = MathF.Cos(Math.Max(settings.MaxSlope + 1, CornerSlope) * MathF.PI / 180);
        }

        public ProfileCache Profiles { get; }

        public Agent Agent { get; }

        public BodyShape Shape { get; }

        public ProfileOptions Settings { get; }

        public bool MovesItself { get; }

        public float FloorNormalY { get; }

        /// <summary>The body as it was read for this step.</summary>
        public NavBody2D Body { get; set; }

        /// <summary>Where the built-in mover last put the feet.</summary>
        public Vector2 Feet { get; set; }

        /// <summary>
        /// The goal for the feet that brings the pivot to a target. A walker keeps a target's height: it may be a
        /// point on the floor, and lowering that would choose the floor below.
        /// </summary>
        public Vector2 GoalFor(Vector2 target)
        {
            var offset = Shape.FeetOffset;
            return target + (Settings.Flies ? offset : new Vector2(offset.x, Math.Max(offset.y, 0)));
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
