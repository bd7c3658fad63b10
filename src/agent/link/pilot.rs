//! Steers a body through one phase of a flight.
//!
//! The phase's track says where the body should be at each time. That time is not kept by a clock: it runs so as
//! to reach its end just when the body will come down to it. So a late take-off, a bump on a ceiling or a
//! gravity that is not the profile's leaves the steering in step.

use super::arc;
use super::climb::Climb;
use crate::agent::body::{Forecast, Learnt};
use crate::agent::context::Sensed;
use crate::agent::steering::{Act, Steering, approach_speed};
use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::geometry::{Vec3, level};
use crate::space::{BodyParams, Launch, Phase};

/// Seconds that a game may take to act on a jump or a drop, or four of its steps if those are longer.
const LAUNCH_TIME: f64 = 0.3;
/// A drop lets one-way floors pass until the feet are this many metres down, or this share of the way to a nearer one.
const DROP_DEPTH: f64 = 0.2;
const DROP_SHARE: f64 = 0.5;
/// A body this many metres below a floor has left it, besides what its round corners sink.
const BELOW_THE_FLOOR: f64 = 0.1;
/// The least speed, in metres a second, at which it goes on over a ledge that still holds it up. Friction can take
/// about that much in a step.
const CREEP: f64 = 0.8;
/// The same for a moving body that cannot steer in the air, and so must not go faster than it has to.
const COASTING_CREEP: f64 = 0.3;
/// This many metres below the top of a flight, the body's height tells the time.
const WELL_DOWN: f64 = 1.0;
/// A body that is slow to steer drops through a floor only once it is slower than this, in metres a second.
const STILL: f64 = 0.02;
/// A body that cannot stop in the air takes its run-off speed this many metres before the floor ends.
const RUN_OFF_LEAD: f64 = 0.05;
/// A body this many metres past where it should have fallen goes on at full speed.
const OVERDUE: f64 = 0.15;
/// Steering faster than this, in metres a second, is watched: friction can pin a body to a wall.
const PRESSING: f64 = 0.1;
/// The share of the air acceleration that corrects errors.
const CORRECTING: f64 = 0.3;
/// The most seconds over which an error is corrected.
const LONGEST_CORRECTION: f64 = 0.2;
/// A body that cannot steer, and has yet to learn its gravity, takes its longest jumps this many times faster.
/// They have no margin for falling short.
const FIRST_JUMP_HASTE: f64 = 1.04;
/// A flight that more gravity or drag has cut short may be flown up to this many times faster than the run speed.
const MOST_HASTE: f64 = 1.2;
/// A body that can change its speed by less than this in a flight, in metres a second, must be launched just right.
const COASTING: f64 = 1.0;
/// A body on a ladder starts a flight from within this many metres of the planned height.
const AT_HEIGHT: f64 = 0.04;

/// A body is steered this many metres into a wall that it is to jump from, so that it really touches.
const INTO_THE_WALL: f64 = 0.04;
/// It jumps from the wall when it is within this many metres of where it should touch.
const AT_THE_WALL: f64 = 0.015;

/// A phase, and all that steering it depends on.
pub(super) struct Trip<'a> {
    pub phase: &'a Phase,
    pub next: Option<&'a Phase>,
    /// Where it starts and ends, shifted as its leg is.
    pub start: Vec3,
    pub end: Vec3,
    /// The level way from the link's start to the flight's.
    pub run_off: Vec3,
    /// Whether it starts by passing a one-way floor.
    pub passes: bool,
    pub is_hanging: bool,
    pub params: &'a BodyParams,
    pub learnt: Learnt,
}

#[derive(Clone, Copy)]
pub(super) enum Pilot {
    /// On the ground, for so many seconds now.
    Ready(f64),
    /// Told to jump or drop so many seconds ago, and not yet seen to.
    Launched(f64),
    /// Told to dash for so many seconds now.
    Dashing(f64),
    /// At this time on the track, which runs at `rate`.
    Air { time: f64, rate: f64 },
}

stored! {
    enum Pilot { Ready(it), Launched(it), Air { time, rate }, Dashing(it) }
    if |it| !matches!(it, Self::Air { rate, .. } if rate.is_infinite())
}

/// What has become of a flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// It has yet to take off, or to pass what it could land on.
    Leaving,
    /// A floor that it touches now is one that it has come down on.
    Descending,
    /// The game has not acted on the launch.
    Ignored,
}

