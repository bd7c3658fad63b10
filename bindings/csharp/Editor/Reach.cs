#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Point = System.Numerics.Vector3;

namespace Surefoot.Unity.Editor
{
    /// <summary>Which floors a body can get to from where it is, and what most likely keeps it from the nearest others.</summary>
    internal sealed class Reach
    {
        /// <summary>So many are explained: the farther ones mostly lie beyond these.</summary>
        private const int MostExplained = 8;

        /// <summary>A jump must rise this far above its landing, in metres, with what a physics step loses.</summary>
        private const float JumpMargin = 0.15f;

        private readonly Profile _profile;
        private readonly ProfileOptions _body;

        public Reach(Profile profile, Vector3 feet)
        {
            (_profile, _body) = (profile, profile.GetOptions());
            IsOnGraph = _body.Flies || profile.TryGetStandablePoint(feet.ToNative(), out _);
            if (_body.Flies || !IsOnGraph)
            {
                return;
            }
            var parts = (profile.Graph.Kind == GraphKind.Side ? FloorParts(feet.ToNative()) : MeshParts(feet.ToNative())).ToList();
            Lines.AddRange(parts.Select(part => (part.From.ToUnity3D(), part.To.ToUnity3D(), part.IsReached)));
            var unreached = parts.Where(part => !part.IsReached).GroupBy(part => part.Floor).ToList();
            Unreached = unreached.Count;
            var gaps = unreached.Select(floor => floor
                .SelectMany(part => new[] { part.From, part.To })
                .Select(to => (floor.Key, From: profile.TryGetClosestReachable(feet.ToNative(), to, out var from) ? from : feet.ToNative(), To: to))
                .OrderBy(gap => Point.Distance(gap.From, gap.To))
                .First());
            var closed = profile.GetLinks().Where(link => float.IsInfinity(link.Cost) && profile.CanReach(feet.ToNative(), link.From)).ToLookup(link => link.ToFloor);
            foreach (var (floor, from, to) in gaps.OrderBy(gap => Point.Distance(gap.From, gap.To)).Take(MostExplained))
            {
                var isCut = parts.Exists(part => part.Floor == floor && part.IsReached);
                Causes.Add((from.ToUnity3D(), to.ToUnity3D(), isCut ? "an obstacle or a banned area cuts it off" : CauseOf(from, to, closed[floor])));
            }
        }

        public bool IsOnGraph { get; }

        public List<(Vector3 From, Vector3 To, bool IsReached)> Lines { get; } = new();

        /// <summary>How many floors it cannot get to, in whole or in part.</summary>
        public int Unreached { get; }

        /// <summary>The gap from the nearest point that it reaches to such a floor, and why it cannot cross that.</summary>
        public List<(Vector3 From, Vector3 To, string Cause)> Causes { get; } = new();

        private IEnumerable<(int Floor, Point From, Point To, bool IsReached)> FloorParts(Point feet) => _profile.GetSpans()
            .Where(part => part.Standable && !part.IsOnPlatform)
            .Select(part => (part.Span, part.From, part.To, !float.IsInfinity(part.CostFactor) && _profile.CanReach(feet, (part.From + part.To) / 2)));

        private IEnumerable<(int Floor, Point From, Point To, bool IsReached)> MeshParts(Point feet) =>
            from island in _profile.GetPolygons().Where(side => side.Island != null).GroupBy(side => side.Island!.Value)
            let corners = island.Where(side => side.Polygon == island.First().Polygon).Select(side => side.From).ToList()
            let isReached = _profile.CanReach(feet, corners.Aggregate(Point.Add) / corners.Count)
            from side in island
            where side.IsEdge
            select (island.Key, side.From, side.To, isReached);

        private string CauseOf(Point from, Point to, IEnumerable<LinkPart> closedLinks)
        {
            var up = _profile.Graph.Kind == GraphKind.TopDown ? Point.Zero : Point.UnitY;
            var rise = Point.Dot(to - from, up);
            var (across, eye) = (Point.Distance(from + (rise * up), to), _body.Height / 2 * up);
            var highest = _body.JumpHeight * (1 + _body.AirJumps);
            var closed = closedLinks.Select(link => link.Kind).FirstOrDefault(kind => kind != LinkKind.None);
            return closed != LinkKind.None ? $"the {closed} link to it is closed, or of a kind that this body does not use"
                : rise > Math.Max(highest - JumpMargin, _body.StepHeight) ? $"it is {rise:0.0#} m up, and this body jumps {highest:0.0#} m"
                : -rise > _body.MaxFall ? $"it is {-rise:0.0#} m down, and this body falls {_body.MaxFall:0.0#} m at most"
                : !_profile.Graph.HasLineOfSight(from + eye, to + eye) ? "a solid or a door is in the way"
                : _body.JumpHeight == 0 ? $"it is {across:0.0#} m away, and this body does not jump"
                : $"it is {across:0.0#} m away: too far to jump at {_body.RunSpeed:0.#} m/s, or there is no room for the body";
        }
    }
}
