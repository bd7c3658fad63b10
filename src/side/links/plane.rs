//! Steering down a corridor with limited acceleration.
//!
//! The pairs of position and speed that a body can have after each slice form a convex polygon. Carried
//! forward, the polygons say whether the corridor can be flown at all; traced back, they say how.

use crate::geometry::{EPSILON, Interval, Rect, Vec2};

/// A corridor to fly.
pub(super) struct Course<'a> {
    /// Where the body may be at the start, and at the end of each slice.
    pub bounds: &'a [Interval],
    pub slice: f64,
    /// The speeds that it may steer to.
    pub speeds: Interval,
    /// The speeds that it may have in the first slice, and the one that it would like.
    pub first_speed: Interval,
    pub liked_speed: f64,
    /// Whether to make for the middle of what is possible, for a course with few margins of its own.
    pub is_tight: bool,
    /// It must come to rest in this range, going on at its last speed for `stopping_time`.
    pub rest: Interval,
    pub stopping_time: f64,
}

/// In these polygons x is position, and y is the speed in the slice just flown.
#[derive(Default)]
pub(super) struct PhasePlane {
    /// The corners of every slice's polygon, anticlockwise, and where each polygon starts.
    corners: Vec<Vec2>,
    starts: Vec<usize>,
    current: Vec<Vec2>,
    spare: Vec<Vec2>,
    /// In place of the polygons, for a body whose speed in one slice has no bearing on that in the next.
    reaches: Vec<Interval>,
}

impl PhasePlane {
    /// The position at the start and after each slice, if the course can be flown.
    pub fn fly(&mut self, course: &Course, acceleration: f64) -> Option<Vec<f64>> {
        let change = (acceleration * course.slice).min(course.speeds.length());
        if change > 0.0 && change == course.speeds.length() && course.stopping_time == 0.0 {
            return self.steer_freely(course);
        }
        self.carry_forward(course, change).then(|| self.trace_back(course, change))
    }

    /// The same for a body that can take any speed at once. It makes for the nearest landing by the straightest line.
    fn steer_freely(&mut self, course: &Course) -> Option<Vec<f64>> {
        let [first, later] =
            [course.first_speed.grow(EPSILON), course.speeds].map(|it| it.scale(course.slice));
        let strides = |slice: usize| if slice == 0 { first } else { later };
        let mut reach = course.bounds[0].grow(EPSILON);
        self.reaches.clear();
        for (slice, bounds) in course.bounds[1..].iter().enumerate() {
            self.reaches.push(reach);
            reach = reach.swept_by(strides(slice)).and(bounds.grow(EPSILON)).non_empty()?;
        }
        let landings = reach.and(course.rest.grow(EPSILON)).non_empty()?;
        let near_start = landings.clamp(course.bounds[0].middle());
        let (wanted_start, mut x) = (
            course.bounds[0].clamp(near_start),
            if course.is_tight { landings.middle() } else { near_start },
        );
        let mut track = vec![x; course.bounds.len()];
        for (slice, reach) in self.reaches.iter().enumerate().rev() {
            let possible = reach.and(Interval::new(x - strides(slice).high, x - strides(slice).low));
            x = possible.clamp(x - (x - wanted_start) / (slice + 1) as f64);
            track[slice] = x;
        }
        Some(track)
    }

    fn carry_forward(&mut self, course: &Course, change: f64) -> bool {
        self.corners.clear();
        self.starts.clear();
        self.current.clear();
        self.current.extend(Rect::new(course.bounds[0], course.first_speed).grow(EPSILON).corners());
        let mut flown = 0;
        for (slice, &bounds) in course.bounds.iter().enumerate().skip(1) {
            if change == 0.0 && !juts_out(&course.bounds[slice - 1..]) {
                continue;
            } else if slice > 1 && change > 0.0 {
                self.widen(change);
                self.keep(Vec2::Y, course.speeds);
            }
            let seconds = (slice - std::mem::replace(&mut flown, slice)) as f64 * course.slice;
            self.current.iter_mut().for_each(|state| state.x += state.y * seconds);
            self.keep(Vec2::X, bounds.grow(EPSILON));
            if self.current.is_empty() {
                return false;
            }
            self.starts.push(self.corners.len());
            self.corners.extend_from_slice(&self.current);
        }
        self.keep(Vec2::new(1.0, course.stopping_time), course.rest.grow(EPSILON));
        !self.current.is_empty()
    }

