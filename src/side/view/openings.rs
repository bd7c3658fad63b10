//! What is open to one body, from where it starts and under its own restriction.

use std::ops::Range;

use super::locate::{FOOTING, Map};
use crate::geometry::{Interval, Rect, Vec2};
use crate::search::Terminal;
use crate::side::body::SEAM;
use crate::side::span::Place;
use crate::space::{Block, Restriction, Spot, Surface};

/// The metres of a closed loop that are left out of its extent, besides the body's width.
const LOOP_GAP: f64 = 0.5;

/// The nodes, at most two, that a place has an open walk to, with what each walk costs.
#[derive(Default)]
pub(super) struct Terminals {
    list: [Terminal; 2],
    count: usize,
}

impl Terminals {
    pub fn list(&self) -> &[Terminal] {
        &self.list[..self.count]
    }

    pub fn nodes(&self) -> impl Iterator<Item = u32> {
        self.list().iter().map(|terminal| terminal.node)
    }
}

pub(super) struct Openings<'a> {
    pub map: Map<'a>,
    pub restriction: &'a Restriction<'a>,
    cuts: &'a [(u32, Interval)],
    /// The restriction's box, stretched to take in a body that starts outside it.
    pub within: Option<Rect>,
    pub start: Place,
    /// The start, or for a body that something has closed on, the nearer way out of that.
    pub exit: Place,
}

impl<'a> Openings<'a> {
    pub fn new(
        map: Map<'a>,
        start: Place,
        restriction: &'a Restriction,
        cuts: &'a mut Vec<(u32, Interval)>,
    ) -> Self {
        let network = map.network;
        cuts.clear();
        for area in restriction.blocks.iter().filter_map(Block::area) {
            match area {
                (Surface::Fixed, bounds) => {
                    network.bake.floors.segments_in(bounds.flat(), |span, segment| {
                        cuts.extend(segment.clip(bounds.flat()).map(|offsets| (span, offsets.grow(1e-9))));
                    })
                }
                (surface, bounds) => {
                    let decks = network.deck_numbers().filter(|&span| network.span(span).surface == surface);
                    cuts.extend(decks.filter_map(|span| {
                        Some((span, network.span(span).segments[0].clip(bounds.flat())?))
                    }));
                }
            }
        }
        let within =
            restriction.within.map(|bounds| bounds.flat().hull(Rect::point(map.position(start))).grow(SEAM));
        let mut openings = Self { map, restriction, cuts, within, start, exit: start };
        let way_out =
            nearest_open(openings.closures(start.span), start.offset, network.span(start.span).offsets());
        openings.exit.offset = way_out.unwrap_or(start.offset);
        openings
    }

    /// A body on top of an obstacle can leave it by either side, so it takes the one towards its goal.
    pub fn step_off_towards(&mut self, position: Vec2, goal: Vec2) {
        let span = self.map.network.span(self.start.span);
        if self.exit != self.start && position.y - self.map.position(self.start).y > FOOTING {
            let end = if goal.x < position.x { 0.0 } else { span.offsets().high };
            let way_out = nearest_open(
                self.closures(self.start.span),
                self.start.offset,
                Interval::between(self.start.offset, end),
            );
            self.exit.offset = way_out.unwrap_or(self.exit.offset);
        }
    }

    /// The same start with no restriction, which is what the labels describe.
    pub fn unrestricted(&self) -> Self {
        Self { restriction: &Restriction::NONE, cuts: &[], within: None, ..*self }
    }

    fn closures(&self, span: u32) -> impl Iterator<Item = Interval> + Clone {
        let cuts = self.cuts.iter().filter(move |cut| cut.0 == span).map(|cut| cut.1);
        self.map.network.closures(span).chain(cuts)
    }

    fn is_within(&self, place: Place) -> bool {
        let is_fixed = || self.map.network.span(place.span).surface == Surface::Fixed;
        self.within.is_none_or(|area| !is_fixed() || area.overlaps(Rect::point(self.map.position(place))))
    }

    /// The offsets that can be walked to from a place. Empty if the place itself is closed.
    pub fn extent(&self, place: Place) -> Interval {
        let span = self.map.network.span(place.span);
        let mut extent = match self.within {
            Some(_) if !self.is_within(place) => return Interval::EMPTY,
            Some(area) if span.surface == Surface::Fixed => span.run_inside(place.offset, area),
            _ => span.offsets(),
        };
        for closed in self.closures(place.span) {
            if closed.high <= place.offset {
                extent.low = extent.low.max(closed.high);
            } else if closed.low >= place.offset {
                extent.high = extent.high.min(closed.low);
            } else {
                return Interval::EMPTY;
            }
        }
        extent
    }

