#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>The settings of an agent.</summary>
    public sealed unsafe class AgentOptions
    {
        internal SurefootAgentOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public AgentOptions()
        {
            Library.Load();
            SurefootAgentOptions defaults;
            Check(surefoot_agent_options_default(&defaults, SizeOf<SurefootAgentOptions>()));
            Raw = defaults;
        }

        /// <summary>The middle of its feet. This is also its home until a patrol names another.</summary>
        public Vector3 Position { get => Raw.position; set => Raw.position = value; }

        /// <summary>Whether Surefoot moves the body itself, for a game without physics. Default false.</summary>
        public bool BuiltInMover { get => Raw.built_in_mover != 0; set => Raw.built_in_mover = Flag(value); }

        /// <summary>Whether it notices blocks. Turn it off for a flyer that may press on walls. Default true.</summary>
        public bool WatchesProgress { get => Raw.watches_progress != 0; set => Raw.watches_progress = Flag(value); }

        /// <summary>The game's own number for it, by which it is found in a saved game. Default 0.</summary>
        public ulong SavedTag { get => Raw.tag; set => Raw.tag = value; }
    }
}
