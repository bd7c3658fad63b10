//! Turns a corridor into a link, leaving as much room for error as it can.

use std::ops::Range;

use super::Scene;
use super::plane::{Course, PhasePlane};
use super::scout::{Landing, Opening};
use super::takeoff::Takeoff;
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Vec2, Vec3};
use crate::side::body::{self, SEAM};
use crate::side::span::Span;
use crate::space::{Flight, Key, Launch, Link, Manner, Phase};

/// Seconds added to the cost of a landing on a slope, for each time the run speed by which it throws the body
/// faster than it runs.
const HARD_LANDING: f64 = 3.0;
/// A flight that could throw the body sideways at this many times its run speed costs so many seconds more, and so
/// is taken only where there is no other way.
const FLUNG: f64 = 1.7;
pub(super) const LAST_RESORT: f64 = 30.0;
/// Seconds added to the cost for each use of an ability, so that the simplest flight that is about as quick wins.
const ABILITY_SURCHARGE: f64 = 0.3;
/// Metres by which each jump in the air or from a wall may start lower than planned, besides one slice's fall.
const LOW_START: f64 = 0.03;

/// How much room for error a link leaves.
pub(super) struct Margin {
    /// Metres kept from walls, beyond the skin.
    clearance: f64,
    /// Slices by which it is early for a lip, and late for a ceiling.
    lead: usize,
    /// The share of a ledge's overhang that it may take off from and land on.
    overhang: f64,
    /// Metres by which it lands inside that.
    inset: f64,
    /// The share by which it may fall short, in height or in length. A game may have a little more gravity than it
    /// said, or some drag, and the first flight of an agent knows of neither.
    shortfall: f64,
    /// Metres by which a jump's apex is above the landing.
    apex_margin: f64,
    /// The share of the body's speed and air acceleration that it plans on. The rest corrects errors.
    speed: f64,
    acceleration: f64,
    /// The least speed, in metres a second, at which it walks off a ledge.
    run_off: f64,
    /// Seconds added to its cost, so that a safer way is worth a short detour.
    pub surcharge: f64,
}

/// The best comes first.
#[rustfmt::skip]
pub(super) const MARGINS: [Margin; 3] = [
    Margin { clearance: 0.15, lead: 2, overhang: 0.0, inset: 0.1, shortfall: 0.065, apex_margin: 0.2, speed: 0.92, acceleration: 0.7, run_off: 0.5, surcharge: 0.0 },
    Margin { clearance: 0.05, lead: 1, overhang: 0.5, inset: 0.0, shortfall: 0.04, apex_margin: 0.1, speed: 0.97, acceleration: 0.8, run_off: 0.3, surcharge: 0.25 },
    Margin { clearance: 0.015, lead: 0, overhang: 1.0, inset: 0.0, shortfall: 0.0, apex_margin: 0.04, speed: 1.0, acceleration: 0.9, run_off: 0.02, surcharge: 1.0 },
];

impl Margin {
    /// The range of x on a span that it takes off from.
    pub fn footing(&self, span: &Span) -> Interval {
        let (firm, brink) = (span.firm(), span.brink());
        let blend = |firm: f64, brink: f64| firm + (brink - firm) * self.overhang;
        Interval::new(blend(firm.low, brink.low), blend(firm.high, brink.high))
    }
}

/// One way through the air, as the scout found it.
pub(super) struct Candidate<'a> {
    pub from: &'a Span,
    /// One for each phase.
    pub takeoffs: &'a [Takeoff],
    pub landing: Landing,
    /// One for each slice.
    pub corridor: &'a [Opening],
}

