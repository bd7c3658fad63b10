//! Pulls a path tight along a corridor of polygons.
//!
//! A corridor may pass on the wrong side of a point that is no obstacle, such as the corner of a tile.
//! Where the path bends at such a point, the corridor is moved to its other side and pulled again.
//!
//! Where the price changes, the path crosses at a [bend](super::bends). It is pulled from each bend to the next.

use std::mem::take;
use std::ops::Range;

use super::bends::Bends;
use super::taut::{self, is_same};
use super::trace::{Crossing, LEFT, RIGHT};
use super::{Map, Place};
use crate::geometry::{Rect, Vec2};
use crate::mesh::polygon::{Polygon, SAME_POINT};

/// How often a corridor is mended.
const MOST_ROUNDS: usize = 16;
/// A bend that belongs on a corner is moved to and fro round it, so mending ends after this many rounds with no gain.
const MOST_IDLE_ROUNDS: usize = 2;
/// A gain is at least this share of the cost.
const LEAST_GAIN: f64 = 1e-4;
/// How often bends are settled in a round. Each time, they may come clear of corners or meet new ones.
const MOST_SETTLINGS: usize = 4;
/// A bend lies this many metres inside the cheaper polygon, so that a leg along the side is plainly in that.
const INSIDE: f64 = SAME_POINT / 4.0;
/// A stretch over cheaper ground and straight back is left out if it is under this many metres long.
const SHORTEST_DIP: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub at: Vec2,
    /// The crossing that it is on.
    pub crossing: usize,
    /// The end of that which it is at. A bend may be at neither.
    hand: Option<usize>,
    pub is_bend: bool,
}

impl Corner {
    /// Whether it is on a wall, so that the corridor cannot be moved to its other side.
    fn is_pinned(&self, corridor: &[Crossing]) -> bool {
        !self.is_bend && self.hand.is_some_and(|hand| corridor[self.crossing].is_pinned[hand])
    }
}

/// Whether a corner and those on either side of it are pinned, each on a crossing of its own. Then what is done to the
/// path beyond those hardly ever moves it.
fn is_firm(corridor: &[Crossing], corners: &[Corner], corner: usize) -> bool {
    corners.get(corner.wrapping_sub(1)..corner + 2).is_some_and(|three| {
        three.iter().all(|it| it.is_pinned(corridor)) && three.is_sorted_by(|a, b| a.crossing < b.crossing)
    })
}

#[derive(Default)]
struct Path {
    corridor: Vec<Crossing>,
    corners: Vec<Corner>,
}

impl Path {
    fn clear(&mut self) {
        self.corridor.clear();
        self.corners.clear();
    }

    /// Adds a piece of another, whose corners count the first of these crossings as `first`.
    fn add(&mut self, corridor: &[Crossing], corners: &[Corner], first: usize) {
        let count = self.corridor.len();
        self.corners.extend(corners.iter().map(|&it| Corner { crossing: it.crossing - first + count, ..it }));
        self.corridor.extend_from_slice(corridor);
    }
}

#[derive(Default)]
pub(super) struct Funnel {
    pub corridor: Vec<Crossing>,
    /// The corners between the start and the goal.
    pub corners: Vec<Corner>,
    mended: Vec<Crossing>,
    fan: Vec<Crossing>,
    bends: Bends,
    /// The cheapest path with bends so far.
    best: Path,
    /// The whole path while a piece of it is improved, and the part of it that has been.
    whole: Path,
    done: Path,
    /// The corners before the bends were last settled.
    earlier: Vec<Corner>,
    /// That of the goal's polygon.
    last_factor: f32,
}

impl Funnel {
    /// A way may touch a side of a polygon, and go on in the same one. Then that side is not crossed.
    #[inline]
    pub fn stay_in(&mut self, polygon: Polygon) {
        self.corridor.pop_if(|last| last.polygon == polygon.id());
    }

    /// Finds the corners of the cheapest path along the corridor, or along a better one beside it. It puts no bend
    /// outside `room`.
    pub fn tighten(&mut self, map: &Map, start: Place, goal: Place, room: Rect) {
        let ends = [start.polygon.inside_of(start.at), goal.at];
        self.last_factor = goal.polygon.factor;
        self.pull_between_bends(ends);
        if self.corners.iter().all(|corner| corner.is_pinned(&self.corridor)) {
            return;
        }
        match (0..self.corners.len()).any(|corner| is_firm(&self.corridor, &self.corners, corner)) {
            true => self.improve_in_pieces(map, ends, room),
            false => self.improve(map, ends, room),
        }
    }

    /// For a path that has been pulled.
    fn improve(&mut self, map: &Map, ends: [Vec2; 2], room: Rect) {
        let mut has_bends = self.corners.iter().any(|corner| corner.is_bend);
        for _ in 0..MOST_ROUNDS {
            if has_bends || !self.mend(map) {
                break;
            }
            has_bends = self.pull_between_bends(ends);
        }
        if has_bends {
            self.bend(map, ends, room);
        }
    }

