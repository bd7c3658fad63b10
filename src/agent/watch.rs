//! Notices that a body does not move as it is told to.

use super::Rules;
use crate::geometry::{Vec3, move_towards};

/// The window slides in this many parts.
const PARTS: usize = 12;
/// Progress under this share of what the commands should have given is no progress.
const LEAST_SHARE: f64 = 0.25;
/// A body that goes backward this many times faster than it was told to go forward, and this many
/// metres a second besides, has been hit. That tells nothing of what is in its way.
const KNOCK_BACK: (f64, f64) = (1.25, 1.0);
/// A body that makes under this share of its speed is being turned aside. If that leaves it within the second
/// figure's steps of one spot, it is only shuffling along a wall, whichever way each command points.
/// Under the third figure's share of its speed, it is not moving at all, and the window will tell.
const SHUFFLING: (f64, f64, f64) = (0.9, 2.0, 0.05);
/// Slowing by less than this, in metres a second each second, is noise.
const LEAST_BRAKING: f64 = 0.2;

#[derive(Clone, Copy, Default)]
struct Part {
    seconds: f32,
    progress: f32,
    expected: f32,
}

/// One step of commanded movement, and what came of it.
pub(super) struct Sample {
    pub wanted: Vec3,
    /// Relative to the ground.
    pub displacement: Vec3,
    pub dt: f64,
    pub acceleration: f64,
}

#[derive(Default)]
pub(super) struct Watch {
    /// A ring, in which `newest` is still being filled.
    parts: [Part; PARTS],
    newest: usize,
    /// The velocity that the commands should have given by now.
    expected: Vec3,
    /// The velocity that it really had in the last step.
    velocity: Vec3,
    /// The way that it has mostly been pressing.
    pressing: Vec3,
    is_slowed: bool,
    /// The metres that it has gone since then.
    free_run: f64,
    /// How long it has been turned aside near one spot, and how far from there it is.
    shuffle: (f64, Vec3),
}

impl Watch {
    /// Takes up from a body's real velocity, after a time in which it was not watched.
    pub fn resume_from(&mut self, velocity: Vec3) {
        (self.expected, self.velocity) = (velocity, velocity);
    }

    /// Whether it made too little progress in its last step.
    pub fn is_slowed(&self) -> bool {
        self.is_slowed
    }

    /// Whether it has just gone so far that steps like the last could add nothing to what the watch knows.
    pub fn is_brisk(&self, rules: &Rules) -> bool {
        self.free_run >= 2.0 * f64::from(rules.progress_distance)
    }

    /// Gives the way in which the body is blocked, if it is, and then starts afresh.
    pub fn record(&mut self, sample: &Sample, rules: &Rules) -> Option<Vec3> {
        let Sample { wanted, displacement, dt, acceleration } = *sample;
        let (way, speed) = wanted.normalize_and_length();
        // A body that has been stopped no longer has its old speed to lose.
        self.expected += way * (self.velocity.dot(way).min(0.0) - self.expected.dot(way)).max(0.0);
        self.expected = move_towards(self.expected, wanted, acceleration * dt);
        let (progress, expected) = (displacement.dot(way), self.expected.dot(way) * dt);
        if progress < expected.min(0.0) - (KNOCK_BACK.0 * speed + KNOCK_BACK.1) * dt {
            *self = Self::default();
            self.resume_from(displacement / dt);
            return None;
        }

        // A body that skids backward, ever more slowly, is doing as it is told.
        let skid = std::mem::replace(&mut self.velocity, displacement / dt).dot(way);
        if progress < 0.0 && progress / dt > skid + LEAST_BRAKING * dt {
            self.expected = self.velocity;
            return None;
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
        self.is_slowed = progress < LEAST_SHARE * expected;
        self.free_run = if self.is_slowed { 0.0 } else { self.free_run + progress };
        let (seconds, drift) = (self.shuffle.0 + dt, self.shuffle.1 + displacement);
        let reach = SHUFFLING.1 * displacement.length();
        let is_sliding = displacement.length() > SHUFFLING.2 * expected.abs();
        let is_shuffling = is_sliding && progress < SHUFFLING.0 * expected && drift.length() <= reach;
        self.shuffle = if is_shuffling { (seconds, drift) } else { Default::default() };
        if self.shuffle.0 >= f64::from(window).max(4.0 * dt) {
            return Some(std::mem::take(self).pressing.normalize_or(way));
        }
        if !self.is_slowed {
            return None;
        }

        let mut total = Part::default();
        for age in 0..PARTS {
            total.add(self.parts[(self.newest + PARTS - age) % PARTS]);
            // Sums of `f32` steps can fall a hair short of the window that they fill.
            if total.seconds >= 0.999 * window {
                let least = rules.progress_distance.min(LEAST_SHARE as f32 * total.expected);
                let is_blocked = total.expected > 0.0 && total.progress < least;
                return is_blocked.then(|| std::mem::take(self).pressing.normalize_or(way));
            }
        }
        None
    }
}

impl Part {
    fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.progress += other.progress;
        self.expected += other.expected;
    }
}
