#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class SampleTests
    {
        public SampleTests() => SurefootSample.SampleScene.Build();

        [Test]
        public void The_patrols_do_their_jobs()
        {
            var trails = new[] { "Patroller", "Pacer", "Wanderer", "Flyer" }.ToDictionary(name => name, _ => new List<Vector2>());
            var settled = new List<Reason>();
            Find<EnemyLocomotion>("Patroller").WaypointSettled += (_, _, reason) => settled.Add(reason);
            Engine.Play(20, 60, () => trails.ToList().ForEach(trail => trail.Value.Add(Find<Transform>(trail.Key).Feet())));
            float Left(string name) => trails[name].Min(feet => feet.x);
            float Right(string name) => trails[name].Max(feet => feet.x);
            float Bottom(string name) => trails[name].Min(feet => feet.y);

            That(settled.Take(3).SequenceEqual(new[] { Reason.Blocked, Reason.None, Reason.Blocked }), string.Join(" ", settled));
            At(-14, -7.9f, new Vector2(Left("Patroller"), Right("Patroller")));
            That(Left("Pacer") < -12.4f && Right("Pacer") > -7.6f && Bottom("Pacer") > 5.9f, (Left("Pacer"), Right("Pacer")));
            That(Right("Wanderer") - Left("Wanderer") > 2 && Bottom("Wanderer") > 8.9f, Bottom("Wanderer"));
            That(Right("Flyer") - Left("Flyer") > 1 && trails["Flyer"].All(feet => Vector2.Distance(feet, new Vector2(10, 8)) < 3.1f));
            Equal(0, Engine.Warnings.Count);
        }

        [Test]
        public void The_chaser_jumps_after_the_player()
        {
            var (chaser, player, jumps) = (Find<NavAgent2D>("Chaser"), Find<Rigidbody2D>("Player"), 0);
            chaser.LinkStarted += (kind, _) => jumps += kind == LinkKind.Jump ? 1 : 0;
            Engine.Play(6, 60);
            That(jumps >= 1 && Vector2.Distance(chaser.Feet(), player.Feet()) < 1.2f, chaser.Feet());

            (Engine.PressedButton, Engine.HorizontalInput) = ("Jump", -1);
            Engine.Play(0.1f, 60);
            (Engine.PressedButton, Engine.HorizontalInput) = (null, 0);
            Engine.Play(8, 60);
            That(Math.Abs(player.Feet().y - 3.2f) < 0.1f && Vector2.Distance(chaser.Feet(), player.Feet()) < 1.2f, (chaser.Feet(), player.Feet()));
        }

        [Test]
        public void The_runner_waits_at_the_door_and_then_takes_the_whole_course_both_ways()
        {
            Engine.Play(0.1f);
            Engine.Click("An obstacle course");
            var (runner, links) = (Find<NavAgent2D>("Runner"), new HashSet<LinkKind>());
            runner.LinkStarted += (kind, _) => links.Add(kind);
            Engine.Click("Run to the flag");
            Engine.Play(3);
            That(Engine.Click("Open the door").Contains("no way") && runner.Feet().x < -12, runner.Feet());

            Engine.Click("Run to the flag");
            Engine.Play(30);
            At(15, 106, runner.Feet());
            That(links.IsSupersetOf(new[] { LinkKind.Jump, LinkKind.Climb }) && Vector2.Distance(Find<Transform>("Bat").position, runner.Feet()) < 5);
            Engine.Click("Take a snapshot");
            Engine.Click("Run back");
            Engine.Play(5);
            Engine.Click("Go back to it");
            Engine.Play(1);
            At(15, 106, runner.Feet());

            var dashes = 0;
            runner.Dashed += () => dashes++;
            Engine.Click("Give it a double jump and a dash");
            Engine.Play(0.1f);
            Engine.Click("Run back");
            Engine.Play(30);
            At(-15, 100, runner.Feet());
            That(dashes > 0);
            Engine.Click("Back to the enemies");
            Engine.Play(0.1f);
            Equal("", string.Join(" ", Engine.Warnings));
        }

        private static T Find<T>(string name) => Engine.Find(name).GetComponent<T>();
    }
}
