//! Generates jumps and drops from the edges of a mesh.
//!
//! From each corner, and from points along each edge, a leap is aimed straight out and at the nearest point of each
//! cell in reach. The shortest are tried first, and none is tried that another nearly does the work of. Along its line,
//! either end may move back from the edge until a flight is clear.

use std::sync::Arc;

use super::flights::{self, Flights};
use super::ground::{Cell, Ground};
use super::section::Section;
use crate::geometry::{Interval, Vec2, Vec3, from_above};
use crate::mesh::Terrain;
use crate::mesh::base::Base;
use crate::mesh::polygon::{SAME_POINT, WALL};
use crate::network::TileKey;
use crate::space::{BodyParams, Link};

/// Points that leaps are aimed from are at most this many metres apart along an edge.
const AIM_SPACING: f64 = 0.5;
/// A leap is left out if one between the same floors starts within this many metres, and lands about as near.
const LINK_SPACING: f64 = 2.0;
/// The metres by which the end at the edge is moved back, in turn, to clear what stands near it.
const SETBACKS: [f64; 4] = [0.0, 0.2, 0.5, 1.0];
/// The other end is moved on by this many metres at a time.
const PROBE_SPACING: f64 = 0.25;
/// It is moved no farther than this, besides the body's width.
pub(in crate::mesh) const SWEPT_BEYOND: f64 = 2.0;

/// How far a leap may go from an edge, as seen from above. None if this body has no generated links.
pub(in crate::mesh) fn reach_of_leaps(params: &BodyParams) -> Option<f64> {
    let leaps =
        params.jump_height > 0.0 || (params.max_fall.is_finite() && params.max_fall > params.step_height);
    leaps.then(|| flights::longest(params, f64::NEG_INFINITY))
}

/// The leaps to and from the edges in a tile.
pub(in crate::mesh) fn leaps_from(
    terrain: &Terrain,
    base: &Base,
    params: &BodyParams,
    tile: TileKey,
    reach: f64,
) -> Arc<[Arc<Link>]> {
    let ground = Ground::new(base, base.cells.grid.rect(tile).grow(reach));
    let flights = Flights::new(params, base.recipe.climb);
    let mut leaper =
        Leaper { terrain, params, ground: &ground, flights, section: Section::default(), found: Vec::new() };
    let mut aims = Vec::new();
    for cell in ground.cells.iter().filter(|cell| cell.polygon.id().tile == tile) {
        for side in cell.polygon.sides().filter(|&side| cell.polygon.to(side) == WALL) {
            leaper.aim_from(cell, cell.polygon.ends(side), reach, &mut aims);
        }
    }
    aims.sort_by_key(Aim::rank);
    aims.iter().for_each(|aim| leaper.leap(aim));
    leaper.found.into_iter().map(|(link, _)| Arc::new(link)).collect()
}

/// A line to try, from a point on an edge to the first point of another cell.
#[derive(Clone, Copy)]
struct Aim {
    ends: [Vec3; 2],
    components: [usize; 2],
    /// A unit vector.
    way: Vec2,
    /// Whether it is the leap to the edge that is wanted, and not the one from it.
    is_inward: bool,
}

impl Aim {
    /// Those that are about as long as each other keep their order along the edge, so that links are evenly spaced.
    fn rank(&self) -> u32 {
        (from_above(self.ends[1] - self.ends[0]).length() / PROBE_SPACING) as u32
    }

    fn in_order<T>(&self, [edge, other]: [T; 2]) -> [T; 2] {
        if self.is_inward { [other, edge] } else { [edge, other] }
    }
}

struct Leaper<'a> {
    terrain: &'a Terrain,
    params: &'a BodyParams,
    ground: &'a Ground<'a>,
    flights: Flights<'a>,
    section: Section,
    found: Vec<(Link, Aim)>,
}

