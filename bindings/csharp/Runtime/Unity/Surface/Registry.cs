#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Surefoot.Unity
{
    /// <summary>
    /// Pairs components with surfaces. It holds only what is enabled, so it empties itself when play ends, whether
    /// or not the domain is reloaded.
    /// </summary>
    internal static class Registry
    {
        private static readonly List<NavComponent> Components = new();

        public static List<NavSurface> Surfaces { get; } = new();

        public static void Add(NavSurface surface)
        {
            Surfaces.Add(surface);
            RehomeAll();
        }

        public static void Remove(NavSurface surface)
        {
            Surfaces.Remove(surface);
            RehomeAll();
        }

        public static void Add(NavComponent component)
        {
            Components.Add(component);
            component.IsRegistered = true;
            Rehome(component);
        }

        public static void Remove(NavComponent component)
        {
            Components.Remove(component);
            component.IsRegistered = false;
            Rehome(component, null);
        }

        public static void Rehome(NavComponent component) => Rehome(component, SurfaceFor(component, Surfaces));

        /// <summary>The components of the open scenes that a surface has, or would have in play.</summary>
        public static List<T> MembersInScenes<T>(NavSurface surface) where T : NavComponent
        {
            var surfaces = InScenes<NavSurface>(surface).Append(surface).ToList();
            return InScenes<T>(surface).FindAll(component => SurfaceFor(component, surfaces) == surface);
        }

        /// <summary>The surface of the open scenes that a component has, or would have in play.</summary>
        public static NavSurface? SurfaceInScenes(NavComponent component) => SurfaceFor(component, InScenes<NavSurface>(component));

        // A prefab that is open by itself is in a scene that the manager does not list.
        private static List<T> InScenes<T>(Component subject) where T : Behaviour
        {
            var (own, open) = (subject.gameObject.scene, Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToList());
            return (open.Contains(own) ? open.Where(scene => scene == own || scene.isLoaded) : new[] { own }.Where(scene => scene.IsValid()))
                .SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(root => root.GetComponentsInChildren<T>())
                .Where(found => found.enabled && found.gameObject.activeInHierarchy)
                .ToList();
        }

        private static void RehomeAll()
        {
            // Leaving a surface raises events, whose handlers may disable components.
            foreach (var component in Components.ToArray())
            {
                if (component.IsRegistered)
                {
                    Rehome(component);
                }
            }
        }

        private static NavSurface? SurfaceFor(NavComponent component, List<NavSurface> surfaces)
        {
            NavSurface? oldest = null;
            foreach (var surface in surfaces)
            {
                if (surface.Is3D != component.Is3D || (component.chosenSurface != null && component.chosenSurface != surface))
                {
                    continue;
                }
                if (surface.gameObject.scene == component.gameObject.scene)
                {
                    return surface;
                }
                oldest ??= surface;
            }
            return oldest;
        }

        private static void Rehome(NavComponent component, NavSurface? surface)
        {
            var old = component.Surface;
            if (!ReferenceEquals(old, surface))
            {
                component.Surface = surface;
                surface?.Admit(component);
                // A move goes with its agent to a better surface, but ends with a surface that has gone.
                old?.Dismiss(component, forGood: surface is null || !Surfaces.Contains(old));
            }
        }
    }
}
