#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// One native target for each transform that is approached or watched, however many enemies do so. It lasts
    /// until the transform is deactivated or destroyed.
    /// </summary>
    internal sealed class TargetCache
    {
        private readonly List<Transform> _gone = new();
        private Dictionary<Transform, Target> _targets = new();

        /// <summary>Null for a transform that is not in the world.</summary>
        public Target? For(Graph graph, Transform? transform)
        {
            if (!IsPresent(transform))
            {
                return null;
            }
            if (!_targets.TryGetValue(transform!, out var target))
            {
                target = graph.CreateTarget(transform!.position.ToNative());
                target.Tag = transform;
                _targets.Add(transform, target);
            }
            return target;
        }

        public Action Remember()
        {
            var targets = new Dictionary<Transform, Target>(_targets);
            return () => _targets = new(targets);
        }

        public void Update()
        {
            foreach (var (transform, target) in _targets)
            {
                if (IsPresent(transform))
                {
                    target.Move(transform.position.ToNative());
                }
                else
                {
                    target.Dispose();
                    _gone.Add(transform);
                }
            }
            foreach (var transform in _gone)
            {
                _targets.Remove(transform);
            }
            _gone.Clear();
        }

        public static bool IsPresent(Transform? transform) =>
            transform != null && transform.gameObject.activeInHierarchy && transform.position.IsInRange();
    }
}
