//! Decides between idle, patrol, alert, chase and dead. It only declares intent, and moves nothing.

pub(crate) mod options;
#[cfg(test)]
mod tests;

use options::{BrainOptions, Perception, Senses};

use crate::base::events::EventKind;
use crate::base::ids::TargetId;
use crate::base::stored::stored;
use crate::base::terms::{BrainState, Mode};
use crate::geometry::Vec3;
use crate::locomotion::{Driver, Intents};
use crate::space::{Space, has_view};

/// Seconds that it stays alert after its target has left the range, so that it cannot flicker at the edge.
const LINGERING: f64 = 0.5;
/// The share of a period by which each slot chooses its target before the last. The golden ratio spreads any run of
/// slots evenly.
const STAGGER: f64 = 0.618_033_988_749_895;

/// All that a brain can find out, and whom it tells what it has decided.
pub(crate) trait Situation: Intents {
    fn position(&self) -> Vec3;
    /// Whether it has been given a mode or a move.
    fn has_orders(&self) -> bool;
    /// None once the target is gone.
    fn locate(&self, target: TargetId) -> Option<Vec3>;
    fn sees(&self, point: Vec3) -> bool;
    fn announce(&mut self, event: EventKind);
}

impl<S: Space> Situation for Driver<'_, S> {
    fn position(&self) -> Vec3 {
        self.agent.body().position
    }

    fn has_orders(&self) -> bool {
        self.locomotion.mode() != Mode::Idle || self.agent.is_moving()
    }

    fn locate(&self, target: TargetId) -> Option<Vec3> {
        self.targets.position(target)
    }

    fn sees(&self, point: Vec3) -> bool {
        has_view(|from, to| self.cx.space.sees(from, to), self.cx.params, self.position(), point)
    }

    fn announce(&mut self, event: EventKind) {
        self.cx.events.raise(event);
    }
}

/// What a game tells a brain. It may be told before the brain is given, and outlasts a change of brain.
#[derive(Default)]
pub(crate) struct Knowledge {
    pub targets: Vec<TargetId>,
    /// For [`Senses::Game`].
    pub perceived: (Option<TargetId>, Perception),
}

stored! { struct Knowledge { targets, perceived } }

pub(crate) struct Brain {
    /// In metres.
    options: BrainOptions,
    /// None until its first step.
    state: Option<BrainState>,
    target: Option<TargetId>,
    /// Seconds until it chooses the nearest target again.
    retarget_in: f64,
    last_known: Option<Vec3>,
    /// Seconds for which it stays alert with nothing in range.
    wary_for: f64,
}

stored! { struct Brain { options, state, target, retarget_in, last_known, wary_for } }

impl Brain {
    /// `slot` is its agent's. It decides when in each period the brain chooses its target.
    pub fn new(options: BrainOptions, slot: usize) -> Self {
        let retarget_in = f64::from(options.retarget_time) * (1.0 - (slot as f64 * STAGGER).fract());
        Self { options, state: None, target: None, retarget_in, last_known: None, wary_for: 0.0 }
    }

    pub fn state(&self) -> BrainState {
        self.state.unwrap_or(self.options.entry_state)
    }

    pub fn target(&self) -> Option<TargetId> {
        self.target
    }

    pub fn is_engaged(&self) -> bool {
        matches!(self.state(), BrainState::Alert | BrainState::Chase)
    }

    /// Another enemy has seen something here. A brain that is chasing knows better already.
    pub fn alert(&mut self, position: Vec3) {
        if self.options.uses_alert && self.state() != BrainState::Chase {
            self.last_known = Some(position);
            self.wary_for = self.options.alert_time.into();
        }
    }

    /// It keeps its state, but takes up that state's mode if that has changed.
    pub fn reconfigure(&mut self, options: BrainOptions, situation: &mut impl Situation) {
        let before = self.mode();
        self.options = options;
        if self.state.is_some() && self.mode() != before {
            situation.set_mode(self.mode());
        }
    }

    /// The game's own choice of state.
    pub fn command(&mut self, state: BrainState, knowledge: &Knowledge, situation: &mut impl Situation) {
        self.wary_for = if state == BrainState::Alert { self.options.alert_time.into() } else { 0.0 };
        self.choose_target(knowledge, situation, 0.0);
        self.enter(state, situation);
    }

