//! The start and the end of an agent's step: taking in the body, and giving the command.

use std::f64::consts::PI;

use super::{Act, Agent, Context, Crossing, Grip, Sensed, State, Steering};
use crate::base::terms::{Activity, Reason};
use crate::crowd::ContactKind;
use crate::geometry::{Vec2, Vec3, from_above, heading, lift};
use crate::space::{Block, BodyParams, Space, Travel};

/// A body that neither rises nor falls for this many seconds is held up, whatever the game's sensor says.
const HOVER_TIME: f64 = 0.2;
/// A crawler this many metres from a span is clinging to it.
const CLING: f64 = 0.15;
/// In the air it turns only to face a speed above this, in metres a second, and not each small correction.
const TURNING_SPEED: f64 = 0.5;

impl Agent {
    /// Takes in what the body did with the last command. `dt` is the length of the step now starting.
    pub fn observe(&mut self, cx: &mut Context<impl Space>, body: Sensed, dt: f64) {
        let before = std::mem::replace(&mut self.body, body);
        self.clock += dt;
        self.air_time = if self.is_held_up(cx, dt) { 0.0 } else { self.air_time + dt };
        if self.memory.expire(self.clock) {
            self.block_forgotten();
        }
        if matches!(self.state, State::Idle(Some(ended)) if ended.until <= self.clock) {
            self.state = State::Idle(None);
        }
        if !self.is_moving() && self.crossing.is_none() {
            return;
        }
        let blocked = self.watch_progress(cx, &before);
        if blocked.is_some() {
            self.blocked_at = self.clock;
        }
        if self.crossing.is_some() {
            self.observe_link(cx, blocked, dt);
        } else if let Some(way) = blocked {
            self.blocked(cx, way);
        }
        self.advance(cx);
        self.keep_time(cx, dt);
        if cx.space.has_breadth() {
            self.heed_company(cx, dt);
        }
    }

    fn is_held_up(&mut self, cx: &Context<impl Space>, dt: f64) -> bool {
        let Sensed { position, grounded, velocity, .. } = self.body;
        let hovers = !grounded && velocity.y.abs() < 0.01 && self.last.act != Act::Climb && !self.body.held;
        self.hover_time = if hovers { self.hover_time + dt } else { 0.0 };
        let clings = || {
            cx.space.footing(position).is_some_and(|spot| cx.space.world(spot).distance(position) <= CLING)
        };
        match cx.params.travel {
            Travel::Flies => true,
            _ if grounded || self.hover_time >= HOVER_TIME => true,
            Travel::Crawls => clings(),
            Travel::Walks => false,
        }
    }

    /// Applies the time limits: on each wait, and the backstop.
    fn keep_time(&mut self, cx: &mut Context<impl Space>, dt: f64) {
        if !self.is_moving()
            || self.is_held()
            || self.crossing.as_ref().is_some_and(Crossing::is_up_to_the_game)
        {
            return;
        }
        let awaited = self.awaited_link(cx).map(|link| link.spots());
        let is_waiting = awaited.is_some() || !(cx.flies() || cx.space.is_committed());
        let (remaining, is_crossing) =
            (self.remaining_cost(|spot| cx.space.world(spot)), self.crossing.is_some());
        let is_falling = self.air_time > 0.0 && !is_crossing;
        let (is_held_back, is_queuing) = (self.crowd.is_held_back(), self.crowd.is_in_a_queue());
        let Some(current) = self.current() else { return };
        current.waited = if is_waiting || is_falling { current.waited + dt } else { 0.0 };
        if !is_waiting {
            current.backstop.record(remaining, dt);
            current.backstop.note_crowd(is_held_back, is_queuing, dt);
        }
        let limit = if is_waiting { cx.rules.wait_time } else { cx.rules.air_time };
        if current.waited > limit.into() {
            current.waited = 0.0;
            match awaited {
                Some(link) => self.avoid(cx, Block::Link(link), Reason::LinkFailed),
                None => self.give_up(cx, Reason::OffGraph),
            }
        } else if !is_crossing && current.backstop.has_run_out(cx.rules) {
            // A link has a time limit of its own, and may well take longer than the backstop's.
            let reason = if current.backstop.was_held_back() { Reason::Crowded } else { Reason::NoProgress };
            self.give_up(cx, reason);
        }
    }

    /// Works out the command for this step. With `stands_fast`, an agent that has no move holds its body still.
    pub fn steer(&mut self, cx: &mut Context<impl Space>, dt: f64, stands_fast: bool) {
        let mut steering = self.drive(cx, dt);
        let is_released = matches!(self.grip, Grip::Released { .. });
        if self.air_time == 0.0 && !self.body.held && !is_released && self.crossing.is_none() {
            if cx.params.travel == Travel::Crawls {
                let normal =
                    if steering.activity == Activity::Following { steering.normal } else { self.last.normal };
                steering = Steering { driving: true, act: Act::Climb, normal, ..steering };
            }
            steering.driving |= stands_fast;
        }

        let owes_stop = matches!(self.grip, Grip::Driving | Grip::Released { owes_stop: true });
        if steering.driving {
            self.grip = Grip::Driving;
        } else if steering.activity != Activity::Airborne {
            steering.stop = owes_stop && !self.body.held;
            self.grip = if is_released { Grip::Released { owes_stop: false } } else { Grip::Resting };
        }
        (self.last, self.last_dt) = (steering, dt);
    }

    /// Turns the body towards the way that its command takes it.
    pub fn turn(&mut self, params: &BodyParams, dt: f64) {
        let is_jostled =
            self.crowd.avoidance.contact != ContactKind::None || self.crowd.rest_position.is_some();
        let least = if self.air_time > 0.0 || is_jostled { TURNING_SPEED } else { 1e-3 };
        self.aim = heading(self.last.velocity, least).unwrap_or(self.aim);
        if self.aim == self.facing || !self.last.driving {
            return;
        }
        let (facing, aim, angle) = (from_above(self.facing), from_above(self.aim), params.turn_speed * dt);
        self.facing = match Some(angle).filter(|&angle| angle < PI).map(libm::sincos) {
            Some((sine, cosine)) if facing.dot(aim) < cosine => {
                lift(Vec2::new(cosine, sine.copysign(facing.perp_dot(aim))).rotate(facing).normalize(), 0.0)
            }
            _ => self.aim,
        };
    }

    fn drive(&mut self, cx: &Context<impl Space>, dt: f64) -> Steering {
        if self.body.held || (self.is_held() && self.is_moving()) {
            return Steering::released(Activity::Held);
        }
        let is_on_a_ladder = self.crossing.is_some() && self.last.act == Act::Climb;
        if self.blocked_at == self.clock && self.is_moving() && !is_on_a_ladder {
            return Steering::moving(self.last.activity, Vec3::ZERO);
        }
        if let Some(crossing) = &mut self.crossing {
            return crossing.steer(cx, &self.body, dt);
        }
        match self.legs_left().first() {
            Some(leg) => self.steer_along(cx, leg, dt),
            None if !self.is_moving() => Steering::released(Activity::Idle),
            None if self.air_time > 0.0 => Steering::released(Activity::Airborne),
            None => Steering::moving(Activity::Planning, Vec3::ZERO),
        }
    }
}
