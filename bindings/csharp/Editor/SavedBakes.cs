#nullable enable

using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>The part of a surface's or a room's inspector that saves its bake, and says when that is stale.</summary>
    internal sealed class SavedBakes
    {
        /// <summary>The most of the editor's time that checks may take.</summary>
        private const double TimeShare = 0.05;

        private (int Edits, double KeptUntil, string? Problem)? _check;

        /// <summary>What is wrong with a saved bake, if anything.</summary>
        public static string? Check(ILevelSource source, NavSurface surface)
        {
            if (source.SavedBake == null)
            {
                return null;
            }
            try
            {
                surface.PrepareToRead();
                return LevelPiece.IsStale(source, surface) ? NavSurface.StaleBake : null;
            }
            catch (SurefootException error)
            {
                return $"The saved bake cannot be used: {error.Message}";
            }
        }

        /// <summary>Writes all of a file or none. Unity ignores a name that ends in a tilde.</summary>
        public static void WriteWhole(string path, byte[] bytes)
        {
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
        }

        public void AddControls(NoteInspector inspector, ILevelSource source, NavSurface surface)
        {
            inspector.AddButton("Save Bake", () =>
            {
                Save(source, surface);
                _check = null;
            });
            var start = EditorApplication.timeSinceStartup;
            if (_check is not { } last || (last.Edits != Edits.Count && start >= last.KeptUntil))
            {
                var problem = Check(source, surface);
                _check = (Edits.Count, start + ((EditorApplication.timeSinceStartup - start) / TimeShare), problem);
            }
            if (_check.Value.Problem is { } warning)
            {
                inspector.AddNote(warning, MessageType.Warning);
            }
        }

        private static void Save(ILevelSource source, NavSurface surface)
        {
            var owner = (Component)source;
            var path = EditorUtility.SaveFilePanelInProject("Save Bake", owner.name, "bytes", "Choose where to keep the bake.");
            if (path.Length == 0 || Bake(source, surface) is not { } bytes)
            {
                return;
            }
            WriteWhole(path, bytes);
            AssetDatabase.ImportAsset(path);
            Undo.RecordObject(owner, "Save Bake");
            source.SavedBake = AssetDatabase.LoadAssetAtPath<TextAsset>(path);
            PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
        }

        /// <summary>Bakes for the surface's own body and every agent in the open scenes. Null if it is cancelled.</summary>
        private static byte[]? Bake(ILevelSource source, NavSurface surface)
        {
            surface.PrepareToRead();
            using var graph = surface.NewGraph();
            LevelPiece.Read(graph, source, surface);
            var profiles = new ProfileCache();
            profiles.Acquire(graph, surface.DescribeDefaultProfile());
            foreach (var agent in Registry.MembersInScenes<NavAgent>(surface))
            {
                profiles.Acquire(graph, agent.Describe(surface).Profile);
            }
            try
            {
                DraftGraph.CommitWithProgressBar(graph);
                return graph.Save();
            }
            catch (OperationCanceledException)
            {
                return null;
            }
        }
    }
}
