//! `--stress`, and the search for cases with rare answers.

use super::*;

fn with_page(method: &str, bullets: &[&str], examples: &[(&str, &str)]) -> Folder {
    Folder::with(&[("page", &statement(method, bullets, examples))])
}

/// Its answer is the square, modulo 1,000.
fn with_square() -> Folder {
    with_page("int f(int n)", &["n will be between 1 and 1,000,000."], &[("12", "144")])
}

#[test]
#[ignore = "slow"]
fn an_overflow_is_found_and_shrunk_without_a_reference() {
    for (tool, file, source, place) in [
        ("g++", "a.cpp", "struct Made { int f(int n) {\nreturn n * n % 1000; } };", "a.cpp:2"),
        (
            "g++",
            "a.cpp",
            "struct Made { int f(int n) { std::vector<int> v(46341); v.reserve(2000000);\nreturn v[n] + 144; } };",
            "a.cpp:2",
        ),
        ("rustc", "a.rs", "fn f(n: i32) -> i32 {\nn * n % 1000 }", "a.rs:2"),
        ("mcs", "a.cs", "class Made { public int f(int n) {\nreturn n * n % 1000; } }", "Overflow"),
        (
            "javac",
            "a.java",
            "class Made { int f(int n) {\nassert n * n / n == n; return n * n % 1000; } }",
            ".java:2",
        ),
        (
            "python3",
            "a.py",
            "class Made:\n  def f(self, n): assert n * n < 2**31; return n * n % 1000",
            "line 2",
        ),
    ] {
        if has(tool) {
            let folder = with_square();
            folder.write(file, source);
            // The first square past 2^31 is that of 46,341. A slow machine may shrink less far.
            let report = judge(&folder, &format!("page {file} --stress"), "RE");
            let shown = report.split_once("input").unwrap().1.lines().nth(1).unwrap();
            assert!(shown.trim().parse::<i32>().unwrap() >= 46_341, "{report}");
            assert_holds(&report, &[place]);
        }
    }
}

#[test]
#[ignore = "slow"]
fn what_is_harmless_on_every_judge_is_no_verdict() {
    if !has("g++") {
        return;
    }
    let folder = with_square();
    folder.write("a.cpp", "#include <set>\nstruct Made { int f(int n) { new int[9]; std::set<int> s{1}; auto i = s.begin(); s.clear(); auto j = i; return 1LL * n * n % 1000 + (-n << 1) + 2 * n; } };");
    assert_holds(
        &judge(&folder, "page a.cpp --stress", "AC"),
        &["ran without an answer", "passed the checks"],
    );
}

#[test]
fn missing_sanitizers_are_a_note() {
    if !has("g++") {
        return;
    }
    let folder = with_square();
    folder.write("a.cpp", "struct Made { int f(int n) { return n * n % 1000; } };");
    folder.write("cxx", "case \"$*\" in *-fsanitize*) echo 'ld: cannot find -lasan' >&2; exit 1 ;; esac\nexec g++ \"$@\"");
    let outcome = folder.tcrun_with("CXX", "sh cxx", "judge page a.cpp --stress --time-limit 60");
    assert_holds(&assert_verdict(outcome, "AC"), &["sanitizers are missing"]);
}

#[test]
fn without_generated_cases_the_given_ones_are_judged() {
    let folder = with_page("int f(int n)", &["n will be lucky."], &[("7", "7")]);
    folder.write("a.rs", "fn f(n: i32) -> i32 { n }");
    assert_holds(&judge(&folder, "page a.rs --stress", "AC"), &["n will be lucky.", "rules"]);
}

/// A made-up problem in which nearly every random case has one answer.
struct Problem {
    method: &'static str,
    bullets: &'static [&'static str],
    examples: &'static [(&'static str, &'static str)],
    /// In Python. The mistake is the part in `«»`, which the reference lacks.
    body: &'static str,
}

const LENGTH: &str = "a will contain between 2 and 50 elements.";
const ITEMS: &str = "Each element of a will be between 1 and 1,000,000,000.";

const WALK: Problem = Problem {
    method: "int f(int[] a)",
    bullets: &[LENGTH, ITEMS],
    examples: &[("{1, 3, 2}", "3"), ("{5, 9}", "-1"), ("{7, 8, 11, 9}", "6")],
    body: "d = [abs(x - y) for x, y in zip(a, a[1:])]\nreturn sum(d«[:12]») if all(1 <= x <= 3 for x in d) else -1",
};

