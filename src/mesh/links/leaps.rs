//! Generates jumps and drops, straight out from points along the edges of a mesh.

use std::sync::Arc;

use super::is_clear;
use crate::base::terms::LinkKind;
use crate::geometry::{Vec2, Vec3, from_above, lift};
use crate::mesh::Terrain;
use crate::mesh::base::Base;
use crate::mesh::polygon::WALL;
use crate::space::{Ballistics, Flight, Link, Manner, Physique};

/// Take-offs are this many metres apart along an edge. An edge shorter than the second figure has none.
const SPACING: (f64, f64) = (2.0, 0.3);
/// Landings are looked for every so many metres out, and no farther than the second figure.
const PROBE: (f64, f64) = (0.25, 20.0);
/// The share of the run speed that a leap counts on. The rest corrects errors.
const PACE: f64 = 0.9;
/// A body that cannot jump hops this many metres high to get clear of a ledge.
const HOP: f64 = 0.3;
/// Seconds added to the cost of a leap, so that it is not taken to save a step or two.
const SURCHARGE: f64 = 0.25;

/// How far a leap may go, as seen from above. None if this body has no generated links.
pub(in crate::mesh) fn reach_of_leaps(physique: &Physique) -> Option<f64> {
    let arc = Ballistics::staying_under(physique, physique.jump_height.max(HOP));
    let leaps = physique.jump_height > 0.0
        || (physique.max_fall.is_finite() && physique.max_fall > physique.step_height);
    // Even a slow body gets off a ledge: it has only its own width, and the mesh's margin, to cross.
    let least = 2.0 * (physique.half_width + physique.voxel_size) + 4.0 * PROBE.0;
    leaps.then(|| {
        (arc.time_down_to(-physique.max_fall.min(PROBE.1)) * physique.run_speed).max(least).min(PROBE.1)
    })
}

/// The leaps that start in a tile.
pub(in crate::mesh) fn leaps_from(
    terrain: &Terrain,
    base: &Base,
    physique: &Physique,
    tile: usize,
    reach: f64,
) -> Arc<[Arc<Link>]> {
    let mut links = Vec::new();
    for cell in base.cells_of(tile).map(|cell| &base.cells[cell as usize]) {
        for [a, b] in
            (0..cell.sides.len()).filter(|&side| cell.sides[side].to == WALL).map(|side| cell.ends(side))
        {
            let (along, length) = (b - a).normalize_and_length();
            let count = if length < SPACING.1 { 0 } else { (length / SPACING.0).ceil() as u32 };
            for at in
                (0..count).map(|index| cell.inside_of(a.lerp(b, (f64::from(index) + 0.5) / f64::from(count))))
            {
                let leaper = Leaper { terrain, base, physique, start: lift(at, base.height(cell, at)) };
                leaper.leap(-along.perp(), reach, &mut links);
            }
        }
    }
    links.into()
}

struct Leaper<'a> {
    terrain: &'a Terrain,
    base: &'a Base,
    physique: &'a Physique,
    start: Vec3,
}

impl Leaper<'_> {
    /// Tries the first landing on each floor that lies this way.
    fn leap(&self, way: Vec2, reach: f64, links: &mut Vec<Arc<Link>>) {
        let (step, mut floors) =
            (self.base.recipe.climb + PROBE.0 * self.physique.max_grade, Vec::<f64>::new());
        for at in (1..=(reach / PROBE.0) as u32)
            .map(|probe| from_above(self.start) + way * (PROBE.0 * f64::from(probe)))
        {
            let cells = self.base.cells_at(at).iter().map(|&cell| &self.base.cells[cell as usize]);
            for height in cells.filter(|cell| cell.contains(at, 0.0)).map(|cell| self.base.height(cell, at)) {
                if let Some(known) = floors.iter_mut().find(|known| (**known - height).abs() <= step) {
                    *known = height;
                } else if let Some(link) = self.link_to(lift(at, height)) {
                    floors.push(height);
                    links.push(Arc::new(link));
                }
            }
        }
    }

    fn link_to(&self, end: Vec3) -> Option<Link> {
        let (start, physique) = (self.start, self.physique);
        let (rise, distance) = (end.y - start.y, from_above(end - start).length());
        // A way that could be walked, but for the body's width, is no leap.
        let knee = Vec3::Y * self.base.recipe.climb;
        let has_ground =
            |part: f64| !self.terrain.sees(start.lerp(end, part) + knee, start.lerp(end, part) - knee);
        let is_level = rise.abs() <= self.base.recipe.climb;
        if -rise > physique.max_fall
            || (is_level
                && [0.3, 0.5, 0.7].into_iter().all(has_ground)
                && self.terrain.sees(start + knee, end + knee))
        {
            return None;
        }
        let flight =
            |apex: f64, over: f64| Flight::plain(start, end, Ballistics::staying_under(physique, apex), over);
        let is_a_drop = !is_level
            && rise < 0.0
            && distance <= 2.0 * (physique.half_width + physique.voxel_size) + 3.0 * PROBE.0;
        let drop = is_a_drop.then(|| (LinkKind::Fall, flight(HOP, start.y)));
        let jumps = [0.4, 0.7, 1.0].into_iter().map(|share| flight(share * physique.jump_height, end.y));
        let jumps = jumps.filter(|jump| {
            jump.arc.apex() > rise.max(0.0) + 0.05 && jump.start_speed() <= PACE * physique.run_speed
        });
        let mut flights = drop.into_iter().chain(jumps.map(|jump| (LinkKind::Jump, jump)));
        let (kind, flight) = flights.find(|(_, flight)| is_clear(self.terrain, physique, flight))?;
        let seconds = flight.duration().max(distance / physique.run_speed);
        Some(Link { surcharge: SURCHARGE, ..Link::new(kind, [start, end], Manner::Flight(flight), seconds) })
    }
}
