#nullable enable

using Surefoot.Native;

namespace Surefoot
{
    /// <summary>An edge of a <see cref="Planner"/>'s graph.</summary>
    public readonly struct StateEdge
    {
        // The only field, so that the library writes straight into an array of these.
#pragma warning disable CS0649
        private readonly SurefootStateEdge _raw;
#pragma warning restore CS0649

        /// <summary>The number of the state that it leaves.</summary>
        public int From => (int)_raw.from;

        /// <summary>The number of the state that it leads to.</summary>
        public int To => (int)_raw.to;

        /// <summary>The action that does so.</summary>
        public int Action => (int)_raw.action;

        /// <summary>That action's cost.</summary>
        public float Cost => _raw.cost;
    }
}
