//! Real brute forces, each slow in its own way, against mistakes that show only at a middle size.

use super::*;

const LENGTH: &str = "a will contain between 1 and 50 elements.";

/// Each source is the body of `Made.f` in Python. Returns the folder and the report.
fn catch(
    method: &str,
    bullets: &[&str],
    example: (&str, &str),
    brute: &str,
    wrong: &str,
) -> Option<(Folder, String)> {
    let names: Vec<_> = method
        .split(['(', ')'])
        .nth(1)?
        .split(", ")
        .filter_map(|own| own.split(' ').nth(1))
        .collect();
    let class = |body: &str| {
        format!(
            "import itertools, math\nclass Made:\n  def f(self, {}):\n    {}",
            names.join(", "),
            body.replace('\n', "\n    ")
        )
    };
    let folder = has("python3").then(|| {
        Folder::with(&[
            ("made", &statement(method, bullets, &[example])),
            ("brute.py", &class(brute)),
            ("a.py", &class(wrong)),
        ])
    })?;
    let report = assert_verdict(folder.tcrun("judge made a.py --reference brute.py"), "WA");
    Some((folder, report))
}

#[test]
#[ignore = "slow"]
fn a_loop_up_to_n() {
    let bullets = ["n will be between 1 and 2,000,000,000."];
    let wrong = "return (n * (n + 1) & 0x7fffffff) // 2";
    let Some((folder, report)) =
        catch("long f(int n)", &bullets, ("3", "6"), "return sum(i for i in range(n + 1))", wrong)
    else {
        return;
    };
    // 46,341 × 46,342 is the first such product past 2^31.
    assert_holds(&report, &["input (shrunk)\n  46341\n"]);
    let name = report.rsplit(['(', ')']).nth(1).unwrap();
    judge(&folder, &format!("made a.py --reference brute.py --only {name}"), "WA on case 1 of 1");
    judge(&folder, &format!("made brute.py --reference brute.py --only {name} --save saved"), "AC");
    assert_eq!(files(&folder.path("saved"), "out").len(), 1);
}

#[test]
#[ignore = "slow"]
fn every_subset_of_huge_values() {
    let brute = "return max(sum(x for i, x in enumerate(a) if mask >> i & 1) for mask in range(1 << len(a)))";
    let wrong =
        "total = sum(x for x in a if x > 0)\nreturn total if len(a) < 10 else total % 2**31";
    catch(
        "long f(int[] a)",
        &[LENGTH, "Each element of a will be between -10^9 and 10^9."],
        ("{1, -2}", "1"),
        brute,
        wrong,
    );
}

#[test]
#[ignore = "slow"]
fn a_table_of_values_for_a_long_array() {
    let brute = "return sum(1 for value in range(max(a) + 1) if value in a)";
    let wrong = "return len(set(a)) + (len(a) > 30 and 999 < max(a) < 99999)";
    catch(
        "int f(int[] a)",
        &[LENGTH, "Each element of a will be between 0 and 10^9."],
        ("{1, 1}", "1"),
        brute,
        wrong,
    );
}

#[test]
#[ignore = "slow"]
fn every_permutation_of_a_string() {
    let bullets =
        ["s will contain between 1 and 20 characters.", "s will contain only lowercase letters."];
    let wrong = "count = math.factorial(len(s)) % 4096\nfor c in set(s): count //= math.factorial(s.count(c))\nreturn count";
    catch(
        "long f(String s)",
        &bullets,
        ("\"ab\"", "2"),
        "return len(set(itertools.permutations(s)))",
        wrong,
    );
}

#[test]
#[ignore = "slow"]
fn every_pair_up_to_n() {
    let bullets = ["n will be between 1 and 1,000,000.", "k will be between 1 and 10^9."];
    let brute = "return sum(i * j <= k for i in range(1, n + 1) for j in range(1, n + 1))";
    let wrong = "return sum(min(n, k // i) for i in range(1, min(n, 150) + 1))";
    catch("long f(int n, int k)", &bullets, ("2 2", "3"), brute, wrong);
}

#[test]
#[ignore = "slow"]
fn an_ac_says_what_it_rests_on() {
    if !has("python3") {
        return;
    }
    let folder = with_twice(&[
        ("a.rs", "fn f(n: i32) -> i32 { 2 * n }"),
        ("a.py", &twice("return 2 * n")),
        ("brute.py", &twice("if n > 100: raise MemoryError\nreturn 2 * n")),
    ]);
    let report = judge(&folder, "twice a.rs --reference brute.py", "AC");
    assert_holds(
        report.lines().nth_back(1).unwrap(),
        &["ran without an answer", "the other cases go up to value 100;", "--debug"],
    );
    // Python has no checks to offer.
    let report = judge(&folder, "twice a.py --reference brute.py", "AC");
    assert!(report.lines().nth_back(1).unwrap().ends_with("go up to value 100"), "{report}");
    let json = folder.tcrun("judge twice a.py --reference brute.py --time-limit 60 --json").ok();
    assert_holds(&json, &["\"answered\":true", "\"answered\":false"]);
}

#[test]
#[ignore = "slow"]
fn solve_takes_debug() {
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 { n + i32::MAX }")]);
    folder.feed("solve twice a.rs", "1").ok();
    folder.feed("solve twice a.rs --debug", "1").fails(1, "overflow");
}
