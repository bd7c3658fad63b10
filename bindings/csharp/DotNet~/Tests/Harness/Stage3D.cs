#nullable enable

using System;
using System.Runtime.CompilerServices;
using StandIn;
using Surefoot.Unity;
using UnityEngine;

namespace Surefoot.Tests
{
    /// <summary>Props for the tests of the 3D components.</summary>
    public static class Stage3D
    {
        public static NavSurface3D Surface3D() => new GameObject("Level").AddComponent<NavSurface3D>();

        /// <summary>A surface, with a floor at height 0 from -10 to 10.</summary>
        public static NavSurface3D Hall()
        {
            Block(0, -0.5f, 0, 20, 1, 20);
            return Surface3D();
        }

        public static GameObject Place(float x, float y, float z, string name = "Thing")
        {
            var thing = new GameObject(name);
            thing.transform.position = new Vector3(x, y, z);
            return thing;
        }

        public static GameObject Block(float x, float y, float z, float width, float height, float depth)
        {
            var block = Place(x, y, z, "Block");
            block.transform.localScale = new Vector3(width, height, depth);
            block.AddComponent<BoxCollider>();
            return block;
        }

        /// <summary>It cuts the hall in two, at x = 0.</summary>
        public static GameObject Wall()
        {
            var wall = Block(0, 0.5f, 0, 1, 1, 20);
            wall.AddComponent<NavModifier3D>().walkable = false;
            return wall;
        }

        /// <summary>Over the wall, from x = -1.5 to 1.5.</summary>
        public static NavLink3D Hop(float z = 0)
        {
            var link = Place(0, 0, z).AddComponent<NavLink3D>();
            (link.startPoint, link.endPoint) = (new Vector3(-1.5f, 0, 0), new Vector3(1.5f, 0, 0));
            return link;
        }

        public static NavAgent3D Walker(float x, float z) => Place(x, 0, z, "Walker").AddComponent<NavAgent3D>();

        public static void PlayUntil(Func<bool> holds, int framesPerSecond = 50, Action? afterFrame = null)
        {
            for (var frame = 0; frame < 40 * framesPerSecond && !holds(); frame++)
            {
                Engine.Play(1f / framesPerSecond, framesPerSecond, afterFrame);
            }
            Expect.That(holds(), "40 s went by");
        }

        public static Outcome Go(this NavAgent3D agent, float x, float z, int framesPerSecond = 50, Action? afterFrame = null)
        {
            agent.SetDestination(new Vector3(x, 0, z));
            PlayUntil(() => !agent.IsMoving, framesPerSecond, afterFrame);
            return agent.Status.LastOutcome;
        }

        public static void Is(
            float x, float y, float z, Vector3 seen, float within = 0.1f, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            Expect.That(Vector3.Distance(new Vector3(x, y, z), seen) <= within, seen, file, line);
    }
}
