#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>A surface or a room: something whose geometry is read from the scene, or from a saved bake.</summary>
    internal interface ILevelSource
    {
        TextAsset? SavedBake { get; set; }

        /// <summary>Adds its geometry in the scene to a piece.</summary>
        void Read(LevelPiece piece, NavSurface surface);
    }

    /// <summary>The geometry that a surface or a room has put in a graph.</summary>
    internal sealed class LevelPiece : IDisposable
    {
        /// <summary>Null where tiles will not change, and so share the one group.</summary>
        private readonly List<BakedTilemap>? _tilemaps;

        private LevelPiece(Group group, bool isSaved, bool isLive) => (Group, IsSaved, _tilemaps) = (group, isSaved, isLive ? new() : null);

        public Group Group { get; }

        public bool IsSaved { get; }

        /// <summary>What it was read from.</summary>
        public List<Component> Sources { get; } = new();

        /// <summary>Whether some of that has been destroyed since.</summary>
        public bool HasLostSources => Sources.Exists(source => source == null);

        /// <summary>The box round its geometry. Null if it has none.</summary>
        public Bounds? Bounds => Groups.Select(BoundsOf).Aggregate((all, one) =>
        {
            var both = all ?? one.GetValueOrDefault();
            both.Encapsulate(one ?? both);
            return (all ?? one) == null ? null : both;
        });

        private IEnumerable<Group> Groups => (_tilemaps ?? new()).Select(tilemap => tilemap.Group).Prepend(Group);

        /// <summary>Reads the scene. A live piece can follow its tilemaps, and any other is one group.</summary>
        public static LevelPiece Read(Graph graph, ILevelSource source, NavSurface surface, bool isLive = false)
        {
            var piece = new LevelPiece(graph.CreateGroup(), isSaved: false, isLive);
            source.Read(piece, surface);
            return piece;
        }

        /// <summary>Takes the saved bake if that will do, and otherwise reads the scene.</summary>
        public static LevelPiece Load(Graph graph, ILevelSource source, NavSurface surface)
        {
            try
            {
                if (source.SavedBake is var asset && asset != null)
                {
                    if (!surface.ChecksSavedBakes || !IsStale(source, surface))
                    {
                        return new LevelPiece(graph.AddSaved(asset.bytes), isSaved: true, isLive: false);
                    }
                    Debug.LogWarning($"{NavSurface.StaleBake} The scene is baked instead.", (Component)source);
                }
            }
            catch (SurefootException error)
            {
                Debug.LogWarning($"The saved bake cannot be used, so the scene is baked instead: {error.Message}", (Component)source);
            }
            return Read(graph, source, surface, isLive: true);
        }

        /// <summary>Whether the scene's geometry differs from that of the saved bake. It bakes nothing.</summary>
        public static bool IsStale(ILevelSource source, NavSurface surface)
        {
            if (source.SavedBake == null)
            {
                return false;
            }
            using var graph = surface.NewGraph();
            return graph.AddSaved(source.SavedBake.bytes).Fingerprint != Read(graph, source, surface).Group.Fingerprint;
        }

        public void AddTilemap(Func<Group, BakedTilemap> bake)
        {
            var tilemap = bake(_tilemaps == null ? Group : Group.Graph.CreateGroup());
            _tilemaps?.Add(tilemap);
        }

        /// <summary>Passes on changed tiles. False if it must be read again to have them.</summary>
        public bool TrySetTiles(Tilemap tilemap, List<Vector3Int> cells)
        {
            _tilemaps?.Find(baked => baked.Has(tilemap))?.Update(tilemap, cells);
            // A tilemap that was read, and not baked, is no part of the level.
            return !IsSaved && Sources.Contains(tilemap.GetComponent<TilemapCollider2D>());
        }

        public void Dispose()
        {
            foreach (var group in Groups)
            {
                group.Dispose();
            }
        }

        private static Bounds? BoundsOf(Group group) =>
            group.TryGetBounds(out var min, out var max) ? new Bounds((min + max).ToUnity() / 2, (max - min).ToUnity()) : null;
    }
}
