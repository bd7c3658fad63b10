#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public class Object
    {
        internal bool Destroyed;

        public virtual string name { get; set; } = "";

        // As in Unity, a destroyed object equals null.
        public static bool operator ==(Object? x, Object? y) =>
            x is null ? y is null || y.Destroyed : y is null ? x.Destroyed : ReferenceEquals(x, y);

        public static bool operator !=(Object? x, Object? y) => !(x == y);

        // It waits for the end of the frame.
        public static void Destroy(Object obj) => Engine.Doomed.Add(obj);

        public static void DestroyImmediate(Object obj) => Engine.Destroy(obj);

        public override bool Equals(object? other) => ReferenceEquals(this, other);

        public override int GetHashCode() => System.Runtime.CompilerServices.RuntimeHelpers.GetHashCode(this);
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();
        internal bool ActiveSelf = true;
        internal Scene Home = Engine.ActiveScene;
        private int _layer;

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { Owner = this };
            Components.Add(transform);
            Engine.Objects.Add(this);
        }

        public Transform transform { get; }

        public int layer
        {
            get => _layer;
            set
            {
                _layer = value;
                Physics.Reconcile(this);
            }
        }

        public string tag { get; set; } = "Untagged";

        public Scene scene => transform.Parent?.gameObject.scene ?? Home;

        public bool activeInHierarchy => ActiveSelf && (transform.Parent?.gameObject.activeInHierarchy ?? true);

        internal IEnumerable<GameObject> Family =>
            transform.Children.SelectMany(child => child.gameObject.Family).Prepend(this);

        public static GameObject[] FindGameObjectsWithTag(string tag) =>
            Engine.Objects.Where(item => item.tag == tag && item.activeInHierarchy).ToArray();

        // It has a collider and a renderer, but no mesh.
        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var primitive = new GameObject($"{type}");
            primitive.AddComponent<MeshRenderer>();
            Engine.Add(primitive, type == PrimitiveType.Cube ? typeof(BoxCollider) : typeof(CapsuleCollider));
            return primitive;
        }

        public void SetActive(bool value)
        {
            ActiveSelf = value;
            Engine.Reconcile(this);
        }

        public T AddComponent<T>() where T : Component => (T)Engine.Add(this, typeof(T));

        public T GetComponent<T>() => TryGetComponent<T>(out var component) ? component : default!;

        public bool TryGetComponent<T>(out T component)
        {
            foreach (var candidate in Components)
            {
                if (candidate is T found)
                {
                    component = found;
                    return true;
                }
            }
            component = default!;
            return false;
        }

        public T[] GetComponentsInChildren<T>() =>
            Family.Where(member => member == this || member.activeInHierarchy).SelectMany(member => member.Components.OfType<T>()).ToArray();
    }

    public class Component : Object
    {
        internal GameObject Owner = null!;

        public override string name => gameObject.name;

        public GameObject gameObject =>
            Destroyed ? throw new InvalidOperationException($"This {GetType().Name} was destroyed.") : Owner;

        public Transform transform => gameObject.transform;

        public bool CompareTag(string tag) => gameObject.tag == tag;

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            foreach (var component in gameObject.Components)
            {
                if (component is T found)
                {
                    results.Add(found);
                }
            }
        }

        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();

        public T[] GetComponentsInParent<T>() =>
            gameObject.Components.OfType<T>().Concat(transform.Parent?.GetComponentsInParent<T>() ?? Array.Empty<T>()).ToArray();
    }

    public class Behaviour : Component
    {
        private bool _enabled = true;

        public bool enabled
        {
            get => _enabled;
            set
            {
                _enabled = value;
                Engine.Reconcile(gameObject);
            }
        }

        internal bool Live => _enabled && !Destroyed && Owner.activeInHierarchy;
    }

    public class MonoBehaviour : Behaviour
    {
        internal readonly Dictionary<string, Action?> Receivers = new();
        internal bool IsRunning, IsAwake, HasStarted;
    }
}
