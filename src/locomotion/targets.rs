//! What many agents share: targets and lists of waypoints.

use crate::base::ids::{AgentId, TargetId, WaypointsId};
use crate::base::slots::Slots;
use crate::base::stored::stored;
use crate::geometry::Vec3;

pub(crate) struct Target {
    pub position: Vec3,
    /// The agent that it follows, if the game does not move it.
    pub agent: Option<AgentId>,
}

stored! { struct Target { position, agent } }

#[derive(Default)]
pub(crate) struct Targets {
    pub points: Slots<TargetId, Target>,
    pub waypoints: Slots<WaypointsId, Vec<Vec3>>,
}

stored! { struct Targets { points, waypoints } }

impl Targets {
    /// None once the target is gone.
    pub fn position(&self, target: TargetId) -> Option<Vec3> {
        self.points.find(target).map(|target| target.position)
    }
}
