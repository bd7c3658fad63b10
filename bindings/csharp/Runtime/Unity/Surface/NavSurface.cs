#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Bakes a level, and steps every agent on it with one native call, before the game's own scripts run.
    /// </summary>
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(-100)]
    [SuppressMessage("Design", "CA1001", Justification = "Unity has OnDisable in place of Dispose.")]
    public abstract partial class NavSurface : MonoBehaviour
    {
        [Tooltip("The layers to bake. Triggers, dynamic bodies and agents are always left out.")]
        public LayerMask layers = ~0;

        [Tooltip("Bake only what is on and under this object, and not the whole scene.")]
        public bool childrenOnly;

        [Tooltip("Seeds wandering and pauses.")]
        public int seed;

        private readonly List<NavComponent> _members = new();
        private readonly List<NavComponent> _stale = new();
        private readonly Stepper _stepper = new();
        private Graph? _graph;
        private Group? _geometry;
        [NonSerialized] private Phase _phase;
        [NonSerialized] private bool _needsBake;
        [NonSerialized] private bool _needsCommit;
        [NonSerialized] private bool _hasSeenWholeLevel;

        private protected NavSurface()
        {
        }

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

        /// <summary>Whether it is a level of 3D components, and not of 2D ones.</summary>
        internal bool Is3D => Kind == GraphKind.Mesh;

        internal abstract GraphKind Kind { get; }

        /// <summary>
        /// Reads the level again before the next step or query, and bakes what has changed. Agents carry on.
        /// </summary>
        public void Rebake() => (_needsBake, _prefersScene) = (true, _graph != null);

        internal void Admit(NavComponent member)
        {
            _members.Add(member);
            _stale.Add(member);
        }

        internal void Dismiss(NavComponent member, bool forGood)
        {
            _members.Remove(member);
            _stale.Remove(member);
            _waiting.RemoveAll(member.Equals);
            Guarded.Run(member, member => member.Detach(forGood));
        }

        internal void MarkStale(NavComponent member)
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
            var options = new GraphOptions { Kind = Kind, Axes = Kind == GraphKind.TopDown ? Axes.ZUp : Axes.YUp, Seed = unchecked((ulong)seed) };
            ConfigureGraph(options);
            return new Graph(options);
        }

        /// <summary>Adds its geometry to any graph: the editor previews on one of its own.</summary>
        internal abstract Group BakeInto(Graph graph);

        /// <summary>The body to draw the level for when there are no agents.</summary>
        internal abstract ProfileOptions DescribeDefaultProfile();

        /// <summary>Shows the physics what has become of transforms, if the level is read from the physics.</summary>
        internal virtual void SyncPhysics()
        {
        }

        /// <summary>Does the work that has been put off: baking, and attaching new and changed components.</summary>
        internal void Sync()
        {
            var bakeIsDue = _bake?.IsOver ?? (_needsBake || _needsCommit);
            var upToDate = _graph is { IsDisposed: false } && !bakeIsDue && _stale.Count == 0;
            if (upToDate || _phase != Phase.Ready)
            {
                return;
            }
            _phase = Phase.Syncing;
            try
            {
                SyncPhysics();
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

        /// <summary>The level has been read, and is about to be baked.</summary>
        private protected virtual void BeforeCommit(Graph graph)
        {
        }

        /// <summary>Steps every agent, a number of times.</summary>
        private protected void Step(int times, float deltaTime)
        {
            // A query from another script's Awake or Start may have forced a bake before the level was all there.
            _needsBake |= !_hasSeenWholeLevel && !UsesSavedBake;
            _hasSeenWholeLevel = true;
            SyncPhysics();
            Sync();
            Targets.Update();
            _stepper.Prepare(_members);
            for (; times > 0 && Graph is { } graph; times--)
            {
                _stepper.Step(graph, deltaTime);
            }
        }

        /// <summary>
        /// Has the last word on the graph's settings, such as its tolerances and time limits. Leave its kind, axes
        /// and units as they are.
        /// </summary>
        protected virtual void ConfigureGraph(GraphOptions options)
        {
        }

        protected virtual void OnEnable()
        {
            (_phase, _hasSeenWholeLevel) = (Phase.Ready, false);
            Registry.Add(this);
        }

        protected virtual void OnDisable()
        {
            _phase = Phase.Off;
            Registry.Remove(this);
            AbandonBake();
            _graph?.Dispose();
            (_graph, _geometry, Profiles, Targets) = (null, null, new ProfileCache(), new TargetCache());
        }

        protected virtual void OnValidate() => Rebake();

        private Graph CreateGraph()
        {
            AbandonBake();
            (_graph, _prefersScene) = (NewGraph(), false);
            _graph.EventsLost += count => Debug.LogWarning(
                $"{count} navigation events were lost in one step. Raise EventCapacity in ConfigureGraph.", this);
            (Profiles, Targets, _needsBake) = (new ProfileCache(), new TargetCache(), true);
            _stale.Clear();
            _stale.AddRange(_members);
            return _graph;
        }

        private void CatchUp(Graph graph)
        {
            if (_bake is { IsOver: true })
            {
                FinishBake();
            }
            var inBackground = false;
            if (_needsBake && _bake == null)
            {
                inBackground = _request != null || BakesInBackground;
                _geometry?.Dispose();
                _geometry = ReadLevel(graph);
                (_needsBake, _needsCommit) = (false, !inBackground);
                BeforeCommit(graph);
            }
            var stale = _stale.OrderBy(member => member.AttachOrder).ToArray();
            _stale.Clear();
            foreach (var member in stale)
            {
                CommitIf(graph, member.AttachOrder > 0);
                Guarded.Run(member, member => Reattach(member, graph));
            }
            CommitIf(graph, true);
            if (inBackground && !graph.IsDisposed)
            {
                BeginBake(graph);
            }
        }

        private void Reattach(NavComponent member, Graph graph)
        {
            if (_bake != null && member.NeedsBake(this))
            {
                _waiting.Add(member);
                return;
            }
            member.Detach(forGood: false);
            if (member.Surface == this)
            {
                member.Attach(this, graph);
            }
        }

        private void CommitIf(Graph graph, bool due)
        {
            if (due && _needsCommit && !graph.IsDisposed)
            {
                _needsCommit = false;
                graph.Commit();
                HasLevel = true;
            }
        }
    }
}
