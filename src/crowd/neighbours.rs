//! The bodies nearest to one, and the gap and the way to each.

use std::ops::Deref;

use super::member::TOUCH;
use super::{Member, Scene, Work};
use crate::geometry::Vec2;

/// How many neighbours a body heeds. No more than six of its own size can touch it.
pub(super) const MOST: usize = 7;
/// A body looks as far as the fastest goes in this many seconds.
const LOOK_AHEAD_TIME: f64 = 0.5;
/// It always looks at least this many metres.
const LEAST_LOOK_AHEAD: f64 = 0.5;
/// A body with no more than this many neighbours is not crowded.
const FEW: f64 = 4.0;
/// One with this many is as crowded as can be.
const MANY: f64 = 6.0;

/// How far a body looks, from middle to middle.
pub(super) fn range(radius: f64, speed: f64) -> f64 {
    2.0 * radius + (LOOK_AHEAD_TIME * speed).max(LEAST_LOOK_AHEAD)
}

/// Another body, as one member finds it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a> {
    pub member: &'a Member,
    pub index: u32,
    /// Negative if they overlap.
    pub gap: f64,
    /// The unit vector towards it.
    pub way: Vec2,
}

impl Deref for Neighbour<'_> {
    type Target = Member;

    fn deref(&self) -> &Member {
        self.member
    }
}

/// The same, as it is kept through a step.
#[derive(Clone, Copy, Default)]
struct Near {
    index: u32,
    gap: f32,
    way: glam::Vec2,
}

impl Near {
    #[inline]
    fn new(member: &Member, other: &Member, index: usize) -> Self {
        let offset = other.at - member.at;
        let distance = offset.length();
        let way = if distance > 0.0 { offset * distance.recip() } else { member.parting_way(other) };
        Self {
            index: index as u32,
            gap: (distance - member.radius - other.radius) as f32,
            way: way.as_vec2(),
        }
    }
}

/// Nearest first.
#[derive(Default)]
pub(super) struct Neighbours {
    near: [Near; MOST],
    count: usize,
}

impl Neighbours {
    #[inline]
    pub fn all<'a>(&self, members: &'a [Member]) -> impl Iterator<Item = Neighbour<'a>> + Clone {
        self.near[..self.count].iter().map(|near| Neighbour {
            member: &members[near.index as usize],
            index: near.index,
            gap: near.gap.into(),
            way: near.way.as_dvec2(),
        })
    }

    /// Those with a gap under `reach`.
    #[inline]
    pub fn within<'a>(
        &self,
        reach: f64,
        members: &'a [Member],
    ) -> impl Iterator<Item = Neighbour<'a>> + Clone {
        self.all(members).take_while(move |other| other.gap < reach)
    }

    pub fn is_any_within(&self, reach: f64) -> bool {
        self.count > 0 && f64::from(self.near[0].gap) < reach
    }

    /// From 0 for a body that has room to keep clear of others, to 1 for one in a throng.
    pub fn crowding(&self) -> f64 {
        ((self.count as f64 - FEW) / (MANY - FEW)).clamp(0.0, 1.0)
    }

    /// Adds one in its place. If there are then too many, the farthest goes.
    pub fn insert(&mut self, member: &Member, other: &Member, index: usize) {
        let near = Near::new(member, other, index);
        let place = self.near[..self.count].iter().take_while(|it| it.gap <= near.gap.max(0.0)).count();
        if place < MOST {
            self.count = (self.count + 1).min(MOST);
            self.near[place..self.count].rotate_right(1);
            self.near[place] = near;
        }
    }
}

/// Finds a member's neighbours, and the walls that it could come to.
pub(super) fn look_round(index: usize, work: &mut Work, scene: &Scene, dt: f64) {
    let (member, found) = (&scene.members[index], &mut work.neighbours);
    if member.is_fixed() {
        return;
    }
    for index in scene.grid.nearest(index).indices() {
        let other = &scene.members[index];
        if !(scene.hides(member, other.at) && scene.hides(other, member.at)) {
            found.near[found.count] = Near::new(member, other, index);
            found.count += 1;
        }
    }
    let stride = member.top_speed * dt;
    if member.clearance <= stride {
        let is_squeezed = found.is_any_within(2.0 * stride + TOUCH);
        for limit in scene.walls(member).limits(member.at, member.top_speed, is_squeezed, dt) {
            work.limits.add(limit);
        }
    }
}
