#nullable enable

using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Shows what an agent is doing, and why it stands still if it does.</summary>
    [CustomEditor(typeof(NavAgent), true)]
    [CanEditMultipleObjects]
    internal sealed class NavAgentInspector : UnityEditor.Editor
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var agent = (NavAgent)target;
            if (agent is NavAgent2D flat && flat.profile != null && agent.gameObject.scene.IsValid() &&
                GUILayout.Button("Fill Profile From This Body"))
            {
                Undo.RecordObject(flat.profile, "Fill Profile");
                flat.profile.FillFrom(agent.gameObject);
                EditorUtility.SetDirty(flat.profile);
            }
            if (agent.Native != null)
            {
                Show(agent.Status);
            }
            else if (Application.isPlaying && agent.Surface == null && agent.enabled && agent.gameObject.activeInHierarchy)
            {
                EditorGUILayout.HelpBox(
                    agent.IsRegistered ? $"It waits for a Nav Surface {(agent.Is3D ? 3 : 2)}D." : "Its OnEnable must call base.OnEnable().",
                    MessageType.Warning);
            }
        }

        private static void Show(in AgentStatus status)
        {
            var reason = status.LastReason == Reason.None ? "" : $": {status.LastReason}";
            EditorGUILayout.LabelField("Activity", $"{status.Activity}");
            EditorGUILayout.LabelField("Last Move", $"{status.LastOutcome}{reason}");
            EditorGUILayout.LabelField("Goal Out Of Reach", status.LastMoveObstructed ? "Yes" : "No");
            EditorGUILayout.LabelField("Link", $"{status.LinkKind}");
            EditorGUILayout.LabelField("Mode", $"{status.Mode}");
            EditorGUILayout.LabelField("Brain", $"{status.BrainState}");
        }
    }
}
