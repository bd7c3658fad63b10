#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Turns what an enemy intends into moves. Any order may be given every frame.</summary>
    public interface IEnemyLocomotion
    {
        /// <summary>What it has been told to do.</summary>
        LocomotionMode CurrentMode { get; }

        /// <summary>Whether a move is under way.</summary>
        bool IsMoving { get; }

        /// <summary>
        /// Sets the mode. A change is a stop. Face and approach take up the last point or target given.
        /// </summary>
        void SetMode(LocomotionMode mode);

        /// <summary>Follows a transform until told otherwise, or until that is deactivated or destroyed.</summary>
        void Approach(Transform target);

        /// <summary>Runs to a point, then goes idle.</summary>
        void MoveTo(Vector3 point);

        /// <summary>The same. To a 3D agent, the point is x and z.</summary>
        void MoveTo(Vector2 point);

        /// <summary>Stands and faces a point.</summary>
        void Face(Vector3 point);

        /// <summary>The same. To a 3D agent, the point is x and z.</summary>
        void Face(Vector2 point);

        /// <summary>Ends the move and goes idle.</summary>
        void Stop();
    }
}
