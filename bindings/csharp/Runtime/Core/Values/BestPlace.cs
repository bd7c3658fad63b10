#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>What <see cref="Profile.TryGetBestPlace"/> found.</summary>
    public readonly struct BestPlace
    {
        private readonly SurefootBestPlace _raw;

        internal BestPlace(in SurefootBestPlace raw) => _raw = raw;

        /// <summary>Where the middle of the feet would be.</summary>
        public Vector3 Position => _raw.position;

        /// <summary>What the way there costs, in seconds.</summary>
        public float Cost => _raw.cost;

        /// <summary>Whether it is all that was asked. If not, no place is, and this one comes nearest.</summary>
        public bool Satisfies => _raw.satisfies != 0;
    }
}
