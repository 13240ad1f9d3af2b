//! Every command agrees on which problem a file belongs to, on its tests, and on its verdict.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Tests {
    None,
    Unanswered,
    Passing,
    Failing,
}

/// Makes a practice folder with the problem `Twice`, whose solution doubles.
fn practice(is_text: bool, tests: Tests) -> Folder {
    let (statement, solution) = if is_text {
        ("Definition\nProblem: Twice\nInput: stdin\nOutput: stdout\n", DOUBLE.to_string())
    } else {
        (&TWICE[..TWICE.find("Constraints").unwrap()], twice("return 2 * n"))
    };
    let statement = statement.to_string()
        + if is_text { "Time limit (s): 60\n" } else { "Limits\nTime limit (s): 60\n" };
    let folder = Folder::with(&[("statements/Twice.txt", &statement), ("src/Twice.py", &solution)]);
    folder.tcrun("init . --language py").ok();
    if tests != Tests::None {
        folder.write("testdata/Twice/1.in", "3\n");
    }
    match tests {
        Tests::Passing => folder.write("testdata/Twice/1.out", "6\n"),
        Tests::Failing => folder.write("testdata/Twice/1.out", "7\n"),
        Tests::None | Tests::Unanswered => (),
    }
    folder
}

#[test]
fn all_commands_agree_on_each_kind_of_problem_and_of_tests() {
    for is_text in [false, true] {
        for (tests, code, row) in [
            (Tests::None, 2, None),
            (Tests::Unanswered, 2, None),
            (Tests::Passing, 0, Some("local-AC")),
            (Tests::Failing, 1, Some("local-WA")),
        ] {
            let folder = practice(is_text, tests);
            for command in [
                "judge src/Twice.py",
                "judge Twice",
                "judge Twice --json",
                "test",
                "test Twice",
                "mark src",
                "submit",
            ] {
                let outcome = folder.tcrun(command);
                let context = format!("{command}, text: {is_text}, {tests:?}: {outcome:#?}");
                assert_eq!(outcome.code, Some(code), "{context}");
                assert_eq!(outcome.stdout.contains("AC"), code == 0, "{context}");
                assert_eq!(outcome.stdout.contains("WA"), code == 1, "{context}");
            }
            let progress = folder.read("progress.csv");
            assert_eq!(progress.lines().nth(1).and_then(|row| row.split(',').nth(2)), row);
            assert_eq!(folder.feed("solve src/Twice.py", "4\n").ok(), "8\n");
            let tried = usize::from(is_text && tests != Tests::None);
            let bundled = folder.tcrun("bundle");
            assert_holds(&bundled.stderr, &["src/Twice.py", &format!("tried on {tried} case")]);
            bundled.ok();
        }
    }
}

#[test]
fn a_files_name_outranks_another_problems_statement_in_its_comment() {
    let other = statement("int f(int n)", &[], &[("1", "9")]);
    let library = Folder::with(&[("twice.txt", TWICE)]);
    let folder =
        Folder::with(&[("Twice.py", &format!("\"\"\"\n{other}\"\"\"\n{}", twice("return 2 * n")))]);
    for command in ["judge Twice.py --time-limit 60", "test Twice.py --time-limit 60"] {
        let report = assert_verdict(
            folder.tcrun_with("TCRUN_PATH", library.path(""), command),
            "AC on 2 cases",
        );
        assert_holds(&report, &["judged as Twice, by its name; for the Made in its comment"]);
    }
    // An example that was added to the problem's own statement is a test.
    folder.write(
        "Twice.py",
        format!("\"\"\"\n{TWICE}2)\n9\nReturns: 19\n\"\"\"\n{}", twice("return 2 * n")),
    );
    for command in ["judge Twice.py --time-limit 60", "test Twice.py --time-limit 60"] {
        assert_verdict(
            folder.tcrun_with("TCRUN_PATH", library.path(""), command),
            "WA on case 3 of 3",
        );
    }
}

#[test]
fn list_and_submit_agree_on_what_a_system_test_is() {
    for (input, answer) in [("in/1.txt", "out/1.txt"), ("in1.txt", "ans1.txt"), ("01", "01.a")] {
        let folder =
            Folder::with(&[(".lib/twice.txt", TWICE), ("src/Twice.py", &twice("return 2 * n"))]);
        folder.write(&format!(".lib/Twice/{input}"), "7");
        folder.write(&format!(".lib/Twice/{answer}"), "14");
        folder.tcrun("init . --language py --library .lib").ok();
        assert!(folder.tcrun("list Twice").ok().trim_end().ends_with("system tests"));
        assert_verdict(folder.tcrun("submit"), "AC on 3 cases");
        assert_holds(&folder.tcrun("list --solved").ok(), &["solved"]);
    }
}

#[test]
fn solve_reads_no_tests() {
    let folder = with_double(&[("test/a/stray.out", "1"), ("testcases/a.yml", "type: [")]);
    assert_eq!(folder.feed("solve a.py", "4\n").ok(), "8\n");
}
