//! How the C++ program of a text problem is built: as on a contest's judge, and not as in the arena.

use crate::judge::{assert_holds, assert_verdict, judge};
use crate::support::*;

/// A folder with `a.cpp`, and one test whose answer is 1.
fn with_program(source: &str) -> Folder {
    Folder::with(&[("a.cpp", source), ("test/1.in", "0\n"), ("test/1.out", "1\n")])
}

/// A program that prints the value of an expression.
fn printing(before: &str, expression: &str) -> String {
    format!("#include <cstdio>\n{before}\nint main() {{ printf(\"%d\\n\", int({expression})); }}\n")
}

fn judge_with(folder: &Folder, variable: &str, value: &str, verdict: &str) -> String {
    assert_verdict(folder.tcrun_with(variable, value, "judge test a.cpp --time-limit 60"), verdict)
}

#[test]
#[ignore = "slow"]
fn the_newest_standard_is_used_whatever_words_the_source_has() {
    if !has("g++") {
        return;
    }
    for (before, expression) in [
        ("#include <vector>\nstruct P { int x, y; };\nstd::vector<P> v;", "v.emplace_back(1, 2).x"),
        ("#include <string>", "std::string(\"abc\").contains(\"b\")"),
        // This one builds by every standard, and is wrong by the older ones.
        ("", "__cplusplus > 202002L"),
    ] {
        let report = judge(&with_program(&printing(before, expression)), "test a.cpp", "AC");
        assert!(!report.contains("builds only"), "{report}");
    }
}

#[test]
fn a_source_that_builds_only_as_cpp_17_runs_with_a_note() {
    if has("g++") {
        let folder = with_program(&printing("int concept = 1;", "concept"));
        assert_holds(&judge(&folder, "test a.cpp", "AC"), &["builds only as C++17"]);
    }
}

#[test]
fn the_errors_are_those_of_the_newest_standard() {
    if has("g++") {
        let source = printing("#include <string>", "std::string().starts_with(\"a\")\n + typo");
        let report = judge(&with_program(&source), "test a.cpp", "CE");
        assert_holds(&report, &["a.cpp:4:", "typo"]);
        assert!(!report.contains("starts_with"), "{report}");
    }
}

#[test]
fn the_users_flags_choose_the_standard() {
    if has("g++") {
        let folder = with_program(&printing("", "__cplusplus == 201402L"));
        judge_with(&folder, "CXXFLAGS", "-std=c++14", "AC");
        judge_with(&folder, "CXX", "g++ -std=c++14", "AC");
        let folder = with_program(&printing("int concept = 1;", "concept"));
        judge_with(&folder, "CXXFLAGS", "-std=c++20", "CE");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_older_compiler_gets_the_newest_standard_that_it_has() {
    if !has("g++") {
        return;
    }
    let folder = with_program(&printing("", "__cplusplus == 202002L"));
    let refuses = "*-std=gnu++23*|*-std=gnu++2b*) echo \"unrecognized: $*\" >&2; exit 1";
    folder.write("old", format!("#!/bin/sh\ncase $* in {refuses} ;; esac\nexec g++ \"$@\""));
    folder.shell("chmod +x old", "").ok();
    judge_with(&folder, "CXX", folder.path("old").to_str().unwrap(), "AC");
}

#[test]
#[ignore = "slow"]
fn the_arenas_leniency_is_gone() {
    if !has("g++") {
        return;
    }
    for (before, expression, error) in [
        ("int f() { return; }", "1", "return"),
        ("int* p = 5;", "1", "int*"),
        ("", "std::vector<int>(1).size()", "vector"),
    ] {
        let report = judge(&with_program(&printing(before, expression)), "test a.cpp", "CE");
        assert_holds(&report, &["a.cpp:", error]);
    }
}

#[test]
#[ignore = "slow"]
fn a_missing_return_fails_as_under_the_plain_compiler_and_is_named() {
    if !has("g++") {
        return;
    }
    let folder =
        with_program("#include <cstdio>\nint solve() { puts(\"1\"); }\nint main() { solve(); }");
    folder.shell("g++ -O2 a.cpp 2>/dev/null && ! timeout 20 ./a.out >/dev/null 2>&1", "").ok();
    assert_holds(&judge(&folder, "test a.cpp", "RE"), &["a.cpp:2:", "-Wreturn-type"]);
}

#[test]
#[ignore = "slow"]
fn debug_asks_for_all_the_warnings() {
    if !has("g++") {
        return;
    }
    let folder = with_program(&printing("int f() { int unused; return 2; }", "f()"));
    assert!(!judge(&folder, "test a.cpp", "WA").contains("unused"));
    assert_holds(&judge(&folder, "test a.cpp --debug", "WA"), &["a.cpp:2:", "-Wunused-variable"]);
}

#[test]
fn a_file_without_main_is_named_in_place_of_the_linkers_files() {
    if !has("g++") {
        return;
    }
    for (source, message) in
        [("", "a.cpp is empty"), ("int mian() { return 0; }", "a.cpp has no `main`")]
    {
        let report = judge(&with_program(source), "test a.cpp", "CE");
        assert_holds(&report, &[message]);
        assert!(!report.contains("crt1"), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_checkers_assertions_are_on_whatever_the_flags_say() {
    if !has("g++") {
        return;
    }
    let folder = with_program(&printing("", "2"));
    let checker = "#include <cassert>\n#include <cstdio>\nint main(int, char** files) { \
        char digit = fgetc(fopen(files[2], \"r\")); assert(digit == '1'); }";
    folder.write("check.cpp", checker);
    for flags in ["-DNDEBUG", "-D NDEBUG=1", "-Wp,-DNDEBUG"] {
        let arguments = "judge test a.cpp --checker check.cpp --time-limit 60";
        assert_verdict(folder.tcrun_with("CXXFLAGS", flags, arguments), "WA");
    }
}

#[test]
#[ignore = "slow"]
fn clang_with_libcxx_builds_programs_by_the_same_rules() {
    let Ok(bin) = std::env::var("CLANG_BIN") else { return skip("CLANG_BIN names no folder") };
    let clang = format!("{bin}/clang++ -stdlib=libc++ -Wl,-rpath,{bin}/../lib");
    for (source, verdict, message) in [
        (printing("#include <string>", "std::string(\"abc\").contains(\"b\")"), "AC", ""),
        (printing("int concept = 1;", "concept"), "AC", "builds only as C++17"),
        (printing("int f(int n) { if (n) return 2; }", "f(1)"), "WA", "-Wreturn-type"),
        (String::new(), "CE", "a.cpp is empty"),
    ] {
        assert_holds(&judge_with(&with_program(&source), "CXX", &clang, verdict), &[message]);
    }
}
