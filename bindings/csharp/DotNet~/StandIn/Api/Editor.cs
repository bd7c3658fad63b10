#nullable enable

using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum MessageType
    {
        Warning = 2,
        Error = 3,
    }

    [Flags]
    public enum GizmoType
    {
        Selected = 4,
        NonSelected = 32,
    }

    public class Editor : ScriptableObject
    {
        public UnityEngine.Object target { get; set; } = null!;

        public virtual void OnInspectorGUI()
        {
        }

        public virtual bool RequiresConstantRepaint() => false;

        public bool DrawDefaultInspector() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void LabelField(string label, string label2) => Engine.Shown.Add($"{label}: {label2}");

        public static void HelpBox(string message, MessageType type) => Engine.Shown.Add($"{type}: {message}");
    }

    public sealed class EditorApplication
    {
        public static double timeSinceStartup => Time.time;
    }

    public sealed class EditorUtility
    {
        public static bool DisplayCancelableProgressBar(string title, string info, float progress) =>
            Engine.PressedButton == "Cancel";

        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) =>
            Engine.ChosenPath;

        public static void ClearProgressBar()
        {
        }

        public static void SetDirty(UnityEngine.Object target)
        {
        }
    }

    public class Undo
    {
        public static void RecordObject(UnityEngine.Object objectToUndo, string name)
        {
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback? beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomEditor : Attribute
    {
        public CustomEditor(Type inspectedType)
        {
        }

        public CustomEditor(Type inspectedType, bool editorForChildClasses)
        {
        }
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CanEditMultipleObjects : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class DrawGizmo : Attribute
    {
        public DrawGizmo(GizmoType gizmo)
        {
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class InitializeOnLoadMethodAttribute : Attribute
    {
    }
}
