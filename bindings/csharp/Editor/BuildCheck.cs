#nullable enable

using System.Linq;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Surefoot.Unity.Editor
{
    /// <summary>Looks for stale saved bakes as a player is built.</summary>
    internal sealed class BuildCheck : IProcessSceneWithReport
    {
        /// <summary>Before other processors have changed the scene.</summary>
        public int callbackOrder => -1000;

        public void OnProcessScene(Scene scene, BuildReport? report)
        {
            // There is no report when a scene is loaded in play mode.
            if (report == null)
            {
                return;
            }
            foreach (var surface in scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<NavSurface>()))
            {
                if (SavedBakes.Check(surface, surface) is not { } problem)
                {
                    continue;
                }
                // A player would use a 3D bake as it is. It compares a 2D one with the scene, and only loads more slowly.
                var message = $"{surface.name}, in the scene {scene.name}: {problem}";
                if (surface.Is3D)
                {
                    throw new BuildFailedException(message);
                }
                Debug.LogWarning(message, surface);
            }
        }
    }
}
