//! A scenario's level in a [`Graph`], and the edits made to it since.

mod geometry;

use anyhow::{Context, Result};
use glam::Vec3;
use surefoot::{
    AreaId, AreaOptions, Graph, GraphOptions, GroupId, LinkId, LinkOptions, ObstacleId, ObstacleOptions,
    PlatformId, PlatformOptions, Point, ProfileId, ProfileOptions, limits,
};

use self::geometry::{add_grid, add_terrain, set_cell};
use crate::grid::Grid;
use crate::progress::baking;
use crate::scenario::{Area, Edit, Obstacle, Scenario};
use crate::space::Space;
use crate::terrain::Terrain;
use crate::volume::Volume;
use crate::words::label;

/// More events than an agent raises in one step.
const EVENTS_PER_AGENT: usize = 32;

/// A committed graph with no agents, and the state of everything in it that orders can change.
pub(crate) struct Stage<'a> {
    pub scenario: &'a Scenario,
    pub graph: Graph,
    pub grid: Option<Grid>,
    /// Counts the changes to the rooms and the grid.
    pub reshapings: usize,
    pub obstacles: Vec<Obstacle>,
    pub areas: Vec<Area>,
    pub links_enabled: Vec<bool>,
    /// A link's tag is its place in the scenario's list.
    pub link_ids: Vec<LinkId>,
    room_ids: Vec<Option<GroupId>>,
    obstacle_ids: Vec<Option<ObstacleId>>,
    area_ids: Vec<Option<AreaId>>,
    platform_ids: Vec<PlatformId>,
}

impl<'a> Stage<'a> {
    pub fn new(scenario: &'a Scenario) -> Result<Self> {
        let events = EVENTS_PER_AGENT * (scenario.agents.len() + scenario.orders.len() + 1);
        let event_capacity = events.min(limits::MAX_EVENTS) as u32;
        Self::with_options(scenario, &GraphOptions { event_capacity, ..scenario.options.clone() })
    }

    pub fn with_options(scenario: &'a Scenario, options: &GraphOptions) -> Result<Self> {
        let mut stage = Self {
            scenario,
            graph: Graph::new(options)?,
            grid: scenario.grid.clone(),
            reshapings: 0,
            obstacles: scenario.obstacles.clone(),
            areas: scenario.areas.clone(),
            links_enabled: scenario.links.iter().map(|link| link.options.enabled).collect(),
            link_ids: Vec::new(),
            room_ids: vec![None; scenario.rooms.len()],
            obstacle_ids: vec![None; scenario.obstacles.len()],
            area_ids: vec![None; scenario.areas.len()],
            platform_ids: Vec::new(),
        };
        add_terrain(&stage.graph, scenario.space, None, &scenario.terrain).context("the level")?;
        if let Some(grid) = &stage.grid {
            add_grid(&stage.graph, grid).context("the grid")?;
        }
        for (index, room) in scenario.rooms.iter().enumerate() {
            stage.set_room(index, room.present).with_context(|| format!("room {:?}", room.name))?;
        }
        stage.graph.commit()?;
        stage.add_fixtures()?;
        Ok(stage)
    }

    fn add_fixtures(&mut self) -> Result<()> {
        let scenario = self.scenario;
        for (index, link) in scenario.links.iter().enumerate() {
            let stops = points(&link.stops);
            let id = self.graph.create_link(&LinkOptions { tag: index as u64, ..link.options }, &stops);
            self.link_ids.push(id.with_context(|| label("link", &link.name, index))?);
        }
        for (index, platform) in scenario.moving_platforms.iter().enumerate() {
            let stops = points(&platform.tour.stops);
            let (width, cost) = (platform.width, platform.cost);
            let options = PlatformOptions { position: stops[0], width, cost, ..Default::default() };
            let id = self.graph.create_platform(&options, &stops);
            self.platform_ids.push(id.with_context(|| label("moving platform", &platform.name, index))?);
        }
        for (index, obstacle) in scenario.obstacles.iter().enumerate() {
            self.publish_obstacle(index).with_context(|| label("obstacle", &obstacle.name, index))?;
        }
        for (index, area) in scenario.areas.iter().enumerate() {
            self.publish_area(index).with_context(|| label("area", &area.name, index))?;
        }
        Ok(())
    }

    /// Bakes the level for a kind of body.
    pub fn bake(&self, profile: &ProfileOptions) -> Result<ProfileId> {
        Ok(baking(&self.graph, || self.graph.create_profile(profile))?)
    }

