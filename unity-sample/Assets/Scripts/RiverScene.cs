#nullable enable

using Surefoot;
using UnityEngine;

namespace SurefootSample
{
    /// <summary>Draws a <see cref="RiverGame"/>, and its buttons. The near bank is on the left.</summary>
    public sealed class RiverScene : MonoBehaviour
    {
        /// <summary>The height of the banks: far below the other scene, and so out of its view.</summary>
        public const float Shore = -100;

        private const float Mooring = 3.5f;
        private const float Speed = 9;

        private static readonly Vector2 Figure = new(0.8f, 1.6f);

        private RiverGame? _game;
        private Transform _boat = null!;
        private Transform[] _priests = null!;
        private Transform[] _devils = null!;
        private bool _showsTip;

        /// <summary>The load that is on its way over. The game has already put it on the other bank.</summary>
        private (int Priests, int Devils)? _underWay;

        private void Awake()
        {
            var grass = new Color(0.3f, 0.55f, 0.25f);
            Part("Near bank", new Vector2(-15, -4), new Vector2(20, 8), grass);
            Part("Far bank", new Vector2(15, -4), new Vector2(20, 8), grass);
            Part("Water", new Vector2(0, -4.25f), new Vector2(10, 7.5f), new Color(0.2f, 0.5f, 0.9f));
            _boat = Part("Boat", new Vector2(-Mooring, -0.25f), new Vector2(3, 0.5f), new Color(0.6f, 0.4f, 0.2f));
            (_priests, _devils) = (new Transform[RiverGame.Pairs], new Transform[RiverGame.Pairs]);
            for (var i = 0; i < RiverGame.Pairs; i++)
            {
                _priests[i] = Part($"Priest {i + 1}", OnBank(i, near: true), Figure, new Color(1, 1, 1));
                _devils[i] = Part($"Devil {i + 1}", OnBank(RiverGame.Pairs + i, near: true), Figure, Color.red);
            }
        }

        // Not in Awake, because a reload of scripts frees every planner.
        private void OnEnable() => (_game, _underWay, _showsTip) = (new RiverGame(), null, false);

        private void OnDisable() => _game?.Dispose();

        private void FixedUpdate()
        {
            if (_game == null)
            {
                return;
            }
            var load = _underWay ?? _game.Aboard;
            var (near, side) = (_game.Near, _game.BoatIsNear ? -1 : 1);
            var moored = Glide(_boat, new Vector2(side * Mooring, -0.25f));
            Place(_priests, near.Priests, load.Priests, firstPlace: 0, firstSeat: 0);
            Place(_devils, near.Devils, load.Devils, firstPlace: RiverGame.Pairs, firstSeat: load.Priests);
            _underWay = moored ? null : _underWay;
        }

        private void OnGUI()
        {
            if (_game == null)
            {
                return;
            }
            GUILayout.Label("Ferry everyone across. Devils (red) must never outnumber priests (white) on a bank.");
            if (Pressed("Board a priest"))
            {
                _game.Board(1, 0);
            }
            if (Pressed("Board a devil"))
            {
                _game.Board(0, 1);
            }
            if (Pressed("Empty the boat"))
            {
                _game.Unload();
            }
            if (Pressed("Cross") && _game.Aboard != (0, 0))
            {
                _underWay = _game.Aboard;
                _game.Cross();
            }
            if (Pressed("Tips"))
            {
                _showsTip = _game.TakeTip();
            }
            if (Pressed("Restart"))
            {
                _game.Restart();
            }
            GUILayout.Label(Status(_game));
            if (GUILayout.Button("Back to the enemies"))
            {
                Destroy(gameObject);
            }
        }

        private bool Pressed(string button)
        {
            var pressed = GUILayout.Button(button) && _underWay == null;
            _showsTip &= !pressed;
            return pressed;
        }

        private string Status(RiverGame game) => game.Hint.Kind switch
        {
            HintKind.Solved => "Everyone is across. You win!",
            HintKind.Act when _showsTip =>
                $"Tip: cross with priests: {game.Aboard.Priests}, devils: {game.Aboard.Devils}. " +
                $"Crossings to go: {game.Hint.Steps}.",
            HintKind.Act => "Load the boat, and cross.",
            _ => "The devils outnumber the priests. You lose.",
        };

        /// <summary>Figures are counted from the near side, so riders are its last, or the far side's first.</summary>
        private void Place(Transform[] figures, int near, int riding, int firstPlace, int firstSeat)
        {
            var firstRider = _game!.BoatIsNear ? near - riding : near;
            for (var i = 0; i < figures.Length; i++)
            {
                var rides = i >= firstRider && i < firstRider + riding;
                var seat = new Vector2(_boat.position.x - 0.6f + (1.2f * (firstSeat + i - firstRider)), Figure.y / 2);
                Glide(figures[i], rides ? seat : OnBank(firstPlace + i, i < near), 4 * Speed);
            }
        }

        private static Vector2 OnBank(int place, bool near) => new((near ? -1 : 1) * (6 + (1.1f * place)), Figure.y / 2);

        /// <summary>Says whether it has arrived.</summary>
        private static bool Glide(Transform part, Vector2 place, float speed = Speed)
        {
            var target = place + new Vector2(0, Shore);
            part.position = Vector2.MoveTowards(part.position, target, speed * Time.fixedDeltaTime);
            return Vector2.Distance(part.position, target) < 0.01f;
        }

        private Transform Part(string partName, Vector2 place, Vector2 size, Color color)
        {
            var part = Rectangle.Create(partName, place + new Vector2(0, Shore), size, color).transform;
            part.SetParent(transform);
            return part;
        }
    }
}
