#nullable enable

using System.Linq;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class LevelTests : Yard
    {
        [Test]
        public void A_path_is_complete_or_partial_and_grows_its_buffer()
        {
            var path = new NavPath();
            Equal(PathKind.Partial, Walker.FindPath(P(1), P(20), path));
            Near(10, path.Points[^1].Position.X);
            for (var x = 0; x < 40; x++)
            {
                Graph.AddSegment(P(24 + x, x % 2 * 0.5f), P(25 + x, (x + 1) % 2 * 0.5f));
            }
            Graph.Commit();
            Equal(PathKind.Complete, Walker.FindPath(P(15), P(63.5f, 0.5f), path));
            That(path.Points.Length > 40 && path.Cost > 12, path.Points.Length);
        }

        [Test]
        public void A_crate_is_a_floor_to_a_jumper_and_a_wall_to_a_bat()
        {
            var jumper = Graph.CreateProfile(new ProfileOptions { JumpHeight = 2 });
            var bat = Graph.CreateProfile(new ProfileOptions { Flies = true, AvoidsSolids = true, AvoidsOneWays = true });
            Graph.CreateObstacle(new ObstacleOptions { Min = P(5), Max = P(6, 1), Standable = true });
            That(jumper.CanReach(P(1), P(5.5f, 1)) && !Walker.CanReach(P(1), P(9)));
            var path = new NavPath();
            Equal(PathKind.Complete, bat.FindPath(P(1), P(9), path));
            That(path.Points.ToArray().Any(point => point.Position.Y > 1));
        }

        [Test]
        public void An_agent_that_hops_blocks_jumps_at_what_stops_it()
        {
            var agent = Graph.CreateAgent(Graph.CreateProfile(new ProfileOptions { JumpHeight = 2 }), new AgentOptions { Position = P(1) });
            agent.SetHandling(new HandlingOptions { HopsBlocks = true });
            agent.RequestMove(P(9));
            var stuck = new Body(agent, P(1)) { Grounded = true };
            That(Enumerable.Range(0, 40).Any(_ => agent.Tick(stuck, 0.02f).Action == CommandAction.Jump));
        }

        [Test]
        public void A_profile_with_abilities_is_taken_in_mid_move_and_they_are_announced()
        {
            Graph.AddBox(P(30), P(34, 1));
            Graph.AddBox(P(34), P(40, 4.2f));
            Graph.AddBox(P(46), P(50, 4.2f));
            Graph.Commit();
            var options = new ProfileOptions { JumpHeight = 2, AirJumps = 1, AirJumpCost = 3, DashSpeed = 16, DashTime = 0.25f, WallJump = new(4, 3) };
            That(options.WallJump.Y == 3 && options.DashCost == 1 && options.WallJumpCost == 1);
            var (acrobat, told) = (Graph.CreateProfile(options), "");
            var agent = Graph.CreateAgent(Walker, new AgentOptions { Position = P(31, 1), BuiltInMover = true });
            agent.ProfileChanged += fits => told += $"fits {fits};";
            agent.AirJumped += () => told += "air;";
            agent.Dashed += () => told += "dash;";
            agent.RequestMove(P(48, 4.2f));
            agent.SetProfile(acrobat);
            for (var step = 0; step < 500; step++)
            {
                agent.Tick(new Body(agent, agent.GetStatus().Position), 0.02f);
            }
            That(told == "fits True;air;dash;" && agent.Profile == acrobat && agent.GetStatus().LastOutcome == Outcome.Arrived, told);
        }

        [Test]
        public void An_agent_keeps_its_distance_and_flees_until_it_is_cornered()
        {
            Graph.AddBox(P(30), P(50, 1));
            Graph.Commit();
            var place = new PlaceOptions { Point = P(33, 1), MinDistance = 6, MaxDistance = 9, NeedsSight = true };
            That(Walker.TryGetBestPlace(P(35, 1), place, out var best) && best.Satisfies && (best.Position - P(39, 1)).Length() < 0.01f);
            var agent = Graph.CreateAgent(Walker, new AgentOptions { Position = P(35, 1), BuiltInMover = true });
            var (target, cornered) = (Graph.CreateTarget(P(33, 1)), 0);
            agent.Cornered += () => cornered++;
            agent.SetHandling(new HandlingOptions { Spacing = 1 });
            agent.SetTactics(new TacticsOptions { MinDistance = 6, MaxDistance = 9, FleeDistance = 40 });
            float Settle()
            {
                for (var step = 0; step < 250; step++)
                {
                    agent.Tick(new Body(agent, agent.GetStatus().Position), 0.02f);
                }
                return agent.GetStatus().Position.X;
            }
            agent.KeepDistance(target);
            That(Settle() is > 39 and < 42 && agent.GetStatus().Mode == LocomotionMode.KeepDistance);
            agent.Flee(target);
            That(Settle() > 49 && agent.GetStatus().IsCornered && cornered == 1);
        }

        [Test]
        public void Every_kind_of_geometry_is_stood_on()
        {
            Graph.AddBox(P(30), P(34, 1));
            Graph.AddPolygon(new[] { P(40), P(46), P(45, 1), P(41, 1) });
            Graph.AddTiles(new TileOptions { Origin = P(50), CellWidth = 4, Columns = 3 }, new[] { TileKind.Solid, TileKind.Empty, TileKind.OneWay });
            Graph.AddSegment(P(3, 5), P(7, 5), SegmentKind.OneWay);
            Graph.AddLadder(P(5), P(5, 5));
            Graph.Commit();
            foreach (var x in new[] { 32, 43, 52, 60 })
            {
                That(Walker.TryGetStandablePoint(P(x, 1.5f), out var point) && (point - P(x, 1)).Length() < 0.01f, point);
            }
            That(!Walker.CanReach(P(1), P(6, 5)) && Graph.CreateProfile(new ProfileOptions { Climbs = true }).CanReach(P(1), P(6, 5)));
        }

        [Test]
        public void A_tile_that_is_set_counts_from_the_next_commit()
        {
            Graph.AddTiles(new TileOptions { Origin = P(50), CellWidth = 6, Columns = 3 }, new[] { TileKind.Solid, TileKind.Empty, TileKind.Solid });
            Graph.Commit();
            Graph.SetTiles(P(59, 0.5f), 1, new[] { TileKind.Solid });
            That(!Walker.CanReach(P(51, 1), P(67, 1)));
            Graph.Commit();
            That(Walker.CanReach(P(51, 1), P(67, 1)));
        }

        [Test]
        public void Groups_links_and_platforms_bridge_the_gap_until_they_go()
        {
            using (var room = Graph.CreateGroup())
            {
                Graph.AddSegment(P(10), P(14), group: room);
                Graph.Commit();
                That(Walker.CanReach(P(1), P(20)) && room.TryGetBounds(out var min, out var max) && (min.X, max.X) == (10, 14));
                room.Clear();
                Graph.Commit();
            }
            using (var link = Graph.CreateLink(new LinkOptions { Kind = LinkKind.Teleport }, new[] { P(9), P(15) }))
            {
                link.SetCost(10);
                That(Walker.GetLinks().Any(part => part is { IsPlacedByHand: true, Kind: LinkKind.Teleport, Cost: 10 }));
                link.SetEnabled(false);
                That(!Walker.CanReach(P(1), P(20)));
            }
            using (var ferry = Graph.CreatePlatform(new PlatformOptions { Position = P(11), Width = 2 }, new[] { P(11), P(13) }))
            {
                ferry.Move(P(12));
                That(Walker.CanReach(P(1), P(20)) && Walker.GetSpans().Any(part => part.IsOnPlatform));
            }
            That(!Walker.CanReach(P(1), P(20)));
        }

        [Test]
        public void Obstacles_and_banned_areas_close_the_way_until_they_move()
        {
            var options = new ProfileOptions();
            options.AreaCosts[3] = float.PositiveInfinity;
            var careful = Graph.CreateProfile(options);
            var lava = Graph.CreateArea(new AreaOptions { Min = P(4, -1), Max = P(6, 1), Kind = 3 });
            That(!careful.CanReach(P(1), P(9)) && Walker.CanReach(P(1), P(9)));
            lava.Move(P(16, -1), P(18, 1));
            var door = Graph.CreateObstacle(new ObstacleOptions { Min = P(5), Max = P(6, 3) });
            That(careful.TryGetClosestReachable(P(1), P(9), out var closest) && !Graph.HasLineOfSight(P(1, 1), P(9, 1)));
            Near(4.6f, closest.X);
            door.Move(P(5, 3), P(6, 6));
            That(careful.CanReach(P(1), P(9)));
        }

        [Test]
        public void Goals_and_random_points_are_reachable()
        {
            That(Walker.TryGetNearestGoal(P(9), new[] { P(14.5f), P(1), P(3) }, out var index, out var cost));
            Equal((2, 1.5f), (index, cost));
            That(Walker.TryGetRandomPoint(P(1), new RandomOptions { Center = P(7), Radius = 1 }, out var point));
            Near(7, point.X, 1);
            That(!Walker.TryGetRandomPoint(P(1), new RandomOptions { Center = P(20), Radius = 1 }, out _));
        }

        [Test]
        public void Defaults_follow_the_scale()
        {
            Equal(128, new ProfileOptions(unitsPerMetre: 32).RunSpeed);
            Equal(256, new BrainOptions(unitsPerMetre: 32).AlertRange);
        }
    }
}
