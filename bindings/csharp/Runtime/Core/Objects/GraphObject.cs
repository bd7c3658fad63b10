#nullable enable

using System;
using static Surefoot.Native.Calls;

namespace Surefoot
{
    /// <summary>
    /// Something in a graph. It lives until it or the graph is disposed, and using it after that throws.
    /// </summary>
    public abstract class GraphObject : IDisposable
    {
        private ulong _id;

        private protected GraphObject(Graph graph, ulong id)
        {
            Graph = graph;
            Enter(id);
        }

        /// <summary>The graph that it is in.</summary>
        public Graph Graph { get; }

        /// <summary>Anything of the game's own to keep with it.</summary>
        public object? Tag { get; set; }

        /// <summary>The number that it was created with. Unlike <see cref="Tag"/>, saves and snapshots keep it.</summary>
        public ulong SavedTag { get; internal set; }

        /// <summary>Whether it, or its graph, has been disposed.</summary>
        public bool IsDisposed => _id == 0 || Graph.IsDisposed;

        private protected ulong Id => IsDisposed ? throw new ObjectDisposedException(GetType().Name) : _id;

        /// <summary>Removes it from its graph. A repeat does nothing.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
            {
                Check(Destroy());
                Forget();
            }
            GC.SuppressFinalize(this);
        }

        /// <summary>Notes that the native object is there, or is back.</summary>
        internal void Enter(ulong id)
        {
            _id = id;
            Graph.Adopt(id, this);
        }

        /// <summary>Notes that the native object is gone.</summary>
        internal void Forget()
        {
            Graph.Forget(_id);
            _id = 0;
        }

        private protected abstract Status Destroy();
    }
}
