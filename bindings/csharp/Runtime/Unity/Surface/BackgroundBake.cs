#nullable enable

using System;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using System.Threading.Tasks;

namespace Surefoot.Unity
{
    /// <summary>One commit on another thread, and whoever waits to hear of it.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "A token source with no timer holds nothing to free.")]
    internal sealed class BackgroundBake : IProgress<float>
    {
        private readonly CancellationTokenSource _cancellation = new();
        private readonly TaskCompletionSource<bool>? _answer;
        private readonly Task _commit;
        private volatile float _progress;

        public BackgroundBake(Graph graph, TaskCompletionSource<bool>? answer) =>
            (_answer, _commit) = (answer, graph.CommitAsync(this, _cancellation.Token));

        public bool IsOver => _commit.IsCompleted;

        public float Progress => _progress;

        void IProgress<float>.Report(float value) => _progress = value;

        public void Cancel() => _cancellation.Cancel();

        public void Abandon()
        {
            Cancel();
            _answer?.SetResult(false);
        }

        /// <summary>Once it is over, says whether it was published. It throws if the library refused it.</summary>
        public bool Finish()
        {
            _answer?.SetResult(_commit.IsCompletedSuccessfully);
            if (!_commit.IsCanceled)
            {
                _commit.GetAwaiter().GetResult();
            }
            return !_commit.IsCanceled;
        }
    }
}
