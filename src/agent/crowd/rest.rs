//! How an agent that has made way goes back to where it stood.

use crate::base::stored::stored;
use crate::geometry::{Vec2, Vec3, from_above};
use crate::space::{BodyParams, Space, Support};

/// How many corners of its way it remembers. After more, it goes back only part of the way.
const MOST_CORNERS: usize = 8;
/// Seconds in which it means to close the last gap.
const RETURN_TIME: f64 = 0.4;
/// The share of its run speed at which it goes back.
const RETURN_PACE: f64 = 0.5;
/// It is back once within this many metres.
const BACK: f64 = 0.02;
/// It has passed a corner once within this many.
const AT_CORNER: f64 = 0.15;
/// It remembers a corner where walls would turn it this many metres from the one before.
const ASTRAY: f64 = 0.4;
/// Seconds without coming nearer after which it stays where it is.
const LONGEST_STALL: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct WayBack {
    /// Where it stood, and then each point from which it could last get to the one before.
    corners: [Vec3; MOST_CORNERS],
    count: usize,
    /// Where it was in the last step.
    last: Vec3,
    /// The nearest that it has been to the next corner since it last yielded.
    nearest: f64,
    stalled_for: f64,
}

stored! {
    struct WayBack { corners, count, last, nearest, stalled_for }
    if |it| (1..=MOST_CORNERS).contains(&it.count)
}

impl WayBack {
    pub fn new(position: Vec3) -> Self {
        Self {
            corners: [position; MOST_CORNERS],
            count: 1,
            last: position,
            nearest: f64::INFINITY,
            stalled_for: 0.0,
        }
    }

    pub fn end(&self) -> Vec3 {
        self.corners[0]
    }

    fn next(&self) -> Vec3 {
        self.corners[self.count - 1]
    }

    pub fn velocity(&self, at: Vec2, params: &BodyParams) -> Vec2 {
        let (way, distance) = (from_above(self.next()) - at).normalize_and_length();
        let speed = if self.count > 1 { f64::INFINITY } else { distance / RETURN_TIME };
        way * speed.min(RETURN_PACE * params.run_speed).min((params.acceleration * distance).sqrt())
    }

    /// What is left of it after a step. None once the body is back, or cannot get there.
    pub fn after(mut self, space: &impl Space, position: Vec3, is_yielding: bool, dt: f64) -> Option<Self> {
        let last = std::mem::replace(&mut self.last, position);
        if is_yielding {
            if from_above(
                space.slide(position, self.next() - position, Support::Floor).position - self.next(),
            )
            .length()
                > ASTRAY
            {
                if self.count == MOST_CORNERS {
                    self.corners.rotate_left(1);
                }
                self.count = (self.count + 1).min(MOST_CORNERS);
                self.corners[self.count - 1] = last;
            }
            return Some(Self { nearest: f64::INFINITY, stalled_for: 0.0, ..self });
        }
        let distance = from_above(self.next() - position).length();
        if self.count > 1 && distance <= AT_CORNER {
            return Some(Self { count: self.count - 1, nearest: f64::INFINITY, stalled_for: 0.0, ..self });
        }
        (self.nearest, self.stalled_for) = if distance < self.nearest - BACK {
            (distance, 0.0)
        } else {
            (self.nearest, self.stalled_for + dt)
        };
        (distance > BACK && self.stalled_for < LONGEST_STALL).then_some(self)
    }
}
