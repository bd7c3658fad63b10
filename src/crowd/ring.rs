//! Spreads chasers round their quarry: one whose way in is taken goes round to the nearest place that is free.

use std::f32::consts::TAU;

use glam::Vec2;

use super::member::TOUCH;
use super::skirt::tangent;
use super::units::Feet;
use super::{Member, Scene};
use crate::base::stored::stored;
use crate::geometry::{Rect, Vec3, from_above, lift};
use crate::space::{Space, Support};

/// The floor round a quarry is tried in this many directions.
const SECTORS: u32 = u32::BITS;
/// The gap, in metres, that a free place leaves to those beside it.
const ROOM: f32 = 0.08;
/// A chaser looks past no more than this many others on each side.
const MOST_PASSED: usize = 24;
/// A place on the side that it is already going round by counts as this share of its angle.
const HABIT: f32 = 0.6;
/// A ring serves until its quarry has moved this many metres.
const DRIFT: f32 = 0.25;

/// The places from which a body is near enough to its goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    center: Feet,
    /// Zero if it is to touch what is there.
    radius: f32,
    /// How far out the floor was tried.
    reach: f32,
    /// A bit for each direction in which there is floor all the way out.
    open: u32,
}

stored! { struct Ring { center, radius, reach, open } }

impl Ring {
    /// `last` is used again if it still fits. `width` is the body's.
    pub fn new(space: &impl Space, center: Vec3, radius: f32, width: f32, last: Option<Self>) -> Self {
        if let Some(last) =
            last.filter(|last| last.radius == radius && last.center.is_within(DRIFT, center.into()))
        {
            return last;
        }
        let reach = radius.max(width);
        let is_open = |sector: &u32| {
            let way = lift((Vec2::from_angle(TAU * *sector as f32 / SECTORS as f32) * reach).as_dvec2(), 0.0);
            from_above(space.slide(center, way, Support::Floor).position - center - way).length()
                < ROOM.into()
        };
        Self {
            center: center.into(),
            radius,
            reach,
            open: (0..SECTORS).filter(is_open).map(|sector| 1 << sector).sum(),
        }
    }

    pub fn is_near(&self, area: Rect) -> bool {
        area.grow(self.reach.into()).distance_squared(self.center.at.as_dvec2()) == 0.0
    }

    fn is_open(&self, way: Vec2) -> bool {
        let sector = (libm::atan2f(way.y, way.x) / TAU * SECTORS as f32).round() as i32;
        self.open >> sector.rem_euclid(SECTORS as i32) & 1 == 1
    }
}

/// Where a chaser is to make for.
pub(super) struct Place {
    /// A unit vector.
    pub way: Vec2,
    pub distance: f32,
    /// The sign of its turn from the straight way to its quarry.
    pub turn_sign: f32,
}

/// None if the ring is full. `last_sign` is the way that it was going round.
pub(super) fn free_place(
    member: &Member,
    ring: &Ring,
    last_sign: Option<f32>,
    scene: &Scene,
) -> Option<Place> {
    let Scene { members, grid, .. } = scene;
    let center = member.goal?.at;
    // Some other agent at a point that passes a test.
    let find = |point: Vec2, is_it: &dyn Fn(&Member) -> bool| {
        let mut found = None;
        grid.each_disc(point, member.radius + grid.widest() + ROOM, |disc| {
            let other = &members[disc.index as usize];
            if found.is_none()
                && other.slot != member.slot
                && other.heights.overlap(member.heights)
                && is_it(other)
            {
                found = Some(other);
            }
        });
        found
    };
    let quarry = find(center, &|other| member.is_kept_out_by(other));
    let radius = quarry.map_or(0.0, |quarry| member.radius + quarry.radius).max(ring.radius);
    let (bearing, distance) = (member.at - center).normalize_and_length();
    if radius == 0.0 || distance == 0.0 {
        return None;
    }
    let occupant = |way: Vec2| {
        find(center + way * radius, &|other| {
            let is_there =
                other.trip().is_none() || other.at.distance(center) < (radius + TOUCH).min(distance);
            is_there
                && !member.is_kept_out_by(other)
                && other.at.distance(center + way * radius) < member.radius + other.radius + ROOM / 2.0
        })
    };
    // Seen from the quarry, a chaser that turns one way goes round the other.
    let first_free = |turn_sign: f32| {
        let (mut way, mut angle) = (bearing, 0.0);
        for _ in 0..MOST_PASSED {
            let Some(other) = occupant(way) else { return Some((angle, way, turn_sign)) };
            let ((to_other, out), reach) =
                ((other.at - center).normalize_and_length(), member.radius + other.radius + ROOM);
            let cosine = (radius * radius + out * out - reach * reach) / (2.0 * radius * out);
            let next = Vec2::new(cosine, -turn_sign * (1.0 - cosine * cosine).sqrt()).rotate(to_other);
            let next = next.try_normalize().filter(|&next| ring.is_open(next) && ring.is_open(next + way))?;
            angle += libm::atan2f(-turn_sign * way.perp_dot(next), way.dot(next)).rem_euclid(TAU);
            way = Some(next).filter(|_| angle < TAU)?;
        }
        None
    };
    let cost =
        |&(angle, _, sign): &(f32, Vec2, f32)| angle * if last_sign == Some(sign) { HABIT } else { 1.0 };
    let (angle, way, turn_sign) =
        [1.0, -1.0].into_iter().filter_map(first_free).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    let (straight, length) = (center + way * radius - member.at).normalize_and_length();
    Some(if angle == 0.0 {
        Place { way: -bearing, distance: length, turn_sign: last_sign.unwrap_or(turn_sign) }
    } else if angle < TAU / 4.0 && straight.dot(way) < 0.0 {
        Place { way: straight, distance: length, turn_sign }
    } else {
        Place { way: tangent(center - member.at, radius, turn_sign), distance: angle * radius, turn_sign }
    })
}
