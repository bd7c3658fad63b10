#nullable enable

using System;
using Turn = System.Numerics.Quaternion;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x;
        public float y;
        public float z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 zero => default;

        public static Vector3 one => new(1, 1, 1);

        public static Vector3 up => new(0, 1, 0);

        public readonly float magnitude => MathF.Sqrt(Dot(this, this));

        public readonly Vector3 normalized => magnitude > 1e-5f ? this / magnitude : zero;

        // Mixing a Vector2 with a Vector3 is ambiguous, as it is in Unity.
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);

        public static Vector3 operator *(float k, Vector3 v) => new(k * v.x, k * v.y, k * v.z);

        public static Vector3 operator /(Vector3 v, float k) => new(v.x / k, v.y / k, v.z / k);

        public static bool operator ==(Vector3 a, Vector3 b) => Distance(a, b) < 1e-5f;

        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);

        public static float Dot(Vector3 lhs, Vector3 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y) + (lhs.z * rhs.z);

        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => From(System.Numerics.Vector3.Cross(lhs.Plain, rhs.Plain));

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;

        public override readonly bool Equals(object? other) => other is Vector3 v && (x, y, z) == (v.x, v.y, v.z);

        public override readonly int GetHashCode() => (x, y, z).GetHashCode();

        public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2})";

        internal readonly System.Numerics.Vector3 Plain => new(x, y, z);

        internal static Vector3 From(System.Numerics.Vector3 v) => new(v.X, v.Y, v.Z);
    }

    public struct Quaternion
    {
        internal const float Radians = MathF.PI / 180;

        internal Turn Value;

        // Only for a level direction.
        public static Quaternion LookRotation(Vector3 forward) =>
            new() { Value = Turn.CreateFromYawPitchRoll(MathF.Atan2(forward.x, forward.z), 0, 0) };

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta)
        {
            var degrees = 2 * MathF.Acos(Math.Min(Math.Abs(Turn.Dot(from.Value, to.Value)), 1)) / Radians;
            return degrees <= maxDegreesDelta ? to : new() { Value = Turn.Slerp(from.Value, to.Value, maxDegreesDelta / degrees) };
        }
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; set; }

        public Vector3 direction { get; set; }

        public readonly Vector3 GetPoint(float distance) => origin + (distance * direction);
    }

    public readonly struct Plane
    {
        private readonly Vector3 _normal;
        private readonly Vector3 _point;

        public Plane(Vector3 inNormal, Vector3 inPoint) => (_normal, _point) = (inNormal, inPoint);

        public bool Raycast(Ray ray, out float enter)
        {
            enter = Vector3.Dot(_point - ray.origin, _normal) / Vector3.Dot(ray.direction, _normal);
            return enter > 0 && float.IsFinite(enter);
        }
    }
}
