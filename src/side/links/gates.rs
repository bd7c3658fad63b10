//! Narrows a corridor to what a margin allows and a body's speed can use.
//!
//! A corridor is long, and few of its walls are in the way. So it is summed up by the gates that those leave.

use std::ops::Range;

use super::fit::Candidate;
use super::scout::Opening;
use crate::geometry::Interval;
use crate::side::body::SEAM;

/// Metres by which a body may be too slow in each slice, from rounding.
const ROUNDING: f64 = 1e-9;

/// Where a body may be after some slices of a flight.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    pub slice: u32,
    pub x: Interval,
    /// Where it may be in the slices between the gate before and this one. A straight line from one to the other
    /// keeps inside that, if it is not too quick for the body.
    pub before: Interval,
}

/// A corridor with a margin, read from its end to its start.
pub(super) struct Passage<'a> {
    corridor: &'a [Opening],
    /// Slices by which the body is early for a lip, and late for a ceiling.
    lead: u32,
    /// Metres kept from walls. The body may start right beside one, so that grows from nothing by `growth` a slice.
    clearance: f64,
    growth: f64,
    /// The slice from which it is whole.
    grown: u32,
    /// The first and the last opening that the body must keep inside, in the slice that was asked for last.
    earliest: usize,
    latest: usize,
}

impl<'a> Passage<'a> {
    pub fn new(corridor: &'a [Opening], lead: u32, clearance: f64, stride: f64) -> Self {
        let (growth, last) = (stride / 4.0, corridor.len() - 1);
        let grown = lead.max(((clearance / growth) as u32).saturating_add(1));
        Self { corridor, lead, clearance, growth, grown, earliest: last, latest: last }
    }

    /// The range that is free after so many slices, and the fewest slices after which it is the same.
    #[inline]
    fn free_after(&mut self, slice: u32) -> (Interval, u32) {
        let (corridor, lead) = (self.corridor, self.lead.min(slice));
        let start = |opening: usize| if opening == 0 { 0 } else { corridor[opening - 1].end };
        while start(self.latest) > slice + lead {
            self.latest -= 1;
        }
        while self.earliest > 0 && start(self.earliest) + lead >= slice {
            self.earliest -= 1;
        }
        let mut free = corridor[self.latest].free;
        for opening in &corridor[self.earliest..self.latest] {
            free = free.and(opening.free);
        }
        let left_behind = if self.earliest == 0 { 0 } else { start(self.earliest) + lead + 1 };
        (free, left_behind.max(start(self.latest).saturating_sub(lead)).max(lead))
    }

    /// What the clearance leaves of a free range, after so many slices.
    #[inline]
    fn clear(&self, free: Interval, slice: u32) -> Interval {
        let wanted = if slice < self.grown {
            self.clearance.min(self.growth * f64::from(slice))
        } else {
            self.clearance
        };
        if free.length() >= 4.0 * wanted { free.grow(-wanted) } else { free.grow(-free.length() / 4.0) }
    }

    /// The range that is free at the start.
    pub fn start(&self) -> Interval {
        self.corridor[0].free
    }
}

/// In order. There is one at each end of a phase, and one after its first slice.
#[derive(Default)]
pub(super) struct Gates(Vec<Gate>);

impl Gates {
    /// Sets the gates of the flights from one range to another, and gives where those can start. `launch` gives
    /// where each later phase may.
    pub fn find(
        &mut self,
        candidate: &Candidate,
        mut passage: Passage,
        [starts, ends]: [Interval; 2],
        launch: impl Fn(usize) -> Interval,
        strides: impl Fn(usize, usize) -> Interval,
    ) -> Option<Interval> {
        self.0.clear();
        // Where the body must be after so many slices, to get through all that comes later.
        let (mut needed, mut at) = (ends, candidate.slices());
        for (phase, takeoff) in candidate.takeoffs.iter().enumerate().rev() {
            let (own, first, later) = (candidate.slices_of(phase), strides(phase, 0), strides(phase, 1));
            let from = if phase == 0 { starts } else { takeoff.x }.swept_by(first.grow(ROUNDING));
            let later = later.grow(ROUNDING);
            let reached = |slice: u32| from.swept_by(later.scale(f64::from(slice - own.start - 1)));
            let back = |slices: u32| later.scale(-f64::from(slices));
            let mut last = own.end;
            while last > own.start {
                let (free, since) = passage.free_after(last);
                let mut first = since.max(own.start + 1);
                let mut clear = passage.clear(free, last);
                if candidate.takeoffs.len() > 1 {
                    let touched = candidate
                        .walls_of(phase)
                        .filter(|&x| !free.is_empty() && free.grow(SEAM).contains(x));
                    clear = touched.map(Interval::point).fold(clear, Interval::hull);
                }
                let used = needed
                    .swept_by(back(at - first).hull(back(at - last)))
                    .and(reached(last).hull(reached(first)));
                let is_in_the_way = !clear.covers(used);
                if is_in_the_way {
                    first = first.max(passage.grown.min(last));
                }
                let mut pass = |slice: u32, before: Interval| {
                    (needed, at) = (
                        needed.swept_by(back(at - slice)).and(clear).and(reached(slice)).non_empty()?,
                        slice,
                    );
                    self.0.push(Gate { slice, x: needed, before });
                    Some(())
                };
                if is_in_the_way || last == own.end {
                    pass(last, if is_in_the_way && first < last { clear } else { Interval::ALL })?;
                }
                if (is_in_the_way && first < last)
                    || (first == own.start + 1 && !is_in_the_way && first < own.end)
                {
                    pass(first, Interval::ALL)?;
                }
                last = first - 1;
            }
            if at > own.start {
                (needed, at) = (needed.swept_by(first.grow(ROUNDING).scale(-1.0)), own.start);
            }
            needed = needed.and(if phase == 0 { starts } else { launch(phase) }).non_empty()?;
        }
        self.0.push(Gate { slice: 0, x: needed, before: Interval::ALL });
        self.0.reverse();
        Some(needed)
    }

    /// Narrows each to what the body can get to through those before it.
    pub fn carry_forward(&mut self, candidate: &Candidate, strides: impl Fn(usize, usize) -> Interval) {
        for phase in 0..candidate.takeoffs.len() {
            let own = self.places(candidate.slices_of(phase));
            for next in own.start + 1..own.end {
                let (last, gate) = (self.0[next - 1], &mut self.0[next]);
                let way = strides(phase, next - own.start - 1)
                    .grow(2.0 * ROUNDING)
                    .scale(f64::from(gate.slice - last.slice));
                gate.x = gate.x.and(last.x.swept_by(way));
            }
        }
    }

    /// Those of a phase.
    pub fn of(&self, slices: Range<u32>) -> &[Gate] {
        &self.0[self.places(slices)]
    }

    fn places(&self, slices: Range<u32>) -> Range<usize> {
        self.place(slices.start)..self.place(slices.end) + 1
    }

    fn place(&self, slice: u32) -> usize {
        self.0.partition_point(|gate| gate.slice < slice)
    }

    /// Has the body pass the gate between two phases at one point.
    pub fn pin(&mut self, slice: u32, x: f64) {
        let place = self.place(slice);
        self.0[place].x = Interval::point(x);
    }

    /// The range that is inside them all.
    pub fn common(&self) -> Interval {
        self.0.iter().map(|gate| gate.x).fold(Interval::ALL, Interval::and)
    }
}
