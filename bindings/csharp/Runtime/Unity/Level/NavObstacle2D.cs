#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Closes the ways through its box, like a door. Agents neither stand on it nor hop over it.</summary>
    [AddComponentMenu("Surefoot/Nav Obstacle 2D")]
    public sealed class NavObstacle2D : NavBox2D
    {
        internal override bool OwnsColliders => true;

        private protected override GraphObject Create(Graph graph, Vector2 min, Vector2 max) =>
            graph.CreateObstacle(new ObstacleOptions { Min = min.ToNative(), Max = max.ToNative() });

        private protected override void Move(Vector2 min, Vector2 max) =>
            ((Obstacle)Native!).Move(min.ToNative(), max.ToNative());
    }
}
