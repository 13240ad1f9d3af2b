//! `TCRUN_PATH`: the user's own problems, by their IDs.

use crate::judge::{assert_holds, assert_verdict};
use crate::support::*;

pub const RIGHT: &str = "fn f(n: i32) -> i32 { 2 * n }";
pub const WRONG: &str = "fn f(n: i32) -> i32 { 2 * n + (n == 7) as i32 }";

fn harness(tests: &[(&str, &str)]) -> String {
    let test = |(number, (n, answer)): (usize, &(&str, &str))| {
        format!(
            "int test{number}() {{\n    int n = {n};\n    Twice* pObj = new Twice();\n    int result = pObj->f(n);\n    int expected = {answer};\n}}\n"
        )
    };
    "#error never built\n".to_string() + &tests.iter().enumerate().map(test).collect::<String>()
}

fn library(files: &[(&str, &str)]) -> Folder {
    Folder::with(&[&[("lib/pages/srm1.txt", TWICE)], files].concat())
}

fn tcrun(folder: &Folder, arguments: &str, stdin: &str) -> Outcome {
    run(folder.command(arguments).env("TCRUN_PATH", "lib"), stdin)
}

#[test]
fn an_id_on_stdin_reaches_the_users_solution() {
    let folder = library(&[
        ("lib/mine/twice.rs", RIGHT),
        ("t/a.in", "Twice 4"),
        ("good", "8"),
        ("bad", "9"),
    ]);
    assert_eq!(tcrun(&folder, "", "Twice 21 BisquareSums 1 5 twice 3").ok(), "42\n4\n6\n");
    assert_eq!(tcrun(&folder, "solve Twice", "21 3").ok(), "42\n6\n");
    tcrun(&folder, "", "Twise 1").fails(2, "did you mean Twice?");
    folder.feed("", "Twice 21").fails(2, "expected a problem ID");
    tcrun(&folder, "check t/a.in good", "").ok();
    tcrun(&folder, "check t/a.in bad good", "").fails(1, "expected 8, found 9");
    assert_holds(&tcrun(&folder, "bundle Twice", "").ok(), &[RIGHT]);

    let script = format!("TCRUN=tcrun TCRUN_PATH=lib '{}'", project_path("run_tests.sh").display());
    folder.shell(&format!("{script} --bless t && {script} t && {script} --any-valid t"), "").ok();
    assert_eq!(folder.read("t/a.out"), "8\n");

    folder.write("lib/mine/twice.rs", "fn f(n: i32) -> i32 { 12 / n }");
    assert_eq!(
        tcrun(&folder, "", "Twice 3 Twice 0 Twice 4").fails(1, "RE on case 2").stdout,
        "4\n"
    );
}

#[test]
fn a_file_whose_tests_are_all_left_out_says_why() {
    let folder = library(&[("tests.cpp", &harness(&[("1001", "2002"), ("x", "0")]))]);
    let outcome = tcrun(&folder, "import Twice tests.cpp --out pairs", "")
        .fails(2, "tests.cpp: has no test that can be used");
    assert_holds(
        &outcome.stderr,
        &["1 test that cannot be read", "1 test that a constraint rules out"],
    );
}

#[test]
#[ignore = "slow"]
fn judge_finds_the_other_files_and_names_them() {
    let tests = harness(&[("2", "4"), ("6", "12"), ("1001", "2002"), ("x", "0")]);
    let folder = library(&[
        ("lib/Twice.rs", WRONG),
        ("lib/twice.cpp", &tests),
        ("lib/TWICE/a.in", "3"),
        ("lib/TWICE/a.out", "6"),
        ("right.rs", RIGHT),
    ]);
    assert_holds(
        &tcrun(&folder, "judge twice --time-limit 60", "").ok(),
        &[
            "left out 1 test that cannot be read",
            "left out 1 test that a constraint rules out",
            "lib/Twice.rs as a solution",
            "lib/twice.cpp as tests",
            "lib/TWICE as tests",
            "AC on 4 cases",
        ],
    );

    folder.write("lib/Twice.reference.rs", RIGHT);
    assert_holds(
        &assert_verdict(tcrun(&folder, "judge Twice --time-limit 60", ""), "WA"),
        &["as the reference", "\n  7\n"],
    );
    assert_verdict(tcrun(&folder, "judge Twice right.rs --time-limit 60", ""), "AC");
    assert_verdict(
        tcrun(&folder, "judge lib/pages/srm1.txt lib/Twice.rs --time-limit 60", ""),
        "AC",
    );
    folder.write("lib/Twice.constraints.txt", "n will be between 1 and 6.");
    assert_verdict(tcrun(&folder, "judge Twice --time-limit 60", ""), "AC");
    assert_holds(
        &tcrun(&folder, "import Twice lib/twice.cpp --out pairs", "").ok(),
        &["wrote 2 cases"],
    );
}

