//! Chooses a reachable point at random.

use super::{Map, Place};
use crate::base::random::Random;
use crate::geometry::{Rect, Vec2, Vec3, from_above};
use crate::network::Reached;
use crate::space::{Restriction, Roam};

/// How many points are tried by each of the two methods.
const TRIES: usize = 24;

/// The box that a point may be in, as seen from above.
fn field(roam: Roam, restriction: &Restriction) -> Rect {
    let all = Rect::point(from_above(roam.center)).grow(roam.radius);
    restriction.within.map_or(all, |within| all.and(within.footprint()))
}

fn darts_in(field: Rect, roam: Roam, random: &mut Random) -> impl Iterator<Item = Vec2> {
    let throw = move |_| {
        Vec2::new(random.between(field.min.x, field.max.x), random.between(field.min.y, field.max.y))
    };
    let darts = (0..if field.overlaps(field) { TRIES } else { 0 }).map(throw);
    darts.filter(move |dart| dart.distance(from_above(roam.center)) <= roam.radius)
}

/// A few points spread evenly over the circle.
pub(super) fn darts(
    roam: Roam,
    restriction: &Restriction,
    random: &mut Random,
) -> impl Iterator<Item = Vec2> {
    darts_in(field(roam, restriction), roam, random)
}

impl<'a> Map<'a> {
    pub fn random_place(
        &self,
        start: Place,
        roam: Roam,
        restriction: &Restriction,
        reached: &mut Reached,
        random: &mut Random,
    ) -> Option<Place<'a>> {
        self.network.gather(self.part(start.polygon), roam.round_trip, reached);
        let allows = |point: Vec3| {
            point.distance(roam.center) <= roam.radius && super::restrict::allows_point(restriction, point)
        };
        let is_good = |place: &Place| self.is_among(place.polygon, reached) && allows(place.point());

        let field = field(roam, restriction).and(reached.bounds);
        let mut storeys = Random::new(random.bits());
        let by_dart = darts_in(field, roam, random).find_map(|dart| {
            let (mut chosen, mut count) = (None, 0.0);
            self.each_at(dart, |place, _| {
                count += f64::from(is_good(&place));
                chosen = Some(place)
                    .filter(|place| is_good(place) && storeys.between(0.0, count) < 1.0)
                    .or(chosen);
            });
            chosen
        });
        // Little of the circle qualifies, so the polygons that do are gone through.
        let by_polygon = || {
            let nearest = self.nearest_on(reached, roam.center, roam.radius, None)?;
            (0..TRIES)
                .filter_map(|_| self.place_by_area(field, reached, random))
                .chain([nearest])
                .find(is_good)
        };
        by_dart.or_else(by_polygon)
    }

    /// A place chosen evenly from the reached cells that overlap a box.
    fn place_by_area(&self, field: Rect, reached: &Reached, random: &mut Random) -> Option<Place<'a>> {
        let (mut total, mut chosen) = (0.0, None);
        self.0.network.tiles.overlapping(field, |_, tile| {
            let polygons = tile.cells.overlapping(field).flat_map(|cell| tile.pieces(cell.index));
            for polygon in polygons.filter(|&polygon| self.is_among(polygon, reached)) {
                let apex = polygon.corner(0);
                for [b, c] in polygon.edges() {
                    let area = (b - apex).perp_dot(c - apex).max(0.0);
                    total += area;
                    chosen = (random.between(0.0, total) < area)
                        .then_some((polygon, apex, b - apex, c - apex))
                        .or(chosen);
                }
            }
        });
        let (polygon, apex, b, c) = chosen?;
        let (u, v) = (random.between(0.0, 1.0), random.between(0.0, 1.0));
        Some(Place {
            polygon,
            at: apex + if u + v <= 1.0 { b * u + c * v } else { b * (1.0 - u) + c * (1.0 - v) },
        })
    }
}
