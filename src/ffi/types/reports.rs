//! The results of queries: paths, goals and what was baked.

use super::mirror::or_zero;
use super::*;
use crate::{BakedLink, NearestGoal, Path, PathPoint, Point, SpanPart};

/// What is known of a path besides its points.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootPath {
    /// How many points it has: the start, each corner and end of a link, and the end.
    pub point_count: u32,
    /// Whether it gets to its goal.
    pub kind: SurefootPathKind,
    /// Seconds of travel at the profile's speeds, times the profile's multipliers.
    pub cost: f32,
}

impl From<&Path> for SurefootPath {
    fn from(path: &Path) -> Self {
        Self { point_count: path.points.len() as u32, kind: path.kind.into(), cost: path.cost }
    }
}

/// One point of a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootPathPoint {
    /// The middle of the feet.
    pub position: SurefootVec3,
    /// The link that leads here from the point before; none for a walk.
    pub link_kind: SurefootLinkKind,
}

impl From<&PathPoint> for SurefootPathPoint {
    fn from(point: &PathPoint) -> Self {
        Self { position: point.position.into(), link_kind: or_zero(point.link_kind) }
    }
}

/// The cheapest of several goals. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootNearestGoal {
    /// Its place in the list.
    pub index: u32,
    /// The cost of the path to it.
    pub cost: f32,
}

impl From<NearestGoal> for SurefootNearestGoal {
    fn from(goal: NearestGoal) -> Self {
        Self { index: goal.index as u32, cost: goal.cost }
    }
}

/// A box. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootBounds {
    /// The corner with the least coordinates.
    pub min: SurefootVec3,
    /// The corner with the greatest.
    pub max: SurefootVec3,
}

impl From<(Point, Point)> for SurefootBounds {
    fn from((min, max): (Point, Point)) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

/// A straight part of a span, for drawing and checking a bake.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootSpanPart {
    /// The moving platform that it lies on, or null.
    pub platform: SurefootPlatform,
    /// The span: an unbroken walk. Its parts are listed in order. The number lasts until the next edit.
    pub span: u32,
    /// Where the middle of the feet is at its start.
    pub from: SurefootVec3,
    /// The same at its end.
    pub to: SurefootVec3,
    /// Whether an agent may stop here. It may not where only the edge of its body is held up.
    pub standable: SurefootBool,
    /// Multiplies the cost of walking here. Infinite where an obstacle or a banned area closes it.
    pub cost_factor: f32,
    /// Zero.
    pub reserved: u32,
}

impl From<SpanPart> for SurefootSpanPart {
    fn from(part: SpanPart) -> Self {
        Self {
            platform: part.platform.into(),
            span: part.span,
            from: part.from.into(),
            to: part.to.into(),
            standable: part.standable.into(),
            cost_factor: part.cost_factor,
            reserved: 0,
        }
    }
}

/// A straight part of a one-way connection between spans or islands, for drawing and checking a bake.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootLinkPart {
    /// The link, if it was placed by hand.
    pub link: SurefootLink,
    /// The connection. Its parts are listed in order. The number lasts until the next edit.
    pub connection: u32,
    /// Of what kind; none where one span simply runs onto another.
    pub kind: SurefootLinkKind,
    /// Where the middle of the feet is at the start of this part.
    pub from: SurefootVec3,
    /// The same at its end.
    pub to: SurefootVec3,
    /// The span that the connection leaves. On a mesh it is the island, or `UINT32_MAX` while that end is
    /// closed.
    pub from_floor: u32,
    /// The same for where it leads.
    pub to_floor: u32,
    /// What crossing all of it costs now. Infinite while it is switched off or closed.
    pub cost: f32,
    /// Zero.
    pub reserved: u32,
}

/// Cuts links into parts, so that they fit one flat array.
pub(in crate::ffi) fn link_parts(links: &[BakedLink]) -> Vec<SurefootLinkPart> {
    let parts = links.iter().zip(0..).flat_map(|(link, connection)| {
        link.points.windows(2).map(move |ends| SurefootLinkPart {
            link: link.id.into(),
            connection,
            kind: or_zero(link.kind),
            from: ends[0].into(),
            to: ends[1].into(),
            from_floor: link.from_floor.unwrap_or(u32::MAX),
            to_floor: link.to_floor.unwrap_or(u32::MAX),
            cost: link.cost,
            reserved: 0,
        })
    });
    parts.collect()
}
