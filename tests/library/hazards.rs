//! Crates, areas that are jumped, and hops over what only the physics knows.

use surefoot::*;

use crate::support::*;

fn add_crate(graph: &Graph, [left, bottom, right, top]: Rect) -> ObstacleId {
    let options =
        ObstacleOptions { min: at(left, bottom), max: at(right, top), standable: true, ..Default::default() };
    graph.create_obstacle(&options).unwrap()
}

fn add_area(graph: &Graph, kind: u8, [left, bottom, right, top]: Rect) -> AreaId {
    graph
        .create_area(&AreaOptions { min: at(left, bottom), max: at(right, top), kind, ..Default::default() })
        .unwrap()
}

/// It keeps out of areas of kind 1, and finds those of kind 2 dear.
fn wary() -> ProfileOptions {
    let mut profile = jumper(2.0);
    (profile.area_costs[1], profile.area_costs[2]) = (f32::INFINITY, 8.0);
    profile
}

fn all_links(graph: &Graph, profile: ProfileId) -> Vec<String> {
    let links = graph.links(profile).unwrap().into_iter().filter(|link| link.kind.is_some());
    let mut links =
        Vec::from_iter(links.map(|link| format!("{:?} {:.3} {:.3?}", link.kind, link.cost, link.points)));
    links.sort();
    links
}

#[test]
fn crates_areas_and_platforms_that_come_and_go_leave_the_links_of_a_fresh_graph() {
    for seed in 0..12 {
        let mut random = Random(seed);
        let graph = level(&[floor(0.0, 70.0), [20.0, 2.5, 26.0, 3.0]]);
        let profile = graph.create_profile(&wary()).unwrap();
        let (mut crates, mut areas, mut lifts) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..40 {
            let x = random.between(15.0, 40.0);
            let rect = [x, 0.0, x + random.between(0.3, 2.0), random.between(0.2, 1.5)];
            match random.below(8) {
                0 => crates.push(add_crate(&graph, rect)),
                1 | 2 => areas.push(add_area(&graph, 1 + random.below(2) as u8, rect)),
                3 if !crates.is_empty() => {
                    graph.move_obstacle(crates[0], at(rect[0], 0.0), at(rect[2], rect[3]), 0.0).unwrap();
                }
                4 if !crates.is_empty() => graph.destroy_obstacle(crates.remove(0)).unwrap(),
                5 if !areas.is_empty() => graph.destroy_area(areas.swap_remove(0)).unwrap(),
                6 if lifts.len() == 3 => graph.destroy_platform(lifts.remove(0)).unwrap(),
                6 => {
                    let options = PlatformOptions { position: at(x, 1.8), width: 2.0, ..Default::default() };
                    lifts.push(graph.create_platform(&options, &[at(x, 1.8), at(x, 8.0)]).unwrap());
                }
                _ => graph.add_box(None, at(x, 4.0), at(x + 1.0, 4.5)).and_then(|()| graph.commit()).unwrap(),
            }
        }
        let loaded = Graph::load(&graph.save().unwrap(), 1).unwrap();
        let fresh = loaded.create_profile(&ProfileOptions { climb_speed: 1.0, ..wary() }).unwrap();
        assert_eq!(all_links(&graph, profile), all_links(&loaded, fresh), "seed {seed}");
    }
}

#[test]
fn a_crate_that_slides_in_every_step_is_jumped() {
    for speed in [-1.0, 0.5, 1.0] {
        let mut game = Game::new(level(&[floor(0.0, 40.0)]), &jumper(2.0), 1.0, 0.0);
        let id = add_crate(&game.graph, [12.0, 0.0, 13.0, 0.6]);
        game.go(35.0, 0.0);
        game.play_with(12.0, |game| {
            let x = 12.0 + speed * game.time;
            game.graph.move_obstacle(id, at(x, 0.0), at(x + 1.0, 0.6), 0.0).unwrap();
        });
        assert_eq!(game.outcomes(), [Outcome::Arrived], "at {speed} m/s, it is at {:?}", game.body.position);
    }
}

#[test]
fn a_crate_is_only_for_side_view() {
    let graph = Graph::new(&GraphOptions { kind: GraphKind::TopDown, ..Default::default() }).unwrap();
    let refusal =
        graph.create_obstacle(&ObstacleOptions { standable: true, ..Default::default() }).unwrap_err();
    assert!(refusal.to_string().contains("standable"), "{refusal}");
}

