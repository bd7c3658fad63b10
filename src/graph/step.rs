//! The step. Data runs one way: bodies in, decide, plan, steer, avoid, commands out.

use super::Graph;
use super::cast::World;
use super::character::{Extras, Turn};
use super::exchange::{Body, Command};
use super::troupe::Troupe;
use super::view::View;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::AgentId;
use crate::geometry::frame::{Frame, GraphKind};
use crate::locomotion::Driver;

/// A step of fewer agents is over before other threads could help with it.
const WORTH_SPLITTING: usize = 200;

impl Graph {
    /// Steps the agents whose bodies are given, in any order, and answers each in the same place of
    /// `commands`. An agent that is left out is paused. A `dt` of zero changes nothing.
    ///
    /// Searches share the graph's plan budget, so under load an agent may wait some steps for its route.
    pub fn step(&self, bodies: &[Body], dt: f32, commands: &mut [Command]) -> Result<()> {
        if commands.len() != bodies.len() {
            let message = format!(
                "{} bodies need as many commands, but there is room for {}",
                bodies.len(),
                commands.len()
            );
            return Err(Error::argument(message));
        }
        self.run(bodies, dt, commands, None)
    }

    /// Steps one agent, on its own clock. If it needs a route, it gets one at once. It avoids nobody.
    pub fn tick(&self, body: &Body, dt: f32) -> Result<Command> {
        let mut commands = [Command::default()];
        self.run(std::slice::from_ref(body), dt, &mut commands, Some(body.agent))?;
        Ok(commands[0])
    }

    fn run(&self, bodies: &[Body], dt: f32, commands: &mut [Command], alone: Option<AgentId>) -> Result<()> {
        check::not_negative("dt", dt)?;
        let world = &mut *self.world.write();
        world.step += 1;
        for (index, body) in bodies.iter().enumerate() {
            world
                .admit(&self.frame, index, body)
                .map_err(|error| Error::new(error.kind(), format!("body {index}: {error}")))?;
        }
        if dt > 0.0 {
            self.workers.run(bodies.len() >= WORTH_SPLITTING, |split| {
                world.advance(bodies, Troupe { alone, split }, dt.into())
            });
        }
        for (body, command) in bodies.iter().zip(commands) {
            let extras = &world.cast[body.agent].extras;
            *command = extras.command;
            if extras.mover.is_none() {
                command.position = body.position;
            }
            if dt == 0.0 {
                command.make_repeatable();
            }
        }
        Ok(())
    }
}

impl World {
    /// Checks a body. What it notes means nothing once the step has been refused.
    #[inline]
    fn admit(&mut self, frame: &Frame, index: usize, body: &Body) -> Result<()> {
        if !frame.are_sound([body.position, body.velocity, body.ground_velocity]) {
            frame.check("position", body.position)?;
            frame.check("velocity", body.velocity)?;
            frame.check("ground_velocity", body.ground_velocity)?;
        }
        let turn = &mut self.cast.get_mut(body.agent)?.turn;
        if turn.step == self.step {
            return Err(Error::argument("its agent already has a body in this step"));
        }
        *turn = Turn { step: self.step, body: index, ..Turn::default() };
        Ok(())
    }

    fn advance(&mut self, bodies: &[Body], troupe: Troupe, dt: f64) {
        if self.begins_frame(troupe.alone) {
            self.age_obstacles(dt);
        }
        self.level.refresh_for_step();
        if self.is_anyone_watched {
            for body in bodies {
                self.scenery.targets[self.cast[body.agent].target].position =
                    self.frame.inward(body.position);
            }
        }

        let is_crowd = troupe.alone.is_none() && self.level.kind != GraphKind::Side;
        let steer = |driver: &mut Driver<View>, extras: &mut Extras| {
            driver.steer(dt);
            if is_crowd {
                driver.agent.feel_for_walls(&driver.cx.space, dt);
            } else {
                extras.conclude(driver, dt);
            }
        };
        self.each_in(troupe, |character, bench, stage| {
            let body = &bodies[character.turn.body];
            let position = stage.frame.inward(body.position);
            if character.cruise(body, position, dt) {
                return;
            }
            character.extras.cruise = None;
            character.turn.wants_search = stage.drive(character, bench, |driver, extras| {
                let wants_search = extras.think(driver, body, position, dt);
                if !wants_search {
                    steer(driver, extras);
                }
                wants_search
            });
            bench.wanting.extend(character.turn.wants_search.then_some(character.id));
        });

        let mut wanting = std::mem::take(&mut self.benches[0].wanting);
        match troupe.alone {
            Some(id) => self.serve(id),
            None => self.serve_queue(&wanting),
        }
        wanting.drain(..).for_each(|id| self.drive(id, steer));
        self.benches[0].wanting = wanting;
        if is_crowd {
            self.avoid(troupe, dt);
        }
    }

    /// Whether time has moved on for the level. Of the ticks in one step of the game, only one says so.
    fn begins_frame(&mut self, alone: Option<AgentId>) -> bool {
        let Some(id) = alone else { return true };
        let is_new = self.cast[id].last_frame == self.frames;
        self.frames += u64::from(is_new);
        self.cast[id].last_frame = self.frames;
        is_new
    }
}
