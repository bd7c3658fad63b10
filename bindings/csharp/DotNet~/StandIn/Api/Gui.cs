#nullable enable

using System;
using StandIn;

namespace UnityEngine
{
    public enum EventType
    {
        MouseUp = 1,
        Repaint = 7,
        Layout = 8,
    }

    public sealed class Event
    {
        public static Event current { get; } = new();

        public EventType type { get; internal set; }
    }

    public sealed class ExitGUIException : Exception
    {
    }

    public class GUIUtility
    {
        public static void ExitGUI() => throw new ExitGUIException();
    }

    public class GUILayout
    {
        public static bool Button(string text)
        {
            EditorLoop.Controls.Add("button");
            return Engine.PressedButton == text && Event.current.type == EventType.MouseUp;
        }

        public static void Label(string text) => Engine.Shown.Add(text);
    }
}
