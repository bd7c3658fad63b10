#nullable enable

using System;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>What counts as level and as body, in scenes as games have them.</summary>
    public sealed class CollisionTests
    {
        private const int Enemies = 8, Gates = 9, Hurtboxes = 10;

        private readonly NavSurface2D _surface = Corridor();

        [Test(0.8f, 1.6f, "Untagged"), Test(3f, 4f, "Player")]
        public void A_kinematic_player_is_no_wall(float width, float height, string tag)
        {
            var player = Box(8, 0, 8 + width, height);
            (player.tag, player.AddComponent<Rigidbody2D>().bodyType) = (tag, RigidbodyType2D.Kinematic);
            var agent = Enemy(2);
            Engine.Play(0.1f);
            player.transform.position = new Vector2(8, 20);
            agent.Travel(16, 0);
            At(16, 0, agent.Feet());
        }

        [Test("matrix"), Test("collider"), Test("rigidbody")]
        public void A_gate_that_no_enemy_collides_with_is_open_even_to_one_spawned_later(string how)
        {
            var gate = Box(8, 0, 9, 6);
            gate.layer = Gates;
            Engine.Play(0.1f);
            var agent = Enemy(2);
            agent.gameObject.layer = Enemies;
            switch (how)
            {
                case "matrix": Physics2D.IgnoreLayerCollision(Enemies, Gates); break;
                case "collider": gate.GetComponent<Collider2D>().excludeLayers = 1 << Enemies; break;
                default: agent.GetComponent<Rigidbody2D>().excludeLayers = 1 << Gates; break;
            }
            _surface.Rebake();
            agent.Travel(16, 0);
            At(16, 0, agent.Feet());
        }

        [Test]
        public void The_gate_follows_the_enemies_that_join()
        {
            Physics2D.IgnoreLayerCollision(Enemies, Gates);
            Box(8, 0, 9, 6).layer = Gates;
            Engine.Play(0.1f);
            var ghost = Enemy(2);
            ghost.gameObject.layer = Enemies;
            ghost.Travel(19, 0);
            At(19, 0, ghost.Feet());

            var solid = Enemy(2);
            solid.Travel(16, 0);
            Equal(Reason.Unreachable, solid.Status.LastReason);
        }

        [Test]
        public void Each_kind_of_enemy_can_have_a_surface_of_its_own()
        {
            Physics2D.IgnoreLayerCollision(Enemies, Gates);
            Box(8, 0, 9, 6).layer = Gates;
            var (solid, ghost) = (Enemy(2), Enemy(5));
            (ghost.gameObject.layer, ghost.chosenSurface) = (Enemies, Surface());
            ghost.Travel(16, 0);
            solid.Travel(12, 0);
            That(solid.Surface == _surface && solid.Status.LastReason == Reason.Unreachable && !ghost.LastMoveObstructed);
        }

        [Test]
        public void A_body_that_collides_with_nothing_keeps_to_the_whole_level()
        {
            Physics2D.IgnoreLayerCollision(Enemies, 0);
            var agent = Box(2, 0, 2.8f, 1.6f).AddComponent<NavAgent2D>();
            agent.gameObject.layer = Enemies;
            agent.Travel(16, 0);
            At(16, 0, agent.Feet());
        }

        [Test]
        public void A_hurtbox_is_no_part_of_the_body()
        {
            Physics2D.IgnoreLayerCollision(Hurtboxes, 0);
            Box(8, 1.8f, 12, 6);
            var (agent, hurtbox) = (Enemy(2), Box(1, -0.5f, 3, 3));
            hurtbox.layer = Hurtboxes;
            hurtbox.transform.SetParent(agent.transform);
            agent.Travel(16, 0);
            At(16, 0, agent.Feet());
        }

        [Test("capsule", 0.8f, 1.6f, 0.4f), Test("circle", 1.2f, 1.2f, 0.6f), Test("rounded", 1f, 1.4f, 0.1f), Test("box", 0.8f, 1.2f, 0f)]
        public void A_body_is_measured_by_its_shapes(string shape, float width, float height, float radius)
        {
            var enemy = Thing(3, 1);
            switch (shape)
            {
                case "capsule": enemy.AddComponent<CapsuleCollider2D>().size = new Vector2(width, height); break;
                case "circle": enemy.AddComponent<CircleCollider2D>().radius = radius; break;
                default:
                    var box = enemy.AddComponent<BoxCollider2D>();
                    (box.size, box.edgeRadius) = (new Vector2(0.8f, 1.2f), radius);
                    break;
            }
            var agent = enemy.AddComponent<NavAgent2D>();
            agent.profile = ScriptableObject.CreateInstance<NavProfile2D>();
            var options = agent.Native!.Profile.GetOptions();
            Equal((width, height, radius), (options.Width, options.Height, options.CornerRadius));
        }

        [Test]
        public void A_door_opens_as_a_trigger()
        {
            var (door, agent) = (Door(7).GetComponent<Collider2D>(), Enemy(2));
            agent.Travel(12, 0);
            That(agent.LastMoveObstructed);
            door.isTrigger = true;
            agent.Travel(12, 0);
            At(12, 0, agent.Feet());
        }

        [Test(true), Test(false)]
        public void An_obstacle_that_is_added_in_the_editor_is_a_crate_and_a_saved_one_a_door(bool isNew)
        {
            Engine.Playing = !isNew;
            var crate = Box(7, 0, 8, 1).AddComponent<NavObstacle2D>();
            Equal(isNew, crate.standable);
            Engine.Playing = true;
            crate.enabled = true;
            var agent = Enemy(2, 0, profile => profile.jumpHeight = 2);
            agent.Travel(7.5f, 1);
            Equal(isNew, agent.Feet().y > 0.9f);
        }

        [Test]
        public void A_hazard_is_jumped()
        {
            var spikes = Thing(8, 0.1f).AddComponent<NavArea2D>();
            (spikes.hazard, spikes.size) = (true, new Vector2(1, 0.2f));
            var agent = Enemy(2, 0, profile => profile.jumpHeight = 2);
            Equal("Jump", agent.Travel(12, 0, () => That(Math.Abs(agent.Feet().x - 8) > 0.9f || agent.Feet().y > 0.2f, agent.Feet())));
            At(12, 0, agent.Feet());
        }

        [Test]
        public void A_loose_crate_is_hopped()
        {
            Crate(7);
            var agent = Enemy(2, 0, profile => profile.jumpHeight = 2);
            agent.hopsBlocks = true;
            agent.Travel(12, 0);
            At(12, 0, agent.Feet());
        }

        [Test]
        public void A_flyer_goes_round_a_wall()
        {
            Box(8, 0, 9, 6);
            var flyer = Figure(3, 1).AddComponent<FlyingAgent2D>();
            flyer.gameObject.AddComponent<NavMotor2D>();
            flyer.avoidsSolids = true;
            flyer.Travel(14, 2);
            At(14, 2, flyer.transform.position);
        }

        [Test]
        public void It_walks_through_the_side_of_a_one_way_floor_and_over_seams()
        {
            OneWay(Box(8, 0.5f, 12, 0.9f));
            Enumerable.Range(20, 40).ToList().ForEach(x => Box(x, -1, x + 1, 0));
            var agent = Enemy(2);
            Equal("", agent.Travel(58, 0));
            At(58, 0, agent.Feet());
        }

        [Test(4f, 9f, 0f), Test(0.8f, 1.6f, 0.7f), Test(0.8f, 3f, 1.5f)]
        public void A_standable_point_is_its_own_answer(float width, float height, float shelf)
        {
            OneWay(Box(10, shelf - 0.1f, 16, shelf));
            var boss = Box(1, 0.015f, 1 + width, height + 0.015f);
            boss.AddComponent<Rigidbody2D>();
            boss.AddComponent<NavMotor2D>();
            var agent = boss.AddComponent<NavAgent2D>();
            That(agent.ResolveStandablePoint(new Vector2(13, 0), out var first) && agent.ResolveStandablePoint(first, out var second) && second == first);
            agent.Travel(first.x, first.y);
            That(!agent.LastMoveObstructed);
            At(13, 0, agent.Feet());
        }
    }
}
