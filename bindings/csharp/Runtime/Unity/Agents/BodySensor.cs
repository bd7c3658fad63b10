#nullable enable

using System;
using System.Collections.Generic;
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

        /// <summary>A contact this near the body's corner, in metres, may be with a seam.</summary>
        private const float SeamReach = 0.025f;

        private static readonly ContactPoint2D[] Contacts = new ContactPoint2D[32];
        private static readonly List<Collider2D> Underfoot = new();

        private readonly BodyShape _shape;
        private readonly float _floorNormalY;
        private NavBody2D? _last;

        /// <summary>The next reading of a body that has been put back, whose contacts are still those of where it was.</summary>
        private NavBody2D? _restored;

        /// <summary>How far above its feet it touches a wall, on each side.</summary>
        private (float Left, float Right) _wallTops = (float.NegativeInfinity, float.NegativeInfinity);

        /// <summary>The side on which a seam in a wall holds it up, or zero.</summary>
        private int _hangsOn;

        public BodySensor(BodyShape shape, float maxSlope)
        {
            _shape = shape;
            _floorNormalY = MathF.Cos(Math.Max(maxSlope + 1, CornerSlope) * MathF.PI / 180);
        }

        /// <summary>What a dynamic body stood on when it was last read.</summary>
        public Collider2D? Ground { get; private set; }

        public bool HangsOnSeam => _hangsOn != 0;

        /// <summary>Reads the body. Call it once a step.</summary>
        public NavBody2D Read()
        {
            (_last, _restored) = (_restored ?? (_shape.IsDynamic ? ReadContacts() : Probe()), null);
            return _last.Value;
        }

        /// <summary>Notes that the body has been put somewhere else, and did not travel there.</summary>
        public void Forget() => _last = _restored = null;

        public Action Remember()
        {
            var (last, next) = (_last, _restored ?? (_shape.IsDynamic ? ReadContacts() : default(NavBody2D?)));
            var touched = (_wallTops, _hangsOn, Ground);
            return () => (_last, _restored, (_wallTops, _hangsOn, Ground)) = (last, next, touched);
        }

        /// <summary>Whether a dynamic body touched a wall on this side, -1 or 1, when it was last read.</summary>
        public bool TouchesWall(int side) => TopOfWall(side) > SeamReach;

        /// <summary>
        /// Box2D takes the corner of the next collider of a floor for a wall, and that of a wall for a floor. This gives
        /// the way off such a seam, for a body that is heading to one side, or zero if it is on none.
        /// </summary>
        public Vector2 WayOffSeam(int side) =>
            _hangsOn != 0 ? new Vector2(-_hangsOn, 0)
            : TopOfWall(side) is > float.NegativeInfinity and <= SeamReach ? new Vector2(0, 1)
            : Vector2.zero;

        /// <summary>A velocity, less what would push the other agents that a dynamic body touches.</summary>
        public Vector2 WithoutShoving(Vector2 velocity)
        {
            foreach (var contact in Contacts.AsSpan(0, _shape.Rigidbody!.GetContacts(Contacts)))
            {
                if (contact.rigidbody is var other && other != null && other.TryGetComponent<NavAgent2D>(out var agent))
                {
                    var retreat = agent.Command.Driving ? Math.Min(Vector2.Dot(other.GetVelocity(), contact.normal), 0) : 0;
                    velocity += Math.Max(retreat - Vector2.Dot(velocity, contact.normal), 0) * contact.normal;
                }
            }
            return velocity;
        }

        // A platform that is moved by position reports no velocity of its own.
        private static Vector2 VelocityOf(Rigidbody2D? ground) =>
            ground == null ? Vector2.zero
            : ground.TryGetComponent<NavPlatform2D>(out var platform) ? platform.Velocity
            : ground.GetVelocity();

        private float TopOfWall(int side) => side < 0 ? _wallTops.Left : side > 0 ? _wallTops.Right : float.NegativeInfinity;

        private NavBody2D ReadContacts()
        {
            var body = new NavBody2D { Feet = _shape.Feet, Velocity = _shape.Rigidbody!.GetVelocity() };
            var contacts = Contacts.AsSpan(0, _shape.Rigidbody!.GetContacts(Contacts));
            NoteWalls(contacts, body.Feet.y);
            (Ground, _hangsOn) = (null, 0);
            foreach (var contact in contacts)
            {
                if (!contact.enabled || contact.normal.y < _floorNormalY)
                {
                    continue;
                }
                var aside = contact.point.x - body.Feet.x;
                if (Math.Abs(aside) > (_shape.Size.x / 2) - SeamReach && contact.normal.y > WallNormalX && TouchesWall(Math.Sign(aside)))
                {
                    _hangsOn = Math.Sign(aside);
                    continue;
                }
                // Contacts date from before the last step, so they outlast a take-off.
                var ground = VelocityOf(contact.rigidbody);
                if (Vector2.Dot(body.Velocity - ground, contact.normal) < LeavingSpeed)
                {
                    (body.Grounded, body.GroundVelocity, body.GroundNormal) = (true, ground, contact.normal);
                    (Ground, _hangsOn) = (contact.collider, 0);
                    break;
                }
            }
            return body;
        }

        private void NoteWalls(Span<ContactPoint2D> contacts, float feet)
        {
            _wallTops = (float.NegativeInfinity, float.NegativeInfinity);
            foreach (var contact in contacts)
            {
                if (contact.enabled && Math.Abs(contact.normal.x) > WallNormalX && !ColliderBaker.IsOneWay(contact.collider))
                {
                    ref var top = ref contact.normal.x > 0 ? ref _wallTops.Left : ref _wallTops.Right;
                    top = Math.Max(top, contact.point.y - feet);
                }
            }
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
                if (!Underfoot[i].transform.IsChildOf(_shape.Transform))
                {
                    (body.Grounded, body.GroundVelocity) = (true, VelocityOf(Underfoot[i].attachedRigidbody));
                }
            }
            return body;
        }
    }
}
