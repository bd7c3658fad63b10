#nullable enable

using System;
using System.Linq;
using StandIn;
using SurefootSample;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class RiverSampleTests
    {
        public RiverSampleTests()
        {
            SampleScene.Build();
            Play("Play the river puzzle");
        }

        [Test]
        public void Following_the_tips_wins_in_eleven_crossings()
        {
            for (var left = 11; left > 0; left--)
            {
                Says($"Crossings to go: {left}.", Play("Tips"));
                Play("Cross");
            }
            Says("You win", Play("Tips", "Board a devil"));
            Equal("/ / PPPDDD", Picture());
        }

        [Test]
        public void A_tip_starts_from_wherever_the_player_has_got_to()
        {
            Play("Board a devil", "Cross");
            Says("priests: 0, devils: 1. Crossings to go: 12.", Play("Tips"));
            Equal("PPPDD / D /", Picture());
            Says("Load the boat", Play("Empty the boat"));
            Equal("PPPDD / / D", Picture());
        }

        [Test]
        public void The_boat_takes_one_or_two_from_its_own_bank()
        {
            Play("Cross", "Board a priest", "Board a devil", "Board a devil");
            Equal("PPDD / PD /", Picture());
            Play("Cross", "Board a priest", "Board a priest");
            Equal("PPDD / P / D", Picture());
        }

        [Test]
        public void Riders_stay_in_the_boat_and_buttons_wait_until_it_lands()
        {
            Play("Board a priest", "Board a devil");
            Engine.Click("Cross");
            Engine.Play(0.4f);
            Engine.Click("Board a devil");
            Equal("PPDD / PD /", Picture());
            That(Math.Abs(X("Boat")) < 1 && Math.Abs(X("Priest 3") - X("Boat")) < 1, X("Boat"));
            Engine.Play(1);
            Equal("PPDD / / PD", Picture());
        }

        [Test]
        public void Leaving_priests_outnumbered_loses_until_a_restart()
        {
            Says("You lose", Play("Board a priest", "Cross"));
            Says("You lose", Play("Tips", "Board a priest", "Cross"));
            Says("Crossings to go: 11.", Play("Restart", "Tips"));
            Equal("PPPD / DD /", Picture());
        }

        [Test]
        public void The_puzzle_survives_a_reload_and_frees_its_planner_when_closed()
        {
            Engine.ReloadScripts();
            Says("Crossings to go: 11.", Play("Tips"));
            var (live, camera) = (Library.LiveObjects, Engine.Find("Sample camera").transform);
            Near(RiverScene.Shore, camera.position.y, within: 5);
            Play("Back to the enemies");
            Equal((live - 1, 6f), (Library.LiveObjects, camera.position.y));
        }

        /// <summary>Clicks buttons, letting the scene settle after each, and gives the last labels.</summary>
        private static string Play(params string[] buttons)
        {
            var labels = "";
            foreach (var button in buttons)
            {
                labels = Engine.Click(button);
                Engine.Play(1.5f);
            }
            return labels;
        }

        private static void Says(string words, string labels) => That(labels.Contains(words, StringComparison.Ordinal), labels);

        private static float X(string name) => Engine.Find(name).transform.position.x;

        /// <summary>Who is drawn on the near bank, on the water and on the far bank.</summary>
        private static string Picture()
        {
            var figures = "Priest Devil".Split(' ').SelectMany(kind => Enumerable.Range(1, 3).Select(i => $"{kind} {i}")).ToList();
            string Within(float left, float right) =>
                string.Concat(figures.Where(name => X(name) > left && X(name) < right).Select(name => name[0]));
            return $"{Within(-25, -5)} / {Within(-5, 5)} / {Within(5, 25)}".Replace("  ", " ", StringComparison.Ordinal).Trim();
        }
    }
}
