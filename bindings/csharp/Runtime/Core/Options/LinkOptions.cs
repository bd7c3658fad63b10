#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A link placed by hand.</summary>
    public sealed unsafe class LinkOptions
    {
        internal SurefootLinkOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public LinkOptions()
        {
            Library.Load();
            SurefootLinkOptions defaults;
            Check(surefoot_link_options_default(&defaults, SizeOf<SurefootLinkOptions>()));
            Raw = defaults;
        }

        /// <summary>Jump, fall, climb, teleport or custom. Default jump.</summary>
        public LinkKind Kind { get => (LinkKind)Raw.kind; set => Raw.kind = (uint)value; }

        /// <summary>Whether it also leads from later stops to earlier ones. Default false.</summary>
        public bool BothWays { get => Raw.both_ways != 0; set => Raw.both_ways = Flag(value); }

        /// <summary>Whether it starts switched on. Default true.</summary>
        public bool Enabled { get => Raw.enabled != 0; set => Raw.enabled = Flag(value); }

        /// <summary>
        /// The cost, in seconds, from one stop to the next. Default -1: any negative cost stands for the time that
        /// crossing takes.
        /// </summary>
        public float Cost { get => Raw.cost; set => Raw.cost = value; }

        /// <summary>The game's own number for it, by which it is found in a saved game. Default 0.</summary>
        public ulong SavedTag { get => Raw.tag; set => Raw.tag = value; }
    }
}
