//! Jumps in the air, jumps from walls, and dashes.

use surefoot::*;

use crate::support::*;

fn double_jumper() -> ProfileOptions {
    ProfileOptions { air_jumps: 1, ..jumper(2.0) }
}

fn wall_jumper() -> ProfileOptions {
    ProfileOptions { wall_jump: [4.0, 10.0], ..jumper(2.0) }
}

fn dasher() -> ProfileOptions {
    ProfileOptions { dash_speed: 14.0, dash_time: 0.25, ..jumper(2.0) }
}

fn acrobat() -> ProfileOptions {
    ProfileOptions { air_jumps: 1, wall_jump: [4.0, 10.0], ..dasher() }
}

/// The jumps in the air, the jumps from walls and the dashes of a trip from x = 1 that must arrive.
#[track_caller]
fn uses(solids: &[Rect], profile: &ProfileOptions, x: f32, y: f32) -> [usize; 3] {
    let mut game = Game::new(level(solids), profile, 1.0, 0.0);
    game.go(x, y);
    game.assert_ends(Outcome::Arrived, x, y);
    assert_eq!(game.count(|it| matches!(it, EventKind::LinkEnded { crossed: false, .. })), 0);
    [EventKind::AirJumped, EventKind::WallJumped, EventKind::Dashed].map(|kind| game.count(|it| it == kind))
}

fn reaches(solids: &[Rect], profile: &ProfileOptions, x: f32, y: f32) -> bool {
    let graph = level(solids);
    graph.can_reach(graph.create_profile(profile).unwrap(), at(1.0, 0.0), at(x, y)).unwrap()
}

fn gap(width: f32) -> [Rect; 2] {
    [floor(0.0, 6.0), floor(6.0 + width, 30.0)]
}

#[test]
fn each_jump_in_the_air_adds_its_height_and_no_more() {
    for air_jumps in 1..4 {
        let (profile, most) = (ProfileOptions { air_jumps, ..jumper(2.0) }, 2.0 * (air_jumps + 1) as f32);
        let cliff = |height: f32| [floor(0.0, 20.0), [8.0, 0.0, 20.0, height]];
        assert_eq!(uses(&cliff(0.85 * most), &profile, 12.0, 0.85 * most), [air_jumps as usize, 0, 0]);
        assert!(!reaches(&cliff(most), &profile, 12.0, most));
    }
}

#[test]
fn abilities_are_combined_only_where_one_is_not_enough() {
    assert_eq!(uses(&gap(2.0), &acrobat(), 25.0, 0.0), [0, 0, 0]);
    assert_eq!(uses(&gap(5.5), &acrobat(), 25.0, 0.0).iter().sum::<usize>(), 1);
    assert_eq!(uses(&gap(8.5), &acrobat(), 25.0, 0.0), [1, 0, 1]);
    assert!(!reaches(&gap(8.5), &dasher(), 25.0, 0.0) && !reaches(&gap(8.5), &double_jumper(), 25.0, 0.0));
}

#[test]
fn stepping_stones_are_landed_on_and_the_gap_after_them_is_still_crossed() {
    let stones = (0..4).map(|stone| floor(7.5 + 3.5 * stone as f32, 9.5 + 3.5 * stone as f32));
    let solids = Vec::from_iter([floor(0.0, 6.0), floor(28.5, 35.0)].into_iter().chain(stones));
    assert_eq!(uses(&solids, &acrobat(), 19.0, 0.0), [0, 0, 0]);
    assert_eq!(uses(&solids, &acrobat(), 32.0, 0.0), [1, 0, 1]);
}

#[test]
fn a_dear_ability_is_passed_over_and_a_banned_one_is_never_used() {
    assert_eq!(uses(&gap(5.5), &ProfileOptions { dash_cost: 5.0, ..acrobat() }, 25.0, 0.0), [1, 0, 0]);
    assert_eq!(uses(&gap(5.5), &ProfileOptions { air_jump_cost: 5.0, ..acrobat() }, 25.0, 0.0), [0, 0, 1]);
    assert!(!reaches(&gap(5.5), &ProfileOptions { dash_cost: f32::INFINITY, ..dasher() }, 25.0, 0.0));
}

#[test]
fn a_shaft_is_climbed_from_wall_to_wall_but_a_lone_wall_is_not() {
    for (width, air_acceleration) in [(1.3, f32::INFINITY), (2.4, f32::INFINITY), (2.0, 15.0), (2.0, 0.0)] {
        let shaft = [floor(-1.0, 10.0), [-1.0, 0.0, 0.0, 30.0], [width, 0.0, 10.0, 20.0]];
        let profile = ProfileOptions { air_acceleration, ..wall_jumper() };
        let mut game = Game::new(level(&shaft), &profile, 0.6, 0.0);
        game.go(7.0, 20.0);
        game.assert_ends(Outcome::Arrived, 7.0, 20.0);
        assert!(game.count(|it| it == EventKind::WallJumped) >= 9);
    }
    assert!(!reaches(&[floor(0.0, 20.0), [8.0, 0.0, 20.0, 6.0]], &wall_jumper(), 12.0, 6.0));
}

