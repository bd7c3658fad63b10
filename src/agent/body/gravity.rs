//! Learns gravity and drag from a body in free flight.
//!
//! In each step such a body's downward acceleration is `gravity + drag * upward speed`. A straight line is fitted
//! to the steps of its rises, and one of the same slope to those of its falls.

use crate::base::stored::stored;
use crate::space::BodyParams;

/// A step counts only if its acceleration is within this share of the last one's. So no collision does.
const AGREEMENT: f64 = 0.1;
/// Under this many m/s², a body is at its terminal speed, or is held up by something.
const LEAST_GRAVITY: f64 = 0.4;
/// Seconds of flight after which a step counts for a third of what it did.
const MEMORY: f64 = 1.0;
/// Drag is taken to be none until the speeds seen differ by about this many metres a second.
const LEAST_SPREAD: f64 = 0.2;
/// The most drag that is believed, as a share of the speed lost in a second.
const MOST_DRAG: f64 = 5.0;
/// A gravity within this share of the profile's is the profile's, and less drag than this is none. Both are noise.
const NOISE: f64 = 0.005;
/// One flight is not believed that gravity is under this share of the profile's: it may have been through water or
/// an updraught. A launch that is weaker by so much is within a jump's usual margin.
const LEAST_AT_ONCE: f64 = 0.92;

/// Weighted sums over steps, for a least-squares line.
#[derive(Clone, Copy, Default)]
struct Sums {
    weight: f64,
    speed: f64,
    pull: f64,
    speed_speed: f64,
    speed_pull: f64,
}

stored! { struct Sums { weight, speed, pull, speed_speed, speed_pull } }

impl Sums {
    fn add(&mut self, speed: f64, pull: f64, dt: f64) {
        let kept = MEMORY / (MEMORY + dt);
        self.weight = self.weight * kept + dt;
        self.speed = self.speed * kept + dt * speed;
        self.pull = self.pull * kept + dt * pull;
        self.speed_speed = self.speed_speed * kept + dt * speed * speed;
        self.speed_pull = self.speed_pull * kept + dt * speed * pull;
    }

    /// The weighted sums of the squares of speed, and of speed times pull, about their means.
    fn spreads(&self) -> (f64, f64) {
        let mean_speed = if self.weight > 0.0 { self.speed / self.weight } else { 0.0 };
        (self.speed_speed - mean_speed * self.speed, self.speed_pull - mean_speed * self.pull)
    }

    fn gravity(&self, drag: f64) -> Option<f64> {
        (self.weight > 0.0).then(|| ((self.pull - drag * self.speed) / self.weight).max(LEAST_GRAVITY))
    }
}

#[derive(Clone, Default)]
pub(super) struct Gravity {
    rising: Sums,
    falling: Sums,
    drag: f64,
    /// The downward acceleration in the last step, if that was in free flight.
    last_pull: Option<f64>,
    /// Whether a step has counted since the body was last held up.
    is_in_flight: bool,
    /// The gravities of rising and of falling, as they were known before the last flight.
    earlier: [Option<f64>; 2],
}

stored! {
    struct Gravity { rising, falling, drag, last_pull, is_in_flight, earlier }
    if |it| it.drag.is_finite()
}

impl Gravity {
    /// Takes the upward speeds before and after a step, if that was in free flight. Says whether the step counted.
    #[inline]
    pub fn learn(&mut self, speeds: Option<[f64; 2]>, dt: f64) -> bool {
        let last_pull = self.last_pull.take();
        speeds.is_some_and(|speeds| self.learn_in_flight(speeds, last_pull, dt))
    }

    fn learn_in_flight(&mut self, [before, after]: [f64; 2], last_pull: Option<f64>, dt: f64) -> bool {
        let pull = (before - after) / dt;
        self.last_pull = Some(pull);
        let agrees = last_pull.is_some_and(|last| (pull - last).abs() <= AGREEMENT * pull);
        // At the top of a jump, games differ in which gravity they apply.
        if !agrees || pull < LEAST_GRAVITY || (before > 0.0) != (after > 0.0) {
            return false;
        }
        let known = self.measured();
        if !std::mem::replace(&mut self.is_in_flight, true) {
            self.earlier = known;
        }
        let expected = known[usize::from(before <= 0.0)].map(|gravity| gravity + self.drag * after);
        if expected.is_some_and(|expected| (pull - expected).abs() > AGREEMENT * pull) {
            // It has gone into water, say, or come out.
            (self.rising, self.falling) = Default::default();
        }
        if before > 0.0 { &mut self.rising } else { &mut self.falling }.add(after, pull, dt);
        let (rising, falling) = (self.rising.spreads(), self.falling.spreads());
        let doubt = LEAST_SPREAD * LEAST_SPREAD * dt;
        let slope = (rising.1 + falling.1) / (rising.0 + falling.0 + doubt);
        self.drag = if slope > NOISE { slope.min(MOST_DRAG) } else { 0.0 };
        true
    }

    pub fn is_unmeasured(&self) -> bool {
        self.rising.weight + self.falling.weight == 0.0
    }

    pub fn drag(&self) -> f64 {
        self.drag
    }

    pub fn land(&mut self) {
        self.is_in_flight = false;
    }

    fn measured(&self) -> [Option<f64>; 2] {
        [self.rising, self.falling].map(|sums| sums.gravity(self.drag))
    }

    /// The gravities of rising and of falling that were last seen.
    pub fn seen(&self, params: &BodyParams) -> [f64; 2] {
        fill_in(self.measured(), params, 1.0)
    }

    /// Those to steer by. A launch that is too weak cannot be put right, so it counts on a low gravity only when two
    /// flights have shown that.
    pub fn expected(&self, params: &BodyParams) -> [f64; 2] {
        let (seen, stated) = (self.seen(params), [params.rise_gravity, params.fall_gravity]);
        if self.is_in_flight || (seen[0] >= stated[0] && seen[1] >= stated[1]) {
            return seen;
        }
        let earlier = fill_in(self.earlier, params, LEAST_AT_ONCE);
        [0, 1].map(|phase| seen[phase].max(earlier[phase].min(stated[phase])))
    }
}

/// Until both have been measured, the one is taken to be out by the same share as the other. With neither, each is
/// the profile's times `unmeasured`.
fn fill_in([rise, fall]: [Option<f64>; 2], params: &BodyParams, unmeasured: f64) -> [f64; 2] {
    let (rise, fall) = (rise.map(|it| it / params.rise_gravity), fall.map(|it| it / params.fall_gravity));
    let ratio =
        |seen: Option<f64>| seen.map_or(unmeasured, |it| if (it - 1.0).abs() > NOISE { it } else { 1.0 });
    [params.rise_gravity * ratio(rise.or(fall)), params.fall_gravity * ratio(fall.or(rise))]
}
