#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An enemy's collider and rigidbody, as they were found: its size, and where its feet are.</summary>
    internal sealed class BodyShape
    {
        /// <summary>A body that moves away from a contact faster than this, in m/s, has jumped.</summary>
        private const float LeavingSpeed = 0.5f;

        /// <summary>A contact whose normal is at least this level is a wall.</summary>
        private const float WallNormalX = 0.98f;

        private static readonly ContactPoint2D[] Contacts = new ContactPoint2D[32];

        private readonly Transform _transform;
        private readonly Vector3 _localFeet;

        public BodyShape(GameObject enemy)
        {
            _transform = enemy.transform;
            Rigidbody = enemy.GetComponent<Rigidbody2D>();
            Colliders = System.Array.FindAll(enemy.GetComponentsInChildren<Collider2D>(), c => c.enabled && !c.isTrigger);
            if (Colliders.Length > 0)
            {
                var bounds = Colliders[0].bounds;
                foreach (var collider in Colliders)
                {
                    bounds.Encapsulate(collider.bounds);
                }
                Size = bounds.size;
                var feet = new Vector3(bounds.center.x, bounds.min.y, _transform.position.z);
                _localFeet = _transform.InverseTransformPoint(feet);
            }
        }

        public Rigidbody2D? Rigidbody { get; }

        /// <summary>The solid ones. Triggers are hit boxes and sensors, and no part of the body.</summary>
        public Collider2D[] Colliders { get; }

        /// <summary>Zero if there are no colliders.</summary>
        public Vector2 Size { get; }

        public bool IsDynamic => Rigidbody != null && Rigidbody.bodyType == RigidbodyType2D.Dynamic;

        /// <summary>From the pivot to the feet. It follows a flipped scale.</summary>
        public Vector2 FeetOffset => _transform.TransformVector(_localFeet);

        /// <summary>What the physics pulls it down with, in m/s².</summary>
        public float Gravity => IsDynamic ? -Physics2D.gravity.y * Rigidbody!.gravityScale : 0;

        /// <summary>
        /// Reads the body. A contact whose normal rises less than <paramref name="floorNormalY"/> is no floor.
        /// </summary>
        public NavBody2D Read(float floorNormalY)
        {
            if (!IsDynamic)
            {
                return new NavBody2D { Feet = (Vector2)_transform.position + FeetOffset };
            }
            // An interpolated transform lags behind its rigidbody.
            var body = new NavBody2D { Feet = Rigidbody!.position + FeetOffset, Velocity = Rigidbody.GetVelocity() };
            var count = Rigidbody.GetContacts(Contacts);
            for (var i = 0; i < count && !body.Grounded; i++)
            {
                var contact = Contacts[i];
                if (contact.enabled && contact.normal.y >= floorNormalY)
                {
                    // Contacts date from before the last step, so they outlast a take-off.
                    var ground = VelocityOf(contact.rigidbody);
                    body.Grounded = Vector2.Dot(body.Velocity - ground, contact.normal) < LeavingSpeed;
                    body.GroundVelocity = body.Grounded ? ground : Vector2.zero;
                }
            }
            return body;
        }

        /// <summary>Whether it touches a wall on this side: -1 or 1.</summary>
        public bool TouchesWall(int side)
        {
            var count = Rigidbody!.GetContacts(Contacts);
            for (var i = 0; i < count; i++)
            {
                if (Contacts[i].enabled && Contacts[i].normal.x * side < -WallNormalX)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>Puts the pivot at a position, at rest.</summary>
        public void Place(Vector2 position)
        {
            _transform.position = new Vector3(position.x, position.y, _transform.position.z);
            if (IsDynamic)
            {
                Rigidbody!.position = position;
                Rigidbody.SetVelocity(Vector2.zero);
            }
        }

        // A platform that is moved by position reports no velocity of its own.
        private static Vector2 VelocityOf(Rigidbody2D? ground) =>
            ground == null ? Vector2.zero
            : ground.TryGetComponent<NavPlatform2D>(out var platform) ? platform.Velocity
            : ground.GetVelocity();
    }
}
