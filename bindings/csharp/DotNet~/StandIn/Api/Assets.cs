#nullable enable

using System.IO;

namespace UnityEngine
{
    public class TextAsset : Object
    {
        internal TextAsset(byte[] contents) => bytes = contents;

        public byte[] bytes { get; }
    }
}

namespace UnityEditor
{
    public sealed class AssetDatabase
    {
        public static void ImportAsset(string path)
        {
        }

        public static T? LoadAssetAtPath<T>(string assetPath) where T : UnityEngine.Object =>
            new UnityEngine.TextAsset(File.ReadAllBytes(assetPath)) as T;
    }
}
