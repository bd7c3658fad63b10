//! The `pathfinding` crate's A*, on the same nodes, edges and costs as ours.

use std::collections::BTreeMap;

use pathfinding::directed::astar::astar;
use surefoot::{BakedLink, Point};

/// The crate needs costs that are ordered, so they are in microseconds.
const TICKS: f32 = 1e6;

pub struct Peer {
    pub points: Vec<Point>,
    edges: Vec<Vec<(u32, u32)>>,
    /// The least that any edge costs for a metre across, a metre up and a metre down.
    paces: [f32; 3],
}

impl Peer {
    /// All floors must be level, so that the length of a walk is a difference in x.
    pub fn new(links: &[BakedLink], run_speed: f32) -> Self {
        let ends = |link: &BakedLink| {
            [
                (link.from_floor.expect("spans are never closed"), link.points[0]),
                (link.to_floor.expect("spans are never closed"), link.points[link.points.len() - 1]),
            ]
        };
        let key = |(span, point): (u32, Point)| (span, (point[0] * 1e4).round() as i64);
        let nodes: BTreeMap<_, _> = links.iter().flat_map(ends).map(|end| (key(end), end.1)).collect();
        let (keys, points): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
        let mut peer = Self { edges: vec![Vec::new(); points.len()], points, paces: [f32::INFINITY; 3] };
        for link in links {
            let [from, to] = ends(link).map(|end| keys.partition_point(|&other| other < key(end)));
            peer.connect(from, to, link.cost);
        }
        for node in (1..keys.len()).filter(|&node| keys[node - 1].0 == keys[node].0) {
            let cost = (peer.points[node][0] - peer.points[node - 1][0]) / run_speed;
            peer.connect(node - 1, node, cost);
            peer.connect(node, node - 1, cost);
        }
        peer
    }

    fn connect(&mut self, from: usize, to: usize, cost: f32) {
        self.edges[from].push((to as u32, (cost * TICKS).round() as u32));
        for (pace, distance) in self.paces.iter_mut().zip(distances(self.points[from], self.points[to])) {
            if distance > 0.1 {
                *pace = pace.min(cost / distance);
            }
        }
    }

    /// The best simple bound: the slowest of getting across, up and down, each at its fastest.
    fn estimate(&self, node: u32, goal: Point) -> u32 {
        let times = distances(self.points[node as usize], goal)
            .into_iter()
            .zip(self.paces)
            .map(|(distance, pace)| distance * pace);
        (times.fold(0.0, f32::max) * TICKS) as u32
    }

    /// It is handed both nodes, and so is spared finding them.
    pub fn path_cost(&self, from: u32, to: u32) -> Option<f32> {
        let goal = self.points[to as usize];
        let found = astar(
            &from,
            |&node| self.edges[node as usize].iter().copied(),
            |&node| self.estimate(node, goal),
            |&node| node == to,
        );
        found.map(|(_, cost)| cost as f32 / TICKS)
    }

    /// Searches for a goal that is not there, and gives the distance from it of the closest node. It is
    /// spared writing out the path to that node.
    pub fn closest(&self, from: u32, goal: Point) -> f32 {
        let mut least = f32::INFINITY;
        let note = |&node: &u32| {
            let [x, y, _] = self.points[node as usize];
            least = least.min((x - goal[0]).powi(2) + (y - goal[1]).powi(2));
            false
        };
        _ = astar(
            &from,
            |&node| self.edges[node as usize].iter().copied(),
            |&node| self.estimate(node, goal),
            note,
        );
        least.sqrt()
    }
}

fn distances(from: Point, to: Point) -> [f32; 3] {
    [(to[0] - from[0]).abs(), to[1] - from[1], from[1] - to[1]]
}
