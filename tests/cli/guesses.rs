//! A guess about a statement's English may word a hint, and decides nothing.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

#[test]
fn only_a_promise_about_the_answer_is_a_tolerance_and_the_report_shows_it() {
    if !has("python3") {
        return;
    }
    let page = statement("double f(int n)", &[], &[("1", "0.5")]);
    let folder = Folder::with(&[("a.py", "class Made:\n  def f(self, n): return 0.1")]);
    for (story, verdict, tolerance) in [
        ("A throw counts if its absolute error is within 0.5 of the correct spot.", "WA", "1e-9"),
        ("Your return value must have an absolute error of at most 0.5.", "AC", "5e-1"),
    ] {
        folder.write("page", format!("{story}\n{page}"));
        assert_holds(&judge(&folder, "page a.py", verdict), &[&format!("tolerance {tolerance}")]);
    }
}

#[test]
#[ignore = "slow"]
fn only_a_sure_promise_of_several_answers_stops_an_export() {
    if !has("python3") {
        return;
    }
    let folder = Folder::with(&[("a.py", &twice("return 2 * n"))]);
    folder.write("sure", format!("If there are several answers, return any of them.\n{TWICE}"));
    folder.tcrun("export sure --reference a.py --out one").fails(2, "checkAnswer");
    folder.write("page", format!("The machine does not return any change.\n{TWICE}"));
    folder.tcrun("export page --reference a.py --out two").ok();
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

#[test]
fn no_words_of_a_bullet_are_dropped() {
    for (bullet, is_right) in [
        (
            "n will be a small prime. More precisely, n will be at most 100.",
            is_prime as fn(i64, i64) -> bool,
        ),
        ("n will be equal to m/2.", |n, m| 2 * n == m),
    ] {
        let bounds = ["n will be between 1 and 100.", "m will be between 1 and 100.", bullet];
        let folder =
            Folder::with(&[("page", &statement("int f(int n, int m)", &bounds, &[("2\n4", "0")]))]);
        let outcome = folder.tcrun("gen page --count 50 --no-id");
        if outcome.code != Some(0) {
            outcome.fails(2, bullet);
            continue;
        }
        let numbers: Vec<i64> =
            outcome.stdout.split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert!(numbers.chunks(2).all(|case| is_right(case[0], case[1])), "{bullet} {numbers:?}");
    }
}

fn is_prime(n: i64, _: i64) -> bool {
    n > 1 && (2..n).all(|divisor| n % divisor != 0)
}

#[test]
fn explain_prints_each_meaning_and_where_reading_stopped() {
    let bullets =
        ["No two elements of w will be equal.", "The sum of the elements of w will be wibble 100."];
    let folder = Folder::with(&[("page", &statement("int f(int[] w)", &bullets, &[]))]);
    let explained = folder.tcrun("show page --explain").ok();
    assert_holds(
        &explained,
        &["equal.\n      distinct(w)\n", "stopped at \"wibble\"", "this is read: "],
    );
    assert!(!folder.tcrun("show page").ok().contains("distinct(w)"));
}

#[test]
fn the_order_of_a_set_of_strings_is_the_same_on_every_run() {
    let folder = with_twice(&[("a.py", &twice("return hash('set') % 1000003"))]);
    let received = |outcome: Outcome| outcome.stdout;
    let runs = [(); 2].map(|()| received(folder.tcrun("judge twice a.py --time-limit 60")));
    assert_eq!(runs[0], runs[1]);
    assert_ne!(
        received(folder.tcrun_with("PYTHONHASHSEED", "7", "judge twice a.py --time-limit 60")),
        runs[0]
    );
}

#[test]
#[ignore = "slow"]
fn a_cpp_method_may_be_named_main() {
    let source = "struct Twice { int k;\nvoid main() { k *= 2; }\nint f(int n) { k = n;\nmain();\nreturn k; } };";
    let folder = with_twice(&[("a.cpp", source)]);
    judge(&folder, "twice a.cpp", "AC");
    folder.write("pasted.cpp", folder.tcrun("bundle twice a.cpp").ok());
    assert_eq!(folder.shell("g++ pasted.cpp && ./a.out", "21").ok(), "42\n");
}

#[test]
#[ignore = "slow"]
fn a_cut_block_in_a_header_is_bundled_as_it_is_judged() {
    let folder = with_twice(&[
        ("two.h", "// BEGIN CUT HERE\nint two() { return 2; }\n// END CUT HERE\n"),
        ("a.cpp", "#include \"two.h\"\nstruct Twice { int f(int n) { return two() * n; } };"),
    ]);
    judge(&folder, "twice a.cpp", "AC");
    folder.write("pasted.cpp", folder.tcrun("bundle twice a.cpp").ok());
    assert_eq!(folder.shell("g++ pasted.cpp && ./a.out", "21").ok(), "42\n");
}

#[test]
#[ignore = "slow"]
fn a_build_that_dies_before_the_solution_runs_accuses_nobody() {
    let folder = with_twice(&[("a.cpp", "struct Twice { int f(int n) { return 2 * n; } };")]);
    let flaky = format!(
        "#include <csignal>\n#include <sys/stat.h>\n\
         static void die(int, char**, char**) {{ if (mkdir({:?}, 0700) == 0) raise(SIGSEGV); }}\n\
         __attribute__((section(\".preinit_array\"), used)) static auto* first = die;\n",
        folder.path("died")
    );
    folder.write("a.cpp", flaky + &folder.read("a.cpp"));
    judge(&folder, "twice a.cpp --debug", "AC");
    assert!(folder.path("died").exists());
}
