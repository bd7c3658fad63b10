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
        private static readonly List<NavSurface> Surfaces = new();
        private static readonly List<NavComponent> Components = new();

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
            Rehome(component, SurfaceFor(component));
        }

        public static void Remove(NavComponent component)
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

        private static NavSurface? SurfaceFor(NavComponent component)
        {
            NavSurface? oldest = null;
            foreach (var surface in Surfaces)
            {
                if (surface.Is3D != component.Is3D)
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
