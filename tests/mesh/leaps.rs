//! Generated jumps, against a search by brute force that knows only the boxes and the profile.

use std::collections::BTreeSet;

use surefoot::*;

use crate::support::*;

const RADIUS: f32 = 0.5;

fn jumper() -> ProfileOptions {
    ProfileOptions { jump_height: 1.6, run_speed: 5.0, ..person() }
}

/// Boxes, and how the whole level is turned and then shifted.
struct Yard {
    blocks: Vec<Block>,
    yaw: f32,
    shift: Point,
}

impl Yard {
    /// Piers, crates and towers over a void, with posts, railings and beams among them. The first `FLOORS` are floors.
    fn random(seed: u64) -> Self {
        let (mut random, mut blocks) = (Random(seed), Vec::new());
        for lot in 0..Self::FLOORS {
            let [x, z] = [lot % 3, lot / 3].map(|it| 6.0 * it as f32).map(|low| {
                let (size, share) = (random.between(2.0, 5.6), random.between(0.0, 1.0));
                [low + share * (5.6 - size), low + share * (5.6 - size) + size]
            });
            blocks.push([[x[0], -4.0, z[0]], [x[1], random.between(-1.5, 2.5).max(0.0), z[1]]]);
        }
        for index in 0..12 {
            // Each stands between two rows of lots.
            let (line, along) = (5.8 + 6.0 * (index % 2) as f32, random.between(0.0, 17.0));
            let (length, low, high) = [
                (0.1, -4.0, 9.0),
                (3.0, -4.0, random.between(0.3, 2.0)),
                (3.0, random.between(2.5, 4.0), 9.0),
            ][index % 3];
            let [min, max] = [[line - 0.05, low, along], [line + 0.05, high, along + length]];
            blocks.push(if index < 6 { [min, max] } else { [min, max].map(|[x, y, z]| [z, y, x]) });
        }
        Self { blocks, yaw: 0.0, shift: [0.0; 3] }
    }

    const FLOORS: usize = 9;

    fn outward(&self, [x, y, z]: Point) -> Point {
        let (sine, cosine) = self.yaw.to_radians().sin_cos();
        [x * cosine + z * sine + self.shift[0], y, z * cosine - x * sine + self.shift[2]]
    }

    fn inward(&self, [x, y, z]: Point) -> Point {
        let ((sine, cosine), x, z) = (self.yaw.to_radians().sin_cos(), x - self.shift[0], z - self.shift[2]);
        [x * cosine - z * sine, y, z * cosine + x * sine]
    }

    /// As solids, or as triangles.
    fn graph(&self, is_hollow: bool) -> Graph {
        let graph = empty(GraphKind::Mesh);
        for &[min, max] in &self.blocks {
            let middle = self.outward([0, 1, 2].map(|axis| (min[axis] + max[axis]) / 2.0));
            if is_hollow {
                let corners = [0, 1, 2, 3, 4, 5, 6, 7]
                    .map(|it: usize| self.outward([0, 1, 2].map(|axis| [min, max][it >> axis & 1][axis])));
                let faces =
                    [[2, 6, 7, 3], [0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
                let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
                graph.add_triangles(None, &corners, triangles.as_flattened(), &[]).unwrap();
            } else {
                let [min, max] = [-0.5, 0.5]
                    .map(|side| [0, 1, 2].map(|axis| middle[axis] + side * (max[axis] - min[axis])));
                graph
                    .add_solid(None, &SolidOptions { min, max, yaw: self.yaw, ..Default::default() })
                    .unwrap();
            }
        }
        graph.commit().unwrap();
        graph
    }

    /// How deep a body is in the box that it is deepest in. Negative if it is clear of all.
    fn depth(&self, feet: Point) -> f32 {
        let depth = |&block @ [min, max]: &Block| {
            (RADIUS - clearance(block, feet)).min(max[1] - feet[1]).min(feet[1] + jumper().height - min[1])
        };
        self.blocks.iter().map(depth).fold(f32::NEG_INFINITY, f32::max)
    }

    /// Whether a plain jump at nine tenths of the run speed leads from one point to another.
    fn can_jump(&self, from: Point, to: Point) -> bool {
        let (profile, across) = (jumper(), distance(from, [to[0], from[1], to[2]]));
        (3..=10).rev().map(|tenths| (profile.jump_height - 0.1) * tenths as f32 / 10.0).any(|apex| {
            let [rise, fall] =
                [apex, apex + from[1] - to[1]].map(|height| (2.0 * height / profile.gravity).sqrt());
            let feet = |share: f32| {
                let time = share * (rise + fall) - rise;
                let [x, _, z] = [0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]));
                [x, from[1] + apex - profile.gravity * time * time / 2.0, z]
            };
            fall > 0.07
                && across <= 0.9 * profile.run_speed * (rise + fall)
                && (1..60).all(|step| self.depth(feet(step as f32 / 60.0)) < 0.0)
        })
    }
}

