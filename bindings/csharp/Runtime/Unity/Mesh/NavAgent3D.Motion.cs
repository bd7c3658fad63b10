#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Where it is, and what moves it.
    public partial class NavAgent3D
    {
        /// <summary>It outlives a native agent that is only replaced.</summary>
        private MeshBody? _body;

        /// <summary>Whether the transform follows the agent, and the agent the transform. Default true.</summary>
        public bool updatePosition { get; set; } = true;

        /// <summary>Whether the transform turns the way that the agent faces. Default true.</summary>
        public bool updateRotation { get; set; } = true;

        /// <summary>Set it to brake and wait, keeping the path. A link that has been begun is finished first.</summary>
        public bool isStopped { get; set; }

        /// <summary>Whether there is a mesh, and the agent is near enough to stand on it.</summary>
        public bool isOnNavMesh => Walker?.TryGetStandablePoint(Feet.ToNative(), out _) ?? false;

        /// <summary>
        /// Where the agent has its pivot. Setting it moves the agent there along the mesh, as far as it can go.
        /// </summary>
        public Vector3 nextPosition
        {
            get => Feet + Lift;
            set => Move(Conversions.CheckPoint(value, nameof(nextPosition)) - nextPosition);
        }

        /// <summary>How it moved in the last step. Setting it overrides the path for the next frame.</summary>
        public Vector3 velocity
        {
            get => _body?.Velocity ?? Vector3.zero;
            set
            {
                Conversions.CheckPoint(value, nameof(velocity));
                if (Native != null)
                {
                    _body!.Push(value);
                }
            }
        }

        /// <summary>The velocity that it wants, with avoidance, and before acceleration limits it.</summary>
        public Vector3 desiredVelocity => Status.Velocity.ToUnity3D();

        internal Vector3 Lift => baseOffset * Vector3.up;

        internal override Vector3 FeetOffset => -1 * Lift;

        internal Vector3 Feet => _body?.ReadFeet() ?? transform.position - Lift;

        /// <summary>Its profile, brought up to date. Null until there is a mesh to query.</summary>
        private Profile? Walker => Native is { } agent && Surface!.HasLevel ? agent.Profile : null;

        /// <summary>
        /// Puts it on the mesh near a position, at rest. A move goes on from there. False, and nothing changes, if the
        /// mesh has no such place.
        /// </summary>
        public bool Warp(Vector3 newPosition)
        {
            var feet = (Conversions.CheckPoint(newPosition, nameof(newPosition)) - Lift).ToNative();
            // The position may be a point on the floor, and lowering that could choose the floor below.
            if (Walker is { } profile && !profile.TryGetStandablePoint(newPosition.ToNative(), out feet) &&
                !profile.TryGetStandablePoint((newPosition - Lift).ToNative(), out feet))
            {
                return false;
            }
            Current?.Warp(feet);
            transform.position = feet.ToUnity3D() + Lift;
            MoveHome(transform.position);
            _body = _body != null ? new MeshBody(this, feet.ToUnity3D()) : null;
            return true;
        }

        /// <summary>Moves it by an offset, sliding along the edges of the mesh. On a link, nothing is in its way.</summary>
        public void Move(Vector3 offset)
        {
            Conversions.CheckPoint(offset, nameof(offset));
            if (Walker is { } profile)
            {
                _body!.Put(isOnOffMeshLink ? Feet + offset : MeshQueries.Slide(profile, Feet, offset));
            }
        }

        internal override bool TryRead(float deltaTime, out Body native)
        {
            native = default;
            return Current is { } agent && _body!.TryRead(agent, Surface!.HasLevel, deltaTime, out native);
        }

        internal override void Apply(in Command command, float deltaTime)
        {
            if (Current == null)
            {
                return;
            }
            _body!.Apply(command, deltaTime);
            if (updateRotation && command.Driving && !Held)
            {
                var wanted = Quaternion.LookRotation(command.Facing.ToUnity3D());
                transform.rotation = Quaternion.RotateTowards(transform.rotation, wanted, angularSpeed * deltaTime);
            }
        }

        private protected override Action RememberBody()
        {
            var (body, pose, told) = (_body!.Copy(), (transform.position, transform.rotation), (_toldProfile, _toldHandling, _toldSpeed, isStopped));
            return () => (_body, (transform.position, transform.rotation), (_toldProfile, _toldHandling, _toldSpeed, isStopped)) = (body.Copy(), pose, told);
        }

        private protected override void LetGo(bool forGood) => _body = forGood ? null : _body;
    }
}
