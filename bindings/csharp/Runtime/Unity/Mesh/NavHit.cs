#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What a query found on a mesh. If it found nothing, the position and distance are infinite.</summary>
    public readonly struct NavHit
    {
        internal NavHit(in MeshPoint point) : this(point.Position.ToUnity3D(), point.Distance) =>
            (normal, mask, hit) = (point.Normal.GetValueOrDefault().ToUnity3D(), point.Areas, point.Normal.HasValue);

        private NavHit(Vector3 position, float distance) : this() => (this.position, this.distance) = (position, distance);

        /// <summary>Where it is.</summary>
        public Vector3 position { get; }

        /// <summary>How far that is from where the query began.</summary>
        public float distance { get; }

        /// <summary>On an edge, the level unit vector into the mesh. Otherwise zero.</summary>
        public Vector3 normal { get; }

        /// <summary>A bit for each area that the point lies in.</summary>
        public int mask { get; }

        /// <summary>Whether it is an edge that was looked for, or that stopped a ray.</summary>
        public bool hit { get; }

        internal static NavHit None => new(float.PositiveInfinity * Vector3.one, float.PositiveInfinity);
    }
}
