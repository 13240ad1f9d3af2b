//! What is left out is said, a note comes only where it helps, and a name stays text.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

fn in_library(folder: &Folder, arguments: &str) -> Outcome {
    folder.tcrun_with("TCRUN_PATH", "library", arguments)
}

#[test]
#[ignore = "slow"]
fn mark_says_what_it_could_not_judge() {
    if !has("python3") {
        return;
    }
    let harness = "#include \"Twice.h\"\nint test0() {\n  int n = 3;\n  Twice* pObj = new Twice();\n  \
        int result = pObj->f(n);\n  int expected = 6;\n}\n";
    let folder = Folder::with(&[
        ("library/page.txt", TWICE),
        ("library/Twice.reference.py", &twice("if n > 9: raise MemoryError\nreturn 2 * n")),
        ("ann/Twice.py", &twice("return 2 * n")),
        ("bob/Twice.v2.py", &twice("return 2 * n")),
        ("cy/Twice.cpp", harness),
    ]);
    let notes = in_library(&folder, "mark ann bob cy").stderr;
    assert_holds(&notes, &["ran without an answer", "bob/Twice.v2.py", "cy/Twice.cpp"]);
}

#[test]
fn mark_takes_its_columns_in_the_order_given() {
    let folder = Folder::with(&[("library/page.txt", TWICE), ("ann/notes.txt", "")]);
    let table = in_library(&folder, "mark ann --csv --problems twice,MinePut").ok();
    assert_eq!(table, "name,Twice,MinePut,AC\nann,-,-,0\n");
    in_library(&folder, "mark ann --problems Thrice").fails(2, "Thrice");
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
fn solve_answers_an_invalid_case_and_names_the_bullet() {
    if !has("python3") {
        return;
    }
    let outcome = with_twice(&[("a.py", &twice("return 2 * n"))]).feed("solve twice a.py", "5000");
    assert_eq!(outcome.fails(0, "n will be between 1 and 1,000").stdout, "10000\n");
}

#[test]
fn a_note_on_other_cases_comes_only_where_there_are_some() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[
        ("library/page.txt", TWICE),
        ("library/Twice/a.in", "7"),
        ("library/Twice/a.out", "14"),
        ("a.py", &twice("return 2 * n")),
    ]);
    let report = |problem| {
        assert_verdict(in_library(&folder, &format!("judge {problem} a.py --time-limit 60")), "AC")
    };
    assert_holds(&report("library/page.txt"), &["1 more test", "tcrun judge Twice", "--stress"]);
    assert!(!report("Twice").contains("note"));
}

#[test]
#[ignore = "slow"]
fn checks_are_suggested_only_where_they_would_add_something() {
    let folder = with_twice(&[
        ("a.rs", "fn f(n: i32) -> i32 { 2 * n }"),
        ("b.rs", "fn f(n: i32) -> i32 { assert!(n < 9); 2 * n }"),
    ]);
    let suggests =
        |arguments, verdict| judge(&folder, arguments, verdict).contains("finds overflow");
    assert!(suggests("twice a.rs --random 5", "AC"));
    assert!(!suggests("twice a.rs --random 5 --debug", "AC"));
    assert!(!suggests("twice b.rs --random 5", "RE"));
}

#[test]
fn a_missing_library_is_named() {
    let folder = Folder::with(&[]);
    folder.tcrun("list srm500").fails(0, "TCRUN_PATH");
    folder.tcrun("judge SRMCards").fails(2, "TCRUN_PATH");
}

#[test]
fn new_makes_the_folders_of_its_file() {
    let folder = with_twice(&[]);
    folder.tcrun("new twice deep/er/Twice.py").ok();
    assert_holds(&folder.read("deep/er/Twice.py"), &["class Twice"]);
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

#[test]
fn numbers_within_strings_shrink_with_their_bound() {
    if !has("python3") {
        return;
    }
    let bullets = [
        "n will be between 1 and 500.",
        "g will contain between 1 and 9 elements.",
        "Each element of g will be formatted as \"A-B\", where A and B are integers between 1 and n, with no leading zeroes.",
    ];
    let page = statement(
        "int f(int n, String[] g)",
        &bullets,
        &[("500\n{\"12-400\", \"480-33\", \"7-9\"}", "0")],
    );
    let folder = Folder::with(&[
        ("page", &page),
        ("b.py", "class Made:\n  def f(self, n, g): return 0"),
        (
            "a.py",
            "class Made:\n  def f(self, n, g): return int(any(int(e.split('-')[0]) >= 137 for e in g))",
        ),
    ]);
    assert_holds(&judge(&folder, "page a.py --reference b.py", "WA"), &["  137\n  {\"137-1\"}\n"]);
}

#[test]
fn an_odd_name_stays_text() {
    let odd = "\u{1b}[31m";
    let folder = Folder::with(&[
        (&format!("{odd}/MinePut.py"), "class MinePut: pass"),
        (&format!("{odd}/x{odd}.py"), ""),
        ("a;=1+1/notes.txt", ""),
    ]);
    for arguments in ["mark '@' 'a;=1+1' --csv", "mark '@'", "judge MinePut '@.py'", "show '@'"] {
        let Outcome { stdout, stderr, .. } = folder.tcrun(&arguments.replace('@', odd));
        let said = stdout + &stderr;
        assert!(said.contains("[31m") && !said.contains('\u{1b}'), "{said:?}");
        assert!(!arguments.contains("csv") || said.contains("\n\"a;=1+1\","), "{said}");
    }
}