impl Candidate<'_> {
    pub fn first(&self) -> &Takeoff {
        &self.takeoffs[0]
    }

    fn last(&self) -> &Takeoff {
        &self.takeoffs[self.takeoffs.len() - 1]
    }

    /// The slices of a phase.
    fn slices_of(&self, phase: usize) -> Range<usize> {
        let next = self.takeoffs.get(phase + 1);
        self.takeoffs[phase].first_slice..next.map_or(self.corridor.len(), |next| next.first_slice)
    }

    /// Where the body touches the walls that a phase starts from and ends at.
    fn walls_of(&self, phase: usize) -> impl Iterator<Item = f64> {
        let ends = self.takeoffs[phase..].iter().take(2);
        ends.filter(|takeoff| takeoff.launch == Launch::WallJump).map(|takeoff| takeoff.x.low)
    }

    pub fn ability_surcharge(&self) -> f64 {
        self.takeoffs.iter().filter_map(|takeoff| takeoff.launch.ability()).map(|_| ABILITY_SURCHARGE).sum()
    }

    /// For a body that walks off a ledge, the sign of its direction.
    fn run_off_sign(&self) -> f64 {
        (self.first().x.low - self.from.x_range().middle()).signum()
    }
}

pub(super) struct Fitter<'a> {
    scene: Scene<'a>,
    slice: f64,
    bounds: Vec<Interval>,
    plane: PhasePlane,
}

impl<'a> Fitter<'a> {
    pub fn new(scene: Scene<'a>, slice: f64) -> Self {
        Self { scene, slice, bounds: Vec::new(), plane: PhasePlane::default() }
    }

    /// Narrows the corridor to what this margin allows and the body's speed can use. Gives the range
    /// that it can then take off from, if any.
    pub fn narrow(&mut self, candidate: &Candidate, margin: &Margin) -> Option<Interval> {
        let (landing, corridor, takeoff) = (candidate.landing, candidate.corridor, candidate.first());
        let to = self.scene.span(landing.span);
        if !self.is_high_enough(candidate, margin) {
            return None;
        }
        let stride = self.scene.params.run_speed * margin.speed * self.slice;
        let slices = corridor.len();
        let length = (landing.x.low - takeoff.x.high).max(takeoff.x.low - landing.x.high).max(0.0);
        self.keep_clear(candidate, margin, margin.clearance.max(self.drift(length, margin)), stride);
        for later in &candidate.takeoffs[1..] {
            self.bounds[later.first_slice] = self.bounds[later.first_slice].and(later.x);
        }
        let footing =
            if takeoff.launch == Launch::RunOff { Interval::ALL } else { margin.footing(candidate.from) };
        self.bounds[0] = self.bounds[0].and(takeoff.x).and(footing);
        if takeoff.launch == Launch::RunOff {
            // A round body starts to fall where its span ends, and has that much farther to go.
            let slices = candidate.slices_of(0).end;
            let lag = self.scene.params.half_width - body::overhang(self.scene.params);
            let reach = (stride * slices as f64 - lag).max(stride * slices as f64 / 4.0);
            self.bounds[slices] = self.bounds[slices].and(takeoff.x.grow(reach));
        }
        let safe = margin.footing(to);
        let length = (landing.x.low - self.bounds[0].high).max(self.bounds[0].low - landing.x.high).max(0.0);
        let inset =
            margin.inset.min(safe.length() / 4.0).max((margin.shortfall * length).min(safe.length() / 2.5));
        self.bounds[slices] = self.bounds[slices].and(landing.x).and(safe.shrink(inset));

        let strides_of = |takeoff: &Takeoff| {
            [0, 1].map(|index| {
                takeoff.speeds(self.scene.params, margin.speed, index).scale(self.slice).grow(1e-9)
            })
        };
        for (phase, takeoff) in candidate.takeoffs.iter().enumerate() {
            let (own, [mut strides, later]) = (candidate.slices_of(phase), strides_of(takeoff));
            let mut reach = self.bounds[own.start];
            for bounds in &mut self.bounds[own.start + 1..own.end + 1] {
                reach = bounds.and(reach.non_empty()?.swept_by(strides));
                (*bounds, strides) = (reach, later);
            }
        }
        for (phase, takeoff) in candidate.takeoffs.iter().enumerate().rev() {
            let (own, [first, later]) =
                (candidate.slices_of(phase), strides_of(takeoff).map(|it| it.scale(-1.0)));
            let mut reach = self.bounds[own.end].non_empty()?;
            let Some((start, rest)) = self.bounds[own].split_first_mut() else { continue };
            for bounds in rest.iter_mut().rev() {
                reach = bounds.and(reach.swept_by(later));
                *bounds = reach;
            }
            *start = start.and(reach.swept_by(first));
        }
        self.bounds[0].non_empty()
    }

