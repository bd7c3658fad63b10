#nullable enable

using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>Saves a room's bake.</summary>
    [CustomEditor(typeof(NavRoom2D))]
    internal sealed class NavRoomInspector : NoteInspector
    {
        private readonly SavedBakes _savedBakes = new();

        protected override void ChooseControls()
        {
            var room = (NavRoom2D)target;
            if (Application.isPlaying)
            {
                return;
            }
            if (Registry.SurfaceInScenes(room) is { } surface)
            {
                _savedBakes.AddControls(this, room, surface);
            }
            else
            {
                AddNote("To preview this room or to save its bake, also open the scene that has its surface.", MessageType.Info);
            }
        }
    }
}
