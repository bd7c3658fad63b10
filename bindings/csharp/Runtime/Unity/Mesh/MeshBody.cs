#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Where a <see cref="NavAgent3D"/> has its feet, which the library's mover, the game's calls and the transform
    /// may each change.
    /// </summary>
    internal sealed class MeshBody
    {
        private readonly NavAgent3D _owner;
        private readonly Transform _transform;
        private Vector3 _feet;

        /// <summary>Where the transform was last seen. Null while the two are not coupled.</summary>
        private Vector3? _shown;

        /// <summary>Whether it has been put somewhere that may be off the mesh.</summary>
        private bool _isLoose = true;

        /// <summary>A velocity of the game's, and the frame that it is for once that has begun.</summary>
        private (Vector3 Velocity, float? Time)? _push;
        private Vector3 _stepStart;
        private Command _command;

        public MeshBody(NavAgent3D owner, Vector3 feet) =>
            (_owner, _transform, _feet, _shown) = (owner, owner.transform, feet, owner.transform.position);

        public Vector3 Velocity { get; private set; }

        /// <summary>True from the game's end of a link until the step in which the library hears of it.</summary>
        public bool HasLeftLink { get; private set; }

        private bool IsOnLink => _command.Activity == Activity.Crossing || _command.Action == CommandAction.Custom;

        /// <summary>It first follows the transform, if the game has moved that.</summary>
        public Vector3 ReadFeet()
        {
            if (_owner.updatePosition && _shown is { } shown && _transform.position != shown)
            {
                (_shown, _feet, _isLoose) = (_transform.position, _transform.position - _owner.Lift, true);
            }
            return _feet;
        }

        public void Put(Vector3 feet)
        {
            _feet = feet;
            var pivot = feet + _owner.Lift;
            if (_owner.updatePosition && _transform.position != pivot)
            {
                _transform.position = pivot;
            }
            // It is read back because a parent rounds it.
            _shown = _owner.updatePosition ? _transform.position : default(Vector3?);
        }

        public MeshBody Copy() => (MeshBody)MemberwiseClone();

        public void Push(Vector3 velocity) => _push = (velocity, null);

        public void LeaveLink(Agent agent)
        {
            var end = agent.GetStatus().LinkTo;
            if (_command.Action == CommandAction.Custom)
            {
                agent.FinishLink(crossed: true);
            }
            else
            {
                agent.Warp(end);
            }
            HasLeftLink = true;
            Put(end.ToUnity3D());
        }

        public bool TryRead(Agent agent, bool hasMesh, float deltaTime, out Body native)
        {
            native = default;
            if (!ReadFeet().IsInRange())
            {
                return false;
            }
            var isFree = hasMesh && !IsOnLink && !_owner.Held;
            if (isFree && _isLoose && agent.Profile.TryGetStandablePoint(_feet.ToNative(), out var spot))
            {
                (_feet, _isLoose) = (spot.ToUnity3D(), false);
            }
            _stepStart = _feet;
            if (_push is var (velocity, frame))
            {
                _push = isFree && (frame ?? Time.time) == Time.time ? (velocity, Time.time) : null;
            }
            if (_push is { } push)
            {
                _feet = MeshQueries.Slide(agent.Profile, _feet, deltaTime * push.Velocity);
                // Only a warp takes away the speed that the library's mover has built up.
                agent.Warp(_feet.ToNative());
            }
            var waits = _owner.Held || _push != null || (_owner.isStopped && !IsOnLink);
            native = new Body(agent, _feet.ToNative()) { Held = waits };
            return true;
        }

        public void Apply(in Command command, float deltaTime)
        {
            (_command, HasLeftLink) = (command, false);
            if (!_owner.Held)
            {
                Put(command.Position.ToUnity3D());
            }
            Velocity = command.Action == CommandAction.Teleport ? Vector3.zero : (_feet - _stepStart) / deltaTime;
        }
    }
}
