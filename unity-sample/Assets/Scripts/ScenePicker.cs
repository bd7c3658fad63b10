#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>Opens the other scenes, and points the camera that it is on at whichever is in play.</summary>
    public sealed class ScenePicker : MonoBehaviour
    {
        private RiverScene? _river;
        private RoomScene? _room;

        private void Update()
        {
            GetComponent<Camera>().orthographic = _room == null;
            transform.eulerAngles = new Vector3(_room == null ? 0 : 55, 0, 0);
            transform.position = _room == null
                ? new Vector3(0, _river == null ? 6 : RiverScene.Shore + 3, -10)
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
                CloseRoom();
                _river = new GameObject("River puzzle").AddComponent<RiverScene>();
            }
            OfferRoom("Three walls, in 3D", withLink: false);
            OfferRoom("A link over the wall, in 3D", withLink: true);
            if (_room != null)
            {
                _room.DrawControls();
            }
        }

        private void OfferRoom(string label, bool withLink)
        {
            if (GUILayout.Button(label))
            {
                CloseRoom();
                _room = RoomScene.Build(GetComponent<Camera>(), withLink);
            }
        }

        private void CloseRoom()
        {
            if (_room != null)
            {
                // Destroy waits for the end of the frame, and the next room must not find this one's surface.
                _room.gameObject.SetActive(false);
                Destroy(_room.gameObject);
            }
            _room = null;
        }
    }
}
