//! Steers a body through a flight.
//!
//! How far into the flight it is comes from its vertical speed, and not from a clock, so a late take-off
//! or a bump on a ceiling does not put the steering out of step.

use super::steering::approach_speed;
use super::{Act, Sensed, Steering};
use crate::base::terms::{Activity, LinkKind};
use crate::geometry::{Vec3, level};
use crate::space::{BodyParams, Flight, Launch, Link};

/// Seconds that a game may take to act on a jump or a drop.
const LAUNCH_DELAY: f64 = 0.3;
/// A drop lets one-way floors pass until the feet are this many metres down.
const DROP_DEPTH: f64 = 0.2;
/// The least speed, in metres a second, at which it goes on over a ledge that still holds it up: the
/// first if it cannot steer in the air. Friction can take about that much in a step, so else the second.
const CREEP: (f64, f64) = (0.3, 0.8);
/// Falling faster than this, in metres a second, height tells the time better than speed does.
const PLUNGING: f64 = 10.0;
/// A body that is slow to steer drops through a floor only once it is slower than this, in metres a second.
const STILL: f64 = 0.02;
/// A body that cannot stop in the air takes its run-off speed this many metres before the floor ends.
const RUN_OFF_LEAD: f64 = 0.05;
/// Steering faster than this, in metres a second, is watched: friction can pin a body to a wall.
const PRESSING: f64 = 0.1;
/// The share of the air acceleration that corrects errors.
const CORRECTING: f64 = 0.3;
/// A body that is said to be grounded has landed if it falls no faster than this, in metres a second,
/// or after it has been so for this many seconds. Sensors fire a little early.
const LANDED: (f64, f64) = (1.0, 0.06);

#[derive(Clone, Copy)]
pub(super) enum Pilot {
    /// On the ground, for so many seconds now.
    Ready(f64),
    /// Told to jump or drop so many seconds ago, and not yet seen to.
    Launched(f64),
    /// So many seconds into the flight, of which so many have been in touch with the ground.
    Air { time: f64, touching: f64 },
}

impl Default for Pilot {
    fn default() -> Self {
        Self::Ready(0.0)
    }
}

impl Pilot {
    /// Whether the body has come down, or will not be taking off.
    pub fn is_over(
        &mut self,
        link: &Link,
        flight: &Flight,
        shift: Vec3,
        body: &Sensed,
        grounded: bool,
        dt: f64,
    ) -> bool {
        let (offset, rising) = (body.position - flight.start - shift, body.velocity.y);
        let has_left = match (*self, flight.launch) {
            (Self::Air { .. }, _) => true,
            (Self::Ready(_), Launch::RunOff) => {
                let is_past = offset.dot(run_off_way(link, flight)) > -RUN_OFF_LEAD;
                offset.y < -0.1 || (is_past && !grounded && rising < 0.0)
            }
            (Self::Ready(_), _) => false,
            (Self::Launched(_), Launch::Jump) => !grounded || rising > flight.arc.launch_speed / 2.0,
            (Self::Launched(_), _) => offset.y < -0.05 || (!grounded && rising < 0.0),
        };
        if !has_left {
            let (Self::Ready(waited) | Self::Launched(waited)) = self else { return true };
            *waited += dt;
            let is_ignored = *waited > LAUNCH_DELAY && matches!(self, Self::Launched(_));
            return body.held || is_ignored;
        }

        let (before, touching) =
            if let Self::Air { time, touching } = *self { (time, touching) } else { (0.0, 0.0) };
        let told = flight.arc.time_at_speed(rising).filter(|_| rising > -PLUNGING);
        let time = told.unwrap_or_else(|| flight.arc.time_down_to(offset.y)).max(before + dt / 2.0);
        let is_clear = match flight.launch {
            Launch::Jump => before >= flight.arc.apex_time() || rising <= 0.0,
            Launch::Drop => offset.y < -DROP_DEPTH,
            Launch::RunOff => true,
        };
        let touching = if grounded && is_clear { touching + dt } else { 0.0 };
        *self = Self::Air { time, touching };
        touching > 0.0 && (rising > -LANDED.0 || touching >= LANDED.1)
    }

