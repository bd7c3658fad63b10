#nullable enable

using System;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Tests
{
    /// <summary>
    /// Props for the tests of the Unity layer. An enemy is 0.8 by 1.6 m, with its pivot in the middle.
    /// </summary>
    public static class Stage
    {
        private static readonly Sprite Square = Sprite.Create(Texture2D.whiteTexture, default, Vector2.one / 2, 1);

        public static NavSurface2D Surface() => new GameObject("Level").AddComponent<NavSurface2D>();

        /// <summary>Lets each 2D bake on another thread end within a frame, so that a test plays the same every time.</summary>
        public static void FinishBakes() => Registry.Surfaces.ForEach(static surface => (surface as NavSurface2D)?.WaitForThread());

        /// <summary>A surface, with a floor at height 0 from 0 to 20.</summary>
        public static NavSurface2D Corridor()
        {
            Box(0, -1, 20, 0);
            return Surface();
        }

        public static GameObject Thing(float x, float y, string name = "Thing")
        {
            var thing = new GameObject(name);
            thing.transform.position = new Vector2(x, y);
            return thing;
        }

        public static GameObject Box(float left, float bottom, float right, float top)
        {
            var box = Thing((left + right) / 2, (bottom + top) / 2);
            box.AddComponent<BoxCollider2D>().size = new Vector2(right - left, top - bottom);
            return box;
        }

        /// <summary>Sets a tile whose sprite fills its cell, or has the outline given.</summary>
        public static void Paint(TilemapCollider2D tilemap, int x, int y, params Vector2[] outline)
        {
            var tile = ScriptableObject.CreateInstance<Tile>();
            tile.sprite = outline.Length > 0 ? Engine.SpriteShaped(outline) : Square;
            tilemap.GetComponent<Tilemap>().SetTile(new Vector3Int(x, y, 0), tile);
        }

        public static GameObject OneWay(GameObject floor)
        {
            Array.ForEach(floor.GetComponentsInChildren<Collider2D>(), collider => collider.usedByEffector = true);
            floor.AddComponent<PlatformEffector2D>();
            return floor;
        }

        /// <summary>From x to x + 1. It is dynamic, so it is not baked.</summary>
        public static GameObject Crate(float x)
        {
            var crate = Box(x, 0, x + 1, 1);
            crate.AddComponent<Rigidbody2D>().constraints = RigidbodyConstraints2D.FreezeAll;
            return crate;
        }

        /// <summary>From x to x + 1.</summary>
        public static NavObstacle2D Door(float x) => Box(x, 0, x + 1, 6).AddComponent<NavObstacle2D>();

        public static GameObject Figure(float x, float y = 0)
        {
            var figure = Box(x - 0.4f, y + 0.015f, x + 0.4f, y + 1.615f);
            var body = figure.AddComponent<Rigidbody2D>();
            (body.gravityScale, body.freezeRotation) = (2.5f, true);
            return figure;
        }

        /// <summary>With a motor, and no jump unless it is tuned to have one.</summary>
        public static NavAgent2D Enemy(float x, float y = 0, Action<NavProfile2D>? tune = null)
        {
            var agent = Figure(x, y).AddComponent<NavAgent2D>();
            agent.gameObject.AddComponent<NavMotor2D>();
            agent.profile = ScriptableObject.CreateInstance<NavProfile2D>();
            agent.profile.jumpHeight = 0;
            tune?.Invoke(agent.profile);
            return agent;
        }

        public static Vector2 Feet(this Component figure)
        {
            var bounds = figure.GetComponent<Collider2D>().bounds;
            return new Vector2(bounds.center.x, bounds.min.y);
        }

        /// <summary>Plays until a move to a point has ended, and gives the kinds of link that it began.</summary>
        public static string Travel(this NavAgent2D agent, float x, float y, Action? afterFrame = null)
        {
            var links = "";
            void Note(LinkKind kind, NavLink2D? link) => links += $"{kind} ";
            agent.LinkStarted += Note;
            agent.RequestMoveTo(new Vector2(x, y));
            for (var frame = 0; frame < 2000 && agent.IsMoving; frame++)
            {
                Engine.Play(0.02f, afterFrame: afterFrame);
            }
            agent.LinkStarted -= Note;
            Expect.That(!agent.IsMoving, $"{agent.Status.Activity} at {(Vector2)agent.transform.position}");
            return links.Trim();
        }
    }
}
