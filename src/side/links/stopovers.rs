//! Rules out the long flights that two shorter ones, with a landing between, do as well.
//!
//! A body that lands has all its abilities again. So a launch is not worth following if it is made over floors that
//! the flight could come down on, and a simpler flight from those gets to the same place.

use super::takeoff::Takeoff;
use crate::geometry::Interval;
use crate::space::{Ballistics, BodyParams, Launch};

/// A floor serves the air beside it for this share of the way that a body runs while it rises in a jump.
const BESIDE: f64 = 0.65;
/// Heights that differ by fewer metres than this are the same.
const LEVEL: f64 = 0.05;

struct Floor {
    /// The part of the air over it that it serves.
    x: Interval,
    y: f64,
    /// Whether the flight started on it.
    is_start: bool,
}

/// The floors that one phase of a flight comes down on.
pub(super) struct Stopovers {
    floors: Vec<Floor>,
    /// The height of a jump.
    jump: f64,
    beside: f64,
    /// Working memory.
    served: Vec<Interval>,
}

impl Stopovers {
    pub fn new(params: &BodyParams) -> Self {
        let jump = Ballistics::staying_under(params, params.jump_height);
        let beside = BESIDE * params.run_speed * jump.apex_time();
        Self { floors: Vec::new(), jump: jump.apex(), beside, served: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.floors.clear();
    }

    pub fn add(&mut self, x: Interval, y: f64, is_start: bool) {
        self.floors.push(Floor { x: x.grow(self.beside), y, is_start });
    }

    pub fn has_one_above(&self, y: f64) -> bool {
        self.floors.iter().any(|floor| !floor.is_start && floor.y > y)
    }

    /// Whether they make a launch needless, from anywhere in `reach`. With it, the flight has so many `launches` and
    /// `air_jumps`. Over the floor that the flight started on, a new flight has to be simpler, or each would be left to
    /// the other.
    pub fn replace(&mut self, launch: &Takeoff, reach: Interval, launches: u32, air_jumps: u32) -> bool {
        let (launches, most_jumps) = (f64::from(launches), f64::from(1 + air_jumps));
        let launches_from = |floor: &Floor| {
            let jumps_to = |y: f64| match ((y - floor.y - LEVEL) / self.jump).ceil().max(1.0) {
                jumps if jumps <= most_jumps => jumps,
                _ => f64::INFINITY,
            };
            let [to_top, to_launch] = [launch.y + launch.arc.apex(), launch.y].map(jumps_to);
            match launch.launch {
                Launch::AirJump => to_top,
                Launch::WallJump => to_top.min(to_launch + 1.0),
                _ => to_launch + 1.0,
            }
        };
        let is_over_start = self.floors.iter().any(|floor| floor.is_start && !floor.x.and(reach).is_empty());
        let most = if is_over_start { launches - 1.0 } else { launches };
        self.served.clear();
        self.served
            .extend(self.floors.iter().filter(|floor| launches_from(floor) <= most).map(|floor| floor.x));
        self.served.sort_unstable_by(|a, b| a.low.total_cmp(&b.low));
        let extend = |end: f64, served: &Interval| if served.low <= end { end.max(served.high) } else { end };
        self.served.iter().fold(reach.low, extend) > reach.high
    }
}
