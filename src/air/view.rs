//! Answers questions about the air for one flyer.

use super::smooth::smooth;
use super::{Layer, box_to_mesh, from_mesh, to_mesh};
use crate::base::random::Random;
use crate::geometry::{Bounds, Interval, Vec2, Vec3};
use crate::space::{
    Block, BodyParams, Choice, Going, Leg, Overlay, Place, PlaceQuery, Plan, Restriction, Roam, Route, Slid,
    Space, Spot, Support, Surface, Way,
};
use crate::{mesh, side};

/// A goal may be on the face of a solid, so it is looked out of from this many metres up.
const EYE: f64 = 0.02;
/// How often the gap between a hidden point and one in sight is halved.
const HALVINGS: usize = 6;

/// The working memory of queries.
#[derive(Default)]
pub(crate) struct Scratch {
    pub mesh: mesh::Scratch,
    blocks: Vec<Block>,
    corners: Vec<Vec3>,
}

pub(crate) struct View<'a> {
    pub params: &'a BodyParams,
    layer: &'a Layer,
    /// For all that does not take a route.
    side: side::View<'a>,
    mesh: mesh::View<'a>,
    blocks: &'a mut Vec<Block>,
    corners: &'a mut Vec<Vec3>,
}

fn on_the_mesh<'a>(restriction: &Restriction, blocks: &'a mut Vec<Block>) -> Restriction<'a> {
    blocks.clear();
    blocks.extend(
        restriction.blocks.iter().filter_map(Block::area).map(|(_, it)| Block::Wall(box_to_mesh(it).into())),
    );
    Restriction { blocks, within: restriction.within.map(box_to_mesh) }
}

fn spot(on_the_mesh: Spot) -> Spot {
    Spot::fixed(from_mesh(on_the_mesh.at))
}

impl<'a> View<'a> {
    pub fn new(
        side: side::View<'a>,
        overlay: &'a Overlay,
        layer: &'a Layer,
        scratch: &'a mut Scratch,
    ) -> Self {
        let Scratch { mesh, blocks, corners } = scratch;
        let mesh = mesh::View::new(Some(&layer.laid_flat), overlay, &layer.walker, Some(&layer.mesh), mesh);
        Self { params: side.params, layer, side, mesh, blocks, corners }
    }

    /// The nearest point of the mesh at which the body fits, and that no solid hides. The mesh has islands inside
    /// large solids, and beyond a thin one it may be nearer than on this side.
    fn resolve(&self, point: Vec3) -> Option<Vec3> {
        let (solids, params) = (&self.layer.solids, self.params);
        let (middle, eye) = (Vec2::Y * params.height / 2.0, point.truncate() + Vec2::Y * EYE);
        let probe = |offset: Vec2| {
            let found = from_mesh(self.mesh.standable(to_mesh(point + offset.extend(0.0)))?.at);
            let body = found.truncate() + middle;
            let is_seen = || solids.sees(eye.move_towards(body, EYE), body) || solids.is_inside_solid(eye);
            (!solids.is_inside_solid(body) && found.distance(point) <= self.layer.snap && is_seen())
                .then_some(found)
        };
        let aside = || {
            let ways = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X];
            let reaches = [params.height.max(params.half_width), self.layer.snap];
            let found = reaches.into_iter().flat_map(|reach| ways.map(|way| way * reach)).filter_map(probe);
            found.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
        };
        let draw_near = |mut found: Vec3| {
            let mut hidden = point;
            for _ in 0..HALVINGS {
                let middle = found.midpoint(hidden);
                match probe((middle - point).truncate()) {
                    Some(nearer) if nearer.distance(point) < found.distance(point) => found = nearer,
                    _ => hidden = middle,
                }
            }
            found
        };
        probe(Vec2::ZERO).or_else(|| aside().map(draw_near)).map(to_mesh)
    }

    /// The same for a goal, which is made for even if it resolves to nothing, and whether it does.
    fn aim(&self, goal: Vec3) -> (Vec3, bool) {
        self.resolve(goal).map_or((to_mesh(goal), false), |resolved| (resolved, true))
    }

    pub fn can_reach(&mut self, from: Vec3, goal: Vec3) -> bool {
        self.resolve(from).zip(self.resolve(goal)).is_some_and(|(from, goal)| self.mesh.can_reach(from, goal))
    }

    /// The index of the goal with the cheapest path, and that path's cost.
    pub fn nearest_goal(
        &mut self,
        from: Vec3,
        goals: impl Iterator<Item = (usize, Vec3)>,
        route: &mut Route,
    ) -> Option<(usize, f32)> {
        let goals = Vec::from_iter(goals.filter_map(|(index, goal)| Some((index, self.resolve(goal)?))));
        self.mesh.nearest_goal(self.resolve(from)?, goals.into_iter(), route)
    }

    /// Turns a route over the mesh into one through the air, at about the same cost.
    fn stand_up(&mut self, route: &mut Route, restriction: &Restriction) {
        self.corners.clear();
        self.corners.extend(
            route
                .legs()
                .first()
                .map(|leg| leg.from.at)
                .into_iter()
                .chain(route.legs().iter().map(|leg| leg.to.at)),
        );
        let length: f64 = self.corners.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let (price, mut last) = (if length > 0.0 { route.cost() / length } else { 0.0 }, None);
        route.clear();
        let is_free = |from: Vec3, to: Vec3| {
            let [a, b] = [from, to].map(from_mesh);
            let is_allowed = restriction.within.is_none_or(|within| within.overlaps(Bounds::point(b)))
                && !restriction.blocks.iter().filter_map(Block::area).any(|(_, block)| block.meets(a, b));
            is_allowed
                && self.mesh.standable(to).is_some_and(|found| found.at.distance(to) < 1e-6)
                && self.mesh.straight_walk(from, to) == Going::Even
        };
        if !self.corners.is_empty() {
            smooth(self.corners, is_free, |point| {
                if let Some(from) = last.replace(point) {
                    let [a, b] = [from, point].map(|end| Spot::fixed(from_mesh(end)));
                    route.push(a, b, Way::Fly, price * from.distance(point));
                }
            });
        }
        route.finish(self.params);
    }
}

