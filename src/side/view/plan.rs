//! Searches for a path, and writes it as a route.

use super::Tools;
use super::openings::Openings;
use crate::geometry::{EPSILON, Interval, Vec2, Vec3};
use crate::search::Direction;
use crate::side::network::Passage;
use crate::side::span::{Place, Segment};
use crate::space::{Plan, Route, Spot, Way};

/// What a plan costs besides its search, in nodes.
const PLAN_OVERHEAD: usize = 20;

impl Openings<'_> {
    pub fn plan(&self, goal: Vec2, tools: &mut Tools, route: &mut Route) -> Plan {
        tools.work += PLAN_OVERHEAD;
        let (mut end, complete) = self.destination(goal, tools);
        let mut plan = if complete { Plan::Complete } else { Plan::Partial };
        if self.search(end, f32::INFINITY, tools).is_none() {
            // Labels know nothing of a restriction. This search has now seen all that it leaves open.
            end = self.closest_settled(goal, tools);
            plan = if complete { Plan::Restricted } else { Plan::Partial };
            self.search(end, f32::INFINITY, tools);
        }
        self.write_route(end, &tools.trail, route);
        plan
    }

    pub fn plan_walk(&self, goal: Vec2, route: &mut Route) -> bool {
        let end = self.map.standable(goal).filter(|&end| self.walks_to(end));
        end.inspect(|&end| self.write_route(end, &[], route)).is_some()
    }

    /// Where the labels say that a path towards a goal ends, and whether that is the goal.
    pub fn destination(&self, goal: Vec2, tools: &mut Tools) -> (Place, bool) {
        match self.map.standable(goal) {
            Some(place) if self.reaches(place, tools) => (place, true),
            _ => (self.closest(goal, tools), false),
        }
    }

    /// Whether the labels connect the start to a place.
    pub fn reaches(&self, place: Place, tools: &mut Tools) -> bool {
        let (open, labels) = (self.unrestricted(), &self.map.network.districts.labels);
        let ends = open.terminals(place);
        let is_at_end = |district| ends.nodes().any(|node| labels.component(node) == district);
        open.walks_to(place) || self.spread(Direction::Forward, tools, is_at_end)
    }

    /// Gathers the districts that the start is connected to, until one is `wanted`.
    pub fn spread(&self, direction: Direction, tools: &mut Tools, wanted: impl Fn(u32) -> bool) -> bool {
        let network = self.map.network;
        let reached = match direction {
            Direction::Forward => &mut tools.reached,
            Direction::Backward => &mut tools.returning,
        };
        let seeds = self.unrestricted().terminals(self.exit);
        let found =
            network.districts.labels.spread(&network.graph, seeds.nodes(), direction, reached, wanted);
        tools.work += reached.list().len();
        found
    }

    /// The cost of the cheapest path to a place, if that is under `limit`. It leaves the path in `tools`.
    pub fn search(&self, end: Place, limit: f32, tools: &mut Tools) -> Option<f32> {
        let network = self.map.network;
        let walk =
            self.walks_to(end).then(|| network.walk_cost(self.exit, end.offset)).filter(|&cost| cost < limit);
        let (sources, targets) = (self.terminals(self.exit), self.terminals(end));
        let goal = network.landmarks.goal(targets.list());
        let goal_x = network.span(end.span).point(end.offset).x as f32;
        let aimless = targets.list().is_empty();
        let estimate = |node: u32| {
            let across = (network.node_xs[node as usize] - goal_x).abs() * network.least_pace;
            if aimless { across } else { network.landmarks.bound(node, &goal).max(across) }
        };
        let (graph, limit) = (&network.graph, walk.unwrap_or(limit));
        let Tools { search, shared, trail, work, .. } = tools;
        let mut tree = shared.tree_for(network).filter(|_| self.restriction.is_none());
        tree.iter_mut().for_each(|tree| tree.aim(network.nodes.len(), targets.list()));
        let ends = (targets.list(), tree.as_deref());
        let found = if self.restriction.is_none() {
            search.run(graph, sources.list(), ends, limit, estimate, |_, _| true)
        } else {
            search.run(graph, sources.list(), ends, limit, estimate, |node, edge| self.allows(node, edge))
        };
        trail.clear();
        trail.reserve(network.nodes.len());
        let is_passage = |&edge: &usize| network.passage(edge).is_some();
        match (found, tree) {
            (Some(last), Some(tree)) => {
                trail.extend(search.graft(graph, last, tree).filter(is_passage));
                trail.reverse();
            }
            (Some(last), None) => trail.extend(search.edges_back_from(graph, last.node).filter(is_passage)),
            (None, _) => {}
        }
        *work += search.settled().len() + trail.len();
        found.map(|last| last.cost).or(walk)
    }

    fn write_route(&self, end: Place, trail: &[usize], route: &mut Route) {
        let network = self.map.network;
        route.clear();
        let mut here = self.start;
        for passage in trail.iter().rev().filter_map(|&edge| network.passage(edge)) {
            let [from, to] = self.ends_of(passage, here);
            self.write_walk(here, from.offset, route);
            if let Some(link) = &passage.link {
                let cost = network.graph.edges[passage.edge as usize].cost;
                let shift = Vec3::X * (from.offset - network.nodes[passage.from as usize].offset);
                let [start, end] = link.spots().map(|spot| spot.shift(shift));
                route.push(start, end, Way::Link(link.clone()), cost.into());
            }
            here = to;
        }
        self.write_walk(here, end.offset, route);
        route.finish(&network.bake.params);
    }

    /// Where to cross a passage. One with a slide range slides as near as it can to where the body already is.
    fn ends_of(&self, passage: &Passage, here: Place) -> [Place; 2] {
        let ends = [passage.from, passage.to].map(|node| self.map.network.nodes[node as usize]);
        match &passage.link {
            Some(link) if passage.zones.is_empty() && self.restriction.is_none() => {
                let shift = Interval::new(link.slide_range[0].x, link.slide_range[1].x)
                    .clamp(here.offset - ends[0].offset);
                ends.map(|end| Place { offset: end.offset + shift, ..end })
            }
            _ => ends,
        }
    }

    fn write_walk(&self, from: Place, to: f64, route: &mut Route) {
        let network = self.map.network;
        let span = network.span(from.span);
        let write = |segment: &Segment| {
            let [a, b] = [from.offset, to].map(|offset| segment.offsets.clamp(offset));
            let spot = |offset| Spot { surface: span.surface, at: segment.point(offset).extend(0.0) };
            let cost = f64::from(network.walk_cost(Place { offset: a, ..from }, b));
            // Only the way out of something that has closed on the body can cost without limit.
            let cost = if cost.is_finite() { cost } else { (a - b).abs() / network.bake.params.run_speed };
            let way = Way::Walk { normal: segment.normal().extend(0.0), underpass: segment.underpass };
            route.push(spot(a), spot(b), way, cost);
        };
        let segments = span.segments_over(Interval::between(from.offset, to).shrink(EPSILON)).iter();
        if from.offset <= to { segments.for_each(write) } else { segments.rev().for_each(write) }
    }
}
