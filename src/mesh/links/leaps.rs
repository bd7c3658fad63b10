//! Generates jumps and drops, straight out from points along the edges of a mesh.

use std::sync::Arc;

use super::is_clear;
use crate::base::terms::LinkKind;
use crate::geometry::{Vec2, Vec3, from_above, lift};
use crate::mesh::Terrain;
use crate::mesh::base::Base;
use crate::mesh::polygon::WALL;
use crate::network::TileKey;
use crate::space::{Ballistics, BodyParams, Flight, Link, Manner};

/// Take-offs are this many metres apart along an edge.
const TAKEOFF_SPACING: f64 = 2.0;
/// An edge shorter than this, in metres, has none.
const SHORTEST_EDGE: f64 = 0.3;
/// Landings are looked for every so many metres out.
const PROBE_SPACING: f64 = 0.25;
/// They are looked for no farther than this, in metres.
const FARTHEST_PROBE: f64 = 20.0;
/// The share of the run speed that a leap counts on. The rest corrects errors.
const PACE: f64 = 0.9;
/// A body that cannot jump hops this many metres high to get clear of a ledge.
const HOP: f64 = 0.3;
/// A jump that steers in late is for a body that gets to its speed in the air within this many seconds.
const STEERING: f64 = 0.05;
/// Seconds added to the cost of a leap, so that it is not taken to save a step or two.
const SURCHARGE: f64 = 0.25;

/// How far a leap may go, as seen from above. None if this body has no generated links.
pub(in crate::mesh) fn reach_of_leaps(params: &BodyParams) -> Option<f64> {
    let arc = Ballistics::staying_under(params, params.jump_height.max(HOP));
    let leaps =
        params.jump_height > 0.0 || (params.max_fall.is_finite() && params.max_fall > params.step_height);
    // Even a slow body gets off a ledge: it has only its own width, and the mesh's margin, to cross.
    let least = 2.0 * (params.half_width + params.voxel_size) + 4.0 * PROBE_SPACING;
    leaps.then(|| {
        (arc.time_down_to(-params.max_fall.min(FARTHEST_PROBE)) * params.run_speed)
            .max(least)
            .min(FARTHEST_PROBE)
    })
}

/// The leaps to and from the edges in a tile.
pub(in crate::mesh) fn leaps_from(
    terrain: &Terrain,
    base: &Base,
    params: &BodyParams,
    tile: TileKey,
    reach: f64,
) -> Arc<[Arc<Link>]> {
    let mut links = Vec::new();
    for cell in base.cells.get(tile).into_iter().flat_map(|cells| cells.kept()) {
        for [a, b] in
            (0..cell.sides.len()).filter(|&side| cell.sides[side].to == WALL).map(|side| cell.ends(side))
        {
            let (along, length) = (b - a).normalize_and_length();
            let count = if length < SHORTEST_EDGE { 0 } else { (length / TAKEOFF_SPACING).ceil() as u32 };
            for at in
                (0..count).map(|index| cell.inside_of(a.lerp(b, (f64::from(index) + 0.5) / f64::from(count))))
            {
                let leaper = Leaper { terrain, base, params, edge: lift(at, cell.height(at)) };
                leaper.leap(-along.perp(), reach, &mut links);
            }
        }
    }
    links.into()
}

struct Leaper<'a> {
    terrain: &'a Terrain,
    base: &'a Base,
    params: &'a BodyParams,
    /// The point on the edge.
    edge: Vec3,
}

impl Leaper<'_> {
    /// Tries the first point on each floor that lies this way, to leap to and to jump up from. A jump up is found
    /// from its top, since the floor at its foot may run on under an overhang and have no edge there.
    fn leap(&self, way: Vec2, reach: f64, links: &mut Vec<Arc<Link>>) {
        let (climb, mut found) = (self.base.recipe.climb, [Vec::<f64>::new(), Vec::new()]);
        for at in (1..=(reach / PROBE_SPACING) as u32)
            .map(|probe| from_above(self.edge) + way * (PROBE_SPACING * f64::from(probe)))
        {
            let cells = self.base.cells_at(at);
            for height in cells.filter(|cell| cell.contains(at, 0.0)).map(|cell| cell.height(at)) {
                let (there, drop) = (lift(at, height), self.edge.y - height);
                let trips = [
                    (drop >= -climb).then_some([self.edge, there]),
                    (drop > climb).then_some([there, self.edge]),
                ];
                for (trip, floors) in trips.into_iter().zip(&mut found) {
                    let is_same = |known: &&mut f64| {
                        (**known - height).abs() <= climb + PROBE_SPACING * self.params.max_grade
                    };
                    if let Some(known) = floors.iter_mut().find(is_same) {
                        *known = height;
                    } else if let Some(link) = trip.and_then(|ends| self.link(ends)) {
                        floors.push(height);
                        links.push(Arc::new(link));
                    }
                }
            }
        }
    }

    /// Whether only the body's width keeps it from walking between two points.
    fn is_a_walk(&self, [start, end]: [Vec3; 2]) -> bool {
        let knee = Vec3::Y * self.base.recipe.climb;
        let has_ground =
            |part: f64| !self.terrain.sees(start.lerp(end, part) + knee, start.lerp(end, part) - knee);
        (end.y - start.y).abs() <= knee.y
            && [0.3, 0.5, 0.7].into_iter().all(has_ground)
            && self.terrain.sees(start + knee, end + knee)
    }

    fn link(&self, ends @ [start, end]: [Vec3; 2]) -> Option<Link> {
        let (params, rise, distance) = (self.params, end.y - start.y, from_above(end - start).length());
        if -rise > params.max_fall || rise > params.jump_height || self.is_a_walk(ends) {
            return None;
        }
        let arc = |apex: f64| Ballistics::staying_under(params, apex);
        let is_a_drop = -rise > self.base.recipe.climb
            && distance <= 2.0 * (params.half_width + params.voxel_size) + 3.0 * PROBE_SPACING;
        let drop = is_a_drop.then(|| (LinkKind::Fall, Flight::plain(start, end, arc(HOP), start.y)));
        let arcs = [0.4, 0.7, 1.0]
            .into_iter()
            .map(|share| arc(share * params.jump_height))
            .filter(|arc| arc.apex() > rise.max(0.0) + 0.05);
        let steers = rise > 0.0 && params.air_acceleration * STEERING >= params.run_speed;
        let jumps = arcs
            .clone()
            .map(|arc| Flight::plain(start, end, arc, end.y))
            .chain(arcs.filter(|_| steers).map(|arc| Flight::late(start, end, arc)));
        let jumps = jumps
            .filter(|jump| jump.top_speed() <= PACE * params.run_speed)
            .map(|jump| (LinkKind::Jump, jump));
        let (kind, flight) =
            drop.into_iter().chain(jumps).find(|(_, flight)| is_clear(self.terrain, params, flight))?;
        let seconds = flight.duration().max(distance / params.run_speed);
        Some(Link { surcharge: SURCHARGE, ..Link::new(kind, ends, Manner::Flight(flight), seconds) })
    }
}
