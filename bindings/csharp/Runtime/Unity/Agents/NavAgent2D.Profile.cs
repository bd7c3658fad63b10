#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Its profile: what is measured from its body, then what its asset sets, less what nothing would carry out.
    public partial class NavAgent2D
    {
        private const NavAbilities AllAbilities = NavAbilities.Jump | NavAbilities.Drop | NavAbilities.Climb;

        internal override (ProfileOptions Profile, Vector3 Feet) Describe(NavSurface surface)
        {
            var shape = ShapeOn(surface);
            return (DescribeProfile(shape), shape.Feet);
        }

        private BodyShape ShapeOn(NavSurface surface) => new(gameObject, surface.Kind == GraphKind.TopDown);

        private ProfileOptions DescribeProfile(BodyShape shape)
        {
            var options = new ProfileOptions
            {
                TimeStep = Time.fixedDeltaTime,
                JumpHeight = NavProfile2D.DefaultJumpHeight,
                Climbs = true,
                DropsThrough = true,
            };
            if (shape.Colliders.Length > 0)
            {
                // Whole centimetres, so that rounding errors do not give each enemy a bake of its own.
                (options.Width, options.Height) = (MathF.Round(shape.Size.x, 2), MathF.Round(shape.Size.y, 2));
            }
            options.Gravity = shape.Gravity > 0 ? shape.Gravity : options.Gravity;
            if (profile != null)
            {
                profile.WriteTo(options);
            }
            var driven = MovesItself || (TryGetComponent<NavMotor2D>(out var motor) && motor.enabled);
            Restrict(options, driven ? AllAbilities : handles);
            if (shape.IsSeenFromAbove)
            {
                // The body is a disc, with no height to jump to or fall from.
                var hasHeight = shape.Colliders.Length > 0 || (profile != null && profile.size.y > 0);
                options.Width = Math.Max(options.Width, hasHeight ? options.Height : 0);
                (options.JumpHeight, options.MaxFall, options.Crawls) = (0, float.PositiveInfinity, false);
            }
            ConfigureProfile(options);
            return options;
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
            options.DropsThrough &= (abilities & NavAbilities.Drop) != 0;
        }
    }
}
