#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>How to move a body in this physics step.</summary>
    public readonly struct NavCommand2D
    {
        private readonly Command _command;
        private readonly bool _halt;

        internal NavCommand2D(in Command command, Vector2 groundVelocity, bool halt = false) =>
            (_command, GroundVelocity, _halt) = (command, groundVelocity, halt);

        /// <summary>Whether navigation is driving. If not, write neither velocity nor facing.</summary>
        public bool Driving => _command.Driving;

        /// <summary>True for one step, when driving has ended: stop the body.</summary>
        public bool Stop => _command.Stop || _halt;

        /// <summary>The wanted velocity, relative to what the body stands on. It follows slopes.</summary>
        public Vector2 Velocity => _command.Velocity.ToUnity();

        /// <summary>The velocity of what the body stands on, such as a moving platform. Add it to your own.</summary>
        public Vector2 GroundVelocity { get; }

        /// <summary>The way to move: -1, 0 or 1.</summary>
        public int Direction => Math.Sign(_command.Velocity.X);

        /// <summary>The horizontal speed. It drops in the last step of a move, so as not to overshoot.</summary>
        public float Speed => Math.Abs(_command.Velocity.X);

        /// <summary>The way to face: -1 or 1.</summary>
        public int Facing => _command.Facing.X < 0 ? -1 : 1;

        /// <summary>The way to face, as a unit vector. From above, it may point anywhere.</summary>
        public Vector2 Heading => _command.Facing.ToUnity();

        /// <summary>What else to do.</summary>
        public CommandAction Action => _command.Action;

        /// <summary>For a jump of any kind, the velocity to set.</summary>
        public Vector2 LaunchVelocity => _command.LaunchVelocity.ToUnity();

        /// <summary>For a teleport or a custom link, where the feet must go.</summary>
        public Vector2 Destination => _command.Destination.ToUnity();

        /// <summary>The normal of the surface that it follows, for turning a crawler's sprite.</summary>
        public Vector2 Normal => _command.Normal.ToUnity();

        /// <summary>The manner to animate.</summary>
        public Gait Gait => _command.Gait;

        /// <summary>What the body is doing.</summary>
        public BodyMotion Motion => _command.Motion;

        internal Command Native => _command;

        /// <summary>A stop from an agent that will be stepped no more.</summary>
        internal static NavCommand2D Halt => new(default, default, halt: true);
    }
}
