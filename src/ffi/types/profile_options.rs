//! The options of a profile.

use super::*;
use crate::ProfileOptions;
use crate::ffi::failure::Result;
use crate::ffi::input::Incoming;

/// A kind of body and what it can do, in the game's units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SurefootProfileOptions {
    /// The caller's `sizeof` this struct.
    pub size: u32,
    /// Width of the body: in side view a box that does not rotate, on a mesh twice the radius of a
    /// cylinder, which may be zero. Default 0.8 m.
    pub width: f32,
    /// Height of the body. Default 1.6 m.
    pub height: f32,
    /// Speed of a patrol. Default 2 m/s.
    pub walk_speed: f32,
    /// Speed of every other move, and the most that it moves sideways in the air. Default 4 m/s.
    pub run_speed: f32,
    /// Speed on ladders. Default 3 m/s.
    pub climb_speed: f32,
    /// How fast the game changes the body's speed on the ground. Default infinite: at once.
    pub acceleration: f32,
    /// The same in the air. Zero means no steering after take-off. Default infinite.
    pub air_acceleration: f32,
    /// The steepest floor that it walks, in degrees, up to 80. Default 50.
    pub max_slope: f32,
    /// The highest step that it walks up or down, even if it cannot jump. Default 0.1 m.
    pub step_height: f32,
    /// How high its feet rise in its strongest jump. Default 0: no generated jumps.
    pub jump_height: f32,
    /// The longest drop that it will choose, from take-off to landing. On a mesh, drops are generated
    /// only if this is finite or the body can jump. Default infinite.
    pub max_fall: f32,
    /// Downward acceleration while it rises. Default 25 m/s².
    pub gravity: f32,
    /// Gravity while it falls, as a multiple of `gravity`. Default 1.
    pub fall_gravity_scale: f32,
    /// The fastest that it falls. Default infinite.
    pub terminal_speed: f32,
    /// Seconds that it stands still before a jump, for an animation. Default 0.
    pub jump_windup: f32,
    /// Seconds in one of the game's physics steps. Jumps leave a margin for it. Default 0.02.
    pub time_step: f32,
    /// On a mesh, how fast its facing turns, in degrees a second. Default infinite: at once.
    pub turn_speed: f32,
    /// The width of the voxels that its mesh is baked from: from a sixteenth of its radius to 10 m.
    /// Default 0: a third of the radius, and at least 0.02 m.
    pub voxel_size: f32,
    /// Islands smaller than this, in square units, are left out of a mesh that is baked from voxels.
    /// Default 0.25 m².
    pub min_region_area: f32,
    /// Whether it uses ladders and climb links. Default false.
    pub climbs: SurefootBool,
    /// Whether it drops through one-way floors. Default false.
    pub drops_through: SurefootBool,
    /// Whether it walks on walls and ceilings too. A crawler has no generated links. Side view only.
    /// Default false.
    pub crawls: SurefootBool,
    /// Whether it flies, needing no surface. Unless it `avoids_solids`, it goes straight to its goals. Default false.
    pub flies: SurefootBool,
    /// Multiplies the cost of travel in each kind of area: 1 or more, infinite to keep out. Default 1.
    pub area_costs: [f32; 32],
    /// Multiplies the cost of each `SurefootLinkKind`: above 0, infinite to ban it. Default 1.
    pub link_costs: [f32; 16],
    /// In side view, the radius of the body's corners: 0 for a box, and half its width for a capsule or a ball.
    /// It decides where the body rests on a slope, which slots it drops into, and how far it may hang over an
    /// edge. For cut corners, give the size of the cut. Default 0.
    pub corner_radius: f32,
    /// Whether a flyer takes routes round solids and obstacles, through the air that its body fits. Side view only.
    /// Default false.
    pub avoids_solids: SurefootBool,
    /// Whether one-way floors stop such a flyer too, from both sides. Default false.
    pub avoids_one_ways: SurefootBool,
    /// In side view, how many more times it can jump before it lands, each time by up to `jump_height`. At most 8.
    /// Default 0.
    pub air_jumps: u32,
    /// In side view, the velocity of a jump from a wall that it touches in the air: away from the wall, and upwards.
    /// It never jumps twice in a row from walls on the same side. Default zero: it cannot.
    pub wall_jump: [f32; 2],
    /// In side view, the speed of a level dash, which it can make once in a flight, from the ground or the air.
    /// Default 0: it cannot.
    pub dash_speed: f32,
    /// Seconds that a dash lasts: from `time_step` to 5. Default 0.
    pub dash_time: f32,
    /// Multiplies the cost of a flight with a jump in the air: 1 or more, infinite to ban it. Default 1.
    pub air_jump_cost: f32,
    /// The same for a flight with a jump from a wall. Default 1.
    pub wall_jump_cost: f32,
    /// The same for a flight with a dash. Default 1.
    pub dash_cost: f32,
}

