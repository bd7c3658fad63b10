//! Answers questions about the side-view space for one profile.

mod closest;
mod inspect;
mod locate;
mod openings;
mod plan;
mod sky;
mod slide;

use locate::Map;
use openings::Openings;

use super::network::Network;
use super::{Layer, Terrain};
use crate::base::random::Random;
use crate::geometry::{Interval, Vec3};
use crate::search::{Reached, Search, Tree};
use crate::space::{
    BodyParams, Overlay, Plan, Restriction, Roam, Route, Slid, Space, Spot, Support, Surface, Travel,
};

/// The working memory of queries. Once it has grown to fit a level, they allocate nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The parts of spans that the restriction in force closes.
    cuts: Vec<(u32, Interval)>,
    tools: Tools,
}

#[derive(Default)]
struct Tools {
    search: Search,
    shared: Shared,
    reached: Reached,
    returning: Reached,
    /// The edges of the links on the path just found, last first.
    trail: Vec<usize>,
    /// Nodes and districts visited since this was last taken.
    work: usize,
}

/// Lets the searches of one step share their paths, as those of many agents after one target can.
#[derive(Default)]
struct Shared {
    is_on: bool,
    tree: Tree,
    /// The address of the network that the tree is on. It is only ever compared.
    network: usize,
}

impl Shared {
    fn tree_for(&mut self, network: &Network) -> Option<&mut Tree> {
        let address = std::ptr::from_ref(network).addr();
        if std::mem::replace(&mut self.network, address) != address {
            self.tree.clear();
        }
        self.is_on.then_some(&mut self.tree)
    }
}

impl Scratch {
    /// Nothing may be edited while searches are shared.
    pub fn share_searches(&mut self, is_on: bool) {
        self.tools.shared.is_on = is_on;
        self.tools.shared.tree.clear();
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.tools.work)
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
    /// The layer, if there is one, must have been refreshed.
    pub fn new(
        terrain: Option<&'a Terrain>,
        overlay: &'a Overlay,
        params: &'a BodyParams,
        layer: Option<&'a Layer>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let map =
            layer.and_then(|layer| Some(Map { network: layer.network.as_ref()?, overlay, snap: layer.snap }));
        Self { terrain, overlay, params, map, scratch }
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
        self.open(from, &Restriction::NONE).is_some_and(|(openings, tools)| {
            openings.map.standable(goal.truncate()).is_some_and(|goal| openings.reaches(goal, tools))
        })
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
            let goal = openings.map.standable(goal.truncate()).filter(|&goal| openings.reaches(goal, tools));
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
        let map = self.map?;
        map.footing(position.truncate()).map(|place| map.spot(place))
    }

    fn standable(&self, point: Vec3) -> Option<Spot> {
        let map = self.map?;
        map.standable(point.truncate()).map(|place| map.spot(place))
    }

    fn ground_below(&self, point: Vec3) -> Option<Vec3> {
        let (height, _) = locate::ground_below(self.terrain?, self.overlay, point.truncate(), f64::INFINITY)?;
        Some(point.with_y(height))
    }

    fn same_floor(&self, a: Vec3, b: Vec3) -> bool {
        let joined = |map: Map| {
            let (a, b) = (map.footing(a.truncate())?, map.footing(b.truncate())?);
            let between = Interval::between(a.offset, b.offset).shrink(0.05);
            Some(
                a.span == b.span && !map.network.closures(a.span).any(|closed| closed.is_entered_by(between)),
            )
        };
        self.map.and_then(joined).unwrap_or(false)
    }

    fn plan_walk(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> bool {
        self.open(from, restriction).is_some_and(|(openings, _)| openings.plan_walk(goal.truncate(), route))
    }

    fn floor_extent(&mut self, position: Vec3, _: Vec3, restriction: &Restriction) -> Option<[Spot; 2]> {
        self.open(position, restriction).and_then(|(openings, _)| openings.floor_extent())
    }

    fn plan(&mut self, from: Vec3, goal: Vec3, restriction: &Restriction, route: &mut Route) -> Plan {
        route.clear();
        let Some((mut openings, tools)) = self.open(from, restriction) else { return Plan::OffGraph };
        openings.step_off_towards(from.truncate(), goal.truncate());
        openings.plan(goal.truncate(), tools, route)
    }

    fn closest_reachable(&mut self, from: Vec3, goal: Vec3) -> Option<(Spot, bool)> {
        let (openings, tools) = self.open(from, &Restriction::NONE)?;
        let (end, complete) = openings.destination(goal.truncate(), tools);
        Some((openings.map.spot(end), complete))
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
        openings.random_place(roam, tools, random).map(|place| openings.map.spot(place))
    }

    fn sees(&self, from: Vec3, to: Vec3) -> bool {
        !self.overlay.hides(from, to)
            && self.terrain.is_none_or(|terrain| terrain.sees(from.truncate(), to.truncate()))
    }

    fn slide(&self, position: Vec3, displacement: Vec3, support: Support) -> Slid {
        let mover = slide::Slider { terrain: self.terrain, map: self.map, params: self.params };
        let (position, ground) = mover.slide(position.truncate(), displacement.truncate(), support);
        Slid { position: position.extend(0.0), ground }
    }
}
