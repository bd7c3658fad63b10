#nullable enable

using System;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class MeshAgentTests
    {
        private readonly NavSurface3D _surface = Hall();
        private readonly NavAgent3D _agent = Walker(-8, 0);

        private Vector3 Position => _agent.transform.position;

        [Test]
        public void A_path_is_pending_then_followed_then_gone()
        {
            That(!_agent.hasPath && !_agent.pathPending && _agent.remainingDistance == 0);
            _agent.baseOffset = 1;
            _agent.destination = new Vector3(8, 0, 0);
            That(_agent.pathPending && float.IsInfinity(_agent.remainingDistance));
            Engine.Play(1);
            That(_agent.hasPath && !_agent.pathPending && _agent.pathStatus == NavPathStatus.PathComplete && _agent.path.corners.Length == 2);
            Near(8 - Position.x, _agent.remainingDistance);
            Is(3.5f, 0, 0, _agent.velocity);
            Is(3.5f, 0, 0, _agent.desiredVelocity);
            Is(8, 0, 0, _agent.steeringTarget);
            PlayUntil(() => !_agent.hasPath);
            Is(8, 1, 0, Position);
            Is(8, 0, 0, _agent.destination);
        }

        [Test]
        public void Speed_acceleration_and_turning_are_limited_and_can_change_in_mid_move()
        {
            (_agent.acceleration, _agent.angularSpeed) = (4, 60);
            _agent.SetDestination(new Vector3(9, 0, 0));
            Engine.Play(0.5f);
            Near(2, _agent.velocity.x, 0.2f);
            Near(30, _agent.transform.eulerAngles.y, 3);
            var native = _agent.Native;
            _agent.speed = 6;
            Engine.Play(1.5f);
            Near(6, _agent.velocity.x);
            Near(90, _agent.transform.eulerAngles.y, 1);
            That(_agent.Native == native);
        }

        [Test(true), Test(false)]
        public void It_stops_at_its_stopping_distance_and_brakes_only_if_asked(bool brakes)
        {
            (_agent.stoppingDistance, _agent.autoBraking) = (3, brakes);
            var lastSpeed = 0f;
            Equal(Outcome.Arrived, _agent.Go(8, 0, afterFrame: () => lastSpeed = _agent.IsMoving ? _agent.velocity.x : lastSpeed));
            Near(5, Position.x, 0.15f);
            That(lastSpeed < 2.5f == brakes, lastSpeed);
        }

        [Test]
        public void Stopping_keeps_the_path_and_resetting_drops_it()
        {
            _agent.SetDestination(new Vector3(8, 0, 0));
            Engine.Play(1);
            _agent.isStopped = true;
            Engine.Play(2);
            That(_agent.hasPath && _agent.velocity == Vector3.zero && Position.x < -4, Position);
            _agent.isStopped = false;
            Engine.Play(1);
            _agent.ResetPath();
            That(!_agent.hasPath && !_agent.IsMoving);
            Engine.Play(3);
            That(Position.x is > -3 and < 0, Position);
        }

        [Test]
        public void A_goal_behind_a_wall_gives_a_partial_path_and_the_queries_see_the_wall()
        {
            Wall();
            var path = new NavPath3D();
            That(_agent.CalculatePath(new Vector3(8, 0, 0), path) && path.status == NavPathStatus.PathPartial);
            Is(-1, 0, 0, path.corners[^1], 0.3f);
            That(_agent.Raycast(new Vector3(8, 0, 0), out var hit) && hit.normal.x < -0.9f && !_agent.Raycast(new Vector3(-3, 0, 3), out _));
            That(_agent.FindClosestEdge(out var edge) && _agent.SamplePosition(new Vector3(0.2f, 0, 0), out hit, 2) && hit.position.x > 0.9f);
            Near(1.5f, edge.distance, 0.3f);
            That(!_surface.CalculatePath(new Vector3(50, 0, 0), Position, NavSurface3D.AllAreas, path) && path.corners.Length == 0);
            Equal(Outcome.Obstructed, _agent.Go(8, 0));
            Equal(NavPathStatus.PathPartial, _agent.pathStatus);
        }

        [Test]
        public void Move_slides_along_a_wall_and_Warp_passes_it()
        {
            Wall();
            _agent.Move(new Vector3(12, 0, 4));
            Is(-1, 0, 4, Position, 0.3f);
            That(_agent.Warp(new Vector3(5, 0.5f, 5)) && !_agent.Warp(new Vector3(50, 0, 0)));
            Engine.Play(0.2f);
            Is(5, 0, 5, Position);
            _agent.transform.position = new Vector3(-5, 0.6f, -5);
            Engine.Play(0.02f);
            Is(-5, 0, -5, Position);
        }

        [Test(50), Test(10)]
        public void A_velocity_set_in_each_frame_overrides_the_path(int framesPerSecond)
        {
            _agent.SetDestination(new Vector3(8, 0, 0));
            Engine.Play(1);
            var x = Position.x;
            _agent.velocity = new Vector3(0, 0, 2);
            Engine.Play(1, framesPerSecond, () => _agent.velocity = new Vector3(0, 0, 2));
            Is(x, 0, 2, Position);
            Is(0, 0, 2, _agent.velocity);
            PlayUntil(() => !_agent.IsMoving);
            Is(8, 0, 0, Position);
        }

        [Test]
        public void Uncoupled_it_leaves_the_transform_alone_until_it_is_coupled_again()
        {
            (_agent.updatePosition, _agent.updateRotation) = (false, false);
            _agent.Go(0, 0);
            That(Position == new Vector3(-8, 0, 0) && _agent.transform.eulerAngles.y == 0);
            _agent.nextPosition = new Vector3(0, 0, 50);
            _agent.radius = 0.4f;
            Engine.Play(0.1f);
            Is(0, 0, 9.5f, _agent.nextPosition, 0.3f);
            _agent.updatePosition = true;
            Engine.Play(0.02f);
            Is(0, 0, 9.5f, Position, 0.3f);
        }

        [Test]
        public void A_body_that_the_physics_holds_back_is_blocked()
        {
            _agent.updatePosition = false;
            Equal(Outcome.Obstructed, _agent.Go(8, 0, afterFrame: () => _agent.nextPosition = Position));
        }

        [Test("cost"), Test("mask"), Test("closed")]
        public void It_goes_round_an_area_that_turns_dear_or_is_banned_in_mid_move(string how)
        {
            var swamp = Place(2, 0, 0).AddComponent<NavModifierVolume3D>();
            (swamp.size, swamp.area) = (new Vector3(4, 2, 4), 5);
            _agent.SetDestination(new Vector3(8, 0, 0));
            Engine.Play(0.5f);
            Equal(2, _agent.path.corners.Length);
            _agent.SetAreaCost(5, how == "cost" ? 10 : 1);
            _agent.areaMask = how == "mask" ? ~(1 << 5) : NavSurface3D.AllAreas;
            swamp.walkable = how != "closed";
            var widest = 0f;
            PlayUntil(() => !_agent.IsMoving, afterFrame: () => widest = Math.Max(widest, Math.Abs(Position.z)));
            That(widest > 2, widest);
            Is(8, 0, 0, Position);
        }

        [Test]
        public void Of_two_that_meet_the_one_with_the_greater_number_gives_way()
        {
            var other = Walker(8, 0);
            (_agent.avoidancePriority, other.avoidancePriority) = (10, 90);
            other.SetDestination(Position);
            var (gap, own, others) = (99f, 0f, 0f);
            _agent.Go(8, 0, afterFrame: () =>
            {
                gap = Math.Min(gap, Vector3.Distance(Position, other.transform.position));
                (own, others) = (Math.Max(own, Math.Abs(Position.z)), Math.Max(others, Math.Abs(other.transform.position.z)));
            });
            That(gap > 0.9f && own < others, (gap, own, others));
        }

        [Test]
        public void Bad_calls_are_refused_and_a_bad_field_is_reported_once()
        {
            Throws<ArgumentException>(() => _agent.Warp(new Vector3(0, 0, float.NaN)), "NaN");
            Throws<ArgumentException>(() => _agent.SetAreaCost(32, 2), "from 0 to 31");
            Throws<ArgumentException>(() => _agent.SetAreaCost(1, 0.5f), "at least 1");
            _agent.SetDestination(new Vector3(8, 0, 0));
            _agent.avoidancePriority = 100;
            Engine.Play(0.2f);
            (_agent.avoidancePriority, _agent.radius) = (0, -1);
            Engine.Play(0.2f);
            That(Engine.Errors.Count == 2 && Engine.Errors[0].Message.Contains("priority"), Engine.Errors.Count);
            Engine.Errors.Clear();
            _agent.radius = 0.5f;
            PlayUntil(() => !_agent.IsMoving);
            Is(8, 0, 0, Position);
        }
    }
}
