#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>An enemy's colliders and rigidbody, as they were found: its size, and where its feet are.</summary>
    internal sealed class BodyShape
    {
        private readonly Transform _transform;
        private readonly Vector3 _localFeet;

        /// <summary>The physics must have seen the latest changes to transforms.</summary>
        public BodyShape(GameObject enemy, bool isSeenFromAbove = false)
        {
            (_transform, IsSeenFromAbove) = (enemy.transform, isSeenFromAbove);
            Rigidbody = enemy.TryGetComponent<Rigidbody2D>(out var body) ? body : null;
            Colliders = Array.FindAll(enemy.GetComponentsInChildren<Collider2D>(), IsPartOfBody);
            if (Colliders.Length > 0)
            {
                var bounds = Colliders[0].bounds;
                foreach (var collider in Colliders)
                {
                    bounds.Encapsulate(collider.bounds);
                }
                Size = bounds.size;
                var feet = new Vector2(bounds.center.x, isSeenFromAbove ? bounds.center.y : bounds.min.y);
                _localFeet = _transform.InverseTransformVector(feet - Pivot);
            }
        }

        /// <summary>If so, its feet are in its middle.</summary>
        public bool IsSeenFromAbove { get; }

        public Rigidbody2D? Rigidbody { get; }

        /// <summary>The solid ones. Triggers are hit boxes and sensors, and no part of the body.</summary>
        public Collider2D[] Colliders { get; }

        /// <summary>Zero if there are no colliders.</summary>
        public Vector2 Size { get; }

        public bool IsDynamic => IsSimulatedAs(RigidbodyType2D.Dynamic);

        /// <summary>From the pivot to the feet. It follows a flipped scale.</summary>
        public Vector2 FeetOffset => _transform.TransformVector(_localFeet);

        public Vector2 Feet => Pivot + FeetOffset;

        /// <summary>What the physics pulls it down with, in m/s².</summary>
        public float Gravity => IsDynamic ? -Physics2D.gravity.y * Rigidbody!.gravityScale : 0;

        // An interpolated transform lags behind its rigidbody.
        private Vector2 Pivot => IsSimulated ? Rigidbody!.position : (Vector2)_transform.position;

        private bool IsSimulated => Rigidbody != null && Rigidbody.simulated && _transform.gameObject.activeInHierarchy;

        /// <summary>Puts the pivot at a position, at rest.</summary>
        public void Place(Vector2 position)
        {
            _transform.position = new Vector3(position.x, position.y, _transform.position.z);
            if (IsSimulated)
            {
                Rigidbody!.position = position;
            }
            if (IsDynamic)
            {
                Rigidbody!.SetVelocity(Vector2.zero);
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

        // A child with a rigidbody of its own, such as a flail, is another body.
        private bool IsPartOfBody(Collider2D collider) =>
            !collider.isTrigger && collider.shapeCount > 0 && (Rigidbody == null || collider.attachedRigidbody == Rigidbody);
    }
}
