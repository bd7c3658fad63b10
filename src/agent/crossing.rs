//! Crosses one link, phase by phase.

use std::sync::Arc;

use super::pilot::Pilot;
use super::steering::approach_speed;
use super::{Act, Context, Sensed, Steering, tolerance};
use crate::base::terms::{Activity, LinkKind};
use crate::geometry::{Bounds, Vec3, level};
use crate::space::{Launch, Link, Manner, Space};

/// A gate is open while its platform is this many metres from its stop.
const AT_STOP: f64 = 0.02;
/// A link may take this many times as long as planned, and the grace time besides.
const SLOWNESS: f64 = 1.5;
/// A corner of a climb is reached within this many metres, and the floor at its start within the second.
const AT_CORNER: (f64, f64) = (0.01, 0.06);
/// A body this many metres from its climb has been knocked off it.
const OFF_THE_LADDER: f64 = 0.75;
/// Feet this many metres below a floor are not on it.
const UNDER_THE_LEDGE: f64 = 0.01;
/// A stride, or a teleport, is over within this many metres of its end.
const AT_END: (f64, f64) = (0.1, 0.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Crossed,
    /// The link is to blame.
    Failed,
    /// Something else is: the body was held or hit.
    Abandoned,
}

enum Phase {
    Flight(Pilot),
    /// Bound for this point of the climb.
    Climb(usize),
    /// Blocked on a climb, and bound back for this point.
    ClimbBack(usize),
    /// At the end of a climb, for the one step that brings the body to rest.
    Dismount,
    Stride,
    /// The platform left too soon, so it goes back to where it waited.
    StrideBack,
    Teleport {
        given: bool,
    },
    /// With what the game has reported, if it has.
    Custom(Option<bool>),
}

pub(super) struct Crossing {
    pub link: Arc<Link>,
    pub shift: Vec3,
    /// A box round everything that the body has run into on the way.
    pub snags: Bounds,
    phase: Phase,
    /// Seconds so far, held time aside.
    elapsed: f64,
    was_held: bool,
}

impl Crossing {
    pub fn is_open(link: &Link, space: &impl Space) -> bool {
        link.platform_stop.is_none_or(|gate| {
            space
                .origin(gate.surface)
                .is_some_and(|origin| origin.distance(gate.stop) <= tolerance(AT_STOP, origin))
        })
    }

    pub fn new(link: Arc<Link>, shift: Vec3, is_left_to_the_game: bool) -> Self {
        let phase = match &link.manner {
            _ if is_left_to_the_game && link.kind != LinkKind::Step => Phase::Custom(None),
            Manner::Flight(_) => Phase::Flight(Pilot::default()),
            Manner::Climb(_) => Phase::Climb(1),
            Manner::Stride => Phase::Stride,
            Manner::Teleport => Phase::Teleport { given: false },
            Manner::Custom => Phase::Custom(None),
        };
        Self { link, shift, snags: Bounds::EMPTY, phase, elapsed: 0.0, was_held: false }
    }

    pub fn is_up_to_the_game(&self) -> bool {
        matches!(self.phase, Phase::Custom(_))
    }

    /// Whether it is still on the floor, on its way over a ledge.
    pub fn is_running_off(&self) -> bool {
        let is_a_fall =
            matches!(&self.link.manner, Manner::Flight(flight) if flight.launch == Launch::RunOff);
        is_a_fall && matches!(self.phase, Phase::Flight(Pilot::Ready(_)))
    }

    /// Takes the game's word on a link of its own kind. False if this is not one.
    pub fn report(&mut self, crossed: bool) -> bool {
        let Phase::Custom(result) = &mut self.phase else { return false };
        *result = Some(crossed);
        true
    }

    #[inline]
    fn end(&self, space: &impl Space, end: usize) -> Vec3 {
        self.shift
            + if self.link.platform_stop.is_none() {
                self.link.ends[end]
            } else {
                space.world(self.link.spots()[end])
            }
    }

    /// Says how the crossing ended, once it has.
    pub fn observe(
        &mut self,
        cx: &Context<impl Space>,
        body: &Sensed,
        grounded: bool,
        blocked: bool,
        dt: f64,
    ) -> Option<Verdict> {
        self.was_held |= body.held;
        self.elapsed += if body.held { 0.0 } else { dt };
        let limit = match self.phase {
            Phase::Custom(_) => f64::from(cx.rules.wait_time),
            Phase::ClimbBack(_) => 2.0 * SLOWNESS * self.link.seconds + f64::from(cx.rules.link_grace_time),
            _ => SLOWNESS * self.link.seconds + f64::from(cx.rules.link_grace_time),
        };
        let verdict = self
            .check(cx, body, grounded, blocked, dt)
            .or((self.elapsed > limit).then_some(Verdict::Failed))?;
        Some(if verdict == Verdict::Failed && self.was_held && !self.is_up_to_the_game() {
            Verdict::Abandoned
        } else {
            verdict
        })
    }

