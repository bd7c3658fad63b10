//! Finds every floor that a body can come down on from one take-off.
//!
//! Once it has left the ground, a body's height depends on time alone. So in each slice of time the
//! solids leave it some free ranges of x, and the ranges that it can be in spread at its running speed. A run of slices
//! with the same free ranges is crossed in one go.

use std::ops::Range;

use super::Scene;
use super::takeoff::Takeoff;
use super::walls::{Floor, Sweep, Walls};
use crate::geometry::{EPSILON, FARTHEST, Interval, Rect, Vec2};
use crate::side::body::{SEAM, SKIN};
use crate::space::{Ballistics, BodyParams, Launch};

/// Seconds in a slice: the game's step, within these bounds.
const SLICE: Interval = Interval::new(1.0 / 60.0, 1.0 / 25.0);
/// No flight is followed for longer, in seconds.
const LONGEST_FLIGHT: f64 = 30.0;
/// Walls are looked for this many metres beyond reach, so that a track can keep clear of them.
const LOOK_ASIDE: f64 = 0.5;
/// They are looked for so far that a run can be this many slices long, where no wall holds the body in.
const LOOK_AHEAD: usize = 16;
/// A one-way floor this many metres above a jump's apex might still catch the body.
const APEX_DOUBT: f64 = 0.15;
/// A one-way floor may catch a body until its feet are this many metres below it.
const CATCH_DEPTH: f64 = 0.08;
/// Metres kept from a ceiling: a skin above the head, and the one that the feet started on.
const HEAD_ROOM: f64 = 2.0 * SKIN;
/// After falling for this many seconds, a body is not followed down a gap beside a ledge that it could land on.
const LONG_FALL: f64 = 0.8;
/// Such a gap is at most this many metres wide.
const NARROW_GAP: f64 = 4.0;
/// Metres that a dash in the air keeps from floors and ceilings, since it may start higher or lower than planned.
pub(super) const DASH_ROOM: f64 = 0.15;
/// The most ceilings, above one take-off, that get a jump of their own.
const MOST_CEILINGS: usize = 6;
/// The most corridors followed at once.
const MOST_CORRIDORS: usize = 48;
/// A body that steers slowly may fit one corridor and not another that covers it, so up to this many
/// are all kept.
const MOST_ALTERNATIVES: usize = 12;

/// Where a body can be at the end of a run of slices, having come one way round the solids.
#[derive(Clone, Copy)]
struct Cell {
    reach: Interval,
    /// The range that was free during the run.
    free: Interval,
    slices: u32,
    parent: Option<usize>,
}

/// Some slices of a phase in which the free ranges are the same.
struct Run {
    slices: Range<usize>,
    /// How far the body can move in each.
    strides: Interval,
    /// The cells that it starts from, and those that it ends in.
    from: Range<usize>,
    to: Range<usize>,
    /// Its place in the list of the free ranges of all runs.
    free: Range<usize>,
}

/// The range of x that is free during some slices of a corridor.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub free: Interval,
    /// The slice after its last.
    pub end: u32,
}

/// A floor that a corridor comes down on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub span: u32,
    /// Where the body can be just before it touches.
    pub x: Interval,
    cell: usize,
}

impl Landing {
    pub fn within(self, x: Interval) -> Self {
        Self { x, ..self }
    }
}

pub(super) struct Scout<'a> {
    scene: Scene<'a>,
    pub slice: f64,
    /// All that has been looked at.
    pub seen: Rect,
    /// The empty space under the level that it has fallen into.
    pub below: Rect,
    walls: Walls<'a>,
    cells: Vec<Cell>,
    /// Those of the phase that was followed last, and the free ranges of each.
    runs: Vec<Run>,
    free: Vec<Interval>,
    hidden: Vec<Interval>,
    crossed: Vec<(f64, u32, Interval)>,
}

