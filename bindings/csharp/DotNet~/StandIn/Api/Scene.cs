#nullable enable

using System.Linq;
using StandIn;

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        internal int Number;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Number == rhs.Number;

        public static bool operator !=(Scene lhs, Scene rhs) => lhs.Number != rhs.Number;

        public readonly bool isLoaded => IsValid();

        public readonly string name => $"Scene {Number}";

        public readonly bool IsValid() => Number != 0;

        public readonly GameObject[] GetRootGameObjects()
        {
            var scene = this;
            return Engine.Objects.Where(item => item.transform.Parent is null && item.scene == scene).ToArray();
        }

        public override readonly bool Equals(object? other) => other is Scene scene && scene == this;

        public override readonly int GetHashCode() => Number;
    }

    public class SceneManager
    {
        public static int sceneCount => Open.Length;

        private static Scene[] Open => Engine.Objects.Select(item => item.scene).Distinct().ToArray();

        public static Scene GetSceneAt(int index) => Open[index];
    }
}
