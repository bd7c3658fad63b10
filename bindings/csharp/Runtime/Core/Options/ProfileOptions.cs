#nullable enable

using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>A kind of body and what it can do, in the game's units.</summary>
    public sealed unsafe class ProfileOptions
    {
        internal SurefootProfileOptions Raw;

        /// <summary>Starts from the defaults for a graph with this many units in a metre.</summary>
        public ProfileOptions(float unitsPerMetre = 1)
        {
            Library.Load();
            SurefootProfileOptions defaults;
            Check(surefoot_profile_options_default(&defaults, SizeOf<SurefootProfileOptions>(), unitsPerMetre));
            Raw = defaults;
        }

        /// <summary>Width of the body: on a mesh, twice its radius. Default 0.8 m.</summary>
        public float Width { get => Raw.width; set => Raw.width = value; }

        /// <summary>Height of the body. Default 1.6 m.</summary>
        public float Height { get => Raw.height; set => Raw.height = value; }

        /// <summary>
        /// In side view, the radius of its corners: 0 for a box, and half its width for a capsule or a ball. Default 0.
        /// </summary>
        public float CornerRadius { get => Raw.corner_radius; set => Raw.corner_radius = value; }

        /// <summary>Speed of a patrol. Default 2 m/s.</summary>
        public float WalkSpeed { get => Raw.walk_speed; set => Raw.walk_speed = value; }

        /// <summary>Speed of every other move, and the most that it moves sideways in the air. Default 4 m/s.</summary>
        public float RunSpeed { get => Raw.run_speed; set => Raw.run_speed = value; }

        /// <summary>Speed on ladders. Default 3 m/s.</summary>
        public float ClimbSpeed { get => Raw.climb_speed; set => Raw.climb_speed = value; }

        /// <summary>How fast the game changes the body's speed on the ground. Default infinite: at once.</summary>
        public float Acceleration { get => Raw.acceleration; set => Raw.acceleration = value; }

        /// <summary>The same in the air. Zero means no steering after take-off. Default infinite.</summary>
        public float AirAcceleration { get => Raw.air_acceleration; set => Raw.air_acceleration = value; }

        /// <summary>The steepest floor that it walks, in degrees, up to 80. Default 50.</summary>
        public float MaxSlope { get => Raw.max_slope; set => Raw.max_slope = value; }

        /// <summary>
        /// Whether a flyer takes routes round solids and obstacles, through the air that its body fits. Side view
        /// only. Default false.
        /// </summary>
        public bool AvoidsSolids { get => Raw.avoids_solids != 0; set => Raw.avoids_solids = Flag(value); }

        /// <summary>Whether one-way floors stop such a flyer too, from both sides. Default false.</summary>
        public bool AvoidsOneWays { get => Raw.avoids_one_ways != 0; set => Raw.avoids_one_ways = Flag(value); }

        /// <summary>In side view, how many more times it can jump before it lands. At most 8. Default 0.</summary>
        public int AirJumps { get => (int)Raw.air_jumps; set => Raw.air_jumps = (uint)value; }

        /// <summary>
        /// In side view, the velocity of a jump from a wall that it touches in the air: away from the wall, and upwards.
        /// Default zero: it cannot.
        /// </summary>
        public Vector2 WallJump
        {
            get => new(Raw.wall_jump[0], Raw.wall_jump[1]);
            set => (Raw.wall_jump[0], Raw.wall_jump[1]) = (value.X, value.Y);
        }

        /// <summary>In side view, the speed of a level dash, once in a flight. Default 0: it cannot.</summary>
        public float DashSpeed { get => Raw.dash_speed; set => Raw.dash_speed = value; }

        /// <summary>Seconds that a dash lasts. Default 0.</summary>
        public float DashTime { get => Raw.dash_time; set => Raw.dash_time = value; }

        /// <summary>Multiplies the cost of a flight with a jump in the air: 1 or more, infinite to ban it. Default 1.</summary>
        public float AirJumpCost { get => Raw.air_jump_cost; set => Raw.air_jump_cost = value; }

        /// <summary>The same for a flight with a jump from a wall. Default 1.</summary>
        public float WallJumpCost { get => Raw.wall_jump_cost; set => Raw.wall_jump_cost = value; }

        /// <summary>The same for a flight with a dash. Default 1.</summary>
        public float DashCost { get => Raw.dash_cost; set => Raw.dash_cost = value; }

        /// <summary>The highest step that it walks up or down, even if it cannot jump. Default 0.1 m.</summary>
        public float StepHeight { get => Raw.step_height; set => Raw.step_height = value; }

        /// <summary>How high its feet rise in its strongest jump. Default 0: no generated jumps.</summary>
        public float JumpHeight { get => Raw.jump_height; set => Raw.jump_height = value; }

        /// <summary>The longest drop that it will choose, from take-off to landing. Default infinite.</summary>
        public float MaxFall { get => Raw.max_fall; set => Raw.max_fall = value; }

        /// <summary>Downward acceleration while it rises. Default 25 m/s².</summary>
        public float Gravity { get => Raw.gravity; set => Raw.gravity = value; }

        /// <summary>Gravity while it falls, as a multiple of <see cref="Gravity"/>. Default 1.</summary>
        public float FallGravityScale { get => Raw.fall_gravity_scale; set => Raw.fall_gravity_scale = value; }

        /// <summary>The fastest that it falls. Default infinite.</summary>
        public float TerminalSpeed { get => Raw.terminal_speed; set => Raw.terminal_speed = value; }

        /// <summary>Seconds that it stands still before a jump, for an animation. Default 0.</summary>
        public float JumpWindup { get => Raw.jump_windup; set => Raw.jump_windup = value; }

        /// <summary>Seconds in one of the game's physics steps. Jumps leave a margin for it. Default 0.02.</summary>
        public float TimeStep { get => Raw.time_step; set => Raw.time_step = value; }

        /// <summary>On a mesh, how fast its facing turns, in degrees a second. Default infinite: at once.</summary>
        public float TurnSpeed { get => Raw.turn_speed; set => Raw.turn_speed = value; }

        /// <summary>The width of the voxels that its mesh is baked from. Default 0: a third of the radius.</summary>
        public float VoxelSize { get => Raw.voxel_size; set => Raw.voxel_size = value; }

        /// <summary>Smaller islands are left out of a mesh that is baked from voxels. Default 0.25 m².</summary>
        public float MinRegionArea { get => Raw.min_region_area; set => Raw.min_region_area = value; }

        /// <summary>Whether it uses ladders and climb links. Default false.</summary>
        public bool Climbs { get => Raw.climbs != 0; set => Raw.climbs = Flag(value); }

        /// <summary>Whether it drops through one-way floors. Default false.</summary>
        public bool DropsThrough { get => Raw.drops_through != 0; set => Raw.drops_through = Flag(value); }

        /// <summary>
        /// Whether it walks on walls and ceilings too. A crawler has no generated links. Default false.
        /// </summary>
        public bool Crawls { get => Raw.crawls != 0; set => Raw.crawls = Flag(value); }

        /// <summary>Whether it flies, needing no surface: straight, unless it avoids solids. Default false.</summary>
        public bool Flies { get => Raw.flies != 0; set => Raw.flies = Flag(value); }

        /// <summary>Multiplies the cost in each kind of area: 1 or more, infinite to keep out. Default 1.</summary>
        public Span<float> AreaCosts => MemoryMarshal.CreateSpan(ref Raw.area_costs[0], (int)AREA_KINDS);

        /// <summary>
        /// Multiplies the cost of each <see cref="LinkKind"/>: above 0, infinite to ban it. Default 1.
        /// </summary>
        public Span<float> LinkCosts => MemoryMarshal.CreateSpan(ref Raw.link_costs[0], (int)LINK_KINDS);

        /// <summary>A person on a mesh: 1 m wide and 2 m tall, who takes steps of 0.4 m and slopes of 45°.</summary>
        public static ProfileOptions Person(float unitsPerMetre = 1)
        {
            var options = new ProfileOptions(unitsPerMetre);
            fixed (SurefootProfileOptions* raw = &options.Raw)
            {
                Check(surefoot_profile_options_person(raw, SizeOf<SurefootProfileOptions>(), unitsPerMetre));
            }
            return options;
        }

        /// <summary>Whether every setting is the same in both, so that one profile can serve for the two.</summary>
        public bool Matches(ProfileOptions other) => Bytes().SequenceEqual(NotNull(other, nameof(other)).Bytes());

        private Span<byte> Bytes() => MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref Raw, 1));
    }
}
