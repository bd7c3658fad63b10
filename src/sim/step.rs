//! The step. Data runs one way: bodies in, decide, plan, steer, avoid, commands out.

use super::exchange::Body;
use super::slot::{AgentSlot, Extras, Turn};
use super::workers::StepSet;
use super::world::World;
use crate::agent::Planning;
use crate::base::error::{Error, Result};
use crate::base::ids::AgentId;
use crate::geometry::frame::{Frame, GraphKind};
use crate::level::View;
use crate::locomotion::Driver;

impl World {
    /// Checks a body. What it notes means nothing once the step has been refused.
    #[inline]
    pub fn admit(&mut self, frame: &Frame, index: usize, body: &Body) -> Result<()> {
        body.check(frame)?;
        let AgentSlot { turn, agent, next_profile, .. } = self.agents.get_mut(body.agent)?;
        if turn.step == self.step {
            return Err(Error::argument("its agent already has a body in this step"));
        }
        *turn = Turn { step: self.step, body: index, ..Turn::default() };
        if agent.settings.handling.spacing > 0.0 {
            self.spaced_step = self.step;
        }
        if next_profile.is_some() {
            self.changing_step = self.step;
        }
        Ok(())
    }

    /// Says whether time has moved on for the level.
    pub fn advance(&mut self, bodies: &[Body], set: StepSet, dt: f64) -> bool {
        let begins_frame = self.begins_frame(set.alone);
        if begins_frame {
            self.workers[0].events.begin_frame();
            self.pass_time(dt);
        }
        for body in bodies {
            self.targets.points[self.agents[body.agent].target].position = self.frame.clamped(body.position);
        }

        if self.changing_step == self.step {
            self.change_profiles();
        }
        self.places.begin_step();

        let is_side = self.level.kind == GraphKind::Side;
        let is_crowd = set.alone.is_none() && (!is_side || self.spaced_step == self.step);
        // Where agents make room for each other, the steering is handed on.
        let steer = |driver: &mut Driver<View>, extras: &mut Extras| {
            let steering = driver.steer(dt);
            if !is_crowd {
                extras.conclude(driver, steering, dt);
            }
            is_crowd.then_some(steering)
        };
        self.each_in(set, |slot, worker, inputs| {
            let body = &bodies[slot.turn.body];
            (slot.turn.planning, slot.turn.steering) = inputs.drive(slot, worker, |driver, extras| {
                let planning = extras.think(driver, body, dt);
                (planning, if planning == Planning::Done { steer(driver, extras) } else { None })
            });
            if slot.turn.planning != Planning::Done {
                worker.wanting.push(slot.id);
            }
        });

        let mut wanting = std::mem::take(&mut self.workers[0].wanting);
        match set.alone {
            Some(id) => self.serve(id, dt),
            None => self.serve_queue(&wanting, dt),
        }
        for id in wanting.drain(..) {
            self.agents[id].turn.steering = self.drive(id, steer);
        }
        self.workers[0].wanting = wanting;
        match (is_crowd, is_side) {
            (true, true) => self.line_up(set, dt),
            (true, false) => self.avoid(set, dt),
            (false, _) => {}
        }
        begins_frame
    }

    /// Whether time has moved on for the level. Of the ticks in one step of the game, only one says so.
    fn begins_frame(&mut self, alone: Option<AgentId>) -> bool {
        let Some(id) = alone else { return true };
        let is_new = self.agents[id].last_frame == self.frames;
        self.frames += u64::from(is_new);
        self.agents[id].last_frame = self.frames;
        is_new
    }
}
