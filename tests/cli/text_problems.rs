//! Problems that are plain text in and text out.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

const SUM: &str =
    "import sys\nprint('debug', file=sys.stderr)\nprint(sum(map(int, sys.stdin.read().split())))";

fn with_pairs(files: &[(&str, &str)]) -> Folder {
    let pairs = [
        ("test/a.in", "1 2\n"),
        ("test/a.out", "3\n"),
        ("test/b.in", "4\n5\n"),
        ("test/b.ans", "9\n"),
    ];
    Folder::with(&[&pairs[..], &[("sum.py", SUM)], files].concat())
}

#[test]
fn a_folder_of_pairs_judges_a_program_however_they_were_saved() {
    let folder = with_pairs(&[("quiet.py", "")]);
    judge(&folder, "test sum.py", "AC");
    folder.write("test/a.in", "\u{feff}1 2\r\n\r\n");
    folder.write("test/a.out", utf16("3\n\n"));
    folder.write("test/b.ans", "9");
    judge(&folder, "test sum.py", "AC");
    assert_holds(&judge(&folder, "test -- true", "WA"), &["printed nothing"]);
}

#[test]
fn tokens_are_exact_but_for_fractions_under_a_tolerance() {
    for (expected, printed, options, verdict) in [
        ("Yes 1", "Yes\\n1", "", "AC"),
        ("Yes", "YES", "", "WA"),
        ("1 2", "1 2 3", "", "WA"),
        ("0.5", "0.5001", "", "WA"),
        ("0.5", "0.5001", "--tolerance 1e-3", "AC"),
        ("0.5", "nan", "--tolerance 1e-3", "WA"),
        ("1000000", "1000001", "--tolerance 1e-3", "WA"),
    ] {
        let folder = Folder::with(&[("t/a.in", "0"), ("t/a.out", expected)]);
        judge(&folder, &format!("t {options} -- printf '{printed}'"), verdict);
    }
    let folder = Folder::with(&[("t/a.in", "0"), ("t/a.out", &"7 8\n".repeat(9999))]);
    let report = judge(&folder, "t -- printf '7 8\\n7 9'", "WA");
    assert_holds(&report, &["line 2", "`8`", "`9`"]);
    assert!(report.len() < 2000, "{report}");
}

#[test]
fn a_damaged_statement_is_never_taken_for_none() {
    let cut_short = &TWICE[..TWICE.find("Parameters").unwrap()];
    for page in [cut_short, &TWICE.replace("int", "itn"), &TWICE.replace("Class: Twice\n", "")] {
        with_pairs(&[("test/page.txt", page)]).tcrun("judge test sum.py").fails(2, "page.txt");
    }
}

#[test]
fn a_generators_shortest_failing_case_is_reported() {
    let folder = with_pairs(&[
        ("gen.sh", "seq $(($1 % 9 + 1))"),
        ("wrong.py", "import sys\nprint(sum(map(int, sys.stdin.read().split()[:3])))"),
    ]);
    let report = judge(
        &folder,
        "test wrong.py --reference sum.py --generator 'sh gen.sh' --save kept",
        "WA",
    );
    let saved = std::fs::read_to_string(&files(&folder.path("kept"), "in")[0]).unwrap();
    assert_eq!(saved, "1\n2\n3\n4\n", "{report}");
}

#[test]
#[ignore = "slow"]
fn a_day_in_a_practice_folder() {
    let folder = with_pairs(&[]);
    folder.shell("tcrun init p --language py && cd p && tcrun new Sum --stdin", "").ok();
    let within = |line: &str, stdin| folder.shell(&format!("cd p && {line}"), stdin);
    within("tcrun import Sum ../test --out testdata/Sum", "").ok();
    assert_eq!(folder.read("p/testdata/Sum/a.in"), "Sum\n1 2\n");
    folder.write("p/testdata/Sum/bare.in", "5 5");
    folder.write("p/testdata/Sum/bare.out", "10\n");
    assert_verdict(within("tcrun test", ""), "WA");

    folder.write("p/src/Sum.py", SUM);
    assert_verdict(within("tcrun test", ""), "AC");
    assert_eq!(within("./run_tests.sh", "").ok(), "3 passed, 0 failed\n");
    assert_eq!(within("tcrun bundle > b.py && python3 b.py", "20 22").ok(), "42\n");
    for command in ["gen Sum", "validate Sum testdata/Sum/a.in", "export Sum --out x"] {
        within(&format!("tcrun {command}"), "").fails(2, "signature");
    }
    folder.write("p/src/Sum.py", "import sys\nsys.stdout.write(sys.stdin.read())");
    assert_eq!(within("tcrun", "Sum\n  a,  \"b\n\nSum").ok(), "  a,  \"b\n\nSum");
}

#[test]
#[ignore = "slow"]
fn each_language_is_judged_and_bundled() {
    let folder = with_pairs(&[
        (
            "a.rs",
            "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\nprintln!(\"{}\", text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>()) }",
        ),
        (
            "a.cpp",
            "#include <cstdio>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] x) { java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(s.nextInt() + s.nextInt()); } }",
        ),
        (
            "a.cs",
            "using System; using System.Linq; class P { static void Main() { Console.WriteLine(Console.In.ReadToEnd().Split().Where(w => w != \"\").Sum(w => int.Parse(w))); } }",
        ),
    ]);
    for (file, tool) in [
        ("a.rs", "rustc"),
        ("a.cpp", "g++"),
        ("Main.java", "javac"),
        ("a.cs", "mcs"),
        ("sum.py", "python3"),
    ] {
        if has(tool) {
            judge(&folder, &format!("test {file}"), "AC");
            folder.write(&format!("pasted/{file}"), folder.tcrun(&format!("bundle {file}")).ok());
            judge(&folder, &format!("test pasted/{file}"), "AC");
        }
    }
}

