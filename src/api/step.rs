//! Stepping agents.

use super::Graph;
use super::recording::Entry;
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::AgentId;
use crate::sim::{Body, Command, StepSet};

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
        self.writing().apply_entry(|world| {
            world.begin_step();
            for (index, body) in bodies.iter().enumerate() {
                world
                    .admit(&self.frame, index, body)
                    .map_err(|error| Error::new(error.kind(), format!("body {index}: {error}")))?;
            }
            let mut begins_frame = false;
            if dt > 0.0 {
                self.workers.run(bodies.len() >= WORTH_SPLITTING, |split| {
                    begins_frame = world.advance(bodies, StepSet { alone, split }, dt.into());
                });
            }
            for (body, command) in bodies.iter().zip(&mut *commands) {
                let extras = &world.agents[body.agent].extras;
                *command = extras.command;
                if extras.mover.is_none() {
                    command.position = body.position;
                }
                if dt == 0.0 {
                    command.make_repeatable();
                }
            }
            Ok((dt > 0.0).then_some(Entry::Step {
                dt,
                is_tick: alone.is_some(),
                begins_frame,
                bodies,
                commands,
            }))
        })
    }
}
