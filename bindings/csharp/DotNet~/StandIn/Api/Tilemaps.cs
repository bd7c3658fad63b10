#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }

        public int y { get; set; }

        public int z { get; set; }
    }

    public struct BoundsInt
    {
        public Vector3Int min { get; set; }

        public Vector3Int size { get; set; }
    }

    // Its cells are unit squares.
    public class GridLayout : Behaviour
    {
        public enum CellLayout
        {
            Rectangle,
        }

        public CellLayout cellLayout => CellLayout.Rectangle;

        public Vector3 cellSize => new(1, 1, 0);

        public Vector3 cellGap => Vector3.zero;

        public Vector3 CellToWorld(Vector3Int cellPosition) => transform.TransformPoint(new Vector2(cellPosition.x, cellPosition.y));
    }
}

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject
    {
    }

    public class Tile : TileBase
    {
        public enum ColliderType
        {
            None,
            Sprite,
            Grid,
        }

        public Sprite? sprite { get; set; }

        public ColliderType colliderType { get; set; } = ColliderType.Sprite;
    }

    public sealed class Tilemap : GridLayout
    {
        internal readonly Dictionary<(int X, int Y), Tile> Tiles = new();

        public static event Action<Tilemap, SyncTile[]>? tilemapTileChanged;

        public Vector3 tileAnchor => new(0.5f, 0.5f, 0);

        // As in Unity, it grows with the tiles and does not shrink.
        public BoundsInt cellBounds { get; private set; }

        public void SetTile(Vector3Int position, TileBase? tile)
        {
            Tiles.Remove((position.x, position.y));
            if (tile is Tile plain)
            {
                var (min, size) = cellBounds.size.z == 0 ? (position, default) : (cellBounds.min, cellBounds.size);
                var low = new Vector3Int(Math.Min(min.x, position.x), Math.Min(min.y, position.y), 0);
                var (right, top) = (Math.Max(min.x + size.x, position.x + 1), Math.Max(min.y + size.y, position.y + 1));
                cellBounds = new BoundsInt { min = low, size = new Vector3Int(right - low.x, top - low.y, 1) };
                Tiles.Add((position.x, position.y), plain);
            }
            if (TryGetComponent<TilemapCollider2D>(out var collider))
            {
                TilemapCollider2D.Changed.Add(collider);
            }
            tilemapTileChanged?.Invoke(this, new[] { new SyncTile { position = position } });
        }

        public Tile.ColliderType GetColliderType(Vector3Int position) =>
            Tiles.GetValueOrDefault((position.x, position.y))?.colliderType ?? Tile.ColliderType.None;

        public Sprite? GetSprite(Vector3Int position) => Tiles.GetValueOrDefault((position.x, position.y))?.sprite;

        // No tile is turned or scaled.
        public Matrix4x4 GetTransformMatrix(Vector3Int position) => default;

        public struct SyncTile
        {
            public Vector3Int position { get; internal set; }
        }
    }

    [RequireComponent(typeof(Tilemap))]
    public sealed class TilemapCollider2D : Collider2D
    {
        /// <summary>Those whose tiles have changed, and which will follow at the end of the frame.</summary>
        internal static readonly HashSet<TilemapCollider2D> Changed = new();

        private Shape[] _cells = Array.Empty<Shape>();

        internal override IEnumerable<Shape> LocalShapes => _cells;

        public void ProcessTilemapChanges()
        {
            if (Changed.Remove(this) && !Destroyed)
            {
                Set(ref _cells, GetComponent<Tilemap>().Tiles.SelectMany(entry => ShapesOf(entry.Key, entry.Value)).ToArray());
            }
        }

        internal static void ProcessAllChanges()
        {
            while (Changed.Count > 0)
            {
                Changed.First().ProcessTilemapChanges();
            }
        }

        private static IEnumerable<Shape> ShapesOf((int X, int Y) cell, Tile tile)
        {
            var middle = new Vector2(cell.X + 0.5f, cell.Y + 0.5f);
            if (tile.colliderType == Tile.ColliderType.Grid)
            {
                yield return Shape.Box(middle, Vector2.one, 0);
            }
            else if (tile is { colliderType: Tile.ColliderType.Sprite, sprite: { } sprite })
            {
                yield return new Shape(PhysicsShapeType2D.Polygon, 0, sprite.Outline).Map(point => point + middle, 1);
            }
        }
    }
}
