#nullable enable

using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public enum RigidbodyType2D
    {
        Dynamic,
        Kinematic,
        Static,
    }

    public enum RigidbodyInterpolation2D
    {
        None,
        Interpolate,
    }

    [Flags]
    public enum RigidbodyConstraints2D
    {
        None = 0,
        FreezeAll = 7,
    }

    public sealed class Rigidbody2D : Component
    {
        internal readonly List<ContactPoint2D> Contacts = new();
        internal Vector2 Velocity;
        internal Vector2? Destination;

        public RigidbodyType2D bodyType { get; set; }

        public RigidbodyConstraints2D constraints { get; set; }

        public float gravityScale { get; set; } = 1;

        public bool freezeRotation { get; set; }

        public bool simulated { get; set; } = true;

        public RigidbodyInterpolation2D interpolation { get; set; }

        public Vector2 position
        {
            get => (Vector2)transform.position - transform.Lag;
            set => transform.position = value;
        }

#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity { get => Velocity; set => Velocity = value; }
#else
        public Vector2 velocity { get => Velocity; set => Velocity = value; }
#endif

        public void MovePosition(Vector2 position) => Destination = position;

        public int GetContacts(ContactPoint2D[] contacts)
        {
            Contacts.CopyTo(contacts);
            return Contacts.Count;
        }
    }

    public struct ContactPoint2D
    {
        public Vector2 normal { get; internal set; }

        public bool enabled { get; internal set; }

        public Rigidbody2D? rigidbody { get; internal set; }
    }

    public struct ContactFilter2D
    {
    }

    public struct ColliderDistance2D
    {
        public bool isOverlapped { get; internal set; }
    }

    public class Physics2D
    {
        public static Vector2 gravity { get; set; } = new(0, -9.81f);

        // Here a collider always follows its transform at once.
        public static void SyncTransforms()
        {
        }

        public static void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore) =>
            _ = ignore ? Physics.Ignored.Add((collider1, collider2)) : Physics.StopIgnoring(collider1, collider2);

        public static bool GetIgnoreCollision(Collider2D collider1, Collider2D collider2) =>
            Physics.Ignored.Contains((collider1, collider2)) || Physics.Ignored.Contains((collider2, collider1));

        public static void IgnoreLayerCollision(int layer1, int layer2) => Physics.IgnoredLayers.Add((layer1, layer2));

        public static int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, Collider2D[] results)
        {
            var found = Physics.Solids.FindAll(collider => Physics.Overlaps(new Bounds(point, size), collider));
            found.CopyTo(results);
            return found.Count;
        }
    }
}
