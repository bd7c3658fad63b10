//! How long paths are: against the exact lengths that a visibility graph gives, and against their own reverses.

use surefoot::*;

use crate::support::*;

/// Whether a line passes through the inside of a block, as seen from above.
fn crosses([min, max]: Block, a: Point, b: Point) -> bool {
    let (enters, leaves) = [0, 2].into_iter().fold((0.0_f32, 1.0_f32), |(enters, leaves), axis| {
        let [low, high] =
            [min[axis] + 1e-3, max[axis] - 1e-3].map(|side| (side - a[axis]) / (b[axis] - a[axis]));
        (enters.max(low.min(high)), leaves.min(low.max(high)))
    });
    enters < leaves
}

fn sight_line(blocks: &[Block], a: Point, b: Point) -> f32 {
    if blocks.iter().any(|&block| crosses(block, a, b)) { f32::INFINITY } else { distance(a, b) }
}

/// The shortest way between every two corners.
fn between_all(blocks: &[Block], corners: &[Point]) -> Vec<Vec<f32>> {
    let mut ways: Vec<Vec<f32>> =
        corners.iter().map(|&a| corners.iter().map(|&b| sight_line(blocks, a, b)).collect()).collect();
    for by in 0..corners.len() {
        let onward = ways[by].clone();
        for row in &mut ways {
            let first = row[by];
            row.iter_mut().zip(&onward).for_each(|(way, rest)| *way = way.min(first + rest));
        }
    }
    ways
}

