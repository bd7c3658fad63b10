#nullable enable

using System;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// A kind of body and what it can do, and the queries that depend on it. It cannot be disposed while an agent
    /// uses it.
    /// </summary>
    public sealed unsafe partial class Profile : GraphObject
    {
        internal Profile(Graph graph, ulong id) : base(graph, id)
        {
        }

        internal SurefootProfile Handle => new() { id = Id };

        /// <summary>What it was created from.</summary>
        public ProfileOptions GetOptions()
        {
            SurefootProfileOptions raw;
            Check(surefoot_profile_options(Graph.Handle, Handle, &raw, SizeOf<SurefootProfileOptions>()));
            return new ProfileOptions { Raw = raw };
        }

        /// <summary>
        /// Finds the cheapest path, or the path to the closest reachable point. Use one <paramref name="path"/>
        /// again and again, and nothing is allocated.
        /// </summary>
        public PathKind FindPath(Vector3 from, Vector3 to, NavPath path)
        {
            SurefootPath summary;
            Status status;
            do
            {
                var buffer = NotNull(path, nameof(path)).Buffer;
                fixed (PathPoint* points = buffer)
                {
                    status = surefoot_graph_find_path(
                        Graph.Handle, Handle, from, to, (SurefootPathPoint*)points, (uint)buffer.Length,
                        SizeOf<PathPoint>(), &summary, SizeOf<SurefootPath>());
                }
            }
            while (!path.Accept(status, summary));
            return path.Kind;
        }

        /// <summary>Whether a complete path exists. It does not search for one.</summary>
        public bool CanReach(Vector3 from, Vector3 to)
        {
            uint reachable;
            Check(surefoot_graph_can_reach(Graph.Handle, Handle, from, to, &reachable));
            return reachable != 0;
        }

        /// <summary>Finds the point closest to <paramref name="to"/> that can be reached.</summary>
        public bool TryGetClosestReachable(Vector3 from, Vector3 to, out Vector3 point)
        {
            SurefootVec3 result = default;
            uint found;
            Check(surefoot_graph_closest_reachable(Graph.Handle, Handle, from, to, &result, &found));
            point = result;
            return found != 0;
        }

        /// <summary>Finds where this body can stand near a position, preferring the floor under it.</summary>
        public bool TryGetStandablePoint(Vector3 position, out Vector3 point)
        {
            SurefootVec3 result = default;
            uint found;
            Check(surefoot_graph_standable_point(Graph.Handle, Handle, position, &result, &found));
            point = result;
            return found != 0;
        }

        /// <summary>Finds the reachable goal with the cheapest path.</summary>
        public bool TryGetNearestGoal(Vector3 from, ReadOnlySpan<Vector3> goals, out int index, out float cost)
        {
            SurefootNearestGoal nearest = default;
            uint found;
            fixed (Vector3* first = goals)
            {
                Check(surefoot_graph_nearest_goal(
                    Graph.Handle, Handle, from, (SurefootVec3*)first, (uint)goals.Length, &nearest, &found));
            }
            (index, cost) = ((int)nearest.index, nearest.cost);
            return found != 0;
        }

        /// <summary>Chooses a point that can be reached.</summary>
        public bool TryGetRandomPoint(Vector3 from, RandomOptions options, out Vector3 point)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootVec3 result = default;
            uint found;
            Check(surefoot_graph_random_point(Graph.Handle, Handle, from, &raw, &result, &found));
            point = result;
            return found != 0;
        }

        /// <summary>
        /// Finds the cheapest place to get to that is between two distances from a point, and perhaps in sight of it. The
        /// way there does not pass the point. False if the start is not near any surface.
        /// </summary>
        public bool TryGetBestPlace(Vector3 from, PlaceOptions options, out BestPlace place)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootBestPlace result = default;
            uint found;
            Check(surefoot_graph_best_place(Graph.Handle, Handle, from, &raw, &result, &found));
            place = new BestPlace(result);
            return found != 0;
        }

        /// <summary>Lists where this body can walk in side view, for drawing.</summary>
        public SpanPart[] GetSpans() => Listing.Read<SpanPart>((parts, capacity, count) =>
            surefoot_profile_spans(Graph.Handle, Handle, (SurefootSpanPart*)parts, capacity, SizeOf<SpanPart>(), count));

        /// <summary>Lists this body's jumps, falls and other links, for drawing.</summary>
        public LinkPart[] GetLinks() => Listing.Read<LinkPart>((parts, capacity, count) =>
            surefoot_profile_links(Graph.Handle, Handle, (SurefootLinkPart*)parts, capacity, SizeOf<LinkPart>(), count));

        private protected override Status Destroy() => surefoot_profile_destroy(Graph.Handle, Handle);
    }
}
