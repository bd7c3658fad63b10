//! Turns a corridor into a link, leaving as much room for error as it can.

use super::Scene;
use super::phase::{Course, PhasePlane};
use super::scout::{Landing, Takeoff};
use crate::base::terms::LinkKind;
use crate::geometry::{Interval, Vec2, Vec3};
use crate::side::body::SEAM;
use crate::side::span::Span;
use crate::space::{Flight, Key, Launch, Link, Manner};

/// How much room for error a link leaves.
pub(super) struct Comfort {
    /// Metres kept from walls, beyond the skin.
    clearance: f64,
    /// Slices by which it is early for a lip, and late for a ceiling.
    lead: usize,
    /// The share of a ledge's overhang that it may take off from and land on.
    overhang: f64,
    /// Metres by which it lands inside that.
    inset: f64,
    /// Metres by which a jump's apex is above the landing.
    apex_margin: f64,
    /// The share of the body's speed and air acceleration that it plans on. The rest corrects errors.
    speed: f64,
    acceleration: f64,
    /// The least speed, in metres a second, at which it walks off a ledge.
    run_off: f64,
    /// Seconds added to its cost, so that a safer way is worth a short detour.
    surcharge: f64,
}

/// The best comes first.
#[rustfmt::skip]
pub(super) const COMFORTS: [Comfort; 3] = [
    Comfort { clearance: 0.15, lead: 2, overhang: 0.0, inset: 0.1, apex_margin: 0.2, speed: 0.92, acceleration: 0.7, run_off: 0.5, surcharge: 0.0 },
    Comfort { clearance: 0.05, lead: 1, overhang: 0.5, inset: 0.0, apex_margin: 0.1, speed: 0.97, acceleration: 0.8, run_off: 0.3, surcharge: 0.25 },
    Comfort { clearance: 0.015, lead: 0, overhang: 1.0, inset: 0.0, apex_margin: 0.04, speed: 1.0, acceleration: 0.9, run_off: 0.02, surcharge: 1.0 },
];

impl Comfort {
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
    pub takeoff: &'a Takeoff,
    pub landing: Landing,
    /// The free range of x in each slice.
    pub corridor: &'a [Interval],
}

