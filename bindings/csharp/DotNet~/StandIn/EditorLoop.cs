#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace StandIn
{
    /// <summary>What tests use in place of the editor's windows. None of it is Unity's API.</summary>
    public static class EditorLoop
    {
        /// <summary>The kind of each control that has been drawn in this event.</summary>
        internal static readonly List<string> Controls = new();

        /// <summary>The objects whose changes have been recorded as overrides of a prefab.</summary>
        public static List<UnityEngine.Object> Overridden { get; } = new();

        /// <summary>Seconds that have passed outside the game's time.</summary>
        internal static double Clock { get; private set; }

        /// <summary>Says that the user has changed something.</summary>
        public static void NoteEdit() => ObjectChangeEvents.Raise();

        /// <summary>
        /// Sends an inspector a click and then a repaint, each after its Layout event and a long while. As Unity does,
        /// it throws if the controls differ between the two.
        /// </summary>
        public static void Inspect(Editor inspector, Action? afterLayout = null)
        {
            foreach (var type in new[] { EventType.MouseUp, EventType.Repaint })
            {
                var laidOut = Send(inspector, EventType.Layout)!;
                afterLayout?.Invoke();
                Clock += 60;
                if (Send(inspector, type) is { } drawn && !drawn.SequenceEqual(laidOut))
                {
                    throw new ArgumentException($"The controls of the {type} event are not those of its Layout event.");
                }
            }
        }

        internal static void Show(string kind, string text)
        {
            Controls.Add(kind);
            if (Event.current.type == EventType.Repaint)
            {
                Engine.Shown.Add(text);
            }
        }

        private static string[]? Send(Editor inspector, EventType type)
        {
            Controls.Clear();
            Event.current.type = type;
            try
            {
                inspector.OnInspectorGUI();
                return Controls.ToArray();
            }
            catch (ExitGUIException)
            {
                return null;
            }
        }
    }
}
