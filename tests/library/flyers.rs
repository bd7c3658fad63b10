//! Flyers that avoid solids.

use std::collections::VecDeque;

use surefoot::*;

use crate::support::*;

const SIZE: [f32; 2] = [0.7, 0.5];
const ROOM: [Rect; 4] =
    [[0.0, -1.0, 30.0, 0.0], [0.0, 12.0, 30.0, 13.0], [-1.0, -1.0, 0.0, 13.0], [30.0, -1.0, 31.0, 13.0]];

fn bat() -> ProfileOptions {
    ProfileOptions { width: SIZE[0], height: SIZE[1], flies: true, avoids_solids: true, ..Default::default() }
}

fn room(more: &[Rect]) -> Graph {
    level(&[&ROOM, more].concat())
}

fn fits(solids: &[Rect], [x, y]: [f32; 2], margin: f32) -> bool {
    let (left, right, bottom, top) = (x - SIZE[0] / 2.0, x + SIZE[0] / 2.0, y, y + SIZE[1]);
    solids.iter().all(|it| {
        right + margin <= it[0] || left - margin >= it[2] || top + margin <= it[1] || bottom - margin >= it[3]
    })
}

/// Whether a flood of cells, 5 cm wide, joins two points.
fn floods(solids: &[Rect], from: [f32; 2], to: [f32; 2], margin: f32) -> bool {
    let cell = |point: [f32; 2]| point.map(|it| (it * 20.0).round() as usize);
    let (mut seen, mut queue) = (vec![[false; 242]; 602], VecDeque::from([cell(from)]));
    while let Some([column, row]) = queue.pop_front() {
        let is_free = || fits(solids, [column as f32 / 20.0, row as f32 / 20.0], margin);
        if row > 0 && !std::mem::replace(&mut seen[column][row], true) && is_free() {
            queue.extend([[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]]);
        }
    }
    seen[cell(to)[0]][cell(to)[1]]
}

#[test]
fn it_reaches_what_a_flood_of_its_body_does_and_touches_nothing() {
    let mut outcomes = Vec::new();
    for seed in 0..30 {
        let mut random = Random(seed);
        let mut solids = ROOM.to_vec();
        solids.extend((0..16).map(|_| {
            let (x, y) = (random.between(3.0, 26.0), random.between(-3.0, 11.0));
            [x, y, x + random.between(0.1, 2.0), y + random.between(0.1, 7.0)]
        }));
        let (from, to) = ([1.0, 6.0], [29.0, 6.0]);
        let mut game = Game::new(level(&solids), &bat(), from[0], from[1]);
        game.go(to[0], to[1]);
        game.play_with(20.0, |game| {
            assert!(fits(&solids, [game.body.position[0], game.body.position[1]], -0.001), "seed {seed}");
        });
        match game.outcomes()[..] {
            [Outcome::Arrived] => assert!(floods(&solids, from, to, -0.01), "seed {seed}"),
            [UNREACHABLE] => assert!(!floods(&solids, from, to, 0.08), "seed {seed}"),
            ref other => panic!("seed {seed}: {other:?} at {:?}", game.body.position),
        }
        outcomes.extend(game.outcomes());
    }
    assert!(outcomes.contains(&Outcome::Arrived) && outcomes.contains(&UNREACHABLE));
}

#[test]
fn it_turns_smoothly_and_at_speed() {
    let mut game = Game::new(room(&[[14.0, 0.0, 16.0, 7.0]]), &bat(), 10.0, 1.0);
    game.go(20.0, 1.0);
    let mut trail = Vec::new();
    game.play_with(3.5, |game| trail.push(game.body.position));
    let ways = Vec::from_iter(trail.windows(2).map(|it| [it[1][0] - it[0][0], it[1][1] - it[0][1]]).skip(1));
    assert!(ways.iter().all(|[x, y]| x.hypot(*y) > 3.9 * DT));
    let turn = |it: &[[f32; 2]]| (it[0][1].atan2(it[0][0]) - it[1][1].atan2(it[1][0])).abs();
    assert!(
        ways.windows(2).map(turn).all(|turn| turn < 0.35),
        "{:?}",
        Vec::from_iter(ways.windows(2).map(turn))
    );
    game.assert_ends(Outcome::Arrived, 20.0, 1.0);
}

