#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Its profile: what is measured from its body, then what its asset sets, less what nothing would carry out.
    public partial class NavAgent2D
    {
        /// <summary>The asset that its profile was last made from, and how often that had been edited.</summary>
        private (NavProfile2D? Asset, int Edits)? _described;

        /// <summary>Whether the level stops it, so that what it collides with matters.</summary>
        private protected virtual bool KeepsToLevel => true;

        private (NavProfile2D? Asset, int Edits) Description => (profile, profile != null ? profile.Edits : 0);

        internal override void Introduce(NavSurface surface)
        {
            if (KeepsToLevel)
            {
                ((NavSurface2D)surface).Filter.AddBody(BodyShape.SolidColliders(gameObject));
            }
        }

        internal override (ProfileOptions Profile, Vector3 Feet) Describe(NavSurface surface)
        {
            var shape = new BodyShape(gameObject, (NavSurface2D)surface);
            return (DescribeProfile(shape, (NavSurface2D)surface), shape.Feet);
        }

        internal override bool MustWait(NavSurface surface)
        {
            var (options, feet) = Describe(surface);
            return surface.MustWaitFor(options) || (Current == null && ((NavSurface2D)surface).IsBakingAt(feet));
        }

        private protected override void NoticeChanges()
        {
            if (_described is { } described && described != Description)
            {
                _described = null;
                Refresh();
            }
        }

        private ProfileOptions DescribeProfile(BodyShape shape, NavSurface2D surface)
        {
            _described = Description;
            var options = new ProfileOptions
            {
                TimeStep = PhysicsStep.Usual,
                JumpHeight = NavProfile2D.DefaultJumpHeight,
                Climbs = true,
                DropsThrough = true,
            };
            if (shape.Colliders.Length > 0)
            {
                var (size, radius) = surface.Sizes.For(profile, shape);
                (options.Width, options.Height, options.CornerRadius) = (size.x, size.y, radius);
            }
            options.Gravity = shape.Gravity > 0 ? shape.Gravity : options.Gravity;
            if (profile != null)
            {
                profile.WriteTo(options);
            }
            var driven = MovesItself || WantsMotor || (TryGetComponent<NavMotor2D>(out var motor) && motor.enabled);
            Restrict(options, driven ? ~NavAbilities.None : handles);
            if (shape.IsSeenFromAbove)
            {
                // The body is a disc, with no height to jump to or fall from.
                var hasHeight = shape.Colliders.Length > 0 || (profile != null && profile.size.y > 0);
                options.Width = Math.Max(options.Width, hasHeight ? options.Height : 0);
                (options.JumpHeight, options.MaxFall, options.Crawls, options.CornerRadius) = (0, float.PositiveInfinity, false, 0);
            }
            options.CornerRadius = Math.Min(options.CornerRadius, Math.Min(options.Width, options.Height) / 2);
            if (shape.IsSeenFromAbove || options.Crawls || this is FlyingAgent2D)
            {
                BanAbilities(options, ~NavAbilities.None);
            }
            ConfigureProfile(options);
            return options;
        }

        private static void BanAbilities(ProfileOptions options, NavAbilities banned)
        {
            options.AirJumps = (banned & NavAbilities.AirJump) == 0 ? options.AirJumps : 0;
            options.WallJump = (banned & NavAbilities.WallJump) == 0 ? options.WallJump : default;
            (options.DashSpeed, options.DashTime) = (banned & NavAbilities.Dash) == 0 ? (options.DashSpeed, options.DashTime) : (0, 0);
        }

        private static void Restrict(ProfileOptions options, NavAbilities abilities)
        {
            if ((abilities & NavAbilities.Jump) == 0)
            {
                options.JumpHeight = options.StepHeight = 0;
                options.LinkCosts[(int)LinkKind.Jump] = float.PositiveInfinity;
            }
            if ((abilities & NavAbilities.Climb) == 0)
            {
                options.Climbs = options.Crawls = false;
            }
            if ((abilities & NavAbilities.Ride) == 0)
            {
                options.LinkCosts[(int)LinkKind.Platform] = float.PositiveInfinity;
            }
            if ((abilities & NavAbilities.Custom) == 0)
            {
                options.LinkCosts[(int)LinkKind.Custom] = float.PositiveInfinity;
            }
            BanAbilities(options, ~abilities);
            options.DropsThrough &= (abilities & NavAbilities.Drop) != 0;
        }
    }
}
