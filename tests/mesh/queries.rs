//! Questions that need no agent.

use surefoot::*;

use crate::support::*;

#[test]
fn a_partial_path_ends_at_the_closest_reachable_point() {
    let graph = level(&two_gaps());
    let profile = graph.create_profile(&person()).unwrap();
    [[1.5, 3.0], [-3.0, -1.5]].into_iter().for_each(|x| _ = obstacle(&graph, wall(x, [-0.5, 0.5])));
    let (from, to) = (at(3.0, -4.0), at(0.0, 4.0));
    let path = path(&graph, profile, from, to);
    assert_eq!(path.kind, PathKind::Partial);
    assert_near(path.points.last().unwrap().position, at(0.0, -1.0), 0.2);
    assert_eq!(
        graph.closest_reachable(profile, from, to).unwrap(),
        Some(path.points.last().unwrap().position)
    );
    assert!(!graph.can_reach(profile, from, to).unwrap());
}

#[test]
fn a_ray_stops_at_an_edge_with_its_normal_and_else_gets_there() {
    let graph = level(&two_gaps());
    let profile = graph.create_profile(&person()).unwrap();
    let stopped = graph.raycast(profile, at(0.0, -4.0), at(0.0, 4.0)).unwrap().unwrap();
    assert_near(stopped.position, at(0.0, -1.0), 0.1);
    assert_near(stopped.normal.unwrap(), at(0.0, -1.0), 0.1);
    let clear = graph.raycast(profile, at(2.25, -4.0), [2.25, 9.0, 4.0]).unwrap().unwrap();
    assert_eq!((clear.position, clear.distance, clear.normal), (at(2.25, 4.0), 8.0, None));
    assert_eq!(graph.raycast(profile, at(50.0, 0.0), at(0.0, 0.0)).unwrap(), None);
}

#[test]
fn points_and_edges_are_found_on_their_own_storey() {
    let graph = level(&[ground(20.0), [[-3.0, 2.5, -3.0], [3.0, 3.0, 3.0]]]);
    let profile = graph.create_profile(&person()).unwrap();
    assert_eq!(
        graph.standable_point(profile, [0.0, 1.9, 0.0]).unwrap(),
        Some(at(0.0, 0.0)),
        "the floor under it"
    );
    assert_eq!(
        graph.nearest_point(profile, [0.0, 1.9, 0.0], 5.0).unwrap().unwrap().position,
        [0.0, 3.0, 0.0]
    );
    assert_eq!(graph.nearest_point(profile, [0.0, 1.9, 0.0], 1.0).unwrap(), None);
    let distances = [0.0, 3.0].map(|y| graph.nearest_edge(profile, [0.0, y, 0.0]).unwrap().unwrap().distance);
    assert!((distances[0] - 19.33).abs() < 0.2 && (distances[1] - 2.33).abs() < 0.2, "{distances:?}");
    assert_eq!(
        [1.0, 4.0].map(|y| graph.line_of_sight([0.0, y, 0.0], [1.0, 5.0, 0.0]).unwrap()),
        [false, true]
    );
}

#[test]
fn random_points_are_reachable_within_their_radius_and_spread_evenly() {
    let graph =
        level(&[ground(30.0), wall([2.0, 3.0], [-30.0, 30.0]), [[400.0, -1.0, 400.0], [403.0, 0.0, 403.0]]]);
    let profile = graph.create_profile(&person()).unwrap();
    let choose = |from, radius, seed| {
        graph
            .random_point(profile, from, &RandomOptions { radius, seed, ..Default::default() })
            .unwrap()
            .unwrap()
    };
    for (from, radius) in [(at(0.0, 0.0), 6.0), (at(0.0, 0.0), 0.2), (at(401.5, 401.5), f32::INFINITY)] {
        let points: Vec<Point> = (0..400).map(|seed| choose(from, radius, seed)).collect();
        assert!(
            points
                .iter()
                .all(|&point| distance(point, from) <= radius
                    && graph.can_reach(profile, from, point).unwrap())
        );
        let beyond = points.iter().filter(|point| point[2] > from[2]).count();
        assert!((160..240).contains(&beyond), "{beyond} of 400 within {radius} m");
    }
    let far = RandomOptions { center: Some(at(20.0, 0.0)), radius: 5.0, ..Default::default() };
    assert_eq!(graph.random_point(profile, at(0.0, 0.0), &far).unwrap(), None);
}

#[test]
fn areas_are_gone_round_or_through_by_what_each_profile_pays() {
    let graph = level(&[ground(20.0)]);
    graph
        .create_area(&AreaOptions {
            min: [-2.0, 0.0, -8.0],
            max: [2.0, 0.0, 8.0],
            kind: 3,
            ..Default::default()
        })
        .unwrap();
    let corners = |cost: f32, to: Point| {
        let mut profile = person();
        profile.area_costs[3] = cost;
        let path = path(&graph, graph.create_profile(&profile).unwrap(), at(-10.0, 0.0), to);
        (
            path.points.iter().map(|point| point.position[2].abs()).fold(0.0, f32::max),
            path.points.last().unwrap().position[0],
        )
    };
    assert!(corners(1.2, at(10.0, 0.0)).0 < 1.0);
    assert_eq!([corners(5.0, at(10.0, 0.0)), corners(f32::INFINITY, at(10.0, 0.0))], [(8.5, 10.0); 2]);
    assert_eq!(corners(f32::INFINITY, at(-1.0, 0.0)), (0.0, -2.5));
}

#[test]
fn the_nearest_goal_is_nearest_by_path() {
    let graph = level(&[ground(20.0), wall([1.0, 2.0], [-15.0, 15.0])]);
    let profile = graph.create_profile(&person()).unwrap();
    let found = graph
        .nearest_goal(profile, at(0.0, 0.0), &[at(3.0, 0.0), at(-8.0, 0.0), at(90.0, 0.0)])
        .unwrap()
        .unwrap();
    assert_eq!((found.index, found.cost), (1, 2.0));
}
