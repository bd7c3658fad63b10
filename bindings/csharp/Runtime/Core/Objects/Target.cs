#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>Something to approach or to watch for.</summary>
    public sealed class Target : GraphObject
    {
        internal Target(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootTarget Handle => new() { id = Id };

        /// <summary>Says where it is now. Call it before each step.</summary>
        public void Move(Vector3 position) => Check(surefoot_target_move(Graph.Handle, Handle, position));

        private protected override Status Destroy() => surefoot_target_destroy(Graph.Handle, Handle);
    }
}
