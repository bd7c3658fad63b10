//! Chooses where to stand, by distance from a point and sight of it.
//!
//! A space goes through what a body can reach, the cheapest first, and offers the straight lines that it can stand on.
//! A [`Choice`] scores a few points of each, in seconds, and says how much further it is worth looking.

use std::cell::Cell;

use super::{BodyParams, Going, Plan, Restriction, Route, Space};
use crate::geometry::{Bounds, EPSILON, Interval, Vec2, Vec3};

/// Eyes are at this share of a body's height.
const EYE_LEVEL: f64 = 0.75;
/// A way may come this many metres near to the point, or half as near as it starts if that is more.
const CLEARANCE: f64 = 2.5;
/// The score of any place that falls short, and what each metre of that adds.
const SHORT: f64 = 1e4;
const SHORT_METRE: f64 = 10.0;
/// To have no view is to fall short by this many metres. To be too near is worse, however good the view.
const NO_VIEW: f64 = 4.0;
const TOO_NEAR: f64 = NO_VIEW + 1.0;
/// A way round the point passes it at this many times the clearance.
const DETOUR: f64 = 1.5;
/// A metre of the margin is worth a walk of this many.
const MARGIN_WORTH: f64 = 3.0;
/// Seconds added for a place that another body has taken.
const TAKEN: f64 = 2.0;
/// Metres between two bodies that have different places.
const ELBOW_ROOM: f64 = 0.3;
/// How many points are tried each way along a line, besides the nearest.
const MOST_TRIES: u32 = 5;
/// How often a place is chosen, each time nearer, until the cheapest way to it keeps clear of the point.
const MOST_CHOICES: usize = 3;
/// The directions round a circle in which lines are tried.
const DIRECTIONS: usize = 16;
const TURN: Vec2 = Vec2::new(0.923_879_532_511_286_7, 0.382_683_432_365_089_8);

/// Whether a body with its feet at `from` sees something whose feet are at `point`: low down, or at eye level.
pub(crate) fn has_view(
    sees: impl Fn(Vec3, Vec3) -> bool,
    params: &BodyParams,
    from: Vec3,
    point: Vec3,
) -> bool {
    let eyes = Vec3::Y * (params.height * EYE_LEVEL);
    [eyes, eyes / 4.0].into_iter().any(|above| sees(from + eyes, point + above))
}

/// Unit vectors all round, from the direction of `first`.
pub(crate) fn directions(first: Vec2) -> impl Iterator<Item = Vec2> {
    std::iter::successors(Some(first.normalize_or(Vec2::X)), |&way| Some(TURN.rotate(way))).take(DIRECTIONS)
}

#[derive(Clone, Copy)]
pub(crate) struct PlaceQuery<'a> {
    pub from: Vec3,
    pub point: Vec3,
    pub distances: Interval,
    /// A place that is this many metres inside those distances is preferred.
    pub margin: f64,
    pub needs_sight: bool,
    pub max_cost: f64,
    /// The most nodes of the graph to look from.
    pub most_nodes: usize,
    /// The places of other bodies, in order of x.
    pub taken: &'a [Vec3],
    /// How far it keeps from those, if that is more than its width.
    pub spacing: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub position: Vec3,
    /// About what it costs to get there.
    pub cost: f64,
    /// The metres by which it misses what was asked. Zero if it is all of that.
    pub shortfall: f64,
    /// Where to go first, if the cheapest way there would pass the point.
    pub via: Option<Vec3>,
}

/// A query, and the means to judge a place or a way by it.
pub(crate) struct Judge<'a, F> {
    pub query: PlaceQuery<'a>,
    pub params: &'a BodyParams,
    pub sees: F,
}

impl<F: Fn(Vec3, Vec3) -> bool> Judge<'_, F> {
    pub fn lacks_view(&self, place: Vec3) -> bool {
        self.query.needs_sight && !has_view(&self.sees, self.params, place, self.query.point)
    }

    pub fn miss(&self, place: Vec3, distances: Interval) -> f64 {
        let distance = place.distance(self.query.point);
        (distances.clamp(distance) - distance).abs()
    }

    pub fn shortfall(&self, place: Vec3) -> f64 {
        match self.out_of_range(place) {
            (miss, false) if self.lacks_view(place) => miss + NO_VIEW,
            (miss, _) => miss,
        }
    }

    /// A place's shortfall for its distance alone, and whether it is too near.
    fn out_of_range(&self, place: Vec3) -> (f64, bool) {
        let distances = self.query.distances.grow(EPSILON);
        let is_too_near = place.distance(self.query.point) < distances.low;
        (self.miss(place, distances) + if is_too_near { TOO_NEAR } else { 0.0 }, is_too_near)
    }

    /// How near to the point a way may come.
    fn clearance(&self) -> f64 {
        let half_way = self.query.from.distance(self.query.point) / 2.0;
        Interval::new(0.0, self.query.distances.low).clamp(if half_way > CLEARANCE {
            half_way
        } else {
            CLEARANCE
        })
    }

    /// Whether a straight part of a way keeps clear of the point, leads away from it, or passes it behind a solid.
    pub fn keeps_clear(&self, from: Vec3, to: Vec3) -> bool {
        let point = self.query.point;
        if (point - from).dot(to - from) <= 0.0 {
            return true;
        }
        let nearest = from.lerp(to, nearest_share([from, to], point));
        let gap = nearest.distance(point) / 0.99;
        gap >= self.clearance()
            || gap >= from.distance(point)
            || !has_view(&self.sees, self.params, nearest, point)
    }
}

