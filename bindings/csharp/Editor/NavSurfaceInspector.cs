#nullable enable

using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Says what was baked, and what could not be.</summary>
    [CustomEditor(typeof(NavSurface), true)]
    internal sealed class NavSurfaceInspector : NoteInspector
    {
        private readonly SavedBakes _savedBakes = new();
        private NavSnapshot? _snapshot;

        public override bool RequiresConstantRepaint() => target is NavSurface3D { IsBaking: true };

        protected override void ChooseControls()
        {
            var surface = (NavSurface)target;
            if (surface is NavSurface3D { BakeProgress: { } progress } baking)
            {
                AddLabel("Baking", $"{(int)(100 * progress)}%");
                AddButton("Cancel", baking.CancelBake);
                return;
            }
            if (!Application.isPlaying)
            {
                _savedBakes.AddControls(this, surface, surface);
            }
            else if (surface.Graph is { } graph)
            {
                if (surface.IsRecording)
                {
                    AddButton("Save Recording", () => SaveRecording(surface));
                }
                AddButton("Take Snapshot", () => _snapshot = surface.TakeSnapshot());
                if (_snapshot?.Graph == graph)
                {
                    AddButton("Restore Snapshot", () => surface.Restore(_snapshot));
                }
            }
            if (Preview.IsOnRequest(surface))
            {
                AddButton("Preview Bake", () => Preview.Make(surface));
            }
            var preview = Preview.Of(surface);
            preview.Problems.ForEach(problem => AddNote(problem, MessageType.Error));
            // A 2D surface with no colliders at all waits for rooms in scenes that are not open.
            if (preview.IsMade && preview.Problems.Count + preview.Spans.Count + preview.Sides.Count == 0 &&
                (surface.Is3D || surface.FindInScope<Collider2D>().Any(collider => NavComponent.OwnerOf(collider) == null && !collider.IsPlayer())))
            {
                AddNote("No floor was found. Check Layers, the collision matrix, and that the colliders are not triggers.", MessageType.Warning);
            }
        }

        private static void SaveRecording(NavSurface surface)
        {
            var bytes = surface.GetRecording();
            var path = EditorUtility.SaveFilePanel("Save Recording", "", surface.name, "recording");
            if (path.Length > 0)
            {
                SavedBakes.WriteWhole(path, bytes);
            }
        }
    }
}
