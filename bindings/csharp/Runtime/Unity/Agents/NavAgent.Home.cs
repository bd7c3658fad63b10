#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Its home: where it was spawned or last warped to. It wanders round that, and its child waypoints lie round it.
    public abstract partial class NavAgent
    {
        /// <summary>An agent that is enabled farther than this, in metres, from where it was disabled is a new spawn.</summary>
        private const float SamePlace = 0.5f;

        private Vector3? _home;
        private Vector3? _disabledAt;
        [NonSerialized] private bool _isPlaced;

        /// <summary>Where its pivot was.</summary>
        internal Vector3 Home => _home ?? transform.position;

        /// <summary>Whether it has taken a step since it got its home.</summary>
        [field: NonSerialized]
        internal bool HasLeftHome { get; private set; }

        /// <summary>How many homes it has had, and how many of those came from being spawned again.</summary>
        [field: NonSerialized]
        internal (int All, int Respawns) Homes { get; private set; }

        /// <summary>From the pivot to the feet.</summary>
        internal abstract Vector3 FeetOffset { get; }

        /// <summary>Where the pivot really is, which an interpolated transform is not.</summary>
        private protected virtual Vector3 Pivot => transform.position;

        private protected void MoveHome(Vector3 pivot, bool isRespawn = false) =>
            (_home, HasLeftHome, Homes) = (pivot, false, (Homes.All + 1, Homes.Respawns + (isRespawn ? 1 : 0)));

        /// <summary>A pool may place an enemy after it has activated it, so its home waits for its first step.</summary>
        private void Settle()
        {
            if (_isPlaced)
            {
                return;
            }
            _isPlaced = true;
            if (_disabledAt is not { } place || Vector3.Distance(place, Pivot) > SamePlace)
            {
                MoveHome(Pivot, isRespawn: _disabledAt != null);
                if (Current is { } agent && Pivot + FeetOffset is var feet && feet.IsInRange() && Vector3.Distance(agent.GetStatus().Position.ToUnity3D(), feet) > SamePlace)
                {
                    agent.Warp(feet.ToNative());
                }
            }
        }

        private void NoteDisabled() => (_disabledAt, _isPlaced) = (_isPlaced ? transform.position : _disabledAt, false);
    }
}
