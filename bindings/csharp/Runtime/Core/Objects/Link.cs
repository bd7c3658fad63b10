#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A link placed by hand.</summary>
    public sealed class Link : GraphObject
    {
        internal Link(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootLink Handle => new() { id = Id };

        /// <summary>Switches it on or off.</summary>
        public void SetEnabled(bool enabled) => Check(surefoot_link_set_enabled(Graph.Handle, Handle, Flag(enabled)));

        /// <summary>
        /// Sets the seconds from one stop to the next. A negative cost stands for the time that crossing takes.
        /// </summary>
        public void SetCost(float cost) => Check(surefoot_link_set_cost(Graph.Handle, Handle, cost));

        private protected override Status Destroy() => surefoot_link_destroy(Graph.Handle, Handle);
    }
}