    /// Whether a plain walk leads from the start to a place.
    pub fn walks_to(&self, place: Place) -> bool {
        place.span == self.exit.span && self.extent(self.exit).contains(place.offset)
    }

    pub fn terminals(&self, place: Place) -> Terminals {
        let network = self.map.network;
        let (extent, next, on_span) =
            (self.extent(place), network.node_from(place), network.nodes_on(place.span));
        let mut terminals = Terminals::default();
        for node in [next.wrapping_sub(1), next].into_iter().filter(|node| on_span.contains(node)) {
            let offset = network.nodes[node as usize].offset;
            if extent.contains(offset) {
                terminals.list[terminals.count] = Terminal { node, cost: network.walk_cost(place, offset) };
                terminals.count += 1;
            }
        }
        terminals
    }

    /// Whether the restriction lets the body take an edge that leaves `node`.
    pub fn allows(&self, node: u32, edge: usize) -> bool {
        let network = self.map.network;
        let [from, to] = [node, network.graph.edges[edge].to].map(|node| network.nodes[node as usize]);
        let is_open = match network.passage(edge) {
            Some(passage) => passage
                .link
                .as_ref()
                .is_none_or(|link| !self.restriction.blocks.iter().any(|block| block.closes(link))),
            None => {
                let walk = Interval::between(from.offset, to.offset);
                !self.cuts.iter().any(|&(span, cut)| span == from.span && cut.is_entered_by(walk))
            }
        };
        is_open && self.is_within(to)
    }

    /// Visits the standable floor that belongs to a run of nodes on one span. Every point that can be
    /// walked to from any node belongs to exactly one.
    pub fn floor_of(&self, run: Range<u32>, mut visit: impl FnMut(u32, Interval)) {
        let network = self.map.network;
        let span = network.nodes[run.start as usize].span;
        let on_span = network.nodes_on(span);
        let offset = |node: u32| on_span.contains(&node).then(|| network.nodes[node as usize].offset);
        let is_all_open = self.within.is_none() && self.closures(span).next().is_none();
        let stride = if is_all_open { run.len() } else { 1 };
        for node in run.step_by(stride) {
            let place = network.nodes[node as usize];
            let mut own = self.extent(place);
            if offset(node.wrapping_sub(1)).is_some_and(|before| own.contains(before)) {
                own.low = place.offset;
            }
            own.high = own.high.min(offset(node + stride as u32).unwrap_or(f64::INFINITY));
            self.stands_in(span, own).for_each(|stand| visit(span, stand));
        }
    }

    pub fn stands_in(&self, span: u32, offsets: Interval) -> impl Iterator<Item = Interval> {
        self.map.network.span(span).stands.iter().filter_map(move |stand| stand.and(offsets).non_empty())
    }

    pub fn floor_extent(&self) -> Option<[Spot; 2]> {
        let extent = self.extent(self.exit);
        let floor = self.stands_in(self.exit.span, extent).reduce(Interval::hull)?;
        // Only at a ledge does the walk go on past the last point where a body may stop.
        // A crawler's loop has its two ends at one point, and they must be told apart.
        let [first, last] = self.map.network.span(self.exit.span).ends();
        let half_width = self.map.network.bake.params.half_width;
        let inset = |overhang: f64| match overhang > SEAM {
            true => half_width,
            false if first.distance(last) <= SEAM => half_width + LOOP_GAP / 2.0,
            false => 0.0,
        };
        let inner = Interval::new(
            floor.low + inset(floor.low - extent.low),
            floor.high - inset(extent.high - floor.high),
        );
        let ends = inner.non_empty().unwrap_or(Interval::point(floor.middle()));
        Some([ends.low, ends.high].map(|offset| self.map.spot(Place { offset, ..self.exit })))
    }
}

/// The offset of `among` nearest to `wanted` that is inside none of the closures.
pub(super) fn nearest_open(
    closures: impl Iterator<Item = Interval> + Clone,
    wanted: f64,
    among: Interval,
) -> Option<f64> {
    let leave = |edge: fn(Interval) -> f64| {
        let next = |&offset: &f64| {
            closures.clone().find(|closed| closed.is_entered_by(Interval::point(offset))).map(edge)
        };
        std::iter::successors(Some(wanted), next).last().filter(|&offset| among.contains(offset))
    };
    let ways_out = [leave(|closed| closed.low), leave(|closed| closed.high)];
    ways_out.into_iter().flatten().min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()))
}
