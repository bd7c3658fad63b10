#nullable enable

using System;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class MeshPartTests
    {
        private readonly NavSurface3D _surface = Hall();
        private readonly NavAgent3D _agent = Walker(-8, 0);

        [Test(8), Test(50), Test(240)]
        public void A_link_is_jumped_at_any_frame_rate(int framesPerSecond)
        {
            Wall();
            var (link, top, crossings) = (Hop(), 0f, "");
            _agent.LinkEnded += (kind, crossed) => crossings += $"{kind} {crossed}";
            Equal(Outcome.Arrived, _agent.Go(8, 0, framesPerSecond, () =>
            {
                top = Math.Max(top, _agent.transform.position.y);
                That(!_agent.isOnOffMeshLink || (_agent.currentOffMeshLinkData.owner == link && _agent.remainingDistance > 6));
            }));
            That(top > 0.5f && crossings == "Jump True", (top, crossings));
        }

        [Test]
        public void The_game_can_carry_an_agent_over_a_link()
        {
            Wall();
            Hop();
            _agent.autoTraverseOffMeshLink = false;
            _agent.SetDestination(new Vector3(8, 0, 0));
            PlayUntil(() => _agent.isOnOffMeshLink);
            Engine.Play(1);
            Is(-1.5f, 0, 0, _agent.transform.position, 0.3f);
            Is(1.5f, 0, 0, _agent.currentOffMeshLinkData.endPos);
            _agent.transform.position = new Vector3(0, 1.5f, 0);
            Engine.Play(0.2f);
            Is(0, 1.5f, 0, _agent.transform.position);
            _agent.CompleteOffMeshLink();
            That(!_agent.isOnOffMeshLink);
            Is(1.5f, 0, 0, _agent.transform.position);
            PlayUntil(() => !_agent.IsMoving);
            Is(8, 0, 0, _agent.transform.position);
        }

        [Test("stop"), Test("reset")]
        public void An_agent_that_is_halted_in_mid_jump_ends_on_the_far_side(string how)
        {
            Wall();
            Hop();
            _agent.SetDestination(new Vector3(8, 0, 0));
            PlayUntil(() => _agent.transform.position.y > 0.3f);
            _agent.isStopped = how == "stop";
            if (how == "reset")
            {
                _agent.ResetPath();
            }
            Engine.Play(3);
            Is(1.9f, 0, 0, _agent.transform.position, 0.7f);
        }

        [Test]
        public void A_link_can_be_switched_made_one_way_and_moved()
        {
            Wall();
            var link = Hop();
            That(Reaches(-8, 8) && Reaches(8, -8));
            link.activated = false;
            That(!Reaches(-8, 8));
            (link.activated, link.biDirectional) = (true, false);
            Engine.Play(0.02f);
            That(Reaches(-8, 8) && !Reaches(8, -8));
            link.endTransform = Place(-5, 0, 5).transform;
            Engine.Play(0.02f);
            That(!Reaches(-8, 8));
        }

        [Test(1.9f, 0), Test(2.5f, 6)]
        public void A_cost_override_counts_in_lengths_of_the_link(float cost, int chosenZ)
        {
            // Walking to the farther link and back is 4.7 m longer. With 1.95 m for that link, they break even at 2.2.
            Wall();
            var (near, far, path) = (Hop(), Hop(6), new NavPath3D());
            far.costOverride = 0.65f;
            Engine.Play(0.02f);
            near.costOverride = cost;
            Engine.Play(0.02f);
            _agent.CalculatePath(new Vector3(8, 0, 0), path);
            Near(chosenZ, path.corners[1].z);
        }

        [Test(0, false), Test(3, true)]
        public void Drops_are_generated_when_the_surface_asks_for_them(int dropHeight, bool drops)
        {
            Block(5, 1, 5, 4, 2, 4);
            That(_agent.Warp(new Vector3(5, 2, 5)));
            _surface.dropHeight = dropHeight;
            _surface.Rebake();
            Equal(drops ? Outcome.Arrived : Outcome.Obstructed, _agent.Go(-5, 5));
        }

        [Test]
        public void An_obstacle_carves_at_rest_lifts_its_hole_to_move_and_carves_again()
        {
            var gate = Block(0, 1, 0, 22, 2, 1).AddComponent<NavObstacle3D>();
            gate.transform.eulerAngles = new Vector3(0, 90, 0);
            That(!Reaches(-8, 8));
            gate.transform.position = new Vector3(0.5f, 1, 0);
            Engine.Play(0.3f);
            That(Reaches(-8, 8));
            Engine.Play(0.4f);
            That(!Reaches(-8, 8));
            gate.carveOnlyStationary = false;
            Engine.Play(0.2f, afterFrame: () => gate.transform.position += new Vector3(0.2f, 0, 0));
            That(!Reaches(-8, 8));
            gate.enabled = false;
            That(Reaches(-8, 8));
        }

        [Test]
        public void An_obstacle_that_does_not_carve_is_steered_round()
        {
            var barrel = Place(0, 1, 0.2f).AddComponent<NavObstacle3D>();
            (barrel.shape, barrel.radius, barrel.height, barrel.carving) = (NavObstacleShape.Capsule, 1, 2, false);
            That(!_agent.Raycast(new Vector3(8, 0, 0), out _));
            var gap = 99f;
            void Measure() => gap = Math.Min(gap, Vector3.Distance(_agent.transform.position, new Vector3(0, 0, 0.2f)));
            Equal(Outcome.Arrived, _agent.Go(8, 0, afterFrame: Measure));
            That(gap > 1.4f, gap);
        }

        private bool Reaches(float fromX, float toX)
        {
            var path = new NavPath3D();
            _surface.CalculatePath(new Vector3(fromX, 0, 0), new Vector3(toX, 0, 0), NavSurface3D.AllAreas, path);
            return path.status == NavPathStatus.PathComplete;
        }
    }
}
