#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The shape of a <see cref="NavObstacle3D"/>.</summary>
    public enum NavObstacleShape
    {
        /// <summary>An upright cylinder.</summary>
        Capsule,

        /// <summary>A box, at any yaw.</summary>
        Box,
    }

    /// <summary>
    /// Something that agents steer round, and that cuts a hole in the mesh for paths to go round. The colliders on and
    /// under it are not baked.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Obstacle 3D")]
    public sealed class NavObstacle3D : NavVolume3D
    {
        [Tooltip("A box, or an upright cylinder as wide as the box's wider side.")]
        public NavObstacleShape shape = NavObstacleShape.Box;

        [Tooltip("Whether it cuts a hole in the mesh. If not, agents only steer round it.")]
        public bool carving = true;

        [Tooltip("Whether it carves only once it has stood still for 0.5 s. If not, the hole follows it.")]
        public bool carveOnlyStationary = true;

        /// <summary>Half of its width, in local space.</summary>
        public float radius
        {
            get => Math.Max(size.x, size.z) / 2;
            set => size = new Vector3(2 * value, size.y, 2 * value);
        }

        /// <summary>Its height, in local space.</summary>
        public float height
        {
            get => size.y;
            set => size.y = value;
        }

        internal override bool OwnsColliders => true;

        internal override bool IsRound => shape == NavObstacleShape.Capsule;

        private protected override (int, int) Kind => ((int)shape, (int)WhenToCarve);

        private Carving WhenToCarve => !carving ? Carving.Never : carveOnlyStationary ? Carving.WhenStill : Carving.Always;

        private protected override GraphObject Create(Graph graph, UprightBox box) => graph.CreateObstacle(new ObstacleOptions
        {
            Min = box.Min,
            Max = box.Max,
            Yaw = box.Yaw,
            Form = IsRound ? VolumeForm.Cylinder : VolumeForm.Box,
            Carving = WhenToCarve,
        });

        private protected override void Move(UprightBox box) => ((Obstacle)Native!).Move(box.Min, box.Max, box.Yaw);
    }
}
