#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>Enemies that are spawned, pooled, moved and changed in play.</summary>
    public sealed class SpawnTests
    {
        public SpawnTests() => Corridor();

        [Test("disable"), Test("agent"), Test("locomotion")]
        public void Child_waypoints_and_the_place_in_the_patrol_outlast(string what)
        {
            var (enemy, settled) = Patroller(3, 6, 10, 2);
            Engine.Play(2.5f);
            switch (what)
            {
                case "disable":
                    enemy.gameObject.SetActive(false);
                    enemy.gameObject.SetActive(true);
                    break;
                case "agent": enemy.GetComponent<NavAgent2D>().Refresh(); break;
                default: enemy.Refresh(); break;
            }
            Engine.Play(6);
            Equal("0 at 6, 1 at 10, 2 at 2", string.Join(", ", settled.Take(3)));
        }

        [Test(true), Test(false)]
        public void Child_waypoints_go_with_an_enemy_that_is_put_elsewhere(bool isPooled)
        {
            var (enemy, settled) = Patroller(3, 5, 1);
            Engine.Play(1.5f);
            Move(enemy, 14, isPooled);
            settled.Clear();
            Engine.Play(4);
            Equal(isPooled ? "0 at 16, 1 at 12" : "1 at 12, 0 at 16", string.Join(", ", settled.Take(2)));
        }

        [Test(true), Test(false)]
        public void A_wanderer_that_is_put_elsewhere_stays_there(bool isPooled)
        {
            var enemy = Enemy(3).gameObject.AddComponent<EnemyLocomotion>();
            enemy.wanderRadius = 2;
            Engine.Play(1);
            Move(enemy, 16, isPooled);
            var trail = new List<float>();
            Engine.Play(5, afterFrame: () => trail.Add(enemy.Feet().x));
            enemy.GetComponent<NavAgent2D>().Refresh();
            Engine.Play(20, afterFrame: () => trail.Add(enemy.Feet().x));
            That(trail.Min() is > 13.8f and < 15.5f && trail.Max() is > 16.5f and < 18.2f, (trail.Min(), trail.Max()));
        }

        [Test]
        public void The_waypoint_can_be_chosen_and_ping_pong_keeps_its_direction()
        {
            var (enemy, settled) = Patroller(3, 2, 4, 6, 8);
            (enemy.pingPong, enemy.WaypointIndex) = (true, 3);
            Engine.Play(4);
            Equal(1, enemy.WaypointIndex);
            enemy.GetComponent<NavAgent2D>().Refresh();
            Engine.Play(4);
            Equal("3 at 8, 2 at 6, 1 at 4, 0 at 2, 1 at 4", string.Join(", ", settled.Take(5)));
            Throws<ArgumentOutOfRangeException>(() => enemy.WaypointIndex = 4, "4 waypoints");
        }

        [Test(true), Test(false)]
        public void Locomotion_that_is_added_in_play_brings_a_motor(bool bodyComesFirst)
        {
            var figure = bodyComesFirst ? Figure(3) : Box(2.6f, 0, 3.4f, 1.6f);
            var enemy = figure.AddComponent<EnemyLocomotion>();
            if (!bodyComesFirst)
            {
                figure.AddComponent<Rigidbody2D>();
            }
            enemy.MoveTo(new Vector2(10, 0));
            Engine.Play(3);
            At(10, 0, enemy.Feet());
            That(enemy.GetComponent<NavMotor2D>() != null && Engine.Warnings.Count == 0);
        }

        [Test]
        public void An_agent_that_nothing_moves_says_so_once()
        {
            var agent = Figure(3).AddComponent<NavAgent2D>();
            agent.Travel(10, 0);
            agent.Travel(1, 0);
            That(Engine.Warnings.Single().Contains("Nav Motor 2D") && agent.WhyStill()!.Contains("Nav Motor 2D"));
        }

        [Test(NavAbilities.None, false, false), Test(NavAbilities.Ride, true, false), Test(NavAbilities.Custom, false, true)]
        public void Own_movement_is_given_only_the_platforms_and_custom_links_that_it_handles(NavAbilities handles, bool rides, bool isCarried)
        {
            Box(32, -1, 40, 0);
            Box(-20, -1, -10, 0);
            var rope = Thing(-5, 0).AddComponent<NavLink2D>();
            (rope.kind, rope.stops) = (LinkKind.Custom, new Vector2[] { new(6, 0), new(-6, 0) });
            var ferry = Box(20, -0.4f, 23, 0).AddComponent<NavPlatform2D>();
            ferry.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            ferry.stops = new[] { Thing(21.5f, -0.2f).transform, Thing(30.5f, -0.2f).transform };
            ferry.gameObject.AddComponent<SurefootSample.Shuttle>();

            var (agent, fastest) = (Figure(15).AddComponent<OwnMovement>(), 0f);
            agent.handles = handles;
            Equal(isCarried, agent.Native!.Profile.CanReach(new(15, 0, 0), new(-15, 0, 0)));
            agent.Travel(36, 0, () => fastest = Math.Max(fastest, agent.Command.GroundVelocity.x));
            Equal(rides, agent.Feet().x > 35.9f);
            Near(rides ? 2 : 0, fastest);
        }

        [Test]
        public void A_spawn_in_slow_motion_takes_no_new_bake()
        {
            var first = Enemy(3);
            Engine.Play(0.1f);
            (Time.timeScale, Time.fixedDeltaTime) = (0.1f, 0.002f);
            Engine.Play(0.1f);
            var second = Enemy(6);
            Engine.Play(0.02f);
            That(second.Connected?.Profile == first.Native!.Profile);
        }

        [Test]
        public void Costs_that_the_inspector_has_filled_with_zeroes_are_the_defaults()
        {
            var agent = Enemy(3, 0, profile => (profile.areaCosts, profile.linkCosts) = (new float[3], new NavProfile2D.LinkCost[1]));
            agent.Travel(10, 0);
            At(10, 0, agent.Feet());
        }

        [Test]
        public void An_edit_of_the_profile_asset_takes_effect_in_mid_move()
        {
            Box(12, 0, 20, 1.5f);
            var agent = Enemy(3);
            agent.RequestMoveTo(new Vector2(16, 1.5f));
            Engine.Play(0.5f);
            agent.profile!.jumpHeight = 2.5f;
            agent.profile.Refresh();
            Engine.Play(5);
            At(16, 1.5f, agent.Feet());
        }

        [Test]
        public void Bodies_of_nearly_one_size_share_profiles_and_still_fit_their_gaps()
        {
            var (kind, random) = (ScriptableObject.CreateInstance<NavProfile2D>(), new System.Random(1));
            var scales = Enumerable.Range(0, 100).Select(_ => 0.9f + (0.2f * (float)random.NextDouble())).ToList();
            var profiles = scales.ConvertAll(scale =>
            {
                var agent = Enemy(3);
                (agent.profile, agent.transform.localScale) = (kind, scale * Vector3.one);
                return agent.Native!.Profile;
            });
            That(profiles.Distinct().Count() <= 8, profiles.Distinct().Count());
            That(scales.Zip(profiles, (scale, profile) => (Own: 1.6f * scale, Baked: profile.GetOptions().Height))
                .All(height => height.Baked > height.Own - 0.011f && (height.Own > 1.475f || height.Baked < 1.485f)));
        }

        [Test]
        public void It_follows_a_transform_until_another_order_or_until_that_goes()
        {
            var (agent, player) = (Enemy(3), Thing(8, 0));
            agent.Follow(player.transform);
            Engine.Play(2);
            player.transform.position = new Vector2(14, 0);
            Engine.Play(2);
            At(14, 0, agent.Feet());
            agent.Travel(5, 0);
            Engine.Play(1);
            At(5, 0, agent.Feet());

            agent.Follow(player.transform);
            UnityEngine.Object.Destroy(player);
            Engine.Play(0.1f);
            That(!agent.IsMoving);
        }

        [Test]
        public void A_brain_finds_a_tagged_player_that_comes_later()
        {
            var brain = Enemy(3).gameObject.AddComponent<EnemyBrain>();
            brain.targetTag = "Player";
            Engine.Play(1);
            var player = Thing(6, 0);
            player.tag = "Player";
            Engine.Play(2);
            That(brain.State == BrainState.Chase && brain.CurrentTarget == player.transform);
        }

        private static void Move(EnemyLocomotion enemy, float x, bool isPooled)
        {
            if (isPooled)
            {
                enemy.gameObject.SetActive(false);
                enemy.gameObject.SetActive(true);
                // As a script on the enemy may do from its OnEnable, before the pool has placed it.
                enemy.SetMode(LocomotionMode.Patrol);
                enemy.transform.position = new Vector2(x, 0.815f);
            }
            else
            {
                enemy.GetComponent<NavAgent2D>().Warp(new Vector2(x, 0.815f));
            }
        }

        private static (EnemyLocomotion, List<string>) Patroller(float x, params float[] stops)
        {
            var (enemy, settled) = (Enemy(x).gameObject.AddComponent<EnemyLocomotion>(), new List<string>());
            (enemy.strategy, enemy.waypoints) = (PatrolStrategy.Waypoints, Array.ConvertAll(stops, stop => Thing(stop, 0).transform));
            Array.ForEach(enemy.waypoints, waypoint => waypoint.SetParent(enemy.transform));
            enemy.WaypointSettled += (index, _, _) => settled.Add($"{index} at {MathF.Round(enemy.Feet().x)}");
            return (enemy, settled);
        }
    }
}
