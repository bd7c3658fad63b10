#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Whether a path gets to its goal.</summary>
    public enum NavPathStatus
    {
        /// <summary>It ends at the goal.</summary>
        PathComplete,

        /// <summary>It ends at the reachable point closest to the goal.</summary>
        PathPartial,

        /// <summary>There is none: there is no mesh, or the start is not near it.</summary>
        PathInvalid,
    }

    /// <summary>A path on a mesh. It keeps its memory from one query to the next.</summary>
    public sealed class NavPath3D
    {
        private Vector3[]? _corners;

        /// <summary>Whether it gets to its goal.</summary>
        public NavPathStatus status { get; private set; } = NavPathStatus.PathInvalid;

        /// <summary>The start, each corner and end of a link, and the end. The first read allocates.</summary>
        public Vector3[] corners
        {
            get
            {
                if (_corners == null)
                {
                    GetCornersNonAlloc(_corners = new Vector3[Points.Length]);
                }
                return _corners;
            }
        }

        internal NavPath Native { get; } = new();

        private ReadOnlySpan<PathPoint> Points => status == NavPathStatus.PathInvalid ? default : Native.Points;

        /// <summary>Copies as many corners as fit, and says how many that was.</summary>
        public int GetCornersNonAlloc(Vector3[] results)
        {
            var count = Math.Min(Points.Length, results.Length);
            for (var i = 0; i < count; i++)
            {
                results[i] = Points[i].Position.ToUnity3D();
            }
            return count;
        }

        /// <summary>Empties it.</summary>
        public void ClearCorners() => Accept(PathKind.None);

        /// <summary>Notes that <see cref="Native"/> has been written.</summary>
        internal void Accept(PathKind kind)
        {
            _corners = null;
            status = kind switch
            {
                PathKind.Complete => NavPathStatus.PathComplete,
                PathKind.Partial => NavPathStatus.PathPartial,
                _ => NavPathStatus.PathInvalid,
            };
        }
    }
}
