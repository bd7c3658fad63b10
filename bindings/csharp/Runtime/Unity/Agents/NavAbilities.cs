#nullable enable

using System;

namespace Surefoot.Unity
{
    /// <summary>The commands, besides a velocity, that whatever moves a body can carry out.</summary>
    [Flags]
    public enum NavAbilities
    {
        /// <summary>It walks and falls.</summary>
        None = 0,

        /// <summary>It obeys <see cref="CommandAction.Jump"/>, which also takes it up small steps.</summary>
        Jump = 1,

        /// <summary>It obeys <see cref="CommandAction.DropThrough"/>.</summary>
        Drop = 2,

        /// <summary>It obeys <see cref="CommandAction.Climb"/>, for ladders and crawlers.</summary>
        Climb = 4,

        /// <summary>It adds <see cref="NavCommand2D.GroundVelocity"/> to its own, and so rides moving platforms.</summary>
        Ride = 8,

        /// <summary>It carries the body over custom links.</summary>
        Custom = 16,

        /// <summary>It obeys <see cref="CommandAction.AirJump"/>.</summary>
        AirJump = 32,

        /// <summary>It obeys <see cref="CommandAction.WallJump"/>.</summary>
        WallJump = 64,

        /// <summary>It obeys <see cref="CommandAction.Dash"/>.</summary>
        Dash = 128,
    }
}
