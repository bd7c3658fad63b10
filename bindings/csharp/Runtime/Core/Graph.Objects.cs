#nullable enable

using System;
using System.Numerics;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    public sealed unsafe partial class Graph
    {
        /// <summary>
        /// Creates a profile. Each new shape or ability costs a bake, so share one among agents of a kind.
        /// </summary>
        public Profile CreateProfile(ProfileOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootProfile handle;
            Check(surefoot_profile_create(Handle, &raw, &handle));
            return new Profile(this, handle.id);
        }

        /// <summary>Creates an agent. It can be given orders before the first commit.</summary>
        public Agent CreateAgent(Profile profile, AgentOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootAgent handle;
            Check(surefoot_agent_create(Handle, NotNull(profile, nameof(profile)).Handle, &raw, &handle));
            return new Agent(this, handle.id, profile) { SavedTag = raw.tag };
        }

        /// <summary>Creates an empty group of geometry, such as a room.</summary>
        public Group CreateGroup()
        {
            SurefootGroup handle;
            Check(surefoot_group_create(Handle, 0, &handle));
            return new Group(this, handle.id);
        }

        /// <summary>Creates a link with two or more stops. It leads from each stop to every later one.</summary>
        public Link CreateLink(LinkOptions options, ReadOnlySpan<Vector3> stops)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootLink handle;
            fixed (Vector3* first = stops)
            {
                Check(surefoot_link_create(Handle, &raw, (SurefootVec3*)first, (uint)stops.Length, &handle));
            }
            return new Link(this, handle.id) { SavedTag = raw.tag };
        }

        /// <summary>Creates an obstacle, such as a closed door. Routes through it are planned again.</summary>
        public Obstacle CreateObstacle(ObstacleOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootObstacle handle;
            Check(surefoot_obstacle_create(Handle, &raw, &handle));
            return new Obstacle(this, handle.id) { SavedTag = raw.tag };
        }

        /// <summary>Creates an area, which each profile prices or bans by its kind.</summary>
        public Area CreateArea(AreaOptions options)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootArea handle;
            Check(surefoot_area_create(Handle, &raw, &handle));
            return new Area(this, handle.id) { SavedTag = raw.tag };
        }

        /// <summary>Creates a moving platform. The middle of its top goes straight from stop to stop.</summary>
        public Platform CreatePlatform(PlatformOptions options, ReadOnlySpan<Vector3> stops)
        {
            var raw = NotNull(options, nameof(options)).Raw;
            SurefootPlatform handle;
            fixed (Vector3* first = stops)
            {
                Check(surefoot_platform_create(Handle, &raw, (SurefootVec3*)first, (uint)stops.Length, &handle));
            }
            return new Platform(this, handle.id) { SavedTag = raw.tag };
        }

        /// <summary>Creates something to approach or to watch for, such as the player.</summary>
        public Target CreateTarget(Vector3 position) => CreateTarget(position, 0);

        /// <summary>The same, with a <see cref="GraphObject.SavedTag"/>.</summary>
        public Target CreateTarget(Vector3 position, ulong savedTag)
        {
            SurefootTarget handle;
            Check(surefoot_target_create(Handle, position, savedTag, &handle));
            return new Target(this, handle.id) { SavedTag = savedTag };
        }

        /// <summary>Creates a list of waypoints, which many agents may share.</summary>
        public Waypoints CreateWaypoints(ReadOnlySpan<Vector3> points) => CreateWaypoints(points, 0);

        /// <summary>The same, with a <see cref="GraphObject.SavedTag"/>.</summary>
        public Waypoints CreateWaypoints(ReadOnlySpan<Vector3> points, ulong savedTag)
        {
            SurefootWaypoints handle;
            fixed (Vector3* first = points)
            {
                Check(surefoot_waypoints_create(Handle, (SurefootVec3*)first, (uint)points.Length, savedTag, &handle));
            }
            return new Waypoints(this, handle.id) { SavedTag = savedTag };
        }
    }
}
