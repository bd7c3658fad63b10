#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>What to do to a body before the next step of the game's physics.</summary>
    public readonly struct Drive
    {
        private readonly SurefootDrive _raw;

        internal Drive(in SurefootDrive raw) => _raw = raw;

        /// <summary>The velocity to set, in the world and before gravity. Null leaves the body to the game.</summary>
        public Vector3? Velocity => _raw.has_velocity != 0 ? (Vector3)_raw.velocity : default(Vector3?);

        /// <summary>
        /// The gravity for this step, as a multiple of the profile's. It is zero while the body walks or climbs.
        /// </summary>
        public float GravityScale => _raw.gravity_scale;

        /// <summary>Whether one-way floors are to let the body pass in this step.</summary>
        public bool PassesOneWays => _raw.passes_one_ways != 0;
    }
}
