#nullable enable

using System;
using System.Linq;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class PlannerTests
    {
        [Test(3, 2, 11)]
        [Test(4, 3, 9)]
        [Test(5, 3, 11)]
        [Test(6, 4, 9)]
        [Test(100, 4, 197)]
        public void Smoke_a_river_is_crossed_by_its_plan(int pairs, int seats, int crossings)
        {
            using var planner = River(pairs, seats);
            var state = planner.GetStartState();
            var plan = planner.GetPlan(state)!;
            Equal((crossings, crossings, (float)crossings), (plan.Length, planner.Solve().Steps, planner.Solve().Cost));
            That(plan.All(action => planner.TryApply(action, state) && planner.GetHint(state).Kind != HintKind.Forbidden));
            Equal((HintKind.Solved, 0), (planner.GetHint(state).Kind, planner.GetPlan(state)!.Length));
        }

        [Test(4, 2)]
        [Test(6, 3)]
        public void Too_small_a_boat_has_no_plan(int pairs, int seats)
        {
            using var planner = River(pairs, seats);
            var hint = planner.Solve();
            Equal((HintKind.Hopeless, -1, float.PositiveInfinity), (hint.Kind, hint.Action, hint.Cost));
            That(planner.GetPlan(planner.GetStartState()) == null);
            Throws<ArgumentOutOfRangeException>(() => planner.GetActionName(hint.Action));
        }

        [Test]
        public void Each_listed_edge_is_what_its_action_does()
        {
            using var planner = River(3, 2);
            planner.Solve();
            Equal((16, 5, 34), (planner.StateCount, planner.ActionCount, planner.GetEdges().Length));
            foreach (var edge in planner.GetEdges())
            {
                var state = planner.GetState(edge.From);
                That(planner.TryApply(edge.Action, state) && state.SequenceEqual(planner.GetState(edge.To)) && edge.Cost == 1);
            }
        }

        [Test]
        public void Names_in_any_script_come_back_whole()
        {
            using var planner = new Planner();
            planner.AddVariable("牧师", 0, 1, start: 0);
            planner.AddAction("过河 🚣", effect: "牧师 = 1", cost: 2.5f);
            planner.SetGoal("牧师");
            Equal(("过河 🚣", 2.5f), (planner.GetActionName(planner.Solve().Action), planner.Solve().Cost));
            That(planner.TryFindAction("过河 🚣", out var found) && found == 0 && !planner.TryFindAction("过河", out _));
        }

        [Test]
        public void A_hint_makes_no_garbage()
        {
            using var planner = River(3, 2);
            var state = planner.GetStartState();
            Equal(0, BytesAllocatedBy(() => planner.GetHint(state)));
        }

        [Test]
        public void Mistakes_throw_with_their_cause()
        {
            using var planner = River(3, 2, new PlannerOptions { MaxStates = 15 });
            Throws<SurefootException>(() => planner.SetGoal("monks == 0"), "unknown variable \"monks\"");
            Throws<SurefootException>(() => planner.AddVariable("x", 1, 0, start: 0), "empty range");
            Throws<SurefootException>(() => planner.GetPlan(new int[2]), "but has 2");
            Throws<ArgumentException>(() => planner.SetGoal("priests == 0\0 and devils == 0"), "zero character");
            Throws<ArgumentNullException>(() => planner.AddForbidden(null!));
            Equal(Status.LimitExceeded, Throws<SurefootException>(() => planner.Solve(), "15 reachable states").Status);
        }

        [Test]
        public void A_planner_lives_until_it_is_disposed_or_the_library_shuts_down()
        {
            var (first, second) = (new Planner(), new Planner());
            first.Dispose();
            first.Dispose();
            Equal(1, Library.LiveObjects);
            Throws<ObjectDisposedException>(() => first.Solve());
            Library.Shutdown();
            That(second.IsDisposed);
            second.Dispose();
        }

        private static Planner River(int pairs, int seats, PlannerOptions? options = null)
        {
            var planner = new Planner(options);
            planner.AddConstant("seats", seats);
            planner.AddVariable("priests", 0, pairs, start: pairs);
            planner.AddVariable("devils", 0, pairs, start: pairs);
            planner.AddVariable("boat", -1, 1, start: 1);
            planner.AddAction(
                "{p}P {d}D", "p + d >= 1 and p + d <= seats", "priests -= boat * p, devils -= boat * d, boat = -boat",
                parameters: "p from 0 to seats, d from 0 to seats");
            planner.AddForbidden($"priests > 0 and priests < {pairs} and priests != devils");
            planner.SetGoal("priests + devils == 0");
            return planner;
        }
    }
}
