#nullable enable

using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>The part of a surface's inspector that saves its bake, and says when that is stale.</summary>
    internal sealed class SavedBakes
    {
        /// <summary>Seconds between two checks, at least, and the most of the editor's time that they may take.</summary>
        private const double CheckInterval = 2, CheckingShare = 0.05;

        private double _nextCheck = double.NegativeInfinity;
        private string? _warning;

        public void Draw(NavSurface surface)
        {
            if (GUILayout.Button("Save Bake"))
            {
                Save(surface);
                _nextCheck = double.NegativeInfinity;
            }
            var start = EditorApplication.timeSinceStartup;
            if (start >= _nextCheck)
            {
                _warning = Check(surface);
                _nextCheck = start + Math.Max(CheckInterval, (EditorApplication.timeSinceStartup - start) / CheckingShare);
            }
            if (_warning != null)
            {
                EditorGUILayout.HelpBox(_warning, MessageType.Warning);
            }
        }

        private static string? Check(NavSurface surface)
        {
            try
            {
                return surface.IsSavedBakeStale() ? NavSurface.StaleBake : null;
            }
            catch (SurefootException error)
            {
                return $"The saved bake cannot be used: {error.Message}";
            }
        }

        private static void Save(NavSurface surface)
        {
            var path = EditorUtility.SaveFilePanelInProject("Save Bake", surface.name, "bytes", "Choose where to keep the bake.");
            if (path.Length == 0 || Bake(surface) is not { } bytes)
            {
                return;
            }
            // Unity ignores a name that ends in a tilde, so it never sees half of a file.
            var draft = path + "~";
            File.WriteAllBytes(draft, bytes);
            if (File.Exists(path))
            {
                File.Replace(draft, path, null);
            }
            else
            {
                File.Move(draft, path);
            }
            AssetDatabase.ImportAsset(path);
            Undo.RecordObject(surface, "Save Bake");
            surface.savedBake = AssetDatabase.LoadAssetAtPath<TextAsset>(path);
            EditorUtility.SetDirty(surface);
        }

        /// <summary>Bakes for the surface's own body and every agent in the scene. Null if it is cancelled.</summary>
        private static byte[]? Bake(NavSurface surface)
        {
            surface.SyncPhysics();
            using var graph = surface.NewGraph();
            surface.BakeInto(graph);
            var profiles = new ProfileCache();
            profiles.Acquire(graph, surface.DescribeDefaultProfile());
            foreach (var agent in Preview.Enabled<NavAgent>(surface))
            {
                var (options, _) = agent.Describe(surface);
                profiles.Acquire(graph, options);
            }
            try
            {
                Preview.CommitWithProgressBar(graph);
                return graph.Save();
            }
            catch (OperationCanceledException)
            {
                return null;
            }
        }
    }
}
