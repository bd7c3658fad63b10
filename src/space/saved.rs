//! The stored form of points, volumes and generated links.

use std::sync::Arc;

use super::{Ballistics, BodyParams, Flight, Key, Launch, Link, Manner, Phase};
use crate::base::bytes::{Reader, Writer, ensure};
use crate::base::error::Result;
use crate::base::limits::{AREA_KINDS, NOT_WALKABLE};
use crate::base::terms::LinkKind;
use crate::geometry::{Bounds, EPSILON, FARTHEST, Vec2, Vec3, Volume, VolumeForm};

/// The longest flight, in seconds: the whole height of the world at the least terminal speed.
pub(super) const LONGEST_FLIGHT: f64 = 4.0 * FARTHEST;
/// A flight comes down within this many metres of its link's end, besides one step's fall.
const LANDING_SLACK: f64 = 2.0;

/// A climb goes across to its ladder, along it, and across again.
const MOST_CLIMB_POINTS: usize = 5;

const FORMS: [VolumeForm; 2] = [VolumeForm::Box, VolumeForm::Cylinder];
const LAUNCHES: [Launch; 7] = {
    use Launch::{AirJump, Dash, DashEnd, Drop, Jump, RunOff, WallJump};
    [Jump, RunOff, Drop, AirJump, WallJump, Dash, DashEnd]
};
const LEAPS: [LinkKind; 5] =
    [LinkKind::Jump, LinkKind::Fall, LinkKind::Drop, LinkKind::Step, LinkKind::Climb];

impl Writer {
    pub fn vec2(&mut self, point: Vec2) {
        self.all(point.to_array());
    }

    pub fn vec3(&mut self, point: Vec3) {
        self.all(point.to_array());
    }

    pub fn volume(&mut self, volume: Volume) {
        self.vec3(volume.bounds.min);
        self.vec3(volume.bounds.max);
        self.choice(&FORMS, volume.form);
        self.vec2(volume.turn);
    }

    /// Links that a bake generated, all of which are flights, steps or climbs between fixed floors.
    pub fn leaps<'a>(&mut self, links: impl IntoIterator<Item = &'a Link>) {
        self.list(links, |out, link| {
            out.choice(&LEAPS, link.kind);
            let flight = match &link.manner {
                Manner::Flight(flight) => flight,
                Manner::Climb(points) => return out.list(points, |out, &point| out.vec3(point)),
                Manner::Stride => {
                    link.ends.into_iter().for_each(|end| out.vec3(end));
                    return out.all([link.seconds]);
                }
                _ => unreachable!("a bake generates no other links"),
            };
            link.ends.into_iter().for_each(|end| out.vec3(end));
            out.all([link.seconds, link.surcharge, link.slide_range[0].x, link.slide_range[1].x]);
            out.list(&flight.phases, |out, phase| {
                out.choice(&LAUNCHES, phase.launch);
                out.vec3(phase.start);
                out.vec3(phase.heading);
                out.put(phase.arc.launch_speed);
                out.list(&phase.track, |out, key| out.all([key.time, key.along]));
            });
        });
    }
}

impl Reader<'_> {
    #[inline]
    pub fn coordinate(&mut self) -> Result<f64> {
        self.within("a coordinate", -FARTHEST..=FARTHEST)
    }

    #[inline]
    pub fn vec2(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.coordinate()?, self.coordinate()?))
    }

    #[inline]
    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(self.vec2()?.extend(self.coordinate()?))
    }

    pub fn area_kind(&mut self) -> Result<u8> {
        let kind: u8 = self.get()?;
        ensure(usize::from(kind) < AREA_KINDS || kind == NOT_WALKABLE, "an area's kind is unknown")?;
        Ok(kind)
    }

    pub fn volume(&mut self) -> Result<Volume> {
        let bounds = Bounds { min: self.vec3()?, max: self.vec3()? };
        let volume = Volume { bounds, form: self.choice("a form", &FORMS)?, turn: self.vec2()? };
        ensure(bounds.min.cmple(bounds.max).all(), "a box is inside out")?;
        ensure((volume.turn.length() - 1.0).abs() < EPSILON, "a box's turn is not a direction")?;
        Ok(volume)
    }

    pub fn leaps(&mut self, params: &BodyParams) -> Result<Vec<Arc<Link>>> {
        self.list(|input| input.leap(params).map(Arc::new))
    }

    fn leap(&mut self, params: &BodyParams) -> Result<Link> {
        let kind = self.choice("a leap's kind", &LEAPS)?;
        if kind == LinkKind::Climb {
            let points = self.list(Self::vec3)?;
            ensure(
                (2..=MOST_CLIMB_POINTS).contains(&points.len()),
                "a climb has too few points, or too many",
            )?;
            return Ok(Link::climb(points.into(), params.climb_speed));
        }
        if kind == LinkKind::Step {
            let (ends, seconds) =
                ([self.vec3()?, self.vec3()?], self.within("a step's time", 0.0..=LONGEST_FLIGHT)?);
            return Ok(Link::new(kind, ends, Manner::Stride, seconds));
        }
        let ends = [self.vec3()?, self.vec3()?];
        let seconds = self.within("a leap's time", 0.0..=LONGEST_FLIGHT)?;
        let surcharge = self.within("a leap's surcharge", 0.0..=LONGEST_FLIGHT)?;
        let slide_range = [self.coordinate()?, self.coordinate()?];
        ensure(slide_range[0] <= slide_range[1], "a leap's slide range is inside out")?;
        let phases = self.list(|input| input.phase(params))?;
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
        Ok(Link { surcharge, slide_range: slide_range.map(|shift| Vec3::X * shift), ..link })
    }

    fn phase(&mut self, params: &BodyParams) -> Result<Phase> {
        let (launch, start, heading) = (self.choice("a launch", &LAUNCHES)?, self.vec3()?, self.vec3()?);
        let arc = Ballistics::new(params, self.within("a launch speed", -1e4..=1e4)?);
        let track = self.list(|input| {
            Ok(Key { time: input.within("a key's time", 0.0..=LONGEST_FLIGHT)?, along: input.coordinate()? })
        })?;
        ensure(heading.y == 0.0 && (heading.length() - 1.0).abs() < EPSILON, "a leap has no heading")?;
        ensure(
            track.first().is_some_and(|key| key.time == 0.0) && track.is_sorted_by(|a, b| a.time <= b.time),
            "a leap's keys are out of order",
        )?;
        Ok(Phase { launch, start, heading, arc, track: track.into() })
    }
}
