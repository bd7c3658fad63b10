//! The ranges of x that solids leave free for a body in one slice of a flight, and how long they stay the same.

use super::Scene;
use crate::geometry::{BoxList, EPSILON, Interval, Rect};
use crate::side::body::{self, SKIN};
use crate::side::terrain::Face;
use crate::space::BodyParams;

/// The free ranges are known to hold for at most this many metres of rise or fall.
const AHEAD: f64 = 3.0;
/// A window is wider than is needed by the way that a body runs in this many seconds, and taller by so many metres.
const WINDOW_TIME: f64 = 2.5;
const WINDOW_HEIGHT: f64 = 12.0;

/// Where a body may be during a slice.
pub(super) struct Sweep {
    /// The middle of its feet as the slice starts, and the range round that in which walls are looked for.
    pub reach: Interval,
    pub across: Interval,
    /// The heights that it fills, and those at which a one-way floor catches it.
    pub body: Interval,
    pub feet: Interval,
    /// The heights that its feet pass.
    pub passed: Interval,
    /// In the first slice from a floor, how far it rises.
    pub lift: Option<f64>,
}

struct Wall {
    /// Where the middle of the feet is when the body is over or under it.
    x: Interval,
    y: Interval,
    /// Whether it is solid, and level or upright, so that it stops a body in the same range at every height.
    is_plain: bool,
    face: Face,
}

/// A straight part of a span.
pub(super) struct Floor {
    pub span: u32,
    pub bounds: Rect,
    pub face: Face,
}

/// The faces and floors in one part of the level. Flights from near each other need much the same ones.
struct Window {
    area: Rect,
    walls: BoxList<Wall>,
    floors: BoxList<Floor>,
}

/// The limits within which the free ranges stay the same, and the body meets no floor.
pub(super) struct Steady {
    /// The bottom and the top of the body are strictly inside these.
    pub lows: Interval,
    pub highs: Interval,
    /// The heights between the nearest floors.
    pub between_floors: Interval,
    /// Whether the body is partly through a one-way floor, which may catch it once it falls.
    pub is_in_one_way: bool,
}

impl Wall {
    fn is_level(&self) -> bool {
        self.y.low == self.y.high
    }

    /// If it is among the heights of the body: whether it stops the body in all of its range.
    fn stops_whole(&self, sweep: &Sweep, params: &BodyParams) -> bool {
        self.is_plain && sweep.lift.is_none() && self.y.touches(sweep.body.grow(-params.corner_radius))
    }

    fn heights_that_stop(&self, sweep: &Sweep, params: &BodyParams) -> Interval {
        let face = &self.face;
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
}

pub(super) struct Walls<'a> {
    scene: Scene<'a>,
    windows: Vec<Window>,
    /// The one that the last sweep was in.
    window: usize,
    blocked: Vec<Interval>,
    /// Those of them that upright walls make.
    uprights: Vec<Interval>,
    /// Those that the last sweep starts in, from left to right. Where no wall is near, one has no end.
    pub free: Vec<Interval>,
}

