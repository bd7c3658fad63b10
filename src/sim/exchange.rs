//! What a game and a graph exchange in each step: a body in, a command out.

use crate::base::ids::AgentId;
use crate::base::terms::{Activity, Gait, Motion};
use crate::base::{Growth, Point};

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
    #[doc(hidden)]
    pub _growth: Growth,
}

/// What the body must do in this step, besides taking the wanted velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Nothing more. Leave the vertical velocity to gravity, unless the agent flies.
    #[default]
    None,
    /// Set the whole velocity to this, once, whatever the acceleration limit.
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
}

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

impl Command {
    /// Takes out whatever must be done only once.
    pub(crate) fn make_repeatable(&mut self) {
        self.stop = false;
        if matches!(self.action, Action::Jump(_) | Action::Teleport(_)) {
            self.action = Action::None;
        }
    }
}