    fn check(
        &mut self,
        cx: &Context<impl Space>,
        body: &Sensed,
        grounded: bool,
        blocked: bool,
        dt: f64,
    ) -> Option<Verdict> {
        let verdict = |crossed: bool| if crossed { Verdict::Crossed } else { Verdict::Failed };
        let [start, end] = [0, 1].map(|end| self.end(&cx.space, end));
        match (&mut self.phase, &self.link.manner) {
            (Phase::Flight(pilot), Manner::Flight(flight)) => {
                let is_over = blocked || pilot.is_over(&self.link, flight, self.shift, body, grounded, dt);
                // Friction can hold a body still on the wall just under the ledge that it missed.
                let is_under = |spot| body.position.y < cx.space.world(spot).y - UNDER_THE_LEDGE;
                let hangs = || !body.grounded && cx.space.footing(body.position).is_some_and(is_under);
                is_over.then(|| verdict(grounded && cx.space.same_floor(body.position, end) && !hangs()))
            }
            (Phase::Climb(_) | Phase::ClimbBack(_), _) => self.check_climb(body, blocked),
            (Phase::Dismount, _) => Some(Verdict::Crossed),
            (Phase::Stride | Phase::StrideBack, _) if blocked || body.held => Some(Verdict::Failed),
            (Phase::Stride, _) => {
                let is_across = || {
                    cx.space.footing(body.position).is_some_and(|spot| spot.surface == self.link.surfaces[1])
                };
                if !Self::is_open(&self.link, &cx.space) && !is_across() {
                    self.phase = Phase::StrideBack;
                }
                (level(end - body.position).length() <= AT_END.0)
                    .then(|| verdict(cx.space.same_floor(body.position, end)))
            }
            (Phase::StrideBack, _) => {
                (level(start - body.position).length() <= AT_END.0).then_some(Verdict::Failed)
            }
            (Phase::Teleport { given }, _) => {
                (*given && body.position.distance(end) <= AT_END.1).then_some(Verdict::Crossed)
            }
            (Phase::Custom(result), _) => result.map(verdict),
            (Phase::Flight(_), _) => Some(Verdict::Failed),
        }
    }

    fn check_climb(&mut self, body: &Sensed, blocked: bool) -> Option<Verdict> {
        let (Manner::Climb(points), Phase::Climb(next) | Phase::ClimbBack(next)) =
            (&self.link.manner, &self.phase)
        else {
            return None;
        };
        let (next, is_onward) = (*next, matches!(self.phase, Phase::Climb(_)));
        let (from, to) = (points[if is_onward { next - 1 } else { next + 1 }], points[next]);
        let along = ((body.position - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
        if body.position.distance(from.lerp(to, along)) > OFF_THE_LADDER {
            return Some(Verdict::Abandoned);
        }
        let is_there =
            body.position.distance(to) <= tolerance(if next == 0 { AT_CORNER.1 } else { AT_CORNER.0 }, to);
        self.phase = match (is_onward, is_there) {
            (true, _) if blocked => Phase::ClimbBack(next - 1),
            // The last point is on the floor, just under the one before, and gravity does that part.
            (true, true) if next + 2 >= points.len() => Phase::Dismount,
            (true, true) => Phase::Climb(next + 1),
            (false, _) if blocked || (is_there && next == 0) => return Some(Verdict::Failed),
            (false, true) => Phase::ClimbBack(next - 1),
            (_, false) => return None,
        };
        None
    }

    pub fn steer(&mut self, cx: &Context<impl Space>, body: &Sensed, dt: f64) -> Steering {
        let params = cx.params;
        let [start, end] = [0, 1].map(|end| self.end(&cx.space, end));
        let towards = |gap: Vec3, top_speed: f64, acceleration: f64| {
            let speed = approach_speed(gap.length(), 0.0, acceleration, dt).min(top_speed);
            Steering::moving(Activity::Crossing, gap.normalize_or_zero() * speed).watched()
        };
        let stride = |to: Vec3| towards(level(to - body.position), params.run_speed, params.acceleration);
        let still = Steering::moving(Activity::Crossing, Vec3::ZERO);
        match (&mut self.phase, &self.link.manner) {
            (Phase::Flight(pilot), Manner::Flight(flight)) => {
                // If the platform that it is bound for has moved off, the whole flight goes after it.
                let shift = level(end - self.link.ends[1]);
                Steering { landing: Some(end.y), ..pilot.steer(&self.link, flight, shift, params, body, dt) }
            }
            (Phase::Climb(next) | Phase::ClimbBack(next), Manner::Climb(points)) => {
                let speed =
                    if self.link.kind == LinkKind::Climb { params.climb_speed } else { params.run_speed };
                towards(points[*next] - body.position, speed, f64::INFINITY).with(Act::Climb)
            }
            (Phase::Dismount, _) => still.with(Act::Climb),
            (Phase::Stride, _) => stride(end),
            (Phase::StrideBack, _) => stride(start),
            (Phase::Teleport { given: given @ false }, _) => {
                *given = true;
                still.with(Act::Teleport(end))
            }
            (Phase::Custom(_), _) => still.with(Act::Custom(end)),
            _ => still,
        }
    }
}
