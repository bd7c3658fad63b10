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
        private protected NavComponent()
        {
        }

        /// <summary>
        /// The surface of its own scene, or else the oldest, among the 2D or the 3D ones. Null while it is disabled
        /// or there is none.
        /// </summary>
        [field: NonSerialized]
        public NavSurface? Surface { get; internal set; }

        [field: NonSerialized]
        internal bool IsRegistered { get; set; }

        /// <summary>Whether it belongs on a 3D surface, and not on a 2D one.</summary>
        internal virtual bool Is3D => false;

        /// <summary>Whether the colliders on and under it are its business, and not the surface's.</summary>
        internal virtual bool OwnsColliders => false;

        /// <summary>Parts of the level, at 0, are attached before the agents that stand on them.</summary>
        internal virtual int AttachOrder => 0;

        /// <summary>Reads its fields again. Call it after changing one from code, once it is in use.</summary>
        public void Refresh()
        {
            if (Surface != null)
            {
                Surface.MarkStale(this);
            }
        }

        /// <summary>The nearest component, at or above a piece of geometry, whose business that is.</summary>
        internal static NavComponent? OwnerOf(Component geometry) =>
            Array.Find(geometry.GetComponentsInParent<NavComponent>(), component => component.OwnsColliders);

        /// <summary>Whether attaching it would take a bake.</summary>
        internal virtual bool NeedsBake(NavSurface surface) => false;

        /// <summary>Creates its native objects.</summary>
        internal abstract void Attach(NavSurface surface, Graph graph);

        /// <summary>Frees them, if it has any. Unless it is for good, it is about to be attached again.</summary>
        internal abstract void Detach(bool forGood);

        internal virtual void BeforeStep()
        {
        }

        protected virtual void OnEnable() => Registry.Add(this);

        protected virtual void OnDisable() => Registry.Remove(this);

        protected virtual void OnValidate() => Refresh();

        /// <summary>Brings the surface, and this with it, up to date.</summary>
        private protected void Sync()
        {
            if (Surface != null)
            {
                Surface.Sync();
            }
        }
    }
}
