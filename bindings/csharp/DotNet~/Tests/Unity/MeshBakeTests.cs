#nullable enable

using System;
using System.Linq;
using System.Threading;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class MeshBakeTests
    {
        private readonly NavSurface3D _surface = Surface3D();

        [Test]
        public void A_box_is_baked_with_its_centre_yaw_and_mirrored_scale_and_has_no_floor_inside()
        {
            Block(0, -0.5f, 0, 30, 1, 30);
            var parent = Place(0, 0, 0).transform;
            var box = Block(0, 2, 0, 1, 4, 1);
            (box.GetComponent<BoxCollider>().center, box.GetComponent<BoxCollider>().size) = (new(5, 0, 0), new(10, 1, 3));
            box.transform.SetParent(parent);
            (parent.localScale, parent.eulerAngles) = (new(-1, 1, 1), new(0, 45, 0));
            That(HasFloor(-5, 4, 5) && !HasFloor(-5, 0, 5) && HasFloor(5, 0, -5) && HasFloor(-5, 0, -5));
        }

        [Test(20, true), Test(60, false)]
        public void A_tilted_box_is_a_ramp_unless_it_is_too_steep(int degrees, bool isFloor)
        {
            Block(0, 0, 0, 12, 0.02f, 4).transform.eulerAngles = new Vector3(0, 0, degrees);
            Equal(isFloor, HasFloor(2, 2 * MathF.Tan(degrees * MathF.PI / 180), 0));
        }

        [Test]
        public void Spheres_and_capsules_stay_round_when_scaled()
        {
            Block(0, -0.5f, 0, 40, 1, 40);
            var sphere = Place(0, 0, 10);
            sphere.AddComponent<SphereCollider>();
            sphere.transform.localScale = new Vector3(1, -8, 1);
            var capsule = Place(0, 0, -10).AddComponent<CapsuleCollider>();
            (capsule.direction, capsule.height, capsule.radius, capsule.transform.localScale) = (0, 5, 1, new Vector3(3, 2, 1));
            That(HasFloor(0, 4, 10) && HasFloor(4, 2, -10));
            That(_surface.Raycast(new(-15, 0, 10), new(0, 0, 10), out var atSphere));
            That(_surface.Raycast(new(-15, 0, -10), new(0, 0, -10), out var atCapsule));
            Near(-4.5f, atSphere.position.x, 0.4f);
            Near(-8, atCapsule.position.x, 0.4f);
        }

        [Test(1), Test(-1)]
        public void A_mesh_faces_up_even_when_mirrored(int mirror)
        {
            var floor = Place(0, 3, 0);
            floor.AddComponent<MeshCollider>().sharedMesh = Square();
            floor.transform.localScale = new Vector3(mirror, 1, 1);
            That(HasFloor(3 * mirror, 3, 3) && !HasFloor(-3 * mirror, 3, 3));
        }

        [Test]
        public void Render_meshes_can_take_the_place_of_colliders()
        {
            _surface.useGeometry = NavGeometry.RenderMeshes;
            foreach (var x in new[] { 0, 10 })
            {
                var floor = Place(x, 0, 0);
                floor.AddComponent<MeshFilter>().sharedMesh = Square();
                floor.AddComponent<MeshRenderer>().enabled = x == 0;
            }
            Block(23, -0.5f, 3, 6, 1, 6);
            Place(30, 0, 0).AddComponent<Terrain>().terrainData = new TerrainData { size = new Vector3(6, 1, 6) };
            Equal("3 33", string.Join(" ", new[] { 3, 13, 23, 33 }.Where(x => HasFloor(x, 0, 3))));
        }

        [Test]
        public void A_terrain_has_its_heights_and_holes()
        {
            var data = new TerrainData { size = new Vector3(64, 8, 32) };
            var (heights, ground) = (data.GetHeights(0, 0, 33, 33), data.GetHoles(0, 0, 32, 32));
            for (var i = 0; i < heights.Length; i++)
            {
                heights[i / 33, i % 33] = i % 33 / 32f;
            }
            ground[20, 4] = false;
            data.SetHeights(0, 0, heights);
            data.SetHoles(0, 0, ground);
            Place(100, 1, 0).AddComponent<TerrainCollider>().terrainData = data;
            That(HasFloor(148, 7, 5) && HasFloor(109, 2.1f, 10) && !HasFloor(109, 2.1f, 20.5f));
        }

        [Test]
        public void What_moves_or_is_masked_or_ignored_is_left_out()
        {
            _surface.layers = 1;
            var floors = Enumerable.Range(0, 10).Select(i => Block(10 * i, -0.5f, 0, 4, 1, 4)).ToArray();
            floors[0].GetComponent<Collider>().isTrigger = true;
            floors[1].GetComponent<Collider>().enabled = false;
            floors[2].AddComponent<Rigidbody>();
            floors[3].layer = 5;
            floors[4].AddComponent<NavAgent3D>();
            floors[5].AddComponent<NavObstacle3D>().carving = false;
            floors[6].SetActive(false);
            floors[7].AddComponent<NavModifier3D>().ignoreFromBuild = true;
            floors[8].AddComponent<NavModifier3D>().walkable = false;
            floors[9].AddComponent<Rigidbody>().isKinematic = true;
            Equal(9, Enumerable.Range(0, 10).Single(i => HasFloor(10 * i, 0, 0)));
        }

        [Test(true, 4), Test(false, 2)]
        public void A_modifier_gives_its_area_to_its_children_if_asked(bool applyToChildren, int area)
        {
            _surface.defaultArea = 2;
            var modifier = Place(0, 0, 0).AddComponent<NavModifier3D>();
            (modifier.overrideArea, modifier.area, modifier.applyToChildren) = (true, 4, applyToChildren);
            Block(0, -0.5f, 0, 4, 1, 4).transform.SetParent(modifier.transform);
            That(_surface.SamplePosition(Vector3.zero, out var hit, 1) && hit.mask == 1 << area, hit.mask);
            That(!_surface.SamplePosition(Vector3.zero, out hit, 1, ~(1 << area)) && float.IsInfinity(hit.distance));
        }

        [Test]
        public void A_fault_in_one_source_is_named_and_the_rest_is_baked()
        {
            Block(20, -0.5f, 0, 4, 1, 4);
            var mesh = Place(0, 0, 0, "Statue").AddComponent<MeshCollider>().sharedMesh = Square();
            mesh.UploadMeshData(markNoLongerReadable: true);
            Place(0, 0, 0).AddComponent<TerrainCollider>().terrainData = new TerrainData { heightmapResolution = 4097 };
            var modifier = Block(30, 0, 0, 1, 1, 1).AddComponent<NavModifier3D>();
            (modifier.overrideArea, modifier.area) = (true, 256);
            That(HasFloor(20, 0, 0));
            var causes = new[] { "Statue cannot be baked. Tick Read/Write", "Heightmap Resolution", "from 0 to 31" };
            That(Engine.Errors.Count == 3 && causes.Zip(Engine.Errors, (cause, error) => error.Message.Contains(cause)).All(named => named));
            Engine.Errors.Clear();
        }

        [Test]
        public void A_bake_in_the_background_keeps_orders_until_it_is_over()
        {
            _surface.bakeInBackground = true;
            Block(0, -0.5f, 0, 200, 1, 200);
            var agent = Walker(0, 0);
            agent.gameObject.AddComponent<EnemyLocomotion>().MoveTo(new Vector3(4, 0, 4));
            That(_surface.IsBaking && !_surface.IsBaked && !agent.isOnNavMesh && !HasFloor(0, 0, 0) && !agent.WalkToRandom());
            Engine.Play(0.1f);
            WaitForBake();
            Engine.Play(4);
            Is(4, 0, 4, agent.transform.position);
        }

        [Test]
        public void Agents_walk_on_during_a_rebake_and_a_cancelled_one_changes_nothing()
        {
            Block(0, -0.5f, 0, 20, 1, 20);
            var agent = Walker(0, 0);
            Engine.Play(0.1f);
            var plain = Block(0, -0.5f, 0, 2000, 1, 2000);
            var bake = _surface.RebakeAsync();
            var (twin, giant) = (Walker(-5, 5), Walker(-5, -5));
            giant.radius = 1;
            giant.SetDestination(new Vector3(5, 0, -5));
            Equal(Outcome.Arrived, agent.Go(5, 0));
            That(_surface.BakeProgress is >= 0 and < 1 && twin.isOnNavMesh && !giant.isOnNavMesh && giant.pathPending);

            _surface.CancelBake();
            WaitForBake();
            That(!bake.Result && !HasFloor(15, 0, 0) && giant.isOnNavMesh && giant.IsMoving);

            plain.transform.localScale = new Vector3(40, 1, 40);
            bake = _surface.RebakeAsync();
            WaitForBake();
            That(bake.Result && HasFloor(15, 0, 0));
        }

        [Test]
        public void A_surface_that_goes_in_mid_bake_answers_all_who_wait()
        {
            Block(0, -0.5f, 0, 2000, 1, 2000);
            var (running, next) = (_surface.RebakeAsync(), _surface.RebakeAsync());
            _surface.enabled = false;
            That(running.IsCompleted && next.IsCompleted && !running.Result && !next.Result && !_surface.RebakeAsync().Result);
        }

        private static Mesh Square() => new()
        {
            vertices = new Vector3[] { new(0, 0, 0), new(0, 0, 6), new(6, 0, 6), new(6, 0, 0) },
            triangles = new[] { 0, 1, 2, 0, 2, 3 },
        };

        private void WaitForBake() => That(SpinWait.SpinUntil(() => !_surface.IsBaking, TimeSpan.FromMinutes(1)));

        private bool HasFloor(float x, float y, float z) => _surface.SamplePosition(new Vector3(x, y, z), out _, 0.3f);
    }
}
