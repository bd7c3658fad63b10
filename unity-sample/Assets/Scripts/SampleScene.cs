#nullable enable

using Surefoot;
using Surefoot.Unity;
using UnityEngine;
using static SurefootSample.Props;

namespace SurefootSample
{
    /// <summary>Builds the whole sample when you press Play, in whatever scene is open.</summary>
    public static class SampleScene
    {
        [RuntimeInitializeOnLoadMethod]
        public static void Build()
        {
            Physics2D.IgnoreLayerCollision(Characters, Characters);
            BuildCamera();
            BuildLevel();
            Character("Player", new Vector2(13, 0), Color.cyan).AddComponent<Player>().gameObject.tag = "Player";

            // The crate is a dynamic body, so it is not baked: the patroller finds it by walking into it.
            var crate = Box("Crate", new Vector2(-7, 0.5f), Vector2.one, Wood);
            crate.AddComponent<Rigidbody2D>().constraints = RigidbodyConstraints2D.FreezeAll;
            var patroller = Enemy("Patroller", new Vector2(-13, 0), Color.yellow, PatrolStrategy.Waypoints);
            patroller.waypoints = new[] { Marker("Behind the crate", new Vector2(-3, 0)), Marker("By the wall", new Vector2(-14, 0)) };
            patroller.GetComponent<NavAgent2D>().profile = Profile(jumpHeight: 0);

            Enemy("Pacer", new Vector2(-10, 6), Color.green, PatrolStrategy.Pace);
            Enemy("Wanderer", new Vector2(0, 9), Color.magenta, PatrolStrategy.Wander);

            var chaser = Enemy("Chaser", new Vector2(1, 0), Color.red, PatrolStrategy.Wander);
            chaser.GetComponent<NavAgent2D>().profile = Profile(jumpHeight: 2.6f);
            chaser.stopDistance = 1;
            var brain = chaser.gameObject.AddComponent<EnemyBrain>();
            (brain.targetTag, brain.alertRange, brain.chaseRange) = ("Player", 18, 14);

            var flyer = Character("Flyer", new Vector2(10, 8), Orange);
            flyer.AddComponent<FlyingAgent2D>();
            flyer.AddComponent<NavMotor2D>();
            flyer.AddComponent<EnemyLocomotion>().wanderRadius = 3;
        }

        private static void BuildLevel()
        {
            new GameObject("Level").AddComponent<NavSurface2D>();
            Box("Ground", new Vector2(0, -0.5f), new Vector2(34, 1), Color.gray);
            Box("Left wall", new Vector2(-16.5f, 6), new Vector2(1, 12), Color.gray);
            Box("Right wall", new Vector2(16.5f, 6), new Vector2(1, 12), Color.gray);
            Box("Block", new Vector2(7, 0.75f), new Vector2(3, 1.5f), Color.gray);
            Box("Pacer's ledge", new Vector2(-10, 5.75f), new Vector2(6, 0.5f), Color.gray);
            Box("Wanderer's ledge", new Vector2(0, 8.75f), new Vector2(9, 0.5f), Color.gray);

            var shelf = Box("One-way shelf", new Vector2(12, 3.1f), new Vector2(5, 0.2f), new Color(0.7f, 0.7f, 0.7f));
            shelf.GetComponent<BoxCollider2D>().usedByEffector = true;
            shelf.AddComponent<PlatformEffector2D>();
        }

        private static void BuildCamera()
        {
            var camera = new GameObject("Sample camera").AddComponent<Camera>();
            camera.gameObject.AddComponent<ScenePicker>();
            camera.orthographic = true;
            camera.orthographicSize = 10;
        }

        private static EnemyLocomotion Enemy(string name, Vector2 feet, Color color, PatrolStrategy strategy)
        {
            // It brings an agent and a motor with it.
            var locomotion = Character(name, feet, color).AddComponent<EnemyLocomotion>();
            locomotion.strategy = strategy;
            return locomotion;
        }

        private static NavProfile2D Profile(float jumpHeight)
        {
            var profile = ScriptableObject.CreateInstance<NavProfile2D>();
            profile.jumpHeight = jumpHeight;
            return profile;
        }
    }
}
