//! Brings a graph's points to the metres and the axes in which the program reports and draws them.

use glam::Vec3;
use surefoot::{AgentId, AgentStatus, Axes, Graph, GraphKind, GraphOptions, Point};

use crate::space::Space;

/// For a scenario's graph it changes nothing. A game's may be in pixels, or have another axis up.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub space: Space,
    axes: Axes,
    units_per_metre: f32,
}

impl Lens {
    pub fn of(graph: &Graph) -> Self {
        let GraphOptions { kind, axes, units_per_metre, .. } = *graph.options();
        let space = match (kind, axes) {
            (GraphKind::Side, _) => Space::Side,
            (GraphKind::TopDown, Axes::YUp) => Space::TopDownXz,
            (GraphKind::TopDown, _) => Space::TopDownXy,
            _ => Space::Mesh,
        };
        Self { space, axes, units_per_metre }
    }

    /// It only turns, so what faces up still does.
    pub fn direction(self, [x, y, z]: Point) -> Vec3 {
        match self.axes {
            Axes::YDown => Vec3::new(x, 0.0 - y, 0.0 - z),
            Axes::ZUp if self.space != Space::TopDownXy => Vec3::new(x, z, 0.0 - y),
            _ => Vec3::new(x, y, z),
        }
    }

    pub fn point(self, point: Point) -> Vec3 {
        self.direction(point) / self.units_per_metre
    }

    pub fn points(self, points: &[Point]) -> Vec<Vec3> {
        points.iter().map(|&point| self.point(point)).collect()
    }

    pub fn metres(self, units: f32) -> f32 {
        units / self.units_per_metre
    }

    /// An agent's status, with the points that are shown of it and its gravity brought over.
    pub fn status(self, graph: &Graph, agent: AgentId) -> surefoot::Result<AgentStatus> {
        let mut status = graph.agent_status(agent)?;
        let ends = status.link.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
        let points =
            [&mut status.position].into_iter().chain(&mut status.goal).chain(&mut status.closest_reachable);
        for point in points.chain(ends) {
            *point = self.point(*point).into();
        }
        status.gravity = self.metres(status.gravity);
        Ok(status)
    }
}
