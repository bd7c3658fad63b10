//! Takes a body up low steps without stopping. No physics engine lifts a box over a step, so it is given a hop
//! that just clears each, in the air too if the next comes before it has landed.

use crate::agent::body::Forecast;
use crate::agent::steering::{Act, Steering};
use crate::geometry::{Vec3, level};
use crate::space::{BodyParams, Leg};

/// Metres by which a hop aims to clear a step.
const CLEARANCE: f64 = 0.04;
/// It waits for the feet to be this many metres above a step, which a physics engine's skin needs.
const LEAST_CLEARANCE: f64 = 0.015;
/// No hop rises more than this many metres above the highest step that the body takes.
const MOST_EXCESS: f64 = 0.22;
/// Feet this many metres below a step are not on it.
const BELOW: f64 = 0.012;
/// A body this many metres past the start of a step has not slipped back off it.
const WELL_ON: f64 = 0.03;
/// Steps are looked for this many metres ahead.
const FARTHEST: f64 = 2.0;
/// A body that is this many metres a second short of a hop is given one.
const SLACK: f64 = 0.2;
/// A round body slides over a step of this share of its radius, as it would up a slope of 26 degrees.
const SLIDES_OVER: f64 = 0.1;

/// The face of a step.
#[derive(Clone, Copy)]
pub(in crate::agent) struct Riser {
    /// How far the feet can go before the body meets it.
    pub distance: f64,
    /// Of its top, above the feet.
    pub height: f64,
}

fn is_step_up(leg: &Leg) -> bool {
    leg.is_step() && leg.to.at.y > leg.from.at.y
}

/// Whether a body that is level with the end of a leg has still to get up to it.
pub(super) fn is_below(leg: &Leg, position: Vec3) -> bool {
    let past = (position - leg.to.at).dot(level(leg.to.at - leg.from.at).normalize_or_zero());
    is_step_up(leg) && position.y < leg.to.at.y - BELOW && past < WELL_ON
}

/// The step before a leg, if the body has slipped back down it.
pub(super) fn fallen_back_to(legs: &[Leg], leg: usize, position: Vec3) -> Option<usize> {
    leg.checked_sub(1)
        .filter(|&step| is_below(&legs[step], position) && position.y > legs[step].from.at.y - WELL_ON)
}

/// The steps that need a hop along some legs, until a link: for each, how far ahead along `way` it is, and how high.
pub(super) fn ahead(
    legs: &[Leg],
    feet: Vec3,
    way: Vec3,
    corner_radius: f64,
) -> impl Iterator<Item = Riser> + Clone {
    let distance = move |leg: &Leg| (leg.from.at - feet).dot(way);
    legs.iter()
        .take_while(move |leg| leg.crossing().is_none() && distance(leg) <= FARTHEST)
        .filter(move |leg| leg.is_step() && leg.to.at.y > leg.from.at.y + SLIDES_OVER * corner_radius)
        .map(move |leg| Riser { distance: distance(leg).max(0.0), height: leg.to.at.y - feet.y })
}

/// Adds a hop to a command, if the body needs one to get over the risers just ahead. None if none is near.
pub(in crate::agent) fn hop(
    steering: Steering,
    risers: impl Iterator<Item = Riser> + Clone,
    body: &Forecast,
    is_supported: bool,
    params: &BodyParams,
) -> Option<Steering> {
    let ((way, top_speed), gravity) = (level(steering.velocity).normalize_and_length(), params.rise_gravity);
    // A hop starts when it would peak at the riser.
    let reach = |riser: &Riser| {
        top_speed * ((2.0 * (riser.height.max(0.0) + CLEARANCE) / gravity).sqrt() + body.step)
    };
    let risers = risers.filter(|riser| top_speed > 0.0 && riser.distance <= reach(riser));
    risers.clone().next()?;

    let most_lift = (2.0 * gravity * (params.step_height + MOST_EXCESS)).sqrt();
    let soonest = |height: f64| {
        (most_lift - (most_lift * most_lift - 2.0 * gravity * height).max(0.0).sqrt()) / gravity
    };
    let above = risers.clone().filter(|riser| riser.height + LEAST_CLEARANCE > 0.0);
    let speed =
        above.map(|riser| riser.distance / soonest(riser.height + LEAST_CLEARANCE)).fold(top_speed, f64::min);
    let lift = |riser: Riser| {
        let time = if speed > 0.0 { riser.distance / speed } else { 0.0 }.max(body.step);
        (riser.height + CLEARANCE) / time + gravity * (time + body.step) / 2.0
    };
    let (lift, has) = (risers.map(lift).fold(f64::NEG_INFINITY, f64::max).min(most_lift), body.velocity);

    let steerable = if is_supported { f64::INFINITY } else { params.air_acceleration * body.step };
    let is_off_course = lift > has.y + SLACK || (way * speed - level(has)).length() > steerable + SLACK;
    let act = if is_off_course { Act::Jump(way * speed + Vec3::Y * lift.max(has.y)) } else { steering.act };
    // A game that ignores the hop may well take the step by itself, so a body on the ground is not slowed.
    let velocity = if is_supported && body.delay == 0.0 { steering.velocity } else { way * speed };
    Some(Steering { velocity, act, is_stepping: true, ..steering })
}
