//! The objects in the graph that stand for entities.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use surefoot::{
    AgentId, AgentOptions, ErrorKind, Graph, GraphKind, GraphOptions, HandlingOptions, Mode, PatrolOptions,
    PatrolStrategy, ProfileId, ProfileOptions, Result, TargetId, WaypointsId,
};

use crate::{Behaviour, NavAgent, NavSurface, PatrolRoute};

/// The range of a profile's `time_step`, in seconds.
const SHORTEST_STEP: f32 = 0.0001;
const LONGEST_STEP: f32 = 0.25;

#[derive(Clone)]
pub(crate) struct Member {
    pub id: AgentId,
    /// What it was last told.
    pub agent: NavAgent,
    pub behaviour: Behaviour,
    pub route: Option<PatrolRoute>,
    /// Where its feet were in the last step.
    pub feet: Vec3,
}

/// All that a snapshot has to keep beside the graph's.
#[derive(Clone, Default)]
pub(crate) struct Lists {
    /// In order, so that agents and targets are removed alike in every run.
    pub members: BTreeMap<Entity, Member>,
    pub targets: BTreeMap<Entity, TargetId>,
    profiles: Vec<(ProfileOptions, ProfileId)>,
    routes: Vec<(Arc<[Vec3]>, WaypointsId)>,
}

#[derive(Resource)]
pub(crate) struct Roster {
    pub graph: Arc<Graph>,
    has_surface: bool,
    pub lists: Lists,
    /// The last error of each entity, so that one which lasts is logged once.
    errors: EntityHashMap<surefoot::Error>,
}

impl Default for Roster {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Roster {
    /// With no surface, agents are flyers in a graph that has no height, which is to go straight on XZ.
    pub fn new(surface: Option<&NavSurface>) -> Self {
        let plain = || Graph::new(&GraphOptions { kind: GraphKind::TopDown, ..Default::default() });
        Self {
            graph: surface.map_or_else(|| plain().expect("the defaults are sound").into(), |it| it.0.clone()),
            has_surface: surface.is_some(),
            lists: Lists::default(),
            errors: EntityHashMap::default(),
        }
    }

    pub fn is_on(&self, surface: Option<&NavSurface>) -> bool {
        surface.map_or(!self.has_surface, |surface| Arc::ptr_eq(&surface.0, &self.graph))
    }

    /// Logs an error, and gives none for it. One agent's bad input must not stop the others.
    pub fn check<T>(&mut self, entity: Entity, result: Result<T>) -> Option<T> {
        let note = |error: &surefoot::Error| {
            if self.errors.insert(entity, error.clone()).as_ref() != Some(error) {
                log::error!("Surefoot cannot steer {entity}: {error}");
            }
        };
        result.inspect_err(note).ok()
    }

    /// Removes the agents whose entities are no longer enemies, and the routes that nobody has.
    pub fn dismiss(&mut self, is_an_enemy: impl Fn(Entity) -> bool) {
        let graph = &self.graph;
        let gone = self.lists.members.extract_if(.., |&entity, _| !is_an_enemy(entity));
        gone.for_each(|(_, member)| _ = graph.destroy_agent(member.id));
        let walked =
            self.lists.members.values().filter_map(|member| Some(member.route.as_ref()?.points.as_ptr()));
        let walked = HashSet::<_>::from_iter(walked);
        let unused = self.lists.routes.extract_if(.., |(points, _)| !walked.contains(&points.as_ptr()));
        unused.for_each(|(_, id)| _ = graph.destroy_waypoints(id));
        self.errors.retain(|&entity, _| is_an_enemy(entity));
    }

    /// Makes an entity's agent, or brings the one that it has up to date.
    pub fn enrol(&mut self, entity: Entity, agent: &NavAgent, feet: Vec3, time_step: f32) -> Result<()> {
        let time_step = time_step.clamp(SHORTEST_STEP, LONGEST_STEP);
        let profile = self.profile(&ProfileOptions { time_step, ..agent.profile.clone() })?;
        let options = AgentOptions { position: feet.into(), tag: entity.to_bits(), ..Default::default() };
        let id = match self.lists.members.get(&entity) {
            Some(member) => member.id,
            None => self.graph.create_agent(profile, &options)?,
        };
        let new = Member {
            id,
            agent: NavAgent::new(agent.profile.clone()),
            behaviour: Behaviour::Wait,
            route: None,
            feet,
        };
        let member = self.lists.members.entry(entity).or_insert(new);
        let NavAgent { makes_way, spacing, .. } = *agent;
        self.graph.set_handling(id, &HandlingOptions { makes_way, spacing, ..Default::default() })?;
        self.graph.set_tactics(id, &agent.tactics)?;
        self.graph.set_profile(id, profile)?;
        member.agent = agent.clone();
        Ok(())
    }

