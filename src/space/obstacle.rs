//! An obstacle, and when it carves a hole.

use super::Zone;
use crate::base::stored::stored;
use crate::geometry::{Rect, Vec3, Volume};

/// When an obstacle cuts a hole in a navigation mesh, so that routes go round it. At other times agents
/// only steer round it. In side view an obstacle always closes the ways through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carving {
    /// While it stands still.
    #[default]
    WhenStill,
    /// Always: the hole follows it.
    Always,
    /// Never.
    Never,
}

stored! { enum Carving { WhenStill, Always, Never } }

/// An obstacle that has not been moved for this many seconds has no velocity.
const VELOCITY_LASTS: f64 = 0.1;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub volume: Volume,
    pub velocity: Vec3,
    /// Whether it is a crate, and not a door.
    pub is_standable: bool,
    carving: Carving,
    /// Where it last came to, and how many seconds it has stayed near there. Infinite once it is at rest.
    anchor: (Volume, f64),
    /// Where its middle was when it was last seen to move, and how many seconds ago that was.
    seen: (Vec3, f64),
}

stored! { struct Obstacle { volume, velocity, is_standable, carving, anchor, seen } }

impl Obstacle {
    pub fn new(volume: Volume, carving: Carving, is_moving: bool) -> Self {
        let anchor = (volume, if is_moving { 0.0 } else { f64::INFINITY });
        Self {
            volume,
            velocity: Vec3::ZERO,
            is_standable: false,
            carving,
            anchor,
            seen: (volume.bounds.center(), 0.0),
        }
    }

    /// What is saved besides its volume: how it carves, where its hole is, and whether it is moving.
    pub fn parts(&self) -> (Carving, Volume, bool) {
        (self.carving, self.anchor.0, self.anchor.1.is_finite())
    }

    pub fn from_parts(volume: Volume, (carving, anchor, is_moving): (Carving, Volume, bool)) -> Self {
        Self { anchor: Self::new(anchor, carving, is_moving).anchor, ..Self::new(volume, carving, is_moving) }
    }

    pub fn hole(&self) -> Option<Zone> {
        let carves = match self.carving {
            Carving::WhenStill => self.anchor.1.is_infinite(),
            Carving::Always => true,
            Carving::Never => false,
        };
        (carves && !self.is_standable).then_some(Zone { volume: self.anchor.0, area: None })
    }

    /// The solid that a crate stands for.
    pub fn solid(&self) -> Option<Rect> {
        self.is_standable.then(|| self.anchor.0.bounds.flat())
    }

    /// Its hole stays as it is until it has gone `threshold` from there.
    pub fn move_to(&mut self, volume: Volume, threshold: f64) {
        self.volume = volume;
        if volume.distance_to(&self.anchor.0) >= threshold {
            self.anchor = (volume, 0.0);
        }
    }

    /// It comes to rest once it has stayed for `rest_time`.
    pub fn pass_time(&mut self, dt: f64, rest_time: f64) {
        self.anchor.1 += dt;
        if self.anchor.1.is_finite() && self.anchor.1 >= rest_time {
            self.anchor = (self.volume, f64::INFINITY);
        }
        // A game may move it less often than it steps.
        let (center, since) = (self.volume.bounds.center(), self.seen.1 + dt);
        if center != self.seen.0 || since > VELOCITY_LASTS {
            self.velocity = (center - self.seen.0) / since;
            self.seen = (center, 0.0);
        } else {
            self.seen.1 = since;
        }
    }
}
