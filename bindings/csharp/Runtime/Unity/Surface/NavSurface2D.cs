#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Bakes the 2D colliders of its scene, and steps every agent on them with one native call in each FixedUpdate,
    /// before the game's own scripts run.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Surface 2D")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(-100)]
    [SuppressMessage("Design", "CA1001", Justification = "Unity has OnDisable in place of Dispose.")]
    public class NavSurface2D : MonoBehaviour
    {
        [Tooltip("The layers to bake. Triggers, dynamic bodies and agents are always left out.")]
        public LayerMask layers = ~0;

        [Tooltip("Bake only the colliders on and under this object, and not those of the whole scene.")]
        public bool childrenOnly;

        [Tooltip("Seeds wandering and pauses.")]
        public int seed;

        private readonly List<NavComponent2D> _members = new();
        private readonly List<NavComponent2D> _stale = new();
        private readonly Stepper _stepper = new();
        private Graph? _graph;
        private Group? _geometry;
        [NonSerialized] private Phase _phase;
        [NonSerialized] private bool _needsBake;
        [NonSerialized] private bool _needsCommit;
        [NonSerialized] private bool _hasStepped;

        private enum Phase
        {
            Off,
            Ready,
            Syncing,
        }

        /// <summary>The native graph, baked and up to date, for queries. Null while the surface is disabled.</summary>
        public Graph? Graph
        {
            get
            {
                Sync();
                return _graph;
            }
        }

        internal ProfileCache Profiles { get; private set; } = new();

        internal TargetCache Targets { get; private set; } = new();

        /// <summary>
        /// Reads the colliders again, before the next step or query. Agents carry on. For a part of the level that
        /// comes and goes, a <see cref="NavRoom2D"/> is cheaper.
        /// </summary>
        public void Rebake() => _needsBake = true;

        internal void Admit(NavComponent2D member)
        {
            _members.Add(member);
            _stale.Add(member);
        }

        internal void Dismiss(NavComponent2D member, bool forGood)
        {
            _members.Remove(member);
            _stale.Remove(member);
            Guarded.Run(member, member => member.Detach(forGood));
        }

        internal void MarkStale(NavComponent2D member)
        {
            if (!_stale.Contains(member))
            {
                _stale.Add(member);
            }
        }

        internal void MarkGeometryChanged() => _needsCommit = true;

        internal IEnumerable<T> FindInScope<T>() where T : Component =>
            (childrenOnly ? new[] { gameObject } : gameObject.scene.GetRootGameObjects())
                .Where(root => root.activeInHierarchy)
                .SelectMany(root => root.GetComponentsInChildren<T>());

        internal Graph NewGraph()
        {
            var options = new GraphOptions { Seed = unchecked((ulong)seed) };
            ConfigureGraph(options);
            return new Graph(options);
        }

        internal Group BakeInto(Graph graph) => ColliderBaker.Bake(graph, FindInScope<Collider2D>(), layers, null);

        /// <summary>Does the work that has been put off: baking, and attaching new and changed components.</summary>
        internal void Sync()
        {
            var upToDate = _graph is { IsDisposed: false } && !_needsBake && !_needsCommit && _stale.Count == 0;
            if (upToDate || _phase != Phase.Ready)
            {
                return;
            }
            _phase = Phase.Syncing;
            try
            {
                Physics2D.SyncTransforms();
                CatchUp(_graph is { IsDisposed: false } ? _graph : CreateGraph());
            }
            catch (Exception error)
            {
                // Without its library or its level it can do nothing, so it says so once.
                Debug.LogException(error, this);
                enabled = false;
            }
            _phase = _phase == Phase.Syncing ? Phase.Ready : _phase;
        }

        /// <summary>
        /// Has the last word on the graph's settings, such as its tolerances and time limits. Leave its axes and
        /// units as they are.
        /// </summary>
        protected virtual void ConfigureGraph(GraphOptions options)
        {
        }

        protected virtual void OnEnable()
        {
            (_phase, _hasStepped) = (Phase.Ready, false);
            Registry.Add(this);
        }

        protected virtual void FixedUpdate()
        {
            // A query from another script's Awake or Start may have forced a bake before the level was all there.
            _needsBake |= !_hasStepped;
            _hasStepped = true;
            // Until this, rigidbodies and colliders are where they were before Update moved their transforms.
            Physics2D.SyncTransforms();
            Sync();
            Targets.Update();
            _stepper.Prepare(_members);
            if (Graph is { } graph)
            {
                _stepper.Step(graph);
            }
        }

        protected virtual void OnDisable()
        {
            _phase = Phase.Off;
            Registry.Remove(this);
            _graph?.Dispose();
            (_graph, _geometry, Profiles, Targets) = (null, null, new ProfileCache(), new TargetCache());
        }

        protected virtual void OnValidate() => Rebake();

        private Graph CreateGraph()
        {
            _graph = NewGraph();
            _graph.EventsLost += count => Debug.LogWarning(
                $"{count} navigation events were lost in one step. Raise EventCapacity in ConfigureGraph.", this);
            (Profiles, Targets, _needsBake) = (new ProfileCache(), new TargetCache(), true);
            _stale.Clear();
            _stale.AddRange(_members);
            return _graph;
        }

        private void CatchUp(Graph graph)
        {
            if (_needsBake)
            {
                _geometry?.Dispose();
                _geometry = BakeInto(graph);
                (_needsBake, _needsCommit) = (false, true);
            }
            var stale = _stale.OrderBy(member => member.AttachOrder).ToArray();
            _stale.Clear();
            foreach (var member in stale)
            {
                CommitIf(graph, member.AttachOrder > 0);
                Guarded.Run(member, member =>
                {
                    member.Detach(forGood: false);
                    if (member.Surface == this)
                    {
                        member.Attach(this, graph);
                    }
                });
            }
            CommitIf(graph, true);
        }

        private void CommitIf(Graph graph, bool due)
        {
            if (due && _needsCommit && !graph.IsDisposed)
            {
                _needsCommit = false;
                graph.Commit();
            }
        }
    }
}
