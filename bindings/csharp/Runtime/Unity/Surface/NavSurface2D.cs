#nullable enable

using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>Bakes the 2D colliders of its scene as a side view, and steps its agents in each FixedUpdate.</summary>
    [AddComponentMenu("Surefoot/Nav Surface 2D")]
    public class NavSurface2D : NavSurface
    {
        /// <summary>The side of the box, in metres, in which a point finds its floor: twice the snap distance.</summary>
        private const float Neighbourhood = 4;

        private static readonly List<Collider2D> Nearby = new();

        [Tooltip("Whether rooms and new kinds of enemy that join in play are baked on another thread, while agents go on.")]
        public bool bakeInBackground = true;

        internal override GraphKind Kind => GraphKind.Side;

        internal CollisionFilter Filter { get; private set; } = new();

        internal BodySizes Sizes { get; private set; } = new();

        internal OneWayFloors OneWays { get; } = new();

        private protected override bool BakesInBackground => bakeInBackground;

        /// <summary>Whether a collider is ground that is seen from above, and not a solid.</summary>
        internal virtual bool IsFloor(Collider2D collider) => false;

        internal override ProfileOptions DescribeDefaultProfile() => new();

        // Until this, rigidbodies and colliders are where they were before Update moved their transforms.
        internal override void SyncPhysics() => Physics2D.SyncTransforms();

        /// <summary>Whether a point is by a room that has joined, and has yet to be baked.</summary>
        internal bool IsBakingAt(Vector2 point)
        {
            if (!IsLevelChanging)
            {
                return false;
            }
            Physics2D.OverlapBox(point, Neighbourhood * Vector2.one, 0, default(ContactFilter2D), Nearby);
            return Nearby.Exists(collider => NavComponent.OwnerOf(collider) is NavRoom2D { IsBaked: false } room && room.Surface == this);
        }

        private protected override void Read(LevelPiece piece) => ColliderBaker.Bake(piece, FindInScope<Collider2D>(), this, null);

        private protected override void NoteSettings() => OneWays.Clear();

        private protected override void ForgetBodies() => (Filter, Sizes) = (new CollisionFilter(), new BodySizes());

        private protected override bool IsOutdatedByAgents()
        {
            var isOutdated = Filter.IsOutdated;
            if (isOutdated)
            {
                Filter.ForgetLevel();
            }
            return isOutdated;
        }

        protected override void OnEnable()
        {
            base.OnEnable();
            Tilemap.tilemapTileChanged += OnTilesChanged;
        }

        protected override void OnDisable()
        {
            Tilemap.tilemapTileChanged -= OnTilesChanged;
            base.OnDisable();
        }

        protected virtual void FixedUpdate()
        {
            PhysicsStep.Note();
            Step(1, Time.fixedDeltaTime);
        }

        private void OnTilesChanged(Tilemap tilemap, Tilemap.SyncTile[] tiles)
        {
            if (tilemap.TryGetComponent<TilemapCollider2D>(out var collider))
            {
                Level?.NoteTiles(tilemap, tiles);
                OneWays.Forget(collider.IsInComposite() ? collider.composite : collider);
            }
        }
    }
}
