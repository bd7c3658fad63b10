//! Takes a body through the corners of a climb.

use super::Verdict;
use crate::agent::body::Forecast;
use crate::agent::context::tolerance;
use crate::base::stored::stored;
use crate::geometry::Vec3;

/// A corner is reached within this many metres.
const AT_CORNER: f64 = 0.01;
/// The floor at the start is reached again within this many metres.
const AT_START: f64 = 0.06;
/// A body this many metres from its climb has been knocked off it.
const OFF_THE_LADDER: f64 = 0.75;

#[derive(Clone, Copy)]
pub(super) enum Climb {
    /// Bound for this point of the climb.
    Onward(usize),
    /// Blocked, and bound back for this point.
    Back(usize),
    /// At the end, for the one step that brings the body to rest.
    Dismount,
}

stored! { enum Climb { Onward(it), Back(it), Dismount } }

impl Climb {
    pub fn observe(&mut self, points: &[Vec3], body: &Forecast, is_stopped: bool) -> Option<Verdict> {
        let (from, next) = match *self {
            Self::Onward(next) => (points[next - 1], next),
            Self::Back(next) => (points[next + 1], next),
            Self::Dismount => return Some(Verdict::Crossed),
        };
        let to = points[next];
        let along = ((body.position - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        if body.position.distance(from.lerp(to, along)) > OFF_THE_LADDER {
            return Some(Verdict::Abandoned);
        }
        // A body that eases is let coast the last of the way, but must not start the next part until it is clear.
        let near = tolerance(if next == 0 { AT_START } else { AT_CORNER }, to);
        let is_there = body.position.distance(to) <= near
            || (body.position.distance(to) <= 3.0 * near
                && (body.position + body.climb_coast()).distance(to) <= near);
        *self = match *self {
            Self::Onward(_) if is_stopped => Self::Back(next - 1),
            // The last point is on the floor, just under the one before, and gravity does that part.
            Self::Onward(_) if is_there && next + 2 >= points.len() => Self::Dismount,
            Self::Onward(_) if is_there => Self::Onward(next + 1),
            Self::Back(_) if is_stopped || (is_there && next == 0) => return Some(Verdict::Failed),
            Self::Back(_) if is_there => Self::Back(next - 1),
            same => same,
        };
        None
    }

    pub fn velocity(self, points: &[Vec3], body: &Forecast, top_speed: f64) -> Vec3 {
        let (Self::Onward(next) | Self::Back(next)) = self else { return Vec3::ZERO };
        let (gap, coast) = (points[next] - body.position, body.climb_coast());
        let left = gap - coast;
        // It never pulls back against its own coasting, which would swing a body that turns out not to coast.
        let left = if left.dot(gap) < 0.0 { left.reject_from(gap) } else { left };
        (left / body.step).clamp_length_max(top_speed)
    }
}
