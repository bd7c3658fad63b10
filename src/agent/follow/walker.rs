//! A body on the walks of its route. Everything here only reads: it gives a result for the agent to act on.

use super::{Bearing, Follower, line, steps};
use crate::agent::body::{Body, Forecast};
use crate::agent::context::{Context, is_within, tolerance};
use crate::agent::crowd::CrowdState;
use crate::agent::moves::{Cursor, Move, MoveKind, Outdated};
use crate::agent::settings::Settings;
use crate::agent::steering::{Act, Steering, approach_speed};
use crate::base::terms::Activity;
use crate::geometry::{Vec2, Vec3, level};
use crate::space::{Leg, Link, Opening, Space, Travel, Way};

/// A body this many metres from a corner, or from the start of a link, is there.
const AT_CORNER: f64 = 0.015;
/// A link that forgives it may be started from this many metres past its start, and one step's travel.
const OVERRUN: f64 = 0.1;
/// A body that is getting no nearer is there from this many metres.
const STALLED_AT_CORNER: f64 = 0.05;
/// A body this many metres from a link that is not open is waiting for it.
const AT_STOP: f64 = 0.25;
/// A chaser takes this many seconds over the last gap to a moving target. Two that chased each other
/// over the whole gap in a step would swap places for ever.
const CLOSING_TIME: f64 = 0.1;
/// A body that has stalled on its way uphill may be asked for this many times its pace.
const MOST_UPHILL: f64 = 4.0;

/// How far a body has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::agent) enum Progress {
    OnTheWay,
    /// It is to start the link that is this leg.
    AtLink(usize, Opening),
    AtEnd,
    /// It is over the end of its walk, on top of something that the graph does not know.
    AboveEnd,
    /// It cannot walk straight to its next corner.
    Strayed,
    /// The same, and not for the first time, because it slides along something unseen that lies this way.
    Deflected(Vec3),
    /// It is no longer where its route is.
    OffRoute,
}

/// Where on its route a body will be when the command of this step takes effect.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Ahead {
    pub forecast: Forecast,
    leg: usize,
    bearing: Bearing,
}

pub(in crate::agent) struct Walker<'a> {
    pub current: &'a Move,
    pub cursor: Cursor,
    pub settings: &'a Settings,
    pub body: &'a Body,
    pub forecast: &'a Forecast,
    pub last: &'a Steering,
    pub crowd: &'a CrowdState,
    /// Whether it made too little progress in its last few steps.
    pub is_slowed: bool,
    /// Whether its route keeps to a box, or goes round blocks of its own.
    pub has_blocks: bool,
    pub clock: f64,
    /// The length of the last step.
    pub elapsed: f64,
}

/// The link that a body stands at, if that waits for a moving platform.
#[inline]
pub(in crate::agent) fn awaited_link<'a>(
    cx: &Context<impl Space>,
    legs: &'a [Leg],
    position: Vec3,
) -> Option<&'a Link> {
    let [leg, next, ..] = legs else { return None };
    let link = next.crossing().filter(|_| Bearing::new(cx, leg, position).distance <= AT_STOP)?;
    (link.is_transfer() || cx.space.opening(next, position) == Opening::Closed).then_some(link)
}

/// None if there is a link to cross among them.
fn walk_length(legs: &[Leg]) -> Option<f64> {
    legs.iter().map(|leg| leg.crossing().is_none().then(|| leg.from.at.distance(leg.to.at))).sum()
}

