//! Locomotion: modes and patrols, with the targets and waypoints that they use.

use super::Graph;
use super::options::PatrolOptions;
use super::recording::Call;
use crate::base::error::{Error, Result};
use crate::base::ids::{AgentId, TargetId, WaypointsId};
use crate::base::limits::MAX_POINTS;
use crate::base::terms::Mode;
use crate::base::{Point, check};
use crate::geometry::{Interval, Vec3};
use crate::locomotion::{Intents, Patrol, TacticsOptions, Target, Targets};
use crate::sim::World;

/// Any of these orders may be given every frame: a repeat only updates its target.
impl Graph {
    /// Changes mode, which is a stop. The modes that need one take up the last point or target that was given.
    pub fn set_mode(&self, agent: AgentId, mode: Mode) -> Result<()> {
        self.write(Call::set_mode(agent, mode), |world| world.order(agent, |driver, _| driver.set_mode(mode)))
    }

    /// Runs to a point in [`Mode::Approach`], and then goes back to Idle, keeping the obstructed flag.
    pub fn move_to(&self, agent: AgentId, goal: Point) -> Result<()> {
        let call = Call::move_to(agent, goal);
        let goal = self.frame.point("goal", goal)?;
        self.write(call, |world| world.order(agent, |driver, _| driver.move_to(goal)))
    }

    /// Stops, and faces a point.
    pub fn face(&self, agent: AgentId, point: Point) -> Result<()> {
        let call = Call::face(agent, point);
        let point = self.frame.point("point", point)?;
        self.write(call, |world| world.order(agent, |driver, _| driver.face(point)))
    }

    /// Follows a target until told otherwise, and waits quietly while it is out of reach.
    pub fn approach(&self, agent: AgentId, target: TargetId) -> Result<()> {
        self.write(Call::approach(agent, target), |world| react_to(world, agent, target, Mode::Approach))
    }

    /// Holds a place between two distances from a target, which [`set_tactics`](Graph::set_tactics) gives, and rests
    /// while that holds.
    pub fn keep_distance(&self, agent: AgentId, target: TargetId) -> Result<()> {
        self.write(Call::keep_distance(agent, target), |world| {
            react_to(world, agent, target, Mode::KeepDistance)
        })
    }

    /// Gets away from a target, as far as [`set_tactics`](Graph::set_tactics) says, by a way that does not pass it.
    pub fn flee(&self, agent: AgentId, target: TargetId) -> Result<()> {
        self.write(Call::flee(agent, target), |world| react_to(world, agent, target, Mode::Flee))
    }

    /// Sets what an agent does in [`Mode::KeepDistance`] and [`Mode::Flee`]. It does not change the mode.
    pub fn set_tactics(&self, agent: AgentId, options: &TacticsOptions) -> Result<()> {
        let call = Call::set_tactics(agent, options);
        let options = options.validated(self.options.units_per_metre)?;
        self.write(call, |world| world.with_agent(agent, |driver, _| driver.locomotion.set_tactics(options)))
    }

    /// Sets how near to its target an approach stops. At first it is zero, as for contact damage.
    pub fn set_stop_distance(&self, agent: AgentId, distance: f32) -> Result<()> {
        check::not_negative("distance", distance)?;
        self.write(Call::set_stop_distance(agent, distance), |world| {
            world.with_agent(agent, |driver, _| driver.set_stop_distance(self.frame.metres(distance)))
        })
    }

    /// Sets an agent's walk and run speeds on the ground, which at first are its profile's.
    pub fn set_gait_speeds(&self, agent: AgentId, walk: f32, run: f32) -> Result<()> {
        let speeds = (self.speed("walk", walk)?, self.speed("run", run)?);
        self.write(Call::set_gait_speeds(agent, walk, run), |world| {
            world.with_agent(agent, |driver, _| {
                (driver.locomotion.walk_speed, driver.locomotion.run_speed) = speeds
            })
        })
    }

    /// Sets what an agent does in [`Mode::Patrol`]. It does not change the mode.
    pub fn set_patrol(&self, agent: AgentId, options: &PatrolOptions) -> Result<()> {
        let patrol = self.patrol(options)?;
        self.write(Call::set_patrol(agent, options), |world| {
            options.waypoints.map(|list| world.targets.waypoints.get(list)).transpose()?;
            world.with_agent(agent, |driver, _| driver.set_patrol(patrol))
        })
    }

