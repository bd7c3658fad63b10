#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>How much a recording keeps.</summary>
    public sealed unsafe class RecordingOptions
    {
        internal SurefootRecordingOptions Raw;

        /// <summary>Starts from the defaults.</summary>
        public RecordingOptions()
        {
            Library.Load();
            SurefootRecordingOptions defaults;
            Check(surefoot_recording_options_default(&defaults, SizeOf<SurefootRecordingOptions>()));
            Raw = defaults;
        }

        /// <summary>The game time to keep, if that fits. Up to a third more may be kept. Default 60.</summary>
        public float Seconds { get => Raw.seconds; set => Raw.seconds = value; }

        /// <summary>The most memory for that. An agent takes about 80 bytes a step. Default 64 MiB.</summary>
        public int MaxBytes { get => (int)Raw.max_bytes; set => Raw.max_bytes = (uint)value; }
    }
}
