//! Chooses among the places that a body can reach: the closest to a point, or one at random.

use std::ops::Range;

use super::Tools;
use super::openings::Openings;
use crate::base::random::Random;
use crate::geometry::{Interval, Rect, Vec2};
use crate::search::Direction;
use crate::side::span::Place;
use crate::space::{Roam, Surface};

/// The nearest place so far.
struct Nearest {
    place: Place,
    distance_squared: f64,
}

impl Openings<'_> {
    /// The reachable place closest to a point, by the labels and the index alone.
    pub fn closest(&self, point: Vec2, tools: &mut Tools) -> Place {
        let open = self.unrestricted();
        let mut best = open.closest_by_walking(point);
        self.spread(Direction::Forward, tools, |_| false);
        let mut limit = best.distance_squared;
        for &district in tools.reached.list() {
            self.map.network.districts.nearest(district, point, &mut limit, |run, limit| {
                open.improve(&mut best, point, run);
                *limit = best.distance_squared;
            });
        }
        best.place
    }

    /// The same, among what the last search settled.
    pub fn closest_settled(&self, point: Vec2, tools: &Tools) -> Place {
        let mut best = self.closest_by_walking(point);
        tools.search.settled().iter().for_each(|&node| self.improve(&mut best, point, node..node + 1));
        best.place
    }

    fn closest_by_walking(&self, point: Vec2) -> Nearest {
        let mut best = Nearest { place: self.exit, distance_squared: f64::INFINITY };
        let span = self.exit.span;
        self.stands_in(span, self.extent(self.exit))
            .for_each(|stand| self.consider(&mut best, point, span, stand));
        best
    }

    fn improve(&self, best: &mut Nearest, point: Vec2, run: Range<u32>) {
        self.floor_of(run, |span, stand| self.consider(best, point, span, stand));
    }

    /// A moving platform is no place to end up, since it does not stay close.
    fn consider(&self, best: &mut Nearest, point: Vec2, number: u32, stand: Interval) {
        let span = self.map.network.span(number);
        let (offset, distance_squared) = span.nearest(point, stand);
        if span.surface == Surface::Fixed && distance_squared < best.distance_squared {
            *best = Nearest { place: Place { span: number, offset }, distance_squared };
        }
    }

    pub fn random_place(&self, roam: Roam, tools: &mut Tools, random: &mut Random) -> Option<Place> {
        let network = self.map.network;
        self.spread(Direction::Forward, tools, |_| false);
        if roam.round_trip {
            self.spread(Direction::Backward, tools, |_| false);
            tools.reached.intersect(&tools.returning);
        }

        // One pass, in which each stretch of floor takes over the choice in proportion to its length.
        let (mut chosen, mut total) = (None, 0.0);
        let mut offer = |span: u32, stand: Interval| {
            let center = roam.center.truncate() - self.map.origin(span);
            for segment in network.span(span).segments_over(stand) {
                let inside = segment.clip_to_circle(center, roam.radius).and(stand);
                total += inside.length();
                let draw = random.between(0.0, total);
                if draw < inside.length() {
                    chosen = Some(Place { span, offset: inside.low + draw });
                }
            }
        };
        let sources = self.terminals(self.exit);
        if sources.list().is_empty() {
            self.stands_in(self.exit.span, self.extent(self.exit))
                .for_each(|stand| offer(self.exit.span, stand));
        } else if self.within.is_some() {
            // Labels cannot tell what is reachable without leaving the box, but the box keeps a flood small.
            tools.search.run(
                &network.graph,
                sources.list(),
                (&[], None),
                f32::INFINITY,
                |_| 0.0,
                |node, edge| self.allows(node, edge),
            );
            let qualifies = |&&node: &&u32| tools.reached.contains(network.districts.labels.component(node));
            tools
                .search
                .settled()
                .iter()
                .filter(qualifies)
                .for_each(|&node| self.floor_of(node..node + 1, &mut offer));
        } else {
            let area = Rect::point(roam.center.truncate()).grow(roam.radius);
            for &district in tools.reached.list() {
                network.districts.overlapping(district, area, |run| self.floor_of(run, &mut offer));
            }
        }
        chosen
    }
}
