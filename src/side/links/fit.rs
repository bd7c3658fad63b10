//! Turns a corridor into a link, leaving as much room for error as it can.

use std::ops::Range;

use super::Scene;
use super::gates::{Gates, Passage};
use super::plane::{Course, PhasePlane, Waypoint};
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
    lead: u32,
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
    pub corridor: &'a [Opening],
}

impl Candidate<'_> {
    pub fn first(&self) -> &Takeoff {
        &self.takeoffs[0]
    }

    fn last(&self) -> &Takeoff {
        &self.takeoffs[self.takeoffs.len() - 1]
    }

    pub fn slices(&self) -> u32 {
        self.corridor.last().map_or(0, |opening| opening.end)
    }

    /// The slices of a phase.
    pub fn slices_of(&self, phase: usize) -> Range<u32> {
        let next = self.takeoffs.get(phase + 1);
        self.takeoffs[phase].first_slice as u32..next.map_or(self.slices(), |next| next.first_slice as u32)
    }

    /// Where the body touches the walls that a phase starts from and ends at.
    pub fn walls_of(&self, phase: usize) -> impl Iterator<Item = f64> {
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
    gates: Gates,
    track: Vec<Waypoint>,
    plane: PhasePlane,
}

impl<'a> Fitter<'a> {
    pub fn new(scene: Scene<'a>, slice: f64) -> Self {
        Self { scene, slice, gates: Gates::default(), track: Vec::new(), plane: PhasePlane::default() }
    }

    /// Narrows the corridor to what this margin allows and the body's speed can use. Gives the range
    /// that it can then take off from, if any.
    pub fn narrow(&mut self, candidate: &Candidate, margin: &Margin) -> Option<Interval> {
        let (params, landing, takeoff) = (self.scene.params, candidate.landing, candidate.first());
        let safe = margin.footing(self.scene.span(landing.span));
        if !safe.touches(landing.x) || !self.is_high_enough(candidate, margin) {
            return None;
        }
        let stride = params.run_speed * margin.speed * self.slice;
        let length = (landing.x.low - takeoff.x.high).max(takeoff.x.low - landing.x.high).max(0.0);
        let passage = Passage::new(
            candidate.corridor,
            margin.lead,
            margin.clearance.max(self.drift(length, margin)),
            stride,
        );
        let mut starts = passage.start().and(takeoff.x);
        let mut first_ends = Interval::ALL;
        if takeoff.launch == Launch::RunOff {
            // A round body starts to fall where its span ends, and has that much farther to go.
            let way = stride * f64::from(candidate.slices_of(0).end);
            first_ends = takeoff.x.grow((way - (params.half_width - body::overhang(params))).max(way / 4.0));
        } else {
            starts = starts.and(margin.footing(candidate.from));
        }
        // Where a phase may start, or past the last, where the flight may end.
        let launch = |phase: usize| {
            let x = candidate.takeoffs.get(phase).map_or(landing.x, |later| later.x);
            if phase == 1 { x.and(first_ends) } else { x }
        };
        let length = (landing.x.low - starts.non_empty()?.high).max(starts.low - landing.x.high).max(0.0);
        let inset =
            margin.inset.min(safe.length() / 4.0).max((margin.shortfall * length).min(safe.length() / 2.5));
        let ends = launch(candidate.takeoffs.len()).and(safe.shrink(inset)).non_empty()?;
        let strides = self.strides(candidate, margin);
        self.gates.find(candidate, passage, [starts, ends], launch, strides)
    }

