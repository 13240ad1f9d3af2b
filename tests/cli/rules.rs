//! Rules files, on three made-up constructive problems. The first is the one in docs/rules.md.

use crate::export::verify;
use crate::judge::{assert_holds, judge, with_twice};
use crate::readme::block;
use crate::support::*;

const SPLIT: &str = "class Summands:\n  def split(self, n, k):\n    parts = list(range(1, k))\n    last = n - sum(parts)\n    return ANSWER";

fn with_summands() -> Option<Folder> {
    has("python3").then(|| {
        Folder::with(&[
            ("summands", &std::fs::read_to_string(project_path("docs/Summands.txt")).unwrap()),
            ("rules.py", &block("docs/rules.md", "class Summands")),
            ("right.py", &SPLIT.replace("ANSWER", "parts + [last] if last >= k else []")),
            ("other.py", &SPLIT.replace("ANSWER", "[last] + parts if last >= k else []")),
            (
                "wrong.py",
                &SPLIT.replace("ANSWER", "parts + [last + (n > 99)] if last >= k else []"),
            ),
        ])
    })
}

#[test]
#[ignore = "slow"]
fn a_constructive_problem_is_stressed_without_a_reference() {
    let Some(folder) = with_summands() else { return };
    assert_holds(&folder.tcrun("show summands").ok(), &["allow several answers"]);
    assert_holds(&judge(&folder, "summands right.py other.py", "WA"), &["any of several answers"]);
    folder
        .tcrun("judge summands right.py --reference other.py")
        .fails(2, "n will not be a perfect square");
    folder
        .tcrun("judge summands right.py --reference other.py --generator 'echo 7'")
        .fails(2, "any of several answers");
    assert_holds(
        &judge(&folder, "summands right.py other.py --rules rules.py", "AC"),
        &["small cases"],
    );
    // The mistake starts at 100, which is a square.
    assert_holds(
        &judge(&folder, "summands wrong.py --rules rules.py", "WA"),
        &["input (shrunk)\n  101\n  1\n"],
    );
    folder
        .tcrun("judge summands right.py --rules rules.py --checker true")
        .fails(2, "leave one out");
}

#[test]
fn check_data_stands_for_the_unread_bullets() {
    let Some(folder) = with_summands() else { return };
    assert_holds(
        &folder.tcrun("gen summands").fails(2, "--rules").stderr,
        &["--constraints", "--generator"],
    );
    let cases = folder.tcrun("gen summands --rules rules.py --size small --count 40 --no-id").ok();
    let numbers: Vec<i32> = cases.lines().map(|line| line.parse().unwrap()).collect();
    let distinct: std::collections::BTreeSet<_> = numbers.chunks(2).collect();
    assert!(distinct.len() == 40 && distinct.iter().all(|case| case[0].isqrt().pow(2) != case[0]));
    folder
        .feed("validate summands --rules rules.py", "8 1 9 1")
        .fails(1, "case 2: checkData: n is a square");
}

#[test]
#[ignore = "slow"]
fn problemtools_verifies_a_package_with_rules() {
    let Some(folder) = with_summands().filter(|_| has("g++")) else { return };
    folder.write("cases", "0)\n101\n1\nReturns: {101}");
    folder.tcrun("export summands --reference right.py --rules rules.py --cases cases --count 12 --out out").ok();
    for (file, verdict) in [("other.py", "accepted"), ("wrong.py", "wrong_answer")] {
        let bundle = folder.tcrun(&format!("bundle summands {file}")).ok();
        folder.write(
            &format!("out/summands/submissions/{verdict}/{file}"),
            format!("#!/usr/bin/env python3\n{bundle}"),
        );
    }
    verify(&folder.path("out/summands"));
    let check = "cd out/summands && output_validators/check/build && output_validators/check/run data/sample/01.in data/sample/01.ans .";
    folder.shell(check, "3 1 2 7").exits_with(42);
    for output in ["3 1 2", "4 1 2 7", "3 1 2 7 9", "\0"] {
        folder.write("out/summands/judgemessage.txt", "");
        folder.shell(check, output).exits_with(43);
        assert_ne!(folder.read("out/summands/judgemessage.txt"), "", "{output:?}");
    }
    let validate = "cd out/summands/input_validators/validate && ./build && ./run";
    folder.shell(validate, "8\n1\n").exits_with(42);
    folder.shell(validate, "9\n1\n").fails(43, "square");
}

