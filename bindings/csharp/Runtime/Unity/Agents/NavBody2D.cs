#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What a body is really doing, before a physics step.</summary>
    public struct NavBody2D
    {
        /// <summary>The middle of its feet.</summary>
        public Vector2 Feet { get; set; }

        /// <summary>Its velocity in the world.</summary>
        public Vector2 Velocity { get; set; }

        /// <summary>The velocity of what it stands on.</summary>
        public Vector2 GroundVelocity { get; set; }

        /// <summary>The normal of what it stands on, or zero if that is not known.</summary>
        public Vector2 GroundNormal { get; set; }

        /// <summary>Whether any part of its underside rests on something; false once it has jumped.</summary>
        public bool Grounded { get; set; }

        /// <summary>The game's own sensor of a wall in the way that it faces. A pacing agent turns on it.</summary>
        public bool WallAhead { get; set; }

        /// <summary>The game's own sensor of a ledge in the way that it faces. A pacing agent turns on it.</summary>
        public bool LedgeAhead { get; set; }

        internal readonly Body ToNative(Agent agent, bool held) => new(agent, Feet.ToNative())
        {
            Velocity = Velocity.ToNative(),
            GroundVelocity = GroundVelocity.ToNative(),
            GroundNormal = GroundNormal.ToNative(),
            Grounded = Grounded,
            WallAhead = WallAhead,
            LedgeAhead = LedgeAhead,
            Held = held,
        };
    }
}
