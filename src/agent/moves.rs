//! A move. All that belongs to it is in here, and so ends with it.

use super::progress::{Backstop, Wait};
use crate::base::stored::stored;
use crate::base::terms::{Outcome, Reason};
use crate::geometry::{Bounds, Interval, Vec3};
use crate::space::{Leg, Route, Spot, Surface};

/// What a move is for, where that changes its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveKind {
    /// To a point.
    Goal,
    /// To a place that a tactic has chosen, and all the way there.
    Place,
    /// After a target. However far that goes, it stays one move.
    Chase,
    /// To a point on this floor, and never by a way round.
    Pace,
}

stored! { enum MoveKind { Goal, Chase, Pace, Place } }

#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub point: Vec3,
    pub kind: MoveKind,
    /// Whether the point is the last one, moved on. Then it is the same move, and to touch it is to arrive.
    pub is_chased: bool,
}

stored! { struct Request { point, kind, is_chased } }

impl Request {
    pub fn new(point: Vec3, kind: MoveKind) -> Self {
        Self { point, kind, is_chased: kind == MoveKind::Chase }
    }
}

#[derive(Clone)]
pub(super) struct Move {
    pub kind: MoveKind,
    /// The latest goal, as it was asked for.
    pub goal: Spot,
    /// The goal that was last planned for, or first asked for.
    pub planned_goal: Spot,
    /// The goal that the backstop is timing the way to.
    pub timed_goal: Spot,
    /// When the goal last moved.
    pub goal_moved_at: f64,
    pub is_chased: bool,
    pub route: Route,
    /// How far the end of the route can be moved along its floor with no new plan. Empty until that has been asked.
    pub end_run: Interval,
    pub course: Course,
    /// Set while the goal is known to be out of reach.
    pub closest_reachable: Option<Spot>,
    /// Whether that has been reported.
    pub is_reported: bool,
    pub backstop: Backstop,
    pub wait: Option<Wait>,
    /// The platform that it has boarded, until it gets off as planned.
    pub ride: Option<Surface>,
    /// Whether it is in the planning queue.
    pub awaits_search: bool,
    /// Whether an edit may have brought the goal within reach, or nearer to it.
    pub is_in_doubt: bool,
}

stored! {
    struct Move {
        kind, goal, planned_goal, timed_goal, goal_moved_at, is_chased, course, closest_reachable,
        is_reported, backstop, wait, ride, awaits_search, is_in_doubt, end_run,
    }
    except { route }
}

#[derive(Clone, Copy, Debug, PartialEq)]
// A tag of its own is quicker to read than one that is packed into a field.
#[repr(u8)]
pub(super) enum Course {
    /// There is no route to follow.
    Unplanned(Cause),
    Planned(Cursor),
    /// There is no way on from here.
    Failed(Reason),
}

stored! { enum Course { Unplanned(it), Planned(it), Failed(it) } }

/// Where a body is on its route, and what the route is still worth.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cursor {
    /// The walk or flight that it is on, or that follows the link that it is on.
    pub leg: usize,
    /// Why the route ends short of the goal, if it does.
    pub short: Option<Reason>,
    /// Why the route must be planned again. Until then it is followed, but not to its end.
    pub outdated: Option<Outdated>,
    /// Whether an edit may have made another route cheaper. Until that is known, this one is as good as ever.
    pub may_be_bettered: bool,
}

stored! { struct Cursor { leg, short, outdated, may_be_bettered } }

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
    /// Its newest block is agents that cannot be moved. With no way round them, it waits for them after all.
    Plug,
    /// It has just met a block. It goes on only if it can still get within `miss` of its goal.
    Block { reason: Reason, miss: f64 },
}

stored! { enum Cause { Start, Replaced, Edit, Slip, Plug, Block { reason, miss } } }

/// Each outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outdated {
    /// The body has been pushed to where it cannot walk straight to its next corner.
    Strayed,
    GoalMoved,
    WayOpened,
    WayClosed,
}

stored! { enum Outdated { Strayed, GoalMoved, WayOpened, WayClosed } }

/// How the last move ended, for as long as a repeat of it is to be ignored.
#[derive(Clone, Copy)]
pub(super) struct Ended {
    pub goal: Spot,
    pub at: Spot,
    pub outcome: Outcome,
    /// When a repeat is worth trying, though nothing has been heard to change.
    pub until: f64,
    /// The leash, and what the graph said of the goal, when it ended.
    pub within: Option<Bounds>,
    pub answer: Answer,
    /// Whether an edit may have changed that answer.
    pub is_in_doubt: bool,
}

stored! { struct Ended { goal, at, outcome, until, within, answer, is_in_doubt } }

/// How near to a goal a body can get, and whether that counts as the goal.
pub(super) type Answer = Option<(Spot, bool)>;

impl Move {
    pub fn new(request: &Request, goal: Spot, route: Route, course: Course) -> Self {
        Self {
            kind: request.kind,
            goal,
            planned_goal: goal,
            timed_goal: goal,
            goal_moved_at: f64::NEG_INFINITY,
            is_chased: request.is_chased,
            route,
            end_run: Interval::EMPTY,
            course,
            closest_reachable: None,
            is_reported: false,
            backstop: Backstop::default(),
            wait: None,
            ride: None,
            awaits_search: false,
            is_in_doubt: false,
        }
    }

    pub fn cursor(&self) -> Option<Cursor> {
        if let Course::Planned(cursor) = self.course { Some(cursor) } else { None }
    }

    /// What is left of its route, from the walk that it is on.
    #[inline]
    pub fn legs_left(&self) -> &[Leg] {
        if let Course::Planned(cursor) = &self.course { &self.route.legs()[cursor.leg..] } else { &[] }
    }

    pub fn go_to_leg(&mut self, leg: usize) {
        if let Course::Planned(cursor) = &mut self.course {
            cursor.leg = leg;
        }
    }

    pub fn outdate(&mut self, why: Outdated) {
        if let Course::Planned(cursor) = &mut self.course {
            cursor.outdated = cursor.outdated.max(Some(why));
        }
    }

    /// Gives up the route, for a reason that is no fault of the agent's.
    pub fn drop_route(&mut self, cause: Cause) {
        self.course = Course::Unplanned(cause);
        self.backstop.set_back();
    }

    pub fn way_opened(&mut self) {
        if self.cursor().is_some_and(|cursor| cursor.short.is_some()) {
            self.outdate(Outdated::WayOpened);
        }
    }

    /// Every point that it keeps, other than those of its route.
    pub fn spots(&mut self) -> impl Iterator<Item = &mut Spot> {
        [&mut self.goal, &mut self.planned_goal, &mut self.timed_goal]
            .into_iter()
            .chain(&mut self.closest_reachable)
    }
}
