#nullable enable

using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Surefoot.Unity.Editor
{
    /// <summary>
    /// The default inspector, with notes and buttons under it. Unity wants the same controls in an event as in the
    /// Layout event before it, so they are chosen only then.
    /// </summary>
    internal abstract class NoteInspector : UnityEditor.Editor
    {
        private readonly List<Action> _controls = new();

        public sealed override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            if (Event.current.type == EventType.Layout)
            {
                _controls.Clear();
                // A prefab among the assets is in no scene, and has no level.
                if (((Component)target).gameObject.scene.IsValid())
                {
                    ChooseControls();
                }
            }
            _controls.ForEach(draw => draw());
        }

        public void AddLabel(string label, string text) => _controls.Add(() => EditorGUILayout.LabelField(label, text));

        public void AddNote(string text, MessageType type) => _controls.Add(() => EditorGUILayout.HelpBox(text, type));

        public void AddButton(string label, Action press) => _controls.Add(() =>
        {
            if (GUILayout.Button(label))
            {
                press();
                // A dialog or a progress bar loses the layout of this event.
                GUIUtility.ExitGUI();
            }
        });

        protected abstract void ChooseControls();
    }
}
