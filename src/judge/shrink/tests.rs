//! Shrinks cases that fail for known reasons, and checks that each ends as small as it can be.

use super::*;
use crate::constraints::generator::Size;
use crate::constraints::generator::tests::generated;
use crate::problems::{Tier, find};
use crate::statement::english::case_tests::statement;

fn shown(case: &[Value]) -> String {
    case.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")
}

fn shrunk(id: &str, literals: &str, fails: impl Fn(&[Value]) -> bool) -> String {
    let problem = find(id).unwrap();
    let constraints = problem.constraints(Tier::Contest);

    shown(
        &shrink(problem.built_in(literals), &constraints, &|| false, |case| Ok(fails(case)))
            .unwrap(),
    )
}

#[test]
fn any_generated_case_shrinks_to_the_least_valid_one() {
    for (parameters, bullets, least) in [
        (
            "String[] g",
            "g will contain between 2 and 9 elements. Each character of g will be 'N' or 'Y'. g will be symmetric.",
            &[r#"{"NN", "NN"}"#][..],
        ),
        (
            "int n, int[] p",
            "n will be between 2 and 30. p will contain exactly n-1 elements. For each i, p[i] will be between 0 and i.",
            &["2 {0}"],
        ),
        (
            "int[] a, int[] b",
            "a will contain between 1 and 20 elements. a and b will have the same length. \
                 Each element of a and b will be between -9 and 99. For each i, a[i] will be less than b[i].",
            &["{0} {1}", "{-1} {0}"],
        ),
    ] {
        let (_, constraints) = statement(parameters, bullets);
        for case in generated(&constraints, Size::Contest, 10) {
            let smallest = shown(&shrink(case, &constraints, &|| false, |_| Ok(true)).unwrap())
                .replace('Y', "N");
            assert!(least.contains(&&smallest[..]), "{smallest}");
        }
    }
}

#[test]
fn keeps_a_board_rectangular() {
    let has_a_seven = |case: &[Value]| case[0].to_string().contains('7');
    assert_eq!(shrunk("MinePut", "{.1..2, 3..7., ..9.., 0....}", has_a_seven), r#"{"7"}"#);
}

#[test]
fn keeps_lengths_and_counts_equal() {
    let two_yellows = |case: &[Value]| case[1].bare().matches('y').count() >= 2;
    assert_eq!(shrunk("WordleBack", "ZQWERTY g-y--yg", two_yellows), r#""AA" "yy""#);
    assert_eq!(shrunk("MatchingPatterns", "4 {9, 3, 7, 2} {DxC, BB}", |_| true), r#"1 {1} {"A"}"#);
}

#[test]
fn moves_numbers_in_step() {
    let on_the_goal = |case: &[Value]| case[0..2] == case[2..4];
    assert_eq!(shrunk("GoThereExactly", "37 41 37 41 199", on_the_goal), "0 0 0 0 0");
}

/// The largest generated case that fails, shrunk.
fn least(parameters: &str, bullets: &str, fails: impl Fn(&[Value]) -> bool) -> Vec<Vec<Value>> {
    let (_, constraints) = statement(parameters, bullets);
    let failing: Vec<_> = generated(&constraints, Size::Max, 30)
        .into_iter()
        .filter(|case| fails(case))
        .take(4)
        .collect();
    assert!(!failing.is_empty());
    failing
        .into_iter()
        .map(|case| shrink(case, &constraints, &|| false, |case| Ok(fails(case))).unwrap())
        .collect()
}

#[test]
fn a_permutation_is_renumbered() {
    let has_three_falling = |case: &[Value]| {
        case[1].ints().windows(3).any(|three| three[0] > three[1] && three[1] > three[2])
    };
    for case in least(
        "int n, int[] p",
        "n will be between 1 and 50. p will be a permutation of 1 through n.",
        has_three_falling,
    ) {
        assert_eq!(shown(&case), "3 {3, 2, 1}");
    }
}

#[test]
fn a_tree_is_contracted_however_it_is_written() {
    let top_degree = |ends: Vec<String>| {
        ends.iter().map(|end| ends.iter().filter(|other| *other == end).count()).max().unwrap_or(0)
    };
    let has_a_hub = |case: &[Value]| {
        let text = shown(&case[1..]);
        top_degree(
            text.split(|c: char| !c.is_ascii_digit())
                .filter(|end| !end.is_empty())
                .map(String::from)
                .collect(),
        ) >= 4
    };
    for (parameters, bullets) in [
        (
            "int n, int[] a, int[] b",
            "a and b will each contain exactly n-1 elements. Each element of a and b will be between 0 and n-1.",
        ),
        (
            "int n, String[] e",
            r#"e will contain exactly n-1 elements. Each element of e will be formatted as "A B", where A and B are between 1 and n."#,
        ),
    ] {
        for case in least(
            parameters,
            &format!("n will be between 2 and 50. {bullets} The graph will be a tree."),
            has_a_hub,
        ) {
            assert_eq!(case[0].int(), 5, "{case:?}");
        }
    }
}

#[test]
fn brackets_go_in_pairs() {
    let (_, constraints) = statement("String s", "Each character of s will be '(' or ')'.");
    let fails = |case: &[Value]| {
        let text = case[0].text();
        text.len() > 8 && (0..9).fold(text.to_string(), |rest, _| rest.replace("()", "")).is_empty()
    };
    let case = vec!["(()(()))()()".to_string().into()];
    let least = shrink(case, &constraints, &|| false, |case| Ok(fails(case))).unwrap();
    assert_eq!(least[0].length(), 10);
}

#[test]
fn doubles_and_chars_shrink() {
    let fails =
        |case: &[Value]| matches!(case, [Value::Double(p), Value::Char(c)] if *p > 2.5 && *c > 'f');
    for case in least(
        "double p, char c",
        "p will be between 0 and 100. c will be a lowercase letter.",
        fails,
    ) {
        assert_eq!(shown(&case), "3.0 'g'");
    }
}
