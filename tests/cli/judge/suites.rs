//! Tests the tests: the built-in suites must pass right solutions and fail plausible wrong ones.

use super::*;

/// The problem, a hard case, a piece of its right solution, and the mistake that the case is named for.
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    (
        "WordleColors",
        "one-copy-two-guesses",
        "spare[int(guess[i])]-- > 0",
        "hidden.find(guess[i]) != string::npos",
    ),
    ("WordleColors", "later-green-takes-the-copy", "else spare", "spare"),
    ("GoThereExactly", "goal-just-above", "detour + path", "path + detour"),
    ("GoThereExactly", "no-steps-on-the-goal", "idle < 0 ||", "s == 0 || idle < 0 ||"),
    (
        "MatchingPatterns",
        "last-pattern-is-longer",
        "rows.back().size() != rows[0]",
        "rows.back().size() < rows[0]",
    ),
    (
        "MatchingPatterns",
        "letter-travels-backwards",
        "replace(label.begin(), label.end(), high, low)",
        "label[high] = low",
    ),
    (
        "ItsWhomYouKnow",
        "power-outlives-its-holder",
        "max(power[clan], strength)",
        "max(members[clan].empty() ? 0 : power[clan], strength)",
    ),
    ("ItsWhomYouKnow", "sum-passes-32-bits", "long long sum", "unsigned sum"),
    ("WordleBack", "grey-before-yellow", "colors[i] == 'y' && grey[int(guess[i])]", "false"),
    ("WordleBack", "first-fit-gets-stuck", " || place(word[i], open)", ""),
    (
        "WordleBack",
        "no-letter-left-to-fill",
        "letter == '*' ? !filler(i) : letter == guess[i]",
        "letter == guess[i]",
    ),
    ("BisquareSums", "one-square-is-zero", "int x = 0", "int x = 1"),
    ("BisquareSums", "two-ways-count-once", "set<int> sums", "multiset<int> sums"),
    (
        "ScrabFortune",
        "rarer-letter-comes-first",
        "answer = min(answer, picks)",
        "answer = picks.first < answer.first ? picks : answer",
    ),
    (
        "ScrabFortune",
        "repeat-in-the-pool-reveals-nothing",
        "set<char> offered",
        "multiset<char> offered",
    ),
    ("MinePut", "digit-is-only-a-ceiling", "<= limit", "== limit"),
    (
        "MinePut",
        "zero-reaches-the-corners",
        "max(abs(i / width - j / width), abs(i % width - j % width))",
        "abs(i / width - j / width) + abs(i % width - j % width)",
    ),
];

/// The headers and that one class, which compiles much faster than all eight.
fn right_solution(id: &str) -> String {
    let all = solution("Contest.cpp");
    let class = all.split("\nstruct ").find(|class| class.starts_with(id)).unwrap();
    format!("{}\nstruct {class}", all.split("\nstruct ").next().unwrap())
}

#[test]
#[ignore = "slow"]
fn right_solutions_pass() {
    if !has("g++") {
        return;
    }
    let solved = solution("Contest.cpp");
    for id in problem_ids().into_iter().filter(|id| solved.contains(&format!("struct {id}"))) {
        let folder = Folder::with(&[("right.cpp", &right_solution(&id))]);
        let report = judge(&folder, &format!("{id} right.cpp --random 10 --seed 3"), "AC");
        assert!(
            report.contains("100 random cases, 10 extra random cases")
                && report.contains("peak memory")
        );
        assert_eq!(
            report.contains("assumed"),
            tcrun(&format!("show {id}"), "").ok().contains("assumed")
        );
    }
}

#[test]
#[ignore = "slow"]
fn each_wrong_solution_falls_to_the_hard_case_that_is_named_for_it() {
    if !has("g++") {
        return;
    }
    for (id, case, right, wrong) in MISTAKES {
        let source = right_solution(id);
        assert_eq!(source.matches(right).count(), 1, "{right}");
        let folder = Folder::with(&[("wrong.cpp", &source.replace(right, wrong))]);
        judge(
            &folder,
            &format!("{id} wrong.cpp --only {case}"),
            &format!("WA on case 1 of 1 ({case})"),
        );
    }
}

#[test]
#[ignore = "slow"]
fn our_own_solutions_pass_as_rust_functions() {
    let folder = Folder::with(&[]);
    for id in problem_ids() {
        let snake: String = id
            .chars()
            .flat_map(|c| [c.is_uppercase().then_some('_'), Some(c.to_ascii_lowercase())])
            .flatten()
            .collect();
        let path = project_path(&format!("src/problems/{}/solution.rs", &snake[1..]));
        judge(&folder, &format!("{id} '{}'", path.display()), "AC");
    }
}

#[test]
fn a_failure_is_shrunk_shown_and_saved() {
    let program = "read low; read high; echo thinking >&2; echo 0";
    let folder = Folder::with(&[("big/a.in", "1 2"), ("big/a.out", "2"), ("zero.sh", program)]);
    let report = judge(&folder, "BisquareSums --cases big --save saved -- sh zero.sh", "WA");
    let wanted = "input (shrunk)\n  1\n  1\nreceived\n  0\na right answer\n  1\nend of stderr\n  thinking\n\
                  reason\n  expected 1, found 0\n\nWA on case 1 of 1 (a)\n";
    assert!(report.ends_with(wanted), "{report}");
    assert_eq!(
        [folder.read("saved/a.in"), folder.read("saved/a.out")],
        ["BisquareSums\n1\n1\n", "1\n"]
    );
}

#[test]
fn bundles_and_commands_are_judged_on_stdin() {
    let folder = Folder::with(&[("my bundle.rs", &tcrun("bundle WordleBack", "").ok())]);
    judge(&folder, "WordleBack 'my bundle.rs'", "AC");
    judge(&folder, &format!("MinePut --format topcoder -- '{TCRUN}' solve MinePut"), "AC");
    assert!(judge(&folder, "MinePut -- echo 1x", "WA").contains("expected an integer, found `1x`"));
}

#[test]
fn given_cases_must_be_passable() {
    let folder = with_one_case(&[
        ("wrong/a.in", "1 5"),
        ("wrong/a.out", "3"),
        ("wide/a.in", "10000000000 10000000000"),
        ("wide/a.out", "1"),
        ("a.py", ""),
    ]);
    folder
        .tcrun("judge BisquareSums a.py --cases wrong")
        .fails(2, "the case's own answer is wrong");
    folder
        .tcrun("judge BisquareSums a.py --cases wide")
        .fails(2, "10000000000 does not fit the `int`");
    assert!(
        judge(&folder, "BisquareSums --cases wide --cases one -- echo 1", "WA")
            .contains("case 2 of 2")
    );
}
