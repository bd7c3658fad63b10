//! What the text of a rule means, and what is refused.

use ErrorKind::{InvalidArgument, InvalidState};

use super::*;
use crate::support::Random;

#[test]
fn operators_bind_and_round_as_the_manual_says() {
    let planner = Planner::default();
    for (text, value) in [
        ("1 + 2 * 3", 7),
        ("10 - 3 - 2", 5),
        ("24 / 4 / 2", 3),
        ("-7 / 2", -4),
        ("-1 % 4", 3),
        ("1 + 1 == 2", 1),
        ("not 1 == 2", 1),
        ("!1 == 2", 0),
        ("1 or 1 and 0", 1),
        ("true || true && false", 1),
        ("5 and 7", 1),
        ("max(1, 9, 4) - min(3, abs(-2))", 7),
        ("\t-2147483648\r\n", i32::MIN),
    ] {
        assert_eq!(planner.evaluate(text), Ok(value), "{text}");
    }
}

#[test]
fn an_effect_reads_the_state_before_it() {
    let mut planner = Planner::default();
    planner.add_variable("a", i32::MIN..=i32::MAX, i32::MIN).unwrap();
    planner.add_variable("flag", 0..=1, 1).unwrap();
    planner.add_variable("größe", i32::MIN..=i32::MAX, i32::MAX).unwrap();
    planner.add_action(&action("swap", "", "a = größe; größe = a", 1.0)).unwrap();
    planner.add_action(&action("overflow", "größe > 0", "größe += 1", 1.0)).unwrap();
    planner.set_goal("a > größe").unwrap();
    assert_eq!(planner.solve().unwrap().steps, 1);
    assert_eq!(states(&planner), [[i32::MIN, 1, i32::MAX], [i32::MAX, 1, i32::MIN]]);
}

