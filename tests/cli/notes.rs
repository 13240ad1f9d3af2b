//! A note appears where it helps, and only there.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

fn in_library(folder: &Folder, arguments: &str) -> Outcome {
    folder.tcrun_with("TCRUN_PATH", "library", arguments)
}

#[test]
fn solve_answers_an_invalid_case_and_names_the_bullet() {
    if !has("python3") {
        return;
    }
    let outcome = with_twice(&[("a.py", &twice("return 2 * n"))]).feed("solve twice a.py", "5000");
    assert_eq!(outcome.succeeds_saying("n will be between 1 and 1,000").stdout, "10000\n");
}

#[test]
fn a_note_on_other_cases_comes_only_where_there_are_some() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("library/page.txt", TWICE),
        ("library/Twice/a.in", "7"),
        ("library/Twice/a.out", "14"),
        ("a.py", &twice("return 2 * n")),
    ]);
    let report = |problem| {
        assert_verdict(in_library(&folder, &format!("judge {problem} a.py --time-limit 60")), "AC")
    };
    assert_holds(&report("library/page.txt"), &["1 more test", "tcrun judge Twice", "--stress"]);
    assert!(!report("Twice").contains("note"));
}

#[test]
#[ignore = "slow"]
fn checks_are_suggested_only_where_they_would_add_something() {
    let folder = with_twice(&[
        ("a.rs", "fn f(n: i32) -> i32 { 2 * n }"),
        ("b.rs", "fn f(n: i32) -> i32 { assert!(n < 9); 2 * n }"),
    ]);
    let suggests =
        |arguments, verdict| judge(&folder, arguments, verdict).contains("finds overflow");
    assert!(suggests("twice a.rs --random 5", "AC"));
    assert!(!suggests("twice a.rs --random 5 --debug", "AC"));
    assert!(!suggests("twice b.rs --random 5", "RE"));
}

#[test]
fn a_missing_library_is_named() {
    let folder = Folder::with(&[]);
    folder.tcrun("list srm500").succeeds_saying("TCRUN_PATH");
    folder.tcrun("judge SRMCards").fails(2, "TCRUN_PATH");
}
