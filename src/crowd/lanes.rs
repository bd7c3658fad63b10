//! Makes bodies keep to one side of a stream that is coming the other way, so that the two pass in lanes.
//! Without this, wide streams meet along their whole fronts and lock.

use glam::Vec2;

use super::neighbours::range;
use super::{Member, Scene};

/// Seconds between a body's looks ahead.
const INTERVAL: f64 = 0.27;
/// It looks into circles as large as the one that it finds its neighbours in, so many of their radii ahead.
const CIRCLES: [f32; 2] = [1.0, 3.0];
/// It looks over no more than this share of the walk that it has left.
const LOOK_SHARE: f32 = 0.7;
/// A body's speed across the way counts this much against its speed towards it, since a throng has no lanes.
const CROSSING: f32 = 2.0;
/// How many times a body counts that is straight ahead.
const CENTRED: f32 = 1.6;
/// The share of those circles that oncoming bodies cover when it begins to veer.
const LIGHT_TRAFFIC: f32 = 0.03;
/// The share when it veers the most.
const HEAVY_TRAFFIC: f32 = 0.2;
/// The tangent of the angle by which it then does.
const MOST_VEER: f32 = 0.6;

/// Which bodies look ahead in a step: a bit for each eighth of the slots.
#[derive(Clone, Copy)]
pub(super) struct Turns(u8);

impl Turns {
    /// For the step that ends at `clock`.
    pub fn new(clock: f64, dt: f64) -> Self {
        let [last, now] = [clock - dt, clock].map(|time| (time * 8.0 / INTERVAL) as u64);
        Self((last..now).take(8).fold(0, |turns, turn| turns | 1 << (turn % 8)))
    }

    pub fn has(self, member: &Member) -> bool {
        self.0 >> (member.slot % 8) & 1 == 1
    }
}

/// The tangent of the angle by which a member is to turn from its route.
#[inline(never)]
pub(super) fn veer(member: &Member, scene: &Scene) -> f32 {
    let Some((trip, way)) = member.trip().zip(member.wanted.try_normalize()) else { return 0.0 };
    let (radius, mut oncoming) = (range(member.radius, member.top_speed), 0.0);
    let aheads = CIRCLES.into_iter().map(|radii| radii * radius);
    for ahead in aheads.take_while(|&ahead| ahead < LOOK_SHARE * trip.free_walk) {
        scene.grid.each_disc(member.at + way * ahead, radius, |other| {
            let against = -other.wanted.dot(way) - CROSSING * other.wanted.perp_dot(way).abs();
            let aside = way.perp_dot(other.at - member.at);
            let is_hidden = || aside.abs() > other.clearance && scene.hides(other, way.perp() * -aside);
            if against > 0.0 && other.heights.overlap(member.heights) && !is_hidden() {
                // One that is off to the side counts less.
                oncoming += other.radius * other.radius * against * CENTRED * (1.0 - aside.abs() / radius);
            }
        });
    }
    let cover = oncoming / (CIRCLES.len() as f32 * radius * radius * member.top_speed);
    MOST_VEER * ((cover - LIGHT_TRAFFIC) / (HEAVY_TRAFFIC - LIGHT_TRAFFIC)).clamp(0.0, 1.0)
}

/// A velocity, turned by a veer.
#[inline]
pub(super) fn veered(wanted: Vec2, veer: f32) -> Vec2 {
    if veer == 0.0 { wanted } else { Vec2::new(1.0, veer).normalize().rotate(wanted) }
}
