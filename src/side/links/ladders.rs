//! Links up and down ladders.

use super::Scene;
use crate::geometry::{Interval, Rect, Vec2};
use crate::side::body::SKIN;
use crate::side::ladders::{REACH, beside, room_beside};
use crate::side::terrain::Terrain;
use crate::space::{BodyParams, Link};

/// From each floor, links lead to this many of the next ones up and down a ladder.
const MOST_FLOORS: usize = 16;
/// Metres above a floor at which a body steps on and off: the first of these that leaves it room.
const LIFTS: [f64; 3] = [0.05, 0.025, 0.4];

/// How many metres from a ladder the level can matter to its links.
pub(in crate::side) fn ladder_reach(params: &BodyParams) -> f64 {
    REACH + LIFTS[2] + (2.0 * (params.half_width + 2.0 * SKIN)).max(params.height)
}

/// The links along a ladder that start at a point which is `wanted`.
pub(in crate::side) fn ladder_links(
    scene: Scene,
    [bottom, top]: [Vec2; 2],
    is_wanted: impl Fn(Vec2) -> bool,
) -> Vec<Link> {
    let stations = stations(scene, Rect::between(bottom, top));
    let mut links = Vec::new();
    for (index, &from) in stations.iter().enumerate().filter(|&(_, &from)| is_wanted(from)) {
        let near =
            &stations[index.saturating_sub(MOST_FLOORS)..(index + MOST_FLOORS + 1).min(stations.len())];
        links.extend(
            near.iter()
                .filter(|&&to| to != from)
                .filter_map(|&to| climb(scene.terrain, scene.params, from, bottom.x, to)),
        );
    }
    links
}

/// For each floor that a ladder serves, from the lowest, its standable point nearest to the ladder. Its rungs count.
pub(in crate::side) fn stations(scene: Scene, ladder: Rect) -> Vec<Vec2> {
    let x = ladder.min.x;
    let area = Rect::new(ladder.x().grow(beside(scene.params)), ladder.y().grow(REACH + 1e-3));
    let mut rungs = Vec::new();
    let mut spans = Vec::new();
    scene.floors.segments_in(
        area.hull(Rect::point(ladder.min - Vec2::Y * scene.params.height)),
        |span, _| match scene.span(span) {
            rung if rung.is_rung => rungs.push(rung.point_at(x)),
            _ => spans.push(span),
        },
    );
    spans.sort_unstable();
    spans.dedup();

    let nearest = |span: u32| {
        let span = scene.span(span);
        let points = span.stands.iter().map(|stand| {
            let offset = span.offset_at(x);
            if stand.contains(offset) { span.point_at(x) } else { span.point(stand.clamp(offset)) }
        });
        points.min_by(|a, b| (a.x - x).abs().total_cmp(&(b.x - x).abs()))
    };
    let mut stations: Vec<Vec2> = spans.into_iter().filter_map(nearest).collect();
    stations.retain(|&point| area.overlaps(Rect::point(point)));
    stations.extend(rungs);
    stations.sort_by(|a, b| a.y.total_cmp(&b.y));
    stations
}

/// Across to the line at `x`, along it, and across again, if the body has room.
pub(in crate::side) fn climb(
    terrain: &Terrain,
    params: &BodyParams,
    from: Vec2,
    x: f64,
    to: Vec2,
) -> Option<Link> {
    LIFTS.into_iter().find_map(|lift| {
        let (low, high) = (from.y + lift, to.y + lift);
        let x = room_beside(terrain, params, x, Interval::between(low, high))?;
        let mut points = vec![from];
        points.extend(((from.x - x).abs() > 1e-3).then_some(Vec2::new(x, low)));
        points.extend([Vec2::new(x, high), to.with_y(high), to]);
        points.dedup();
        let has_room = points.windows(2).all(|pair| terrain.has_room(params, pair[0], pair[1]));
        has_room.then(|| climb_through(params, &points))
    })
}

pub(super) fn climb_through(params: &BodyParams, points: &[Vec2]) -> Link {
    Link::climb(points.iter().map(|point| point.extend(0.0)).collect(), params.climb_speed)
}
