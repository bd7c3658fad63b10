//! A malformed scenario gets an error that names the cause.

use surefoot_cli::play::{Detail, play};
use surefoot_cli::scenario::Scenario;

use crate::support::assert_says;

#[track_caller]
fn refuses(text: &str, cause: &str) {
    let played =
        Scenario::parse(text, "test.toml".as_ref()).and_then(|scenario| play(&scenario, Detail::Traces));
    assert_says(&played.err().unwrap_or_else(|| panic!("this was played:\n{text}")), cause);
}

#[track_caller]
fn refuses_key(line: &str, cause: &str) {
    refuses(&format!("seconds = 1\n{line}"), cause);
}

#[track_caller]
fn refuses_agent(keys: &str, cause: &str) {
    refuses_key(&format!("agents = [{{ name = 'imp', at = [0, 0], {keys} }}]"), cause);
}

#[track_caller]
fn refuses_order(keys: &str, cause: &str) {
    refuses_key(&format!("agents = [{{ name = 'imp', at = [0, 0] }}]\norders = [{{ {keys} }}]"), cause);
}

#[test]
fn an_unknown_key_is_named_with_its_line_and_the_nearest_valid_key() {
    refuses("secnods = 1", "line 1: unknown key `secnods`; the nearest valid key is `seconds`");
    refuses_agent("jump = 2", "line 2: unknown key `jump`; the nearest valid key is `jump_height`");
    refuses_order(
        "time = 0, agent = 'imp', MoveTo = [1, 0]",
        "line 3: unknown key `MoveTo`; the nearest valid key is `move_to`",
    );
    refuses_key(
        "[[agents]]\nname = 'imp'\nat = [0, 0]\n[agents.brain]\ntarge = 'x'",
        "line 6: unknown key `targe`",
    );
}

#[test]
fn a_missing_key_is_named() {
    refuses("", "the scenario needs the key `seconds`");
    refuses_key("agents = [{ name = 'imp' }]", "line 2: `agents` needs the key `at`");
    refuses_order("agent = 'imp', stop = true", "needs the key `time`");
}

#[test]
fn broken_toml_is_pointed_at() {
    refuses_key("solids = [{ min = [0, 0] max = [1, 1] }]", "line 2");
}

#[test]
fn numbers_that_make_no_sense_are_refused() {
    refuses("seconds = nan", "`seconds` must be a finite number above zero, not nan");
    refuses("seconds = '5'", "not '5'");
    refuses("seconds = 1e9", "the most is 1000000");
    refuses_key("dt = 0", "`dt` must be from 0.0001 to 0.25");
    refuses_key("seed = -1", "`seed` must be within range");
    refuses_key("solids = [{ min = [0, 0], max = [inf, 1] }]", "`max` must be made of numbers within 100000");
    refuses_agent("width = -1", "`width` must be a number, zero or more, not -1");
    refuses_agent("pause = [2, 1]", "the minimum no more than the maximum");
    refuses_order(
        "time = 0, every = 0, agent = 'imp', stop = true",
        "`every` must be a finite number above zero",
    );
}

#[test]
fn what_the_library_refuses_is_reported_with_its_owner() {
    refuses_agent("width = 0", "agent \"imp\": width");
    refuses_agent("crawls = true, flying = true", "both crawl and fly");
    refuses_agent("brain = { alert_range = 2, chase_range = 3 }", "chase_range");
    refuses_key("rules = { snap_distance = 0 }", "snap_distance");
}

#[test]
fn shapes_with_no_size_are_refused() {
    refuses_key("solids = [{ min = [0, 0], max = [4, -1] }]", "`max` must be above and right of `min`");
    refuses_key("solids = [{ points = [[0, 0], [1, 1], [2, 2]] }]", "enclose an area");
    refuses_key("segments = [{ from = [1, 1], to = [1, 1] }]", "no length");
    refuses_key("platforms = [{ from = [1, 1], to = [1, 2] }]", "upright");
    refuses_key("ladders = [{ bottom = [0, 0], top = [1, 4] }]", "not straight above");
    refuses_key("moving_platforms = [{ width = 2, stops = [[0, 0]] }]", "two or more points");
}

