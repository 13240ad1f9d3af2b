//! `tcrun solve` on the built-in problems, and what every command does with its streams.

use crate::support::*;
use std::process::Command;

#[test]
fn answers_a_stream_of_cases() {
    let cases = "WordleColors \"ABBEY\", \"BABES\"\n# next\nbisquare-sums 1 5, mine_put [.1.]";
    assert_eq!(tcrun("", cases).ok(), "\"yygg-\"\n4\n1\n");
    assert_eq!(tcrun("solve bisquaresums", "1 5\nBisquareSums 3 3").ok(), "4\n0\n");
}

#[test]
fn reads_and_prints_the_plain_format() {
    let cases = "MatchingPatterns 1\n1 3\n2 A ab\nMatchingPatterns 2 2 1 2 2 AB Bx";
    for arguments in
        ["--format plain", "solve --format plain", "solve MatchingPatterns --format plain"]
    {
        assert_eq!(tcrun(arguments, cases).ok(), "\nxxx\n");
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let clean = "BisquareSums\n1\n5\n";
    let marked = format!("\u{feff}{clean}");
    let crlf = clean.replace('\n', "\r\n");
    for bytes in [marked.as_bytes(), crlf.as_bytes(), clean.trim().as_bytes(), &utf16(clean)] {
        assert_eq!(tcrun("", bytes).ok(), "4\n");
        assert_eq!(tcrun("--format plain", bytes).ok(), "4\n");
    }
    assert_eq!(tcrun("", marked.repeat(2)).ok(), "4\n4\n");
    assert_eq!(tcrun("", b"# caf\xe9\rBisquareSums 1 5").ok(), "4\n");
}

#[test]
fn an_error_points_at_its_cause() {
    let wanted = "error: line 3, column 5: MatchingPatterns, `L`: expected an integer, found \"x\"\n  \
                  {2, \"x\"}\n      ^\n";
    assert_eq!(tcrun("", "MatchingPatterns\n2\n{2, \"x\"}\n{A}").fails(2, wanted).stderr, wanted);
}

#[test]
fn the_answers_so_far_come_before_an_error() {
    let outcome = tcrun("", "BisquareSums 1 5\nMinePut {..,\n  .}");
    assert_eq!(
        outcome.fails(2, "line 3, column 3: MinePut (case 2), `partialBoard`").stdout,
        "4\n"
    );
}

#[test]
fn errors_say_what_to_fix() {
    let square = format!("MinePut {{{}}}", vec![".".repeat(17); 17].join(","));
    for (input, message) in [
        (" # nothing\n", "the input holds no case"),
        ("WordleColours A B", "did you mean WordleColors?"),
        ("1 5", "start with the ID"),
        (
            "BisquareSums 1\n\n",
            "line 1, column 15: BisquareSums, `high`: expected an integer, found the end",
        ),
        ("BisquareSums 1 5 7", "takes only 2 arguments"),
        ("BisquareSums 1,, 5", "`high`: expected an integer"),
        ("WordleColors A\nwordle-colors B C", "that is a problem's ID"),
        ("WordleColors \"\" \"\"", "expected 1 to 1,000,000 letters, found 0"),
        ("MinePut {}", "expected 1 to 50 items, found 0"),
        ("MinePut 2 .. ..", "use --format plain"),
        (&square, "expected at most 16 cells on the shorter side, found 17"),
        ("BisquareSums 1 1000000000001", "expected 0 to 1,000,000,000,000"),
        ("GoThereExactly 0 0 0 0 99999999999999999999", "expected 0 to 10,000,000, found 9999"),
        ("MatchingPatterns 2 {1} {A}", "expected length 2 to match `N`"),
        ("MatchingPatterns 1 {2147483647} {AAA}", "at most 10,000,000 letters once expanded"),
        ("ItsWhomYouKnow 1 1 1 {0} {} 0", "to match `initialClans`"),
    ] {
        tcrun("", input).fails(2, message);
    }
    tcrun("--format plain", "WordleColors \"A\" \"B\"").fails(2, "use --format topcoder");
    tcrun("--format plain", "MinePut 3 .. ..").fails(2, "expected a string, found the end");
    tcrun("solve MinePutt", "").fails(2, "did you mean MinePut?");
    tcrun("a.in", "").fails(2, "write `tcrun < a.in`");
    tcrun("MinePut", "").fails(2, "try `tcrun solve MinePut`");
}

#[test]
fn huge_input_gets_a_short_refusal() {
    let token = "7".repeat(10 << 20);
    tcrun("", format!("MinePut {}", "{".repeat(1_000_000))).fails(2, "expected a string");
    tcrun("", &token).fails(2, "expected a problem ID");
    tcrun("", format!("BisquareSums 1 {token}")).fails(2, "1,000,000,000,000");
    tcrun("", format!("WordleBack {} g", "A".repeat(10 << 20))).fails(2, "1 to 1,000,000 letters");
    tcrun("", format!("MinePut {{{}", ".,".repeat(1_000_001))).fails(2, "at most 1,000,000 items");
    tcrun("--format plain", "MinePut 99999999999999 .").fails(2, "count, 0 to 1,000,000");
    tcrun("", vec![b' '; (64 << 20) + 1]).fails(2, "limit of 64 MiB");
}

#[test]
fn every_problem_shows_a_case_that_works() {
    let ids = problem_ids();
    assert!(ids.len() >= 8);
    for (id, format) in ids.iter().flat_map(|id| [(id, "topcoder"), (id, "plain")]) {
        let page = tcrun(&format!("show {id} --format {format}"), "").ok();
        let (_, example) = page.split_once("$ echo '").unwrap();
        let (case, rest) = example.split_once("' | tcrun").unwrap();
        let (options, answer) = rest.split_once('\n').unwrap();
        assert_eq!(tcrun(options, case).ok(), answer.trim_start(), "{page}");
    }
    assert!(tcrun("show WordleBack", "").ok().contains("Contest limits (assumed"));
}

#[test]
fn each_case_is_answered_before_the_next_is_sent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    for (format, lines) in [
        ("topcoder", ["MinePut {\n\"1.\"}\n", "BisquareSums 1\n5\n"]),
        ("plain", ["MinePut 1\n1.\n", "BisquareSums\n1 5\n"]),
    ] {
        let mut command = Command::new(TCRUN);
        let mut child = command
            .args(["--format", format])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (case, wanted) in lines.iter().zip(["1", "4"]) {
            child.stdin.as_mut().unwrap().write_all(case.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), wanted);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_stream_may_be_longer_than_a_case_may() {
    let case = format!("BisquareSums 1 5{}\n", " ".repeat(1 << 20));
    let outcome = tcrun("", case.repeat(70) + "BisquareSums x");
    assert_eq!(outcome.fails(2, "line 71, column 14").stdout, "4\n".repeat(70));
}

#[cfg(unix)]
#[test]
fn on_a_terminal_an_error_costs_only_its_case() {
    let script = "import os, pty, subprocess, sys\n\
        ours, theirs = pty.openpty()\n\
        os.write(ours, b'BisquareSums x 5\\nBisquareSums 1 5\\n\\x04')\n\
        subprocess.run(sys.argv[1:], stdin=theirs)";
    if has("python3") {
        let outcome = run(Command::new("python3").args(["-c", script, TCRUN]), "");
        assert_eq!(outcome.succeeds_saying("found `x`").stdout, "4\n");
    }
}

#[test]
fn has_help_and_a_version() {
    assert!(tcrun("--help", "").ok().contains("Examples:"));
    assert_eq!(tcrun("--version", "").ok(), format!("tcrun {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = run(Command::new(TCRUN).stdout(writer), "GoThereExactly 0 0 0 0 1000000");
    assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in ["solve", "list", "--help"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        run(Command::new(TCRUN).arg(command).stdout(full), "BisquareSums 1 5")
            .fails(2, "cannot write to stdout");
    }
}
