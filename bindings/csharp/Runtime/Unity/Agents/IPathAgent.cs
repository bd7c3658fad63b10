#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Takes a body to a point. Any member may be called from Update, however often.</summary>
    public interface IPathAgent
    {
        /// <summary>Raised once a move, when its goal is known to be out of reach.</summary>
        event Action? OnNavPathFailed;

        /// <summary>True from a request until that move ends.</summary>
        bool IsMoving { get; }

        /// <summary>
        /// Whether the goal of the present or last move is known to be out of reach. A new move or a stop clears
        /// it. A waypoint is settled on <c>LastMoveObstructed &amp;&amp; !IsMoving</c>.
        /// </summary>
        bool LastMoveObstructed { get; }

        /// <summary>Whether it is crossing a link.</summary>
        bool IsOnLink { get; }

        /// <summary>The kind of link that it is crossing, or none.</summary>
        LinkKind CurrentLinkType { get; }

        /// <summary>Where the feet start that link.</summary>
        Vector2 CurrentLinkStart { get; }

        /// <summary>Where the feet end that link.</summary>
        Vector2 CurrentLinkEnd { get; }

        /// <summary>Moves to a point, or as close to it as it can get. It may be called every frame.</summary>
        void RequestMoveTo(Vector2 target);

        /// <summary>Sets the speed of this and later moves.</summary>
        void SetSpeed(float speed);

        /// <summary>Starts at once for a random point that it can come back from. False if nowhere qualifies.</summary>
        bool WalkToRandom();

        /// <summary>
        /// Finds where this transform would rest near a point. If nowhere, gives false and the point.
        /// </summary>
        bool ResolveStandablePoint(Vector2 target, out Vector2 standable);

        /// <summary>Finds where this transform would rest when closest to an obstructed goal.</summary>
        bool TryGetClosestReachable(out Vector2 worldPos);

        /// <summary>Cancels the move at once. A body in the air is still steered to a landing.</summary>
        void Stop();
    }
}
