//! Keeps track of where a body is on its route, and steers it along.

use super::steering::approach_speed;
use super::stray::Sight;
use super::{
    Act, Agent, Cause, Context, Course, Crossing, MoveKind, Outdated, State, Steering, Watch, tolerance,
};
use crate::base::terms::{Activity, Outcome};
use crate::crowd::ContactKind;
use crate::geometry::{EPSILON, Vec3, level};
use crate::space::{Leg, Space, Surface, Travel, Way};

/// A link starts when the body is this many metres from its start, or has passed that by the second figure.
const AT_TAKEOFF: (f64, f64) = (0.015, 0.1);
/// A body that is getting no nearer starts a link from this many metres.
const STALLED_TAKEOFF: f64 = 0.05;
/// A body this many metres above or below its route may be on another floor.
const OFF_LEVEL: f64 = 0.1;
/// In the air a body is steered while this many metres from its route, besides what a crest throws it.
const OFF_IN_THE_AIR: f64 = 0.75;
/// A body this many metres beyond the ends of its leg has been knocked off its route.
const OFF_THE_END: f64 = 1.0;
/// A body this many metres above the end of its walk is standing on something, and is not there.
const ABOVE_THE_END: f64 = 0.5;
/// A chaser takes this many seconds over the last gap to a moving target. Two that chased each other
/// over the whole gap in a step would swap places for ever.
const CLOSING_TIME: f64 = 0.1;
/// Legs shorter than this, in metres, have no direction worth following.
const SHORTEST_LEG: f64 = 1e-3;

/// Where a body is, as seen from one leg.
struct Bearing {
    /// From the body to the end of the leg. A walker cannot change its height, so for it this is level.
    gap: Vec3,
    /// How far the body is past the end of the leg; negative before it.
    past: f64,
    /// How far it is outside the leg, along it, at either end.
    outside: f64,
    /// From the nearest point of the leg to the body, across the leg.
    aside: Vec3,
    /// The leg's rise for each metre of `gap`.
    climb: f64,
}

impl Bearing {
    #[inline(always)]
    fn new(cx: &Context<impl Space>, leg: &Leg, position: Vec3) -> Self {
        let flatten = |vector: Vec3| if cx.params.travel == Travel::Walks { level(vector) } else { vector };
        let (whole, to_end) = (leg.to.at - leg.from.at, cx.space.world(leg.to) - position);
        let (gap, length) = (flatten(to_end), flatten(whole).length());
        if length < SHORTEST_LEG {
            return Self { gap, past: 0.0, outside: gap.length(), aside: gap - to_end, climb: 0.0 };
        }
        let way = flatten(whole) / length;
        let past = -gap.dot(way);
        let left = (-past).clamp(0.0, length);
        let aside = whole * (left / length) - to_end - way * (past + left);
        Self {
            gap,
            past,
            outside: (past + left).abs(),
            aside,
            climb: (whole.y / length - way.y) * -past.signum(),
        }
    }
}

/// None if there is a link among them.
fn walk_length(legs: &[Leg]) -> Option<f64> {
    legs.iter().map(|leg| leg.link().is_none().then(|| leg.from.at.distance(leg.to.at))).sum()
}

