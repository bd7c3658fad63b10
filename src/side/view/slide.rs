//! Collision for the built-in mover.

use super::locate::Map;
use crate::geometry::{EPSILON, Interval, Vec2};
use crate::side::Terrain;
use crate::side::body::{self, SEAM, SKIN};
use crate::side::outline::Outline;
use crate::side::stand::SINK;
use crate::side::tiled_floors::Foothold;
use crate::space::{BodyParams, Support, Surface, Travel};

/// A walk onto another span is made in strides of at most this many metres, so that it takes no floor for a fork
/// that only passes overhead.
const LONGEST_STRIDE: f64 = 0.05;

pub(super) struct Slider<'a> {
    pub terrain: Option<&'a Terrain>,
    pub map: Option<Map<'a>>,
    pub params: &'a BodyParams,
}

/// Where a body stands, and on which span.
#[derive(Clone, Copy)]
struct Stand<'a> {
    feet: Vec2,
    on: Foothold<'a>,
}

impl<'a> Slider<'a> {
    /// Where the body ends up, and what it then stands on.
    pub fn slide(&self, from: Vec2, by: Vec2, support: Support) -> (Vec2, Option<Surface>) {
        let stand = match support {
            Support::Floor | Support::LowFloor => {
                self.walk(from, by.x, support).map_or_else(|| self.fly(from, by.with_y(0.0), support), Ok)
            }
            Support::Settle => self.settle(from).ok_or(from),
            Support::Air | Support::SolidsOnly => self.fly(from, by, support),
        };
        if stand.is_err_and(|feet| feet == from)
            && let Some(freed) = self.pushed_out(from)
        {
            return self.slide(freed, by, support);
        }
        stand.map_or_else(|feet| (feet, None), |stand| (stand.feet, Some(stand.on.span.surface)))
    }

    /// Where a crate that has slid into a body pushes it, if one has.
    fn pushed_out(&self, feet: Vec2) -> Option<Vec2> {
        let terrain = self.terrain.filter(|terrain| terrain.overlaps(self.outline(), feet))?;
        let pushes =
            (1..).map(|push| f64::from(push) * SKIN).take_while(|&push| push <= self.params.half_width);
        let mut places = pushes.flat_map(|push| [Vec2::X, Vec2::NEG_X, Vec2::Y].map(|way| feet + way * push));
        places.find(|&place| !terrain.overlaps(self.outline(), place))
    }