    pub fn think(&mut self, knowledge: &Knowledge, situation: &mut impl Situation, dt: f64) {
        if self.state.is_none() && situation.has_orders() {
            // An order given before its first step stands, as one given after it would.
            self.state = Some(self.options.entry_state);
            situation.announce(EventKind::BrainStateChanged(self.options.entry_state));
        } else if self.state.is_none() {
            self.enter(self.options.entry_state, situation);
        }
        let seen = self.choose_target(knowledge, situation, dt);
        let perception = seen.map_or(Perception::Unaware, |seen| self.perceive(seen, knowledge, situation));
        if perception > Perception::Unaware || self.state() == BrainState::Chase {
            self.last_known = seen.map(|(_, position)| position).or(self.last_known);
        }
        if perception == Perception::Noticed && self.options.uses_alert && self.state() != BrainState::Chase {
            self.wary_for = self.wary_for.max(LINGERING);
        }
        let is_wary = self.wary_for > 0.0;
        self.wary_for -= dt;
        let next = match (self.state(), perception) {
            (BrainState::Dead, _) => BrainState::Dead,
            (BrainState::Chase, _) if self.options.senses == Senses::None => BrainState::Chase,
            (_, Perception::Close) | (BrainState::Chase, Perception::Noticed) => BrainState::Chase,
            (BrainState::Chase, _) => self.options.rest_state,
            _ if is_wary => BrainState::Alert,
            (BrainState::Alert, _) if self.options.senses != Senses::None => self.options.rest_state,
            (state, _) => state,
        };
        if self.state == Some(next) {
            self.keep_aim(situation);
        } else {
            self.enter(next, situation);
        }
    }

    /// Gives it, and where it is.
    #[inline]
    fn choose_target(
        &mut self,
        knowledge: &Knowledge,
        situation: &impl Situation,
        dt: f64,
    ) -> Option<(TargetId, Vec3)> {
        let locate = |target: TargetId| Some((target, situation.locate(target)?));
        let chosen = if let (Senses::Game, (Some(target), _)) = (self.options.senses, knowledge.perceived) {
            locate(target)
        } else {
            self.retarget_in -= dt;
            let is_due = self.retarget_in <= 0.0;
            if is_due {
                // Only whole periods are added, so that brains stay out of step even when all lose their target at once.
                self.retarget_in = (self.retarget_in + f64::from(self.options.retarget_time)).max(0.0);
            }
            let kept = self.target.filter(|target| !is_due && knowledge.targets.contains(target));
            kept.and_then(locate).or_else(|| self.nearest_target(knowledge, situation))
        };
        self.target = chosen.map(|(target, _)| target);
        chosen
    }

    /// One that is hidden comes after all the others.
    fn nearest_target(&self, knowledge: &Knowledge, situation: &impl Situation) -> Option<(TargetId, Vec3)> {
        let located =
            knowledge.targets.iter().filter_map(|&target| Some((target, situation.locate(target)?)));
        let ranked = located.map(|(target, position)| {
            let distance = position.distance(situation.position());
            (self.is_hidden(target, position, situation), distance, (target, position))
        });
        ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., seen)| seen)
    }

    /// Sight is needed to notice a target, but not to keep up a chase of it.
    fn is_hidden(&self, target: TargetId, position: Vec3, situation: &impl Situation) -> bool {
        let is_chased = self.state() == BrainState::Chase && self.target == Some(target);
        let is_in_range = position.distance(situation.position()) <= self.options.alert_range.into();
        self.options.senses == Senses::Sight && !(is_in_range && (is_chased || situation.sees(position)))
    }

    fn perceive(
        &self,
        (target, position): (TargetId, Vec3),
        knowledge: &Knowledge,
        situation: &impl Situation,
    ) -> Perception {
        let distance = position.distance(situation.position());
        match self.options.senses {
            Senses::Game => knowledge.perceived.1,
            Senses::None => Perception::Unaware,
            _ if distance > self.options.alert_range.into()
                || self.is_hidden(target, position, situation) =>
            {
                Perception::Unaware
            }
            _ if distance > self.options.chase_range.into() => Perception::Noticed,
            _ => Perception::Close,
        }
    }

    fn enter(&mut self, state: BrainState, situation: &mut impl Situation) {
        let before = self.state.replace(state);
        if before == Some(state) {
            return;
        }
        if before == Some(BrainState::Chase) {
            situation.announce(EventKind::ChaseEnded);
        }
        situation.announce(EventKind::BrainStateChanged(state));
        if state == BrainState::Chase {
            self.wary_for = 0.0;
            situation.announce(EventKind::ChaseStarted);
        }
        situation.set_mode(self.mode());
        self.keep_aim(situation);
    }

    fn mode(&self) -> Mode {
        match self.state() {
            BrainState::Idle => self.options.idle_mode,
            BrainState::Patrol => self.options.patrol_mode,
            BrainState::Alert => self.options.alert_mode,
            BrainState::Chase => self.options.chase_mode,
            BrainState::Dead => Mode::Idle,
        }
    }

    fn keep_aim(&self, situation: &mut impl Situation) {
        match (self.mode(), self.last_known, self.target) {
            (Mode::Face, Some(point), _) => situation.face(point),
            (mode @ (Mode::Approach | Mode::KeepDistance | Mode::Flee), _, Some(target)) => {
                situation.react_to(target, mode)
            }
            _ => {}
        }
    }
}
