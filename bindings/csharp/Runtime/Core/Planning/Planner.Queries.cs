#nullable enable

using System;
using System.Text;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    public sealed unsafe partial class Planner
    {
        /// <summary>How many actions there are, with one for each choice of parameters.</summary>
        public int ActionCount => (int)Counts.actions;

        /// <summary>How many states are in the graph: those that the states asked about lead to, past the goal too.</summary>
        public int StateCount => (int)Counts.states;

        private SurefootPlannerCounts Counts
        {
            get
            {
                SurefootPlannerCounts counts;
                Check(surefoot_planner_counts(Handle, &counts, SizeOf<SurefootPlannerCounts>()));
                return counts;
            }
        }

        /// <summary>The hint for the start. Call it while loading, and play needs only look-ups.</summary>
        public Hint Solve()
        {
            SurefootHint hint;
            Check(surefoot_planner_solve(Handle, &hint, SizeOf<SurefootHint>()));
            return new Hint(hint);
        }

        /// <summary>
        /// What to do in a state. For one in the graph, this is a look-up that allocates nothing. Any other is first
        /// added to the graph, with all that it leads to.
        /// </summary>
        public Hint GetHint(ReadOnlySpan<int> state)
        {
            SurefootHint hint;
            fixed (int* values = state)
            {
                Check(surefoot_planner_hint(Handle, values, (uint)state.Length, &hint, SizeOf<SurefootHint>()));
            }
            return new Hint(hint);
        }

        /// <summary>
        /// The actions that following the hints would take: none in a solved state, and null in one that is forbidden
        /// or hopeless.
        /// </summary>
        public int[]? GetPlan(ReadOnlySpan<int> state)
        {
            var (start, kind) = (state.ToArray(), HintKind.Hopeless);
            var plan = Listing.Read<int>((actions, capacity, count) =>
            {
                SurefootHint hint = default;
                fixed (int* values = start)
                {
                    var status = surefoot_planner_plan(
                        Handle, values, (uint)start.Length, (uint*)actions, capacity, &hint, SizeOf<SurefootHint>());
                    *count = hint.steps;
                    kind = hint.kind;
                    return status;
                }
            });
            return kind is HintKind.Act or HintKind.Solved ? plan : null;
        }

        /// <summary>
        /// Changes a state by an action, if that is allowed. The result may be a forbidden state, since a player is
        /// free to lose.
        /// </summary>
        public bool TryApply(int action, Span<int> state)
        {
            uint allowed;
            fixed (int* values = state)
            {
                Check(surefoot_planner_apply(Handle, Index(action, nameof(action)), values, (uint)state.Length, &allowed));
            }
            return allowed != 0;
        }

        /// <summary>An action's name, with the values of its parameters.</summary>
        public string GetActionName(int action)
        {
            var index = Index(action, nameof(action));
            var text = Listing.Read<byte>(
                (name, capacity, count) => surefoot_planner_action_name(Handle, index, (byte*)name, capacity, count));
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }

        /// <summary>Finds the action that has this name, or gives -1.</summary>
        public bool TryFindAction(string name, out int action)
        {
            uint index, found;
            fixed (byte* text = Utf8(name, nameof(name)))
            {
                Check(surefoot_planner_find_action(Handle, text, &index, &found));
            }
            action = found != 0 ? (int)index : -1;
            return found != 0;
        }

        /// <summary>The state in which each variable has its starting value.</summary>
        public int[] GetStartState()
        {
            var state = new int[Counts.variables];
            fixed (int* values = state)
            {
                Check(surefoot_planner_start_state(Handle, values, (uint)state.Length));
            }
            return state;
        }

        /// <summary>A state of the graph. They are numbered as they were found, so the first asked about is zero.</summary>
        public int[] GetState(int number)
        {
            var state = new int[Counts.variables];
            fixed (int* values = state)
            {
                Check(surefoot_planner_state(Handle, Index(number, nameof(number)), values, (uint)state.Length));
            }
            return state;
        }

        /// <summary>The edges of the graph, by state and then by action. An action has none where it changes nothing.</summary>
        public StateEdge[] GetEdges() => Listing.Read<StateEdge>((edges, capacity, count) =>
            surefoot_planner_edges(Handle, (SurefootStateEdge*)edges, capacity, SizeOf<StateEdge>(), count));

        private static uint Index(int value, string name) => value >= 0
            ? (uint)value
            : throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");
    }
}
