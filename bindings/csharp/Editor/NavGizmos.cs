#nullable enable

using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Draws spans, meshes, links, routes and blocks in the scene view.</summary>
    internal static class NavGizmos
    {
        private const float Mark = 0.15f;

        private static readonly NavPath Route = new();

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        internal static void DrawSurface(NavSurface surface, GizmoType type)
        {
            var preview = Preview.Of(surface);
            foreach (var part in preview.Spans)
            {
                Gizmos.color = float.IsInfinity(part.CostFactor) ? Color.red : part.Standable ? Color.green : Color.gray;
                Gizmos.DrawLine(part.From.ToUnity3D(), part.To.ToUnity3D());
            }
            // The sides between polygons are many, so they are shown only on request.
            foreach (var side in preview.Sides)
            {
                if (side.IsEdge || (type & GizmoType.Selected) != 0)
                {
                    Gizmos.color = side.Island == null ? Color.red : side.IsEdge ? Color.green : side.Areas > 1 ? Color.yellow : Color.gray;
                    Gizmos.DrawLine(side.From.ToUnity3D(), side.To.ToUnity3D());
                }
            }
            // So are generated links.
            foreach (var part in preview.Links)
            {
                if (part.IsPlacedByHand || (type & GizmoType.Selected) != 0)
                {
                    Gizmos.color = float.IsInfinity(part.Cost) ? Color.red : Color.cyan;
                    Gizmos.DrawLine(part.From.ToUnity3D(), part.To.ToUnity3D());
                }
            }
            Gizmos.color = Color.red;
            foreach (var (_, _, position) in preview.OutOfReach)
            {
                Gizmos.DrawWireSphere(position, 2 * Mark);
            }
        }

        /// <summary>A little above the surface's own lines, which are those of every kind of body.</summary>
        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawReach(NavAgent agent, GizmoType type)
        {
            if (Preview.Around(agent)?.ReachOf(agent) is not { } reach)
            {
                return;
            }
            var lift = Mark * Vector3.up;
            foreach (var (from, to, isReached) in reach.Lines)
            {
                Gizmos.color = isReached ? Color.white : Color.red;
                Gizmos.DrawLine(from + lift, to + lift);
            }
            Gizmos.color = Color.red;
            foreach (var (from, to, cause) in reach.Causes)
            {
                Gizmos.DrawLine(from + lift, to + lift);
                Handles.Label(to + lift, cause);
            }
        }

        /// <summary>Round its target, the distances of the tactic that it is using.</summary>
        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawTactic(EnemyLocomotion enemy, GizmoType type)
        {
            if (enemy.Connect()?.CurrentTarget?.Tag is not Transform target || target == null)
            {
                return;
            }
            Gizmos.color = Color.cyan;
            if (enemy.CurrentMode == LocomotionMode.KeepDistance)
            {
                Gizmos.DrawWireSphere(target.position, enemy.minDistance);
                Gizmos.DrawWireSphere(target.position, enemy.maxDistance);
            }
            else if (enemy.CurrentMode == LocomotionMode.Flee)
            {
                Gizmos.DrawWireSphere(target.position, enemy.fleeDistance);
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawRanges(EnemyBrain brain, GizmoType type)
        {
            Gizmos.color = Color.yellow;
            Gizmos.DrawWireSphere(brain.transform.position, brain.alertRange);
            Gizmos.color = Color.red;
            Gizmos.DrawWireSphere(brain.transform.position, brain.chaseRange);
        }

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        internal static void DrawAgent(NavAgent agent, GizmoType type)
        {
            if (agent.Connected is not { } native)
            {
                return;
            }
            native.GetRoute(Route);
            Gizmos.color = Route.Kind == PathKind.Complete ? Color.yellow : Color.magenta;
            for (var i = 1; i < Route.Points.Length; i++)
            {
                Gizmos.DrawLine(Route.Points[i - 1].Position.ToUnity3D(), Route.Points[i].Position.ToUnity3D());
            }
            Gizmos.color = Color.red;
            foreach (var block in native.GetBlocks())
            {
                Gizmos.DrawWireSphere(block.ToUnity3D(), Mark);
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawLink(NavLink2D link, GizmoType type)
        {
            Gizmos.color = Color.cyan;
            foreach (var stop in link.WorldStops)
            {
                Gizmos.DrawWireSphere(stop, Mark);
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawBox(NavBox2D part, GizmoType type)
        {
            if (part.Box is { } box)
            {
                Gizmos.color = part switch { NavArea2D { hazard: true } => Color.red, NavObstacle2D { standable: true } => Color.green, _ => Color.cyan };
                Gizmos.DrawWireCube(box.center, box.size);
            }
        }
    }
}
