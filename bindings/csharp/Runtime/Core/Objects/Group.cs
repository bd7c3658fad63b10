#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// Geometry that is removed together, such as a room. Disposing it takes effect at the next commit.
    /// </summary>
    public sealed unsafe class Group : GraphObject
    {
        internal Group(Graph graph, ulong id) : base(graph, id)
        {
        }

        /// <summary>A hash of its geometry, in any order, for telling whether a saved bake is stale.</summary>
        public ulong Fingerprint
        {
            get
            {
                ulong fingerprint;
                Check(surefoot_group_fingerprint(Graph.Handle, Handle, &fingerprint));
                return fingerprint;
            }
        }

        internal SurefootGroup Handle => new() { id = Id };

        /// <summary>Removes its geometry, from the next commit on, and keeps the group.</summary>
        public void Clear() => Check(surefoot_group_clear(Graph.Handle, Handle));

        /// <summary>Finds the box round its geometry. False if it is empty.</summary>
        public bool TryGetBounds(out Vector3 min, out Vector3 max)
        {
            SurefootBounds bounds = default;
            uint found;
            Check(surefoot_group_bounds(Graph.Handle, Handle, &bounds, &found));
            (min, max) = (bounds.min, bounds.max);
            return found != 0;
        }

        private protected override Status Destroy() => surefoot_group_destroy(Graph.Handle, Handle);
    }
}
