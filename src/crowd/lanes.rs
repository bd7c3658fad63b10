//! Makes bodies keep to one side of a stream that is coming the other way, so that the two pass in lanes.
//! Without this, wide streams meet along their whole fronts and lock.

use super::Member;
use super::neighbours::{Grid, range};
use crate::geometry::{Rect, Vec2};

/// A body looks ahead once in this many steps.
pub(super) const STEPS_TO_A_LOOK: usize = 8;
/// It looks into this many squares, each as wide as it looks for neighbours.
const SQUARES: usize = 4;
/// It looks over no more than this share of its leeway.
const LEEWAY_SHARE: f64 = 0.7;
/// The share of those squares that oncoming bodies cover when it begins to veer.
const LIGHT_TRAFFIC: f64 = 0.03;
/// The share when it veers the most.
const HEAVY_TRAFFIC: f64 = 0.2;
/// The tangent of the angle by which it then does.
const MOST_VEER: f64 = 0.6;

/// The tangent of the angle by which a member is to turn from its route.
pub(super) fn veer(member: &Member, members: &[Member], grid: &Grid) -> f64 {
    let Some(way) = member.wanted.try_normalize() else { return 0.0 };
    let (width, mut oncoming) = (range(member.radius, member.top_speed), 0.0);
    for square in 1..=SQUARES.min((member.leeway * LEEWAY_SHARE / width) as usize) {
        let spot = member.at + way * (width * square as f64);
        for other in grid.members_in(Rect::point(spot).grow(width / 2.0)).map(|index| &members[index]) {
            let against = -other.wanted.dot(way);
            if against > 0.0 && other.heights.is_entered_by(member.heights) {
                oncoming += std::f64::consts::PI * other.radius * other.radius * against / other.top_speed;
            }
        }
    }
    let cover = oncoming / (SQUARES as f64 * width * width);
    MOST_VEER * ((cover - LIGHT_TRAFFIC) / (HEAVY_TRAFFIC - LIGHT_TRAFFIC)).clamp(0.0, 1.0)
}

/// A velocity, turned by a veer.
pub(super) fn veered(wanted: Vec2, veer: f64) -> Vec2 {
    if veer == 0.0 { wanted } else { Vec2::new(1.0, veer).normalize().rotate(wanted) }
}
