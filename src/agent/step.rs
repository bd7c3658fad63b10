//! The start and the end of an agent's step: taking in the body, and giving the command.

use super::crossing::Verdict;
use super::watch::Sample;
use super::{Act, Agent, Cause, Context, Course, Crossing, Errand, Grip, Sensed, State, Steering};
use crate::base::events::EventKind;
use crate::base::terms::{Activity, LinkKind, Outcome, Reason};
use crate::geometry::{Bounds, Vec3, heading, level};
use crate::space::{Block, Space, Spot, Travel};

/// A body that neither rises nor falls for this many seconds is held up, whatever the game's sensor says.
const HOVER_TIME: f64 = 0.2;
/// A crawler this many metres from a span is clinging to it.
const CLING: f64 = 0.15;
/// A block is a box of this half size, in metres, that starts this far ahead of the feet.
const BLOCK: (f64, f64) = (0.1, 0.02);
/// A chaser that is stopped with its target within its own width, and this many metres more, touches it.
const TOUCH: f64 = 0.6;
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
        if !self.is_moving() && self.crossing.is_none() {
            return;
        }
        let blocked = self.watch_progress(cx, &before);
        if let Some(crossing) = &mut self.crossing {
            if let Some(verdict) =
                crossing.observe(cx, &self.body, self.air_time == 0.0, blocked.is_some(), dt)
            {
                self.conclude_link(cx, verdict);
            }
        } else if let Some(way) = blocked {
            self.blocked(cx, way);
        }
        self.advance(cx);
        self.keep_time(cx, dt);
    }

    fn is_held_up(&mut self, cx: &Context<impl Space>, dt: f64) -> bool {
        let Sensed { position, grounded, velocity, .. } = self.body;
        let hovers = !grounded && velocity.y.abs() < 0.01 && self.last.act != Act::Climb && !self.body.held;
        self.hover_time = if hovers { self.hover_time + dt } else { 0.0 };
        let clings = || {
            cx.space.footing(position).is_some_and(|spot| cx.space.world(spot).distance(position) <= CLING)
        };
        match cx.physique.travel {
            Travel::Flies => true,
            _ if grounded || self.hover_time >= HOVER_TIME => true,
            Travel::Crawls => clings(),
            Travel::Walks => false,
        }
    }

    /// The way in which the body is blocked, if it is.
    fn watch_progress(&mut self, cx: &Context<impl Space>, before: &Sensed) -> Option<Vec3> {
        let watch = self.watch.as_mut()?;
        if self.last.watched == Vec3::ZERO || self.body.held {
            let velocity = self.body.own_velocity();
            watch.resume_from(if cx.physique.travel == Travel::Walks { level(velocity) } else { velocity });
            return None;
        }
        let dt = self.last_dt;
        let displacement = self.body.position - before.position - before.ground_velocity * dt;
        let acceleration = match self.last.act {
            Act::Climb => f64::INFINITY,
            _ if self.air_time > 0.0 => cx.physique.air_acceleration,
            _ => cx.physique.acceleration,
        };
        watch.record(&Sample { wanted: self.last.watched, displacement, dt, acceleration }, cx.rules)
    }

    /// Something that the graph does not know of stops the body from going this way.
    pub(super) fn blocked(&mut self, cx: &mut Context<impl Space>, way: Vec3) {
        let State::Moving(current) = &self.state else { return };
        let (errand, course, position) = (current.errand, current.course, self.body.position);
        self.blocked_at = self.clock;
        let to_goal = cx.space.world(current.goal).distance(position);
        if errand == Errand::Chase && to_goal <= 2.0 * cx.physique.half_width + TOUCH {
            return self.end(cx, Outcome::Arrived);
        }
        if let Course::Planned { short, outdated: None, .. } = course
            && way != Vec3::NEG_Y
            && self.distance_to_end(cx).is_some_and(|left| left <= cx.rules.stopped_arrive_distance.into())
        {
            return self.end(cx, short.map_or(Outcome::Arrived, Outcome::Obstructed));
        }
        let here = cx.space.footing(position).unwrap_or(Spot::fixed(position));
        let ahead = here.at + way * ((BLOCK.0 + BLOCK.1) / way.abs().max_element());
        self.avoid(cx, Block::Spot(here.surface, Bounds::point(ahead).grow(BLOCK.0)), Reason::Blocked);
    }

    /// Remembers a block, and looks for a way round it.
    fn avoid(&mut self, cx: &mut Context<impl Space>, block: Block, reason: Reason) {
        let has_room = self.memory.add(block);
        let State::Moving(current) = &self.state else { return };
        let is_on_route = matches!(current.course, Course::Planned { .. });
        let goal = cx.space.world(current.goal);
        let slack = f64::from(cx.rules.stopped_arrive_distance);
        let miss = self
            .shortfall
            .map_or(f64::NEG_INFINITY, |closest| cx.space.world(closest).distance(goal) + slack);
        if !has_room || cx.flies() || current.errand == Errand::Pace {
            self.give_up(cx, reason);
        } else if is_on_route {
            self.set_course(Course::Unplanned(Cause::Block { reason, miss }));
        }
    }

    pub(super) fn enter_link(&mut self, cx: &mut Context<impl Space>, crossing: Crossing) {
        let (kind, placed) = (crossing.link.kind, crossing.link.placed);
        if kind != LinkKind::Step {
            let link_tag = placed.map_or(0, |placed| placed.tag);
            cx.events.raise(EventKind::LinkStarted { kind, link: placed.map(|placed| placed.id), link_tag });
        }
        self.crossing = Some(crossing);
    }

    pub(super) fn leave_link(&mut self, cx: &mut Context<impl Space>, crossed: bool) -> Option<Crossing> {
        let crossing = self.crossing.take()?;
        if crossing.link.kind != LinkKind::Step {
            cx.events.raise(EventKind::LinkEnded { kind: crossing.link.kind, crossed });
        }
        Some(crossing)
    }

    fn conclude_link(&mut self, cx: &mut Context<impl Space>, verdict: Verdict) {
        let Some(crossing) = self.leave_link(cx, verdict == Verdict::Crossed) else { return };
        let link = crossing.link.spots();
        let is_on_route = !self.legs_left().is_empty();
        if verdict != Verdict::Crossed && !self.body.grounded {
            // It may have been held up only by its own pressing, so it lets go and sees where it lands.
            (self.hover_time, self.air_time) = (0.0, self.air_time.max(self.last_dt));
        }
        match verdict {
            Verdict::Crossed => self.memory.forgive(link),
            Verdict::Abandoned if is_on_route => self.set_course(Course::Unplanned(Cause::Start)),
            Verdict::Abandoned => {}
            Verdict::Failed if self.memory.slip(link) > cx.rules.link_retries => {
                self.avoid(cx, Block::Link(link), Reason::LinkFailed);
            }
            Verdict::Failed if is_on_route => self.set_course(Course::Unplanned(Cause::Slip)),
            Verdict::Failed => {}
        }
        if !self.is_moving() {
            self.memory.release(self.clock + f64::from(cx.rules.block_memory_time));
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
        let Some(current) = self.current() else { return };
        current.waited = if is_waiting || is_falling { current.waited + dt } else { 0.0 };
        if !is_waiting {
            current.backstop.record(remaining, dt);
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
            self.give_up(cx, Reason::NoProgress);
        }
    }

    /// The command for this step. With `stands_fast`, an agent that has no move holds its body still.
    pub fn steer(&mut self, cx: &mut Context<impl Space>, dt: f64, stands_fast: bool) -> Steering {
        let mut steering = self.drive(cx, dt);
        let is_released = matches!(self.grip, Grip::Released { .. });
        if self.air_time == 0.0 && !self.body.held && !is_released && self.crossing.is_none() {
            if cx.physique.travel == Travel::Crawls {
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
        let least = if self.air_time > 0.0 { TURNING_SPEED } else { 1e-3 };
        self.facing = heading(steering.velocity, least).unwrap_or(self.facing);
        (self.last, self.last_dt) = (steering, dt);
        steering
    }

    fn drive(&mut self, cx: &Context<impl Space>, dt: f64) -> Steering {
        if self.body.held || (self.is_held() && self.is_moving()) {
            return Steering::released(Activity::Held);
        }
        if let Some(crossing) = &mut self.crossing {
            return crossing.steer(cx, &self.body, dt);
        }
        match self.legs_left().first() {
            Some(_) if self.blocked_at == self.clock => Steering::moving(Activity::Following, Vec3::ZERO),
            Some(leg) => self.steer_along(cx, leg, dt),
            None if !self.is_moving() => Steering::released(Activity::Idle),
            None if self.air_time > 0.0 => Steering::released(Activity::Airborne),
            None => Steering::moving(Activity::Planning, Vec3::ZERO),
        }
    }
}