const OTHERS: [Problem; 4] = [
    // The length of a text in which each letter is next to the last in the alphabet.
    Problem {
        method: "int f(String s)",
        bullets: &[
            "s will contain between 2 and 50 characters.",
            "s will contain only lowercase letters.",
        ],
        examples: &[("\"abcb\"", "4"), ("\"ax\"", "-1"), ("\"qpo\"", "3")],
        body: "return len(s« if len(set(s)) < 4 else s[:20]») if all(abs(ord(x) - ord(y)) == 1 for x, y in zip(s, s[1:])) else -1",
    },
    // The step of a rising arithmetic progression.
    Problem {
        method: "int f(int[] a)",
        bullets: &[LENGTH, ITEMS],
        examples: &[("{2, 600, 1198}", "598"), ("{5, 9, 9}", "-1"), ("{30, 60, 90, 120}", "30")],
        body: "d = {y - x for x, y in zip(a, a[1:])}\nreturn min(d)« % (999 if len(a) > 8 else 10**9)» if len(d) == 1 and min(d) > 0 else -1",
    },
    // The letters of a palindrome.
    Problem {
        method: "int f(String s)",
        bullets: &[
            "s will contain between 5 and 50 characters.",
            "s will contain only lowercase letters.",
        ],
        examples: &[("\"level\"", "3"), ("\"hello\"", "0"), ("\"racecar\"", "4")],
        body: "return len(set(s))« - (len(s) > 20 and len(set(s)) > 2)» if s == s[::-1] else 0",
    },
    // How far `b` is above `a` in all, if it is 1 to 3 above in each place.
    Problem {
        method: "long f(int[] a, int[] b)",
        bullets: &[
            LENGTH,
            ITEMS,
            "a and b will contain the same number of elements.",
            "Each element of b will be between 1 and 1,000,000,000.",
        ],
        examples: &[
            ("{1, 5}\n{2, 7}", "3"),
            ("{5, 9}\n{1, 1}", "-1"),
            ("{4, 8, 3}\n{5, 11, 5}", "6"),
        ],
        body: "d = [y - x for x, y in zip(a, b)]\nreturn sum(d«[:10]») if all(1 <= x <= 3 for x in d) else -1",
    },
];

impl Problem {
    fn folder(&self) -> Folder {
        let folder = with_page(self.method, self.bullets, self.examples);
        let parameters = self.method.trim_end_matches(')').split_once('(').unwrap().1;
        let names: Vec<_> =
            parameters.split(", ").map(|own| own.split_once(' ').unwrap().1).collect();
        let class = |body: String| {
            format!(
                "class Made:\n  def f(self, {}):\n    {}\n",
                names.join(", "),
                body.replace('\n', "\n    ")
            )
        };
        folder.write("wrong.py", class(self.body.replace(['«', '»'], " ")));
        folder.write("right.py", class(self.body.split(['«', '»']).step_by(2).collect()));
        folder
    }
}

#[test]
#[ignore = "slow"]
fn a_mistake_behind_a_common_answer_is_found() {
    if !has("python3") {
        return;
    }
    for problem in OTHERS {
        assert_holds(
            &judge(&problem.folder(), "page wrong.py --reference right.py", "WA"),
            &["(rare-"],
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_rare_case_is_the_same_each_time_and_is_found_by_its_name() {
    if !has("python3") {
        return;
    }
    let folder = WALK.folder();
    let name = |options: &str| {
        let report = judge(&folder, &format!("page wrong.py --reference right.py {options}"), "WA");
        report.trim_end().trim_end_matches(')').rsplit_once('(').unwrap().1.to_string()
    };
    let first = name("");
    assert!(first.starts_with("rare-"), "{first}");
    assert_eq!([name("--jobs 1"), name(&format!("--only {first}"))], [&first[..]; 2]);
}

#[test]
#[ignore = "slow"]
fn the_solutions_own_answers_steer_the_search() {
    if !has("python3") {
        return;
    }
    let folder = WALK.folder();
    folder.write(
        "a.py",
        folder
            .read("right.py")
            .replace("sum(d)", "sum(d) * (1,) [len(d) > 12 and len(set(a)) > 3]"),
    );
    assert_holds(&judge(&folder, "page a.py --stress", "RE"), &["IndexError", "(rare-"]);
}

#[test]
#[ignore = "slow"]
fn one_answer_to_nearly_every_case_is_said() {
    let folder =
        with_page("int f(int n)", &["n will be between 1 and 1,000,000."], &[("777", "1")]);
    folder.write("a.rs", "fn f(n: i32) -> i32 { if n == 777 { 1 } else { -1 } }");
    assert_holds(&judge(&folder, "page a.rs --reference a.rs", "AC"), &["one answer, -1, takes"]);
}
