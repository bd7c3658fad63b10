#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    // Starts from a bake that the editor saved, instead of reading and baking the scene.
    public abstract partial class NavSurface
    {
        internal const string StaleBake = "The saved bake is stale: the level has changed since. Press Save Bake.";

        [Tooltip("A bake made with Save Bake. With one, the level is loaded at the start, and not read from the scene.")]
        public TextAsset? savedBake;

        /// <summary>Whether this graph has turned to the scene: for a rebake, or for want of a good saved bake.</summary>
        [NonSerialized] private bool _prefersScene;

        /// <summary>Whether the geometry in use came from <see cref="savedBake"/>.</summary>
        [field: NonSerialized]
        public bool UsesSavedBake { get; private set; }

        /// <summary>Whether the scene's geometry differs from that of <see cref="savedBake"/>. It bakes nothing.</summary>
        /// <exception cref="SurefootException">The saved bake is damaged, or is another kind of surface's.</exception>
        public bool IsSavedBakeStale()
        {
            if (savedBake == null)
            {
                return false;
            }
            SyncPhysics();
            using var graph = NewGraph();
            return graph.AddSaved(savedBake.bytes).Fingerprint != BakeInto(graph).Fingerprint;
        }

        /// <summary>Takes up the settings that go into profiles, as reading the scene does.</summary>
        private protected virtual void NoteSettings()
        {
        }

        private Group ReadLevel(Graph graph)
        {
            var saved = savedBake != null && !_prefersScene ? LoadOrWarn(graph, savedBake) : null;
            (UsesSavedBake, _prefersScene) = (saved != null, saved == null);
            return saved ?? BakeInto(graph);
        }

        private Group? LoadOrWarn(Graph graph, TextAsset asset)
        {
            try
            {
                // A player may not be able to read its meshes, and is spared the time.
                if (!Application.isEditor || !IsSavedBakeStale())
                {
                    NoteSettings();
                    return graph.AddSaved(asset.bytes);
                }
                Debug.LogWarning($"{StaleBake} The scene is baked instead, which a built player will not do.", this);
            }
            catch (SurefootException error)
            {
                Debug.LogWarning($"The saved bake cannot be used, so the scene is baked instead: {error.Message}", this);
            }
            return null;
        }
    }
}
