#nullable enable

using System;
using Surefoot;

namespace SurefootSample
{
    /// <summary>
    /// Priests and devils. The rules are written once, in the planner, which both referees the game and gives its tips.
    /// </summary>
    public sealed class RiverGame : IDisposable
    {
        public const int Pairs = 3;
        private const int Seats = 2;

        private readonly Planner _planner = new();

        /// <summary>The priests and devils on the near bank, and the boat: 1 at that bank, or -1 at the far one.</summary>
        private readonly int[] _state;

        public RiverGame()
        {
            _planner.AddConstant("pairs", Pairs);
            _planner.AddConstant("seats", Seats);
            _planner.AddVariable("priests", 0, Pairs, start: Pairs);
            _planner.AddVariable("devils", 0, Pairs, start: Pairs);
            _planner.AddVariable("boat", -1, 1, start: 1);
            _planner.AddAction(
                "ferry {p} and {d}",
                parameters: "p from 0 to seats, d from 0 to seats",
                condition: "p + d >= 1 and p + d <= seats",
                effect: "priests -= boat * p, devils -= boat * d, boat = -boat");
            _planner.AddForbidden("priests > 0 and devils > priests");
            _planner.AddForbidden("priests < pairs and pairs - devils > pairs - priests");
            _planner.SetGoal("priests == 0 and devils == 0");
            _planner.Solve();
            _state = _planner.GetStartState();
        }

        /// <summary>Those on the near side, with any who sit in the boat there.</summary>
        public (int Priests, int Devils) Near => (_state[0], _state[1]);

        public (int Priests, int Devils) Aboard { get; private set; }

        public bool BoatIsNear => _state[2] > 0;

        public Hint Hint => _planner.GetHint(_state);

        /// <summary>Adds to the boat's load, if the rules let such a load cross.</summary>
        public void Board(int priests, int devils)
        {
            var load = (Aboard.Priests + priests, Aboard.Devils + devils);
            if (TryFerry(load, (int[])_state.Clone()))
            {
                Aboard = load;
            }
        }

        public void Unload() => Aboard = default;

        public void Cross()
        {
            if (TryFerry(Aboard, _state))
            {
                Unload();
            }
        }

        /// <summary>Loads the boat for the best crossing, if there is one.</summary>
        public bool TakeTip()
        {
            var next = (int[])_state.Clone();
            if (Hint.Kind != HintKind.Act || !_planner.TryApply(Hint.Action, next))
            {
                return false;
            }
            Aboard = (Math.Abs(next[0] - _state[0]), Math.Abs(next[1] - _state[1]));
            return true;
        }

        public void Restart()
        {
            _planner.GetStartState().CopyTo(_state, 0);
            Unload();
        }

        public void Dispose() => _planner.Dispose();

        private bool TryFerry((int Priests, int Devils) load, int[] state) =>
            Hint.Kind == HintKind.Act &&
            _planner.TryFindAction($"ferry {load.Priests} and {load.Devils}", out var action) &&
            _planner.TryApply(action, state);
    }
}
