//! Fits a link that a designer placed to one body. The designer's word stands, however long it is.

use super::section::Section;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Vec2, Vec3, from_above};
use crate::mesh::Terrain;
use crate::space::{Ballistics, BodyParams, Link, Manner, Phase};

/// The least and the most metres by which a jump rises above its higher end. One that is too long for the
/// most is flown faster than the body runs.
const ARCH: Interval = Interval::new(0.15, 8.0);
/// A climb ends this many metres over its floor, as a ladder does.
const DISMOUNT: f64 = 0.02;

pub(super) fn placed_link(
    terrain: &Terrain,
    params: &BodyParams,
    kind: LinkKind,
    ends: [Vec3; 2],
) -> Option<Link> {
    let [start, end] = ends;
    let straight = |speed: f64| {
        let above = end + Vec3::Y * if terrain.is_flat { 0.0 } else { DISMOUNT };
        Link::new(kind, ends, Manner::Climb([start, above, end].into()), start.distance(end) / speed)
    };
    match kind {
        _ if start.distance(end) < DISMOUNT => None,
        LinkKind::Teleport => Some(Link::new(kind, ends, Manner::Teleport, params.time_step)),
        LinkKind::Climb => params.climbs.then(|| straight(params.climb_speed)),
        // Seen from above there is no air to jump into, and the game draws the leap.
        LinkKind::Jump | LinkKind::Fall if terrain.is_flat => Some(straight(params.run_speed)),
        LinkKind::Jump | LinkKind::Fall => {
            let flight = lowest_flight(terrain, params, kind, ends);
            let seconds = flight.duration();
            Some(Link::new(kind, ends, Manner::Flight(flight.into()), seconds))
        }
        _ => Some(Link::new(kind, ends, Manner::Custom, start.distance(end) / params.run_speed)),
    }
}

/// The lowest clear flight that is long enough, or if none is clear, the lowest.
fn lowest_flight(terrain: &Terrain, params: &BodyParams, kind: LinkKind, [start, end]: [Vec3; 2]) -> Phase {
    let arches =
        std::iter::successors(Some(ARCH.low), |arch| Some(arch * 1.2).filter(|&arch| arch < ARCH.high));
    let flight = |arch: f64| {
        let arc = Ballistics::reaching(params, (end.y - start.y).max(0.0) + arch);
        // A fall hops clear of its ledge before it goes down.
        Phase::plain(start, end, arc, if kind == LinkKind::Fall { start.y.max(end.y) } else { end.y })
    };
    let long_enough = arches.map(flight).filter(|flight| flight.start_speed() <= params.run_speed);
    let (mut section, across) = (Section::default(), from_above(end - start));
    let stretch = Interval::new(0.0, across.length());
    // Its ends are where they are, and a mesh may lie a little too near a wall.
    let slim = BodyParams { half_width: params.half_width - 1.5 * params.voxel_size, ..*params };
    section.cut(terrain, &slim, from_above(start), across.normalize_or(Vec2::X), stretch, start.y.min(end.y));
    let lifts = [start, end].map(|feet| section.lift_at(feet).unwrap_or(0.0));
    let clear = long_enough.clone().find(|flight| section.is_clear(flight, lifts));
    clear.or_else(|| long_enough.clone().next()).unwrap_or_else(|| flight(ARCH.high))
}
