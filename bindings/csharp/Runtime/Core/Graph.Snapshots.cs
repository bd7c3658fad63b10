#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    public sealed unsafe partial class Graph
    {
        // Objects that have gone since the first snapshot, which a restore may bring back.
        private Dictionary<ulong, WeakReference<GraphObject>>? _retired;
        private int _retiredLimit = 64;

        // Kept, so that a restore makes no garbage.
        private readonly HashSet<ulong> _listed = new();
        private readonly List<GraphObject> _unlisted = new();
        private SurefootObject[] _listedObjects = Array.Empty<SurefootObject>();
        private SurefootListedAgent[] _listedAgents = Array.Empty<SurefootListedAgent>();

        /// <summary>Raised after each <see cref="Restore"/>, once the objects are as the snapshot has them.</summary>
        public event Action? Restored;

        /// <summary>
        /// A checksum of the state that a snapshot holds, for finding a desync. It is the same on every platform
        /// after the same calls.
        /// </summary>
        public static ulong SnapshotChecksum(ReadOnlySpan<byte> snapshot)
        {
            Library.Load();
            ulong checksum;
            fixed (byte* first = snapshot)
            {
                Check(surefoot_snapshot_checksum(first, (uint)snapshot.Length, &checksum));
            }
            return checksum;
        }

        /// <summary>
        /// All that changes in play: agents, brains, targets, waypoints, obstacles, areas, links, platforms, clocks,
        /// seeds and the events that have not been raised. The geometry and its bakes are left out.
        /// </summary>
        public byte[] Snapshot()
        {
            var bytes = Array.Empty<byte>();
            var count = Snapshot(ref bytes);
            Array.Resize(ref bytes, count);
            return bytes;
        }

        /// <summary>The same, into a buffer that is replaced only if it is too short. Gives the size.</summary>
        public int Snapshot(ref byte[] buffer)
        {
            _retired ??= new();
            uint count;
            Status status;
            do
            {
                fixed (byte* first = NotNull(buffer, nameof(buffer)))
                {
                    status = surefoot_graph_snapshot(Handle, first, (uint)buffer.Length, &count);
                }
            }
            while (Listing.Grow(status, ref buffer, count));
            return (int)count;
        }

        /// <summary>
        /// Goes back to a snapshot. The same calls then give the same bits as they did after it. The committed
        /// geometry must be what it was then.
        /// <para>
        /// If it was taken of this graph, objects that were made since are disposed, and disposed ones that the
        /// game still holds work again, with their tags and event handlers. If it was taken of another, all but
        /// groups and profiles are disposed, and the snapshot's are new: find them by their
        /// <see cref="GraphObject.SavedTag"/>, in <see cref="GetAgents"/> and <see cref="GetObjects{T}"/>.
        /// </para>
        /// </summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* first = snapshot)
            {
                Check(surefoot_graph_restore(Handle, first, (uint)snapshot.Length));
            }
            _events.Clear();
            _listed.Clear();
            foreach (var listed in ListObjects(ref _listedObjects))
            {
                _ = Keep(listed.id) ?? Wrap(listed);
            }
            foreach (var listed in ListAgents(ref _listedAgents))
            {
                var profile = (Profile)_objects[listed.profile.id];
                var agent = Keep(listed.agent.id) as Agent ?? new Agent(this, listed.agent.id, profile) { SavedTag = listed.tag };
                Keep(agent.TargetId);
            }
            foreach (var pair in _objects)
            {
                if (!_listed.Contains(pair.Key))
                {
                    _unlisted.Add(pair.Value);
                }
            }
            _unlisted.ForEach(member => member.Forget());
            _unlisted.Clear();
            Restored?.Invoke();
        }

        /// <summary>Every agent, in an order that a snapshot keeps.</summary>
        public IReadOnlyList<Agent> GetAgents()
        {
            var buffer = Array.Empty<SurefootListedAgent>();
            return ListAgents(ref buffer).ToArray().Select(listed => Find<Agent>(listed.agent.id)).OfType<Agent>().ToArray();
        }

        // Notes that an object is in the graph, and gives what stands for it, if anything ever did and still exists.
        private GraphObject? Keep(ulong id)
        {
            _listed.Add(id);
            if (!_objects.TryGetValue(id, out var member)
                && _retired != null && _retired.Remove(id, out var retired) && retired.TryGetTarget(out member))
            {
                member.Enter(id);
            }
            return member;
        }

        private void Retire(ulong id, GraphObject member)
        {
            if (_retired == null)
            {
                return;
            }
            _retired[id] = new(member);
            if (_retired.Count > _retiredLimit)
            {
                _retired = _retired.Where(pair => pair.Value.TryGetTarget(out _)).ToDictionary(pair => pair.Key, pair => pair.Value);
                _retiredLimit = Math.Max(_retiredLimit, 2 * _retired.Count);
            }
        }

        private ReadOnlySpan<SurefootObject> ListObjects(ref SurefootObject[] buffer)
        {
            uint count;
            Status status;
            do
            {
                fixed (SurefootObject* first = buffer)
                {
                    status = surefoot_graph_objects(Handle, first, (uint)buffer.Length, SizeOf<SurefootObject>(), &count);
                }
            }
            while (Listing.Grow(status, ref buffer, count));
            return buffer.AsSpan(0, (int)count);
        }

        private ReadOnlySpan<SurefootListedAgent> ListAgents(ref SurefootListedAgent[] buffer)
        {
            uint count;
            Status status;
            do
            {
                fixed (SurefootListedAgent* first = buffer)
                {
                    status = surefoot_graph_agents(Handle, first, (uint)buffer.Length, SizeOf<SurefootListedAgent>(), &count);
                }
            }
            while (Listing.Grow(status, ref buffer, count));
            return buffer.AsSpan(0, (int)count);
        }
    }
}
