//! A flight as the game's own gravity, drag and steps will make it.

use crate::agent::body::Learnt;
use crate::space::{Ballistics, BodyParams};

/// The upward speed that takes a body as high as a planned jump goes, in steps of `dt` seconds.
pub(super) fn launch_speed(planned: &Ballistics, params: &BodyParams, learnt: &Learnt, dt: f64) -> f64 {
    if (learnt.rise_gravity, learnt.drag) == (params.rise_gravity, 0.0) && dt == params.time_step {
        return planned.launch_speed;
    }
    let speed = (2.0 * learnt.rise_gravity * planned.apex()).sqrt();
    // The first terms of the series for a rise against drag.
    let drag = learnt.drag * speed / learnt.rise_gravity;
    speed * (1.0 + drag / 3.0 + drag * drag / 36.0) + (learnt.rise_gravity + learnt.drag * speed) * dt / 2.0
}

/// The rest of a flight, from an upward speed until it has come down to `height` above where it is now.
///
/// Drag is stood in for by the constant gravities that give about the same rise and the same fall.
pub(super) fn rest_of_flight(
    speed: f64,
    height: f64,
    params: &BodyParams,
    learnt: &Learnt,
    dt: f64,
) -> Ballistics {
    let rise_gravity = learnt.rise_gravity + learnt.drag * speed.max(0.0) * 2.0 / 3.0;
    let (first, apex) = ((-speed).max(0.0), speed.max(0.0) * speed.max(0.0) / (2.0 * rise_gravity));
    let last = (first * first + 2.0 * learnt.fall_gravity * (apex - height).max(0.0))
        .sqrt()
        .min(params.terminal_speed);
    let fall_gravity =
        (learnt.fall_gravity - learnt.drag * (2.0 * first + last) / 3.0).max(learnt.fall_gravity / 10.0);
    Ballistics::new(&BodyParams { rise_gravity, fall_gravity, time_step: dt, ..*params }, speed)
}
