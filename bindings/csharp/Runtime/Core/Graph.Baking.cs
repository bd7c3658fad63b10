#nullable enable

using System;
using System.Threading;
using System.Threading.Tasks;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    public sealed partial class Graph
    {
        /// <summary>How often a bake on another thread is looked in on.</summary>
        private static readonly TimeSpan WatchInterval = TimeSpan.FromMilliseconds(10);

        /// <summary>How much is done, from 0 to 1, of a bake on another thread. Null if there is none.</summary>
        public float? BakeProgress
        {
            get
            {
                Check(ReadProgress(Handle, out var fraction));
                return fraction;
            }
        }

        /// <summary>
        /// Publishes all changes to the geometry at once, baking only near them. Queries need one commit first.
        /// </summary>
        public void Commit() => Check(surefoot_graph_commit(Handle));

        /// <summary>
        /// Commits on another thread. Steps and queries go on meanwhile, on the level as it was; another commit, and
        /// creating or disposing a profile, wait. If it is cancelled, the geometry waits for the next commit.
        /// </summary>
        /// <exception cref="OperationCanceledException">It was cancelled, or the graph was disposed.</exception>
        public Task CommitAsync(IProgress<float>? progress = null, CancellationToken cancellation = default) =>
            CommitAndWatch(Handle, progress, cancellation);

        /// <summary>Asks a bake on another thread to stop, and says whether there was one.</summary>
        public bool CancelBake()
        {
            Check(Cancel(Handle, out var found));
            return found;
        }

        // It keeps the handle and ignores its refusal, since the graph may be disposed at any moment.
        private static async Task CommitAndWatch(SurefootGraph handle, IProgress<float>? progress, CancellationToken cancellation)
        {
            var commit = Task.Factory.StartNew(
                () => Check(surefoot_graph_commit(handle)), cancellation, TaskCreationOptions.LongRunning, TaskScheduler.Default);
            while (!commit.IsCompleted)
            {
                // This is repeated, because a bake that has yet to begin does not hear it.
                if (cancellation.IsCancellationRequested)
                {
                    _ = Cancel(handle, out _);
                }
                else if (ReadProgress(handle, out var fraction) == Status.Ok && fraction.HasValue)
                {
                    progress?.Report(fraction.Value);
                }
                await Task.WhenAny(commit, Task.Delay(WatchInterval, CancellationToken.None)).ConfigureAwait(false);
            }
            try
            {
                await commit.ConfigureAwait(false);
            }
            catch (SurefootException error) when (error.Status is Status.Cancelled or Status.InvalidHandle)
            {
                throw new OperationCanceledException(error.Message, error, cancellation);
            }
            progress?.Report(1);
        }

        private static unsafe Status ReadProgress(SurefootGraph handle, out float? fraction)
        {
            var (value, found) = (0f, 0u);
            var status = surefoot_graph_bake_progress(handle, &value, &found);
            fraction = found != 0 ? value : default(float?);
            return status;
        }

        private static unsafe Status Cancel(SurefootGraph handle, out bool found)
        {
            var flag = 0u;
            var status = surefoot_graph_cancel_bake(handle, &flag);
            found = flag != 0;
            return status;
        }
    }
}