#[test]
fn short_paths_in_a_town_are_within_a_hundredth_of_the_optimum_and_none_is_far_over_it() {
    let mut random = Random(5);
    let lots = (0..64).map(|lot| [lot % 8, lot / 8].map(|index| 13.0 * index as f32 - 50.0));
    let building = |corner: [f32; 2]| {
        let [x, z] = corner.map(|low| [low + random.between(0.0, 4.0), low + random.between(5.0, 11.0)]);
        wall(x, z)
    };
    let blocks: Vec<Block> = lots.map(building).collect();
    let graph = empty(GraphKind::TopDown);
    graph.add_floor(None, &[&[at(-55.0, -55.0), at(55.0, -55.0), at(55.0, 55.0), at(-55.0, 55.0)]]).unwrap();
    blocks.iter().for_each(|&[min, max]| graph.add_box(None, min, max).unwrap());
    graph.commit().unwrap();
    let profile = graph.create_profile(&ProfileOptions { width: 0.0, ..person() }).unwrap();

    let corners_of = |&[min, max]: &Block| {
        [at(min[0], min[2]), at(max[0], min[2]), at(max[0], max[2]), at(min[0], max[2])]
    };
    let corners: Vec<Point> = blocks.iter().flat_map(corners_of).collect();
    let (ways, mut ratios) = (between_all(&blocks, &corners), Vec::new());
    while ratios.len() < 1500 {
        let ends @ [from, to] = [random.point(54.0), random.point(54.0)];
        let is_indoors = |&end: &Point| blocks.iter().any(|&block| clearance(block, end) < 0.01);
        if distance(from, to) > 40.0 || ends.iter().any(is_indoors) {
            continue;
        }
        let [firsts, lasts] =
            ends.map(|end| Vec::from_iter(corners.iter().map(|&it| sight_line(&blocks, end, it))));
        let rows = ways.iter().zip(firsts).filter(|(_, first)| first.is_finite());
        let rounds =
            rows.flat_map(|(row, first)| row.iter().zip(&lasts).map(move |(way, last)| first + way + last));
        let ratio =
            length(&path(&graph, profile, from, to)) / rounds.fold(sight_line(&blocks, from, to), f32::min);
        assert!((0.999..=1.15).contains(&ratio), "{ends:?} is {ratio} of the optimum");
        ratios.push(ratio);
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    println!("paths are {mean} of the optimum, and at worst {}", ratios.iter().copied().fold(1.0, f32::max));
    assert!(mean <= 1.01, "{mean}");
}

fn field(half_width: f32) -> (Graph, ProfileId) {
    let (graph, [low, high]) = (empty(GraphKind::TopDown), [-half_width, half_width]);
    graph.add_floor(None, &[&[at(low, low), at(high, low), at(high, high), at(low, high)]]).unwrap();
    graph.commit().unwrap();
    let profile = graph.create_profile(&person()).unwrap();
    (graph, profile)
}

/// A path's length, once it is found to keep to the open floor and to cost that length.
fn checked_length(graph: &Graph, profile: ProfileId, from: Point, to: Point) -> f32 {
    let path = path(graph, profile, from, to);
    // A ray will not do: one that grazes a wall may be stopped by the rounding of its start.
    for [a, b] in path.points.windows(2).map(|pair| [pair[0].position, pair[1].position]) {
        for part in (1..8).map(|part| part as f32 / 8.0) {
            let point = at(a[0] + (b[0] - a[0]) * part, a[2] + (b[2] - a[2]) * part);
            assert!(graph.nearest_point(profile, point, 1e-3).unwrap().is_some(), "{point:?} of {path:?}");
        }
    }
    assert!((path.cost * person().run_speed - length(&path)).abs() < 0.01, "{path:?}");
    length(&path)
}

/// The longer of a trip's two ways over the shorter.
fn imbalance(graph: &Graph, profile: ProfileId, ends: [Point; 2]) -> Option<f32> {
    let [from, to] = ends.map(|end| graph.standable_point(profile, end).unwrap());
    let (from, to) =
        from.zip(to).filter(|&(from, to)| from != to && graph.can_reach(profile, from, to).unwrap())?;
    let ratio = checked_length(graph, profile, from, to) / checked_length(graph, profile, to, from);
    assert!((0.5..2.0).contains(&ratio), "one way between {from:?} and {to:?} is {ratio} of the other");
    Some(ratio.max(1.0 / ratio))
}

#[test]
fn a_path_along_a_turned_obstacle_does_not_follow_the_cut_beyond_it() {
    for yaw in (1..90).step_by(4) {
        let ((graph, profile), mut random) = (field(15.0), Random(yaw));
        let (min, max) = (at(8.0, 7.0), [12.0, 2.0, 9.0]);
        graph.create_obstacle(&ObstacleOptions { min, max, yaw: yaw as f32, ..Default::default() }).unwrap();
        let trip = |_| [(); 2].map(|()| at(random.between(6.0, 14.0), random.between(4.0, 12.0)));
        assert!((0..300).map(trip).filter_map(|ends| imbalance(&graph, profile, ends)).count() > 200);
    }
}

#[test]
fn paths_among_many_turned_obstacles_keep_clear_and_are_about_as_long_both_ways() {
    let mut ratios = Vec::new();
    for seed in 0..100 * std::env::var("SUREFOOT_SEEDS").map_or(1, |times| times.parse().unwrap()) {
        let ((graph, profile), mut random) = (field(40.0), Random(seed));
        (0..25).for_each(|_| _ = graph.create_obstacle(&random.obstacle(38.0, 8.0)).unwrap());
        ratios.extend(
            (0..300).filter_map(|_| imbalance(&graph, profile, [random.point(39.0), random.point(39.0)])),
        );
    }
    let uneven = ratios.iter().filter(|&&ratio| ratio > 1.15).count();
    println!(
        "{uneven} of {} trips are uneven, and at worst {}",
        ratios.len(),
        ratios.iter().copied().fold(1.0, f32::max)
    );
    assert!(uneven * 10_000 < ratios.len(), "{uneven} of {}", ratios.len());
}

#[test]
fn hundreds_of_links_at_one_point_leave_paths_past_it_and_through_it_the_cheapest() {
    let (graph, profile) = field(60.0);
    let (hub, options) =
        (at(2.0, 2.0), LinkOptions { both_ways: true, cost: Some(0.5), ..Default::default() });
    for spoke in 0..300 {
        graph
            .create_link(
                &options,
                &[hub, at(20.0 + (spoke % 20) as f32 / 2.0, 20.0 + (spoke / 20) as f32 / 2.0)],
            )
            .unwrap();
    }
    let past = path(&graph, profile, at(-50.0, 30.0), at(50.0, -50.0));
    assert!((past.cost * person().run_speed - 100.0_f32.hypot(80.0)).abs() < 0.01, "{past:?}");
    let through = path(&graph, profile, at(-48.0, 2.0), at(59.5, 27.0));
    assert!((through.cost - (0.5 + 80.0 / person().run_speed)).abs() < 0.25, "{through:?}");
}