    /// Lets every speed change by this much: the lower edges move down, and the upper ones up.
    fn widen(&mut self, change: f64) {
        self.spare.clear();
        for (a, b) in edges(&self.current) {
            let shift = Vec2::Y * if a.x < b.x { -change } else { change };
            if (a.x - b.x).abs() > 1e-12 {
                self.spare.extend([a + shift, b + shift]);
            }
        }
        self.spare.dedup();
        if self.spare.len() > 1 && self.spare.first() == self.spare.last() {
            self.spare.pop();
        }
        if !self.spare.is_empty() {
            std::mem::swap(&mut self.current, &mut self.spare);
        }
    }

    /// Cuts away the states whose measure along `axis` is outside `range`.
    fn keep(&mut self, axis: Vec2, range: Interval) {
        for (axis, most) in [(axis, range.high), (-axis, -range.low)] {
            if self.current.iter().all(|state| state.dot(axis) <= most) {
                continue;
            }
            self.spare.clear();
            for (a, b) in edges(&self.current) {
                let (over_a, over_b) = (a.dot(axis) - most, b.dot(axis) - most);
                if over_a <= 0.0 {
                    self.spare.push(a);
                }
                if over_a * over_b < 0.0 {
                    self.spare.push(a + (b - a) * (over_a / (over_a - over_b)));
                }
            }
            std::mem::swap(&mut self.current, &mut self.spare);
        }
    }

    /// Picks a plain way through: the liked speed if it cannot steer, and else the nearest landing, and
    /// the straightest line to it that the corridor allows.
    fn trace_back(&self, course: &Course, change: f64) -> Vec<f64> {
        let slices = course.bounds.len() - 1;
        let all = Rect::around(self.current.iter().copied());
        let near_start = all.x().clamp(course.bounds[0].middle());
        let wanted_start = course.bounds[0].clamp(near_start);
        let direct = |x: f64, slices: usize| (x - wanted_start) / (slices as f64 * course.slice);
        let (mut x, mut speed) = if course.is_tight {
            (self.current.iter().sum::<Vec2>() / self.current.len() as f64).into()
        } else if change == 0.0 {
            let speed = all.y().clamp(course.liked_speed);
            (section(&self.current, 1, speed).clamp(near_start), speed)
        } else {
            (near_start, section(&self.current, 0, near_start).clamp(direct(near_start, slices)))
        };

        let mut track = vec![x; slices + 1];
        for slice in (0..slices).rev() {
            x -= speed * course.slice;
            track[slice] = x;
            if slice > 0 && change > 0.0 {
                let possible = section(&self.corners[self.starts[slice - 1]..self.starts[slice]], 0, x);
                speed = possible.clamp(Interval::point(speed).grow(change).clamp(direct(x, slice)));
            }
        }
        track
    }
}

/// Whether a straight line that keeps within the bounds before and after the second may still miss that.
fn juts_out(bounds: &[Interval]) -> bool {
    let [before, own, after, ..] = bounds else { return true };
    2.0 * own.low - before.low - after.low > 1e-11 || before.high + after.high - 2.0 * own.high > 1e-11
}

/// The one that closes it comes first.
fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut last = polygon.last().copied().unwrap_or_default();
    polygon.iter().map(move |&corner| (std::mem::replace(&mut last, corner), corner))
}

/// The range of the other coordinate where a polygon's coordinate `axis` is as near `value` as it gets.
fn section(polygon: &[Vec2], axis: usize, value: f64) -> Interval {
    let extent =
        polygon.iter().map(|corner| Interval::point(corner[axis])).fold(Interval::EMPTY, Interval::hull);
    let line = Interval::point(extent.clamp(value)).grow(1e-9);
    let crossing = |(a, b): (Vec2, Vec2)| {
        let part = Interval::UNIT.and(line.times(a[axis], b[axis] - a[axis])).non_empty()?;
        Some(Interval::between(a.lerp(b, part.low)[1 - axis], a.lerp(b, part.high)[1 - axis]))
    };
    let meets = |(a, b): &(Vec2, Vec2)| !Interval::between(a[axis], b[axis]).and(line).is_empty();
    edges(polygon).filter(meets).filter_map(crossing).fold(Interval::EMPTY, Interval::hull)
}
