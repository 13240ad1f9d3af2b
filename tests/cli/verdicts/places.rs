//! Every test of a program is run or named, and no other program's is taken.

use super::*;

#[test]
fn a_saved_case_runs_beside_a_tools_own() {
    for (name, text) in
        [("testcases/a.yml", suite("1", "2")), (".cph/.a.py_1f.prob", cph("1", "2"))]
    {
        let folder =
            with_double(&[(name, &text), ("test/a/copy.in", "1\r\n"), ("test/a/copy.out", "2")]);
        assert!(!judge(&folder, "a.py", "AC on 1 case;").contains("test/a"));
        folder.write("test/a/saved.in", "5");
        folder.write("test/a/saved.out", "11");
        assert_holds(
            &judge(&folder, "a.py", "WA on case 2 of 2 (saved)"),
            &[name, "test/a as tests"],
        );
    }
}

#[test]
fn input_txt_is_scratch_only_beside_a_source() {
    let folder = with_double(&[
        ("input.txt", "1"),
        ("output.txt", "9"),
        ("test/input2.txt", "2"),
        ("test/output2.txt", "4"),
    ]);
    judge(&folder, "a.py", "AC on 1 case;");
    folder.write("test/input.txt", "1");
    folder.write("test/output.txt", "9");
    judge(&folder, "a.py", "WA");
    judge(&folder, "test a.py", "WA");
}

#[test]
fn a_file_that_cannot_be_run_is_named() {
    for lost in [
        "test/a/in3.txt",
        "test/a/exp3.txt",
        "test/a/3.out",
        "test/a/3.IN",
        "test/deep/3.in",
        "in3.txt",
    ] {
        let folder = with_double(&[("test/a/1.in", "1"), ("test/a/1.out", "2"), (lost, "3")]);
        assert_holds(&judge(&folder, "a.py", "AC on 1 case;"), &[lost, "1 test left out"]);
    }
}

#[test]
fn each_program_takes_the_pairs_that_are_named_for_it() {
    for folder_name in ["tests/", ""] {
        let folder =
            with_double(&[("b.py", "print(input())"), ("A1.py", "print(0)"), ("c.py", "print(0)")]);
        for (input, answer, text) in [
            ("a2.in", "a2.out", "2"),
            ("b_1.in", "b_1.ans", "1"),
            ("A1_input0.txt", "A1_output0.txt", "0"),
        ] {
            folder.write(&format!("{folder_name}{input}"), "1");
            folder.write(&format!("{folder_name}{answer}"), text);
        }
        assert!(!judge(&folder, "a.py", "AC on 1 case;").contains("b_1"));
        judge(&folder, "b.py", "AC on 1 case;");
        judge(&folder, "A1.py", "AC on 1 case;");
        folder.tcrun("judge c.py").fails(2, "found no tests for c.py");
    }
}

#[test]
fn what_a_program_wrote_or_was_compiled_to_is_no_answer() {
    let folder =
        Folder::with(&[("a1.py", DOUBLE), ("a1.in", "1"), ("a1.out", "2"), ("a1_2.in", "1")]);
    folder.write("a1_2.out", b"\x7fELF\x02\x01");
    assert_holds(
        &folder.tcrun("judge a1.py --time-limit 60").has_no_verdict("no case has an answer").stdout,
        &["a1.in"],
    );
}

#[test]
fn two_cases_of_one_name_can_be_told_apart() {
    let folder = with_double(&[
        ("test/a/1.in", "1"),
        ("test/a/1.out", "2"),
        ("tests/1.in", "2"),
        ("tests/1.out", "5"),
    ]);
    judge(&folder, "a.py", "WA on case 2 of 2 (tests-1)");
    judge(&folder, "a.py --only tests-1", "WA on case 1 of 1");
}

#[test]
fn a_program_with_tests_of_its_own_ignores_the_librarys_problem_of_its_name() {
    let library = Folder::with(&[
        ("A.txt", "Definition\nProblem: A\nInput: stdin\nOutput: stdout\n"),
        ("A/1.in", "1"),
        ("A/1.out", "7"),
    ]);
    let folder = with_double(&[]);
    let run = |command: &str| {
        folder.tcrun_with("TCRUN_PATH", library.path(""), &format!("{command} --time-limit 60"))
    };
    assert_verdict(run("judge a.py"), "WA");
    folder.write("test/a/1.in", "1");
    folder.write("test/a/1.out", "2");
    for command in ["judge a.py", "test a.py", "test a", "test"] {
        assert_verdict(run(command), "AC on 1 case;");
    }
}