    /// Each round pulls all that it is given, so each piece between two [firm](is_firm) corners has rounds of its own.
    fn improve_in_pieces(&mut self, map: &Map, ends: [Vec2; 2], room: Rect) {
        let (mut whole, mut done, last_factor) =
            (take(&mut self.whole), take(&mut self.done), self.last_factor);
        self.swap(&mut whole);
        let Path { corridor, corners } = &whole;
        done.clear();
        let (mut from, mut first_corner, mut first) = (ends[0], 0, 0);
        // The first crossing and the first corner that have yet to be added to `done`.
        let mut kept = (0, 0);
        for end in (0..corners.len()).filter(|&it| is_firm(corridor, corners, it)).chain([corners.len()]) {
            let (to, last) = corners.get(end).map_or((ends[1], corridor.len()), |it| (it.at, it.crossing));
            if !corners[first_corner..end].iter().all(|corner| corner.is_pinned(corridor)) {
                self.corridor.clear();
                self.corridor.extend_from_slice(&corridor[first..last]);
                self.corners.clear();
                self.corners.extend(
                    corners[first_corner..end]
                        .iter()
                        .map(|&it| Corner { crossing: it.crossing - first, ..it }),
                );
                self.last_factor = corridor.get(last).map_or(last_factor, |it| it.factor);
                self.improve(map, [from, to], room);
                done.add(&corridor[kept.0..first], &corners[kept.1..first_corner], kept.0);
                done.add(&self.corridor, &self.corners, 0);
                kept = (last, end);
            }
            (from, first_corner, first) = (to, end + 1, last + 1);
        }
        done.add(&corridor[kept.0..], &corners[kept.1..], kept.0);
        self.swap(&mut done);
        (self.whole, self.done, self.last_factor) = (whole, done, last_factor);
        if !self.is_taut(ends) {
            self.pull_between_bends(ends);
            self.remove_repeats(ends);
        }
    }

    /// Whether the path still turns round each of its corners, other than bends.
    fn is_taut(&self, [mut from, goal]: [Vec2; 2]) -> bool {
        self.corners.iter().enumerate().all(|(index, corner)| {
            let (before, after) =
                (corner.at - from, self.corners.get(index + 1).map_or(goal, |it| it.at) - corner.at);
            from = corner.at;
            corner.is_bend
                || before.perp_dot(after) * if corner.hand == Some(LEFT) { 1.0 } else { -1.0 } >= 0.0
        })
    }

    fn swap(&mut self, other: &mut Path) {
        std::mem::swap(&mut self.corridor, &mut other.corridor);
        std::mem::swap(&mut self.corners, &mut other.corners);
    }

    /// Settles the bends and mends the corridor in turn. Either may make the path dearer, so the best is kept.
    fn bend(&mut self, map: &Map, ends: [Vec2; 2], room: Rect) {
        let (mut least, mut idle_rounds) = (f64::INFINITY, 0);
        self.keep_if_best(ends, &mut least);
        for _ in 0..MOST_ROUNDS {
            let before = least;
            for _ in 0..MOST_SETTLINGS {
                let has_moved =
                    self.bends.settle(&mut self.corridor, &self.corners, ends, self.last_factor, room);
                let had_dips = self.remove_dips();
                std::mem::swap(&mut self.corners, &mut self.earlier);
                self.pull_between_bends(ends);
                let is_alike = |(a, b): (&Corner, &Corner)| a.at == b.at || (a.is_bend && b.is_bend);
                let has_same_corners = self.corners.len() == self.earlier.len()
                    && self.corners.iter().zip(&self.earlier).all(is_alike);
                self.keep_if_best(ends, &mut least);
                if !had_dips && (has_same_corners || !has_moved) {
                    break;
                }
            }
            idle_rounds = if least < before * (1.0 - LEAST_GAIN) { 0 } else { idle_rounds + 1 };
            if idle_rounds == MOST_IDLE_ROUNDS || !self.mend(map) {
                break;
            }
            self.pull_between_bends(ends);
        }
        std::mem::swap(&mut self.corridor, &mut self.best.corridor);
        std::mem::swap(&mut self.corners, &mut self.best.corners);
        self.remove_repeats(ends);
    }

    fn keep_if_best(&mut self, [mut from, goal]: [Vec2; 2], least: &mut f64) {
        let ends = self.corners.iter().map(|corner| (corner.at, self.corridor[corner.crossing].factor));
        let legs = ends.chain([(goal, self.last_factor)]);
        let cost: f64 =
            legs.map(|(to, factor)| std::mem::replace(&mut from, to).distance(to) * f64::from(factor)).sum();
        if cost < *least || least.is_infinite() {
            *least = cost;
            self.best.corridor.clone_from(&self.corridor);
            self.best.corners.clone_from(&self.corners);
        }
    }

    fn factor_after(&self, crossing: usize) -> f32 {
        self.corridor.get(crossing + 1).map_or(self.last_factor, |next| next.factor)
    }