#[test]
fn a_bad_condition_is_refused_with_its_cause_and_place() {
    let mut planner = ladder(9, &Default::default());
    planner.add_variable("big", i32::MIN..=i32::MAX, 0).unwrap();
    planner.solve().unwrap();
    for (text, words) in [
        ("x > 1 and yy", r#"goal: unknown variable "yy" (known names: big, x), at character 11 of "x > 1"#),
        ("", "expected a value at the end"),
        ("x >", "expected a value at the end"),
        ("(x", "expected `)`"),
        ("x)", r#"found ")", at character 2"#),
        ("x = 1", "to compare, write `==`"),
        ("x > 1.5", "numbers must be whole"),
        ("x ≥ 1", r#"found "≥", at character 3"#),
        ("2x", r#"expected a value, but found "2x""#),
        ("0 < x < 5", "cannot be chained"),
        ("sqrt(x)", r#"unknown function "sqrt""#),
        ("abs(x, x)", "expected `)`"),
        ("9 / x", "the divisor could be zero"),
        ("x % 0", "the divisor could be zero"),
        ("big * big * big", "could pass 64 bits"),
        ("-9223372036854775807 - 1", "could pass 64 bits"),
        ("99999999999999999999", "passes 64 bits"),
        (&"(".repeat(100_000), "nested more than 32 deep"),
        (&"-".repeat(100_000), "nested more than 32 deep"),
        (&"not ".repeat(100_000), "nested more than 32 deep"),
        (&"min(x,".repeat(100_000), "nested more than 32 deep"),
    ] {
        refused(planner.set_goal(text), InvalidArgument, words);
    }
    assert_eq!((planner.state_count(), planner.solve().unwrap().steps), (10, 9));
}

#[test]
fn a_bad_action_is_refused_and_adds_nothing() {
    let mut planner = ladder(9, &Default::default());
    planner.add_constant("size", 3).unwrap();
    let with = |name, parameters, effect| ActionOptions { parameters, ..action(name, "", effect, 1.0) };
    for (bad, words) in [
        (action("go", "y", "", 1.0), r#"action "go": condition: unknown variable "y""#),
        (with("go", "", "y = 1"), r#"action "go": effect: unknown variable "y""#),
        (with("go", "", "size = 1"), "is not a variable"),
        (with("go", "", "x = 1, x = 2"), "is set twice"),
        (with("go", "", "x == 1"), "expected `=`, `+=` or `-=`"),
        (with("go", "", "x = 1 x = 2"), "or a comma"),
        (with("go", "", "x = 1 and x += 2"), "need commas between them"),
        (with("go", "n from 3 to 2", ""), "the range from 3 to 2 is empty"),
        (with("go", "n from 0 to x", ""), "only numbers and constants"),
        (with("go", "n in 0..2", ""), "expected `from`"),
        (with("go", "x from 0 to 1", ""), "used twice"),
        (with("go", "n from 0 to 1, n from 0 to 1", ""), "used twice"),
        (with("go", "n from -2 to 0", "x /= n"), "expected `=`"),
        (with("go", "n from -2 to 0", "x = 6 / n"), "could be zero"),
        (with("{a}{b}", "a from 1 to 11, b from 1 to 11", ""), r#""111" is used twice"#),
        (with("up", "", ""), r#""up" is used twice"#),
        (with(" ", "", ""), "not empty"),
        (with("two\nlines", "", ""), "one line"),
        (action("go", "", "", -1.0), "cost must be"),
        (action("go", "", "", f32::NAN), "cost must be"),
    ] {
        refused(planner.add_action(&bad), InvalidArgument, words);
    }
    assert_eq!((planner.action_count(), planner.find_action("11")), (1, None));
}

#[test]
fn bad_variables_states_and_numbers_are_refused() {
    refused(Planner::default().solve(), InvalidState, "no goal");
    let mut planner = ladder(9, &Default::default());
    let (min, max) = (3, 2);
    refused(
        planner.add_variable("y", min..=max, 3),
        InvalidArgument,
        r#""y" has an empty range, from 3 to 2"#,
    );
    refused(planner.add_variable("y", 0..=2, 3), InvalidArgument, "starts at 3, outside");
    for (name, words) in [("x", "used twice"), ("", "letters"), ("a b", "letters"), ("not", "rules' own")] {
        refused(planner.add_variable(name, 0..=1, 0), InvalidArgument, words);
        refused(planner.add_constant(name, 0), InvalidArgument, words);
    }
    refused(planner.hint(&[0, 0]), InvalidArgument, "each of the 1 variables, but has 2");
    refused(planner.hint(&[10]), InvalidArgument, r#""x" must be from 0 to 9, but is 10"#);
    refused(planner.apply(0, &[-1]), InvalidArgument, "but is -1");
    refused(planner.apply(1, &[0]), InvalidArgument, "no action 1");
    refused(planner.state(0), InvalidArgument, "no state 0");
    refused(planner.evaluate("2147483648"), InvalidArgument, "32 bits");
    assert_eq!(planner.start_state(), [0]);
}

#[test]
fn a_very_long_rule_needs_no_deep_stack() {
    let mut planner = ladder(1, &Default::default());
    planner.set_goal(&format!("{}x == 200001", "x + ".repeat(200_000))).unwrap();
    assert_eq!(planner.solve().unwrap().steps, 1);
}

/// Tests check for overflow, so any that the ranges failed to foresee would panic here.
#[test]
fn random_text_is_refused_or_runs_on_the_most_extreme_states() {
    let values =
        ["a", "b", "b", "0", "-1", "2147483647", "4611686018427387904", "(a", "b)", "abs(a)", "min(a", "é"];
    let signs = ["+", "-", "*", "*", "/", "%", "<", "==", "and", "or not", ",", "* -", "="];
    let (mut random, mut accepted) = (Random(5), 0);
    for _ in 0..20_000 {
        let mut text = String::from(values[random.below(values.len())]);
        for _ in 0..random.below(5) {
            text += &format!(" {} {}", signs[random.below(signs.len())], values[random.below(values.len())]);
        }
        let mut planner = Planner::default();
        planner.add_variable("a", i32::MIN..=i32::MAX, 0).unwrap();
        planner.add_variable("b", i32::MIN..=-1, -1).unwrap();
        if planner.add_action(&action("set", "", &format!("a = {text}"), 1.0)).is_ok() {
            accepted += 1;
            for a in [i32::MIN, -1, 0, i32::MAX] {
                planner.apply(0, &[a, i32::MIN]).and(planner.apply(0, &[a, -1])).unwrap();
            }
        }
    }
    assert!(accepted > 4000, "{accepted}");
}
