//! What `check` finds in a level, and the causes that it gives.

use glam::vec3;
use surefoot_cli::check::{Fault, Question, Survey, check};
use surefoot_cli::volume::Volume;

use crate::support::{CHASM, DITCH, FLOOR, parse};

fn survey_with(level: &str, agent: &str, change: impl FnOnce(&mut Question)) -> Survey {
    let scenario = parse(&format!("seconds = 1\n{level}\nagents = [{{ name = 'it', {agent} }}]"));
    let agent = &scenario.agents[0];
    let mut question = Question {
        agent: None,
        profile: agent.profile.clone(),
        start: agent.at,
        exits: vec![],
        ignored: vec![],
    };
    change(&mut question);
    check(&scenario, &question).unwrap()
}

/// The cause of the only finding, which must be of this kind.
#[track_caller]
fn cause(kind: Fault, level: &str, agent: &str) -> String {
    let survey = survey_with(level, agent, |_| {});
    assert!(survey.findings.len() == 1 && survey.findings[0].kind == kind, "{survey}");
    survey.findings[0].cause.clone()
}

const TERRACE: &str = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [20, 0], max = [30, 2.2] }]";

#[test]
fn a_level_that_is_all_connected_has_no_findings() {
    let survey = survey_with(DITCH, "at = [3, 0], jump_height = 2", |_| {});
    assert!(survey.findings.is_empty() && survey.sound.len() >= 2, "{survey}");
}

#[test]
fn a_start_in_the_air_is_the_floor_under_it() {
    assert!(survey_with(TERRACE, "at = [25, 12]", |_| {}).start.distance(vec3(25.0, 2.2, 0.0)) < 0.01);
}

#[test]
fn a_high_ledge_needs_the_least_jump_that_reaches_it() {
    let cause = cause(Fault::Unreachable, TERRACE, "at = [3, 0], jump_height = 2");
    let needed = cause
        .strip_prefix("needs a jump of ")
        .and_then(|rest| Some(rest.split_once(" m; this profile has 2.0")?.0));
    let needed: f32 = needed.expect(&cause).parse().unwrap();
    let findings = |height: f32| {
        survey_with(TERRACE, &format!("at = [3, 0], jump_height = {height}"), |_| {}).findings.len()
    };
    assert_eq!((findings(needed - 0.1), findings(needed)), (1, 0), "{cause}");
}

#[test]
fn a_pit_that_cannot_be_left_is_a_trap_unless_it_has_an_exit() {
    assert!(cause(Fault::Trap, TERRACE, "at = [25, 2.2], jump_height = 1").starts_with("needs a jump of 2."));
    assert!(
        survey_with(TERRACE, "at = [25, 2.2]", |question| question.exits.push(vec3(2.0, 0.0, 0.0)))
            .findings
            .is_empty()
    );
}

#[test]
fn a_ledge_on_the_way_down_to_a_trap_is_not_a_trap_itself() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [10, 0], max = [30, 3] },
                 { min = [20, 0], max = [30, 6] }]";
    let survey = survey_with(level, "at = [25, 6]", |_| {});
    assert_eq!((survey.findings.len(), survey.count(Fault::Trap)), (1, 1), "{survey}");
    assert!(!survey.doomed.is_empty() && survey.doomed.iter().all(|floor| (floor.0[0].y - 3.0).abs() < 0.01));
}

#[test]
fn each_kind_of_lack_is_named() {
    let unreachable = |level: &str, agent| cause(Fault::Unreachable, level, agent);
    let ladder = format!("{TERRACE}\nladders = [{{ bottom = [19.5, 0], top = [19.5, 2.2] }}]");
    assert_eq!(unreachable(&ladder, "at = [3, 0]"), "needs a climb; this profile does not climb");
    assert!(unreachable(TERRACE, "at = [25, 2.2], max_fall = 1").starts_with("needs a fall of 2."));
    let gate = format!("{FLOOR}\nobstacles = [{{ name = 'gate', min = [9, 0], max = [10, 3] }}]");
    assert_eq!(unreachable(&gate, "at = [3, 0]"), "needs obstacle \"gate\" out of the way");
    let lava = format!("{FLOOR}\nareas = [{{ kind = 'lava', min = [9, -1], max = [12, 1] }}]");
    assert!(
        unreachable(&lava, "at = [3, 0], area_costs = { lava = inf }")
            .starts_with("needs a way through \"lava\"")
    );
}

