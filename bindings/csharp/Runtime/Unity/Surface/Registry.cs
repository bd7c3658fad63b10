#nullable enable

using System.Collections.Generic;

namespace Surefoot.Unity
{
    /// <summary>
    /// Pairs components with surfaces. It holds only what is enabled, so it empties itself when play ends, whether
    /// or not the domain is reloaded.
    /// </summary>
    internal static class Registry
    {
        private static readonly List<NavSurface2D> Surfaces = new();
        private static readonly List<NavComponent2D> Components = new();

        public static void Add(NavSurface2D surface)
        {
            Surfaces.Add(surface);
            RehomeAll();
        }

        public static void Remove(NavSurface2D surface)
        {
            Surfaces.Remove(surface);
            RehomeAll();
        }

        public static void Add(NavComponent2D component)
        {
            Components.Add(component);
            component.IsRegistered = true;
            Rehome(component, SurfaceFor(component));
        }

        public static void Remove(NavComponent2D component)
        {
            Components.Remove(component);
            component.IsRegistered = false;
            Rehome(component, null);
        }

        private static void RehomeAll()
        {
            // Leaving a surface raises events, whose handlers may disable components.
            foreach (var component in Components.ToArray())
            {
                if (component.IsRegistered)
                {
                    Rehome(component, SurfaceFor(component));
                }
            }
        }

        private static NavSurface2D? SurfaceFor(NavComponent2D component)
        {
            foreach (var surface in Surfaces)
            {
                if (surface.gameObject.scene == component.gameObject.scene)
                {
                    return surface;
                }
            }
            return Surfaces.Count > 0 ? Surfaces[0] : null;
        }

        private static void Rehome(NavComponent2D component, NavSurface2D? surface)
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
