#nullable enable

using Surefoot.Native;

namespace Surefoot
{
    /// <summary>What to do in one of a <see cref="Planner"/>'s states.</summary>
    public readonly struct Hint
    {
        private readonly SurefootHint _raw;

        internal Hint(in SurefootHint raw) => _raw = raw;

        /// <summary>How the state stands.</summary>
        public HintKind Kind => _raw.kind;

        /// <summary>The first action of the cheapest plan if the kind is <see cref="HintKind.Act"/>, or else -1.</summary>
        public int Action => Kind == HintKind.Act ? (int)_raw.action : -1;

        /// <summary>The number of actions in that plan.</summary>
        public int Steps => (int)_raw.steps;

        /// <summary>The cost of that plan: zero when solved, and infinite when there is none.</summary>
        public float Cost => _raw.cost;
    }
}
