//! Questions that need no agent.

use surefoot::*;

use crate::support::*;

/// A high ledge that can only be left, a long floor with a wall, and an island.
fn scene() -> (Graph, ProfileId) {
    let graph = level(&[[0.0, 4.0, 10.0, 5.0], floor(0.0, 40.0), [30.0, 0.0, 31.0, 9.0], floor(50.0, 60.0)]);
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    (graph, profile)
}

#[test]
fn a_path_is_complete_partial_or_none() {
    let (graph, profile) = scene();
    let down = path(&graph, profile, at(2.0, 5.0), at(20.0, 0.0));
    assert_eq!((down.kind, links_of(&down)), (PathKind::Complete, vec![LinkKind::Fall]));
    let up = path(&graph, profile, at(20.0, 0.0), at(2.0, 5.0));
    assert_eq!(
        (up.kind, up.points.last().unwrap().position, up.cost),
        (PathKind::Partial, at(2.0, 0.0), 4.5)
    );
    let lost = path(&graph, profile, at(20.0, 50.0), at(2.0, 5.0));
    assert_eq!((lost.kind, lost.points.len()), (PathKind::None, 0));
}

#[test]
fn a_goal_prefers_the_floor_under_it_to_a_nearer_ledge() {
    let graph = level(&[floor(0.0, 20.0), [10.0, 0.0, 20.0, 1.8]]);
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    let stand = |x, y| graph.standable_point(profile, at(x, y)).unwrap();
    assert_eq!(stand(9.3, 1.8), Some(at(9.3, 0.0)));
    assert_near(stand(9.9, 1.0).unwrap(), 9.58, 0.0, 1e-4);
    assert_eq!(stand(15.0, 1.3), Some(at(15.0, 1.8)));
    assert_eq!(stand(4.0, 2.1), None);
}

#[test]
fn on_a_slope_a_box_rests_on_its_corner() {
    let graph = level_with(&[], |graph| {
        graph.add_segment(None, at(0.0, 0.0), at(10.0, 5.0), SegmentKind::Solid).unwrap()
    });
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    assert_near(graph.standable_point(profile, at(4.0, 3.0)).unwrap().unwrap(), 4.0, 2.2, 1e-4);
}

#[test]
fn the_nearest_goal_is_by_path_and_not_as_the_crow_flies() {
    let (graph, profile) = scene();
    let nearest = |goals: &[Point]| {
        graph.nearest_goal(profile, at(28.0, 0.0), goals).unwrap().map(|goal| (goal.index, goal.cost))
    };
    assert_eq!(nearest(&[at(32.0, 0.0), at(4.0, 0.0), at(12.0, 0.0), at(9.0, 5.0)]), Some((2, 4.0)));
    assert_eq!(nearest(&[at(32.0, 0.0)]), None);
    assert_eq!(nearest(&[]), None);
}

#[test]
fn random_points_are_even_over_what_can_be_reached() {
    let (graph, profile) = scene();
    let draw = |options: RandomOptions| -> Vec<Point> {
        let one = |seed| {
            graph.random_point(profile, at(2.0, 5.0), &RandomOptions { seed, ..options }).unwrap().unwrap()
        };
        (0..20_000).map(one).collect()
    };
    let anywhere = draw(RandomOptions::default());
    let on_the_ledge = anywhere.iter().filter(|point| point[1] == 5.0).count();
    assert!((4800..5300).contains(&on_the_ledge), "a quarter of the floor got {on_the_ledge} of 20,000");
    assert!(anywhere.iter().all(|point| point[0] < 29.6));
    assert!(
        draw(RandomOptions { round_trip: true, ..Default::default() }).iter().all(|point| point[1] == 5.0)
    );
    let circle = RandomOptions { center: Some(at(20.0, 3.0)), radius: 5.0, ..Default::default() };
    assert!(draw(circle).iter().all(|&point| distance(point, at(20.0, 3.0)) <= 5.001));
    assert_eq!(graph.random_point(profile, at(55.0, 0.0), &circle).unwrap(), None);
}

#[test]
fn solids_and_obstacles_hide_and_one_way_floors_do_not() {
    let graph = level_with(&[[5.0, 0.0, 6.0, 2.0]], |graph| {
        graph.add_segment(None, at(0.0, 3.0), at(10.0, 3.0), SegmentKind::OneWay).unwrap()
    });
    assert!(!graph.line_of_sight(at(1.0, 1.0), at(9.0, 1.0)).unwrap());
    assert!(graph.line_of_sight(at(1.0, 1.0), at(3.0, 8.0)).unwrap());
    obstacle(&graph, [0.0, 5.0, 9.0, 6.0]);
    assert!(!graph.line_of_sight(at(1.0, 1.0), at(3.0, 8.0)).unwrap());
}

#[test]
fn queries_run_beside_edits_and_commits_on_other_threads() {
    let (graph, profile) = scene();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let room = graph.create_group(0).unwrap();
            for _ in 0..50 {
                add_boxes(&graph, Some(room), &[floor(40.0, 50.0)]);
                graph.commit().unwrap();
                graph.clear_group(room).unwrap();
            }
        });
        scope.spawn(|| {
            (0..200).for_each(|_| graph.destroy_obstacle(obstacle(&graph, [35.0, 0.0, 36.0, 3.0])).unwrap())
        });
        (0..2000).for_each(|_| assert_eq!(path(&graph, profile, at(12.0, 0.0), at(20.0, 0.0)).cost, 2.0));
    });
    assert!(graph.can_reach(profile, at(33.0, 0.0), at(55.0, 0.0)).unwrap());
}
