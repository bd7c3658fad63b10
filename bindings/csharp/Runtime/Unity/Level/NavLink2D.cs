#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// A link placed by hand. For a custom one, carry the body across when <see cref="NavAgent2D.LinkStarted"/> is
    /// raised, then call <see cref="NavAgent2D.FinishLink"/>.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Link 2D")]
    public sealed class NavLink2D : NavPart
    {
        [Tooltip("Jump, Fall, Climb, Teleport, or Custom for one that the game carries out.")]
        public LinkKind kind = LinkKind.Jump;

        [Tooltip("Where the feet get on and off, in local space. It leads from each stop to every later one.")]
        public Vector2[] stops = { new(-1, 0), new(1, 0) };

        [Tooltip("Whether it also leads from later stops to earlier ones.")]
        public bool bothWays;

        [Tooltip("Seconds from one stop to the next, for choosing routes. Negative: the time that crossing takes.")]
        public float cost = -1;

        internal Vector2[] WorldStops => Array.ConvertAll(stops, stop => (Vector2)transform.TransformPoint(stop));

        internal override GraphObject Create(NavSurface surface, Graph graph) => graph.CreateLink(
            new LinkOptions { Kind = kind, BothWays = bothWays, Cost = cost },
            Array.ConvertAll(WorldStops, Conversions.ToNative));
    }
}