    /// Sets the bounds to what the walls leave with a margin, at the start and after each slice.
    fn keep_clear(&mut self, candidate: &Candidate, margin: &Margin, clearance: f64, stride: f64) {
        let (corridor, last) = (candidate.corridor, candidate.corridor.len() - 1);
        self.bounds.clear();
        for phase in 0..candidate.takeoffs.len() {
            let end = candidate.slices_of(phase).end + 1;
            while let Some(index) = Some(self.bounds.len()).filter(|&index| index < end) {
                // It may start right beside a wall, so the margins grow from nothing.
                let (lead, grown) = (margin.lead.min(index), stride * index as f64 / 4.0);
                let (earliest, latest) = (index.saturating_sub(lead + 1), (index + lead).min(last));
                let free =
                    corridor[earliest..latest + 1].iter().fold(Interval::ALL, |free, it| free.and(it.free));
                let clear = free.shrink(clearance.min(grown).min(free.length() / 4.0));
                let touched =
                    candidate.walls_of(phase).filter(|&x| !free.is_empty() && free.grow(SEAM).contains(x));
                let repeats = match index > margin.lead && grown >= clearance {
                    true => corridor[earliest].repeats.min(corridor[latest].repeats),
                    false => 0,
                };
                self.bounds.resize(
                    end.min(index + 1 + repeats),
                    touched.map(Interval::point).fold(clear, Interval::hull),
                );
            }
        }
    }

    /// Whether the last jump rises far enough above the landing. Each phase before it may have left the body lower.
    fn is_high_enough(&self, candidate: &Candidate, margin: &Margin) -> bool {
        let (last, landing) = (candidate.last(), candidate.landing);
        let rise = self.scene.span(landing.span).point_at(landing.x.middle()).y - last.y;
        let least = margin
            .apex_margin
            .max(margin.apex_margin / 2.0 + margin.shortfall * candidate.first().arc.apex());
        let lost = candidate.takeoffs.windows(2).map(|pair| {
            let time = (pair[1].first_slice - pair[0].first_slice) as f64 * self.slice;
            LOW_START + pair[0].y_at(time) - pair[0].y_at(time + self.slice)
        });
        !last.launch.is_upward() || last.arc.apex() - rise >= least + lost.sum::<f64>()
    }

    /// After [`narrow`](Self::narrow): the range of x from which the body needs no sideways motion.
    pub fn straight_range(&self, candidate: &Candidate) -> Option<Interval> {
        let range = self.bounds.iter().copied().fold(Interval::ALL, Interval::and);
        range.non_empty().filter(|_| candidate.takeoffs.iter().all(|takeoff| takeoff.speed == 0.0))
    }

    /// After [`narrow`](Self::narrow): the link, if the body can steer it. Each launch sets the body's speed anew, so
    /// the phases depend on each other only by where they meet, and are fitted one by one from the last.
    pub fn fit(&mut self, candidate: &Candidate, margin: &Margin) -> Option<Link> {
        let mut track = vec![0.0; self.bounds.len()];
        for phase in (0..candidate.takeoffs.len()).rev() {
            let own = candidate.slices_of(phase);
            let part = self.coast(candidate, phase).or_else(|| self.steer(candidate, phase, margin))?;
            track[own.start..=own.end].copy_from_slice(&part);
            self.bounds[own.start] = Interval::point(part[0]);
        }
        Some(self.link(candidate, margin, &track))
    }

    /// The track of a phase that needs no steering: a dash, its end on a floor, or a jump from wall to wall that keeps
    /// its speed until the second wall stops it.
    fn coast(&self, candidate: &Candidate, phase: usize) -> Option<Vec<f64>> {
        let (takeoff, own) = (&candidate.takeoffs[phase], candidate.slices_of(phase));
        let (bounds, stride) = (&self.bounds[own.start..=own.end], takeoff.speed * self.slice);
        let end = bounds[own.len()].middle();
        let start = match takeoff.launch {
            Launch::Dash => end - stride * own.len() as f64,
            Launch::DashEnd if own.is_empty() => end,
            Launch::WallJump if candidate.walls_of(phase).count() == 2 => takeoff.x.low,
            _ => return None,
        };
        let track = Vec::from_iter(
            (0..=own.len()).map(|index| Interval::between(start, end).clamp(start + stride * index as f64)),
        );
        track.iter().zip(bounds).all(|(&x, bounds)| bounds.grow(1e-4).contains(x)).then_some(track)
    }

