//! The bundle of a TopCoder class, in any language: what it holds, what it says and what it refuses.

use crate::judge::{assert_holds, with_twice};
use crate::support::*;
use std::process::Command;

/// A folder whose `a.cpp` solves `Twice` by returning `body`.
fn with_cpp_class(before: &str, body: &str) -> Folder {
    with_twice(&[(
        "a.cpp",
        &format!("{before}\nstruct Twice {{ int f(int n) {{ return {body}; }} }};"),
    )])
}

#[test]
#[ignore = "slow"]
fn a_bundle_says_what_it_needs() {
    if !has("g++") {
        return;
    }
    for (before, body, note) in [
        ("bool dup[10];", "2 * n + dup[0]", ""),
        ("#include <csignal>", "n", ""),
        ("using namespace std;\nint data[5];", "2 * n + data[0]", "-std=gnu++11"),
        ("int sum;\nint add(int n) { sum += n; }", "add(n), add(n), sum", "has no `return`"),
        ("#include <algorithm>\nint a[2];", "std::ranges::sort(a), 2 * n", "-std=gnu++20"),
    ] {
        let outcome = with_cpp_class(before, body).tcrun("bundle twice a.cpp");
        assert_eq!(outcome.stderr.contains("note:"), !note.is_empty());
        assert_holds(&outcome.stderr, &[note]);
        outcome.ok();
    }
    let folder = with_cpp_class("", "TWO * n");
    folder.tcrun("bundle twice a.cpp").fails(2, "a.cpp does not compile");
    let with_flags = folder.tcrun_with("CXXFLAGS", "-DTWO=2", "bundle twice a.cpp");
    with_flags.succeeds_saying("only with your own CXXFLAGS");
    let without_compiler = folder.tcrun_with("PATH", folder.path(""), "bundle twice a.cpp");
    without_compiler.succeeds_saying("was not tried");
}

#[test]
#[ignore = "slow"]
fn what_a_bundle_cannot_hold_is_refused_by_name() {
    if !has("javac") || !has("python3") {
        return;
    }
    let folder = with_twice(&[
        (
            "a.java",
            "package tc; import static tc.Twice.Dir.*;\nclass Twice { enum Dir { A, B, C } int f(int n) { return C.ordinal() * n; } }",
        ),
        ("a.py", &format!("import tools\n{}", twice("return 2 * n"))),
        ("tools/__init__.py", "open(__path__[0] + '/table.txt')"),
        ("tools/table.txt", ""),
        (
            "a.rs",
            "fn f(n: i32) -> i32 { n * include_str!(concat!(\"two\", \".bin\")).len() as i32 }",
        ),
        ("two.bin", "12"),
    ]);
    for (file, name) in [
        ("a.java", "import static"),
        ("a.py", "table.txt, which a bundle does not hold"),
        ("a.rs", "include_str"),
    ] {
        assert_eq!(folder.tcrun(&format!("bundle twice {file}")).fails(2, name).stdout, "");
    }
}

#[test]
#[ignore = "slow"]
fn a_solutions_own_main_package_and_cut_blocks_stay_out_of_its_bundle() {
    let java = "package a.b;\nimport java.util.*;\npublic class Twice { int f(int n) { return Main.two() * n; } }\n\
                class Main { static int two() { return new ArrayList<>(List.of(1, 1)).size(); } }\n// CUT begin\nprose";
    let cpp = "#include <vector>\nint a[2];\nstruct Twice { int f(int n) { std::sort(a, a + 2); return 2 * n; } };\nint main() { return 1; }";
    let python = twice("return 2 * n") + "if __name__ == '__main__': exit(1)";
    for (tool, extension, source, plain) in [
        ("javac", "java", java, "java Main.java"),
        ("g++", "cpp", cpp, "g++ Main.cpp && ./a.out"),
        ("python3", "py", &python, "python3 Main.py"),
    ] {
        if has(tool) {
            let folder = with_twice(&[(&format!("a.{extension}"), source)]);
            folder.write(
                &format!("Main.{extension}"),
                folder.tcrun(&format!("bundle twice a.{extension}")).ok(),
            );
            assert_eq!(
                run(Command::new("sh").current_dir(folder.path("")).args(["-c", plain]), "21").ok(),
                "42\n"
            );
        }
    }
}

#[test]
fn what_plain_cannot_carry_is_an_error() {
    if !has("python3") {
        return;
    }
    let statement =
        "Class: Twice\nMethod: f\nParameters: int\nReturns: String[]\n0)\n1\nReturns: {\"a\"}";
    let folder = Folder::with(&[
        ("a", statement),
        ("spaces", &layout("statement-cpp.txt")),
        ("a.py", &twice("return ['a' * n]")),
    ]);
    let refusal = folder.tcrun("bundle spaces a.py").fails(2, "the plain format cannot carry");
    assert!(refusal.stderr.contains("--format topcoder"));
    folder.feed("solve a a.py --format plain", "0").fails(2, "the plain format cannot carry");
    folder.write("Main.py", folder.tcrun("bundle a a.py").ok());
    run(Command::new("python3").arg(folder.path("Main.py")), "0")
        .fails(2, "the plain format cannot carry");
}

#[test]
#[ignore = "slow"]
fn a_bundle_runs_where_the_memory_limit_is_on_address_space() {
    for (tool, extension, source, build, program) in [
        ("rustc", "rs", "fn f(n: i32) -> i32 { 2 * n }", "rustc Main.rs", "./Main"),
        ("python3", "py", &twice("return 2 * n"), "true", "python3 Main.py"),
        ("pypy3", "py", &twice("return 2 * n"), "true", "pypy3 Main.py"),
        (
            "mcs",
            "cs",
            "class Twice { public int f(int n) => 2 * n; }",
            "mcs Main.cs >&2",
            "mono Main.exe",
        ),
    ] {
        if has(tool) {
            let folder = with_twice(&[(&format!("a.{extension}"), source)]);
            let bundle = folder.tcrun(&format!("bundle twice a.{extension}")).ok();
            folder.write(&format!("Main.{extension}"), bundle);
            let script = format!("{build}; ulimit -v 262144; {program}");
            let mut shell = Command::new("sh");
            assert_eq!(
                run(shell.current_dir(folder.path("")).args(["-c", &script]), "21").ok(),
                "42\n"
            );
        }
    }
}

#[test]
fn a_cut_block_leaves_no_gap_in_a_bundle() {
    if !has("python3") {
        return;
    }
    let block = format!("# BEGIN CUT HERE\n{}# END CUT HERE\n", "x = 1\n".repeat(100));
    let folder = with_twice(&[("a.py", &format!("y = 1\n{block}{}", twice("return 2 * n")))]);
    let bundle = folder.tcrun("bundle twice a.py").ok();
    assert!(!bundle.contains("\n\n\n\n\n") && !bundle.contains("x = 1"), "{bundle}");
    folder.write("main.py", bundle);
    assert_eq!(run(Command::new("python3").arg(folder.path("main.py")), "21").ok(), "42\n");
}
