//! Plays a transfer ahead, with a simple body, to see whether it would end well.

use super::bake::Bake;
use super::body::{self, LEAST_SUPPORT, SEAM, SKIN};
use crate::geometry::{Interval, Rect, Vec2};
use crate::space::{Ballistics, BodyParams, Manoeuvre, Surface, Transfer};

/// Seconds in a step of a rehearsal.
const STEP: f64 = 0.025;
/// No transfer takes longer, in seconds.
const LONGEST: f64 = 3.0;
/// A platform is taken to be solid for this many metres below its top.
const THICKNESS: f64 = 0.4;
/// A drop lets one-way floors pass until the feet are this many metres down.
const DROP_DEPTH: f64 = 0.25;
/// A body that comes down faster than this, in metres a second, was well above its landing a moment before.
const STEEP_LANDING: f64 = 3.0;
/// A round body that walks is borne by a platform this share of its corner radius farther out than one that lands. So
/// it rolls over a gap that it sinks into by a few centimetres.
const ROLL: f64 = 0.4;
/// The most that a body walks down onto another floor, in metres, unless its profile allows a longer fall.
const LEAST_FALL: f64 = 2.0 * SEAM;

/// Falls onto a platform or off one are at most this many metres.
pub(super) const HIGHEST_FALL: f64 = 8.0;
/// A falling body this many metres below its landing has missed it.
const MISSED: f64 = 1.0;
/// No transfer has a walk that is this many metres longer than was planned.
const OVERSHOOT: f64 = 4.0;
/// The seconds between the times of landing that a first test tries, and the metres that it gives for being rough.
const GUESS_STEP: f64 = 0.1;
const GUESS_SLACK: f64 = 0.3;

/// The top of a platform at some time.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    pub surface: Surface,
    pub middle: Vec2,
    pub half_width: f64,
}

impl Deck {
    /// Where a body's feet are when it is struck by the platform, or is in it.
    pub fn strikes(&self, params: &BodyParams) -> Rect {
        let heights = Interval::new(self.middle.y - THICKNESS - params.height, self.middle.y - SKIN);
        Rect::new(Interval::point(self.middle.x).grow(self.half_width + params.half_width), heights)
    }
}

/// What a rehearsal needs to know of all that moves. Times are seconds from its start.
pub(super) trait Surroundings {
    fn decks(&self, time: f64) -> impl Iterator<Item = Deck>;

    fn landing(&self, time: f64) -> Vec2;

    /// Whether nothing forbids feet to be at a point.
    fn allows(&self, feet: Vec2) -> bool;

    /// Whether a point of the fixed floor is on the same floor as the landing.
    fn is_landing_floor(&self, feet: Vec2) -> bool;
}

pub(super) struct Rehearsal<'a, S> {
    pub bake: &'a Bake,
    pub transfer: &'a Transfer,
    pub surroundings: S,
}

/// How a rehearsal went.
#[derive(Clone, Copy)]
pub(super) struct Success {
    pub seconds: f64,
    /// Whether the body left the ground.
    pub flies: bool,
}

#[derive(Clone, Copy)]
struct Dummy {
    feet: Vec2,
    /// Relative to what it stands on.
    velocity: Vec2,
    ground: Option<Surface>,
    /// The metres that it has walked.
    walked: f64,
    /// The seconds that it has stood before a jump.
    waited: f64,
    /// The height that it first left the ground at.
    took_off_at: Option<f64>,
    has_launched: bool,
}

