#nullable enable

using System;
using UnityEngine;

namespace MyGame
{
    // These stand for what your game already has. Delete them, and point PathAgentAdapter at your own.

    public enum NavLinkType
    {
        None,
        Jump,
        Fall,
        Other,
    }

    public interface IPathAgent
    {
        event Action OnNavPathFailed;

        bool IsMoving { get; }

        bool LastMoveObstructed { get; }

        NavLinkType CurrentLinkType { get; }

        Vector2 CurrentLinkEnd { get; }

        void RequestMoveTo(Vector2 target);

        void SetSpeed(float speed);

        bool WalkToRandom();

        bool ResolveStandablePoint(Vector2 target, out Vector2 standable);

        bool TryGetClosestReachable(out Vector2 worldPos);

        void Stop();
    }

    public interface IEnemyMovement
    {
        void Move(int direction, float speed);

        void Halt();
    }
}
