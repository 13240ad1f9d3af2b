//! How a text problem's pairs are read, how its answers are compared, and what its report shows.

use crate::judge::{assert_holds, judge};
use crate::layouts::HALF;
use crate::support::*;

pub const SUM: &str =
    "import sys\nprint('debug', file=sys.stderr)\nprint(sum(map(int, sys.stdin.read().split())))";

/// Makes a folder with these files, two tests of adding numbers in `test`, and a right `sum.py`.
pub fn with_pairs(files: &[(&str, &str)]) -> Folder {
    let pairs = [
        ("test/a.in", "1 2\n"),
        ("test/a.out", "3\n"),
        ("test/b.in", "4\n5\n"),
        ("test/b.ans", "9\n"),
    ];
    Folder::with(&[&pairs[..], &[("sum.py", SUM)], files].concat())
}

#[test]
fn a_folder_of_pairs_judges_a_program_however_they_were_saved() {
    let folder = with_pairs(&[("quiet.py", "")]);
    judge(&folder, "test sum.py", "AC");
    folder.write("test/a.in", "\u{feff}1 2\r\n\r\n");
    folder.write("test/a.out", utf16("3\n\n"));
    folder.write("test/b.ans", "9");
    judge(&folder, "test sum.py", "AC");
    assert_holds(&judge(&folder, "test -- true", "WA"), &["printed nothing"]);
}

#[test]
fn tokens_are_exact_but_for_fractions_under_a_tolerance() {
    for (expected, printed, options, verdict) in [
        ("Yes 1", "Yes\\n1", "", "AC"),
        ("Yes", "YES", "", "WA"),
        ("1 2", "1 2 3", "", "WA"),
        ("0.5", "0.5001", "", "WA"),
        ("0.5", "0.5001", "--tolerance 1e-3", "AC"),
        ("0.5", "nan", "--tolerance 1e-3", "WA"),
        ("1000000", "1000001", "--tolerance 1e-3", "WA"),
    ] {
        let folder = Folder::with(&[("t/a.in", "0"), ("t/a.out", expected)]);
        judge(&folder, &format!("t {options} -- printf '{printed}'"), verdict);
    }
    let folder = Folder::with(&[("t/a.in", "0"), ("t/a.out", &"7 8\n".repeat(9999))]);
    let report = judge(&folder, "t -- printf '7 8\\n7 9'", "WA");
    assert_holds(&report, &["line 2", "`8`", "`9`"]);
    assert!(report.len() < 2000, "{report}");
}

#[test]
fn a_damaged_statement_is_never_taken_for_none() {
    let cut_short = &TWICE[..TWICE.find("Parameters").unwrap()];
    for page in [cut_short, &TWICE.replace("int", "itn"), &TWICE.replace("Class: Twice\n", "")] {
        with_pairs(&[("test/page.txt", page)]).tcrun("judge test sum.py").fails(2, "page.txt");
    }
}

#[test]
fn a_ans_outranks_what_a_run_has_left() {
    let folder = Folder::with(&[("t/1.in", "1"), ("t/1.ans", "2"), ("t/1.out", "3")]);
    judge(&folder, "t -- echo 3", "WA");
    judge(&folder, "t -- echo 2", "AC");
}

#[test]
fn bytes_stay_bytes() {
    let folder = Folder::with(&[]);
    folder.write("t/1.in", b"caf\xe9\n");
    folder.write("t/1.out", b"caf\xe9\n");
    judge(&folder, "t -- cat", "AC");
    assert_holds(
        &judge(&folder, r"t -- printf 'caf\350'", "WA"),
        &[r"expected `caf\xe9`, found `caf\xe8`"],
    );
    folder.tcrun("import t t --out kept").ok();
    assert_eq!(std::fs::read(folder.path("kept/1.ans")).unwrap(), b"caf\xe9\n");
}

#[test]
fn a_wrong_answer_names_the_option_that_would_accept_it() {
    let folder = Folder::with(&[("t/1.in", ""), ("t/1.out", "YES 0 0.5"), ("mine", "yes 0 0.5")]);
    assert_holds(&judge(&folder, "t -- echo Yes 0 0.5", "WA"), &["With --ignore-case,"]);
    assert_holds(&judge(&folder, "t -- echo YES -0 0.5000001", "WA"), &["With --tolerance 1e-6,"]);
    judge(&folder, "t --ignore-case --tolerance 1e-6 -- echo Yes -0 0.5000001", "AC");
    assert_holds(
        &judge(&folder, "t --tolerance 1e6 -- echo YES 0 99.5", "AC"),
        &["did you mean 1e-6"],
    );
    folder.tcrun("check --ignore-case t/1.in mine t/1.out").succeeds_saying("ok");
}

#[test]
fn a_report_shows_the_lines_around_the_difference() {
    let numbers: String = (1..=30).map(|n| format!("{n}\n")).collect();
    let folder =
        Folder::with(&[("t/1.in", &numbers), ("t/1.out", &numbers.replace("11\n", "eleven\n"))]);
    assert_holds(
        &judge(&folder, "t -- cat", "WA"),
        &["  10 | 10\n> 11 | 11\n", "> 11 | eleven\n", "all of it is in t/1.in"],
    );
}

#[test]
fn an_input_with_no_answer_is_shown_or_judged_by_the_reference() {
    let folder = Folder::with(&[("a.py", HALF), ("t/1.in", "3"), ("zero.py", "print(0)")]);
    assert_holds(
        &folder.tcrun("judge t a.py").has_no_verdict("no case has an answer").stdout,
        &["1.5"],
    );
    judge(&folder, "t a.py --reference zero.py", "WA");
    assert_holds(&judge(&folder, "t a.py --reference a.py --only 1", "AC"), &["thinking"]);
}

#[test]
fn no_kind_of_report_says_ac_where_nothing_was_judged() {
    let statement = "Definition\nProblem: Half\nInput: stdin\nOutput: stdout\n";
    let folder = Folder::with(&[
        ("lib/Half.txt", statement),
        ("lib/Half/1.in", "3"),
        ("ann/Half.py", HALF),
        ("b.py", HALF),
    ]);
    assert_eq!(
        folder.tcrun("judge lib/Half b.py --json").fails(2, "no case has an answer").stdout,
        ""
    );
    let several = folder
        .tcrun("judge lib/Half ann/Half.py b.py")
        .has_no_verdict("no case has an answer")
        .stdout;
    assert!(!several.contains("AC"), "{several}");
    let marks = folder.tcrun_with("TCRUN_PATH", folder.path("lib"), "mark ann");
    assert!(marks.code != Some(0) && marks.stdout.contains("ERR"), "{marks:?}");
}