    /// How far the body can move in a slice of a phase.
    fn strides<'c>(
        &self,
        candidate: &'c Candidate,
        margin: &Margin,
    ) -> impl Fn(usize, usize) -> Interval + use<'a, 'c> {
        let (params, share, seconds, takeoffs) =
            (self.scene.params, margin.speed, self.slice, candidate.takeoffs);
        move |phase, slice| takeoffs[phase].speeds(params, share, slice).scale(seconds)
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
        self.gates
            .common()
            .non_empty()
            .filter(|_| candidate.takeoffs.iter().all(|takeoff| takeoff.speed == 0.0))
    }

    /// After [`narrow`](Self::narrow): the link, if the body can steer it. Each launch sets the body's speed anew, so
    /// the phases depend on each other only by where they meet, and are fitted one by one from the last.
    pub fn fit(&mut self, candidate: &Candidate, margin: &Margin) -> Option<Link> {
        self.track.clear();
        if candidate.takeoffs.len() > 1 {
            self.gates.carry_forward(candidate, self.strides(candidate, margin));
        }
        for phase in (0..candidate.takeoffs.len()).rev() {
            if !self.coast(candidate, phase) && !self.steer(candidate, phase, margin) {
                return None;
            }
            let Waypoint { slice, x } = *self.track.last()?;
            self.gates.pin(slice, x);
        }
        self.track.reverse();
        self.track.dedup_by_key(|waypoint| waypoint.slice);
        Some(self.link(candidate, margin, &self.track))
    }

    /// Adds the track of a phase that needs no steering: a dash, its end on a floor, or a jump from wall to wall that
    /// keeps its speed until the second wall stops it. Says whether it is such a phase.
    fn coast(&mut self, candidate: &Candidate, phase: usize) -> bool {
        let (takeoff, own) = (&candidate.takeoffs[phase], candidate.slices_of(phase));
        let (gates, stride) = (self.gates.of(own.clone()), takeoff.speed * self.slice);
        let end = gates[gates.len() - 1].x.middle();
        let start = match takeoff.launch {
            Launch::Dash => end - stride * own.len() as f64,
            Launch::DashEnd if own.is_empty() => end,
            Launch::WallJump if candidate.walls_of(phase).count() == 2 => takeoff.x.low,
            _ => return false,
        };
        let x = |slice: u32| Interval::between(start, end).clamp(start + stride * (slice - own.start) as f64);
        let fits = gates.iter().all(|gate| gate.x.grow(1e-4).contains(x(gate.slice)));
        if fits {
            self.track.extend((own.start..=own.end).rev().map(|slice| Waypoint { slice, x: x(slice) }));
        }
        fits
    }

    /// Adds the track of a phase, and says whether there is one.
    fn steer(&mut self, candidate: &Candidate, phase: usize, margin: &Margin) -> bool {
        let (params, takeoff) = (self.scene.params, &candidate.takeoffs[phase]);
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
            gates: self.gates.of(candidate.slices_of(phase)),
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
        self.plane.fly(&course, 0.0, &mut self.track)
            || (steering > 0.0 && self.plane.fly(&course, steering, &mut self.track))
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

    /// The link that follows a track, which has a waypoint at both ends of each phase.
    pub fn link(&self, candidate: &Candidate, margin: &Margin, track: &[Waypoint]) -> Link {
        let (params, takeoff, last) = (self.scene.params, candidate.first(), candidate.last());
        let start = Vec2::new(track[0].x, takeoff.y);
        let end = self.scene.span(candidate.landing.span).point_at(track[track.len() - 1].x);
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
            let [first, last] =
                [own.start, own.end].map(|slice| track.partition_point(|it| it.slice < slice));
            self.phase(takeoff, &track[first..=last])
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
    fn landing_surcharge(&self, candidate: &Candidate, margin: &Margin, track: &[Waypoint]) -> f64 {
        let (params, last, to) =
            (self.scene.params, candidate.last(), self.scene.span(candidate.landing.span));
        let [before, end @ Waypoint { x, .. }] =
            [track[track.len().saturating_sub(2)], track[track.len() - 1]];
        let fall = (last.y + last.arc.apex() - to.point_at(x).y).max(0.0);
        let fall_speed = (2.0 * params.fall_gravity * fall).sqrt().min(params.terminal_speed);
        let velocity = Vec2::new(stride(before, end) / self.slice, -fall_speed) / params.run_speed;
        let thrown = |normal: Vec2| velocity.reject_from_normalized(normal).x.abs();

        let doubt = Interval::point(x).grow(SEAM + self.drift((x - track[0].x).abs(), &MARGINS[0]));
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

    fn phase(&self, takeoff: &Takeoff, track: &[Waypoint]) -> Phase {
        let turns = |&index: &usize| {
            index == 0
                || index + 1 == track.len()
                || (stride(track[index - 1], track[index]) - stride(track[index], track[index + 1])).abs()
                    > 1e-7
        };
        let key = |index: usize| Key {
            time: (track[index].slice - track[0].slice) as f64 * self.slice,
            along: track[index].x - track[0].x,
        };
        let start = Vec3::new(track[0].x, takeoff.y, 0.0);
        Phase::new(takeoff.launch, start, Vec3::X, takeoff.arc, (0..track.len()).filter(turns).map(key))
    }
}

/// How far a body goes in each slice from one waypoint to the next.
fn stride(from: Waypoint, to: Waypoint) -> f64 {
    (to.x - from.x) / (to.slice - from.slice).max(1) as f64
}
