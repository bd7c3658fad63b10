//! The step. Data runs one way: bodies in, decide, plan, steer, avoid, commands out.

use std::collections::VecDeque;

use super::Graph;
use super::cast::{Character, World};
use super::exchange::{Action, Body, Command};
use crate::agent::{Act, Sensed, Steering};
use crate::base::check;
use crate::base::error::{Error, Result};
use crate::base::ids::AgentId;
use crate::geometry::frame::GraphKind;

/// The agents that wait for a search, served in the order in which they came.
pub(super) struct PlanQueue {
    waiting: VecDeque<AgentId>,
    budget: usize,
    /// A search is never cut short, so what it overspends is taken from the steps that follow.
    debt: usize,
}

impl PlanQueue {
    pub fn new(budget: u32) -> Self {
        Self { waiting: VecDeque::new(), budget: budget as usize, debt: 0 }
    }

    /// So that no step has to allocate.
    pub fn make_room(&mut self, agents: usize) {
        self.waiting.reserve(agents - self.waiting.len());
    }

    pub fn remove(&mut self, agent: AgentId) {
        self.waiting.retain(|&waiting| waiting != agent);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Together,
    Alone(AgentId),
}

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
        self.run(bodies, dt, commands, Turn::Together)
    }

    /// Steps one agent, on its own clock. If it needs a route, it gets one at once. It avoids nobody.
    pub fn tick(&self, body: &Body, dt: f32) -> Result<Command> {
        let mut commands = [Command::default()];
        self.run(std::slice::from_ref(body), dt, &mut commands, Turn::Alone(body.agent))?;
        Ok(commands[0])
    }

    fn run(&self, bodies: &[Body], dt: f32, commands: &mut [Command], turn: Turn) -> Result<()> {
        check::not_negative("dt", dt)?;
        let world = &mut *self.world.write();
        self.admit(world, bodies)?;
        let dt = f64::from(dt);
        if dt > 0.0 {
            if world.begins_frame(turn) {
                world.age_obstacles(dt);
            }
            world.level.refresh_for_step();
            bodies.iter().for_each(|body| self.observe(world, body, dt));
            bodies.iter().for_each(|body| world.decide(body.agent, dt));
            match turn {
                Turn::Together => world.serve_queue(bodies),
                Turn::Alone(agent) => world.serve(agent),
            }
            bodies.iter().for_each(|body| world.drive(body.agent, |driver, _| driver.steer(dt)));
            if turn == Turn::Together && self.options.kind != GraphKind::Side {
                world.avoid(bodies, dt);
            }
        }
        for (body, command) in bodies.iter().zip(commands) {
            let steering =
                if dt > 0.0 { world.conclude(body.agent, dt) } else { repeat(&world.cast[body.agent]) };
            *command = self.command(body, &world.cast[body.agent], &steering);
        }
        Ok(())
    }

    /// Checks every body before any is used.
    fn admit(&self, world: &mut World, bodies: &[Body]) -> Result<()> {
        world.step += 1;
        for (index, body) in bodies.iter().enumerate() {
            let mut check = || {
                self.frame.point("position", body.position)?;
                self.frame.point("velocity", body.velocity)?;
                self.frame.point("ground_velocity", body.ground_velocity)?;
                let last_step = std::mem::replace(&mut world.cast.get_mut(body.agent)?.last_step, world.step);
                if last_step == world.step {
                    Err(Error::argument("its agent already has a body in this step"))
                } else {
                    Ok(())
                }
            };
            check().map_err(|error| Error::new(error.kind(), format!("body {index}: {error}")))?;
        }
        Ok(())
    }

    fn observe(&self, world: &mut World, body: &Body, dt: f64) {
        let position = world.drive(body.agent, |driver, extras| {
            let position = self.frame.inward(body.position);
            let sensed = match &mut extras.mover {
                Some(mover) => {
                    // The mover keeps its finer position for as long as the game only hands it back.
                    if self.frame.inward(self.frame.outward(mover.position)) != position {
                        mover.put(position);
                    }
                    mover.sense(&driver.cx.space, dt)
                }
                None => {
                    let [velocity, ground_velocity] =
                        [body.velocity, body.ground_velocity].map(|it| self.frame.inward(it));
                    Sensed {
                        position,
                        velocity,
                        ground_velocity,
                        grounded: body.grounded || self.options.kind == GraphKind::TopDown,
                        ..Sensed::default()
                    }
                }
            };
            let sensed = Sensed { held: body.held, warned: body.wall_ahead || body.ledge_ahead, ..sensed };
            driver.agent.observe(&mut driver.cx, sensed, dt);
            sensed.position
        });
        world.scenery.targets[world.cast[body.agent].target].position = position;
    }

    fn command(&self, body: &Body, character: &Character, steering: &Steering) -> Command {
        let Character { agent, locomotion, extras, .. } = character;
        Command {
            agent: body.agent,
            driving: steering.driving,
            stop: steering.stop,
            velocity: self.frame.outward(steering.velocity),
            action: match steering.act {
                Act::None => Action::None,
                Act::Jump(velocity) => Action::Jump(self.frame.outward(velocity)),
                Act::DropThrough => Action::DropThrough,
                Act::Climb => Action::Climb,
                Act::Teleport(to) => Action::Teleport(self.frame.outward(to)),
                Act::Custom(to) => Action::Custom(self.frame.outward(to)),
            },
            facing: self.frame.direction(agent.facing),
            normal: self.frame.direction(steering.normal),
            position: extras.mover.as_ref().map_or(body.position, |mover| self.frame.outward(mover.position)),
            gait: locomotion.gait(agent),
            motion: locomotion.motion(),
            activity: steering.activity,
        }
    }
}

