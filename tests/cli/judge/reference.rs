//! Generated cases for a statement: `--reference`, `--random` and `--generator`.

use super::*;

fn with_pair(solution: &str, reference: &str) -> Option<Folder> {
    has("python3")
        .then(|| with_twice(&[("a.py", &twice(solution)), ("brute.py", &twice(reference))]))
}

#[test]
#[ignore = "slow"]
fn a_mistake_that_the_examples_miss_is_found_and_shrunk() {
    let Some(folder) = with_pair("return 2 * n + (n > 700)", "return n + n") else { return };
    judge(&folder, "twice a.py", "AC");
    let report = judge(&folder, "twice a.py --reference brute.py --save saved", "WA");
    assert_holds(&report, &["input (shrunk)\n  701\nreceived\n  1403\na right answer\n  1402\n"]);
    assert_eq!(crate::import::joined(&folder.path("saved")), "Twice\n701\n1402\n");
    judge(&folder, "twice brute.py --reference brute.py", "AC");
}

#[test]
#[ignore = "slow"]
fn past_the_references_limits_cases_run_without_an_answer() {
    let Some(folder) =
        with_pair("return 2 * n + (n > 63)", "if n > 63: big = b'x' * 99_000_000\nreturn 2 * n")
    else {
        return;
    };
    assert_holds(
        &judge(&folder, "twice a.py --reference brute.py --memory-limit 60", "AC"),
        &["cases ran without an answer"],
    );
}

#[test]
#[ignore = "slow"]
fn any_other_failure_of_the_reference_is_an_error() {
    for (reference, message) in [
        ("return 4", "gets WA on example-1"),
        ("return 2 * n // (n != 1)", "input\n  1\n"),
        ("(", "does not compile"),
    ] {
        let Some(folder) = with_pair("return 2 * n", reference) else { return };
        folder.tcrun("judge twice a.py --reference brute.py --time-limit 60").fails(2, message);
    }
}

#[test]
fn random_cases_without_answers_find_crashes_and_never_wrong_answers() {
    let folder = with_twice(&[
        ("wrong", "read n; case $n in 2|5) echo $((2 * n));; *) echo junk;; esac"),
        ("crash", "read n; echo $((2 * n)); [ $n -lt 9 ]"),
    ]);
    assert_holds(
        &judge(&folder, "twice --random 20 -- sh wrong", "AC"),
        &["20 cases ran without an answer"],
    );
    assert_holds(
        &judge(&folder, "twice --random 20 --save saved -- sh crash", "RE"),
        &["input (shrunk)\n  9\nend of stdout\n  18\nreason"],
    );
    assert_eq!(
        (files(&folder.path("saved"), "in").len(), files(&folder.path("saved"), "out").len()),
        (1, 0)
    );
}

#[test]
fn a_generator_stands_in_for_constraints_that_are_not_read() {
    let Some(folder) = with_pair("return 2 * n + (n > 6)", "return n + n") else { return };
    folder.write("twice", TWICE.replace("Examples", "- n will be lucky.\nExamples"));
    folder.tcrun("judge twice a.py --reference brute.py").fails(2, "n will be lucky");
    let report = judge(
        &folder,
        "twice a.py --reference brute.py --generator echo --seed 20",
        "WA on case 3 of 102 (generated-21)",
    );
    assert_holds(&report, &["\ninput\n  21\n", "nothing is shrunk"]);
    folder
        .tcrun("judge twice a.py --generator echo --seed 1000 --time-limit 60")
        .fails(2, "seed 1001: its case breaks a constraint");
}

#[test]
fn a_story_that_allows_several_answers_is_pointed_out() {
    let folder = Folder::with(&[("twice", &TWICE.replace("twice n.", "any even number."))]);
    assert_holds(
        &judge(&folder, "twice -- echo 2", "WA"),
        &["any of several answers", "--checker"],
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
