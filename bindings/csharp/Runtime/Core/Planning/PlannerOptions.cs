#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// Bounds on the time and memory that a <see cref="Planner"/> may take. A problem that would pass one is refused.
    /// </summary>
    public sealed unsafe class PlannerOptions
    {
        internal SurefootPlannerOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public PlannerOptions()
        {
            Library.Load();
            SurefootPlannerOptions defaults;
            Check(surefoot_planner_options_default(&defaults, SizeOf<SurefootPlannerOptions>()));
            Raw = defaults;
        }

        /// <summary>The most states in the graph. The default is the highest allowed, 2,000,000.</summary>
        public int MaxStates { get => (int)Raw.max_states; set => Raw.max_states = (uint)value; }

        /// <summary>The most edges in the graph. The default is the highest allowed, 25,000,000.</summary>
        public int MaxEdges { get => (int)Raw.max_edges; set => Raw.max_edges = (uint)value; }

        /// <summary>
        /// The most work in generating the states that one start leads to. A unit is about one name, number or
        /// operator of a rule, tried on one state. Default 2,000,000,000.
        /// </summary>
        public ulong MaxWork { get => Raw.max_work; set => Raw.max_work = value; }
    }
}
