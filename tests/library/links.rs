//! Links placed by hand, links that fail, and moving platforms.

use surefoot::*;

use crate::support::*;

const LINK_FAILED: Outcome = Outcome::Obstructed(Reason::LinkFailed);

fn islands() -> Game {
    Game::new(
        level(&[floor(0.0, 6.0), floor(10.0, 16.0), floor(30.0, 36.0)]),
        &ProfileOptions::default(),
        1.0,
        0.0,
    )
}

#[test]
fn a_placed_jump_gets_the_strength_that_it_needs() {
    let mut game = islands();
    let options = LinkOptions { tag: 7, ..Default::default() };
    let id = game.graph.create_link(&options, &[at(5.5, 0.0), at(11.0, 0.0)]).unwrap();
    game.go(15.0, 0.0);
    game.assert_ends(Outcome::Arrived, 15.0, 0.0);
    let is_ours = |kind| matches!(kind, EventKind::LinkStarted { link, link_tag: 7, .. } if link == Some(id));
    assert_eq!(game.count(is_ours), 1);
    assert!(!game.graph.can_reach(game.profile, at(15.0, 0.0), at(1.0, 0.0)).unwrap());
}

#[test]
fn a_placed_jump_arches_over_a_wall_on_its_own_floor() {
    let mut game =
        Game::new(level(&[floor(0.0, 20.0), [9.0, 0.0, 10.0, 3.0]]), &ProfileOptions::default(), 1.0, 0.0);
    link(&game.graph, LinkKind::Jump, &[at(7.0, 0.0), at(12.0, 0.0)]);
    game.go(15.0, 0.0);
    game.assert_ends(Outcome::Arrived, 15.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Jump]);
}

#[test]
fn a_placed_fall_is_taken_whatever_the_fall_limit() {
    let graph = level(&[[0.0, 0.0, 5.0, 8.0], floor(0.0, 15.0)]);
    let mut game = Game::new(graph, &ProfileOptions { max_fall: 1.0, ..ProfileOptions::default() }, 1.0, 8.0);
    link(&game.graph, LinkKind::Fall, &[at(4.5, 8.0), at(7.0, 0.0)]);
    game.go(12.0, 0.0);
    game.assert_ends(Outcome::Arrived, 12.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Fall]);
}

#[test]
fn a_placed_climb_goes_round_the_ledge_and_is_only_for_climbers() {
    let graph = level(&[floor(0.0, 15.0), [5.0, 0.0, 15.0, 4.0]]);
    link(&graph, LinkKind::Climb, &[at(4.5, 0.0), at(5.5, 4.0)]);
    let walker = graph.create_profile(&ProfileOptions::default()).unwrap();
    assert!(!graph.can_reach(walker, at(1.0, 0.0), at(9.0, 4.0)).unwrap());
    let mut game = Game::new(graph, &ProfileOptions { climbs: true, ..ProfileOptions::default() }, 1.0, 0.0);
    game.go(9.0, 4.0);
    game.assert_ends(Outcome::Arrived, 9.0, 4.0);
}

#[test]
fn a_link_with_several_stops_is_ridden_to_the_right_one() {
    let mut game = islands();
    let options =
        LinkOptions { kind: LinkKind::Teleport, both_ways: true, cost: Some(2.0), ..Default::default() };
    game.graph.create_link(&options, &[at(1.0, 0.0), at(11.0, 0.0), at(31.0, 0.0)]).unwrap();
    assert_eq!(path(&game.graph, game.profile, at(31.0, 0.0), at(11.0, 0.0)).cost, 2.0);
    assert_eq!(path(&game.graph, game.profile, at(1.0, 0.0), at(31.0, 0.0)).cost, 4.0);
    game.go(35.0, 0.0);
    game.assert_ends(Outcome::Arrived, 35.0, 0.0);
}

#[test]
fn costs_decide_between_a_link_and_a_walk() {
    let game = Game::plain();
    let id = link(&game.graph, LinkKind::Teleport, &[at(2.0, 0.0), at(18.0, 0.0)]);
    let takes_it = |profile| !links_of(&path(&game.graph, profile, at(1.0, 0.0), at(19.0, 0.0))).is_empty();
    for (cost, is_taken) in [(None, true), (Some(5.0), false), (Some(3.0), true), (Some(0.0), true)] {
        game.graph.set_link_cost(id, cost).unwrap();
        assert_eq!(takes_it(game.profile), is_taken, "at a cost of {cost:?}");
    }
    let mut wary = ProfileOptions::default();
    wary.link_costs[LinkKind::Teleport as usize] = f32::INFINITY;
    assert!(!takes_it(game.graph.create_profile(&wary).unwrap()));
}

