//! Keeps the far end of a link clear for a body that is on the link, or about to start it.

use super::grid::Grid;
use super::limit::Limit;
use super::right_of_way::{Push, REACH};
use super::{Member, Neighbour, Work};
use crate::geometry::{Interval, Rect, Vec2, Vec3, from_above, nearest_on};

/// The gap, in a body's radii, that it leaves to one that has started a link before it.
const FOLLOWING: f64 = 2.5;
/// It does not set off so as to pass another within this share of their radii.
const PASSING: f64 = 0.9;

/// A member that is to land at a point.
#[derive(Clone, Copy)]
pub(super) struct Lander {
    index: usize,
    at: Vec2,
}

impl Lander {
    pub fn push(self, body: &Member, members: &[Member], favoured: Vec2) -> Push {
        Push::of_landing(&members[self.index], self.at, body, favoured)
    }
}

/// Pushes those that stand on a landing, keeps others off it, and tells each body whether to wait for its own.
pub(super) fn clear(members: &[Member], grid: &Grid, work: &mut [Work], favoured: Vec2, dt: f64) {
    for index in 0..work.len() {
        let (Some(landing), lander) = (work[index].surroundings.landing, &members[index]) else { continue };
        let (at, heights) =
            (from_above(landing), Interval::new(0.0, lander.heights.length()).shift(landing.y));
        let mut is_taken = false;
        for other in grid.members_in(Rect::point(at).grow(lander.radius + grid.widest() + REACH)) {
            let (body, theirs) = (&members[other], &mut work[other]);
            let (way, distance) = (at - body.at).normalize_and_length();
            let gap = distance - body.radius - lander.radius;
            if other == index || gap >= REACH || !heights.is_entered_by(body.heights) {
                continue;
            }
            is_taken |= gap < 0.0;
            // One that is to cross the other way waits for this one. Any other with a move will leave by itself.
            let is_opposed =
                theirs.surroundings.landing.is_some_and(|it| lander.is_on_side_of(body.at, from_above(it)));
            if lander.is_fixed() {
                theirs.must_wait |= is_opposed;
                if gap < body.top_speed * dt && (is_opposed || gap > -body.radius) {
                    theirs.limits.add(Limit { normal: way, speed: gap.max(0.0) / dt });
                }
            }
            let push = |lander: Lander| lander.push(body, members, favoured);
            let outranks = |known| push(Lander { index, at }).outranks(&push(known));
            if (is_opposed || !body.has_move()) && theirs.lander.is_none_or(outranks) {
                theirs.lander = Some(Lander { index, at });
            }
        }
        let is_in_the_way = |other: Neighbour| {
            let passing = nearest_on(lander.at, at, other.at).distance(other.at);
            other.has_move()
                && passing < PASSING * (lander.radius + other.radius).min(lander.at.distance(other.at))
        };
        let is_behind = work[index].neighbours.within(REACH, members).any(is_in_the_way);
        work[index].must_wait |= is_taken || is_behind;
        if lander.is_fixed() {
            hold_followers(lander, landing, members, grid, work);
        }
    }
}

/// One that is on a link is no neighbour of those behind it once it is high above them.
fn hold_followers(leader: &Member, landing: Vec3, members: &[Member], grid: &Grid, work: &mut [Work]) {
    for index in
        grid.members_in(Rect::point(leader.at).grow(leader.radius + (1.0 + FOLLOWING) * grid.widest()))
    {
        let follower = &members[index];
        let is_alike = |theirs: Vec3| theirs.distance(landing) < leader.radius + follower.radius;
        work[index].must_wait |= work[index].surroundings.landing.is_some_and(is_alike)
            && follower.gap(leader) < FOLLOWING * follower.radius;
    }
}
