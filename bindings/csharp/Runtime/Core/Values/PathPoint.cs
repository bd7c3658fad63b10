#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>One point of a <see cref="NavPath"/>.</summary>
    public readonly struct PathPoint
    {
        // The only field, so that the library writes straight into a span of these.
#pragma warning disable CS0649
        private readonly SurefootPathPoint _raw;
#pragma warning restore CS0649

        /// <summary>The middle of the feet.</summary>
        public Vector3 Position => _raw.position;

        /// <summary>The link that leads here from the point before; none for a walk.</summary>
        public LinkKind LinkKind => _raw.link_kind;
    }
}
