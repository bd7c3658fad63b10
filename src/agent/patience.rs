//! How long an agent bears with what keeps it from its goal in a crowd.

use super::company::{CrowdState, QUEUE};
use super::{Agent, Context, MoveKind, State};
use crate::base::terms::{Outcome, Reason};
use crate::crowd::{Avoidance, ContactKind};
use crate::space::Space;

/// Seconds that it may come no closer before it ends as crowded: when it touches one that has settled at
/// its goal, when it touches only agents that stand still, and when they are at least trying to make way.
const PATIENCE: (f64, f64, f64) = (0.4, 4.0, 10.0);
/// Those count from when it has come no closer for this many seconds.
const STALLED: f64 = 0.2;
/// The metres that it may go, and come no closer, in going round agents that stand still, and round an obstacle.
const FARTHEST_SKIRT: (f64, f64) = (16.0, 8.0);
/// It does not drive another farther than this many metres along a passage.
const FARTHEST_SHOVE: f64 = 3.0;
/// Seconds in which it forgets having turned back once.
const FORGETTING: f64 = 5.0;

impl CrowdState {
    /// Call it with what came of a step, before that is kept.
    pub fn note_reversals(&mut self, avoidance: &Avoidance, dt: f64) {
        let has_reversed =
            avoidance.turn_sign().zip(self.avoidance.turn_sign()).is_some_and(|(now, before)| now != before);
        self.reversals = (self.reversals - dt / FORGETTING).max(0.0) + f64::from(has_reversed);
    }
}

impl Agent {
    /// Whether going round obstacles is getting it nowhere.
    pub(super) fn detour_failed(&self) -> bool {
        let State::Moving(current) = &self.state else { return false };
        self.crowd.reversals > 1.0 || current.backstop.stalled_for() * self.pace > FARTHEST_SKIRT.1
    }

    /// Ends a move that others keep from its goal.
    pub(super) fn heed_company(&mut self, cx: &mut Context<impl Space>, dt: f64) {
        let State::Moving(current) = &self.state else { return };
        if self.crowd.avoidance.is_at_goal
            && current.kind == MoveKind::Chase
            && self.closest_reachable.is_none()
            && !self.is_keeping_up(cx)
        {
            return self.end(cx, Outcome::Arrived);
        }
        if self.crowd.avoidance.is_shut_out
            && current.backstop.stalled_for() > PATIENCE.0
            && self.crossing.is_none()
        {
            return self.blocked(cx, self.last.velocity);
        }
        let is_going_round = self.crowd.is_skirting_agents() && self.crowd.urgency == 0.0;
        let patience = match (self.crowd.avoidance.contact, current.kind) {
            (ContactKind::Settled, _) | (ContactKind::Still, MoveKind::Pace) => Some(PATIENCE.0),
            (ContactKind::Still | ContactKind::None, _) if is_going_round => {
                Some(PATIENCE.1.max(FARTHEST_SKIRT.0 / self.pace))
            }
            (ContactKind::Still, _) => Some(PATIENCE.1),
            (ContactKind::Yielding, _) => Some(PATIENCE.2),
            (ContactKind::Moving | ContactKind::None, _) => None,
        };
        let is_in_a_passage =
            self.clearing.1 < cx.params.half_width && self.crowd.avoidance.neighbours < QUEUE;
        let change = match patience {
            Some(_) if self.crowd.avoidance.driven > FARTHEST_SHOVE && is_in_a_passage => dt / PATIENCE.0,
            Some(patience) if current.backstop.stalled_for() > STALLED => dt / patience,
            _ => -dt / PATIENCE.2,
        };
        self.crowd.give_up_progress = (self.crowd.give_up_progress + change).max(0.0);
        if self.crowd.give_up_progress >= 1.0 && self.crossing.is_none() {
            // One that could not have got there anyway says so.
            let reason = if self.closest_reachable.is_some() { Reason::Unreachable } else { Reason::Crowded };
            match self.outcome_if_stopped(cx).filter(|_| self.crowd.avoidance.contact == ContactKind::Still) {
                Some(outcome) => self.end(cx, outcome),
                None => self.give_up(cx, reason),
            }
        }
    }
}
