//! A profile as the spaces use it: checked, in metres, and parted into what it can do and what it pays.

use super::{Ability, Link, ProfileOptions};
use crate::base::error::Result;
use crate::base::limits::{AREA_KINDS, LINK_KINDS};
use crate::base::terms::LinkKind;
use crate::geometry::frame::GraphKind;

/// The smallest voxel, in metres, that a profile gets unless it asks for one.
const LEAST_VOXEL: f64 = 0.02;

/// How a body gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Walks,
    Crawls,
    Flies,
}

/// The part of a profile that decides what a bake holds, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyParams {
    pub travel: Travel,
    pub half_width: f64,
    pub height: f64,
    /// Zero for all but a walker in side view.
    pub corner_radius: f64,
    pub run_speed: f64,
    pub climb_speed: f64,
    pub acceleration: f64,
    pub air_acceleration: f64,
    /// Rise over run of the steepest floor.
    pub max_grade: f64,
    pub step_height: f64,
    pub jump_height: f64,
    pub max_fall: f64,
    pub rise_gravity: f64,
    pub fall_gravity: f64,
    pub terminal_speed: f64,
    pub jump_windup: f64,
    pub time_step: f64,
    /// In radians a second.
    pub turn_speed: f64,
    pub voxel_size: f64,
    pub min_region_area: f64,
    pub climbs: bool,
    pub drops_through: bool,
    pub avoids_solids: bool,
    pub avoids_one_ways: bool,
    /// An ability that the profile bans is zero here.
    pub air_jumps: u32,
    /// Away from the wall, and upwards.
    pub wall_jump: [f64; 2],
    pub dash_speed: f64,
    pub dash_time: f64,
}

impl BodyParams {
    /// Whether it flies straight to its goals, and so needs nothing baked.
    pub fn flies_straight(&self) -> bool {
        self.travel == Travel::Flies && !self.avoids_solids
    }

    pub fn has(&self, ability: Ability) -> bool {
        match ability {
            Ability::AirJump => self.air_jumps > 0,
            Ability::WallJump => self.wall_jump[1] > 0.0,
            Ability::Dash => self.dash_speed > 0.0,
        }
    }
}

/// What a profile pays for the ways of a bake.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prices {
    areas: [f32; AREA_KINDS],
    links: [f32; LINK_KINDS],
    abilities: [f32; Ability::ALL.len()],
}

impl Prices {
    /// Infinite for what is not walkable.
    pub fn area(&self, kind: usize) -> f32 {
        self.areas.get(kind).copied().unwrap_or(f32::INFINITY)
    }

    /// For a mesh whose ground is of no kind of area, and so cannot stand for kind 0: the prices, and the kind that
    /// stands for 0 in them. That is one which cost as much already, or nothing extra, or else the dearest.
    pub fn with_plain_ground(&self) -> (Self, usize) {
        let with_cost = |cost: f32| (1..AREA_KINDS).find(|&kind| self.areas[kind] == cost);
        let dearest = || (1..AREA_KINDS).max_by(|&a, &b| self.areas[a].total_cmp(&self.areas[b]));
        let stand_in = with_cost(self.areas[0]).or_else(|| with_cost(1.0)).or_else(dearest).unwrap_or(0);
        let mut prices = self.clone();
        (prices.areas[0], prices.areas[stand_in]) = (1.0, self.areas[0].max(self.areas[stand_in]));
        (prices, stand_in)
    }

    /// The least that the time of a generated link is multiplied by, or one if that is less.
    pub fn least_factor(&self) -> f64 {
        let kinds = [LinkKind::Jump, LinkKind::Fall, LinkKind::Drop, LinkKind::Step, LinkKind::Climb];
        kinds.map(|kind| self.links[kind as usize]).into_iter().fold(1.0, f32::min).into()
    }

