//! Offers the polygons that a body can reach as places to stand.

use super::View;
use crate::geometry::{Interval, Vec2, Vec3, from_above, lift, nearest_on};
use crate::mesh::network::{Entered, StepKind, Tile};
use crate::mesh::polygon::{Polygon, PolygonId};
use crate::network::TileKey;
use crate::space::{Choice, directions};

/// A place is this many metres from the far side of its polygon.
const INSET: f64 = 0.05;

impl View<'_> {
    /// `from` and `point` are those of the choice's query, on this mesh. `to_world` brings a point of it back.
    pub fn offer_places(
        &mut self,
        [from, point]: [Vec3; 2],
        choice: &Choice<impl Fn(Vec3, Vec3) -> bool>,
        to_world: impl Fn(Vec3) -> Vec3,
    ) {
        let speed = self.params.run_speed;
        let Some((map, start, scratch)) = self.open(from) else { return };
        let world = |polygon: Polygon, at: Vec2| to_world(lift(at, polygon.height(at)));
        let allows = |key: TileKey, tile: &Tile, from: Entered, step: u32| {
            let (polygon, at) =
                (map.polygon(PolygonId { tile: key, index: from.polygon }), from.at.as_dvec2());
            let keeps_clear = |from: Vec3, to: Vec3| choice.judge.keeps_clear(from, to);
            match tile.step(step) {
                StepKind::Side(_, side, _) => {
                    let [a, b] = polygon.ends(side);
                    let leaves_from = |from: Vec2| {
                        [nearest_on(a, b, from), a, b]
                            .into_iter()
                            .any(|to| keeps_clear(world(polygon, from), world(polygon, to)))
                    };
                    // The point at which a search comes into a polygon is not one that a way has to pass.
                    let is_clear = |corner: &Vec2| keeps_clear(world(polygon, at), world(polygon, *corner));
                    leaves_from(at) || polygon.corners().filter(is_clear).any(leaves_from)
                }
                StepKind::Link(link) => {
                    let [start, end] = link.link.ends.map(&to_world);
                    keeps_clear(world(polygon, at), start) && keeps_clear(start, end)
                }
            }
        };
        let visit = |key: TileKey, entered: Entered, cost: f32| {
            let polygon = map.polygon(PolygonId { tile: key, index: entered.polygon });
            let at = polygon.nearest(entered.at.as_dvec2());
            let (entry, cost) = (world(polygon, at), f64::from(cost) / speed);
            let nearest = polygon.nearest(from_above(point)).distance(from_above(point));
            let farthest =
                polygon.corners().map(|it| lift(it, polygon.height(it)).distance(point)).fold(0.0, f64::max);
            if choice.may_gain(entry, cost, Interval::new(nearest, farthest)) {
                let to_corners = polygon.corners().map(|corner| (corner - at).normalize_and_length());
                let all_round = directions(from_above(point) - at).map(|way| (way, room(polygon, at, way)));
                for (way, length) in all_round.chain(to_corners).filter(|&(_, length)| length > INSET) {
                    choice.offer(entry, cost, [entry, world(polygon, at + way * (length - INSET))]);
                }
            }
            (choice.finish_node() * speed) as f32
        };
        let limit = (choice.judge.query.max_cost * speed) as f32;
        map.network.flood(start.entered(), limit, allows, visit, &mut scratch.search);
    }
}

/// How far a polygon reaches one way from a point in it.
fn room(polygon: Polygon, from: Vec2, way: Vec2) -> f64 {
    let left_of = |[a, b]: [Vec2; 2]| {
        Interval::new(-1e-9, f64::INFINITY).times((b - a).perp_dot(from - a), (b - a).perp_dot(way))
    };
    polygon.edges().map(left_of).fold(Interval::ALL, Interval::and).high
}
