#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>
    /// What a surface has baked, copied out for drawing. In edit mode it bakes a graph of its own and frees it at
    /// once, so nothing native outlives a call.
    /// </summary>
    internal sealed class Preview
    {
        /// <summary>Seconds that a preview is shown for, at least, before it is made again.</summary>
        private const double Lifetime = 0.5;

        /// <summary>
        /// On a large level it lives longer, so that baking takes at most this share of the editor's time.
        /// </summary>
        private const double BakingShare = 0.05;

        private const int RedrawMilliseconds = 50;

        private static readonly Dictionary<NavSurface, Preview> Recent = new();

        /// <summary>Null for one that was asked for, which lasts until play begins.</summary>
        private double? _expires;

        /// <summary>False for the empty one of a surface that has not been asked for its preview.</summary>
        public bool IsMade { get; private set; }

        public List<PolygonSide> Sides { get; } = new();

        public List<SpanPart> Spans { get; } = new();

        public List<LinkPart> Links { get; } = new();

        /// <summary>The waypoints that each enemy has no way to.</summary>
        public List<(EnemyLocomotion Enemy, Transform Waypoint)> OutOfReach { get; } = new();

        /// <summary>Why something could not be baked.</summary>
        public List<string> Problems { get; } = new();

        /// <summary>A 3D bake may take long, so in edit mode it is shown only once <see cref="Make"/> is called.</summary>
        public static Preview Of(NavSurface surface)
        {
            var now = EditorApplication.timeSinceStartup;
            foreach (var old in Recent.Where(entry => entry.Key == null || entry.Value.HasExpired(now)).ToArray())
            {
                Recent.Remove(old.Key);
            }
            return Recent.TryGetValue(surface, out var preview) ? preview : IsOnRequest(surface) ? new Preview() : Make(surface);
        }

        public static Preview Make(NavSurface surface)
        {
            var (preview, start) = (Recent[surface] = new Preview { IsMade = true }, EditorApplication.timeSinceStartup);
            preview.Try(surface, () => preview.Read(surface));
            var end = EditorApplication.timeSinceStartup;
            preview._expires = IsOnRequest(surface) ? default(double?) : end + Math.Max(Lifetime, (end - start) / BakingShare);
            return preview;
        }

        /// <summary>The preview of the surface in an agent's scene, if there is one.</summary>
        public static Preview? Around(Component enemy)
        {
            var (scene, is3D) = (enemy.gameObject.scene, enemy.TryGetComponent<NavAgent3D>(out _));
            var roots = scene.IsValid() ? scene.GetRootGameObjects() : Array.Empty<GameObject>();
            var surface = roots.SelectMany(root => root.GetComponentsInChildren<NavSurface>()).FirstOrDefault(found => found.Is3D == is3D);
            return surface != null ? Of(surface) : null;
        }

        public static bool IsOnRequest(NavSurface surface) => surface.Is3D && !Application.isPlaying;

        public static void CommitWithProgressBar(Graph graph)
        {
            using var cancellation = new CancellationTokenSource();
            var commit = graph.CommitAsync(cancellation: cancellation.Token);
            do
            {
                if (EditorUtility.DisplayCancelableProgressBar("Surefoot", "Baking the navigation mesh", graph.BakeProgress ?? 0))
                {
                    cancellation.Cancel();
                }
            }
            while (Task.WaitAny(new[] { commit }, RedrawMilliseconds) < 0);
            EditorUtility.ClearProgressBar();
            commit.GetAwaiter().GetResult();
        }

        public static IEnumerable<T> Enabled<T>(NavSurface surface) where T : NavComponent =>
            surface.gameObject.scene.GetRootGameObjects()
                .SelectMany(root => root.GetComponentsInChildren<T>())
                .Where(component => component.Is3D == surface.Is3D && component.enabled && component.gameObject.activeInHierarchy);

        private bool HasExpired(double now) => _expires is { } time ? time <= now : Application.isPlaying;

        private void Read(NavSurface surface)
        {
            if (surface.Graph == null)
            {
                ReadOwnBake(surface);
            }
            else if (surface.HasLevel)
            {
                foreach (var agent in Enabled<NavAgent>(surface))
                {
                    if (agent.Surface == surface && agent.Native is { } native)
                    {
                        CheckWaypoints(agent, native.Profile, native.GetStatus().Position.ToUnity3D());
                    }
                }
                Copy(surface.Profiles.InUse);
            }
        }

        private void ReadOwnBake(NavSurface surface)
        {
            // A 3D surface that is switched off in play mode is not worth a stall.
            if (surface.Is3D && Application.isPlaying)
            {
                return;
            }
            surface.SyncPhysics();
            using var graph = surface.NewGraph();
            surface.BakeInto(graph);
            foreach (var part in Enabled<NavPart>(surface))
            {
                Try(part, () => part.Create(surface, graph));
            }
            var (profiles, bodies) = (new ProfileCache(), new List<(NavAgent Agent, Profile Profile, Vector3 Feet)>());
            foreach (var agent in Enabled<NavAgent>(surface))
            {
                Try(agent, () =>
                {
                    var (options, feet) = agent.Describe(surface);
                    bodies.Add((agent, profiles.Acquire(graph, options), feet));
                });
            }
            if (bodies.Count == 0)
            {
                profiles.Acquire(graph, surface.DescribeDefaultProfile());
            }
            if (surface.Is3D)
            {
                CommitWithProgressBar(graph);
            }
            else
            {
                graph.Commit();
            }
            bodies.ForEach(body => Try(body.Agent, () => CheckWaypoints(body.Agent, body.Profile, body.Feet)));
            Copy(profiles.InUse);
        }

        private void CheckWaypoints(NavAgent agent, Profile profile, Vector3 feet)
        {
            if (agent.TryGetComponent<EnemyLocomotion>(out var enemy))
            {
                OutOfReach.AddRange(enemy.OutOfReach(profile, feet).Select(point => (enemy, point)));
            }
        }

        private void Copy(IEnumerable<Profile> profiles)
        {
            foreach (var profile in profiles)
            {
                if (profile.Graph.Kind == GraphKind.Side)
                {
                    Spans.AddRange(profile.GetSpans());
                }
                else
                {
                    Sides.AddRange(profile.GetPolygons());
                }
                Links.AddRange(profile.GetLinks());
            }
        }

        // A preview is made twice a second, so its faults go to the inspector and not to the console.
        private void Try(Component subject, Action work)
        {
            try
            {
                work();
            }
            catch (Exception error)
            {
                Problems.Add($"{subject.name}: {error.Message}");
            }
        }
    }
}
