#nullable enable

using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    public sealed unsafe partial class Graph
    {
        /// <summary>
        /// Starts to keep the latest calls that change the graph, with the bodies and commands of each step. If it
        /// is recording already, it starts afresh. No result changes.
        /// </summary>
        public void StartRecording(RecordingOptions? options = null)
        {
            var raw = (options ?? new RecordingOptions()).Raw;
            Check(surefoot_graph_start_recording(Handle, &raw));
        }

        /// <summary>Stops recording, if it is, and frees what was kept.</summary>
        public void StopRecording() => Check(surefoot_graph_stop_recording(Handle));

        /// <summary>What has been kept, with the level, as a file for <c>surefoot replay</c>. The recording goes on.</summary>
        public byte[] GetRecording() =>
            Listing.Read<byte>((bytes, capacity, count) => surefoot_graph_recording(Handle, (byte*)bytes, capacity, count));
    }
}
