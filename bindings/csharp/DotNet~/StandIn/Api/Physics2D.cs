#nullable enable

using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine
{
    // As it starts, it leaves out triggers.
    public struct ContactFilter2D
    {
    }

    public class Physics2D
    {
        private static readonly int[] Found = new int[1024];

        public static Vector2 gravity { get; set; } = new(0, -9.81f);

        public static void SyncTransforms() => Physics.Sync();

        public static void IgnoreCollision(Collider2D collider1, Collider2D collider2, bool ignore)
        {
            _ = ignore ? Physics.Ignored.Add(Pair(collider1, collider2)) : Physics.Ignored.Remove(Pair(collider1, collider2));
            Box2D.world_ignore(collider1.Id, collider2.Id, ignore ? 1 : 0);
            collider1.Refilter();
        }

        public static bool GetIgnoreCollision(Collider2D collider1, Collider2D collider2) => Physics.Ignored.Contains(Pair(collider1, collider2));

        public static void IgnoreLayerCollision(int layer1, int layer2)
        {
            Physics.IgnoredLayers[layer1] |= 1 << layer2;
            Physics.IgnoredLayers[layer2] |= 1 << layer1;
            Physics.Colliders.ForEach(collider => collider.Refilter());
        }

        public static int GetLayerCollisionMask(int layer) => ~Physics.IgnoredLayers[layer];

        // Only for an angle of zero.
        public static int OverlapBox(Vector2 point, Vector2 size, float angle, ContactFilter2D contactFilter, List<Collider2D> results)
        {
            _ = Physics.Ground;
            var box = new Box2D.Box { Min = point - (size / 2), Max = point + (size / 2) };
            var count = Box2D.world_overlap(box, ref Found[0], Found.Length);
            results.Clear();
            for (var i = 0; i < count; i++)
            {
                results.Add(Physics.Colliders[Found[i]]);
            }
            return count;
        }

        private static (int, int) Pair(Collider2D a, Collider2D b) => (Math.Min(a.Id, b.Id), Math.Max(a.Id, b.Id));
    }

    public class Effector2D : Behaviour
    {
        private bool _usesMask = true;
        private LayerMask _mask = ~0;

        public bool useColliderMask { get => _usesMask; set => Set(ref _usesMask, value); }

        public int colliderMask { get => _mask.value; set => Set(ref _mask, value); }

        private protected void Set<T>(ref T field, T value)
        {
            field = value;
            Physics.Reconcile(gameObject);
        }
    }

    public class PlatformEffector2D : Effector2D
    {
        private bool _isOneWay = true;
        private float _offset, _arc = 180;

        public bool useOneWay { get => _isOneWay; set => Set(ref _isOneWay, value); }

        public float rotationalOffset { get => _offset; set => Set(ref _offset, value); }

        public float surfaceArc { get => _arc; set => Set(ref _arc, value); }
    }
}
