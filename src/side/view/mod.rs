//! Answers questions about the side-view space for one profile.

mod climbs;
mod closest;
mod extent;
mod hop;
mod inspect;
mod legs;
mod locate;
mod opening;
mod openings;
mod places;
mod plan;
mod sky;
mod slide;
mod steps;
mod walk;

use std::sync::Arc;

use climbs::Hold;
use locate::Map;
use openings::{Cut, Openings};

use super::{Layer, Terrain};
use crate::base::random::Random;
use crate::geometry::{Bounds, Interval, Vec2, Vec3};
use crate::network::{Reached, Search};
use crate::space::{
    BodyParams, Choice, Leg, Link, Manoeuvre, Opening, Overlay, Place, PlaceQuery, Plan, Restriction, Roam,
    Route, Slid, Space, Spot, Support, Surface, Travel,
};

/// The working memory of queries. Once it has grown to fit a level, they allocate nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The parts of spans that the restriction in force closes.
    cuts: Vec<Cut>,
    tools: Tools,
}

#[derive(Default)]
struct Tools {
    search: Search,
    reached: Reached,
    goals: closest::Goals,
    /// The floor that a search has come to.
    floors: Vec<Cut>,
}

impl Scratch {
    /// Nodes visited since this was last taken.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.tools.search.work)
    }
}

pub(crate) struct View<'a> {
    /// None before the first commit.
    terrain: Option<&'a Terrain>,
    overlay: &'a Overlay,
    pub params: &'a BodyParams,
    /// None before the first commit, and for a flyer.
    map: Option<Map<'a>>,
    scratch: &'a mut Scratch,
}

impl<'a> View<'a> {
    pub fn new(
        terrain: Option<&'a Terrain>,
        overlay: &'a Overlay,
        params: &'a BodyParams,
        layer: Option<&'a Layer>,
        scratch: &'a mut Scratch,
    ) -> Self {
        // The layer's has the crates too.
        let terrain = layer.map(|layer| &layer.bake.terrain).or(terrain);
        Self { terrain, overlay, params, map: layer.map(|layer| Map { layer, overlay }), scratch }
    }

    /// Says whether no solid and no obstacle lies between two points.
    pub fn sight(&self) -> impl Fn(Vec3, Vec3) -> bool + use<'a> {
        let (overlay, terrain) = (self.overlay, self.terrain);
        move |from, to| {
            !overlay.hides(from, to)
                && terrain.is_none_or(|terrain| terrain.sees(from.truncate(), to.truncate()))
        }
    }

    fn flies(&self) -> bool {
        self.params.travel == Travel::Flies
    }

    /// The level as a body at `from` finds it under a restriction, and the place that it is at.
    fn open<'s>(
        &'s mut self,
        from: Vec3,
        restriction: &'s Restriction,
    ) -> Option<(Openings<'s>, &'s mut Tools)> {
        let map = self.map?;
        let start = map.footing(from.truncate())?;
        Some((Openings::new(map, start, restriction, &mut self.scratch.cuts), &mut self.scratch.tools))
    }

    /// Whether a path leads to the point that `goal` resolves to. It does not search.
    pub fn can_reach(&mut self, from: Vec3, goal: Vec3) -> bool {
        match self.goal_hold(goal) {
            Some(hold) => self.floors_by_ladder(hold).any(|floor| self.reaches_floor(from, floor)),
            None => self.reaches_floor(from, goal),
        }
    }

    fn reaches_floor(&mut self, from: Vec3, goal: Vec3) -> bool {
        self.open(from, &Restriction::NONE)
            .is_some_and(|(openings, tools)| openings.reachable(goal.truncate(), tools).is_some())
    }

    fn goal_hold(&self, goal: Vec3) -> Option<Hold> {
        self.map?.goal_hold(goal.truncate())
    }

    fn plan_on_floors(
        &mut self,
        from: Vec2,
        goal: Vec2,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        route.clear();
        let Some((mut openings, tools)) = self.open(from.extend(0.0), restriction) else {
            return Plan::OffGraph;
        };
        openings.step_off_towards(from, goal);
        openings.plan(goal, tools, route)
    }

    /// `hold` is the start, if that is on a ladder.
    fn plan_from(
        &mut self,
        (from, hold): (Vec3, Option<Hold>),
        goal: Vec3,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        let ends = [(from.truncate(), hold), (goal.truncate(), self.goal_hold(goal))];
        route.clear();
        match self.map.filter(|_| ends.iter().any(|(_, hold)| hold.is_some())) {
            Some(map) => self.plan_by_ladder(map, ends, restriction, route),
            None => self.plan_on_floors(ends[0].0, ends[1].0, restriction, route),
        }
    }

    /// The index of the goal with the cheapest path, and that path's cost.
    pub fn nearest_goal(
        &mut self,
        from: Vec3,
        goals: impl Iterator<Item = (usize, Vec3)>,
    ) -> Option<(usize, f32)> {
        let (openings, tools) = self.open(from, &Restriction::NONE)?;
        let mut best: Option<(usize, f32)> = None;
        for (index, goal) in goals {
            let limit = best.map_or(f32::INFINITY, |(_, cost)| cost);
            let goal = openings.reachable(goal.truncate(), tools);
            best =
                goal.and_then(|goal| openings.search(goal, limit, tools)).map(|cost| (index, cost)).or(best);
        }
        best
    }
}

