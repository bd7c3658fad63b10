//! The state of a move. All that belongs to one move is in here, and so ends with it.

use super::Backstop;
use crate::base::terms::{Outcome, Reason};
use crate::space::Spot;

/// What a move is for, where that changes its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// To a point.
    Goal,
    /// After something that moves. However far that goes, it stays one move, and to touch it is to arrive.
    Chase,
    /// To a point on this floor, and never by a way round.
    Pace,
}

pub(super) enum State {
    /// With how the last move ended, for as long as a repeat of it is to be ignored.
    Idle(Option<Ended>),
    Moving(Move),
}

#[derive(Clone, Copy)]
pub(super) struct Ended {
    pub goal: Spot,
    pub at: Spot,
    pub outcome: Outcome,
    /// When a repeat is worth trying, though nothing has been heard to change.
    pub until: f64,
}

pub(super) struct Move {
    pub kind: MoveKind,
    /// The latest goal, as it was asked for.
    pub goal: Spot,
    /// The goal that was last planned for, or first asked for.
    pub planned_goal: Spot,
    /// When the goal last moved.
    pub goal_moved_at: f64,
    pub course: Course,
    pub backstop: Backstop,
    /// Whether its goal has been reported out of reach.
    pub reported: bool,
    /// Seconds spent in the present wait: for a platform, for a landing or for the first commit.
    pub waited: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    /// There is no route to follow.
    Unplanned(Cause),
    Planned {
        /// The walk or flight that it is on, or that follows the link that it is on.
        leg: usize,
        /// Why the route ends short of the goal, if it does.
        short: Option<Reason>,
        /// Why the route must be planned again. Until then it is followed, but not to its end.
        outdated: Option<Outdated>,
    },
}

/// Why a route is needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// The move is new, or the body is not where its route is.
    Start,
    /// The move replaced another, so its goal counts as a changing one.
    Replaced,
    /// An edit closed the way just ahead.
    Edit,
    /// A link failed, and may be tried again.
    Slip,
    /// It has just met a block. It goes on only if it can still get this near to its goal.
    Block { reason: Reason, miss: f64 },
}

/// Each outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outdated {
    /// The body has been pushed to where it cannot walk straight to its next corner.
    Strayed,
    GoalMoved,
    WayOpened,
    WayClosed,
}
