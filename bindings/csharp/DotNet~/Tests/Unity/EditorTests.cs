#nullable enable

using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEditor;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class EditorTests
    {
        [Test]
        public void Edit_mode_draws_the_bake_warns_and_frees_its_graph_for_play()
        {
            Engine.Playing = false;
            var surface = Corridor();
            Box(21, 0, 30, 1);
            Door(5);
            Thing(0, 0, "Broken").AddComponent<NavLink2D>().kind = LinkKind.Step;
            var enemy = Figure(10).AddComponent<EnemyLocomotion>();
            enemy.strategy = PatrolStrategy.Waypoints;
            enemy.waypoints = new[] { Thing(25, 1, "Ledge").transform, Thing(1, 0, "Cellar").transform };
            That(enemy.GetComponent<NavMotor2D>() != null);

            NavGizmos.DrawSurface(surface, GizmoType.Selected);
            That(Drew(Color.green) && Drew(Color.red) && Drew(Color.cyan));
            EditorLoop.Inspect(new EnemyLocomotionInspector { target = enemy });
            That(Engine.Shown.Single().Contains("Cellar"));
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            That(Engine.Shown[1].Contains("Error: Broken"));
            Engine.Playing = true;
            Equal(0, Library.LiveObjects);
        }

        [Test]
        public void Play_mode_shows_the_route_the_block_and_the_reason()
        {
            var surface = Corridor();
            Crate(7);
            var agent = Enemy(3);
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.2f);
            NavGizmos.DrawSurface(surface, GizmoType.NonSelected);
            NavGizmos.DrawAgent(agent, GizmoType.NonSelected);
            That(Drew(Color.green) && Drew(Color.yellow) && !Drew(Color.red));
            Engine.Play(2);
            NavGizmos.DrawAgent(agent, GizmoType.NonSelected);
            Engine.PressedButton = "Fill Profile From This Body";
            EditorLoop.Inspect(new NavAgentInspector { target = agent });
            That(Drew(Color.red) && Engine.Shown.Contains("Last Move: Obstructed: Blocked"), string.Join("; ", Engine.Shown));
            At(0.8f, 1.6f, agent.profile!.size);
        }

        [Test]
        public void The_preview_is_made_again_only_after_an_edit()
        {
            Engine.Playing = false;
            var (surface, ledge) = (Corridor(), Box(5, 4, 9, 5));
            var inspector = new NavSurfaceInspector { target = surface };
            var first = Preview.Of(surface);
            EditorLoop.Inspect(inspector);
            That(Preview.Of(surface) == first);

            // The note that this brings must wait for the next Layout event.
            EditorLoop.Inspect(inspector, afterLayout: () =>
            {
                Thing(0, 0, "Broken").AddComponent<NavLink2D>().kind = LinkKind.Step;
                ledge.transform.position = new Vector2(7, 8.5f);
                EditorLoop.NoteEdit();
            });
            That(Preview.Of(surface).Spans.Max(part => part.From.Y) == 9 && Engine.Shown.Single().Contains("Broken"));
        }

        [Test]
        public void A_surface_previews_the_rooms_and_enemies_of_other_scenes()
        {
            Engine.Playing = false;
            var surface = Surface();
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            Engine.NewScene();
            Box(0, -1, 20, 0).AddComponent<NavRoom2D>();
            var agent = Enemy(3);
            EditorLoop.Inspect(new NavSurfaceInspector { target = surface });
            That(Engine.Shown.Count == 0 && Preview.Around(agent)!.ReachOf(agent)!.Lines.TrueForAll(line => line.IsReached) && Preview.Of(surface).Spans.Count > 0);
        }

        [Test("ledge", "3.0 m up, and this body jumps 2.0 m"), Test("gap", "m away: too far"), Test("door", "cuts it off"), Test("wall", "in the way")]
        public void A_selected_enemy_shows_what_it_cannot_reach_and_why(string what, string words)
        {
            Engine.Playing = false;
            Corridor();
            switch (what)
            {
                case "ledge": Box(12, 0, 20, 3); break;
                case "gap": Box(28, -1, 34, 0); break;
                case "door": Thing(12, 3).AddComponent<NavObstacle2D>().size = new Vector2(1, 6); break;
                default: Box(12, 0, 12.5f, 9); break;
            }
            var agent = Enemy(3, 0, profile => profile.jumpHeight = 2);
            NavGizmos.DrawReach(agent, GizmoType.Selected);
            EditorLoop.Inspect(new NavAgentInspector { target = agent });
            That(Drew(Color.white) && Drew(Color.red) && Engine.Shown[0].Contains(words) && Engine.Shown[^1].Contains(words), string.Join("; ", Engine.Shown));
        }

        [Test("no surface"), Test("no order"), Test("off the graph"), Test("holds it"), Test("linear damping"), Test("Gravity is"), Test("no way")]
        public void In_play_the_inspector_says_why_an_enemy_stands_still(string why)
        {
            var (surface, agent) = (Corridor(), why == "Gravity is" ? Figure(3).AddComponent<OwnMovement>() : Enemy(3, 0, profile => profile.jumpHeight = 2));
            Box(12, 0, 20, 1.7f);
            switch (why)
            {
                case "no surface": surface.enabled = false; break;
                case "off the graph": surface.layers = 0; break;
                case "holds it": agent.Held = true; break;
                case "no way": agent.Travel(3, 30); break;
                case "linear damping":
                    agent.GetComponent<Rigidbody2D>().drag = 60;
                    agent.Travel(16, 1.7f);
                    break;
                case "Gravity is":
                    (agent.profile, agent.handles) = (ScriptableObject.CreateInstance<NavProfile2D>(), NavAbilities.Jump);
                    (agent.profile.gravity, agent.GetComponent<Rigidbody2D>().gravityScale) = (8, 6);
                    Box(11.5f, 1.7f, 13, 9).AddComponent<Rigidbody2D>().constraints = RigidbodyConstraints2D.FreezeAll;
                    agent.Travel(16, 1.7f);
                    break;
            }
            Engine.Play(0.1f);
            EditorLoop.Inspect(new NavAgentInspector { target = agent });
            That(Engine.Shown[^1].Contains(why), Engine.Shown[^1]);
        }

        private static bool Drew(Color color) => Engine.Drawn.Exists(line => line.Color.Equals(color));
    }
}
