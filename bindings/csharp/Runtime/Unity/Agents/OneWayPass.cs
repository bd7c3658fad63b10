#nullable enable

using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Has a dynamic body meet one-way floors as its routes expect: only from above, and not while it drops or climbs.
    /// An effector alone also stops a body at its sides, and lifts one that is half way through.
    /// </summary>
    internal sealed class OneWayPass
    {
        /// <summary>How far beyond a step's travel to look for floors, in metres.</summary>
        private const float Reach = 0.2f;

        /// <summary>Feet this far under a top, in metres, still stand on it, unless they have dropped through it.</summary>
        private const float Sunk = 0.04f;

        private static readonly List<Collider2D> Nearby = new();

        private readonly BodyShape _shape;
        private readonly OneWayFloors _floors;
        private readonly List<(Collider2D Own, Collider2D Floor)> _ignored = new();
        private float _lastHeight = float.NegativeInfinity;
        private bool _hasDropped;

        public OneWayPass(BodyShape shape, OneWayFloors floors) => (_shape, _floors) = (shape, floors);

        /// <summary>Call it once a step, after the body has been given its velocity.</summary>
        public void Update(in NavBody2D body, Collider2D? ground, in NavCommand2D command, bool passesAll)
        {
            passesAll = command.Driving && (passesAll || command.Action is CommandAction.DropThrough or CommandAction.Climb);
            _hasDropped = passesAll ? command.Action == CommandAction.DropThrough : _hasDropped && _ignored.Count > 0 && !body.Grounded;
            var (feet, highest) = (body.Feet, _hasDropped ? body.Feet.y : Math.Max(body.Feet.y, _lastHeight) + Sunk);
            _lastHeight = passesAll ? float.NegativeInfinity : feet.y;
            if (!command.Driving && _ignored.Count == 0)
            {
                return;
            }
            var travel = Time.fixedDeltaTime * _shape.Rigidbody!.GetVelocity();
            var margin = new Vector2(Math.Abs(travel.x) + Reach, Math.Abs(travel.y) + Reach);
            Physics2D.OverlapBox(feet + new Vector2(0, _shape.Size.y / 2), _shape.Size + (2 * margin), 0, default(ContactFilter2D), Nearby);
            var isWalking = body.Grounded || command.Native.Activity == Activity.Following;
            for (var i = Nearby.Count - 1; i >= 0; i--)
            {
                var floor = Nearby[i];
                if (!ColliderBaker.IsOneWay(floor) || (!passesAll &&
                    ((floor == ground && !_hasDropped) || _floors.HasTop(floor, _shape, (feet.x, isWalking), margin.x, feet.y - margin.y, highest))))
                {
                    Nearby.RemoveAt(i);
                }
            }
            RestoreAllBut(Nearby);
            if (command.Driving)
            {
                Ignore(Nearby);
            }
        }

        public void End()
        {
            Nearby.Clear();
            RestoreAllBut(Nearby);
        }

        private void Ignore(List<Collider2D> floors)
        {
            foreach (var floor in floors)
            {
                foreach (var own in _shape.Colliders)
                {
                    if (own != null && !Physics2D.GetIgnoreCollision(own, floor))
                    {
                        Physics2D.IgnoreCollision(own, floor, true);
                        _ignored.Add((own, floor));
                    }
                }
            }
        }

        private void RestoreAllBut(List<Collider2D> floors)
        {
            for (var i = _ignored.Count - 1; i >= 0; i--)
            {
                var (own, floor) = _ignored[i];
                if (floors.Contains(floor))
                {
                    continue;
                }
                if (own != null && floor != null)
                {
                    Physics2D.IgnoreCollision(own, floor, false);
                }
                _ignored.RemoveAt(i);
            }
        }
    }
}
