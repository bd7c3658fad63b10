#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>How to move an agent's body in this step.</summary>
    public readonly struct Command
    {
        // The only field, so that the library writes straight into a span of these.
#pragma warning disable CS0649
        private readonly SurefootCommand _raw;
#pragma warning restore CS0649

        /// <summary>Whether navigation is driving. If not, write neither velocity nor facing.</summary>
        public bool Driving => _raw.driving != 0;

        /// <summary>
        /// True for one step, when driving has ended: stop the body. It is never given to a held body.
        /// </summary>
        public bool Stop => _raw.stop != 0;

        /// <summary>
        /// The wanted velocity, relative to what the body stands on. It follows slopes, and allows for braking;
        /// limiting the acceleration is the game's job.
        /// </summary>
        public Vector3 Velocity => _raw.velocity;

        /// <summary>What else to do.</summary>
        public CommandAction Action => _raw.action;

        /// <summary>For a jump, the velocity to set. Otherwise zero.</summary>
        public Vector3 LaunchVelocity => _raw.launch_velocity;

        /// <summary>For a teleport or a custom link, where the middle of the feet must go. Otherwise zero.</summary>
        public Vector3 Destination => _raw.destination;

        /// <summary>The way to face: a level unit vector.</summary>
        public Vector3 Facing => _raw.facing;

        /// <summary>The unit normal of the surface that it follows; up when there is none.</summary>
        public Vector3 Normal => _raw.normal;

        /// <summary>
        /// With the built-in mover, where the body is after this step. Otherwise the position passed in.
        /// </summary>
        public Vector3 Position => _raw.position;

        /// <summary>The manner to animate.</summary>
        public Gait Gait => _raw.gait;

        /// <summary>What the body is doing.</summary>
        public BodyMotion Motion => _raw.motion;

        /// <summary>What the agent is busy with.</summary>
        public Activity Activity => _raw.activity;
    }
}