impl<'a> Walls<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self {
            scene,
            windows: Vec::new(),
            window: 0,
            blocked: Vec::new(),
            uprights: Vec::new(),
            free: Vec::new(),
        }
    }

    /// The floors round the last sweep.
    pub fn floors(&self) -> &BoxList<Floor> {
        &self.windows[self.window].floors
    }

    /// How far the middle of the feet keeps from a wall.
    pub fn beside(&self) -> f64 {
        self.scene.params.half_width + SKIN - 100.0 * EPSILON
    }

    /// Works out the free ranges.
    pub fn look_at(&mut self, sweep: &Sweep) {
        let (&Sweep { across, body, .. }, beside, params) = (sweep, self.beside(), self.scene.params);
        self.open_window(Rect::new(across.grow(beside), body.grow(AHEAD)));
        self.blocked.clear();
        self.uprights.clear();
        self.windows[self.window].walls.near(Rect::new(across, body), |wall| {
            if !wall.y.touches(body) {
                return;
            }
            if wall.stops_whole(sweep, params) {
                self.blocked.push(wall.x);
                if !wall.is_level() {
                    self.uprights.push(wall.x);
                }
            } else if let Some(heights) = wall.heights_that_stop(sweep, params).non_empty() {
                let radius = if wall.face.one_way { 0.0 } else { params.corner_radius };
                self.blocked.extend(wall.face.blocks(beside, heights, radius).non_empty());
            }
        });
        self.blocked.extend(self.scene.hazards_at(sweep.passed));
        self.free.clear();
        across.partition(&mut self.blocked, |part, is_blocked| {
            let low = if part.low == across.low { f64::NEG_INFINITY } else { part.low };
            let high = if part.high == across.high { f64::INFINITY } else { part.high };
            if !is_blocked && part.touches(sweep.reach) {
                self.free.push(Interval::new(low, high));
            }
        });
    }

    /// After [`look_at`](Self::look_at), for feet that end the slice at `height`. None if the next slice may differ
    /// whatever the body does.
    pub fn steady(&self, sweep: &Sweep, height: f64) -> Option<Steady> {
        let (&Sweep { body, feet, .. }, params) = (sweep, self.scene.params);
        let open = self.free.first()?.hull(*self.free.last()?).and(sweep.across);
        // A body that falls will not rise again, though the room that it is given may.
        let above = if sweep.passed.high - height > SKIN { SKIN } else { AHEAD };
        let ahead = Interval::new(-AHEAD, above);
        let area = Rect::new(open, body.swept_by(ahead));
        let mut is_steady = !self.scene.hazards.iter().any(|hazard| hazard.overlaps(area));
        let [mut lows, mut highs] = [body.low, body.high].map(|end| ahead.shift(end));
        let (window, mut is_in_one_way) = (&self.windows[self.window], false);
        window.walls.near(area, |wall| {
            let would_narrow = || self.free.iter().any(|free| free.and(open).is_entered_by(wall.x));
            if wall.y.high < body.low {
                if wall.y.high > lows.low && would_narrow() {
                    lows.low = wall.y.high;
                }
            } else if wall.y.low > body.high {
                if wall.y.low < highs.high && would_narrow() {
                    highs.high = wall.y.low;
                }
            } else if self
                .free
                .iter()
                .any(|&free| free.and(open).touches(wall.x) && !self.is_behind_an_upright(wall, free))
            {
                if wall.stops_whole(sweep, params) {
                    lows = lows.and(Interval::new(f64::NEG_INFINITY, wall.y.high - params.corner_radius));
                    highs = highs.and(Interval::new(wall.y.low + params.corner_radius, f64::INFINITY));
                } else {
                    is_in_one_way = true;
                    is_steady &= wall.face.one_way
                        && (feet.is_empty() || wall.y.low > wall.heights_that_stop(sweep, params).high);
                }
            }
        });
        let mut between_floors = Interval::ALL;
        window.floors.near(area, |Floor { bounds, .. }| {
            between_floors = between_floors.and(match bounds.max.y <= height {
                _ if !bounds.overlaps(area) => Interval::ALL,
                true => Interval::new(bounds.max.y, f64::INFINITY),
                false => Interval::new(f64::NEG_INFINITY, bounds.min.y),
            });
        });
        (is_steady && between_floors.contains(height)).then_some(Steady {
            lows,
            highs,
            between_floors,
            is_in_one_way,
        })
    }

    /// Whether a level face only ends where an upright one does, as the top of a box does. The free range beside the two
    /// is then the same without it.
    fn is_behind_an_upright(&self, wall: &Wall, free: Interval) -> bool {
        let ends_alike = |upright: &Interval| {
            [wall.x.low, upright.low] == [free.high; 2] || [wall.x.high, upright.high] == [free.low; 2]
        };
        wall.is_plain && wall.is_level() && self.uprights.iter().any(ends_alike)
    }

    fn open_window(&mut self, area: Rect) {
        if self.windows.get(self.window).is_some_and(|window| window.area.covers(area)) {
            return;
        }
        self.window = self.windows.iter().rposition(|window| window.area.covers(area)).unwrap_or_else(|| {
            let Scene { terrain, params, .. } = self.scene;
            let area = Rect::new(area.x().grow(WINDOW_TIME * params.run_speed), area.y().grow(WINDOW_HEIGHT));
            let (mut walls, mut floors) = (Vec::with_capacity(256), Vec::with_capacity(64));
            terrain.faces_in(area, |&face| {
                let is_plain = !face.one_way && (face.a.x == face.b.x || face.a.y == face.b.y);
                walls.push(Wall {
                    x: face.bounds().x().grow(self.beside()),
                    y: face.bounds().y(),
                    is_plain,
                    face,
                });
            });
            self.scene.floors.segments_in(area, |span, segment| {
                floors.push(Floor {
                    span,
                    bounds: segment.bounds(),
                    face: Face::new([segment.a, segment.b], false),
                });
            });
            let walls = BoxList::new(walls, |wall| Rect::new(wall.x, wall.y));
            self.windows.push(Window { area, walls, floors: BoxList::new(floors, |floor| floor.bounds) });
            self.windows.len() - 1
        });
    }
}
