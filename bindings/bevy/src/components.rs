//! What a game puts on an enemy, and what it reads back.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use surefoot::{Command, Drive, Outcome, ProfileOptions, TacticsOptions};

/// Makes an entity an enemy that is steered. It may be changed at any time, and the enemy keeps its move.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, Behaviour, NavBody, Goal, DesiredVelocity, NavCommand, NavDrive)]
#[non_exhaustive]
pub struct NavAgent {
    /// Its size, speeds and abilities. Agents with equal profiles share one bake. Its `time_step` is not read:
    /// that is Bevy's fixed step.
    pub profile: ProfileOptions,
    /// From its translation to the middle of its feet, in the world's axes. Default zero.
    pub feet: Vec3,
    /// Whether, at rest on a mesh, it may be given a velocity to step aside for another, and then to go back. Turn it
    /// on if nothing else moves the entity while it waits. Default false.
    pub makes_way: bool,
    /// In side view, how far it keeps from other agents that rest or that it follows. Default 0.
    pub spacing: f32,
    /// The distances of [`Behaviour::KeepDistance`] and [`Behaviour::Flee`].
    pub tactics: TacticsOptions,
}

impl NavAgent {
    /// An agent whose translation is at its feet.
    pub fn new(profile: ProfileOptions) -> Self {
        Self { profile, feet: Vec3::ZERO, makes_way: false, spacing: 0.0, tactics: TacticsOptions::default() }
    }

    /// The same, with its feet this far from its translation.
    pub fn with_feet(self, feet: Vec3) -> Self {
        Self { feet, ..self }
    }

    /// The same, making way for others while it is at rest.
    pub fn making_way(self) -> Self {
        Self { makes_way: true, ..self }
    }

    /// The same, keeping this far from others in side view.
    pub fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    /// The same, with these distances to keep and to flee to.
    pub fn with_tactics(self, tactics: TacticsOptions) -> Self {
        Self { tactics, ..self }
    }
}

/// A person, in metres.
impl Default for NavAgent {
    fn default() -> Self {
        Self::new(ProfileOptions::person(1.0))
    }
}

/// What an agent is to do. The game sets it, as often as it likes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Behaviour {
    /// Stand still.
    #[default]
    Wait,
    /// Walk its [`PatrolRoute`], or with none, wander.
    Patrol,
    /// Run after an entity, and wait at the closest point while that is out of reach. If the entity is gone, or
    /// has no `Transform`, it waits.
    Chase(Entity),
    /// Run to a point, or as close to it as it can get, and keep to it: it sets off again if it is pushed away, or
    /// if a way opens.
    MoveTo(Vec3),
    /// Hold a place between two distances from an entity, which its [`NavAgent::tactics`] give.
    KeepDistance(Entity),
    /// Get away from an entity.
    Flee(Entity),
}

/// The waypoints of a patrol. Clone it for each agent that is to share it.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct PatrolRoute {
    pub(crate) points: Arc<[Vec3]>,
    pub(crate) ping_pong: bool,
}

impl PatrolRoute {
    /// A route that goes on from its last point to its first.
    pub fn looping(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { points: points.into_iter().collect(), ping_pong: false }
    }

    /// A route that turns back at each end.
    pub fn ping_pong(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { ping_pong: true, ..Self::looping(points) }
    }

    /// Its waypoints, in order.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }
}

/// What the game knows of an agent's body. The defaults suit one that only walks.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NavBody {
    /// Its velocity in the world. Default none: it is worked out from how far the body has moved.
    pub velocity: Option<Vec3>,
    /// The velocity of what it stands on. Default zero.
    pub ground_velocity: Vec3,
    /// Whether it stands on something. Default true.
    pub grounded: bool,
    /// Whether the game has taken it over: it is stunned, knocked back or attacking. Default false.
    pub held: bool,
}

impl Default for NavBody {
    fn default() -> Self {
        Self { velocity: None, ground_velocity: Vec3::ZERO, grounded: true, held: false }
    }
}

/// Where its behaviour is taking an agent, and how its last move ended. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// None while it has no move.
    pub point: Option<Vec3>,
    /// If the present or last goal is out of reach, the closest point to it that the agent can get to.
    pub closest_reachable: Option<Vec3>,
    /// How the last move to end did so.
    pub last_outcome: Option<Outcome>,
}

/// The velocity to give an agent's body in this step, relative to what it stands on. It is zero while navigation is
/// not driving. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct DesiredVelocity(pub Vec3);

/// The whole of this step's command, with its jump, facing and gait. The plugin writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct NavCommand(pub Command);

/// How to carry out this step's command on a body that has physics: its next velocity and gravity, and whether it
/// passes one-way floors. The plugin writes it, with the library's motor.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct NavDrive(pub Drive);
