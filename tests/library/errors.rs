//! Bad input is refused with its cause, and changes nothing.

use std::fmt::Debug;

use surefoot::*;

use crate::support::*;

#[track_caller]
fn refused<T: Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?} is not {kind:?}: {cause}");
}

#[track_caller]
fn invalid<T: Debug>(result: Result<T>, cause: &str) {
    refused(result, ErrorKind::InvalidArgument, cause);
}

#[test]
fn a_query_before_the_first_commit_says_so() {
    let graph = Graph::new(&GraphOptions::default()).unwrap();
    let profile = graph.create_profile(&ProfileOptions::default()).unwrap();
    refused(graph.can_reach(profile, at(0.0, 0.0), at(1.0, 0.0)), ErrorKind::NotCommitted, "commit");
}

#[test]
fn bad_geometry_is_refused_and_adds_nothing() {
    let Game { graph, profile, .. } = Game::plain();
    let before = graph.spans(profile).unwrap();
    invalid(graph.add_segment(None, at(1.0, 5.0), at(1.0, 5.0), SegmentKind::Solid), "zero length");
    invalid(graph.add_segment(None, at(1.0, 5.0), at(1.0, 9.0), SegmentKind::OneWay), "upright");
    invalid(graph.add_box(None, at(3.0, 5.0), at(1.0, 6.0)), "negative size");
    invalid(
        graph.add_polygon(None, &[at(0.0, 5.0), at(9.0, 5.0), at(f32::NAN, 6.0)]),
        "corners[2] must be finite",
    );
    invalid(graph.add_polygon(None, &[at(0.0, 5.0), at(1.0, 6.0), at(2.0, 7.0)]), "zero area");
    invalid(graph.add_ladder(None, at(1.0, 5.0), at(1.0, 0.0)), "above its bottom");
    invalid(
        graph.add_tiles(None, &TileOptions { columns: 2, ..Default::default() }, &[TileKind::Solid; 3]),
        "whole rows",
    );
    refused(graph.add_box(None, at(0.0, 5.0), at(2e5, 6.0)), ErrorKind::LimitExceeded, "MAX_COORDINATE");
    invalid(graph.create_link(&LinkOptions::default(), &[at(1.0, 0.0)]), "at least 2 stops");
    invalid(graph.create_area(&AreaOptions { kind: 32, ..Default::default() }), "from 0 to 31");
    graph.commit().unwrap();
    assert_eq!((graph.spans(profile).unwrap(), graph.object_count()), (before, 2));
}

#[test]
fn bad_settings_are_refused_by_name() {
    let graph = level(&[]);
    invalid(Graph::new(&GraphOptions { units_per_metre: 0.0, ..Default::default() }), "units_per_metre");
    invalid(graph.create_profile(&ProfileOptions { width: -1.0, ..ProfileOptions::default() }), "width");
    invalid(
        graph.create_profile(&ProfileOptions { max_fall: f32::NAN, ..ProfileOptions::default() }),
        "max_fall",
    );
    invalid(
        graph.create_profile(&ProfileOptions { area_costs: [0.5; 32], ..ProfileOptions::default() }),
        "area_costs[0]",
    );
}

#[test]
fn ids_that_are_null_stale_foreign_or_of_another_kind_are_refused() {
    let (game, other) = (Game::plain(), Game::plain());
    let stale = game.graph.create_agent(game.profile, &AgentOptions::default()).unwrap();
    game.graph.destroy_agent(stale).unwrap();
    game.graph.create_agent(game.profile, &AgentOptions::default()).unwrap();
    refused(game.graph.agent_status(AgentId::default()), ErrorKind::InvalidHandle, "null");
    for id in [stale, other.agent, AgentId::from_bits(game.profile.to_bits()), AgentId::from_bits(u64::MAX)] {
        refused(game.graph.request_move(id, at(1.0, 0.0)), ErrorKind::InvalidHandle, "not live");
    }
    refused(game.graph.destroy_profile(game.profile), ErrorKind::InvalidState, "2 agents");
}

#[test]
fn an_agent_carries_on_as_before_after_any_bad_order() {
    let mut game = Game::plain();
    game.go(18.0, 0.0);
    game.play(1.0);
    let (graph, agent, before) = (&game.graph, game.agent, game.status());
    invalid(graph.request_move(agent, at(f32::INFINITY, 0.0)), "goal must be finite");
    invalid(graph.set_speed(agent, -1.0), "speed");
    invalid(graph.set_gait_speeds(agent, 1.0, f32::NAN), "run");
    invalid(graph.tick(&game.body, -DT), "dt");
    invalid(
        graph.step(&[game.body; 2], DT, &mut [Command::default(); 2]),
        "body 1: its agent already has a body",
    );
    invalid(graph.step(&[game.body], DT, &mut []), "as many commands");
    invalid(graph.tick(&Body { velocity: [f32::NAN; 3], ..game.body }, DT), "velocity must be finite");
    invalid(
        graph.set_patrol(agent, &PatrolOptions { min_pause: 2.0, ..Default::default() }),
        "above max_pause",
    );
    invalid(
        graph.set_brain(agent, Some(&BrainOptions { chase_range: 9.0, ..Default::default() })),
        "above alert_range",
    );
    invalid(graph.create_waypoints(&[at(1.0, 0.0), at(f32::NAN, 0.0)], 0), "waypoints[1]");
    invalid(graph.approach(agent, graph.agent_as_target(agent).unwrap()), "itself");
    refused(graph.alert(agent, at(0.0, 0.0)), ErrorKind::InvalidState, "no brain");
    assert_eq!(game.status(), before);
    game.assert_ends(Outcome::Arrived, 18.0, 0.0);
}
