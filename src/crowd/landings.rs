//! Keeps the far end of a link clear for a body that is on the link, or about to start it.

use glam::Vec2;

use super::limit::Limit;
use super::neighbours::Neighbours;
use super::right_of_way::{Push, REACH};
use super::units::{Feet, nearest_on};
use super::{Member, Scene, Work};

/// The gap, in a body's radii, that it leaves to one that has started a link before it.
const FOLLOWING: f32 = 2.5;
/// It does not set off so as to pass another within this share of their radii.
const PASSING: f32 = 0.9;

/// A member that is to land at a point.
#[derive(Clone, Copy)]
pub(super) struct Lander {
    index: u32,
    at: Vec2,
}

impl Lander {
    pub fn push(self, body: &Member, scene: &Scene) -> Push {
        Push::of_landing(&scene.members[self.index as usize], self.at, body, scene.favoured)
    }
}

/// Pushes those that stand on a landing, keeps others off it, and tells each body whether to wait for its own.
pub(super) fn clear(scene: &Scene, work: &mut [Work], dt: f32) {
    let Scene { members, grid, .. } = scene;
    for index in 0..work.len() {
        let (Some(landing), lander) = (work[index].surroundings.landing, &members[index]) else { continue };
        let (at, heights) = (landing.at, landing.heights(lander.heights.length()));
        let mut is_taken = false;
        grid.each_disc(at, lander.radius + grid.widest() + REACH, |disc| {
            let other = disc.index as usize;
            let (body, theirs) = (&members[other], &mut work[other]);
            let (way, distance) = (at - body.at).normalize_and_length();
            let gap = distance - body.radius - lander.radius;
            if other == index || gap >= REACH || !heights.overlap(body.heights) {
                return;
            }
            is_taken |= gap < 0.0;
            // One that is to cross the other way waits for this one. Any other with a move will leave by itself.
            let is_opposed =
                theirs.surroundings.landing.is_some_and(|it| lander.is_on_side_of(body.at, it.at));
            if lander.is_fixed() {
                theirs.must_wait |= is_opposed;
                if gap < body.top_speed * dt && (is_opposed || gap > -body.radius) {
                    theirs.limits.add(Limit { normal: way, speed: gap.max(0.0) / dt });
                }
            }
            let push = |lander: Lander| lander.push(body, scene);
            let outranks = |known| push(Lander { index: index as u32, at }).outranks(&push(known));
            if (is_opposed || !body.has_move()) && theirs.lander.is_none_or(outranks) {
                theirs.lander = Some(Lander { index: index as u32, at });
            }
        });
        work[index].must_wait |= is_taken;
        if lander.is_fixed() {
            hold_followers(lander, landing, scene, work);
        }
    }
}

/// Whether another that has a move is between a member and its landing.
pub(super) fn is_behind(lander: &Member, landing: Feet, neighbours: &Neighbours, scene: &Scene) -> bool {
    neighbours.within(REACH, scene.bodies()).any(|other| {
        let passing = nearest_on(lander.at, landing.at, other.at).distance(other.at);
        other.has_move()
            && passing < PASSING * (lander.radius + other.radius).min(lander.at.distance(other.at))
    })
}

/// One that is on a link is no neighbour of those behind it once it is high above them.
fn hold_followers(leader: &Member, landing: Feet, scene: &Scene, work: &mut [Work]) {
    let Scene { members, grid, .. } = scene;
    grid.each_disc(leader.at, leader.radius + (1.0 + FOLLOWING) * grid.widest(), |disc| {
        let index = disc.index as usize;
        let follower = &members[index];
        let is_alike = |theirs: Feet| theirs.is_within(leader.radius + follower.radius, landing);
        work[index].must_wait |= work[index].surroundings.landing.is_some_and(is_alike)
            && follower.gap(leader) < FOLLOWING * follower.radius;
    });
}
