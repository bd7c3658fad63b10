#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>
    /// The collider of a tilemap, in a group. While every tile is a whole solid cell it is a tile grid, and a changed
    /// tile is one edit. Otherwise it is its physics shapes, and a change has those read again.
    /// </summary>
    internal sealed class BakedTilemap
    {
        /// <summary>Lengths that differ by less than this, in metres, are the same.</summary>
        private const float Slack = 0.002f;

        /// <summary>A map of more cells than this is taken to be sparse, and its shapes quicker to read.</summary>
        private const long MostCells = 1 << 20;

        /// <summary>The empty cells kept round the map, so that building just outside it is an edit too.</summary>
        private const int Border = 16;

        private static readonly List<Vector2> Outline = new();

        private readonly Collider2D _collider;
        private readonly Tilemap[] _tilemaps;
        private readonly ShapeRole _role;
        private readonly bool _mayBeGrid;
        private readonly Dictionary<Sprite, bool> _fillsCell = new();

        /// <summary>The first cell of the grid, and its columns and rows. Null while it is shapes.</summary>
        private (int X, int Y, int Columns, int Rows)? _grid;

        public BakedTilemap(Group group, Collider2D collider, Tilemap[] tilemaps, ShapeRole role, bool mayBeGrid)
        {
            (Group, _collider, _tilemaps, _role, _mayBeGrid) = (group, collider, tilemaps, role, mayBeGrid);
            Write();
        }

        public Group Group { get; }

        private Tilemap Tiles => _tilemaps[0];

        private Vector2 CellSize => Tiles.CellToWorld(new Vector3Int(1, 1, 0)) - Tiles.CellToWorld(default);

        /// <summary>The tilemaps that give a collider its shapes: its own, or those that a composite has taken over.</summary>
        public static Tilemap[] TilemapsOf(Collider2D collider) => collider switch
        {
            TilemapCollider2D => new[] { collider.GetComponent<Tilemap>() },
            CompositeCollider2D => PartsOf(collider).OfType<TilemapCollider2D>().Select(part => part.GetComponent<Tilemap>()).ToArray(),
            _ => Array.Empty<Tilemap>(),
        };

        public bool Has(Tilemap tilemap) => Array.IndexOf(_tilemaps, tilemap) >= 0;

        public void Update(Tilemap tilemap, List<Vector3Int> cells)
        {
            if (_collider == null || (_grid != null && cells.TrueForAll(TrySet)))
            {
                return;
            }
            if (tilemap.TryGetComponent<TilemapCollider2D>(out var own))
            {
                own.ProcessTilemapChanges();
            }
            Group.Clear();
            Write();
        }

        private static IEnumerable<Collider2D> PartsOf(Collider2D composite) =>
            composite.GetComponentsInChildren<Collider2D>().Where(part => part.enabled && part.IsInComposite() && part.composite == composite);

        private static bool IsNear(Vector2 a, Vector2 b) => Vector2.Distance(a, b) < Slack;

        private void Write()
        {
            _grid = null;
            if (!CanBeGrid() || !TryWriteGrid())
            {
                new ShapeWriter(Group, _role).Add(_collider);
            }
        }

        private bool CanBeGrid()
        {
            if (!_mayBeGrid || _role != ShapeRole.Solid || _collider.shapeCount == 0 || Tiles == null ||
                (_collider is CompositeCollider2D composite && (composite.edgeRadius > 0 || PartsOf(composite).Count() > 1)))
            {
                return false;
            }
            var (size, across) = (Tiles.cellBounds.size, Tiles.CellToWorld(new Vector3Int(1, 0, 0)) - Tiles.CellToWorld(default));
            return Tiles.cellLayout == GridLayout.CellLayout.Rectangle && IsNear(Tiles.cellGap, default) && IsNear(Tiles.tileAnchor, Vector2.one / 2) &&
                IsNear(across, new Vector2(CellSize.x, 0)) && CellSize is { x: > Slack, y: > Slack } &&
                IsNear(_collider.offset, default) && IsNear(Tiles.GetComponent<TilemapCollider2D>().offset, default) &&
                size.z == 1 && Tiles.cellBounds.min.z == 0 && (long)size.x * size.y <= MostCells;
        }

        private bool TryWriteGrid()
        {
            // The library joins tiles in blocks that count from the first cell. These stay put as the map grows.
            static int Start(int least) => (int)Math.Floor((double)(least - Border) / Border) * Border;
            var (min, size) = (Tiles.cellBounds.min, Tiles.cellBounds.size);
            var (left, bottom) = (Start(min.x), Start(min.y));
            var (columns, rows) = (min.x + size.x + Border - left, min.y + size.y + Border - bottom);
            var kinds = new TileKind[columns * rows];
            for (var i = 0; i < size.x * size.y; i++)
            {
                var cell = new Vector3Int(min.x + (i % size.x), min.y + (i / size.x), 0);
                if (KindOf(cell) is not { } kind)
                {
                    return false;
                }
                kinds[((cell.y - bottom) * columns) + cell.x - left] = kind;
            }
            var origin = PhysicsShapes.OnGrid(Tiles.CellToWorld(new Vector3Int(left, bottom, 0)));
            var step = Tiles.transform.TransformVector(Tiles.cellSize);
            Group.Graph.AddTiles(new TileOptions { Origin = origin.ToNative(), CellWidth = step.x, CellHeight = step.y, Columns = columns }, kinds, Group);
            _grid = (left, bottom, columns, rows);
            return true;
        }

        private bool TrySet(Vector3Int cell)
        {
            var (x, y, columns, rows) = _grid!.Value;
            if (cell.z != 0 || cell.x < x || cell.y < y || cell.x >= x + columns || cell.y >= y + rows || KindOf(cell) is not { } kind)
            {
                return false;
            }
            var middle = (Vector2)Tiles.CellToWorld(cell) + (CellSize / 2);
            Group.Graph.SetTiles(middle.ToNative(), 1, stackalloc[] { kind }, Group);
            return true;
        }

        /// <summary>Null for a tile that fills part of its cell, or more than it.</summary>
        private TileKind? KindOf(Vector3Int cell)
        {
            var type = Tiles.GetColliderType(cell);
            if (type == Tile.ColliderType.None)
            {
                return TileKind.Empty;
            }
            if (type == Tile.ColliderType.Sprite && !FillsCell(Tiles.GetSprite(cell)))
            {
                return null;
            }
            // A tile may be mirrored or turned, if that leaves its corners where a cell's are.
            var (matrix, half) = (Tiles.GetTransformMatrix(cell), (Vector2)Tiles.cellSize / 2);
            return IsNear(matrix.MultiplyPoint3x4(default), default) && IsCorner(matrix.MultiplyPoint3x4(half)) &&
                IsCorner(matrix.MultiplyPoint3x4(new Vector2(-half.x, half.y))) ? TileKind.Solid : null;
        }

        private bool FillsCell(Sprite? sprite)
        {
            if (sprite == null)
            {
                return false;
            }
            if (!_fillsCell.TryGetValue(sprite, out var fills))
            {
                _fillsCell[sprite] = fills = sprite.GetPhysicsShapeCount() == 1 && sprite.GetPhysicsShape(0, Outline) == 4 && Outline.TrueForAll(IsCorner);
            }
            return fills;
        }

        private bool IsCorner(Vector2 point) => IsNear(new Vector2(Math.Abs(point.x), Math.Abs(point.y)), (Vector2)Tiles.cellSize / 2);
    }
}
