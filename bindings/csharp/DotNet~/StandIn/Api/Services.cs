#nullable enable

using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    public class Time
    {
        public static float time { get; internal set; }

        public static float deltaTime { get; internal set; }

        public static float fixedDeltaTime { get; set; } = 0.02f;

        public static float timeScale { get; set; } = 1;

        public static int frameCount { get; internal set; }
    }

    public enum RuntimePlatform
    {
        LinuxPlayer = 13,
        WebGLPlayer = 17,
    }

    public class Application
    {
        public static RuntimePlatform platform => Engine.Platform;

        public static bool isPlaying => Engine.Playing;

        public static bool isEditor => Engine.IsEditor;
    }

    public class Debug
    {
        public static void LogWarning(object message, Object context) => Engine.Warnings.Add($"{message}");

        public static void LogException(Exception exception) => Engine.Errors.Add(exception);

        public static void LogException(Exception exception, Object context) => Engine.Errors.Add(exception);
    }

    public class Gizmos
    {
        public static Color color { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Engine.Drawn.Add((color, from, to));

        public static void DrawWireSphere(Vector3 center, float radius) => DrawLine(center, center);

        public static void DrawWireCube(Vector3 center, Vector3 size) =>
            DrawLine(new Bounds(center, size).min, new Bounds(center, size).max);
    }

    public class Animator : Behaviour
    {
        private readonly Dictionary<string, int> _integers = new();

        public void SetInteger(string name, int value) => _integers[name] = value;

        public int GetInteger(string name) => _integers[name];
    }

    public sealed class Camera : Behaviour
    {
        public bool orthographic { get; set; }

        public float orthographicSize { get; set; }

        // There is no screen: the pointer is a point in the world, and the ray passes through it.
        public Ray ScreenPointToRay(Vector3 pos) => new(transform.position, pos - transform.position);
    }

    public sealed class Texture2D : Object
    {
        public static Texture2D whiteTexture { get; } = new();
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
        }
    }

    // It is one unit square, and its physics shape is one convex outline.
    public sealed class Sprite : Object
    {
        internal Vector2[] Outline = Shape.Box(Vector2.zero, Vector2.one, 0).Points;

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new();

        public int GetPhysicsShapeCount() => 1;

        public int GetPhysicsShape(int shapeIdx, List<Vector2> physicsShape)
        {
            physicsShape.Clear();
            physicsShape.AddRange(Outline);
            return Outline.Length;
        }
    }

    public sealed class SpriteRenderer : Component
    {
        public Sprite? sprite { get; set; }

        public Color color { get; set; }
    }

    public class Input
    {
        public static Vector3 mousePosition => Engine.ClickedPoint ?? default;

        public static bool GetMouseButtonDown(int button) => button == 0 && Engine.ClickedPoint != null;

        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? Engine.HorizontalInput : 0;

        public static bool GetButton(string buttonName) => Engine.PressedButton == buttonName;
    }
}
