#nullable enable

using System;
using Surefoot.Native;
using static Surefoot.Native.Calls;

namespace Surefoot
{
    /// <summary>A route, as points. It keeps its memory from one query to the next.</summary>
    public sealed class NavPath
    {
        private SurefootPath _summary;

        /// <summary>Whether it gets to its goal.</summary>
        public PathKind Kind => _summary.kind;

        /// <summary>Seconds of travel at the profile's speeds, times the profile's multipliers.</summary>
        public float Cost => _summary.cost;

        /// <summary>The start, each corner and end of a link, and the end. The next query overwrites them.</summary>
        public ReadOnlySpan<PathPoint> Points => Buffer.AsSpan(0, (int)_summary.point_count);

        internal PathPoint[] Buffer { get; private set; } = new PathPoint[16];

        /// <summary>Takes the result of a call that wrote to the buffer. False if that was short: call again.</summary>
        internal bool Accept(Status status, in SurefootPath summary)
        {
            if (status == Status.BufferTooSmall)
            {
                Buffer = new PathPoint[summary.point_count * 2];
                return false;
            }
            Check(status);
            _summary = summary;
            return true;
        }
    }
}