    fn steer(&mut self, candidate: &Candidate, phase: usize, margin: &Margin) -> Option<Vec<f64>> {
        let (params, takeoff, own) =
            (self.scene.params, &candidate.takeoffs[phase], candidate.slices_of(phase));
        let top_speed = params.run_speed * margin.speed;
        let (first_speed, liked_speed) = match takeoff.launch {
            Launch::Jump | Launch::AirJump | Launch::WallJump | Launch::Dash | Launch::DashEnd => {
                (takeoff.speeds(params, margin.speed, 0), 0.0)
            }
            Launch::Drop => (Interval::point(0.0), 0.0),
            Launch::RunOff => {
                // It may have to gain its speed from rest, between the ledge and the end of the overhang.
                let most = top_speed.min((1.6 * params.acceleration * params.half_width).sqrt());
                let sign = candidate.run_off_sign();
                // A round body gains about this much speed as it rolls off, however slowly it came.
                let least = margin.run_off.max((params.fall_gravity * params.corner_radius).sqrt() / 2.0);
                (Interval::between(sign * least.min(most), sign * most), sign * top_speed / 2.0)
            }
        };
        let stops_in_air = params.air_acceleration * self.slice >= top_speed;
        let lands = phase + 1 == candidate.takeoffs.len();
        let course = Course {
            bounds: &self.bounds[own.start..=own.end],
            slice: self.slice,
            speeds: takeoff.speeds(params, margin.speed, 1),
            first_speed,
            liked_speed,
            is_tight: margin.surcharge > 0.0,
            rest: if lands { self.resting_range(&candidate.landing, margin) } else { Interval::ALL },
            stopping_time: if stops_in_air {
                0.0
            } else {
                self.slice + top_speed / (2.0 * params.acceleration)
            },
        };
        let steering = params.air_acceleration * margin.acceleration;
        let steered =
            |plane: &mut PhasePlane| if steering > 0.0 { plane.fly(&course, steering) } else { None };
        self.plane.fly(&course, 0.0).or_else(|| steered(&mut self.plane))
    }

    /// Where a body may slide to a stop. At an end with no overhang there is a wall, which stops it anyway.
    fn resting_range(&self, landing: &Landing, margin: &Margin) -> Interval {
        let (span, x) = (self.scene.span(landing.span), landing.x.middle());
        let (all, firm, safe) = (span.x_range(), span.firm(), margin.footing(span));
        let range = Interval::new(
            if firm.low - all.low < SEAM { f64::NEG_INFINITY } else { safe.low },
            if all.high - firm.high < SEAM { f64::INFINITY } else { safe.high },
        );
        let short_of = |range: Interval, hazard: Interval| match hazard.middle() < x {
            true => Interval::new(range.low.max(hazard.high), range.high),
            false => Interval::new(range.low, range.high.min(hazard.low)),
        };
        self.scene.hazards_at(Interval::point(span.point_at(x).y)).fold(range, short_of)
    }