impl Space for View<'_> {
    fn is_committed(&self) -> bool {
        true
    }

    fn has_breadth(&self) -> bool {
        false
    }

    fn origin(&self, surface: Surface) -> Option<Vec3> {
        self.side.origin(surface)
    }

    fn footing(&self, _: Vec3) -> Option<Spot> {
        None
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        self.resolve(point).map(|point| Spot::fixed(from_mesh(point)))
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        self.side.ground_below(point)
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        self.straight_walk(a, b) != Going::Barred
    }

    fn straight_walk(&self, from: Vec3, to: Vec3) -> Going {
        self.resolve(from)
            .zip(self.resolve(to))
            .map_or(Going::Barred, |(from, to)| self.mesh.straight_walk(from, to))
    }

    fn can_travel(&self, leg: &Leg) -> bool {
        let [from, to] = [leg.from, leg.to].map(|end| Spot::fixed(to_mesh(end.at)));
        self.mesh.can_travel(&Leg::new(from, to, Way::Tread(Interval::point(0.0)), leg.cost))
    }

    fn least_cost(&self, from: Bounds, to: Bounds) -> f64 {
        self.mesh.least_cost(box_to_mesh(from), box_to_mesh(to))
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        let Some((from, goal)) = self.resolve(from).zip(self.resolve(goal)) else { return false };
        let is_plain = self.mesh.plan_walk(from, goal, &on_the_mesh(restriction, self.blocks), route);
        if is_plain {
            self.stand_up(route, restriction);
        }
        is_plain
    }

    fn floor_extent(&mut self, position: Vec3, line: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        let from = self.resolve(position)?;
        Some(self.mesh.floor_extent(from, to_mesh(line), &on_the_mesh(restriction, self.blocks))?.map(spot))
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        route.clear();
        let (Some(from), (goal, is_resolved)) = (self.resolve(from), self.aim(goal)) else {
            return Plan::OffGraph;
        };
        let plan = self.mesh.plan(from, goal, &on_the_mesh(restriction, self.blocks), route);
        self.stand_up(route, restriction);
        if is_resolved || plan == Plan::OffGraph { plan } else { Plan::Partial }
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        let (from, (goal, is_resolved)) = (self.resolve(from)?, self.aim(goal));
        self.mesh.closest_reachable(from, goal).map(|(end, is_goal)| (spot(end), is_goal && is_resolved))
    }

    fn random_point(
        &mut self,
        from: Vec3,
        roam: Roam,
        restriction: &Restriction,
        random: &mut Random,
    ) -> Option<Spot> {
        let (from, roam) = (self.resolve(from)?, Roam { center: to_mesh(roam.center), ..roam });
        self.mesh.random_point(from, roam, &on_the_mesh(restriction, self.blocks), random).map(spot)
    }

    fn best_place(&mut self, query: &PlaceQuery, restriction: &Restriction) -> Option<Place> {
        let choice = Choice::new(query, restriction, self.params, self.side.sight());
        self.mesh.offer_places([self.resolve(query.from)?, to_mesh(query.point)], &choice, from_mesh);
        choice.best()
    }

    fn is_in_a_solid(&self, position: Vec3, depth: f64) -> bool {
        self.side.is_in_a_solid(position, depth)
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        self.side.sees(from, to)
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        self.side.slide(position, displacement, support)
    }
}
