#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Chooses what in a scene is 3D level, and in what area.</summary>
    internal static class MeshBaker
    {
        public static void Bake(LevelPiece piece, NavSurface3D surface)
        {
            piece.Sources.AddRange(Sources(surface).Where(source => IsLevel(source, surface)));
            piece.Sources.ForEach(source => Guarded.Run(source, source => Add(source, surface, piece.Group)));
        }

        /// <summary>A mesh of the level that cannot be read now, if there is one.</summary>
        public static Mesh? UnreadableMesh(NavSurface3D surface) => !Application.isPlaying ? null : Sources(surface)
            .Where(source => IsLevel(source, surface) && NavModifier3D.For(source) is not { ignoreFromBuild: true })
            .Select(source => source switch { MeshCollider shape => shape.sharedMesh, MeshFilter filter => filter.sharedMesh, _ => null })
            .FirstOrDefault(mesh => mesh != null && !mesh.isReadable);

        private static IEnumerable<Component> Sources(NavSurface3D surface) => surface.useGeometry == NavGeometry.PhysicsColliders
            ? surface.FindInScope<Collider>().Where(collider => collider.enabled && !collider.isTrigger)
            : surface.FindInScope<MeshFilter>()
                .Where(filter => filter.TryGetComponent<MeshRenderer>(out var renderer) && renderer.enabled)
                .Concat<Component>(surface.FindInScope<Terrain>().Where(terrain => terrain.enabled));

        private static bool IsLevel(Component source, NavSurface surface) =>
            surface.layers.Holds(source) && NavComponent.OwnerOf(source) == null && !source.IsPlayer() &&
            Array.TrueForAll(source.GetComponentsInParent<Rigidbody>(), body => body.isKinematic && !IsCharacter(body));

        private static bool IsCharacter(Rigidbody body) => body.IsPlayer() || body.TryGetComponent<CapsuleCollider>(out _);

        private static void Add(Component source, NavSurface3D surface, Group group)
        {
            var modifier = NavModifier3D.For(source);
            if (modifier is { ignoreFromBuild: true })
            {
                return;
            }
            var area = modifier is { overrideArea: true } ? modifier.area : surface.defaultArea;
            var writer = new TriangleWriter(group, source.transform, Conversions.AreaKind(area, modifier is not { walkable: false }));
            // Any other collider, such as a character controller or a wheel, belongs to something that moves.
            switch (source)
            {
                case BoxCollider box: writer.AddBox(box.center, box.size); break;
                case SphereCollider sphere: writer.AddSphere(sphere.center, sphere.radius); break;
                case CapsuleCollider capsule: writer.AddCapsule(capsule.center, capsule.radius, capsule.height, capsule.direction); break;
                case MeshCollider shape when shape.sharedMesh != null: writer.AddMesh(shape.sharedMesh); break;
                case MeshFilter filter when filter.sharedMesh != null: writer.AddMesh(filter.sharedMesh); break;
                case TerrainCollider ground when ground.terrainData != null: writer.AddTerrain(ground.terrainData); break;
                case Terrain terrain when terrain.terrainData != null: writer.AddTerrain(terrain.terrainData); break;
            }
        }
    }
}
