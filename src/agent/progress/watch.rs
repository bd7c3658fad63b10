//! Notices that a body does not move as it is told to.

use crate::agent::rules::Rules;
use crate::base::stored::stored;
use crate::geometry::{Vec3, move_towards};

/// The window slides in this many parts.
const PARTS: usize = 12;
/// Progress under this share of what the commands should have given is no progress.
const LEAST_SHARE: f64 = 0.25;
/// A body that goes backward this many times faster than it was told to go forward has been hit. That tells
/// nothing of what is in its way.
const KNOCK_RATIO: f64 = 1.25;
/// A knock is also at least this many metres a second faster than that.
const KNOCK_SPEED: f64 = 1.0;
/// A body that makes under this share of its speed is being turned aside.
const TURNED_ASIDE: f64 = 0.9;
/// If that leaves it within this many steps of one spot, it is only shuffling along a wall, whichever way each
/// command points.
const SHUFFLE_STEPS: f64 = 2.0;
/// Under this share of its speed it is not moving at all, and the window will tell.
const STILL_SHARE: f64 = 0.05;
/// A body that makes too little progress for this many seconds is not merely late or turning round.
const SLOWED_TIME: f64 = 0.075;
/// Slowing by less than this, in metres a second each second, is noise.
const LEAST_BRAKING: f64 = 0.2;

#[derive(Clone, Copy, Default)]
struct Part {
    seconds: f32,
    progress: f32,
    expected: f32,
}

stored! { struct Part { seconds, progress, expected } }

/// One step of commanded movement, and what came of it.
pub(in crate::agent) struct Sample {
    pub wanted: Vec3,
    /// Relative to the ground.
    pub displacement: Vec3,
    pub dt: f64,
    pub acceleration: f64,
}

/// What a watch makes of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::agent) enum Reading {
    Fine,
    Knocked,
    /// It cannot go this way.
    Stopped(Vec3),
}

#[derive(Clone, Default)]
pub(in crate::agent) struct Watch {
    /// A ring, in which `newest` is still being filled.
    parts: [Part; PARTS],
    newest: usize,
    /// The velocity that the commands should have given by now.
    expected: Vec3,
    /// The velocity that it really had in the last step.
    velocity: Vec3,
    /// The way that it has mostly been pressing.
    pressing: Vec3,
    /// Seconds for which it has been making too little progress.
    slowed_for: f64,
    has_tripped: bool,
    /// How long it has been turned aside near one spot.
    shuffle_time: f64,
    /// How far from that spot it is.
    shuffle_drift: Vec3,
}

stored! {
    struct Watch {
        parts, newest, expected, velocity, pressing, slowed_for, has_tripped, shuffle_time, shuffle_drift,
    }
    if |it| it.newest < PARTS
}

impl Watch {
    /// Takes up from a body's real velocity, after a time in which it was not watched.
    pub fn resume_from(&mut self, velocity: Vec3) {
        (self.expected, self.velocity) = (velocity, velocity);
    }

    /// Whether it made too little progress in each of its last few steps.
    pub fn is_slowed(&self) -> bool {
        self.slowed_for >= SLOWED_TIME
    }

    /// Whether it has found the body stopped since this was last taken.
    pub fn take_trip(&mut self) -> bool {
        std::mem::take(&mut self.has_tripped)
    }

    fn trip(&mut self, way: Vec3) -> Reading {
        let before = std::mem::replace(self, Self { has_tripped: true, ..Self::default() });
        Reading::Stopped(before.pressing.normalize_or(way))
    }

    /// After a knock or a stop it starts afresh.
    #[inline]
    pub fn record(&mut self, sample: &Sample, rules: &Rules) -> Reading {
        let Sample { wanted, displacement, dt, acceleration } = *sample;
        let (way, speed) = wanted.normalize_and_length();
        // A body that has been stopped no longer has its old speed to lose.
        self.expected = if acceleration.is_finite() {
            let lost = (self.velocity.dot(way).min(0.0) - self.expected.dot(way)).max(0.0);
            move_towards(self.expected + way * lost, wanted, acceleration * dt)
        } else {
            wanted
        };
        let (progress, expected) = (displacement.dot(way), self.expected.dot(way) * dt);
        if progress < expected.min(0.0) - (KNOCK_RATIO * speed + KNOCK_SPEED) * dt {
            *self = Self::default();
            self.resume_from(displacement / dt);
            return Reading::Knocked;
        }

        // A body that skids backward, ever more slowly, is doing as it is told.
        let skid = std::mem::replace(&mut self.velocity, displacement / dt).dot(way);
        if progress < 0.0 && progress / dt > skid + LEAST_BRAKING * dt {
            self.expected = self.velocity;
            return Reading::Fine;
        }

        let window = rules.progress_time;
        if self.parts[self.newest].seconds >= window / (PARTS - 2) as f32 {
            self.newest = (self.newest + 1) % PARTS;
            self.parts[self.newest] = Part::default();
        }
        self.parts[self.newest].add(Part {
            seconds: dt as f32,
            progress: progress as f32,
            expected: expected as f32,
        });
        self.pressing = self.pressing.lerp(way, (2.0 * dt / f64::from(window)).min(1.0));
        let is_slowed = progress < LEAST_SHARE * expected;
        self.slowed_for = if is_slowed { self.slowed_for + dt } else { 0.0 };
        let (seconds, drift) = (self.shuffle_time + dt, self.shuffle_drift + displacement);
        let is_sliding = || displacement.length() > STILL_SHARE * expected.abs();
        let is_shuffling = progress < TURNED_ASIDE * expected
            && is_sliding()
            && drift.length() <= SHUFFLE_STEPS * displacement.length();
        (self.shuffle_time, self.shuffle_drift) =
            if is_shuffling { (seconds, drift) } else { Default::default() };
        if is_shuffling && self.shuffle_time >= f64::from(window).max(4.0 * dt) {
            return self.trip(way);
        }
        if !is_slowed {
            return Reading::Fine;
        }

        let mut total = Part::default();
        for age in 0..PARTS {
            total.add(self.parts[(self.newest + PARTS - age) % PARTS]);
            // Sums of `f32` steps can fall a hair short of the window that they fill.
            if total.seconds >= 0.999 * window {
                let least = rules.progress_distance.min(LEAST_SHARE as f32 * total.expected);
                if total.expected > 0.0 && total.progress < least {
                    return self.trip(way);
                }
                break;
            }
        }
        Reading::Fine
    }
}

impl Part {
    fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.progress += other.progress;
        self.expected += other.expected;
    }
}
