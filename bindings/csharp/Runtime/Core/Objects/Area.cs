#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A box that profiles price by its kind.</summary>
    public sealed class Area : GraphObject
    {
        internal Area(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootArea Handle => new() { id = Id };

        /// <summary>Moves, resizes or turns it.</summary>
        public void Move(Vector3 min, Vector3 max, float yaw = 0) =>
            Check(surefoot_area_move(Graph.Handle, Handle, min, max, yaw));

        private protected override Status Destroy() => surefoot_area_destroy(Graph.Handle, Handle);
    }
}
