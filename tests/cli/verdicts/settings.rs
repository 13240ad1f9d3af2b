//! A setting in a file of tests is followed, or refused by name.

use super::*;

#[test]
fn the_globs_of_an_extend_are_followed() {
    let extended = |input: &str| {
        let more = format!(
            "extend:\n  - type: Text\n    path: ./a\n    in: {input}\n    out: /r/*.txt\n  - type: SystemTestCases\n"
        );
        with_double(&[
            ("testcases/a.yml", &(suite("1", "2") + &more)),
            ("testcases/a/q/big.txt", "2"),
            ("testcases/a/r/big.txt", "5"),
        ])
    };
    assert_holds(
        &judge(&extended("/q/*.txt"), "a.py", "WA on case 2 of 2 (big)"),
        &["not read: the SystemTestCases"],
    );
    extended("/**/*.txt").tcrun("judge a.py").fails(2, "`/**/*.txt`");
}

#[test]
fn the_flags_of_a_kattis_group_or_case_are_followed_or_refused() {
    let package = |settings: &str, text: &str| {
        Folder::with(&[
            ("p/problem.yaml", "name: P"),
            ("p/data/secret/g/1.in", ""),
            ("p/data/secret/g/1.ans", "Yes 1\n"),
            (settings, text),
        ])
    };
    for (file, text) in [
        ("p/data/secret/g/testdata.yaml", "output_validator_flags: case_sensitive"),
        ("p/data/secret/g/test_group.yaml", "output_validator_args: [case_sensitive]"),
        ("p/data/secret/g/1.yaml", "output_validator_args: [case_sensitive]"),
    ] {
        let folder = package(file, text);
        judge(&folder, "p -- echo YES 1", "WA");
        judge(&folder, "p -- echo Yes 1", "AC");
        folder.write("p/data/sample/1.in", "");
        folder.write("p/data/sample/1.ans", "Yes 1");
        folder.tcrun("judge p -- true").fails(2, "`case_sensitive` holds for only some");
    }
    let folder = package("p/problem.yaml", "validator_flags: space_change_sensitive");
    assert_holds(&judge(&folder, r"p -- printf 'Yes\n1\n'", "WA"), &[r"found `\n`"]);
    judge(&folder, "p -- echo yes 1", "AC");
    package("p/data/secret/g/1.yaml", "args: [--fast]").tcrun("judge p -- true").fails(2, "`args`");
}

#[test]
fn a_named_input_file_is_refused() {
    let file = cph("1", "2").replace(r#""stdin""#, r#""file", "fileName": "cow.in""#);
    with_double(&[(".cph/.a.py_1f.prob", &file)]).tcrun("test a.py").fails(2, "`cow.in`");
}

#[test]
fn a_folder_of_atcoder_tools_has_its_own_limit_and_tolerance() {
    let folder =
        Folder::with(&[("main.py", "print(1000.5)"), ("in_1.txt", ""), ("out_1.txt", "1000.0")]);
    let write = |judge: &str| {
        folder.write("metadata.json", format!(r#"{{"timeout_ms": 45000, "judge": {{{judge}}}}}"#))
    };
    for (error_type, verdict) in
        [("absolute", "WA"), ("relative", "AC"), ("absolute_or_relative", "AC")]
    {
        write(&format!(r#""judge_type": "decimal", "diff": 1e-3, "error_type": "{error_type}""#));
        assert_holds(
            &assert_verdict(folder.tcrun("judge main.py"), verdict),
            &["45 s, 1024 MB, tolerance 1e-3"],
        );
        assert_verdict(folder.tcrun("judge . main.py"), verdict);
    }
    write(r#""judge_type": "normal""#);
    assert_verdict(folder.tcrun("test"), "WA");
    for (judge_type, words) in
        [("multisolution", "--checker"), ("interactive", "interactive"), ("other", "`other`")]
    {
        write(&format!(r#""judge_type": "{judge_type}""#));
        folder.tcrun("test").fails(2, words);
    }
}

#[test]
fn each_limit_comes_from_the_nearest_file_that_has_it() {
    let table = "table = bytearray(b'x') * (400 << 20)\nprint(2)";
    let folder = Folder::with(&[("a.py", table), ("testcases/a.yml", &suite("1", "2"))]);
    assert_holds(&assert_verdict(folder.tcrun("judge a.py"), "AC"), &["60 s, 1024 MB"]);
    folder.write(
        ".cph/.a.py_1f.prob",
        cph("1", "2").replace("60000", r#"30000, "memoryLimit": 128"#),
    );
    assert_holds(&assert_verdict(folder.tcrun("judge a.py"), "MLE"), &["60 s, 128 MB"]);
}

#[test]
fn samples_with_patterns_of_their_own_run_once_beside_other_pairs() {
    let metadata = r#"{"sample_in_pattern": "q*.txt", "sample_out_pattern": "r*.out"}"#;
    let folder = with_double(&[
        ("metadata.json", metadata),
        ("q1.txt", "1"),
        ("r1.out", "2"),
        ("2.in", "2"),
        ("2.out", "4"),
    ]);
    for arguments in ["a.py", ". a.py"] {
        assert!(!judge(&folder, arguments, "AC on 2 cases;").contains("left out"));
    }
}
