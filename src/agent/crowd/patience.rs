//! How long an agent bears with being held back: before it pushes, before it looks for another way, and before it
//! gives up.

use crate::agent::moves::{Move, MoveKind};
use crate::base::stored::stored;
use crate::crowd::{Avoidance, ContactKind, Outcome, Plug};
use crate::geometry::Volume;

/// Making under this share of its wanted speed, it is being held back.
const HELD_BACK: f32 = 0.5;
/// The same among many that are moving. There, to push is mostly to get in more ways.
const HELD_BACK_IN_TRAFFIC: f32 = 0.07;
/// Seconds of that which make it fully urgent.
const TIME_TO_URGENT: f32 = 1.0;
/// Seconds of free going which calm it.
const TIME_TO_CALM: f32 = 1.5;

/// Seconds that it may come no closer while it touches one that has settled at its goal.
const PATIENCE_AT_GOAL: f32 = 0.4;
/// The same while it touches only agents that stand still.
const PATIENCE_WITH_THE_STILL: f32 = 4.0;
/// The same while they are at least trying to make way.
const PATIENCE_WITH_THE_YIELDING: f32 = 10.0;
/// The same behind agents that cannot be moved, before it looks for another way.
const PATIENCE_WITH_A_PLUG: f32 = 1.0;
/// The metres that it may go instead, in trying to get round them.
const FARTHEST_ROUND_A_PLUG: f32 = 10.0;
/// Seconds that it waits for the far end of a link to clear, before it sets off anyway.
const PATIENCE_AT_A_LINK: f32 = 3.0;
/// Those count from when it has come no closer for this many seconds.
const STALLED: f32 = 0.2;
/// The metres that it may go, and come no closer, in going round agents that stand still.
const FARTHEST_ROUND_AGENTS: f32 = 16.0;
/// The same among agents at rest, before it asks them to make way.
const FARTHEST_ROUND_THE_RESTING: f32 = 6.0;
/// The same in going round an obstacle.
const FARTHEST_ROUND_OBSTACLE: f32 = 8.0;
/// Seconds in which it forgets having turned back once.
const REVERSAL_MEMORY: f32 = 5.0;
/// Backing away at under this share of its speed, it is cornered.
const CORNERED: f32 = 0.05;
/// Seconds of that which show that there is no room behind it.
const LONG_CORNERED: f32 = 1.0;
/// Seconds in which it mostly forgets them.
const CORNERED_MEMORY: f32 = 60.0;
/// Seconds of backing away that set a move back, as a knock does.
const LONG_RETREAT: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Patience {
    urgency: f32,
    /// It gives up at 1.
    give_up_progress: f32,
    /// How often of late it has had to turn back in going round something.
    reversals: f32,
    /// The box that agents which cannot be moved close to it, if they have stopped it.
    plug: Option<Plug>,
    plugged_for: f32,
    /// Seconds since it last came closer.
    stalled_for: f32,
    waited_at_link: f32,
    yielded_for: f32,
    /// Seconds for which it has been pushed with no room to back away.
    cornered_for: f32,
}

stored! {
    struct Patience {
        urgency, give_up_progress, reversals, plug, plugged_for, stalled_for, waited_at_link, yielded_for,
        cornered_for,
    }
}

/// What the crowd has to do with the course of a move.
pub(in crate::agent) struct Verdict {
    pub touches_one_at_goal: bool,
    /// An obstacle that stands on its goal has stopped it.
    pub is_shut_out: bool,
    pub has_given_up: bool,
    /// Whether all that it touches stand still.
    pub is_among_the_still: bool,
    /// It is time to look for a way round this.
    pub plug: Option<Volume>,
    /// It has just backed a long way for another.
    pub is_set_back: bool,
}

impl Patience {
    pub fn urgency(&self) -> f32 {
        self.urgency
    }

    pub fn give_up_progress(&self) -> f32 {
        self.give_up_progress
    }

    pub fn may_wait_for_link(&self) -> bool {
        self.waited_at_link < PATIENCE_AT_A_LINK
    }

    pub fn has_detour_failed(&self, current: &Move, pace: f32) -> bool {
        self.reversals > 1.0 || current.backstop.stalled_for() as f32 * pace > FARTHEST_ROUND_OBSTACLE
    }

