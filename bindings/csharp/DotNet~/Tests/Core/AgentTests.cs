#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class AgentTests : Yard
    {
        private readonly List<string> _log = new();

        private string Log => string.Join(", ", _log);

        [Test]
        public void Smoke_an_obstructed_move_is_stepped_and_reported()
        {
            Agent.GoalOutOfReach += id => _log.Add($"{id} out of reach");
            Agent.MoveEnded += (id, outcome, reason) => _log.Add($"{id} {outcome} {reason}");
            Equal(1ul, Agent.RequestMove(P(20)));
            var (bodies, commands, path) = (new[] { new Body(Agent, P(1)) }, new Command[1], new NavPath());
            while (Agent.IsMoving)
            {
                Graph.Step(bodies, 0.02f, commands);
                bodies[0].Position = commands[0].Position;
            }
            Equal("1 out of reach, 1 Obstructed Unreachable", Log);
            That(Agent.LastMoveObstructed && Agent.GetStatus().ClosestReachable == P(10));
            That(Walker.FindPath(P(1), P(9), path) == PathKind.Complete && Walker.GetSpans().Length >= 2);
            Throws<SurefootException>(() => Agent.SetSpeed(-1), "speed");
        }

        [Test]
        public void A_capsule_on_the_motor_learns_its_gravity_and_crosses_the_gap()
        {
            var capsule = new ProfileOptions { CornerRadius = 0.4f, JumpHeight = 4, RunSpeed = 8, Gravity = 20 };
            var agent = Graph.CreateAgent(Graph.CreateProfile(capsule), new AgentOptions { Position = P(1, 1) });
            agent.MismatchFound += (what, expected, measured) => _log.Add($"{what} {expected:F0} {measured:F0}");
            agent.RequestMove(P(20));
            var body = new Body(agent, P(1, 1));
            while (agent.IsMoving)
            {
                var drive = Graph.Drive(body, agent.Tick(body, 0.02f), 0.02f);
                var velocity = (drive.Velocity ?? body.Velocity) - P(0, drive.GravityScale * 26 * 0.02f);
                var next = body.Position + (velocity * 0.02f);
                body.Grounded = body.Position.Y >= 0 && next.Y <= 0 && Math.Abs(next.X - 12) > 1.9f;
                (body.Position, body.Velocity) = body.Grounded ? (P(next.X), P(velocity.X)) : (next, velocity);
            }
            Equal("Gravity 20 26", Log);
            var status = agent.GetStatus();
            That(Math.Abs(body.Position.X - 20) < 0.1f && Math.Abs(status.Gravity - 26) < 0.1f);
            That(status.Delay == 0 && status.Drag == 0);
        }

        [Test]
        public void A_handler_may_give_orders_and_dispose()
        {
            Agent.MoveEnded += (id, _, _) =>
            {
                _log.Add($"{X:F0}");
                if (id == 1)
                {
                    Agent.RequestMove(P(2));
                }
                else
                {
                    Graph.Dispose();
                }
            };
            Agent.RequestMove(P(4));
            Throws<ObjectDisposedException>(() => Play(5));
            Equal("4, 2", Log);
        }

        [Test]
        public void Events_that_a_handler_causes_wait_for_the_next_step()
        {
            Agent.MoveEnded += (id, _, _) =>
            {
                _log.Add($"{id}");
                Agent.RequestMove(P(id % 2 == 0 ? 9 : 5));
            };
            Agent.RequestMove(P(5));
            Agent.RequestMove(P(9));
            Equal("", Log);
            Play(0.06f);
            Equal("1, 2, 3", Log);
        }

        [Test]
        public void A_throwing_handler_loses_no_events()
        {
            Agent.MoveEnded += (id, _, _) => _log.Add(id == 1 ? throw new InvalidOperationException() : $"{id}");
            for (var i = 0; i < 200; i++)
            {
                Agent.RequestMove(P(5));
                Agent.Stop();
            }
            Throws<InvalidOperationException>(Graph.RaiseEvents);
            Graph.RaiseEvents();
            Equal(string.Join(", ", Enumerable.Range(2, 199)), Log);
        }

        [Test]
        public void A_full_queue_keeps_the_ends_of_moves_and_says_how_much_else_it_lost()
        {
            using var small = new Graph(new GraphOptions { EventCapacity = 4 });
            var (profile, bodies, ends) = (small.CreateProfile(new ProfileOptions()), new Body[10], 0);
            small.EventsLost += count => _log.Add($"{count >= 6}");
            for (var i = 0; i < bodies.Length; i++)
            {
                var agent = small.CreateAgent(profile, new AgentOptions());
                agent.MoveEnded += (_, _, _) => ends++;
                agent.RequestMove(P(5));
                agent.Stop(StopKind.Forced);
                agent.RequestMove(P(5));
                bodies[i] = new Body(agent, P(0));
            }
            small.Step(bodies, 0.02f, new Command[bodies.Length]);
            Equal("10 True", $"{ends} {Log}");
        }

        [Test]
        public void A_patrol_and_the_chase_of_another_agent_are_reported()
        {
            Agent.WaypointSettled += (index, outcome, _) => _log.Add($"{index} {outcome}");
            Agent.ChaseStarted += () => _log.Add("chase");
            Agent.TargetLost += () => _log.Add("lost");
            Agent.ChaseEnded += () => _log.Add("give up");
            var route = Graph.CreateWaypoints(new[] { P(9) });
            route.Set(new[] { P(3), P(9) });
            Agent.SetPatrol(new PatrolOptions { Strategy = PatrolStrategy.Waypoints, Waypoints = route });
            Agent.SetBrain(new BrainOptions { EntryState = BrainState.Patrol, UsesAlert = false });
            var prey = AddAgent(8);
            Agent.SetBrainTargets(new[] { prey.AsTarget() });
            Play(2);
            var target = Agent.CurrentTarget!;
            Equal(prey.AsTarget(), target);
            prey.Dispose();
            Play(0.02f);
            Equal("0 Arrived, chase, lost, give up", Log);
            That(target.IsDisposed);
        }

        [Test]
        public void An_approach_stops_with_an_event_when_its_target_is_disposed()
        {
            Agent.TargetLost += () => _log.Add($"lost at {X:F0}");
            using (var target = Graph.CreateTarget(P(9)))
            {
                Agent.Approach(target);
                Play(1);
            }
            Play(1);
            Equal(("lost at 5", false), (Log, Agent.IsMoving));
        }

        [Test]
        public void A_refused_call_throws_the_native_message()
        {
            using var other = new Graph();
            Equal(Status.InvalidArgument, Throws<SurefootException>(() => Agent.RequestMove(P(float.NaN)), "NaN").Status);
            Equal(Status.NotCommitted, Throws<SurefootException>(() => other.HasLineOfSight(P(0), P(1)), "commit").Status);
            Throws<SurefootException>(() => Agent.Approach(other.CreateTarget(P(0))), "another graph");
            Throws<SurefootException>(() => Agent.SetMode((LocomotionMode)9), "mode is 9");
            Throws<SurefootException>(Walker.Dispose, "agent");
            Throws<ArgumentException>(() => Graph.Step(new Body[2], 0.02f, new Command[1]), "commands");
            Throws<ArgumentNullException>(() => Agent.Approach(null!));
            That(!Walker.IsDisposed && !Agent.IsMoving);
        }

        [Test]
        public void A_steady_step_of_1000_agents_allocates_nothing()
        {
            var route = Graph.CreateWaypoints(new[] { P(1), P(2) });
            var (bodies, commands, path, legs) = (new Body[1000], new Command[1000], new NavPath(), 0);
            for (var i = 0; i < bodies.Length; i++)
            {
                var agent = AddAgent(1);
                agent.SetPatrol(new PatrolOptions { Strategy = PatrolStrategy.Waypoints, Waypoints = route });
                agent.SetMode(LocomotionMode.Patrol);
                agent.WaypointSettled += (_, _, _) => legs++;
                bodies[i] = new Body(agent, P(1));
            }
            Equal(0, BytesAllocatedBy(() =>
            {
                Graph.Step(bodies, 0.02f, commands);
                Walker.FindPath(P(1), P(9), path);
                for (var i = 0; i < bodies.Length; i++)
                {
                    bodies[i].Position = commands[i].Position;
                }
            }));
            That(legs >= 3000, legs);
            That(BytesAllocatedBy(() => Walker.GetSpans()) > 0, "this runtime counts no allocations");
        }

        [Test]
        public void A_thousand_create_and_dispose_cycles_leave_nothing()
        {
            var before = Library.LiveObjects;
            for (var i = 0; i < 1000; i++)
            {
                using var graph = new Graph();
                graph.CreateAgent(graph.CreateProfile(new ProfileOptions()), new AgentOptions());
                using var agent = AddAgent(2);
                using var target = Graph.CreateTarget(P(5));
                using var route = Graph.CreateWaypoints(new[] { P(1) });
                using var door = Graph.CreateObstacle(new ObstacleOptions { Min = P(5), Max = P(6, 3) });
                agent.Approach(target);
                Equal(before + 7, Library.LiveObjects);
            }
            Equal(before, Library.LiveObjects);
        }

        [Test]
        public void Use_after_dispose_or_shutdown_throws()
        {
            Agent.Dispose();
            Agent.Dispose();
            Throws<ObjectDisposedException>(() => Agent.RequestMove(P(5)), "Agent");
            Library.Shutdown();
            That(Graph.IsDisposed && Walker.IsDisposed && Library.LiveObjects == 0);
            Throws<ObjectDisposedException>(Graph.Commit, "Graph");
            Throws<ObjectDisposedException>(() => Walker.CanReach(P(1), P(2)));
        }
    }
}
