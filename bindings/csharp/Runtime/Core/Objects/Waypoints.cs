#nullable enable

using System;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A list of waypoints, which many agents may share.</summary>
    public sealed unsafe class Waypoints : GraphObject
    {
        internal Waypoints(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootWaypoints Handle => new() { id = Id };

        /// <summary>Replaces its points, even while agents walk them.</summary>
        public void Set(ReadOnlySpan<Vector3> points)
        {
            fixed (Vector3* first = points)
            {
                Check(surefoot_waypoints_set(Graph.Handle, Handle, (SurefootVec3*)first, (uint)points.Length));
            }
        }

        private protected override Status Destroy() => surefoot_waypoints_destroy(Graph.Handle, Handle);
    }
}
