#nullable enable

using System.Linq;
using Surefoot.Unity;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    public sealed class BakeTests
    {
        private readonly NavSurface2D _surface = Surface();

        [Test]
        public void A_box_keeps_its_offset_scale_rotation_and_edge_radius()
        {
            var parent = Thing(10, 10);
            parent.AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
            var box = Thing(10, 10).AddComponent<BoxCollider2D>();
            box.transform.SetParent(parent.transform);
            (box.size, box.offset, box.edgeRadius) = (new Vector2(1, 2), new Vector2(1, 0), 0.25f);
            box.transform.localScale = new Vector3(1, 3, 1);
            parent.transform.eulerAngles = new Vector3(0, 0, 90);
            That(HasFloor(7.5f, 11.75f) && HasFloor(12.5f, 11.75f) && !HasFloor(14.5f, 11.75f));
        }

        [Test]
        public void Round_polygon_and_edge_colliders_are_floors()
        {
            Thing(0, 0).AddComponent<CircleCollider2D>().radius = 3;
            Thing(10, 0).AddComponent<CapsuleCollider2D>().size = new Vector2(4, 10);
            Thing(20, 0).AddComponent<PolygonCollider2D>().points = new Vector2[] { new(-2, 1), new(2, 1), new(0, -2) };
            Thing(30, 0).AddComponent<EdgeCollider2D>().points = new Vector2[] { new(0, 2), new(0, 2), new(4, 2), new(4, 4), new(8, 4) };
            That(HasFloor(0, 3) && HasFloor(10, 5) && HasFloor(20, 1) && HasFloor(32, 2) && HasFloor(36, 4));
        }

        [Test(false), Test(true)]
        public void Tiles_painted_in_this_frame_are_one_floor(bool composite)
        {
            var tilemap = Thing(0, -1).AddComponent<TilemapCollider2D>();
            Enumerable.Range(0, 10).ToList().ForEach(x => Paint(tilemap, x, 0));
            if (composite)
            {
                tilemap.gameObject.AddComponent<CompositeCollider2D>();
            }
            var agent = Enemy(1);
            Equal("", agent.Travel(9, 0));
            At(9, 0, agent.Feet());
        }

        [Test]
        public void A_composite_is_solid_between_its_outlines()
        {
            var cave = Thing(0, 0);
            cave.AddComponent<BoxCollider2D>().size = new Vector2(30, 16);
            cave.AddComponent<PolygonCollider2D>().points = new Vector2[] { new(-10, -4), new(10, -4), new(0, 4) };
            cave.AddComponent<CompositeCollider2D>();
            That(HasFloor(0, 8) && HasFloor(0, -4) && !HasFloor(0, -8) && !HasFloor(13, -8));
            var agent = Enemy(-3, -4);
            agent.Travel(3, -4.3f);
            That(!agent.LastMoveObstructed);
            At(3, -4, agent.Feet());
        }

        [Test]
        public void Triggers_dynamic_bodies_agents_and_other_layers_are_left_out()
        {
            _surface.layers = 1;
            Box(0, 0, 4, 1).GetComponent<Collider2D>().isTrigger = true;
            Box(10, 0, 14, 1).AddComponent<Rigidbody2D>();
            Box(20, 0, 24, 1).layer = 5;
            Box(30, 0, 34, 1).AddComponent<NavAgent2D>();
            Box(40, 0, 44, 1).SetActive(false);
            Box(50, 0, 54, 1).GetComponent<Collider2D>().enabled = false;
            Box(60, 0, 64, 1).AddComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            Equal("62", string.Join(" ", new[] { 2, 12, 22, 32, 42, 52, 62 }.Where(x => HasFloor(x, 1))));
        }

        [Test(false), Test(true)]
        public void A_one_way_collider_gives_its_top_alone(bool composite)
        {
            var floor = Box(0, 0, 6, 3);
            if (composite)
            {
                floor.AddComponent<CompositeCollider2D>();
            }
            OneWay(floor);
            That(HasFloor(3, 3) && !HasFloor(3, 0) && _surface.Graph!.HasLineOfSight(new(-1, 1, 0), new(7, 1, 0)));
        }

        [Test]
        public void A_rebake_sees_new_colliders_in_its_scope()
        {
            _surface.childrenOnly = true;
            That(!HasFloor(2, 1));
            Box(0, 0, 4, 1).transform.SetParent(_surface.transform);
            Box(10, 0, 14, 1);
            That(!HasFloor(2, 1));
            _surface.Rebake();
            That(HasFloor(2, 1) && !HasFloor(12, 1));
        }

        [Test]
        public void A_profile_is_filled_from_a_body()
        {
            var profile = ScriptableObject.CreateInstance<NavProfile2D>();
            profile.FillFrom(Figure(3));
            At(0.8f, 1.6f, profile.size);
            Near(2.5f * 9.81f, profile.gravity);
        }

        private bool HasFloor(float x, float y)
        {
            using var profile = _surface.Graph!.CreateProfile(new ProfileOptions());
            return profile.TryGetStandablePoint(new(x, y + 0.2f, 0), out var point) && (point - new System.Numerics.Vector3(x, y, 0)).Length() < 0.05f;
        }
    }
}