/// Points of the mesh on each floor, a third of a metre apart and at its corners, in the yard's own axes.
fn standing_points(yard: &Yard, graph: &Graph, profile: ProfileId) -> Vec<Vec<Point>> {
    let corners =
        graph.polygons(profile).unwrap().into_iter().flat_map(|it| it.corners).map(|it| it.position);
    let grid = (0..54 * 54).map(|it| yard.outward([(it % 54) as f32 / 3.0, 0.0, (it / 54) as f32 / 3.0]));
    let candidates = Vec::from_iter(corners.chain(grid));
    let on = |&block: &Block| {
        let over = candidates.iter().filter(|&&point| clearance(block, yard.inward(point)) == 0.0);
        let found = over.filter_map(|point| {
            graph.nearest_point(profile, [point[0], block[1][1], point[2]], 0.05).unwrap()
        });
        Vec::from_iter(found.map(|it| yard.inward(it.position)).map(|[x, _, z]| [x, block[1][1], z]))
    };
    yard.blocks[..Yard::FLOORS].iter().map(on).collect()
}

#[test]
fn leaps_join_the_floors_that_brute_force_can_however_the_level_is_shifted_or_turned() {
    let (mut possible, mut missed) = (0, Vec::new());
    for seed in 0..40 * std::env::var("SUREFOOT_SEEDS").map_or(1, |times| times.parse().unwrap()) {
        let mut random = Random(seed + 500);
        let yard = Yard {
            yaw: random.between(-90.0, 360.0).max(0.0),
            shift: random.point(20.0),
            ..Yard::random(seed)
        };
        let graph = yard.graph(seed % 4 == 3);
        let profile = graph.create_profile(&jumper()).unwrap();
        let points = standing_points(&yard, &graph, profile);
        let floor_of =
            |point: Point| yard.blocks.iter().position(|&block| clearance(block, yard.inward(point)) == 0.0);
        let links = graph.links(profile).unwrap();
        let joined = BTreeSet::from_iter(
            links.iter().map(|link| [link.points[0], link.points[link.points.len() - 1]].map(floor_of)),
        );
        for (from, to) in (0..Yard::FLOORS).flat_map(|from| (0..Yard::FLOORS).map(move |to| (from, to))) {
            let mut pairs = points[from].iter().flat_map(|&a| points[to].iter().map(move |&b| (a, b)));
            if from != to && pairs.any(|(a, b)| distance(a, b) < 6.0 && yard.can_jump(a, b)) {
                possible += 1;
                missed.extend((!joined.contains(&[Some(from), Some(to)])).then_some((seed, from, to)));
            }
        }
    }
    println!("{} of {possible} pairs of floors have no leap: {missed:?}", missed.len());
    assert!(possible > 300 && missed.len() * 50 <= possible);
}

#[test]
fn a_body_that_flies_a_generated_leap_meets_nothing() {
    let mut flown = 0;
    for seed in 0..12 {
        let yard = Yard { yaw: 31.0 * seed as f32, shift: at(seed as f32, 3.3), ..Yard::random(seed + 100) };
        let mut game = Game::new(yard.graph(seed % 2 == 1), &jumper(), &[[0.0; 3]]);
        for link in game.graph.links(game.profile).unwrap().iter() {
            game.graph.warp(game.agent(0), link.points[0]).unwrap();
            game.bodies[0].position = link.points[0];
            game.go(0, link.points[link.points.len() - 1]);
            // A body that stands beside a step is in it already.
            let ends = [link.points[0], link.points[link.points.len() - 1]];
            let is_at_a_step = ends.iter().any(|&end| yard.depth(yard.inward(end)) > 0.05);
            let deepest = if is_at_a_step { jumper().step_height } else { 0.08 };
            let outcomes = game.finish_with(|game| {
                let depth = yard.depth(yard.inward(game.position()));
                assert!(
                    game.status(0).link.is_none() || depth < deepest,
                    "seed {seed}: {depth} m deep on {link:?}"
                );
            });
            assert_eq!(outcomes[0], Some(Outcome::Arrived), "seed {seed}: {link:?}");
            flown += 1;
        }
    }
    assert!(flown > 100, "{flown}");
}