#[test]
fn a_body_that_cannot_jump_dashes_from_the_ground() {
    assert_eq!(uses(&gap(3.0), &ProfileOptions { jump_height: 0.0, ..dasher() }, 25.0, 0.0), [0, 0, 1]);
    let tunnel = [gap(3.0)[0], gap(3.0)[1], [0.0, 1.7, 30.0, 3.0]];
    assert_eq!(uses(&tunnel, &dasher(), 25.0, 0.0), [0, 0, 1]);
}

#[test]
fn a_dash_is_level_and_no_longer_than_it_may_be() {
    let mut game = Game::new(level(&gap(5.5)), &dasher(), 1.0, 0.0);
    game.go(25.0, 0.0);
    let mut dash = Vec::new();
    game.play_with(8.0, |game| dash.extend((game.command.action == Action::Dash).then_some(game.command)));
    assert!((12..=13).contains(&dash.len()), "{dash:?}");
    assert!(dash.iter().all(|it| it.motion == Motion::Dashing && it.position[1] == dash[0].position[1]));
    assert!(dash.iter().all(|it| it.velocity[0] <= 14.0) && dash[dash.len() - 1].velocity[0] <= 4.0);
}

#[test]
fn a_spare_jump_saves_a_body_that_is_set_back_in_the_air() {
    for (profile, outcome) in
        [(double_jumper(), Outcome::Arrived), (jumper(2.0), Outcome::Obstructed(Reason::OffGraph))]
    {
        let mut game = Game::new(level(&gap(2.5)), &profile, 1.0, 0.0);
        game.go(25.0, 0.0);
        game.play_until(|game| game.command.motion == Motion::Falling);
        game.body.position = at(6.6, 0.3);
        assert_eq!(game.finish(), outcome);
    }
}

#[test]
fn a_double_jump_clears_a_banned_area_that_one_jump_does_not() {
    for (mut profile, outcome) in [(double_jumper(), Outcome::Arrived), (jumper(2.0), UNREACHABLE)] {
        profile.area_costs[1] = f32::INFINITY;
        let graph = level(&[floor(0.0, 30.0)]);
        graph
            .create_area(&AreaOptions {
                min: at(10.0, 0.0),
                max: at(13.3, 0.2),
                kind: 1,
                ..Default::default()
            })
            .unwrap();
        let mut game = Game::new(graph, &profile, 1.0, 0.0);
        game.go(25.0, 0.0);
        assert_eq!(game.finish(), outcome);
    }
}

#[test]
fn edited_and_saved_levels_have_the_flights_of_a_fresh_bake() {
    let links = |graph: &Graph| {
        let profile = graph
            .objects()
            .into_iter()
            .find_map(|(it, _)| if let Object::Profile(id) = it { Some(id) } else { None });
        let links = graph.links(profile.unwrap()).unwrap().into_iter().filter(|link| link.kind.is_some());
        let mut links = Vec::from_iter(links.map(|link| format!("{:.3} {:.3?}", link.cost, link.points)));
        links.sort();
        links
    };
    for seed in 0..3 {
        let mut random = Random(seed);
        let mut solids = vec![floor(-50.0, 50.0)];
        let graph = level(&solids);
        graph.create_profile(&acrobat()).unwrap();
        for _ in 0..16 {
            solids.push(random.rect(4.0, 7.0));
            add_boxes(&graph, None, &solids[solids.len() - 1..]);
            graph.commit().unwrap();
        }
        let fresh = level(&solids);
        fresh.create_profile(&acrobat()).unwrap();
        assert_eq!(links(&graph), links(&fresh), "seed {seed}");
        assert_eq!(links(&Graph::load(&graph.save().unwrap(), 1).unwrap()), links(&fresh));
    }
}

#[test]
fn an_ability_that_makes_no_sense_is_refused_by_name() {
    let graph = level(&[floor(0.0, 5.0)]);
    for (profile, name) in [
        (ProfileOptions { dash_time: 0.0, ..dasher() }, "dash_time"),
        (ProfileOptions { dash_speed: 0.0, ..dasher() }, "dash_speed"),
        (ProfileOptions { wall_jump: [4.0, -1.0], ..jumper(2.0) }, "wall_jump"),
        (ProfileOptions { wall_jump: [f32::NAN, 9.0], ..jumper(2.0) }, "wall_jump"),
        (ProfileOptions { air_jumps: 9, ..jumper(2.0) }, "air_jumps"),
        (ProfileOptions { air_jumps: 1, ..jumper(0.0) }, "jump_height"),
        (ProfileOptions { dash_cost: 0.5, ..dasher() }, "dash_cost"),
        (ProfileOptions { flies: true, ..dasher() }, "dash_speed"),
    ] {
        let error = graph.create_profile(&profile).unwrap_err().to_string();
        assert!(error.contains(name), "{error}");
    }
}
