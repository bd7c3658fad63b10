#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace StandIn
{
    /// <summary>
    /// What tests use in place of Unity's player loop, console and screen. None of it is Unity's API.
    /// </summary>
    public static class Engine
    {
        internal static readonly List<GameObject> Objects = new();
        internal static readonly List<UnityEngine.Object> Doomed = new();
        private static readonly List<MonoBehaviour> Running = new();
        private static MonoBehaviour[]? _inOrder;
        private static bool _isPlaying = true;
        private static double _clock;
        private static double _fixedClock;

        /// <summary>False for edit mode, where scripts get no messages.</summary>
        public static bool Playing
        {
            get => _isPlaying;
            set
            {
                UnityEditor.EditorApplication.RaisePlayModeChanged();
                _isPlaying = value;
            }
        }

        public static bool IsEditor { get; set; } = true;

        public static RuntimePlatform Platform { get; set; } = RuntimePlatform.LinuxPlayer;

        /// <summary>Stands for the real time that passes between two frames, in which other threads get on.</summary>
        public static Action? BetweenFrames { get; set; }

        /// <summary>What a file dialog answers. Empty means that it was cancelled.</summary>
        public static string ChosenPath { get; set; } = "";

        public static Scene ActiveScene { get; set; } = new() { Number = 1 };

        public static List<Exception> Errors { get; } = new();

        public static List<string> Warnings { get; } = new();

        public static List<string> Shown { get; } = new();

        public static List<(Color Color, Vector3 From, Vector3 To)> Drawn { get; } = new();

        public static string? PressedButton { get; set; }

        /// <summary>The point in the world that is clicked on in the next frame.</summary>
        public static Vector3? ClickedPoint { get; set; }

        public static float HorizontalInput { get; set; }

        public static GameObject Find(string name) => Objects.Single(item => item.name == name);

        /// <summary>A sprite whose physics shape has been drawn by hand, round its middle.</summary>
        public static Sprite SpriteShaped(params Vector2[] outline) => new() { Outline = outline };

        public static Scene NewScene() => ActiveScene = new Scene { Number = ActiveScene.Number + 1 };

        public static void Unload(Scene scene) => Array.ForEach(scene.GetRootGameObjects(), Destroy);

        /// <summary>Destroys everything, and goes back to the first frame of play mode.</summary>
        public static void Restart()
        {
            while (Objects.Count > 0)
            {
                Destroy(Objects[0]);
            }
            Doomed.Clear();
            EditorLoop.Overridden.Clear();
            Physics.Restart();
            (Time.timeScale, Time.fixedDeltaTime, Platform) = (1, 0.02f, RuntimePlatform.LinuxPlayer);
            (Playing, PressedButton, HorizontalInput, Time.time, _clock, _fixedClock) = (true, null, 0, 0, 0, 0);
            (IsEditor, ChosenPath) = (true, "");
        }

        /// <summary>The messages of a reload in play mode. Unlike a real one, it keeps the scripts' fields.</summary>
        public static void ReloadScripts()
        {
            UnityEditor.AssemblyReloadEvents.Raise();
            var running = Running.ToList();
            running.ForEach(script => Send(script, "OnDisable"));
            running.ForEach(script => Send(script, "OnEnable"));
        }

        /// <summary>
        /// Plays frames at a rate of their own, each after the physics steps that are due. What is given runs as the
        /// last script in each Update.
        /// </summary>
        public static void Play(float seconds, int updatesPerSecond = 50, Action? afterFrame = null)
        {
            for (var frames = (int)Math.Round(seconds * updatesPerSecond); frames > 0; frames--)
            {
                _clock += (double)Time.timeScale / updatesPerSecond;
                while (_fixedClock + Time.fixedDeltaTime <= _clock + 1e-6)
                {
                    _fixedClock += Time.fixedDeltaTime;
                    SendToAll("FixedUpdate", _fixedClock);
                    Physics.Step(Time.fixedDeltaTime);
                }
                Time.deltaTime = Time.timeScale / updatesPerSecond;
                SendToAll("Update", _clock);
                ClickedPoint = null;
                afterFrame?.Invoke();
                EndFrame();
            }
        }

        /// <summary>Clicks one of the scripts' on-screen buttons, and gives the labels that they show afterwards.</summary>
        public static string Click(string button)
        {
            (PressedButton, Event.current.type) = (button, EventType.MouseUp);
            SendToAll("OnGUI", _clock);
            PressedButton = null;
            Shown.Clear();
            SendToAll("OnGUI", _clock);
            return string.Join("\n", Shown);
        }

        /// <summary>A script's method for a message, if it has one.</summary>
        public static Action? Receiver(MonoBehaviour script, string message)
        {
            for (var type = script.GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(message, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic) is { } method)
                {
                    return (Action)method.CreateDelegate(typeof(Action), script);
                }
            }
            return null;
        }

        internal static Component Add(GameObject owner, Type type)
        {
            foreach (var required in type.GetCustomAttributes<RequireComponent>(true).Select(attribute => attribute.Required))
            {
                if (!owner.Components.Exists(required.IsInstanceOfType))
                {
                    Add(owner, required);
                }
            }
            var component = (Component)Activator.CreateInstance(type);
            component.Owner = owner;
            owner.Components.Add(component);
            if (!Playing && component is MonoBehaviour script)
            {
                Send(script, "Reset");
            }
            Reconcile(owner);
            return component;
        }

        internal static void Destroy(UnityEngine.Object item)
        {
            if (item is GameObject { Destroyed: false } whole)
            {
                whole.SetActive(false);
                foreach (var member in whole.Family.ToList())
                {
                    member.Components.ForEach(component => component.Destroyed = true);
                    member.Destroyed = Objects.Remove(member);
                }
                whole.transform.Parent?.Children.Remove(whole.transform);
            }
            else if (item is Behaviour { Destroyed: false } behaviour)
            {
                behaviour.enabled = false;
                behaviour.Destroyed = behaviour.Owner.Components.Remove(behaviour);
            }
        }

        /// <summary>Tells the physics and the scripts of what has been enabled or disabled on and under an object.</summary>
        internal static void Reconcile(GameObject root)
        {
            Physics.Reconcile(root);
            UnityEditor.EditorApplication.RaiseHierarchyChanged();
            foreach (var script in root.Family.SelectMany(member => member.Components.OfType<MonoBehaviour>()).OrderBy(OrderOf).ToList())
            {
                if (Playing && script.Live && !script.IsRunning)
                {
                    Running.Add(script);
                    (script.IsRunning, _inOrder) = (true, null);
                    if (!script.IsAwake)
                    {
                        script.IsAwake = true;
                        Send(script, "Awake");
                    }
                    Send(script, "OnEnable");
                }
                else if (!script.Live && script.IsRunning)
                {
                    Running.Remove(script);
                    (script.IsRunning, _inOrder) = (false, null);
                    Send(script, "OnDisable");
                }
            }
        }

        private static int OrderOf(MonoBehaviour script) => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

        private static void EndFrame()
        {
            UnityEngine.Tilemaps.TilemapCollider2D.ProcessAllChanges();
            for (var i = 0; i < Doomed.Count; i++)
            {
                Destroy(Doomed[i]);
            }
            Doomed.Clear();
            Time.frameCount++;
            BetweenFrames?.Invoke();
        }

        private static void SendToAll(string message, double time)
        {
            Time.time = (float)time;
            var scripts = _inOrder ??= Running.OrderBy(OrderOf).ToArray();
            foreach (var script in scripts.Where(script => !script.HasStarted))
            {
                script.HasStarted = true;
                Send(script, "Start");
            }
            foreach (var script in scripts.Where(script => script.Live))
            {
                Send(script, message);
            }
        }

        private static void Send(MonoBehaviour script, string message)
        {
            try
            {
                if (!script.Receivers.TryGetValue(message, out var receiver))
                {
                    script.Receivers[message] = receiver = Receiver(script, message);
                }
                receiver?.Invoke();
            }
            catch (Exception error)
            {
                Errors.Add(error);
            }
        }
    }
}
