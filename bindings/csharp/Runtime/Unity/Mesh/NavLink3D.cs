#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Joins two points of a mesh that agents could not walk between. It follows its ends as they move.</summary>
    [AddComponentMenu("Surefoot/Nav Link 3D")]
    public sealed class NavLink3D : NavPart
    {
        /// <summary>An end that has moved less than this, in metres, is left where it was.</summary>
        private const float Slack = 0.05f;

        [Tooltip("Jump, Fall, Climb, Teleport, or Custom for one that the game carries out.")]
        public LinkKind kind = LinkKind.Jump;

        [Tooltip("Where the feet get on, in local space.")]
        public Vector3 startPoint = new(0, 0, -1.5f);

        [Tooltip("Where the feet get off, in local space.")]
        public Vector3 endPoint = new(0, 0, 1.5f);

        [Tooltip("If set, it takes the place of the start point.")]
        public Transform? startTransform;

        [Tooltip("If set, it takes the place of the end point.")]
        public Transform? endTransform;

        [Tooltip("Whether it also leads from its end to its start.")]
        public bool biDirectional = true;

        [Tooltip("Crossing costs as much as walking this many times its length. Negative: the time that it takes.")]
        public float costOverride = -1;

        [Tooltip("Whether paths may use it. An agent that is already on it finishes crossing.")]
        [SerializeField] private bool _activated = true;

        private (Vector3 Start, Vector3 End, LinkKind Kind, bool BothWays, float Cost)? _told;

        /// <summary>Whether paths may use it. An agent that is already on it finishes crossing.</summary>
        public bool activated
        {
            get => _activated;
            set
            {
                _activated = value;
                if (Native is Link { IsDisposed: false } link)
                {
                    link.SetEnabled(value);
                }
            }
        }

        internal override bool Is3D => true;

        internal Vector3 WorldStart => startTransform != null ? startTransform.position : transform.TransformPoint(startPoint);

        internal Vector3 WorldEnd => endTransform != null ? endTransform.position : transform.TransformPoint(endPoint);

        /// <summary>In the library's terms: seconds, or negative for the default.</summary>
        private float Cost => costOverride < 0 ? -1 : costOverride * Vector3.Distance(WorldStart, WorldEnd) / NavSurface3D.LinkSpeed;

        internal override GraphObject Create(NavSurface surface, Graph graph)
        {
            _told = (WorldStart, WorldEnd, kind, biDirectional, costOverride);
            return graph.CreateLink(
                new LinkOptions { Kind = kind, BothWays = biDirectional, Enabled = _activated, Cost = Cost },
                new[] { WorldStart.ToNative(), WorldEnd.ToNative() });
        }

        private protected override Action RememberTold()
        {
            var told = (_told, _activated);
            return () => (_told, _activated) = told;
        }

        internal override void FollowScene()
        {
            if (_told is not { } told)
            {
                return;
            }
            var moved = Math.Max(Vector3.Distance(told.Start, WorldStart), Vector3.Distance(told.End, WorldEnd));
            var isRepriced = !told.Cost.Equals(costOverride);
            if (moved > Slack || told.Kind != kind || told.BothWays != biDirectional || (isRepriced && Native == null))
            {
                Refresh();
            }
            else if (isRepriced)
            {
                _told = (told.Start, told.End, kind, biDirectional, costOverride);
                ((Link)Native!).SetCost(Cost);
            }
        }
    }
}
