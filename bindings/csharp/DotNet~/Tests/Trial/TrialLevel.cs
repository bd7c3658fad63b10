#nullable enable

using System;
using System.Collections.Generic;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>
    /// Builds a level from a seed: ground with pits, steps and slopes, ledges and one-way floors above it, ladders, and a
    /// moving platform to an island. With an even seed the ground is a composite, and otherwise separate polygons.
    /// </summary>
    internal sealed class TrialLevel
    {
        private const float Length = 60, Bottom = -6;

        private readonly System.Random _random;

        public TrialLevel(int seed)
        {
            _random = new System.Random(seed);
            Box(-1, Bottom - 2, 0, 30);
            Box(0, Bottom - 2, Length + 45, Bottom);
            Box(Length + 45, Bottom - 2, Length + 46, 30);
            var end = AddGround(isComposite: seed % 2 == 0);
            for (var count = 0; count < 32; count++)
            {
                AddLedge();
            }
            AddPlatform(end);
        }

        public float Between(float low, float high) => low + ((high - low) * (float)_random.NextDouble());

        private bool Chance(float share) => Between(0, 1) < share;

        private static void AddLadder(float x, float top) => Thing(x, (Bottom + top) / 2).AddComponent<NavLadder2D>().size = new Vector2(1, top - Bottom);

        private Vector2 AddGround(bool isComposite)
        {
            var (at, top) = (Vector2.zero, new List<Vector2> { Vector2.zero });
            while (at.x < Length)
            {
                var run = Between(1, 7);
                var end = at + new Vector2(run, Chance(0.35f) ? run * Between(-0.6f, 0.6f) : 0);
                end.y = Math.Clamp(end.y, -3, 4);
                top.Add(end);
                if (!isComposite)
                {
                    Thing(0, 0).AddComponent<PolygonCollider2D>().points = new[] { new(at.x, Bottom), new(end.x, Bottom), end, at };
                }
                var kind = Between(0, 1);
                at = end + new Vector2(kind < 0.3f ? Between(0.3f, 4) : 0, kind is > 0.15f and < 0.6f ? Between(0.05f, 2.5f) * (Chance(0.5f) ? 1 : -1) : 0);
                at.y = Math.Clamp(at.y, -3, 4);
                if (isComposite && (at.x > end.x || at.x >= Length))
                {
                    AddComposite(top);
                }
                if (top.Count == 0 || at != end)
                {
                    top.Add(at);
                }
            }
            Box(at.x, Bottom, at.x + 5, at.y);
            AddLadder(Between(5, Length), 12);
            return at + new Vector2(5, 0);
        }

        private static void AddComposite(List<Vector2> top)
        {
            top.Reverse();
            top.AddRange(new[] { new Vector2(top[^1].x, Bottom), new Vector2(top[0].x, Bottom) });
            var ground = Thing(0, 0).AddComponent<CompositeCollider2D>();
            ground.gameObject.AddComponent<PolygonCollider2D>().points = top.ToArray();
            top.Clear();
        }

        private void AddLedge()
        {
            var (x, y, width) = (Between(0, Length - 6), Between(3, 15), Between(0.8f, 6));
            if (Chance(0.4f))
            {
                OneWay(Box(x, y - Between(0.1f, 0.5f), x + width, y));
            }
            else
            {
                Box(x, y - Between(0.2f, Chance(0.2f) ? 4 : 1), x + width, y);
            }
            if (Chance(0.12f))
            {
                AddLadder(x - 0.55f, y);
            }
        }

        private void AddPlatform(Vector2 dock)
        {
            var (width, gap) = (Between(2.5f, 4), Chance(0.5f) ? 0.05f : Between(0.3f, 1.2f));
            var near = dock + new Vector2(gap + (width / 2), -0.15f);
            var far = near + (Chance(0.5f) ? new Vector2(Between(9, 13), Between(0, 3)) : new Vector2(0, Between(6, 9)));
            var island = far + new Vector2(gap + (width / 2), 0.15f);
            Box(island.x, island.y - 1, island.x + 12, island.y);

            var deck = Box(near.x - (width / 2), near.y - 0.15f, near.x + (width / 2), near.y + 0.15f);
            var platform = (Chance(0.5f) ? OneWay(deck) : deck).AddComponent<NavPlatform2D>();
            platform.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            platform.stops = new[] { Thing(near.x, near.y).transform, Thing(far.x, far.y).transform };
            var shuttle = deck.AddComponent<SurefootSample.Shuttle>();
            (shuttle.speed, shuttle.rest) = (Between(1.5f, 3), Chance(0.25f) ? 0 : Between(0.5f, 2));
        }
    }
}
