//! What a game and a graph exchange in each step: a body in, a command out.

use crate::agent::{Act, Sensed, Steering};
use crate::base::error::Result;
use crate::base::ids::AgentId;
use crate::base::stored::stored;
use crate::base::terms::{Activity, Gait, Motion};
use crate::base::{Growth, Point};
use crate::geometry::frame::Frame;

/// What an agent's body is really doing, as the game has it before a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Whose body this is.
    pub agent: AgentId,
    /// The middle of its feet. With the built-in mover, pass the last command's position, or another
    /// point to put the body there.
    pub position: Point,
    /// Its velocity in the world. The built-in mover ignores it.
    pub velocity: Point,
    /// The velocity of what it stands on. The built-in mover ignores it.
    pub ground_velocity: Point,
    /// Whether it stands on something. The built-in mover ignores it.
    pub grounded: bool,
    /// Whether the game has taken it over: it is stunned, knocked back or attacking.
    pub held: bool,
    /// The game's own sensor of a wall in the way that it faces. A pacing agent turns on it.
    pub wall_ahead: bool,
    /// The game's own sensor of a ledge in the way that it faces. A pacing agent turns on it.
    pub ledge_ahead: bool,
    /// The normal of what it stands on, or zero if the game does not know it. Only
    /// [`Graph::drive`](crate::Graph::drive) reads it.
    pub ground_normal: Point,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct Body {
        agent, position, velocity, ground_velocity, grounded, held, wall_ahead, ledge_ahead, ground_normal,
    }
    except { _growth }
}

impl Body {
    /// A body that is out of range is not refused: that would stop the step for all the others.
    #[inline(always)]
    pub(crate) fn check(&self, frame: &Frame) -> Result<()> {
        if frame.are_sound([self.position, self.velocity, self.ground_velocity, self.ground_normal]) {
            return Ok(());
        }
        frame.check_finite("position", self.position)?;
        frame.check_finite("velocity", self.velocity)?;
        frame.check_finite("ground_velocity", self.ground_velocity)?;
        frame.check_finite("ground_normal", self.ground_normal)
    }

    #[inline]
    pub(crate) fn sensed(&self, frame: &Frame) -> Sensed {
        Sensed {
            position: frame.clamped(self.position),
            velocity: frame.clamped(self.velocity),
            ground_velocity: frame.clamped(self.ground_velocity),
            grounded: self.grounded || !frame.has_height(),
            held: self.held,
            warned: self.wall_ahead || self.ledge_ahead,
            is_out_of_range: !frame.are_sound([self.position]),
        }
    }
}

/// What the body must do in this step, besides taking the wanted velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing more. Leave the vertical velocity to gravity, unless the agent flies.
    #[default]
    None,
    /// Set the whole velocity to this, once, whatever the acceleration limit. It is also the hop over a low step,
    /// and on a flight of them may come again before the body has landed.
    Jump(Point),
    /// Let one-way floors pass. Given in every step until the feet are below the floor.
    DropThrough,
    /// Take the whole wanted velocity at once, free of gravity, and let one-way floors pass. Given in
    /// every step on a ladder, and to a crawler in every step that it clings.
    Climb,
    /// Put the middle of the feet here, at rest.
    Teleport(Point),
    /// Carry the body to here in the game's own way, then call
    /// [`Graph::finish_link`](crate::Graph::finish_link). Given in every step until then.
    Custom(Point),
    /// The same as [`Jump`](Self::Jump), in the air.
    AirJump(Point),
    /// The same as [`Jump`](Self::Jump), from a wall that the body touches.
    WallJump(Point),
    /// Take the whole wanted velocity at once, free of gravity. Given in every step of a dash. The last of them has
    /// the speed with which the body flies on.
    Dash,
}

stored! { enum Action { None, Jump(it), DropThrough, Climb, Teleport(it), Custom(it), AirJump(it), WallJump(it), Dash } }

/// How to move an agent's body in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// Whose command this is.
    pub agent: AgentId,
    /// Whether navigation is driving. If not, write neither velocity nor facing.
    pub driving: bool,
    /// True for one step, when driving has ended: stop the body. It is never given to a held body.
    pub stop: bool,
    /// The wanted velocity, relative to what the body stands on. It follows slopes, and allows for
    /// braking; limiting the acceleration is the game's job.
    pub velocity: Point,
    /// What else to do.
    pub action: Action,
    /// The way to face: a level unit vector.
    pub facing: Point,
    /// The unit normal of the surface that it follows; up when there is none.
    pub normal: Point,
    /// With the built-in mover, where the body is after this step. Otherwise the position passed in.
    pub position: Point,
    /// The manner to animate.
    pub gait: Gait,
    /// What the body is doing.
    pub motion: Motion,
    /// What the agent is busy with.
    pub activity: Activity,
}

stored! {
    struct Command {
        agent, driving, stop, velocity, action, facing, normal, position, gait, motion, activity,
    }
}

/// What to do to a body before the next step of the game's physics, from [`Graph::drive`](crate::Graph::drive).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drive {
    /// The velocity to set, in the world and before gravity. None leaves the body to the game.
    pub velocity: Option<Point>,
    /// The gravity for this step, as a multiple of the profile's. It is zero while the body walks, climbs or dashes.
    pub gravity_scale: f32,
    /// Whether one-way floors are to let the body pass in this step.
    pub passes_one_ways: bool,
}

impl Command {
    /// Checks a command that the game has handed back, and brings it to metres.
    pub(crate) fn steering(&self, frame: &Frame) -> Result<Steering> {
        let act = match self.action {
            Action::None => Act::None,
            Action::Jump(velocity) => Act::Jump(frame.point("launch_velocity", velocity)?),
            Action::AirJump(velocity) => Act::AirJump(frame.point("launch_velocity", velocity)?),
            Action::WallJump(velocity) => Act::WallJump(frame.point("launch_velocity", velocity)?),
            Action::Dash => Act::Dash,
            Action::DropThrough => Act::DropThrough,
            Action::Climb => Act::Climb,
            Action::Teleport(to) => Act::Teleport(frame.point("destination", to)?),
            Action::Custom(to) => Act::Custom(frame.point("destination", to)?),
        };
        let moving = Steering::moving(self.activity, frame.point("the command's velocity", self.velocity)?);
        let normal = frame.point("the command's normal", self.normal)?;
        Ok(Steering { driving: self.driving, stop: self.stop, act, normal, ..moving })
    }

    /// Takes out whatever must be done only once.
    pub(crate) fn make_repeatable(&mut self) {
        self.stop = false;
        if matches!(
            self.action,
            Action::Jump(_) | Action::AirJump(_) | Action::WallJump(_) | Action::Teleport(_)
        ) {
            self.action = Action::None;
        }
    }
}
