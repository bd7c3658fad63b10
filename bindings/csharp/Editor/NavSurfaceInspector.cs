#nullable enable

using UnityEditor;

namespace Surefoot.Unity.Editor
{
    /// <summary>Says what was baked, and what could not be.</summary>
    [CustomEditor(typeof(NavSurface2D), true)]
    internal sealed class NavSurfaceInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (Preview.Around((NavSurface2D)target) is not { } preview)
            {
                return;
            }
            foreach (var problem in preview.Problems)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
            if (preview.Problems.Count == 0 && preview.Spans.Count == 0)
            {
                EditorGUILayout.HelpBox(
                    "No floor was found. Check Layers, and that the colliders are not triggers.", MessageType.Warning);
            }
        }
    }
}
