#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Between Unity's types and the library's, and between versions of Unity.</summary>
    internal static class Conversions
    {
        public static System.Numerics.Vector3 ToNative(this Vector2 point) => new(point.x, point.y, 0);

        public static System.Numerics.Vector3 ToNative(this Vector3 point) => new(point.x, point.y, point.z);

        public static Vector3 ToUnity3D(this System.Numerics.Vector3 point) => new(point.X, point.Y, point.Z);

        public static Vector2 ToUnity(this System.Numerics.Vector3 point) => new(point.X, point.Y);

        /// <summary>Whether the library accepts it. NaN is not in range.</summary>
        public static bool IsInRange(this Vector2 point) =>
            Math.Abs(point.x) < Library.MaxCoordinate && Math.Abs(point.y) < Library.MaxCoordinate;

        /// <inheritdoc cref="IsInRange(Vector2)"/>
        public static bool IsInRange(this Vector3 point) =>
            ((Vector2)point).IsInRange() && Math.Abs(point.z) < Library.MaxCoordinate;

        public static bool Holds(this LayerMask layers, Component component) =>
            (layers.value & (1 << component.gameObject.layer)) != 0;

        public static bool IsPlayer(this Component component) => component.CompareTag("Player");

        /// <summary>For an order that is kept, and would otherwise fail far from its cause.</summary>
        public static Vector3 CheckPoint(Vector3 point, string name) => point.IsInRange()
            ? point
            : throw new ArgumentOutOfRangeException(name, $"{point} is not within {Library.MaxCoordinate} of the origin.");

        /// <inheritdoc cref="CheckPoint"/>
        public static float CheckSpeed(float speed, string name) => speed >= 0 && float.IsFinite(speed)
            ? speed
            : throw new ArgumentOutOfRangeException(name, $"A speed must be finite and not negative, but is {speed}.");

        /// <summary>The library's kind for an area, or for ground that is not walkable.</summary>
        public static byte AreaKind(int area, bool walkable = true) =>
            !walkable ? Library.NotWalkable
            : area is >= 0 and < Library.AreaKinds ? (byte)area
            : throw new ArgumentOutOfRangeException(nameof(area), $"An area must be from 0 to {Library.AreaKinds - 1}, but is {area}.");

#if UNITY_6000_0_OR_NEWER
        public static Vector2 GetVelocity(this Rigidbody2D body) => body.linearVelocity;

        public static void SetVelocity(this Rigidbody2D body, Vector2 velocity) => body.linearVelocity = velocity;

        public static float GetDamping(this Rigidbody2D body) => body.linearDamping;

        public static bool IsInComposite(this Collider2D collider) => collider.compositeOperation != Collider2D.CompositeOperation.None && collider.composite != null;
#else
        public static Vector2 GetVelocity(this Rigidbody2D body) => body.velocity;

        public static void SetVelocity(this Rigidbody2D body, Vector2 velocity) => body.velocity = velocity;

        public static float GetDamping(this Rigidbody2D body) => body.drag;

        public static bool IsInComposite(this Collider2D collider) => collider.usedByComposite && collider.composite != null;
#endif
    }
}
