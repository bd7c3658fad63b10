#nullable enable

using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    /// <summary>Runs the C# that the pages in docs show.</summary>
    public sealed class ManualTests
    {
        [Test]
        public void Each_program_prints_what_its_page_says()
        {
            var samples = typeof(Errand).Assembly.GetExportedTypes().Where(type => type.Namespace == "Manual").ToList();
            That(samples.Count >= 3, samples.Count);
            foreach (var sample in samples)
            {
                var printed = PrintedBy(() => Task.Run(() => (Task)sample.GetMethod("Run").Invoke(null, null)).Wait());
                That(printed == (string)sample.GetField("Output").GetValue(null), $"{sample.GetField("Page").GetValue(null)}: {printed}");
            }
        }

        [Test]
        public void The_errand_says_why_it_stopped()
        {
            Stage.Corridor();
            Stage.Door(12);
            var enemy = Stage.Enemy(2);
            enemy.gameObject.AddComponent<EnemyLocomotion>();
            enemy.gameObject.AddComponent<Errand>().goal = new Vector2(18, 0);
            Engine.Play(5);
            At(11.6f, 0, enemy.Feet());
            That(Engine.Warnings.Single().EndsWith("can get: Unreachable", StringComparison.Ordinal), Engine.Warnings[0]);
        }

        [Test]
        public void The_adapter_drives_the_games_own_movement()
        {
            Stage.Corridor();
            var movement = Stage.Figure(2).AddComponent<GameMovement>();
            var agent = movement.gameObject.AddComponent<MyGame.SurefootAgent>();
            agent.RequestMoveTo(new Vector2(8, 0));
            Engine.Play(3);
            At(8, 0, movement.Feet());
            That(!agent.IsMoving && movement.Halts == 1 && ((MyGame.IPathAgent)agent).CurrentLinkType == MyGame.NavLinkType.None, movement.Halts);
        }

        private static string PrintedBy(Action work)
        {
            var (console, printed) = (Console.Out, new StringWriter { NewLine = "\n" });
            Console.SetOut(printed);
            try
            {
                work();
            }
            finally
            {
                Console.SetOut(console);
            }
            return printed.ToString();
        }
    }
}
