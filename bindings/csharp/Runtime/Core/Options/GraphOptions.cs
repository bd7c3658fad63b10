#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// The settings of a graph. From <see cref="SnapDistance"/> on they are the numbers in the rules of a move, in
    /// metres and seconds whatever the units.
    /// </summary>
    public sealed unsafe class GraphOptions
    {
        internal SurefootGraphOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public GraphOptions()
        {
            Library.Load();
            SurefootGraphOptions defaults;
            Check(surefoot_graph_options_default(&defaults, SizeOf<SurefootGraphOptions>()));
            Raw = defaults;
        }

        /// <summary>How the game sees its level. Default side view.</summary>
        public GraphKind Kind { get => (GraphKind)Raw.kind; set => Raw.kind = (uint)value; }

        /// <summary>Which way is up. Default Y up.</summary>
        public Axes Axes { get => (Axes)Raw.axes; set => Raw.axes = (uint)value; }

        /// <summary>Seeds everything random that agents do. Default 0.</summary>
        public ulong Seed { get => Raw.seed; set => Raw.seed = value; }

        /// <summary>How many of the game's units make a metre: 32, say, for pixels. Default 1.</summary>
        public float UnitsPerMetre { get => Raw.units_per_metre; set => Raw.units_per_metre = value; }

        /// <summary>How many events wait to be polled before the oldest are dropped. Default 16,384.</summary>
        public int EventCapacity { get => (int)Raw.event_capacity; set => Raw.event_capacity = (uint)value; }

        /// <summary>
        /// The planning work in one step, in graph nodes visited. A lower budget evens out the steps and makes
        /// agents wait longer for routes. Default 12,000.
        /// </summary>
        public int PlanBudget { get => (int)Raw.plan_budget; set => Raw.plan_budget = (uint)value; }

        /// <summary>
        /// How many threads share a bake or a large step. Results are the same with any number. Default 1: none
        /// is started.
        /// </summary>
        public int Threads { get => (int)Raw.threads; set => Raw.threads = (uint)value; }

        /// <summary>How far a goal may be from the point that it resolves to. Default 2 m.</summary>
        public float SnapDistance { get => Raw.snap_distance; set => Raw.snap_distance = value; }

        /// <summary>How near counts as arrived. Default 0.05 m.</summary>
        public float ArriveDistance { get => Raw.arrive_distance; set => Raw.arrive_distance = value; }

        /// <summary>How near counts as arrived when the physics has stopped the body. Default 0.25 m.</summary>
        public float StoppedArriveDistance
        {
            get => Raw.stopped_arrive_distance;
            set => Raw.stopped_arrive_distance = value;
        }

        /// <summary>How much commanded movement the progress watch looks back over. Default 0.5 s.</summary>
        public float ProgressTime { get => Raw.progress_time; set => Raw.progress_time = value; }

        /// <summary>With less progress than this in that time, the agent is blocked. Default 0.05 m.</summary>
        public float ProgressDistance { get => Raw.progress_distance; set => Raw.progress_distance = value; }

        /// <summary>How long a block is remembered after its move ends. Default 5 s.</summary>
        public float BlockMemoryTime { get => Raw.block_memory_time; set => Raw.block_memory_time = value; }

        /// <summary>
        /// How long an agent rests at a block before a different goal tries the spot again. Each further failure
        /// there doubles the rest, up to <see cref="BlockMemoryTime"/>. Default 0.25 s.
        /// </summary>
        public float BlockRestTime { get => Raw.block_rest_time; set => Raw.block_rest_time = value; }

        /// <summary>A goal that changes again within this time is being chased. Default 0.5 s.</summary>
        public float ChaseTime { get => Raw.chase_time; set => Raw.chase_time = value; }

        /// <summary>A request this near the goal last planned is the same move. Default 0.5 m.</summary>
        public float SameGoalDistance { get => Raw.same_goal_distance; set => Raw.same_goal_distance = value; }

        /// <summary>The least time between two plans to a changing goal. Default 0.25 s.</summary>
        public float ReplanTime { get => Raw.replan_time; set => Raw.replan_time = value; }

        /// <summary>How much longer than expected a link may take before it has failed. Default 1 s.</summary>
        public float LinkGraceTime { get => Raw.link_grace_time; set => Raw.link_grace_time = value; }

        /// <summary>
        /// The longest wait for a moving platform, a link of the game's own, or a first commit. Default 30 s.
        /// </summary>
        public float WaitTime { get => Raw.wait_time; set => Raw.wait_time = value; }

        /// <summary>The longest wait to land, off any link. Default 10 s.</summary>
        public float AirTime { get => Raw.air_time; set => Raw.air_time = value; }

        /// <summary>A move that comes no closer for this long ends. Default 20 s.</summary>
        public float BackstopTime { get => Raw.backstop_time; set => Raw.backstop_time = value; }

        /// <summary>How often, in one move, blocks and edits may restart the backstop. Default 4.</summary>
        public int BackstopResets { get => (int)Raw.backstop_resets; set => Raw.backstop_resets = (uint)value; }

        /// <summary>How often a failed link is tried again before it is avoided. Default 1.</summary>
        public int LinkRetries { get => (int)Raw.link_retries; set => Raw.link_retries = (uint)value; }

        /// <summary>How long an obstacle on a mesh stands still before it carves. Default 0.5 s.</summary>
        public float CarveTime { get => Raw.carve_time; set => Raw.carve_time = value; }

        /// <summary>How far it may move and still count as standing. Default 0.1 m.</summary>
        public float CarveDistance { get => Raw.carve_distance; set => Raw.carve_distance = value; }
    }
}
