//! Lists of what was baked, for drawing and checking a level.

use super::Graph;
use super::reports::{BakedLink, SpanPart};
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::geometry::Vec3;
use crate::geometry::frame::GraphKind;
use crate::level::View;
use crate::space::Link;

/// These are for tools and gizmos: they allocate, and list the whole level.
impl Graph {
    /// Everywhere that a profile can walk in side view.
    pub fn spans(&self, profile: ProfileId) -> Result<Vec<SpanPart>> {
        self.require(&[GraphKind::Side], "spans")?;
        let parts =
            self.query(
                profile,
                |view, _| if let View::Side(view) = view { view.span_parts() } else { Vec::new() },
            )?;
        let parts = parts.into_iter().map(|part| SpanPart {
            span: part.span,
            from: self.frame.outward(part.ends[0]),
            to: self.frame.outward(part.ends[1]),
            standable: part.standable,
            cost_factor: part.cost_factor,
            platform: part.surface.platform(),
        });
        Ok(parts.collect())
    }

    /// Every link of a profile, generated or placed, and in side view every other connection between spans.
    pub fn links(&self, profile: ProfileId) -> Result<Vec<BakedLink>> {
        self.query(profile, |view, _| match view {
            View::Side(view) => view
                .joints()
                .into_iter()
                .map(|joint| self.baked_link(joint.link, joint.ends, joint.spans.map(Some), joint.cost))
                .collect(),
            View::Mesh(view) => view
                .links()
                .into_iter()
                .map(|(link, islands, cost)| self.baked_link(Some(link), link.ends, islands, cost))
                .collect(),
            View::Air(_) => Vec::new(),
        })
    }

    fn baked_link(
        &self,
        link: Option<&Link>,
        ends: [Vec3; 2],
        [from_floor, to_floor]: [Option<u32>; 2],
        cost: f32,
    ) -> BakedLink {
        let mut points = Vec::new();
        match link {
            Some(link) => link.outline(|point| points.push(self.frame.outward(point))),
            None => points.extend(ends.map(|end| self.frame.outward(end))),
        }
        let id = link.and_then(|link| link.id());
        BakedLink { kind: link.map(|link| link.kind), id, from_floor, to_floor, cost, points }
    }
}
