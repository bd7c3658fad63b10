#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>Opens the river puzzle, and points the camera that it is on at whichever scene is in play.</summary>
    public sealed class ScenePicker : MonoBehaviour
    {
        private RiverScene? _river;

        private void Update() => transform.position = new Vector3(0, _river == null ? 6 : RiverScene.Shore + 3, -10);

        private void OnGUI()
        {
            if (_river == null && GUILayout.Button("Play the river puzzle"))
            {
                _river = new GameObject("River puzzle").AddComponent<RiverScene>();
            }
        }
    }
}
