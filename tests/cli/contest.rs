//! A contest, in the folders that people's tools leave.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

const HALF: &str = "import sys\nprint('thinking', file=sys.stderr)\nprint(int(input()) / 2)";

const SUITE: &str = "---\ntype: Batch\ntimelimit: 30s 500ms\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: ~\n\n\
    cases:\n  - name: sample1\n    in: |\n      3\n    out: |\n      1.5000001\n\n\
    extend:\n  - type: Text\n    path: \"./a\"\n    in: /in/*.txt\n    out: /out/*.txt\n";

const CPH: &str = r#"{"name": "A", "timeLimit": 20000, "memoryLimit": 512, "interactive": false, "tests": [{"id": 1, "input": "3\r\n", "output": "1.5"}]}"#;

#[test]
fn a_package_of_cargo_compete_needs_only_the_file() {
    let folder = Folder::with(&[
        (
            "Cargo.toml",
            "[package]\nname = \"abc\"\nedition = \"2021\"\n[[bin]]\nname = \"abc-a\"\npath = \"src/bin/a.rs\"",
        ),
        (
            "src/bin/a.rs",
            "fn main() { let n: f64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); println!(\"{}\", n / 2.0) }",
        ),
        ("testcases/a.yml", SUITE),
        ("testcases/a/in/big.txt", "8"),
        ("testcases/a/out/big.txt", "4.0"),
    ]);
    let report = assert_verdict(folder.tcrun("judge src/bin/a.rs"), "AC on 2");
    assert_holds(&report, &["30.5 s", "tolerance 1e-6", "testcases/a.yml as tests"]);
    assert_verdict(folder.shell("cd src/bin && tcrun test a.rs", ""), "AC on 2");
    assert_eq!(folder.feed("solve src/bin/a.rs", "5\n").ok(), "2.5\n");
    folder.tcrun("bundle src/bin/a.rs").fails(0, "tried on 2 cases");
}

#[test]
#[ignore = "slow"]
fn the_nearest_tests_are_found_in_each_layout() {
    for (input, answer) in [
        ("a/test/1.in", "a/test/1.out"),
        ("a/tests/in/s.txt", "a/tests/out/s.txt"),
        ("test/a/in/s.in", "test/a/out/s.out"),
        ("tests/a/in1.txt", "tests/a/ans1.txt"),
        ("testdata/a/01", "testdata/a/01.a"),
        ("test/in_1.txt", "test/out_1.txt"),
        ("tests/a_input0.txt", "tests/a_output0.txt"),
    ] {
        let folder = Folder::with(&[
            ("a.py", HALF),
            (input, "3"),
            (answer, "1.5"),
            ("test/README.md", "# Problem Statement"),
        ]);
        judge(&folder, "a.py", "AC on 1");
    }
    let folder = Folder::with(&[
        ("a.py", HALF),
        (".cph/.a.py_0f3a.prob", CPH),
        ("test/1.in", "1"),
        ("test/1.out", "7"),
    ]);
    assert_holds(
        &assert_verdict(folder.tcrun("judge a.py"), "AC"),
        &["20 s, 512 MB", ".cph/.a.py_0f3a.prob"],
    );
}

#[test]
fn the_tests_of_another_program_are_never_taken() {
    let folder = Folder::with(&[
        ("c/b.py", HALF),
        ("c/tests/a/1.in", "1"),
        ("c/tests/a/1.out", "1"),
        ("test/b/1.in", "1"),
        ("test/b/1.out", "1"),
    ]);
    folder
        .tcrun("judge c/b.py")
        .fails(2, "found no tests for c/b.py")
        .fails(2, "c/testcases/b.yml")
        .fails(2, "c/b/test/");
    folder.tcrun("judge c/b.py test/b").fails(2, "come first");
    folder.write("odd/1.txt", "1");
    folder.tcrun("judge odd c/b.py").fails(2, "in1.txt with ans1.txt");
}

#[test]
#[ignore = "slow"]
fn the_files_beside_a_program_stress_it() {
    let folder = Folder::with(&[
        ("a.py", "n = int(input())\nprint(n if n < 7 else 0)"),
        ("a.reference.py", "print(input())"),
        ("a.generator.py", "import sys\nprint(sys.argv[1])\nprint('0\\n' * 30)"),
        ("test/1.in", "1"),
        ("test/1.out", "1"),
    ]);
    let report = judge(&folder, "a.py --random 1000000", "WA on case 8 of 1000001");
    assert_holds(
        &report,
        &[
            "a.reference.py as the reference",
            "a.generator.py as the generator",
            "--save failed --only generated-7",
        ],
    );
    judge(&folder, "a.py --save failed --only generated-777", "WA");
    assert!(folder.read("failed/generated-777.in").starts_with("777\n"));
    assert_verdict(folder.tcrun("test a.py"), "AC on 1");
}

