
use super::*;
use crate::constraints::Size;
use crate::constraints::tests::{generated, statement};
use crate::problems::{Tier, find};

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
