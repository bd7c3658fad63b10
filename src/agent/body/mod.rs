//! What an agent knows of its body: what the game last reported, and what it has learnt of how the game moves it.

mod gravity;
mod model;
mod response;

pub(crate) use model::Learnt;
use model::Model;
pub(super) use response::Forecast;

use super::context::{Context, Sensed};
use super::follow::Clues;
use super::steering::{Act, Steering};
use crate::base::stored::stored;
use crate::space::{BodyParams, Space};

/// A body that neither rises nor falls for this many seconds is held up, whatever the game's sensor says.
const HOVER_TIME: f64 = 0.2;
/// A body with less vertical speed than this, in metres a second, neither rises nor falls.
const HOVER_SPEED: f64 = 0.01;

#[derive(Clone)]
pub(super) struct Body {
    sensed: Sensed,
    /// Seconds since anything held it up. None while something does.
    air_time: Option<f64>,
    /// Seconds for which it has neither risen nor fallen, though it is not said to be grounded.
    hover_time: f64,
    /// Whether it is off the floor, and has hold of a ladder.
    is_hanging: bool,
    /// None until the game moves it. The built-in mover leaves nothing to learn.
    model: Option<Box<Model>>,
}

stored! { struct Body { sensed, air_time, hover_time, is_hanging, model } }

impl Body {
    pub fn new(sensed: Sensed) -> Self {
        Self { sensed, air_time: None, hover_time: 0.0, is_hanging: false, model: None }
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

    #[inline(always)]
    fn with_model<R>(&self, read: impl Fn(&Model) -> R) -> R {
        match &self.model {
            Some(model) => read(model),
            None => read(&Model::default()),
        }
    }

    pub fn learnt(&self, params: &BodyParams) -> Learnt {
        self.with_model(|model| model.learnt(params))
    }

    /// The gravity that it was last seen to rise against.
    pub fn gravity(&self, params: &BodyParams) -> f64 {
        self.with_model(|model| model.gravity.seen(params)[0])
    }

    /// Where it will be when a command that is given now takes effect.
    #[inline(always)]
    pub fn forecast(&self, params: &BodyParams, dt: f64) -> Forecast {
        match &self.model {
            Some(model) => model.response.forecast(&self.sensed, self.is_supported(), params, dt),
            None => Forecast::at_once(&self.sensed, dt),
        }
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
            cx.follower.supports(cx, &now, clues)
        };
        self.air_time = (!is_supported).then(|| self.air_time.unwrap_or(0.0) + elapsed);
        before
    }

    /// Learns from the step that [`observe`](Self::observe) has just taken in.
    pub fn learn<S>(&mut self, cx: &mut Context<S>, before: &Sensed, elapsed: f64) {
        let is_supported = self.is_supported();
        self.model.get_or_insert_default().learn(cx, before, &self.sensed, is_supported, elapsed);
    }

    /// Notes the command that the game is being given.
    #[inline]
    pub fn expect(&mut self, steering: &Steering, params: &BodyParams) {
        let is_supported = self.is_supported();
        self.model.get_or_insert_default().response.record(steering, &self.sensed, is_supported, params);
    }

    /// It may have been held up only by its own pressing on a wall, so it lets go and sees where it lands.
    pub fn let_go(&mut self) {
        if !self.sensed.grounded && self.hover_time >= HOVER_TIME {
            (self.hover_time, self.air_time) = (0.0, Some(0.0));
        }
    }

    /// It has another profile. How late the game is still holds, and its gravity does unless that is another.
    pub fn change(&mut self, old: &BodyParams, new: &BodyParams) {
        if let Some(model) = &mut self.model
            && (old.rise_gravity, old.fall_gravity) != (new.rise_gravity, new.fall_gravity)
        {
            model.gravity = Default::default();
        }
    }

    /// The game has put it somewhere else. What has been learnt still holds.
    pub fn warp(&mut self, sensed: Sensed) {
        (self.sensed, self.is_hanging) = (sensed, false);
        if let Some(model) = &mut self.model {
            model.response.interrupt();
        }
    }
}