impl<'a> Scout<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self {
            scene,
            slice: SLICE.clamp(scene.params.time_step),
            seen: Rect::EMPTY,
            below: Rect::EMPTY,
            walls: Walls::new(scene),
            cells: Vec::new(),
            runs: Vec::new(),
            free: Vec::new(),
            hidden: Vec::new(),
            crossed: Vec::new(),
        }
    }

    /// The landings, earliest first. They are good until the next call.
    pub fn explore(&mut self, takeoff: &Takeoff) -> Vec<Landing> {
        self.cells.clear();
        let front = self.start(takeoff);
        self.follow(takeoff, front)
    }

    /// The cell from which a flight starts. Those that are known already stay good.
    pub fn start(&mut self, takeoff: &Takeoff) -> Range<usize> {
        self.cells.push(Cell { reach: takeoff.x, free: Interval::ALL, slices: 0, parent: None });
        self.cells.len() - 1..self.cells.len()
    }

    /// A copy of a cell, in which the body is at one x.
    pub fn narrowed(&mut self, cell: usize, x: f64) -> Range<usize> {
        self.cells.push(Cell { reach: Interval::point(x), ..self.cells[cell] });
        self.cells.len() - 1..self.cells.len()
    }

    /// For the phase that was followed last, the cells that a slice starts from.
    pub fn front(&mut self, slice: usize) -> Option<Range<usize>> {
        let run = self.runs.iter().position(|run| slice <= run.slices.end)?;
        let Run { slices, from, to, .. } = &self.runs[run];
        let cells = match slice {
            _ if slice == slices.end => to.clone(),
            _ if slice == slices.start => from.clone(),
            _ => self.advance(run, slice - slices.start),
        };
        (!cells.is_empty()).then_some(cells)
    }

    pub fn reach(&self, cells: Range<usize>) -> Interval {
        self.cells[cells].iter().map(|cell| cell.reach).fold(Interval::EMPTY, Interval::hull)
    }

    /// Where the body in a cell is stopped by something, each time with the side that that is on.
    pub fn stops(&self, cell: usize) -> impl Iterator<Item = (f64, f64)> + use<> {
        let Cell { reach, free, .. } = self.cells[cell];
        [
            (reach.low == free.low).then_some((reach.low, -1.0)),
            (reach.high == free.high).then_some((reach.high, 1.0)),
        ]
        .into_iter()
        .flatten()
    }

    /// How many slices a dash lasts.
    pub fn dash_slices(&self) -> usize {
        ((self.scene.params.dash_time / self.slice + 1e-4) as usize).max(1)
    }

    /// Follows one phase from some cells, and gives its landings, earliest first.
    pub fn follow(&mut self, takeoff: &Takeoff, mut front: Range<usize>) -> Vec<Landing> {
        let params = self.scene.params;
        let bottom = self.scene.terrain.bounds().min.y - EPSILON;
        let lowest = takeoff.y - takeoff.max_fall - 1e-3;
        let mut landings = Vec::with_capacity(16);
        let slices = if takeoff.launch == Launch::Dash {
            self.dash_slices()
        } else {
            (LONGEST_FLIGHT / self.slice) as usize
        };
        // A margin in time compares a slice with those near it, and a dash gets far in a few.
        let aside = LOOK_ASIDE + 3.0 * (params.dash_speed - params.run_speed).max(0.0) * self.slice;
        let long_fall = takeoff.arc.apex_time().max(0.0) + LONG_FALL;
        self.runs.clear();
        self.free.clear();

        let mut index = 0;
        while index < slices && !front.is_empty() {
            let (times, reach) = (self.times(index), self.reach(front.clone()));
            let (start, end) = (takeoff.y_at(times.low), takeoff.y_at(times.high));
            if start < lowest {
                break;
            }
            if start < bottom {
                // A floor added further down could be landed on.
                let drift = params.run_speed * (LONGEST_FLIGHT - times.low);
                let depths = Interval::new(lowest.max(-FARTHEST), start);
                self.below = self.below.hull(Rect::new(reach.grow(drift), depths));
                break;
            }
            let strides = takeoff.speeds(params, 1.0, index).scale(self.slice);
            let ahead = if index == 0 { 1 } else { LOOK_AHEAD.min(slices - index) };
            let across = reach.grow(strides.high.max(-strides.low) * ahead as f64 + aside);
            let mut sweep = sweep(params, takeoff, times, [start, end], [reach, across]);
            self.walls.look_at(&sweep);
            let known = landings.len();
            if end < start && (index > 0 || takeoff.launch == Launch::DashEnd) {
                let heights = Interval::new(end.max(lowest) + EPSILON, start + EPSILON);
                self.find_landings(takeoff, [across, heights], front.clone(), &mut landings);
            }
            let passes_ledges =
                landings.len() > known && times.low > long_fall && params.air_acceleration > 0.0;
            let mut own = index..index + 1;
            if index > 0 && !passes_ledges {
                let is_held_in = self.walls.free.iter().all(|free| free.length().is_finite());
                let most = own.end..if is_held_in { slices } else { index + ahead };
                own.end = self.end_of_run(takeoff, &mut sweep, end, most, lowest.max(bottom));
            }
            self.seen = self.seen.hull(Rect::new(across.grow(self.walls.beside()), sweep.body));
            index = own.end;
            front = self.add_run(own, strides, front);
            if passes_ledges {
                front.end = self.end_beside_ledges(front.start, reach, &landings[known..]);
                let last = self.runs.len() - 1;
                self.runs[last].to = front.clone();
            }
        }
        landings
    }

    fn times(&self, slice: usize) -> Interval {
        let slice = f64::from(slice as u32);
        Interval::new(slice * self.slice, (slice + 1.0) * self.slice)
    }

    /// The first of the `next` slices that may differ from the one of a sweep, which ends at `height`, or that starts
    /// below `lowest`. The body of the sweep grows to take in those before it.
    fn end_of_run(
        &self,
        takeoff: &Takeoff,
        sweep: &mut Sweep,
        mut height: f64,
        next: Range<usize>,
        lowest: f64,
    ) -> usize {
        let Some(steady) = self.walls.steady(sweep, height + EPSILON) else { return next.start };
        let (mut end, mut filled) = (next.end, sweep.body);
        for index in next {
            let times = self.times(index);
            let heights = [height, takeoff.y_at(times.high)];
            let Sweep { body, feet, .. } =
                self::sweep(self.scene.params, takeoff, times, heights, [sweep.reach, sweep.across]);
            let holds = height >= lowest
                && steady.lows.is_entered_by(Interval::point(body.low))
                && steady.highs.is_entered_by(Interval::point(body.high))
                && steady.between_floors.contains(heights[1] + EPSILON)
                && (!steady.is_in_one_way || feet.is_empty() == sweep.feet.is_empty());
            if !holds {
                end = index;
                break;
            }
            (height, filled) = (heights[1], filled.hull(body));
        }
        sweep.body = filled;
        end
    }

    /// Crosses some slices with the free ranges of the last sweep, and gives the cells that they end in.
    fn add_run(&mut self, slices: Range<usize>, strides: Interval, from: Range<usize>) -> Range<usize> {
        let (run, count, first) = (self.runs.len(), slices.len(), self.free.len());
        self.free.extend_from_slice(&self.walls.free);
        self.runs.push(Run { slices, strides, from, to: 0..0, free: first..self.free.len() });
        self.runs[run].to = self.advance(run, count);
        self.runs[run].to.clone()
    }

    /// The way to a landing.
    pub fn corridor(&self, landing: &Landing, corridor: &mut Vec<Opening>) {
        corridor.clear();
        let mut cell = &self.cells[landing.cell];
        while let Some(parent) = cell.parent {
            match corridor.last_mut() {
                Some(later) if later.free == cell.free => later.end += cell.slices,
                _ => corridor.push(Opening { free: cell.free, end: cell.slices }),
            }
            cell = &self.cells[parent];
        }
        corridor.reverse();
        // So far each has only counted its own slices.
        for index in 1..corridor.len() {
            corridor[index].end += corridor[index - 1].end;
        }
    }

    /// With no margins, the range of x from which a flight of one phase can come to a landing, and the range in which
    /// it needs no sideways motion.
    pub fn starts(&self, landing: &Landing) -> [Interval; 2] {
        let (stride, mut cell) = (self.scene.params.run_speed * self.slice, &self.cells[landing.cell]);
        let [mut starts, mut straight] = [landing.x; 2];
        while let Some(parent) = cell.parent {
            starts = starts.grow(stride * f64::from(cell.slices)).and(cell.free);
            straight = straight.and(cell.free);
            cell = &self.cells[parent];
        }
        [starts, straight].map(|range| range.and(cell.reach))
    }

    /// How far the body can rise under each ceiling that a jump of some height from here could meet, lowest first.
    pub fn ceilings(&mut self, x: Interval, y: f64, highest: f64) -> Vec<f64> {
        let params = self.scene.params;
        let strongest = Ballistics::staying_under(params, highest);
        let head = y + params.height + HEAD_ROOM + 0.001;
        let range = params.run_speed * strongest.time_down_to(0.0) + params.half_width;
        let mut ceilings = Vec::new();
        let overhead = Rect::new(x.grow(range), Interval::new(head, head + highest));
        self.seen = self.seen.hull(overhead);
        self.scene.terrain.faces_in(overhead, |face| {
            let lowest = if face.a.y <= face.b.y { face.a } else { face.b };
            let is_ceiling = || !self.scene.terrain.is_inside_solid(face.a.midpoint(face.b) - Vec2::Y * SEAM);
            if !face.one_way && face.a.x < face.b.x && lowest.y > head + 0.04 && is_ceiling() {
                ceilings.push(lowest.y - head);
            }
        });
        ceilings.sort_by(f64::total_cmp);
        ceilings.dedup_by(|higher, kept| *higher - *kept < 0.05);
        ceilings.truncate(MOST_CEILINGS);
        ceilings
    }

    /// The jump that keeps its head room under a ceiling, whatever the game's integrator. `room` is from
    /// [`ceilings`](Self::ceilings).
    pub fn jump_under(&self, room: f64) -> Ballistics {
        let params = self.scene.params;
        // A slice is checked at its highest point, with the slack of its end.
        let slack = params.rise_gravity.max(params.fall_gravity) * params.time_step / 2.0 * self.slice;
        Ballistics::staying_under(params, (room - slack).max(0.0))
    }

    fn find_landings(
        &mut self,
        takeoff: &Takeoff,
        [across, heights]: [Interval; 2],
        front: Range<usize>,
        landings: &mut Vec<Landing>,
    ) {
        let top = if takeoff.launch == Launch::Drop { takeoff.y - takeoff.passes } else { f64::INFINITY };
        let heights = Interval::new(heights.low, heights.high.min(top));
        if heights.is_empty() {
            return;
        }
        self.crossed.clear();
        self.walls.floors().near(Rect::new(across, heights), |Floor { span, bounds, face }| {
            if bounds.y().is_entered_by(heights) {
                let x = if bounds.min.y == bounds.max.y { bounds.x() } else { face.across(heights) };
                self.crossed.push((heights.clamp(bounds.max.y), *span, x));
            }
        });
        if self.crossed.is_empty() {
            return;
        }
        // A higher floor that is passed in the same slice must be missed all through it.
        let drift = self.scene.params.run_speed * self.slice + SKIN;
        for cell in front {
            for &(height, span, x) in &self.crossed {
                let Some(x) = x.and(self.cells[cell].reach).non_empty() else { continue };
                let higher =
                    self.crossed.iter().filter(|other| other.0 > height + EPSILON && other.1 != span);
                self.hidden.clear();
                self.hidden
                    .extend(higher.map(|other| other.2.grow(drift)).chain(self.scene.hazards_at(heights)));
                x.grow(EPSILON).partition(&mut self.hidden, |x, is_hidden| {
                    landings.extend((!is_hidden).then_some(Landing { span, x, cell }));
                });
            }
        }
    }

    /// Drops the newest cells, from `first` on, that pass close by one of these landings: the fall from its ledge goes
    /// wherever they would. Without that, a slow fall down a tower gets a link to every floor below. The outermost
    /// are kept, since they reach farthest, unless the ledge has cut them short of `before`. Gives how many cells are left.
    fn end_beside_ledges(&mut self, first: usize, before: Interval, landings: &[Landing]) -> usize {
        let all = self.reach(first..self.cells.len()).hull(before);
        let passes = |cell: &mut Cell| {
            let is_beside = |landing: &Landing| {
                let floor = self.scene.span(landing.span).x_range();
                (floor.high - cell.free.low).abs().min((floor.low - cell.free.high).abs())
                    <= self.scene.params.half_width + SKIN
            };
            let is_inner = all.low < cell.reach.low && cell.reach.high < all.high;
            is_inner && cell.reach.length() <= NARROW_GAP && landings.iter().any(is_beside)
        };
        self.cells.extract_if(first.., passes).for_each(drop);
        self.cells.len()
    }

    /// Carries the cells that a run starts from through so many of its slices.
    fn advance(&mut self, run: usize, slices: usize) -> Range<usize> {
        let (params, run) = (self.scene.params, &self.runs[run]);
        let kept_whole = if params.air_acceleration.is_finite() { MOST_ALTERNATIVES } else { 0 };
        let (first, way) = (self.cells.len(), run.strides.scale(slices as f64));
        let cells = &mut self.cells;
        for &free in &self.free[run.free.clone()] {
            for parent in run.from.clone() {
                let Some(inside) = cells[parent].reach.and(free).non_empty() else { continue };
                let Some(reach) = inside.swept_by(way).and(free).non_empty() else { continue };
                let count = cells.len() - first;
                let adds =
                    count < kept_whole || !cells[first..].iter().any(|other| other.reach.covers(reach));
                if adds && count < MOST_CORRIDORS {
                    cells.push(Cell { reach, free, slices: slices as u32, parent: Some(parent) });
                }
            }
        }
        first..cells.len()
    }
}

