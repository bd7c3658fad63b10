//! Getting onto or off a moving platform.
//!
//! Where the platform will be is known only at the time, so such a link has no flight of its own. It has a rule for
//! steering, by which a few [`Manoeuvre`]s are played ahead. The first that ends well is then carried out by that rule.

use super::{BodyParams, Surface};
use crate::base::stored::stored;
use crate::geometry::Vec3;

/// A late jump goes across once the feet are this many metres above their landing.
const ABOVE: f64 = 0.05;
/// The share of the time in the air in which a body means to get over its landing.
const HASTE: f64 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Transfer {
    /// What the link starts on, and what it ends on.
    pub surfaces: [Surface; 2],
    /// Where the surface at each end is taken to be, for the link's ends.
    pub origins: [Vec3; 2],
    /// Which of its stops that is, unless it only passes there or is no platform.
    pub stops: [Option<usize>; 2],
    /// How far along x the edge is from the link's start.
    pub to_edge: f64,
    /// How far the link's end is beyond the other edge.
    pub from_edge: f64,
    /// The sign of the way across.
    pub way: f64,
    /// Whether it needs all of the body's jump and speed.
    pub is_tight: bool,
}

impl Transfer {
    /// The share of its speed and of its jump that a body counts on. It walks no faster, since one that cannot steer
    /// in the air would then land beyond where it was rehearsed to.
    pub fn effort(&self) -> f64 {
        if self.is_tight { 0.97 } else { 0.9 }
    }
}

stored! { struct Transfer { surfaces, origins, stops, to_edge, from_edge, way, is_tight } }

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manoeuvre {
    /// Across, and over the edge if the landing is lower.
    Walk,
    Jump {
        height: f64,
        /// Whether it goes to the edge first.
        runs_up: bool,
        /// Whether it goes straight up until it is above its landing.
        is_late: bool,
    },
    /// Down through a one-way floor.
    Drop,
}

stored! { enum Manoeuvre { Walk, Jump { height, runs_up, is_late }, Drop } }

/// Whether a link can be started now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Opening {
    Closed,
    Open,
    By(Manoeuvre),
}

impl Manoeuvre {
    /// Those that a body can make, the plainest first.
    pub fn all(params: &BodyParams) -> impl Iterator<Item = Self> + use<> {
        let (highest, steers) = (params.jump_height, params.air_acceleration > 0.0);
        let shapes = [(false, false), (false, true), (true, false), (true, true)];
        let jumps = [0.5, 1.0].into_iter().flat_map(move |share| {
            let shapes =
                shapes.into_iter().filter(move |&(_, is_late)| highest > 0.0 && (steers || !is_late));
            shapes.map(move |(runs_up, is_late)| Self::Jump { height: share * highest, runs_up, is_late })
        });
        [Self::Walk].into_iter().chain(params.drops_through.then_some(Self::Drop)).chain(jumps)
    }

    /// The speed along x to ask for in the air. `landing` gives where that will be in so many seconds.
    pub fn air_speed(
        self,
        params: &BodyParams,
        (position, rising): (Vec3, f64),
        landing: impl Fn(f64) -> Vec3,
        dt: f64,
    ) -> f64 {
        let (up, down) = (rising.max(0.0), (-rising).max(0.0));
        let (to_apex, apex) = (up / params.rise_gravity, position.y + up * up / (2.0 * params.rise_gravity));
        let time_down_to = |height: f64| {
            let speed = (down * down + 2.0 * params.fall_gravity * (apex - height).max(0.0)).sqrt();
            to_apex + ((speed - down) / params.fall_gravity).max((apex - height) / params.terminal_speed)
        };
        let seconds = (0..3).fold(0.0, |seconds, _| time_down_to(landing(seconds).y));
        if matches!(self, Self::Jump { is_late: true, .. }) && up > 0.0 && position.y < landing(dt).y + ABOVE
        {
            return 0.0;
        }
        let time = match self {
            _ if params.air_acceleration == 0.0 => seconds,
            // It must get clear of the edge that it has walked off, which may be rising.
            Self::Walk => (HASTE * seconds).min(params.run_speed / params.air_acceleration),
            _ => HASTE * seconds,
        };
        ((landing(seconds).x - position.x) / time.max(dt)).clamp(-params.run_speed, params.run_speed)
    }
}