#[test]
fn a_report_names_only_the_places_that_were_run() {
    let folder = with_double(&[
        ("testcases/a.yml", &suite("1", "9")),
        ("other/1.in", "1"),
        ("other/1.out", "2"),
    ]);
    let report = assert_verdict(folder.tcrun("judge a.py --cases other"), "AC on 1 case;");
    assert!(
        report.contains("other as tests") && report.contains("60 s") && !report.contains("a.yml"),
        "{report}"
    );
}

#[test]
fn a_scratch_source_does_not_claim_the_tests_that_share_its_word() {
    for word in ["test", "sample", "input"] {
        let folder = with_double(&[
            ("testdata/a/1.in", "1"),
            ("testdata/a/1.out", "2"),
            (&format!("{word}.cpp"), ""),
        ]);
        folder.write(&format!("tests/{word}-1.in"), "2");
        folder.write(&format!("tests/{word}-1.out"), "5");
        judge(&folder, "a.py", "WA on case 2");
    }
}

#[test]
fn the_only_program_keeps_its_samples_beside_a_pair_that_is_named_for_it() {
    let folder = with_double(&[
        ("test/sample-1.in", "1"),
        ("test/sample-1.out", "9"),
        ("test/a1.in", "2"),
        ("test/a1.out", "4"),
        ("gen.py", ""),
    ]);
    judge(&folder, "a.py", "WA");
    folder.write("b.py", "");
    assert_holds(&judge(&folder, "a.py", "AC on 1 case;"), &["test/sample-1.in", "`a_`"]);
}

#[test]
fn a_case_that_is_saved_among_named_pairs_is_named_for_its_program() {
    let folder = with_double(&[
        ("b.py", ""),
        ("a_reference.py", "print(2)"),
        ("tests/a1.in", "1"),
        ("tests/a1.out", "2"),
    ]);
    judge(&folder, "a.py --generator 'sh -c \"echo 5\"' --random 1 --save tests", "WA");
    assert_verdict(folder.tcrun("test a --time-limit 60"), "WA on case 2 of 2 (a_generated-1)");
}

#[test]
fn the_tests_of_a_package_are_found_outside_its_suite_too() {
    for (input, answer) in
        [("testcases/a/in/2.txt", "testcases/a/out/2.txt"), ("tests/a2.in", "tests/a2.out")]
    {
        let folder = Folder::with(&[
            ("Cargo.toml", "[package]"),
            ("src/bin/a.py", DOUBLE),
            ("testcases/a.yml", &suite("1", "2")),
        ]);
        for (name, text) in
            [(input, "2"), (answer, "5"), ("tests/other.in", "1"), ("tests/other.out", "0")]
        {
            folder.write(name, text);
        }
        judge(&folder, "a", "WA on case 2 of 2");
    }
}

#[test]
fn a_tools_file_among_pairs_is_named() {
    let folder = with_double(&[
        ("test/a/1.in", "1"),
        ("test/a/1.out", "2"),
        ("test/a/more.json", &cph("2", "5")),
        ("test/a/settings.json", "{}"),
    ]);
    assert_holds(&judge(&folder, "a.py", "AC on 1 case;"), &["more.json", "1 test left out"]);
}

#[test]
fn a_practice_problem_has_the_pairs_beside_its_solution() {
    let folder = Folder::with(&[
        ("testdata/Foo/1.in", "1"),
        ("testdata/Foo/1.out", "2"),
        ("src/Foo_1.in", "2"),
        ("src/Foo_1.ans", "5"),
    ]);
    folder.shell("tcrun init . --language py && tcrun new Foo --stdin", "").ok();
    folder.write("src/Foo.py", DOUBLE);
    for command in ["test --time-limit 60", "judge Foo --time-limit 60", "submit"] {
        assert_verdict(folder.tcrun(command), "WA");
    }
}