    /// The floor that a body lands on, or else where it gets to.
    fn fly(&self, from: Vec2, by: Vec2, support: Support) -> Result<Stand<'a>, Vec2> {
        // The straight way first, since a slanting path may be clear where an angled one is not.
        let is_clear = self.sweep(from, by) == from + by;
        let across = if is_clear { from + by.with_y(0.0) } else { self.sweep(from, by.with_y(0.0)) };
        let end = if is_clear { from + by } else { self.sweep(across, by.with_x(0.0)) };
        let is_stopped = end.y > from.y + by.y;
        if by.y > 0.0 || (support == Support::SolidsOnly && !is_stopped) {
            return Err(end);
        }
        let top = if support == Support::SolidsOnly { end.y } else { across.y };
        let heights =
            Interval::new(end.y - if by.y == 0.0 || is_stopped { SEAM } else { 0.0 }, top + SEAM / 2.0);
        let slips = is_stopped && support == Support::Air && self.params.travel == Travel::Walks;
        self.floor_at(end.x, heights, heights.high)
            .ok_or_else(|| if slips { self.slip(end, end.y - from.y - by.y) } else { end })
    }

    /// A body that has come down on something too steep to stand on slides off it.
    fn slip(&self, from: Vec2, depth: f64) -> Vec2 {
        let off = |side: f64| self.sweep(self.sweep(from, Vec2::X * side * depth), Vec2::NEG_Y * depth);
        [off(-1.0), off(1.0)].into_iter().find(|end| end.y < from.y - depth / 10.0).unwrap_or(from)
    }

    /// Where a walk along the floor ends, unless the floor does first.
    fn walk(&self, from: Vec2, across: f64, support: Support) -> Option<Stand<'a>> {
        let here = self.floor_at(from.x, Interval::point(from.y).grow(SEAM), from.y + SEAM)?;
        let (x, reach) = (from.x + across, across.abs() * self.params.max_grade + SEAM);
        let near = Interval::point(from.y).grow(reach);
        let there = match support {
            Support::LowFloor => {
                self.floor_at(x, Interval::new(from.y - 3.0 * reach, near.high), from.y - 3.0 * reach)
            }
            _ => self.floor_at(x, near, near.high),
        };
        if across.abs() > LONGEST_STRIDE && there.is_none_or(|there| !there.on.shares_span_with(&here.on)) {
            let halfway = self.walk(from, across / 2.0, support)?;
            return self.walk(halfway.feet, x - halfway.feet.x, support);
        }
        let onward = || self.map?.layer.bake.floors.onward(here.on, across > 0.0);
        // Another span that near is a ramp that forks off or a low step, unless a wall has ended this one.
        let is_open = |there: &Stand| {
            let top = from.y.max(there.feet.y);
            let over = |a: Vec2, b: Vec2| self.sweep(a, b - a) == a + (b - a);
            there.on.shares_span_with(&here.on)
                || onward().is_some_and(|next| next.shares_span_with(&there.on))
                || over(from, there.feet)
                || over(from.with_y(top), there.feet.with_y(top))
        };
        let step = || self.floor_at(x, near.grow(self.params.step_height), from.y).filter(is_open);
        there.filter(is_open).or_else(step)
    }

    /// The floor that a body has been put on, though it may be sunk into a slope, the ground or a wall.
    fn settle(&self, at: Vec2) -> Option<Stand<'a>> {
        let (map, depth) = (self.map?, SINK + self.params.half_width * self.params.max_grade);
        let is_clear =
            |feet: Vec2| self.terrain.is_none_or(|terrain| !terrain.overlaps(self.outline(), feet));
        let under = self.floor_at(at.x, Interval::new(at.y - SEAM, at.y + depth), at.y);
        if is_clear(at) && self.params.travel == Travel::Crawls {
            return under.filter(|stand| stand.feet.y <= at.y + 2.0 * SKIN);
        }
        under.filter(|stand| is_clear(stand.feet)).or_else(|| {
            let place = map.layer.bake.floors.nearest(at, depth).filter(|_| !is_clear(at))?;
            Some(Stand { feet: map.position(place), on: place })
        })
    }

    fn outline(&self) -> Outline {
        body::outline(self.params).grow(-10.0 * EPSILON)
    }

    fn sweep(&self, from: Vec2, by: Vec2) -> Vec2 {
        match self.terrain.and_then(|terrain| terrain.first_hit(self.outline(), from, from + by)) {
            Some(fraction) => from + by * (fraction - 20.0 * EPSILON / by.length().max(EPSILON)).max(0.0),
            None => from + by,
        }
    }

    /// The floor at `x`, among `heights`, that is nearest to the height `liked`. A span ends a skin short of a wall,
    /// and holds a body up for that much farther.
    fn floor_at(&self, x: f64, heights: Interval, liked: f64) -> Option<Stand<'a>> {
        let map = self.map?;
        // A crawler's spans keep a gap from the solids, so one that has come to rest is just under its span.
        let heights = if self.params.travel == Travel::Crawls { heights.grow(2.0 * SEAM) } else { heights };
        // A platform that is under the middle of the feet lifts a body off a floor that is level with it.
        let miss = |place: &Foothold| {
            let lifts = map
                .overlay
                .platform(place.span.surface)
                .is_some_and(|it| !it.is_sinking() && place.is_standable());
            (map.position(*place).y - liked).abs() - if lifts { SINK } else { 0.0 }
        };
        let at = |x: f64| {
            let fixed = map.layer.bake.floors.nearest_at(Vec2::new(x, liked), heights, |on| !on.is_rung());
            fixed.into_iter().chain(map.deck_at(x, heights)).min_by(|a, b| miss(a).total_cmp(&miss(b)))
        };
        let place = [0.0, -SKIN - 1e-4, SKIN + 1e-4].into_iter().find_map(|aside| at(x + aside))?;
        Some(Stand { feet: map.position(place).with_x(x), on: place })
    }
}