    pub(super) fn patrol(&self, options: &PatrolOptions) -> Result<Patrol> {
        let PatrolOptions { strategy, min_pause, max_pause, home, radius, waypoints, ping_pong, .. } =
            *options;
        check::not_negative("min_pause", min_pause)?;
        check::not_negative("max_pause", max_pause)?;
        check::at_least("radius", radius, 0.0)?;
        if min_pause > max_pause {
            return Err(Error::argument(format!(
                "min_pause ({min_pause}) must not be above max_pause ({max_pause})"
            )));
        }
        let home = home.map(|home| self.frame.point("home", home)).transpose()?;
        let pause = Interval::new(min_pause.into(), max_pause.into());
        Ok(Patrol { strategy, pause, home, radius: self.frame.metres(radius), waypoints, ping_pong })
    }

    /// Creates a list of waypoints, which any number of agents may share.
    pub fn create_waypoints(&self, points: &[Point], tag: u64) -> Result<WaypointsId> {
        let call = Call::create_waypoints(points, tag);
        let points = self.waypoints(points)?;
        self.write(call, |world| world.targets.waypoints.insert(tag, points))
    }

    /// Replaces a list's points. An agent that is walking it keeps its place, if the list is long enough.
    pub fn set_waypoints(&self, waypoints: WaypointsId, points: &[Point]) -> Result<()> {
        let call = Call::set_waypoints(waypoints, points);
        let points = self.waypoints(points)?;
        self.write(call, |world| world.targets.waypoints.get_mut(waypoints).map(|list| *list = points))
    }

    /// Removes a list. Agents that were walking it stop, and report that they have no waypoints.
    pub fn destroy_waypoints(&self, waypoints: WaypointsId) -> Result<()> {
        self.write(Call::destroy_waypoints(waypoints), |world| {
            world.targets.waypoints.remove(waypoints).map(drop)
        })
    }

    fn waypoints(&self, points: &[Point]) -> Result<Vec<Vec3>> {
        check::within_limit("waypoints", points.len(), MAX_POINTS, "MAX_POINTS")?;
        self.frame.points("waypoints", points)
    }

    /// Creates a target, such as the player. Give the middle of its feet.
    pub fn create_target(&self, position: Point, tag: u64) -> Result<TargetId> {
        let call = Call::create_target(position, tag);
        let position = self.frame.point("position", position)?;
        self.write(call, |world| world.targets.points.insert(tag, Target { position, agent: None }))
    }

    /// Says where a target is now. Once a step serves all the agents that follow it.
    pub fn move_target(&self, target: TargetId, position: Point) -> Result<()> {
        let call = Call::move_target(target, position);
        let position = self.frame.point("position", position)?;
        self.write(call, |world| {
            own_target(&mut world.targets, target).map(|target| target.position = position)
        })
    }

    /// Removes a target. Agents that were approaching it stop, with an event.
    pub fn destroy_target(&self, target: TargetId) -> Result<()> {
        self.write(Call::destroy_target(target), |world| {
            let targets = &mut world.targets;
            own_target(targets, target)?;
            targets.points.remove(target).map(drop)
        })
    }

    /// The target that follows an agent, and is destroyed with it.
    pub fn agent_as_target(&self, agent: AgentId) -> Result<TargetId> {
        self.world.read().agents.get(agent).map(|slot| slot.target)
    }
}

/// A target that the game made, and so may move and destroy.
fn own_target(targets: &mut Targets, target: TargetId) -> Result<&mut Target> {
    match targets.points.get_mut(target)? {
        Target { agent: Some(_), .. } => {
            Err(Error::state("this target follows an agent: move or destroy the agent instead"))
        }
        target => Ok(target),
    }
}

fn react_to(world: &mut World, agent: AgentId, target: TargetId, mode: Mode) -> Result<()> {
    if world.targets.points.get(target)?.agent == Some(agent) {
        let verb = match mode {
            Mode::Approach => "approach",
            Mode::Flee => "flee from",
            _ => "keep its distance from",
        };
        return Err(Error::argument(format!("an agent cannot {verb} itself")));
    }
    world.order(agent, |driver, _| driver.react_to(target, mode))
}
