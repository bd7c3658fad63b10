#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>A point that was found on a navigation mesh.</summary>
    public readonly struct MeshPoint
    {
        private readonly SurefootMeshPoint _raw;

        internal MeshPoint(in SurefootMeshPoint raw) => _raw = raw;

        /// <summary>Where it is.</summary>
        public Vector3 Position => _raw.position;

        /// <summary>How far that is from the point that was asked about, or from where a ray started.</summary>
        public float Distance => _raw.distance;

        /// <summary>For a nearest edge, or a ray that an edge stopped: the level unit vector into the mesh.</summary>
        public Vector3? Normal => _raw.has_normal != 0 ? (Vector3)_raw.normal : default(Vector3?);

        /// <summary>A bit for each kind of area that it lies in.</summary>
        public int Areas => unchecked((int)_raw.areas);
    }
}
