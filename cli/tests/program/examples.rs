//! The examples do what their comments say.

use surefoot_cli::scenario::Scenario;

use crate::support::{Run, checkout, distance};

fn example(name: &str) -> Run {
    Run::play(&Scenario::load(&checkout().join("examples").join(name)).unwrap())
}

#[test]
fn the_demo_has_a_jump_a_crate_a_ladder_a_door_a_patrol_and_a_chase() {
    let run = example("demo.toml");
    let (thief, guard) = (run.agent("thief"), run.agent("guard"));
    thief.ends(&["unreachable", "arrived"], [37.0, 3.0]).pushes_at_most(0.7);
    assert!(thief.passes([17.6, 3.0]) && thief.passes([32.1, 3.0]));
    assert!(thief.links().contains(&"jump") && thief.links().contains(&"climb"), "{:?}", thief.links());
    assert_eq!(guard.waypoints(1), "0");
    assert!(guard.end["state"] == "chase" && distance(guard.last(), thief.last()) < 2.0);
}

#[test]
fn the_porter_rides_the_ferry_and_the_lift() {
    let porter = example("lifts.toml").agent("porter");
    porter.ends(&["arrived"], [29.0, 6.0]).pushes_at_most(0.1);
    assert!(porter.range(1).0 > -0.1);
}

#[test]
fn the_acrobats_use_every_ability_and_tactic() {
    let run = example("acrobats.toml");
    let ninja = run.agent("ninja");
    ninja.ends(&["arrived"], [41.0, 9.0]);
    assert!(["air_jumped", "wall_jumped", "dashed"].iter().all(|kind| !ninja.times(kind).is_empty()));
    assert!(distance(run.agent("hound 1").last(), run.agent("hound 3").last()) > 2.0);
    assert!((5.0..=8.0).contains(&distance(run.agent("archer").last(), ninja.last())));
    assert_eq!(run.agent("goblin").times("cornered").len(), 1);
    assert_eq!(run.agent("ogre").ends(&["arrived"], [60.0, 12.0]).times("profile_changed"), [5.0]);
}

#[test]
fn crawlers_go_over_a_pillar_and_onto_the_ceiling() {
    let run = example("crawlers.toml");
    assert!(run.agent("beetle").ends(&["arrived"], [13.0, 0.0]).passes([8.0, 3.0]));
    run.agent("spider").ends(&["arrived"], [5.0, 6.4]);
    run.agent("walker").ends(&["unreachable"], [6.5, 0.0]);
}

#[test]
fn each_profile_treats_the_pool_by_its_own_price() {
    let run = example("areas.toml");
    assert!(run.agent("newt").ends(&["arrived"], [23.0, 0.0]).passes([12.0, 0.0]));
    assert!(run.agent("cat").ends(&["arrived"], [21.0, 0.0]).passes([12.0, 3.0]));
    let golem = run.agent("golem");
    assert!(golem.endings() == ["unreachable"] && (8.0..9.05).contains(&golem.last()[0]));
}

#[test]
fn the_scout_takes_each_way_as_it_opens() {
    let scout = example("edits.toml").agent("scout");
    assert_eq!(scout.ends(&["arrived", "arrived"], [1.0, 0.0]).links(), ["teleport"]);
    assert_eq!(scout.times("goal_out_of_reach").len(), 2);
}

#[test]
fn the_warehouse_has_a_crate_a_ramp_a_drop_a_jump_and_a_shutter() {
    let run = example("warehouse.toml");
    let porter = run.agent("porter");
    assert_eq!(porter.ends(&["arrived", "arrived"], [0.0, -3.0]).links(), ["fall"]);
    assert!(
        (porter.nearest([1.6, 2.0]) - 0.5).abs() < 0.01 && porter.rows.iter().any(|row| row.height > 2.9)
    );
    assert!(run.agent("cat").ends(&["arrived"], [12.0, -8.0]).links().contains(&"jump"));
    assert!(run.agent("crew.1").ends(&["arrived"], [7.25, -4.75]).range(1).1 > 7.5);
}

#[test]
fn both_crowds_get_through_the_doorway() {
    let run = example("doorway.toml");
    for (side, sign) in [("west", 1.0), ("east", -1.0)] {
        for number in 1..=20 {
            let trip = run.agent(&format!("{side}.{number}"));
            assert!(trip.endings() == ["arrived"] && trip.last()[0] * sign > 5.0, "{side}.{number}");
        }
    }
}
