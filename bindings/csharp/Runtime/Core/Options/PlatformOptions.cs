#nullable enable

using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A level floor that the game moves: a lift or a ferry.</summary>
    public sealed unsafe class PlatformOptions
    {
        internal SurefootPlatformOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public PlatformOptions()
        {
            Library.Load();
            SurefootPlatformOptions defaults;
            Check(surefoot_platform_options_default(&defaults, SizeOf<SurefootPlatformOptions>()));
            Raw = defaults;
        }

        /// <summary>The middle of its top, now.</summary>
        public Vector3 Position { get => Raw.position; set => Raw.position = value; }

        /// <summary>The width of its top.</summary>
        public float Width { get => Raw.width; set => Raw.width = value; }

        /// <summary>The cost of one ride, in seconds, with the usual wait. Default 4.</summary>
        public float Cost { get => Raw.cost; set => Raw.cost = value; }

        /// <summary>The game's own number for it, by which it is found in a saved game. Default 0.</summary>
        public ulong SavedTag { get => Raw.tag; set => Raw.tag = value; }
    }
}
