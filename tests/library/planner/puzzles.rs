//! Puzzles whose answers are known.

use super::*;

fn river(pairs: i32, seats: i32) -> Planner {
    let mut planner = Planner::default();
    planner.add_constant("pairs", pairs).unwrap();
    planner.add_constant("seats", seats).unwrap();
    planner.add_variable("priests", 0..=pairs, pairs).unwrap();
    planner.add_variable("devils", 0..=pairs, pairs).unwrap();
    planner.add_variable("boat", -1..=1, 1).unwrap();
    let effect = "priests -= boat * p, devils -= boat * d, boat = -boat";
    let crossing = action("{p}P {d}D", "p + d >= 1 and p + d <= seats", effect, 1.0);
    planner
        .add_action(&ActionOptions { parameters: "p from 0 to seats, d from 0 to seats", ..crossing })
        .unwrap();
    planner.add_forbidden("priests > 0 and devils > priests").unwrap();
    planner.add_forbidden("priests < pairs and devils < priests").unwrap();
    planner.set_goal("priests + devils == 0").unwrap();
    planner
}

#[test]
fn the_river_takes_the_known_number_of_crossings() {
    for (pairs, seats, crossings) in [(3, 2, 11), (4, 3, 9), (5, 3, 11), (6, 4, 9), (100, 4, 197)] {
        let mut planner = river(pairs, seats);
        let hint = planner.solve().unwrap();
        assert_eq!((hint.steps, hint.cost), (crossings, crossings as f32), "({pairs}, {seats})");

        let mut state = planner.start_state().to_vec();
        let plan = planner.plan(&state).unwrap().unwrap();
        assert_eq!(plan.len(), crossings);
        for action in plan {
            state = planner.apply(action, &state).unwrap().unwrap();
            let banks = [(state[0], state[1]), (pairs - state[0], pairs - state[1])];
            assert!(banks.iter().all(|&(priests, devils)| priests == 0 || priests >= devils), "{state:?}");
        }
        assert_eq!(state, [0, 0, -1]);
    }
}

#[test]
fn too_small_a_boat_is_hopeless() {
    for (pairs, seats) in [(4, 2), (6, 3)] {
        let mut planner = river(pairs, seats);
        let hint = planner.solve().unwrap();
        assert_eq!((hint.kind, hint.action, hint.cost), (HintKind::Hopeless, None, f32::INFINITY));
        assert_eq!(planner.plan(&[pairs, pairs, 1]).unwrap(), None);
    }
}

#[test]
fn the_hint_from_each_of_the_rivers_sixteen_states_saves_one_crossing() {
    let mut planner = river(3, 2);
    planner.solve().unwrap();
    assert_eq!((planner.state_count(), planner.edges().len()), (16, 34));
    for state in states(&planner) {
        let hint = planner.hint(&state).unwrap();
        if state == [0, 0, -1] {
            assert_eq!((hint.kind, hint.cost), (HintKind::Solved, 0.0));
            assert_eq!(planner.plan(&state).unwrap(), Some(vec![]));
        } else {
            let next = planner.apply(hint.action.unwrap(), &state).unwrap().unwrap();
            assert_eq!(planner.hint(&next).unwrap().steps + 1, hint.steps, "{state:?}");
        }
    }
    assert_eq!(planner.state_count(), 16);
}

#[test]
fn a_player_may_step_into_a_forbidden_state_but_not_out_of_range() {
    let mut planner = river(3, 2);
    let two_priests = planner.find_action("2P 0D").unwrap();
    let lost = planner.apply(two_priests, &[3, 3, 1]).unwrap().unwrap();
    assert_eq!(planner.hint(&lost).unwrap().kind, HintKind::Forbidden);
    assert_eq!((planner.plan(&lost).unwrap(), planner.state_count()), (None, 0));
    assert_eq!(planner.apply(two_priests, &[1, 1, 1]).unwrap(), None);
}

