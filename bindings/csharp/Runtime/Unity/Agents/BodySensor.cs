#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Finds out what a body is doing: how it moves, and what it touches.</summary>
    internal sealed class BodySensor
    {
        /// <summary>A body that moves away from the ground faster than this, in m/s, has jumped.</summary>
        private const float LeavingSpeed = 0.5f;

        /// <summary>A contact whose normal is at least this level is a wall.</summary>
        private const float WallNormalX = 0.98f;

        /// <summary>
        /// A rounded collider on a ledge's corner has contacts this steep, in degrees, whatever its profile.
        /// </summary>
        private const float CornerSlope = 60;

        /// <summary>A controller keeps its body up to this far, in metres, from the floor and from walls.</summary>
        private const float ControllerSkin = 0.05f;

        private static readonly ContactPoint2D[] Contacts = new ContactPoint2D[32];
        private static readonly Collider2D[] Underfoot = new Collider2D[8];

        private readonly BodyShape _shape;
        private readonly float _floorNormalY;
        private NavBody2D? _last;

        public BodySensor(BodyShape shape, float maxSlope)
        {
            _shape = shape;
            _floorNormalY = MathF.Cos(Math.Max(maxSlope + 1, CornerSlope) * MathF.PI / 180);
        }

        /// <summary>Reads the body. Call it once a step.</summary>
        public NavBody2D Read()
        {
            _last = _shape.IsDynamic ? ReadContacts() : Probe();
            return _last.Value;
        }

        /// <summary>Notes that the body has been put somewhere else, and did not travel there.</summary>
        public void Forget() => _last = null;

        /// <summary>Whether a dynamic body touches a wall on this side: -1 or 1.</summary>
        public bool TouchesWall(int side)
        {
            var count = _shape.Rigidbody!.GetContacts(Contacts);
            for (var i = 0; i < count; i++)
            {
                if (Contacts[i].enabled && Contacts[i].normal.x * side < -WallNormalX)
                {
                    return true;
                }
            }
            return false;
        }

        // A platform that is moved by position reports no velocity of its own.
        private static Vector2 VelocityOf(Rigidbody2D? ground) =>
            ground == null ? Vector2.zero
            : ground.TryGetComponent<NavPlatform2D>(out var platform) ? platform.Velocity
            : ground.GetVelocity();

        private NavBody2D ReadContacts()
        {
            var body = new NavBody2D { Feet = _shape.Feet, Velocity = _shape.Rigidbody!.GetVelocity() };
            var count = _shape.Rigidbody!.GetContacts(Contacts);
            for (var i = 0; i < count && !body.Grounded; i++)
            {
                var contact = Contacts[i];
                if (contact.enabled && contact.normal.y >= _floorNormalY)
                {
                    // Contacts date from before the last step, so they outlast a take-off.
                    var ground = VelocityOf(contact.rigidbody);
                    body.Grounded = Vector2.Dot(body.Velocity - ground, contact.normal) < LeavingSpeed;
                    body.GroundVelocity = body.Grounded ? ground : Vector2.zero;
                    body.GroundNormal = body.Grounded ? contact.normal : Vector2.zero;
                }
            }
            return body;
        }

        /// <summary>For a body that the game moves by position, which has neither a velocity nor contacts.</summary>
        private NavBody2D Probe()
        {
            var feet = _shape.Feet;
            var body = new NavBody2D { Feet = feet, Velocity = (feet - (_last?.Feet ?? feet)) / Time.fixedDeltaTime };
            // In mid jump, what it meets on the way up is a one-way floor.
            if (_last is { Grounded: false } && body.Velocity.y > LeavingSpeed)
            {
                return body;
            }
            var sole = new Vector2(Math.Max(_shape.Size.x - ControllerSkin, ControllerSkin), 2 * ControllerSkin);
            var count = Physics2D.OverlapBox(feet, sole, 0, default(ContactFilter2D), Underfoot);
            for (var i = 0; i < count && !body.Grounded; i++)
            {
                if (Array.IndexOf(_shape.Colliders, Underfoot[i]) < 0)
                {
                    (body.Grounded, body.GroundVelocity) = (true, VelocityOf(Underfoot[i].attachedRigidbody));
                }
            }
            return body;
        }
    }
}
