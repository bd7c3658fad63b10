//! Creating agents, and giving them moves.

use super::Graph;
use super::options::{AgentOptions, PatrolOptions};
use super::recording::Call;
use crate::agent::{Agent, HandlingOptions, Mover, Settings, StopKind};
use crate::base::error::Result;
use crate::base::ids::{AgentId, MoveId, ProfileId};
use crate::base::{Point, check};
use crate::geometry::Vec3;
use crate::locomotion::{Locomotion, Target};
use crate::sim::Command;
use crate::sim::{AgentSlot, Extras, Turn};

/// Agents may be created, and given orders, before the first commit. Orders to the dead are ignored.
impl Graph {
    /// Adds an agent, which starts idle.
    pub fn create_agent(&self, profile: ProfileId, options: &AgentOptions) -> Result<AgentId> {
        let position = self.frame.point("position", options.position)?;
        let patrol = self.patrol(&PatrolOptions::default())?;
        self.write(Call::create_agent(profile, options), |world| {
            world.agents.check_room()?;
            world.targets.points.check_room()?;
            let entry = world.level.profiles.get_mut(profile)?;
            entry.agents += 1;
            let (walk_speed, run_speed) = (entry.profile.walk_speed, entry.profile.params.run_speed);
            let target = world.targets.points.insert(options.tag, Target { position, agent: None })?;
            let settings = Settings {
                pace: run_speed,
                handling: HandlingOptions::default(),
                stop_distance: 0.0,
                within: None,
                watches_progress: options.watches_progress,
                has_built_in_mover: options.built_in_mover,
                awaits_profile: false,
            };
            let slot = AgentSlot {
                id: AgentId::default(),
                agent: Agent::new(position, settings),
                locomotion: Locomotion::new(position, walk_speed, run_speed, patrol, world.seeds.bits()),
                extras: Extras {
                    mover: options.built_in_mover.then(|| Mover::new(position)),
                    ..Extras::default()
                },
                profile,
                next_profile: None,
                tag: options.tag,
                target,
                turn: Turn::default(),
                is_queued: false,
                last_frame: world.frames,
            };
            let id = world.agents.insert(options.tag, slot)?;
            let [facing, normal] = [Vec3::X, Vec3::Y].map(|way| self.frame.direction(way));
            world.agents[id].id = id;
            world.agents[id].extras.command = Command {
                agent: id,
                facing,
                normal,
                position: self.frame.outward(position),
                ..Command::default()
            };
            world.targets.points[target].agent = Some(id);
            world.queue.make_room(world.agents.len());
            Ok(id)
        })
    }

    /// Removes an agent. A move that it is on ends as cancelled.
    pub fn destroy_agent(&self, agent: AgentId) -> Result<()> {
        self.write(Call::destroy_agent(agent), |world| {
            world.with_agent(agent, |driver, _| driver.stop(StopKind::Forced))?;
            let slot = world.agents.remove(agent)?;
            if slot.is_queued {
                world.queue.remove(agent);
            }
            slot.profiles().for_each(|profile| world.level.profiles[profile].agents -= 1);
            world.targets.points.remove(slot.target).map(drop)
        })
    }

    /// Gives an agent another profile, for a boss's second phase, a power-up or a crouch. It keeps its move, patrol
    /// and brain, and takes the new profile's speeds unless the game has set its own.
    ///
    /// That happens at once, but on a link not until its end. Change the game's body on
    /// [`EventKind::ProfileChanged`](crate::EventKind::ProfileChanged), which also says whether it fits.
    pub fn set_profile(&self, agent: AgentId, profile: ProfileId) -> Result<()> {
        self.write(Call::set_profile(agent, profile), |world| world.set_profile(agent, profile))
    }

    /// Moves an agent to a goal, or as close to it as it can get, and puts its locomotion in Idle.
    ///
    /// It may be called every frame. Asking again for nearly the same goal is the same move, and repeating
    /// a goal that it has just reached or failed to reach starts none. Either way the id stays the same.
    pub fn request_move(&self, agent: AgentId, goal: Point) -> Result<MoveId> {
        let call = Call::request_move(agent, goal);
        let goal = self.frame.point("goal", goal)?;
        self.write(call, |world| {
            world.order(agent, |driver, _| _ = driver.request(goal))?;
            Ok(world.agents[agent].agent.move_id())
        })
    }

