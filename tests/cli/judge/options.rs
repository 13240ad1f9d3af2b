//! `--all`, `--only`, `--json`, `--jobs`, `--watch`, and several solutions at once.

use super::*;
use crate::layouts::{CPH, HALF};
use serde_json::{Value, json};

const WRONG_ON_2: &str = "read n; [ $n = 2 ] && echo 0 || echo $((2 * n))";

#[test]
fn all_goes_on_and_only_picks() {
    let folder = with_twice(&[("wrong", WRONG_ON_2)]);
    let report = judge(&folder, "twice --all -- sh wrong", "WA on case 1 of 2 (example-0)");
    assert_holds(&report, &["\n  WA ", "ms  example-0\n  AC ", "ms  example-1\n"]);
    judge(&folder, "twice --only example-1 -- sh wrong", "AC");
    folder
        .tcrun("judge twice --only example-9 -- sh wrong")
        .fails(2, "no case is named `example-9`");
    assert_holds(
        &judge(&folder, "twice --only example-1 --seed 3 -- sh wrong", "AC"),
        &["--seed has no effect"],
    );
}

#[test]
fn json_has_a_line_for_each_solution() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[
        ("a \"1\".py", &twice("return 2 * n")),
        ("b.py", &twice("return 4")),
        ("c.py", "("),
    ]);
    let lines = folder
        .tcrun("judge twice 'a \"1\".py' b.py c.py --json --time-limit 60")
        .fails_printing(1, "WA")
        .stdout;
    let [right, wrong, broken] =
        &lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()[..]
    else {
        panic!("{lines}")
    };
    assert_eq!(
        [&right["solution"], &right["verdict"], &right["failure"]],
        [&json!("a \"1\".py"), &json!("AC"), &Value::Null]
    );
    assert!(
        right["cases"][1]["seconds"].is_f64()
            && right["cases"][1]["memory_bytes"].as_u64() > Some(1 << 20)
    );
    let failure = json!({"name": "example-1", "input": "5\n", "received": "4", "expected": "10", "reason": "expected 10, found 4"});
    assert_eq!(
        [&wrong["failure"], &wrong["cases"][1]["verdict"], &broken["verdict"]],
        [&failure, &json!("WA"), &json!("CE")]
    );
}

#[test]
#[ignore = "slow"]
fn one_students_failure_does_not_affect_anothers() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[
        ("ann/a.py", &twice("return 2 * n")),
        ("bo/a.py", &twice("time.sleep(600)")),
        ("cy/a.py", "("),
        ("di/a.py", &twice("return n + n")),
    ]);
    let report = assert_verdict(
        folder.tcrun("judge twice ann/a.py bo/a.py cy/a.py di/a.py --time-limit 1.5"),
        "TLE: 2 of 4",
    );
    assert_holds(
        &report,
        &["ann/a.py  AC ", "bo/a.py   TLE  example-0", "cy/a.py   CE ", "di/a.py   AC "],
    );
}

#[test]
#[ignore = "slow"]
fn jobs_change_neither_the_verdict_nor_the_failure() {
    let folder = with_twice(&[
        ("slow-first", "read n; [ $n = 2 ] && sleep 0.5; echo 0"),
        // It hangs on the first case until it has been run once.
        ("crowded", "read n; [ $n = 2 ] && mkdir seen && sleep 600; echo $((2 * n))"),
    ]);
    judge(&folder, "twice --jobs 2 -- sh slow-first", "WA on case 1 of 2");
    assert_verdict(folder.tcrun("judge twice --jobs 2 --time-limit 2 -- sh crowded"), "AC");
}

#[test]
fn a_watch_sees_new_tests_and_ends_with_its_reader() {
    let folder = Folder::with(&[("a.py", HALF), (".cph/.a.py_0f3a.prob", CPH)]);
    let line = "tcrun judge a.py --watch | { grep -m1 ^AC && sed -i.old s/1.5/7/ .cph/.a.py_0f3a.prob && grep -m1 ^WA; }";
    assert_holds(&folder.shell(line, "").ok(), &["AC on 1 case", "WA on case 1"]);
}
