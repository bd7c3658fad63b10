#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A kind of body and what it can do. Share one among all enemies of a kind.</summary>
    [CreateAssetMenu(menuName = "Surefoot/Nav Profile 2D")]
    public sealed class NavProfile2D : ScriptableObject
    {
        internal const float DefaultJumpHeight = 2;

        [Tooltip("Width and height of the body. Leave at zero to measure each enemy's colliders.")]
        public Vector2 size;

        [Tooltip("The radius of its corners: half its width for a capsule. Leave at zero to measure each enemy's colliders.")]
        public float cornerRadius;

        [Tooltip("Speed of a patrol, in m/s.")]
        public float walkSpeed = 2;

        [Tooltip("Speed of every other move, and the most that it moves sideways in the air.")]
        public float runSpeed = 4;

        [Tooltip("Speed on ladders.")]
        public float climbSpeed = 3;

        [Tooltip("How fast its speed changes on the ground, in m/s². Infinity: at once.")]
        public float acceleration = float.PositiveInfinity;

        [Tooltip("The same in the air. Zero: no steering after take-off.")]
        public float airAcceleration = float.PositiveInfinity;

        [Tooltip("The steepest floor that it walks, in degrees, up to 80.")]
        public float maxSlope = 50;

        [Tooltip("The highest step that it walks up or down.")]
        public float stepHeight = 0.1f;

        [Tooltip("How high its feet rise in its strongest jump. Zero: no generated jumps.")]
        public float jumpHeight = DefaultJumpHeight;

        [Tooltip("Seconds that it stands still before a jump, for an animation.")]
        public float jumpWindup;

        [Tooltip("How many more times it can jump before it lands, up to 8.")]
        public int airJumps;

        [Tooltip("The velocity of a jump from a wall that it touches in the air: away from the wall, and upwards. Zero: it cannot.")]
        public Vector2 wallJump;

        [Tooltip("The speed of a level dash, once in a flight. Zero: it cannot.")]
        public float dashSpeed;

        [Tooltip("Seconds that a dash lasts.")]
        public float dashTime = 0.25f;

        [Tooltip("Multiplies the cost of a flight with a jump in the air: 1 or more.")]
        public float airJumpCost = 1;

        [Tooltip("The same for a flight with a jump from a wall.")]
        public float wallJumpCost = 1;

        [Tooltip("The same for a flight with a dash.")]
        public float dashCost = 1;

        [Tooltip("The longest drop that it will choose.")]
        public float maxFall = float.PositiveInfinity;

        [Tooltip("Downward acceleration while it rises. Leave at zero to use each enemy's gravity scale.")]
        public float gravity;

        [Tooltip("Gravity while it falls, as a multiple of gravity while it rises.")]
        public float fallGravityScale = 1;

        [Tooltip("The fastest that it falls.")]
        public float terminalSpeed = float.PositiveInfinity;

        [Tooltip("Whether it uses ladders and climb links.")]
        public bool climbs = true;

        [Tooltip("Whether it drops through one-way floors.")]
        public bool dropsThrough = true;

        [Tooltip("Whether it walks on walls and ceilings too. A crawler does not jump.")]
        public bool crawls;

        [Tooltip("Multiplies the cost of each kind of Nav Area, from kind 0 on: 1 or more. Zero counts as 1. Infinity: keep out.")]
        public float[] areaCosts = Array.Empty<float>();

        [Tooltip("Multiplies the cost of these kinds of link. Infinity: never use them.")]
        public LinkCost[] linkCosts = Array.Empty<LinkCost>();

        /// <summary>How often it has been changed in play.</summary>
        [field: NonSerialized]
        internal int Edits { get; private set; }

        /// <summary>Has the enemies that use it take up its fields. Call it after changing one from code.</summary>
        public void Refresh() => Edits++;

        /// <summary>Takes the shape from an active enemy's colliders, and the gravity from its gravity scale.</summary>
        public void FillFrom(GameObject enemy)
        {
            Physics2D.SyncTransforms();
            var shape = new BodyShape(enemy);
            (size, cornerRadius, gravity) = (shape.Size, shape.CornerRadius, shape.Gravity);
            Refresh();
        }

        /// <summary>Overwrites what this asset sets, and keeps what was measured where it has a zero.</summary>
        internal void WriteTo(ProfileOptions options)
        {
            options.Width = size.x == 0 ? options.Width : size.x;
            options.Height = size.y == 0 ? options.Height : size.y;
            options.CornerRadius = cornerRadius == 0 ? options.CornerRadius : cornerRadius;
            options.Gravity = gravity == 0 ? options.Gravity : gravity;
            (options.WalkSpeed, options.RunSpeed, options.ClimbSpeed) = (walkSpeed, runSpeed, climbSpeed);
            (options.Acceleration, options.AirAcceleration) = (acceleration, airAcceleration);
            (options.MaxSlope, options.StepHeight, options.MaxFall) = (maxSlope, stepHeight, maxFall);
            (options.JumpHeight, options.JumpWindup) = (jumpHeight, jumpWindup);
            (options.AirJumps, options.WallJump) = (airJumps, new(wallJump.x, wallJump.y));
            (options.DashSpeed, options.DashTime) = (dashSpeed, dashSpeed == 0 ? 0 : dashTime);
            (options.AirJumpCost, options.WallJumpCost, options.DashCost) = (OneIfUnset(airJumpCost), OneIfUnset(wallJumpCost), OneIfUnset(dashCost));
            (options.FallGravityScale, options.TerminalSpeed) = (fallGravityScale, terminalSpeed);
            (options.Climbs, options.DropsThrough, options.Crawls) = (climbs, dropsThrough, crawls);
            if (!Array.ConvertAll(areaCosts, OneIfUnset).AsSpan().TryCopyTo(options.AreaCosts))
            {
                throw new InvalidOperationException($"{name} has more than {Library.AreaKinds} area costs.");
            }
            foreach (var cost in linkCosts)
            {
                options.LinkCosts[(int)cost.kind] = OneIfUnset(cost.multiplier);
            }
        }

        // The inspector fills a new array with zeroes.
        private static float OneIfUnset(float multiplier) => multiplier == 0 ? 1 : multiplier;

        private void OnValidate() => Refresh();

        /// <summary>What a profile pays for one kind of link.</summary>
        [Serializable]
        public struct LinkCost
        {
            [Tooltip("The kind of link.")]
            public LinkKind kind;

            [Tooltip("Multiplies its cost. Zero counts as 1. Infinity: never use it.")]
            public float multiplier;
        }
    }
}