    /// What a link costs, in seconds. `stated` is the game's own cost for one hop of it.
    pub fn link(&self, link: &Link, stated: Option<f32>) -> f32 {
        let stated = stated.zip(link.placed.as_ref()).map(|(cost, placed)| cost * placed.hops as f32);
        let abilities = link.abilities();
        let used = Ability::ALL.into_iter().filter(|&ability| abilities.contains(ability));
        let factor: f32 = used.map(|ability| self.abilities[ability as usize]).product();
        stated.unwrap_or(link.cost() as f32) * self.links[link.kind as usize] * factor
    }
}

/// A profile that has been checked and brought to metres.
#[derive(Clone, Debug)]
pub(crate) struct ValidProfile {
    pub params: BodyParams,
    pub prices: Prices,
    pub walk_speed: f64,
}

impl BodyParams {
    /// Within this many metres of a mesh, a body may set off as if it were on it. Physics puts bodies there.
    pub fn beside_the_mesh(&self) -> f64 {
        (self.half_width / 2.0).max(0.1)
    }
}

impl ValidProfile {
    pub fn new(profile: &ProfileOptions, kind: GraphKind, units_per_metre: f32) -> Result<Self> {
        profile.check(kind, units_per_metre)?;
        let profile = profile.clone().map_lengths(|units| units / units_per_metre);
        let travel = match (profile.flies, profile.crawls) {
            (true, _) => Travel::Flies,
            (_, true) => Travel::Crawls,
            _ => Travel::Walks,
        };
        // A hair more than asked, so that a slope of exactly the limit is walked.
        let max_slope = f64::from(profile.max_slope) + 0.01;
        let params = BodyParams {
            travel,
            half_width: f64::from(profile.width) / 2.0,
            height: profile.height.into(),
            corner_radius: if (kind, travel) == (GraphKind::Side, Travel::Walks) {
                profile.corner_radius.min(profile.width.min(profile.height) / 2.0).into()
            } else {
                0.0
            },
            run_speed: profile.run_speed.into(),
            climb_speed: profile.climb_speed.into(),
            acceleration: profile.acceleration.into(),
            air_acceleration: profile.air_acceleration.into(),
            max_grade: libm::tan(max_slope.to_radians()),
            step_height: profile.step_height.into(),
            jump_height: profile.jump_height.into(),
            max_fall: profile.max_fall.into(),
            rise_gravity: profile.gravity.into(),
            fall_gravity: f64::from(profile.gravity) * f64::from(profile.fall_gravity_scale),
            terminal_speed: profile.terminal_speed.into(),
            jump_windup: profile.jump_windup.into(),
            time_step: profile.time_step.into(),
            turn_speed: if kind == GraphKind::Side {
                f64::INFINITY
            } else {
                profile.turn_speed.to_radians().into()
            },
            voxel_size: match profile.voxel_size {
                0.0 => (f64::from(profile.width) / 6.0).max(LEAST_VOXEL),
                size => size.into(),
            },
            min_region_area: profile.min_region_area.into(),
            climbs: profile.climbs,
            drops_through: profile.drops_through,
            avoids_solids: profile.avoids_solids,
            avoids_one_ways: profile.avoids_one_ways,
            air_jumps: if profile.air_jump_cost.is_finite() { profile.air_jumps } else { 0 },
            wall_jump: if profile.wall_jump_cost.is_finite() {
                profile.wall_jump.map(f64::from)
            } else {
                [0.0; 2]
            },
            dash_speed: if profile.dash_cost.is_finite() { profile.dash_speed.into() } else { 0.0 },
            dash_time: if profile.dash_cost.is_finite() { profile.dash_time.into() } else { 0.0 },
        };
        let abilities = [profile.air_jump_cost, profile.wall_jump_cost, profile.dash_cost];
        let prices = Prices { areas: profile.area_costs, links: profile.link_costs, abilities };
        Ok(Self { params, prices, walk_speed: profile.walk_speed.into() })
    }
}
