//! An agent as the game has it: its ids, its body, and what the game is doing to it.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use glam::{Vec2, Vec3};
use surefoot::{
    Action, AgentId, AgentOptions, Body, Command, Graph, PatrolOptions, ProfileId, ProfileOptions,
    TacticsOptions, WaypointsId,
};

use super::barriers::Barriers;
use super::profiles::Profiles;
use super::schedule::EARLY;
use crate::physics::{Motor, World};
use crate::scenario::{Agent, AgentOrder, Link};
use crate::shapes::Rect;
use crate::space::Space;
use crate::stage::{Stage, points};

/// How far the built-in mover may take a body into an unseen obstacle, in metres. It allows for rounding.
const GRAZE: f32 = 0.001;
/// A ride that leaves the body farther than this from the link's end, in metres, has been stopped.
const STOPPED_SHORT: f32 = 0.5;

pub struct Actor {
    pub id: AgentId,
    pub profile: ProfileId,
    /// What the library was told in this step.
    pub body: Body,
    /// The options that it was last told to have, and whether they have yet to take effect.
    options: ProfileOptions,
    is_changing: bool,
    tactics: TacticsOptions,
    waypoints: WaypointsId,
    mover: Mover,
    flies: bool,
    held_until: f64,
    /// Seconds left of the custom link that it is on.
    ride: Option<f32>,
    /// The commands that have been given and not yet applied, oldest first.
    late: VecDeque<Command>,
}

enum Mover {
    Physics(Box<Motor>),
    BuiltIn {
        feet: Vec3,
        size: Vec2,
    },
    /// From above, the runner gives it the velocity that the library's motor does.
    Driven {
        feet: Vec3,
        size: Vec2,
        velocity: Vec3,
    },
}