    /// What to say of a body that has no mesh anywhere.
    pub fn no_mesh(&self) -> &'static str {
        match self.scenario.space {
            Space::Mesh => {
                "the level bakes to nothing: no open floor is wide, high and level enough for this body. \
                 Check its `radius`, `height` and `max_slope`, and a model's `scale`, `up` and `flip`"
            }
            _ if self.terrain().floors.is_empty() => {
                "the level bakes to nothing: it needs `floors` or a `level`"
            }
            _ => "the level bakes to nothing: no open floor is wide enough for this body's `radius`",
        }
    }

    /// Makes an edit, and says whether it may have changed anything.
    pub fn apply(&mut self, edit: Edit) -> Result<bool> {
        match edit {
            Edit::ObstaclePresent(index, present) if change(&mut self.obstacles[index].present, present) => {
                self.publish_obstacle(index)?;
            }
            Edit::ObstacleBox(index, volume) if change(&mut self.obstacles[index].volume, volume) => {
                self.publish_obstacle(index)?;
            }
            Edit::AreaPresent(index, present) if change(&mut self.areas[index].present, present) => {
                self.publish_area(index)?;
            }
            Edit::AreaBox(index, volume) if change(&mut self.areas[index].volume, volume) => {
                self.publish_area(index)?
            }
            Edit::LinkEnabled(index, enabled) if change(&mut self.links_enabled[index], enabled) => {
                self.graph.set_link_enabled(self.link_ids[index], enabled)?;
            }
            Edit::LinkCost(index, cost) => self.graph.set_link_cost(self.link_ids[index], cost)?,
            Edit::RoomPresent(index, present) if self.room_ids[index].is_some() != present => {
                self.set_room(index, present)?;
                self.commit()?;
            }
            Edit::CellSolid(cell, is_solid) => {
                let Some(grid) = self.grid.as_mut().filter(|grid| grid.is_solid[cell] != is_solid) else {
                    return Ok(false);
                };
                grid.is_solid[cell] = is_solid;
                set_cell(&self.graph, grid, cell)?;
                self.commit()?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn commit(&mut self) -> Result<()> {
        self.reshapings += 1;
        Ok(baking(&self.graph, || self.graph.commit())?)
    }

    /// Puts all that moves by itself where it is at this time.
    pub fn advance(&mut self, time: f64) -> Result<()> {
        let scenario = self.scenario;
        for (platform, &id) in scenario.moving_platforms.iter().zip(&self.platform_ids) {
            self.graph.move_platform(id, platform.tour.position(time).into())?;
        }
        for (index, obstacle) in scenario.obstacles.iter().enumerate() {
            let Some(tour) = &obstacle.tour else { continue };
            self.apply(Edit::ObstacleBox(index, obstacle.volume.moved(tour.position(time) - tour.stops[0])))?;
        }
        Ok(())
    }

    /// The level with its grid and rooms as they are now.
    pub fn terrain(&self) -> Terrain {
        self.scenario.terrain_with(self.grid.as_ref(), |room| self.room_ids[room].is_some())
    }

    fn set_room(&mut self, index: usize, present: bool) -> Result<()> {
        if let Some(group) = self.room_ids[index].take() {
            self.graph.destroy_group(group)?;
        }
        if present {
            self.room_ids[index] = Some(self.graph.create_group(index as u64)?);
            let Scenario { space, rooms, .. } = self.scenario;
            add_terrain(&self.graph, *space, self.room_ids[index], &rooms[index].terrain)?;
        }
        Ok(())
    }

    fn publish_obstacle(&mut self, index: usize) -> Result<()> {
        let Obstacle {
            volume: Volume { min, max, form, yaw },
            known,
            standable,
            present,
            carving,
            ref tour,
            ..
        } = self.obstacles[index];
        let (min, max, moving) = (min.into(), max.into(), tour.as_ref().is_some_and(|tour| tour.rest == 0.0));
        let options =
            ObstacleOptions { min, max, form, yaw, carving, moving, standable, ..Default::default() };
        self.obstacle_ids[index] = match (self.obstacle_ids[index], known && present) {
            (None, false) => None,
            (None, true) => Some(self.graph.create_obstacle(&options)?),
            (Some(id), true) => self.graph.move_obstacle(id, min, max, yaw).map(|()| Some(id))?,
            (Some(id), false) => self.graph.destroy_obstacle(id).map(|()| None)?,
        };
        Ok(())
    }

    fn publish_area(&mut self, index: usize) -> Result<()> {
        let Area { volume: Volume { min, max, form, yaw }, kind, present, .. } = self.areas[index];
        let area = AreaOptions { min: min.into(), max: max.into(), form, yaw, kind, ..Default::default() };
        self.area_ids[index] = match (self.area_ids[index], present) {
            (None, false) => None,
            (None, true) => Some(self.graph.create_area(&area)?),
            (Some(id), true) => self.graph.move_area(id, area.min, area.max, yaw).map(|()| Some(id))?,
            (Some(id), false) => self.graph.destroy_area(id).map(|()| None)?,
        };
        Ok(())
    }
}

/// Sets a value, and says whether it was another before.
fn change<T: Copy + PartialEq>(slot: &mut T, value: T) -> bool {
    std::mem::replace(slot, value) != value
}

/// Points as the library takes them.
pub fn points(points: &[Vec3]) -> Vec<Point> {
    points.iter().map(Vec3::to_array).collect()
}
