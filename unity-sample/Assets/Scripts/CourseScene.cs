#nullable enable

using Surefoot.Unity;
using UnityEngine;
using static SurefootSample.Props;

namespace SurefootSample
{
    /// <summary>
    /// An obstacle course: a door, spikes, a crate, a ferry and a ladder, with a runner to send through it and a bat that
    /// keeps it in sight. It is a room, so it is baked in the background while the first scene's enemies go on.
    /// </summary>
    public sealed class CourseScene : MonoBehaviour
    {
        /// <summary>The middle of its ground, which is out of sight of the other scenes.</summary>
        public static readonly Vector2 Origin = new(0, 100);

        private static readonly Vector2 StartLine = new(-15, 0), Flag = new(15, 6);

        private NavAgent2D _runner = null!;
        private Collider2D _door = null!;
        private Shuttle _ferry = null!;
        private (NavSnapshot Snapshot, bool IsOpen, (Vector2, int, float) Ferry)? _saved;

        public static CourseScene Build()
        {
            var course = new GameObject("Course").AddComponent<CourseScene>();
            course.gameObject.AddComponent<NavRoom2D>();
            course.AddLevel();
            course.AddEnemies();
            return course;
        }

        /// <summary>Its part of the sample's buttons.</summary>
        public void DrawControls()
        {
            if (GUILayout.Button("Run to the flag"))
            {
                _runner.RequestMoveTo(Origin + Flag);
            }
            if (GUILayout.Button("Run back"))
            {
                _runner.RequestMoveTo(Origin + StartLine);
            }
            if (GUILayout.Button(_door.isTrigger ? "Shut the door" : "Open the door"))
            {
                SetDoor(!_door.isTrigger);
            }
            if (GUILayout.Button(_runner.profile == null ? "Give it a double jump and a dash" : "Take them away"))
            {
                _runner.profile = _runner.profile == null ? Acrobat() : null;
            }
            if (GUILayout.Button("Take a snapshot"))
            {
                _saved = (_runner.Surface!.TakeSnapshot(), _door.isTrigger, _ferry.Save());
            }
            if (GUILayout.Button("Go back to it") && _saved is var (snapshot, isOpen, ferry))
            {
                // The level is the game's to put back, and the enemies are the surface's.
                SetDoor(isOpen);
                _ferry.Load(ferry);
                _runner.Surface!.Restore(snapshot);
            }
            GUILayout.Label(_runner.WhyStill() ?? "It is on its way.");
        }

        private static NavProfile2D Acrobat()
        {
            var profile = ScriptableObject.CreateInstance<NavProfile2D>();
            (profile.airJumps, profile.dashSpeed) = (1, 18);
            return profile;
        }

        private void SetDoor(bool isOpen) =>
            (_door.isTrigger, _door.GetComponent<SpriteRenderer>().color) = (isOpen, isOpen ? Color.gray : Color.yellow);

        private void AddLevel()
        {
            Solid("Near ground", -17, -1, 1, 0);
            Solid("Far ground", 10, -1, 17, 0);
            Solid("Lintel", -12, 3, -11, 9);
            Solid("Tower", 13.5f, 0, 17, 6);
            Own(Rectangle.Create("Flag", Origin + Flag + new Vector2(0, 1), new Vector2(0.15f, 2), Color.green));

            _door = Solid("Door", -11.8f, 0, -11.2f, 3, Color.yellow).AddComponent<NavObstacle2D>().GetComponent<Collider2D>();
            Solid("Crate", -3.5f, 0, -2, 1.2f, Wood).AddComponent<NavObstacle2D>().standable = true;

            // These have no collider. Each is a box of its size round its transform.
            var spikes = Own(Rectangle.Create("Spikes", Origin + new Vector2(-7, 0.15f), new Vector2(1.5f, 0.3f), Color.red)).AddComponent<NavArea2D>();
            (spikes.size, spikes.hazard) = (new Vector2(1.5f, 0.3f), true);
            Own(Rectangle.Create("Ladder", Origin + new Vector2(13, 3), new Vector2(0.6f, 6), Wood)).AddComponent<NavLadder2D>().size = new Vector2(0.6f, 6);

            var ferry = Solid("Ferry", 1, -0.4f, 4, 0, Color.cyan).AddComponent<NavPlatform2D>();
            ferry.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            ferry.stops = new[] { Stop("Near stop", 2.55f), Stop("Far stop", 8.45f) };
            _ferry = ferry.gameObject.AddComponent<Shuttle>();
        }

        private void AddEnemies()
        {
            _runner = Own(Character("Runner", Origin + StartLine, Color.magenta)).AddComponent<NavAgent2D>();
            _runner.gameObject.AddComponent<NavMotor2D>();

            var bat = Own(Character("Bat", Origin + new Vector2(-15, 5), Orange)).AddComponent<FlyingAgent2D>();
            bat.gameObject.AddComponent<NavMotor2D>();
            bat.avoidsSolids = true;
            var watch = bat.gameObject.AddComponent<EnemyLocomotion>();
            (watch.minDistance, watch.maxDistance, watch.needsSight) = (2, 4, true);
            watch.KeepDistance(_runner.transform);
        }

        private Transform Stop(string label, float x) => Own(Marker(label, Origin + new Vector2(x, -0.2f)).gameObject).transform;

        private GameObject Solid(string label, float left, float bottom, float right, float top, Color? color = null) =>
            Own(Box(label, Origin + (new Vector2(left + right, bottom + top) / 2), new Vector2(right - left, top - bottom), color ?? Color.gray));

        private GameObject Own(GameObject part)
        {
            part.transform.SetParent(transform);
            return part;
        }
    }
}
