//! Plans for an agent that keeps away from blocks, or inside a box.

use super::{Access, Map, View, map_of};
use crate::geometry::{Bounds, Interval, Rect, Vec2, Vec3, Volume};
use crate::mesh::network::{Network, Place};
use crate::mesh::polygon::SAME_POINT;
use crate::space::{Block, Plan, Restriction, Route, Zone};

/// A box that an agent keeps inside counts as this many metres taller and deeper, for uneven floors.
const HEIGHT_SLACK: f64 = 0.5;
/// The thickness, in metres, of the fence that is put round such a box.
const FENCE: f64 = 0.1;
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

pub(super) fn allows(restriction: &Restriction, route: &Route) -> bool {
    restriction.is_none()
        || route.legs().iter().all(|leg| match leg.link() {
            Some(link) => {
                allows_point(restriction, leg.to.at)
                    && !restriction.blocks.iter().any(|block| block.closes(link))
            }
            None => allows_walk(restriction, leg.from.at, leg.to.at),
        })
}

/// Volumes that between them shut in a box.
fn fence(room: Bounds) -> [Volume; 6] {
    let (inner, outer, heights) =
        (room.footprint().grow(4.0 * SAME_POINT), room.footprint().grow(FENCE), room.heights());
    let beside = |x, y| Bounds::over(Rect::new(x, y), heights.grow(FARTHEST)).into();
    let over = |heights| Bounds::over(outer, heights).into();
    [
        beside(Interval::new(outer.min.x, inner.min.x + SAME_POINT), outer.y()),
        beside(Interval::new(inner.max.x - SAME_POINT, outer.max.x), outer.y()),
        beside(outer.x(), Interval::new(outer.min.y, inner.min.y + SAME_POINT)),
        beside(outer.x(), Interval::new(inner.max.y - SAME_POINT, outer.max.y)),
        over(Interval::new(heights.low - FARTHEST, heights.low)),
        over(Interval::new(heights.high, heights.high + FARTHEST)),
    ]
}

impl View<'_> {
    /// Plans again with the restriction carved into the mesh. `aim` is the point that `goal` resolved to, and
    /// `free` how the plan came out without the restriction.
    pub(super) fn plan_within(
        &mut self,
        from: Vec3,
        goal: Vec3,
        aim: Option<Vec3>,
        free: Plan,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        let free_end = route.end();
        // One that is outside its box has to be let in.
        let shut_in = room(restriction).filter(|room| room.nearest(from) == from);
        let volumes = walls(restriction).chain(shut_in.map(fence).into_iter().flatten());
        let zones: Vec<Zone> = volumes.map(|volume| Zone { volume, area: None }).collect();
        let overlay = self.overlay;
        self.edit(|network| {
            zones.iter().for_each(|zone| network.zone_changed(zone));
            network.bar_links(overlay, |link| {
                let leaves = shut_in.is_some_and(|room| room.nearest(link.ends[1]) != link.ends[1]);
                leaves || restriction.blocks.iter().any(|block| block.closes(link))
            });
            network.refresh(overlay, &zones, 0);
        });

        route.clear();
        let plan = map_of(&self.layer, self.params).map_or(Plan::OffGraph, |map| {
            let resolved = aim
                .filter(|&aim| allows_point(restriction, aim))
                .and_then(|aim| map.nearest(aim, 10.0 * SAME_POINT));
            let goal =
                restriction.within.filter(|_| shut_in.is_none()).map_or(goal, |within| within.nearest(goal));
            map.plan(from, goal, resolved, self.scratch, route)
        });

        self.edit(|network| {
            zones.iter().for_each(|zone| network.zone_changed(zone));
            network.bar_links(overlay, |_| false);
            network.refresh(overlay, &[], 0);
        });
        let is_as_near = route
            .end()
            .zip(free_end)
            .is_some_and(|(end, free)| end.at.distance(free.at) <= 10.0 * SAME_POINT);
        if plan == Plan::Partial && !(free == Plan::Partial && is_as_near) { Plan::Restricted } else { plan }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Network)) {
        if let Some(Access::Alone(layer)) = &mut self.layer {
            layer.network.as_deref_mut().map(change);
        }
    }
}

impl Map<'_> {
    /// How far a body can walk one way, over nothing dearer than where it is.
    pub fn end_of_floor(&self, start: Place, way: Vec2, restriction: &Restriction) -> Place {
        let (height, far) = (self.point(start).y, start.at + way * FARTHEST);
        let inside =
            restriction.within.map_or(1.0, |within| within.footprint().clip(start.at, far).high.max(0.0));
        let entered =
            walls(restriction).filter(|wall| wall.bounds.heights().contains(height)).filter_map(|wall| {
                let half = wall.half_size() + 10.0 * SAME_POINT;
                Rect::between(-half, half).clip(wall.own(start.at), wall.own(far)).non_empty()
            });
        let part = entered.fold(inside, |least, inside| least.min(inside.low));
        self.trace(start, start.at.lerp(far, part), self.network.polygon(start.polygon).factor, drop).end
    }
}