#[test]
fn parameters_make_only_the_actions_that_can_be_allowed() {
    let mut planner = river(3, 2);
    planner
        .add_action(&ActionOptions { name: "wait", parameters: "n from -1 to 0", ..Default::default() })
        .unwrap();
    let names: Vec<_> = (0..planner.action_count()).map(|it| planner.action_name(it).unwrap()).collect();
    assert_eq!(names, ["0P 1D", "0P 2D", "1P 0D", "1P 1D", "2P 0D", "wait n=-1", "wait n=0"]);
}

#[test]
fn the_towers_of_hanoi_take_two_to_the_n_less_one_moves() {
    let mut planner = Planner::default();
    let (mut free, mut goal) = (String::from("true"), String::from("true"));
    for disc in (0..7).map(|disc| format!("disc{disc}")) {
        planner.add_variable(&disc, 0..=2, 0).unwrap();
        let (condition, effect) = (format!("{disc} == from and {free}"), format!("{disc} = to"));
        let parameters = "from from 0 to 2, to from 0 to 2";
        planner.add_action(&ActionOptions { parameters, ..action(&disc, &condition, &effect, 1.0) }).unwrap();
        free += &format!(" and {disc} != from and {disc} != to");
        goal += &format!(" and {disc} == 2");
    }
    planner.set_goal(&goal).unwrap();
    assert_eq!((planner.solve().unwrap().steps, planner.state_count()), (127, 2187));
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves_and_its_twin_is_hopeless() {
    let mut planner = Planner::default();
    // Where each tile is. Tile zero is the gap.
    for (tile, place) in [3, 5, 6, 8, 4, 7, 2, 1, 0].into_iter().enumerate() {
        planner.add_variable(&format!("t{tile}"), 0..=8, place).unwrap();
    }
    for tile in (1..9).map(|tile| format!("t{tile}")) {
        let beside = format!("abs(t0 / 3 - {tile} / 3) + abs(t0 % 3 - {tile} % 3) == 1");
        planner.add_action(&action(&tile, &beside, &format!("t0 = {tile}, {tile} = t0"), 1.0)).unwrap();
    }
    let homes: Vec<_> = (1..9).map(|tile| format!("t{tile} == {tile}")).collect();
    planner.set_goal(&homes.join(" and ")).unwrap();
    assert_eq!((planner.solve().unwrap().steps, planner.state_count()), (31, 181_440));
    assert_eq!(planner.hint(&[0, 2, 1, 3, 4, 5, 6, 7, 8]).unwrap().kind, HintKind::Hopeless);
    assert_eq!(planner.state_count(), 362_880);
}

#[test]
fn actions_that_are_free_or_lost_in_rounding_never_make_a_plan_loop() {
    for cost in [0.0, 1e-6] {
        let mut planner = Planner::default();
        planner.add_variable("x", 0..=9, 0).unwrap();
        planner.add_action(&action("back", "x < 9", "x -= 1", cost)).unwrap();
        planner.add_action(&action("on", "x < 8", "x += 1", cost)).unwrap();
        planner.add_action(&action("finish", "x == 8", "x = 9", 1e9)).unwrap();
        planner.set_goal("x == 9").unwrap();
        assert_eq!(planner.plan(&[0]).unwrap().unwrap(), [1, 1, 1, 1, 1, 1, 1, 1, 2]);
        assert_eq!(planner.solve().unwrap().cost, 1e9);
    }
}

#[test]
fn a_change_to_the_rules_is_seen_by_the_next_hint() {
    let mut planner = ladder(9, &Default::default());
    assert_eq!(planner.solve().unwrap().steps, 9);
    planner.add_action(&action("leap", "", "x += 3", 1.0)).unwrap();
    assert_eq!(planner.solve().unwrap().steps, 3);
    planner.add_forbidden("x == 3").unwrap();
    assert_eq!(planner.solve().unwrap().steps, 5);
    planner.set_goal("x == 1").unwrap();
    assert_eq!(planner.solve().unwrap().steps, 1);
    planner.add_variable("y", 0..=1, 1).unwrap();
    assert_eq!(planner.hint(&[1, 1]).unwrap().kind, HintKind::Solved);
}
