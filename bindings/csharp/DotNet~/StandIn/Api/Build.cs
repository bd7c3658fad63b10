#nullable enable

using System;

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : UnityEngine.Object
    {
    }
}

namespace UnityEditor.Build
{
    public interface IProcessSceneWithReport
    {
        int callbackOrder { get; }

        void OnProcessScene(UnityEngine.SceneManagement.Scene scene, Reporting.BuildReport? report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message)
        {
        }
    }
}
