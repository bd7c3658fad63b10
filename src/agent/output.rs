//! What an agent has been telling the game: its last command, the stop signal, and its facing.

use std::f64::consts::PI;

use super::steering::Steering;
use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::geometry::{Vec2, Vec3, from_above, heading, lift};

/// In the air or in a crowd it turns only to face a speed above this, in metres a second, and not each small
/// correction.
const TURNING_SPEED: f64 = 0.5;

#[derive(Clone)]
pub(super) struct Output {
    last: Steering,
    /// The seconds that the last command was for.
    dt: f64,
    /// Whether it has been driving, and so owes the game a stop signal.
    owes_stop: bool,
    /// Whether it has been forced to let go, and has had no move since.
    is_released: bool,
    facing: Vec3,
    /// The way that it is turning to face.
    aim: Vec3,
}

stored! { struct Output { last, dt, owes_stop, is_released, facing, aim } }

impl Default for Output {
    fn default() -> Self {
        let last = Steering::released(Activity::Idle);
        Self { last, dt: 0.0, owes_stop: false, is_released: false, facing: Vec3::X, aim: Vec3::X }
    }
}

impl Output {
    pub fn last(&self) -> &Steering {
        &self.last
    }

    pub fn dt(&self) -> f64 {
        self.dt
    }

    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    pub fn is_released(&self) -> bool {
        self.is_released
    }

    pub fn set_released(&mut self, is_released: bool) {
        self.is_released = is_released;
    }

    pub fn aim_at(&mut self, way: Vec3) {
        self.aim = way;
    }

    /// What the body does with the last command is to tell nothing of what is in its way.
    pub fn stop_watching(&mut self) {
        self.last.watched = Vec3::ZERO;
    }

    /// Takes the command of this step, and adds the stop signal if that is due.
    #[inline]
    pub fn send(&mut self, steering: Steering, is_held: bool, dt: f64) {
        (self.last, self.dt) = (steering, dt);
        if steering.driving {
            (self.owes_stop, self.is_released) = (true, false);
        } else if steering.activity != Activity::Airborne {
            self.last.stop = std::mem::take(&mut self.owes_stop) && !is_held;
        }
    }

    /// Turns towards the way that the last command takes the body, at so many radians a second.
    #[inline]
    pub fn turn(&mut self, turn_speed: f64, is_unsteady: bool) {
        let least = if is_unsteady { TURNING_SPEED } else { 1e-3 };
        self.aim = heading(self.last.velocity, least).unwrap_or(self.aim);
        if self.aim == self.facing || !self.last.driving {
            return;
        }
        let (facing, aim, angle) = (from_above(self.facing), from_above(self.aim), turn_speed * self.dt);
        self.facing = match Some(angle).filter(|&angle| angle < PI).map(libm::sincos) {
            Some((sine, cosine)) if facing.dot(aim) < cosine => {
                lift(Vec2::new(cosine, sine.copysign(facing.perp_dot(aim))).rotate(facing).normalize(), 0.0)
            }
            _ => self.aim,
        };
    }
}
