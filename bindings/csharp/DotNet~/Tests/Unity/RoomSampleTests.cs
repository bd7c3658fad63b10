#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using SurefootSample;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class RoomSampleTests
    {
        public RoomSampleTests() => SampleScene.Build();

        [Test]
        public void A_click_sends_the_walker_through_a_gap_between_the_walls()
        {
            Engine.Click("Three walls, in 3D");
            var trail = ClickAndWalk(0, 4);
            Is(0, 1, 4, trail[^1]);
            That(trail.Where(point => Math.Abs(point.z) < 0.5f).All(point => Math.Abs(point.x) is > 1.9f and < 2.6f));
            That(Engine.Click("").Contains("Arrived"));
        }

        [Test]
        public void With_the_gaps_carved_shut_the_walker_needs_the_link()
        {
            Engine.Click("Three walls, in 3D");
            Engine.Click("A link over the wall, in 3D");
            var trail = ClickAndWalk(4, 4);
            Is(4, 1, 4, trail[^1]);
            That(trail.Exists(point => point.y > 1.5f && Math.Abs(point.x) < 0.5f));

            Engine.Click("Switch the link off");
            That(ClickAndWalk(4, -4)[^1].z > 0 && Engine.Click("").Contains("Obstructed: Unreachable"));
            Engine.Click("Take the crates away");
            Is(4, 1, -4, ClickAndWalk(4, -4)[^1]);
        }

        private static List<Vector3> ClickAndWalk(float x, float z)
        {
            Engine.Play(0.1f);
            var (walker, trail) = (Engine.Find("Walker").GetComponent<NavAgent3D>(), new List<Vector3>());
            Engine.ClickedPoint = RoomScene.Origin + new Vector3(x, 0, z);
            Engine.Play(0.02f);
            PlayUntil(() => !walker.IsMoving, afterFrame: () => trail.Add(walker.transform.position - RoomScene.Origin));
            return trail;
        }
    }
}