#[test]
fn the_game_carries_out_a_custom_link() {
    let mut game = islands();
    link(&game.graph, LinkKind::Custom, &[at(5.0, 0.0), at(31.0, 0.0)]);
    game.go(35.0, 0.0);
    game.play_until(|game| game.command.action == Action::Custom(at(31.0, 0.0)));
    game.play_with(25.0, |game| game.body.position = at(game.time, 5.0));
    game.body.position = at(31.0, 0.0);
    game.graph.finish_link(game.agent, true).unwrap();
    game.assert_ends(Outcome::Arrived, 35.0, 0.0);
    assert_eq!(game.graph.finish_link(game.agent, true).unwrap_err().kind(), ErrorKind::InvalidState);
}

#[test]
fn a_custom_link_that_the_game_never_finishes_times_out() {
    let mut game = islands();
    link(&game.graph, LinkKind::Custom, &[at(5.0, 0.0), at(31.0, 0.0)]);
    game.go(35.0, 0.0);
    game.assert_ends(LINK_FAILED, 5.0, 0.0);
    assert_eq!(game.links(), [LinkKind::Custom; 2]);
}

#[test]
fn a_failed_jump_is_tried_once_more_and_then_avoided() {
    let mut game = Game::new(level(&[floor(0.0, 16.0), [8.0, 0.0, 16.0, 1.5]]), &jumper(2.0), 1.0, 0.0);
    game.crates.push([7.8, 1.5, 9.0, 6.0]);
    game.go(13.0, 1.5);
    assert_eq!(game.finish(), LINK_FAILED);
    assert_eq!(game.count(|kind| matches!(kind, EventKind::LinkEnded { crossed: false, .. })), 2);
}

#[test]
fn a_game_that_ignores_jumps_is_not_walked_off_the_ledge() {
    let graph = level(&[floor(0.0, 4.0), floor(6.0, 10.0)]);
    let profile = graph.create_profile(&jumper(2.5)).unwrap();
    let agent = graph.create_agent(profile, &AgentOptions::default()).unwrap();
    graph.request_move(agent, at(9.0, 0.0)).unwrap();
    let mut body = Body { agent, position: at(1.0, 0.0), grounded: true, ..Body::default() };
    for _ in 0..200 {
        body.velocity = at(graph.tick(&body, DT).unwrap().velocity[0], 0.0);
        body.position[0] += body.velocity[0] * DT;
        assert!(body.position[0] < 4.4);
    }
    assert_eq!(graph.agent_status(agent).unwrap().last_outcome, Some(LINK_FAILED));
}

#[test]
fn a_body_blocked_on_a_ladder_climbs_back_down() {
    let graph = level_with(&[floor(0.0, 10.0), [5.0, 7.5, 10.0, 8.0]], |graph| {
        graph.add_ladder(None, at(4.5, 0.0), at(4.5, 8.0)).unwrap()
    });
    let mut game = Game::new(graph, &ProfileOptions { climbs: true, ..ProfileOptions::default() }, 1.0, 0.0);
    game.crates.push([4.0, 5.0, 5.0, 6.0]);
    game.go(8.0, 8.0);
    game.assert_ends(LINK_FAILED, 4.5, 0.0);
    assert!(game.longest_push <= 0.7);
}

#[test]
fn a_jump_winds_up_first() {
    let mut game = Game::new(
        level(&[floor(0.0, 4.0), floor(6.0, 10.0)]),
        &ProfileOptions { jump_windup: 0.4, ..jumper(2.5) },
        1.0,
        0.0,
    );
    game.go(9.0, 0.0);
    game.play_until(|game| game.status().link.is_some());
    let start = game.time;
    game.play_until(|game| matches!(game.command.action, Action::Jump(_)));
    assert!((game.time - start - 0.4).abs() < 0.05);
    game.assert_ends(Outcome::Arrived, 9.0, 0.0);
}

/// A platform 3 m wide that rests for 2 s at each of two stops, and takes 4 s between them.
struct Shuttle(PlatformId, [Point; 2]);

impl Shuttle {
    fn new(graph: &Graph, stops: [Point; 2]) -> Self {
        Self(
            graph
                .create_platform(
                    &PlatformOptions { position: stops[1], width: 3.0, ..Default::default() },
                    &stops,
                )
                .unwrap(),
            stops,
        )
    }

    fn carry(&self, game: &mut Game) -> Outcome {
        game.play_until(|game| {
            let out = (((game.time % 12.0 - 6.0).abs() - 1.0) / 4.0).clamp(0.0, 1.0);
            let position = [0, 1, 2].map(|axis| self.1[0][axis] + (self.1[1][axis] - self.1[0][axis]) * out);
            game.graph.move_platform(self.0, position).unwrap();
            !game.status().is_moving
        });
        game.finish()
    }
}

#[test]
fn an_agent_waits_for_a_ferry_rides_it_and_gets_off() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(20.0, 26.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let ferry = Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(25.0, 0.0);
    game.play(2.0);
    assert_eq!(game.status().activity, Activity::Waiting);
    assert_eq!(ferry.carry(&mut game), Outcome::Arrived);
    assert_eq!((game.links(), game.status().searches), (vec![LinkKind::Platform; 2], 1));
}

