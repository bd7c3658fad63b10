#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;

namespace Surefoot
{
    /// <summary>What an agent's body is really doing, as the game has it before a step.</summary>
    public struct Body
    {
        // The only field, so that a span of bodies goes to the library without a copy.
        internal SurefootBody Raw;

        /// <summary>The body of an agent, with its feet at this position.</summary>
        public Body(Agent agent, Vector3 position)
        {
            Raw = new SurefootBody { agent = NotNull(agent, nameof(agent)).Handle, position = position };
        }

        /// <summary>
        /// The middle of its feet. With the built-in mover, pass the last command's position, or another point to
        /// put the body there.
        /// </summary>
        public Vector3 Position { readonly get => Raw.position; set => Raw.position = value; }

        /// <summary>Its velocity in the world. The built-in mover ignores it.</summary>
        public Vector3 Velocity { readonly get => Raw.velocity; set => Raw.velocity = value; }

        /// <summary>The velocity of what it stands on. The built-in mover ignores it.</summary>
        public Vector3 GroundVelocity { readonly get => Raw.ground_velocity; set => Raw.ground_velocity = value; }

        /// <summary>
        /// The normal of what it stands on, or zero if the game does not know it. Only <see cref="Graph.Drive"/>
        /// reads it.
        /// </summary>
        public Vector3 GroundNormal { readonly get => Raw.ground_normal; set => Raw.ground_normal = value; }

        /// <summary>
        /// Whether any part of its underside rests on something; false once it has jumped. The built-in mover
        /// ignores it.
        /// </summary>
        public bool Grounded { readonly get => Raw.grounded != 0; set => Raw.grounded = Flag(value); }

        /// <summary>Whether the game has taken it over: it is stunned, knocked back or attacking.</summary>
        public bool Held { readonly get => Raw.held != 0; set => Raw.held = Flag(value); }

        /// <summary>The game's own sensor of a wall in the way that it faces. A pacing agent turns on it.</summary>
        public bool WallAhead { readonly get => Raw.wall_ahead != 0; set => Raw.wall_ahead = Flag(value); }

        /// <summary>The game's own sensor of a ledge in the way that it faces. A pacing agent turns on it.</summary>
        public bool LedgeAhead { readonly get => Raw.ledge_ahead != 0; set => Raw.ledge_ahead = Flag(value); }
    }
}