#[test]
fn doors_crates_and_commits_close_and_open_its_ways() {
    let graph = room(&[[14.0, 0.0, 15.0, 10.0]]);
    let profile = graph.create_profile(&bat()).unwrap();
    let crosses = || graph.can_reach(profile, at(2.0, 2.0), at(28.0, 2.0)).unwrap();
    for standable in [false, true] {
        let options =
            ObstacleOptions { min: at(14.0, 10.0), max: at(15.0, 11.6), standable, ..Default::default() };
        let door = graph.create_obstacle(&options).unwrap();
        assert!(!crosses());
        graph.destroy_obstacle(door).unwrap();
        assert!(crosses());
    }
    let group = graph.create_group(0).unwrap();
    graph.add_segment(Some(group), at(15.0, 10.0), at(17.0, 12.0), SegmentKind::Solid).unwrap();
    graph.commit().unwrap();
    assert!(!crosses());
    let loaded = Graph::load(&graph.save().unwrap(), 1).unwrap();
    let bat = loaded
        .objects()
        .into_iter()
        .find_map(|(it, _)| if let Object::Profile(it) = it { Some(it) } else { None });
    assert!(!loaded.can_reach(bat.unwrap(), at(2.0, 2.0), at(28.0, 2.0)).unwrap());
    graph.clear_group(group).unwrap();
    graph.commit().unwrap();
    assert!(crosses());
}

#[test]
fn one_way_floors_stop_it_only_if_it_is_told_so() {
    let graph = level_with(&ROOM, |graph| {
        graph.add_segment(None, at(0.0, 6.0), at(30.0, 6.0), SegmentKind::OneWay).unwrap();
    });
    for avoids_one_ways in [false, true] {
        let profile = graph.create_profile(&ProfileOptions { avoids_one_ways, ..bat() }).unwrap();
        assert_eq!(graph.can_reach(profile, at(2.0, 2.0), at(2.0, 10.0)).unwrap(), !avoids_one_ways);
    }
}

#[test]
fn a_goal_under_a_thin_ceiling_is_not_taken_for_the_air_above() {
    let graph = room(&[[0.0, 6.0, 30.0, 6.05]]);
    let profile = graph.create_profile(&ProfileOptions { height: 1.0, ..bat() }).unwrap();
    assert_near(graph.standable_point(profile, at(5.0, 5.9)).unwrap().unwrap(), 5.0, 4.96, 0.01);
}

#[test]
fn it_goes_round_what_only_the_physics_knows() {
    let mut game = Game::new(room(&[]), &bat(), 2.0, 3.0);
    game.crates.push([10.0, 2.0, 11.0, 4.5]);
    game.go(20.0, 3.0);
    game.assert_ends(Outcome::Arrived, 20.0, 3.0);
}

#[test]
fn it_patrols_and_chases_without_ever_being_stopped() {
    let solids = [[8.0, 0.0, 9.0, 8.0], [14.0, 4.0, 15.0, 12.0]];
    for strategy in [PatrolStrategy::Wander, PatrolStrategy::Pace] {
        let mut game = Game::new(room(&solids), &bat(), 11.0, 5.0);
        game.graph.set_patrol(game.agent, &PatrolOptions { strategy, ..Default::default() }).unwrap();
        game.graph.set_mode(game.agent, Mode::Patrol).unwrap();
        game.play(40.0);
        assert!(
            game.outcomes().len() > 5 && game.outcomes().iter().all(|&it| it == Outcome::Arrived),
            "{:?}",
            game.outcomes()
        );
        let quarry = game.graph.create_target(at(3.0, 0.0), 0).unwrap();
        game.graph.approach(game.agent, quarry).unwrap();
        game.play_with(12.0, |game| game.graph.move_target(quarry, at(4.0 + game.time.sin(), 0.0)).unwrap());
        assert_near(game.body.position, 4.0 + game.time.sin(), 0.0, 0.6);
    }
}

#[test]
fn the_option_is_refused_where_it_cannot_work() {
    let mesh = Graph::new(&GraphOptions { kind: GraphKind::Mesh, ..Default::default() }).unwrap();
    let refusal = mesh.create_profile(&bat()).unwrap_err().to_string();
    assert!(refusal.contains("only in side view"), "{refusal}");
    let refusal =
        room(&[]).create_profile(&ProfileOptions { flies: false, ..bat() }).unwrap_err().to_string();
    assert!(refusal.contains("only for a flyer"), "{refusal}");
}
