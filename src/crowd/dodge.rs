//! Picks the velocity nearest to the wanted one that misses a body's neighbours, by optimal reciprocal
//! collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
//!
//! It differs in one thing: a body on course to hit another always steps aside, and never only slows. Two
//! that meet exactly head on both step the same way, so no symmetry can lock them.

use super::limit::{Limit, best};
use super::{Member, Role};
use crate::geometry::Vec2;

/// How many seconds ahead a collision is heeded.
const HORIZON: f64 = 1.0;
/// The gap, in metres, that a body tries to leave.
const ELBOW_ROOM: f64 = 0.06;
/// A body that is held back presses on with up to this share of the speed that it has lost.
const PRESSURE: f64 = 0.35;

pub(super) fn dodge<'a>(member: &Member, others: impl Iterator<Item = &'a Member> + Clone, dt: f64) -> Vec2 {
    if matches!(member.role, Role::Resting | Role::Fixed) || member.shove.is_some() {
        return member.wanted;
    }
    let wanted = member.wanted;
    let avoided = others.filter(|other| !member.is_kept_out_by(other)).map(|other| limit(member, other, dt));
    let velocity = best(wanted, member.top_speed, member.walls.iter().chain(avoided));
    velocity + (wanted - velocity) * (PRESSURE * member.urgency)
}

/// What a body must keep to in order to do its share of missing another.
fn limit(member: &Member, other: &Member, dt: f64) -> Limit {
    // Halfway to the wanted velocity, so that bodies that stand still can tell that they will collide. One that
    // is held back will not be getting its way.
    let intent = |member: &Member| member.velocity.lerp(member.wanted, 0.5 * (1.0 - member.urgency));
    let (offset, closing) = (other.at - member.at, intent(member) - intent(other));
    let (reach, horizon) = (member.radius + other.radius + ELBOW_ROOM, member.time_left.max(dt).min(HORIZON));
    let (distance_squared, from_tip) = (offset.length_squared(), closing - offset / horizon);

    // The normal points into the velocities that collide, and `excess` is how far into them `closing` is.
    let ahead = from_tip.dot(offset);
    let (normal, excess) = if distance_squared <= reach * reach {
        let normal = member.way_to(other);
        (normal, closing.dot(normal))
    } else if ahead < 0.0
        && ahead * ahead > reach * reach * from_tip.length_squared()
        && from_tip.length() * horizon > reach
    {
        let (outward, length) = from_tip.normalize_and_length();
        (-outward, reach / horizon - length)
    } else {
        let side = if offset.perp_dot(closing) > 1e-9 { 1.0 } else { -1.0 };
        let tangent = Vec2::new((distance_squared - reach * reach).sqrt(), side * reach).rotate(offset)
            / distance_squared;
        let normal = -side * tangent.perp();
        (normal, closing.dot(normal))
    };
    Limit { normal, speed: intent(member).dot(normal) - member.share(other) * excess }
}
