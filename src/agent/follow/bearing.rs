//! Where a point is, as seen from one leg of a route.

use crate::agent::context::Context;
use crate::geometry::{Interval, Vec3, level};
use crate::space::{Leg, Space, Travel};

/// Legs shorter than this, in metres, have no direction worth following.
const SHORTEST_LEG: f64 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// From the point to the end of the leg. A walker cannot change its height, so for it this is level.
    pub gap: Vec3,
    /// The length of that.
    pub distance: f64,
    /// How far the point is past the end of the leg; negative before it.
    pub past: f64,
    /// How far it is outside the leg, along it, at either end.
    pub outside: f64,
    /// From the nearest point of the leg to the point, across the leg.
    pub aside: Vec3,
    /// The leg's rise for each metre of `gap`.
    pub climb: f64,
}

impl Bearing {
    #[inline(always)]
    pub fn new(cx: &Context<impl Space>, leg: &Leg, position: Vec3) -> Self {
        let flatten = |vector: Vec3| if cx.params.travel == Travel::Walks { level(vector) } else { vector };
        let (whole, to_end) = (leg.to.at - leg.from.at, cx.space.world(leg.to) - position);
        let (gap, length) = (flatten(to_end), flatten(whole).length());
        let distance = gap.length();
        if length < SHORTEST_LEG {
            return Self { gap, distance, past: 0.0, outside: distance, aside: gap - to_end, climb: 0.0 };
        }
        let way = flatten(whole) / length;
        let past = -gap.dot(way);
        let left = Interval::new(0.0, length).clamp(-past);
        let aside = whole * (left / length) - to_end - way * (past + left);
        let rise = whole.y / length - way.y;
        let climb = if rise == 0.0 || leg.is_step() { 0.0 } else { rise * -past.signum() };
        Self { gap, distance, past, outside: (past + left).abs(), aside, climb }
    }
}