#[test]
fn an_agent_jumps_to_a_lift_that_stops_short_of_the_floor() {
    let mut game = Game::new(level(&[floor(0.0, 6.0), [12.0, 11.0, 18.0, 12.0]]), &jumper(2.0), 1.0, 0.0);
    let lift = Shuttle::new(&game.graph, [at(9.0, 1.0), at(9.0, 12.0)]);
    game.go(16.0, 12.0);
    assert_eq!(lift.carry(&mut game), Outcome::Arrived);
    assert_eq!(game.links(), [LinkKind::Jump; 2]);
}

#[test]
fn a_goal_on_a_platform_moves_with_it() {
    let mut game = Game::new(level(&[floor(0.0, 6.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let ferry = Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(19.0, 0.0);
    assert_eq!(ferry.carry(&mut game), Outcome::Arrived);
    assert_near(game.body.position, 8.0, 0.0, 0.1);
}

#[test]
fn a_platform_that_never_comes_ends_the_move() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(20.0, 26.0)]), &ProfileOptions::default(), 1.0, 0.0);
    Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(25.0, 0.0);
    game.assert_ends(LINK_FAILED, 5.5, 0.0);
    assert!((30.0..33.0).contains(&game.time), "it took {} s", game.time);
}

#[test]
fn a_platform_that_is_destroyed_is_not_waited_for() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(20.0, 26.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let ferry = Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(25.0, 0.0);
    game.play(2.0);
    game.graph.destroy_platform(ferry.0).unwrap();
    game.assert_ends(UNREACHABLE, 6.0, 0.0);
}

#[test]
fn a_platform_that_never_comes_near_is_given_up_on_after_a_few_round_trips() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(20.0, 26.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let ferry = Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(25.0, 0.0);
    game.play_until(|game| {
        game.graph.move_platform(ferry.0, at(14.0 + 4.0 * game.time.sin(), 0.0)).unwrap();
        !game.status().is_moving
    });
    game.assert_ends(LINK_FAILED, 5.5, 0.0);
    assert!(game.time < 35.0, "it took {} s", game.time);
}

#[test]
fn a_rider_that_is_knocked_off_again_and_again_soon_gives_up() {
    let mut game =
        Game::new(level(&[floor(0.0, 6.0), floor(20.0, 26.0)]), &ProfileOptions::default(), 1.0, 0.0);
    let ferry = Shuttle::new(&game.graph, [at(7.5, 0.0), at(18.5, 0.0)]);
    game.go(25.0, 0.0);
    game.play_until(|game| {
        let out = (5.5 * (3.0 - (game.time % 8.0 - 5.0).abs())).clamp(0.0, 11.0);
        game.graph.move_platform(ferry.0, at(7.5 + out, 0.0)).unwrap();
        if game.body.position[0] > 12.0 {
            game.body.position = at(2.0, 0.0);
        }
        !game.status().is_moving
    });
    assert_eq!((game.outcomes(), game.links()), (vec![LINK_FAILED], vec![LinkKind::Platform; 2]));
    assert!(game.time < 15.0, "it took {} s", game.time);
}

#[test]
fn a_crate_just_past_a_ledge_is_pushed_on_only_once() {
    let mut game = Game::new(
        level(&[[0.0, 0.0, 5.0, 3.0], floor(0.0, 15.0), [7.0, 0.0, 15.0, 1.0]]),
        &ProfileOptions::default(),
        1.0,
        3.0,
    );
    game.crates.push([5.6, 0.0, 6.5, 6.0]);
    game.go(12.0, 1.0);
    game.assert_ends(BLOCKED, 5.2, 3.0);
    assert!(game.time < 2.0 && game.longest_push <= 0.7);
}

#[test]
fn what_stops_one_jump_rules_out_the_jumps_beside_it() {
    let ledges = [floor(0.0, 30.0), [2.0, 1.8, 4.0, 2.0], [5.0, 1.8, 6.5, 2.0], [8.0, 0.0, 30.0, 2.2]];
    let mut game = Game::new(level(&ledges), &ProfileOptions { run_speed: 6.0, ..jumper(3.0) }, 1.0, 0.0);
    game.crates.push([7.9, 2.2, 9.0, 12.0]);
    game.go(20.0, 2.2);
    assert_eq!(game.finish(), LINK_FAILED);
    let failures = game.count(|kind| matches!(kind, EventKind::LinkEnded { crossed: false, .. }));
    assert!((2..=4).contains(&failures), "{failures} links failed");
}

#[test]
fn a_body_that_is_stopped_a_hair_short_of_a_link_takes_it() {
    let graph = level(&[floor(0.0, 8.0), floor(20.0, 28.0)]);
    link(&graph, LinkKind::Teleport, &[at(5.0, 0.0), at(22.0, 0.0)]);
    let mut game = Game::new(graph, &ProfileOptions::default(), 0.97, 0.0);
    game.crates.push([5.38, 0.0, 6.0, 2.0]);
    game.go(25.0, 0.0);
    game.assert_ends(Outcome::Arrived, 25.0, 0.0);
}
