#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Keeps one component's fault from stopping the others, as Unity does for its own messages.</summary>
    internal static class Guarded
    {
        public static void Run<T>(T component, Action<T> work) where T : Component
        {
            try
            {
                work(component);
            }
            catch (Exception error)
            {
                Debug.LogException(error, component);
            }
        }
    }
}