#[test]
fn the_abilities_that_would_open_a_floor_are_named() {
    let ledge = cause(Fault::Unreachable, TERRACE, "at = [3, 0], jump_height = 2");
    assert!(
        ledge.contains("Or give it a jump in the air, or a wall jump that goes up at 10.0 m/s"),
        "{ledge}"
    );
    let gap = "solids = [{ min = [0, -1], max = [6, 0] }, { min = [13.5, -1], max = [20, 0] }]";
    let gap =
        cause(Fault::Unreachable, gap, "at = [3, 0], jump_height = 2, dash = { speed = 14, seconds = 0.25 }");
    assert!(gap.contains("a dash of 4.0 m"), "{gap}");
}

#[test]
fn a_low_passage_needs_a_shorter_body() {
    let level = "solids = [{ min = [0, -2], max = [30, 0] }, { min = [9, 1.32], max = [12, 40] }]";
    let survey = survey_with(level, "at = [3, 0]", |question| {
        question.ignored.extend(Volume::around([vec3(0.0, 39.0, 0.0), vec3(30.0, 41.0, 0.0)]))
    });
    let causes: Vec<_> = survey.findings.iter().map(|finding| finding.cause.as_str()).collect();
    assert_eq!(causes, ["needs a height of at most 1.3 m; this profile has 1.6"]);
}

#[test]
fn two_lacks_are_named_together() {
    let level = format!("{TERRACE}\nobstacles = [{{ name = 'gate', min = [9, 0], max = [10, 30] }}]");
    let survey = survey_with(&level, "at = [3, 0]", |_| {});
    let terrace = &survey.findings.last().unwrap().cause;
    assert!(terrace.starts_with("needs obstacle \"gate\" out of the way and a jump of 2."), "{survey}");
}

#[test]
fn a_place_that_nothing_reaches_says_so() {
    let level = format!("{CHASM}\nsegments = [{{ from = [17, -50], to = [17, 50] }}]");
    let survey = survey_with(&level, "at = [3, 0]", |_| {});
    assert!(survey.findings.last().unwrap().cause.contains("no ability tried is enough"), "{survey}");
}

#[test]
fn a_gap_that_is_too_low_is_named_for_a_capsule_and_for_a_flyer_that_avoids_solids() {
    let level = "solids = [
          { min = [0, -2], max = [30, 0] }, { min = [14, 0.6], max = [15, 9] }, { points = [[-1, -2], [0, -2], [0, 12], [-1, 20]] },
          { points = [[30, -2], [31, -2], [31, 20], [30, 12]] }, { points = [[-1, 9], [31, 9], [15, 60]] },
        ]";
    for body in ["corner_radius = 0.4", "flying = true, avoids_solids = true"] {
        let found = cause(Fault::Unreachable, level, &format!("at = [2, 0], height = 1, {body}"));
        assert!(found.contains("a height of at most 0.5"), "{found}");
    }
}

#[test]
fn a_crate_is_a_step_up_and_spikes_are_jumped() {
    let level = "solids = [{ min = [0, -1], max = [12, 0] }, { min = [12, -1], max = [20, 3] }]
        areas = [{ kind = 'spikes', min = [5, 0], max = [6, 0.4] }]
        obstacles = [{ min = [10, 0], max = [12, 1.5], standable = true }]";
    let survey = survey_with(level, "at = [1, 0], jump_height = 2, area_costs = { spikes = inf }", |_| {});
    assert!(survey.findings.is_empty(), "{survey}");
}
