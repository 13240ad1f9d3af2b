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
        let report = run_tests(&Folder::with(files), &["."]).fails(1, "").stdout;
        assert!(report.contains(why) && report.ends_with("0 passed, 1 failed\n"), "{report}");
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
    run_tests(&folder, &["."]).fails(1, "");
    assert_eq!(run_tests(&folder, &["--any-valid", "."]).ok(), "1 passed, 0 failed\n");
    folder.write("my tests/a.out", "\"RR\"");
    assert!(
        run_tests(&folder, &["--any-valid", "."]).fails(1, "").stdout.contains("ends on (0, 2)")
    );
}
