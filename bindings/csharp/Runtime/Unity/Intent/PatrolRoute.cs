#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// An enemy's waypoints as one lap, and its place in that. Both outlive a native agent, which is given the lap from
    /// that place on.
    /// </summary>
    internal sealed class PatrolRoute
    {
        /// <summary>Waypoints that move with the enemy: each one's local position when it was read, and its offset from home.</summary>
        private readonly Dictionary<Transform, (Vector3 Local, Vector3 Offset)> _children = new();

        /// <summary>The index of each waypoint in turn: there and back, for ping-pong.</summary>
        private int[] _lap = Array.Empty<int>();
        private int _place, _first;
        private int? _chosen;
        private Waypoints? _native;

        /// <summary>The waypoint that it is bound for.</summary>
        public int Index { get => _chosen ?? _lap.ElementAtOrDefault(_place); set => _chosen = value; }

        /// <summary>Where a waypoint is, or for a child, where it would be if the enemy were at home.</summary>
        public Vector3 PositionOf(Transform waypoint, NavAgent agent)
        {
            if (!waypoint.IsChildOf(agent.transform) || !Application.isPlaying)
            {
                return waypoint.position;
            }
            if (!_children.TryGetValue(waypoint, out var child) || child.Local != waypoint.localPosition)
            {
                _children[waypoint] = child = (waypoint.localPosition, waypoint.position - (agent.HasLeftHome ? agent.Home : agent.transform.position));
            }
            return agent.Home + child.Offset;
        }

        public Waypoints Write(Graph graph, Transform[] waypoints, bool pingPong, Func<Transform, Vector3> goalOf)
        {
            var there = Enumerable.Range(0, waypoints.Length).Where(index => waypoints[index] != null).ToArray();
            var lap = pingPong ? there.Concat(there.Skip(1).Reverse().Skip(1)).ToArray() : there;
            if (_chosen != null || _native is { IsDisposed: true } || !lap.SequenceEqual(_lap))
            {
                var index = Index;
                (_lap, _place, _chosen) = (lap, Math.Max(Array.FindIndex(lap, other => other >= index), 0), null);
                Release();
            }
            _first = _native == null ? _place : _first;
            var points = lap.Skip(_first).Concat(lap.Take(_first)).Select(index => goalOf(waypoints[index]).ToNative()).ToArray();
            _native?.Set(points);
            return _native ??= graph.CreateWaypoints(points);
        }

        /// <summary>Moves on from a point of the native list, and gives the index of its waypoint.</summary>
        public int Settle(int nativeIndex)
        {
            var place = (_first + nativeIndex) % Math.Max(_lap.Length, 1);
            _place = place + 1 < _lap.Length ? place + 1 : 0;
            return _lap.ElementAtOrDefault(place);
        }

        public (Action Restore, Waypoints? Native) Remember()
        {
            var state = (_lap, _place, _first, _chosen, _native);
            return (() => (_lap, _place, _first, _chosen, _native) = state, _native);
        }

        public void Release()
        {
            _native?.Dispose();
            _native = null;
        }
    }
}
