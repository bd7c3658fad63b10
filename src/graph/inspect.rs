//! Lists of what was baked, for drawing and checking a level.

use super::Graph;
use super::reports::{BakedLink, SpanPart};
use crate::base::error::Result;
use crate::base::ids::ProfileId;
use crate::space::Surface;

/// These are for tools and gizmos: they allocate, and list the whole level.
impl Graph {
    /// Everywhere that a profile can walk.
    pub fn spans(&self, profile: ProfileId) -> Result<Vec<SpanPart>> {
        let parts = self.query(profile, |view, _| view.span_parts())?.into_iter().map(|part| SpanPart {
            span: part.span,
            from: self.frame.outward(part.ends[0]),
            to: self.frame.outward(part.ends[1]),
            standable: part.standable,
            cost_factor: part.cost_factor,
            platform: if let Surface::Platform(id) = part.surface { Some(id) } else { None },
        });
        Ok(parts.collect())
    }

    /// Every connection between a profile's spans, generated or placed.
    pub fn links(&self, profile: ProfileId) -> Result<Vec<BakedLink>> {
        self.query(profile, |view, _| {
            let links = view.joints().map(|joint| {
                let mut points = Vec::new();
                match joint.link {
                    Some(link) => link.outline(|point| points.push(self.frame.outward(point))),
                    None => points.extend(joint.ends.map(|end| self.frame.outward(end))),
                }
                BakedLink {
                    kind: joint.link.map(|link| link.kind),
                    id: joint.link.and_then(|link| link.placed).map(|placed| placed.id),
                    from_span: joint.spans[0],
                    to_span: joint.spans[1],
                    cost: joint.cost,
                    points,
                }
            });
            links.collect()
        })
    }
}
