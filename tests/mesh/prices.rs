//! What paths cost among areas, against Dijkstra's algorithm on a fine grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use surefoot::*;

use crate::support::*;

/// The level's squares along each side, and their width. It lies across four tiles.
const SIDE: usize = 160;
const SQUARE: f32 = 0.25;
const CORNER: f32 = -17.0;
/// The library grows each box by this many metres.
const MARGIN: f32 = 0.002;
/// A step on the grid goes up to this many squares along each axis, so that its 48 directions err by under 1%.
const STRIDE: i32 = 4;

/// A turned box, and what a metre in it costs.
struct Patch {
    center: [f32; 2],
    half: [f32; 2],
    /// The sine and the cosine of its yaw.
    turn: (f32, f32),
    factor: f32,
}

struct Field {
    ground: f32,
    patches: Vec<Patch>,
}

impl Field {
    /// With roads, mud and walls.
    fn random(seed: u64) -> (Self, Graph, ProfileId) {
        let (mut random, end) = (Random(seed), CORNER + SIDE as f32 * SQUARE);
        let graph = floors(&[[[CORNER, end]; 2]]);
        let mut profile = ProfileOptions { width: 0.0, run_speed: 1.0, ..person() };
        let factors = [[1.0, 1.5, 3.0, 10.0], [5.0, 1.0, 2.0, 20.0], [2.0, 1.0, 1.2, 4.0]][seed as usize % 3];
        profile.area_costs[..4].copy_from_slice(&factors);
        let mut patches = Vec::new();
        for index in 0..12 {
            let center = [(); 2].map(|()| random.between(CORNER, end));
            let half = [random.between(1.0, 12.0), random.between(0.6, 4.0)];
            let yaw = random.between(-60.0, 180.0).max(0.0);
            let (min, max) = (
                at(center[0] - half[0], center[1] - half[1]),
                [center[0] + half[0], 1.0, center[1] + half[1]],
            );
            let kind = index % 4;
            if kind == 0 {
                graph.create_obstacle(&ObstacleOptions { min, max, yaw, ..Default::default() }).unwrap();
            } else {
                graph
                    .create_area(&AreaOptions { min, max, yaw, kind: kind as _, ..Default::default() })
                    .unwrap();
            }
            let factor = if kind == 0 { f32::INFINITY } else { factors[kind] };
            patches.push(Patch { center, half, turn: yaw.to_radians().sin_cos(), factor });
        }
        let profile = graph.create_profile(&profile).unwrap();
        (Self { ground: factors[0], patches }, graph, profile)
    }

    /// What a straight walk costs, exactly.
    fn cost(&self, from: Point, to: Point, scratch: &mut Vec<(f32, f32, f32)>) -> f32 {
        scratch.clear();
        for Patch { center, half, turn: (sine, cosine), factor } in &self.patches {
            let [a, b] = [from, to]
                .map(|it| [it[0] - center[0], it[2] - center[1]])
                .map(|[x, z]| [x * cosine - z * sine, x * sine + z * cosine]);
            let (enters, leaves) = (0..2).fold((0.0_f32, 1.0_f32), |(enters, leaves), axis| {
                let [low, high] = [-1.0, 1.0].map(|side| {
                    (side * (half[axis] + if factor.is_finite() { MARGIN } else { 0.0 }) - a[axis])
                        / (b[axis] - a[axis])
                });
                (enters.max(low.min(high)), leaves.min(low.max(high)))
            });
            scratch.extend((enters < leaves).then_some((enters, leaves, *factor)));
        }
        let (mut done, mut total) = (0.0, 0.0);
        while done < 1.0 {
            let next = scratch.iter().flat_map(|it| [it.0, it.1]).filter(|&it| it > done).fold(1.0, f32::min);
            let inside = scratch.iter().filter(|it| it.0 <= done && done < it.1);
            total += (next - done) * inside.map(|it| it.2).reduce(f32::max).unwrap_or(self.ground);
            done = next;
        }
        total * distance(from, to)
    }

    /// The same for a walk that may run along an edge: the least within a millimetre to either side.
    fn cost_beside(&self, from: Point, to: Point) -> f32 {
        let aside = [from[2] - to[2], to[0] - from[0]].map(|it| 0.001 * it / distance(from, to).max(1e-6));
        let shifted = |[x, _, z]: Point, side: f32| at(x + side * aside[0], z + side * aside[1]);
        let costs =
            [-1.0, 0.0, 1.0].map(|side| self.cost(shifted(from, side), shifted(to, side), &mut Vec::new()));
        costs.into_iter().fold(f32::INFINITY, f32::min)
    }

