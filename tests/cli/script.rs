//! `run_tests.sh`, which feeds test files to tcrun and compares its output.

use crate::support::*;
use std::process::Command;

const CASE: &str = "BisquareSums 1 5\n";

fn run_tests(folder: &Folder, arguments: &[&str]) -> Outcome {
    let mut script = Command::new(project_path("run_tests.sh"));
    run(script.env("TCRUN", TCRUN).current_dir(folder.path("")).args(arguments), "")
}

#[test]
fn the_test_data_passes_from_any_folder() {
    let report = run_tests(&Folder::with(&[]), &[]).ok();
    let passed: usize = report.strip_suffix(" passed, 0 failed\n").unwrap().parse().unwrap();
    assert!(passed >= 80, "{report}");
}

#[test]
fn the_way_an_expected_file_was_saved_changes_nothing() {
    let folder = Folder::with(&[("my tests/a b.in", CASE)]);
    for bytes in [b"4\r\n", &b"4"[..], "\u{feff}4\n".as_bytes(), &utf16("4\n")] {
        folder.write("my tests/a b.out", bytes);
        for path in ["my tests", "my tests/a b.in"] {
            assert_eq!(run_tests(&folder, &[path]).ok(), "1 passed, 0 failed\n");
        }
    }
}

#[test]
fn fails_and_says_why() {
    let bad = "BisquareSums 5 1";
    for (files, why) in [
        (&[("a.in", CASE), ("a.out", "5\n")][..], "-5\n    +4"),
        (&[("a.in", CASE), ("a.out", "")], "+4"),
        (&[("a.in", CASE)], "no .out or .err file"),
        (&[("a.out", "4\n")], "no .in file"),
        (&[("a.in", bad), ("a.out", "")], "exit code 2, expected 0"),
        (&[("a.in", CASE), ("a.err", "expected")], "exit code 0, expected 2"),
        (&[("a.in", bad), ("a.err", "other words")], "stderr lacks: other words"),
        (&[("a.in", bad), ("a.err", "\n")], "the .err file is empty"),
    ] {
        let report = run_tests(&Folder::with(files), &["."]).fails_printing(1, why).stdout;
        assert!(report.ends_with("0 passed, 1 failed\n"), "{report}");
    }
}

#[test]
fn no_cases_is_a_failure() {
    let folder = Folder::with(&[]);
    run_tests(&folder, &["."]).fails(1, "no .in files");
    run_tests(&folder, &["absent"]).fails(2, "no such file or folder");
}

#[test]
fn any_valid_accepts_another_right_answer_and_no_wrong_one() {
    let folder = Folder::with(&[
        ("my tests/a.in", "GoThereExactly 0 0 1 1 2"),
        ("my tests/a.out", "\"RD\"\r\n"),
    ]);
    run_tests(&folder, &["."]).fails_printing(1, "-\"RD\"");
    assert_eq!(run_tests(&folder, &["--any-valid", "."]).ok(), "1 passed, 0 failed\n");
    folder.write("my tests/a.out", "\"RR\"");
    run_tests(&folder, &["--any-valid", "."]).fails_printing(1, "ends on (0, 2)");
}

#[test]
fn hidden_files_are_no_cases_and_a_name_may_hold_a_line_break() {
    let files = [("a\nb.in", CASE), ("a\nb.out", "4\n"), ("._a.in", "\0"), (".git/x.out", "")];
    assert_eq!(run_tests(&Folder::with(&files), &["."]).ok(), "1 passed, 0 failed\n");
}

#[test]
fn blessing_writes_only_the_answers_that_are_missing_or_differ() {
    let bad = "BisquareSums 5 1";
    let folder = Folder::with(&[
        ("new.in", CASE),
        ("stale.in", CASE),
        ("stale.out", "5\n"),
        ("crlf.in", CASE),
        ("crlf.out", "4\r\n"),
        ("refusal.in", bad),
        ("refusal.err", "at least"),
        ("refused.in", bad),
    ]);
    let report = run_tests(&folder, &["--bless", "."]).fails_printing(1, "FAIL ./refused\n").stdout;
    for part in ["WROTE ./new.out\n    +4", "-5\n    +4", "4 passed, 1 failed"] {
        assert!(report.contains(part), "{report}");
    }
    let answers = ["new.out", "stale.out", "crlf.out"].map(|name| folder.read(name));
    assert_eq!(answers, ["4\n", "4\n", "4\r\n"]);
    assert_eq!(files(&folder.path(""), "out").len(), 3);
}

#[test]
fn a_folders_name_is_no_operator_of_find() {
    let folder = Folder::with(&[("other/a.in", "BisquareSums 1 5"), ("other/a.out", "mine")]);
    for name in ["!", "(", ","] {
        folder.write(&format!("{name}/a.in"), "BisquareSums 1 5");
        let mut script = std::process::Command::new(project_path("run_tests.sh"));
        run(script.current_dir(folder.path("")).env("TCRUN", TCRUN).args(["--bless", name]), "")
            .ok();
        assert_eq!(
            [folder.read(&format!("{name}/a.out")), folder.read("other/a.out")],
            ["4\n", "mine"]
        );
    }
}

#[test]
fn a_copy_of_the_script_takes_tcrun_from_the_path() {
    let folder = Folder::with(&[("testdata/a.in", "BisquareSums 1 5"), ("testdata/a.out", "4")]);
    std::fs::copy(project_path("run_tests.sh"), folder.path("run_tests.sh")).unwrap();
    assert_eq!(folder.shell("unset TCRUN; bash run_tests.sh", "").ok(), "1 passed, 0 failed\n");
}
