//! How long an agent bears with what keeps it from its goal in a crowd.

use super::company::{Press, QUEUE};
use super::{Agent, Context, Errand, State};
use crate::base::terms::{Outcome, Reason};
use crate::crowd::{Company, Jostle};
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

impl Press {
    /// Call it with what came of a step, before that is kept.
    pub fn note_reversals(&mut self, jostle: &Jostle, dt: f64) {
        let has_reversed = jostle.hand().zip(self.jostle.hand()).is_some_and(|(now, before)| now != before);
        self.reversals = (self.reversals - dt / FORGETTING).max(0.0) + f64::from(has_reversed);
    }
}

impl Agent {
    /// Whether going round obstacles is getting it nowhere.
    pub(super) fn is_baffled(&self) -> bool {
        let State::Moving(current) = &self.state else { return false };
        self.press.reversals > 1.0 || current.backstop.stalled_for() * self.pace > FARTHEST_SKIRT.1
    }

    /// Ends a move that others keep from its goal.
    pub(super) fn heed_company(&mut self, cx: &mut Context<impl Space>, dt: f64) {
        let State::Moving(current) = &self.state else { return };
        if self.press.jostle.is_at_goal
            && current.errand == Errand::Chase
            && self.shortfall.is_none()
            && !self.is_keeping_up(cx)
        {
            return self.end(cx, Outcome::Arrived);
        }
        if self.press.jostle.is_shut_out
            && current.backstop.stalled_for() > PATIENCE.0
            && self.crossing.is_none()
        {
            return self.blocked(cx, self.last.velocity);
        }
        let is_going_round = self.press.is_skirting_agents() && self.press.urgency == 0.0;
        let patience = match (self.press.jostle.company, current.errand) {
            (Company::Settled, _) | (Company::Still, Errand::Pace) => Some(PATIENCE.0),
            (Company::Still | Company::None, _) if is_going_round => {
                Some(PATIENCE.1.max(FARTHEST_SKIRT.0 / self.pace))
            }
            (Company::Still, _) => Some(PATIENCE.1),
            (Company::Yielding, _) => Some(PATIENCE.2),
            (Company::Moving | Company::None, _) => None,
        };
        let is_in_a_passage =
            self.clearing.1 < cx.physique.half_width && self.press.jostle.neighbours < QUEUE;
        let change = match patience {
            Some(_) if self.press.jostle.driven > FARTHEST_SHOVE && is_in_a_passage => dt / PATIENCE.0,
            Some(patience) if current.backstop.stalled_for() > STALLED => dt / patience,
            _ => -dt / PATIENCE.2,
        };
        self.press.weariness = (self.press.weariness + change).max(0.0);
        if self.press.weariness >= 1.0 && self.crossing.is_none() {
            // One that could not have got there anyway says so.
            let reason = if self.shortfall.is_some() { Reason::Unreachable } else { Reason::Crowded };
            match self.outcome_if_stopped(cx).filter(|_| self.press.jostle.company == Company::Still) {
                Some(outcome) => self.end(cx, outcome),
                None => self.give_up(cx, reason),
            }
        }
    }
}
