#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A moving platform or lift.</summary>
    public sealed class Platform : GraphObject
    {
        internal Platform(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootPlatform Handle => new() { id = Id };

        /// <summary>Says where the middle of its top is now. Call it before each step.</summary>
        public void Move(Vector3 position) => Check(surefoot_platform_move(Graph.Handle, Handle, position));

        private protected override Status Destroy() => surefoot_platform_destroy(Graph.Handle, Handle);
    }
}
