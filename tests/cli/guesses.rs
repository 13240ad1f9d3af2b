//! tcrun does not guess at a statement's English. It acts only on a sentence that it has read in full.

use crate::judge::{assert_holds, judge};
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
