//! What a game and a graph exchange in each step.

use super::*;
use crate::ffi::failure::{Failure, Result};
use crate::ffi::input::{Incoming, reserved};
use crate::{Action, Body, Command, Drive, Point};

/// What an agent's body is really doing, as the game has it before a step. Start from all zeroes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootBody {
    /// Whose body this is. `surefoot_agent_tick` does not read it.
    pub agent: SurefootAgent,
    /// The middle of its feet. With the built-in mover, pass the last command's position, or another
    /// point to put the body there.
    pub position: SurefootVec3,
    /// Its velocity in the world. The built-in mover ignores it.
    pub velocity: SurefootVec3,
    /// The velocity of what it stands on. The built-in mover ignores it.
    pub ground_velocity: SurefootVec3,
    /// Whether any part of its underside rests on something; false once it has jumped. The built-in
    /// mover ignores it.
    pub grounded: SurefootBool,
    /// Whether the game has taken it over: it is stunned, knocked back or attacking.
    pub held: SurefootBool,
    /// The game's own sensor of a wall in the way that it faces. A pacing agent turns on it.
    pub wall_ahead: SurefootBool,
    /// The game's own sensor of a ledge in the way that it faces. A pacing agent turns on it.
    pub ledge_ahead: SurefootBool,
    /// Must be zero.
    pub reserved: u32,
    /// The normal of what it stands on, or zero if the game does not know it. Only `surefoot_graph_drive` reads it.
    pub ground_normal: SurefootVec3,
    /// Must be zero.
    pub reserved_2: u32,
}

unsafe impl Incoming for SurefootBody {
    type Native = Body;

    fn to_native(self) -> Result<Body> {
        reserved(self.reserved | self.reserved_2)?;
        Ok(Body {
            agent: self.agent.native(),
            position: self.position.into(),
            velocity: self.velocity.into(),
            ground_velocity: self.ground_velocity.into(),
            grounded: self.grounded != 0,
            held: self.held != 0,
            wall_ahead: self.wall_ahead != 0,
            ledge_ahead: self.ledge_ahead != 0,
            ground_normal: self.ground_normal.into(),
            _growth: Default::default(),
        })
    }
}

/// How to move an agent's body in this step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootCommand {
    /// Whose command this is.
    pub agent: SurefootAgent,
    /// Whether navigation is driving. If not, write neither velocity nor facing.
    pub driving: SurefootBool,
    /// True for one step, when driving has ended: stop the body. It is never given to a held body.
    pub stop: SurefootBool,
    /// The wanted velocity, relative to what the body stands on. It follows slopes, and allows for
    /// braking; limiting the acceleration is the game's job.
    pub velocity: SurefootVec3,
    /// What else to do.
    pub action: SurefootAction,
    /// For a jump, the velocity to set. Otherwise zero.
    pub launch_velocity: SurefootVec3,
    /// For a teleport or a custom link, where the middle of the feet must go. Otherwise zero.
    pub destination: SurefootVec3,
    /// The way to face: a level unit vector.
    pub facing: SurefootVec3,
    /// The unit normal of the surface that it follows; up when there is none.
    pub normal: SurefootVec3,
    /// With the built-in mover, where the body is after this step. Otherwise the position passed in.
    pub position: SurefootVec3,
    /// The manner to animate.
    pub gait: SurefootGait,
    /// What the body is doing.
    pub motion: SurefootMotion,
    /// What the agent is busy with.
    pub activity: SurefootActivity,
}

impl From<Command> for SurefootCommand {
    #[inline]
    fn from(command: Command) -> Self {
        let zero = Point::default();
        let (action, launch_velocity, destination) = match command.action {
            Action::None => (SurefootAction::None, zero, zero),
            Action::Jump(velocity) => (SurefootAction::Jump, velocity, zero),
            Action::AirJump(velocity) => (SurefootAction::AirJump, velocity, zero),
            Action::WallJump(velocity) => (SurefootAction::WallJump, velocity, zero),
            Action::Dash => (SurefootAction::Dash, zero, zero),
            Action::DropThrough => (SurefootAction::DropThrough, zero, zero),
            Action::Climb => (SurefootAction::Climb, zero, zero),
            Action::Teleport(to) => (SurefootAction::Teleport, zero, to),
            Action::Custom(to) => (SurefootAction::Custom, zero, to),
        };
        Self {
            agent: command.agent.into(),
            driving: command.driving.into(),
            stop: command.stop.into(),
            velocity: command.velocity.into(),
            action,
            launch_velocity: launch_velocity.into(),
            destination: destination.into(),
            facing: command.facing.into(),
            normal: command.normal.into(),
            position: command.position.into(),
            gait: command.gait.into(),
            motion: command.motion.into(),
            activity: command.activity.into(),
        }
    }
}

/// A `SurefootCommand` that a game hands back. Its enums may hold any number, so they are read as integers.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(in crate::ffi) struct ReturnedCommand {
    agent: SurefootAgent,
    driving: SurefootBool,
    stop: SurefootBool,
    velocity: SurefootVec3,
    action: u32,
    launch_velocity: SurefootVec3,
    destination: SurefootVec3,
    facing: SurefootVec3,
    normal: SurefootVec3,
    position: SurefootVec3,
    gait: u32,
    motion: u32,
    activity: u32,
}

const _: () = assert!(size_of::<ReturnedCommand>() == size_of::<SurefootCommand>());

unsafe impl Incoming for ReturnedCommand {
    type Native = Command;

    fn to_native(self) -> Result<Command> {
        let actions = [
            (SurefootAction::None, Action::None),
            (SurefootAction::Jump, Action::Jump(self.launch_velocity.into())),
            (SurefootAction::AirJump, Action::AirJump(self.launch_velocity.into())),
            (SurefootAction::WallJump, Action::WallJump(self.launch_velocity.into())),
            (SurefootAction::Dash, Action::Dash),
            (SurefootAction::DropThrough, Action::DropThrough),
            (SurefootAction::Climb, Action::Climb),
            (SurefootAction::Teleport, Action::Teleport(self.destination.into())),
            (SurefootAction::Custom, Action::Custom(self.destination.into())),
        ];
        let Some((_, action)) = actions.into_iter().find(|&(known, _)| known as u32 == self.action) else {
            return Err(Failure::argument(format!(
                "action is {}, but must be a SurefootAction",
                self.action
            )));
        };
        Ok(Command {
            agent: self.agent.native(),
            driving: self.driving != 0,
            stop: self.stop != 0,
            velocity: self.velocity.into(),
            action,
            normal: self.normal.into(),
            activity: Decode::decode("activity", self.activity)?,
            ..Command::default()
        })
    }
}

/// What to do to a body before the next step of the game's physics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct SurefootDrive {
    /// Whether `velocity` is set. If not, leave the body's velocity alone.
    pub has_velocity: SurefootBool,
    /// The velocity to set, in the world and before gravity.
    pub velocity: SurefootVec3,
    /// The gravity for this step, as a multiple of the profile's. It is zero while the body walks or climbs.
    pub gravity_scale: f32,
    /// Whether one-way floors are to let the body pass in this step.
    pub passes_one_ways: SurefootBool,
}

impl From<Drive> for SurefootDrive {
    fn from(drive: Drive) -> Self {
        Self {
            has_velocity: drive.velocity.is_some().into(),
            velocity: drive.velocity.unwrap_or_default().into(),
            gravity_scale: drive.gravity_scale,
            passes_one_ways: drive.passes_one_ways.into(),
        }
    }
}
