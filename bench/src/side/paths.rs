//! Side-view path queries beside the `pathfinding` crate's A*.

use surefoot::ffi::SurefootPathKind;
use surefoot::{GraphOptions, LinkKind, LinkOptions, Point};

use super::castle::{self, Castle};
use super::peer::Peer;
use crate::measure::{Figures, Random, Result, Scale, US, distance, race, require, timed};
use crate::ours::Ours;

struct Scene {
    ours: Ours,
    peer: Peer,
    random: Random,
    scale: Scale,
}

pub fn measure(scale: Scale, figures: &mut Figures) -> Result {
    let castle = Castle::new(scale.pick(castle::LARGE, (120, 8)));
    let (ours, bake) = timed(|| castle.bake(GraphOptions::default()));
    let ours = ours?;
    let (links, spans) = ours.with(|graph| Ok((graph.links(ours.profile)?, graph.spans(ours.profile)?)))?;
    let peer = Peer::new(&links, castle::profile().run_speed);
    figures.add("side_spans", spans.last().map_or(0, |part| part.span + 1).into());
    figures.add("side_links", links.len() as f64);
    figures.add("side_nodes", peer.points.len() as f64);

    let mut scene = Scene { ours, peer, random: Random(2), scale };
    let (times, trips) = scene.paths()?;
    let speedup = figures.compare("side_path", US, times);
    figures.add("side_path_speedup", speedup);
    let speedup = figures.compare("side_unreachable", US, scene.unreachable_goals(&castle.vaults)?);
    figures.add("side_unreachable_speedup", speedup);

    // The peer is spared the link. Our time includes the work that the link puts off.
    let teleport = LinkOptions { kind: LinkKind::Teleport, ..Default::default() };
    let link = scene.ours.with(|graph| graph.create_link(&teleport, &trips[0]))?;
    let (_, seconds) = timed(|| trips.iter().for_each(|&[from, to]| _ = scene.ours.path(from, to)));
    figures.add("side_path_after_link_speedup", times[1] * trips.len() as f64 / seconds);
    scene.ours.with(|graph| graph.destroy_link(link))?;

    scene.ours.with(|graph| graph.add_box(None, [20.0, 1.0, 0.0], [21.0, 2.0, 0.0]))?;
    let (result, rebake) = timed(|| scene.ours.commit());
    figures.add("side_bake_ms", bake * 1e3);
    figures.add("side_rebake_ms", rebake * 1e3);
    figures.add(
        "side_bake_two_thread_speedup",
        bake / timed(|| castle.bake(GraphOptions { threads: 2, ..Default::default() })).1,
    );
    result
}

impl Scene {
    /// A node at which a body may stop, so that both sides are asked for exactly the same point.
    fn node(&mut self) -> Result<(u32, Point)> {
        loop {
            let node = self.random.below(self.peer.points.len());
            let point = self.peer.points[node];
            if self.ours.with(|graph| graph.standable_point(self.ours.profile, point))? == Some(point) {
                return Ok((node as u32, point));
            }
        }
    }

    /// The two times, and the trips.
    fn paths(&mut self) -> Result<([f64; 2], Vec<[Point; 2]>)> {
        let mut trips = Vec::new();
        while trips.len() < self.scale.pick(400, 50) {
            let trip @ ((from_node, from), (to_node, to)) = (self.node()?, self.node()?);
            if self.ours.with(|graph| graph.can_reach(self.ours.profile, from, to))? {
                let (ours, theirs) =
                    (self.ours.path(from, to).0.cost, self.peer.path_cost(from_node, to_node));
                let is_right = theirs.is_some_and(|cost| (cost - ours).abs() <= 0.01 + 2e-4 * cost);
                require(is_right, || {
                    format!("from {from:?} to {to:?} our path costs {ours} and the peer's {theirs:?}")
                })?;
                trips.push(trip);
            }
        }
        let Self { ours, peer, scale, .. } = self;
        let times = race(
            scale.pick(3, 1),
            &trips,
            |(from, to)| _ = ours.path(from.1, to.1),
            |(from, to)| _ = std::hint::black_box(peer.path_cost(from.0, to.0)),
        )?;
        Ok((times, trips.iter().map(|(from, to)| [from.1, to.1]).collect()))
    }

    fn unreachable_goals(&mut self, vaults: &[Point]) -> Result<[f64; 2]> {
        let mut trips = Vec::new();
        for _ in 0..self.scale.pick(100, 20) {
            // No two goals are the same, so that nothing that was found for one serves another.
            let [x, y, z] = vaults[self.random.below(vaults.len())];
            let trip @ ((node, from), goal) = (self.node()?, [x + self.random.between(-0.2, 0.2), y, z]);
            let ((path, points), least) = (self.ours.path(from, goal), self.peer.closest(node, goal));
            let miss = points.last().map_or(f32::INFINITY, |end| distance(end.position.into(), goal));
            // The peer's nodes include take-offs where a body may not stop, up to half its width out.
            let is_right =
                path.kind == SurefootPathKind::Partial && miss <= least + castle::profile().width / 2.0;
            require(is_right, || {
                format!("from {from:?} our path ends {miss} from {goal:?}, and the peer's {least}")
            })?;
            trips.push(trip);
        }
        let Self { ours, peer, scale, .. } = self;
        race(
            scale.pick(3, 1),
            &trips,
            |&(from, goal)| _ = ours.path(from.1, goal),
            |&(from, goal)| _ = std::hint::black_box(peer.closest(from.0, goal)),
        )
    }
}
