//! Plans for an agent that keeps away from blocks, or inside a box.

use super::closest::nearest_inside;
use super::plan::Bounded;
use super::{Map, Place, Scratch};
use crate::geometry::{Bounds, Rect, Vec2, Vec3, Volume, from_above};
use crate::mesh::network::{Entered, StepKind, Tile};
use crate::mesh::polygon::{PolygonId, SAME_POINT};
use crate::network::{Filter, Request, TileKey, Unfiltered};
use crate::space::{Block, Plan, Restriction, Route, Zone};

/// A box that an agent keeps inside counts as this many metres taller and deeper, for uneven floors.
const HEIGHT_SLACK: f64 = 0.5;
/// Two ends of routes this many metres apart are the same.
const SAME_END: f64 = 10.0 * SAME_POINT;
/// A floor with no end is paced for this many metres each way.
const FARTHEST: f64 = 1000.0;

fn room(restriction: &Restriction) -> Option<Bounds> {
    restriction
        .within
        .map(|within| Bounds::over(within.footprint().grow(SAME_POINT), within.heights().grow(HEIGHT_SLACK)))
}

fn walls<'a>(restriction: &Restriction<'a>) -> impl Iterator<Item = Volume> + use<'a> {
    restriction
        .blocks
        .iter()
        .filter_map(|block| if let Block::Wall(wall) = block { Some(*wall) } else { None })
}

pub(super) fn allows_point(restriction: &Restriction, point: Vec3) -> bool {
    room(restriction).is_none_or(|room| room.nearest(point) == point)
        && !walls(restriction).any(|wall| wall.hides(point, point))
}

pub(super) fn allows_walk(restriction: &Restriction, from: Vec3, to: Vec3) -> bool {
    allows_point(restriction, to) && !walls(restriction).any(|wall| wall.hides(from, to))
}

fn allows(restriction: &Restriction, route: &Route) -> bool {
    route.legs().iter().all(|leg| match leg.link() {
        Some(link) => {
            allows_point(restriction, leg.to.at) && !restriction.blocks.iter().any(|block| block.closes(link))
        }
        None => allows_walk(restriction, leg.from.at, leg.to.at),
    })
}

/// Keeps a search inside a box, and off the links that blocks close.
///
/// The box and the polygons are convex. So if each side that a corridor crosses meets the box, the path that is
/// pulled tight along it stays inside.
struct Limits<'a> {
    room: Option<Bounds>,
    blocks: &'a [Block],
    is_flat: bool,
    /// The tiles beside a wall change with it, and tables for one plan would not be worth their cost.
    tile_width: f64,
}

impl Bounded for Limits<'_> {
    fn room(&self) -> Rect {
        self.room.map_or(Rect::ALL, Bounds::footprint)
    }
}

impl Filter<Tile> for Limits<'_> {
    fn touches(&self, area: Rect) -> bool {
        let is_near = |block: &Block| {
            block
                .area()
                .map_or(Bounds::point(block.spot().at), |(_, bounds)| bounds)
                .footprint()
                .grow(self.tile_width)
                .overlaps(area)
        };
        self.room.is_some_and(|room| !(self.is_flat && room.footprint().covers(area)))
            || self.blocks.iter().any(is_near)
    }

    fn allows(&self, _: TileKey, tile: &Tile, _: Entered, step: u32) -> bool {
        match tile.step(step) {
            StepKind::Side(polygon, side, _) => self.room.is_none_or(|room| {
                let [a, b] = polygon.ends(side);
                let inside = room.footprint().clip(a, b).non_empty();
                inside.is_some_and(|part| room.heights().contains(polygon.height(a.lerp(b, part.middle()))))
            }),
            StepKind::Link(link) => {
                self.room.is_none_or(|room| link.link.ends.iter().all(|&end| room.nearest(end) == end))
                    && !self.blocks.iter().any(|block| block.closes(&link.link))
            }
        }
    }
}

