//! Random problems, against expression trees and Bellman-Ford over every state.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::support::Random;

const NAMES: [&str; 3] = ["a", "b", "c"];
const RANGES: [(i32, i32); 3] = [(-3, 3), (0, 4), (1, 3)];

type State = Vec<i32>;
type Function = Box<dyn Fn(&[i32]) -> i32>;

/// A rule as text, and as a function that shares no code with the planner.
struct Rule {
    text: String,
    value: Function,
}

fn rule(text: String, value: impl Fn(&[i32]) -> i32 + 'static) -> Rule {
    Rule { text, value: Box::new(value) }
}

fn random_rule(random: &mut Random, depth: usize) -> Rule {
    if depth == 0 {
        let (place, number) = (random.below(5), random.below(7) as i32 - 3);
        return match NAMES.get(place) {
            Some(name) => rule(name.to_string(), move |state| state[place]),
            None => rule(number.to_string(), move |_| number),
        };
    }
    type Form = (&'static str, fn(i32, i32) -> i32);
    let forms: [Form; 18] = [
        ("(L + R)", |l, r| l + r),
        ("(L - R)", |l, r| l - r),
        ("(L * R)", |l, r| l * r),
        ("(L / max(1, R))", |l, r| (f64::from(l) / f64::from(r.max(1))).floor() as i32),
        ("(L / min(-1, R))", |l, r| (f64::from(l) / f64::from(r.min(-1))).ceil() as i32),
        ("(L % (abs(R) + 1))", |l, r| (l % (r.abs() + 1) + r.abs() + 1) % (r.abs() + 1)),
        ("min(L, R)", i32::min),
        ("max(L, R)", i32::max),
        ("(L == R)", |l, r| (l == r).into()),
        ("(L != R)", |l, r| (l != r).into()),
        ("(L < R)", |l, r| (l < r).into()),
        ("(L <= R)", |l, r| (l <= r).into()),
        ("(L > R)", |l, r| (l > r).into()),
        ("(L >= R)", |l, r| (l >= r).into()),
        ("(L and R)", |l, r| (l != 0 && r != 0).into()),
        ("(L or R)", |l, r| (l != 0 || r != 0).into()),
        ("(not L or R and L)", |l, r| (l == 0 || r != 0).into()),
        ("(-L + !R)", |l, r| i32::from(r == 0) - l),
    ];
    let (form, combine) = forms[random.below(forms.len())];
    let shallower = random.below(depth);
    let (left, right) = (random_rule(random, depth - 1), random_rule(random, shallower));
    let text = form.replace('L', &left.text).replace('R', &right.text);
    rule(text, move |state| combine((left.value)(state), (right.value)(state)))
}

fn all_states() -> Vec<State> {
    let extend = |states: Vec<State>, (min, max)| {
        states.iter().flat_map(|state| (min..=max).map(|value| [&state[..], &[value]].concat())).collect()
    };
    RANGES.into_iter().fold(vec![vec![]], extend)
}

fn with_variables() -> Planner {
    let mut planner = Planner::default();
    for (name, (min, max)) in NAMES.into_iter().zip(RANGES) {
        planner.add_variable(name, min..=max, min).unwrap();
    }
    planner
}

#[test]
fn random_expressions_have_the_values_of_their_trees() {
    let (mut random, all) = (Random(1), all_states());
    for _ in 0..2000 {
        let (mut planner, rule) = (with_variables(), random_rule(&mut random, 4));
        planner.add_variable("result", i32::MIN..=i32::MAX, 0).unwrap();
        planner.add_action(&action("set", "", &format!("result = {}", rule.text), 1.0)).unwrap();
        for state in &all {
            let next = planner.apply(0, &[&state[..], &[0]].concat()).unwrap().unwrap();
            assert_eq!(next[3], (rule.value)(state), "{} in {state:?}", rule.text);
        }
    }
}

/// For each state that is not forbidden: whether it is solved, and its actions with their results and costs.
type Truth = BTreeMap<State, (bool, Vec<(usize, State, f32)>)>;

fn random_problem(random: &mut Random, least_cost: usize) -> (Planner, Truth) {
    let mut planner = with_variables();
    let (forbidden, goal) = (random_rule(random, 2), random_rule(random, 2));
    planner.add_forbidden(&format!("{} == 2", forbidden.text)).unwrap();
    planner.set_goal(&format!("{} and a == 2 and b > 2", goal.text)).unwrap();
    let open: BTreeSet<_> = all_states().into_iter().filter(|state| (forbidden.value)(state) != 2).collect();
    let solved = |state: &State| (goal.value)(state) != 0 && state[0] == 2 && state[1] > 2;
    let mut truth: Truth = open.iter().map(|state| (state.clone(), (solved(state), vec![]))).collect();

    for number in 0..3 + random.below(10) {
        let (condition, change, other) =
            (random_rule(random, 2), random_rule(random, 1), random_rule(random, 1));
        let (first, both, cost) =
            (random.below(3), random.below(3) == 0, (least_cost + random.below(6)) as f32 / 2.0);
        let second = (first + 1) % 3;
        let mut effect = format!("{} += {}", NAMES[first], change.text);
        if both {
            effect += &format!(", {} = {}", NAMES[second], other.text);
        }
        planner.add_action(&action(&number.to_string(), &condition.text, &effect, cost)).unwrap();
        for (state, (_, edges)) in &mut truth {
            let mut next = state.clone();
            next[first] += (change.value)(state);
            if both {
                next[second] = (other.value)(state);
            }
            if (condition.value)(state) != 0 && open.contains(&next) && next != *state {
                edges.push((number, next, cost));
            }
        }
    }
    (planner, truth)
}

fn costs(truth: &Truth) -> BTreeMap<&State, f32> {
    let mut costs: BTreeMap<_, _> =
        truth.iter().map(|(state, (solved, _))| (state, if *solved { 0.0 } else { f32::INFINITY })).collect();
    loop {
        let before = costs.clone();
        for (state, (_, edges)) in truth {
            costs.insert(
                state,
                edges.iter().map(|(_, to, cost)| cost + before[to]).fold(before[state], f32::min),
            );
        }
        if costs == before {
            return costs;
        }
    }
}

#[test]
fn random_problems_get_the_cheapest_plans_in_whatever_order_they_are_asked() {
    let (mut random, mut long_plans) = (Random(2), 0);
    for round in 0..400 {
        let has_free_actions = round % 2 == 0;
        let (mut planner, truth) = random_problem(&mut random, usize::from(!has_free_actions));
        let (costs, unasked, mut unvisited) = (costs(&truth), planner.clone(), all_states());
        while !unvisited.is_empty() {
            let start = unvisited.swap_remove(random.below(unvisited.len()));
            let (hint, plan) = (planner.hint(&start).unwrap(), planner.plan(&start).unwrap());
            let case = format!("round {round}, from {start:?}: {hint:?}");
            assert_eq!(unasked.clone().plan(&start).unwrap(), plan, "{case}");
            let kind = match truth.get(&start) {
                None => HintKind::Forbidden,
                Some((true, _)) => HintKind::Solved,
                Some(_) if costs[&start].is_finite() => HintKind::Act,
                Some(_) => HintKind::Hopeless,
            };
            let cost = costs.get(&start).copied().unwrap_or(f32::INFINITY);
            assert_eq!((hint.kind, hint.cost, plan.is_some()), (kind, cost, cost.is_finite()), "{case}");

            let Some(plan) = plan else { continue };
            assert_eq!((hint.action, hint.steps), (plan.first().copied(), plan.len()), "{case}");
            let mut state = &start;
            for &action in &plan {
                let mut best = truth[state].1.iter().filter(|(_, to, cost)| cost + costs[to] == costs[state]);
                let taken = best.find(|edge| edge.0 == action || !has_free_actions);
                assert_eq!(taken.map(|edge| edge.0), Some(action), "{case}");
                state = &taken.unwrap().1;
            }
            assert!(truth[state].0, "{case}");
            long_plans += usize::from(plan.len() >= 4);
        }

        let listed = states(&planner);
        let mut edges: BTreeMap<_, _> = listed.iter().map(|state| (state, vec![])).collect();
        for StateEdge { from, to, action, cost, .. } in planner.edges() {
            edges.get_mut(&listed[from]).unwrap().push((action, listed[to].clone(), cost));
        }
        assert_eq!(listed.len(), truth.len(), "round {round}");
        assert!(truth.iter().all(|(state, (_, true_edges))| edges[state] == *true_edges), "round {round}");
    }
    assert!(long_plans > 1000, "{long_plans}");
}
