//! How an agent that has made way goes back to where it stood.

use crate::base::stored::stored;
use crate::crowd::Outcome;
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
/// Seconds without coming nearer after which it stops.
const LONGEST_STALL: f64 = 2.0;
/// Seconds for which nobody must be in its way before it sets off again.
const CLEAR_TIME: f64 = 0.5;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    InPlace,
    Going {
        /// The nearest that it has been to the next corner since it last yielded.
        nearest: f64,
        stalled_for: f64,
    },
    /// Another agent has kept it from going back.
    Waiting { clear_for: f64 },
}

stored! { enum Stage { InPlace, Going { nearest, stalled_for }, Waiting { clear_for } } }

const SETTING_OFF: Stage = Stage::Going { nearest: f64::INFINITY, stalled_for: 0.0 };

#[derive(Clone, Default)]
pub(super) struct WayBack {
    stage: Stage,
    /// Where it stood, and then each point from which it could last get to the one before.
    corners: Vec<Vec3>,
    /// Where it was in the last step in which it was not waiting.
    last: Vec3,
}

stored! {
    struct WayBack { stage, corners, last }
    if |it| it.corners.len() <= MOST_CORNERS && it.corners.is_empty() == matches!(it.stage, Stage::InPlace)
}

impl WayBack {
    pub fn forget(&mut self) {
        self.corners.clear();
        self.stage = Stage::InPlace;
    }

    /// Where it stood, if it is making way or going back.
    pub fn end(&self) -> Option<Vec3> {
        matches!(self.stage, Stage::Going { .. }).then(|| self.corners[0])
    }

    /// For a body that has an [`end`](Self::end).
    pub fn velocity(&self, at: Vec2, params: &BodyParams) -> Vec2 {
        let count = self.corners.len();
        let (way, distance) = (from_above(self.corners[count - 1]) - at).normalize_and_length();
        let speed = if count > 1 { f64::INFINITY } else { distance / RETURN_TIME };
        way * speed.min(RETURN_PACE * params.run_speed).min((params.acceleration * distance).sqrt())
    }

    /// Takes in a step in which the body yields to another.
    pub fn yield_at(&mut self, space: &impl Space, position: Vec3) {
        let last = std::mem::replace(&mut self.last, position);
        self.stage = SETTING_OFF;
        let Some(&next) = self.corners.last() else {
            self.corners.reserve_exact(MOST_CORNERS);
            return self.corners.push(position);
        };
        if from_above(space.slide(position, next - position, Support::Floor).position - next).length()
            > ASTRAY
        {
            if self.corners.len() == MOST_CORNERS {
                self.corners.remove(0);
            }
            self.corners.push(last);
        }
    }

    /// Takes in any other step.
    pub fn go_on(&mut self, position: Vec3, outcome: Outcome, dt: f64) {
        let Some(&next) = self.corners.last() else { return };
        let way = from_above(next - position);
        let distance = way.length();
        self.stage = match self.stage {
            // The game has moved it, so it has a new place.
            Stage::Waiting { .. } if position.distance(self.last) > ASTRAY => return self.forget(),
            Stage::Waiting { .. } if outcome.is_barred(way.as_vec2()) => Stage::Waiting { clear_for: 0.0 },
            Stage::Waiting { clear_for } if clear_for < CLEAR_TIME => {
                Stage::Waiting { clear_for: clear_for + dt }
            }
            Stage::Waiting { .. } | Stage::InPlace => SETTING_OFF,
            Stage::Going { .. } if self.corners.len() > 1 && distance <= AT_CORNER => {
                self.corners.pop();
                SETTING_OFF
            }
            Stage::Going { .. } if distance <= BACK => return self.forget(),
            Stage::Going { nearest, .. } if distance < nearest - BACK => {
                Stage::Going { nearest: distance, stalled_for: 0.0 }
            }
            Stage::Going { nearest, stalled_for } if stalled_for < LONGEST_STALL => {
                Stage::Going { nearest, stalled_for: stalled_for + dt }
            }
            Stage::Going { .. } if outcome.is_barred(way.as_vec2()) => Stage::Waiting { clear_for: 0.0 },
            Stage::Going { .. } => return self.forget(),
        };
        if self.end().is_some() {
            self.last = position;
        }
    }
}