impl Actor {
    /// Creates the scenario's agents. Each one's tag is its place in the list.
    pub fn cast(stage: &Stage, profiles: &mut Profiles, world: &mut World) -> Result<Vec<Self>> {
        let (graph, agents) = (&stage.graph, &stage.scenario.agents);
        let named = |agent: &Agent| format!("agent {:?}", agent.name);
        let mut actors = Vec::new();
        for (tag, agent) in (0..).zip(agents) {
            let profile = profiles.get(stage, &agent.profile);
            let actor = profile.and_then(|profile| Self::new(agent, tag, profile, stage, world));
            actors.push(actor.with_context(|| named(agent))?);
        }
        for (agent, actor) in agents.iter().zip(&actors) {
            let Some(brain) = &agent.brain else { continue };
            let targets = brain.targets.iter().map(|&other| graph.agent_as_target(actors[other].id));
            graph.set_brain(actor.id, Some(&brain.options)).with_context(|| named(agent))?;
            graph.set_brain_targets(actor.id, &targets.collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(actors)
    }

    fn new(agent: &Agent, tag: u64, profile: ProfileId, stage: &Stage, world: &mut World) -> Result<Self> {
        let (graph, &Agent { built_in_mover, watches_progress, .. }) = (&stage.graph, agent);
        let position = agent.at.into();
        let options = AgentOptions { position, built_in_mover, watches_progress, tag, ..Default::default() };
        let id = graph.create_agent(profile, &options)?;
        graph.set_handling(id, &agent.handling)?;
        graph.set_tactics(id, &agent.tactics)?;
        let waypoints = graph.create_waypoints(&points(&agent.waypoints), tag)?;
        graph.set_patrol(id, &PatrolOptions { waypoints: Some(waypoints), ..agent.patrol })?;
        if let Some(distance) = agent.stop_distance {
            graph.set_stop_distance(id, distance)?;
        }
        let mover = if built_in_mover {
            Mover::BuiltIn { feet: agent.at, size: agent.size() }
        } else if stage.scenario.space != Space::Side {
            Mover::Driven { feet: agent.at, size: agent.size(), velocity: Vec3::ZERO }
        } else {
            Mover::Physics(Box::new(Motor::new(world, agent.at.truncate(), &agent.profile)))
        };
        let (body, flies) = (Body::default(), agent.profile.flies);
        let mut nothing = Command::default();
        nothing.agent = id;
        let late = vec![nothing; agent.command_delay as usize].into();
        let (options, tactics) = (agent.profile.clone(), agent.tactics);
        Ok(Self {
            id,
            profile,
            options,
            is_changing: false,
            tactics,
            body,
            waypoints,
            mover,
            flies,
            held_until: 0.0,
            ride: None,
            late,
        })
    }

    /// Gives it the body of a new profile, once that has taken effect. Says whether it did.
    pub fn change_body(&mut self, graph: &Graph, world: &mut World) -> Result<bool> {
        if !self.is_changing || graph.agent_status(self.id)?.profile == self.profile {
            return Ok(false);
        }
        self.profile = graph.agent_status(self.id)?.profile;
        let options = graph.profile_options(self.profile)?;
        (self.is_changing, self.flies) = (options != self.options, options.flies);
        match &mut self.mover {
            Mover::Physics(motor) => motor.change(world, &options),
            Mover::BuiltIn { size, .. } | Mover::Driven { size, .. } => {
                *size = Vec2::new(options.width, options.height)
            }
        }
        Ok(true)
    }

    /// Reads the body, for the step that begins at `time`.
    pub fn sense(&mut self, barriers: &Barriers, world: &World, time: f64) -> Result<Body> {
        self.body = Body { agent: self.id, held: time + EARLY < self.held_until, ..Body::default() };
        match &mut self.mover {
            Mover::BuiltIn { feet, size } => {
                *feet = barriers.against(*size, self.profile, self.flies).free(*feet)?;
                self.body.position = feet.to_array();
            }
            Mover::Driven { feet, size, velocity } => {
                *feet = barriers.against(*size, self.profile, self.flies).free(*feet)?;
                (self.body.position, self.body.velocity) = (feet.to_array(), velocity.to_array());
            }
            Mover::Physics(motor) => {
                motor.sense(world);
                self.body = Body { agent: self.id, held: self.body.held, ..motor.body(world) };
            }
        }
        Ok(self.body)
    }

    /// Sets the body going for this step. Below `abyss` it is left where it is.
    pub fn act(
        &mut self,
        command: &Command,
        barriers: &Barriers,
        world: &mut World,
        abyss: f32,
    ) -> Result<()> {
        self.late.push_back(*command);
        let (stage, is_custom) = (barriers.stage, matches!(command.action, Action::Custom(_)));
        let command = &self.late.pop_front().unwrap_or(*command);
        let carried = match command.action {
            // A late command may still be for a link that has been finished.
            Action::Custom(end) if is_custom => Some(self.ride(end.into(), stage, world.dt())?),
            _ => None,
        };
        self.ride = self.ride.filter(|_| carried.is_some());
        let lost = self.has_fallen_below(abyss);
        match (&mut self.mover, carried) {
            (Mover::BuiltIn { feet, size }, _) => {
                let to = carried.map_or(command.position.into(), |velocity| *feet + velocity * world.dt());
                *feet = match (stage.scenario.space, command.action) {
                    (Space::Side, Action::Custom(_)) => to,
                    (Space::Side, _) if enters_unseen_obstacle(stage, *feet, to, *size) => {
                        let slides = [to.with_y(feet.y), to.with_x(feet.x)];
                        slides
                            .into_iter()
                            .find(|&it| !enters_unseen_obstacle(stage, *feet, it, *size))
                            .unwrap_or(*feet)
                    }
                    (Space::Side, _) | (_, Action::Teleport(_)) => to,
                    _ => barriers.against(*size, self.profile, self.flies).clip(*feet, to)?,
                };
            }
            (Mover::Driven { feet, size, velocity }, _) => {
                let space = stage.scenario.space;
                let driven = stage.graph.drive(&self.body, command, world.dt())?.velocity.map(Vec3::from);
                let level = space.lift(space.flatten(carried.or(driven).unwrap_or_default()), 0.0);
                let to = barriers
                    .against(*size, self.profile, self.flies)
                    .clip(*feet, *feet + level * world.dt())?;
                (*velocity, *feet) = match command.action {
                    Action::Teleport(to) => (Vec3::ZERO, to.into()),
                    _ => ((to - *feet) / world.dt(), to),
                };
            }
            (Mover::Physics(motor), Some(velocity)) => motor.carry(world, velocity.truncate()),
            (Mover::Physics(motor), None) if lost => motor.carry(world, Vec2::ZERO),
            (Mover::Physics(motor), None) if self.body.held => motor.hold(world, &stage.graph, self.id)?,
            (Mover::Physics(motor), None) => motor.obey(world, &stage.graph, command)?,
        }
        Ok(())
    }

    /// Carries out one step of a link that is left to the game, in a straight line, and gives the velocity.
    fn ride(&mut self, end: Vec3, stage: &Stage, dt: f32) -> Result<Vec3> {
        let id = stage.graph.agent_status(self.id)?.link.and_then(|link| link.id);
        let index = stage.link_ids.iter().position(|&known| Some(known) == id);
        let placed = index.map(|index| &stage.scenario.links[index]);
        let (seconds, fails) = placed.map_or((Link::USUAL_SECONDS, false), |link| (link.seconds, link.fails));
        let (left, way) = (self.ride.unwrap_or(seconds), end - Vec3::from(self.body.position));
        // It rests for a step at the end, so that the library hears of the arrival with the body there.
        if left <= 0.0 {
            self.ride = None;
            stage.graph.finish_link(self.id, !fails && way.length() <= STOPPED_SHORT)?;
            return Ok(Vec3::ZERO);
        }
        self.ride = Some(left - dt);
        Ok(if fails { Vec3::ZERO } else { way / left.max(dt) })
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
    (stage, profiles): (&Stage, &mut Profiles),
    world: &mut World,
    time: f64,
) -> Result<()> {
    let (graph, id) = (&stage.graph, actors[index].id);
    match *order {
        AgentOrder::MoveTo(goal) => graph.move_to(id, goal.into())?,
        AgentOrder::RequestMove(goal) => _ = graph.request_move(id, goal.into())?,
        AgentOrder::RandomMove => _ = graph.request_random_move(id)?,
        AgentOrder::Speed(speed) => graph.set_speed(id, speed)?,
        AgentOrder::Approach(other) => graph.approach(id, graph.agent_as_target(actors[other].id)?)?,
        AgentOrder::KeepDistance(other, [min_distance, max_distance], needs_sight) => {
            actors[index].tactics =
                TacticsOptions { min_distance, max_distance, needs_sight, ..actors[index].tactics };
            graph.set_tactics(id, &actors[index].tactics)?;
            graph.keep_distance(id, graph.agent_as_target(actors[other].id)?)?;
        }
        AgentOrder::Flee(other, distance) => {
            actors[index].tactics.flee_distance = distance;
            graph.set_tactics(id, &actors[index].tactics)?;
            graph.flee(id, graph.agent_as_target(actors[other].id)?)?;
        }
        AgentOrder::Profile(ref change) => {
            change.apply(&mut actors[index].options);
            graph.set_profile(id, profiles.get(stage, &actors[index].options)?)?;
            actors[index].is_changing = true;
        }
        AgentOrder::Mode(mode) => graph.set_mode(id, mode)?,
        AgentOrder::Face(point) => graph.face(id, point.into())?,
        AgentOrder::Stop(how) => graph.stop(id, how)?,
        AgentOrder::Hold(seconds) => actors[index].hold(time + seconds),
        AgentOrder::KnockBack(velocity, seconds) => {
            actors[index].hold(time + seconds);
            if let Mover::Physics(motor) = &mut actors[index].mover {
                motor.throw(world, velocity.truncate());
            }
        }
        AgentOrder::Warp(to) => {
            graph.warp(id, to.into())?;
            match &mut actors[index].mover {
                Mover::Physics(motor) => motor.place(world, to.truncate()),
                Mover::BuiltIn { feet, .. } | Mover::Driven { feet, .. } => *feet = to,
            }
        }
        AgentOrder::Kill => graph.kill(id)?,
        AgentOrder::Speeds([walk, run]) => graph.set_gait_speeds(id, walk, run)?,
        AgentOrder::StopDistance(distance) => graph.set_stop_distance(id, distance)?,
        AgentOrder::ForgetBlocks => graph.forget_blocks(id)?,
        AgentOrder::Confine(pen) => graph.confine(id, pen.map(|pen| (pen.min.into(), pen.max.into())))?,
        AgentOrder::Waypoints(ref list) => graph.set_waypoints(actors[index].waypoints, &points(list))?,
        AgentOrder::State(state) => graph.set_brain_state(id, state)?,
        AgentOrder::Alert(point) => graph.alert(id, point.into())?,
        AgentOrder::Perceive(other, how) => {
            graph.perceive(id, Some(graph.agent_as_target(actors[other].id)?), how)?
        }
    }
    Ok(())
}

fn enters_unseen_obstacle(stage: &Stage, from: Vec3, to: Vec3, size: Vec2) -> bool {
    let inside = |feet: Vec3, rect| Rect::standing(feet.truncate(), size).overlap(rect).min_element() > GRAZE;
    let mut unseen = stage.obstacles.iter().filter(|obstacle| obstacle.present && !obstacle.known);
    unseen.any(|obstacle| inside(to, obstacle.volume.rect()) && !inside(from, obstacle.volume.rect()))
}
