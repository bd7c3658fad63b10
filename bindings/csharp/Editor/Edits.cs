#nullable enable

using UnityEditor;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity.Editor
{
    /// <summary>Counts the changes to scenes and assets, so that what is worked out from them is kept until the next.</summary>
    internal static class Edits
    {
        static Edits()
        {
            ObjectChangeEvents.changesPublished += (ref ObjectChangeEventStream _) => Note();
            EditorApplication.hierarchyChanged += Note;
            EditorApplication.projectChanged += Note;
            Tilemap.tilemapTileChanged += (_, _) => Note();
        }

        public static int Count { get; private set; }

        public static void Note() => Count++;
    }
}
