#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    // Where its geometry comes from, the scene or a saved bake, and when that is read and committed.
    public abstract partial class NavSurface : ILevelSource
    {
        internal const string StaleBake = "The saved bake is stale: the level has changed since. Press Save Bake.";

        [Tooltip("A bake made with Save Bake. With one, the level is loaded at the start, and not baked.")]
        public TextAsset? savedBake;

        [NonSerialized] private Reading _reading;
        [NonSerialized] private Commit _commit;

        /// <summary>How the last reading of the whole level was committed, which goes for what follows from it too.</summary>
        [NonSerialized] private Commit _lastCommit;

        private enum Reading
        {
            None,
            AllButSaved,
            All,
        }

        private enum Commit
        {
            None,
            InBackground,
            Now,
        }

        /// <summary>Whether the geometry in use came from <see cref="savedBake"/>.</summary>
        public bool UsesSavedBake => Level?[this]?.IsSaved ?? false;

        TextAsset? ILevelSource.SavedBake { get => savedBake; set => savedBake = value; }

        /// <summary>Null while it has no graph.</summary>
        internal Level? Level { get; private set; }

        /// <summary>Whether a saved bake is compared with the scene before it is used.</summary>
        internal virtual bool ChecksSavedBakes => true;

        /// <summary>Whether a rebake that is not asked for as a task runs on another thread too.</summary>
        private protected virtual bool RebakesInBackground => false;

        /// <summary>
        /// Reads the level and its rooms again before the next step or query, and bakes what has changed. Agents carry
        /// on. It may be called right after Destroy.
        /// </summary>
        public void Rebake() => _reading = Reading.All;

        /// <summary>Whether the scene's geometry differs from that of <see cref="savedBake"/>. It bakes nothing.</summary>
        /// <exception cref="SurefootException">The saved bake is damaged, or is another kind of surface's.</exception>
        public bool IsSavedBakeStale()
        {
            PrepareToRead();
            return LevelPiece.IsStale(this, this);
        }

        void ILevelSource.Read(LevelPiece piece, NavSurface surface) => Read(piece);

        /// <summary>Before its geometry is read into a graph other than its own, as the editor does.</summary>
        internal void PrepareToRead()
        {
            SyncPhysics();
            if (_graph == null)
            {
                ForgetBodies();
                NoteSettings();
                Registry.MembersInScenes<NavAgent>(this).ForEach(agent => agent.Introduce(this));
            }
        }

        internal void MarkGeometryChanged() => Schedule(DefersBakes ? Commit.InBackground : Commit.Now);

        internal IEnumerable<T> FindInScope<T>() where T : Component =>
            (childrenOnly ? new[] { gameObject } : gameObject.scene.GetRootGameObjects())
                .Where(root => root.activeInHierarchy)
                .SelectMany(root => root.GetComponentsInChildren<T>());

        internal bool IsInScope(Component component) =>
            childrenOnly ? component.transform.IsChildOf(transform) : component.gameObject.scene == gameObject.scene;

        /// <summary>Adds the geometry of its scene.</summary>
        private protected abstract void Read(LevelPiece piece);

        /// <summary>Takes up its settings, before the whole level is read.</summary>
        private protected virtual void NoteSettings()
        {
        }

        /// <summary>Forgets what it has noted of its agents, for a new graph.</summary>
        private protected virtual void ForgetBodies()
        {
        }

        /// <summary>Whether the level is to be read again because of the agents that have joined.</summary>
        private protected virtual bool IsOutdatedByAgents() => false;

        /// <summary>False if reading the scene would lose geometry that the saved bake has.</summary>
        private protected virtual bool CanReadScene() => true;

        /// <summary>The level has been read, and is about to be baked.</summary>
        private protected virtual void BeforeCommit(Graph graph)
        {
        }

        private void Schedule(Commit commit) => _commit = commit > _commit ? commit : _commit;

        private void ReadLevel(Graph graph, Level level)
        {
            var (reading, isFirst) = (_reading, level[this] == null);
            _reading = Reading.None;
            if (isFirst || reading != Reading.None)
            {
                NoteSettings();
                if (isFirst)
                {
                    level.Add(this);
                }
                else
                {
                    level.RereadAll(savedToo: reading == Reading.All && (!UsesSavedBake || CanReadScene()));
                }
                _lastCommit = HasThreads && (_request != null || RebakesInBackground) ? Commit.InBackground : Commit.Now;
                Schedule(_lastCommit);
                BeforeCommit(graph);
            }
            if (level.CatchUp())
            {
                Schedule(Is3D ? _lastCommit : Commit.Now);
            }
        }
    }
}
