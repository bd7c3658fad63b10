#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Gives enemies of a kind whose scales differ a little one size, and so one bake.</summary>
    internal sealed class BodySizes
    {
        /// <summary>A body takes a height up to this many times its own.</summary>
        private const float MostTaller = 1.1f;

        /// <summary>And a width up to this much over its own, in metres. With more, it could miss the brink of a ledge.</summary>
        private const float MostWider = 0.05f;

        /// <summary>
        /// Gaps tend to be multiples of this, in metres. No body takes a size that would shut it out of such a gap.
        /// </summary>
        private const float GapUnit = 0.5f;

        /// <summary>What the library wants to spare in a gap, in metres: at both sides, and above.</summary>
        private const float SideSpare = 0.04f, HeadSpare = 0.02f;

        /// <summary>Errors of rounding, in metres.</summary>
        private const float Slack = 0.005f;

        private readonly List<(NavProfile2D? Kind, float Gravity, Vector2 Size, float Radius)> _sizes = new();

        /// <summary>The size and the corner radius to bake for a body.</summary>
        public (Vector2 Size, float Radius) For(NavProfile2D? kind, BodyShape shape)
        {
            // Whole centimetres, so that the same enemy has the same size wherever it stands.
            var (size, radius) = (Centimetres(shape.Size), MathF.Round(shape.CornerRadius, 3));
            var alike = _sizes.FindAll(known => known.Kind == kind && known.Gravity == shape.Gravity &&
                Math.Abs((known.Radius / known.Size.x) - (radius / size.x)) < 2 * Slack);
            var largest = new Vector2(Math.Min(size.x + MostWider, Gap(size.x, SideSpare)), Math.Min(MostTaller * size.y, Gap(size.y, HeadSpare)));
            var index = alike.FindIndex(known => IsBetween(size.x, known.Size.x, largest.x) && IsBetween(size.y, known.Size.y, largest.y));
            if (index >= 0)
            {
                return (alike[index].Size, alike[index].Radius);
            }
            // A kind that has turned out to vary gets room for its next few.
            if (alike.Exists(known => Vector2.Distance(known.Size, size) < (MostTaller - 1) * Vector2.Distance(size, Vector2.zero)))
            {
                var roomy = Centimetres((size + largest) / 2);
                (size, radius) = (roomy, radius * roomy.x / size.x);
            }
            _sizes.Add((kind, shape.Gravity, size, radius));
            return (size, radius);
        }

        /// <summary>The most that fits the narrowest usual gap that a length fits.</summary>
        private static float Gap(float length, float spare) => (MathF.Ceiling((length + spare - Slack) / GapUnit) * GapUnit) - spare;

        private static bool IsBetween(float least, float length, float most) => length > least - Slack && length < most + Slack;

        private static Vector2 Centimetres(Vector2 size) => new(MathF.Round(size.x, 2), MathF.Round(size.y, 2));
    }
}
