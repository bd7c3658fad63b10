//! The start of one phase of a flight that is being looked for.

use crate::geometry::Interval;
use crate::space::{Ballistics, BodyParams, Launch};

#[derive(Clone, Copy, Debug)]
pub(super) struct Takeoff {
    pub launch: Launch,
    pub x: Interval,
    pub y: f64,
    pub arc: Ballistics,
    /// The sideways speed of a dash, or of a jump from a wall.
    pub speed: f64,
    /// How many slices of the flight have passed.
    pub first_slice: usize,
    /// Whether to leave head room for an integrator that loses no height.
    pub roomy: bool,
    /// The longest drop that will do.
    pub max_fall: f64,
    /// A drop ignores one-way floors until it is this many metres down.
    pub passes: f64,
}

impl Takeoff {
    pub fn y_at(&self, time: f64) -> f64 {
        self.y + self.launch.height(&self.arc, time)
    }

    pub fn is_in_the_air(&self) -> bool {
        self.first_slice > 0
    }

    /// The sideways speeds that a body can have in a slice of the phase, if it steers with a share of its run speed.
    pub fn speeds(&self, params: &BodyParams, share: f64, slice: usize) -> Interval {
        let (steered, given) =
            (Interval::point(0.0).grow(params.run_speed * share), Interval::point(self.speed));
        match (self.launch, slice) {
            (Launch::Dash, _) | (Launch::WallJump, 0) => given,
            _ => steered.hull(given),
        }
    }
}
