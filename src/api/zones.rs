//! Obstacles and areas, which a game changes without a commit.

use super::Graph;
use super::options::{AreaOptions, ObstacleOptions};
use super::recording::Call;
use crate::base::error::Result;
use crate::base::ids::{AreaId, ObstacleId};
use crate::base::{Point, check};
use crate::geometry::frame::GraphKind::{Mesh, Side, TopDown};
use crate::geometry::{Volume, VolumeForm};
use crate::space::{Carving, Obstacle, Zone};

/// A crate that the physics has moved by fewer metres than this is not baked again.
const CRATE_JITTER: f64 = 0.005;

/// The next query or step sees each of these changes.
impl Graph {
    /// Adds an obstacle, such as a closed door or a crate.
    pub fn create_obstacle(&self, options: &ObstacleOptions) -> Result<ObstacleId> {
        let ObstacleOptions { min, max, form, yaw, carving, moving, standable, tag, .. } = *options;
        if standable {
            self.require(&[Side], "standable obstacles")?;
        }
        if carving == Carving::Never {
            self.require(&[Mesh, TopDown], "obstacles that never carve")?;
        }
        let carving = if self.options.kind == Side { Carving::Always } else { carving };
        let mut obstacle = Obstacle::new(self.volume(min, max, form, yaw)?, carving, moving);
        obstacle.is_standable = standable;
        self.write(Call::create_obstacle(options), |world| {
            let id = world.level.overlay.obstacles.insert(tag, obstacle)?;
            world.obstacle_changed([None, Some(obstacle)]);
            Ok(id)
        })
    }

    /// Moves, resizes or turns an obstacle.
    pub fn move_obstacle(&self, obstacle: ObstacleId, min: Point, max: Point, yaw: f32) -> Result<()> {
        let volume = self.volume(min, max, VolumeForm::Box, yaw)?;
        self.write(Call::move_obstacle(obstacle, min, max, yaw), |world| {
            world.change_obstacle(obstacle, |it| {
                let threshold = match self.options.kind {
                    Side => CRATE_JITTER * f64::from(it.is_standable),
                    _ => self.options.rules.carve_distance.into(),
                };
                it.move_to(Volume { form: it.volume.form, ..volume }, threshold);
            })
        })
    }

    /// Removes an obstacle.
    pub fn destroy_obstacle(&self, obstacle: ObstacleId) -> Result<()> {
        self.write(Call::destroy_obstacle(obstacle), |world| {
            let old = world.level.overlay.obstacles.remove(obstacle)?;
            world.obstacle_changed([Some(old), None]);
            Ok(())
        })
    }

    /// Adds an area, such as water. A body is in it while any part of the body is. On a mesh it takes the place
    /// of the kind that was baked there. Where areas overlap, the dearest counts.
    pub fn create_area(&self, options: &AreaOptions) -> Result<AreaId> {
        let AreaOptions { min, max, form, yaw, kind, tag, .. } = *options;
        let zone = Zone {
            area: Some(check::area_kind(kind.into())?.into()),
            volume: self.volume(min, max, form, yaw)?,
        };
        self.write(Call::create_area(options), |world| {
            let id = world.level.overlay.areas.insert(tag, zone)?;
            world.change_zone([None, Some(zone)]);
            Ok(id)
        })
    }

    /// Moves, resizes or turns an area.
    pub fn move_area(&self, area: AreaId, min: Point, max: Point, yaw: f32) -> Result<()> {
        let volume = self.volume(min, max, VolumeForm::Box, yaw)?;
        self.write(Call::move_area(area, min, max, yaw), |world| {
            let zone = world.level.overlay.areas.get_mut(area)?;
            let new = Zone { volume: Volume { form: zone.volume.form, ..volume }, ..*zone };
            let old = std::mem::replace(zone, new);
            world.change_zone([Some(old), Some(new)]);
            Ok(())
        })
    }

    /// Removes an area.
    pub fn destroy_area(&self, area: AreaId) -> Result<()> {
        self.write(Call::destroy_area(area), |world| {
            let old = world.level.overlay.areas.remove(area)?;
            world.change_zone([Some(old), None]);
            Ok(())
        })
    }

    pub(super) fn volume(&self, min: Point, max: Point, form: VolumeForm, yaw: f32) -> Result<Volume> {
        let volume = Volume { bounds: self.frame.bounds(min, max)?, form, turn: self.frame.turn(yaw)? };
        if form != VolumeForm::Box || yaw != 0.0 {
            self.require(&[Mesh, TopDown], "cylinders and boxes with a yaw")?;
        }
        Ok(volume)
    }
}