    /// Takes in what the crowd has made of the velocity that its route asked for.
    pub fn feel(&mut self, before: &Avoidance, now: &Avoidance, outcome: Outcome, dt: f32) {
        let asked = outcome.member.wanted;
        let (turn_sign, is_yielding) = (now.memory.turn_sign(), now.memory.is_yielding());
        let has_reversed =
            turn_sign.zip(before.memory.turn_sign()).is_some_and(|(now, before)| now != before);
        self.reversals = (self.reversals - dt / REVERSAL_MEMORY).max(0.0) + f32::from(has_reversed);
        let is_going_round = !is_yielding && (turn_sign.is_some() || now.memory.has_place_in_ring());
        let wanted = if is_going_round { outcome.way() } else { asked };
        let is_in_traffic =
            now.neighbours >= super::QUEUE && matches!(now.contact, ContactKind::Moving | ContactKind::None);
        let least = if is_in_traffic { HELD_BACK_IN_TRAFFIC } else { HELD_BACK };
        let is_held_back =
            now.neighbours > 0 && now.memory.velocity.dot(wanted) < least * wanted.length_squared();
        let is_wandering = now.is_near_the_resting
            && self.stalled_for * outcome.member.top_speed > FARTHEST_ROUND_THE_RESTING;
        let change = if is_held_back || (is_wandering && !now.memory.has_place_in_ring()) {
            dt / TIME_TO_URGENT
        } else {
            -dt / TIME_TO_CALM
        };
        self.urgency = (self.urgency + change).clamp(0.0, 1.0);
        let may_be_plugged = self.stalled_for > STALLED && !now.memory.has_place_in_ring();
        self.plug = may_be_plugged.then(|| outcome.plug(asked)).flatten();
        let is_cornered = is_yielding
            && now.neighbours == 1
            && now.memory.velocity.length() < CORNERED * outcome.member.top_speed;
        self.cornered_for += if is_cornered { dt } else { -dt * self.cornered_for / CORNERED_MEMORY };
        // Then neither of the two can let the other by.
        if now.memory.has_waived()
            && !is_yielding
            && !before.memory.has_waived()
            && now.neighbours == 1
            && self.cornered_for > LONG_CORNERED
        {
            self.give_up_progress = f32::INFINITY;
        }
        self.waited_at_link = if now.must_wait { self.waited_at_link + dt } else { 0.0 };
    }

    /// Counts a step in which it may have come no closer.
    pub fn bear_with(&mut self, avoidance: &Avoidance, current: &Move, pace: f32, dt: f32) -> Verdict {
        let (contact, memory, stalled_for) =
            (avoidance.contact, &avoidance.memory, current.backstop.stalled_for() as f32);
        let is_skirting = memory.turn_sign().is_some() && avoidance.neighbours > 0 && self.urgency == 0.0;
        let patience = match (contact, current.kind) {
            _ if memory.is_yielding() => None,
            _ if memory.has_place_in_ring() => (self.urgency == 1.0).then_some(PATIENCE_WITH_THE_STILL),
            (ContactKind::Settled, _) | (ContactKind::Still, MoveKind::Pace) => Some(PATIENCE_AT_GOAL),
            (ContactKind::Still | ContactKind::None, _) if is_skirting => {
                Some(PATIENCE_WITH_THE_STILL.max(FARTHEST_ROUND_AGENTS / pace))
            }
            (ContactKind::Still, _) => Some(PATIENCE_WITH_THE_STILL),
            (ContactKind::None, _) if self.plug.is_some() => Some(PATIENCE_WITH_THE_STILL),
            (ContactKind::Yielding, _) => Some(PATIENCE_WITH_THE_YIELDING),
            (ContactKind::Moving | ContactKind::None, _) => None,
        };
        self.stalled_for = stalled_for;
        let change =
            patience.filter(|_| stalled_for > STALLED).map_or(-dt / PATIENCE_WITH_THE_YIELDING, |it| dt / it);
        self.give_up_progress = (self.give_up_progress + change).max(0.0);

        self.plugged_for = match self.plug {
            _ if stalled_for <= STALLED => 0.0,
            Some(_) if memory.turn_sign().is_some() => {
                self.plugged_for + (PATIENCE_WITH_A_PLUG * pace / FARTHEST_ROUND_A_PLUG).min(1.0) * dt
            }
            Some(_) => self.plugged_for + dt,
            None => self.plugged_for,
        };
        let plug = self.plug.filter(|_| self.plugged_for >= PATIENCE_WITH_A_PLUG);
        self.plugged_for = if plug.is_some() { 0.0 } else { self.plugged_for };
        let yielded_for = std::mem::take(&mut self.yielded_for);
        self.yielded_for = if memory.is_yielding() { yielded_for + dt } else { 0.0 };
        Verdict {
            touches_one_at_goal: avoidance.is_at_goal,
            is_shut_out: avoidance.is_shut_out && stalled_for > PATIENCE_AT_GOAL,
            has_given_up: self.give_up_progress >= 1.0,
            is_among_the_still: contact == ContactKind::Still,
            plug: plug.map(|plug| plug.volume()),
            is_set_back: !memory.is_yielding() && yielded_for > LONG_RETREAT,
        }
    }
}