impl Agent {
    /// Moves on along the route as far as the body has got: round corners, onto a link, or to the end.
    pub(super) fn advance(&mut self, cx: &mut Context<impl Space>) {
        let Some(Course::Planned { mut leg, short, outdated }) = self.course() else { return };
        if self.crossing.is_some() || self.is_held() {
            return;
        }
        let (legs, position) = (self.route.legs(), self.body.position);
        let near = tolerance(AT_TAKEOFF.0, position);
        let mut bearing = Bearing::new(cx, &legs[leg], position);
        while legs.get(leg + 1).is_some_and(|next| next.link().is_none())
            && (bearing.gap.length() <= near || (bearing.past >= 0.0 && cx.params.travel == Travel::Walks))
        {
            leg += 1;
            bearing = Bearing::new(cx, &legs[leg], position);
        }
        let mut outdated = outdated;
        if cx.space.has_breadth() && !cx.flies() {
            match self.look_ahead(cx, leg, bearing.outside.max(bearing.aside.length()), bearing.gap.length())
            {
                Some(Sight::NextCorner) => {
                    leg += 1;
                    bearing = Bearing::new(cx, &self.route.legs()[leg], position);
                }
                Some(Sight::Deflected(way)) => return self.avoid_ahead(cx, way),
                Some(Sight::Lost) => outdated = outdated.max(Some(Outdated::Strayed)),
                None => {}
            }
        } else if self.is_off_route(cx, &legs[leg], &bearing) {
            return self.set_course(Course::Unplanned(Cause::Start));
        }

        let (legs, course) = (self.route.legs(), Course::Planned { leg, short, outdated });
        // In a crowd, not everyone can start a link from exactly the same spot.
        let near = if self.crowd.avoidance.contact == ContactKind::None {
            near
        } else {
            near.max(cx.params.half_width)
        };
        // On a steep slope, gravity can take back all of the last small step.
        let is_stalled = self.watch.as_ref().is_some_and(Watch::is_slowed);
        let near = if is_stalled { near.max(STALLED_TAKEOFF) } else { near };
        let distance = bearing.gap.length();
        let overrun = AT_TAKEOFF.1 + legs[leg].exit_speed * self.last_dt;
        let next = legs.get(leg + 1).and_then(|next| Some((next.link()?, next.shift())));
        let is_there = match next {
            Some((link, _)) => {
                distance <= near || (bearing.past > 0.0 && distance <= overrun && link.forgives_overrun())
            }
            None => {
                let spare = self.stopping_distance() + tolerance(cx.rules.arrive_distance.into(), position);
                distance <= spare
                    && walk_length(&legs[leg + 1..]).is_some_and(|rest| distance + rest <= spare)
            }
        };
        let starts = |(link, _): &(&std::sync::Arc<_>, _)| {
            outdated != Some(Outdated::WayClosed) && Crossing::is_open(link, &cx.space)
        };
        let crossing = next
            .filter(|next| is_there && starts(next))
            .map(|(link, shift)| Crossing::new(link.clone(), shift, self.handling.game_crosses_links));
        let is_last = next.is_none();
        self.set_course(course);
        if !is_there || self.air_time > 0.0 {
            return;
        }
        if cx.space.has_breadth() && bearing.aside.y.abs() > cx.params.height && distance <= OFF_LEVEL {
            self.outdate(Outdated::Strayed);
        } else if bearing.aside.y > ABOVE_THE_END && !cx.space.has_breadth() {
            self.blocked(cx, Vec3::NEG_Y);
        } else if let Some(crossing) = crossing {
            self.set_course(Course::Planned { leg: leg + 2, short, outdated });
            self.enter_link(cx, crossing);
        } else if is_last && outdated.is_none() && !self.is_keeping_up(cx) && !self.would_skid_past(cx) {
            self.end(cx, short.map_or(Outcome::Arrived, Outcome::Obstructed));
        }
    }

    /// A chaser that has caught up with a moving target goes along with it, and does not stop and start.
    pub(super) fn is_keeping_up(&self, cx: &Context<impl Space>) -> bool {
        let State::Moving(current) = &self.state else { return false };
        let is_short = self.closest_reachable.is_some();
        current.kind == MoveKind::Chase
            && !is_short
            && self.clock - current.goal_moved_at < cx.rules.replan_time.into()
    }

    /// A body that comes to its goal too fast, as from a landing, must come back to it.
    fn would_skid_past(&self, cx: &Context<impl Space>) -> bool {
        let skid = self.body.own_velocity().length_squared() / (2.0 * cx.params.acceleration);
        self.handling.brakes
            && skid
                > self.stopping_distance()
                    + f64::from(cx.rules.stopped_arrive_distance.max(2.0 * cx.rules.arrive_distance))
    }

    /// How far short of its goal it is to stop.
    pub(super) fn stopping_distance(&self) -> f64 {
        let is_to_a_point = matches!(&self.state, State::Moving(current) if current.kind == MoveKind::Goal);
        if is_to_a_point && self.closest_reachable.is_none() {
            self.handling.stopping_distance.into()
        } else {
            0.0
        }
    }

