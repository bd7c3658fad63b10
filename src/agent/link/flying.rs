//! Takes a body through the phases of a flight, and judges its landing.

use super::pilot::{Pilot, Stage, Trip};
use super::rescue::rescue;
use super::{Verdict, WRONG_LANDING_TIME};
use crate::agent::body::{Body, Forecast};
use crate::agent::context::Context;
use crate::agent::steering::Steering;
use crate::base::stored::stored;
use crate::geometry::{Vec3, level};
use crate::space::{Flight, Launch, Link, Phase, Space};

/// Feet this many metres below a floor are not on it.
const UNDER_THE_LEDGE: f64 = 0.01;
/// A body catches a ladder from this many metres above where it meant to, and this far beyond its own side.
const CATCH: f64 = 0.1;
/// A body that touches its landing has landed if it falls no faster than this, in metres a second.
const LANDING_SPEED: f64 = 1.0;
/// It has also landed after touching for this many seconds. Sensors fire a little early.
const LANDING_TIME: f64 = 0.06;

/// A link through the air, as a leg of a route has it.
pub(super) struct Course<'a> {
    pub link: &'a Link,
    pub flight: &'a Flight,
    /// Where it ends now.
    pub end: Vec3,
    pub ends_on_ladder: bool,
}

#[derive(Clone)]
pub(super) struct Flying {
    pilot: Pilot,
    /// Its place in the flight's phases.
    phase: usize,
    /// A jump in the air that has taken the place of all that was left of the flight.
    rescue: Option<Box<Phase>>,
    air_jumps: u32,
    /// Seconds for which the body has been touching a floor.
    touching: f64,
}

stored! { struct Flying { pilot, phase, rescue, air_jumps, touching } if |it| it.air_jumps < u32::MAX / 2 }

impl Default for Flying {
    fn default() -> Self {
        Self { pilot: Pilot::Ready(0.0), phase: 0, rescue: None, air_jumps: 0, touching: 0.0 }
    }
}

impl Flying {
    pub fn suits(&self, flight: &Flight) -> bool {
        self.phase < flight.phases.len()
    }

    pub fn is_launched(&self) -> bool {
        !matches!(self.pilot, Pilot::Ready(_))
    }

    /// The most seconds by which rescues have made the flight longer.
    pub fn added_time(&self) -> f64 {
        self.rescue.as_ref().map_or(0.0, |phase| phase.duration() * f64::from(self.air_jumps))
    }

    fn trip<'a>(&'a self, cx: &Context<'a, impl Space>, course: &Course<'a>, body: &Body) -> Trip<'a> {
        let (phases, shift) = (&course.flight.phases, level(course.end - course.link.ends[1]));
        let (phase, next, shift) = match &self.rescue {
            Some(phase) => (&**phase, None, Vec3::ZERO),
            None => (&phases[self.phase], phases.get(self.phase + 1), shift),
        };
        Trip {
            phase,
            next,
            start: phase.start + shift,
            end: next.map_or(course.end, |next| next.start + shift),
            run_off: level(phases[0].start - course.link.ends[0]).normalize_or_zero(),
            passes: phase.launch == Launch::Drop
                && cx.params.drops_through
                && !cx.space.holds_ladder(phase.start),
            is_hanging: body.is_hanging() && !body.sensed().grounded,
            params: cx.params,
            learnt: body.learnt(cx.params),
        }
    }

    pub fn observe(
        &mut self,
        cx: &Context<impl Space>,
        course: &Course,
        body: &Body,
        is_stopped: bool,
        elapsed: f64,
    ) -> Option<Verdict> {
        let (sensed, mut pilot, trip) = (body.sensed(), self.pilot, self.trip(cx, course, body));
        let (position, stage) = (sensed.position, pilot.observe(&trip, sensed, body.is_supported(), elapsed));
        let may_catch = course.ends_on_ladder && stage == Stage::Descending && trip.next.is_none();
        self.pilot = pilot;
        if may_catch {
            let ahead = body.forecast(cx.params, elapsed);
            let miss = ahead.position + ahead.velocity * elapsed - course.end;
            if miss.y <= CATCH
                && miss.x.abs() <= cx.params.half_width + CATCH
                && cx.space.holds_ladder(position)
            {
                return Some(Verdict::Crossed);
            }
        }
        let touches = stage == Stage::Descending && body.is_supported();
        self.touching = if touches { self.touching + elapsed } else { 0.0 };
        // Friction can hold a body still on the wall just under the ledge that it missed.
        let is_under =
            |spot| position.y < cx.space.world(spot).y - UNDER_THE_LEDGE - cx.params.corner_radius / 3.0;
        let hangs = || !sensed.grounded && cx.space.footing(position).is_some_and(is_under);
        let is_over = is_stopped || stage == Stage::Ignored;
        if (touches || is_over)
            && body.is_supported()
            && cx.space.same_floor(position, course.end)
            && !hangs()
        {
            let has_landed = is_over || sensed.velocity.y > -LANDING_SPEED || self.touching >= LANDING_TIME;
            return has_landed.then_some(Verdict::Crossed);
        }
        (is_over || self.touching >= WRONG_LANDING_TIME).then_some(Verdict::Failed)
    }

    pub fn steer(
        &mut self,
        cx: &Context<impl Space>,
        course: &Course,
        body: &Body,
        forecast: &Forecast,
        dt: f64,
    ) -> Steering {
        self.move_on(cx, course, body, forecast, dt);
        let mut pilot = self.pilot;
        let mut steering = pilot.steer(&self.trip(cx, course, body), forecast, dt);
        self.pilot = pilot;
        if self.touching > 0.0 || (body.sensed().grounded && steering.velocity.y < 0.0) {
            // A game may take its slope from this velocity, so it must not carry the remains of the fall.
            steering.velocity.y = 0.0;
        }
        Steering { landing: Some(course.end.y), ..steering }
    }

    /// Begins the next phase if that is due, or spends a spare jump on a flight that is going wrong.
    fn move_on(
        &mut self,
        cx: &Context<impl Space>,
        course: &Course,
        body: &Body,
        forecast: &Forecast,
        dt: f64,
    ) {
        let has_spare_jump = self.air_jumps < cx.params.air_jumps;
        if course.flight.phases.len() == 1 && !has_spare_jump {
            return;
        }
        let trip = self.trip(cx, course, body);
        let may_rescue = has_spare_jump && !course.ends_on_ladder && !body.is_supported();
        let launch = match trip.next {
            Some(next) if self.pilot.is_done(&trip, forecast, dt) => {
                let launch = next.launch;
                self.phase += 1;
                launch
            }
            None if may_rescue && matches!(self.pilot, Pilot::Air { .. }) => {
                let Some(phase) = rescue(&cx.space, &trip, forecast) else { return };
                self.rescue = Some(Box::new(phase));
                Launch::AirJump
            }
            _ => return,
        };
        self.air_jumps += u32::from(launch == Launch::AirJump);
        self.pilot = Pilot::Ready(0.0);
    }
}
