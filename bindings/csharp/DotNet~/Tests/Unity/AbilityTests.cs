#nullable enable

using System;
using System.Collections.Generic;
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
    /// <summary>Abilities, changes of profile, tactics and spacing, with real bodies.</summary>
    public sealed class AbilityTests
    {
        public AbilityTests() => Corridor();

        [Test(NavAbilities.AirJump, true), Test(NavAbilities.WallJump, true), Test(NavAbilities.Dash, true)]
        [Test(NavAbilities.AirJump, false), Test(NavAbilities.WallJump, false), Test(NavAbilities.Dash, false)]
        public void An_ability_is_used_by_the_motor_and_by_a_game_that_handles_it(NavAbilities ability, bool hasMotor)
        {
            var (agent, uses) = (hasMotor ? Enemy(10) : Figure(10).AddComponent<OwnMovement>(), 0);
            var profile = agent.profile = ScriptableObject.CreateInstance<NavProfile2D>();
            var goal = new Vector2(18, ability == NavAbilities.AirJump ? 3.2f : 8);
            switch (ability)
            {
                case NavAbilities.AirJump:
                    Box(15, 0, 20, goal.y);
                    profile.airJumps = 1;
                    agent.AirJumped += () => uses++;
                    break;
                case NavAbilities.WallJump:
                    Box(15, 0, 20, goal.y);
                    Box(11, 2, 12.5f, 12);
                    profile.wallJump = new Vector2(5, 11);
                    agent.WallJumped += () => uses++;
                    break;
                default:
                    Box(25.5f, -1, 32, 0);
                    (profile.dashSpeed, goal) = (14, new Vector2(29, 0));
                    agent.Dashed += () => uses++;
                    break;
            }
            agent.handles = NavAbilities.Jump;
            Equal(hasMotor, agent.Native!.Profile.CanReach(new(10, 0, 0), new(goal.x, goal.y, 0)));
            agent.handles |= ability;
            agent.Refresh();
            Equal("Jump", agent.Travel(goal.x, goal.y));
            At(goal.x, goal.y, agent.Feet());
            That(uses > 0);
        }

        [Test]
        public void A_boss_that_changes_profile_in_mid_jump_lands_first_and_keeps_its_move()
        {
            Box(22, 0, 30, 0.5f);
            Box(30, 0, 40, 4);
            var (agent, events) = (Enemy(17, 0, profile => profile.jumpHeight = 2), new List<string>());
            agent.LinkEnded += (_, crossed) => events.Add($"crossed {crossed}");
            agent.ProfileChanged += fits => events.Add($"fits {fits}");
            agent.MoveEnded += (outcome, _) => events.Add($"{outcome}");
            agent.RequestMoveTo(new Vector2(35, 4));
            Stage3D.PlayUntil(() => agent.Feet().x > 20.5f);
            agent.profile = ScriptableObject.CreateInstance<NavProfile2D>();
            agent.profile.jumpHeight = 4.5f;
            Engine.Play(6);
            Equal("crossed True, fits True, crossed True, Arrived", string.Join(", ", events));
        }

        [Test]
        public void An_archers_brain_keeps_its_distance_and_a_coward_is_cornered()
        {
            var (player, archer, coward, cornered) = (Thing(9, 0), Enemy(11).gameObject.AddComponent<EnemyBrain>(), Enemy(6).gameObject.AddComponent<EnemyLocomotion>(), 0);
            (archer.chaseMode, archer.targetTag, player.tag) = (LocomotionMode.KeepDistance, "Player", "Player");
            coward.Cornered += () => cornered++;
            coward.Flee(player.transform);
            Engine.Play(5);
            That(archer.Feet().x is > 14 and < 17 && coward.Feet().x < 1 && cornered == 1, (archer.Feet(), coward.Feet(), cornered));
            That(coward.GetComponent<NavAgent>().WhyStill()!.Contains("cornered"));
            NavGizmos.DrawTactic(archer.GetComponent<EnemyLocomotion>(), GizmoType.Selected);
            Equal(2, Engine.Drawn.Count);
        }

        [Test]
        public void A_pack_with_spacing_lines_up()
        {
            Physics2D.IgnoreLayerCollision(8, 8);
            var (player, pack) = (Thing(15, 0).transform, Enumerable.Range(0, 3).Select(_ => Enemy(3)).ToList());
            foreach (var wolf in pack)
            {
                (wolf.gameObject.layer, wolf.spacing) = (8, 1.5f);
                wolf.Refresh();
                wolf.gameObject.AddComponent<EnemyLocomotion>().Approach(player);
            }
            Engine.Play(8);
            var places = pack.Select(wolf => wolf.Feet().x).OrderBy(x => x).ToList();
            That(places.Zip(places.Skip(1), (a, b) => b - a).Min() > 1.3f && places.Min(x => Math.Abs(x - 15)) < 0.3f, string.Join(" ", places));
        }
    }
}
