//! The steps in which there is nothing to decide: a body walks a long straight leg just as it is told to.

use super::{Act, Agent, Context, Course, State};
use crate::base::terms::Activity;
use crate::geometry::Vec3;
use crate::space::{Space, Surface, Travel};

/// The most seconds between two full steps, which keep the time limits.
const LONGEST: f64 = 2.0;
/// A body this many metres from its line is looked at properly.
const ON_THE_LINE: f64 = 0.04;
/// So is one that makes less than this share of its speed.
const BRISK: f64 = 0.5;
/// It ends this many metres, and a few steps, before anything would change in the command.
const LEAD: f64 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Cruise {
    start: Vec3,
    way: Vec3,
    /// How far the body has come, and how far it may.
    done: f64,
    room: f64,
    until: f64,
    /// The longest step that it has left room for.
    longest_step: f64,
}

impl Agent {
    /// Says how long the command that has just been given will hold, if the body keeps up and nothing happens.
    pub fn plan_cruise(&self, cx: &Context<impl Space>) -> Option<Cruise> {
        let is_brisk = self.watch.as_ref().is_none_or(|watch| watch.is_brisk(cx.rules));
        let is_walking = self.last.activity == Activity::Following
            && self.last.act == Act::None
            && cx.params.travel == Travel::Walks;
        let is_plain = self.body.grounded && self.memory.is_empty() && self.stopping_distance() == 0.0;
        if !(is_walking
            && is_brisk
            && is_plain
            && matches!(self.course(), Some(Course::Planned { outdated: None, .. })))
        {
            return None;
        }
        let leg = self.legs_left().first().filter(|leg| leg.to.surface == Surface::Fixed)?;
        let (start, (way, speed)) = (self.body.position, self.last.velocity.normalize_and_length());
        let arrival = if self.legs_left().len() == 1 { cx.rules.arrive_distance.into() } else { 0.0 };
        let braking = self.pace * self.pace / cx.params.acceleration;
        let room = (leg.to.at - start).dot(way) - braking - LEAD - 2.0 * self.pace * self.last_dt - arrival;
        let is_at_pace = speed >= 0.999 * self.pace;
        (room > 0.0 && is_at_pace).then_some(Cruise {
            start,
            way,
            done: 0.0,
            room,
            until: self.clock + LONGEST,
            longest_step: 2.0 * self.last_dt,
        })
    }

    /// Takes in the body, if its command still holds, and says whether it does.
    #[inline]
    pub fn cruise(&mut self, cruise: &mut Cruise, position: Vec3, dt: f64) -> bool {
        let offset = position - cruise.start;
        let done = offset.dot(cruise.way);
        let is_on_its_way = done - cruise.done >= BRISK * self.pace * dt
            && offset.length_squared() - done * done <= ON_THE_LINE * ON_THE_LINE;
        let holds =
            is_on_its_way && done < cruise.room && dt <= cruise.longest_step && self.clock < cruise.until;
        if let (true, State::Moving(current)) = (holds, &mut self.state) {
            current.backstop.pass(dt);
            (cruise.done, self.clock, self.last_dt) = (done, self.clock + dt, dt);
            self.body.position = position;
        }
        holds
    }
}
