#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;

namespace Surefoot.Unity
{
    // Bakes on another thread. One runs at a time, and the next waits for it.
    public abstract partial class NavSurface
    {
        /// <summary>The members that would have to wait for the running bake, and so stall the game.</summary>
        private readonly List<NavComponent> _waiting = new();
        private BackgroundBake? _bake;

        /// <summary>Answers those who have asked for the next bake.</summary>
        private TaskCompletionSource<bool>? _request;

        /// <summary>Whether a bake has been published, so that there is something to query.</summary>
        [field: NonSerialized]
        internal bool HasLevel { get; private set; }

        private protected virtual bool BakesInBackground => false;

        private protected float? BackgroundProgress => _bake?.Progress;

        private protected Task<bool> RequestBackgroundBake()
        {
            if (_phase == Phase.Off)
            {
                return Task.FromResult(false);
            }
            var request = _request ??= new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
            Rebake();
            _hasSeenWholeLevel = true;
            Sync();
            return request.Task;
        }

        private protected void CancelBackgroundBake()
        {
            if (_bake != null)
            {
                _bake.Cancel();
                _request?.SetResult(false);
                (_request, _needsBake) = (null, false);
            }
        }

        private void BeginBake(Graph graph) => (_bake, _request) = (new BackgroundBake(graph, _request), null);

        private void FinishBake()
        {
            var bake = _bake!;
            _bake = null;
            _waiting.ForEach(MarkStale);
            _waiting.Clear();
            HasLevel |= bake.Finish();
        }

        /// <summary>For a graph that is gone, or about to be.</summary>
        private void AbandonBake()
        {
            _bake?.Abandon();
            _waiting.Clear();
            (_bake, HasLevel) = (null, false);
            if (_phase == Phase.Off)
            {
                _request?.SetResult(false);
                _request = null;
            }
        }
    }
}