#[test]
fn strips_of_spikes_are_jumped_untouched_however_they_are_tiled() {
    for seed in 0..40 {
        let mut random = Random(seed);
        let (graph, mut strips, mut x) = (level(&[floor(0.0, 80.0)]), Vec::new(), 4.0);
        while x < 60.0 {
            let (length, tiles, height) =
                (random.between(0.2, 1.2), 1 + random.below(3), random.between(0.05, 0.5));
            let edge = |tile: usize| x + length * tile as f32 / tiles as f32;
            (0..tiles).for_each(|tile| _ = add_area(&graph, 1, [edge(tile), 0.0, edge(tile + 1), height]));
            strips.push([x - 0.39, x + length + 0.39, height - 0.01]);
            x += length + random.between(1.6, 6.0);
        }
        let mut game = Game::new(graph, &wary(), 1.0, 0.0);
        game.go(75.0, 0.0);
        game.play_with(30.0, |game| {
            let [x, y, _] = game.body.position;
            assert!(
                strips.iter().all(|&[left, right, top]| x < left || x > right || y > top),
                "seed {seed}: {x}, {y}"
            );
        });
        assert_eq!(game.outcomes(), [Outcome::Arrived], "seed {seed}");
    }
}

#[test]
fn a_dear_puddle_is_jumped_only_by_those_that_mind_it() {
    for (profile, links) in [(wary(), vec![LinkKind::Jump]), (jumper(2.0), vec![])] {
        let graph = level(&[floor(0.0, 20.0)]);
        add_area(&graph, 2, [9.0, 0.0, 10.0, 0.2]);
        let mut game = Game::new(graph, &profile, 1.0, 0.0);
        game.go(18.0, 0.0);
        game.assert_ends(Outcome::Arrived, 18.0, 0.0);
        assert_eq!(game.links(), links);
    }
}

#[test]
fn a_block_is_hopped_twice_at_most_and_never_towards_a_pit_or_spikes() {
    for (floor_end, has_spikes, hops) in [(20.0, false, 2), (9.3, false, 0), (20.0, true, 0)] {
        let graph = level(&[floor(0.0, floor_end)]);
        if has_spikes {
            add_area(&graph, 1, [9.6, 0.0, 16.0, 0.3]);
        }
        let mut game = Game::new(graph, &wary(), 1.0, 0.0);
        game.graph
            .set_handling(game.agent, &HandlingOptions { hops_blocks: true, ..Default::default() })
            .unwrap();
        game.crates.push([9.0, 0.0, 9.2, 5.0]);
        game.go(19.0, 0.0);
        assert!(matches!(game.finish(), Outcome::Obstructed(_)) && game.time < 7.0);
        assert_eq!(game.links(), vec![LinkKind::Jump; hops]);
    }
}

#[test]
fn a_goal_is_never_taken_for_a_floor_beyond_a_solid() {
    let crawlway = [floor(-10.0, 20.0), [0.0, 0.0, 0.5, 3.0], [0.5, 1.0, 4.0, 3.0]];
    let graph = level(&crawlway);
    let profile = graph.create_profile(&jumper(0.0)).unwrap();
    let resolve = |x, y| graph.standable_point(profile, at(x, y)).unwrap();
    assert_eq!(resolve(1.0, 0.0), None);
    assert_near(resolve(3.0, 0.5).unwrap(), 4.42, 0.0, 0.01);
    // On the face of the wall, and inside it.
    assert_near(resolve(0.0, 1.0).unwrap(), -0.42, 0.0, 0.01);
    assert_near(resolve(0.2, 0.0).unwrap(), -0.42, 0.0, 0.01);
}

#[test]
fn a_chaser_keeps_to_one_ledge_under_a_quarry_that_paces() {
    let ledges = [floor(0.0, 30.0), [8.0, 1.0, 11.0, 1.5], [15.0, 1.0, 18.0, 1.5], [6.0, 8.0, 20.0, 8.5]];
    let mut game = Game::new(level(&ledges), &jumper(2.0), 1.0, 0.0);
    let quarry = game.graph.create_target(at(9.0, 8.5), 0).unwrap();
    game.graph.approach(game.agent, quarry).unwrap();
    game.play(4.0);
    game.play_with(40.0, |game| {
        game.graph.move_target(quarry, at(13.0 - 4.0 * (0.5 * (game.time - 4.0)).cos(), 8.5)).unwrap();
    });
    assert_eq!(game.links(), [LinkKind::Jump]);
}

#[test]
fn a_platform_with_no_stops_is_a_floor() {
    let graph = level(&[floor(40.0, 50.0)]);
    let options = PlatformOptions { position: at(0.0, 0.0), width: 8.0, ..Default::default() };
    let raft = graph.create_platform(&options, &[]).unwrap();
    let mut game = Game::new(graph, &jumper(0.0), -3.0, 0.0);
    game.go(3.0, 0.0);
    game.play_with(4.0, |game| game.graph.move_platform(raft, at(game.time, game.time / 2.0)).unwrap());
    assert_eq!(game.outcomes(), [Outcome::Arrived]);
    assert_near(game.body.position, 7.0, 2.0, 0.1);
}
