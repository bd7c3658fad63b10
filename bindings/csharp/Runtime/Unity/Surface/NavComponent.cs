#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Something that lives on a surface while it is enabled. It finds the surface by itself, and reads its fields
    /// when it is first needed there, so they can be set just after AddComponent.
    /// </summary>
    // After the surface and before the game's scripts, so that their Awake and OnEnable can already make queries.
    [DefaultExecutionOrder(-90)]
    public abstract class NavComponent : MonoBehaviour
    {
        [Tooltip("The surface to use, where there are several. With none, that of its own scene, or else the oldest.")]
        public NavSurface? chosenSurface;

        private protected NavComponent()
        {
        }

        /// <summary>The surface that it is on. Null while it is disabled or there is none.</summary>
        [field: NonSerialized]
        public NavSurface? Surface { get; internal set; }

        [field: NonSerialized]
        internal bool IsRegistered { get; set; }

        /// <summary>Whether it belongs on a 3D surface, and not on a 2D one.</summary>
        internal virtual bool Is3D => false;

        /// <summary>Whether the colliders on and under it are its business, and not the surface's.</summary>
        internal virtual bool OwnsColliders => false;

        /// <summary>Whether what it adds is geometry, which a snapshot leaves out.</summary>
        internal virtual bool IsGeometry => false;

        /// <summary>Its native object, if it has one.</summary>
        internal abstract GraphObject? Attachment { get; }

        /// <summary>Reads its fields again. Call it after changing one from code, once it is in use.</summary>
        public void Refresh()
        {
            if (IsRegistered)
            {
                Registry.Rehome(this);
            }
            if (Surface != null)
            {
                Surface.MarkStale(this);
            }
        }

        /// <summary>The nearest component, at or above a piece of geometry, whose business that is.</summary>
        internal static NavComponent? OwnerOf(Component geometry) =>
            Array.Find(geometry.GetComponentsInParent<NavComponent>(), component => component.OwnsColliders);

        /// <summary>Whether it can be attached only after a bake on another thread.</summary>
        internal virtual bool MustWait(NavSurface surface) => false;

        /// <summary>Takes up its fields, whether or not it has native objects yet.</summary>
        internal virtual void Reattach(NavSurface surface, Graph graph)
        {
            Detach(forGood: false);
            // That raises events, whose handlers may disable it.
            if (Surface == surface)
            {
                Attach(surface, graph);
            }
        }

        /// <summary>Creates its native objects.</summary>
        internal abstract void Attach(NavSurface surface, Graph graph);

        /// <summary>Frees them, if it has any. Unless it is for good, it is about to be attached again.</summary>
        internal abstract void Detach(bool forGood);

        /// <summary>For a snapshot. Null if it has nothing in one.</summary>
        internal abstract Memento? Remember();

        internal virtual void BeforeStep()
        {
        }

        protected virtual void OnEnable() => Registry.Add(this);

        protected virtual void OnDisable() => Registry.Remove(this);

        protected virtual void OnValidate() => Refresh();

        /// <summary>The field may be set just after AddComponent, or at any time later.</summary>
        internal void NoticeChosenSurface()
        {
            if (IsRegistered && chosenSurface != null && !ReferenceEquals(chosenSurface, Surface))
            {
                Registry.Rehome(this);
            }
        }

        /// <summary>Brings the surface, and this with it, up to date.</summary>
        private protected void Sync()
        {
            NoticeChosenSurface();
            if (Surface != null)
            {
                Surface.Sync();
            }
        }
    }
}
