#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    public partial class NavAgent2D : IPathAgent
    {
        private float? _speed;

        /// <summary>It began to cross a link: of what kind, and which if it was placed by hand.</summary>
        public event Action<LinkKind, NavLink2D?>? LinkStarted;

        /// <summary>It was told to jump in the air.</summary>
        public event Action? AirJumped;

        /// <summary>It was told to jump from a wall.</summary>
        public event Action? WallJumped;

        /// <summary>It began a dash.</summary>
        public event Action? Dashed;

        /// <summary>Another profile, or a new size, has taken effect: whether the new body fits where it stands.</summary>
        public event Action<bool>? ProfileChanged;

        public bool IsOnLink => CurrentLinkType != LinkKind.None;

        public LinkKind CurrentLinkType => Status.LinkKind;

        public Vector2 CurrentLinkStart => Status.LinkFrom.ToUnity();

        public Vector2 CurrentLinkEnd => Status.LinkTo.ToUnity();

        public void RequestMoveTo(Vector2 target) => Request(target);

        public void SetSpeed(float speed)
        {
            Connected?.SetSpeed(speed);
            _speed = Conversions.CheckSpeed(speed, nameof(speed));
        }

        public bool ResolveStandablePoint(Vector2 target, out Vector2 standable)
        {
            standable = target;
            if (Native != null && Surface!.IsLevelChanging)
            {
                WaitForRoomAt(target);
            }
            if (_session is not { } session || !session.Agent.Profile.TryGetStandablePoint(GoalFor(target).ToNative(), out var feet))
            {
                return false;
            }
            standable = feet.ToUnity() - session.Shape.FeetOffset;
            return true;
        }

        public bool TryGetClosestReachable(out Vector2 worldPos)
        {
            var feet = Status.ClosestReachable;
            worldPos = feet.HasValue ? feet.Value.ToUnity() - _session!.Shape.FeetOffset : (Vector2)transform.position;
            return feet.HasValue;
        }

        /// <summary>Reports the end of a custom link: whether the game got the body across.</summary>
        public void FinishLink(bool crossed) => Connected?.FinishLink(crossed);

        internal override Vector3 GoalFor(Vector3 target) =>
            _session is not { } session ? (Vector2)target
            : session.IsWeightless ? (Vector2)target + session.Shape.FeetOffset
            : Goals.ForWalker(session.Agent.Profile, session.Shape.FeetOffset, (Vector2)target);

        private void WaitForRoomAt(Vector2 point) => Surface!.WaitWhile(() => Surface is NavSurface2D surface && surface.IsBakingAt(point));
    }
}
