#nullable enable

using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class IntentTests
    {
        private readonly EnemyLocomotion _enemy;

        public IntentTests()
        {
            Corridor();
            _enemy = Enemy(3).gameObject.AddComponent<EnemyLocomotion>();
            _enemy.startMode = LocomotionMode.Idle;
        }

        [Test(20), Test(144)]
        public void Orders_may_be_given_in_every_frame_and_drive_the_gait(int rate)
        {
            var (player, gaits) = (Thing(10, 0.5f).transform, new List<Gait>());
            (_enemy.animator, _enemy.stopDistance) = (_enemy.gameObject.AddComponent<Animator>(), 1);
            _enemy.GaitChanged += gaits.Add;
            Engine.Play(3, rate, () => _enemy.Approach(player));
            Near(9, _enemy.Feet().x, 0.2f);
            Engine.Play(0.2f, rate, () => _enemy.Face(Vector2.zero));
            That(_enemy.transform.localScale.x < 0 && _enemy.CurrentMode == LocomotionMode.Face);
            Equal((int)Gait.Alert, _enemy.animator.GetInteger("Gait"));
            Engine.Play(2, rate, () => _enemy.MoveTo(new Vector2(5, 0)));
            At(5, 0, _enemy.Feet());
            Equal("Run Alert Run Idle", string.Join(" ", gaits.SkipWhile(gait => gait == Gait.Idle)));
        }

        [Test]
        public void A_waypoint_out_of_reach_is_warned_of_once_and_passed_over()
        {
            var settled = new List<(int, Outcome)>();
            (_enemy.strategy, _enemy.startMode) = (PatrolStrategy.Waypoints, LocomotionMode.Patrol);
            _enemy.waypoints = new[] { Thing(6, 9, "Rooftop").transform, Thing(2, 0).transform };
            _enemy.WaypointSettled += (index, outcome, _) => settled.Add((index, outcome));
            _enemy.SetSpeeds(4, 6);
            Engine.Play(4);
            That(settled.Take(2).SequenceEqual(new[] { (0, Outcome.Obstructed), (1, Outcome.Arrived) }), string.Join(" ", settled));
            That(Engine.Warnings.Single().Contains("Rooftop"));
        }

        [Test(true), Test(false)]
        public void An_order_outlasts_a_refresh_of_the_agent(bool approach)
        {
            var (goal, agent) = (Thing(12, 0).transform, _enemy.GetComponent<NavAgent2D>());
            if (approach)
            {
                _enemy.Approach(goal);
            }
            else
            {
                _enemy.MoveTo(goal.position);
            }
            Engine.Play(0.5f);
            agent.Refresh();
            Engine.Play(3);
            At(12, 0, _enemy.Feet());
            _enemy.startMode = LocomotionMode.Patrol;
            agent.Refresh();
            Equal(approach ? LocomotionMode.Approach : LocomotionMode.Idle, _enemy.CurrentMode);
        }

        [Test]
        public void A_brains_state_outlasts_a_refresh_of_the_agent()
        {
            var brain = _enemy.gameObject.AddComponent<EnemyBrain>();
            brain.SetState(BrainState.Patrol);
            Engine.Play(0.5f);
            _enemy.GetComponent<NavAgent2D>().Refresh();
            Engine.Play(0.1f);
            Equal((BrainState.Patrol, LocomotionMode.Patrol), (brain.State, _enemy.CurrentMode));
        }

        [Test]
        public void A_request_outlasts_a_refresh_beside_an_idle_locomotion()
        {
            var agent = _enemy.GetComponent<NavAgent2D>();
            Engine.Play(0.1f);
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.5f);
            agent.Refresh();
            Engine.Play(3);
            At(12, 0, _enemy.Feet());
        }

        [Test]
        public void An_approach_ends_when_its_target_is_destroyed()
        {
            var player = Thing(18, 0).transform;
            _enemy.Approach(player);
            Engine.Play(0.5f);
            Object.Destroy(player.gameObject);
            Engine.Play(0.1f);
            _enemy.Approach(player);
            That(!_enemy.IsMoving && _enemy.CurrentMode == LocomotionMode.Idle);
        }

        [Test]
        public void A_brain_chases_a_pooled_target_and_stays_dead_until_it_is_pooled()
        {
            var (brain, player, states) = (_enemy.gameObject.AddComponent<EnemyBrain>(), Thing(10, 0), new List<BrainState>());
            brain.restState = BrainState.Idle;
            brain.targets.Add(player.transform);
            brain.StateChanged += states.Add;
            Engine.Play(0.5f);
            player.SetActive(false);
            Engine.Play(1.5f);
            player.transform.position = new Vector2(6, 0);
            player.SetActive(true);
            Engine.Play(0.5f);
            That(brain.IsEngaged && brain.CurrentTarget == player.transform && _enemy.Feet().x > 3.2f, _enemy.Feet());
            brain.Kill();
            _enemy.GetComponent<NavAgent2D>().Refresh();
            Engine.Play(0.1f);
            That(brain.State == BrainState.Dead && states.Take(3).SequenceEqual(new[] { BrainState.Idle, BrainState.Alert, BrainState.Idle }), string.Join(" ", states));
            _enemy.gameObject.SetActive(false);
            _enemy.gameObject.SetActive(true);
            Engine.Play(0.5f);
            Equal(BrainState.Chase, brain.State);
        }
    }
}
