//! Takes a body onto or off a moving platform, by the manoeuvre that was rehearsed for it.

use super::{Verdict, WRONG_LANDING_TIME, arc};
use crate::agent::body::{Body, Forecast};
use crate::agent::context::Context;
use crate::agent::follow::steps::{self, Riser};
use crate::agent::steering::{Act, Steering, approach_speed};
use crate::base::stored::stored;
use crate::base::terms::Activity;
use crate::geometry::{Vec3, level};
use crate::space::{Ballistics, Link, Manoeuvre, Space, Transfer};

/// A walk across is over within this many metres of its end.
const ACROSS: f64 = 0.1;
/// A body that has been told to jump or drop is given this many seconds to leave the ground.
const LAUNCH_TIME: f64 = 0.3;
/// A drop lets one-way floors pass until the feet are this many metres down.
const DROP_DEPTH: f64 = 0.2;
/// Floors that differ by fewer metres than this are level.
const LEVEL: f64 = 0.015;
/// A body that has been off the ground for this many seconds has left it. A hop up a step is shorter.
const AIR_TIME: f64 = 0.06;

#[derive(Clone, Copy)]
pub(super) struct Boarding {
    manoeuvre: Manoeuvre,
    stage: Stage,
}

stored! { struct Boarding { manoeuvre, stage } }

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// On the ground, and for so many seconds at the point of take-off.
    Walking(f64),
    /// Told to jump or drop so many seconds ago.
    Launched(f64),
    /// In the air, and for so many seconds now touching something that is not its landing.
    Air(f64),
}

stored! { enum Stage { Walking(it), Launched(it), Air(it) } }

impl Boarding {
    pub fn new(manoeuvre: Manoeuvre) -> Self {
        Self { manoeuvre, stage: Stage::Walking(0.0) }
    }

    pub fn observe(
        &mut self,
        cx: &Context<impl Space>,
        (link, transfer): (&Link, &Transfer),
        body: &Body,
        elapsed: f64,
    ) -> Option<Verdict> {
        let (end, position) = (cx.space.world(link.spots()[1]), body.sensed().position);
        if !body.is_supported() {
            let has_left = !matches!(self.stage, Stage::Walking(_)) || body.air_time() > Some(AIR_TIME);
            self.stage = if has_left { Stage::Air(0.0) } else { self.stage };
            return None;
        }
        let surface = cx.space.footing(position).map(|spot| spot.surface);
        let is_across = surface == Some(link.surfaces()[1]) && cx.space.same_floor(position, end);
        match &mut self.stage {
            Stage::Air(_) if is_across => Some(Verdict::Crossed),
            // A rising platform may catch up with a body that has walked off it.
            Stage::Air(_) if self.manoeuvre == Manoeuvre::Walk && surface == Some(link.surfaces()[0]) => {
                self.stage = Stage::Walking(0.0);
                None
            }
            Stage::Air(touching) => {
                *touching += elapsed;
                (*touching > WRONG_LANDING_TIME).then_some(Verdict::Failed)
            }
            Stage::Launched(waited) => {
                *waited += elapsed;
                (*waited > LAUNCH_TIME.max(4.0 * elapsed)).then_some(Verdict::Failed)
            }
            Stage::Walking(_) if is_across => {
                (level(end - position).length() <= ACROSS).then_some(Verdict::Crossed)
            }
            Stage::Walking(waited) if *waited > 0.0 => None,
            // The platform may have left too soon. If there is no time to stay, a jump may yet do.
            Stage::Walking(_) => {
                let (params, velocity) = (cx.params, body.sensed().own_velocity());
                let skid = velocity.x.abs()
                    * (velocity.x.abs() / (2.0 * params.acceleration) + body.learnt(params).delay);
                let walked = (position - cx.space.world(link.spots()[0])).x * transfer.way;
                let can_stop =
                    walked + skid <= transfer.to_edge + params.half_width - params.corner_radius + ACROSS;
                let ends_well =
                    |&manoeuvre: &Manoeuvre| cx.space.ends_well(link, manoeuvre, position, velocity);
                if ends_well(&self.manoeuvre) {
                    return None;
                }
                self.manoeuvre =
                    Manoeuvre::all(params).filter(|_| !can_stop).find(ends_well).unwrap_or(self.manoeuvre);
                can_stop.then_some(Verdict::Abandoned)
            }
        }
    }