    pub fn steer(
        &mut self,
        link: &Link,
        flight: &Flight,
        shift: Vec3,
        params: &BodyParams,
        body: &Sensed,
        dt: f64,
    ) -> Steering {
        let offset = body.position - flight.start - shift;
        let moving = |velocity| Steering::moving(Activity::Crossing, velocity);
        match (*self, flight.launch) {
            (Self::Ready(_), Launch::RunOff) => {
                let way = run_off_way(link, flight);
                let lead = if params.air_acceleration.is_finite() { RUN_OFF_LEAD } else { 0.0 };
                let coasts = params.air_acceleration == 0.0 && body.own_velocity().dot(way) > CREEP.0 / 3.0;
                let exit_speed = flight.start_speed().abs().max(if coasts { CREEP.0 } else { CREEP.1 });
                let speed = approach_speed(-offset.dot(way) - lead, exit_speed, params.acceleration, dt);
                moving(way * speed.min(params.run_speed)).watched()
            }
            (Self::Ready(waited), Launch::Jump)
                if link.kind != LinkKind::Step && waited < params.jump_windup =>
            {
                moving(Vec3::ZERO)
            }
            (Self::Ready(_), Launch::Jump) => {
                *self = Self::Launched(0.0);
                let across = flight.heading * (flight.along(dt) / dt);
                moving(across).with(Act::Jump(across + Vec3::Y * flight.arc.launch_speed))
            }
            (Self::Ready(_), Launch::Drop)
                if level(body.own_velocity()).length() > STILL + params.air_acceleration * dt =>
            {
                moving(Vec3::ZERO)
            }
            (Self::Ready(_) | Self::Launched(_), Launch::Drop) => {
                if let Self::Ready(_) = self {
                    *self = Self::Launched(0.0);
                }
                moving(Vec3::Y * body.own_velocity().y.min(0.0)).with(Act::DropThrough)
            }
            // A game that ignores the hop may well take the step by itself.
            (Self::Launched(_), _) if link.kind == LinkKind::Step => {
                let gap = level(link.ends[1] - body.position);
                moving((gap / dt).clamp_length_max(params.run_speed))
            }
            (Self::Launched(_), _) => moving(Vec3::ZERO),
            (Self::Air { time, .. }, launch) => {
                let across = flight.heading * track(flight, params, time, offset.dot(flight.heading), dt);
                let aside = level(offset - flight.heading * offset.dot(flight.heading));
                let across = if aside == Vec3::ZERO {
                    across
                } else {
                    across - (aside / dt).clamp_length_max(params.run_speed)
                };
                let passes = launch == Launch::Drop && offset.y > -DROP_DEPTH;
                // With its own vertical speed, the command does no harm if a game applies all of it.
                let steering = moving(across + Vec3::Y * body.velocity.y);
                let watched = if across.length() > PRESSING { across } else { Vec3::ZERO };
                Steering { watched, act: if passes { Act::DropThrough } else { Act::None }, ..steering }
            }
        }
    }
}

fn run_off_way(link: &Link, flight: &Flight) -> Vec3 {
    level(flight.start - link.ends[0]).normalize_or_zero()
}

/// The speed along the heading that keeps a body on the flight's track, or brings it back there.
fn track(flight: &Flight, params: &BodyParams, time: f64, along: f64, dt: f64) -> f64 {
    let now = flight.along(time);
    let (planned, error) = ((flight.along(time + dt) - now) / dt, now - along);
    let correction = approach_speed(error.abs(), 0.0, CORRECTING * params.air_acceleration, dt);
    let top_speed = params.run_speed.max(planned.abs());
    (planned + correction.copysign(error)).clamp(-top_speed, top_speed)
}