impl Trip<'_> {
    fn planned_time(&self) -> f64 {
        self.phase.arc.time_down_to(self.end.y - self.start.y)
    }

    /// The way to the wall that the next phase starts from: 1 along the heading, -1 against it, or 0 for none.
    fn wall_side(&self) -> f64 {
        self.next
            .filter(|next| next.launch == Launch::WallJump)
            .map_or(0.0, |next| -next.start_speed().signum())
    }

    /// Seconds until a body comes down to the landing, and by how many metres its apex will be above that.
    pub fn time_and_clearance(&self, height: f64, speed: f64, dt: f64) -> (f64, f64) {
        let rise = self.end.y - height;
        let rest = arc::rest_of_flight(speed, rise, self.params, &self.learnt, dt);
        (rest.time_down_to(rise), rest.apex() - rise)
    }

    fn drop_depth(&self) -> f64 {
        DROP_DEPTH.min(DROP_SHARE * (self.start.y - self.end.y))
    }

    fn drop_act(&self) -> Act {
        if self.passes { Act::DropThrough } else { Act::None }
    }

    /// A body that has just caught a ladder is above or below where it meant to, and may still be falling.
    fn is_at_height(&self, body: &Forecast) -> bool {
        (body.position.y - self.start.y).abs() <= AT_HEIGHT
            && body.velocity.y >= -2.0 * self.params.climb_speed
    }

    fn along(&self, position: Vec3) -> f64 {
        (position - self.start).dot(self.phase.heading())
    }

    /// The speed with which a body that does not steer again is at the end of the track in time.
    fn coasting_speed(&self, from: Vec3, seconds: f64) -> f64 {
        let (duration, along) = (self.phase.duration(), self.phase.along(self.phase.duration()));
        let seconds = seconds * duration / self.planned_time();
        (along - self.along(from)) / seconds * (1.0 + self.learnt.drag * seconds / 2.0)
    }

    fn top_speed(&self, rate: f64) -> f64 {
        let is_as_stated = self.learnt.drag == 0.0
            && (self.learnt.rise_gravity, self.learnt.fall_gravity)
                == (self.params.rise_gravity, self.params.fall_gravity);
        self.params.run_speed
            * if is_as_stated { 1.0 } else { (rate + self.learnt.drag).clamp(1.0, MOST_HASTE) }
    }
}

impl Pilot {
    pub fn observe(&mut self, trip: &Trip, body: &Sensed, is_supported: bool, elapsed: f64) -> Stage {
        let (phase, offset, rising) = (trip.phase, body.position - trip.start, body.velocity.y);
        let is_falling = !is_supported && rising < 0.0;
        let has_left = match (*self, phase.launch) {
            (Self::Dashing(_), _) => return Stage::Leaving,
            (Self::Air { .. }, _) => true,
            (Self::Ready(_), Launch::RunOff) => {
                let past = offset.dot(trip.run_off);
                offset.y < -BELOW_THE_FLOOR - trip.params.corner_radius / 2.0
                    || (past > -RUN_OFF_LEAD && is_falling)
                    || (past > 0.0 && offset.y < -BELOW_THE_FLOOR / 5.0)
            }
            (Self::Ready(_), _) => false,
            (Self::Launched(_), Launch::Jump) => {
                rising > phase.arc.launch_speed / 2.0 || (!is_supported && rising > 0.0)
            }
            (Self::Launched(_), Launch::AirJump | Launch::WallJump) => rising > phase.arc.launch_speed / 2.0,
            (Self::Launched(_), _) => offset.y < -BELOW_THE_FLOOR / 2.0 || is_falling,
        };
        let time = match self {
            Self::Ready(waited) | Self::Launched(waited) if !has_left => {
                *waited += elapsed;
                let is_late = *waited > LAUNCH_TIME.max(4.0 * elapsed) && matches!(self, Self::Launched(_));
                return if body.held || is_late { Stage::Ignored } else { Stage::Leaving };
            }
            _ if rising < 0.0 && offset.y < phase.arc.apex() - WELL_DOWN => phase.arc.time_down_to(offset.y),
            Self::Air { time, rate } => *time + *rate * elapsed,
            _ if phase.launch.is_upward() => elapsed,
            _ => (-rising / trip.learnt.fall_gravity).max(0.0),
        };
        let (left, _) = trip.time_and_clearance(body.position.y, rising, elapsed);
        *self = Self::Air { time, rate: ((trip.planned_time() - time) / left.max(elapsed)).clamp(0.5, 2.0) };
        let is_clear = match phase.launch {
            Launch::Jump | Launch::AirJump | Launch::WallJump => {
                rising <= 0.0 || time >= phase.arc.apex_time()
            }
            Launch::Drop => offset.y < -trip.drop_depth(),
            Launch::RunOff | Launch::Dash | Launch::DashEnd => true,
        };
        if is_clear { Stage::Descending } else { Stage::Leaving }
    }

