#nullable enable

using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>The geometry of a surface and of its rooms in one graph, and when it is to be read again.</summary>
    internal sealed class Level
    {
        private readonly NavSurface _surface;
        private readonly Graph _graph;
        private readonly Dictionary<ILevelSource, LevelPiece> _pieces = new();
        private readonly Dictionary<Tilemap, List<Vector3Int>> _changedTiles = new();

        /// <summary>The frame of the last reading, until a later one has been looked at for what Destroy took away.</summary>
        private int? _readIn;

        public Level(NavSurface surface, Graph graph) => (_surface, _graph) = (surface, graph);

        /// <summary>Whether <see cref="CatchUp"/> has something to look at.</summary>
        public bool IsBehind => _changedTiles.Count > 0 || _readIn < Time.frameCount;

        public LevelPiece? this[ILevelSource source] => _pieces.GetValueOrDefault(source);

        public void Add(ILevelSource source) => (_pieces[source], _readIn) = (LevelPiece.Load(_graph, source, _surface), Time.frameCount);

        public void Remove(ILevelSource source)
        {
            if (_pieces.Remove(source, out var piece))
            {
                piece.Dispose();
            }
        }

        /// <summary>The library compares shapes, so the next commit bakes only what differs.</summary>
        public void Reread(ILevelSource source)
        {
            Remove(source);
            (_pieces[source], _readIn) = (LevelPiece.Read(_graph, source, _surface, isLive: true), Time.frameCount);
        }

        public void RereadAll(bool savedToo) =>
            _pieces.Where(entry => savedToo || !entry.Value.IsSaved).Select(entry => entry.Key).ToList().ForEach(Reread);

        public void NoteTiles(Tilemap tilemap, Tilemap.SyncTile[] tiles)
        {
            if (!_changedTiles.TryGetValue(tilemap, out var cells))
            {
                _changedTiles[tilemap] = cells = new List<Vector3Int>();
            }
            cells.AddRange(tiles.Select(tile => tile.position));
        }

        /// <summary>Takes in changed tiles, and colliders that were destroyed just after they were read. True if there were any.</summary>
        public bool CatchUp()
        {
            var (outdated, hasChanged) = (new HashSet<ILevelSource>(), false);
            if (_readIn < Time.frameCount)
            {
                _readIn = null;
                outdated.UnionWith(_pieces.Where(entry => entry.Value.HasLostSources).Select(entry => entry.Key));
            }
            foreach (var (tilemap, cells) in _changedTiles)
            {
                if (SourceOf(tilemap) is { } source && this[source] is { } piece)
                {
                    hasChanged = true;
                    Guarded.Run(tilemap, tilemap => _ = piece.TrySetTiles(tilemap, cells) || outdated.Add(source));
                }
            }
            _changedTiles.Clear();
            outdated.ToList().ForEach(Reread);
            return hasChanged || outdated.Count > 0;
        }

        private ILevelSource? SourceOf(Tilemap tilemap) =>
            tilemap == null || !tilemap.gameObject.activeInHierarchy || !tilemap.TryGetComponent<TilemapCollider2D>(out var collider) || !collider.enabled ? null
            : NavComponent.OwnerOf(tilemap) is { } owner ? owner as ILevelSource
            : _surface.IsInScope(tilemap) ? _surface
            : null;
    }
}
