#nullable enable

using System;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>Every kind of terrain, crossed by a motor under physics.</summary>
    public sealed class TerrainTests
    {
        public TerrainTests() => Corridor();

        [Test(float.PositiveInfinity, 1f), Test(8f, 1f), Test(20f, 2f)]
        public void It_jumps_a_gap_with_its_own_acceleration_and_gravity(float acceleration, float fallGravity)
        {
            Box(21.5f, 0, 30, 0.5f);
            var agent = Enemy(12, 0, profile =>
                (profile.jumpHeight, profile.acceleration, profile.airAcceleration, profile.fallGravityScale, profile.gravity) =
                (2, acceleration, acceleration, fallGravity, 20));
            agent.RequestMoveTo(new Vector2(28, 0.5f));
            Engine.Play(0.1f);
            That(agent.GetComponent<Rigidbody2D>().velocity.x <= Math.Min(4, acceleration * 0.1f));
            Equal("Jump", agent.Travel(28, 0.5f));
            At(28, 0.5f, agent.Feet());
        }

        [Test]
        public void It_does_not_hang_on_an_unseen_wall_in_mid_jump()
        {
            Box(8, 0, 20, 1.5f);
            Box(8, 1.5f, 9, 9).AddComponent<Rigidbody2D>().constraints = RigidbodyConstraints2D.FreezeAll;
            var (agent, hanging) = (Enemy(3, 0, profile => profile.jumpHeight = 2.5f), 0);
            var body = agent.GetComponent<Rigidbody2D>();
            agent.Travel(12, 1.5f, () => hanging = Math.Abs(body.velocity.y) < 0.1f && agent.Feet().y > 0.1f ? hanging + 1 : hanging);
            Engine.Play(1);
            That(agent.LastMoveObstructed && agent.Feet().y < 0.1f && hanging < 10, (agent.Feet(), hanging));
        }

        [Test]
        public void It_jumps_up_through_a_one_way_floor_and_drops_back()
        {
            OneWay(Box(0, 1.8f, 20, 2));
            var agent = Enemy(10, 0, profile => profile.jumpHeight = 2.6f);
            Equal("Jump", agent.Travel(11, 2));
            Equal("Drop", agent.Travel(10, 0));
            Equal("Jump", agent.Travel(9, 2));
            At(9, 2, agent.Feet());
        }

        [Test]
        public void It_drops_one_floor_at_a_time_when_they_share_a_collider()
        {
            var tilemap = Thing(0, 0).AddComponent<TilemapCollider2D>();
            for (var x = 8; x < 13; x++)
            {
                Paint(tilemap, x, 2);
                Paint(tilemap, x, 4);
            }
            // Its head is among the upper tiles, whose sides would stop it with an arc of 180 degrees.
            OneWay(tilemap.gameObject).GetComponent<PlatformEffector2D>().surfaceArc = 170;
            var agent = Enemy(10.5f, 5);
            Equal("Drop", agent.Travel(11.5f, 3));
            Engine.Play(1);
            At(11.5f, 3, agent.Feet());
        }

        [Test]
        public void It_climbs_a_ladder_both_ways()
        {
            OneWay(Box(0, 4.8f, 20, 5));
            Thing(10, 2.5f).AddComponent<NavLadder2D>().size = new Vector2(1, 5);
            var agent = Enemy(8, 0, profile => profile.dropsThrough = false);
            Equal("Climb", agent.Travel(13, 5));
            At(13, 5, agent.Feet());
            Equal("Climb", agent.Travel(8, 0));
            At(8, 0, agent.Feet());
        }

        [Test(24f, 0f), Test(21f, 5f)]
        public void It_waits_for_a_platform_and_rides_it(float x, float y)
        {
            Box(x + 1, y - 1, 40, y);
            var platform = Box(20, -0.4f, 22, 0).AddComponent<NavPlatform2D>();
            var body = platform.GetComponent<Rigidbody2D>();
            var (near, far) = (new Vector2(21, -0.2f), new Vector2(x, y - 0.2f));
            (body.bodyType, body.position) = (RigidbodyType2D.Kinematic, far);
            platform.stops = new[] { Thing(near.x, near.y).transform, Thing(far.x, far.y).transform };
            var agent = Enemy(17);
            agent.Travel(30, y, () => body.MovePosition(Vector2.MoveTowards(body.position, Time.time % 10 < 5 ? near : far, 0.04f)));
            At(30, y, agent.Feet());
        }

        [Test]
        public void It_takes_a_teleport_to_the_stop_that_it_needs()
        {
            Box(0, 9, 20, 10);
            Box(0, 19, 20, 20);
            var link = Thing(5, 0).AddComponent<NavLink2D>();
            (link.kind, link.stops) = (LinkKind.Teleport, new Vector2[] { new(0, 0), new(0, 10), new(0, 20) });
            var agent = Enemy(2);
            Equal("Teleport", agent.Travel(8, 20));
            At(8, 20, agent.Feet());
        }

        [Test]
        public void The_game_carries_it_over_a_custom_link()
        {
            Box(30, -1, 40, 0);
            var rope = Thing(25, 0).AddComponent<NavLink2D>();
            (rope.kind, rope.stops) = (LinkKind.Custom, new Vector2[] { new(-6, 0), new(6, 0) });
            var (agent, onRope) = (Enemy(16), false);
            var body = agent.GetComponent<Rigidbody2D>();
            agent.LinkStarted += (_, link) => onRope = link == rope && agent.IsOnLink;
            agent.Travel(35, 0, () =>
            {
                if (onRope)
                {
                    body.velocity = new Vector2(12, 0.49f);
                    onRope = agent.Feet().x < agent.CurrentLinkEnd.x;
                    if (!onRope)
                    {
                        agent.FinishLink(crossed: true);
                    }
                }
            });
            At(35, 0, agent.Feet());
        }

        [Test]
        public void A_crawler_goes_up_a_wall_and_along_the_ceiling()
        {
            Box(10, 0, 11, 6);
            Box(0, 5, 10, 6);
            var agent = Enemy(7, 0, profile => profile.crawls = true);
            agent.Travel(6, 3.4f);
            Engine.Play(1);
            At(6, 3.4f, agent.Feet());
            At(0, -1, agent.Command.Normal);
        }

        [Test]
        public void A_banned_area_stops_it_and_an_opened_door_lets_it_on()
        {
            var (lava, door) = (Thing(15, 0).AddComponent<NavArea2D>(), Door(7));
            lava.kind = 1;
            var agent = Enemy(2, 0, profile => profile.areaCosts = new[] { 1, float.PositiveInfinity });
            agent.Travel(19, 0, () => door.GetComponent<Collider2D>().enabled = Time.time < 0.5f);
            That(agent.LastMoveObstructed && agent.Feet().x is > 14 and < 14.6f, agent.Feet());
            lava.transform.position = new Vector2(3, 0);
            Engine.Play(0.02f);
            agent.Travel(19, 0);
            At(19, 0, agent.Feet());
        }

        [Test]
        public void Rooms_come_and_go_under_a_moving_agent_and_confine_it()
        {
            var agent = Enemy(14);
            agent.RequestMoveTo(new Vector2(25, 0));
            Engine.Play(0.5f);
            Engine.NewScene();
            var room = Box(20, -1, 30, 0).AddComponent<NavRoom2D>();
            Engine.Play(3);
            At(25, 0, agent.Feet());
            agent.confineTo = room;
            agent.Travel(5, 0);
            That(agent.LastMoveObstructed && agent.Feet().x is > 19.9f and < 20.1f, agent.Feet());
            agent.confineTo = null;
            agent.Travel(17, 0);
            Engine.Unload(room.gameObject.scene);
            agent.Travel(25, 0);
            That(agent.LastMoveObstructed);
            At(20, 0, agent.Feet());
        }

        [Test]
        public void A_flyer_goes_straight_and_hovers()
        {
            var flyer = Figure(3, 3).AddComponent<FlyingAgent2D>();
            flyer.gameObject.AddComponent<NavMotor2D>();
            flyer.Travel(12, 9);
            Engine.Play(1);
            At(12, 9, flyer.transform.position);
        }
    }
}
