//! Chooses among the points that a body can reach: the closest to a goal, or one at random.

use super::Tools;
use super::locate::nearest_open;
use super::openings::Openings;
use crate::base::random::Random;
use crate::base::recent::{Recent, Stamp};
use crate::geometry::{EPSILON, Interval, Rect, Vec2};
use crate::network::{Reached, Request, TileKey};
use crate::side::body::SEAM;
use crate::side::network::{Entered, Tile};
use crate::side::span::Place;
use crate::side::tiled_floors::Foothold;
use crate::space::{Roam, Surface};

/// A point that outlives its query.
type Kept = Option<(TileKey, Place)>;

/// What has been found of the latest goals, for all who are after the same.
#[derive(Default)]
pub(super) struct Goals {
    /// Were there no platforms.
    resolved: Recent<(Stamp, Vec2), Kept>,
    /// The reachable point that is closest, from a component.
    closest: Recent<(Stamp, Vec2, u32), Kept>,
}

fn keep(place: Option<Foothold>) -> Kept {
    place.map(|on| (on.tile, on.place()))
}

/// The nearest point so far.
struct Nearest<'a> {
    goal: Vec2,
    place: Option<Foothold<'a>>,
    distance_squared: f64,
}

impl<'a> Nearest<'a> {
    fn to(goal: Vec2) -> Self {
        Self { goal, place: None, distance_squared: f64::INFINITY }
    }

    /// A moving platform is no place to end up, since it does not stay close.
    fn consider(&mut self, on: Foothold<'a>, offsets: Interval) {
        for stand in stands_in(on, offsets).filter(|_| on.span.surface == Surface::Fixed) {
            let (offset, distance_squared) = on.span.nearest(self.goal, stand);
            if self.place.is_none_or(|best| (distance_squared, on.tile) < (self.distance_squared, best.tile))
            {
                (self.place, self.distance_squared) = (Some(on.at(offset)), distance_squared);
            }
        }
    }
}

fn stands_in(on: Foothold<'_>, offsets: Interval) -> impl Iterator<Item = Interval> {
    on.span.stands.iter().filter_map(move |stand| stand.and(offsets).non_empty())
}

impl<'a> Openings<'a> {
    /// The tile of a point, and its part there. None if it is closed.
    fn part(&self, place: Foothold) -> Option<(TileKey, u32)> {
        Some((place.tile, self.map.tile(place.tile).part_at(place.place())?))
    }

