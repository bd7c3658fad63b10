#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A transform's origin and scaled axes in the world, read once for many points.</summary>
    internal readonly struct Basis
    {
        private readonly Vector3 _origin;

        public Basis(Transform transform)
        {
            _origin = transform.position;
            X = transform.TransformVector(new Vector3(1, 0, 0));
            Y = transform.TransformVector(new Vector3(0, 1, 0));
            Z = transform.TransformVector(new Vector3(0, 0, 1));
        }

        public Vector3 X { get; }

        public Vector3 Y { get; }

        public Vector3 Z { get; }

        /// <summary>How it scales volumes. Negative for a mirror image.</summary>
        public float Determinant => Vector3.Dot(Vector3.Cross(X, Y), Z);

        public Vector3 ToWorld(Vector3 point) => _origin + (point.x * X) + (point.y * Y) + (point.z * Z);
    }
}
