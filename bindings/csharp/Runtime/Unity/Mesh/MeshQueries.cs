#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The queries of surfaces and agents, in Unity's types. With no profile they find nothing.</summary>
    internal static class MeshQueries
    {
        /// <summary>How many edges a slide may meet.</summary>
        private const int MostSlides = 3;

        /// <summary>A slide leans this far off its edge, in metres, so that rounding does not stop it there.</summary>
        private const float Clearance = 0.001f;

        public static bool Sample(Profile? profile, Vector3 position, float maxDistance, out NavHit hit)
        {
            MeshPoint point = default;
            return Report(profile?.TryGetNearestPoint(position.ToNative(), maxDistance, out point), point, out hit);
        }

        public static bool FindEdge(Profile? profile, Vector3 position, out NavHit hit)
        {
            MeshPoint point = default;
            return Report(profile?.TryGetNearestEdge(position.ToNative(), out point), point, out hit);
        }

        /// <summary>A ray that cannot start does not reach its target either.</summary>
        public static bool Raycast(Profile? profile, Vector3 from, Vector3 to, out NavHit hit)
        {
            MeshPoint point = default;
            return !Report(profile?.TryRaycast(from.ToNative(), to.ToNative(), out point), point, out hit) || hit.hit;
        }

        public static bool FindPath(Profile? profile, Vector3 from, Vector3 to, NavPath3D path)
        {
            (path ?? throw new ArgumentNullException(nameof(path))).ClearCorners();
            if (profile != null)
            {
                path.Accept(profile.FindPath(from.ToNative(), to.ToNative(), path.Native));
            }
            return path.status != NavPathStatus.PathInvalid;
        }

        /// <summary>Where a move by an offset ends, if it keeps to the mesh and slides along its edges.</summary>
        public static Vector3 Slide(Profile profile, Vector3 from, Vector3 offset)
        {
            for (var slide = 0; slide < MostSlides && profile.TryRaycast(from.ToNative(), (from + offset).ToNative(), out var end); slide++)
            {
                var hit = new NavHit(end);
                var rest = from + offset - hit.position;
                (from, offset) = (hit.position, rest + ((Clearance - Vector3.Dot(rest, hit.normal)) * hit.normal));
                if (!hit.hit)
                {
                    break;
                }
            }
            return from;
        }

        private static bool Report(bool? found, in MeshPoint point, out NavHit hit)
        {
            hit = found == true ? new NavHit(point) : NavHit.None;
            return found == true;
        }
    }
}
