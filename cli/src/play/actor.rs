//! An agent as the game has it: its ids, its body, and what the game is doing to it.

use anyhow::{Context, Result};
use glam::Vec2;
use surefoot::{
    Action, AgentId, AgentOptions, Body, Command, Graph, PatrolOptions, Point, Profile, ProfileId,
    WaypointsId,
};

use super::schedule::EARLY;
use crate::physics::{Motor, World};
use crate::scenario::{Agent, AgentOrder};
use crate::shapes::{Rect, deep, flat};
use crate::stage::Stage;

/// How far the built-in mover may take a body into an unseen obstacle, in metres. It allows for rounding.
const GRAZE: f32 = 0.001;

pub struct Actor {
    pub id: AgentId,
    pub profile: ProfileId,
    /// What the library was told in this step.
    pub body: Body,
    waypoints: WaypointsId,
    mover: Mover,
    flies: bool,
    held_until: f64,
    /// Seconds left of the custom link that it is on.
    ride: Option<f32>,
}

enum Mover {
    Physics(Box<Motor>),
    BuiltIn { feet: Vec2, size: Vec2 },
}

impl Actor {
    /// Creates the scenario's agents. Each one's tag is its place in the list.
    pub fn cast(stage: &Stage, world: &mut World) -> Result<Vec<Self>> {
        let (graph, agents) = (&stage.graph, &stage.scenario.agents);
        let named = |agent: &Agent| format!("agent {:?}", agent.name);
        let mut profiles = Vec::new();
        let mut actors = Vec::new();
        for (tag, agent) in (0..).zip(agents) {
            let profile = shared_profile(graph, &agent.profile, &mut profiles);
            let actor = profile.and_then(|profile| Self::new(agent, tag, profile, graph, world));
            actors.push(actor.with_context(|| named(agent))?);
        }
        for (agent, actor) in agents.iter().zip(&actors) {
            let Some(brain) = &agent.brain else { continue };
            let targets = brain.targets.iter().map(|&other| graph.agent_target(actors[other].id));
            graph.set_brain(actor.id, Some(&brain.options)).with_context(|| named(agent))?;
            graph.set_brain_targets(actor.id, &targets.collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(actors)
    }

    fn new(agent: &Agent, tag: u64, profile: ProfileId, graph: &Graph, world: &mut World) -> Result<Self> {
        let Agent { built_in_mover, watches_progress, .. } = *agent;
        let position = deep(agent.at);
        let options = AgentOptions { position, built_in_mover, watches_progress, tag, ..Default::default() };
        let id = graph.create_agent(profile, &options)?;
        let waypoints = graph.create_waypoints(&all_deep(&agent.waypoints), tag)?;
        graph.set_patrol(id, &PatrolOptions { waypoints: Some(waypoints), ..agent.patrol })?;
        if let Some(distance) = agent.stop_distance {
            graph.set_stop_distance(id, distance)?;
        }
        let mover = if built_in_mover {
            Mover::BuiltIn { feet: agent.at, size: agent.size() }
        } else {
            Mover::Physics(Box::new(Motor::new(world, agent.at, &agent.profile)))
        };
        let (body, flies) = (Body::default(), agent.profile.flies);
        Ok(Self { id, profile, body, waypoints, mover, flies, held_until: 0.0, ride: None })
    }

    /// Reads the body, for the step that begins at `time`.
    pub fn sense(&mut self, world: &World, time: f64) -> Body {
        self.body = Body { agent: self.id, held: time + EARLY < self.held_until, ..Body::default() };
        match &mut self.mover {
            Mover::BuiltIn { feet, .. } => self.body.position = deep(*feet),
            Mover::Physics(motor) => {
                motor.sense(world);
                self.body.position = deep(motor.feet(world));
                self.body.velocity = deep(motor.velocity(world));
                self.body.grounded = motor.ground_velocity().is_some();
                self.body.ground_velocity = deep(motor.ground_velocity().unwrap_or_default());
            }
        }
        self.body
    }

    /// Sets the body going for this step. Below `abyss` it is left where it is.
    pub fn act(&mut self, command: &Command, stage: &Stage, world: &mut World, abyss: f32) -> Result<()> {
        let carried = match command.action {
            Action::Custom(end) => Some(self.ride(flat(end), stage, world.dt())?),
            _ => None,
        };
        self.ride = self.ride.filter(|_| carried.is_some());
        let lost = self.has_fallen_below(abyss);
        match (&mut self.mover, carried) {
            (Mover::BuiltIn { feet, .. }, Some(velocity)) => *feet += velocity * world.dt(),
            (Mover::BuiltIn { feet, size }, None) => {
                if !enters_unseen_obstacle(stage, *feet, flat(command.position), *size) {
                    *feet = flat(command.position);
                }
            }
            (Mover::Physics(motor), Some(velocity)) => motor.carry(world, velocity),
            (Mover::Physics(motor), None) if lost => motor.carry(world, Vec2::ZERO),
            (Mover::Physics(motor), None) if self.body.held => motor.hold(world),
            (Mover::Physics(motor), None) => motor.obey(world, command),
        }
        Ok(())
    }

    /// Carries out one step of a custom link, in a straight line, and gives the velocity for it.
    fn ride(&mut self, end: Vec2, stage: &Stage, dt: f32) -> Result<Vec2> {
        let id = stage.graph.agent_status(self.id)?.link.and_then(|link| link.id);
        let index = stage.link_ids.iter().position(|&known| Some(known) == id);
        let link = &stage.scenario.links[index.context("an agent is on a custom link that nobody placed")?];
        let left = self.ride.unwrap_or(link.seconds);
        // It rests for a step at the end, so that the library hears of the arrival with the body there.
        if left <= 0.0 {
            self.ride = None;
            stage.graph.finish_link(self.id, !link.fails)?;
            return Ok(Vec2::ZERO);
        }
        self.ride = Some(left - dt);
        Ok(if link.fails { Vec2::ZERO } else { (end - flat(self.body.position)) / left.max(dt) })
    }

    pub fn has_fallen_below(&self, height: f32) -> bool {
        self.body.position[1] < height && !self.flies
    }

    fn hold(&mut self, until: f64) {
        self.held_until = self.held_until.max(until);
    }
}

/// Gives an order to one of the actors.
pub fn give(
    actors: &mut [Actor],
    index: usize,
    order: &AgentOrder,
    graph: &Graph,
    world: &mut World,
    time: f64,
) -> Result<()> {
    let id = actors[index].id;
    match *order {
        AgentOrder::MoveTo(goal) => graph.move_to(id, deep(goal))?,
        AgentOrder::RequestMove(goal) => _ = graph.request_move(id, deep(goal))?,
        AgentOrder::RandomMove => _ = graph.request_random_move(id)?,
        AgentOrder::Speed(speed) => graph.set_speed(id, speed)?,
        AgentOrder::Approach(other) => graph.approach(id, graph.agent_target(actors[other].id)?)?,
        AgentOrder::Mode(mode) => graph.set_mode(id, mode)?,
        AgentOrder::Face(point) => graph.face(id, deep(point))?,
        AgentOrder::Stop(how) => graph.stop(id, how)?,
        AgentOrder::Hold(seconds) => actors[index].hold(time + seconds),
        AgentOrder::KnockBack(velocity, seconds) => {
            actors[index].hold(time + seconds);
            if let Mover::Physics(motor) = &mut actors[index].mover {
                motor.throw(world, velocity);
            }
        }
        AgentOrder::Warp(to) => {
            graph.warp(id, deep(to))?;
            match &mut actors[index].mover {
                Mover::Physics(motor) => motor.place(world, to),
                Mover::BuiltIn { feet, .. } => *feet = to,
            }
        }
        AgentOrder::Kill => graph.kill(id)?,
        AgentOrder::Speeds([walk, run]) => graph.set_gait_speeds(id, walk, run)?,
        AgentOrder::StopDistance(distance) => graph.set_stop_distance(id, distance)?,
        AgentOrder::ForgetBlocks => graph.forget_blocks(id)?,
        AgentOrder::Confine(rect) => graph.confine(id, rect.map(|rect| (deep(rect.min), deep(rect.max))))?,
        AgentOrder::Waypoints(ref points) => {
            graph.set_waypoints(actors[index].waypoints, &all_deep(points))?
        }
        AgentOrder::State(state) => graph.set_brain_state(id, state)?,
        AgentOrder::Alert(point) => graph.alert(id, deep(point))?,
        AgentOrder::Perceive(other, how) => {
            graph.perceive(id, Some(graph.agent_target(actors[other].id)?), how)?
        }
    }
    Ok(())
}

fn all_deep(points: &[Vec2]) -> Vec<Point> {
    points.iter().copied().map(deep).collect()
}

/// A graph holds only a few profiles, so agents of one kind share theirs.
fn shared_profile<'a>(
    graph: &Graph,
    profile: &'a Profile,
    known: &mut Vec<(&'a Profile, ProfileId)>,
) -> Result<ProfileId> {
    if let Some(&(_, id)) = known.iter().find(|(other, _)| *other == profile) {
        return Ok(id);
    }
    let id = graph.create_profile(profile)?;
    known.push((profile, id));
    Ok(id)
}

fn enters_unseen_obstacle(stage: &Stage, from: Vec2, to: Vec2, size: Vec2) -> bool {
    let inside = |feet, rect| Rect::standing(feet, size).overlap(rect).min_element() > GRAZE;
    let mut unseen = stage.obstacles.iter().filter(|obstacle| obstacle.present && !obstacle.known);
    unseen.any(|obstacle| inside(to, obstacle.rect) && !inside(from, obstacle.rect))
}
