//! The ranges of x that solids leave free for a body in one slice of a flight.

use super::Scene;
use crate::geometry::{EPSILON, Interval, Rect};
use crate::side::body::{self, SKIN};
use crate::side::span::Segment;
use crate::side::terrain::Face;

/// The free ranges are worked out for this many metres more in each direction, so that they serve for some slices.
const AHEAD: f64 = 1.0;
/// A window is wider than is needed by the way that a body runs in this many seconds, and taller by so many metres.
const WINDOW_TIME: f64 = 1.0;
const WINDOW_HEIGHT: f64 = 2.5;

/// Where a body may be during a slice.
pub(super) struct Sweep {
    /// The middle of its feet.
    pub across: Interval,
    /// The heights that it fills, and those at which a one-way floor catches it.
    pub body: Interval,
    pub feet: Interval,
    /// The heights that its feet pass.
    pub passed: Interval,
    /// In the first slice from a floor, how far it rises.
    pub lift: Option<f64>,
}

/// The faces and floors in one part of the level. The flights from a span need much the same ones.
struct Window {
    area: Rect,
    /// From left to right.
    faces: Vec<(Rect, Face)>,
    segments: Vec<(u32, Segment)>,
}

/// The sweeps for which the free ranges are the same.
struct Steady {
    across: Interval,
    /// The bottom and the top of the body are strictly inside these.
    lows: Interval,
    highs: Interval,
    is_rising: bool,
}

pub(super) struct Walls<'a> {
    scene: Scene<'a>,
    windows: Vec<Window>,
    /// The one that the last sweep was in.
    window: usize,
    steady: Option<Steady>,
    blocked: Vec<Interval>,
    /// From left to right. Where no wall is near, one has no end.
    pub free: Vec<Interval>,
}

impl Steady {
    fn holds(&self, sweep: &Sweep) -> bool {
        self.across.covers(sweep.across)
            && self.lows.is_entered_by(Interval::point(sweep.body.low))
            && self.highs.is_entered_by(Interval::point(sweep.body.high))
            && self.is_rising == sweep.feet.is_empty()
    }
}

impl<'a> Walls<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self { scene, windows: Vec::new(), window: 0, steady: None, blocked: Vec::new(), free: Vec::new() }
    }

    /// The next sweep does not follow from the last.
    pub fn begin(&mut self) {
        self.steady = None;
    }

    /// The floors round the last sweep, each with its span.
    pub fn segments(&self) -> &[(u32, Segment)] {
        &self.windows[self.window].segments
    }

    /// Works out the free ranges, and gives the area that they depend on.
    #[inline]
    pub fn look_at(&mut self, sweep: &Sweep) -> Rect {
        let across = match self.steady.as_ref().filter(|steady| steady.holds(sweep)) {
            Some(steady) => steady.across,
            None => self.renew(sweep),
        };
        Rect::new(across.grow(self.beside()), sweep.body)
    }

    fn beside(&self) -> f64 {
        self.scene.params.half_width + SKIN - 100.0 * EPSILON
    }

    /// Gives the range of x that it has looked at.
    fn renew(&mut self, sweep: &Sweep) -> Interval {
        let (&Sweep { body, feet, .. }, across, beside) = (sweep, sweep.across.grow(AHEAD), self.beside());
        let (area, radius) =
            (Rect::new(across.grow(beside), body.grow(AHEAD)), self.scene.params.corner_radius);
        self.open_window(area);
        let [mut lows, mut highs] = [body.low, body.high].map(|end| Interval::point(end).grow(AHEAD));
        let mut is_steady = sweep.lift.is_none() && !self.scene.hazards.iter().any(|it| it.overlaps(area));
        self.blocked.clear();
        let faces =
            self.windows[self.window].faces.iter().take_while(|(bounds, _)| bounds.min.x <= area.max.x);
        for (bounds, face) in faces.filter(|(bounds, _)| bounds.max.x >= area.min.x) {
            let (bottom, top) = (bounds.min.y, bounds.max.y);
            let is_plain =
                || !face.one_way && sweep.lift.is_none() && (bottom == top || face.a.x == face.b.x);
            if top < body.low {
                lows = lows.and(Interval::new(top, f64::INFINITY));
            } else if bottom > body.high {
                highs = highs.and(Interval::new(f64::NEG_INFINITY, bottom));
            } else if is_plain() && top >= body.low + radius && bottom <= body.high - radius {
                lows = lows.and(Interval::new(f64::NEG_INFINITY, top - radius));
                highs = highs.and(Interval::new(bottom + radius, f64::INFINITY));
                self.blocked.push(bounds.x().grow(beside));
            } else {
                let heights = self.heights_for(face, sweep);
                is_steady &= face.one_way && (feet.is_empty() || bottom > heights.high);
                let radius = if face.one_way { 0.0 } else { radius };
                self.blocked
                    .extend(heights.non_empty().and_then(|it| face.blocks(beside, it, radius).non_empty()));
            }
        }
        self.blocked.extend(self.scene.hazards_at(sweep.passed));
        self.free.clear();
        across.partition(&mut self.blocked, |part, is_blocked| {
            let low = if part.low == across.low { f64::NEG_INFINITY } else { part.low };
            let high = if part.high == across.high { f64::INFINITY } else { part.high };
            if !is_blocked {
                self.free.push(Interval::new(low, high));
            }
        });
        self.steady = is_steady.then_some(Steady { across, lows, highs, is_rising: feet.is_empty() });
        across
    }

    /// The heights at which a face stops the body.
    fn heights_for(&self, face: &Face, sweep: &Sweep) -> Interval {
        let params = self.scene.params;
        let mut heights =
            if face.one_way { sweep.feet.shift(body::sink(params, face.grade())) } else { sweep.body };
        // The floor that a jump leaves may slope, so it counts only where the first slice ends.
        // A round body that leans on a corner is beside that corner's wall too.
        if let Some(lift) = sweep.lift {
            let leaning = if face.one_way { 0.0 } else { params.corner_radius / 10.0 };
            heights.low += lift.clamp(0.0, if face.is_walkable(params) { f64::INFINITY } else { leaning });
        }
        heights
    }

    fn open_window(&mut self, area: Rect) {
        if self.windows.get(self.window).is_some_and(|window| window.area.covers(area)) {
            return;
        }
        self.window = self.windows.iter().position(|window| window.area.covers(area)).unwrap_or_else(|| {
            let Scene { terrain, floors, params, .. } = self.scene;
            let area = Rect::new(area.x().grow(WINDOW_TIME * params.run_speed), area.y().grow(WINDOW_HEIGHT));
            let (mut faces, mut segments) = (Vec::with_capacity(32), Vec::with_capacity(8));
            terrain.faces_in(area, |face| faces.push((face.bounds(), *face)));
            faces.sort_unstable_by(|a, b| a.0.min.x.total_cmp(&b.0.min.x));
            floors.segments_in(area, |span, segment| segments.push((span, *segment)));
            self.windows.push(Window { area, faces, segments });
            self.windows.len() - 1
        });
    }
}
