//! Fits links that a designer placed to one body.
//!
//! The designer's word stands: a jump gets whatever strength it needs, and a link for which no clear
//! way is found still exists, by the plainest way. If that then fails, the agent reports it.

use super::Scene;
use super::ladders::{climb, climb_through, ladder_reach};
use super::leaps::Leaper;
use super::takeoff::Takeoff;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Rect, Vec2};
use crate::side::body::SEAM;
use crate::side::span::Place;
use crate::side::tiled_floors::Made;
use crate::space::{Ballistics, Launch, Link, Manner, Phase, Travel};

/// A placed jump lands within this many metres of its mark.
const AIM: f64 = 0.15;
/// The least and the most metres by which a placed jump rises above its higher end.
const ARCH: Interval = Interval::new(0.4, 30.0);
/// A placed fall walks off a ledge at most this many metres from its start.
const LONGEST_RUN_OFF: f64 = 3.0;

/// The link of a kind between two points that are on floors, if this body can cross it.
pub(in crate::side) fn placed_link(scene: Scene, kind: LinkKind, [start, end]: [Vec2; 2]) -> Made {
    let (params, mut leaper) = (scene.params, Leaper::new(scene));
    let ends = [start.extend(0.0), end.extend(0.0)];
    let plain =
        |manner, seconds| Made { links: vec![Link::new(kind, ends, manner, seconds)], ..Made::default() };
    let link = match (kind, params.travel) {
        (LinkKind::Teleport, _) => return plain(Manner::Teleport, params.time_step),
        (LinkKind::Custom, _) => return plain(Manner::Custom, start.distance(end) / params.run_speed),
        (LinkKind::Climb, Travel::Walks) if params.climbs => Some(placed_climb(scene, start, end)),
        (LinkKind::Jump | LinkKind::Fall, Travel::Walks) => {
            scene.floors.nearest(start, SEAM).zip(scene.floors.nearest(end, SEAM)).map(|(from, to)| {
                let fall =
                    (kind == LinkKind::Fall).then(|| placed_fall(scene, &mut leaper, from, to)).flatten();
                fall.unwrap_or_else(|| placed_jump(scene, &mut leaper, from, to))
            })
        }
        _ => None,
    };
    let made = leaper.made(link.into_iter().collect());
    Made {
        seen: made.seen.hull(Rect::between(start, end).grow(ladder_reach(params) + LONGEST_RUN_OFF)),
        ..made
    }
}

fn placed_climb(scene: Scene, start: Vec2, end: Vec2) -> Link {
    let straight = [start, end + Vec2::Y * 0.05, end];
    let (lower, upper) = if start.y < end.y { (start, end) } else { (end, start) };
    let round_a_corner =
        || [lower.x, upper.x].into_iter().find_map(|x| climb(scene.terrain, scene.params, start, x, end));
    let detour = (!scene.terrain.has_room(scene.params, start, straight[1])).then(round_a_corner).flatten();
    detour.unwrap_or_else(|| climb_through(scene.params, &straight))
}

/// Off either end of the start's span, or down through it, to anywhere on the end's span.
fn placed_fall(scene: Scene, leaper: &mut Leaper, from: Place, to: Place) -> Option<Link> {
    let [start, end] = [from, to].map(|place| scene.floors.point(place));
    let ledges = scene.span(from.span).ends().into_iter().zip([-1.0, 1.0]);
    let near = ledges.filter(|(ledge, _)| ledge.distance(start) <= LONGEST_RUN_OFF);
    let mut takeoffs: Vec<Takeoff> = near.map(|(ledge, sign)| leaper.run_off(ledge, sign)).collect();
    let drop =
        leaper.takeoff(Launch::Drop, Interval::point(start.x), start.y, Ballistics::new(scene.params, 0.0));
    takeoffs.extend(scene.params.drops_through.then_some(drop));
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
    let flight = Phase::plain(ends[0], ends[1], arc, end.y);
    let seconds = flight.duration();
    Link::new(LinkKind::Jump, ends, Manner::Flight(flight.into()), seconds)
}