#[test]
fn bars_let_a_body_through_only_if_it_fits_between_them() {
    for (gap, fits) in [(0.35, false), (0.9, false), (1.3, true)] {
        for (yaw, shift) in [(0.0, 0.0), (0.0, 0.37), (25.0, 1.1), (45.0, 7.0)] {
            let bars = (-6..6)
                .map(|it| it as f32 * (gap + 0.05) + 0.2)
                .map(|z| [[-0.05, -3.0, z], [0.05, 9.0, z + 0.05]]);
            let banks = [[[-6.0, -1.0, -2.0], [-0.5, 0.0, 2.0]], [[0.5, -1.0, -2.0], [6.0, 0.0, 2.0]]];
            let yard = Yard { blocks: banks.into_iter().chain(bars).collect(), yaw, shift: at(shift, shift) };
            for graph in [false, true].map(|is_hollow| yard.graph(is_hollow)) {
                let profile = graph.create_profile(&jumper()).unwrap();
                let [from, to] = [-4.0, 4.0].map(|x| yard.outward(at(x, 0.0)));
                assert_eq!(
                    graph.can_reach(profile, from, to).unwrap(),
                    fits,
                    "{gap} m at {yaw}° and {shift} m"
                );
            }
        }
    }
}

#[test]
fn a_crate_is_climbed_wherever_it_stands() {
    for [x, z] in (0..25).map(|it| [it % 5, it / 5].map(|it| it as f32 / 6.0 - 1.0 / 3.0)) {
        let graph = level(&[ground(6.0), [at(x - 1.0, z - 1.0), [x + 1.0, 1.0, z + 1.0]]]);
        let profile = graph.create_profile(&jumper()).unwrap();
        let path = path(&graph, profile, at(-5.0, 0.7), [x, 1.0, z]);
        assert_eq!((path.kind, links_of(&path)), (PathKind::Complete, vec![LinkKind::Jump]), "at {x}, {z}");
    }
}

/// Each jump is at the edge of what the body can do. The brute force knows only the solid and the mesh on its top.
#[test]
fn a_small_top_that_brute_force_can_jump_on_to_has_a_jump_however_it_is_turned() {
    const TOP: f32 = 1.3;
    let (mut possible, mut missed) = (0, Vec::new());
    for seed in 0..400 {
        let mut random = Random(seed);
        let (form, half) = [(VolumeForm::Box, 0.965), (VolumeForm::Cylinder, 1.05)][seed as usize % 2];
        let yard = Yard { blocks: vec![], yaw: random.between(0.0, 90.0), shift: random.point(1.0) };
        let [x, _, z] = yard.shift;
        let (min, max) = (at(x - half, z - half), [x + half, TOP, z + half]);
        let graph = level(&[ground(6.0)]);
        graph.add_solid(None, &SolidOptions { min, max, form, yaw: yard.yaw, ..Default::default() }).unwrap();
        graph.commit().unwrap();
        let (run_speed, jump_height) = (random.between(3.5, 5.5), random.between(1.45, 1.8));
        let air_acceleration = [f32::INFINITY, 10.0][seed as usize / 2 % 2];
        let body = ProfileOptions { run_speed, jump_height, air_acceleration, ..jumper() };
        let profile = graph.create_profile(&body).unwrap();

        // A body that is moved in steps loses half a step of gravity from its launch.
        let launch = (2.0 * body.gravity * jump_height).sqrt() - body.gravity * body.time_step / 2.0;
        let apex = launch * launch / (2.0 * body.gravity);
        // At nine tenths of its speed, it goes this far while its feet are above the top.
        let reach = 0.9 * run_speed * 2.0 * (2.0 * (apex - TOP) / body.gravity).sqrt();
        let depth = |corner: Point| {
            let [x, _, z] = yard.inward(corner);
            half - if form == VolumeForm::Box { x.abs().max(z.abs()) } else { x.hypot(z) }
        };
        let corners = graph.polygons(profile).unwrap().into_iter().flat_map(|it| it.corners);
        let mut on_top = corners.map(|it| it.position).filter(|it| it[1] > TOP / 2.0);
        if on_top.any(|corner| depth(corner) + RADIUS <= reach) {
            possible += 1;
            let links = links_of(&path(&graph, profile, at(-5.0, 0.7), [x, TOP, z]));
            missed.extend((links != [LinkKind::Jump]).then_some(seed));
        }
    }
    assert!(possible > 50 && missed.is_empty(), "of {possible}, these have no jump: {missed:?}");
}
