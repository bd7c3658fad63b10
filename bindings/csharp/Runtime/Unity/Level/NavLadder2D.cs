#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A ladder up the middle of its box, from the floor at its bottom to the floor at its top.</summary>
    [AddComponentMenu("Surefoot/Nav Ladder 2D")]
    public sealed class NavLadder2D : NavBox2D
    {
        internal override bool IsGeometry => true;

        private protected override GraphObject Create(Graph graph, Vector2 min, Vector2 max)
        {
            var (group, x) = (graph.CreateGroup(), (min.x + max.x) / 2);
            try
            {
                graph.AddLadder(new Vector2(x, min.y).ToNative(), new Vector2(x, max.y).ToNative(), group);
                return group;
            }
            catch (SurefootException)
            {
                group.Dispose();
                throw;
            }
        }

        private protected override void Move(Vector2 min, Vector2 max) => Refresh();
    }
}
