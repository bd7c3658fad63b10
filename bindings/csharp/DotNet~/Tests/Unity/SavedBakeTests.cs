#nullable enable

using System.IO;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.Tilemaps;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;
using static Surefoot.Tests.Stage3D;

namespace Surefoot.Tests
{
    public sealed class SavedBakeTests
    {
        [Test]
        public void A_player_walks_on_the_saved_bake_without_reading_the_scene()
        {
            Engine.Playing = false;
            var floor = Block(0, -0.5f, 0, 20, 1, 20);
            var saved = SaveBake(Surface3D());
            Object.DestroyImmediate(floor);
            Engine.IsEditor = false;
            var surface = Play<NavSurface3D>(saved);
            Equal(Outcome.Arrived, Walker(0, 0).Go(6, 6));
            That(surface.UsesSavedBake && Engine.Warnings.Count == 0);
        }

        [Test]
        public void A_current_bake_is_used_in_the_editor_until_a_rebake_is_asked_for()
        {
            Engine.Playing = false;
            var surface = Play<NavSurface2D>(SaveBake(Corridor()));
            var agent = Enemy(3);
            agent.Travel(12, 0);
            That(surface.UsesSavedBake && !agent.LastMoveObstructed && Engine.Warnings.Count == 0);
            Box(20, -1, 30, 0);
            surface.Rebake();
            agent.Travel(28, 0);
            That(!surface.UsesSavedBake && !agent.LastMoveObstructed);
        }

        [Test]
        public void A_stale_bake_is_reported_in_the_inspector_and_in_play_mode()
        {
            Engine.Playing = false;
            var edited = Corridor();
            SaveBake(edited);
            That(!Engine.Shown.Exists(line => line.Contains("stale")));
            Box(20, -1, 30, 0);
            EditorLoop.Inspect(new NavSurfaceInspector { target = edited });
            That(Engine.Shown.Exists(line => line.Contains("stale")));

            Play<NavSurface2D>(edited);
            var agent = Enemy(3);
            agent.Travel(28, 0);
            That(!agent.LastMoveObstructed && Engine.Warnings.Single().Contains("stale"));
            Engine.Warnings.Clear();
        }

        [Test]
        public void A_damaged_bake_gives_a_warning_and_the_scene_is_baked()
        {
            Engine.Playing = false;
            var saved = SaveBake(Corridor());
            saved.savedBake!.bytes[40] ^= 1;
            Play<NavSurface2D>(saved);
            var agent = Enemy(3);
            agent.Travel(12, 0);
            That(!agent.LastMoveObstructed && Engine.Warnings.Single().Contains("checksum"));
            Engine.Warnings.Clear();
        }

        [Test]
        public void A_bake_of_meshes_that_cannot_be_read_is_kept_in_play_mode()
        {
            Engine.Playing = false;
            var mesh = new Mesh { vertices = new Vector3[] { new(-20, 0, -20), new(0, 0, 20), new(20, 0, -20) }, triangles = new[] { 0, 1, 2 } };
            mesh.UploadMeshData(markNoLongerReadable: true);
            Place(0, 0, 0).AddComponent<MeshCollider>().sharedMesh = mesh;
            var surface = Play<NavSurface3D>(SaveBake(Surface3D()));
            var walker = Walker(0, 0);
            That(walker.Go(3, 3) == Outcome.Arrived && surface.UsesSavedBake && Engine.Warnings.Count == 0);
            surface.Rebake();
            That(walker.Go(0, 0) == Outcome.Arrived && Engine.Warnings.Single().Contains("Read/Write"));
        }

        [Test]
        public void A_stale_3D_bake_fails_the_build()
        {
            Engine.Playing = false;
            var scene = SaveBake(Hall()).gameObject.scene;
            new BuildCheck().OnProcessScene(scene, new BuildReport());
            Wall();
            new BuildCheck().OnProcessScene(scene, null);
            Throws<BuildFailedException>(() => new BuildCheck().OnProcessScene(scene, new BuildReport()), "stale");
        }

        [Test]
        public void A_stale_2D_bake_is_warned_of_in_the_build_and_not_used_by_the_player()
        {
            Engine.Playing = false;
            var edited = SaveBake(Corridor());
            Box(20, -1, 30, 0);
            new BuildCheck().OnProcessScene(edited.gameObject.scene, new BuildReport());
            That(Engine.Warnings.Single().Contains("stale"));
            Engine.IsEditor = false;
            Play<NavSurface2D>(edited);
            var agent = Enemy(3);
            agent.Travel(28, 0);
            At(28, 0, agent.Feet());
        }

        [Test]
        public void A_room_of_tiles_in_another_scene_is_saved_and_can_still_be_dug()
        {
            Engine.Playing = false;
            var surface = Corridor();
            Engine.NewScene();
            var tiles = Thing(0, 0).AddComponent<TilemapCollider2D>();
            Enumerable.Range(20, 10).ToList().ForEach(x => Paint(tiles, x, -1));
            var room = tiles.gameObject.AddComponent<NavRoom2D>();
            Press(new NavRoomInspector { target = room });
            That(room.savedBake != null && EditorLoop.Overridden.Single() == room);

            Engine.Playing = true;
            surface.enabled = room.enabled = true;
            var agent = Enemy(3);
            agent.Travel(28, 0);
            That(room.UsesSavedBake && !agent.LastMoveObstructed && Engine.Warnings.Count == 0);
            Paint(tiles, 24, 0);
            agent.Travel(3, 0);
            Equal(Reason.Unreachable, agent.Status.LastReason);
        }

        private static NavSurface SaveBake(NavSurface surface)
        {
            Press(new NavSurfaceInspector { target = surface });
            return surface;
        }

        private static void Press(NoteInspector inspector)
        {
            (Engine.PressedButton, Engine.ChosenPath) = ("Save Bake", Path.GetTempFileName());
            EditorLoop.Inspect(inspector);
            File.Delete(Engine.ChosenPath);
            Engine.PressedButton = null;
        }

        /// <summary>Enters play mode, with a surface that has the edited one's bake.</summary>
        private static T Play<T>(NavSurface edited) where T : NavSurface
        {
            var bake = edited.savedBake;
            Object.DestroyImmediate(edited.gameObject);
            Engine.Playing = true;
            var surface = new GameObject("Level").AddComponent<T>();
            surface.savedBake = bake;
            return surface;
        }
    }
}
