#nullable enable

using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Moves a character over a <see cref="NavSurface3D"/>, round other agents and obstacles. A change to any field
    /// is seen by the next call or frame.
    /// </summary>
    [AddComponentMenu("Surefoot/Nav Agent 3D")]
    public partial class NavAgent3D : NavAgent
    {
        /// <summary>The share of its speed at which it patrols.</summary>
        private const float WalkShare = 0.5f;

        [Tooltip("How far it keeps from walls and others, whatever its scale. Each size costs a bake.")]
        public float radius = 0.5f;

        [Tooltip("The head room that it needs, whatever its scale.")]
        public float height = 2;

        [Tooltip("How far its pivot is above its feet, whatever its scale.")]
        public float baseOffset;

        [Tooltip("Its top speed, in m/s. It patrols at half of this.")]
        public float speed = 3.5f;

        [Tooltip("How fast it turns, in degrees a second.")]
        public float angularSpeed = 120;

        [Tooltip("How fast its velocity changes, in m/s². Infinity: at once.")]
        public float acceleration = 8;

        [Tooltip("It has arrived when this much of its path is left.")]
        public float stoppingDistance;

        [Tooltip("Whether it slows so as to stop at its destination.")]
        public bool autoBraking = true;

        [Tooltip("Whether it steers round others. They steer round it either way.")]
        public bool avoidsOthers = true;

        [Tooltip("From 0 to 99. Of two agents, the one with the greater number gives way.")]
        public int avoidancePriority = 50;

        [Tooltip("Whether it crosses links by itself. If not, it waits on each for CompleteOffMeshLink.")]
        public bool autoTraverseOffMeshLink = true;

        [Tooltip("A bit for each area that it may enter. -1: all of them.")]
        public int areaMask = NavSurface3D.AllAreas;

        [NonSerialized] private float[]? _areaCosts;
        [NonSerialized] private int _costChanges;

        // What the native agent was last told. To change the first, it is replaced.
        private (float, float, float, int, int, (float, float, float, float, float, float))? _toldProfile;
        private (float, bool, bool, int, bool)? _toldHandling;
        private float? _toldSpeed;

        /// <summary>It began to cross a link: of what kind, and which if it was placed by hand.</summary>
        public event Action<LinkKind, NavLink3D?>? LinkStarted;

        internal override bool Is3D => true;

        /// <summary>Multiplies the cost of walking in an area, until the agent is disabled. It is 1 or more.</summary>
        public void SetAreaCost(int areaIndex, float areaCost)
        {
            if (!(areaCost >= 1))
            {
                throw new ArgumentOutOfRangeException(nameof(areaCost), $"An area's cost must be at least 1, but is {areaCost}.");
            }
            if (GetAreaCost(areaIndex) != areaCost)
            {
                _areaCosts ??= new ProfileOptions().AreaCosts.ToArray();
                _areaCosts[areaIndex] = areaCost;
                _costChanges++;
            }
        }

        /// <summary>What <see cref="SetAreaCost"/> has set, or else 1.</summary>
        public float GetAreaCost(int areaIndex)
        {
            var area = Conversions.AreaKind(areaIndex);
            return _areaCosts?[area] ?? 1;
        }

        internal override (ProfileOptions Profile, Vector3 Feet) Describe(NavSurface surface)
        {
            var options = ((NavSurface3D)surface).DescribeProfile(radius, height, areaMask, _areaCosts);
            options.Acceleration = acceleration;
            ConfigureProfile(options);
            return (options, Feet);
        }

        internal override bool MustWait(NavSurface surface) => surface.MustWaitFor(Describe(surface).Profile);

        internal override void Attach(NavSurface surface, Graph graph)
        {
            (_toldProfile, _toldHandling, _toldSpeed) = (ProfileFields((NavSurface3D)surface), null, null);
            var (profile, feet) = Describe(surface);
            var agent = CreateNative(surface, graph, profile, new AgentOptions { Position = feet.ToNative(), BuiltInMover = true });
            _body ??= new MeshBody(this, feet);
            agent.LinkStarted += (kind, link) => LinkStarted?.Invoke(kind, link?.Tag as NavLink3D);
            Resume(agent);
            NoticeChanges();
        }

        // Each change is noted before it is passed on, so that a bad value is reported once.
        private protected override void NoticeChanges()
        {
            if (Surface is NavSurface3D surface && _toldProfile is { } told && !told.Equals(ProfileFields(surface)) && !isOnOffMeshLink)
            {
                _toldProfile = null;
                Refresh();
            }
            if (Current is not { } agent)
            {
                return;
            }
            if (_toldSpeed?.Equals(speed) != true)
            {
                _toldSpeed = speed;
                agent.SetSpeed(speed);
                agent.SetGaitSpeeds(WalkShare * speed, speed);
            }
            var handling = (stoppingDistance, autoBraking, avoidsOthers, avoidancePriority, autoTraverseOffMeshLink);
            if (_toldHandling?.Equals(handling) != true)
            {
                _toldHandling = handling;
                agent.SetHandling(new HandlingOptions
                {
                    StoppingDistance = stoppingDistance,
                    Brakes = autoBraking,
                    Avoids = avoidsOthers,
                    Priority = avoidancePriority,
                    GameCrossesLinks = !autoTraverseOffMeshLink,
                });
            }
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            (_body, _areaCosts, _toldProfile, isStopped) = (null, null, null, false);
        }

        // It finds what has changed by itself, and most changes need no new native agent.
        protected override void OnValidate()
        {
        }

        private (float, float, float, int, int, (float, float, float, float, float, float)) ProfileFields(NavSurface3D surface) =>
            (radius, height, acceleration, areaMask, _costChanges, surface.Baked);
    }
}
