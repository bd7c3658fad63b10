#nullable enable

using System;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An enemy's colliders and rigidbody, as they were found: its size, and where its feet are.</summary>
    internal sealed class BodyShape
    {
        /// <summary>Points this near the lowest, in metres, are part of the flat underside.</summary>
        private const float Flat = 0.005f;

        private readonly Vector3 _localFeet;

        /// <summary>The physics must have seen the latest changes to transforms.</summary>
        public BodyShape(GameObject enemy, NavSurface2D? surface = null)
        {
            (Transform, IsSeenFromAbove) = (enemy.transform, surface is { Kind: GraphKind.TopDown });
            Rigidbody = enemy.TryGetComponent<Rigidbody2D>(out var body) ? body : null;
            // A hurtbox that the level lets through is no part of the body.
            var solid = SolidColliders(enemy);
            var choices = new[] { Array.FindAll(solid, part => surface != null && surface.Filter.MeetsLevel(part)), Array.FindAll(solid, part => part.gameObject.layer == enemy.layer) };
            Colliders = Array.Find(choices, choice => choice.Length > 0) ?? solid;

            var discs = Colliders.SelectMany(PhysicsShapes.Of).SelectMany(shape => shape.Points, (shape, at) => (At: at, shape.Radius)).ToList();
            if (discs.Count > 0)
            {
                var low = new Vector2(discs.Min(disc => disc.At.x - disc.Radius), discs.Min(disc => disc.At.y - disc.Radius));
                var high = new Vector2(discs.Max(disc => disc.At.x + disc.Radius), discs.Max(disc => disc.At.y + disc.Radius));
                var underside = discs.FindAll(disc => disc.At.y - disc.Radius < low.y + Flat).ConvertAll(disc => disc.At.x);
                Size = high - low;
                CornerRadius = Math.Min(Math.Max(underside.Min() - low.x, high.x - underside.Max()), Math.Min(Size.x, Size.y) / 2);
                var middle = (low + high) / 2;
                _localFeet = Transform.InverseTransformVector(new Vector2(middle.x, IsSeenFromAbove ? middle.y : low.y) - Pivot);
            }
        }

        public Transform Transform { get; }

        /// <summary>If so, its feet are in its middle.</summary>
        public bool IsSeenFromAbove { get; }

        public Rigidbody2D? Rigidbody { get; }

        /// <summary>Those that the level stops.</summary>
        public Collider2D[] Colliders { get; }

        /// <summary>Zero if there are no colliders.</summary>
        public Vector2 Size { get; }

        /// <summary>How far in from its sides its flat underside begins.</summary>
        public float CornerRadius { get; }

        public bool IsDynamic => IsSimulatedAs(RigidbodyType2D.Dynamic);

        /// <summary>From the pivot to the feet. It follows a flipped scale.</summary>
        public Vector2 FeetOffset => Transform.TransformVector(_localFeet);

        public Vector2 Feet => Pivot + FeetOffset;

        /// <summary>What the physics pulls it down with, in m/s².</summary>
        public float Gravity => IsDynamic ? -Physics2D.gravity.y * Rigidbody!.gravityScale : 0;

        // An interpolated transform lags behind its rigidbody.
        public Vector2 Pivot => IsSimulated ? Rigidbody!.position : (Vector2)Transform.position;

        private bool IsSimulated => Rigidbody != null && Rigidbody.simulated && Transform.gameObject.activeInHierarchy;

        /// <summary>Triggers are hit boxes and sensors. A child with a rigidbody of its own, such as a flail, is another body.</summary>
        public static Collider2D[] SolidColliders(GameObject enemy)
        {
            var hasBody = enemy.TryGetComponent<Rigidbody2D>(out var body);
            return Array.FindAll(enemy.GetComponentsInChildren<Collider2D>(), part => !part.isTrigger && part.shapeCount > 0 && (!hasBody || part.attachedRigidbody == body));
        }

        /// <summary>Puts the pivot at a position: at rest, unless a dynamic body is given a velocity.</summary>
        public void Place(Vector2 position, Vector2 velocity = default)
        {
            Transform.position = new Vector3(position.x, position.y, Transform.position.z);
            if (IsSimulated)
            {
                Rigidbody!.position = position;
            }
            if (IsDynamic)
            {
                Rigidbody!.SetVelocity(velocity);
            }
            else if (IsSimulatedAs(RigidbodyType2D.Kinematic))
            {
                // This replaces a glide that was asked for in the same step.
                Rigidbody!.MovePosition(position);
            }
        }

        /// <summary>Moves the pivot in the coming step, through the physics if it can, which interpolates.</summary>
        public void Glide(Vector2 position)
        {
            if (IsSimulatedAs(RigidbodyType2D.Kinematic))
            {
                Rigidbody!.MovePosition(position);
            }
            else
            {
                Place(position);
            }
        }

        private bool IsSimulatedAs(RigidbodyType2D type) => IsSimulated && Rigidbody!.bodyType == type;
    }
}
