//! What an agent makes of a change to its graph. It searches again only if the change concerns it.

use super::{Agent, Cause, Course, Outdated, State};
use crate::geometry::{Bounds, Vec3};
use crate::space::{Leg, Spot, Surface};

/// A route that is cut within this many metres is not followed while a new one is awaited.
const JUST_AHEAD: f64 = 1.5;

impl Agent {
    /// After any change, a move that had ended is worth asking for again.
    pub fn graph_changed(&mut self) {
        self.clearing.1 = 0.0;
        if let State::Idle(ended) = &mut self.state {
            *ended = None;
        }
    }

    pub fn way_opened(&mut self) {
        if let Some(Course::Planned { short: Some(_), .. }) = self.course() {
            self.outdate(Outdated::WayOpened);
        }
    }

    /// Feet can no longer be in this box, or only at a greater cost.
    pub fn way_closed(&mut self, bounds: Bounds) {
        let position = self.body.position;
        let is_ahead = |(index, leg): (usize, &Leg)| match index {
            // The part of a walk that is behind the body no longer matters.
            0 if self.crossing.is_none() && leg.from.surface == Surface::Fixed => {
                leg.meets(bounds)
                    && bounds.overlaps(Bounds::between(position, leg.to.at).grow(JUST_AHEAD / 3.0))
            }
            _ => leg.meets(bounds),
        };
        if !self.legs_left().iter().enumerate().any(is_ahead) {
            return;
        }
        if bounds.nearest(position).distance(position) <= JUST_AHEAD + self.pace / 4.0 {
            self.set_course(Course::Unplanned(Cause::Edit));
        } else {
            self.outdate(Outdated::WayClosed);
        }
    }

    /// A moving platform has gone from `origin`. Whatever was on it stays where it was.
    pub fn surface_removed(&mut self, surface: Surface, origin: Vec3) {
        self.graph_changed();
        self.legs_closed(|leg| leg.from.surface == surface || leg.to.surface == surface);
        let goals = match &mut self.state {
            State::Moving(current) => {
                Some([&mut current.goal, &mut current.planned_goal, &mut current.backstop.goal])
            }
            State::Idle(_) => None,
        };
        for spot in goals
            .into_iter()
            .flatten()
            .chain(&mut self.closest_reachable)
            .filter(|spot| spot.surface == surface)
        {
            *spot = Spot::fixed(spot.at + origin);
        }
    }

    /// Legs like these can no longer be travelled, or only at a greater cost.
    pub fn legs_closed(&mut self, is_closed: impl Fn(&Leg) -> bool) {
        if self.legs_left().iter().any(is_closed) {
            self.set_course(Course::Unplanned(Cause::Edit));
        }
    }
}
