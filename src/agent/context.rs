//! What an agent is given to work with: its surroundings, and its body as the game reports it.

use super::follow::{Ahead, Follower};
use super::rules::Rules;
use crate::base::events::Outbox;
use crate::base::limits::MAX_COORDINATE;
use crate::base::stored::stored;
use crate::geometry::Vec3;
use crate::geometry::frame::Frame;
use crate::space::{BodyParams, Space};

/// What an agent needs from its graph in order to do anything.
pub(crate) struct Context<'a, S> {
    pub space: S,
    pub params: &'a BodyParams,
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub events: Outbox<'a>,
    pub(super) follower: Follower,
    /// What following the route has found in this step, so that steering need not find it again.
    pub(super) ahead: Option<Ahead>,
}

impl<'a, S: Space> Context<'a, S> {
    /// It serves one agent, and for no longer than a step.
    #[inline]
    pub fn new(
        space: S,
        params: &'a BodyParams,
        rules: &'a Rules,
        frame: &'a Frame,
        events: Outbox<'a>,
    ) -> Self {
        Self { follower: Follower::new(&space, params), space, params, rules, frame, events, ahead: None }
    }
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

/// The share of a coordinate by which the game's `f32` positions can be told apart.
const RESOLUTION: f64 = 4.0 * f32::EPSILON as f64;

/// A distance that the game's positions can tell apart near a point: `wanted`, or more far out.
pub(super) fn tolerance(wanted: f64, near: Vec3) -> f64 {
    wanted.max(near.abs().max_element() * RESOLUTION)
}

/// Whether a distance is within that [`tolerance`].
#[inline]
pub(super) fn is_within(distance: f64, wanted: f64, near: Vec3) -> bool {
    distance <= wanted + 2.0 * f64::from(MAX_COORDINATE) * RESOLUTION && distance <= tolerance(wanted, near)
}
