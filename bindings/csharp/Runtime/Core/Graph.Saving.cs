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
        // Enough bytes for most levels. One that needs more is saved twice, which is slow.
        private const int SavedRoom = 8 << 20;

        private Graph(SurefootGraph handle, int shutdowns)
        {
            SurefootGraphOptions options;
            Check(surefoot_graph_options(handle, &options, SizeOf<SurefootGraphOptions>()));
            (_handle, _shutdowns, Kind) = (handle, shutdowns, (GraphKind)options.kind);
        }

        /// <summary>
        /// Creates a committed graph from <see cref="Save"/>d bytes, without baking. Find what is in it with
        /// <see cref="GetObjects{T}"/>. An object with a <see cref="GraphObject.SavedTag"/> has that as its tag too.
        /// </summary>
        public static Graph Load(ReadOnlySpan<byte> bytes, int threads = 1)
        {
            Library.Load();
            var shutdowns = Library.Shutdowns;
            SurefootGraph handle;
            fixed (byte* first = bytes)
            {
                Check(surefoot_graph_load(first, (uint)bytes.Length, (uint)threads, &handle));
            }
            var graph = new Graph(handle, shutdowns);
            foreach (var listed in graph.ListObjects())
            {
                if (graph.Wrap(listed) is { } member && listed.tag != 0)
                {
                    member.Tag = listed.tag;
                }
            }
            return graph;
        }

        /// <summary>
        /// The committed level as bytes: options, geometry, placed objects, profiles and all that was baked. Agents,
        /// and each <see cref="GraphObject.Tag"/>, are left out.
        /// </summary>
        public byte[] Save() =>
            Listing.Read<byte>((bytes, capacity, count) => surefoot_graph_save(Handle, (byte*)bytes, capacity, count), SavedRoom);

        /// <summary>
        /// Adds the geometry of a saved graph as a room. From the next commit on, a profile that was saved with it
        /// takes its bake, and only the parts near other geometry are baked again. Its placed objects are left out.
        /// </summary>
        public Group AddSaved(ReadOnlySpan<byte> bytes)
        {
            var room = CreateGroup();
            try
            {
                fixed (byte* first = bytes)
                {
                    Check(surefoot_graph_add_saved(Handle, room.Handle, first, (uint)bytes.Length));
                }
                return room;
            }
            catch (SurefootException)
            {
                room.Dispose();
                throw;
            }
        }

        /// <summary>The objects of one kind, other than agents, in an order that saving and loading keeps.</summary>
        public IReadOnlyList<T> GetObjects<T>() where T : GraphObject =>
            ListObjects().Select(listed => Find<T>(listed.id)).OfType<T>().ToArray();

        private SurefootObject[] ListObjects()
        {
            var buffer = Array.Empty<SurefootObject>();
            return ListObjects(ref buffer).ToArray();
        }

        private GraphObject? Wrap(SurefootObject listed)
        {
            var member = Create(listed);
            if (member != null)
            {
                member.SavedTag = listed.tag;
            }
            return member;
        }

        private GraphObject? Create(SurefootObject listed) => listed.kind switch
        {
            SurefootObjectKind.Group => new Group(this, listed.id),
            SurefootObjectKind.Profile => new Profile(this, listed.id),
            SurefootObjectKind.Link => new Link(this, listed.id),
            SurefootObjectKind.Obstacle => new Obstacle(this, listed.id),
            SurefootObjectKind.Area => new Area(this, listed.id),
            SurefootObjectKind.Platform => new Platform(this, listed.id),
            SurefootObjectKind.Waypoints => new Waypoints(this, listed.id),
            SurefootObjectKind.Target => new Target(this, listed.id),
            _ => null,
        };
    }
}
