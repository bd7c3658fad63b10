#nullable enable

using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Lets a body through the one-way floors that it touches while it drops or climbs.</summary>
    internal sealed class OneWayPass
    {
        /// <summary>How far round the body to look for floors, in metres: more than a step of climbing.</summary>
        private const float Reach = 0.2f;

        private static readonly Collider2D[] Nearby = new Collider2D[32];

        private readonly List<(Collider2D Own, Collider2D Floor)> _ignored = new();
        private bool _dropped;

        public void Update(CommandAction action, Session? session)
        {
            if (session != null && action is (CommandAction.DropThrough or CommandAction.Climb))
            {
                _dropped = action == CommandAction.DropThrough;
                Begin(session.Body.Feet, session.Shape);
            }
            else if (!_dropped || !StillInside() || session == null || IsAboutToLand(session))
            {
                End();
            }
        }

        public void End()
        {
            foreach (var (own, floor) in _ignored)
            {
                if (own != null && floor != null)
                {
                    Physics2D.IgnoreCollision(own, floor, false);
                }
            }
            _ignored.Clear();
        }

        // One collider, such as a tilemap's, may hold both the floor that it has left and the one that it wants.
        private static bool IsAboutToLand(Session session)
        {
            var (status, body) = (session.Agent.GetStatus(), session.Body);
            var next = body.Feet.y + (body.Velocity.y * Time.fixedDeltaTime);
            return status.LinkKind != LinkKind.None && next - Reach < status.LinkTo.Y;
        }

        private void Begin(Vector2 feet, BodyShape shape)
        {
            var (middle, size) = (feet + new Vector2(0, shape.Size.y / 2), shape.Size + (2 * Reach * Vector2.one));
            var count = Physics2D.OverlapBox(middle, size, 0, default(ContactFilter2D), Nearby);
            for (var i = 0; i < count; i++)
            {
                foreach (var own in shape.Colliders)
                {
                    if (own != null && ColliderBaker.IsOneWay(Nearby[i]) && !Physics2D.GetIgnoreCollision(own, Nearby[i]))
                    {
                        Physics2D.IgnoreCollision(own, Nearby[i], true);
                        _ignored.Add((own, Nearby[i]));
                    }
                }
            }
        }

        // An effector would push a body whose feet are only just through back up.
        private bool StillInside()
        {
            foreach (var (own, floor) in _ignored)
            {
                if (own != null && floor != null && own.Distance(floor).isOverlapped)
                {
                    return true;
                }
            }
            return false;
        }
    }
}