    /// Whether the next command is to begin the next phase.
    pub fn is_done(&self, trip: &Trip, body: &Forecast, dt: f64) -> bool {
        let is_at_the_wall =
            trip.wall_side() * (trip.end - body.position).dot(trip.phase.heading()) <= AT_THE_WALL;
        match *self {
            Self::Dashing(time) => time + dt / 2.0 >= trip.phase.duration(),
            Self::Air { time, rate } => {
                time + rate * (body.delay + dt / 2.0) >= trip.phase.duration() && is_at_the_wall
            }
            Self::Ready(_) | Self::Launched(_) => false,
        }
    }

    pub fn steer(&mut self, trip: &Trip, body: &Forecast, dt: f64) -> Steering {
        let (phase, params) = (trip.phase, trip.params);
        let moving = |velocity| Steering::moving(Activity::Crossing, velocity);
        match (*self, phase.launch) {
            (Self::Ready(_), _) if trip.is_hanging && !trip.is_at_height(body) => {
                let start = [body.position.with_y(trip.start.y)];
                moving(Climb::Onward(0).velocity(&start, body, params.climb_speed)).with(Act::Climb)
            }
            (Self::Ready(_), Launch::RunOff) => moving(trip.run_off * run_off_speed(trip, body)).watched(),
            (Self::Ready(waited), Launch::Jump) if waited < params.jump_windup => moving(Vec3::ZERO),
            (Self::Ready(_), Launch::Jump | Launch::AirJump | Launch::WallJump) => {
                *self = Self::Launched(0.0);
                let launch = launch_velocity(trip, body, dt);
                moving(level(launch)).with(match phase.launch {
                    Launch::AirJump => Act::AirJump(launch),
                    Launch::WallJump => Act::WallJump(launch),
                    _ => Act::Jump(launch),
                })
            }
            (Self::Ready(_), Launch::Dash) => self.dash(trip, body, 0.0, dt),
            (Self::Dashing(time), _) => self.dash(trip, body, time, dt),
            (Self::Ready(_), Launch::DashEnd) => {
                // It starts to fall only after this command has had its step.
                *self = Self::Air { time: -body.delay - dt, rate: 1.0 };
                moving(level(launch_velocity(trip, body, dt))).with(Act::Dash)
            }
            (Self::Ready(_), Launch::Drop)
                if level(body.velocity).length() > STILL + params.air_acceleration * dt =>
            {
                moving(Vec3::ZERO)
            }
            (Self::Ready(waited) | Self::Launched(waited), Launch::Drop) => {
                *self = Self::Launched(if matches!(self, Self::Ready(_)) { 0.0 } else { waited });
                moving(Vec3::ZERO).with(trip.drop_act())
            }
            // The game may only be late with the jump, and then this command too is for the air.
            (Self::Launched(waited), _) if waited < body.delay + 1.5 * body.step.max(params.time_step) => {
                // Before the delay is learnt, the forecast still has the speed of the run-up.
                let has_jumped = body.velocity.y > phase.arc.launch_speed / 2.0;
                let steering = if has_jumped {
                    in_air(trip, body, waited.max(body.delay), 1.0)
                } else {
                    moving(launch_velocity(trip, body, dt))
                };
                // A motor that has yet to see the body leave the ground must not take it for a walk.
                let rising = phase.arc.launch_speed - params.rise_gravity * waited;
                Steering { velocity: steering.velocity.with_y(rising.max(0.0)), ..steering }
            }
            (Self::Launched(_), _) => moving(Vec3::ZERO),
            (Self::Air { time, rate }, _) => in_air(trip, body, time + rate * body.delay, rate),
        }
    }

    /// A dash that is ahead of its track slows, so that uneven steps do not take it too far.
    fn dash(&mut self, trip: &Trip, body: &Forecast, time: f64, dt: f64) -> Steering {
        *self = Self::Dashing(time + dt);
        let way = trip.phase.heading() * trip.phase.start_speed().signum();
        let speed = ((trip.end - body.position).dot(way) / dt).clamp(0.0, trip.params.dash_speed);
        Steering::moving(Activity::Crossing, way * speed).with(Act::Dash)
    }
}

