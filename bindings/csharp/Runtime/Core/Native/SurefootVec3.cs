#nullable enable

using System.Numerics;

namespace Surefoot.Native
{
    /// <summary>It has the layout of <see cref="Vector3"/>, so spans of points are passed without a copy.</summary>
    internal partial struct SurefootVec3
    {
        public static implicit operator SurefootVec3(Vector3 point) => new() { x = point.X, y = point.Y, z = point.Z };

        public static implicit operator Vector3(SurefootVec3 point) => new(point.x, point.y, point.z);
    }
}
