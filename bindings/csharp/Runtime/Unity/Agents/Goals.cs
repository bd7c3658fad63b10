#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Turns a point that a game gives into a goal for the feet.</summary>
    internal static class Goals
    {
        /// <summary>Feet this near a floor, in metres, rest on it: the physics keeps them a little above.</summary>
        private const float Resting = 0.03f;

        /// <summary>
        /// A point may be where the pivot is to rest, or a point on the floor. Taking the one for the other would
        /// choose the floor above or below, or none.
        /// </summary>
        public static Vector3 ForWalker(Profile profile, Vector3 feetOffset, Vector3 point)
        {
            var (lowered, level) = (point + feetOffset, point + new Vector3(feetOffset.x, Math.Max(feetOffset.y, 0), feetOffset.z));
            if (feetOffset.y > -Resting || !point.IsInRange())
            {
                return level;
            }
            // Where floors lie close over each other, only a goal right on the lower one stands for that.
            for (var gap = 0f; gap < Resting; gap += Resting / 2)
            {
                var feet = lowered - (gap * Vector3.up);
                if (profile.TryGetStandablePoint(feet.ToNative(), out var floor) && Vector3.Distance(floor.ToUnity3D(), lowered) < 2 * Resting)
                {
                    return feet;
                }
            }
            return profile.TryGetStandablePoint(level.ToNative(), out _) || !profile.TryGetStandablePoint(lowered.ToNative(), out _) ? level : lowered;
        }
    }
}