fn run_off_speed(trip: &Trip, body: &Forecast) -> f64 {
    let (phase, params, way) = (trip.phase, trip.params, trip.run_off);
    let (seconds, _) = trip.time_and_clearance(trip.start.y, 0.0, body.step);
    let coasts = params.air_acceleration * seconds < COASTING;
    // A round body starts to fall before its side is clear of the ledge: the sooner, the faster it goes.
    let (radius, speed) = (params.corner_radius, phase.start_speed());
    let edge = trip.start - way * (speed * speed / params.fall_gravity).clamp(0.4 * radius, radius);
    let planned = if coasts { trip.coasting_speed(edge, seconds) } else { speed };
    let creep = if coasts && body.velocity.dot(way) > COASTING_CREEP / 3.0 { COASTING_CREEP } else { CREEP };
    let exit_speed = (planned * phase.heading().dot(way)).max(creep);
    // A box may hurry over its overhang, if it can slow again in time.
    let lead = if params.air_acceleration.is_finite() { RUN_OFF_LEAD } else { 0.0 };
    let left =
        (edge - body.position).dot(way) - lead - 2.0 * (radius + body.ground_coast().dot(way).max(0.0));
    let speed = approach_speed(left, exit_speed, params.acceleration, body.step);
    // The ledge may be a crate that has slid on.
    let speed = if (body.position - trip.start).dot(way) > OVERDUE { params.run_speed } else { speed };
    body.speed_to_ask(way, speed).clamp(0.0, trip.top_speed(1.0))
}

fn launch_velocity(trip: &Trip, body: &Forecast, dt: f64) -> Vec3 {
    let (phase, params) = (trip.phase, trip.params);
    let up =
        if phase.launch.is_upward() { arc::launch_speed(&phase.arc, params, &trip.learnt, dt) } else { 0.0 };
    if phase.launch == Launch::WallJump {
        return phase.heading() * phase.start_speed() + Vec3::Y * up;
    }
    let (seconds, _) = trip.time_and_clearance(trip.start.y, up, dt);
    let rate = trip.planned_time() / seconds.max(dt);
    let coasts = params.air_acceleration * seconds < COASTING && phase.duration() > 0.0;
    let speed = if coasts {
        trip.coasting_speed(body.position, seconds.max(dt))
    } else {
        phase.along(rate * dt) / dt
    };
    let top_speed = trip.top_speed(rate).max(phase.start_speed().abs() * rate.min(MOST_HASTE));
    let is_longest = coasts && speed.abs() * FIRST_JUMP_HASTE > params.run_speed;
    let haste = if is_longest && trip.learnt.is_untried { FIRST_JUMP_HASTE } else { 1.0 };
    phase.heading() * speed.clamp(-top_speed, top_speed) * haste + Vec3::Y * up
}

/// Keeps a body on the track, or brings it back there.
fn in_air(trip: &Trip, body: &Forecast, time: f64, rate: f64) -> Steering {
    let (phase, params, step) = (trip.phase, trip.params, body.step);
    let (height, rising) = (body.position.y - trip.start.y, body.velocity.y);
    let is_under_landing =
        phase.launch.is_upward() && trip.next.is_none() && rising > 0.0 && body.position.y < trip.end.y;
    // A body that is lower than planned waits for its height, or it would run into the ledge that it is bound for.
    let time = if is_under_landing { time.min(phase.arc.time_up_to(height) + step / 2.0) } else { time };
    // A jump that is too weak is given up while the floor that it left is still near.
    let is_hopeless = is_under_landing
        && trip.time_and_clearance(body.position.y, rising, step).1 < -params.corner_radius / 4.0;
    let lag = body.air_lag();
    let on_track = |seconds: f64| {
        let time = time + rate * (lag + seconds);
        let pressing = if time >= phase.duration() - step { trip.wall_side() * INTO_THE_WALL } else { 0.0 };
        if is_hopeless { 0.0 } else { phase.along(time) + pressing }
    };

    let lead = body.position + body.velocity * lag;
    // In a fast fall, to look further ahead along the track would be to cut a corner of it.
    let (planned, error) =
        ((on_track(body.next_step) - on_track(0.0)) / body.next_step, on_track(0.0) - trip.along(lead));
    // A body that is slow to steer needs most of its acceleration for the track itself.
    let closing = (params.run_speed / params.air_acceleration).min(LONGEST_CORRECTION).max(step);
    let correction = approach_speed(error.abs(), 0.0, CORRECTING * params.air_acceleration, closing);
    let top_speed = trip.top_speed(rate).max(planned.abs() / rate);
    let aside = level(lead - trip.start - phase.heading() * trip.along(lead));
    let wanted = phase.heading() * (planned + correction.copysign(error)).clamp(-top_speed, top_speed)
        - (aside / step).clamp_length_max(params.run_speed);
    // A game may still take the body for grounded, and steer it, in the step after a launch that was just right.
    let is_set = params.air_acceleration == 0.0 && phase.launch.is_upward() && rising > 0.0;
    let across = if is_set { level(body.velocity) } else { body.air_velocity_to_ask(wanted) };
    let across = across.clamp_length_max(wanted.length().max(top_speed).max(level(body.velocity).length()));
    Steering {
        watched: if across.length() > PRESSING { across } else { Vec3::ZERO },
        act: if height > -trip.drop_depth() { trip.drop_act() } else { Act::None },
        ..Steering::moving(Activity::Crossing, across + Vec3::Y * body.vertical_command())
    }
}
