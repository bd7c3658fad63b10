#nullable enable

using System.Collections.Generic;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>Levels that change in play.</summary>
    public sealed class RebakeTests
    {
        private readonly NavSurface2D _surface = Corridor();

        [Test(true, false), Test(false, false), Test(true, true)]
        public void A_destroyed_wall_opens_though_an_enemy_asks_in_every_frame(bool isInRoom, bool refreshesRoom)
        {
            var (wall, room, agent) = (Box(8, 0, 9, 6), Thing(0, 0).AddComponent<NavRoom2D>(), Enemy(2));
            if (isInRoom)
            {
                wall.transform.SetParent(room.transform);
            }
            void Ask() => agent.RequestMoveTo(new Vector2(14, 0));
            Engine.Play(3, afterFrame: Ask);
            That(agent.LastMoveObstructed && !agent.IsMoving);

            Object.Destroy(wall);
            (refreshesRoom ? (System.Action)room.Refresh : _surface.Rebake)();
            Ask();
            Engine.Play(3, afterFrame: Ask);
            At(14, 0, agent.Feet());
        }

        [Test]
        public void A_rebake_of_an_unchanged_level_is_not_noticed()
        {
            var agent = Enemy(2);
            agent.RequestMoveTo(new Vector2(18, 0));
            Engine.Play(2, afterFrame: _surface.Rebake);
            That(agent.Status.Searches == 1 && agent.Feet().x > 9.5f, agent.Status.Searches);
        }

        [Test("tiles"), Test("composite"), Test("slope"), Test("room")]
        public void Tiles_are_dug_and_built_with_no_call(string kind)
        {
            var tiles = Thing(0, 0).AddComponent<TilemapCollider2D>();
            Enumerable.Range(0, 4).ToList().ForEach(y => Paint(tiles, 8, y));
            switch (kind)
            {
                case "composite": tiles.gameObject.AddComponent<CompositeCollider2D>(); break;
                case "slope": Paint(tiles, 8, 4, new(-0.5f, -0.5f), new(0.5f, -0.5f), new(0.5f, 0.5f)); break;
                case "room": tiles.gameObject.AddComponent<NavRoom2D>(); break;
            }
            var agent = Enemy(2);
            agent.Travel(14, 0);
            Equal(Reason.Unreachable, agent.Status.LastReason);

            Enumerable.Range(0, 2).ToList().ForEach(y => tiles.GetComponent<Tilemap>().SetTile(new Vector3Int(8, y, 0), null));
            agent.Travel(14, 0);
            At(14, 0, agent.Feet());

            // Past the edge of the grid that the library has.
            Enumerable.Range(20, 30).ToList().ForEach(x => Paint(tiles, x, -1));
            agent.Travel(48, 0);
            At(48, 0, agent.Feet());
        }

        [Test]
        public void A_changed_tile_of_a_plain_map_is_not_read_from_the_physics()
        {
            var tiles = Thing(0, 0).AddComponent<TilemapCollider2D>();
            Paint(tiles, 1, 9);
            var agent = Enemy(2);
            Engine.Play(0.1f);
            Paint(tiles, 8, 0);
            That(!agent.Native!.Profile.CanReach(new(2, 0, 0), new(14, 0, 0)) && tiles.shapeCount == 1);
        }

        [Test]
        public void A_tilemap_that_is_made_in_play_joins_by_itself()
        {
            var agent = Enemy(2);
            Engine.Play(0.1f);
            Paint(Thing(0, 0).AddComponent<TilemapCollider2D>(), 8, 0);
            agent.Travel(14, 0);
            Equal(Reason.Unreachable, agent.Status.LastReason);
        }

        [Test]
        public void While_a_room_bakes_agents_go_on_and_orders_into_it_wait()
        {
            var (walker, visitor, ends) = (Enemy(8), Enemy(19.5f), new List<Outcome>());
            var guard = Enemy(2).gameObject.AddComponent<EnemyLocomotion>();
            guard.startMode = LocomotionMode.Idle;
            Engine.Play(0.1f);
            var room = Box(20, -1, 60, 0).AddComponent<NavRoom2D>();
            var native = Enemy(50);
            visitor.MoveEnded += (outcome, _) => ends.Add(outcome);
            visitor.RequestMoveTo(new Vector2(40, 0));
            That(_surface.IsBusy || room.IsBaked);
            native.RequestMoveTo(new Vector2(55, 0));
            guard.MoveTo(new Vector2(25, 0));
            walker.RequestMoveTo(new Vector2(30, 0));
            That(visitor.IsMoving && native.IsMoving && guard.IsMoving && !visitor.LastMoveObstructed);
            Engine.Play(7);
            That(room.IsBaked && ends.Single() == Outcome.Arrived, string.Join(" ", ends));
            At(55, 30, new Vector2(native.Feet().x, walker.Feet().x));
            At(25, 0, guard.Feet());
        }

        [Test]
        public void A_query_waits_for_the_room_or_the_profile_that_it_needs()
        {
            var agent = Enemy(2);
            Engine.Play(0.1f);
            Box(20, -1, 60, 0).AddComponent<NavRoom2D>();
            That(agent.ResolveStandablePoint(new Vector2(50, 0), out _));
            That(Enemy(8, 0, profile => profile.jumpHeight = 3).WalkToRandom());
        }

        [Test(RuntimePlatform.LinuxPlayer, true, true), Test(RuntimePlatform.LinuxPlayer, false, false), Test(RuntimePlatform.WebGLPlayer, true, false)]
        public void A_new_kind_of_enemy_bakes_in_the_background_where_it_may(RuntimePlatform platform, bool isWanted, bool waits)
        {
            (Engine.Platform, _surface.bakeInBackground) = (platform, isWanted);
            Engine.Play(0.1f);
            var agent = Enemy(2);
            agent.SetSpeed(4);
            Equal(waits, _surface.IsWaiting(agent));
            agent.Travel(10, 0);
            At(10, 0, agent.Feet());
        }

        [Test]
        public void A_profile_that_is_refused_in_the_background_is_reported_once()
        {
            Engine.Play(0.1f);
            var agent = Enemy(2, 0, profile => profile.runSpeed = -1);
            Engine.Play(0.5f);
            That(Engine.Errors.Single().Message.Contains("run_speed") && agent.WhyStill()!.Contains("refused"));
            Engine.Errors.Clear();
            agent.profile!.runSpeed = 4;
            agent.profile.Refresh();
            agent.Travel(10, 0);
            At(10, 0, agent.Feet());
        }

        [Test]
        public void Rooms_and_enemies_come_and_go_while_bakes_run_freely()
        {
            Engine.BetweenFrames = null;
            var (random, agent) = (new System.Random(1), Enemy(2));
            var things = Enumerable.Range(1, 6).Select(i => Box(20 * i, -1, 20 * (i + 1), 0).AddComponent<NavRoom2D>().gameObject).ToList();
            Engine.Play(0.1f);
            things.AddRange(Enumerable.Range(1, 6).Select(i => Enemy(5 + (2 * i), 5, profile => profile.jumpHeight = i).gameObject));
            Engine.Play(6, afterFrame: () =>
            {
                things[random.Next(things.Count)].SetActive(random.Next(2) == 0);
                if (random.Next(20) == 0)
                {
                    _surface.Rebake();
                }
            });
            things.ForEach(thing => thing.SetActive(thing.GetComponent<NavRoom2D>() != null));
            Engine.BetweenFrames = FinishBakes;
            agent.Travel(135, 0);
            At(135, 0, agent.Feet());
        }
    }
}
