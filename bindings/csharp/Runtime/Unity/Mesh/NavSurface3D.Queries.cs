#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    // These are for a body of the surface's own size. Until there is a mesh they find nothing.
    public partial class NavSurface3D
    {
        /// <summary>Finds the nearest point of the mesh within a distance.</summary>
        public bool SamplePosition(Vector3 sourcePosition, out NavHit hit, float maxDistance, int areaMask = AllAreas) =>
            MeshQueries.Sample(ProfileFor(areaMask), sourcePosition, maxDistance, out hit);

        /// <summary>Walks straight along the mesh. True if something stops that short of the target.</summary>
        public bool Raycast(Vector3 sourcePosition, Vector3 targetPosition, out NavHit hit, int areaMask = AllAreas) =>
            MeshQueries.Raycast(ProfileFor(areaMask), sourcePosition, targetPosition, out hit);

        /// <summary>Finds the nearest edge of the mesh.</summary>
        public bool FindClosestEdge(Vector3 sourcePosition, out NavHit hit, int areaMask = AllAreas) =>
            MeshQueries.FindEdge(ProfileFor(areaMask), sourcePosition, out hit);

        /// <summary>Finds a path at once. True if it is complete or partial.</summary>
        public bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, int areaMask, NavPath3D path) =>
            MeshQueries.FindPath(ProfileFor(areaMask), sourcePosition, targetPosition, path);

        private Profile? ProfileFor(int areaMask)
        {
            if (Graph is not { } graph || !HasLevel)
            {
                return null;
            }
            if (!_queryProfiles.TryGetValue(areaMask, out var profile))
            {
                profile = Profiles.Acquire(graph, DescribeProfile(agentRadius, agentHeight, areaMask));
                _queryProfiles.Add(areaMask, profile);
            }
            return profile;
        }
    }
}