    fn kept(&self, kept: Kept) -> Option<Foothold<'a>> {
        kept.map(|(tile, place)| self.map.foothold(tile, place))
    }

    /// The point that a goal resolves to, if the labels connect the start to it.
    pub fn reachable(&self, goal: Vec2, tools: &mut Tools) -> Option<Foothold<'a>> {
        let rung = || self.map.layer.bake.floors.nearest(goal, EPSILON).filter(Foothold::is_rung);
        let floor = || {
            let find = || keep(self.map.standable_floor(goal));
            self.kept(tools.goals.resolved.answer((self.map.layer.stamp, goal), find))
        };
        let climbs = self.map.layer.bake.params.climbs;
        let resolved = climbs.then(rung).flatten().or_else(|| self.map.deck_under(goal)).or_else(floor);
        let from = self.part(self.exit);
        let mut leads_to = |end: Foothold| {
            from.zip(self.part(end))
                .is_some_and(|(from, to)| self.map.layer.network.leads(from, to, &mut tools.reached))
        };
        if resolved.is_some_and(&mut leads_to) {
            return resolved;
        }
        // A goal that is all but on a floor may have resolved to a platform passing by, or by rounding to one below.
        let is_firm = |on: Foothold, among: Interval| {
            stands_in(on, among).map(|stand| stand.clamp(on.offset)).find(|it| (it - on.offset).abs() <= SEAM)
        };
        let beside = self
            .map
            .layer
            .bake
            .floors
            .nearest_allowed(goal, SEAM, is_firm)
            .filter(|&beside| leads_to(beside));
        // A body may be shut in where no goal resolves to: on the very edge of a ledge, or on a platform beside one.
        let is_there = self.map.position(self.exit).distance(goal) <= SEAM;
        beside.or(is_there.then_some(self.exit))
    }

    /// Where the labels say that a path towards a goal ends, and whether that is the goal.
    pub fn destination(&self, goal: Vec2, tools: &mut Tools) -> (Foothold<'a>, bool) {
        self.reachable(goal, tools).map_or_else(|| (self.closest(goal, tools), false), |place| (place, true))
    }

    /// The reachable point closest to a goal, by the labels and the index alone.
    fn closest(&self, goal: Vec2, tools: &mut Tools) -> Foothold<'a> {
        let mut best = self.unrestricted().closest_by_walking(goal);
        if let Some(from) = self.part(self.exit) {
            self.map.layer.network.gather(from, false, &mut tools.reached);
            let find = || self.closest_reached(goal, &tools.reached);
            let closest = match tools.reached.source() {
                Some(source) => self
                    .kept(tools.goals.closest.answer((self.map.layer.stamp, goal, source), || keep(find()))),
                None => find(),
            };
            closest.into_iter().for_each(|on| best.consider(on, Interval::point(on.offset)));
        }
        best.place.unwrap_or(self.exit)
    }

    fn closest_reached(&self, goal: Vec2, reached: &Reached) -> Option<Foothold<'a>> {
        let (network, mut best) = (&self.map.layer.network, Nearest::to(goal));
        network.tiles.nearest(goal, reached.bounds, f64::INFINITY, |key, tile, limit| {
            let is_reached = network.reached_in(key, reached);
            for (_, &(span, offsets)) in (0..).zip(&tile.parts).filter(|&(part, _)| is_reached(part)) {
                let on = Foothold { tile: key, number: span, span: tile.layout.span(span), offset: 0.0 };
                if on.span.bounds().distance_squared(goal) <= best.distance_squared {
                    best.consider(on, offsets);
                }
            }
            *limit = best.distance_squared;
        });
        best.place
    }

    /// The same, among what the restriction leaves open.
    pub fn closest_allowed(&self, goal: Vec2, tools: &mut Tools) -> Foothold<'a> {
        let mut best = self.closest_by_walking(goal);
        self.flood(tools);
        for &(key, span, offsets) in &tools.floors {
            best.consider(self.map.foothold(key, Place { span, offset: 0.0 }), offsets);
        }
        best.place.unwrap_or(self.exit)
    }

    fn closest_by_walking(&self, goal: Vec2) -> Nearest<'a> {
        let mut best = Nearest::to(goal);
        best.consider(self.exit, self.extent(self.exit));
        best
    }

    /// Lists in `tools` each stretch of floor that the restriction lets the body come to.
    fn flood(&self, Tools { search, floors, .. }: &mut Tools) {
        floors.clear();
        let note = |key: TileKey, _: &Tile, Entered { place, .. }: Entered| {
            floors.extend(
                self.extent(self.map.foothold(key, place))
                    .non_empty()
                    .map(|extent| (key, place.span, extent)),
            );
            f32::INFINITY
        };
        let request = Request::flood(self.entered());
        self.map.layer.network.search(&request, self, note, search);
        floors.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.2.low.total_cmp(&b.2.low)));
        floors.dedup_by(|later, kept| {
            (later.0, later.1) == (kept.0, kept.1) && kept.2.contains(later.2.middle())
        });
    }

    pub fn random_place(&self, roam: Roam, tools: &mut Tools, random: &mut Random) -> Option<Foothold<'a>> {
        let network = &self.map.layer.network;
        network.gather(self.part(self.exit)?, roam.round_trip, &mut tools.reached);

        // One pass, in which each stretch of floor takes over the choice in proportion to its length.
        let (mut chosen, mut total) = (None, 0.0);
        let mut offer = |on: Foothold<'a>, offsets: Interval| {
            let center = roam.center.truncate() - self.map.origin(on.span.surface);
            for (stand, segment) in stands_in(on, offsets)
                .flat_map(|it| on.span.segments_over(it).iter().map(move |segment| (it, segment)))
            {
                let inside = segment.clip_to_circle(center, roam.radius).and(stand);
                if inside.length() > 0.0 {
                    total += inside.length();
                    let draw = random.between(0.0, total);
                    chosen = (draw < inside.length()).then(|| (on.at(inside.low + draw), stand)).or(chosen);
                }
            }
        };
        let own = &self.map.tile(self.exit.tile).layout;
        if self.exit.span.surface != Surface::Fixed
            && own.stops.iter().all(|stop| stop.place.span != self.exit.number)
        {
            offer(self.exit, self.extent(self.exit));
        } else if self.within.is_some() {
            // Labels cannot tell what is reachable without leaving the box, but the box keeps a flood small.
            self.flood(tools);
            for &(key, span, offsets) in &tools.floors {
                let on = self.map.foothold(key, Place { span, offset: offsets.middle() });
                if on.span.surface == Surface::Fixed
                    && self.part(on).is_some_and(|(_, part)| network.is_reached(key, part, &tools.reached))
                {
                    offer(on, offsets);
                }
            }
        } else {
            let area = Rect::point(roam.center.truncate()).grow(roam.radius).and(tools.reached.bounds);
            network.tiles.overlapping(area, |key, tile| {
                for (part, &(span, offsets)) in
                    (0..).zip(&tile.parts).filter(|(_, it)| it.0 < tile.layout.deck_numbers().start)
                {
                    if network.is_reached(key, part, &tools.reached) {
                        offer(
                            Foothold { tile: key, number: span, span: tile.layout.span(span), offset: 0.0 },
                            offsets,
                        );
                    }
                }
            });
        }
        let (place, stand) = chosen?;
        nearest_open(self.closures(place), place.offset, stand).map(|offset| place.at(offset))
    }
}