    /// A profile outlives its agents while there is room for it, so that the next of its kind costs no bake.
    fn profile(&mut self, options: &ProfileOptions) -> Result<ProfileId> {
        if let Some(&(_, id)) = self.lists.profiles.iter().find(|(known, _)| known == options) {
            return Ok(id);
        }
        let flyer = ProfileOptions { flies: true, crawls: false, ..options.clone() };
        let create = || self.graph.create_profile(if self.has_surface { options } else { &flyer });
        let id = match create() {
            Err(error) if error.kind() == ErrorKind::LimitExceeded => {
                self.lists.profiles.retain(|&(_, id)| self.graph.destroy_profile(id).is_err());
                create()
            }
            result => result,
        }?;
        self.lists.profiles.push((options.clone(), id));
        Ok(id)
    }

    pub fn move_target(&mut self, entity: Entity, position: Vec3) -> Result<()> {
        match self.lists.targets.get(&entity) {
            Some(&target) => self.graph.move_target(target, position.into()),
            None => self
                .graph
                .create_target(position.into(), 0)
                .map(|id| _ = self.lists.targets.insert(entity, id)),
        }
    }

    /// Passes on what differs from a member's last orders. The target of a chase must have been moved.
    pub fn order(&mut self, entity: Entity, behaviour: Behaviour, route: Option<&PatrolRoute>) -> Result<()> {
        let is_new = self.lists.members.get(&entity).is_some_and(|member| member.route.as_ref() != route);
        let patrol = is_new.then(|| self.patrol(route)).transpose()?;
        let (graph, Some(member)) = (&self.graph, self.lists.members.get_mut(&entity)) else { return Ok(()) };
        if let Some(patrol) = patrol {
            graph.set_patrol(member.id, &patrol)?;
            member.route = route.cloned();
        }
        // The graph ignores a repeated goal until there is a reason to try again.
        if member.behaviour != behaviour || matches!(behaviour, Behaviour::MoveTo(_)) {
            match behaviour {
                Behaviour::Wait => graph.set_mode(member.id, Mode::Idle),
                Behaviour::Patrol => graph.set_mode(member.id, Mode::Patrol),
                Behaviour::Chase(target) => graph.approach(member.id, self.lists.targets[&target]),
                Behaviour::KeepDistance(target) => {
                    graph.keep_distance(member.id, self.lists.targets[&target])
                }
                Behaviour::Flee(target) => graph.flee(member.id, self.lists.targets[&target]),
                Behaviour::MoveTo(point) => graph.move_to(member.id, point.into()),
            }?;
            member.behaviour = behaviour;
        }
        Ok(())
    }

    fn patrol(&mut self, route: Option<&PatrolRoute>) -> Result<PatrolOptions> {
        let Some(route) = route else { return Ok(PatrolOptions::default()) };
        let known = self.lists.routes.iter().find(|(points, _)| Arc::ptr_eq(points, &route.points));
        let id = match known {
            Some(&(_, id)) => id,
            None => {
                let points: Vec<_> = route.points.iter().map(Vec3::to_array).collect();
                let id = self.graph.create_waypoints(&points, 0)?;
                self.lists.routes.push((route.points.clone(), id));
                id
            }
        };
        let (strategy, ping_pong) = (PatrolStrategy::Waypoints, route.ping_pong);
        Ok(PatrolOptions { strategy, waypoints: Some(id), ping_pong, ..Default::default() })
    }
}

/// The game may keep the surface, and bring it back.
impl Drop for Roster {
    fn drop(&mut self) {
        let graph = &self.graph;
        self.lists.members.values().for_each(|member| _ = graph.destroy_agent(member.id));
        self.lists.targets.values().for_each(|&id| _ = graph.destroy_target(id));
        self.lists.routes.iter().for_each(|&(_, id)| _ = graph.destroy_waypoints(id));
        self.lists.profiles.iter().for_each(|&(_, id)| _ = graph.destroy_profile(id));
    }
}
