#nullable enable

using System;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class TopDownTests
    {
        private readonly TopDownSurface2D _surface = Thing(0, 0).AddComponent<TopDownSurface2D>();

        [Test(true), Test(false)]
        public void An_agent_goes_round_a_wall(bool hasPhysics)
        {
            Box(-4, -0.5f, 4, 0.5f);
            var (agent, widest) = (Disc(0, 5, hasPhysics), 0f);
            agent.Travel(0, -5, () => widest = Math.Max(widest, Math.Abs(agent.transform.position.x)));
            Engine.Play(0.5f);
            That(!agent.LastMoveObstructed && widest > 4.3f, widest);
            At(0, -5, agent.transform.position);
        }

        [Test(true), Test(false)]
        public void The_tiles_of_a_floor_layer_are_the_ground(bool composite)
        {
            _surface.floorLayers = 1 << 4;
            var tiles = Thing(0, 0).AddComponent<TilemapCollider2D>();
            (tiles.gameObject.layer, tiles.isTrigger) = (4, true);
            foreach (var cell in Enumerable.Range(0, 64).Where(cell => cell % 8 < 2 || cell / 8 < 2))
            {
                Paint(tiles, cell % 8, cell / 8);
            }
            if (composite)
            {
                tiles.gameObject.AddComponent<CompositeCollider2D>().isTrigger = true;
            }
            var agent = Disc(7, 1, hasPhysics: false);
            agent.Travel(1, 7);
            That(!agent.LastMoveObstructed);
            agent.Travel(7, 6.5f);
            That(agent.TryGetClosestReachable(out var closest));
            At(7, 1.6f, closest);
        }

        [Test(true, LinkKind.Jump), Test(false, LinkKind.Jump), Test(true, LinkKind.Teleport)]
        public void A_door_shuts_the_way_and_a_link_passes_it(bool hasPhysics, LinkKind kind)
        {
            _surface.size = new Vector2(20, 4);
            Thing(0, 0).AddComponent<NavObstacle2D>().size = new Vector2(0.5f, 4);
            var agent = Disc(-5, 0, hasPhysics);
            agent.Travel(5, 1);
            That(agent.LastMoveObstructed && Preview.Of(_surface).Sides.Exists(side => side.Island == null));
            Thing(0, 0).AddComponent<NavLink2D>().kind = kind;
            Equal($"{kind}", agent.Travel(5, 1));
            At(5, 1, agent.transform.position);
        }

        [Test(true), Test(false)]
        public void An_idle_agent_makes_way_in_a_door_and_goes_back(bool hasPhysics)
        {
            _surface.size = new Vector2(20, 10);
            Box(-0.5f, 0.6f, 0.5f, 6);
            Box(-0.5f, -6, 0.5f, -0.6f);
            var (agent, ally) = (Disc(-5, 0, hasPhysics), Disc(0, 0, hasPhysics));
            var wasDriven = false;
            agent.Travel(6, 0, () => wasDriven |= ally.Command.Driving);
            Engine.Play(5);
            That(wasDriven && !agent.LastMoveObstructed && !ally.IsMoving && !ally.Command.Driving, (wasDriven, ally.transform.position));
            At(6, 0, agent.transform.position);
            At(0, 0, ally.transform.position);
        }

        [Test]
        public void Two_crowds_of_real_bodies_swap_sides_through_a_gap()
        {
            _surface.size = new Vector2(30, 12);
            Box(-0.5f, 1.2f, 0.5f, 7);
            Box(-0.5f, -7, 0.5f, -1.2f);
            var agents = Enumerable.Range(0, 16).Select(i => Disc((i < 8 ? 1 : -1) * (5 + (i % 2 * 2)), (i / 2 % 4 * 2) - 3, hasPhysics: true)).ToList();
            agents.ForEach(agent => agent.RequestMoveTo(new Vector2(-agent.transform.position.x, agent.transform.position.y)));
            Engine.Play(30);
            Equal(16, agents.Count(agent => agent.Status.LastOutcome == Outcome.Arrived));
        }

        [Test]
        public void A_brain_chases_up_the_screen()
        {
            var brain = Disc(0, 0, hasPhysics: true).gameObject.AddComponent<EnemyBrain>();
            brain.targets.Add(Thing(0, 3).transform);
            Engine.Play(2);
            At(0, 3, brain.transform.position);
            That(brain.transform.localScale.x > 0);
        }

        private static NavAgent2D Disc(float x, float y, bool hasPhysics)
        {
            var disc = Thing(x, y);
            disc.AddComponent<CircleCollider2D>().radius = 0.4f;
            if (hasPhysics)
            {
                var body = disc.AddComponent<Rigidbody2D>();
                (body.gravityScale, body.drag) = (0, 5);
                disc.AddComponent<NavMotor2D>();
            }
            return disc.AddComponent<NavAgent2D>();
        }
    }
}
