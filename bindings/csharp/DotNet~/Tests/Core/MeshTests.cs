#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Threading;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class MeshTests : IDisposable
    {
        private static readonly int[] Square = { 0, 1, 2, 0, 2, 3 };

        private readonly Graph _graph = new(new GraphOptions { Kind = GraphKind.Mesh });
        private readonly Profile _person;

        public MeshTests()
        {
            _person = _graph.CreateProfile(ProfileOptions.Person());
            _graph.AddTriangles(Corners(12), Square, new byte[] { 3 });
            _graph.Commit();
        }

        public void Dispose() => _graph.Dispose();

        [Test]
        public void Smoke_queries_find_points_edges_and_turned_solids()
        {
            That(!_person.TryGetNearestPoint(new(6, 3, 6), 2, out _));
            That(_person.TryGetNearestPoint(new(6, 3, 6), 4, out var point) && point is { Areas: 1 << 3, Normal: null });
            That(_person.TryGetNearestEdge(new(6, 0, 10), out var edge) && edge.Normal!.Value.Z < -0.9f);
            Near(1.5f, edge.Distance, 0.3f);
            _graph.AddSolid(new SolidOptions { Min = new(5.5f, 0, 3), Max = new(6.5f, 3, 9), Yaw = 90, Area = Library.NotWalkable });
            _graph.Commit();
            Near(2.5f, LookAcross(_person).Position.X, 0.3f);
        }

        [Test]
        public void An_obstacle_closes_polygons_unless_it_never_carves()
        {
            var options = new ObstacleOptions { Min = new(5, 0, 5), Max = new(7, 2, 7), Form = VolumeForm.Cylinder, Carving = Carving.Never };
            _graph.CreateObstacle(options);
            That(_person.GetPolygons().All(side => side.Island != null));
            options.Carving = Carving.Always;
            _graph.CreateObstacle(options);
            That(_person.GetPolygons().Any(side => side.Island == null && float.IsInfinity(side.CostFactor)));
            Near(4.5f, LookAcross(_person).Position.X);
        }

        [Test]
        public void A_top_down_floor_has_holes()
        {
            using var graph = new Graph(new GraphOptions { Kind = GraphKind.TopDown });
            graph.AddFloor(Corners(12), new[] { Array.ConvertAll(Corners(2), corner => corner + new Vector3(5, 0, 5)) });
            graph.Commit();
            Near(4.5f, LookAcross(graph.CreateProfile(ProfileOptions.Person())).Position.X, 0.01f);
        }

        [Test]
        public void Bad_input_is_refused_by_cause()
        {
            Throws<ArgumentException>(() => _graph.AddTriangles(Corners(1), new[] { 0, 1 }), "three indices");
            Throws<SurefootException>(() => _graph.AddTriangles(Corners(1), new[] { 0, 1, -1 }), "only 4 vertices");
            Throws<SurefootException>(() => _graph.AddFloor(Corners(1)), "floors");
            var agent = _graph.CreateAgent(_person, new AgentOptions());
            Throws<SurefootException>(() => agent.SetHandling(new HandlingOptions { Priority = 100 }), "priority");
        }

        [Test]
        public void A_bake_on_another_thread_reports_rising_progress_and_publishes()
        {
            var seen = new List<float>();
            _graph.AddTriangles(Corners(300), Square);
            _graph.CommitAsync(new Reporter(seen.Add)).Wait();
            That(seen.Count > 1 && seen[^1] == 1 && seen.SequenceEqual(seen.OrderBy(fraction => fraction)), string.Join(" ", seen));
            That(_person.CanReach(new(1, 0, 1), new(250, 0, 250)) && _graph.BakeProgress == null && !_graph.CancelBake());
        }

        [Test("before"), Test("during")]
        public void A_cancelled_bake_leaves_the_level_as_it_was(string when)
        {
            using var source = new CancellationTokenSource();
            _graph.AddTriangles(Corners(2000), Square);
            if (when == "before")
            {
                source.Cancel();
            }
            var bake = _graph.CommitAsync(new Reporter(_ => source.Cancel()), source.Token);
            Throws<OperationCanceledException>(bake.GetAwaiter().GetResult);
            That(bake.IsCanceled && _person.CanReach(new(1, 0, 1), new(9, 0, 9)) && !_person.CanReach(new(1, 0, 1), new(20, 0, 20)));
        }

        [Test]
        public void Disposing_a_graph_cancels_its_bake()
        {
            _graph.AddTriangles(Corners(2000), Square);
            var bake = _graph.CommitAsync();
            SpinWait.SpinUntil(() => _graph.BakeProgress != null || bake.IsCompleted);
            _graph.Dispose();
            Throws<OperationCanceledException>(bake.GetAwaiter().GetResult);
        }

        private static Vector3[] Corners(float side) => new Vector3[] { new(0, 0, 0), new(0, 0, side), new(side, 0, side), new(side, 0, 0) };

        private static MeshPoint LookAcross(Profile profile)
        {
            That(profile.TryRaycast(new(1, 0, 6), new(11, 0, 6), out var end));
            return end;
        }

        /// <summary>Unlike <see cref="Progress{T}"/>, it reports at once and in order.</summary>
        private sealed class Reporter : IProgress<float>
        {
            private readonly Action<float> _report;

            public Reporter(Action<float> report) => _report = report;

            public void Report(float value) => _report(value);
        }
    }
}
