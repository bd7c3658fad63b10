//! A route as a game reads it.

use crate::base::Point;
use crate::base::terms::LinkKind;
use crate::geometry::frame::Frame;
use crate::geometry::{EPSILON, Vec3};
use crate::space::{Leg, Spot};

/// A walk of fewer metres than this gets no point of its own.
const SHORTEST_WALK: f64 = 100.0 * EPSILON;

/// Whether a [`Path`] gets to its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathKind {
    /// There is no path: the start is not near any surface, or the agent has no route.
    #[default]
    None,
    /// It ends at the goal.
    Complete,
    /// It ends at the reachable point closest to the goal.
    Partial,
}

/// One point of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathPoint {
    /// The middle of the feet.
    pub position: Point,
    /// The link that leads here from the point before, or none for a walk.
    pub link_kind: Option<LinkKind>,
}

/// A route, as points. Use one again and again, and queries allocate nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets to its goal.
    pub kind: PathKind,
    /// Seconds of travel at the profile's speeds, times the profile's multipliers.
    pub cost: f32,
    /// The start, each corner and end of a link, and the end.
    pub points: Vec<PathPoint>,
}

impl Path {
    /// A link to or from a platform is shown where that platform will stop.
    pub(super) fn write(
        &mut self,
        kind: PathKind,
        cost: f64,
        start: Option<Vec3>,
        legs: &[Leg],
        world: impl Fn(Spot) -> Vec3,
        frame: &Frame,
    ) {
        (self.kind, self.cost) = (kind, cost as f32);
        self.points.clear();
        let Some(mut last) = start else { return };
        self.points.push(PathPoint { position: frame.outward(last), link_kind: None });
        let end_of_link = |leg: &Leg, end: usize| leg.link().map(|link| link.ends[end] + leg.shift());
        for (index, leg) in legs.iter().enumerate() {
            let next_start = || legs.get(index + 1).and_then(|next| end_of_link(next, 0));
            let position = end_of_link(leg, 1).or_else(next_start).unwrap_or_else(|| world(leg.to));
            let link_kind = leg.link().map(|link| link.kind);
            if link_kind.is_some() || position.distance_squared(last) > SHORTEST_WALK * SHORTEST_WALK {
                self.points.push(PathPoint { position: frame.outward(position), link_kind });
                last = position;
            }
        }
    }
}
