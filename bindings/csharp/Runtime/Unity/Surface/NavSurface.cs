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
        [Tooltip("The layers to bake. Triggers, characters, and what no agent collides with are always left out.")]
        public LayerMask layers = ~0;

        [Tooltip("Bake only what is on and under this object, and not the whole scene.")]
        public bool childrenOnly;

        [Tooltip("Seeds wandering and pauses.")]
        public int seed;

        private readonly List<NavComponent> _members = new();
        private readonly List<NavComponent> _stale = new();
        private readonly Stepper _stepper = new();
        private Graph? _graph;
        [NonSerialized] private Phase _phase;
        [NonSerialized] private bool _hasStepped;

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

        internal TaggedTargets Tagged { get; private set; } = new();

        /// <summary>Whether it is a level of 3D components, and not of 2D ones.</summary>
        internal bool Is3D => Kind == GraphKind.Mesh;

        internal abstract GraphKind Kind { get; }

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

        /// <summary>Takes in the doors and other parts that have changed since the last step.</summary>
        internal void FollowScene()
        {
            SyncPhysics();
            ForEach(_members.FindAll(member => member is NavPart), member => ((NavPart)member).FollowScene());
            Sync();
        }

        internal Graph NewGraph()
        {
            var options = new GraphOptions { Kind = Kind, Axes = Kind == GraphKind.TopDown ? Axes.ZUp : Axes.YUp, Seed = unchecked((ulong)seed) };
            ConfigureGraph(options);
            return new Graph(options);
        }

        /// <summary>The body to draw the level for when there are no agents.</summary>
        internal abstract ProfileOptions DescribeDefaultProfile();

        /// <summary>Shows the physics what has become of transforms, if the level is read from the physics.</summary>
        internal virtual void SyncPhysics()
        {
        }

        /// <summary>Does the work that has been put off: baking, and attaching new and changed components.</summary>
        internal void Sync()
        {
            var bakeIsDue = _bake?.IsOver ?? (_reading != Reading.None || _commit != Commit.None || Level is { IsBehind: true });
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

        /// <summary>Steps every agent, a number of times.</summary>
        private protected void Step(int times, float deltaTime)
        {
            // A query from another script's Awake or Start may have forced a bake before the level was all there.
            _reading = _hasStepped || _reading != Reading.None ? _reading : Reading.AllButSaved;
            for (var i = _members.Count - 1; i >= 0; i = Math.Min(i, _members.Count) - 1)
            {
                _members[i].NoticeChosenSurface();
            }
            SyncPhysics();
            Sync();
            _hasStepped = true;
            Targets.Update();
            _stepper.Prepare(_members);
            for (; times > 0 && Graph is { } graph; times--)
            {
                UpdateRecording(graph);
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
            (_phase, _hasStepped) = (Phase.Ready, false);
            Registry.Add(this);
        }

        protected virtual void OnDisable()
        {
            (_phase, IsRecording) = (Phase.Off, false);
            Registry.Remove(this);
            AbandonBake();
            _graph?.Dispose();
            (_graph, Level, Profiles, Targets, Tagged) = (null, null, new ProfileCache(), new TargetCache(), new TaggedTargets());
        }

        protected virtual void OnValidate() => Rebake();

        private Graph CreateGraph()
        {
            AbandonBake();
            ForgetBodies();
            (_graph, IsRecording) = (NewGraph(), false);
            _graph.EventsLost += count => Debug.LogWarning(
                $"{count} navigation events were lost in one step. Raise EventCapacity in ConfigureGraph.", this);
            (Profiles, Targets, Level, _commit) = (new ProfileCache(), new TargetCache(), new Level(this, _graph), Commit.None);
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
            var stale = _stale.ToLookup(member => member is NavAgent);
            _stale.Clear();
            ForEach(stale[true], member => ((NavAgent)member).Introduce(this));
            if (_bake == null)
            {
                ReadLevel(graph, Level!);
            }
            ForEach(stale[false], member => Reattach(member, graph));
            if (_bake == null && !graph.IsDisposed)
            {
                if (IsOutdatedByAgents())
                {
                    Level!.RereadAll(savedToo: true);
                    MarkGeometryChanged();
                }
                if (_commit == Commit.Now)
                {
                    CommitNow(graph);
                }
            }
            ForEach(stale[true], member => Reattach(member, graph));
            if (_bake == null && !graph.IsDisposed && (_commit == Commit.InBackground || _wantedProfiles.Count > 0))
            {
                BeginBake(graph);
            }
        }

        private void Reattach(NavComponent member, Graph graph)
        {
            _waiting.Remove(member);
            if (member.Surface == this && member.MustWait(this))
            {
                _waiting.Add(member);
            }
            else if (member.Surface == this)
            {
                member.Reattach(this, graph);
            }
        }

        private static void ForEach(IEnumerable<NavComponent> members, Action<NavComponent> work)
        {
            foreach (var member in members)
            {
                Guarded.Run(member, work);
            }
        }
    }
}
