#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>How one agent behaves among others, and at the end of a move.</summary>
    public sealed unsafe class HandlingOptions
    {
        internal SurefootHandlingOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public HandlingOptions()
        {
            Library.Load();
            SurefootHandlingOptions defaults;
            Check(surefoot_handling_options_default(&defaults, SizeOf<SurefootHandlingOptions>()));
            Raw = defaults;
        }

        /// <summary>On a mesh, whether it steers round others. They steer round it either way. Default true.</summary>
        public bool Avoids { get => Raw.avoids != 0; set => Raw.avoids = Flag(value); }

        /// <summary>From 0 to 99. Of two agents, the one with the greater number gives way. Default 50.</summary>
        public int Priority { get => (int)Raw.priority; set => Raw.priority = (uint)value; }

        /// <summary>Whether it slows so as to stop at its goal. Default true.</summary>
        public bool Brakes { get => Raw.brakes != 0; set => Raw.brakes = Flag(value); }

        /// <summary>A move to a point arrives when this much of its route is left to walk. Default 0.</summary>
        public float StoppingDistance { get => Raw.stopping_distance; set => Raw.stopping_distance = value; }

        /// <summary>Whether every link is left to the game, as a custom one is. Default false.</summary>
        public bool GameCrossesLinks { get => Raw.game_crosses_links != 0; set => Raw.game_crosses_links = Flag(value); }

        /// <summary>
        /// Whether, at rest on a mesh, it may be commanded to step aside for another agent and then to go back. Leave it
        /// off if the game moves idle bodies itself. With the built-in mover it always does. Default false.
        /// </summary>
        public bool MakesWay { get => Raw.makes_way != 0; set => Raw.makes_way = Flag(value); }

        /// <summary>
        /// In side view, whether it tries a jump over something unknown that stops it, where that is safe. Default false.
        /// </summary>
        public bool HopsBlocks { get => Raw.hops_blocks != 0; set => Raw.hops_blocks = Flag(value); }

        /// <summary>
        /// In side view, how far a walker keeps from other agents that rest or that it follows. With more than 0, it may be
        /// commanded to step aside while it has no move. Default 0.
        /// </summary>
        public float Spacing { get => Raw.spacing; set => Raw.spacing = value; }
    }
}
