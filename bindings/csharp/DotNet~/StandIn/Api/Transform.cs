#nullable enable

using System;
using System.Collections.Generic;
using StandIn;
using Turn = System.Numerics.Quaternion;

namespace UnityEngine
{
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();
        internal Transform? Parent;

        /// <summary>Whether it has changed since the physics last looked.</summary>
        internal bool IsUnsynced;
        private Vector3 _localScale = Vector3.one;
        private Vector3 _localPosition;
        private Turn _localTurn = Turn.Identity;

        public Vector3 localScale { get => _localScale; set => Set(ref _localScale, value); }

        public Vector3 localPosition { get => _localPosition; set => Set(ref _localPosition, value); }

        public Vector3 position
        {
            get => TransformPoint(default);
            set => localPosition = Parent?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => new() { Value = ParentTurn * _localTurn };
            set => Set(ref _localTurn, Turn.Normalize(Turn.Inverse(ParentTurn) * value.Value));
        }

        // About z, then x, then y.
        public Vector3 eulerAngles
        {
            get
            {
                var turn = rotation.Value;
                var (right, up, forward) = (Turned(new(1, 0, 0), turn), Turned(Vector3.up, turn), Turned(new(0, 0, 1), turn));
                var pitch = MathF.Asin(Math.Clamp(-forward.y, -1, 1));
                return new Vector3(Degrees(pitch), Degrees(MathF.Atan2(forward.x, forward.z)), Degrees(MathF.Atan2(right.y, up.y)));
            }

            set
            {
                var radians = Quaternion.Radians * value;
                rotation = new Quaternion { Value = Turn.CreateFromYawPitchRoll(radians.y, radians.x, radians.z) };
            }
        }

        internal Rigidbody2D? NearestRigidbody => Owner.TryGetComponent<Rigidbody2D>(out var body) ? body : Parent?.NearestRigidbody;

        private Turn ParentTurn => Parent?.rotation.Value ?? Turn.Identity;

        public void SetParent(Transform p)
        {
            var (place, turn) = (position, rotation);
            Parent?.Children.Remove(this);
            p.Children.Add(this);
            Parent = p;
            (position, rotation) = (place, turn);
            Engine.Reconcile(gameObject);
        }

        public bool IsChildOf(Transform parent) => this == parent || (Parent?.IsChildOf(parent) ?? false);

        public Vector3 TransformVector(Vector3 vector) => Parent?.TransformVector(ToParent(vector)) ?? ToParent(vector);

        public Vector3 TransformPoint(Vector3 position)
        {
            var inParent = _localPosition + ToParent(position);
            return Parent?.TransformPoint(inParent) ?? inParent;
        }

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            var inParent = Parent?.InverseTransformPoint(position) ?? position;
            return Vector3.From(Turned(inParent - _localPosition, Turn.Inverse(_localTurn)).Plain / localScale.Plain);
        }

        public Vector3 InverseTransformVector(Vector3 vector) => InverseTransformPoint(position + vector);

        /// <summary>Takes a pose from the physics, which need not be told of it.</summary>
        internal void Show(Vector2 place, float? degrees)
        {
            var wasUnsynced = IsUnsynced;
            IsUnsynced = true;
            position = new Vector3(place.x, place.y, position.z);
            if (degrees is { } z)
            {
                eulerAngles = new Vector3(0, 0, z);
            }
            IsUnsynced = wasUnsynced;
        }

        private void Set<T>(ref T field, T value)
        {
            field = value;
            Physics.NoteMove(this);
        }

        private static float Degrees(float radians) => (radians / Quaternion.Radians) + (radians < 0 ? 360 : 0);

        private static Vector3 Turned(Vector3 vector, Turn turn) =>
            turn.IsIdentity ? vector : Vector3.From(System.Numerics.Vector3.Transform(vector.Plain, turn));

        private Vector3 ToParent(Vector3 vector) =>
            Turned(new Vector3(vector.x * localScale.x, vector.y * localScale.y, vector.z * localScale.z), _localTurn);
    }
}
