#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What decides whether a collider touches another: its layer, its overrides and its effector's mask.</summary>
    internal readonly struct ContactRule : IEquatable<ContactRule>
    {
        private readonly (int Layer, int Included, int Excluded, int Priority, int? EffectorMask) _settings;

        public ContactRule(Collider2D collider)
        {
            _settings = (collider.gameObject.layer, collider.includeLayers.value, collider.excludeLayers.value, collider.layerOverridePriority, null);
            if (collider.attachedRigidbody is var body && body != null)
            {
                _settings.Included |= body.includeLayers.value;
                _settings.Excluded |= body.excludeLayers.value;
            }
            if (collider.usedByEffector && collider.TryGetComponent<Effector2D>(out var effector) && effector.enabled && effector.useColliderMask)
            {
                _settings.EffectorMask = effector.colliderMask;
            }
        }

        /// <summary>Of two colliders that disagree, the one with the greater rank decides.</summary>
        private long Rank =>
            (_settings.Included | _settings.Excluded) != 0 ? _settings.Priority
            : _settings.EffectorMask != null ? long.MinValue + 1
            : long.MinValue;

        public bool Meets(ContactRule other) =>
            Rank == other.Rank ? Wants(other) && other.Wants(this) : Rank > other.Rank ? Wants(other) : other.Wants(this);

        public bool Equals(ContactRule other) => _settings == other._settings;

        public override bool Equals(object? obj) => obj is ContactRule other && Equals(other);

        public override int GetHashCode() => _settings.GetHashCode();

        private bool Wants(ContactRule other)
        {
            var usual = _settings.EffectorMask ?? Physics2D.GetLayerCollisionMask(_settings.Layer);
            return ((usual | _settings.Included) & ~_settings.Excluded & (1 << other._settings.Layer)) != 0;
        }
    }
}
