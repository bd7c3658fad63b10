#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Surefoot.Unity
{
    // Bakes on another thread. One runs at a time, and no geometry is read until it is over.
    public abstract partial class NavSurface
    {
        /// <summary>The members that need a bake, and would stall the game if they were attached before it is over.</summary>
        private readonly List<NavComponent> _waiting = new();
        private readonly List<ProfileOptions> _wantedProfiles = new();
        private BackgroundBake? _bake;

        /// <summary>Answers those who have asked for the next bake.</summary>
        private TaskCompletionSource<bool>? _request;

        /// <summary>Whether a bake has been published, so that there is something to query.</summary>
        [field: NonSerialized]
        internal bool HasLevel { get; private set; }

        /// <summary>How many have been published.</summary>
        [field: NonSerialized]
        internal int Commits { get; private set; }

        /// <summary>Whether a bake is running.</summary>
        internal bool IsBusy => _bake != null;

        /// <summary>Whether agents walk on a level that a bake in the background is about to change.</summary>
        internal bool IsLevelChanging => HasLevel && (_commit != Commit.None ||
            (_bake != null && (_bake.Commits || _reading != Reading.None || _waiting.Exists(static member => member is NavRoom2D))));

        /// <summary>Whether what joins a level that is in play is baked on another thread.</summary>
        private protected abstract bool BakesInBackground { get; }

        private protected float? BackgroundProgress => _bake?.Progress;

        private static bool HasThreads => Application.platform != RuntimePlatform.WebGLPlayer;

        // What is there when play begins is baked at once, so that nothing waits at the start of a level.
        private bool DefersBakes => BakesInBackground && HasThreads && HasLevel && _hasStepped;

        internal bool IsWaiting(NavComponent member) => _waiting.Contains(member);

        /// <summary>Stalls for as long as there is a bake running, and something holds.</summary>
        internal void WaitWhile(Func<bool> holds)
        {
            while (_phase == Phase.Ready && _bake != null && holds())
            {
                _bake.Wait();
                Sync();
            }
        }

        /// <summary>Stalls until the running bake is over. The next step or query takes up its result.</summary>
        internal void WaitForThread() => _bake?.Wait();

        /// <summary>Whether an agent must wait for a profile, which is then baked next.</summary>
        internal bool MustWaitFor(ProfileOptions options)
        {
            if (Profiles.Has(options) || (_bake == null && !DefersBakes))
            {
                return false;
            }
            // One that waits for a running bake asks again after it.
            if (_bake == null && !_wantedProfiles.Exists(options.Matches))
            {
                _wantedProfiles.Add(options);
            }
            return true;
        }

        private protected Task<bool> RequestBackgroundBake()
        {
            if (_phase == Phase.Off)
            {
                return Task.FromResult(false);
            }
            var request = _request ??= new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
            Rebake();
            _hasStepped = true;
            Sync();
            return request.Task;
        }

        private protected void CancelBackgroundBake()
        {
            if (_bake != null)
            {
                _bake.Cancel();
                _request?.SetResult(false);
                (_request, _reading) = (null, Reading.None);
            }
        }

        private void BeginBake(Graph graph)
        {
            _bake = new BackgroundBake(graph, _commit != Commit.None, _wantedProfiles.ToArray(), _request);
            (_request, _commit) = (null, Commit.None);
            _wantedProfiles.Clear();
        }

        private void FinishBake()
        {
            var bake = _bake!;
            _bake = null;
            _waiting.ForEach(MarkStale);
            _waiting.Clear();
            if (bake.Finish(Profiles))
            {
                (HasLevel, Commits) = (true, Commits + 1);
            }
        }

        private void CommitNow(Graph graph)
        {
            _commit = Commit.None;
            graph.Commit();
            (HasLevel, Commits) = (true, Commits + 1);
            _request?.SetResult(true);
            _request = null;
        }

        /// <summary>For a graph that is gone, or about to be.</summary>
        private void AbandonBake()
        {
            _bake?.Abandon();
            _waiting.Clear();
            _wantedProfiles.Clear();
            (_bake, HasLevel) = (null, false);
            if (_phase == Phase.Off)
            {
                _request?.SetResult(false);
                _request = null;
            }
        }
    }
}
