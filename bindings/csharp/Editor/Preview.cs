#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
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

        private static readonly Dictionary<NavSurface2D, Preview> Recent = new();

        private double _expires;

        public List<SpanPart> Spans { get; } = new();

        public List<LinkPart> Links { get; } = new();

        /// <summary>The waypoints that each enemy has no way to.</summary>
        public List<(EnemyLocomotion Enemy, Transform Waypoint)> OutOfReach { get; } = new();

        /// <summary>Why something could not be baked.</summary>
        public List<string> Problems { get; } = new();

        public static Preview Of(NavSurface2D surface)
        {
            var start = EditorApplication.timeSinceStartup;
            foreach (var old in Recent.Where(entry => entry.Value._expires <= start).ToArray())
            {
                Recent.Remove(old.Key);
            }
            if (!Recent.TryGetValue(surface, out var preview))
            {
                Recent.Add(surface, preview = new Preview());
                preview.Try(surface, () => preview.Read(surface));
                var end = EditorApplication.timeSinceStartup;
                preview._expires = end + Math.Max(Lifetime, (end - start) / BakingShare);
            }
            return preview;
        }

        /// <summary>The preview of the surface in a component's scene, if there is one.</summary>
        public static Preview? Around(Component component)
        {
            var scene = component.gameObject.scene;
            var roots = scene.IsValid() ? scene.GetRootGameObjects() : Array.Empty<GameObject>();
            var surface = roots.SelectMany(root => root.GetComponentsInChildren<NavSurface2D>()).FirstOrDefault();
            return surface != null ? Of(surface) : null;
        }

        private static IEnumerable<T> Enabled<T>(NavSurface2D surface) where T : Behaviour =>
            surface.gameObject.scene.GetRootGameObjects()
                .SelectMany(root => root.GetComponentsInChildren<T>())
                .Where(component => component.enabled && component.gameObject.activeInHierarchy);

        private void Read(NavSurface2D surface)
        {
            if (surface.Graph != null)
            {
                foreach (var agent in Enabled<NavAgent2D>(surface))
                {
                    if (agent.Native is { } native)
                    {
                        CheckWaypoints(agent, native.Profile, native.GetStatus().Position.ToUnity());
                    }
                }
                Copy(surface.Profiles.InUse);
                return;
            }
            Physics2D.SyncTransforms();
            using var graph = surface.NewGraph();
            surface.BakeInto(graph);
            foreach (var part in Enabled<NavPart2D>(surface))
            {
                Try(part, () => part.Create(surface, graph));
            }
            graph.Commit();
            var profiles = new ProfileCache();
            foreach (var agent in Enabled<NavAgent2D>(surface))
            {
                var shape = new BodyShape(agent.gameObject);
                Try(agent, () => CheckWaypoints(agent, profiles.Acquire(graph, agent.DescribeProfile(shape)), shape.Feet));
            }
            Copy(profiles.InUse.Any() ? profiles.InUse : new[] { graph.CreateProfile(new ProfileOptions()) });
        }

        private void CheckWaypoints(NavAgent2D agent, Profile profile, Vector2 feet)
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
                Spans.AddRange(profile.GetSpans());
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
