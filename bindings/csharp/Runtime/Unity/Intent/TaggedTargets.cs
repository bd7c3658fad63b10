#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The objects that have a tag, looked for once for all of a surface's brains.</summary>
    internal sealed class TaggedTargets
    {
        /// <summary>Seconds between two searches of the scene.</summary>
        private const float Interval = 0.5f;

        private readonly Dictionary<string, (float Time, Transform[] Found)> _searches = new();

        public Transform[] With(string tag)
        {
            if (string.IsNullOrEmpty(tag))
            {
                return Array.Empty<Transform>();
            }
            if (!_searches.TryGetValue(tag, out var search) || Time.time >= search.Time + Interval)
            {
                // Unity throws for a tag that is not defined. That is then reported for each search, and not for each brain.
                _searches[tag] = (Time.time, Array.Empty<Transform>());
                _searches[tag] = search = (Time.time, Array.ConvertAll(GameObject.FindGameObjectsWithTag(tag), found => found.transform));
            }
            return search.Found;
        }
    }
}