    /// The cost from one point of the grid to each.
    fn optimum(&self, start: usize) -> Vec<f32> {
        let strides = (-STRIDE..=STRIDE).flat_map(|x| (-STRIDE..=STRIDE).map(move |z| [x, z]));
        let strides =
            Vec::from_iter(strides.filter(|[x, z]| (2..=STRIDE).all(|it| x % it != 0 || z % it != 0)));
        let (mut costs, mut queue) =
            (vec![f32::INFINITY; SIDE * SIDE], BinaryHeap::from([Reverse((0, start))]));
        let (mut scratch, least) =
            (Vec::new(), self.patches.iter().map(|it| it.factor).fold(self.ground, f32::min));
        costs[start] = 0.0;
        while let Some(Reverse((bits, node))) = queue.pop() {
            for [x, z] in strides.iter().filter(|_| bits == costs[node].to_bits()).collect::<Vec<_>>() {
                let [x, z] = [(node % SIDE) as i32 + x, (node / SIDE) as i32 + z].map(|it| it as usize);
                let next = z.wrapping_mul(SIDE).wrapping_add(x);
                if x < SIDE
                    && z < SIDE
                    && costs[node] + least * distance(point(node), point(next)) < costs[next]
                {
                    let cost = costs[node] + self.cost(point(node), point(next), &mut scratch);
                    if cost < costs[next] {
                        costs[next] = cost;
                        queue.push(Reverse((cost.to_bits(), next)));
                    }
                }
            }
        }
        costs
    }
}

fn point(node: usize) -> Point {
    at(CORNER + SQUARE * ((node % SIDE) as f32 + 0.5), CORNER + SQUARE * ((node / SIDE) as f32 + 0.5))
}

#[test]
fn paths_among_areas_cost_within_a_hundredth_of_the_optimum_and_none_a_tenth_more() {
    let mut ratios = Vec::new();
    for seed in 0..18 * std::env::var("SUREFOOT_SEEDS").map_or(1, |times| times.parse().unwrap()) {
        let ((field, graph, profile), mut random) = (Field::random(seed), Random(seed + 1000));
        let mut node = || random.between(0.0, (SIDE * SIDE) as f32) as usize;
        let is_open = |&node: &usize| field.cost(point(node), point(node ^ 1), &mut Vec::new()).is_finite();
        let start = std::iter::repeat_with(&mut node).find(is_open).unwrap();
        let best = field.optimum(start);
        for goal in (0..200).map(|_| node()).filter(|&goal| best[goal].is_finite() && goal != start) {
            for [from, to] in [[start, goal], [goal, start]].map(|ends| ends.map(point)) {
                let path = path(&graph, profile, from, to);
                let legs = path.points.windows(2);
                let cost: f32 = legs.map(|it| field.cost_beside(it[0].position, it[1].position)).sum();
                assert!(path.kind == PathKind::Complete, "seed {seed}: {path:?}");
                assert!(
                    (path.cost - cost).abs() < 0.1 + 0.01 * cost,
                    "seed {seed}: it costs {cost}: {path:?}"
                );
                ratios.push((cost / best[goal], seed, from, to));
            }
        }
    }
    ratios.sort_by(|a, b| b.0.total_cmp(&a.0));
    // The grid's own error must not make up for ours.
    let mean = ratios.iter().map(|it| it.0.max(1.0)).sum::<f32>() / ratios.len() as f32;
    println!("{} paths cost {mean} of the optimum, and at worst {:?}", ratios.len(), &ratios[..3]);
    assert!(mean <= 1.01 && ratios[0].0 <= 1.1);
}

#[test]
fn a_bend_stays_inside_the_box_that_an_agent_is_confined_to() {
    let graph = floors(&[[[1.0, 30.0]; 2]]);
    graph
        .create_area(&AreaOptions {
            min: at(10.0, 0.0),
            max: [20.0, 1.0, 31.0],
            kind: 1,
            ..Default::default()
        })
        .unwrap();
    graph
        .create_area(&AreaOptions { min: at(0.0, 2.0), max: [9.0, 1.0, 4.0], kind: 2, ..Default::default() })
        .unwrap();
    let mut profile = person();
    profile.area_costs[..3].copy_from_slice(&[5.0, 20.0, 1.0]);
    let mut game = Game::new(graph, &profile, &[at(2.0, 6.0)]);
    game.graph.confine(game.agent(0), Some(([0.0, -1.0, 5.5], [30.0, 1.0, 9.0]))).unwrap();
    game.go(0, at(28.0, 8.0));
    game.assert_ends(Outcome::Arrived, at(28.0, 8.0), 0.05);
    assert!(game.trail.iter().all(|point| (5.45..9.05).contains(&point[2])));
}

#[test]
fn a_chaser_keeps_to_the_road() {
    let graph = floors(&[[[1.0, 60.0]; 2]]);
    graph
        .create_area(&AreaOptions { min: at(0.0, 2.0), max: [61.0, 1.0, 4.0], kind: 1, ..Default::default() })
        .unwrap();
    let mut profile = person();
    profile.area_costs[0] = 5.0;
    let mut game = Game::new(graph, &profile, &[at(5.0, 8.0)]);
    game.play_with(6.0, |game| game.go(0, at(50.0 + game.time / 2.0, 8.0)));
    assert!(game.position()[2] < 4.6, "{:?}", game.position());
}
