#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Surefoot.Unity
{
    /// <summary>Chooses which 2D colliders are level, and turns them into geometry.</summary>
    internal static class ColliderBaker
    {
        /// <summary>
        /// A one-way effector whose up has less than this of the world's is a gate, and is baked as solid.
        /// </summary>
        private const float LeastUpright = 0.5f;

        /// <summary>A kinematic body no larger than this, in metres, is a character, unless it lies flat.</summary>
        private const float LargestCharacter = 2.5f;

        /// <summary>
        /// Bakes the colliders that belong to a room, or with no room, those that belong to no component.
        /// </summary>
        public static void Bake(LevelPiece piece, IEnumerable<Collider2D> colliders, NavSurface2D surface, NavRoom2D? room)
        {
            var own = colliders.Where(collider => collider.enabled && NavComponent.OwnerOf(collider) == room).ToArray();
            foreach (var tilemap in own.OfType<TilemapCollider2D>())
            {
                // Tiles set in this frame would otherwise wait for LateUpdate.
                tilemap.ProcessTilemapChanges();
            }
            piece.Sources.AddRange(own);
            var solids = surface.Filter.Admit(Array.FindAll(own, collider => !surface.IsFloor(collider) && IsSolid(collider, surface)));
            foreach (var collider in solids.Concat(own.Where(collider => surface.IsFloor(collider) && !collider.IsInComposite() && !Moves(collider))))
            {
                Guarded.Run(collider, collider => Add(piece, collider, RoleOf(collider, surface), surface.Kind));
            }
        }

        public static bool IsOneWay(Collider2D collider) =>
            collider.usedByEffector && collider.TryGetComponent<PlatformEffector2D>(out var effector) &&
            effector.enabled && effector.useOneWay &&
            MathF.Cos((collider.transform.eulerAngles.z + effector.rotationalOffset) * MathF.PI / 180) > LeastUpright;

        private static void Add(LevelPiece piece, Collider2D collider, ShapeRole role, GraphKind kind)
        {
            if (BakedTilemap.TilemapsOf(collider) is { Length: > 0 } tilemaps)
            {
                piece.AddTilemap(group => new BakedTilemap(group, collider, tilemaps, role, mayBeGrid: kind == GraphKind.Side));
            }
            else
            {
                new ShapeWriter(piece.Group, role).Add(collider);
            }
        }

        private static ShapeRole RoleOf(Collider2D collider, NavSurface2D surface) =>
            surface.IsFloor(collider) ? ShapeRole.Floor
            : surface.Kind == GraphKind.Side && IsOneWay(collider) ? ShapeRole.OneWay
            : ShapeRole.Solid;

        private static bool IsSolid(Collider2D collider, NavSurface2D surface) =>
            !collider.isTrigger && surface.layers.Holds(collider) && !collider.IsInComposite() && !Moves(collider);

        private static bool Moves(Collider2D collider)
        {
            var body = collider.attachedRigidbody;
            return body == null ? collider.IsPlayer()
                : body.bodyType == RigidbodyType2D.Dynamic || body.IsPlayer() || (body.bodyType == RigidbodyType2D.Kinematic && IsCharacter(collider, body));
        }

        private static bool IsCharacter(Collider2D collider, Rigidbody2D body)
        {
            static bool IsSmall(Vector2 size) => Math.Max(size.x, size.y) <= LargestCharacter;
            var bounds = collider.bounds;
            if (collider is TilemapCollider2D or CompositeCollider2D || collider.usedByEffector || !IsSmall(bounds.size))
            {
                return false;
            }
            foreach (var part in BodyShape.SolidColliders(body.gameObject))
            {
                bounds.Encapsulate(part.bounds);
            }
            return IsSmall(bounds.size) && bounds.size.x <= 2 * bounds.size.y;
        }
    }
}
