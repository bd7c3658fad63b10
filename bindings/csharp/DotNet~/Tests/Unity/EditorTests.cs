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
        public void Edit_mode_draws_the_bake_warns_and_keeps_nothing_native()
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
            new EnemyLocomotionInspector { target = enemy }.OnInspectorGUI();
            That(Engine.Shown.Single().Contains("Cellar"));
            new NavSurfaceInspector { target = surface }.OnInspectorGUI();
            That(Engine.Shown[1].Contains("Error: Broken") && Library.LiveObjects == 0);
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
            new NavAgentInspector { target = agent }.OnInspectorGUI();
            That(Drew(Color.red) && Engine.Shown.Contains("Last Move: Obstructed: Blocked"), string.Join("; ", Engine.Shown));
            At(0.8f, 1.6f, agent.profile!.size);
        }

        private static bool Drew(Color color) => Engine.Drawn.Exists(line => line.Color.Equals(color));
    }
}
