//! Turns a command into the body's next velocity. Every host that does not do this by hand uses this one.

use super::context::Sensed;
use super::steering::{Act, Steering};
use crate::base::terms::Activity;
use crate::geometry::{Vec3, level, move_towards};
use crate::space::{BodyParams, Travel};

/// The share of its weight that presses a walking body to the floor: enough to stay on it. With all of it, friction
/// would take about 0.2 m/s off every speed, and stop a slow body altogether.
const WEIGHT: f64 = 0.1;
/// A command that leads away from its floor faster than this, in metres a second, is for a body in flight. Many
/// engines still report a contact in the step after a jump.
const LEAVING_SPEED: f64 = 0.1;

/// What to do to a body before the next step of the physics.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drive {
    /// None leaves the velocity alone.
    pub velocity: Option<Vec3>,
    /// The gravity for the step, as a multiple of the profile's.
    pub gravity_scale: f64,
    pub passes_one_ways: bool,
}

/// `ground_normal` is that of what the body stands on, if the game knows it.
pub(crate) fn drive(
    params: &BodyParams,
    body: &Sensed,
    ground_normal: Option<Vec3>,
    command: &Steering,
    dt: f64,
) -> Drive {
    let flies = params.travel == Travel::Flies;
    let passes_one_ways = (flies && !params.avoids_one_ways)
        || matches!(command.act, Act::Climb | Act::DropThrough | Act::Custom(_));
    let weightless = |velocity| Drive { velocity, gravity_scale: 0.0, passes_one_ways };
    let gravity_scale =
        |velocity: Vec3| if velocity.y > 0.0 { 1.0 } else { params.fall_gravity / params.rise_gravity };
    let in_air = |velocity: Vec3| {
        let gravity_scale = gravity_scale(velocity);
        let slowest = (gravity_scale * params.rise_gravity * dt - params.terminal_speed).min(0.0);
        Drive { velocity: Some(velocity.with_y(velocity.y.max(slowest))), gravity_scale, passes_one_ways }
    };
    let change = |acceleration| most_change(command, acceleration, dt);

    match command.act {
        _ if !command.driving && !command.stop && flies => weightless(None),
        _ if !command.driving && !command.stop => Drive { velocity: None, ..in_air(body.velocity) },
        Act::Jump(launch) | Act::AirJump(launch) | Act::WallJump(launch) => in_air(launch),
        Act::Climb | Act::Dash => weightless(Some(command.velocity)),
        Act::Teleport(_) | Act::Custom(_) => weightless(Some(Vec3::ZERO)),
        _ if flies => {
            weightless(Some(move_towards(body.velocity, command.velocity, change(params.acceleration))))
        }
        _ if is_walking(body, command) => {
            let own = body.own_velocity();
            let speed = move_towards(level(own), level(command.velocity), change(params.acceleration));
            // Under a one-way ramp, what it touches is not what it is to follow.
            let normal = ground_normal.filter(|_| command.act == Act::None).unwrap_or(command.normal);
            // Whatever it has of more or less than the wanted speed goes along the ground too.
            let rest = speed - level(command.velocity);
            let along = command.velocity + rest - Vec3::Y * (rest.dot(normal) / normal.y);
            // A sensor that fires early must not leave it hanging above the floor.
            let sinking = own.dot(normal).min(0.0) - WEIGHT * params.rise_gravity * dt;
            let is_settled = ground_normal.is_some() || own.y >= along.y - LEAVING_SPEED;
            let press = if is_settled { -WEIGHT * params.rise_gravity * dt } else { sinking };
            weightless(Some(body.ground_velocity + along + normal * press))
        }
        _ => {
            let speed =
                move_towards(level(body.velocity), level(command.velocity), change(params.air_acceleration));
            in_air(speed.with_y(body.velocity.y))
        }
    }
}

/// By how much a body's velocity may change towards a command in one step.
pub(super) fn most_change(command: &Steering, acceleration: f64, dt: f64) -> f64 {
    if command.stop || command.is_final { f64::INFINITY } else { acceleration * dt }
}

/// Walking under a one-way ramp lets that pass, but is no reason to leave the floor.
fn is_walking(body: &Sensed, command: &Steering) -> bool {
    let drops = command.act == Act::DropThrough && level(command.velocity) == Vec3::ZERO;
    let is_for_the_air = command.activity == Activity::Crossing && command.velocity.y > LEAVING_SPEED;
    body.grounded && !drops && !is_for_the_air
}
