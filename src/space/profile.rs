//! A kind of body and what it can do, as a game states it.

use std::ops::RangeInclusive;

use crate::base::error::{Error, Result};
use crate::base::limits::{AREA_KINDS, LINK_KINDS};
use crate::base::stored::stored;
use crate::base::{Growth, check};
use crate::geometry::frame::GraphKind;

/// More than any game has.
const PIXELS_PER_METRE: f32 = 1000.0;
const MOST_AIR_JUMPS: f32 = 8.0;

/// A kind of body and what it can do, in the game's units.
///
/// The defaults are in metres. In a graph with another scale, start from [`ProfileOptions::in_units`].
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileOptions {
    /// Width of the body: in side view a box that does not rotate, on a mesh twice the radius of a
    /// cylinder, which may be zero. Default 0.8 m.
    pub width: f32,
    /// Height of the body. In side view it needs 0.02 m to spare above it and at each side. Default 1.6 m.
    pub height: f32,
    /// In side view, the radius of the body's corners: 0 for a box, and half its width for a capsule or a ball.
    /// It decides where the body rests on a slope, which slots it drops into, and how far it may hang over an
    /// edge. For cut corners, give the size of the cut. Default 0.
    pub corner_radius: f32,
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
    pub climbs: bool,
    /// Whether it drops through one-way floors. Default false.
    pub drops_through: bool,
    /// Whether it walks on walls and ceilings too. A crawler has no generated links. Side view only.
    /// Default false.
    pub crawls: bool,
    /// Whether it flies, needing no surface. Unless it `avoids_solids`, it goes straight to its goals. Default false.
    pub flies: bool,
    /// Whether a flyer takes routes round solids and obstacles, through the air that its body fits. Side view only.
    /// Default false.
    pub avoids_solids: bool,
    /// Whether one-way floors stop such a flyer too, from both sides. Default false.
    pub avoids_one_ways: bool,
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
    /// Multiplies the cost of travel in each kind of area: 1 or more, infinite to keep out. Default 1.
    pub area_costs: [f32; AREA_KINDS],
    /// Multiplies the cost of each [`LinkKind`](crate::LinkKind): above 0, infinite to ban it. Default 1.
    pub link_costs: [f32; LINK_KINDS],
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct ProfileOptions {
        width, height, corner_radius, walk_speed, run_speed, climb_speed, acceleration, air_acceleration,
        max_slope, step_height, jump_height, max_fall, gravity, fall_gravity_scale, terminal_speed,
        jump_windup, time_step, turn_speed, voxel_size, min_region_area, climbs, drops_through, crawls, flies,
        avoids_solids, avoids_one_ways, area_costs, link_costs,
        air_jumps, wall_jump, dash_speed, dash_time, air_jump_cost, wall_jump_cost, dash_cost,
    }
    except { _growth }
}

impl Default for ProfileOptions {
    fn default() -> Self {
        Self {
            width: 0.8,
            height: 1.6,
            corner_radius: 0.0,
            walk_speed: 2.0,
            run_speed: 4.0,
            climb_speed: 3.0,
            acceleration: f32::INFINITY,
            air_acceleration: f32::INFINITY,
            max_slope: 50.0,
            step_height: 0.1,
            jump_height: 0.0,
            max_fall: f32::INFINITY,
            gravity: 25.0,
            fall_gravity_scale: 1.0,
            terminal_speed: f32::INFINITY,
            jump_windup: 0.0,
            time_step: 0.02,
            turn_speed: f32::INFINITY,
            voxel_size: 0.0,
            min_region_area: 0.25,
            climbs: false,
            drops_through: false,
            crawls: false,
            flies: false,
            avoids_solids: false,
            avoids_one_ways: false,
            air_jumps: 0,
            wall_jump: [0.0; 2],
            dash_speed: 0.0,
            dash_time: 0.0,
            air_jump_cost: 1.0,
            wall_jump_cost: 1.0,
            dash_cost: 1.0,
            area_costs: [1.0; AREA_KINDS],
            link_costs: [1.0; LINK_KINDS],
            _growth: Growth::default(),
        }
    }
}

impl ProfileOptions {
    /// The default profile, for a graph with this many units in a metre.
    pub fn in_units(units_per_metre: f32) -> Self {
        Self::default().map_lengths(|metres| metres * units_per_metre)
    }

    /// A person on a navigation mesh: 1 m wide and 2 m tall, who takes steps of 0.4 m and slopes of 45°.
    pub fn person(units_per_metre: f32) -> Self {
        let person = Self { width: 1.0, height: 2.0, step_height: 0.4, max_slope: 45.0, ..Self::default() };
        person.map_lengths(|metres| metres * units_per_metre)
    }

    pub(super) fn map_lengths(mut self, convert: impl Fn(f32) -> f32) -> Self {
        self.min_region_area = convert(convert(self.min_region_area));
        self.wall_jump = self.wall_jump.map(&convert);
        for length in [
            &mut self.width,
            &mut self.height,
            &mut self.corner_radius,
            &mut self.walk_speed,
            &mut self.run_speed,
            &mut self.climb_speed,
            &mut self.acceleration,
            &mut self.air_acceleration,
            &mut self.step_height,
            &mut self.jump_height,
            &mut self.max_fall,
            &mut self.gravity,
            &mut self.terminal_speed,
            &mut self.voxel_size,
            &mut self.dash_speed,
        ] {
            *length = convert(*length);
        }
        self
    }

