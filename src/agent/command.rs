//! The second half of an agent's step: giving the next command.

use super::context::Context;
use super::crowd::{Outlook, Seat};
use super::follow::Ahead;
use super::link::Crossing;
use super::state::{Agent, State};
use super::steering::{Act, Steering};
use crate::base::terms::Activity;
use crate::crowd::{Outcome, Walls};
use crate::geometry::Vec3;
use crate::space::{Space, Travel};

impl Agent {
    /// How much of a step of `dt` seconds the next command should be for. The built-in mover flies a link in
    /// steps as short as those that it was planned in, however long the game's are.
    #[inline]
    pub fn command_time(&self, cx: &Context<impl Space>, dt: f64) -> f64 {
        let is_flown =
            self.settings.has_built_in_mover && self.state.crossing.as_ref().is_some_and(Crossing::is_flight);
        if is_flown { dt / (dt / cx.params.time_step - 0.01).ceil().max(1.0) } else { dt }
    }

    /// Works out the command for the next `dt` seconds. With `stands_fast`, an agent that has no move holds its
    /// body still.
    pub fn steer(&mut self, cx: &Context<impl Space>, dt: f64, stands_fast: bool) -> Steering {
        let mut steering = self.steer_move(cx, dt);
        let State { body, crossing, output, .. } = &self.state;
        if body.is_supported() && !body.sensed().held && !output.is_released() && crossing.is_none() {
            if cx.params.travel == Travel::Crawls {
                let normal = if steering.activity == Activity::Following {
                    steering.normal
                } else {
                    output.last().normal
                };
                steering = Steering { driving: true, act: Act::Climb, normal, ..steering };
            }
            steering.driving |= stands_fast;
        }
        let holds_on = body.is_hanging() && !body.sensed().held && !output.is_released();
        if holds_on && steering.act == Act::None && !crossing.as_ref().is_some_and(Crossing::is_launched) {
            steering = Steering { driving: true, act: Act::Climb, ..steering };
        }
        steering
    }

    fn steer_move(&mut self, cx: &Context<impl Space>, dt: f64) -> Steering {
        let sensed = self.body();
        if sensed.held || (self.is_held() && self.is_moving()) {
            return Steering::released(Activity::Held);
        }
        let State { crossing, body, watch, output, current, .. } = &mut self.state;
        let is_on_a_ladder = crossing.is_some() && output.last().act == Act::Climb;
        // It lets up for a step, so that one push never runs on into another.
        if watch.take_trip() && current.is_some() && !is_on_a_ladder {
            return Steering::moving(output.last().activity, Vec3::ZERO);
        }
        if let Some(crossing) = crossing.as_mut() {
            return crossing.steer(cx, body, self.settings.has_built_in_mover, dt);
        }
        let ahead = if cx.ahead.is_some() { &cx.ahead } else { &self.look_ahead(cx, dt) };
        match ahead.as_ref().and_then(|ahead| Some((self.walker(&ahead.forecast)?, ahead))) {
            Some((walker, ahead)) => walker.steer(cx, ahead),
            None if !self.is_moving() => Steering::released(Activity::Idle),
            None if !self.state.body.is_supported() => Steering::released(Activity::Airborne),
            None => Steering::moving(Activity::Planning, Vec3::ZERO),
        }
    }

    fn look_ahead(&self, cx: &Context<impl Space>, dt: f64) -> Option<Ahead> {
        self.state.current.as_ref()?.cursor()?;
        let forecast = self.state.body.forecast(cx.params, dt);
        self.walker(&forecast).map(|walker| walker.ahead(cx, walker.cursor.leg))
    }

    /// Adds the agent to a crowd, as one that means to steer so.
    pub fn join(&mut self, seat: Seat, cx: &Context<impl Space>, steering: &Steering, dt: f64) {
        let outlook = Outlook {
            may_give_way: self.settings.handling.avoids && self.is_free() && !self.state.output.is_released(),
            has_blocks: !self.restriction().is_none(),
            landing: self.link().map(|(link, shift)| link.ends[1] + shift),
            current: self.state.current.as_ref(),
            settings: &self.settings,
            body: self.state.body.sensed(),
        };
        self.state.crowd.join(seat, cx, &outlook, steering, dt);
    }

    /// The edges of the mesh round it, as they were when it last joined a crowd.
    pub fn walls(&self) -> &Walls {
        self.state.crowd.walls()
    }

    /// Its steering, with the velocity that the crowd has left it.
    pub fn give_way(
        &mut self,
        cx: &Context<impl Space>,
        steering: Steering,
        outcome: Outcome,
        dt: f64,
    ) -> Steering {
        let position = self.body().position;
        self.state.crowd.give_way(&cx.space, &self.settings, position, steering, outcome, dt)
    }

    /// Gives the game a command, for `dt` seconds. The result has the stop signal, if that is due.
    #[inline]
    pub fn send(&mut self, cx: &Context<impl Space>, steering: Steering, dt: f64) -> Steering {
        let State { output, body, crowd, .. } = &mut self.state;
        output.send(steering, body.sensed().held, dt);
        output.turn(cx.params.turn_speed, !body.is_supported() || crowd.is_jostled());
        if !self.settings.has_built_in_mover {
            body.expect(output.last(), cx.params);
        }
        *output.last()
    }
}