/// The sweep of the slice in which the feet go from one height to another.
#[inline(always)]
fn sweep(
    params: &BodyParams,
    takeoff: &Takeoff,
    times: Interval,
    [start, end]: [f64; 2],
    [reach, across]: [Interval; 2],
) -> Sweep {
    let arc = &takeoff.arc;
    let peaks = times.contains(arc.apex_time()) && arc.apex() > 0.0;
    let Interval { low, high } = Interval::between(start, end);
    let high = if peaks { takeoff.y + arc.apex() } else { high };
    let dash_room = if takeoff.launch == Launch::Dash && takeoff.is_in_the_air() { DASH_ROOM } else { 0.0 };
    let (low, high) = (low + EPSILON - dash_room, high + dash_room);
    let head_room = if takeoff.launch.is_upward() { HEAD_ROOM } else { SKIN };
    let head = params.height + head_room + if takeoff.roomy { arc.slack(times.high) } else { 0.0 };
    let body = Interval::new(low, high + head - 100.0 * EPSILON);
    let feet = match takeoff.launch {
        Launch::Drop if end > takeoff.y - takeoff.passes => Interval::EMPTY,
        Launch::Drop => Interval::new(low, (start + CATCH_DEPTH).min(takeoff.y - takeoff.passes)),
        Launch::Dash => Interval::new(low, high + CATCH_DEPTH),
        _ if peaks => Interval::new(low, high + APEX_DOUBT),
        _ if end < start => Interval::new(low, start + CATCH_DEPTH),
        _ => Interval::EMPTY,
    };
    let lift = (times.low == 0.0 && !takeoff.is_in_the_air()).then_some(end + EPSILON - low);
    Sweep { reach, across, body, feet, passed: Interval::new(low, high), lift }
}
