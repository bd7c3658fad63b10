#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A part of a 3D level that is an upright box or cylinder, and follows its transform.</summary>
    public abstract class NavVolume3D : NavPart
    {
        /// <summary>One that has moved less than this, in metres, is left where it was, so jitter cuts no mesh.</summary>
        private const float Slack = 0.005f;

        [Tooltip("Its middle, in local space.")]
        public Vector3 center;

        [Tooltip("Its size, in local space. If it is tilted, the upright box round it counts.")]
        public Vector3 size = Vector3.one;

        private (UprightBox Box, (int, int) Kind)? _told;

        private protected NavVolume3D()
        {
        }

        internal override bool Is3D => true;

        internal virtual bool IsRound => false;

        internal UprightBox Box => IsRound ? new UprightBox(transform, center, size).Rounded : new UprightBox(transform, center, size);

        /// <summary>The settings that it takes a new native object to change.</summary>
        private protected abstract (int, int) Kind { get; }

        internal sealed override GraphObject Create(NavSurface surface, Graph graph)
        {
            _told = (Box, Kind);
            return Create(graph, Box);
        }

        internal sealed override void FollowScene()
        {
            if (_told is not { } told)
            {
                return;
            }
            var box = Box;
            // One that was refused for a NaN gets another try once that is gone.
            var hasMoved = box.DistanceTo(told.Box) > Slack || (Native == null && IsSound(box) && !IsSound(told.Box));
            if (told.Kind != Kind || (hasMoved && Native == null))
            {
                Refresh();
            }
            else if (hasMoved)
            {
                _told = (box, told.Kind);
                Move(box);
            }
        }

        private protected override Action RememberTold()
        {
            var told = _told;
            return () => _told = told;
        }

        private protected abstract GraphObject Create(Graph graph, UprightBox box);

        private protected abstract void Move(UprightBox box);

        private static bool IsSound(in UprightBox box) => box.Center.IsInRange() && box.Size.IsInRange();
    }
}
