//! Answers questions about a mesh for one profile.

mod closest;
mod escape;
mod frontier;
mod funnel;
mod inspect;
mod lobbies;
mod locate;
mod plan;
mod random;
mod restrict;
mod search;
mod slide;
mod trace;

pub(crate) use inspect::Found;
use locate::Map;
pub(super) use locate::headway;

use super::{Layer, Terrain};
use crate::base::random::Random;
use crate::geometry::{Vec2, Vec3, from_above, lift};
use crate::search::Reached;
use crate::space::{
    BodyParams, Going, Overlay, Plan, Restriction, Roam, Route, Slid, Space, Spot, Support, Surface, Travel,
};

/// The working memory of queries. Once it has grown to fit a level, they allocate nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    frontier: frontier::Frontier,
    /// The gates of the way that a search found.
    gates: Vec<u32>,
    funnel: funnel::Funnel,
    reached: Reached,
    returning: Reached,
    /// The points of the way out of a closed polygon.
    escape: Vec<super::network::Place>,
}

impl Scratch {
    /// Nodes visited since this was last taken.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.frontier.work)
    }
}

/// To plan under a restriction, a view carves it into the layer for a moment, and so must have the layer to itself.
pub(crate) enum Access<'a> {
    Shared(&'a Layer),
    Alone(&'a mut Layer),
}

pub(crate) struct View<'a> {
    /// None before the first commit.
    terrain: Option<&'a Terrain>,
    overlay: &'a Overlay,
    pub params: &'a BodyParams,
    /// None before the first commit, and for a flyer.
    layer: Option<Access<'a>>,
    scratch: &'a mut Scratch,
}

fn map_of<'a>(layer: &'a Option<Access>, params: &'a BodyParams) -> Option<Map<'a>> {
    let layer: &Layer = match layer.as_ref()? {
        Access::Shared(layer) => layer,
        Access::Alone(layer) => layer,
    };
    Some(Map { network: layer.network.as_ref()?, params, snap: layer.snap })
}

impl<'a> View<'a> {
    /// The layer, if there is one, must have been refreshed.
    pub fn new(
        terrain: Option<&'a Terrain>,
        overlay: &'a Overlay,
        params: &'a BodyParams,
        layer: Option<Access<'a>>,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self { terrain, overlay, params, layer, scratch }
    }

    fn flies(&self) -> bool {
        self.params.travel == Travel::Flies
    }

    fn map(&self) -> Option<Map<'_>> {
        map_of(&self.layer, self.params)
    }

    /// The mesh, the open place that a body at `from` sets out from, and memory to work in.
    fn open(&mut self, from: Vec3) -> Option<(Map<'_>, super::network::Place, &mut Scratch)> {
        let map = map_of(&self.layer, self.params)?;
        let start = map.way_out(map.footing(from)?, self.scratch)?;
        Some((map, start, self.scratch))
    }

    /// Whether a path leads to the point that `goal` resolves to. It does not search.
    pub fn can_reach(&mut self, from: Vec3, goal: Vec3) -> bool {
        self.open(from).is_some_and(|(map, start, scratch)| {
            map.standable(goal).is_some_and(|goal| map.leads(start, goal, &mut scratch.reached))
        })
    }

    /// The index of the goal with the cheapest path, and that path's cost.
    pub fn nearest_goal(
        &mut self,
        from: Vec3,
        goals: impl Iterator<Item = (usize, Vec3)>,
        route: &mut Route,
    ) -> Option<(usize, f32)> {
        let (map, start, scratch) = self.open(from)?;
        let rate = f64::from(map.network.passages.least_rate) / map.params.run_speed;
        let mut best: Option<(usize, f64)> = None;
        for (index, goal) in goals.filter_map(|(index, goal)| Some((index, map.standable(goal)?))) {
            let limit = best.map_or(f64::INFINITY, |(_, cost)| cost);
            route.clear();
            if start.at.distance(goal.at) * rate < limit
                && map.leads(start, goal, &mut scratch.reached)
                && map.write_path(start, goal, scratch, route)
            {
                best = Some((index, route.cost())).filter(|&(_, cost)| cost < limit).or(best);
            }
        }
        best.map(|(index, cost)| (index, cost as f32))
    }
}

