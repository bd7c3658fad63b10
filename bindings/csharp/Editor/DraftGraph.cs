#nullable enable

using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>A surface's level in edit mode. It is kept between edits, so that each bakes only what it changed.</summary>
    internal sealed class DraftGraph : IDisposable
    {
        private const int RedrawMilliseconds = 50;

        private readonly NavSurface _surface;
        private readonly List<IDisposable?> _contents = new();
        private readonly List<Profile> _held = new();

        public DraftGraph(NavSurface surface) => (_surface, Graph) = (surface, surface.NewGraph());

        public Graph Graph { get; }

        public ProfileCache Profiles { get; } = new();

        public static void CommitWithProgressBar(Graph graph)
        {
            using var cancellation = new CancellationTokenSource();
            var commit = graph.CommitAsync(cancellation: cancellation.Token);
            do
            {
                if (EditorUtility.DisplayCancelableProgressBar("Surefoot", "Baking the level", graph.BakeProgress ?? 0))
                {
                    cancellation.Cancel();
                }
            }
            while (Task.WaitAny(new[] { commit }, RedrawMilliseconds) < 0);
            EditorUtility.ClearProgressBar();
            commit.GetAwaiter().GetResult();
        }

        /// <summary>Reads the open scenes and bakes. Each piece of work goes through <paramref name="attempt"/>.</summary>
        public Dictionary<NavAgent, (Profile Profile, Vector3 Feet)> Update(Action<Component, Action> attempt)
        {
            _contents.ForEach(content => content?.Dispose());
            _contents.Clear();
            _held.ForEach(Profiles.Release);
            _held.Clear();

            _surface.PrepareToRead();
            _contents.Add(LevelPiece.Read(Graph, _surface, _surface));
            foreach (var part in Registry.MembersInScenes<NavPart>(_surface))
            {
                attempt(part, () => _contents.Add(part.Create(_surface, Graph)));
            }
            var bodies = new Dictionary<NavAgent, (Profile, Vector3)>();
            foreach (var agent in Registry.MembersInScenes<NavAgent>(_surface))
            {
                attempt(agent, () =>
                {
                    var (options, feet) = agent.Describe(_surface);
                    bodies.Add(agent, (Hold(options), feet));
                });
            }
            if (bodies.Count == 0)
            {
                Hold(_surface.DescribeDefaultProfile());
            }
            // Each would be baked again at every edit.
            Profiles.DisposeIdle();
            if (_surface.Is3D)
            {
                CommitWithProgressBar(Graph);
            }
            else
            {
                Graph.Commit();
            }
            return bodies;
        }

        public void Dispose() => Graph.Dispose();

        private Profile Hold(ProfileOptions options)
        {
            _held.Add(Profiles.Acquire(Graph, options));
            return _held[^1];
        }
    }
}