    /// Says whether there are any.
    fn pull_between_bends(&mut self, [mut from, goal]: [Vec2; 2]) -> bool {
        self.corners.clear();
        let mut first = 0;
        let is_even = self.corridor.iter().all(|crossing| crossing.factor == self.last_factor);
        for index in 0..if is_even { 0 } else { self.corridor.len() } {
            let (factor, onward) = (self.corridor[index].factor, self.factor_after(index));
            if factor == onward {
                continue;
            }
            let (ends, at) = (self.corridor[index].ends, self.corridor[index].point());
            let back = (ends[LEFT] - ends[RIGHT]).normalize_or_zero().perp() * INSIDE;
            self.pull(first..index, from, at + back);
            let hand = [RIGHT, LEFT].into_iter().find(|&hand| is_same(ends[hand], at));
            let inside = if hand.is_some() {
                at
            } else if factor < onward {
                at + back
            } else {
                at - back
            };
            self.corners.push(Corner { at: inside, crossing: index, hand, is_bend: true });
            (from, first) = (at - back, index + 1);
        }
        self.pull(first..self.corridor.len(), from, goal);
        first > 0
    }

    /// Says whether there were any.
    fn remove_dips(&mut self) -> bool {
        let count = self.corridor.len();
        for index in (1..count).rev() {
            if let Some([into, back]) = self.corridor.get(index - 1..=index)
                && back.leads_to(into.polygon)
                && into.point().distance(back.point()) < SHORTEST_DIP
            {
                self.corridor.drain(index - 1..=index);
            }
        }
        self.corridor.len() < count
    }

    /// Bends may have met each other, or an end of the path.
    fn remove_repeats(&mut self, [mut last, goal]: [Vec2; 2]) {
        self.corners.retain(|corner| {
            !is_same(std::mem::replace(&mut last, corner.at), corner.at) && !is_same(corner.at, goal)
        });
    }

    /// Adds the corners along some crossings.
    fn pull(&mut self, crossings: Range<usize>, start: Vec2, goal: Vec2) {
        let Self { corners, corridor, .. } = self;
        taut::pull([start, goal], &corridor[crossings.clone()], |at, portal, hand| {
            corners.push(Corner { at, crossing: crossings.start + portal, hand: Some(hand), is_bend: false })
        });
    }

    /// Moves the corridor to the far side of every corner that has open floor all round it. Says whether any has.
    fn mend(&mut self, map: &Map) -> bool {
        self.mended.clear();
        let mut copied = 0;
        for index in 0..self.corners.len() {
            let Corner { at, crossing, hand: Some(hand), is_bend } = self.corners[index] else { continue };
            if self.corridor[crossing].is_pinned[hand] {
                continue;
            }
            let shares = |crossing: &usize| {
                let it = &self.corridor[*crossing];
                is_same(it.ends[hand], at)
                    && (it.factor == self.factor_after(*crossing) || is_same(it.point(), at))
            };
            let first = (0..crossing).rev().take_while(shares).last().unwrap_or(crossing);
            let last = (crossing..self.corridor.len()).take_while(shares).last().unwrap_or(crossing);
            if first >= copied && self.find_fan(map, first, last, hand, is_bend) {
                let crossings = self.corridor[copied..first].iter().chain(&self.fan);
                crossings.for_each(|crossing| push_onward(&mut self.mended, crossing));
                copied = last + 1;
            }
        }
        if copied > 0 {
            self.corridor[copied..].iter().for_each(|crossing| push_onward(&mut self.mended, crossing));
            std::mem::swap(&mut self.corridor, &mut self.mended);
        }
        copied > 0
    }

    /// Finds the other way round the point that some crossings share, if that is open and no dearer. For a bend,
    /// that is no dearer than the dearer side.
    fn find_fan(&mut self, map: &Map, first: usize, last: usize, hand: usize, is_bend: bool) -> bool {
        let Some(end) = self.corridor[last].beyond() else { return false };
        let factors = self.corridor[first..=last].iter().map(|crossing| crossing.factor);
        let most = factors.fold(map.polygon(end).factor, if is_bend { f32::max } else { f32::min });
        self.fan.clear();
        // They go all the way round, and back to where they began.
        let Crossing { polygon: start, side, .. } = self.corridor[first];
        if end == start {
            return true;
        }
        for (polygon, side) in map.round_corner(map.polygon(start), side as usize, hand, most) {
            // These have the point at their other end.
            self.fan.push(Crossing {
                share: if hand == LEFT { 0.0 } else { 1.0 },
                ..Crossing::new(polygon, side)
            });
            match map.across(polygon, side) {
                Some(next) if next.id() == end => return true,
                Some(next) if next.factor <= most => {}
                _ => break,
            }
        }
        false
    }
}

/// Adds a crossing, or if it only goes back, takes away the one before. To cross to cheaper ground and come back
/// may be worth it.
fn push_onward(corridor: &mut Vec<Crossing>, crossing: &Crossing) {
    if corridor.pop_if(|last| crossing.leads_to(last.polygon) && last.factor <= crossing.factor).is_none() {
        corridor.push(*crossing);
    }
}
