//! Half planes of velocity, and the best velocity inside them.

use std::ops::Deref;

use glam::Vec2;

/// Room for the walls and landings that a body could come to in a step.
pub(super) const MOST_WALLS: usize = 4;
/// A velocity may break a limit by this many metres a second, which is rounding.
const ROUNDING: f32 = 1e-5;

/// A velocity may go no faster than `speed` along `normal`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limit {
    pub normal: Vec2,
    pub speed: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<const MOST: usize> {
    limits: [Limit; MOST],
    count: u8,
}

impl<const MOST: usize> Default for Limits<MOST> {
    fn default() -> Self {
        Self { limits: [Limit::default(); MOST], count: 0 }
    }
}

impl<const MOST: usize> Limits<MOST> {
    /// It keeps as many as there is room for.
    #[inline]
    pub fn add(&mut self, limit: Limit) {
        if let Some(free) = self.limits.get_mut(usize::from(self.count)) {
            (*free, self.count) = (limit, self.count + 1);
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }
}

impl<const MOST: usize> Deref for Limits<MOST> {
    type Target = [Limit];

    #[inline]
    fn deref(&self) -> &[Limit] {
        &self.limits[..self.count.into()]
    }
}

/// The velocity nearest to `wanted` that keeps to the limits. Rounding may leave none, where there is just one.
#[inline]
pub(super) fn best(wanted: Vec2, top_speed: f32, limits: &[Limit]) -> Option<Vec2> {
    let mut velocity = wanted;
    for (index, &limit) in limits.iter().enumerate() {
        if velocity.dot(limit.normal) > limit.speed {
            velocity = best_on(limit, &limits[..index], wanted, top_speed)?;
        }
    }
    Some(velocity)
}

/// The same, on the edge of one limit.
fn best_on(limit: Limit, others: &[Limit], wanted: Vec2, top_speed: f32) -> Option<Vec2> {
    let (foot, along) = (limit.normal * limit.speed, limit.normal.perp());
    let spare = Some(top_speed * top_speed - limit.speed * limit.speed).filter(|&spare| spare >= 0.0)?;
    let (mut least, mut most) = (-spare.sqrt(), spare.sqrt());
    for other in others {
        let (room, rate) = (other.speed + ROUNDING - foot.dot(other.normal), along.dot(other.normal));
        match () {
            () if rate > 0.0 => most = most.min(room / rate),
            () if rate < 0.0 => least = least.max(room / rate),
            () if room < 0.0 => return None,
            () => {}
        }
    }
    (least <= most).then(|| foot + along * wanted.dot(along).clamp(least, most))
}
