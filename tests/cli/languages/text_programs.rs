//! A text problem's program is built and run as an online judge would, in each language.

use crate::judge::{assert_verdict, judge};
use crate::support::*;
use crate::text_problems::{SUM, with_pairs};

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
