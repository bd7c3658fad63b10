//! Keeps track of where a body is on its route, and steers it along.
//!
//! What is the same everywhere is in [`Walker`]. What differs between following a [`line`](mod@line) in side view, a
//! [`mesh`] and the [`air`] is in those three, and [`Follower`] chooses between them.

mod air;
mod bearing;
mod line;
mod mesh;
pub(super) mod steps;
mod walker;

use bearing::Bearing;
pub(super) use walker::{Ahead, Progress, Walker, awaited_link};

use super::context::{Context, Sensed};
use super::progress::box_ahead;
use crate::geometry::{Vec3, level};
use crate::space::{Block, BodyParams, Space, Spot, Travel};

/// Contacts give a standing body up to this much vertical speed, in metres a second.
const JOLT: f64 = 0.5;

/// What else there is to go on, when the game says that a body is not grounded.
#[derive(Clone, Copy)]
pub(super) struct Clues {
    /// Whether the game is to be believed, as the built-in mover always is.
    pub trusts_flag: bool,
    pub was_supported: bool,
    /// It has just been told to jump or to climb.
    pub was_lifted: bool,
    pub gains_as_in_free_fall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Follower {
    Line,
    Mesh,
    Air,
}

impl Follower {
    #[inline]
    pub fn new(space: &impl Space, params: &BodyParams) -> Self {
        match params.travel {
            Travel::Flies => Self::Air,
            _ if space.has_breadth() => Self::Mesh,
            _ => Self::Line,
        }
    }

    /// Whether there is yet anything to plan on.
    pub fn can_plan(self, cx: &Context<impl Space>) -> bool {
        cx.params.flies_straight() || cx.space.is_committed()
    }

    /// Whether a body that the game does not call grounded is held up after all.
    pub fn supports(self, cx: &Context<impl Space>, body: &Sensed, clues: Clues) -> bool {
        let velocity = body.own_velocity();
        let may_stand = !clues.trusts_flag
            && !clues.was_lifted
            && velocity.y.abs() <= level(velocity).length() * cx.params.max_grade + JOLT;
        match self {
            Self::Line if cx.params.travel == Travel::Crawls => line::clings(cx, body.position),
            // A body that speeds up down a slope gains speed as in a fall, but a span's height is exact.
            Self::Line => {
                may_stand
                    && (clues.was_supported || !clues.gains_as_in_free_fall)
                    && line::is_on_floor(cx, body.position)
            }
            Self::Mesh => may_stand && !clues.gains_as_in_free_fall && mesh::is_on_floor(cx, body.position),
            Self::Air => true,
        }
    }

    /// What stands for something unknown that has stopped feet from going this way.
    pub fn block_ahead(self, cx: &Context<impl Space>, feet: Vec3, way: Vec3, known: &[Block]) -> Block {
        let here = cx.space.footing(feet).unwrap_or(Spot::fixed(feet));
        let wall = match self {
            Self::Line => None,
            Self::Mesh => mesh::wall_ahead(cx.params, here.at, way, known),
            Self::Air => air::wall_ahead(cx.params, feet, way, known),
        };
        wall.unwrap_or(Block::Spot(here.surface, box_ahead(here.at, way)))
    }

    /// Checks a body against the leg that it has got to, and gives the leg to go on with. Unless all is well, it
    /// says what is wrong too.
    #[inline]
    fn check(
        self,
        cx: &Context<impl Space>,
        walker: &Walker,
        leg: usize,
        bearing: &Bearing,
    ) -> (usize, Option<Progress>) {
        match self {
            Self::Line => line::check(cx, walker, leg, bearing),
            Self::Mesh => mesh::check(cx, walker, leg, bearing),
            Self::Air => (leg, air::check(cx, walker, leg, bearing)),
        }
    }

    /// What is wrong, if anything, with a body that is at the end of a walk as seen from above.
    fn check_height(self, cx: &Context<impl Space>, bearing: &Bearing) -> Option<Progress> {
        match self {
            Self::Line => line::check_height(bearing),
            Self::Mesh => mesh::check_height(cx.params, bearing),
            Self::Air => None,
        }
    }
}