impl Leaper<'_> {
    fn aim_from(&self, cell: &Cell, [a, b]: [Vec2; 2], reach: f64, aims: &mut Vec<Aim>) {
        let (along, length) = (b - a).normalize_and_length();
        let (outward, count) = (-along.perp(), (length / AIM_SPACING).ceil() as u32);
        for index in 0..count {
            let at = cell.polygon.inside_of(a.lerp(b, f64::from(index) / f64::from(count)));
            let (edge, is_corner, first) = (cell.point(at), index == 0, aims.len());
            self.ground.each_near(at, reach, |other| {
                let is_joined = other.component == cell.component;
                let mut aim = |to: Vec2, way: Vec2| {
                    let (ends, components) =
                        ([edge, other.point(other.polygon.inside_of(to))], [cell.component, other.component]);
                    let drop = edge.y - ends[1].y;
                    // A jump up is found from its top, since the floor at its foot may run on under an overhang and
                    // have no edge there. The shortest leap between two floors has a corner at one end or the other.
                    let is_from_here =
                        [drop >= -self.flights.climb, drop > self.flights.climb || (is_corner && !is_joined)];
                    for (_, is_inward) in is_from_here.into_iter().zip([false, true]).filter(|it| it.0) {
                        let aim = Aim { ends, components, way, is_inward };
                        aims.extend(self.flights.is_in_range(aim.in_order(ends)).then_some(aim));
                    }
                };
                let inside = |[p, q]: [Vec2; 2]| {
                    Interval::new(0.0, f64::INFINITY)
                        .times((q - p).perp_dot(at - p), (q - p).perp_dot(outward))
                };
                let ahead = other.polygon.edges().map(inside).fold(Interval::new(0.0, reach), Interval::and);
                if !ahead.is_empty() && ahead.high > SAME_POINT {
                    aim(at + outward * ahead.low, outward);
                }
                // Between cells that are joined a leap is only a short cut, and the ones straight out will do.
                let nearest = if is_joined { at } else { other.polygon.nearest(at) };
                if let Some(way) =
                    (nearest - at).try_normalize().filter(|way| is_corner || way.dot(outward) > 0.0)
                {
                    aim(nearest, way);
                }
            });
            // Of those that are straight out, only the first on each floor is of use.
            aims[first..].sort_by_key(|aim| from_above(aim.ends[1] - edge).length().to_bits());
            for later in (first..aims.len()).rev() {
                let is_same_floor = |aim: &Aim| {
                    (aim.way, aim.components, aim.is_inward)
                        == (outward, aims[later].components, aims[later].is_inward)
                        && (aim.ends[1].y - aims[later].ends[1].y).abs() <= self.flights.climb
                };
                if aims[later].way == outward && aims[first..later].iter().any(is_same_floor) {
                    aims.remove(later);
                }
            }
        }
    }

    /// Whether a leap that has been found leaves little for this one to gain.
    fn is_served(&self, aim: &Aim) -> bool {
        let (ends, components) = (aim.in_order(aim.ends), aim.in_order(aim.components));
        let length = ends[0].distance(ends[1]);
        self.found.iter().filter(|(_, known)| known.in_order(known.components) == components).any(
            |(_, known)| {
                let known = known.in_order(known.ends);
                let [before, after] = [0, 1].map(|end| known[end].distance(ends[end]));
                let is_near = before.max(after) < LINK_SPACING;
                is_near
                    || (components[0] != components[1]
                        && before.max(after) < length - known[0].distance(known[1]) + length / 2.0)
            },
        )
    }

    /// Whether something that a body can neither clear nor pass under stands across the line. That is quicker to
    /// tell than a sweep.
    fn is_walled(&self, aim: &Aim) -> bool {
        let ([start, end], spacing) = (aim.in_order(aim.ends), 0.9 * self.params.height);
        let (lowest, highest) = (start.y.min(end.y), start.y + self.flights.highest());
        let mut heights =
            (1..).map(|line| lowest + spacing * f64::from(line)).take_while(|&y| y < highest + spacing);
        !heights.any(|y| self.terrain.sees(start.with_y(y), end.with_y(y)))
    }

    /// Whether only the body's width keeps it from walking between two points.
    fn is_a_walk(&self, [start, end]: [Vec3; 2]) -> bool {
        let knee = Vec3::Y * self.flights.climb;
        let has_ground =
            |part: f64| !self.terrain.sees(start.lerp(end, part) + knee, start.lerp(end, part) - knee);
        (end.y - start.y).abs() <= knee.y
            && [0.3, 0.5, 0.7].into_iter().all(has_ground)
            && self.terrain.sees(start + knee, end + knee)
    }

    fn leap(&mut self, aim: &Aim) {
        let is_joined = aim.components[0] == aim.components[1];
        if self.is_served(aim) || self.is_walled(aim) || (is_joined && self.is_a_walk(aim.ends)) {
            return;
        }
        let (params, ground, [edge, other]) = (self.params, self.ground, aim.ends);
        let (gap, farthest) = (from_above(other - edge).length(), SWEPT_BEYOND + 2.0 * params.half_width);
        let stretch = Interval::new(-SETBACKS[SETBACKS.len() - 1], gap + farthest);
        let lowest = edge.y.min(other.y) - farthest * params.max_grade;
        self.section.cut(self.terrain, params, from_above(edge), aim.way, stretch, lowest);
        let place = |from: Vec3, by: f64, component: usize| {
            let point = ground.beside(from, aim.way * by, component, params.max_grade)?;
            Some((point, self.section.lift_at(point)?))
        };
        let backs = SETBACKS.map(|by| place(edge, -by, aim.components[0]));
        let probes = (0..=(farthest / PROBE_SPACING) as u32).map(|probe| PROBE_SPACING * f64::from(probe));
        // The longest jump has the most time to rise above a ledge, and may be the only one that clears it.
        let [start, end] = aim.in_order(aim.ends);
        let longest = (end.y > start.y).then(|| self.flights.longest_jump(end.y - start.y) - gap);
        let probes = probes.chain(longest.filter(|by| (0.0..farthest).contains(by)));
        let link = probes.filter_map(|by| place(other, by, aim.components[1])).find_map(|far| {
            backs.iter().flatten().find_map(|&near| {
                let [(start, start_lift), (end, end_lift)] = aim.in_order([near, far]);
                self.flights
                    .link([start, end], |flight| self.section.is_clear(flight, [start_lift, end_lift]))
            })
        });
        self.found.extend(link.map(|link| (link, *aim)));
    }
}