impl Walker<'_> {
    fn legs(&self) -> &[Leg] {
        self.current.route.legs()
    }

    /// How near to a corner counts as there. On a steep slope, gravity can take back all of the last small step.
    fn near(&self) -> f64 {
        if self.is_slowed { STALLED_AT_CORNER } else { AT_CORNER }
    }

    /// The leg, from `leg` on and before any link, that a point has got to.
    #[inline(always)]
    fn leg_at(&self, cx: &Context<impl Space>, mut leg: usize, position: Vec3) -> (usize, Bearing) {
        let legs = self.legs();
        loop {
            let bearing = Bearing::new(cx, &legs[leg], position);
            // A flyer that slides along something may go to and fro past a corner that it cannot get to.
            let has_overshot = || {
                cx.params.travel == Travel::Flies
                    && bearing.gap.dot(self.last.velocity) < 0.0
                    && bearing.distance <= self.settings.pace * self.elapsed
            };
            let is_done = is_within(bearing.distance, self.near(), position)
                || (bearing.past >= 0.0 && cx.params.travel != Travel::Crawls)
                || has_overshot();
            let walks_on = || legs.get(leg + 1).is_some_and(|next| next.crossing().is_none());
            if !(is_done && walks_on()) || steps::is_below(&legs[leg], position) {
                return (leg, bearing);
            }
            leg += 1;
        }
    }

    #[inline(never)]
    pub fn ahead(&self, cx: &Context<impl Space>, leg: usize) -> Ahead {
        let (leg, bearing) = self.leg_at(cx, leg, self.forecast.position);
        Ahead { forecast: *self.forecast, leg, bearing }
    }

    /// The leg that the body is on, and what is to be done.
    #[inline]
    pub fn progress(&self, cx: &mut Context<impl Space>) -> (usize, Progress) {
        let (follower, position) = (cx.follower, self.body.sensed().position);
        let (reached, bearing) = self.leg_at(cx, self.cursor.leg, position);
        let (leg, fault) = follower.check(cx, self, reached, &bearing);
        if let Some(fault) = fault {
            return (leg, fault);
        }
        // A late command takes effect where the body will be by then.
        let found = match leg == reached && self.forecast.delay == 0.0 {
            true => Ahead { forecast: *self.forecast, leg, bearing },
            false => self.ahead(cx, leg),
        };
        let (ahead, from_ahead) = (found.leg, found.bearing);
        cx.ahead = Some(found);
        let progress = match self.legs().get(ahead + 1).and_then(Leg::crossing) {
            Some(link) if self.may_start(cx, link, &self.legs()[ahead], &from_ahead) => {
                match cx.space.opening(&self.legs()[ahead + 1], position) {
                    Opening::Closed => return (leg, Progress::OnTheWay),
                    opening => Progress::AtLink(ahead + 1, opening),
                }
            }
            None if self.has_come_to_end(cx, ahead, &from_ahead) => Progress::AtEnd,
            _ => return (leg, Progress::OnTheWay),
        };
        (leg, follower.check_height(cx, &from_ahead).unwrap_or(progress))
    }

    fn may_start(&self, cx: &Context<impl Space>, link: &Link, leg: &Leg, bearing: &Bearing) -> bool {
        let mut near = tolerance(self.near(), self.forecast.position);
        if link.is_transfer() {
            near = near.max(STALLED_AT_CORNER);
        }
        if self.crowd.touches_others() {
            // In a crowd, not everyone can start a link from exactly the same spot.
            near = near.max(cx.params.half_width);
        }
        let (distance, overrun) = (bearing.distance, OVERRUN + leg.exit_speed * self.elapsed);
        let is_there =
            distance <= near || (bearing.past > 0.0 && distance <= overrun && link.forgives_overrun());
        // A body that is to run off a ledge may have left the ground a little early, or may only seem to have.
        is_there
            && (self.body.is_supported() || (link.entry_speed() > 0.0 && bearing.aside.y.abs() <= OVERRUN))
            && self.cursor.outdated != Some(Outdated::WayClosed)
            && !self.crowd.waits_for_link()
    }

    fn has_come_to_end(&self, cx: &Context<impl Space>, leg: usize, bearing: &Bearing) -> bool {
        let position = self.body.sensed().position;
        let is_near = |left: Option<f64>| {
            left.is_some_and(|left| {
                is_within(left - self.stopping_distance(), cx.rules.arrive_distance.into(), position)
            })
        };
        is_near(Some(bearing.distance))
            && self.body.is_supported()
            && is_near(walk_length(&self.legs()[leg + 1..]).map(|rest| bearing.distance + rest))
            && (self.forecast.delay == 0.0 || !self.settings.handling.brakes || is_near(self.walk_left(cx)))
            && !self.is_keeping_up(cx)
            && !self.would_skid_past(cx)
    }

    /// The distance left to walk, if no link is left to cross.
    pub fn walk_left(&self, cx: &Context<impl Space>) -> Option<f64> {
        let (leg, bearing) = self.leg_at(cx, self.cursor.leg, self.body.sensed().position);
        Some(bearing.distance + walk_length(&self.legs()[leg + 1..])?)
    }

    /// A chaser that has caught up with a moving target goes along with it, and does not stop and start.
    fn is_keeping_up(&self, cx: &Context<impl Space>) -> bool {
        self.current.kind == MoveKind::Chase
            && self.current.closest_reachable.is_none()
            && self.clock - self.current.goal_moved_at < cx.rules.replan_time.into()
    }

    /// A body that comes to its goal too fast, as from a landing, must come back to it.
    fn would_skid_past(&self, cx: &Context<impl Space>) -> bool {
        let braking = self.forecast.velocity.length_squared() / (2.0 * cx.params.acceleration);
        let spare = f64::from(cx.rules.stopped_arrive_distance.max(2.0 * cx.rules.arrive_distance));
        self.settings.handling.brakes
            && braking.max(self.forecast.ground_coast().length()) > self.stopping_distance() + spare
    }

    /// How far short of its goal it is to stop.
    fn stopping_distance(&self) -> f64 {
        let applies = self.current.kind == MoveKind::Goal && self.current.closest_reachable.is_none();
        if applies { self.settings.handling.stopping_distance.into() } else { 0.0 }
    }

    #[inline]
    pub fn steer(
        &self,
        cx: &Context<impl Space>,
        &Ahead { leg: index, ref bearing, .. }: &Ahead,
    ) -> Steering {
        let legs = &self.legs()[index..];
        let is_waiting = awaited_link(cx, legs, self.forecast.position).is_some();
        let activity = if is_waiting { Activity::Waiting } else { Activity::Following };
        let mut steering = Steering::moving(activity, self.velocity(cx, legs, bearing));
        // A late body keeps the slope that it is really on: a box that left a ramp too soon would be stuck on it.
        let keeps_slope = index != self.cursor.leg && cx.params.travel == Travel::Walks;
        // A floor runs on over a seam, which may be all but upright. A game must not take that for its slope.
        let is_a_slope = |normal: Vec2| {
            cx.params.travel != Travel::Walks || normal.x.abs() <= 1.01 * cx.params.max_grade * normal.y
        };
        if let Way::Walk { normal, .. } = self.legs()[if keeps_slope { self.cursor.leg } else { index }].way
            && is_a_slope(normal)
        {
            let normal = normal.extend(0.0);
            steering.normal = normal;
            if keeps_slope {
                steering.velocity.y = -level(steering.velocity).dot(normal) / normal.y;
            }
        }
        if cx.params.drops_through
            && self.legs()[self.cursor.leg..=index]
                .iter()
                .any(|leg| matches!(leg.way, Way::Walk { underpass: true, .. }))
        {
            steering.act = Act::DropThrough;
        }
        if self.cursor.outdated != Some(Outdated::Strayed) {
            steering = steering.watched();
        }
        if cx.follower == Follower::Line && cx.params.travel == Travel::Walks {
            if self.is_slowed && self.body.is_supported() {
                steering = line::over_crest(cx, self.body.sensed().position, steering);
            }
            steering = self.over_steps(cx, legs, steering);
        }
        if self.body.is_supported() || matches!(steering.act, Act::Jump(_)) {
            return steering;
        }
        // Its height is up to gravity, but it may still be pressing on a wall.
        let velocity = level(steering.velocity).with_y(self.forecast.vertical_command());
        Steering { velocity, watched: level(steering.watched), ..steering }
    }

    fn velocity(&self, cx: &Context<impl Space>, legs: &[Leg], bearing: &Bearing) -> Vec3 {
        let (leg, step) = (&legs[0], self.forecast.step);
        if leg.is_step() {
            let way = level(leg.to.at - leg.from.at).normalize_or_zero();
            let left = (leg.walk_after - bearing.past).max(AT_CORNER);
            return way
                * approach_speed(left, leg.exit_speed, cx.params.acceleration, step).min(self.settings.pace);
        }
        // At the very end of a leg it is waiting, for a platform, a landing or a plan, and must not fidget.
        if is_within(bearing.distance, AT_CORNER, self.forecast.position) {
            return Vec3::ZERO;
        }
        let travel = bearing.gap.with_y(bearing.gap.y + bearing.climb * bearing.distance);
        let length = if bearing.climb == 0.0 { bearing.distance } else { travel.length() };
        let way = travel * length.recip();
        let crawls = cx.params.travel == Travel::Crawls;
        let coast = if crawls { self.forecast.climb_coast() } else { self.forecast.ground_coast() };
        let (onward, exit_speed) =
            if bearing.past < 0.0 { (leg.walk_after, leg.exit_speed) } else { (0.0, 0.0) };
        // A body that is moving away is given no more speed for that, in case it turns out not to coast.
        let coast = coast.dot(way).max(0.0);
        let distance = length - coast;
        let is_last = legs.len() == 1;
        let (brakes, pace) = (!is_last || self.settings.handling.brakes, self.settings.pace);
        // A body that friction or a slope holds back needs all the speed that the distance allows.
        let braking = if brakes && !self.is_slowed { cx.params.acceleration } else { f64::INFINITY };
        let mut speed =
            approach_speed(if brakes { distance } else { length } + onward, exit_speed, braking, step)
                .min(pace);
        // A long step must not carry it far past the start of a link.
        speed = speed.min((length + onward + exit_speed * cx.params.time_step) / step);
        if self.stopping_distance() > 0.0
            && let Some(rest) = walk_length(&legs[1..])
        {
            let left = bearing.distance - coast + rest - self.stopping_distance();
            speed = speed.min(approach_speed(left, 0.0, braking, step));
        }
        if is_last && self.is_keeping_up(cx) {
            speed = speed.min(distance.max(0.0) / CLOSING_TIME.max(3.0 * step));
        }
        // Gravity can take back all that a game which eases gives a body on a steep slope.
        let most = if bearing.climb > 0.0 { MOST_UPHILL * pace } else { pace };
        way * if self.is_slowed { self.forecast.speed_to_ask(way, speed).clamp(speed, most) } else { speed }
    }

    /// Adds a hop, if the body needs one to get over the steps just ahead. The built-in mover walks up them.
    fn over_steps(&self, cx: &Context<impl Space>, legs: &[Leg], steering: Steering) -> Steering {
        let follows_a_step = self.cursor.leg.checked_sub(1).is_some_and(|leg| self.legs()[leg].is_step());
        let is_stepping =
            !self.body.is_supported() && (self.last.is_stepping || follows_a_step || legs[0].is_step());
        if self.settings.has_built_in_mover {
            return steering;
        }
        let is_stalled = self.is_slowed && self.body.is_supported();
        let may_meet_a_step = legs[0].is_step() || legs.get(1).is_some_and(|next| next.crossing().is_none());
        if !is_stalled && !may_meet_a_step {
            return Steering { is_stepping, ..steering };
        }
        let way = level(steering.velocity).normalize_or_zero();
        let ahead = steps::ahead(legs, self.forecast.position, way, cx.params.corner_radius);
        let lip = is_stalled.then(|| line::lip_ahead(cx, self.body.sensed().position, way)).flatten();
        steps::hop(steering, ahead.chain(lip), self.forecast, self.body.is_supported(), cx.params)
            .unwrap_or(Steering { is_stepping, ..steering })
    }
}
