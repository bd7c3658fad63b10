//! Reading how an agent's moves go.

use super::Graph;
use super::path::{Path, PathKind};
use super::reports::{AgentStatus, CurrentLink};
use crate::agent::Agent;
use crate::base::Point;
use crate::base::error::Result;
use crate::base::ids::AgentId;
use crate::base::terms::{Activity, BrainState};
use crate::brain::Brain;
use crate::geometry::Vec3;
use crate::sim::AgentSlot;
use crate::sim::World;
use crate::space::Spot;

impl Graph {
    /// Everything that can be read of an agent. Orders show in it at once.
    pub fn agent_status(&self, agent: AgentId) -> Result<AgentStatus> {
        let world = self.world.read();
        let AgentSlot { agent, locomotion, extras, profile, .. } = world.agents.get(agent)?;
        let place = |spot| self.frame.outward(world.position(spot));
        let link = agent.link().map(|(link, shift)| {
            let [from, to] = link.ends.map(|end| self.frame.outward(end + shift));
            CurrentLink { kind: link.kind, id: link.id(), from, to }
        });
        let brain = extras.brain.as_ref().filter(|_| !extras.is_dead);
        let params = &world.level.profiles[*profile].profile.params;
        let learnt = agent.learnt(params);
        Ok(AgentStatus {
            position: self
                .frame
                .outward(extras.mover.as_ref().map_or(agent.body().position, |mover| mover.position())),
            activity: activity(agent),
            is_moving: agent.is_moving(),
            move_id: agent.move_id(),
            goal: agent.goal().map(place),
            last_outcome: agent.last_outcome(),
            last_move_obstructed: agent.closest_reachable().is_some(),
            closest_reachable: agent.closest_reachable().map(place),
            remaining_cost: agent.remaining_cost(|spot| world.position(spot)).unwrap_or(0.0) as f32,
            link,
            searches: agent.searches(),
            velocity: self.frame.outward(agent.last_steering().velocity),
            facing: self.frame.direction(agent.facing()),
            mode: locomotion.mode(),
            gait: locomotion.gait(agent),
            motion: locomotion.motion(),
            waypoint: locomotion.waypoint(),
            target: locomotion.target().or(brain.and_then(Brain::target)),
            brain_state: if extras.is_dead { Some(BrainState::Dead) } else { brain.map(Brain::state) },
            delay: learnt.delay as f32,
            gravity: self.frame.units(agent.gravity(params)),
            drag: learnt.drag as f32,
            profile: *profile,
            is_cornered: locomotion.is_cornered(),
            engaged: brain.is_some_and(Brain::is_engaged),
        })
    }

    /// Writes what is left of an agent's route: from its body, or from the end of the link that it is on.
    pub fn agent_route(&self, agent: AgentId, path: &mut Path) -> Result<()> {
        let world = self.world.read();
        let agent = &world.agents.get(agent)?.agent;
        let (legs, place) = (agent.legs_left(), |spot| world.position(spot));
        let kind = match (legs.is_empty(), agent.closest_reachable()) {
            (true, _) => PathKind::None,
            (false, None) => PathKind::Complete,
            (false, Some(_)) => PathKind::Partial,
        };
        let start = legs
            .first()
            .map(|leg| if agent.link().is_some() { place(leg.from) } else { agent.body().position });
        path.write(kind, agent.remaining_cost(place).unwrap_or(0.0), start, legs, place, &self.frame);
        Ok(())
    }

    /// Where the blocks that an agent remembers are. A failed link is given by its start.
    pub fn agent_blocks(&self, agent: AgentId) -> Result<Vec<Point>> {
        let world = self.world.read();
        let blocks = world.agents.get(agent)?.agent.restriction().blocks;
        Ok(blocks.iter().map(|block| self.frame.outward(world.position(block.spot()))).collect())
    }
}

impl World {
    fn position(&self, spot: Spot) -> Vec3 {
        spot.at + self.level.overlay.origin(spot.surface).unwrap_or_default().extend(0.0)
    }
}

/// The last command's activity, unless an order has changed it since.
fn activity(agent: &Agent) -> Activity {
    match agent.last_steering().activity {
        Activity::Idle if agent.is_moving() => Activity::Planning,
        _ if !agent.is_moving() && agent.link().is_none() && !agent.body().held => Activity::Idle,
        activity => activity,
    }
}
