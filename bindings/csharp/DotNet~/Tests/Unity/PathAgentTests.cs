#nullable enable

using System;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>
    /// A game that drives IPathAgent from Update, at these many frames a second against 50 physics steps.
    /// </summary>
    public sealed class PathAgentTests
    {
        private readonly NavSurface2D _surface = Corridor();

        [Test(20), Test(50), Test(144)]
        public void A_patrol_with_no_obstacle_never_pauses(int rate)
        {
            var patrol = Patrol(Enemy(3));
            Engine.Play(10, rate);
            That(patrol.PausedAt.Count == 0 && patrol.Reached.Count >= 4, patrol.Reached.Count);
        }

        [Test(20), Test(50), Test(144)]
        public void A_patrol_walks_up_to_a_door_pauses_and_goes_on(int rate)
        {
            Door(7);
            ExpectPausesAt(6.6f, rate);
        }

        [Test(20), Test(50), Test(144)]
        public void A_patrol_walks_up_to_an_unseen_crate_pauses_and_goes_on(int rate)
        {
            Crate(7);
            ExpectPausesAt(6.6f, rate);
        }

        [Test(20), Test(50), Test(144)]
        public void A_request_in_every_frame_still_finds_the_crate(int rate)
        {
            Crate(7);
            var (agent, failures) = (Enemy(3), 0);
            agent.OnNavPathFailed += () => failures++;
            Engine.Play(3, rate, () => agent.RequestMoveTo(new Vector2(12, 0)));
            That(agent.LastMoveObstructed && !agent.IsMoving && !agent.Command.Driving, agent.Status.Activity);
            Equal((1, Reason.Blocked), (failures, agent.Status.LastReason));
            That(agent.TryGetClosestReachable(out var closest));
            At(6.6f, 0.8f, closest);
        }

        [Test(20), Test(50), Test(144)]
        public void A_game_that_paces_the_body_is_not_fought(int rate)
        {
            var (agent, twin) = (Enemy(6), Figure(16).GetComponent<Rigidbody2D>());
            var body = agent.GetComponent<Rigidbody2D>();
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.5f, rate);
            var apart = twin.position.x - body.position.x;
            agent.Stop();
            body.velocity = twin.velocity = new Vector2(-2, 0);
            Engine.Play(2, rate, () => body.velocity = twin.velocity = new Vector2(Time.time < 2 ? -2 : 2, 0));
            Near(apart, twin.position.x - body.position.x, 0.001f);
            That(twin.position.x < 15 && agent.transform.localScale.x > 0, twin.position);
        }

        [Test(20), Test(50), Test(144)]
        public void A_knock_back_is_not_fought_and_the_move_goes_on(int rate)
        {
            var (agent, twin) = (Enemy(6), Figure(18).GetComponent<Rigidbody2D>());
            var body = agent.GetComponent<Rigidbody2D>();
            agent.RequestMoveTo(new Vector2(11, 0));
            Engine.Play(0.5f, rate);
            var apart = twin.position.x - body.position.x;
            agent.Held = true;
            body.velocity = twin.velocity = new Vector2(-5, 5);
            Engine.Play(1.5f, rate);
            Near(apart, twin.position.x - body.position.x, 0.001f);
            That(twin.position.x < 16 && agent.IsMoving && !agent.LastMoveObstructed, twin.position);
            agent.Held = false;
            Engine.Play(3, rate);
            At(11, 0, agent.Feet());
        }

        [Test(20), Test(50), Test(144)]
        public void The_adapter_serves_a_games_own_interface_and_movement(int rate)
        {
            Box(-20, -4, 0, -3);
            var figure = Figure(3);
            var movement = figure.AddComponent<GameMovement>();
            figure.AddComponent<MyGame.PathAgentAdapter>();
            var agent = figure.GetComponent<MyGame.IPathAgent>();
            var fell = false;
            agent.SetSpeed(3);
            agent.RequestMoveTo(new Vector2(-6, -3));
            Engine.Play(5, rate, () => fell |= agent.CurrentLinkType == MyGame.NavLinkType.Fall && agent.CurrentLinkEnd.y < -2.9f);
            At(-6, -3, movement.Feet());
            That(fell && movement.Moves.Contains((-1, 3)) && movement.Halts == 1, (fell, movement.Halts));
        }

        [Test(20), Test(50), Test(144)]
        public void A_patrol_through_the_adapter_pauses_at_a_crate_and_goes_on(int rate)
        {
            Crate(7);
            var figure = Figure(3);
            figure.GetComponent<Rigidbody2D>().interpolation = RigidbodyInterpolation2D.Interpolate;
            figure.AddComponent<GameMovement>();
            ExpectPausesAt(6.6f, rate, figure.AddComponent<MyGame.PathAgentAdapter>());
        }

        [Test]
        public void A_request_and_a_stop_show_before_they_return()
        {
            Door(7);
            var agent = Enemy(3);
            agent.Travel(12, 0);
            That(agent.LastMoveObstructed);
            agent.RequestMoveTo(new Vector2(1, 0));
            That(agent.IsMoving && !agent.LastMoveObstructed);
            Engine.Play(0.3f);
            agent.Stop();
            That(!agent.IsMoving && !agent.TryGetClosestReachable(out _));
            var x = agent.Feet().x;
            Engine.Play(0.5f);
            Near(x, agent.Feet().x, 0.01f);
            That(agent.WalkToRandom() && agent.IsMoving && agent.transform.localScale.x < 0);
        }

        [Test(1), Test(-1)]
        public void A_standable_point_allows_for_pivot_flip_and_slope(int facing)
        {
            Thing(20, 0).AddComponent<PolygonCollider2D>().points = new[] { Vector2.zero, new Vector2(8, 0), new Vector2(8, 2) };
            var agent = Enemy(facing > 0 ? 18 : 27, facing > 0 ? 0 : 2);
            agent.GetComponent<Collider2D>().offset = new Vector2(0.3f, 0.2f);
            agent.transform.localScale = new Vector3(facing, 1, 1);
            That(agent.ResolveStandablePoint(new Vector2(24, 2), out var standable));
            At(24, 0.6f + ((4.4f + (0.3f * facing)) / 4), standable);
            agent.Travel(standable.x, standable.y);
            At(standable.x, standable.y, agent.transform.position);
            That(!agent.ResolveStandablePoint(new Vector2(5, 30), out var nowhere) && nowhere == new Vector2(5, 30));
        }

        [Test]
        public void With_no_motor_it_plans_only_what_the_game_says_it_handles()
        {
            Box(8, 0, 20, 1);
            var agent = Figure(3).AddComponent<NavAgent2D>();
            bool CanReachTheLedge() => agent.Native!.Profile.CanReach(new(3, 0, 0), new(12, 1, 0));
            That(!CanReachTheLedge());
            agent.handles = NavAbilities.Jump;
            agent.Refresh();
            That(CanReachTheLedge());
        }

        [Test]
        public void A_kinematic_controller_jumps_and_paces_by_its_own_sensor()
        {
            Box(8, 0, 20, 1);
            var agent = Thing(3, 0).AddComponent<KinematicAgent>();
            agent.handles = NavAbilities.Jump;
            Equal("Jump", agent.Travel(12, 1));
            agent.gameObject.AddComponent<EnemyLocomotion>().strategy = PatrolStrategy.Pace;
            var farthest = 0f;
            Engine.Play(10, afterFrame: () => farthest = Math.Max(farthest, agent.transform.position.x));
            Near(15, farthest);
        }

        [Test]
        public void With_no_rigidbody_it_moves_the_transform()
        {
            Box(8, 0, 20, 1);
            var agent = Box(2.6f, 0, 3.4f, 1.6f).AddComponent<NavAgent2D>();
            Equal("Jump", agent.Travel(12, 1));
            At(12, 1.8f, agent.transform.position);
            agent.Warp(new Vector2(2, 0.8f));
            Engine.Play(0.2f);
            At(2, 0, agent.Feet());
        }

        [Test]
        public void The_null_agent_needs_no_surface_and_never_moves()
        {
            _surface.enabled = false;
            var agent = Thing(1, 1).AddComponent<NullAgent>();
            agent.RequestMoveTo(Vector2.zero);
            That(!agent.IsMoving && !agent.LastMoveObstructed && !agent.WalkToRandom() && !agent.ResolveStandablePoint(Vector2.one, out _));
        }

        private static GamePatrol Patrol(NavAgent2D agent)
        {
            var patrol = agent.gameObject.AddComponent<GamePatrol>();
            patrol.Waypoints = new float[] { 10, 2 };
            return patrol;
        }

        private static void ExpectPausesAt(float x, int rate, NavAgent2D? agent = null)
        {
            var patrol = Patrol(agent ?? Enemy(3));
            Engine.Play(10, rate);
            That(patrol.PausedAt.Count >= 2 && patrol.PausedAt.All(at => Math.Abs(at - x) < 0.15f), string.Join(" ", patrol.PausedAt));
            That(patrol.Reached.Count >= 2 && patrol.Reached.All(index => index == 1), string.Join(" ", patrol.Reached));
        }
    }
}