    /// Requests a move to a random point that the agent can reach and come back from, within its patrol's
    /// radius of home. False, and nothing changes, if there is no such point.
    pub fn request_random_move(&self, agent: AgentId) -> Result<bool> {
        let mut started = false;
        self.write(Call::request_random_move(agent), |world| {
            world.order(agent, |driver, _| {
                started = driver.random_goal().is_some_and(|goal| driver.request(goal))
            })?;
            Ok(started)
        })
    }

    /// Sets the pace of the moves that [`request_move`](Graph::request_move) starts, which is otherwise
    /// the run speed. Links are still crossed at the profile's speeds. Zero counts as held.
    pub fn set_speed(&self, agent: AgentId, speed: f32) -> Result<()> {
        let call = Call::set_speed(agent, speed);
        let speed = self.speed("speed", speed)?;
        self.write(call, |world| {
            world.with_agent(agent, |driver, _| driver.locomotion.own_speed = Some(speed))
        })
    }

    /// Sets how an agent behaves among others, and at the end of a move.
    pub fn set_handling(&self, agent: AgentId, handling: &HandlingOptions) -> Result<()> {
        let call = Call::set_handling(agent, handling);
        let handling = handling.validated(self.options.units_per_metre)?;
        self.write(call, |world| {
            world.with_agent(agent, |driver, _| driver.agent.settings.handling = handling)
        })
    }

    pub(super) fn speed(&self, name: &str, speed: f32) -> Result<f64> {
        check::not_negative(name, speed)?;
        Ok(self.frame.metres(speed))
    }

    /// Cancels the move, clears the obstructed flag, and puts locomotion in Idle.
    pub fn stop(&self, agent: AgentId, how: StopKind) -> Result<()> {
        self.write(Call::stop(agent, how), |world| world.order(agent, |driver, _| driver.stop(how)))
    }

    /// Tells an agent that its body has been put somewhere else. It forgets its route, link and blocks,
    /// and goes on with its move from there.
    pub fn warp(&self, agent: AgentId, position: Point) -> Result<()> {
        let call = Call::warp(agent, position);
        let position = self.frame.point("position", position)?;
        self.write(call, |world| {
            world.with_agent(agent, |driver, extras| {
                driver.agent.warp(&mut driver.cx, position);
                driver.locomotion.origin = position;
                extras.command.position = self.frame.outward(position);
                if let Some(mover) = &mut extras.mover {
                    *mover = Mover::new(position);
                }
            })?;
            let target = world.agents[agent].target;
            world.targets.points[target].position = position;
            Ok(())
        })
    }

    /// Makes an agent forget the blocks and failed links that it has met, as when a crate is destroyed.
    pub fn forget_blocks(&self, agent: AgentId) -> Result<()> {
        self.write(Call::forget_blocks(agent), |world| {
            world.agents.get_mut(agent).map(|slot| slot.agent.forget_blocks())
        })
    }

    /// Reports that the game has carried an agent over a custom link, or has failed to.
    pub fn finish_link(&self, agent: AgentId, crossed: bool) -> Result<()> {
        self.write(Call::finish_link(agent, crossed), |world| {
            world.agents.get_mut(agent)?.agent.finish_link(crossed)
        })
    }

    /// Keeps an agent's routes inside the box with these least and greatest corners, such as
    /// [`group_bounds`](Graph::group_bounds) gives for a room. None sets it free.
    pub fn confine(&self, agent: AgentId, bounds: Option<(Point, Point)>) -> Result<()> {
        let call = Call::confine(agent, bounds);
        let bounds = bounds.map(|(min, max)| self.frame.bounds(min, max)).transpose()?;
        self.write(call, |world| world.with_agent(agent, |driver, _| driver.agent.confine(bounds)))
    }
}
