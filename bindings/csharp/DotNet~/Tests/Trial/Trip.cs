#nullable enable

using System;
using System.Linq;
using Surefoot.Unity;
using UnityEngine;
using static System.FormattableString;

namespace Surefoot.Tests
{
    /// <summary>A game's script that sends its enemy to one point, knowing only IPathAgent, and notes how that goes.</summary>
    public sealed class Trip : MonoBehaviour
    {
        /// <summary>Seconds allowed for waits at a platform, and then for a late move to end at all.</summary>
        private const float Rides = 40, Grace = 90;

        private IPathAgent _agent = null!;
        private Vector2 _goal;
        private float _deadline;

        public bool HasEnded { get; private set; }

        public bool HasArrived { get; private set; }

        public bool IsOverdue => Time.time > _deadline + Grace;

        public bool IsTraced { get; set; }

        public string Account { get; private set; } = "";

        /// <summary>It is late after three times the cost of its path, ten seconds and any rides.</summary>
        public void Begin(Vector2 goal, float cost)
        {
            (_agent, _goal, _deadline) = (GetComponent<IPathAgent>(), goal, Time.time + (3 * cost) + 10 + Rides);
            var agent = GetComponent<NavAgent2D>();
            agent.LinkEnded += (kind, crossed) => Note(crossed ? null : $"{kind} failed");
            agent.MoveEnded += (outcome, reason) => Note($"{outcome} {reason}");
            Note($"set out for {goal}");
            _agent.RequestMoveTo(goal);
        }

        private void Update()
        {
            if (HasEnded)
            {
                return;
            }
            if (IsTraced)
            {
                var (command, body) = (GetComponent<NavAgent2D>().Command, GetComponent<Rigidbody2D>());
                var contacts = new ContactPoint2D[8];
                var normals = contacts.Take(body.GetContacts(contacts)).Select(contact => $"{contact.normal}{(contact.enabled ? "" : " off")}");
                Console.WriteLine(Invariant(
                    $"{Time.time:F2} at {this.Feet().x:F3} {this.Feet().y:F3} going {body.velocity}: {GetComponent<NavAgent>().Status.Activity} {_agent.CurrentLinkType} to {_agent.CurrentLinkEnd}, {command.Action} {command.Velocity}; {string.Join(" ", normals)}"));
            }
            HasEnded = !_agent.IsMoving;
            HasArrived = HasEnded && !_agent.LastMoveObstructed && Time.time <= _deadline && Vector2.Distance(transform.position, _goal) <= 0.3f;
        }

        private void Note(string? what) => Account += what == null || HasEnded ? "" : Invariant($" {what} at {this.Feet()}, {Time.time:F2} s;");
    }
}
