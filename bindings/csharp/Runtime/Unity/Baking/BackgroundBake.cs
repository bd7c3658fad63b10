#nullable enable

using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using System.Threading.Tasks;

namespace Surefoot.Unity
{
    /// <summary>A commit, some new profiles or both, on another thread, and whoever waits to hear of it.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "A token source with no timer holds nothing to free.")]
    internal sealed class BackgroundBake : IProgress<float>
    {
        private readonly CancellationTokenSource _cancellation = new();
        private readonly TaskCompletionSource<bool>? _answer;
        private readonly List<(ProfileOptions Options, Profile? Profile)> _made = new();
        private readonly Task _work;
        private volatile float _progress;

        public BackgroundBake(Graph graph, bool commits, ProfileOptions[] profiles, TaskCompletionSource<bool>? answer)
        {
            (Commits, _answer) = (commits, answer);
            _work = Run(graph, profiles);
        }

        public bool Commits { get; }

        public bool IsOver => _work.IsCompleted;

        public float Progress => _progress;

        void IProgress<float>.Report(float value) => _progress = value;

        public void Wait() => Task.WaitAny(_work);

        public void Cancel() => _cancellation.Cancel();

        public void Abandon()
        {
            Cancel();
            _answer?.SetResult(false);
        }

        /// <summary>
        /// Once it is over, hands in its profiles, and says whether it published a level. It throws if the library
        /// refused that.
        /// </summary>
        public bool Finish(ProfileCache profiles)
        {
            profiles.AgeAll();
            _made.ForEach(made => profiles.Add(made.Options, made.Profile));
            _answer?.SetResult(_work.IsCompletedSuccessfully);
            if (!_work.IsCanceled)
            {
                _work.GetAwaiter().GetResult();
            }
            return Commits && !_work.IsCanceled;
        }

        private static Profile? CreateOrNull(Graph graph, ProfileOptions options)
        {
            try
            {
                return graph.CreateProfile(options);
            }
            catch (SurefootException)
            {
                return null;
            }
        }

        private async Task Run(Graph graph, ProfileOptions[] profiles)
        {
            if (Commits)
            {
                await graph.CommitAsync(this, _cancellation.Token).ConfigureAwait(false);
            }
            foreach (var options in profiles)
            {
                _made.Add((options, await Task.Run(() => CreateOrNull(graph, options)).ConfigureAwait(false)));
            }
        }
    }
}