impl From<ProfileOptions> for SurefootProfileOptions {
    fn from(options: ProfileOptions) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            width: options.width,
            height: options.height,
            corner_radius: options.corner_radius,
            walk_speed: options.walk_speed,
            run_speed: options.run_speed,
            climb_speed: options.climb_speed,
            acceleration: options.acceleration,
            air_acceleration: options.air_acceleration,
            max_slope: options.max_slope,
            step_height: options.step_height,
            jump_height: options.jump_height,
            max_fall: options.max_fall,
            gravity: options.gravity,
            fall_gravity_scale: options.fall_gravity_scale,
            terminal_speed: options.terminal_speed,
            jump_windup: options.jump_windup,
            time_step: options.time_step,
            turn_speed: options.turn_speed,
            voxel_size: options.voxel_size,
            min_region_area: options.min_region_area,
            climbs: options.climbs.into(),
            drops_through: options.drops_through.into(),
            crawls: options.crawls.into(),
            flies: options.flies.into(),
            avoids_solids: options.avoids_solids.into(),
            avoids_one_ways: options.avoids_one_ways.into(),
            area_costs: options.area_costs,
            link_costs: options.link_costs,
            air_jumps: options.air_jumps,
            wall_jump: options.wall_jump,
            dash_speed: options.dash_speed,
            dash_time: options.dash_time,
            air_jump_cost: options.air_jump_cost,
            wall_jump_cost: options.wall_jump_cost,
            dash_cost: options.dash_cost,
        }
    }
}

unsafe impl Incoming for SurefootProfileOptions {
    type Native = ProfileOptions;

    fn to_native(self) -> Result<ProfileOptions> {
        Ok(ProfileOptions {
            width: self.width,
            height: self.height,
            corner_radius: self.corner_radius,
            walk_speed: self.walk_speed,
            run_speed: self.run_speed,
            climb_speed: self.climb_speed,
            acceleration: self.acceleration,
            air_acceleration: self.air_acceleration,
            max_slope: self.max_slope,
            step_height: self.step_height,
            jump_height: self.jump_height,
            max_fall: self.max_fall,
            gravity: self.gravity,
            fall_gravity_scale: self.fall_gravity_scale,
            terminal_speed: self.terminal_speed,
            jump_windup: self.jump_windup,
            time_step: self.time_step,
            turn_speed: self.turn_speed,
            voxel_size: self.voxel_size,
            min_region_area: self.min_region_area,
            climbs: self.climbs != 0,
            drops_through: self.drops_through != 0,
            crawls: self.crawls != 0,
            flies: self.flies != 0,
            avoids_solids: self.avoids_solids != 0,
            avoids_one_ways: self.avoids_one_ways != 0,
            area_costs: self.area_costs,
            link_costs: self.link_costs,
            air_jumps: self.air_jumps,
            wall_jump: self.wall_jump,
            dash_speed: self.dash_speed,
            dash_time: self.dash_time,
            air_jump_cost: self.air_jump_cost,
            wall_jump_cost: self.wall_jump_cost,
            dash_cost: self.dash_cost,
            _growth: Default::default(),
        })
    }
}
