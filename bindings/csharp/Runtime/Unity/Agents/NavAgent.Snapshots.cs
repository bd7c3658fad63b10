#nullable enable

using System;
using System.Collections.Generic;

namespace Surefoot.Unity
{
    // What it and its companions keep beside the native agent, for a snapshot.
    public abstract partial class NavAgent
    {
        /// <summary>Each companion adds what it has.</summary>
        internal event Action<List<Memento>>? Remembering;

        /// <summary>The native agent has gone back in time, so what was set up on it may be undone.</summary>
        internal event Action? Rewound;

        internal override GraphObject? Attachment => _lease?.Agent;

        internal sealed override Memento? Remember()
        {
            if (_lease is not { } lease)
            {
                return null;
            }
            var (orders, home, restoreBody) = ((_keptGoal, _followed, Held), (_home, _isPlaced, HasLeftHome, Homes), RememberBody());
            var companions = new List<Memento>();
            Remembering?.Invoke(companions);
            void Restore()
            {
                (_lease, (_keptGoal, _followed, Held), (_home, _isPlaced, HasLeftHome, Homes)) = (lease, orders, home);
                restoreBody();
                Rewound?.Invoke();
                companions.ForEach(companion => companion.Restore());
            }

            void Discard()
            {
                companions.ForEach(companion => companion.Discard());
                lease.Agent.Dispose();
                lease.Profiles.Release(lease.Profile);
            }

            return new Memento(lease.Agent, Restore, Discard);
        }

        /// <summary>Gives what puts the body back as it is now.</summary>
        private protected abstract Action RememberBody();
    }
}
