//! Keeps a distance from a target, or flees from it.

use super::{Chase, Driver, Task};
use crate::agent::{MoveKind, Request, StopKind};
use crate::base::error::{Error, Result};
use crate::base::events::EventKind;
use crate::base::stored::stored;
use crate::base::terms::{Mode, Outcome, Reason};
use crate::base::{Growth, check};
use crate::geometry::{Interval, Vec3};
use crate::space::{Judge, PlaceQuery, Route, Space, find_place};

/// Seconds between two looks at whether its place still holds.
const LOOK_TIME: f64 = 0.2;
/// With a place that does not hold, it chooses again when its target has moved this many metres, or after this many
/// seconds.
const MOVED: f64 = 0.6;
const RETRY_TIME: f64 = 1.0;
/// The same, when others have kept it from its place. They are not likely to leave while the target stays.
const CROWDED_RETRY_TIME: f64 = 30.0;
/// Having been near its target and found no place, it goes there again only when that has moved this many metres.
const MOVED_FAR: f64 = 3.0;
/// The least share of its pace at which it comes to its place. So it falls in step with a target that follows it.
const SLOWEST: f64 = 0.4;
/// It aims this many metres inside its distances, so that it does not dither at their edge. A narrow range gives up
/// only a share of itself at each end.
const MARGIN: f64 = 1.5;
const MARGIN_SHARE: f64 = 0.4;
/// From more than this many metres too far away, it only makes for the target.
const FAR: f64 = 4.0;
/// A place that falls short is worth going to only if it is better by this many metres.
const LEAST_GAIN: f64 = 0.5;
/// It looks for a place among so many nodes, and as far as it runs in so many seconds and three times its least distance.
const MOST_NODES: usize = 1024;
const LEAST_REACH: f64 = 6.0;
/// It turns to its target once it has stood for this many seconds.
const TURN_TIME: f64 = 0.25;

/// What an agent does in [`Mode::KeepDistance`] and [`Mode::Flee`], in the game's units.
///
/// The defaults are in metres. In a graph with another scale, start from [`TacticsOptions::in_units`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TacticsOptions {
    /// The least distance that it keeps, from feet to feet. Default 5 m.
    pub min_distance: f32,
    /// The greatest. It must be above the least. Default 8 m.
    pub max_distance: f32,
    /// Whether it also wants a clear line of sight to the target. Default false.
    pub needs_sight: bool,
    /// How far it flees. Default 12 m.
    pub flee_distance: f32,
    #[doc(hidden)]
    pub _growth: Growth,
}

stored! {
    struct TacticsOptions { min_distance, max_distance, needs_sight, flee_distance }
    except { _growth }
    if |it| it.min_distance >= 0.0 && it.min_distance <= it.max_distance && it.flee_distance >= 0.0
}

impl Default for TacticsOptions {
    fn default() -> Self {
        Self::in_units(1.0)
    }
}

impl TacticsOptions {
    /// The default settings, for a graph with this many units in a metre.
    pub fn in_units(units_per_metre: f32) -> Self {
        let [min_distance, max_distance, flee_distance] =
            [5.0, 8.0, 12.0].map(|metres| metres * units_per_metre);
        Self { min_distance, max_distance, needs_sight: false, flee_distance, _growth: Growth::default() }
    }

