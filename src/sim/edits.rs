//! Changes to links, obstacles and areas, and the agents that must hear of them.

use super::world::World;
use crate::base::error::Result;
use crate::base::ids::{LinkId, ObstacleId};
use crate::geometry::EPSILON;
use crate::geometry::frame::GraphKind::{Mesh, Side};
use crate::level::feet_in;
use crate::space::{Leg, Obstacle, PlacedLink, Travel, Zone, ZoneId};

pub(crate) fn crosses(leg: &Leg, id: LinkId) -> bool {
    leg.link().and_then(|link| link.placed).is_some_and(|placed| placed.id == id)
}

impl World {
    pub fn way_added(&mut self) {
        self.level.reshape();
        self.tell_agents(|agent, _, _| agent.way_opened());
    }

    pub fn change_link(&mut self, id: LinkId, change: impl FnOnce(&mut PlacedLink)) -> Result<()> {
        let link = self.level.overlay.links.get_mut(id)?;
        let before = (link.enabled, link.cost);
        change(link);
        if before == (link.enabled, link.cost) {
            return Ok(());
        }
        let has_opened = link.enabled && !before.0;
        self.level.overlay_changed(|layer, overlay| layer.link_changed(id, overlay));
        self.tell_agents(|agent, _, _| {
            agent.legs_closed(|leg| crosses(leg, id));
            if has_opened {
                agent.way_opened();
            }
        });
        Ok(())
    }

    pub fn change_obstacle(&mut self, id: ObstacleId, change: impl FnOnce(&mut Obstacle)) -> Result<()> {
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

    pub fn zone_changed(&mut self, id: ZoneId, old: Option<Zone>, new: Option<Zone>) {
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
            for zone in closing.filter(|_| profile.params.travel != Travel::Flies) {
                agent.way_closed(feet_in(kind, &zone, &profile.params).grow(-2.0 * EPSILON));
            }
        });
    }
}
