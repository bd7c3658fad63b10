#nullable enable

using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>What a 3D surface is baked from.</summary>
    public enum NavGeometry
    {
        /// <summary>Box, sphere, capsule, mesh and terrain colliders.</summary>
        PhysicsColliders,

        /// <summary>The meshes of Mesh Renderers, and terrains.</summary>
        RenderMeshes,
    }

    /// <summary>Bakes a navigation mesh from its scene, and steps its agents in each Update.</summary>
    [AddComponentMenu("Surefoot/Nav Surface 3D")]
    public partial class NavSurface3D : NavSurface
    {
        /// <summary>An area mask that allows everything.</summary>
        public const int AllAreas = -1;

        /// <summary>
        /// The run speed of every profile, in m/s, at which links are crossed and priced. An agent's own speed is set
        /// apart from it, so that changing that takes no bake.
        /// </summary>
        internal const float LinkSpeed = 3.5f;

        /// <summary>A frame of more seconds than this is cut into several steps, or jumps would fall short.</summary>
        private const float LongestStep = 0.034f;

        [Tooltip("Whether to bake colliders, or what is drawn.")]
        public NavGeometry useGeometry;

        [Tooltip("The area of whatever has no Nav Modifier 3D, from 0 to 31.")]
        public int defaultArea;

        [Tooltip("The radius that the surface's own queries use. Each other size of agent costs a bake.")]
        public float agentRadius = 0.5f;

        [Tooltip("The height that the surface's own queries use.")]
        public float agentHeight = 2;

        [Tooltip("The steepest floor that agents walk, in degrees, up to 80.")]
        public float agentSlope = 45;

        [Tooltip("The highest step that agents take.")]
        public float agentClimb = 0.4f;

        [Tooltip("The longest drop from a ledge that is generated. Zero: none.")]
        public float dropHeight;

        [Tooltip("How high a generated jump may rise. Zero: none.")]
        public float jumpHeight;

        [Tooltip("The width of a voxel. Smaller is truer and slower. Zero: a third of each agent's radius.")]
        public float voxelSize;

        [Tooltip("Islands of fewer square metres than this are left out.")]
        public float minRegionArea = 0.25f;

        [Tooltip("Whether every bake runs on another thread. Agents keep their orders until the first is over.")]
        public bool bakeInBackground;

        /// <summary>The profiles of its own queries, by area mask.</summary>
        private Dictionary<int, Profile> _queryProfiles = new();

        /// <summary>Whether there is a mesh to walk on and to query.</summary>
        public bool IsBaked => Graph != null && HasLevel;

        /// <summary>Whether a bake is running on another thread.</summary>
        public bool IsBaking => BakeProgress != null;

        /// <summary>How much of that bake is done, from 0 to 1. Null if there is none.</summary>
        public float? BakeProgress => Graph != null ? BackgroundProgress : null;

        internal override GraphKind Kind => GraphKind.Mesh;

        /// <summary>The settings that go into every agent's profile, as they were at the last bake.</summary>
        internal (float Slope, float Climb, float Drop, float Jump, float Voxel, float Region) Baked { get; private set; }

        // A player is spared the time, since its build has been checked. A mesh without Read/Write can be read only in edit mode.
        internal override bool ChecksSavedBakes => Application.isEditor && MeshBaker.UnreadableMesh(this) == null;

        private protected override bool BakesInBackground => bakeInBackground;

        private protected override bool RebakesInBackground => bakeInBackground;

        /// <summary>
        /// Reads the level, and bakes what has changed on another thread, while agents go on with the mesh as it was.
        /// The result is true once the new mesh is in use, and false if the bake is cancelled or fails.
        /// </summary>
        public Task<bool> RebakeAsync() => RequestBackgroundBake();

        /// <summary>Stops the bake on another thread, and any that waits for it. The mesh stays as it was.</summary>
        public void CancelBake() => CancelBackgroundBake();

        internal override ProfileOptions DescribeDefaultProfile() => DescribeProfile(agentRadius, agentHeight, AllAreas);

        internal ProfileOptions DescribeProfile(float radius, float height, int areaMask, ReadOnlySpan<float> areaCosts = default)
        {
            var fall = Math.Max(Baked.Drop, Baked.Jump);
            var options = new ProfileOptions
            {
                Width = 2 * radius,
                Height = height,
                RunSpeed = LinkSpeed,
                TimeStep = LongestStep,
                MaxSlope = Baked.Slope,
                StepHeight = Baked.Climb,
                JumpHeight = Baked.Jump,
                // With no jump, the library takes an infinite fall to mean that no drops are wanted.
                MaxFall = fall == 0 ? float.PositiveInfinity : fall,
                VoxelSize = Baked.Voxel,
                MinRegionArea = Baked.Region,
                Climbs = true,
            };
            areaCosts.CopyTo(options.AreaCosts);
            for (var area = 0; area < Library.AreaKinds; area++)
            {
                if ((areaMask & (1 << area)) == 0)
                {
                    options.AreaCosts[area] = float.PositiveInfinity;
                }
            }
            return options;
        }

        private protected override void Read(LevelPiece piece) => MeshBaker.Bake(piece, this);

        private protected override bool CanReadScene()
        {
            var mesh = MeshBaker.UnreadableMesh(this);
            if (mesh != null)
            {
                Debug.LogWarning($"The saved bake is kept, since the mesh {mesh.name} cannot be read. To rebake, tick Read/Write in its import settings.", this);
            }
            return mesh == null;
        }

        private protected override void NoteSettings() =>
            Baked = (agentSlope, agentClimb, dropHeight, jumpHeight, voxelSize, minRegionArea);

        private protected override Action RememberOwn()
        {
            var profiles = new Dictionary<int, Profile>(_queryProfiles);
            return () => _queryProfiles = new(profiles);
        }

        // Its own profile is made now, so that the coming bake serves it and the agents that are spawned later.
        private protected override void BeforeCommit(Graph graph)
        {
            foreach (var profile in _queryProfiles.Values)
            {
                if (!profile.IsDisposed)
                {
                    Profiles.Release(profile);
                }
            }
            _queryProfiles.Clear();
            _queryProfiles.Add(AllAreas, Profiles.Acquire(graph, DescribeDefaultProfile()));
        }

        protected virtual void Update()
        {
            var steps = (int)MathF.Ceiling(Time.deltaTime / LongestStep);
            Step(steps, Time.deltaTime / Math.Max(steps, 1));
        }
    }
}