#[test]
fn names_must_be_known_and_unique() {
    refuses_order(
        "time = 0, agent = 'imo', stop = true",
        "names \"imo\", which is not in `agents`; it has \"imp\"",
    );
    refuses_order("time = 0, obstacle = 'door', present = true", "not in `obstacles`; it has none");
    refuses_order("time = 0, agent = 'imp', approach = 'imp'", "must be another agent");
    refuses_key("agents = [{ name = 'a', at = [0, 0] }, { name = 'a', at = [1, 0] }]", "\"a\" is used twice");
    refuses_agent("area_costs = { lava = 2 }", "`lava` is not a kind of area");
    refuses_agent("patrol = 'roam'", "one of \"wander\", \"pace\", \"waypoints\"");
}

#[test]
fn an_order_has_one_subject_and_one_action_that_suits_it() {
    refuses_order("time = 0, agent = 'imp'", "no action");
    refuses_order("time = 0, stop = true", "no subject");
    refuses_order("time = 0, agent = 'imp', stop = true, kill = true", "`kill` cannot go with `stop`");
    refuses_order("time = 0, agent = 'imp', present = true", "`present` cannot go with `agent`");
    refuses_order("time = 0, agent = 'imp', kill = false", "must be true");
    refuses_order("time = 0, agent = 'imp', state = 'chase'", "has a `brain`");
}

#[test]
fn what_belongs_to_meshes_is_refused_in_side_view() {
    refuses_key(
        "solids = [{ min = [0, 0], max = [1, 1], walkable = false }]",
        "`walkable` does not apply to side",
    );
    refuses_key("obstacles = [{ min = [0, 0], max = [1, 1], yaw = 5 }]", "`yaw` does not apply to side view");
    refuses_key("level = { file = 'maze.OBJ' }", "it is for `space = \"mesh\"`");
    refuses_key("rules = { carve_time = 1 }", "`carve_time` does not apply");
    refuses_key("plane = 'xz'", "`plane` is only for");
    refuses_agent("radius = 1", "`radius` does not apply to side view: set `width`");
    refuses_agent("priority = 1", "`priority` does not apply");
    refuses_agent("home = [0, 0, 0]", "must be a point [x, y]");
}

#[test]
fn what_a_mesh_has_no_use_for_is_refused_by_name() {
    let agent = |keys: &str| format!("agents = [{{ name = 'imp', at = [0, 0, 0], {keys} }}]");
    for (space, line, key) in [
        ("mesh", "ladders = []".into(), "ladders"),
        ("mesh", "floors = []".into(), "floors"),
        ("mesh", "moving_platforms = []".into(), "moving_platforms"),
        ("mesh", "solids = [{ points = [] }]".into(), "points"),
        ("mesh", agent("width = 1"), "width"),
        ("mesh", agent("drops_through = true"), "drops_through"),
        ("mesh", agent("built_in_mover = false"), "built_in_mover"),
        ("top_down", agent("step_height = 1"), "step_height"),
        ("top_down", agent("voxel_size = 1"), "voxel_size"),
        ("top_down", "level = { file = 'a.txt', solid = '#', ladder = 'H' }".into(), "ladder"),
    ] {
        refuses_key(&format!("space = '{space}'\n{line}"), &format!("line 3: `{key}` does not apply to a"));
    }
}

#[test]
fn a_meshs_keys_that_contradict_each_other_are_refused() {
    let refuses = |line: &str, cause| refuses_key(&format!("space = 'mesh'\n{line}"), cause);
    let shape = "min = [0, 0, 0], max = [1, 1, 1]";
    refuses("agents = [{ name = 'imp', at = [0, 0] }]", "must be a point [x, y, z]");
    refuses("solids = [{ min = [0, 0, 0], max = [1, 0, 1] }]", "past `min` along every axis");
    refuses(&format!("solids = [{{ {shape}, walkable = false, area = 'mud' }}]"), "`area` cannot go with");
    refuses(&format!("obstacles = [{{ {shape}, known = false, carving = 'never' }}]"), "`carving` cannot go");
    refuses(&format!("obstacles = [{{ {shape}, speed = 1 }}]"), "`speed` needs `stops`");
    let crowd = "{ name = 'a', at = [0, 0, 0], formation = { count = 3 } }";
    refuses(&format!("agents = [{crowd}, {{ name = 'a.2', at = [0, 0, 0] }}]"), "\"a.2\" is used twice");
    refuses(&format!("agents = [{}]", crowd.replace('3', "0")), "from 1 to 10000");
    refuses(
        &format!("agents = [{crowd}]\norders = [{{ time = 0, agent = 'a.1', approach = 'a' }}]"),
        "one of the formation",
    );
}
