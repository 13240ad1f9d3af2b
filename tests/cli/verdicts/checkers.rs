//! A checker judges a case with no answer only if it needs none, and a broken one judges nothing.

use super::*;

const READ: &str =
    "import sys\ncase, output, expected = (open(path).read().split() for path in sys.argv[1:])\n";

fn with_checker(test: &str) -> Folder {
    with_double(&[
        ("gen.py", "import sys\nprint(sys.argv[1])"),
        ("silent.py", "pass"),
        ("check.py", &format!("{READ}assert {test}")),
        ("test/1.in", "1"),
    ])
}

#[test]
fn a_checker_that_compares_needs_a_reference() {
    let options = "--checker check.py --generator gen.py --random 3";
    for (test, program) in [
        ("output == expected", "a.py"),
        ("output == expected", "silent.py"),
        ("output[0] == expected[0]", "a.py"),
        ("all(abs(float(x) - float(y)) < 1e-6 for x, y in zip(output, expected))", "a.py"),
    ] {
        let folder = with_checker(test);
        folder
            .tcrun(&format!("judge {program} {options} --time-limit 60"))
            .has_no_verdict("--reference");
        judge(&folder, &format!("a.py {options} --reference a.py"), "AC on 4 cases");
    }
}

#[test]
fn a_checker_that_reads_only_the_input_judges_alone() {
    let folder = with_checker("output == [str(2 * int(case[0]))]");
    judge(&folder, "a.py --checker check.py --generator gen.py --random 3", "AC on 4 cases");
    judge(&folder, "silent.py --checker check.py", "WA");
    // This one uses an answer where there is one, and does without where there is none.
    let folder = with_checker("output == (expected or [str(2 * int(case[0]))])");
    judge(&folder, "a.py --checker check.py", "AC on 1 case;");
}

#[test]
fn a_check_answer_that_compares_needs_a_reference_too() {
    let rules = twice("pass").replace("f(self, n)", "checkAnswer(self, n, received, expected)");
    let folder = Folder::with(&[
        ("page", TWICE),
        ("rules.py", &rules.replace("pass", "return '' if received == expected else 'no'")),
        ("a.py", &twice("return 2 * n if n < 6 else 0")),
    ]);
    let report = judge(
        &folder,
        "page a.py --rules rules.py --generator 'sh -c \"echo 9\"' --random 1 --only example-0",
        "AC on 1 case;",
    );
    assert!(!report.contains("not judged"), "{report}");
    folder.tcrun("judge page a.py --rules rules.py --generator 'sh -c \"echo 9\"' --random 2 --time-limit 60").has_no_verdict("--reference");
}

#[test]
fn a_checker_that_cannot_start_rejects_nothing() {
    let folder =
        with_double(&[("test/1.in", "1"), ("typo.py", "def"), ("no.sh", "cat \"$2\"; exit 1")]);
    for checker in ["'python3 missing.py'", "typo.py", "'sh missing.sh'", "false"] {
        folder
            .tcrun(&format!("judge a.py --time-limit 60 --checker {checker}"))
            .fails(2, "error: the checker");
    }
    judge(&folder, "a.py --checker 'sh no.sh'", "WA");
}

#[test]
#[ignore = "slow"]
fn a_rust_checker_rejects_by_an_assertion_with_a_message() {
    let read = "fn main() {\n\tlet text = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();\n\tlet is_right = text.trim() == \"3\";";
    let folder = with_double(&[
        ("test/1.in", "1"),
        ("test/1.out", "3"),
        ("asserts.rs", &format!("{read} assert!(is_right, \"not three\");\n}}")),
        (
            "breaks.rs",
            &format!("{read} assert!(is_right || None::<bool>.unwrap(), \"not three\");\n}}"),
        ),
    ]);
    assert_holds(&judge(&folder, "a.py --checker asserts.rs", "WA"), &["not three"]);
    folder.tcrun("judge a.py --checker breaks.rs --time-limit 60").fails(2, "the checker failed");
}

#[test]
fn a_helper_beside_the_program_is_used_or_named() {
    let folder = with_double(&[
        ("test/a/1.in", "1"),
        ("test/a/1.out", "7"),
        ("a_checker.py", "pass"),
        ("a.reference.py", "print(7)"),
    ]);
    assert_holds(&judge(&folder, "a.py", "AC"), &["a_checker.py as the checker"]);
    assert_holds(
        &judge(&folder, "test/a a.py", "WA"),
        &["not used in this run: a_checker.py, a.reference.py"],
    );
    assert_holds(
        &assert_verdict(folder.tcrun("test --time-limit 60"), "AC"),
        &["not used in this run: a.reference.py", "; a.py"],
    );
}

#[test]
fn a_checker_that_reads_nothing_as_zero_judges_no_zero() {
    let number = "[int(token) if token.isdigit() else 0 for token in (TEXT + ['0'])][0]";
    let folder = with_checker(&format!(
        "{} == {}",
        number.replace("TEXT", "output"),
        number.replace("TEXT", "expected")
    ));
    for output in ["0", "junk"] {
        folder
            .tcrun(&format!("judge test --checker check.py -- echo {output}"))
            .has_no_verdict("--reference");
    }
}
