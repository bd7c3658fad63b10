#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public abstract class Collider2D : Behaviour
    {
        private Vector2 _offset;
        private bool _isTrigger, _usedByEffector;
        private LayerMask _included, _excluded;
        private int _priority;

        /// <summary>In the space of the rigidbody, or with none, of the world.</summary>
        private Shape[] _shapes = Array.Empty<Shape>();
        private Bounds _localBounds;

        /// <summary>Zero for a trigger: nothing here reports those.</summary>
        private IntPtr _handle;
        private IntPtr _bodyHandle;

        private protected Collider2D()
        {
            Id = Physics.Colliders.Count;
            Physics.Colliders.Add(this);
        }

        public Vector2 offset { get => _offset; set => Set(ref _offset, value); }

        public bool isTrigger { get => _isTrigger; set => Set(ref _isTrigger, value); }

        public bool usedByEffector { get => _usedByEffector; set => Set(ref _usedByEffector, value); }

        public LayerMask includeLayers { get => _included; set => Set(ref _included, value); }

        public LayerMask excludeLayers { get => _excluded; set => Set(ref _excluded, value); }

        public int layerOverridePriority { get => _priority; set => Set(ref _priority, value); }

        public Rigidbody2D attachedRigidbody { get; private set; } = null!;

        public CompositeCollider2D composite =>
            this is not CompositeCollider2D && Owner.TryGetComponent<CompositeCollider2D>(out var found) ? found : null!;

#if UNITY_6000_0_OR_NEWER
        public enum CompositeOperation
        {
            None,
            Merge,
        }

        public CompositeOperation compositeOperation => composite is null ? CompositeOperation.None : CompositeOperation.Merge;
#else
        public bool usedByComposite => composite is not null;
#endif

        public int shapeCount => _shapes.Length;

        public Bounds bounds => Pose.Degrees == 0
            ? new Bounds(Pose.Shift + (Vector2)_localBounds.center, _localBounds.size)
            : BoundsOf(_shapes.Select(shape => shape.Map(point => Pose.MultiplyPoint3x4(point), 1)));

        internal int Id { get; }

        /// <summary>In the space of the transform.</summary>
        internal abstract IEnumerable<Shape> LocalShapes { get; }

        /// <summary>What scale does to its radii.</summary>
        private protected virtual float RadiusScale => 1;

        private Matrix4x4 Pose => attachedRigidbody is null ? default : attachedRigidbody.Pose;

        public int GetShapes(PhysicsShapeGroup2D physicsShapeGroup)
        {
            (physicsShapeGroup.localToWorldMatrix, physicsShapeGroup.Shapes) = (Pose, _shapes);
            return _shapes.Length;
        }

        /// <summary>Makes its shapes again if they have changed, which loses their contacts, as in Unity.</summary>
        internal void Rebuild()
        {
            attachedRigidbody = Owner.transform.NearestRigidbody!;
            var isLive = Live && composite is null && attachedRigidbody is not { IsLive: false };
            var shapes = isLive ? LocalShapes.Select(shape => shape.Map(ToBody, RadiusScale)).ToArray() : Array.Empty<Shape>();
            var body = shapes.Length == 0 || isTrigger ? IntPtr.Zero : attachedRigidbody?.Handle ?? Physics.Ground;
            if (body != _bodyHandle || shapes.Length != _shapes.Length || !shapes.Zip(_shapes, (a, b) => a.IsLike(b)).All(same => same))
            {
                Replace(shapes, body);
            }
            Refilter();
        }

        internal void Refilter()
        {
            if (_handle == IntPtr.Zero)
            {
                return;
            }
            var included = includeLayers.value | (attachedRigidbody?.includeLayers.value ?? 0);
            var excluded = excludeLayers.value | (attachedRigidbody?.excludeLayers.value ?? 0);
            var rules = new Box2D.Rules
            {
                Layer = Owner.layer,
                Wanted = (Physics2D.GetLayerCollisionMask(Owner.layer) | included) & ~excluded,
                Rank = (included | excluded) == 0 ? int.MinValue : layerOverridePriority,
            };
            if (usedByEffector && Owner.TryGetComponent<PlatformEffector2D>(out var effector) && effector.enabled)
            {
                if (effector.useColliderMask)
                {
                    (rules.Wanted, rules.Rank) = ((effector.colliderMask | included) & ~excluded, Math.Max(rules.Rank, int.MinValue + 1));
                }
                rules.Up = Shape.Rotate(new Vector2(0, effector.useOneWay ? 1 : 0), Owner.transform.eulerAngles.z + effector.rotationalOffset);
                rules.LeastCosine = MathF.Cos(effector.surfaceArc / 2 * Quaternion.Radians);
            }
            Box2D.collider_set_rules(_handle, rules);
        }

        private protected void Set<T>(ref T field, T value)
        {
            field = value;
            Physics.Reconcile(gameObject);
        }

        private static Bounds BoundsOf(IEnumerable<Shape> shapes) => shapes.Select(shape => shape.Bounds).DefaultIfEmpty().Aggregate((all, one) =>
        {
            all.Encapsulate(one);
            return all;
        });

        private Vector2 ToBody(Vector2 point)
        {
            if (attachedRigidbody is null)
            {
                return transform.TransformPoint(point + offset);
            }
            var body = attachedRigidbody.transform;
            return Shape.Rotate(transform.position - body.position + transform.TransformVector(point + offset), -body.eulerAngles.z);
        }

        private void Replace(Shape[] shapes, IntPtr body)
        {
            if (_handle != IntPtr.Zero)
            {
                Box2D.collider_destroy(_handle);
            }
            (_shapes, _localBounds, _bodyHandle) = (shapes, BoundsOf(shapes), body);
            _handle = body == IntPtr.Zero ? IntPtr.Zero : Box2D.collider_create(body, Id);
            foreach (var shape in shapes.Where(_ => _handle != IntPtr.Zero))
            {
                Box2D.collider_add_shape(_handle, shape.Type == PhysicsShapeType2D.Edges ? 1 : 0, ref shape.Points[0], shape.Points.Length, shape.Radius);
            }
        }
    }
}