/// The best place so far.
pub(crate) struct Choice<'a, F> {
    pub judge: Judge<'a, F>,
    within: Option<Bounds>,
    /// The distances less their margin.
    preferred: Interval,
    /// How far apart two bodies with different places are.
    room: f64,
    best: Cell<(f64, Option<Place>)>,
    nodes: Cell<usize>,
}

impl<'a, F: Fn(Vec3, Vec3) -> bool> Choice<'a, F> {
    pub fn new(query: &PlaceQuery<'a>, restriction: &Restriction, params: &'a BodyParams, sees: F) -> Self {
        // Floors are uneven, and a body that is outside its box may stay there.
        let within = restriction
            .within
            .map(|it| Bounds::over(it.footprint(), it.heights().grow(0.5)).hull(Bounds::point(query.from)));
        let judge = Judge { query: *query, params, sees };
        let preferred = query.distances.shrink(query.margin);
        let room = (2.0 * params.half_width + ELBOW_ROOM).max(query.spacing);
        Self { judge, within, preferred, room, best: Cell::new((f64::INFINITY, None)), nodes: Cell::new(0) }
    }

    pub fn best(&self) -> Option<Place> {
        self.best.get().1
    }

    /// Counts a node as looked from, and gives the cost beyond which no better place can be.
    pub fn finish_node(&self) -> f64 {
        self.nodes.set(self.nodes.get() + 1);
        if self.nodes.get() < self.judge.query.most_nodes { self.best.get().0 } else { 0.0 }
    }

    /// A quick test of whether some floor may have a better place than the best. All of it is within `distances` of
    /// the point, and is walked to from `entry`, which it costs `cost` to get to.
    pub fn may_gain(&self, entry: Vec3, cost: f64, distances: Interval) -> bool {
        let wanted = self.judge.query.distances.grow(EPSILON);
        let least = match (distances.low - wanted.high).max(wanted.low - distances.high) {
            miss if miss > 0.0 => SHORT + SHORT_METRE * miss,
            _ => self.judge.miss(entry, wanted) / self.judge.params.run_speed,
        };
        cost + least < self.best.get().0
    }

    /// Offers a line that is walked to straight from `entry`, which it costs `cost` to get to.
    pub fn offer(&self, entry: Vec3, cost: f64, [a, b]: [Vec3; 2]) {
        let Judge { query, params, .. } = &self.judge;
        let nearest = nearest_share([a, b], query.point);
        let farthest = a.distance_squared(query.point).max(b.distance_squared(query.point)).sqrt();
        if !self.may_gain(entry, cost, Interval::new(a.lerp(b, nearest).distance(query.point), farthest)) {
            return;
        }
        let inside = |it: Bounds| {
            let along = |axis: usize| {
                Interval::new(it.min[axis], it.max[axis]).grow(EPSILON).times(a[axis], b[axis] - a[axis])
            };
            (0..3).map(along).fold(Interval::UNIT, Interval::and)
        };
        let left = (query.max_cost - cost) * params.run_speed;
        let all = self.within.map_or(Interval::UNIT, inside).and(shares_within([a, b], entry, left));
        if all.is_empty() {
            return;
        }
        let taken = within_x(query.taken, Interval::between(a.x, b.x).grow(self.room));
        let consider = |share: f64| self.consider(entry, cost, a.lerp(b, share), taken);
        let gap = (self.room + 0.01) / a.distance(b).max(EPSILON);
        let preferred = ring([a, b], query.point, self.preferred);
        for (allowed, preferred) in ring([a, b], query.point, query.distances).into_iter().zip(preferred) {
            let Some(allowed) = allowed.and(all).non_empty() else { continue };
            let near = nearest_share([a, b], entry);
            let first = preferred.and(allowed).non_empty().map_or(allowed.middle(), |it| it.clamp(near));
            if !consider(first) {
                continue;
            }
            for aside in (1..=MOST_TRIES).map(|count| gap * f64::from(count)) {
                for share in
                    [first - aside, first + aside].into_iter().filter(|&share| allowed.contains(share))
                {
                    consider(share);
                }
            }
        }
        if self.best.get().0 >= SHORT {
            [all.low, all.high, all.clamp(nearest)].into_iter().for_each(|share| _ = consider(share));
        }
    }

