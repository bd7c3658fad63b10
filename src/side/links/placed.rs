//! Fits links that a designer placed to one body.
//!
//! The designer's word stands: a jump gets whatever strength it needs, and a link for which no clear
//! way is found still exists, by the plainest way. If that then fails, the agent reports it.

use std::sync::Arc;

use super::ladders::{climb, climb_through};
use super::leaps::Leaper;
use super::scout::Takeoff;
use super::{Batch, Scene};
use crate::base::ids::LinkId;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Rect, Vec2};
use crate::side::span::Place;
use crate::space::{Ballistics, Flight, Launch, Link, Manner, PlacedLink, Travel};

/// A placed jump lands within this many metres of its mark.
const AIM: f64 = 0.15;
/// The least and the most metres by which a placed jump rises above its higher end.
const ARCH: Interval = Interval::new(0.4, 30.0);
/// A placed fall walks off a ledge at most this many metres from its start.
const LONGEST_RUN_OFF: f64 = 3.0;

/// `stand` finds the place that a stop resolves to, within `snap` of it.
pub(in crate::side) fn placed_links(
    scene: Scene,
    id: LinkId,
    link: &PlacedLink,
    snap: f64,
    stand: impl Fn(Vec2) -> Option<Place>,
) -> Batch {
    let stops = link.stops.iter().map(|stop| stop.truncate());
    let places: Vec<Option<Place>> = stops.clone().map(stand).collect();
    let mut batch = Batch { links: Vec::new(), depends_on: Rect::around(stops).grow(snap) };
    for (trip, placed) in link.trips(id) {
        let [Some(from), Some(to)] = trip.map(|stop| places[stop]) else { continue };
        let mut leaper = Leaper::new(scene);
        if let Some(made) = fit(scene, &mut leaper, link.kind, from, to) {
            batch.links.push(Arc::new(Link {
                kind: link.kind,
                surcharge: 0.0,
                placed: Some(placed),
                ..made
            }));
        }
        batch.depends_on = batch.depends_on.hull(leaper.seen());
    }
    batch
}

fn fit(scene: Scene, leaper: &mut Leaper, kind: LinkKind, from: Place, to: Place) -> Option<Link> {
    let params = scene.params;
    let [start, end] = [from, to].map(|place| scene.floors.point(place));
    let ends = [start.extend(0.0), end.extend(0.0)];
    match (kind, params.travel) {
        (LinkKind::Teleport, _) => Some(Link::new(kind, ends, Manner::Teleport, params.time_step)),
        (LinkKind::Custom, _) => {
            Some(Link::new(kind, ends, Manner::Custom, start.distance(end) / params.run_speed))
        }
        (LinkKind::Climb, Travel::Walks) if params.climbs => Some(placed_climb(scene, start, end)),
        (LinkKind::Jump | LinkKind::Fall, Travel::Walks) => {
            let fall = (kind == LinkKind::Fall).then(|| placed_fall(scene, leaper, from, to)).flatten();
            Some(fall.unwrap_or_else(|| placed_jump(scene, leaper, from, to)))
        }
        _ => None,
    }
}

fn placed_climb(scene: Scene, start: Vec2, end: Vec2) -> Link {
    let straight = [start, end + Vec2::Y * 0.05, end];
    let (lower, upper) = if start.y < end.y { (start, end) } else { (end, start) };
    let round_a_corner = || [lower.x, upper.x].into_iter().find_map(|x| climb(scene, start, x, end));
    let detour = (!scene.terrain.has_room(scene.params, start, straight[1])).then(round_a_corner).flatten();
    detour.unwrap_or_else(|| climb_through(scene, &straight))
}

/// Off either end of the start's span, or down through it, to anywhere on the end's span.
fn placed_fall(scene: Scene, leaper: &mut Leaper, from: Place, to: Place) -> Option<Link> {
    let [start, end] = [from, to].map(|place| scene.floors.point(place));
    let ledges = scene.span(from.span).ends().into_iter().zip([-1.0, 1.0]);
    let near = ledges.filter(|(ledge, _)| ledge.distance(start) <= LONGEST_RUN_OFF);
    let mut takeoffs: Vec<Takeoff> = near.map(|(ledge, sign)| leaper.run_off(ledge, sign)).collect();
    takeoffs.push(leaper.takeoff(
        Launch::Drop,
        Interval::point(start.x),
        start.y,
        Ballistics::new(scene.params, 0.0),
    ));
    for takeoff in takeoffs {
        let takeoff = Takeoff { max_fall: start.y - end.y + LONGEST_RUN_OFF, ..takeoff };
        leaper.try_takeoff(from.span, &takeoff, |span, x| (span == to.span).then_some(x));
    }
    let miss = |link: &Link| link.ends[0].truncate().distance(start) + link.ends[1].truncate().distance(end);
    leaper.found.drain(..).map(|found| found.link).min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

/// The lowest clear jump that is long enough.
fn placed_jump(scene: Scene, leaper: &mut Leaper, from: Place, to: Place) -> Link {
    let params = scene.params;
    let [start, end] = [from, to].map(|place| scene.floors.point(place));
    let trip = end - start;
    let arches =
        std::iter::successors(Some(ARCH.low), |arch| Some(arch * 1.3).filter(|&arch| arch < ARCH.high));
    let mut arcs: Vec<Ballistics> =
        arches.map(|arch| Ballistics::reaching(params, trip.y.max(0.0) + arch)).collect();
    let too_short =
        arcs.partition_point(|arc| arc.time_down_to(trip.y) * params.run_speed < trip.x.abs() * 1.1);
    arcs.drain(..too_short.min(arcs.len() - 1));

    for &arc in &arcs {
        let takeoff = Takeoff {
            max_fall: (AIM * params.max_grade - trip.y).max(0.0),
            ..leaper.takeoff(Launch::Jump, Interval::point(start.x), start.y, arc)
        };
        let mark = Interval::point(end.x).grow(AIM);
        leaper
            .try_takeoff(from.span, &takeoff, |span, x| x.and(mark).non_empty().filter(|_| span == to.span));
        if leaper.found.last().is_some_and(|found| found.link.surcharge == 0.0) {
            break;
        }
    }
    leaper.found.pop().map_or_else(|| plain_jump(start, end, arcs[0]), |found| found.link)
}

fn plain_jump(start: Vec2, end: Vec2, arc: Ballistics) -> Link {
    let ends = [start.extend(0.0), end.extend(0.0)];
    let flight = Flight::plain(ends[0], ends[1], arc, end.y);
    let seconds = flight.duration();
    Link::new(LinkKind::Jump, ends, Manner::Flight(flight), seconds)
}