impl Space for View<'_> {
    fn is_committed(&self) -> bool {
        self.terrain.is_some()
    }

    fn has_breadth(&self) -> bool {
        false
    }

    fn origin(&self, surface: Surface) -> Option<Vec3> {
        self.overlay.origin(surface).map(|origin| origin.extend(0.0))
    }

    fn footing(&self, position: Vec3) -> Option<Spot> {
        self.map?.footing(position.truncate()).map(|place| place.spot())
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        let on_a_ladder = self.goal_hold(point).map(|hold| Spot::fixed(hold.feet.extend(0.0)));
        on_a_ladder.or_else(|| self.map?.standable(point.truncate()).map(|place| place.spot()))
    }

    fn surface_near(&self, point: Vec3) -> Surface {
        (self.overlay.platforms.len() > 0)
            .then(|| self.standable(point))
            .flatten()
            .unwrap_or_default()
            .surface
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        let (height, _) = locate::ground_below(self.terrain?, self.overlay, point.truncate(), f64::INFINITY)?;
        Some(point.with_y(height))
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        let joined = |map: Map| Some(map.is_joined(map.footing(a.truncate())?, map.footing(b.truncate())?));
        self.map.and_then(joined).unwrap_or(false)
    }

    fn can_travel(&self, leg: &Leg) -> bool {
        self.map.is_none_or(|map| map.can_travel(leg))
    }

    fn least_cost(&self, from: Bounds, to: Bounds) -> f64 {
        self.map.map_or(0.0, |map| map.layer.links.least_cost(from.flat(), to.flat()))
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        self.goal_hold(goal).is_none()
            && self
                .open(from, restriction)
                .is_some_and(|(openings, _)| openings.plan_walk(goal.truncate(), route))
    }

    fn level_run(&self, point: Vec3) -> Interval {
        self.map.and_then(|map| map.level_run(point.truncate())).unwrap_or(Interval::EMPTY)
    }

    fn floor_extent(&mut self, position: Vec3, _: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        self.open(position, restriction).and_then(|(openings, _)| openings.floor_extent())
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        self.plan_from((from, None), goal, restriction, route)
    }

    fn plan_from_ladder(
        &mut self,
        from: Vec3,
        goal: Vec3,
        restriction: &Restriction,
        route: &mut Route,
    ) -> Plan {
        self.plan_from((from, self.map.and_then(|map| map.hold(from.truncate()))), goal, restriction, route)
    }

    fn is_in_a_solid(&self, position: Vec3, depth: f64) -> bool {
        let body = super::body::outline(self.params)
            .grow(-depth.min(self.params.half_width / 2.0).min(self.params.height / 4.0));
        self.terrain.is_some_and(|terrain| terrain.overlaps(body, position.truncate()))
    }

    fn holds_ladder(&self, position: Vec3) -> bool {
        self.map.is_some_and(|map| map.hold(position.truncate()).is_some())
    }

    fn hop(&self, position: Vec3, way: Vec3) -> Option<Link> {
        self.map?.hop(position.truncate(), way.x.signum())
    }

    fn forecast(&self, spot: Spot, seconds: f64) -> Vec3 {
        self.overlay.forecast(spot, seconds)
    }

    fn opening(&self, leg: &Leg, position: Vec3) -> Opening {
        let opening = |(map, link): (Map, &Arc<Link>)| map.opening(link, leg.shift(), position.truncate());
        self.map.zip(leg.link()).map_or(Opening::Open, opening)
    }

    fn ends_well(&self, link: &Link, manoeuvre: Manoeuvre, position: Vec3, velocity: Vec3) -> bool {
        self.map.is_some_and(|map| map.may_end_well(link, manoeuvre, (position.truncate(), velocity.x)))
    }

    fn laps(&self, surface: Surface) -> f64 {
        self.overlay.platform(surface).map_or(0.0, |platform| platform.laps())
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        let hold = self.goal_hold(goal);
        if let Some(hold) = hold.filter(|_| self.can_reach(from, goal)) {
            return Some((Spot::fixed(hold.feet.extend(0.0)), true));
        }
        let (openings, tools) = self.open(from, &Restriction::NONE)?;
        let (end, complete) = openings.destination(goal.truncate(), tools);
        Some((end.spot(), complete && hold.is_none()))
    }

    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot> {
        if self.flies() {
            return sky::random_point(self.terrain, self.params, from, roam, restriction, random)
                .map(Spot::fixed);
        }
        let (openings, tools) = self.open(from, restriction)?;
        openings.random_place(roam, tools, random).map(|place| place.spot())
    }

    fn best_place(&mut self, query: &PlaceQuery, restriction: &Restriction) -> Option<Place> {
        let choice = Choice::new(query, restriction, self.params, self.sight());
        let (openings, tools) = self.open(query.from, restriction)?;
        openings.offer_places(&choice, tools);
        choice.best()
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.sight()(from, to)
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        let mover = slide::Slider { terrain: self.terrain, map: self.map, params: self.params };
        let (position, ground) = mover.slide(position.truncate(), displacement.truncate(), support);
        Slid { position: position.extend(0.0), ground }
    }
}
