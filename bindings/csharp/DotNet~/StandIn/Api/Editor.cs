#nullable enable

using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum MessageType
    {
        Info = 1,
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
        public static void LabelField(string label, string label2) => EditorLoop.Show("label", $"{label}: {label2}");

        public static void HelpBox(string message, MessageType type) => EditorLoop.Show("note", $"{type}: {message}");
    }

    public sealed class Handles
    {
        public static void Label(Vector3 position, string text) => Engine.Shown.Add(text);
    }

    public enum PlayModeStateChange
    {
        ExitingEditMode = 1,
        ExitingPlayMode = 3,
    }

    public sealed class EditorApplication
    {
        public static event Action<PlayModeStateChange>? playModeStateChanged;

        public static event Action? hierarchyChanged;

        public static event Action projectChanged
        {
            add { }
            remove { }
        }

        public static double timeSinceStartup => Time.time + EditorLoop.Clock;

        internal static void RaisePlayModeChanged() =>
            playModeStateChanged?.Invoke(Engine.Playing ? PlayModeStateChange.ExitingPlayMode : PlayModeStateChange.ExitingEditMode);

        internal static void RaiseHierarchyChanged() => hierarchyChanged?.Invoke();
    }

    public struct ObjectChangeEventStream
    {
    }

    public static class ObjectChangeEvents
    {
        public delegate void ObjectChangeEventsHandler(ref ObjectChangeEventStream stream);

        public static event ObjectChangeEventsHandler? changesPublished;

        internal static void Raise()
        {
            var stream = default(ObjectChangeEventStream);
            changesPublished?.Invoke(ref stream);
        }
    }

    public sealed class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(UnityEngine.Object targetObject) => EditorLoop.Overridden.Add(targetObject);
    }

    public sealed class EditorUtility
    {
        public static bool DisplayCancelableProgressBar(string title, string info, float progress) =>
            Engine.PressedButton == "Cancel";

        public static string SaveFilePanelInProject(string title, string defaultName, string extension, string message) =>
            Engine.ChosenPath;

        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) => Engine.ChosenPath;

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