#[test]
fn a_package_of_kattis_has_its_own_terms() {
    let folder = Folder::with(&[
        (
            "p/problem.yaml",
            "name: Half\nlimits:\n  memory: 512\nvalidator_flags: float_absolute_tolerance 1e-3\n",
        ),
        ("p/data/secret/g2/1.in", ""),
        ("p/data/secret/g2/1.ans", "Yes 0.5"),
        ("p/data/secret/g10/1.in", ""),
        ("p/data/secret/g10/1.ans", "Yes 0.5"),
        ("p/input_validators/bad.in", ""),
        ("p/input_validators/bad.ans", "no"),
    ]);
    let report = judge(&folder, "p --all -- echo YES 0.5004", "AC on 2");
    assert!(
        report.contains("512 MB") && report.find("secret-g2-1") < report.find("secret-g10-1"),
        "{report}"
    );
    folder.write("p/problem.yaml", "validator_flags: case_sensitive");
    judge(&folder, "p -- echo YES 0.5", "WA");
    folder.write("p/problem.yaml", "name: x\nvalidation: custom");
    folder.tcrun("judge p -- true").fails(2, "line 2: the tests ask for a checker");
    judge(&folder, "p --checker true -- true", "AC");
    folder.write("p/problem.yaml", "validation: custom interactive");
    folder.tcrun("judge p --checker true -- true").fails(2, "interactive");
}

#[test]
fn a_file_of_tests_that_is_damaged_or_endless_is_refused() {
    let laughs: String =
        (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    for (name, text, words) in [
        ("a.yml", SUITE.replace("30s 500ms", "soon"), "line 3"),
        ("a.yml", SUITE.replace("    out: |", "    otu: |"), "line 13"),
        ("a.yml", SUITE.replace("  - name", " - [name"), "line 1"),
        ("a.yml", "type: Interactive".into(), "interactive"),
        (
            "a.yml",
            "type: Batch\nmatch:\n  Checker:\n    cmd: touch ran\ncases: [{in: a}]".into(),
            "--checker",
        ),
        ("a.yml", format!("a0: &a0 ha\n{laughs}"), "expands past"),
        ("a.yml", "- ".repeat(100_000), "deep"),
        ("A.YML", format!("[{}]", "1,".repeat(2_000_000)), "commas"),
        ("a.prob", CPH.replace("\"tests\": [", "\n\"tests\": [,"), "line 2"),
        ("a.prob", CPH.replace("false", "true"), "interactive"),
    ] {
        let folder = Folder::with(&[(name, &text)]);
        folder.tcrun(&format!("judge {name} -- true")).fails(2, words);
        assert!(!folder.path("ran").exists());
    }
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
    assert_holds(&folder.tcrun("judge t a.py").fails(2, "").stdout, &["1.5", "no verdict"]);
    judge(&folder, "t a.py --reference zero.py", "WA");
    assert_holds(&judge(&folder, "t a.py --reference a.py --only 1", "AC"), &["thinking"]);
}

#[test]
fn a_bundle_has_to_answer_as_its_file_does() {
    let source =
        "import os\nprint(os.path.exists(os.path.join(os.path.dirname(__file__), 'test')))";
    Folder::with(&[("a.py", source), ("test/1.in", "")])
        .tcrun("bundle a.py")
        .fails(2, "does not answer 1 as that does");
}

#[test]
fn a_watch_sees_new_tests_and_ends_with_its_reader() {
    let folder = Folder::with(&[("a.py", HALF), (".cph/.a.py_0f3a.prob", CPH)]);
    let line = "tcrun judge a.py --watch | { grep -m1 ^AC && sed -i.old s/1.5/7/ .cph/.a.py_0f3a.prob && grep -m1 ^WA; }";
    assert_holds(&folder.shell(line, "").ok(), &["AC on 1 case", "WA on case 1"]);
}

#[test]
fn a_student_cannot_supply_a_checker() {
    let folder = Folder::with(&[
        ("twice.txt", TWICE),
        ("ann/Twice.py", &twice("return 0")),
        ("ann/Twice.checker.py", ""),
    ]);
    assert_holds(&folder.tcrun_with("TCRUN_PATH", ".", "mark ann").stdout, &["Twice  WA"]);
}

#[test]
fn a_copy_of_the_script_takes_tcrun_from_the_path() {
    let folder = Folder::with(&[("testdata/a.in", "BisquareSums 1 5"), ("testdata/a.out", "4")]);
    std::fs::copy(project_path("run_tests.sh"), folder.path("run_tests.sh")).unwrap();
    assert_eq!(folder.shell("unset TCRUN; bash run_tests.sh", "").ok(), "1 passed, 0 failed\n");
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
    let several = folder.tcrun("judge lib/Half ann/Half.py b.py").fails(2, "").stdout;
    assert!(several.contains("no verdict") && !several.contains("AC"), "{several}");
    let marks = folder.tcrun_with("TCRUN_PATH", folder.path("lib"), "mark ann");
    assert!(marks.code != Some(0) && marks.stdout.contains("ERR"), "{marks:?}");
}
