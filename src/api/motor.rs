//! The motor, which turns a command into what to do to a body.

use super::Graph;
use crate::agent::{self, Sensed, Steering};
use crate::base::check;
use crate::base::error::Result;
use crate::base::terms::Activity;
use crate::geometry::Vec3;
use crate::sim::{Body, Command, Drive};

/// A normal whose upward part is less than this is a wall's, and no ground's.
const STEEPEST_GROUND: f64 = 0.1;

impl Graph {
    /// Works out how to carry out a command in the next `dt` seconds of the game's physics, within the profile of
    /// the command's agent: acceleration, slope, the ground's own speed, launches, climbs and terminal speed.
    ///
    /// `body` is the body as it is now, and its `agent` is not read. It changes nothing in the graph.
    pub fn drive(&self, body: &Body, command: &Command, dt: f32) -> Result<Drive> {
        check::not_negative("dt", dt)?;
        body.check(&self.frame)?;
        let mut steering = command.steering(&self.frame)?;
        let world = self.world.read();
        let slot = world.agents.get(command.agent)?;
        let sensed = body.sensed(&self.frame);
        // The agent may know that the body stands, where the game's sensor does not.
        let is_held_up = !slot.agent.body().grounded && slot.agent.air_time().is_none();
        let sensed = Sensed { grounded: sensed.grounded || is_held_up, ..sensed };
        let upward = |normal: Vec3| normal.try_normalize().filter(|normal| normal.y >= STEEPEST_GROUND);
        steering.normal = upward(steering.normal).unwrap_or(Vec3::Y);
        if body.held {
            // The command may be from before that.
            steering = Steering::released(Activity::Held);
        }
        let params = &world.level.profiles[slot.profile].profile.params;
        let drive = agent::drive(
            params,
            &sensed,
            upward(self.frame.inward(body.ground_normal)),
            &steering,
            dt.into(),
        );
        Ok(Drive {
            velocity: drive.velocity.map(|velocity| self.frame.outward(velocity)),
            gravity_scale: if self.frame.has_height() { drive.gravity_scale as f32 } else { 0.0 },
            passes_one_ways: drive.passes_one_ways,
        })
    }
}
