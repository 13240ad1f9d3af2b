//! `tcrun check`, as a testlib checker.

use crate::support::*;

#[track_caller]
fn assert_verdict(options: &str, input: &str, output: impl AsRef<[u8]>, code: i32, reason: &str) {
    let folder = Folder::with(&[("my case.in", input)]);
    folder.write("my case.out", output);
    let outcome = folder
        .tcrun(&format!("check {options} 'my case.in' 'my case.out'"))
        .exits_with(code)
        .says(reason);
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.lines().count()), ("", 1), "{outcome:?}");
}

#[test]
fn exit_codes_are_testlibs() {
    let (walk, sums) = ("GoThereExactly 0 0 0 1 7", "BisquareSums 1 8");
    for (input, output, code, reason) in [
        (walk, "\"LLLRRRR\"", 0, "ok"),
        (walk, "UDRLRLR", 1, "wrong answer: on the goal after step 3 of 7"),
        (walk, "\"IMPOSSIBLE\"", 1, "claims that there is no answer"),
        ("MatchingPatterns 1 {1} {AA}", "\"ab\"", 1, "A would be both \"a\" and \"b\""),
        ("WordleBack AB y-", "\"BA\"", 1, "guess[1] gets 'y', not '-'"),
        (sums, "+5", 0, "ok"),
        (sums, "6", 1, "expected 5, found 6"),
        (sums, "5x", 2, "expected an integer, found `5x`"),
        (sums, "5 5", 2, "expected nothing after the answer"),
        (sums, "", 2, "found the end of the input"),
        ("BisquareSums 8 1", "5x", 3, "my case.in: line 1, column 16"),
        ("BisquareSums 1 8 MinePut {.}", "5\n1", 0, "ok: 2 right answers"),
        ("BisquareSums 1 8 MinePut {.}", "5\n2", 1, "case 2: expected 1, found 2"),
    ] {
        assert_verdict("", input, output, code, reason);
    }
}

#[test]
fn a_plain_string_answer_may_be_an_empty_line_or_nothing() {
    let options = "--problem WordleBack --format plain";
    for output in ["", "\n", " \r\n"] {
        assert_verdict(options, "A y", output, 0, "ok");
        assert_verdict(options, "A -", output, 1, "claims that there is no answer");
    }
    assert_verdict(options, "A y A - A y", "\nZ\n\n", 0, "ok: 3 right answers");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let folder = Folder::with(&[("in", "\u{feff}WordleColors A A\r\n"), ("expected", "\"g\"\r\n")]);
    folder.write("out", utf16("\"g\"\n"));
    folder.tcrun("check in out expected").succeeds_saying("ok");
}

#[test]
fn a_verdict_never_quotes_much() {
    let long = "g".repeat(1 << 20);
    assert_verdict("", "WordleColors A A", &long, 1, "first differ at index 1");
    assert_verdict("", "BisquareSums 1 1", &long, 2, "expected an integer");
    assert_verdict("", "BisquareSums 1 1", vec![b'1'; (64 << 20) + 1], 2, "64 MiB");
}

#[test]
fn what_is_not_the_solutions_fault_is_3() {
    let folder = Folder::with(&[("in", "BisquareSums 1 8"), ("right", "5"), ("wrong", "6")]);
    for (arguments, reason) in [
        ("check in right absent", "cannot read absent"),
        ("check in absent", "cannot read absent"),
        ("check in right wrong", "EXPECTED, wrong: wrong answer"),
        ("check --problem Nothing in right", "unknown problem"),
        ("check in", "Usage"),
        ("--format plain check --bogus in right", "Usage"),
    ] {
        folder.tcrun(arguments).fails(3, reason);
    }
    folder.tcrun("show check extra").fails(2, "Usage");
}
