#nullable enable

using System;
using System.Collections.Generic;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// A level with its agents. It owns every object created on it. Queries, commits and the creation of profiles may
    /// run on any thread; make other calls from one thread at a time.
    /// </summary>
    public sealed unsafe partial class Graph : IDisposable
    {
        private readonly Dictionary<ulong, GraphObject> _objects = new();
        private readonly EventPump _events = new();
        private readonly int _shutdowns;
        private SurefootGraph _handle;

        /// <summary>Creates an empty graph.</summary>
        public Graph(GraphOptions? options = null)
        {
            var raw = (options ?? new GraphOptions()).Raw;
            SurefootGraph handle;
            _shutdowns = Library.Shutdowns;
            Check(surefoot_graph_create(&raw, &handle));
            (_handle, Kind) = (handle, (GraphKind)raw.kind);
        }

        /// <summary>
        /// The queue was full, and this many events were dropped. Raise <see cref="GraphOptions.EventCapacity"/>.
        /// </summary>
        public event Action<long>? EventsLost;

        /// <summary>How the game sees its level.</summary>
        public GraphKind Kind { get; }

        /// <summary>Whether it has been disposed, or the library shut down.</summary>
        public bool IsDisposed => _handle.id == 0 || _shutdowns != Library.Shutdowns;

        internal SurefootGraph Handle => IsDisposed ? throw new ObjectDisposedException(nameof(Graph)) : _handle;

        /// <summary>
        /// Steps many agents in one native call. Each command answers the body at its index, and an agent that is
        /// left out is paused. Events are raised at the end, unless you choose to apply the commands first and then
        /// call <see cref="RaiseEvents"/>.
        /// </summary>
        public void Step(ReadOnlySpan<Body> bodies, float deltaTime, Span<Command> commands, bool raiseEvents = true)
        {
            if (commands.Length < bodies.Length)
            {
                throw new ArgumentException($"{bodies.Length} bodies need as many commands.", nameof(commands));
            }
            fixed (Body* firstBody = bodies)
            fixed (Command* firstCommand = commands)
            {
                Check(surefoot_graph_step(
                    Handle, (SurefootBody*)firstBody, (uint)bodies.Length, SizeOf<Body>(),
                    deltaTime, (SurefootCommand*)firstCommand, SizeOf<Command>()));
            }
            if (raiseEvents)
            {
                RaiseEvents();
            }
        }

        /// <summary>
        /// The motor: works out how to carry out a command in the next step of the game's physics, within the
        /// profile of the command's agent. It changes nothing in the graph.
        /// </summary>
        public Drive Drive(Body body, Command command, float deltaTime)
        {
            SurefootDrive drive;
            Check(surefoot_graph_drive(
                Handle, &body.Raw, SizeOf<Body>(), (SurefootCommand*)&command, SizeOf<Command>(),
                deltaTime, &drive, SizeOf<SurefootDrive>()));
            return new Drive(drive);
        }

        /// <summary>
        /// Raises the events that are queued. A handler may call back in, and the events that it causes wait for
        /// the next call. So do the rest, if a handler throws.
        /// </summary>
        public void RaiseEvents() => _events.Raise(this);

        /// <summary>Whether no solid or obstacle lies between two points.</summary>
        public bool HasLineOfSight(Vector3 from, Vector3 to)
        {
            uint clear;
            Check(surefoot_graph_line_of_sight(Handle, from, to, &clear));
            return clear != 0;
        }

        /// <summary>Frees the graph and everything in it. Nothing else does: there is no finalizer.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
            {
                Check(surefoot_graph_destroy(_handle));
            }
            _handle = default;
            lock (_objects)
            {
                _objects.Clear();
            }
        }

        internal void Adopt(ulong id, GraphObject member)
        {
            lock (_objects)
            {
                _objects.Add(id, member);
            }
        }

        internal void Forget(ulong id)
        {
            lock (_objects)
            {
                if (_objects.Remove(id, out var member))
                {
                    Retire(id, member);
                }
            }
        }

        internal T? Find<T>(ulong id) where T : GraphObject
        {
            lock (_objects)
            {
                return _objects.TryGetValue(id, out var found) ? found as T : null;
            }
        }

        internal void RaiseEventsLost(long count) => EventsLost?.Invoke(count);
    }
}