    pub(super) fn check(&self, kind: GraphKind, metre: f32) -> Result<()> {
        self.check_ranges(kind, metre..=metre).map_err(|error| {
            // A profile that is refused only for being too large is likely to be in pixels.
            if metre == 1.0 && self.check_ranges(kind, 1.0..=PIXELS_PER_METRE).is_ok() {
                Error::argument(format!(
                    "{error}. If the game's unit is not the metre, as with pixels, set units_per_metre in the graph's options"
                ))
            } else {
                error
            }
        })
    }

    /// The bounds keep a bake finite. They are given in metres and reported in the game's units, of which a metre
    /// has some number in `metres`.
    fn check_ranges(&self, kind: GraphKind, metres: RangeInclusive<f32>) -> Result<()> {
        let (metre, most) = metres.into_inner();
        let least_width = if kind == GraphKind::Side { 0.01 * metre } else { 0.0 };
        check::between("width", self.width, least_width, 100.0 * most)?;
        check::between("height", self.height, 0.05 * metre, 100.0 * most)?;
        // A hair more, for a radius that was worked out as half of one of them.
        let roundest = self.width.min(self.height) / 2.0;
        if !(0.0..=roundest * 1.000_002).contains(&self.corner_radius) {
            check::between("corner_radius", self.corner_radius, 0.0, roundest)?;
        }
        check::between("walk_speed", self.walk_speed, 0.0, 1000.0 * most)?;
        check::between("run_speed", self.run_speed, 0.001 * metre, 1000.0 * most)?;
        check::between("climb_speed", self.climb_speed, 0.001 * metre, 1000.0 * most)?;
        check::at_least("acceleration", self.acceleration, 0.01 * metre)?;
        check::at_least("air_acceleration", self.air_acceleration, 0.0)?;
        check::between("max_slope", self.max_slope, 0.0, 80.0)?;
        check::between("step_height", self.step_height, 0.0, 100.0 * most)?;
        check::between("jump_height", self.jump_height, 0.0, 100.0 * most)?;
        check::at_least("max_fall", self.max_fall, 0.0)?;
        check::between("gravity", self.gravity, 0.5 * metre, 1000.0 * most)?;
        check::between("fall_gravity_scale", self.fall_gravity_scale, 0.1, 10.0)?;
        check::at_least("terminal_speed", self.terminal_speed, 0.5 * metre)?;
        check::between("jump_windup", self.jump_windup, 0.0, 10.0)?;
        check::between("time_step", self.time_step, 0.0001, 0.25)?;
        check::at_least("turn_speed", self.turn_speed, 0.0)?;
        if self.voxel_size != 0.0 {
            let least = (self.width / 32.0).max(0.001 * metre);
            check::between("voxel_size", self.voxel_size, least, 10.0 * most)?;
        }
        check::not_negative("min_region_area", self.min_region_area)?;
        if self.crawls && kind != GraphKind::Side {
            return Err(Error::argument("a profile can crawl only in side view: turn crawls off"));
        }
        for (kind, &cost) in self.area_costs.iter().enumerate() {
            check::at_least(&format!("area_costs[{kind}]"), cost, 1.0)?;
        }
        for (kind, &cost) in self.link_costs.iter().enumerate() {
            check::at_least(&format!("link_costs[{kind}]"), cost, 0.001)?;
        }
        if self.avoids_solids && kind != GraphKind::Side {
            return Err(Error::argument(
                "a flyer can avoid solids only in side view: turn avoids_solids off, or use a profile that walks the mesh",
            ));
        }
        if self.avoids_solids && !self.flies {
            return Err(Error::argument("avoids_solids is only for a flyer: turn flies on, or it off"));
        }
        if self.avoids_one_ways && !self.avoids_solids {
            return Err(Error::argument("avoids_one_ways needs avoids_solids: turn that on, or it off"));
        }
        if self.crawls && self.flies {
            return Err(Error::argument("a profile cannot both crawl and fly: turn one off"));
        }
        self.check_abilities(kind, 0.1 * metre, 1000.0 * most)
    }

    fn check_abilities(&self, kind: GraphKind, slowest: f32, fastest: f32) -> Result<()> {
        check::between("air_jumps", self.air_jumps as f32, 0.0, MOST_AIR_JUMPS)?;
        if self.air_jumps > 0 && self.jump_height == 0.0 {
            return Err(Error::argument("air_jumps needs a jump_height above 0"));
        }
        let (has_wall_jump, has_dash) =
            (self.wall_jump != [0.0; 2], (self.dash_speed, self.dash_time) != (0.0, 0.0));
        if has_wall_jump {
            check::between("wall_jump's speed away from the wall", self.wall_jump[0], slowest, fastest)?;
            let highest = (2.0 * self.gravity * fastest / 10.0).sqrt();
            check::between("wall_jump's upward speed", self.wall_jump[1], slowest, highest)?;
        }
        if has_dash {
            check::between("dash_speed", self.dash_speed, slowest, fastest)?;
            check::between("dash_time", self.dash_time, self.time_step, 5.0)?;
        }
        check::at_least("air_jump_cost", self.air_jump_cost, 1.0)?;
        check::at_least("wall_jump_cost", self.wall_jump_cost, 1.0)?;
        check::at_least("dash_cost", self.dash_cost, 1.0)?;
        let used =
            [("air_jumps", self.air_jumps > 0), ("wall_jump", has_wall_jump), ("dash_speed", has_dash)];
        match used.into_iter().find(|&(_, is_used)| is_used) {
            Some((name, _)) if kind != GraphKind::Side || self.flies || self.crawls => {
                Err(Error::argument(format!("{name} is only for a walker in side view: set it to zero")))
            }
            _ => Ok(()),
        }
    }
}