impl Candidate<'_> {
    /// For a body that walks off a ledge, the sign of its direction.
    fn run_off_sign(&self) -> f64 {
        (self.takeoff.x.low - self.from.x_range().middle()).signum()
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

    /// Narrows the corridor to what this comfort allows and the body's speed can use. Gives the range
    /// that it can then take off from, if any.
    pub fn narrow(&mut self, candidate: &Candidate, comfort: &Comfort) -> Option<Interval> {
        let Candidate { takeoff, landing, corridor, .. } = *candidate;
        let to = self.scene.span(landing.span);
        let rise = to.point_at(landing.x.middle()).y - takeoff.y;
        if takeoff.launch == Launch::Jump && takeoff.arc.apex() - rise < comfort.apex_margin {
            return None;
        }
        let stride = self.scene.params.run_speed * comfort.speed * self.slice;
        let slices = corridor.len();
        self.bounds.clear();
        self.bounds.extend((0..=slices).map(|index| {
            // It may start right beside a wall, so the margins grow from nothing.
            let lead = comfort.lead.min(index);
            let near = &corridor[index.saturating_sub(lead + 1)..(index + lead + 1).min(slices)];
            let free = near.iter().copied().fold(Interval::ALL, Interval::and);
            free.shrink(comfort.clearance.min(stride * index as f64 / 4.0).min(free.length() / 4.0))
        }));
        let footing =
            if takeoff.launch == Launch::RunOff { Interval::ALL } else { comfort.footing(candidate.from) };
        self.bounds[0] = self.bounds[0].and(takeoff.x).and(footing);
        let safe = comfort.footing(to);
        self.bounds[slices] =
            self.bounds[slices].and(landing.x).and(safe.shrink(comfort.inset.min(safe.length() / 4.0)));

        for (from, to) in (0..slices)
            .map(|index| (index, index + 1))
            .chain((0..slices).rev().map(|index| (index + 1, index)))
        {
            self.bounds[to] = self.bounds[to].and(self.bounds[from].non_empty()?.grow(stride));
        }
        self.bounds[0].non_empty()
    }

    /// After [`narrow`](Self::narrow): the range of x from which the body needs no sideways motion.
    pub fn straight_range(&self) -> Option<Interval> {
        self.bounds.iter().copied().fold(Interval::ALL, Interval::and).non_empty()
    }

    /// After [`narrow`](Self::narrow): the link, if the body can steer it.
    pub fn fit(&mut self, candidate: &Candidate, comfort: &Comfort) -> Option<Link> {
        let params = self.scene.params;
        let top_speed = params.run_speed * comfort.speed;
        let (first_speed, liked_speed) = match candidate.takeoff.launch {
            Launch::Jump => (Interval::point(0.0).grow(top_speed), 0.0),
            Launch::Drop => (Interval::point(0.0), 0.0),
            Launch::RunOff => {
                // It may have to gain its speed from rest, between the ledge and the end of the overhang.
                let most = top_speed.min((1.6 * params.acceleration * params.half_width).sqrt());
                let sign = candidate.run_off_sign();
                (Interval::between(sign * comfort.run_off.min(most), sign * most), sign * top_speed / 2.0)
            }
        };
        let stops_in_air = params.air_acceleration * self.slice >= top_speed;
        let course = Course {
            bounds: &self.bounds,
            slice: self.slice,
            top_speed,
            first_speed,
            liked_speed,
            is_tight: comfort.surcharge > 0.0,
            rest: resting_range(self.scene.span(candidate.landing.span), comfort),
            stopping_time: if stops_in_air {
                0.0
            } else {
                self.slice + top_speed / (2.0 * params.acceleration)
            },
        };
        let steering = params.air_acceleration * comfort.acceleration;
        let steered =
            |plane: &mut PhasePlane| if steering > 0.0 { plane.fly(&course, steering) } else { None };
        let track = self.plane.fly(&course, 0.0).or_else(|| steered(&mut self.plane))?;
        Some(self.link(candidate, comfort, &track))
    }

    /// The link whose body is at `track[i]` after `i` slices.
    pub fn link(&self, candidate: &Candidate, comfort: &Comfort, track: &[f64]) -> Link {
        let (params, takeoff) = (self.scene.params, candidate.takeoff);
        let start = Vec2::new(track[0], takeoff.y);
        let end = self.scene.span(candidate.landing.span).point_at(track[track.len() - 1]);
        let (kind, from, before) = match takeoff.launch {
            Launch::Jump => (LinkKind::Jump, start, params.jump_windup),
            Launch::Drop => (LinkKind::Drop, start, 0.0),
            Launch::RunOff => {
                let ledge = candidate.from.point_at(candidate.from.firm().clamp(start.x));
                (LinkKind::Fall, ledge, ledge.distance(start) / params.run_speed)
            }
        };
        let turns = |&index: &usize| {
            index == 0
                || index + 1 == track.len()
                || (track[index - 1] + track[index + 1] - 2.0 * track[index]).abs() > 1e-7
        };
        let key = |index: usize| Key { time: index as f64 * self.slice, along: track[index] - track[0] };
        let track = (0..track.len()).filter(turns).map(key).collect();
        let flight = Flight {
            launch: takeoff.launch,
            start: start.extend(0.0),
            heading: Vec3::X,
            arc: takeoff.arc,
            track,
        };
        let seconds = before + takeoff.arc.time_down_to(end.y - start.y);
        let link = Link::new(kind, [from.extend(0.0), end.extend(0.0)], Manner::Flight(flight), seconds);
        Link { surcharge: comfort.surcharge, ..link }
    }
}

/// Where a body may slide to a stop. At an end with no overhang there is a wall, which stops it anyway.
fn resting_range(span: &Span, comfort: &Comfort) -> Interval {
    let (all, firm, safe) = (span.x_range(), span.firm(), comfort.footing(span));
    Interval::new(
        if firm.low - all.low < SEAM { f64::NEG_INFINITY } else { safe.low },
        if all.high - firm.high < SEAM { f64::INFINITY } else { safe.high },
    )
}
