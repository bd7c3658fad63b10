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

        public static void Destroy(Object obj) => Engine.Destroy(obj);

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

        public GameObject(string name)
        {
            this.name = name;
            transform = new Transform { Owner = this };
            Components.Add(transform);
            Engine.Objects.Add(this);
        }

        public Transform transform { get; }

        public int layer { get; set; }

        public Scene scene => transform.Parent?.gameObject.scene ?? Home;

        public bool activeInHierarchy => ActiveSelf && (transform.Parent?.gameObject.activeInHierarchy ?? true);

        internal IEnumerable<GameObject> Family =>
            transform.Children.SelectMany(child => child.gameObject.Family).Prepend(this);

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

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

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
    }

    // It turns only about z.
    public class Transform : Component
    {
        internal readonly List<Transform> Children = new();
        internal Transform? Parent;

        /// <summary>From an interpolated rigidbody to where it is drawn. Only a root may have one.</summary>
        internal Vector2 Lag;
        private Vector3 _localPosition;
        private float _localDegrees;

        public Vector3 localScale { get; set; } = new(1, 1, 1);

        public Vector3 position
        {
            get => TransformPoint(default);
            set => (_localPosition, Lag) = (Parent?.InverseTransformPoint(value) ?? value, default);
        }

        public Vector3 eulerAngles
        {
            get => new(0, 0, _localDegrees + (Parent?.eulerAngles.z ?? 0));
            set => _localDegrees = value.z - (Parent?.eulerAngles.z ?? 0);
        }

        public void SetParent(Transform p)
        {
            var (place, turn) = (position, eulerAngles);
            Parent?.Children.Remove(this);
            p.Children.Add(this);
            Parent = p;
            (position, eulerAngles) = (place, turn);
            Engine.Reconcile(gameObject);
        }

        public Vector3 TransformVector(Vector3 vector) => Parent?.TransformVector(ToParent(vector)) ?? ToParent(vector);

        public Vector3 TransformPoint(Vector3 position)
        {
            Vector2 flat = (Vector2)_localPosition + Lag + (Vector2)ToParent(position);
            var inParent = new Vector3(flat.x, flat.y, _localPosition.z + position.z);
            return Parent?.TransformPoint(inParent) ?? inParent;
        }

        public Vector3 InverseTransformPoint(Vector3 position)
        {
            var inParent = Parent?.InverseTransformPoint(position) ?? position;
            var scaled = Shape.Rotate((Vector2)inParent - (Vector2)_localPosition - Lag, -_localDegrees);
            return new Vector3(scaled.x / localScale.x, scaled.y / localScale.y, inParent.z - _localPosition.z);
        }

        public Vector3 InverseTransformVector(Vector3 vector) => InverseTransformPoint(position + vector);

        /// <summary>Where a local point is for the physics, which an interpolated transform trails.</summary>
        internal Vector2 ToPhysics(Vector2 point) => (Vector2)TransformPoint(point) - (Parent ?? this).Lag;

        private Vector3 ToParent(Vector3 vector) =>
            Shape.Rotate(new Vector2(vector.x * localScale.x, vector.y * localScale.y), _localDegrees);
    }
}
