#nullable enable

using System.IO;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using Surefoot.Unity.Editor;
using UnityEngine;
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
            Object.Destroy(floor);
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
            new NavSurfaceInspector { target = edited }.OnInspectorGUI();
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

        private static NavSurface SaveBake(NavSurface surface)
        {
            (Engine.PressedButton, Engine.ChosenPath) = ("Save Bake", Path.GetTempFileName());
            new NavSurfaceInspector { target = surface }.OnInspectorGUI();
            File.Delete(Engine.ChosenPath);
            Engine.PressedButton = null;
            return surface;
        }

        /// <summary>Enters play mode, with a surface that has the edited one's bake.</summary>
        private static T Play<T>(NavSurface edited) where T : NavSurface
        {
            var bake = edited.savedBake;
            Object.Destroy(edited.gameObject);
            Engine.Playing = true;
            var surface = new GameObject("Level").AddComponent<T>();
            surface.savedBake = bake;
            return surface;
        }
    }
}
