//! `tcrun export`: problem packages for Kattis and DOMjudge.

use crate::judge::{assert_holds, with_twice};
use crate::support::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    files
        .map(|path| (path.strip_prefix(folder).unwrap().into(), std::fs::read(&path).unwrap()))
        .collect()
}

/// Runs problemtools, if VERIFYPROBLEM names it.
pub fn verify(package: &Path) {
    let Ok(tool) = std::env::var("VERIFYPROBLEM") else {
        return skip("VERIFYPROBLEM names no problemtools");
    };
    let mut command = Command::new(tool);
    command.env("TCRUN", TCRUN).arg(package).args([
        "-p",
        "config",
        "data",
        "validators",
        "submissions",
    ]);
    let outcome = run(&mut command, "");
    let log = outcome.stdout.clone() + &outcome.stderr;
    assert!(outcome.code == Some(0) && log.contains(" 0 errors"), "{log}");
    assert!(
        !log.lines()
            .any(|line| line.contains("WARNING") && line.to_lowercase().contains("validator")),
        "{log}"
    );
}

#[test]
#[ignore = "slow"]
fn every_problem_of_ours_exports_the_same_bytes_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    for id in problem_ids() {
        for out in ["one", "two"] {
            folder.tcrun(&format!("export {id} --out {out}")).ok();
        }
        folder.tcrun(&format!("export {id} --out one")).fails(2, "already exists");
        let package = folder.path("one").join(id.to_lowercase());
        let inputs = files(&package.join("data/secret"), "in");
        assert!(inputs.len() > 40);
        let mut validator = Command::new(package.join("input_validators/validate/run"));
        let input = std::fs::read_to_string(&inputs[0]).unwrap();
        run(validator.env("TCRUN", TCRUN), &input).exits_with(42);
        run(&mut validator, input + " ").fails(43, "is not as tcrun prints it");
    }
    assert!(contents(&folder.path("one")) == contents(&folder.path("two")));
}

