//! What has been learnt of how a game moves a body, and the warnings when that is far from its profile.

use super::gravity::Gravity;
use super::response::Response;
use crate::agent::context::{Context, Sensed};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::Mismatch;
use crate::geometry::level;
use crate::space::BodyParams;

/// A gravity that is this many times the profile's, or the profile's over this, is a large mismatch.
const LARGE_GRAVITY_RATIO: f64 = 1.25;
/// At this many times the profile's, the game is likely to be in pixels and not to have said so.
const PIXEL_RATIO: f64 = 8.0;
/// So it is if the profile's own height and gravity are both that many times these, in metres and m/s².
const USUAL_HEIGHT: f64 = 1.0;
const USUAL_GRAVITY: f64 = 25.0;
/// So much drag, as a share of the speed lost in a second, is a large mismatch.
const LARGE_DRAG: f64 = 0.5;
/// So many seconds of delay, beyond two steps, are a large mismatch.
const LARGE_DELAY: f64 = 0.25;

/// How the game moves a body, as far as that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Learnt {
    /// Seconds from a command to the body's answer: whole steps, and the time constant of any easing.
    pub delay: f64,
    pub rise_gravity: f64,
    pub fall_gravity: f64,
    /// The share of its speed that it loses in a second in the air.
    pub drag: f64,
    /// Whether the game moves the body, and has yet to be seen to do so in the air.
    pub is_untried: bool,
}

stored! { struct Learnt { delay, rise_gravity, fall_gravity, drag, is_untried } if |it| it.drag.is_finite() }

#[derive(Clone, Default)]
pub(super) struct Model {
    pub response: Response,
    pub gravity: Gravity,
    /// A bit for each [`Mismatch`] that has been reported.
    reported: u8,
}

stored! { struct Model { response, gravity, reported } }

impl Model {
    pub fn learnt(&self, params: &BodyParams) -> Learnt {
        let [rise_gravity, fall_gravity] = self.gravity.expected(params);
        let is_untried = self.response.has_been_watched() && self.gravity.is_unmeasured();
        Learnt {
            delay: self.response.delay(),
            rise_gravity,
            fall_gravity,
            drag: self.gravity.drag(),
            is_untried,
        }
    }

    /// Learns from a step in which the body went from `before` to `now`.
    pub fn learn<S>(
        &mut self,
        cx: &mut Context<S>,
        before: &Sensed,
        now: &Sensed,
        is_supported: bool,
        elapsed: f64,
    ) {
        if self.response.learn(before, now, is_supported, cx.params, elapsed) {
            let delay = self.response.delay();
            if delay > LARGE_DELAY + 2.0 * elapsed {
                self.report(cx, Mismatch::Delay, 0.0, delay as f32);
            }
        }
        if cx.params.height > PIXEL_RATIO * USUAL_HEIGHT
            && cx.params.rise_gravity > PIXEL_RATIO * USUAL_GRAVITY
        {
            let [stated, likely] = [1.0, cx.params.rise_gravity / USUAL_GRAVITY].map(|it| cx.frame.units(it));
            self.report(cx, Mismatch::Units, stated, likely);
        }
        if is_supported {
            self.gravity.land();
        }
        let is_free = !is_supported
            && !before.held
            && !now.held
            && !self.response.is_pressing(now)
            && !is_sliding(before, now, cx.params, elapsed);
        let speeds = is_free.then_some([before.velocity.y, now.velocity.y]);
        if self.gravity.learn(speeds, elapsed) {
            self.report_gravity(cx);
        }
    }

    fn report_gravity<S>(&mut self, cx: &mut Context<S>) {
        let (learnt, params, units) = (self.learnt(cx.params), cx.params, |metres| cx.frame.units(metres));
        let pairs = [(params.rise_gravity, learnt.rise_gravity), (params.fall_gravity, learnt.fall_gravity)];
        let is_large =
            |&(stated, seen): &(f64, f64)| (seen / stated).max(stated / seen) > LARGE_GRAVITY_RATIO;
        match pairs.into_iter().find(is_large) {
            Some((stated, seen)) if seen > PIXEL_RATIO * stated => {
                self.report(cx, Mismatch::Units, units(1.0), units(seen / stated));
            }
            Some((stated, seen)) => self.report(cx, Mismatch::Gravity, units(stated), units(seen)),
            None => {}
        }
        if learnt.drag > LARGE_DRAG {
            self.report(cx, Mismatch::Drag, 0.0, learnt.drag as f32);
        }
    }

    fn report<S>(&mut self, cx: &mut Context<S>, what: Mismatch, expected: f32, measured: f32) {
        let bit = 1 << what as u8;
        if self.reported & bit == 0 {
            self.reported |= bit;
            cx.events.raise(EventKind::Mismatch { what, expected, measured });
        }
    }
}

/// A slope that takes much off a body's fall pushes it sideways about as much. Another gravity does not.
fn is_sliding(before: &Sensed, now: &Sensed, params: &BodyParams, dt: f64) -> bool {
    let expected = dt * if before.velocity.y > 0.0 { params.rise_gravity } else { params.fall_gravity };
    let change = now.velocity - before.velocity;
    let surprise = (change.y + expected).abs();
    surprise > (LARGE_GRAVITY_RATIO - 1.0) * expected / 2.0 && level(change).length() > surprise / 2.0
}
