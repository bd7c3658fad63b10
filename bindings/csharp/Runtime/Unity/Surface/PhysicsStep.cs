#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The length of a physics step at normal speed. Many games shorten the step in slow motion.</summary>
    internal static class PhysicsStep
    {
        private static float? _usual;

        public static float Usual => (Time.timeScale == 1 ? _usual = Time.fixedDeltaTime : _usual) ?? Time.fixedDeltaTime;

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
        public static void Note() => _usual = Usual;
    }
}
