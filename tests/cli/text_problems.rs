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
