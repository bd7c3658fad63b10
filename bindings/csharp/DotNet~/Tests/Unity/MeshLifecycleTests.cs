#nullable enable

using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEditor;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class MeshLifecycleTests
    {
        [Test]
        public void An_order_waits_for_a_3D_surface_and_passes_over_a_2D_one()
        {
            Stage.Corridor();
            var agent = Walker(0, 0);
            agent.SetDestination(new Vector3(4, 0, 4));
            Engine.Play(1);
            That(agent.pathPending && agent.Surface == null && agent.pathStatus == NavPathStatus.PathInvalid);
            Is(4, 0, 4, agent.destination);
            Hall();
            Engine.Play(4);
            Is(4, 0, 4, agent.transform.position);
        }

        [Test]
        public void When_the_surface_goes_moves_end_and_nothing_is_left()
        {
            var (surface, agent, link, ends) = (Hall(), Walker(-5, 0), Hop(), new List<Outcome>());
            Place(5, 0, 5).AddComponent<NavObstacle3D>();
            agent.MoveEnded += (outcome, _) => ends.Add(outcome);
            agent.SetDestination(new Vector3(5, 0, 0));
            Engine.Play(0.5f);
            Object.DestroyImmediate(surface.gameObject);
            That(ends.Single() == Outcome.Cancelled && Library.LiveObjects == 0);
            link.activated = false;
            agent.Move(Vector3.one);
            agent.ResetPath();
            Engine.Play(0.5f);
            That(!agent.hasPath && !agent.isOnNavMesh && agent.velocity == Vector3.zero && !agent.FindClosestEdge(out _));
        }

        [Test]
        public void A_pooled_agent_comes_back_fresh_and_leaks_nothing()
        {
            var surface = Hall();
            var agent = Walker(0, 0);
            agent.Go(50, 0);
            agent.SetAreaCost(3, 2);
            agent.isStopped = true;
            var objects = Library.LiveObjects;
            for (var i = 0; i < 100; i++)
            {
                agent.gameObject.SetActive(false);
                agent.transform.position = new Vector3(-5, 0, 5);
                agent.gameObject.SetActive(true);
                surface.Rebake();
                Engine.Play(0.02f);
            }
            That(Library.LiveObjects == objects && !agent.LastMoveObstructed && !agent.isStopped && agent.GetAreaCost(3) == 1);
            Is(-5, 0, 5, agent.nextPosition);
        }

        [Test]
        public void A_script_reload_frees_everything_and_play_goes_on()
        {
            ReloadGuard.Install();
            Hall();
            var agent = Walker(0, 0);
            agent.Go(2, 2);
            Engine.ReloadScripts();
            Equal(0, Library.LiveObjects);
            Equal(Outcome.Arrived, agent.Go(-2, -2));
        }

        [Test]
        public void A_brain_patrols_faces_and_chases_on_a_mesh()
        {
            Hall();
            Block(0, 1, 0, 8, 2, 1);
            var enemy = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            enemy.transform.position = new Vector3(0, 0, -8);
            var (brain, player, settled) = (enemy.AddComponent<EnemyBrain>(), Place(0, 0, 100).transform, new List<int>());
            var locomotion = enemy.GetComponent<EnemyLocomotion>();
            (locomotion.strategy, locomotion.stopDistance, brain.entryState) = (PatrolStrategy.Waypoints, 1, BrainState.Patrol);
            locomotion.waypoints = new[] { Place(0, 0, -4).transform, Place(0, 0, 4).transform };
            locomotion.WaypointSettled += (index, outcome, _) => settled.Add(outcome == Outcome.Arrived ? index : -1);
            brain.targets.Add(player);
            PlayUntil(() => settled.Count == 2);
            Equal("0 1", string.Join(" ", settled));

            player.position = new Vector3(-7, 0, 4);
            Engine.Play(2);
            Equal(BrainState.Alert, brain.State);
            Near(270, enemy.transform.eulerAngles.y, 5);
            player.position = new Vector3(0, 0, 7);
            Engine.Play(4);
            Equal(BrainState.Chase, brain.State);
            That(!locomotion.IsMoving && Vector3.Distance(player.position, enemy.transform.position) is > 0.85f and < 1.1f, enemy.transform.position);
            brain.Kill();
            That(!enemy.GetComponent<NavAgent3D>().SetDestination(Vector3.zero));
        }

        [Test]
        public void A_2D_point_is_x_and_z_to_a_3D_enemy()
        {
            Hall();
            var locomotion = Walker(0, 0).gameObject.AddComponent<EnemyLocomotion>();
            locomotion.MoveTo(new Vector2(3, 4));
            Engine.Play(4);
            Is(3, 0, 4, locomotion.transform.position);
        }

        [Test]
        public void A_steady_frame_of_a_crowd_allocates_nothing()
        {
            Block(0, -0.5f, 0, 100, 1, 100);
            var frame = Engine.Receiver(Surface3D(), "Update")!;
            var cart = Place(0, 1, 45).AddComponent<NavObstacle3D>().transform;
            Hop();
            var agents = Enumerable.Range(0, 200).Select(i => Walker(-45 + (i / 40 * 2), -40 + (i % 40 * 2))).ToList();
            agents.ForEach(agent => agent.SetDestination(agent.transform.position + new Vector3(80, 0, 0)));
            Engine.Play(0.5f);
            var left = 0f;
            Equal(0, BytesAllocatedBy(() =>
            {
                cart.position += new Vector3(0.05f, 0, 0);
                frame();
                left = agents[0].remainingDistance;
            }));
            That(left < 75 && agents.All(agent => agent.velocity.x > 2), left);
        }

        [Test]
        public void Edit_mode_bakes_on_request_and_draws()
        {
            Engine.Playing = false;
            var (surface, link, crate) = (Hall(), Hop(), Place(5, 0, 5).AddComponent<NavObstacle3D>());
            NavGizmos.DrawSurface(surface, GizmoType.Selected);
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            That(Engine.Drawn.Count + Engine.Shown.Count == 0);

            Engine.PressedButton = "Preview Bake";
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            NavGizmos.DrawSurface(surface, GizmoType.Selected);
            That(new[] { Color.green, Color.red, Color.cyan }.All(color => Engine.Drawn.Exists(line => line.Color.Equals(color))));
            That(Engine.Shown.Count == 0, string.Join("; ", Engine.Shown));

            Engine.Drawn.Clear();
            MeshGizmos.DrawVolume(crate, GizmoType.Selected);
            MeshGizmos.DrawLink(link, GizmoType.Selected);
            MeshGizmos.DrawBody(Walker(0, 0), GizmoType.Selected);
            var corners = new Vector3[] { new(5.5f, 0.5f, 4.5f), new(1.5f, 0, 0), new(0.5f, 2, 0) };
            That(corners.All(corner => Engine.Drawn.Exists(line => line.To == corner)));
        }

        [Test]
        public void A_preview_can_be_cancelled()
        {
            (Engine.Playing, Engine.PressedButton) = (false, "Cancel");
            Block(0, -0.5f, 0, 2000, 1, 2000);
            That(Preview.Make(Surface3D()) is { Sides: { Count: 0 }, Problems: { Count: 1 } });
        }
    }
}
