#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>Opens the other scenes, and points the camera that it is on at whichever is in play.</summary>
    public sealed class ScenePicker : MonoBehaviour
    {
        private RiverScene? _river;
        private RoomScene? _room;
        private CourseScene? _course;

        private void Update()
        {
            GetComponent<Camera>().orthographic = _room == null;
            transform.eulerAngles = new Vector3(_room == null ? 0 : 55, 0, 0);
            transform.position = _room == null
                ? new Vector3(0, _river != null ? RiverScene.Shore + 3 : _course != null ? CourseScene.Origin.y + 4 : 6, -10)
                : RoomScene.Origin + new Vector3(0, 11, -8);
        }

        private void OnGUI()
        {
            if (_river != null)
            {
                return;
            }
            if (GUILayout.Button("Play the river puzzle"))
            {
                CloseScenes();
                _river = new GameObject("River puzzle").AddComponent<RiverScene>();
            }
            if (GUILayout.Button(_course == null ? "An obstacle course" : "Back to the enemies"))
            {
                var wasOpen = _course != null;
                CloseScenes();
                _course = wasOpen ? null : CourseScene.Build();
            }
            OfferRoom("Three walls, in 3D", withLink: false);
            OfferRoom("A link over the wall, in 3D", withLink: true);
            if (_room != null)
            {
                _room.DrawControls();
            }
            if (_course != null)
            {
                _course.DrawControls();
            }
        }

        private void OfferRoom(string label, bool withLink)
        {
            if (GUILayout.Button(label))
            {
                CloseScenes();
                _room = RoomScene.Build(GetComponent<Camera>(), withLink);
            }
        }

        private void CloseScenes()
        {
            Close(_room);
            Close(_course);
            (_room, _course) = (null, null);
        }

        private static void Close(Component? scene)
        {
            if (scene != null)
            {
                // Destroy waits for the end of the frame, and the next room must not find this one's surface.
                scene.gameObject.SetActive(false);
                Destroy(scene.gameObject);
            }
        }
    }
}
