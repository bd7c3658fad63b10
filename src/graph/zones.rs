//! Obstacles and areas, which a game changes without a commit.

use super::Graph;
use super::cast::World;
use super::layer::feet_in;
use super::options::{AreaOptions, ObstacleOptions};
use crate::base::error::Result;
use crate::base::ids::{AreaId, ObstacleId};
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind::{Mesh, Side, TopDown};
use crate::geometry::{EPSILON, Volume, VolumeForm};
use crate::space::{Carving, Obstacle, Travel, Zone, ZoneId};

/// The next query or step sees each of these changes.
impl Graph {
    /// Adds an obstacle, such as a closed door.
    pub fn create_obstacle(&self, options: &ObstacleOptions) -> Result<ObstacleId> {
        let ObstacleOptions { min, max, form, yaw, carving, moving, tag, .. } = *options;
        if carving == Carving::Never {
            self.require(&[Mesh, TopDown], "obstacles that never carve")?;
        }
        let carving = if self.options.kind == Side { Carving::Always } else { carving };
        let obstacle = Obstacle::new(self.volume(min, max, form, yaw)?, carving, moving);
        let mut world = self.world.write();
        let id = world.level.overlay.obstacles.insert(tag, obstacle)?;
        world.zone_changed(ZoneId::Obstacle(id), None, obstacle.hole());
        Ok(id)
    }

    /// Moves, resizes or turns an obstacle.
    pub fn move_obstacle(&self, obstacle: ObstacleId, min: Point, max: Point, yaw: f32) -> Result<()> {
        let volume = self.volume(min, max, VolumeForm::Box, yaw)?;
        let threshold =
            if self.options.kind == Side { 0.0 } else { self.options.rules.carve_distance.into() };
        self.world
            .write()
            .change_obstacle(obstacle, |it| it.move_to(Volume { form: it.volume.form, ..volume }, threshold))
    }

    /// Removes an obstacle.
    pub fn destroy_obstacle(&self, obstacle: ObstacleId) -> Result<()> {
        let mut world = self.world.write();
        let old = world.level.overlay.obstacles.remove(obstacle)?;
        world.zone_changed(ZoneId::Obstacle(obstacle), old.hole(), None);
        Ok(())
    }

    /// Adds an area, such as water. A body is in it while any part of the body is. On a mesh it takes the place
    /// of the kind that was baked there. Where areas overlap, the dearest counts.
    pub fn create_area(&self, options: &AreaOptions) -> Result<AreaId> {
        let AreaOptions { min, max, form, yaw, kind, tag, .. } = *options;
        let zone = Zone {
            area: Some(check::area_kind(kind.into())?.into()),
            volume: self.volume(min, max, form, yaw)?,
        };
        let mut world = self.world.write();
        let id = world.level.overlay.areas.insert(tag, zone)?;
        world.zone_changed(ZoneId::Area(id), None, Some(zone));
        Ok(id)
    }

    /// Moves, resizes or turns an area.
    pub fn move_area(&self, area: AreaId, min: Point, max: Point, yaw: f32) -> Result<()> {
        let volume = self.volume(min, max, VolumeForm::Box, yaw)?;
        let mut world = self.world.write();
        let zone = world.level.overlay.areas.get_mut(area)?;
        let new = Zone { volume: Volume { form: zone.volume.form, ..volume }, ..*zone };
        let old = std::mem::replace(zone, new);
        world.zone_changed(ZoneId::Area(area), Some(old), Some(new));
        Ok(())
    }

    /// Removes an area.
    pub fn destroy_area(&self, area: AreaId) -> Result<()> {
        let mut world = self.world.write();
        let old = world.level.overlay.areas.remove(area)?;
        world.zone_changed(ZoneId::Area(area), Some(old), None);
        Ok(())
    }

    pub(super) fn volume(&self, min: Point, max: Point, form: VolumeForm, yaw: f32) -> Result<Volume> {
        let volume = Volume { bounds: self.frame.bounds(min, max)?, form, turn: self.frame.turn(yaw)? };
        if form != VolumeForm::Box || yaw != 0.0 {
            self.require(&[Mesh, TopDown], "cylinders and boxes with a yaw")?;
        }
        Ok(volume)
    }
}

impl World {
    fn change_obstacle(&mut self, id: ObstacleId, change: impl FnOnce(&mut Obstacle)) -> Result<()> {
        let obstacle = self.level.overlay.obstacles.get_mut(id)?;
        let old = obstacle.hole();
        change(obstacle);
        let new = obstacle.hole();
        self.zone_changed(ZoneId::Obstacle(id), old, new);
        Ok(())
    }

    /// Lets time pass for obstacles, which carve once they have stood still for long enough.
    pub(super) fn age_obstacles(&mut self, dt: f64) {
        let rest_time = self.rules.carve_time.into();
        for slot in 0..if self.level.kind == Side { 0 } else { self.level.overlay.obstacles.room() } {
            if let Some(id) = self.level.overlay.obstacles.id_at(slot) {
                _ = self.change_obstacle(id, |obstacle| obstacle.pass_time(dt, rest_time));
            }
        }
    }

    fn zone_changed(&mut self, id: ZoneId, old: Option<Zone>, new: Option<Zone>) {
        if old == new {
            return;
        }
        let kind = self.level.kind;
        self.level.overlay_changed(|layer, _| layer.zone_changed(id, old.as_ref(), new.as_ref()));
        self.tell_agents(|agent, _, profile| {
            // On a mesh, an area may also be a bridge over baked ground that is banned.
            let bridges = |zone: &Zone| kind == Mesh && zone.area.is_some() && profile.prices.bans_any_area();
            if old.is_some_and(|zone| zone.factor(&profile.prices).is_infinite())
                || new.as_ref().is_some_and(bridges)
            {
                agent.way_opened();
            }
            let closing =
                new.filter(|zone| zone.factor(&profile.prices) > 1.0).into_iter().chain(old.filter(bridges));
            for zone in closing.filter(|_| profile.physique.travel != Travel::Flies) {
                agent.way_closed(feet_in(kind, &zone, &profile.physique).grow(-2.0 * EPSILON));
            }
        });
    }
}
