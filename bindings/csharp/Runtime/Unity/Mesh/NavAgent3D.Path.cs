#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    // Its destination, its path and the links on that.
    public partial class NavAgent3D
    {
        private NavPath? _route;

        /// <summary>The goal of its move, or with none, where its feet are.</summary>
        public Vector3 destination
        {
            get => KeptGoal ?? Status.Goal?.ToUnity3D() ?? Feet;
            set => SetDestination(value);
        }

        /// <summary>Whether it has a destination, and waits for a path there.</summary>
        public bool pathPending => IsMoving && (Status.Activity == Activity.Planning || !hasPath);

        /// <summary>Whether it has a path to follow.</summary>
        public bool hasPath => Status.IsMoving && (isOnOffMeshLink || ReadRoute().Kind != PathKind.None);

        /// <summary>Whether the present or last path gets to its destination.</summary>
        public NavPathStatus pathStatus =>
            !isOnNavMesh && !isOnOffMeshLink ? NavPathStatus.PathInvalid
            : LastMoveObstructed ? NavPathStatus.PathPartial
            : NavPathStatus.PathComplete;

        /// <summary>The length of what is left of its path. Infinite while one is pending, and zero with none.</summary>
        public float remainingDistance
        {
            get
            {
                if (!hasPath || pathPending)
                {
                    return IsMoving ? float.PositiveInfinity : 0;
                }
                var from = isOnOffMeshLink ? Status.LinkTo.ToUnity3D() : Feet;
                var length = Vector3.Distance(Feet, from);
                var points = ReadRoute().Points;
                for (var i = 1; i < points.Length; i++)
                {
                    length += Vector3.Distance(from, from = points[i].Position.ToUnity3D());
                }
                return length;
            }
        }

        /// <summary>The next corner of its path, or the end of the link that it is on.</summary>
        public Vector3 steeringTarget =>
            isOnOffMeshLink ? Status.LinkTo.ToUnity3D()
            : hasPath ? ReadRoute().Points[1].Position.ToUnity3D()
            : Feet;

        /// <summary>A copy of what is left of its path.</summary>
        public NavPath3D path
        {
            get
            {
                var copy = new NavPath3D();
                copy.Accept(Current?.GetRoute(copy.Native) ?? PathKind.None);
                return copy;
            }
        }

        /// <summary>Whether it is crossing a link, or waits on one for the game.</summary>
        public bool isOnOffMeshLink => Status.LinkKind != LinkKind.None && !_body!.HasLeftLink;

        /// <summary>That link.</summary>
        public NavLinkData currentOffMeshLinkData =>
            isOnOffMeshLink ? new NavLinkData(Status, Current!.CurrentLink?.Tag as NavLink3D) : default;

        /// <summary>
        /// Moves to a point, or as close to it as it can get. It may be called every frame, and before there is a mesh.
        /// False if its brain is dead, and it takes no orders.
        /// </summary>
        public bool SetDestination(Vector3 target)
        {
            Request(target);
            return Status.BrainState != BrainState.Dead;
        }

        /// <summary>Cancels the move. A link that it is on is completed at once.</summary>
        public void ResetPath()
        {
            CompleteOffMeshLink();
            Stop();
        }

        /// <summary>Puts it at the far end of the link that it is on, if any, to go on from there.</summary>
        public void CompleteOffMeshLink()
        {
            if (isOnOffMeshLink)
            {
                _body!.LeaveLink(Current!);
            }
        }

        /// <summary>Finds a path from where it is, at once. True if that is complete or partial.</summary>
        public bool CalculatePath(Vector3 targetPosition, NavPath3D path) =>
            MeshQueries.FindPath(Walker, Feet, targetPosition, path);

        /// <summary>Finds the nearest point of its own mesh within a distance.</summary>
        public bool SamplePosition(Vector3 sourcePosition, out NavHit hit, float maxDistance) =>
            MeshQueries.Sample(Walker, sourcePosition, maxDistance, out hit);

        /// <summary>Looks straight along the mesh. True if something lies between it and the target.</summary>
        public bool Raycast(Vector3 targetPosition, out NavHit hit) => MeshQueries.Raycast(Walker, Feet, targetPosition, out hit);

        /// <summary>Finds the edge of its mesh that is nearest to it.</summary>
        public bool FindClosestEdge(out NavHit hit) => MeshQueries.FindEdge(Walker, Feet, out hit);

        private NavPath ReadRoute()
        {
            Current!.GetRoute(_route ??= new NavPath());
            return _route;
        }
    }
}
