#nullable enable

using System;
using System.Collections.Generic;

namespace Surefoot.Unity
{
    /// <summary>A moment of play on one surface, to go back to with <see cref="NavSurface.Restore"/>.</summary>
    public sealed class NavSnapshot
    {
        internal NavSnapshot(Graph graph, Action restoreCaches) => (Graph, Bytes, RestoreCaches) = (graph, graph.Snapshot(), restoreCaches);

        /// <summary>A checksum of the native state, for finding a desync.</summary>
        public ulong Checksum => Graph.SnapshotChecksum(Bytes);

        internal Graph Graph { get; }

        internal byte[] Bytes { get; }

        internal Action RestoreCaches { get; }

        internal Dictionary<NavComponent, Memento> Members { get; } = new();
    }

    /// <summary>What a component had when a snapshot was taken.</summary>
    internal sealed class Memento
    {
        public Memento(GraphObject native, Action restore, Action? discard = null) => (Native, Restore, Discard) = (native, restore, discard ?? native.Dispose);

        public GraphObject Native { get; }

        /// <summary>Gives all that back to the component, once the graph has it again.</summary>
        public Action Restore { get; }

        /// <summary>Frees what has come back for a component that has left the surface.</summary>
        public Action Discard { get; }
    }
}
