//! Where a body can hold a ladder.
//!
//! A ladder that ends in mid-air has a rung there: a short span that nobody can stand on. Flights lead to it and from
//! it as they do with any floor, and climbs join it to the floors that the ladder serves.

use super::body::{SEAM, SKIN};
use super::pieces::Piece;
use super::terrain::Terrain;
use crate::geometry::{Interval, Rect, Vec2};
use crate::space::BodyParams;

/// A ladder is entered and left at a floor whose edge is within this many metres of it.
pub(super) const REACH: f64 = 0.6;
/// A body holds the bottom of a ladder with up to this share of its height below that.
const ARM: f64 = 0.75;
/// A rung reaches this many metres to each side.
const RUNG: f64 = 0.15;
/// A body that has caught a ladder may be this many metres beside or below where it meant to.
const SLIP: f64 = 0.35;

/// How many metres from a ladder a floor that it serves may be, across.
pub(super) fn beside(params: &BodyParams) -> f64 {
    REACH.max(params.half_width + SKIN) + 1e-3
}

/// All round the feet that can decide whether there is a rung there.
pub(super) fn rung_influence(params: &BodyParams) -> Rect {
    let across = beside(params) + 2.0 * (params.half_width + RUNG);
    Rect::new(Interval::point(0.0).grow(across), Interval::new(0.0, params.height).grow(2.0 * REACH))
}

pub(super) fn rungs(terrain: &Terrain, params: &BodyParams, [bottom, top]: [Vec2; 2]) -> Vec<Piece> {
    let is_in_mid_air = |end: Vec2| {
        let near = Rect::new(Interval::point(end.x).grow(beside(params)), Interval::point(end.y).grow(REACH));
        !terrain.any_face_in(near, |face| face.is_walkable(params) && !near.clip(face.a, face.b).is_empty())
    };
    let arm = ARM * params.height;
    let lowest = terrain.ground_below(bottom, arm + REACH).map_or(bottom.y - arm, |ground| ground + REACH);
    let highest = top.y - params.height / 2.0;
    let ends = [
        is_in_mid_air(bottom).then_some(lowest),
        (is_in_mid_air(top) && highest > lowest + REACH).then_some(highest),
    ];
    let rung = |y: f64| {
        let x = room_beside(terrain, params, bottom.x, Interval::point(y))?;
        Some(Piece {
            standable: false,
            rung: true,
            ..Piece::new(Vec2::new(x - RUNG, y), Vec2::new(x + RUNG, y))
        })
    };
    ends.into_iter().flatten().filter_map(rung).collect()
}

/// The bottom and the top of the nearest ladder that a body with its feet at a point has hold of.
pub(super) fn held_at(terrain: &Terrain, params: &BodyParams, feet: Vec2) -> Option<[Vec2; 2]> {
    let across = Interval::point(feet.x).grow(params.half_width + SLIP);
    let mut nearest: Option<[Vec2; 2]> = None;
    terrain.ladders_in(
        Rect::new(across, Interval::new(feet.y - SEAM, feet.y + ARM * params.height + SLIP)),
        |ends| {
            let rank = |[bottom, _]: [Vec2; 2]| ((bottom.x - feet.x).abs(), (bottom.y - feet.y).abs());
            nearest = nearest.filter(|&other| rank(other) <= rank(ends)).or(Some(ends));
        },
    );
    nearest
}

/// The x nearest to a ladder's at which a body still holds it, and has room at all these heights.
pub(super) fn room_beside(terrain: &Terrain, params: &BodyParams, x: f64, feet: Interval) -> Option<f64> {
    let holds = Interval::point(x).grow(params.half_width + 2.0 * SKIN);
    let heights = Interval::new(feet.low, feet.high + params.height);
    let beside = params.half_width + SKIN;
    let mut blocked = Vec::new();
    terrain.faces_in(Rect::new(holds.grow(beside), heights), |face| {
        blocked
            .extend(face.blocks(beside, heights, params.corner_radius).non_empty().filter(|_| !face.one_way));
    });
    let mut best: Option<f64> = None;
    holds.partition(&mut blocked, |range, is_blocked| {
        let nearest = range.shrink(1e-4).clamp(x);
        if !is_blocked && best.is_none_or(|best| (nearest - x).abs() < (best - x).abs()) {
            best = Some(nearest);
        }
    });
    best
}
