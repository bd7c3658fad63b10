//! The stored form of the links that a bake generated, all of which are flights, steps or climbs between fixed floors.
//!
//! The same few heights, speeds and times come up again and again. So each number is stored once in a bake, and after
//! that by its place among those that have been.

use std::ops::RangeInclusive;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Ballistics, BodyParams, Flight, Key, Launch, Link, Manner, Phase};
use crate::base::bytes::{Reader, Writer, corrupt, ensure, inside};
use crate::base::error::Result;
use crate::base::stored::{Decoder, Encoder};
use crate::base::terms::LinkKind;
use crate::geometry::{EPSILON, FARTHEST, Vec3};

/// The longest flight, in seconds: the whole height of the world at the least terminal speed.
pub(super) const LONGEST_FLIGHT: f64 = 4.0 * FARTHEST;
/// A flight comes down within this many metres of its link's end, besides one step's fall.
const LANDING_SLACK: f64 = 2.0;

/// A climb goes across to its ladder, along it, and across again.
const MOST_CLIMB_POINTS: usize = 5;

const LAUNCHES: [Launch; 7] = {
    use Launch::{AirJump, Dash, DashEnd, Drop, Jump, RunOff, WallJump};
    [Jump, RunOff, Drop, AirJump, WallJump, Dash, DashEnd]
};
const LEAPS: [LinkKind; 5] =
    [LinkKind::Jump, LinkKind::Fall, LinkKind::Drop, LinkKind::Step, LinkKind::Climb];

#[derive(Default)]
pub(crate) struct LeapWriter {
    /// By its bits, the place of each number so far, from one.
    places: HashMap<u64, u64>,
}

impl LeapWriter {
    pub fn write<'a>(&mut self, out: &mut Writer, links: impl IntoIterator<Item = &'a Link>) {
        out.list(links, |out, link| {
            out.choice(&LEAPS, link.kind);
            let ends = link.ends.iter().flat_map(Vec3::to_array);
            let flight = match &link.manner {
                Manner::Flight(flight) => flight,
                Manner::Climb(points) => {
                    return out.list(points, |out, point| self.numbers(out, point.to_array()));
                }
                Manner::Stride => return self.numbers(out, ends.chain([link.seconds])),
                _ => unreachable!("a bake generates no other links"),
            };
            self.numbers(
                out,
                ends.chain([link.seconds, link.surcharge]).chain(link.slide_range.map(f64::from)),
            );
            out.list(&flight.phases, |out, phase| {
                out.choice(&LAUNCHES, phase.launch);
                self.numbers(out, [phase.start, phase.heading()].iter().flat_map(Vec3::to_array));
                self.numbers(out, [phase.arc.launch_speed]);
                out.list(phase.track.keys(), |out, key| self.numbers(out, [key.time, key.along]));
            });
        });
    }

    fn numbers(&mut self, out: &mut Writer, numbers: impl IntoIterator<Item = f64>) {
        for number in numbers {
            let next = self.places.len() as u64 + 1;
            let place = *self.places.entry(number.to_bits()).or_insert(next);
            Encoder::new(&mut out.0, None).integer(if place == next { 0 } else { place });
            if place == next {
                out.put(number);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct LeapReader {
    numbers: Vec<f64>,
}

impl LeapReader {
    pub fn read(&mut self, input: &mut Reader, params: &BodyParams) -> Result<Vec<Arc<Link>>> {
        input.list(|input| self.leap(input, params).map(Arc::new))
    }

    fn leap(&mut self, input: &mut Reader, params: &BodyParams) -> Result<Link> {
        let kind = input.choice("a leap's kind", &LEAPS)?;
        if kind == LinkKind::Climb {
            let points = input.list(|input| self.point(input))?;
            ensure(
                (2..=MOST_CLIMB_POINTS).contains(&points.len()),
                "a climb has too few points, or too many",
            )?;
            return Ok(Link::climb(points.into(), params.climb_speed));
        }
        if kind == LinkKind::Step {
            let (ends, seconds) = (
                [self.point(input)?, self.point(input)?],
                self.within(input, "a step's time", 0.0..=LONGEST_FLIGHT)?,
            );
            return Ok(Link::new(kind, ends, Manner::Stride, seconds));
        }
        let ends = [self.point(input)?, self.point(input)?];
        let seconds = self.within(input, "a leap's time", 0.0..=LONGEST_FLIGHT)?;
        let surcharge = self.within(input, "a leap's surcharge", 0.0..=LONGEST_FLIGHT)?;
        let slide_range = [self.coordinate(input)?, self.coordinate(input)?];
        ensure(slide_range[0] <= slide_range[1], "a leap's slide range is inside out")?;
        let phases = input.list(|input| self.phase(input, params))?;
        ensure(!phases.is_empty(), "a leap has no phase")?;
        let heights = phases[1..].iter().map(|next| next.start.y).chain([ends[1].y]);
        for (Phase { launch, start, arc, .. }, (end, duration)) in
            phases.iter().zip(heights.zip(phases.iter().map(Phase::duration)))
        {
            let lowest = end - start.y - LANDING_SLACK - arc.slack(duration);
            let longest = if *launch == Launch::Dash { params.dash_time } else { arc.time_down_to(lowest) };
            ensure(duration <= longest + 1.0, "a leap flies on past its landing")?;
        }
        let link = Link::new(kind, ends, Manner::Flight(Flight { phases: phases.into() }), seconds);
        Ok(Link { surcharge, slide_range: slide_range.map(|shift| shift as f32), ..link })
    }

    fn phase(&mut self, input: &mut Reader, params: &BodyParams) -> Result<Phase> {
        let (launch, start, heading) =
            (input.choice("a launch", &LAUNCHES)?, self.point(input)?, self.point(input)?);
        let arc = Ballistics::new(params, self.within(input, "a launch speed", -1e4..=1e4)?);
        let track = input.list(|input| {
            Ok(Key {
                time: self.within(input, "a key's time", 0.0..=LONGEST_FLIGHT)?,
                along: self.coordinate(input)?,
            })
        })?;
        ensure(heading.y == 0.0 && (heading.length() - 1.0).abs() < EPSILON, "a leap has no heading")?;
        ensure(
            track.first().is_some_and(|key| key.time == 0.0) && track.is_sorted_by(|a, b| a.time <= b.time),
            "a leap's keys are out of order",
        )?;
        Ok(Phase::new(launch, start, heading, arc, track.iter().copied()))
    }

    fn point(&mut self, input: &mut Reader) -> Result<Vec3> {
        Ok(Vec3::new(self.coordinate(input)?, self.coordinate(input)?, self.coordinate(input)?))
    }

    fn coordinate(&mut self, input: &mut Reader) -> Result<f64> {
        self.within(input, "a coordinate", -FARTHEST..=FARTHEST)
    }

    fn within(&mut self, input: &mut Reader, what: &str, range: RangeInclusive<f64>) -> Result<f64> {
        let mut decoder = Decoder::new(input.0, None);
        let place: u32 = decoder.value().map_err(|_| corrupt("a leap's number is cut short, or too long"))?;
        input.0 = decoder.bytes;
        let number = match place.checked_sub(1) {
            Some(index) => *self
                .numbers
                .get(index as usize)
                .ok_or_else(|| corrupt("a leap names a number that has not come yet"))?,
            None => *self.numbers.push_mut(input.get()?),
        };
        inside(what, number, range)
    }
}
