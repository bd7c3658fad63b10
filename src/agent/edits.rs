//! What an agent makes of a change to its graph. It searches again only if the change concerns it.

use super::moves::Cause;
use super::state::Agent;
use crate::geometry::{Bounds, Vec3};
use crate::space::{Leg, Spot, Surface};

/// A new route is expected within this many seconds of an edit.
const PLANNING_TIME: f64 = 0.25;

impl Agent {
    /// After any change, a move that had ended is worth asking for again.
    pub fn graph_changed(&mut self) {
        self.state.crowd.walls_changed();
        self.allow_repeat();
    }

    pub fn way_opened(&mut self) {
        if let Some(current) = &mut self.state.current {
            current.way_opened();
        }
    }

    /// Feet can no longer be in this box, or only at a greater cost.
    pub fn way_closed(&mut self, bounds: Bounds) {
        let (position, is_on_link) = (self.body().position, self.state.crossing.is_some());
        if let Some(current) = &mut self.state.current {
            current.way_closed(bounds, position, is_on_link, self.settings.pace * PLANNING_TIME);
        }
    }

    /// A moving platform has gone from `origin`. Whatever was on it stays where it was.
    pub fn surface_removed(&mut self, surface: Surface, origin: Vec3) {
        self.graph_changed();
        self.legs_closed(|leg| leg.from.surface == surface || leg.to.surface == surface);
        let spots = self.state.current.iter_mut().flat_map(|current| current.spots());
        for spot in spots.chain(&mut self.state.past.closest_reachable).filter(|spot| spot.surface == surface)
        {
            *spot = Spot::fixed(spot.at + origin);
        }
    }

    /// Legs like these can no longer be travelled, or only at a greater cost.
    pub fn legs_closed(&mut self, is_closed: impl Fn(&Leg) -> bool) {
        if let Some(current) = self.state.current.as_mut().filter(|it| it.legs_left().iter().any(is_closed)) {
            current.drop_route(Cause::Edit);
        }
    }
}