impl<'a> Map<'a> {
    pub fn plan_within(
        &self,
        from: Vec3,
        goal: Vec3,
        restriction: &Restriction,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> Plan {
        let Some(start) = self.set_out(from, scratch, route) else { return Plan::OffGraph };
        let (free_end, is_complete) = self.destination(start, goal, scratch);
        let is_allowed = allows_point(restriction, free_end.point());
        let free = if is_complete { Plan::Complete } else { Plan::Partial };
        if is_allowed
            && self.write_path(start, free_end, &Unfiltered, scratch, route)
            && allows(restriction, route)
        {
            return free;
        }
        // The walls are cut out of a copy, which shares all the other tiles.
        let walled = walls(restriction)
            .next()
            .map(|_| self.with_walls(walls(restriction).map(|volume| Zone { volume, area: None })));
        let map = walled.as_ref().map_or(*self, Map);
        route.clear();
        match map.write_limited(from, goal, is_allowed.then(|| free_end.point()), restriction, scratch, route)
        {
            Some(end) if end.distance(free_end.point()) <= SAME_END => free,
            Some(_) => Plan::Restricted,
            None => Plan::OffGraph,
        }
    }

    /// Writes a route to `aim`, or else to the allowed point closest to `goal`, and gives its end.
    fn write_limited(
        &self,
        from: Vec3,
        goal: Vec3,
        aim: Option<Vec3>,
        restriction: &Restriction,
        scratch: &mut Scratch,
        route: &mut Route,
    ) -> Option<Vec3> {
        let start = self.set_out(from, scratch, route)?;
        // One that is outside its box has to be let in.
        let room = room(restriction)
            .filter(|room| room.nearest(from) == from)
            .map(|room| room.hull(Bounds::point(start.point())));
        let goal = restriction.within.filter(|_| room.is_none()).map_or(goal, |within| within.nearest(goal));
        let limits = Limits {
            room,
            blocks: restriction.blocks,
            is_flat: self.base.recipe.voxel.is_none(),
            tile_width: self.network.tiles.grid.width,
        };
        let aim = aim.and_then(|aim| self.nearest(aim, SAME_END));
        let end = aim.filter(|&aim| self.leads(start, aim, &mut scratch.reached)).unwrap_or_else(|| {
            self.network.gather(self.part(start.polygon), false, &mut scratch.reached);
            self.nearest_on(&scratch.reached, goal, start.point().distance(goal), room).unwrap_or(start)
        });
        if self.write_path(start, end, &limits, scratch, route) {
            return Some(end.point());
        }
        // Labels know nothing of the limits, so all that those leave open is gone through.
        let end = self.closest_allowed(start, goal, &limits, scratch);
        self.write_path_or_stay(start, end, &limits, scratch, route);
        route.end().map(|end| end.at)
    }

    fn closest_allowed(
        &self,
        start: Place<'a>,
        goal: Vec3,
        limits: &Limits,
        scratch: &mut Scratch,
    ) -> Place<'a> {
        let mut best = (start.point().distance_squared(goal), start);
        let consider = |tile: TileKey, _: &Tile, entered: Entered| {
            let polygon = self.polygon(PolygonId { tile, index: entered.polygon });
            let place =
                nearest_inside(polygon, from_above(goal), limits.room).map(|at| Place { polygon, at });
            let found = place.map(|place| (place.point().distance_squared(goal), place));
            best = found.filter(|found| found.0 < best.0).unwrap_or(best);
            f32::INFINITY
        };
        let request = Request::flood(start.entered());
        self.network.search(&request, limits, consider, &mut scratch.search);
        best.1
    }

    /// How far a body can walk one way, over nothing dearer than where it is.
    pub fn end_of_floor(&self, start: Place<'a>, way: Vec2, restriction: &Restriction) -> Place<'a> {
        let (height, far) = (start.point().y, start.at + way * FARTHEST);
        let inside =
            restriction.within.map_or(1.0, |within| within.footprint().clip(start.at, far).high.max(0.0));
        let entered =
            walls(restriction).filter(|wall| wall.bounds.heights().contains(height)).filter_map(|wall| {
                let half = wall.half_size() + 10.0 * SAME_POINT;
                Rect::between(-half, half).clip(wall.own(start.at), wall.own(far)).non_empty()
            });
        let part = entered.fold(inside, |least, inside| least.min(inside.low));
        self.trace(start, start.at.lerp(far, part), start.polygon.factor, |_, _| {}).end
    }
}
