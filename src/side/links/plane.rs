//! Steering down a corridor with limited acceleration.
//!
//! The pairs of position and speed that a body can have after each slice form a convex polygon. Carried
//! forward, the polygons say whether the corridor can be flown at all; traced back, they say how.

use super::gates::Gate;
use crate::geometry::{EPSILON, Interval, Rect, Vec2};

/// Where a body is after some slices of a flight. From one waypoint to the next it goes at an even speed.
#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub slice: u32,
    pub x: f64,
}

/// A corridor to fly.
pub(super) struct Course<'a> {
    /// In order. There is one at the start, one after the first slice, and one at the end.
    pub gates: &'a [Gate],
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

impl Course<'_> {
    fn start(&self) -> Gate {
        self.gates[0]
    }

    fn end(&self) -> Gate {
        self.gates[self.gates.len() - 1]
    }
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
    /// Says whether the course can be flown, and if so adds its waypoints to `track`, from the last to the first.
    pub fn fly(&mut self, course: &Course, acceleration: f64, track: &mut Vec<Waypoint>) -> bool {
        let change = (acceleration * course.slice).min(course.speeds.length());
        if change > 0.0 && change == course.speeds.length() && course.stopping_time == 0.0 {
            return self.steer_freely(course, track).is_some();
        }
        let can_be_flown = if change == 0.0 { self.aim(course) } else { self.carry_forward(course, change) };
        if can_be_flown {
            self.trace_back(course, change, track);
        }
        can_be_flown
    }

    /// The same for a body that can take any speed at once. It makes for the nearest landing by the straightest line.
    fn steer_freely(&mut self, course: &Course, track: &mut Vec<Waypoint>) -> Option<()> {
        let start = course.start();
        let way = |gates: &[Gate]| {
            let speeds =
                if gates[0].slice == start.slice { course.first_speed.grow(EPSILON) } else { course.speeds };
            speeds.scale(course.slice * (gates[1].slice - gates[0].slice) as f64)
        };
        let mut reach = start.x.grow(EPSILON);
        self.reaches.clear();
        for gates in course.gates.windows(2) {
            self.reaches.push(reach);
            reach = reach.swept_by(way(gates)).and(gates[1].x.grow(EPSILON)).non_empty()?;
        }
        let landings = reach.and(course.rest.grow(EPSILON)).non_empty()?;
        let near_start = landings.clamp(start.x.middle());
        let (wanted_start, mut x) =
            (start.x.clamp(near_start), if course.is_tight { landings.middle() } else { near_start });
        track.push(Waypoint { slice: course.end().slice, x });
        for (gates, reach) in course.gates.windows(2).zip(&self.reaches).rev() {
            let share = (gates[1].slice - gates[0].slice) as f64 / (gates[1].slice - start.slice) as f64;
            let possible = reach.and(way(gates).scale(-1.0).shift(x));
            x = possible.clamp(x - (x - wanted_start) * share);
            track.push(Waypoint { slice: gates[0].slice, x });
        }
        Some(())
    }

    fn start(&mut self, course: &Course) {
        self.current.clear();
        self.current.extend(Rect::new(course.start().x, course.first_speed).grow(EPSILON).corners());
    }

    /// Finds the states in which a body that does not steer can end the course, and says whether there are any.
    fn aim(&mut self, course: &Course) -> bool {
        let time = |gate: &Gate| f64::from(gate.slice - course.start().slice) * course.slice;
        self.start(course);
        // The last gate rules out the most.
        for gate in course.gates[1..].iter().rev() {
            self.keep(Vec2::new(1.0, time(gate)), gate.x.grow(EPSILON));
            if self.current.is_empty() {
                return false;
            }
        }
        self.drift(time(&course.end()));
        self.can_stop(course)
    }

    /// The same for a body whose speed can change by so much in each slice. It keeps the states after each.
    fn carry_forward(&mut self, course: &Course, change: f64) -> bool {
        self.corners.clear();
        self.starts.clear();
        self.start(course);
        for gates in course.gates.windows(2) {
            for left in (0..gates[1].slice - gates[0].slice).rev() {
                if !self.starts.is_empty() {
                    self.widen(change);
                    self.keep(Vec2::Y, course.speeds);
                }
                self.drift(course.slice);
                let in_reach = gates[1].x.swept_by(course.speeds.scale(-course.slice * f64::from(left)));
                self.keep(
                    Vec2::X,
                    if left == 0 { in_reach } else { in_reach.and(gates[1].before) }.grow(EPSILON),
                );
                if self.current.is_empty() {
                    return false;
                }
                self.starts.push(self.corners.len());
                self.corners.extend_from_slice(&self.current);
            }
        }
        self.can_stop(course)
    }

    fn drift(&mut self, seconds: f64) {
        self.current.iter_mut().for_each(|state| state.x += state.y * seconds);
    }

    fn can_stop(&mut self, course: &Course) -> bool {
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
        let all = self
            .current
            .iter()
            .fold(Interval::EMPTY, |all, state| all.hull(Interval::point(state.dot(axis))));
        if !all.touches(range) {
            return self.current.clear();
        }
        if all.high > range.high {
            self.cut(axis, range.high);
        }
        if all.low < range.low {
            self.cut(-axis, -range.low);
        }
    }

    fn cut(&mut self, axis: Vec2, most: f64) {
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

    /// Picks a plain way through: the liked speed if it cannot steer, and else the nearest landing, and
    /// the straightest line to it that the corridor allows.
    fn trace_back(&self, course: &Course, change: f64, track: &mut Vec<Waypoint>) {
        let (start, slices) = (course.start(), course.end().slice - course.start().slice);
        let all = Rect::around(self.current.iter().copied());
        let near_start = all.x().clamp(start.x.middle());
        let wanted_start = start.x.clamp(near_start);
        let direct = |x: f64, slices: u32| (x - wanted_start) / (slices as f64 * course.slice);
        let (mut x, mut speed) = if course.is_tight {
            (self.current.iter().sum::<Vec2>() / self.current.len() as f64).into()
        } else if change == 0.0 {
            let speed = all.y().clamp(course.liked_speed);
            (section(&self.current, 1, speed).clamp(near_start), speed)
        } else {
            (near_start, section(&self.current, 0, near_start).clamp(direct(near_start, slices)))
        };

        track.push(Waypoint { slice: start.slice + slices, x });
        if change == 0.0 {
            return track.push(Waypoint { slice: start.slice, x: x - speed * course.slice * slices as f64 });
        }
        for slice in (0..slices).rev() {
            x -= speed * course.slice;
            track.push(Waypoint { slice: start.slice + slice, x });
            if slice > 0 {
                let possible = section(
                    &self.corners[self.starts[slice as usize - 1]..self.starts[slice as usize]],
                    0,
                    x,
                );
                speed = possible.clamp(Interval::point(speed).grow(change).clamp(direct(x, slice)));
            }
        }
    }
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
