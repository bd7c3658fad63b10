#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Says how the geometry on and under it is baked. The nearest one counts, from the next bake on.</summary>
    [AddComponentMenu("Surefoot/Nav Modifier 3D")]
    [DisallowMultipleComponent]
    public sealed class NavModifier3D : MonoBehaviour
    {
        [Tooltip("Leave it out of the bake, so that agents pass through it.")]
        public bool ignoreFromBuild;

        [Tooltip("Turn it off for something that is in the way, but that nobody stands on.")]
        public bool walkable = true;

        [Tooltip("Whether Area takes the place of the surface's default.")]
        public bool overrideArea;

        [Tooltip("Its area, from 0 to 31, which each agent prices or masks out.")]
        public int area;

        [Tooltip("Whether it counts for what is under it too.")]
        public bool applyToChildren = true;

        internal static NavModifier3D? For(Component geometry) => Array.Find(
            geometry.GetComponentsInParent<NavModifier3D>(),
            modifier => modifier.enabled && (modifier.applyToChildren || modifier.gameObject == geometry.gameObject));
    }
}