/// The last command again, less whatever must be done only once.
fn repeat(character: &Character) -> Steering {
    let mut steering = *character.agent.last_steering();
    steering.stop = false;
    if matches!(steering.act, Act::Jump(_) | Act::Teleport(_)) {
        steering.act = Act::None;
    }
    steering
}

impl World {
    /// Whether time has moved on for the level. Of the ticks in one step of the game, only one says so.
    fn begins_frame(&mut self, turn: Turn) -> bool {
        let Turn::Alone(id) = turn else { return true };
        let is_new = self.cast[id].last_frame == self.frames;
        self.frames += u64::from(is_new);
        self.cast[id].last_frame = self.frames;
        is_new
    }

    fn decide(&mut self, id: AgentId, dt: f64) {
        self.cast[id].wants_search = self.drive(id, |driver, extras| {
            driver.check_target();
            if let Some(brain) = extras.brain.as_mut().filter(|_| !driver.agent.body.held) {
                brain.think(&extras.knowledge, driver, dt);
            }
            driver.decide(dt);
            driver.agent.wants_search(&mut driver.cx)
        });
    }

    fn serve(&mut self, id: AgentId) {
        let character = &mut self.cast[id];
        if character.last_step == self.step && std::mem::take(&mut character.wants_search) {
            self.drive(id, |driver, _| driver.agent.plan(&mut driver.cx));
        }
    }

    fn serve_queue(&mut self, bodies: &[Body]) {
        for body in bodies {
            let character = &mut self.cast[body.agent];
            if character.wants_search && !std::mem::replace(&mut character.is_queued, true) {
                self.queue.waiting.push_back(body.agent);
            }
        }
        self.scratch.take_work();
        let mut spent = self.queue.debt;
        while spent < self.queue.budget
            && let Some(id) = self.queue.waiting.pop_front()
        {
            self.cast[id].is_queued = false;
            self.serve(id);
            spent += self.scratch.take_work();
        }
        self.queue.debt = spent.saturating_sub(self.queue.budget);
    }

    fn conclude(&mut self, id: AgentId, dt: f64) -> Steering {
        self.drive(id, |driver, extras| {
            let steering = driver.conclude(dt);
            if let Some(mover) = &mut extras.mover {
                mover.apply(&driver.cx.space, driver.cx.physique, &steering, dt);
            }
            steering
        })
    }
}
