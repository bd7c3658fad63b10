#nullable enable

using System;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    // There is no 3D physics here: these only hold what a bake reads.
    public enum PrimitiveType
    {
        Capsule = 1,
        Cube = 3,
    }

    public class Rigidbody : Component
    {
        public bool isKinematic { get; set; }
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;

        public bool isTrigger { get; set; }
    }

    public class BoxCollider : Collider
    {
        public Vector3 center { get; set; }

        public Vector3 size { get; set; } = Vector3.one;
    }

    public class SphereCollider : Collider
    {
        public Vector3 center { get; set; }

        public float radius { get; set; } = 0.5f;
    }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }

        public float radius { get; set; } = 0.5f;

        public float height { get; set; } = 2;

        public int direction { get; set; } = 1;
    }

    public class MeshCollider : Collider
    {
        public Mesh? sharedMesh { get; set; }
    }

    public class TerrainCollider : Collider
    {
        public TerrainData? terrainData { get; set; }
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData? terrainData { get; set; }
    }

    public sealed class MeshFilter : Component
    {
        public Mesh? sharedMesh { get; set; }
    }

    public class Material : Object
    {
        public Color color { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;

        public Material material { get; } = new();
    }

    public class MeshRenderer : Renderer
    {
    }

    public class SkinnedMeshRenderer : Renderer
    {
    }

    // As in Unity, its arrays are copies.
    public sealed class Mesh : Object
    {
        private Vector3[] _vertices = Array.Empty<Vector3>();
        private int[] _triangles = Array.Empty<int>();

        public bool isReadable { get; private set; } = true;

        public Vector3[] vertices { get => Copy(_vertices); set => _vertices = value; }

        public int[] triangles { get => Copy(_triangles); set => _triangles = value; }

        public void UploadMeshData(bool markNoLongerReadable) => isReadable = !markNoLongerReadable;

        private T[] Copy<T>(T[] items) => isReadable || !Engine.Playing ? items.ToArray() : Array.Empty<T>();
    }

    // Its samples are set and read whole, and are indexed by z and then x.
    public sealed class TerrainData : Object
    {
        private float[,]? _heights;
        private bool[,]? _holes;

        public int heightmapResolution { get; set; } = 33;

        public Vector3 size { get; set; }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) => _heights ?? new float[height, width];

        public void SetHeights(int xBase, int yBase, float[,] heights) => _heights = heights;

        public bool[,] GetHoles(int xBase, int yBase, int width, int height)
        {
            var ground = new bool[height, width];
            for (var i = 0; i < ground.Length; i++)
            {
                ground[i / width, i % width] = _holes?[i / width, i % width] ?? true;
            }
            return ground;
        }

        public void SetHoles(int xBase, int yBase, bool[,] holes) => _holes = holes;
    }
}
