//! Picks the velocity nearest to the wanted one that misses a body's neighbours, by optimal reciprocal
//! collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
//!
//! It differs in one thing: a body on course to hit another always steps aside, and never only slows. Two
//! that meet exactly head on both step the same way, so no symmetry can lock them.

use super::{Limit, Member, Role};
use crate::geometry::{Interval, Vec2};

/// How many seconds ahead a collision is heeded.
const HORIZON: f64 = 1.0;
/// The gap, in metres, that a body tries to leave.
const ELBOW_ROOM: f64 = 0.04;
/// A body that is held back presses on with up to this share of the speed that it has lost.
const PRESSURE: f64 = 0.35;
/// It also bears aside, by up to this much for each metre forward. All bear the same way, and so form lanes.
const BEARING: f64 = 0.5;
/// Room for a body's walls and neighbours.
const MOST_LIMITS: usize = 12;

pub(super) fn dodge<'a>(
    member: &Member,
    others: impl Iterator<Item = &'a Member> + Clone,
    walls: &[Limit],
    dt: f64,
) -> Vec2 {
    if member.role != Role::Moving {
        return member.wanted;
    }
    let meets_traffic = others.clone().any(|other| {
        other.role == Role::Moving && other.wanted.dot(member.wanted) < 0.0 && !member.shares_claim(other)
    });
    let bearing = if meets_traffic { BEARING * member.urgency } else { 0.0 };
    let wanted = Vec2::new(1.0, -bearing).normalize().rotate(member.wanted);

    let (mut limits, mut count, mut velocity) = ([Limit::default(); MOST_LIMITS], 0, wanted);
    let avoided = others.filter(|other| !member.is_kept_out_by(other));
    for limit in walls.iter().copied().chain(avoided.map(|other| limit(member, other, dt))) {
        if velocity.dot(limit.normal) > limit.speed {
            // Nearer neighbours came first, so one that cannot be missed as well is left for later.
            let Some(best) = best_on(limit, &limits[..count], wanted, member.top_speed) else { continue };
            velocity = best;
        }
        limits[count] = limit;
        count += 1;
    }
    velocity + (wanted - velocity) * (PRESSURE * member.urgency)
}

/// What a body must keep to in order to do its share of missing another.
fn limit(member: &Member, other: &Member, dt: f64) -> Limit {
    // Halfway to the wanted velocity, so that bodies that stand still can tell that they will collide.
    let intent = |member: &Member| member.velocity.midpoint(member.wanted);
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

/// The velocity on the edge of one limit that keeps to the others and is nearest to the wanted one.
fn best_on(limit: Limit, others: &[Limit], wanted: Vec2, top_speed: f64) -> Option<Vec2> {
    let (foot, along) = (limit.normal * limit.speed, limit.normal.perp());
    let spare = top_speed * top_speed - limit.speed * limit.speed;
    let within = |range: Interval, other: &Limit| {
        range.and(
            Interval::new(f64::NEG_INFINITY, other.speed + 1e-9)
                .times(foot.dot(other.normal), along.dot(other.normal)),
        )
    };
    let range = others
        .iter()
        .fold(Interval::point(0.0).grow((spare >= 0.0).then(|| spare.sqrt())?), within)
        .non_empty()?;
    Some(foot + along * range.clamp(wanted.dot(along)))
}
