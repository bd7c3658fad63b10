#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class LifecycleTests
    {
        [Test]
        public void Orders_given_before_a_surface_exists_are_kept()
        {
            Box(0, -1, 20, 0);
            var (agent, locomotion) = (Enemy(2), Enemy(18).gameObject.AddComponent<EnemyLocomotion>());
            agent.SetSpeed(1);
            agent.RequestMoveTo(new Vector2(6, 0));
            locomotion.MoveTo(new Vector2(12, 0));
            Engine.Play(1);
            That(agent.IsMoving && !agent.WalkToRandom() && locomotion.CurrentMode == LocomotionMode.Approach);
            Surface();
            Engine.Play(2);
            Near(4, agent.Feet().x, 0.5f);
            At(12, 0, locomotion.Feet());
        }

        [Test]
        public void A_bad_order_is_refused_at_once_even_with_no_surface()
        {
            var locomotion = Enemy(2).gameObject.AddComponent<EnemyLocomotion>();
            var (agent, nowhere) = (locomotion.GetComponent<NavAgent2D>(), new Vector2(float.NaN, 0));
            Throws<ArgumentException>(() => agent.RequestMoveTo(nowhere), "NaN");
            Throws<ArgumentException>(() => agent.SetSpeed(-1), "speed");
            Throws<ArgumentException>(() => locomotion.MoveTo(nowhere), "NaN");
            Throws<ArgumentException>(() => locomotion.SetSpeeds(1, float.NaN), "run");
            Corridor();
            Engine.Play(0.1f);
            Equal(LocomotionMode.Patrol, locomotion.CurrentMode);
        }

        [Test]
        public void A_level_built_in_Start_is_baked_even_after_an_earlier_order()
        {
            Corridor();
            var agent = Enemy(18);
            Thing(0, 0).AddComponent<Starter>().InStart = () => agent.RequestMoveTo(new Vector2(25, 0));
            Thing(0, 0).AddComponent<Starter>().InStart = () => Box(20, -1, 30, 0);
            Engine.Play(3);
            At(25, 0, agent.Feet());
        }

        [Test]
        public void A_script_above_the_agent_can_query_it_in_Awake()
        {
            Corridor();
            var (figure, found) = (Figure(3), false);
            figure.SetActive(false);
            figure.AddComponent<Starter>().InAwake = () => found = figure.GetComponent<IPathAgent>().ResolveStandablePoint(Vector2.one, out _);
            figure.AddComponent<NavAgent2D>();
            figure.SetActive(true);
            That(found);
        }

        [Test]
        public void A_surface_can_be_tuned_and_warns_of_lost_events()
        {
            Box(0, -1, 20, 0);
            Thing(0, 0).AddComponent<TunedSurface>();
            var (first, second) = (Enemy(2), Enemy(8));
            That(first.ResolveStandablePoint(new Vector2(28, 0), out _));
            That(first.WalkToRandom() && second.WalkToRandom());
            Engine.Play(0.2f);
            That(Engine.Warnings.Exists(warning => warning.Contains("EventCapacity")));
        }

        [Test]
        public void An_order_that_no_surface_comes_for_ends_obstructed()
        {
            var agent = Thing(0, 0).AddComponent<NavAgent2D>();
            Engine.Play(31, afterFrame: () => agent.RequestMoveTo(Vector2.one));
            That(agent.LastMoveObstructed && !agent.IsMoving);
        }

        [Test]
        public void When_the_surface_goes_moves_end_and_nothing_throws()
        {
            var (surface, agent, ends) = (Corridor(), Enemy(2), new List<Outcome>());
            var brain = Enemy(18).gameObject.AddComponent<EnemyBrain>();
            var locomotion = brain.GetComponent<EnemyLocomotion>();
            brain.targets.Add(Door(15).transform);
            agent.MoveEnded += (outcome, _) => ends.Add(outcome);
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.5f);
            var x = agent.Feet().x;
            UnityEngine.Object.DestroyImmediate(surface.gameObject);
            That(!agent.IsMoving && !locomotion.IsMoving && ends.Single() == Outcome.Cancelled && Library.LiveObjects == 0);
            locomotion.Approach(agent.transform);
            locomotion.Stop();
            brain.Alert(Vector2.zero);
            agent.ForgetBlocks();
            Engine.Play(0.5f);
            Near(x, agent.Feet().x, 0.01f);
            That(!agent.ResolveStandablePoint(Vector2.one, out _) && !agent.IsOnLink && !brain.IsEngaged);
        }

        [Test]
        public void A_pooled_enemy_comes_back_fresh_and_leaks_nothing()
        {
            Corridor();
            Door(7);
            var agent = Enemy(2);
            agent.gameObject.AddComponent<EnemyLocomotion>().startMode = LocomotionMode.Idle;
            agent.Travel(12, 0);
            agent.Held = true;
            var objects = Library.LiveObjects;
            for (var i = 0; i < 1000; i++)
            {
                agent.gameObject.SetActive(false);
                agent.transform.position = new Vector2(15, 0.815f);
                agent.gameObject.SetActive(true);
                Engine.Play(0.02f);
            }
            That(Library.LiveObjects == objects && !agent.LastMoveObstructed && !agent.Held, Library.LiveObjects - objects);
            agent.Travel(12, 0);
            At(12, 0, agent.Feet());
        }

        [Test]
        public void A_script_reload_frees_everything_and_play_goes_on()
        {
            ReloadGuard.Install();
            Corridor();
            var locomotion = Enemy(2).gameObject.AddComponent<EnemyLocomotion>();
            locomotion.strategy = PatrolStrategy.Pace;
            Engine.Play(0.5f);
            var forgotten = new Graph();
            Engine.ReloadScripts();
            That(forgotten.IsDisposed && Library.LiveObjects == 0);
            var x = locomotion.Feet().x;
            Engine.Play(1);
            That(Math.Abs(locomotion.Feet().x - x) > 1, locomotion.Feet());
        }

        [Test]
        public void An_enemy_uses_the_surface_of_its_own_scene()
        {
            var first = Corridor();
            Engine.NewScene();
            Box(100, -1, 120, 0);
            var agent = Enemy(102);
            agent.RequestMoveTo(new Vector2(108, 0));
            var second = Surface();
            Engine.Unload(first.gameObject.scene);
            Engine.Play(3);
            That(agent.Surface == second);
            At(108, 0, agent.Feet());
        }

        [Test]
        public void One_fault_does_not_stop_the_others()
        {
            Corridor();
            var (thrower, leaver, sound) = (Enemy(2), Enemy(6), Enemy(12));
            Thing(0, 0).AddComponent<NavLink2D>().stops = new[] { Vector2.zero };
            var fallen = Enemy(18);
            Throws<SurefootException>(() => fallen.Warp(new Vector2(float.NaN, 0)), "NaN");
            At(18, 0, fallen.Feet());
            fallen.transform.position = new Vector2(0, -2 * Library.MaxCoordinate);
            thrower.MoveEnded += (_, _) => throw new InvalidOperationException();
            leaver.MoveEnded += (_, _) => UnityEngine.Object.Destroy(leaver.gameObject);
            thrower.RequestMoveTo(new Vector2(3, 0));
            leaver.RequestMoveTo(new Vector2(7, 0));
            sound.Travel(16, 0);
            At(16, 0, sound.Feet());
            That(leaver == null && Engine.Errors.Count == 2 && Engine.Errors[0].Message.Contains("stops"), Engine.Errors.Count);
            Engine.Errors.Clear();
        }

        [Test]
        public void A_steady_step_of_1000_enemies_allocates_nothing()
        {
            var step = Engine.Receiver(Corridor(), "FixedUpdate")!;
            var player = Thing(10, 50).transform;
            var enemies = Enumerable.Range(0, 1000).Select(i => Thing(1 + (i % 18), 0).AddComponent<EnemyBrain>()).ToList();
            foreach (var brain in enemies)
            {
                brain.targets.Add(player);
                brain.entryState = BrainState.Patrol;
                brain.GetComponent<EnemyLocomotion>().strategy = PatrolStrategy.Pace;
            }
            Equal(0, BytesAllocatedBy(step));
            That(enemies.Count(brain => brain.GetComponent<NavAgent2D>().Command.Driving) > 900);
        }
    }
}
