#nullable enable

using System;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Draws the shapes of the 3D components that are selected.</summary>
    internal static class MeshGizmos
    {
        private const int CircleCorners = 16;
        private const float Mark = 0.15f;

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawBody(NavAgent3D agent, GizmoType type)
        {
            Gizmos.color = Color.green;
            DrawPrism(agent.Feet, agent.height, CircleCorners, corner => agent.radius * Heading(360f * corner / CircleCorners));
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawVolume(NavVolume3D volume, GizmoType type)
        {
            var box = volume.Box;
            var (along, across) = (box.Size.x / 2 * Heading(box.Yaw), box.Size.z / 2 * Heading(box.Yaw + 90));
            var bottom = box.Center - (box.Size.y / 2 * Vector3.up);
            Gizmos.color = Color.cyan;
            if (volume.IsRound)
            {
                DrawPrism(bottom, box.Size.y, CircleCorners, corner => box.Size.x / 2 * Heading(360f * corner / CircleCorners));
            }
            else
            {
                DrawPrism(bottom, box.Size.y, 4, corner => ((corner < 2 ? 1 : -1) * along) + ((corner is 1 or 2 ? 1 : -1) * across));
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawLink(NavLink3D link, GizmoType type)
        {
            Gizmos.color = link.activated ? Color.cyan : Color.red;
            Gizmos.DrawLine(link.WorldStart, link.WorldEnd);
            Gizmos.DrawWireSphere(link.WorldStart, Mark);
            Gizmos.DrawWireSphere(link.WorldEnd, Mark);
        }

        /// <summary>Where the x axis points after a yaw.</summary>
        private static Vector3 Heading(float degrees) =>
            new(MathF.Cos(degrees * MathF.PI / 180), 0, -MathF.Sin(degrees * MathF.PI / 180));

        private static void DrawPrism(Vector3 bottom, float height, int corners, Func<int, Vector3> offsetOf)
        {
            var rise = height * Vector3.up;
            for (var corner = 0; corner < corners; corner++)
            {
                var (from, to) = (bottom + offsetOf(corner), bottom + offsetOf((corner + 1) % corners));
                Gizmos.DrawLine(from, to);
                Gizmos.DrawLine(from, from + rise);
                Gizmos.DrawLine(from + rise, to + rise);
            }
        }
    }
}