impl<S: Surroundings> Rehearsal<'_, S> {
    /// Plays a manoeuvre for a body that is at `start` now with some speed, `to_edge` short of the edge, and sets off after
    /// `delay`, which may be negative.
    pub fn play(
        &self,
        manoeuvre: Manoeuvre,
        (start, speed): (Vec2, f64),
        to_edge: f64,
        delay: f64,
    ) -> Option<Success> {
        if !self.is_within_reach(manoeuvre, start, to_edge, delay) {
            return None;
        }
        let mut dummy = Dummy {
            feet: start + self.carried(self.transfer.surfaces[0], 0.0, delay),
            velocity: Vec2::X * speed,
            ground: Some(self.transfer.surfaces[0]),
            walked: 0.0,
            waited: 0.0,
            took_off_at: None,
            has_launched: false,
        };
        for step in 0..(LONGEST / STEP) as u32 {
            let time = delay + f64::from(step) * STEP;
            self.steer(&mut dummy, manoeuvre, to_edge, time);
            self.advance(&mut dummy, manoeuvre, time)?;
            let flies = dummy.took_off_at.is_some();
            match dummy.ground {
                // It has missed, or has walked on past its landing.
                None if dummy.velocity.y < 0.0
                    && dummy.feet.y < self.surroundings.landing(time).y - MISSED =>
                {
                    return None;
                }
                _ if dummy.walked > to_edge + self.transfer.from_edge + OVERSHOOT => return None,
                Some(surface) if self.has_arrived(&dummy, surface, time + STEP) => {
                    let fall = dummy.took_off_at.map_or(0.0, |height| height - dummy.feet.y);
                    let most = self.bake.params.max_fall.max(self.bake.params.step_height).max(LEAST_FALL);
                    return (fall <= most).then_some(Success { seconds: time + STEP - delay, flies });
                }
                // A rising platform may catch up with a body that has walked off it.
                Some(_) if dummy.has_launched => return None,
                _ => {}
            }
        }
        None
    }

    /// A quick and generous test, which spares most rehearsals.
    fn is_within_reach(&self, manoeuvre: Manoeuvre, start: Vec2, to_edge: f64, delay: f64) -> bool {
        let (params, way) = (&self.bake.params, self.transfer.way);
        let (lift, run_up) = match manoeuvre {
            Manoeuvre::Jump { height, runs_up, .. } => (height, to_edge.max(0.0) * f64::from(runs_up)),
            _ => (0.0, to_edge.max(0.0) + params.half_width),
        };
        let arc = Ballistics::staying_under(params, lift);
        let leaves_at = delay + run_up / params.run_speed;
        let edge = start + self.carried(self.transfer.surfaces[0], 0.0, leaves_at) + Vec2::X * way * run_up;
        let is_near = |seconds: f64| {
            let trip = self.surroundings.landing(leaves_at + seconds) - edge;
            let gap = trip.x * way - self.transfer.from_edge - 2.0 * params.half_width;
            let heights = [seconds - GUESS_STEP, seconds + GUESS_STEP]
                .map(|time| arc.height(time.max(arc.apex_time())));
            let heights = Interval::between(heights[0], heights[1]).grow(params.step_height + GUESS_SLACK);
            gap <= params.run_speed * (seconds + GUESS_STEP) && heights.contains(trip.y)
        };
        let times = (0..).map(|guess| arc.apex_time() + f64::from(guess) * GUESS_STEP);
        times
            .take_while(|&time| {
                time < LONGEST
                    && arc.height(time - GUESS_STEP) >= -params.max_fall.min(HIGHEST_FALL) - GUESS_SLACK
            })
            .any(is_near)
    }

    fn deck(&self, surface: Surface, time: f64) -> Option<Deck> {
        self.surroundings.decks(time).find(|deck| deck.surface == surface)
    }

    /// How far a surface goes between two times.
    fn carried(&self, surface: Surface, from: f64, to: f64) -> Vec2 {
        self.deck(surface, from).zip(self.deck(surface, to)).map_or(Vec2::ZERO, |(a, b)| b.middle - a.middle)
    }

    fn steer(&self, dummy: &mut Dummy, manoeuvre: Manoeuvre, to_edge: f64, time: f64) {
        let params = &self.bake.params;
        let top_speed = self.transfer.effort() * params.run_speed;
        let in_air = |feet: Vec2, rising: f64| {
            let landing = |ahead: f64| self.surroundings.landing(time + ahead).extend(0.0);
            manoeuvre
                .air_speed(params, (feet.extend(0.0), rising), landing, STEP)
                .clamp(-top_speed, top_speed)
        };
        let towards =
            |speed: f64, wanted: f64, most: f64| speed + (wanted - speed).clamp(-most * STEP, most * STEP);
        match (dummy.ground, manoeuvre) {
            (None, _) => {
                let wanted = in_air(dummy.feet, dummy.velocity.y);
                dummy.velocity.x =
                    towards(dummy.velocity.x, wanted, self.transfer.effort() * params.air_acceleration);
            }
            (Some(_), Manoeuvre::Jump { height, runs_up, .. })
                if !runs_up || dummy.walked >= to_edge - SEAM =>
            {
                if dummy.waited < params.jump_windup {
                    return (dummy.waited, dummy.velocity.x) = (dummy.waited + STEP, 0.0);
                }
                let rising = (2.0 * params.rise_gravity * self.transfer.effort() * height).sqrt();
                dummy.velocity = Vec2::new(in_air(dummy.feet, rising), rising);
                (dummy.ground, dummy.has_launched, dummy.took_off_at) = (None, true, Some(dummy.feet.y));
            }
            (Some(_), Manoeuvre::Drop) => {
                (dummy.ground, dummy.has_launched, dummy.took_off_at) = (None, true, Some(dummy.feet.y));
            }
            (Some(_), _) => {
                let speed = towards(dummy.velocity.x * self.transfer.way, top_speed, params.acceleration);
                let most = if manoeuvre == Manoeuvre::Walk { speed } else { (to_edge - dummy.walked) / STEP };
                dummy.velocity.x = self.transfer.way * speed.min(most);
            }
        }
    }

    /// None if the body runs into anything.
    fn advance(&self, dummy: &mut Dummy, manoeuvre: Manoeuvre, time: f64) -> Option<()> {
        let (params, from) = (&self.bake.params, dummy.feet);
        let step = params.step_height.max(LEAST_FALL) + 1e-3;
        let (to, heights, floor) = match dummy.ground {
            Some(surface) => {
                let carried = self.carried(surface, time, time + STEP);
                let to = from + carried + dummy.velocity * STEP;
                dummy.walked += dummy.velocity.x.abs() * STEP;
                let heights =
                    Interval::point(to.y).grow(step + dummy.velocity.x.abs() * STEP * params.max_grade);
                let floor_at = |x: f64| self.floor_at(x, heights, time, dummy.ground);
                let is_bridged = |&(next, _): &(Surface, f64)| {
                    let mut rims = [surface, next].into_iter().filter_map(|it| self.rim(it, to.x, time));
                    next == surface || rims.all(|x| floor_at(x).is_some())
                };
                let floor = floor_at(to.x).filter(is_bridged);
                if floor.is_none() {
                    dummy.velocity += carried / STEP;
                    dummy.took_off_at.get_or_insert(from.y);
                }
                (to, heights, floor)
            }
            None => {
                let gravity = if dummy.velocity.y > 0.0 { params.rise_gravity } else { params.fall_gravity };
                dummy.velocity.y = (dummy.velocity.y - gravity * STEP).max(-params.terminal_speed);
                let to = from + dummy.velocity * STEP;
                let passes = manoeuvre == Manoeuvre::Drop && Some(to.y + DROP_DEPTH) > dummy.took_off_at;
                let heights = Interval::new(to.y, from.y);
                let floor = if passes { None } else { self.floor_at(to.x, heights, time, None) };
                // A body that only just gets over a rim would as likely run into it.
                let has_room = |&(surface, height): &(Surface, f64)| {
                    let before =
                        from.x + self.carried(surface, time, time + STEP).x - dummy.velocity.x * STEP;
                    let heights = Interval::point(height).grow(step);
                    self.floor_at(before, heights, time, None).is_some_and(|(under, _)| under == surface)
                        || dummy.velocity.y < -STEEP_LANDING
                };
                if floor.is_some_and(|floor| !has_room(&floor)) {
                    return None;
                }
                (to, heights, floor)
            }
        };
        let is_airborne = std::mem::replace(&mut dummy.ground, floor.map(|(surface, _)| surface)).is_none();
        dummy.feet = floor.map_or(to, |(_, height)| to.with_y(height));
        dummy.velocity.y *= f64::from(floor.is_none());

        // On the ground the floors vouch for what is below the knees.
        let lift = Vec2::Y * if is_airborne { SEAM } else { heights.length() / 2.0 };
        let mut outline = body::outline(params).grow(SKIN / 2.0);
        outline.bounds.min.y = lift.y.min(params.height / 2.0);
        let is_struck = |deck: Deck| {
            // A body rolls off the platform that it leaves. One that already stands in another's way had better go.
            let is_own = deck.surface == self.transfer.surfaces[0];
            let deck =
                Deck { half_width: deck.half_width - params.corner_radius * f64::from(is_own), ..deck };
            let is_passed = dummy.took_off_at.is_none() || (is_own && manoeuvre == Manoeuvre::Drop);
            !is_passed && deck.strikes(params).overlaps(Rect::point(dummy.feet))
        };
        let is_hit = self.bake.terrain.first_hit(outline, from, dummy.feet).is_some()
            || self.surroundings.decks(time + STEP).any(is_struck);
        (!is_hit && self.surroundings.allows(dummy.feet)).then_some(())
    }

    /// Where a platform has just let go of a body, at the end that is nearer to `x`, after the step that starts at `time`.
    fn rim(&self, surface: Surface, x: f64, time: f64) -> Option<f64> {
        let deck = self.deck(surface, time + STEP)?;
        Some(deck.middle.x + (deck.half_width + self.overhang(true) + 1e-3).copysign(x - deck.middle.x))
    }

    fn overhang(&self, is_walking: bool) -> f64 {
        let params = &self.bake.params;
        body::overhang(params) - LEAST_SUPPORT + ROLL * params.corner_radius * f64::from(is_walking)
    }

    /// The highest floor that holds up feet at `x` among `heights`, at the end of the step that starts at `time`. A
    /// platform catches a body in the air that it rises past.
    fn floor_at(
        &self,
        x: f64,
        heights: Interval,
        time: f64,
        ground: Option<Surface>,
    ) -> Option<(Surface, f64)> {
        let fixed = self.bake.floors.nearest_at(Vec2::new(x, heights.high), heights, |on| !on.is_rung());
        let decks = self.surroundings.decks(time).zip(self.surroundings.decks(time + STEP));
        let holding = decks.filter(|(before, deck)| {
            let top = if ground.is_none() { before.middle.y } else { deck.middle.y };
            // A step up onto one that is rising or sinking cannot be timed.
            let is_steady = deck.middle.y == before.middle.y || Some(deck.surface) == ground;
            let highest =
                if ground.is_none() || is_steady { heights.high + 1e-6 } else { heights.middle() + SEAM };
            (x - deck.middle.x).abs() <= deck.half_width + self.overhang(ground.is_some())
                && deck.middle.y >= heights.low
                && top <= highest
        });
        let floors = holding.map(|(_, deck)| (deck.surface, deck.middle.y));
        // Of two that are level, it is on the one that it is bound for.
        let rank = |&(surface, height): &(Surface, f64)| {
            height + SEAM * f64::from(surface == self.transfer.surfaces[1])
        };
        floors
            .chain(fixed.map(|on| (Surface::Fixed, on.point().y)))
            .max_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Whether the body is on the floor that it is bound for, with its middle over that or, at a pinch, nearly.
    fn has_arrived(&self, dummy: &Dummy, surface: Surface, time: f64) -> bool {
        let spare = if self.transfer.is_tight { body::overhang(&self.bake.params) / 2.0 } else { 0.0 };
        let inward = dummy.feet + Vec2::X * self.transfer.way * spare;
        surface == self.transfer.surfaces[1]
            && match self.deck(surface, time) {
                Some(deck) => (dummy.feet.x - deck.middle.x).abs() <= deck.half_width + spare,
                None => {
                    let floor = self.bake.floors.nearest(inward, SEAM + spare * self.bake.params.max_grade);
                    floor.is_some_and(|on| on.is_standable())
                        && self.surroundings.is_landing_floor(dummy.feet)
                }
            }
    }
}
