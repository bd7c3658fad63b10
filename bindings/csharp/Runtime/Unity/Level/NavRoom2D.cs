#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Bakes the colliders on and under it as one piece, which joins the surface when it is enabled and leaves when
    /// it is disabled. Only what is near is baked again, and agents carry on.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Room 2D")]
    [DisallowMultipleComponent]
    public sealed class NavRoom2D : NavPart, ILevelSource
    {
        [Tooltip("How far above its highest collider a confined agent may go, for a room with no ceiling.")]
        public float headroom = 5;

        [Tooltip("A bake made with Save Bake. With one, the room joins quickly, if it lies where it was baked.")]
        public TextAsset? savedBake;

        /// <summary>The surface that has its geometry, and how many bakes that had published before.</summary>
        private (NavSurface Surface, int Commits)? _joined;
        private (int Commits, Bounds? Box)? _measured;

        /// <summary>Whether agents can walk in it: it is on a surface, and its bake is over.</summary>
        public bool IsBaked => _joined is var (surface, commits) && surface.Commits > commits;

        /// <summary>Whether the geometry in use came from <see cref="savedBake"/>.</summary>
        public bool UsesSavedBake => Piece?.IsSaved ?? false;

        TextAsset? ILevelSource.SavedBake { get => savedBake; set => savedBake = value; }

        /// <summary>The box that confines an agent. Null while the room is empty, or on no surface.</summary>
        internal Bounds? Bounds
        {
            get
            {
                if (_joined is var (surface, _) && _measured?.Commits != surface.Commits)
                {
                    var above = new Vector2(0, headroom);
                    _measured = (surface.Commits, Piece?.Bounds is { } box ? new Bounds((Vector2)box.center + (above / 2), (Vector2)box.size + above) : null);
                }
                return _measured?.Box;
            }
        }

        internal override bool IsGeometry => true;

        internal override bool OwnsColliders => true;

        private LevelPiece? Piece => _joined?.Surface.Level?[this];

        void ILevelSource.Read(LevelPiece piece, NavSurface surface) =>
            ColliderBaker.Bake(piece, GetComponentsInChildren<Collider2D>(), (NavSurface2D)surface, this);

        internal override bool MustWait(NavSurface surface) => surface.IsBusy;

        internal override GraphObject Create(NavSurface surface, Graph graph) => LevelPiece.Read(graph, this, surface).Group;

        internal override void Attach(NavSurface surface, Graph graph)
        {
            surface.Level!.Add(this);
            _joined = (surface, surface.Commits);
            surface.MarkGeometryChanged();
        }

        internal override void Detach(bool forGood)
        {
            _joined?.Surface.Level?.Remove(this);
            _joined?.Surface.MarkGeometryChanged();
            (_joined, _measured) = (null, null);
        }
    }
}
