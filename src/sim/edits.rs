//! Changes to links, obstacles and areas, and the agents that must hear of them.

use super::world::World;
use crate::base::error::Result;
use crate::base::ids::{LinkId, ObstacleId, PlatformId, ProfileId};
use crate::geometry::frame::GraphKind::Side;
use crate::space::{Change, Edit, LinkSource, Obstacle, PlacedLink, Surface, Zone};

impl World {
    /// Applies what has just been done to the overlay.
    pub fn edit(&mut self, edit: Edit) {
        let changes = self.level.edit(edit);
        self.tell_agents(&changes);
    }

    pub fn tell_agents(&mut self, changes: &[(ProfileId, Change)]) {
        for slot in self.agents.values_mut().filter(|_| !changes.is_empty()) {
            let (space, _) = self.level.view(slot.profile, &mut self.workers[0].scratch);
            for (_, change) in changes.iter().filter(|(profile, _)| *profile == slot.profile) {
                slot.agent.level_changed(&space, change);
            }
        }
    }

    pub fn change_link(&mut self, id: LinkId, change: impl FnOnce(&mut PlacedLink)) -> Result<()> {
        let link = self.level.overlay.links.get_mut(id)?;
        let old = link.clone();
        change(link);
        if (old.enabled, old.cost) != (link.enabled, link.cost) {
            let links = [old, link.clone()].map(|link| Some(LinkSource::Placed(id, link)));
            self.edit(Edit::Links(links));
        }
        Ok(())
    }

    pub fn remove_platform(&mut self, id: PlatformId) -> Result<()> {
        let platform = self.level.overlay.platforms.remove(id)?;
        for slot in self.agents.values_mut() {
            slot.agent.surface_removed(Surface::of(id), platform.position.extend(0.0));
        }
        self.edit(Edit::Links([Some(LinkSource::Platform(id, platform)), None]));
        Ok(())
    }

    pub fn change_obstacle(&mut self, id: ObstacleId, change: impl FnOnce(&mut Obstacle)) -> Result<()> {
        let obstacles = self.level.overlay.obstacles.change(id, change)?;
        self.obstacle_changed(obstacles.map(Some));
        Ok(())
    }

    /// What was there, and what is there now.
    pub fn obstacle_changed(&mut self, obstacles: [Option<Obstacle>; 2]) {
        self.change_zone(obstacles.map(|obstacle| obstacle?.hole()));
        let solids = obstacles.map(|obstacle| obstacle?.solid());
        if solids[0] != solids[1] {
            self.edit(Edit::Crate(solids));
        }
    }

    /// Lets time pass for obstacles, which carve once they have stood still for long enough, and for platforms.
    pub(super) fn pass_time(&mut self, dt: f64) {
        // Platforms have been moved by the step before, whose length may have been another.
        let elapsed = self.last_dt.replace(dt).unwrap_or(dt);
        self.level.overlay.platforms.values_mut().for_each(|platform| platform.pass_time(elapsed));
        let rest_time = self.rules.carve_time.into();
        for slot in 0..if self.level.kind == Side { 0 } else { self.level.overlay.obstacles.room() } {
            if let Some(id) = self.level.overlay.obstacles.id_at(slot) {
                _ = self.change_obstacle(id, |obstacle| obstacle.pass_time(dt, rest_time));
            }
        }
    }

    /// What was there, and what is there now.
    pub fn change_zone(&mut self, zones: [Option<Zone>; 2]) {
        if zones[0] != zones[1] {
            self.edit(Edit::Zone(zones));
        }
    }
}
