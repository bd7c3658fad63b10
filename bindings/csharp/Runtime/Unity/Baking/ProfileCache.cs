#nullable enable

using System;
using System.Collections.Generic;

namespace Surefoot.Unity
{
    /// <summary>Gives enemies of a kind one profile, and so one bake.</summary>
    internal sealed class ProfileCache
    {
        /// <summary>
        /// Up to this many are kept when no agent uses them, so that a pooled enemy comes back without a bake.
        /// </summary>
        private const int MostIdle = 16;

        private readonly List<Entry> _entries = new();
        private readonly List<ProfileOptions> _refused = new();

        public IEnumerable<Profile> InUse =>
            _entries.FindAll(entry => entry.Users > 0).ConvertAll(entry => entry.Profile);

        /// <summary>Whether acquiring it would take no bake: it is here, or it will be refused.</summary>
        public bool Has(ProfileOptions options) => Find(options) != null || _refused.Exists(options.Matches);

        public Profile Acquire(Graph graph, ProfileOptions options)
        {
            if (Find(options) == null)
            {
                Add(options, graph.CreateProfile(options));
            }
            var entry = Find(options)!;
            (entry.Users, entry.IsNew) = (entry.Users + 1, false);
            return entry.Profile;
        }

        /// <summary>Takes in a profile that has been created, or null for one that was refused.</summary>
        public void Add(ProfileOptions options, Profile? profile)
        {
            if (profile == null)
            {
                _refused.Add(options);
                return;
            }
            var idle = _entries.FindAll(entry => entry.Users == 0 && !entry.IsNew);
            if (idle.Count >= MostIdle)
            {
                idle[0].Profile.Dispose();
                _entries.Remove(idle[0]);
            }
            _entries.Add(new Entry(options, profile));
        }

        public void Release(Profile profile) => _entries.Find(entry => entry.Profile == profile)!.Users--;

        public Action Remember()
        {
            var entries = _entries.ConvertAll(entry => (Entry: entry, entry.Users));
            return () =>
            {
                _entries.Clear();
                entries.ForEach(kept => _entries.Add(kept.Entry));
                entries.ForEach(kept => kept.Entry.Users = kept.Users);
            };
        }

        public void DisposeIdle()
        {
            _entries.FindAll(entry => entry.Users == 0).ForEach(entry => entry.Profile.Dispose());
            _entries.RemoveAll(entry => entry.Users == 0);
        }

        /// <summary>The agents that they were baked for have had their chance to take them.</summary>
        public void AgeAll() => _entries.ForEach(entry => entry.IsNew = false);

        private Entry? Find(ProfileOptions options) => _entries.Find(entry => entry.Options.Matches(options));

        private sealed class Entry
        {
            public Entry(ProfileOptions options, Profile profile) => (Options, Profile) = (options, profile);

            public ProfileOptions Options { get; }

            public Profile Profile { get; }

            public int Users { get; set; }

            public bool IsNew { get; set; } = true;
        }
    }
}
