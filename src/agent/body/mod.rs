//! What an agent knows of its body: what the game last reported, and what it has learnt of how the game moves it.

mod gravity;
mod response;

use gravity::Gravity;
pub(super) use response::Forecast;
use response::Response;

use super::context::{Context, Sensed};
use super::follow::{Clues, Follower};
use super::steering::{Act, Steering};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::Mismatch;
use crate::geometry::level;
use crate::space::{BodyParams, Space};

/// A body that neither rises nor falls for this many seconds is held up, whatever the game's sensor says.
const HOVER_TIME: f64 = 0.2;
/// A body with less vertical speed than this, in metres a second, neither rises nor falls.
const HOVER_SPEED: f64 = 0.01;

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

#[derive(Clone)]
pub(super) struct Body {
    sensed: Sensed,
    /// Seconds since anything held it up. None while something does.
    air_time: Option<f64>,
    /// Seconds for which it has neither risen nor fallen, though it is not said to be grounded.
    hover_time: f64,
    /// Whether it is off the floor, and has hold of a ladder.
    is_hanging: bool,
    response: Response,
    gravity: Gravity,
    /// A bit for each [`Mismatch`] that has been reported.
    reported: u8,
}

stored! { struct Body { sensed, air_time, hover_time, is_hanging, response, gravity, reported } }

impl Body {
    pub fn new(sensed: Sensed) -> Self {
        let (response, gravity) = Default::default();
        Self { sensed, air_time: None, hover_time: 0.0, is_hanging: false, response, gravity, reported: 0 }
    }

    pub fn sensed(&self) -> &Sensed {
        &self.sensed
    }

    pub fn air_time(&self) -> Option<f64> {
        self.air_time
    }

    /// Whether something holds it up. The game's flag is weighed against its position and speed.
    pub fn is_supported(&self) -> bool {
        self.air_time.is_none()
    }

    pub fn is_hanging(&self) -> bool {
        self.is_hanging
    }

    /// It has caught a ladder, or is to let go of one.
    pub fn set_hanging(&mut self, is_hanging: bool) {
        if std::mem::replace(&mut self.is_hanging, is_hanging) != is_hanging {
            self.air_time = (!is_hanging && !self.sensed.grounded).then_some(0.0);
        }
    }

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

    /// The gravity that it was last seen to rise against.
    pub fn gravity(&self, params: &BodyParams) -> f64 {
        self.gravity.seen(params)[0]
    }

    /// Where it will be when a command that is given now takes effect.
    pub fn forecast(&self, params: &BodyParams, dt: f64) -> Forecast {
        self.response.forecast(&self.sensed, self.is_supported(), params, dt)
    }

    /// Takes in a new report, `elapsed` seconds after the `last` command, and gives back the report before it.
    pub fn observe(
        &mut self,
        cx: &Context<impl Space>,
        now: Sensed,
        last: &Steering,
        is_carried: bool,
        elapsed: f64,
    ) -> Sensed {
        let before = std::mem::replace(&mut self.sensed, now);
        let is_let_alone = !now.grounded && !last.act.is_weightless() && !now.held;
        let hovers = is_let_alone && now.velocity.y.abs() < HOVER_SPEED;
        self.hover_time = if hovers { self.hover_time + elapsed } else { 0.0 };
        self.is_hanging =
            (last.act == Act::Climb || (self.is_hanging && now.held)) && cx.space.holds_ladder(now.position);
        let is_supported = now.grounded || self.is_hanging || self.hover_time >= HOVER_TIME || {
            let least_gravity = cx.params.rise_gravity.min(cx.params.fall_gravity);
            let clues = Clues {
                // A body that has only just been made may be a hair above its floor, and about to fall. One that is
                // held may have been thrown.
                trusts_flag: is_carried || elapsed == 0.0 || now.held,
                was_supported: self.is_supported(),
                was_lifted: last.act.is_weightless() || last.act.launch().is_some(),
                gains_as_in_free_fall: before.velocity.y - now.velocity.y > least_gravity * elapsed / 2.0,
            };
            Follower::of(cx).supports(cx, &now, clues)
        };
        self.air_time = (!is_supported).then(|| self.air_time.unwrap_or(0.0) + elapsed);
        before
    }

    /// Learns from the step that [`observe`](Self::observe) has just taken in.
    pub fn learn<S>(&mut self, cx: &mut Context<S>, before: &Sensed, elapsed: f64) {
        let is_supported = self.is_supported();
        if self.response.learn(before, &self.sensed, is_supported, cx.params, elapsed) {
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
            && !self.sensed.held
            && !self.response.is_pressing(&self.sensed)
            && !is_sliding(before, &self.sensed, cx.params, elapsed);
        let speeds = is_free.then_some([before.velocity.y, self.sensed.velocity.y]);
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

    /// Notes the command that the game is being given.
    pub fn expect(&mut self, steering: &Steering, params: &BodyParams) {
        self.response.record(steering, &self.sensed, self.is_supported(), params);
    }

    /// It may have been held up only by its own pressing on a wall, so it lets go and sees where it lands.
    pub fn let_go(&mut self) {
        if !self.sensed.grounded && self.hover_time >= HOVER_TIME {
            (self.hover_time, self.air_time) = (0.0, Some(0.0));
        }
    }

    /// It has another profile. How late the game is still holds, and its gravity does unless that is another.
    pub fn change(&mut self, old: &BodyParams, new: &BodyParams) {
        if (old.rise_gravity, old.fall_gravity) != (new.rise_gravity, new.fall_gravity) {
            self.gravity = Gravity::default();
        }
    }

    /// The game has put it somewhere else. What has been learnt still holds.
    pub fn warp(&mut self, sensed: Sensed) {
        (self.sensed, self.is_hanging) = (sensed, false);
        self.response.interrupt();
    }
}

/// A slope that takes much off a body's fall pushes it sideways about as much. Another gravity does not.
fn is_sliding(before: &Sensed, now: &Sensed, params: &BodyParams, dt: f64) -> bool {
    let expected = dt * if before.velocity.y > 0.0 { params.rise_gravity } else { params.fall_gravity };
    let change = now.velocity - before.velocity;
    let surprise = (change.y + expected).abs();
    surprise > (LARGE_GRAVITY_RATIO - 1.0) * expected / 2.0 && level(change).length() > surprise / 2.0
}
