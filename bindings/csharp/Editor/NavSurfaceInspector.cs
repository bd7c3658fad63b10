#nullable enable

using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Says what was baked, and what could not be.</summary>
    [CustomEditor(typeof(NavSurface), true)]
    internal sealed class NavSurfaceInspector : UnityEditor.Editor
    {
        private readonly SavedBakes _savedBakes = new();

        public override bool RequiresConstantRepaint() => target is NavSurface3D { IsBaking: true };

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var surface = (NavSurface)target;
            if (!surface.gameObject.scene.IsValid())
            {
                return;
            }
            if (surface is NavSurface3D { BakeProgress: { } progress } baking)
            {
                EditorGUILayout.LabelField("Baking", $"{(int)(100 * progress)}%");
                if (GUILayout.Button("Cancel"))
                {
                    baking.CancelBake();
                }
                return;
            }
            if (!Application.isPlaying)
            {
                _savedBakes.Draw(surface);
            }
            var preview = Preview.IsOnRequest(surface) && GUILayout.Button("Preview Bake") ? Preview.Make(surface) : Preview.Of(surface);
            foreach (var problem in preview.Problems)
            {
                EditorGUILayout.HelpBox(problem, MessageType.Error);
            }
            if (preview.IsMade && preview.Problems.Count + preview.Spans.Count + preview.Sides.Count == 0)
            {
                EditorGUILayout.HelpBox(
                    "No floor was found. Check Layers, and that the colliders are not triggers.", MessageType.Warning);
            }
        }
    }
}
