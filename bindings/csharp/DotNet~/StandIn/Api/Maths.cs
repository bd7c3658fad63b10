#nullable enable

using System;

namespace UnityEngine
{
    public struct Vector2 : IEquatable<Vector2>
    {
        public float x;
        public float y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 zero => default;

        public static Vector2 one => new(1, 1);

        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);

        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);

        public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);

        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);

        public static Vector2 operator *(float k, Vector2 v) => new(k * v.x, k * v.y);

        public static Vector2 operator /(Vector2 v, float k) => new(v.x / k, v.y / k);

        public static bool operator ==(Vector2 a, Vector2 b) => Distance(a, b) < 1e-5f;

        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

        public static float Dot(Vector2 lhs, Vector2 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y);

        public static float Distance(Vector2 a, Vector2 b) => MathF.Sqrt(Dot(a - b, a - b));

        public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta)
        {
            var distance = Distance(current, target);
            return distance <= maxDistanceDelta ? target : current + (maxDistanceDelta / distance * (target - current));
        }

        public readonly bool Equals(Vector2 other) => (x, y) == (other.x, other.y);

        public override readonly bool Equals(object? other) => other is Vector2 v && Equals(v);

        public override readonly int GetHashCode() => (x, y).GetHashCode();

        public override readonly string ToString() => $"({x:F2}, {y:F2})";
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; set; }

        public Vector3 size { get; set; }

        public readonly Vector3 min => (Vector2)center - ((Vector2)size / 2);

        public readonly Vector3 max => (Vector2)center + ((Vector2)size / 2);

        public static bool operator ==(Bounds a, Bounds b) => a.Equals(b);

        public static bool operator !=(Bounds a, Bounds b) => !a.Equals(b);

        public void Encapsulate(Bounds bounds)
        {
            var low = new Vector2(Math.Min(min.x, bounds.min.x), Math.Min(min.y, bounds.min.y));
            var high = new Vector2(Math.Max(max.x, bounds.max.x), Math.Max(max.y, bounds.max.y));
            (center, size) = ((low + high) / 2, high - low);
        }

        public readonly bool Equals(Bounds other) =>
            (Vector2)center == (Vector2)other.center && (Vector2)size == (Vector2)other.size;

        public override readonly bool Equals(object? other) => other is Bounds bounds && Equals(bounds);

        public override readonly int GetHashCode() => (center, size).GetHashCode();
    }

    // Only ever a rigidbody's pose.
    public struct Matrix4x4
    {
        internal Vector2 Shift;
        internal float Degrees;

        public readonly Vector3 MultiplyPoint3x4(Vector3 point) => Shift + StandIn.Shape.Rotate(point, Degrees);
    }

    public struct Mathf
    {
        public static float MoveTowards(float current, float target, float maxDelta) =>
            Math.Abs(target - current) <= maxDelta ? target : current + (Math.Sign(target - current) * maxDelta);
    }

    public struct LayerMask
    {
        public int value { get; set; }

        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }

    public struct Color
    {
        public float r;
        public float g;
        public float b;

        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);

        public static Color white => new(1, 1, 1);

        public static Color red => new(1, 0, 0);

        public static Color green => new(0, 1, 0);

        public static Color cyan => new(0, 1, 1);

        public static Color magenta => new(1, 0, 1);

        public static Color yellow => new(1, 0.92f, 0.016f);

        public static Color gray => new(0.5f, 0.5f, 0.5f);
    }
}
