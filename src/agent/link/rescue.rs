//! Saves a flight that is going wrong, with a jump in the air.

use super::pilot::Trip;
use crate::agent::body::Forecast;
use crate::geometry::{Vec3, level};
use crate::space::{Ballistics, Key, Launch, Phase, Space};

/// The shares of its jump that a body tries. The weakest is the least likely to meet a ceiling.
const STRENGTHS: [f64; 3] = [0.4, 0.7, 1.0];
/// Metres by which the jump is to rise above the landing. A full jump may do with less.
const SPARE_HEIGHT: f64 = 0.5;
const LEAST_SPARE_HEIGHT: f64 = 0.05;
/// The share of its speed that it plans on.
const SPEED: f64 = 0.9;

/// The jump to the landing, if the last phase of a flight is not going to get there and a jump from here does.
pub(super) fn rescue(space: &impl Space, trip: &Trip, body: &Forecast) -> Option<Phase> {
    let (params, start) = (trip.params, body.position);
    if body.velocity.y > 0.0 || lands(space, trip, body) {
        return None;
    }
    let (rise, along) = (trip.end.y - start.y, (trip.end - start).dot(trip.phase.heading()));
    STRENGTHS.into_iter().find_map(|strength| {
        let arc = Ballistics::staying_under(params, strength * params.jump_height);
        let (spare, speed) = if strength < 1.0 { (SPARE_HEIGHT, SPEED) } else { (LEAST_SPARE_HEIGHT, 1.0) };
        let (clear, down, speed) = (arc.time_up_to(rise), arc.time_down_to(rise), speed * params.run_speed);
        if arc.apex() < rise + spare || along.abs() > speed * down {
            return None;
        }
        // A body that is below the ledge crosses as late as it can, so as not to rub on the wall.
        let early = (along.abs() - SPEED * speed * (down - clear)).clamp(0.0, speed * clear).copysign(along);
        let waits =
            (clear > 0.0 && params.air_acceleration > 0.0).then_some(Key { time: clear, along: early });
        let track = [Some(Key { time: 0.0, along: 0.0 }), waits, Some(Key { time: down, along })];
        Some(Phase::new(Launch::AirJump, start, trip.phase.heading(), arc, track.into_iter().flatten()))
    })
}

/// Whether a body that is coming down can still steer to the floor that it is bound for.
fn lands(space: &impl Space, trip: &Trip, body: &Forecast) -> bool {
    let (params, is_on_the_floor) = (trip.params, |point: Vec3| space.same_floor(point, trip.end));
    let (seconds, clearance) = trip.time_and_clearance(body.position.y, body.velocity.y, body.step);
    let (way, distance) = level(trip.end - body.position).normalize_and_length();
    if clearance >= 0.0 {
        let gained = params.air_acceleration * seconds.max(body.step) / 2.0;
        let reach = (body.velocity.dot(way) + gained).min(params.run_speed) * seconds;
        // A toe on the ledge will do.
        let short =
            distance - reach - (params.half_width - params.corner_radius).max(params.half_width / 4.0) / 2.0;
        if short <= 0.0 || is_on_the_floor(trip.end - way * short) {
            return true;
        }
    }
    // The floor may slope, and a late command is given for a body that will have landed by then.
    let above = body.position - body.velocity * body.delay + Vec3::Y * params.step_height;
    is_on_the_floor(above) || space.ground_below(above).is_some_and(is_on_the_floor)
}