    fn is_off_route(&self, cx: &Context<impl Space>, leg: &Leg, bearing: &Bearing) -> bool {
        let aside = bearing.aside.length();
        if cx.params.travel == Travel::Crawls && self.air_time > 0.0 {
            return true;
        }
        if cx.flies() || (aside <= OFF_LEVEL && bearing.outside <= OFF_THE_END) {
            return false;
        }
        if bearing.outside > OFF_THE_END || self.air_time > 0.0 {
            let launch = 2.0 * self.pace * bearing.climb.abs();
            let over_a_crest = launch * launch / (2.0 * cx.params.rise_gravity);
            return bearing.outside > OFF_THE_END || aside > OFF_IN_THE_AIR + over_a_crest;
        }
        // It may only be round at the bottom, or be on top of something that the graph does not know.
        let footing = cx.space.footing(self.body.position);
        footing
            .is_none_or(|spot| Bearing::new(cx, leg, cx.space.world(spot)).aside.length() > OFF_LEVEL / 2.0)
    }

    /// The distance left to walk, if no link is left to cross.
    pub(super) fn distance_to_end(&self, cx: &Context<impl Space>) -> Option<f64> {
        let (leg, rest) = self.legs_left().split_first()?;
        Some(Bearing::new(cx, leg, self.body.position).gap.length() + walk_length(rest)?)
    }

    /// The link whose gate the body stands waiting at.
    pub(super) fn awaited_link(&self, cx: &Context<impl Space>) -> Option<&crate::space::Link> {
        let [leg, next, ..] = self.legs_left() else { return None };
        if leg.to.surface == next.to.surface && leg.to.surface == Surface::Fixed {
            return None;
        }
        let link =
            next.link().filter(|link| self.crossing.is_none() && !Crossing::is_open(link, &cx.space))?;
        (Bearing::new(cx, leg, self.body.position).gap.length() <= OFF_THE_END / 4.0).then_some(link)
    }

    pub(super) fn steer_along(&self, cx: &Context<impl Space>, leg: &Leg, dt: f64) -> Steering {
        let bearing = Bearing::new(cx, leg, self.body.position);
        let is_waiting = self.awaited_link(cx).is_some();
        let activity = if is_waiting { Activity::Waiting } else { Activity::Following };
        let travel = bearing.gap + Vec3::Y * (bearing.climb * bearing.gap.length());
        let (way, distance) = travel.normalize_and_length();
        // At the very end of a leg it is waiting, for a gate, a landing or a plan, and must not fidget.
        let is_there = bearing.gap.length() <= tolerance(AT_TAKEOFF.0, self.body.position).max(EPSILON);
        let (onward, exit_speed) =
            if bearing.past < 0.0 { (leg.walk_after, leg.exit_speed) } else { (0.0, 0.0) };
        let is_last = self.legs_left().len() == 1;
        let braking = if is_last && !self.handling.brakes { f64::INFINITY } else { cx.params.acceleration };
        let mut speed = approach_speed(distance + onward, exit_speed, braking, dt).min(self.pace);
        if self.stopping_distance() > 0.0
            && let Some(left) = self.distance_to_end(cx)
        {
            speed = speed.min(approach_speed(left - self.stopping_distance(), 0.0, braking, dt));
        }
        if is_last && self.is_keeping_up(cx) {
            speed = speed.min(distance / CLOSING_TIME.max(3.0 * dt));
        }
        let mut steering = Steering::moving(activity, if is_there { Vec3::ZERO } else { way * speed });
        if let Way::Walk { normal, underpass } = leg.way {
            steering.normal = normal;
            steering.act = if underpass { Act::DropThrough } else { Act::None };
        }
        if matches!(self.course(), Some(Course::Planned { outdated: Some(Outdated::Strayed), .. })) {
            return steering;
        } else if self.air_time == 0.0 {
            return steering.watched();
        }
        // Its height is up to gravity, but it may still be pressing on a wall.
        let across = level(steering.velocity);
        Steering { velocity: across.with_y(self.body.velocity.y), watched: across, ..steering }
    }
}
