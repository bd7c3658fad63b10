#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>A straight part of a one-way connection between spans, for drawing and checking a bake.</summary>
    public readonly struct LinkPart
    {
        // The only field, so that the library writes straight into a span of these.
#pragma warning disable CS0649
        private readonly SurefootLinkPart _raw;
#pragma warning restore CS0649

        /// <summary>The connection. Its parts are listed in order. The number lasts until the next edit.</summary>
        public int Connection => (int)_raw.connection;

        /// <summary>Of what kind; none where one span simply runs onto another.</summary>
        public LinkKind Kind => _raw.kind;

        /// <summary>Where the middle of the feet is at the start of this part.</summary>
        public Vector3 From => _raw.from;

        /// <summary>The same at its end.</summary>
        public Vector3 To => _raw.to;

        /// <summary>The span that the connection leaves. On a mesh it is the island, or -1 while closed.</summary>
        public int FromFloor => (int)_raw.from_floor;

        /// <summary>The same for where it leads.</summary>
        public int ToFloor => (int)_raw.to_floor;

        /// <summary>What crossing all of it costs now. Infinite while it is switched off or closed.</summary>
        public float Cost => _raw.cost;

        /// <summary>Whether it was placed by hand.</summary>
        public bool IsPlacedByHand => _raw.link.id != 0;
    }
}
