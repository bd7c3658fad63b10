//! What an agent is given to work with: its surroundings, and its body as the game reports it.

use super::rules::Rules;
use crate::base::events::Outbox;
use crate::base::stored::stored;
use crate::geometry::Vec3;
use crate::geometry::frame::Frame;
use crate::space::BodyParams;

/// What an agent needs from its graph in order to do anything.
pub(crate) struct Context<'a, S> {
    pub space: S,
    pub params: &'a BodyParams,
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub events: Outbox<'a>,
}

/// A body as the game reports it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sensed {
    pub position: Vec3,
    pub velocity: Vec3,
    pub ground_velocity: Vec3,
    pub grounded: bool,
    pub held: bool,
    /// The game's sensors see a wall or a ledge ahead.
    pub warned: bool,
    /// It has left the range of coordinates that a graph accepts, and has been brought back to the edge of that.
    pub is_out_of_range: bool,
}

stored! { struct Sensed { position, velocity, ground_velocity, grounded, held, warned, is_out_of_range } }

impl Sensed {
    /// Its velocity relative to what it stands on.
    pub fn own_velocity(&self) -> Vec3 {
        self.velocity - self.ground_velocity
    }
}

/// A distance that the game's `f32` positions can tell apart near a point: `wanted`, or more far out.
pub(super) fn tolerance(wanted: f64, near: Vec3) -> f64 {
    wanted.max(near.abs().max_element() * 4.0 * f64::from(f32::EPSILON))
}