    /// Says whether the place would have been the best so far, but that it is taken or has no view.
    fn consider(&self, entry: Vec3, cost: f64, position: Vec3, taken: &[Vec3]) -> bool {
        let (Judge { query, params, .. }, best) = (&self.judge, self.best.get().0);
        let cost = cost + entry.distance(position) / params.run_speed;
        let margin = Interval::new(0.0, query.margin).clamp(self.judge.miss(position, self.preferred));
        let score = |shortfall: f64| {
            cost + MARGIN_WORTH * margin / params.run_speed
                + if shortfall > 0.0 { SHORT + SHORT_METRE * shortfall } else { 0.0 }
        };
        let (miss, is_too_near) = self.judge.out_of_range(position);
        if score(miss) >= best {
            return false;
        }
        let is_taken = taken[taken.partition_point(|other| other.x < position.x - self.room)..]
            .iter()
            .take_while(|other| other.x <= position.x + self.room)
            .any(|other| other.distance_squared(position) < self.room * self.room);
        let taken = if is_taken { TAKEN } else { 0.0 };
        if score(miss) + taken >= best {
            return true;
        }
        let lacks_view = !is_too_near && self.judge.lacks_view(position);
        let shortfall = miss + if lacks_view { NO_VIEW } else { 0.0 };
        if score(shortfall) + taken < best && self.judge.keeps_clear(entry, position) {
            self.best.set((score(shortfall) + taken, Some(Place { position, cost, shortfall, via: None })));
        }
        taken > 0.0 || lacks_view
    }
}

/// Those of some points, which are in order of x, that are in a range of it.
fn within_x(points: &[Vec3], x: Interval) -> &[Vec3] {
    let later = &points[points.partition_point(|point| point.x < x.low)..];
    &later[..later.partition_point(|point| point.x <= x.high)]
}

/// The best place that a move, which takes the cheapest way, gets to without passing the point. `route` is working
/// memory.
pub(crate) fn find_place(
    space: &mut impl Space,
    params: &BodyParams,
    mut query: PlaceQuery,
    restriction: &Restriction,
    route: &mut Route,
) -> Option<Place> {
    for _ in 0..MOST_CHOICES {
        let place = space.best_place(&query, restriction)?;
        let is_straight =
            restriction.blocks.is_empty() && space.straight_walk(query.from, place.position) == Going::Even;
        route.clear();
        let is_planned =
            !is_straight && space.plan(query.from, place.position, restriction, route) == Plan::Complete;
        let judge = Judge { query, params, sees: |from, to| space.sees(from, to) };
        if is_straight && judge.keeps_clear(query.from, place.position) {
            return Some(place);
        }
        let mut legs = route.legs().iter().map(|leg| [leg.from, leg.to].map(|end| space.world(end)));
        match legs
            .find(|&[from, to]| !judge.keeps_clear(from, to))
            .or(is_straight.then_some([query.from, place.position]))
        {
            None if is_planned => return Some(Place { cost: route.cost(), ..place }),
            Some(passing) if is_planned || is_straight => {
                if let Some(via) = way_round(space, &judge, passing) {
                    return Some(Place { via: Some(via), ..place });
                }
            }
            _ => {}
        }
        query.max_cost = place.cost / 2.0;
    }
    None
}

/// On a floor with breadth, a point by which a body gets past where a straight part of its way comes too near.
fn way_round(
    space: &impl Space,
    judge: &Judge<impl Fn(Vec3, Vec3) -> bool>,
    [a, b]: [Vec3; 2],
) -> Option<Vec3> {
    let PlaceQuery { from, point, .. } = judge.query;
    let outward =
        (a.lerp(b, nearest_share([a, b], point)) - point).try_normalize().filter(|_| space.has_breadth())?;
    let via = space.world(space.standable(point + outward * DETOUR * judge.clearance())?);
    let is_open =
        |[from, to]: [Vec3; 2]| judge.keeps_clear(from, to) && space.straight_walk(from, to) != Going::Barred;
    (via.distance(from) > ELBOW_ROOM && is_open([from, via]) && judge.keeps_clear(via, b)).then_some(via)
}

/// How far along a line its nearest point to another is.
fn nearest_share([a, b]: [Vec3; 2], point: Vec3) -> f64 {
    Interval::UNIT.clamp((point - a).dot(b - a) / a.distance_squared(b).max(EPSILON * EPSILON))
}

/// The part of an endless line through two points that is within a distance of a third.
fn shares_within([a, b]: [Vec3; 2], center: Vec3, radius: f64) -> Interval {
    let length_squared = a.distance_squared(b).max(EPSILON * EPSILON);
    let middle = (center - a).dot(b - a) / length_squared;
    let spare = radius * radius - a.lerp(b, middle).distance_squared(center);
    if radius < 0.0 || spare < 0.0 {
        Interval::EMPTY
    } else {
        Interval::point(middle).grow((spare / length_squared).sqrt())
    }
}

/// The parts of such a line, before and after it passes a point, whose distance from that is in a range.
fn ring(line: [Vec3; 2], center: Vec3, distances: Interval) -> [Interval; 2] {
    let [hole, all] = [distances.low, distances.high].map(|radius| shares_within(line, center, radius));
    match hole.non_empty() {
        Some(hole) => [Interval::new(all.low, hole.low), Interval::new(hole.high, all.high)],
        None => [all, Interval::EMPTY],
    }
}