/// Random strings of 40 brackets are seldom balanced, so the search has to walk from the example.
#[test]
#[ignore = "slow"]
fn rare_cases_are_reached_from_the_examples() {
    if !has("g++") {
        return;
    }
    let bullets = [
        "s will contain between 2 and 40 characters.",
        "Each character of s will be '(' or ')'.",
        "s will be balanced.",
    ];
    let rules = "#include <string>\nusing std::string;\nstruct Made {\n\
        string checkData(string s) { int depth = 0; for (char c : s) if ((depth += c == '(' ? 1 : -1) < 0) break; return depth ? \"unbalanced\" : \"\"; }\n\
        string checkAnswer(string s, int received, int) { return s.substr(received, 2) == \"()\" ? \"\" : \"no pair there\"; }\n\
        int f(string s) { return s.rfind(\"()\"); } };";
    let folder = Folder::with(&[
        ("made", &statement("int f(String s)", &bullets, &[("\"(())\"", "1")])),
        ("rules.cpp", rules),
        (
            "a.rs",
            "fn f(s: &str) -> i32 { if s.len() > 8 { 99 } else { s.find(\"()\").unwrap() as i32 } }",
        ),
    ]);
    let cases = folder.tcrun("gen made --rules rules.cpp --size max --count 30 --no-id").ok();
    assert!(
        cases
            .lines()
            .all(|case| (0..20).fold(case.to_string(), |rest, _| rest.replace("()", "")) == "\"\"")
    );
    judge(&folder, "made rules.cpp --rules rules.cpp --reference rules.cpp", "AC");
    let report = judge(&folder, "made a.rs --rules rules.cpp", "WA");
    assert_holds(&report, &["checkAnswer failed on this answer", "substr"]);
    assert_eq!(
        report.lines().skip_while(|line| !line.starts_with("input")).nth(1).unwrap().trim().len(),
        12
    );
}

#[test]
#[ignore = "slow"]
fn a_starter_refuses_everything_in_each_language() {
    let bullets = ["n will be between 2 and 99.", "n will be composite, \\u000a as in C:\\"];
    let folder =
        Folder::with(&[("made", &statement("long[] f(int n)", &bullets, &[("6", "{2, 3}")]))]);
    for (tool, file) in [
        ("g++", "r.cpp"),
        ("javac", "r.java"),
        ("python3", "r.py"),
        ("rustc", "r.rs"),
        ("mcs", "r.cs"),
    ] {
        if has(tool) {
            folder.tcrun(&format!("new made {file} --rules")).ok();
            assert_holds(&folder.read(file), &["n will be composite"]);
            folder
                .tcrun(&format!("judge made --rules {file} -- true"))
                .fails(2, "checkData is not written yet");
            folder.write(file, folder.read(file).replace("checkData is not written yet", ""));
            folder
                .tcrun(&format!("judge made --rules {file} -- true"))
                .fails(2, "checkAnswer is not written yet");
        }
    }
    let rules = "fn check_data(n: i32) -> &'static str { if (2..n).any(|d| n % d == 0) { \"\" } else { \"prime\" } }\n\
        fn check_answer(n: i32, received: &[i64], _: &[i64]) -> &'static str { if received[0] > 1 && received[1] > 1 && received[0] * received[1] == n as i64 { \"\" } else { \"no\" } }";
    folder.write("r.rs", rules);
    folder.write("a.rs", "fn f(n: i32) -> Vec<i64> { let d = (2..n).rfind(|d| n % d == 0).unwrap(); vec![d as i64, (n / d) as i64] }");
    judge(&folder, "made a.rs --rules r.rs", "AC");
}

#[test]
#[ignore = "slow"]
fn a_fault_of_the_rules_is_no_verdict() {
    if !has("python3") {
        return;
    }
    for (method, body, code, message) in [
        ("checkData(self, n)", "return '' if n < 9 else 1 // 0", 2, "ZeroDivisionError"),
        ("checkData(self, n)", "while n > 9: pass\n    return ''", 2, "it ran for more than"),
        ("checkData(self, n)", "return '' if n in (2, 5) else 'unlucky'", 0, "with: unlucky"),
        ("checkData(self, n)", "print('here')\n    return ''", 0, "checkData printed `here` on 2"),
        ("checkAnswer(self, n, received, expected)", "if n < 9: return ''", 2, "found None"),
    ] {
        let folder = with_twice(&[
            ("a.py", &twice("return 2 * n")),
            ("r.py", &format!("class Twice:\n  def {method}:\n    {body}")),
        ]);
        folder
            .tcrun("judge twice a.py --reference a.py --rules r.py --time-limit 60 --json")
            .exits_with(code)
            .says(message);
    }
}

#[test]
fn a_misnamed_rule_is_not_passed_over() {
    if !has("python3") {
        return;
    }
    let rules = "class Twice:\n  def checkData(self, n): return ''\n  def check_answer(self, n, e, r): return 'no'\n";
    let folder = with_twice(&[("a.py", &twice("return 2 * n")), ("r.py", rules)]);
    folder.tcrun("judge twice a.py --rules r.py").fails(2, "checkAnswer");
}

#[test]
fn small_cases_grow_when_they_run_out() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[("r.py", "class Twice:\n  def checkData(self, n): return ''\n")]);
    let cases = folder.tcrun("gen twice --rules r.py --size small --count 60 --no-id").ok();
    let numbers: std::collections::BTreeSet<i32> =
        cases.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(
        numbers.len() == 60 && numbers.iter().filter(|&&n| n < 300).count() > 50,
        "{numbers:?}"
    );
}
