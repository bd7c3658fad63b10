#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class SurfaceSnapshotTests
    {
        [Test]
        public void An_enemy_that_is_restored_in_mid_jump_lands_and_arrives_again()
        {
            var surface = Corridor();
            Box(22, 0, 30, 0.5f);
            var (agent, ends) = (Enemy(17, 0, profile => profile.jumpHeight = 2), new List<Outcome>());
            agent.MoveEnded += (outcome, _) => ends.Add(outcome);
            agent.RequestMoveTo(new Vector2(28, 0.5f));
            Stage3D.PlayUntil(() => agent.Feet().x > 21);
            var inspector = new NavSurfaceInspector { target = surface };
            Engine.PressedButton = "Take Snapshot";
            EditorLoop.Inspect(inspector);
            var first = Trail(agent, 3);
            Engine.PressedButton = "Restore Snapshot";
            EditorLoop.Inspect(inspector);
            That(agent.IsOnLink && first.Zip(Trail(agent, 3), Vector2.Distance).Max() < 0.02f);
            That(ends.SequenceEqual(new[] { Outcome.Arrived, Outcome.Arrived }), string.Join(" ", ends));
        }

        [Test]
        public void A_boss_is_restored_to_its_first_phase_and_can_enter_the_second_again()
        {
            var (surface, boss, second) = (Corridor(), Enemy(2, 0, profile => profile.jumpHeight = 1), ScriptableObject.CreateInstance<NavProfile2D>());
            Box(8, 0, 12, 2);
            surface.Rebake();
            var (first, snapshot) = (boss.profile, surface.TakeSnapshot());
            for (var round = 0; round < 2; round++)
            {
                That(boss.profile == first && !boss.Native!.Profile.CanReach(new(2, 0, 0), new(10, 2, 0)));
                (boss.profile, second.jumpHeight) = (second, 3);
                Equal("Jump", boss.Travel(10, 2));
                surface.Restore(snapshot);
            }
        }

        [Test]
        public void Enemies_and_doors_that_have_come_and_gone_since_are_put_right()
        {
            var (surface, door, settled) = (Corridor(), Door(18), new List<int>());
            var brain = Box(2, 0, 2.8f, 1.6f).AddComponent<EnemyBrain>();
            var (patrol, gone) = (brain.GetComponent<EnemyLocomotion>(), Box(4, 0, 4.8f, 1.6f).AddComponent<EnemyLocomotion>());
            (patrol.strategy, brain.entryState) = (PatrolStrategy.Waypoints, BrainState.Patrol);
            patrol.waypoints = new[] { Thing(4, 0).transform, Thing(9, 0).transform, Thing(1, 0).transform };
            patrol.WaypointSettled += (index, _, _) => settled.Add(index);
            Engine.Play(2);
            var (snapshot, objects) = (surface.TakeSnapshot(), Library.LiveObjects);
            var first = Trail(brain, 4);

            brain.Kill();
            brain.gameObject.SetActive(door.enabled = false);
            UnityEngine.Object.Destroy(gone.gameObject);
            var late = Enemy(14);
            Engine.Play(1);
            brain.gameObject.SetActive(door.enabled = true);
            Engine.Play(0.1f);
            settled.Clear();
            surface.Restore(snapshot);

            That(first.SequenceEqual(Trail(brain, 4)) && brain.State == BrainState.Patrol && settled.Single() == 1, string.Join(" ", settled));
            late.Travel(19.5f, 0);
            Equal(Reason.Unreachable, late.Status.LastReason);
            // The one that has gone had an agent and waypoints, and the late one has an agent and a profile.
            Equal(objects, Library.LiveObjects);
        }

        [Test]
        public void Crowds_in_3D_take_the_same_ways_again()
        {
            var surface = Stage3D.Hall();
            var walkers = Enumerable.Range(0, 6).Select(i => Stage3D.Walker((3 * i) - 8, i % 2 * 6)).ToList();
            walkers.ForEach(walker => walker.SetDestination(-1 * walker.transform.position));
            Engine.Play(1);
            var snapshot = surface.TakeSnapshot();
            Engine.Play(2);
            var (checksum, places) = (surface.TakeSnapshot().Checksum, walkers.ConvertAll(walker => walker.transform.position));
            surface.Restore(snapshot);
            Engine.Play(2);
            That(checksum != snapshot.Checksum && checksum == surface.TakeSnapshot().Checksum && places.SequenceEqual(walkers.Select(walker => walker.transform.position)));
        }

        [Test]
        public void A_snapshot_of_other_geometry_or_another_graph_is_refused()
        {
            var (surface, agent) = (Corridor(), Enemy(2));
            var snapshot = surface.TakeSnapshot();
            agent.Travel(6, 0);
            Box(10, 0, 11, 1);
            surface.Rebake();
            Throws<SurefootException>(() => surface.Restore(snapshot));
            At(6, 0, agent.Feet());
            surface.enabled = false;
            Throws<InvalidOperationException>(() => surface.TakeSnapshot(), "disabled");
            surface.enabled = true;
            Throws<InvalidOperationException>(() => surface.Restore(snapshot), "disabled since");
        }

        [Test]
        public void The_editor_saves_a_recording_and_a_player_keeps_one_only_if_asked()
        {
            var surface = Corridor();
            Enemy(2).Travel(6, 0);
            var before = surface.GetRecording().Length;
            Box(20, -1, 30, 0).AddComponent<NavRoom2D>();
            Enemy(9, 0, profile => profile.jumpHeight = 1).Travel(25, 0);
            (Engine.PressedButton, Engine.ChosenPath) = ("Save Recording", Path.GetTempFileName());
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            var saved = File.ReadAllBytes(Engine.ChosenPath);
            File.Delete(Engine.ChosenPath);
            That(saved.Length > before && saved.SequenceEqual(surface.GetRecording()));

            Engine.IsEditor = false;
            Engine.Play(0.02f);
            Throws<InvalidOperationException>(() => surface.GetRecording(), "Records In Player");
            surface.recordsInPlayer = true;
            Engine.Play(0.02f);
            That(surface.GetRecording().Length > 0);
        }

        private static List<Vector2> Trail(Component enemy, float seconds)
        {
            var trail = new List<Vector2>();
            Engine.Play(seconds, afterFrame: () => trail.Add(enemy.transform.position));
            return trail;
        }
    }
}
