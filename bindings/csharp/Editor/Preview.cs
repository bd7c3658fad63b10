#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>
    /// What a surface has baked, copied out for drawing: in play from its own graph, and in edit mode from a draft,
    /// after each edit.
    /// </summary>
    [SuppressMessage("Design", "CA1001", Justification = "Its draft is handed on to the next, and freed by Forget.")]
    internal sealed class Preview
    {
        /// <summary>In play, the seconds that a preview is shown for, at least.</summary>
        private const double Lifetime = 0.5;

        /// <summary>The most of the editor's time that making previews may take.</summary>
        private const double TimeShare = 0.2;

        private static readonly Dictionary<NavSurface, Preview> Recent = new();

        private readonly Dictionary<NavAgent, Reach> _reaches = new();
        private Dictionary<NavAgent, (Profile Profile, Vector3 Feet)> _bodies = new();
        private DraftGraph? _draft;
        private double _keptUntil;
        private int _edits;

        static Preview() => EditorApplication.playModeStateChanged += _ => Forget(_ => true);

        /// <summary>False for the empty one of a surface that has not been asked for its preview.</summary>
        public bool IsMade { get; private set; }

        public List<PolygonSide> Sides { get; } = new();

        public List<SpanPart> Spans { get; } = new();

        public List<LinkPart> Links { get; } = new();

        /// <summary>The waypoints that each enemy has no way to.</summary>
        public List<(EnemyLocomotion Enemy, Transform Waypoint, Vector3 Position)> OutOfReach { get; } = new();

        /// <summary>Why something could not be baked.</summary>
        public List<string> Problems { get; } = new();

        /// <summary>A 3D bake may take long, so in edit mode it is made only when <see cref="Make"/> is called.</summary>
        public static Preview Of(NavSurface surface)
        {
            Forget(old => old == null);
            var preview = Recent.GetValueOrDefault(surface);
            if (IsOnRequest(surface))
            {
                return preview ?? new Preview();
            }
            var isCurrent = preview != null &&
                (EditorApplication.timeSinceStartup < preview._keptUntil || (!Application.isPlaying && preview._edits == Edits.Count));
            return isCurrent ? preview! : Make(surface);
        }

        public static Preview Make(NavSurface surface)
        {
            var start = EditorApplication.timeSinceStartup;
            var preview = Recent[surface] = new Preview { IsMade = true, _edits = Edits.Count, _draft = Recent.GetValueOrDefault(surface)?._draft };
            preview.Try(surface, () => preview.Read(surface));
            preview._keptUntil = start + Math.Max(Application.isPlaying ? Lifetime : 0, (EditorApplication.timeSinceStartup - start) / TimeShare);
            return preview;
        }

        /// <summary>The preview of an agent's surface, which may be in any open scene.</summary>
        public static Preview? Around(Component enemy) =>
            enemy.TryGetComponent<NavAgent>(out var agent) && (agent.IsRegistered ? agent.Surface : Registry.SurfaceInScenes(agent)) is { } surface
                ? Of(surface)
                : null;

        public static bool IsOnRequest(NavSurface surface) => surface.Is3D && !Application.isPlaying;

        /// <summary>Null for an agent that is not in this preview.</summary>
        public Reach? ReachOf(NavAgent agent)
        {
            if (!_reaches.ContainsKey(agent) && _bodies.TryGetValue(agent, out var body) && !body.Profile.IsDisposed)
            {
                Try(agent, () => _reaches.Add(agent, new Reach(body.Profile, body.Feet)));
            }
            return _reaches.GetValueOrDefault(agent);
        }

        private static void Forget(Func<NavSurface, bool> which)
        {
            foreach (var surface in Recent.Keys.Where(which).ToList())
            {
                Recent.Remove(surface, out var preview);
                preview._draft?.Dispose();
            }
        }

        private void Read(NavSurface surface)
        {
            if (!Application.isPlaying)
            {
                _draft = _draft is { Graph: { IsDisposed: false } } ? _draft : new DraftGraph(surface);
                _bodies = _draft.Update(Try);
                Copy(_draft.Profiles.InUse);
            }
            else if (surface.Graph != null && surface.HasLevel)
            {
                _bodies = Registry.MembersInScenes<NavAgent>(surface)
                    .Where(agent => agent.Surface == surface && agent.Connected != null)
                    .ToDictionary(agent => agent, agent => (agent.Connected!.Profile, agent.Status.Position.ToUnity3D()));
                Copy(surface.Profiles.InUse);
            }
            foreach (var (agent, (profile, feet)) in _bodies)
            {
                if (agent.TryGetComponent<EnemyLocomotion>(out var enemy))
                {
                    Try(agent, () => OutOfReach.AddRange(enemy.OutOfReach(agent, profile, feet).Select(point => (enemy, point.Waypoint, point.Position))));
                }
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

        // Previews are made often, so their faults go to the inspector and not to the console.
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