#[test]
#[ignore = "slow"]
fn an_output_validator_stands_alone_and_takes_any_right_answer() {
    for (id, input, ours, other, wrong) in [
        ("GoThereExactly", "0 0 1 1 2", "DR", "RD", "IMPOSSIBLE"),
        ("MatchingPatterns", "1 1 2 1 Aq", "ggq", "abq", "abc"),
        ("WordleBack", "A -", "B", "Z", ""),
    ] {
        let folder = Folder::with(&[("in", input), ("ans", ours), ("feedback/.keep", "")]);
        folder.tcrun(&format!("export {id} --out .")).ok();
        let validator = folder.path(&format!("{}/output_validators/check", id.to_lowercase()));
        run(&mut Command::new(validator.join("build")), "").ok();
        let mut check = Command::new(validator.join("run"));
        check.current_dir(folder.path("")).args(["in", "ans", "feedback/"]);
        run(&mut check, format!("{other}\r\n")).exits_with(42);
        for output in [wrong.as_bytes(), format!("{other}\n{other}").as_bytes(), b"\xff\0"] {
            run(&mut check, output).exits_with(43);
            assert!(folder.read("feedback/judgemessage.txt").len() > 10);
        }
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn problemtools_verifies_a_package_with_an_output_validator() {
    let folder = Folder::with(&[]);
    folder.tcrun("export GoThereExactly --out .").ok();
    let ours = folder.read("gothereexactly/submissions/accepted/Main.rs");
    let legs = "[(away, spare / 2), (toward, spare / 2 + down.abs()), (across, right.abs())]";
    assert!(ours.contains(legs));
    for (path, legs) in [
        (
            "accepted/other.rs",
            "[(away, spare / 2), (toward, spare / 2), (across, right.abs()), (toward, down.abs())]",
        ),
        (
            "wrong_answer/early.rs",
            "[(toward, down.abs()), (across, right.abs()), (away, spare / 2), (toward, spare / 2)]",
        ),
    ]
    .map(|(path, new)| (path, ours.replace(legs, new)))
    {
        folder.write(&format!("gothereexactly/submissions/{path}"), legs);
    }
    verify(&folder.path("gothereexactly"));
}

#[test]
#[ignore = "slow"]
fn problemtools_verifies_a_statements_package_whose_text_stays_text() {
    let story = "\\input{x} costs $5 & 10% of a_b^2 #1.";
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 { 2 * n }")]);
    folder.write("twice", format!("{story}\n{TWICE}"));
    folder.tcrun("export twice --reference a.rs --out out").ok();
    assert_holds(
        &folder.read("out/twice/problem.txt"),
        &[story, "Input", "n: an integer", "Sample output 2\n10"],
    );
    let latex =
        "\\textbackslash{}input\\{x\\} costs \\$5 \\& 10\\% of a\\_b\\textasciicircum{}2 \\#1.";
    assert_holds(
        &folder.read("out/twice/problem_statement/problem.en.tex"),
        &["\\problemname{Twice}", latex],
    );
    verify(&folder.path("out/twice"));
}

#[test]
#[ignore = "slow"]
fn a_refusal_says_why_and_leaves_nothing() {
    if !has("python3") {
        return;
    }
    let spaces = "Class: Twice\nMethod: f\nParameters: String\nReturns: int\nMethod signature: int f(String n)\nConstraints\n\
                  - n will contain between 1 and 50 characters.\n- Each character of n will be 'a' or ' '.\nExamples\n0)\n\"a\"\nReturns: 1";
    let folder = with_twice(&[
        ("a.py", &twice("return 1")),
        ("censor", &layout("statement-cpp.txt")),
        ("spaces", spaces),
        ("any", &TWICE.replace("twice n.", "any even number.")),
    ]);
    for (arguments, message) in [
        ("twice", "needs --reference"),
        ("twice --reference a.py", "gets WA on example-0"),
        ("censor --reference a.py", "a sample cannot be left out"),
        ("spaces --reference a.py", "the plain format cannot carry"),
        ("any --reference a.py", "several answers"),
    ] {
        folder.tcrun(&format!("export {arguments} --out out")).fails(2, message);
        assert!(!folder.path("out").exists());
    }
}

#[test]
#[ignore = "slow"]
fn a_package_keeps_what_the_page_says_and_suits_domjudge() {
    let text = TWICE
        .replace("between 1 and 1,000", "between -109 and 109")
        .replace("Constraints", "Memory limit (MB): 64\nConstraints");
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 { 2 * n }")]);
    folder.write("page", format!("<html><pre>Problem Statement for Twice\n{text}</pre></html>"));
    folder
        .tcrun("export page --reference a.rs --out out --count 9")
        .succeeds_saying("256 MB, not 64");
    assert_eq!(files(&folder.path("out/twice/data/secret"), "in").len(), 9);
    assert_holds(&folder.read("out/twice/problem.yaml"), &["memory: 256"]);
    assert!(!folder.read("out/twice/problem.txt").contains("Statement for"));
    let validate = "out/twice/input_validators/validate/run";
    folder.shell(validate, "109\n").exits_with(42);
    folder.shell(validate, "110\n").fails(43, "110");
    folder.tcrun("export MatchingPatterns --out out").ok();
    assert!(!folder.read("out/matchingpatterns/problem.txt").contains("tcrun"));
}

#[test]
#[ignore = "slow"]
fn a_zip_has_the_package_at_its_root() {
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 { 2 * n }")]);
    folder.tcrun("export twice --reference a.rs --out out --zip").ok();
    folder.tcrun("export twice --reference a.rs --out out --zip").fails(2, "already exists");
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(folder.path("out/twice.zip")).unwrap()).unwrap();
    assert!(zip.by_name("problem.yaml").is_ok());
    assert_eq!(
        zip.by_name("input_validators/validate/run").unwrap().unix_mode().unwrap() & 0o777,
        0o755
    );
}

#[test]
#[ignore = "slow"]
fn literals_carry_spaces_and_the_tolerance() {
    if !has("python3") || !has("g++") {
        return;
    }
    let bullets =
        ["s will contain between 0 and 9 characters.", "Each character of s will be 'a' or ' '."];
    let folder = Folder::with(&[
        (
            "made",
            &statement(
                "double[] f(String s)",
                &bullets,
                &[("\"a \"", "{0.6666666666666666, 1.0}")],
            ),
        ),
        ("a.py", "class Made:\n  def f(self, s): return [len(s) / 3, s.count('a')]"),
    ]);
    folder.tcrun("export made --reference a.py --out out").fails(2, "--format topcoder");
    folder
        .tcrun(
            "export made --reference a.py --out out --format topcoder --tolerance 1e-3 --count 5",
        )
        .ok();
    verify(&folder.path("out/made"));
    let check = "cd out/made && output_validators/check/build && output_validators/check/run data/sample/01.in data/sample/01.ans .";
    folder.shell(check, "{0.667,1}").exits_with(42);
    folder.shell(check, "{0.67, 1}").exits_with(43);
    assert_holds(&folder.read("out/made/judgemessage.txt"), &["0.67"]);

    folder.tcrun("export WordleBack --out out --format topcoder --count 5").ok();
    verify(&folder.path("out/wordleback"));
}

#[test]
#[ignore = "slow"]
fn a_submission_that_a_judge_would_fail_is_refused() {
    if !has("g++") {
        return;
    }
    let folder = with_twice(&[("a.cpp", "struct Twice { int f(int n) { return TWO * n; } };")]);
    folder
        .tcrun_with("CXXFLAGS", "-DTWO=2", "export twice --reference a.cpp --out out")
        .fails(2, "cannot be the accepted submission");
    if let Ok(python) = std::env::var("PYTHON2") {
        folder.write("a.py", twice("return len(xrange(2 * n))"));
        folder
            .tcrun_with("PYTHON", python, "export twice --reference a.py --out out")
            .fails(2, "gets RE");
    }
    assert!(!folder.path("out").exists());
}