#[test]
fn trouble_costs_only_the_ids_concerned() {
    let other = TWICE.replace("Twice", "Other");
    let folder = library(&[
        ("lib/Twice.rs", RIGHT),
        ("lib/copy.txt", TWICE),
        ("lib/a.txt", &other),
        ("lib/b.txt", &other.replace("Returns: 4", "Returns: 5")),
        (
            "lib/broken.txt",
            &TWICE.replace("Twice", "Broken").replace("Parameters: int", "Parameters: what"),
        ),
        ("lib/binary", "\0Class Method Parameters Returns"),
    ]);
    std::os::unix::fs::symlink(".", folder.path("lib/loop")).unwrap();
    let answer = |stdin| run(folder.command("").env("TCRUN_PATH", "missing::lib:lib"), stdin);
    assert_eq!(answer("Twice 1").ok(), "2\n");
    assert_holds(&answer("Other 1").fails(2, "lib/a.txt").stderr, &["lib/b.txt"]);
    answer("Broken 1").fails(2, "lib/broken.txt");
    answer("Absent 1").fails(2, "missing");
    folder.write("lib/more/Twice.py", "");
    answer("Twice 1").fails(2, "lib/more/Twice.py");
}

#[test]
fn list_searches_and_read_keeps_the_layout() {
    let page = std::fs::read_to_string(project_path("docs/BestPair.html")).unwrap();
    let extras = "indices.\x1b[2J<pre>x   y\n  z</pre><ol><li>one<li>two</ol><img src='http://example.org/a.png'>";
    let folder =
        library(&[("lib/Twice.rs", RIGHT), ("lib/best.html", &page.replace("indices.", extras))]);
    let list = tcrun(&folder, "list", "").ok();
    let lines: Vec<Vec<_>> =
        list.lines().skip(8).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        lines,
        [
            &["BestPair", "no", "solution", "lib/best.html"][..],
            &["Twice", "solution", "lib/pages/srm1.txt"]
        ]
    );
    assert_eq!(tcrun(&folder, "list LARGEST best", "").ok().lines().count(), 1);

    let text = tcrun(&folder, "read BestPair", "").ok();
    assert_holds(
        &text,
        &[
            "\nx   y\n  z\n",
            "2. two",
            "http://example.org/a.png",
            "10^9",
            "long product(int[] a)",
            "Returns: -10",
        ],
    );
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_broken_copy_does_not_outrank_a_good_page() {
    if !has("python3") {
        return;
    }
    let copy = TWICE.replace("Returns: 4", "Returns: 3x").replace('\n', "\n# ");
    let solution = format!("# {copy}\n{}", twice("return 2 * n"));
    for page in ["A.txt", "z/Twice.txt"] {
        let folder = Folder::with(&[(page, TWICE), ("Twice.py", &solution)]);
        let outcome = folder.tcrun_with("TCRUN_PATH", ".", "judge Twice --time-limit 60");
        assert_holds(&outcome.stderr, &["note", "Twice.py"]);
        assert_verdict(outcome, "AC");
    }
}

#[test]
fn statements_that_contradict_each_other_are_no_copies() {
    let page = |second| statement("int f(int a, int b)", &[], &[("2\n2", "4"), ("3\n3", second)]);
    let folder = Folder::with(&[("sum.txt", &page("6")), ("product.txt", &page("9"))]);
    let error = folder.tcrun_with("TCRUN_PATH", ".", "show Made").fails(2, "sum.txt").stderr;
    assert_holds(&error, &["product.txt"]);
}