    /// Checks the settings, and brings them to metres.
    pub(crate) fn validated(&self, units_per_metre: f32) -> Result<Self> {
        let Self { min_distance, max_distance, flee_distance, .. } = *self;
        check::not_negative("min_distance", min_distance)?;
        check::at_least("max_distance", max_distance, 0.0)?;
        check::not_negative("flee_distance", flee_distance)?;
        if min_distance >= max_distance {
            return Err(Error::argument(format!(
                "min_distance ({min_distance}) must be below max_distance ({max_distance})"
            )));
        }
        let [min_distance, max_distance, flee_distance] =
            [min_distance, max_distance, flee_distance].map(|units| units / units_per_metre);
        Ok(Self { min_distance, max_distance, flee_distance, ..*self })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tactic {
    pub flees: bool,
    stance: Stance,
    /// Seconds until it looks again at whether its place holds, and until it may choose again for a target at rest.
    next_look: f64,
    next_try: f64,
    /// Where the target was when it last chose.
    chosen_for: Vec3,
    /// Where the target was when it last looked all round that in vain.
    searched_at: Option<Vec3>,
    wants_place: bool,
    pub is_cornered: bool,
}

stored! {
    struct Tactic { flees, stance, next_look, next_try, chosen_for, searched_at, wants_place, is_cornered }
}

#[derive(Clone, Copy)]
enum Stance {
    /// For so many seconds now.
    Standing(f64),
    Going(Vec3),
    Approaching(Chase),
}

stored! { enum Stance { Standing(it), Going(it), Approaching(it) } }

impl Tactic {
    pub fn new(mode: Mode) -> Self {
        Self {
            flees: mode == Mode::Flee,
            stance: Stance::Standing(TURN_TIME),
            next_look: 0.0,
            next_try: 0.0,
            chosen_for: Vec3::ZERO,
            searched_at: None,
            wants_place: false,
            is_cornered: false,
        }
    }

    /// What it wants, or what it can do, has changed.
    pub fn reconsider(&mut self) {
        (self.next_look, self.next_try, self.searched_at) = (0.0, 0.0, None);
    }

    /// The place that it has or is bound for, given where its body is.
    pub fn place(&self, position: Vec3) -> Option<Vec3> {
        match self.stance {
            Stance::Standing(_) => Some(position),
            Stance::Going(place) => Some(place),
            Stance::Approaching(_) => None,
        }
    }
}

impl<S: Space> Driver<'_, S> {
    fn query<'q>(&self, tactic: &Tactic, point: Vec3, taken: &'q [Vec3]) -> PlaceQuery<'q> {
        let TacticsOptions { min_distance, max_distance, needs_sight, flee_distance, .. } =
            self.locomotion.tactics;
        let (least, most) =
            if tactic.flees { (flee_distance, f32::INFINITY) } else { (min_distance, max_distance) };
        let distances = Interval::new(least.into(), most.into());
        PlaceQuery {
            from: self.agent.body().position,
            point,
            distances,
            margin: MARGIN.min(MARGIN_SHARE * distances.length()),
            needs_sight: needs_sight && !tactic.flees,
            max_cost: LEAST_REACH + 3.0 * distances.low / self.cx.params.run_speed,
            most_nodes: MOST_NODES,
            taken,
            spacing: self.agent.settings.handling.spacing.into(),
        }
    }

    fn judge<'q>(&'q self, query: PlaceQuery<'q>) -> Judge<'q, impl Fn(Vec3, Vec3) -> bool> {
        Judge { query, params: self.cx.params, sees: |from, to| self.cx.space.sees(from, to) }
    }

    pub(super) fn use_tactic(&mut self, mut tactic: Tactic, dt: f64) -> Tactic {
        let Some(point) = self.target_position() else { return tactic };
        (tactic.next_look, tactic.next_try) = (tactic.next_look - dt, tactic.next_try - dt);
        tactic.stance = match tactic.stance {
            Stance::Going(_) if !self.agent.is_moving() => {
                tactic.next_look = 0.0;
                if self.agent.last_outcome() == Some(Outcome::Obstructed(Reason::Crowded)) {
                    tactic.next_try = CROWDED_RETRY_TIME;
                    self.give_up(&mut tactic, point);
                }
                Stance::Standing(0.0)
            }
            Stance::Standing(time) => Stance::Standing(time + dt),
            Stance::Approaching(chase) => Stance::Approaching(self.chase(chase, dt)),
            Stance::Going(place) => {
                let left = self.agent.body().position.distance(place);
                self.agent.settings.pace *= (left / MARGIN).clamp(SLOWEST, 1.0);
                Stance::Going(place)
            }
        };
        if tactic.next_look <= 0.0 && self.agent.is_free() {
            self.look(&mut tactic, point);
        }
        if matches!(tactic.stance, Stance::Standing(time) if time >= TURN_TIME && !tactic.wants_place) {
            self.turn_to(point);
        }
        tactic
    }

    fn look(&self, tactic: &mut Tactic, point: Vec3) {
        let judge = self.judge(self.query(tactic, point, &[]));
        let (position, has_moved) = (judge.query.from, point.distance(tactic.chosen_for) > MOVED);
        let PlaceQuery { distances, margin, .. } = judge.query;
        let is_far =
            position.distance(point) > distances.high + FAR && !self.agent.is_near(&self.cx, point, FAR);
        let may_choose = has_moved || tactic.next_try <= 0.0;
        tactic.next_look = LOOK_TIME;
        tactic.wants_place = match tactic.stance {
            Stance::Standing(_) if judge.shortfall(position) == 0.0 => {
                (tactic.is_cornered, tactic.next_try) = (false, 0.0);
                false
            }
            _ if self.agent.is_in_line() && !has_moved && !self.agent.is_moving() => false,
            Stance::Standing(_) if is_far => {
                tactic.stance = Stance::Approaching(Chase::default());
                false
            }
            Stance::Standing(_) => may_choose,
            Stance::Going(place) => {
                let is_slipping = has_moved && judge.miss(place, distances.shrink(margin)) > margin / 4.0;
                is_slipping
                    || (may_choose && (judge.shortfall(place) > 0.0 || !judge.keeps_clear(position, place)))
            }
            Stance::Approaching(_) => !is_far && (may_choose || judge.shortfall(position) == 0.0),
        };
    }

    /// Whether its tactic waits for [`choose_place`](Self::choose_place).
    pub fn wants_place(&self) -> bool {
        matches!(self.locomotion.task, Task::Tactic(tactic) if tactic.wants_place) && self.agent.is_free()
    }

    /// `taken` has the places of the others, in order of x, and `route` is working memory.
    pub fn choose_place(&mut self, taken: &[Vec3], route: &mut Route) {
        let (&Task::Tactic(mut tactic), Some(point)) = (&self.locomotion.task, self.target_position()) else {
            return;
        };
        let query = self.query(&tactic, point, taken);
        let found = find_place(&mut self.cx.space, self.cx.params, query, &self.agent.restriction(), route);
        let shortfall = self.judge(query).shortfall(query.from);
        (tactic.wants_place, tactic.chosen_for, tactic.next_try) = (false, point, RETRY_TIME);
        tactic.searched_at = tactic.searched_at.filter(|at| at.distance(point) <= MOVED_FAR);
        match found {
            Some(place) if place.shortfall == 0.0 => {
                tactic.is_cornered = false;
                self.go(&mut tactic, place.via.unwrap_or(place.position));
            }
            _ if self.has_to_look_nearer(&mut tactic, query, route) => {
                if !matches!(tactic.stance, Stance::Approaching(_)) {
                    tactic.stance = Stance::Approaching(Chase::default());
                }
            }
            Some(place) if place.shortfall + LEAST_GAIN < shortfall => {
                self.go(&mut tactic, place.via.unwrap_or(place.position))
            }
            _ if matches!(tactic.stance, Stance::Going(place) if place.distance(query.from) <= 2.0 * LEAST_GAIN) =>
                {}
            _ => {
                if !matches!(tactic.stance, Stance::Standing(_)) {
                    self.agent.stop(&mut self.cx, StopKind::Safe);
                    tactic.stance = Stance::Standing(0.0);
                }
                self.give_up(&mut tactic, point);
            }
        }
        self.locomotion.task = Task::Tactic(tactic);
    }

    /// Whether the way to the target is so long that there may be a place near it beyond those that were looked at.
    fn has_to_look_nearer(&mut self, tactic: &mut Tactic, query: PlaceQuery, route: &mut Route) -> bool {
        let is_only_too_near = query.from.distance(query.point) <= query.distances.high
            && !self.judge(query).lacks_view(query.from);
        if is_only_too_near || tactic.searched_at.is_some() {
            return false;
        }
        self.cx.space.plan(query.from, query.point, &self.agent.restriction(), route);
        let is_remote = route.cost() > query.max_cost / 2.0;
        tactic.searched_at = (!is_remote).then_some(query.point);
        is_remote
    }

    /// It can do no better than where it is.
    fn give_up(&mut self, tactic: &mut Tactic, point: Vec3) {
        let is_too_near =
            self.agent.body().position.distance(point) < self.query(tactic, point, &[]).distances.low;
        if is_too_near && !std::mem::replace(&mut tactic.is_cornered, true) {
            self.cx.events.raise(EventKind::Cornered);
        }
    }

    /// One that is on its way already goes on with the same move.
    fn go(&mut self, tactic: &mut Tactic, place: Vec3) {
        let request = Request {
            point: place,
            kind: MoveKind::Place,
            is_chased: matches!(tactic.stance, Stance::Going(_)),
        };
        tactic.stance = if self.agent.request(&mut self.cx, request) {
            Stance::Going(place)
        } else {
            Stance::Standing(TURN_TIME)
        };
    }
}
