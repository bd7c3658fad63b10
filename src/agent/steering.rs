//! The command of one step, and how fast to go towards a point.

use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::geometry::Vec3;

/// The share of a body's acceleration that braking counts on. The rest corrects errors.
const BRAKING: f64 = 0.9;

/// What the body must do besides taking the wanted velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Act {
    #[default]
    None,
    Jump(Vec3),
    AirJump(Vec3),
    WallJump(Vec3),
    Dash,
    DropThrough,
    Climb,
    Teleport(Vec3),
    Custom(Vec3),
}

stored! { enum Act { None, Jump(it), DropThrough, Climb, Teleport(it), Custom(it), AirJump(it), WallJump(it), Dash } }

impl Act {
    /// The velocity of a jump of any kind.
    pub fn launch(self) -> Option<Vec3> {
        match self {
            Self::Jump(launch) | Self::AirJump(launch) | Self::WallJump(launch) => Some(launch),
            _ => None,
        }
    }

    /// Whether the body takes the whole wanted velocity at once, free of gravity.
    pub fn is_weightless(self) -> bool {
        matches!(self, Self::Climb | Self::Dash)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Steering {
    pub driving: bool,
    pub stop: bool,
    pub velocity: Vec3,
    pub act: Act,
    pub normal: Vec3,
    pub activity: Activity,
    /// The part of the velocity that the body should really have, so that its failing to is a block.
    pub watched: Vec3,
    /// Whether the velocity has already been kept to the body's acceleration.
    pub is_final: bool,
    /// In a flight, the height at which it is to land.
    pub landing: Option<f64>,
    /// Whether the body is being taken over low steps, which counts as walking though it leaves the ground.
    pub is_stepping: bool,
}

stored! {
    struct Steering {
        driving, stop, velocity, act, normal, activity, watched, is_final, landing, is_stepping,
    }
}

impl Steering {
    /// Leaves the body to the game.
    pub fn released(activity: Activity) -> Self {
        Self { driving: false, ..Self::moving(activity, Vec3::ZERO) }
    }

    pub fn moving(activity: Activity, velocity: Vec3) -> Self {
        Self {
            driving: true,
            stop: false,
            velocity,
            act: Act::None,
            normal: Vec3::Y,
            activity,
            watched: Vec3::ZERO,
            is_final: false,
            landing: None,
            is_stepping: false,
        }
    }

    pub(super) fn watched(self) -> Self {
        Self { watched: self.velocity, ..self }
    }

    pub(super) fn with(self, act: Act) -> Self {
        Self { act, ..self }
    }
}

/// The greatest speed for this step from which a body can still slow to `exit_speed` within `distance`.
/// With no limit on acceleration, that is the speed that gets there in exactly one step.
pub(super) fn approach_speed(distance: f64, exit_speed: f64, acceleration: f64, dt: f64) -> f64 {
    let distance = distance.max(0.0);
    let mut speed = distance / dt;
    if acceleration.is_finite() {
        let braking = BRAKING * acceleration;
        let half_step = braking * dt / 2.0;
        speed = speed.min(
            (half_step * half_step + 2.0 * braking * distance + exit_speed * exit_speed).sqrt() - half_step,
        );
    }
    speed.max(exit_speed)
}
