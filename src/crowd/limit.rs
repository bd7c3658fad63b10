//! Half planes of velocity, and the best velocity inside them.

use crate::geometry::{Interval, Vec2};

/// Room for a body's walls and neighbours.
const MOST: usize = 12;

/// A velocity may go no faster than `speed` along `normal`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limit {
    pub normal: Vec2,
    pub speed: f64,
}

/// Those of the walls and landings that a body could come to in this step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    limits: [Limit; 4],
    count: usize,
}

impl Limits {
    /// It keeps as many as there is room for.
    pub fn add(&mut self, limit: Limit) {
        if let Some(free) = self.limits.get_mut(self.count) {
            (*free, self.count) = (limit, self.count + 1);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Limit> + Clone {
        self.limits[..self.count].iter().copied()
    }
}

/// The velocity nearest to `wanted` that keeps to the limits. One that cannot be kept as well as those before
/// it is passed over.
#[inline]
pub(super) fn best(wanted: Vec2, top_speed: f64, limits: impl Iterator<Item = Limit> + Clone) -> Vec2 {
    let is_allowed = limits.clone().all(|limit| wanted.dot(limit.normal) <= limit.speed);
    if is_allowed { wanted } else { nearest_allowed(wanted, top_speed, limits) }
}

fn nearest_allowed(wanted: Vec2, top_speed: f64, limits: impl Iterator<Item = Limit>) -> Vec2 {
    let (mut kept, mut count, mut velocity) = ([Limit::default(); MOST], 0, wanted);
    for limit in limits {
        if velocity.dot(limit.normal) > limit.speed {
            let Some(best) = best_on(limit, &kept[..count], wanted, top_speed) else { continue };
            velocity = best;
        }
        kept[count] = limit;
        count += 1;
    }
    velocity
}

/// The same, on the edge of one limit.
fn best_on(limit: Limit, others: &[Limit], wanted: Vec2, top_speed: f64) -> Option<Vec2> {
    let (foot, along) = (limit.normal * limit.speed, limit.normal.perp());
    let spare = Some(top_speed * top_speed - limit.speed * limit.speed).filter(|&spare| spare >= 0.0)?;
    let within = |range: Interval, other: &Limit| {
        range.and(
            Interval::new(f64::NEG_INFINITY, other.speed + 1e-9)
                .times(foot.dot(other.normal), along.dot(other.normal)),
        )
    };
    let range = others.iter().fold(Interval::point(0.0).grow(spare.sqrt()), within).non_empty()?;
    Some(foot + along * range.clamp(wanted.dot(along)))
}
