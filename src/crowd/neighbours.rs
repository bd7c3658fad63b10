//! The bodies nearest to one, and the gap and the way to each.

use std::ops::{ControlFlow, Deref, Range};

use glam::Vec2;

use super::disc::{Disc, Kinds};
use super::{Bodies, Member, Scene};

/// How many neighbours a body heeds. No more than six of its own size can touch it.
pub(super) const MOST: usize = 8;
/// A body looks as far as the fastest goes in this many seconds.
const LOOK_TIME: f32 = 0.6;
/// It always looks at least this many metres.
const LEAST_LOOK: f32 = 0.5;
/// It looks from where it will be in this many seconds, since little that is behind it matters.
const LEAD_TIME: f32 = 0.65;
/// Two that overlap by this share of their radii were put there. They may pass through each other, or a heap would be
/// locked.
pub(super) const HEAPED: f32 = 0.4;
/// A body that is on so many others is in a heap. It heeds only those, until it has come out.
const IN_A_HEAP: u8 = 2;
/// That is looked into only if its cell holds this many.
const FULL_CELL: usize = 12;
/// A body with no more than this many neighbours is not crowded.
const FEW: f32 = 2.0;
/// One with this many is as crowded as can be.
const MANY: f32 = 4.0;

/// How far a body looks, from middle to middle.
pub(super) fn range(radius: f32, speed: f32) -> f32 {
    2.0 * radius + (LOOK_TIME * speed).max(LEAST_LOOK)
}

/// Another body, as one member finds it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a> {
    pub member: &'a Member,
    /// Negative if they overlap.
    pub gap: f32,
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
#[repr(C)]
pub(super) struct Near {
    pub way: Vec2,
    pub gap: f32,
    /// That of its disc.
    pub place: u32,
}

impl Near {
    #[inline]
    pub fn of<'a>(&self, bodies: Bodies<'a>) -> Neighbour<'a> {
        let member = &bodies.members[bodies.discs[self.place as usize].index as usize];
        Neighbour { member, gap: self.gap, way: self.way }
    }
}

pub(super) struct Neighbours {
    near: [Near; MOST],
    count: u8,
    /// Theirs, and those of any that nearer ones have put out.
    pub kinds: Kinds,
    /// Whether they are only a few of many that it has been put on top of.
    pub is_heap: bool,
    /// The least gap.
    pub nearest: f32,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self {
            near: Default::default(),
            count: 0,
            kinds: Kinds::default(),
            is_heap: false,
            nearest: f32::INFINITY,
        }
    }
}

impl Neighbours {
    /// In no order.
    #[inline]
    pub fn near(&self) -> &[Near] {
        &self.near[..usize::from(self.count).min(MOST)]
    }

    /// The last four are filled up with blanks.
    #[inline]
    pub fn fours(&self) -> &[[Near; 4]] {
        &self.near.as_chunks().0[..self.near().len().div_ceil(4)]
    }

    #[inline]
    pub fn all<'a>(&self, bodies: Bodies<'a>) -> impl Iterator<Item = Neighbour<'a>> + Clone {
        self.near().iter().map(move |near| near.of(bodies))
    }

    /// Those with a gap under `reach`.
    #[inline]
    pub fn near_within(&self, reach: f32) -> impl Iterator<Item = &Near> + Clone {
        let near = if self.nearest < reach { self.near() } else { &[] };
        near.iter().filter(move |near| near.gap < reach)
    }

    #[inline]
    pub fn within<'a>(&self, reach: f32, bodies: Bodies<'a>) -> impl Iterator<Item = Neighbour<'a>> + Clone {
        self.near_within(reach).map(move |near| near.of(bodies))
    }

    /// From 0 for a body that has room to keep clear of others, to 1 for one in a throng.
    pub fn crowding(&self) -> f32 {
        ((f32::from(self.count) - FEW) / (MANY - FEW)).clamp(0.0, 1.0)
    }

    /// Finds those of the agent at `index`. `stand_ins` are the places of those that only it is near.
    #[inline]
    pub fn find(&mut self, index: usize, stand_ins: Range<usize>, scene: &Scene, dt: f32) {
        let (grid, own_place) = (scene.grid, scene.grid.place(index));
        let (discs, range) = (grid.discs(), grid.range());
        let own = &discs[own_place];
        let mut search = Search { found: self, scene, own, farthest: (0, f32::INFINITY) };
        if search.finds_heap(own_place) {
            return;
        }
        stand_ins.for_each(|place| search.offer_rare(place));
        // It must not lose sight of any that it could touch in this step.
        let most_lead = range - own.radius - grid.widest() - 2.0 * grid.fastest() * dt;
        let middle = own.at + (own.velocity * LEAD_TIME).clamp_length_max(most_lead.max(0.0));
        _ = grid.each_within(
            middle,
            range,
            #[inline(always)]
            |place| {
                if place != own_place {
                    search.offer(place, &discs[place]);
                }
                // No more can matter once all that it heeds overlap it by half.
                if search.farthest.1 < -own.radius {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
    }
}

/// Keeps the nearest of the bodies that are offered.
struct Search<'a, 's> {
    found: &'a mut Neighbours,
    scene: &'a Scene<'s>,
    own: &'a Disc,
    /// Once there is no more room: which is the farthest, and its gap.
    farthest: (usize, f32),
}

impl Search<'_, '_> {
    /// If it does not, it has found nobody.
    #[inline(always)]
    fn finds_heap(&mut self, place: usize) -> bool {
        let reach = (1.0 - HEAPED) * self.own.radius * 2.0;
        let flow = self.scene.grid.each_in_heap(place, FULL_CELL, reach, |place| {
            self.offer_rare(place);
            if self.found.count < IN_A_HEAP { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let is_deep = |near: &Near| {
            near.gap < -HEAPED * (self.own.radius + self.scene.grid.discs()[near.place as usize].radius)
        };
        self.found.is_heap = flow.is_break() && self.found.near().iter().all(is_deep);
        if !self.found.is_heap && self.found.count > 0 {
            *self.found = Neighbours::default();
        }
        self.found.is_heap
    }

    #[inline(never)]
    fn offer_rare(&mut self, place: usize) {
        self.offer(place, &self.scene.grid.discs()[place]);
    }

    #[inline(always)]
    fn offer(&mut self, place: usize, other: &Disc) {
        let (own, found) = (self.own, &mut *self.found);
        let (offset, radii) = (other.at - own.at, own.radius + other.radius);
        let distance = offset.length();
        let gap = distance - radii;
        if gap >= self.farthest.1
            || !own.heights.overlap(other.heights)
            || radii == 0.0
            || (distance > own.clearance + other.clearance && self.scene.are_parted(own, other, distance))
        {
            return;
        }
        let way = if distance > 0.0 { offset / distance } else { self.scene.parting_way(own, other) };
        let free = if usize::from(found.count) < MOST { found.count.into() } else { self.farthest.0 };
        found.near[free % MOST] = Near { way, gap, place: place as u32 };
        found.count = (found.count + 1).min(MOST as u8);
        found.kinds = found.kinds | other.kinds;
        found.nearest = if gap < found.nearest { gap } else { found.nearest };
        if usize::from(found.count) == MOST {
            let gaps = found.near.iter().map(|near| near.gap).enumerate();
            self.farthest = gaps.reduce(|most, it| if it.1 > most.1 { it } else { most }).unwrap_or_default();
        }
    }
}
