#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Makes the top of a collider that the game moves a floor, which agents wait for, board and ride.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Platform 2D")]
    [RequireComponent(typeof(Rigidbody2D))]
    public sealed class NavPlatform2D : NavPart
    {
        [Tooltip("Where this transform comes to rest. Agents get on and off only there. They must not be its children.")]
        public Transform[] stops = Array.Empty<Transform>();

        [Tooltip("Seconds for one ride with the usual wait, for choosing routes.")]
        public float cost = 4;

        private Collider2D? _deck;
        private Vector2? _lastTop;

        /// <summary>How it moved in the last physics step.</summary>
        public Vector2 Velocity { get; private set; }

        internal override bool OwnsColliders => true;

        private Vector2 Top => new(_deck!.bounds.center.x, _deck.bounds.max.y);

        internal override GraphObject Create(NavSurface surface, Graph graph)
        {
            _deck = Array.Find(GetComponentsInChildren<Collider2D>(), collider => !collider.isTrigger);
            if (_deck == null || Array.Exists(stops, stop => stop == null))
            {
                throw new InvalidOperationException(
                    $"The platform {name} needs a collider, and a transform for every stop.");
            }
            _lastTop = null;
            var toTop = Top - GetComponent<Rigidbody2D>().position;
            return graph.CreatePlatform(
                new PlatformOptions { Position = Top.ToNative(), Width = _deck.bounds.size.x, Cost = cost },
                Array.ConvertAll(stops, stop => ((Vector2)stop.position + toTop).ToNative()));
        }

        private protected override Action RememberTold()
        {
            var told = (_lastTop, Velocity);
            return () => (_lastTop, Velocity) = told;
        }

        internal override void BeforeStep()
        {
            if (Native is Platform platform && _deck != null && _deck.enabled)
            {
                var top = Top;
                Velocity = (top - (_lastTop ?? top)) / Time.fixedDeltaTime;
                _lastTop = top;
                platform.Move(top.ToNative());
            }
        }
    }
}