#[test]
fn a_ans_outranks_what_a_run_has_left() {
    let folder = Folder::with(&[("t/1.in", "1"), ("t/1.ans", "2"), ("t/1.out", "3")]);
    judge(&folder, "t -- echo 3", "WA");
    judge(&folder, "t -- echo 2", "AC");
}

#[test]
fn bytes_stay_bytes() {
    let folder = Folder::with(&[]);
    folder.write("t/1.in", b"caf\xe9\n");
    folder.write("t/1.out", b"caf\xe9\n");
    judge(&folder, "t -- cat", "AC");
    assert_holds(
        &judge(&folder, r"t -- printf 'caf\350'", "WA"),
        &[r"expected `caf\xe9`, found `caf\xe8`"],
    );
    folder.tcrun("import t t --out kept").ok();
    assert_eq!(std::fs::read(folder.path("kept/1.ans")).unwrap(), b"caf\xe9\n");
}

#[test]
fn a_wrong_answer_names_the_option_that_would_accept_it() {
    let folder = Folder::with(&[("t/1.in", ""), ("t/1.out", "YES 0 0.5"), ("mine", "yes 0 0.5")]);
    assert_holds(&judge(&folder, "t -- echo Yes 0 0.5", "WA"), &["With --ignore-case,"]);
    assert_holds(&judge(&folder, "t -- echo YES -0 0.5000001", "WA"), &["With --tolerance 1e-6,"]);
    judge(&folder, "t --ignore-case --tolerance 1e-6 -- echo Yes -0 0.5000001", "AC");
    assert_holds(
        &judge(&folder, "t --tolerance 1e6 -- echo YES 0 99.5", "AC"),
        &["did you mean 1e-6"],
    );
    folder.tcrun("check --ignore-case t/1.in mine t/1.out").fails(0, "ok");
}

#[test]
#[ignore = "slow"]
fn a_program_is_built_as_its_judges_build_it() {
    let folder = Folder::with(&[
        ("t/1.in", ""),
        ("t/1.out", "1"),
        (
            "a.cpp",
            "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"out\", \"w\", stdout);\n#endif\nputs(\"1\"); }",
        ),
        ("a.rs", "#![deny(warnings)]\nfn main() { println!(\"{}\", cfg!(ONLINE_JUDGE) as u8) }"),
        (
            "a.java",
            "class A { public static void main(String[] x) { if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(1); } }",
        ),
        (
            "a.cs",
            "class A { static void Main() {\n#if ONLINE_JUDGE\nSystem.Console.WriteLine(1);\n#endif\n} }",
        ),
        ("twice", TWICE),
        ("class.rs", "fn f(n: i32) -> i32 { if cfg!(ONLINE_JUDGE) { 0 } else { 2 * n } }"),
    ]);
    for file in ["a.cpp", "a.rs", "a.java", "a.cs"] {
        judge(&folder, &format!("t {file}"), "AC");
        assert_verdict(
            folder.tcrun_with(
                "TCRUN_NO_ONLINE_JUDGE",
                "1",
                &format!("judge --time-limit 60 t {file}"),
            ),
            "WA",
        );
    }
    judge(&folder, "twice class.rs", "AC");
}

#[test]
fn a_checker_judges_generated_cases_and_may_assert() {
    let read = "import sys\ncase, found, known = (open(path).read().split() for path in sys.argv[1:])\nprint('looked')\n";
    let folder = with_pairs(&[
        ("gen.py", "import sys\nprint(sys.argv[1], 40)"),
        ("small.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())) % 10)"),
        ("asserts.py", &format!("{read}assert found == [str(sum(map(int, case)))]")),
        ("breaks.py", &format!("{read}if '40' in case: found[5]")),
    ]);
    let report = judge(&folder, "test small.py --checker asserts.py --generator gen.py", "WA");
    assert_holds(&report, &["assertion", "asserts.py\", line", "looked", "generated-1"]);
    folder
        .tcrun("judge test small.py --checker breaks.py --generator gen.py --save kept")
        .fails(2, "IndexError")
        .fails(2, "1 40");
    assert_eq!(folder.read("kept/generated-1.in"), "1 40\n");
}

#[test]
fn a_generator_that_repeats_itself_is_noted() {
    let report = judge(
        &with_pairs(&[]),
        "test --generator 'sh -c \"echo 1\"' --random 20 -- awk '{ s += $1 + $2 } END { print s }'",
        "AC",
    );
    assert_holds(&report, &["only 1 distinct case in 20 runs"]);
    assert!(!report.contains("length"), "{report}");
}

#[test]
fn a_python_program_knows_its_own_path_and_its_limit() {
    let folder = with_pairs(&[
        ("lib/kit.py", SUM),
        (
            "a.py",
            "import os, sys\nsys.path.append(os.path.join(os.path.dirname(__file__), 'lib'))\nimport kit",
        ),
        ("deep.py", "def f(n): return n and f(n - 1)\nf(5000)"),
    ]);
    judge(&folder, "test a.py", "AC");
    let report = judge(&folder, "test deep.py", "RE");
    assert!(report.contains("setrecursionlimit") && !report.contains("3.12"), "{report}");
}

#[test]
fn rust_that_cannot_allocate_is_past_the_memory_limit() {
    let source = "fn main() { println!(\"{}\", std::hint::black_box(vec![1u8; 1 << 60]).len()) }";
    judge(&with_pairs(&[("a.rs", source)]), "test a.rs", "MLE");
}
