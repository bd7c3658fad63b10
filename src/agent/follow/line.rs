//! Following a line of floor, in side view.

use super::steps::{self, Riser};
use super::{Bearing, Progress, Walker};
use crate::agent::context::Context;
use crate::agent::steering::Steering;
use crate::geometry::{Vec3, level};
use crate::space::{Space, Travel};

/// A body this many metres above or below its route may be on another floor.
const OFF_LEVEL: f64 = 0.1;
/// In the air a body is steered while this many metres from its route, besides what a crest throws it.
const OFF_IN_THE_AIR: f64 = 0.75;
/// The slope that has thrown it is among this many of its last legs. A round body has several at a crest.
const LEGS_OF_A_CREST: usize = 8;
/// A body this many metres beyond the ends of its leg has been knocked off its route.
const OFF_THE_END: f64 = 1.0;
/// A body this many metres above the end of its walk is standing on something, and is not there.
const ABOVE_THE_END: f64 = 0.5;
/// A crawler this many metres from a span is clinging to it.
const CLING: f64 = 0.15;
/// A walker this many metres from a span may be standing on it. A physics engine's skin holds it a little above.
const ON_THE_FLOOR: f64 = 0.05;
/// It may be this many metres below.
const SUNK: f64 = 0.01;
/// It may be lower still by this share of its corner radius, since a cut corner is smaller than a round one.
const SUNK_SHARE: f64 = 0.3;
/// A body may still be on a slope that ended up to this many metres behind it.
const CREST: f64 = 0.12;
/// A lip that holds a body is within this many metres of its feet.
const LIP_REACH: f64 = 0.03;
/// A lower lip than this, in metres, holds nothing.
const LEAST_LIP: f64 = 5e-4;

fn offset_from_floor(cx: &Context<impl Space>, position: Vec3) -> Option<Vec3> {
    cx.space.footing(position).map(|spot| position - cx.space.world(spot))
}

pub(super) fn clings(cx: &Context<impl Space>, position: Vec3) -> bool {
    offset_from_floor(cx, position).is_some_and(|offset| offset.length() <= CLING)
}

pub(super) fn is_on_floor(cx: &Context<impl Space>, position: Vec3) -> bool {
    let deepest = SUNK + SUNK_SHARE * cx.params.corner_radius;
    offset_from_floor(cx, position)
        .is_some_and(|offset| offset.length() <= ON_THE_FLOOR && offset.y >= -deepest)
        && !cx.space.holds_ladder(position)
}

#[inline]
pub(super) fn check(
    cx: &Context<impl Space>,
    walker: &Walker,
    leg: usize,
    bearing: &Bearing,
) -> (usize, Option<Progress>) {
    let legs = walker.current.route.legs();
    let position = walker.body.sensed().position;
    if let Some(step) = steps::fallen_back_to(legs, leg, position) {
        return (step, None);
    }
    let (aside, is_in_air) = (bearing.aside.length(), !walker.body.is_supported());
    // A body may hang on to a step for a little longer than its route does.
    let is_on_a_step = legs[leg].is_step() || (leg > 0 && legs[leg - 1].is_step());
    let slack = if is_on_a_step { cx.params.step_height } else { 0.0 };
    // It may only be rounder than it said, or be on top of something that the graph does not know.
    let is_over_its_route = || {
        let is_on_it =
            |spot| Bearing::new(cx, &legs[leg], cx.space.world(spot)).aside.length() <= OFF_LEVEL / 2.0;
        cx.space.footing(position).is_some_and(is_on_it)
    };
    let is_off = if bearing.outside > OFF_THE_END || (is_in_air && cx.params.travel == Travel::Crawls) {
        true
    } else if aside <= OFF_LEVEL + slack {
        false
    } else if is_in_air {
        let walked = legs[..=leg].iter().rev().take_while(|leg| leg.crossing().is_none());
        let climbs = walked.take(LEGS_OF_A_CREST).map(|leg| Bearing::new(cx, leg, position).climb.abs());
        let launch = 2.0 * walker.settings.pace * climbs.fold(0.0, f64::max);
        let most = OFF_IN_THE_AIR + cx.params.step_height + launch * launch / (2.0 * cx.params.rise_gravity);
        // One that has hopped onto something must be steered down from it.
        aside > most && !(walker.settings.handling.hops_blocks && is_over_its_route())
    } else {
        !is_over_its_route()
    };
    (leg, is_off.then_some(Progress::OffRoute))
}

pub(super) fn check_height(bearing: &Bearing) -> Option<Progress> {
    (bearing.aside.y > ABOVE_THE_END).then_some(Progress::AboveEnd)
}

/// A body that has stalled at the top of a slope is told to go on up it. A physics engine's skin, or a corner that
/// is cut and not round, keeps it on the slope a little longer than its route does.
pub(super) fn over_crest(cx: &Context<impl Space>, position: Vec3, steering: Steering) -> Steering {
    let (way, speed) = level(steering.velocity).normalize_and_length();
    let floor = |behind: f64| cx.space.footing(position - way * behind).map(|spot| cx.space.world(spot));
    let slope = floor(CREST / 2.0)
        .zip(floor(CREST))
        .map(|(near, far)| near - far)
        .filter(|slope| slope.dot(way) > 0.0);
    match slope.map(|slope| (slope.y / slope.dot(way)).min(cx.params.max_grade)) {
        Some(grade) if grade > 0.0 && grade * speed > steering.velocity.y => Steering {
            velocity: steering.velocity.with_y(grade * speed),
            normal: (Vec3::Y - way * grade).normalize(),
            ..steering
        },
        _ => steering,
    }
}

/// The lip that a stalled body is caught on, if there is one. A span runs on over one that is too low to be a step,
/// but a physics engine that keeps no skin between shapes stops a box there.
pub(super) fn lip_ahead(cx: &Context<impl Space>, position: Vec3, way: Vec3) -> Option<Riser> {
    let height = |ahead: f64| cx.space.footing(position + way * ahead).map(|spot| cx.space.world(spot).y);
    let (behind, ahead, beyond) = (height(-LIP_REACH)?, height(LIP_REACH)?, height(2.0 * LIP_REACH)?);
    let is_lip = ahead - behind > LEAST_LIP && (beyond - ahead).abs() < (ahead - behind) / 4.0;
    is_lip.then_some(Riser { distance: 0.0, height: ahead - position.y })
}
