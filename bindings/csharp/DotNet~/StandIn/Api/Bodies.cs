#nullable enable

using System;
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

    public enum CollisionDetectionMode2D
    {
        Discrete,
        Continuous,
    }

    [Flags]
    public enum RigidbodyConstraints2D
    {
        None = 0,
        FreezeRotation = 4,
        FreezeAll = 7,
    }

    public sealed class Rigidbody2D : Component
    {
        private static readonly Box2D.Contact[] Found = new Box2D.Contact[64];

        private RigidbodyType2D _type;
        private RigidbodyConstraints2D _constraints;
        private LayerMask _included, _excluded;
        private float _gravityScale = 1, _damping;
        private bool _simulated = true;
        private Box2D.Motion _motion;
        private Vector2? _destination;

        /// <summary>The pose of the transform as the physics last saw it or wrote it.</summary>
        private (Vector2 Position, float Degrees)? _shown;

        public RigidbodyType2D bodyType { get => _type; set => Set(ref _type, value); }

        public RigidbodyConstraints2D constraints { get => _constraints; set => Set(ref _constraints, value); }

        public float gravityScale { get => _gravityScale; set => Set(ref _gravityScale, value); }

        public bool simulated { get => _simulated; set => Set(ref _simulated, value); }

        public LayerMask includeLayers { get => _included; set => Set(ref _included, value); }

        public LayerMask excludeLayers { get => _excluded; set => Set(ref _excluded, value); }

        public bool freezeRotation
        {
            get => constraints.HasFlag(RigidbodyConstraints2D.FreezeRotation);
            set => constraints = value ? constraints | RigidbodyConstraints2D.FreezeRotation : RigidbodyConstraints2D.None;
        }

        public RigidbodyInterpolation2D interpolation { get; set; }

        public CollisionDetectionMode2D collisionDetectionMode { get; set; }

        // The transform follows after the next step.
        public Vector2 position { get => _motion.Position; set => Place(value, _motion.Angle); }

#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity { get => _motion.Velocity; set => SetVelocity(value); }

        public float linearDamping { get => _damping; set => Set(ref _damping, value); }
#else
        public Vector2 velocity { get => _motion.Velocity; set => SetVelocity(value); }

        public float drag { get => _damping; set => Set(ref _damping, value); }
#endif

        internal IntPtr Handle { get; private set; }

        internal Matrix4x4 Pose => new() { Shift = _motion.Position, Degrees = _motion.Angle / Quaternion.Radians };

        internal bool IsLive => _simulated && !Destroyed && Owner.activeInHierarchy;

        public void MovePosition(Vector2 position) => _destination = position;

        public int GetContacts(ContactPoint2D[] contacts)
        {
            var count = Handle == IntPtr.Zero ? 0 : Box2D.body_contacts(Handle, ref Found[0], Math.Min(contacts.Length, Found.Length));
            for (var i = 0; i < count; i++)
            {
                var found = Found[i];
                contacts[i] = new() { normal = found.Normal, point = found.Point, enabled = found.IsEnabled != 0, collider = Physics.Colliders[found.Other] };
            }
            return count;
        }

        /// <summary>Joins the world if it should, and goes to where the game has put its transform.</summary>
        internal void Enter()
        {
            if (IsLive && Handle == IntPtr.Zero)
            {
                _ = Physics.Ground;
                (Handle, _shown) = (Box2D.body_create(), null);
                Physics.Bodies.Add(this);
                Configure();
            }
            var now = (Position: (Vector2)Owner.transform.position, Degrees: Owner.transform.eulerAngles.z);
            if (_shown is not { } shown || shown.Position != now.Position || shown.Degrees != now.Degrees)
            {
                Place(now.Position, now.Degrees * Quaternion.Radians);
            }
            _shown = now;
        }

        internal void Leave()
        {
            if (!IsLive && Handle != IntPtr.Zero)
            {
                Box2D.body_destroy(Handle);
                Physics.Bodies.Remove(this);
                (Handle, _motion.Velocity, _destination) = (IntPtr.Zero, default, null);
            }
        }

        internal void BeforeStep(float seconds)
        {
            if (_destination is { } destination)
            {
                var speed = (destination - position) / seconds;
                Box2D.body_set_velocity(Handle, speed.x, speed.y);
            }
        }

        internal void AfterStep()
        {
            var before = _motion;
            Box2D.body_read(Handle, out _motion);
            if (_destination != null)
            {
                _destination = null;
                SetVelocity(before.Velocity);
            }
            // A whole step behind is the hardest case.
            var drawn = interpolation == RigidbodyInterpolation2D.Interpolate ? before.Position : position;
            transform.Show(drawn, _motion.Angle == before.Angle ? null : _motion.Angle / Quaternion.Radians);
            _shown = (transform.position, transform.eulerAngles.z);
        }

        private void Place(Vector2 place, float angle)
        {
            (_motion.Position, _motion.Angle) = (place, angle);
            if (Handle != IntPtr.Zero)
            {
                Box2D.body_place(Handle, place.x, place.y, angle);
            }
        }

        private void SetVelocity(Vector2 speed)
        {
            if (Handle != IntPtr.Zero && _constraints != RigidbodyConstraints2D.FreezeAll)
            {
                Box2D.body_set_velocity(Handle, speed.x, speed.y);
                Box2D.body_read(Handle, out _motion);
            }
        }

        private void Set<T>(ref T field, T value)
        {
            field = value;
            Physics.Reconcile(gameObject);
            Configure();
        }

        // Box2D numbers its types the other way, and has no frozen body but a kinematic one.
        private void Configure()
        {
            if (Handle != IntPtr.Zero)
            {
                var type = _type == RigidbodyType2D.Dynamic && _constraints == RigidbodyConstraints2D.FreezeAll ? 1 : 2 - (int)_type;
                Box2D.body_configure(Handle, new() { Type = type, HasFixedRotation = freezeRotation ? 1 : 0, GravityScale = _gravityScale, Damping = _damping });
            }
        }
    }

    public struct ContactPoint2D
    {
        public Vector2 normal { get; internal set; }

        public Vector2 point { get; internal set; }

        public bool enabled { get; internal set; }

        public Collider2D collider { get; internal set; }

        public readonly Rigidbody2D? rigidbody => collider.attachedRigidbody;
    }
}
