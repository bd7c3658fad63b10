#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A box that closes the ways through it.</summary>
    public sealed class Obstacle : GraphObject
    {
        internal Obstacle(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootObstacle Handle => new() { id = Id };

        /// <summary>Moves, resizes or turns it.</summary>
        public void Move(Vector3 min, Vector3 max, float yaw = 0) =>
            Check(surefoot_obstacle_move(Graph.Handle, Handle, min, max, yaw));

        private protected override Status Destroy() => surefoot_obstacle_destroy(Graph.Handle, Handle);
    }
}
