//! Makes bodies keep to one side of a stream that is coming the other way, so that the two pass in lanes.
//! Without this, wide streams meet along their whole fronts and lock.

use std::f64::consts::PI;

use super::neighbours::range;
use super::{Member, Scene};
use crate::geometry::{Rect, Vec2, nearest_on};

/// A body looks ahead once in this many steps.
pub(super) const STEPS_TO_A_LOOK: u32 = 8;
/// It looks into this many squares, each as wide as it looks for neighbours.
const SQUARES: usize = 4;
/// It looks over no more than this share of the walk that it has left.
const LOOK_SHARE: f64 = 0.7;
/// A body's speed across the way counts this much against its speed towards it, since a throng has no lanes.
const CROSSING: f64 = 0.7;
/// The share of those squares that oncoming bodies cover when it begins to veer.
const LIGHT_TRAFFIC: f64 = 0.03;
/// The share when it veers the most.
const HEAVY_TRAFFIC: f64 = 0.2;
/// The tangent of the angle by which it then does.
const MOST_VEER: f64 = 0.6;

/// The route that a body looks along.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookout {
    /// Its next corners. The last is repeated if it has fewer.
    pub corners: [Vec2; 3],
    /// The metres that it has left to walk before it turns back, starts a link or stops.
    pub walk: f64,
}

/// The tangent of the angle by which a member is to turn from its route.
pub(super) fn veer(member: &Member, lookout: &Lookout, scene: &Scene) -> f64 {
    let (width, mut oncoming) = (range(member.radius, member.top_speed), 0.0);
    let mut squares = SQUARES.min((lookout.walk * LOOK_SHARE / width) as usize);
    // The next square is `ahead` metres on from `from`.
    let (mut from, mut ahead) = (member.at, width);
    for corner in lookout.corners {
        let (way, length) = (corner - from).normalize_and_length();
        while ahead < length && squares > 0 {
            let area = Rect::point(from + way * ahead).grow(width / 2.0);
            for other in scene.grid.members_in(area).map(|index| &scene.members[index]) {
                let against = -other.wanted.dot(way) - CROSSING * other.wanted.perp_dot(way).abs();
                if against > 0.0
                    && other.heights.is_entered_by(member.heights)
                    && !scene.hides(other, nearest_on(from, corner, other.at))
                {
                    oncoming += PI * other.radius * other.radius * against / other.top_speed;
                }
            }
            (ahead, squares) = (ahead + width, squares - 1);
        }
        (from, ahead) = (corner, ahead - length);
    }
    let cover = oncoming / (SQUARES as f64 * width * width);
    MOST_VEER * ((cover - LIGHT_TRAFFIC) / (HEAVY_TRAFFIC - LIGHT_TRAFFIC)).clamp(0.0, 1.0)
}

/// A velocity, turned by a veer.
pub(super) fn veered(wanted: Vec2, veer: f64) -> Vec2 {
    if veer == 0.0 { wanted } else { Vec2::new(1.0, veer).normalize().rotate(wanted) }
}