    /// The link whose body is at `track[i]` after `i` slices.
    pub fn link(&self, candidate: &Candidate, margin: &Margin, track: &[f64]) -> Link {
        let (params, takeoff, last) = (self.scene.params, candidate.first(), candidate.last());
        let start = Vec2::new(track[0], takeoff.y);
        let end = self.scene.span(candidate.landing.span).point_at(track[track.len() - 1]);
        let (kind, from, before) = match takeoff.launch {
            Launch::Jump => (LinkKind::Jump, start, params.jump_windup),
            Launch::AirJump | Launch::WallJump | Launch::Dash | Launch::DashEnd => {
                (LinkKind::Jump, start, 0.0)
            }
            Launch::Drop if candidate.from.is_rung => (LinkKind::Fall, start, 0.0),
            Launch::Drop => (LinkKind::Drop, start, 0.0),
            Launch::RunOff => {
                // A round body has little overhang to gain its speed on, so it starts farther back.
                let firm = candidate.from.firm();
                let ledge = firm.clamp(firm.clamp(start.x) - candidate.run_off_sign() * params.corner_radius);
                let ledge = candidate.from.point_at(ledge);
                (LinkKind::Fall, ledge, ledge.distance(start) / params.run_speed)
            }
        };
        let phase = |(phase, takeoff): (usize, &Takeoff)| {
            let own = candidate.slices_of(phase);
            self.phase(takeoff, &track[own.start..=own.end])
        };
        let flight = Flight { phases: candidate.takeoffs.iter().enumerate().map(phase).collect() };
        let kind = if flight.abilities().is_empty() { kind } else { LinkKind::Jump };
        let seconds = before + last.first_slice as f64 * self.slice + last.arc.time_down_to(end.y - last.y);
        // Searches count on nothing being quicker than running.
        let haste = ((end.x - from.x).abs() / params.run_speed - seconds).max(0.0);
        let surcharge = margin.surcharge
            + if flight.abilities().is_empty() { 0.0 } else { candidate.ability_surcharge() + haste };
        let link = Link::new(kind, [from.extend(0.0), end.extend(0.0)], Manner::Flight(flight), seconds);
        Link { surcharge: surcharge + self.landing_surcharge(candidate, margin, track), ..link }
    }

    /// A slope turns part of a fall into sideways speed, which can throw the body off its landing. So does the corner
    /// of a ledge, if a round body has no room for error.
    fn landing_surcharge(&self, candidate: &Candidate, margin: &Margin, track: &[f64]) -> f64 {
        let (params, last, to) =
            (self.scene.params, candidate.last(), self.scene.span(candidate.landing.span));
        let [before, x] = [track[track.len().saturating_sub(2)], track[track.len() - 1]];
        let fall = (last.y + last.arc.apex() - to.point_at(x).y).max(0.0);
        let fall_speed = (2.0 * params.fall_gravity * fall).sqrt().min(params.terminal_speed);
        let velocity = Vec2::new((x - before) / self.slice, -fall_speed) / params.run_speed;
        let thrown = |normal: Vec2| velocity.reject_from_normalized(normal).x.abs();

        let doubt = Interval::point(x).grow(SEAM + self.drift((x - track[0]).abs(), &MARGINS[0]));
        let near = to.segments_over(Interval::new(to.offset_at(doubt.low), to.offset_at(doubt.high)));
        let slopes = near.iter().filter(|segment| !segment.is_level());
        let by_slopes = slopes.map(|segment| thrown(segment.normal())).fold(0.0, f64::max);
        let may_clip = params.corner_radius > 0.0 && margin.lead == 0;
        let by_corners = if may_clip { (velocity.x.abs() - velocity.y) / 2.0 } else { 0.0 };
        if by_slopes.max(by_corners) >= FLUNG {
            LAST_RESORT
        } else {
            HARD_LANDING * (by_slopes - 1.0).max(0.0)
        }
    }

    /// The metres by which a flight of some length may miss. A body that can steer corrects that as it goes.
    fn drift(&self, length: f64, margin: &Margin) -> f64 {
        if self.scene.params.air_acceleration == 0.0 { margin.shortfall * length } else { 0.0 }
    }

    fn phase(&self, takeoff: &Takeoff, track: &[f64]) -> Phase {
        let turns = |&index: &usize| {
            index == 0
                || index + 1 == track.len()
                || (track[index - 1] + track[index + 1] - 2.0 * track[index]).abs() > 1e-7
        };
        let key = |index: usize| Key { time: index as f64 * self.slice, along: track[index] - track[0] };
        Phase {
            launch: takeoff.launch,
            start: Vec3::new(track[0], takeoff.y, 0.0),
            heading: Vec3::X,
            arc: takeoff.arc,
            track: (0..track.len()).filter(turns).map(key).collect(),
        }
    }
}
