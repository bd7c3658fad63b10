#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Applies the collision matrix to a surface. A collider is part of the level if some agent collides with it, and
    /// part of an agent's body if it collides with some of the level.
    /// </summary>
    internal sealed class CollisionFilter
    {
        private readonly List<ContactRule[]> _bodies = new();

        /// <summary>Each kind of collider that the level has had, and whether it was last baked.</summary>
        private readonly Dictionary<ContactRule, bool> _level = new();

        /// <summary>Whether reading the level again would admit other colliders than were admitted.</summary>
        public bool IsOutdated => _level.Any(kind => kind.Value != IsMet(kind.Key));

        public void AddBody(Collider2D[] colliders)
        {
            var body = colliders.Select(collider => new ContactRule(collider)).Distinct().ToArray();
            if (!_bodies.Exists(body.SequenceEqual))
            {
                _bodies.Add(body);
            }
        }

        /// <summary>Those of some colliders of the level that are to be baked.</summary>
        public Collider2D[] Admit(Collider2D[] colliders)
        {
            var rules = Array.ConvertAll(colliders, collider => new ContactRule(collider));
            foreach (var rule in rules)
            {
                _level.TryAdd(rule, true);
            }
            foreach (var rule in rules.Distinct())
            {
                _level[rule] = IsMet(rule);
            }
            return colliders.Where((_, index) => _level[rules[index]]).ToArray();
        }

        /// <summary>Before the whole level is read again.</summary>
        public void ForgetLevel() => _level.Clear();

        public bool MeetsLevel(Collider2D collider) => _level.Keys.Any(new ContactRule(collider).Meets);

        // A body that collides with none of the level is not moved by the physics, and keeps to all of it.
        private bool IsMet(ContactRule rule) => _bodies.Count == 0 ||
            _bodies.Exists(body => body.Any(rule.Meets) || !_level.Keys.Any(other => body.Any(other.Meets)));
    }
}
