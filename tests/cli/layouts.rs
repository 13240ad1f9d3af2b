//! The layouts in which contestants' tools leave tests, and their settings.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

pub const HALF: &str = "import sys\nprint('thinking', file=sys.stderr)\nprint(int(input()) / 2)";

const SUITE: &str = "---\ntype: Batch\ntimelimit: 30s 500ms\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: ~\n\n\
    cases:\n  - name: sample1\n    in: |\n      3\n    out: |\n      1.5000001\n\n\
    extend:\n  - type: Text\n    path: \"./a\"\n    in: /in/*.txt\n    out: /out/*.txt\n";

pub const CPH: &str = r#"{"name": "A", "timeLimit": 20000, "memoryLimit": 512, "interactive": false, "tests": [{"id": 1, "input": "3\r\n", "output": "1.5"}]}"#;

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
    folder.tcrun("bundle src/bin/a.rs").succeeds_saying("tried on 2 cases");
}

#[test]
#[ignore = "slow"]
fn a_programs_tests_are_found_in_each_layout() {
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
        &assert_verdict(folder.tcrun("judge a.py"), "WA on case 2 of 2"),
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
