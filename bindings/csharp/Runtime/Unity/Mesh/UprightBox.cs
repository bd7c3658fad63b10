#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The upright box, at some yaw, round a box in a transform's space.</summary>
    internal readonly struct UprightBox
    {
        /// <summary>An axis with less than this of its length on the level is too steep to take a yaw from.</summary>
        private const float LeastLevel = 0.7f;

        /// <summary>A box that fills all but this share of its upright box is taken for that.</summary>
        private const float Tilt = 1e-3f;

        public UprightBox(Transform transform, Vector3 center, Vector3 size)
        {
            var basis = new Basis(transform);
            var lead = LevelLength(basis.X) >= LeastLevel * basis.X.magnitude ? basis.X : basis.Z;
            var turn = MathF.Atan2(-lead.z, lead.x);
            var along = new Vector3(MathF.Cos(turn), 0, -MathF.Sin(turn));
            float Reach(Vector3 way) =>
                Math.Abs(size.x * Vector3.Dot(basis.X, way)) + Math.Abs(size.y * Vector3.Dot(basis.Y, way)) +
                Math.Abs(size.z * Vector3.Dot(basis.Z, way));

            Center = basis.ToWorld(center);
            Size = new Vector3(Reach(along), Reach(Vector3.up), Reach(Vector3.Cross(along, Vector3.up)));
            Yaw = turn * 180 / MathF.PI;
            IsExact = Math.Abs(basis.Determinant * size.x * size.y * size.z) > (1 - Tilt) * Size.x * Size.y * Size.z + float.Epsilon;
        }

        private UprightBox(Vector3 center, Vector3 size) => (Center, Size, Yaw, IsExact) = (center, size, 0, false);

        public Vector3 Center { get; }

        public Vector3 Size { get; }

        /// <summary>In degrees.</summary>
        public float Yaw { get; }

        /// <summary>Whether the box itself is upright, and not flat.</summary>
        public bool IsExact { get; }

        public System.Numerics.Vector3 Min => (Center - (Size / 2)).ToNative();

        public System.Numerics.Vector3 Max => (Center + (Size / 2)).ToNative();

        /// <summary>The box of a round cylinder as wide as this one's wider side. Turning does not change it.</summary>
        public UprightBox Rounded => new(Center, new Vector3(Math.Max(Size.x, Size.z), Size.y, Math.Max(Size.x, Size.z)));

        /// <summary>About how far any corner is from the same corner of another.</summary>
        public float DistanceTo(in UprightBox other) =>
            Vector3.Distance(Center, other.Center) + (Vector3.Distance(Size, other.Size) / 2) +
            (Math.Abs(MathF.IEEERemainder(Yaw - other.Yaw, 360)) * MathF.PI / 180 * LevelLength(Size) / 2);

        private static float LevelLength(Vector3 vector) => MathF.Sqrt((vector.x * vector.x) + (vector.z * vector.z));
    }
}