impl Space for View<'_> {
    fn is_committed(&self) -> bool {
        self.terrain.is_some()
    }

    fn has_breadth(&self) -> bool {
        true
    }

    fn origin(&self, surface: Surface) -> Option<Vec3> {
        (surface == Surface::Fixed).then_some(Vec3::ZERO)
    }

    fn footing(&self, position: Vec3) -> Option<Spot> {
        let map = self.map()?;
        map.footing(position).map(|place| map.spot(place))
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        let map = self.map()?;
        map.standable(point).map(|place| map.spot(place))
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        let map = self.map()?;
        map.beneath(point).map(|place| point.with_y(map.point(place).y))
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        self.straight_walk(a, b) != Going::Barred
    }

    fn straight_walk(&self, from: Vec3, to: Vec3) -> Going {
        let going = |map: Map| Some(map.going(map.footing(from)?, map.footing(to)?));
        self.map().and_then(going).unwrap_or(Going::Barred)
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        let Some(map) = map_of(&self.layer, self.params) else { return false };
        let Some((start, goal)) = map.footing(from).zip(map.standable(goal)) else { return false };
        let is_plain = restrict::allows_walk(restriction, map.point(start), map.point(goal))
            && map.find_straight(start, goal, &mut self.scratch.funnel)
                <= map.network.polygon(start.polygon).factor.min(f32::MAX);
        if is_plain {
            route.clear();
            map.write_walk(start, goal, &self.scratch.funnel, route);
            route.finish(self.params);
        }
        is_plain
    }

    fn floor_extent(&mut self, position: Vec3, line: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        let (map, start, _) = self.open(position)?;
        Some([-line, line].map(|way| map.spot(map.end_of_floor(start, from_above(way), restriction))))
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        route.clear();
        let Some(map) = map_of(&self.layer, self.params) else { return Plan::OffGraph };
        let resolved = map.standable(goal);
        let (plan, aim) =
            (map.plan(from, goal, resolved, self.scratch, route), resolved.map(|place| map.point(place)));
        if restrict::allows(restriction, route) {
            plan
        } else {
            self.plan_within(from, goal, aim, plan, restriction, route)
        }
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        let (map, start, scratch) = self.open(from)?;
        let (end, complete) = map.destination(start, goal, map.standable(goal), &mut scratch.reached);
        Some((map.spot(end), complete))
    }

    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot> {
        if self.flies() {
            let chest = Vec3::Y * (self.params.height / 2.0);
            let darts = random::darts(roam, restriction, random).filter(|_| roam.radius.is_finite());
            let mut points = darts.map(|at: Vec2| lift(at, roam.center.y));
            return points.find(|&point| self.sees(from + chest, point + chest)).map(Spot::fixed);
        }
        let (map, start, scratch) = self.open(from)?;
        map.random_place(start, roam, restriction, scratch, random).map(|place| map.spot(place))
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let flatten = |point: Vec3| {
            if self.terrain.is_some_and(|terrain| terrain.is_flat) { point.with_y(0.0) } else { point }
        };
        !self.overlay.hides(flatten(from), flatten(to))
            && self.terrain.is_none_or(|terrain| terrain.sees(from, to))
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        if self.flies() {
            let (chest, reach) = (position + Vec3::Y * (self.params.height / 2.0), self.params.half_width);
            let is_clear = |way: &Vec3| self.sees(chest, chest + *way + way.normalize_or_zero() * reach);
            let ways =
                [displacement, displacement.with_y(0.0), displacement.with_x(0.0), displacement.with_z(0.0)];
            return Slid {
                position: position + ways.into_iter().find(is_clear).unwrap_or_default(),
                ground: None,
            };
        }
        match self.map().filter(|_| support != Support::SolidsOnly) {
            Some(map) => map.slide(position, displacement, matches!(support, Support::Air | Support::Settle)),
            None => Slid { position: position + displacement, ground: None },
        }
    }

    fn walls_near(&self, position: Vec3, reach: f64, found: &mut impl FnMut(Vec2, f64)) -> f64 {
        self.map().map_or(0.0, |map| map.walls_near(position, reach, found))
    }
}
