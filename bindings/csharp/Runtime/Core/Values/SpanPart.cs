#nullable enable

using System.Numerics;
using Surefoot.Native;

namespace Surefoot
{
    /// <summary>A straight part of a span, for drawing and checking a bake.</summary>
    public readonly struct SpanPart
    {
        // The only field, so that the library writes straight into a span of these.
#pragma warning disable CS0649
        private readonly SurefootSpanPart _raw;
#pragma warning restore CS0649

        /// <summary>
        /// The span: an unbroken walk. Its parts are listed in order. The number lasts until the next edit.
        /// </summary>
        public int Span => (int)_raw.span;

        /// <summary>Where the middle of the feet is at its start.</summary>
        public Vector3 From => _raw.from;

        /// <summary>The same at its end.</summary>
        public Vector3 To => _raw.to;

        /// <summary>Whether an agent may stop here. It may not where only the edge of its body is held up.</summary>
        public bool Standable => _raw.standable != 0;

        /// <summary>
        /// Multiplies the cost of walking here. Infinite where an obstacle or a banned area closes it.
        /// </summary>
        public float CostFactor => _raw.cost_factor;

        /// <summary>Whether it lies on a moving platform.</summary>
        public bool IsOnPlatform => _raw.platform.id != 0;
    }
}
