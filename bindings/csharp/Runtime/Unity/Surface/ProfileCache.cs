#nullable enable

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

        public IEnumerable<Profile> InUse =>
            _entries.FindAll(entry => entry.Users > 0).ConvertAll(entry => entry.Profile);

        public bool Has(ProfileOptions options) => _entries.Exists(entry => entry.Options.Matches(options));

        public Profile Acquire(Graph graph, ProfileOptions options)
        {
            var entry = _entries.Find(entry => entry.Options.Matches(options));
            if (entry == null)
            {
                var idle = _entries.FindAll(entry => entry.Users == 0);
                if (idle.Count >= MostIdle)
                {
                    idle[0].Profile.Dispose();
                    _entries.Remove(idle[0]);
                }
                _entries.Add(entry = new Entry(options, graph.CreateProfile(options)));
            }
            entry.Users++;
            return entry.Profile;
        }

        public void Release(Profile profile) => _entries.Find(entry => entry.Profile == profile)!.Users--;

        private sealed class Entry
        {
            public Entry(ProfileOptions options, Profile profile) => (Options, Profile) = (options, profile);

            public ProfileOptions Options { get; }

            public Profile Profile { get; }

            public int Users { get; set; }
        }
    }
}
