#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An <see cref="IPathAgent"/> that never moves, for turrets and the like. It needs no surface.</summary>
    [AddComponentMenu("Surefoot/Null Agent")]
    public sealed class NullAgent : MonoBehaviour, IPathAgent
    {
        public event Action? OnNavPathFailed
        {
            add { }
            remove { }
        }

        public bool IsMoving => false;

        public bool LastMoveObstructed => false;

        public bool IsOnLink => false;

        public LinkKind CurrentLinkType => LinkKind.None;

        public Vector2 CurrentLinkStart => Vector2.zero;

        public Vector2 CurrentLinkEnd => Vector2.zero;

        public void RequestMoveTo(Vector2 target)
        {
        }

        public void SetSpeed(float speed)
        {
        }

        public bool WalkToRandom() => false;

        public bool ResolveStandablePoint(Vector2 target, out Vector2 standable)
        {
            standable = target;
            return false;
        }

        public bool TryGetClosestReachable(out Vector2 worldPos)
        {
            worldPos = transform.position;
            return false;
        }

        public void Stop()
        {
        }
    }
}
