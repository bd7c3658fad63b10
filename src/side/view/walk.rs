//! Follows a floor from span to span, across the borders of tiles.

use super::locate::Map;
use crate::geometry::{EPSILON, Interval, Vec2};
use crate::side::body::SEAM;
use crate::side::span::{Place, Segment};
use crate::side::tiled_floors::Foothold;
use crate::space::{Route, Spot, Travel};

/// A crawler's floor may wind through the whole level, so a plain walk is looked for over only so many spans.
const MOST_CRAWLED: usize = 8;
/// Two points are still joined if something closes this many metres at either end of the walk between them.
const END_SLACK: f64 = 0.05;

impl Foothold<'_> {
    /// The offset at which its span ends, going one way.
    pub(super) fn span_end(&self, is_forward: bool) -> f64 {
        if is_forward { self.span.offsets().high } else { 0.0 }
    }
}

impl<'a> Map<'a> {
    /// A point, and then the one at which a walk one way comes onto each further span. A loop is gone round once.
    pub fn along(
        &self,
        from: Foothold<'a>,
        is_forward: bool,
    ) -> impl Iterator<Item = Foothold<'a>> + use<'a> {
        let floors = &self.layer.bake.floors;
        // A loop may be come into from outside, so the span that is watched for moves on at each power of two.
        let (mut next, mut mark, mut count) = (Some(from), from, 0_u32);
        std::iter::from_fn(move || {
            let here = match count {
                0 => next?,
                _ => floors.onward(next.take()?, is_forward)?,
            };
            let is_back = count > 0 && (here.shares_span_with(&from) || here.shares_span_with(&mark));
            (next, count) = ((!is_back).then_some(here), count + 1);
            mark = if count.is_power_of_two() { here } else { mark };
            Some(here)
        })
    }

    /// The point that is so many metres of floor forward of another, or as far that way as the floor goes.
    pub fn advance(&self, from: Foothold<'a>, distance: f64) -> Foothold<'a> {
        if from.span.offsets().contains(from.offset + distance) {
            return from.at(from.offset + distance);
        }
        let (mut left, mut last) = (distance, from);
        for here in self.along(from, distance >= 0.0) {
            last = here.at(here.span.offsets().clamp(here.offset + left));
            left -= last.offset - here.offset;
            if left.abs() <= EPSILON {
                break;
            }
        }
        last
    }

    /// Whether the shortest walk from one point to another goes forward. None if there is none whose stretch on each
    /// span `is_open`.
    pub fn walk_between(
        &self,
        from: Foothold<'a>,
        to: Foothold,
        is_open: impl Fn(Foothold, f64) -> bool,
    ) -> Option<bool> {
        let walks = self.layer.bake.params.travel == Travel::Walks;
        if from.shares_span_with(&to) && (walks || is_open(from, to.offset)) {
            return is_open(from, to.offset).then_some(from.offset <= to.offset);
        }
        let (goal, start) = (to.point().x, from.point().x);
        let length = |is_forward: bool| {
            let is_short = |(count, here): &(usize, Foothold)| match walks {
                true => (here.point().x - goal) * if is_forward { 1.0 } else { -1.0 } <= SEAM,
                false => *count < MOST_CRAWLED,
            };
            let mut length = 0.0;
            for (count, here) in self.along(from, is_forward).enumerate().take_while(is_short) {
                let is_last = count > 0 && here.shares_span_with(&to);
                let end = if is_last { to.offset } else { here.span_end(is_forward) };
                length += is_open(here, end).then(|| (end - here.offset).abs())?;
                if is_last {
                    return Some((length, is_forward));
                }
            }
            None
        };
        let ways = [false, true]
            .into_iter()
            .filter(|&is_forward| !walks || (goal - start).abs() <= SEAM || is_forward == (goal > start));
        ways.filter_map(length).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, is_forward)| is_forward)
    }

    /// Whether an open walk joins two points.
    pub fn is_joined(&self, from: Foothold<'a>, to: Foothold) -> bool {
        let is_open = |here: Foothold, end: f64| {
            let between = Interval::between(here.offset, end).shrink(END_SLACK);
            !self.tile(here.tile).closures(here.number).any(|closed| closed.is_entered_by(between))
        };
        self.walk_between(from, to, is_open).is_some()
    }

    /// The range of x of the level part of a span that a point is on, as far as a body can stand there and no zone lies.
    pub fn level_run(&self, point: Vec2) -> Option<Interval> {
        let on = self.layer.bake.floors.nearest(point, EPSILON)?;
        let segment = Some(on.span.segment_over(on.offset)).filter(|it| it.a.y == it.b.y && !it.underpass)?;
        let stand = on.span.stands.iter().find(|stand| stand.contains(on.offset))?;
        let mut run = stand.and(segment.offsets);
        for stretch in self.tile(on.tile).stretches(on.number) {
            run = run.and(match stretch.offsets.high < on.offset {
                true => Interval::new(stretch.offsets.high, f64::INFINITY),
                false => Interval::new(f64::NEG_INFINITY, stretch.offsets.low),
            });
        }
        run.contains(on.offset)
            .then(|| Interval::between(segment.point(run.low).x, segment.point(run.high).x))
    }

    /// Adds the legs of a walk that is known to lead to `to`.
    pub fn write_walk(&self, from: Foothold<'a>, to: Foothold, is_forward: bool, route: &mut Route) {
        for here in self.along(from, is_forward) {
            let is_ahead = here.offset == to.offset || (here.offset < to.offset) == is_forward;
            if here.shares_span_with(&to) && is_ahead {
                return self.write_on_span(here, to.offset, route);
            }
            self.write_on_span(here, here.span_end(is_forward), route);
        }
    }

    fn write_on_span(&self, from: Foothold, to: f64, route: &mut Route) {
        let (tile, surface) = (self.tile(from.tile), from.span.surface);
        let write = |segment: &Segment| {
            let [a, b] = [from.offset, to].map(|offset| segment.offsets.clamp(offset));
            let spot = |offset| Spot { surface, at: segment.point(offset).extend(0.0) };
            let cost = f64::from(tile.walk_cost(Place { offset: a, ..from.place() }, b));
            // Only the way out of something that has closed on the body can cost without limit.
            let cost = if cost.is_finite() { cost } else { (a - b).abs() / self.layer.bake.params.run_speed };
            route.push_walk(
                spot(a),
                spot(b),
                segment.normal(),
                segment.underpass && !segment.is_between_one_ways,
                cost,
            );
        };
        let segments = from.span.segments_over(Interval::between(from.offset, to).shrink(EPSILON)).iter();
        if from.offset <= to { segments.for_each(write) } else { segments.rev().for_each(write) }
    }
}
