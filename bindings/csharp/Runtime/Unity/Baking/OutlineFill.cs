#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Fills a composite collider's outlines, holes and all. Left hollow, thick ground would have floors inside it,
    /// and a waypoint placed a little too low would resolve to one.
    /// </summary>
    internal static class OutlineFill
    {
        /// <summary>Cuts the inside into trapezoids with upright sides. Null if the outlines do not close.</summary>
        public static List<Vector2[]>? Trapezoids(IEnumerable<Vector2[]> outlines)
        {
            var edges = outlines
                .SelectMany(points => points.Zip(points.Skip(1), (a, b) => a.x < b.x ? (Left: a, Right: b) : (Left: b, Right: a)))
                .Where(edge => edge.Left.x < edge.Right.x)
                .ToArray();
            var cuts = edges.SelectMany(edge => new[] { edge.Left.x, edge.Right.x }).Distinct().OrderBy(x => x).ToArray();
            var starting = edges.ToLookup(edge => edge.Left.x);
            var crossing = new List<(Vector2 Left, Vector2 Right)>();
            var trapezoids = new List<Vector2[]>();
            foreach (var (left, right) in cuts.Zip(cuts.Skip(1), (left, right) => (left, right)))
            {
                crossing.RemoveAll(edge => edge.Right.x <= left);
                crossing.AddRange(starting[left]);
                if (crossing.Count % 2 != 0)
                {
                    return null;
                }
                // From the bottom up, each edge goes into the solid or out of it in turn.
                var upward = crossing.OrderBy(edge => At(edge, left).y + At(edge, right).y).ToArray();
                for (var i = 0; i < upward.Length; i += 2)
                {
                    var (bottom, top) = (upward[i], upward[i + 1]);
                    trapezoids.Add(new[] { At(bottom, left), At(bottom, right), At(top, right), At(top, left) });
                }
            }
            return trapezoids;
        }

        private static Vector2 At((Vector2 Left, Vector2 Right) edge, float x) =>
            new(x, edge.Left.y + ((x - edge.Left.x) / (edge.Right.x - edge.Left.x) * (edge.Right.y - edge.Left.y)));
    }
}
