#nullable enable

using UnityEditor;

namespace Surefoot.Unity.Editor
{
    /// <summary>
    /// The editor never unloads a native library, so graphs that scripts left behind are freed before each reload.
    /// </summary>
    internal static class ReloadGuard
    {
        [InitializeOnLoadMethod]
        internal static void Install() => AssemblyReloadEvents.beforeAssemblyReload += Library.Shutdown;
    }
}