    pub fn steer(
        &mut self,
        cx: &Context<impl Space>,
        (link, transfer): (&Link, &Transfer),
        (body, forecast): (&Body, &Forecast),
        is_carried: bool,
        dt: f64,
    ) -> Steering {
        let (params, spots, manoeuvre) = (cx.params, link.spots(), self.manoeuvre);
        let moving = |velocity| Steering::moving(Activity::Crossing, velocity);
        let top_speed = transfer.effort() * params.run_speed;
        let position = forecast.position + body.sensed().ground_velocity * forecast.delay;
        let air_speed = |rising: f64| {
            let landing = |ahead: f64| cx.space.forecast(spots[1], forecast.delay + ahead);
            Vec3::X * manoeuvre.air_speed(params, (position, rising), landing, forecast.step)
        };
        let [start, end] = spots.map(|spot| cx.space.forecast(spot, forecast.delay));
        let to_edge = transfer.to_edge - (position.x - start.x) * transfer.way;
        let drops = manoeuvre == Manoeuvre::Drop && position.y > start.y - DROP_DEPTH;
        match (&mut self.stage, manoeuvre) {
            (Stage::Air(_) | Stage::Launched(_), _) => {
                let across = forecast.air_velocity_to_ask(air_speed(forecast.velocity.y));
                let act = if drops { Act::DropThrough } else { Act::None };
                let across = if drops { Vec3::ZERO } else { across.clamp_length_max(params.run_speed) };
                moving(across + Vec3::Y * forecast.vertical_command()).with(act)
            }
            (Stage::Walking(_), Manoeuvre::Drop) => {
                self.stage = Stage::Launched(0.0);
                moving(Vec3::ZERO).with(Act::DropThrough)
            }
            (Stage::Walking(waited), Manoeuvre::Jump { height, runs_up, .. })
                if !runs_up || to_edge <= LEVEL =>
            {
                if *waited < params.jump_windup {
                    *waited += dt;
                    return moving(Vec3::ZERO);
                }
                let planned = Ballistics::staying_under(params, height);
                let rising = arc::launch_speed(&planned, params, &body.learnt(params), dt);
                self.stage = Stage::Launched(0.0);
                moving(air_speed(rising)).with(Act::Jump(air_speed(rising) + Vec3::Y * rising))
            }
            (Stage::Walking(_), Manoeuvre::Jump { .. }) => {
                let braking = if params.jump_windup > 0.0 { params.acceleration } else { f64::INFINITY };
                let speed = approach_speed(to_edge, 0.0, braking, forecast.step).min(top_speed);
                moving(Vec3::X * transfer.way * speed).watched()
            }
            (Stage::Walking(_), Manoeuvre::Walk) => {
                let is_across = cx
                    .space
                    .footing(body.sensed().position)
                    .is_some_and(|it| it.surface == link.surfaces()[1]);
                let left = end.x - position.x;
                let (way, distance) =
                    if is_across { (left.signum(), left.abs()) } else { (transfer.way, f64::INFINITY) };
                let distance = distance - (forecast.ground_coast().x * way).max(0.0);
                let speed = approach_speed(distance, 0.0, params.acceleration, forecast.step).min(top_speed);
                let walk = moving(Vec3::X * way * speed).watched();
                // The floor and the platform may be a low step apart.
                let riser =
                    Riser { distance: (to_edge - params.half_width).max(0.0), height: end.y - position.y };
                let needs_hop = (LEVEL..=params.step_height + LEVEL).contains(&(end.y - start.y))
                    && cx.space.forecast(spots[1], forecast.delay + forecast.step).y == end.y
                    && !is_across
                    && !is_carried;
                let risers = Some(riser).filter(|_| needs_hop).into_iter();
                steps::hop(walk, risers, forecast, body.is_supported(), params).unwrap_or(walk)
            }
        }
    }
}
