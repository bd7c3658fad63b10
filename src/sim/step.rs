//! The step. Data runs one way: bodies in, decide, plan, steer, avoid, commands out.

use super::exchange::Body;
use super::slot::{AgentSlot, Extras};
use super::workers::StepSet;
use super::world::World;
use crate::agent::{Planning, Seat};
use crate::base::error::{Error, Result};
use crate::base::ids::{AgentId, Id};
use crate::base::slots::slot_of;
use crate::crowd::Crowd;
use crate::geometry::frame::{Frame, GraphKind};
use crate::level::View;
use crate::locomotion::Driver;
use crate::space::Travel;

/// What is known of a step once its bodies have been admitted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
    /// Counts the calls to step, refused ones too.
    pub number: u64,
    /// Whether an agent in it keeps a spacing.
    has_spacing: bool,
    /// Whether one waits to take another profile.
    has_profile_change: bool,
}

/// How the agents of a step make room for each other.
#[derive(Clone, Copy, PartialEq)]
enum Avoiding {
    No,
    InARow,
    InACrowd,
}

impl World {
    pub fn begin_step(&mut self) {
        self.step = Step { number: self.step.number + 1, ..Step::default() };
    }

    /// Checks a body. What it notes means nothing once the step has been refused.
    #[inline]
    pub fn admit(&mut self, frame: &Frame, index: usize, body: &Body) -> Result<()> {
        body.check(frame)?;
        let AgentSlot { turn, agent, next_profile, .. } = self.agents.get_mut(body.agent)?;
        if turn.step == self.step.number {
            return Err(Error::argument("its agent already has a body in this step"));
        }
        (turn.step, turn.body) = (self.step.number, index);
        self.step.has_spacing |= agent.settings.handling.spacing > 0.0;
        self.step.has_profile_change |= next_profile.is_some();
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

        if self.step.has_profile_change {
            self.change_profiles();
        }
        self.places.begin_step();

        let avoiding = match self.level.kind {
            _ if set.alone.is_some() => Avoiding::No,
            GraphKind::Side if self.step.has_spacing => Avoiding::InARow,
            GraphKind::Side => Avoiding::No,
            _ => Avoiding::InACrowd,
        };
        if avoiding == Avoiding::InACrowd {
            self.crowd_clock += dt;
        }
        // Where agents make room for each other, the steering is handed on.
        let steer = |driver: &mut Driver<View>, extras: &mut Extras, crowd: &mut Crowd| {
            let steering = driver.steer(dt);
            if avoiding == Avoiding::No {
                extras.conclude(driver, steering, dt);
                return None;
            }
            if avoiding == Avoiding::InACrowd && !extras.is_dead && driver.cx.params.travel != Travel::Flies {
                let slot = slot_of(extras.command.agent.to_bits()) as u32;
                driver.agent.join(Seat { crowd, slot }, &driver.cx, &steering, dt);
            }
            Some(steering)
        };
        self.each_in(set, |slot, worker, inputs| {
            let body = &bodies[slot.turn.body];
            (slot.turn.planning, slot.turn.steering) = inputs.drive(slot, worker, |driver, extras, crowd| {
                let planning = extras.think(driver, body, dt);
                (planning, if planning == Planning::Done { steer(driver, extras, crowd) } else { None })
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
            self.agents[id].turn.steering = self.drive_in_crowd(id, steer);
        }
        self.workers[0].wanting = wanting;
        match avoiding {
            Avoiding::No => {}
            Avoiding::InARow => self.line_up(set, dt),
            Avoiding::InACrowd => self.avoid(set, dt),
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
