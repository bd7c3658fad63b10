//! A tile as a search finds it. Its steps are its connections, and then the walk to each stop. They cost seconds.

use glam::Vec2 as Coarse;

use super::{Connection, Tile};
use crate::geometry::{Rect, Vec3};
use crate::network::{Port, Step, TileGraph, WayOut};
use crate::side::span::Place;

/// An open place in a tile.
#[derive(Clone, Copy)]
pub(in crate::side) struct Entered {
    pub place: Place,
    /// The stop that it is, or else the first one after it.
    stop: u32,
    is_stop: bool,
}

pub(in crate::side) enum StepKind<'a> {
    Connection(&'a Connection),
    WalkTo(Place),
}

impl Tile {
    pub fn enter(&self, place: Place) -> Entered {
        Entered { place, stop: self.layout.stop_from(place) as u32, is_stop: false }
    }

    #[inline]
    pub fn step(&self, step: u32) -> StepKind<'_> {
        let (connections, step) = (&self.layout.connections, step as usize);
        match connections.get(step) {
            Some(connection) => StepKind::Connection(connection),
            None => StepKind::WalkTo(self.layout.stops[step - connections.len()].place),
        }
    }

    /// The stop that a connection ends at, unless it leaves the tile.
    #[inline]
    pub fn end_stop(&self, connection: &Connection) -> Option<usize> {
        (connection.to as usize).checked_sub(self.layout.exits.len())
    }
}

impl TileGraph for Tile {
    type Place = Entered;

    #[inline]
    fn in_plane(point: Vec3) -> Coarse {
        point.truncate().as_vec2()
    }

    fn bounds(&self) -> Rect {
        Rect::over(self.layout.reach.iter().copied())
    }

    #[inline]
    fn exits(&self) -> &[Port] {
        &self.layout.exits
    }

    fn node_count(&self) -> usize {
        self.layout.exits.len() + self.layout.stops.len()
    }

    fn locate(&self, port: &Port) -> Option<Entered> {
        self.layout.locate(port).filter(|&place| self.part_at(place).is_some()).map(|place| self.enter(place))
    }

    #[inline]
    fn steps_from(&self, Entered { place, stop, is_stop }: Entered, mut visit: impl FnMut(Step, Coarse)) {
        let (layout, stop) = (&*self.layout, stop as usize);
        let walk = |to: usize, cost: f32| Step {
            id: (layout.connections.len() + to) as u32,
            node: (layout.exits.len() + to) as u32,
            cost,
        };
        if !is_stop {
            for to in [stop.wrapping_sub(1), stop] {
                if let Some(next) = layout.stops.get(to).filter(|next| next.place.span == place.span) {
                    visit(walk(to, self.walk_cost(place, next.place.offset)), next.at);
                }
            }
            return;
        }
        for (between, to) in [(stop.wrapping_sub(1), stop.wrapping_sub(1)), (stop, stop + 1)] {
            if let Some(&cost) = self.walks.get(between) {
                visit(walk(to, cost), layout.stops[to].at);
            }
        }
        for id in layout.leaving(stop) {
            let Connection { to, end, .. } = layout.connections[id];
            visit(Step { id: id as u32, node: to, cost: self.costs[id].0 }, end);
        }
    }

    #[inline]
    fn note(&self, step: u32) -> Option<u32> {
        self.layout
            .connections
            .get(step as usize)
            .is_some_and(|connection| !connection.runs_on)
            .then_some(step)
    }

    #[inline]
    fn place_after(&self, step: u32) -> Entered {
        let connections = &self.layout.connections;
        let stop = match connections.get(step as usize) {
            Some(connection) => connection.to as usize - self.layout.exits.len(),
            None => step as usize - connections.len(),
        };
        Entered { place: self.layout.stops[stop].place, stop: stop as u32, is_stop: true }
    }

    fn inner_steps(&self, mut visit: impl FnMut(u32, u32, &[Step])) {
        let mut steps = Vec::new();
        for (own, stop) in self.layout.stops.iter().zip(0..) {
            let Some(part) = self.part_at(own.place) else { continue };
            steps.clear();
            self.steps_from(Entered { place: own.place, stop, is_stop: true }, |step, _| steps.push(step));
            visit(self.layout.exits.len() as u32 + stop, part, &steps);
        }
    }

    fn nodes_beside(&self, entered: Entered, mut visit: impl FnMut(u32, f32)) {
        self.steps_from(self.enter(entered.place), |step, _| visit(step.node, step.cost));
    }

    fn part_count(&self) -> usize {
        self.parts.len()
    }

    fn part(&self, entered: Entered) -> Option<u32> {
        self.part_at(entered.place)
    }

    fn ways_out(&self, mut visit: impl FnMut(u32, WayOut)) {
        let parts = Vec::from_iter(self.layout.stops.iter().map(|stop| self.part_at(stop.place)));
        for (connection, _) in
            self.layout.connections.iter().zip(&self.costs).filter(|(_, cost)| cost.0.is_finite())
        {
            let way = self
                .end_stop(connection)
                .map_or(Some(WayOut::ToExit(connection.to)), |to| parts[to].map(WayOut::ToPart));
            if let Some((from, way)) = parts[connection.from as usize].zip(way) {
                visit(from, way);
            }
        }
    }
}
