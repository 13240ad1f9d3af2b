//! A verdict belongs to the solution, and not to the statement, the checker or the machine.

use super::*;
use std::os::unix::fs::PermissionsExt;

/// The folder of programs that a variable names, before the PATH.
fn path_with(variable: &str) -> Option<String> {
    let Ok(folder) = std::env::var(variable) else {
        skip(&format!("{variable} names no folder"));
        return None;
    };
    Some(format!("{folder}:{}", std::env::var("PATH").unwrap()))
}

#[test]
fn the_statements_own_tolerance_holds() {
    let notes = "Notes\n- Your answer must have an absolute or relative error of at most 1e-6.\nConstraints";
    let folder = Folder::with(&[(
        "made",
        &statement("double f(int n)", &[], &[("3", "0.3333333333333333")])
            .replace("Constraints", notes),
    )]);
    judge(&folder, "made -- echo 0.3333333", "AC");
    judge(&folder, "made -- echo 0.33333", "WA");
    judge(&folder, "made --tolerance 1e-9 -- echo 0.3333333", "WA");
    assert_holds(&folder.tcrun("show made").ok(), &["tolerance is 1e-6"]);
}

#[test]
fn a_broken_checker_is_no_verdict() {
    if has("python3") {
        let folder =
            with_twice(&[("raises.py", "import sys\n1 // (int(open(sys.argv[2]).read()) - 3)")]);
        folder.tcrun("judge twice --checker 'python3 missing.py' -- echo 4").fails(2, "missing.py");
        folder
            .tcrun("judge twice --checker 'python3 raises.py' -- echo 3")
            .fails(2, "ZeroDivisionError");
    }
}

#[test]
#[ignore = "slow"]
fn a_broken_toolchain_is_no_verdict() {
    if !has("javac") {
        return;
    }
    for tool in ["javac", "java"] {
        let folder = with_twice(&[
            ("a.java", "class Twice { int f(int n) { return 2 * n; } }"),
            (tool, "#!/bin/sh\necho broken >&2; exit 1"),
        ]);
        std::fs::set_permissions(folder.path(tool), std::fs::Permissions::from_mode(0o755))
            .unwrap();
        folder.shell("PATH=$PWD:$PATH tcrun judge twice a.java", "").fails(2, &format!("`{tool}`"));
    }
}

const JAVA: &str = "class Twice { int f(int n) { int[] big = new int[48_000_000]; \
    return String.format(\"%.1f\", 1.5).equals(\"1.5\") ? 2 * n + big[n] : 0; } }";

#[test]
#[ignore = "slow"]
fn java_is_the_same_on_one_core_and_in_german() {
    if has("javac") {
        let options = "-XX:ActiveProcessorCount=1 -Duser.language=de -Duser.country=DE";
        let outcome = with_twice(&[("a.java", JAVA)]).tcrun_with(
            "JAVA_TOOL_OPTIONS",
            options,
            "judge twice a.java --time-limit 60",
        );
        assert_verdict(outcome, "AC");
    }
}

#[test]
fn jdk_8() {
    let Some(path) = path_with("JDK8_BIN") else { return };
    assert_verdict(
        with_twice(&[("a.java", JAVA)]).tcrun_with(
            "PATH",
            path,
            "judge twice a.java --time-limit 60",
        ),
        "AC",
    );
}

#[test]
fn csharp_is_the_same_in_german() {
    if has("mcs") {
        let folder = with_twice(&[(
            "a.cs",
            "class Twice { public int f(int n) { return (int) double.Parse(\"2.0\") * n; } }",
        )]);
        assert_verdict(
            folder.tcrun_with("LC_ALL", "de_DE.UTF-8", "judge twice a.cs --time-limit 60"),
            "AC",
        );
    }
}

#[test]
fn new_pythons() {
    let deep =
        "import functools\n@functools.lru_cache(None)\ndef deep(n): return n and deep(n - 1)\n"
            .to_string()
            + &twice("return 2 * n + deep(5000)");
    let pool = "import multiprocessing\ndef same(n): return n\n".to_string()
        + &twice("return sum(multiprocessing.Pool(2).map(same, [n, n]))");
    let folder = with_twice(&[("deep.py", &deep), ("pool.py", &pool)]);
    for path in ["PYTHON313_BIN", "PYTHON314_BIN"].into_iter().filter_map(path_with) {
        let mut command = folder.command("judge twice deep.py pool.py --time-limit 60");
        assert_verdict(run(command.env("PATH", path).env("PYTHONSAFEPATH", "1"), ""), "AC");
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn clang_with_libcxx() {
    let Ok(folder) = std::env::var("CLANG_BIN") else { return skip("CLANG_BIN names no folder") };
    let compiler = format!("{folder}/clang++ -stdlib=libc++ -Wl,-rpath,{folder}/../lib");
    let source = "#include <bits/stdc++.h>\nstruct Twice { int f(int n) { std::vector<int> a(1); a.reserve(9); return std::gcd(n, std::__gcd(n, n)) * std::__lg(5) + 0 * a[n]; } };";
    let folder = with_twice(&[("a.cpp", source)]);
    assert_verdict(folder.tcrun_with("CXX", &compiler, "judge twice a.cpp --time-limit 60"), "AC");
    folder.tcrun_with("CXX", &compiler, "bundle twice a.cpp").ok();
    // Without the sanitizers, only the library's own check can see the index.
    let mut command = folder.command("judge twice a.cpp --debug");
    assert_verdict(
        run(command.env("CXX", &compiler).env("CXXFLAGS", "-fno-sanitize=all"), ""),
        "RE",
    );
}

#[test]
fn a_system_test_row_is_never_dropped() {
    let rows = "Test Arguments\tExpected Results\tSuccess\n2\t4\tPassed\nMore results\n5\t10\tOK\n";
    with_twice(&[("rows", rows)]).tcrun("import twice rows --out out").fails(2, "line 4");
}

/// On Apple silicon, that is how libc++ stops at a bad index.
#[test]
#[ignore = "slow"]
fn a_trap_keeps_its_line() {
    let source =
        "#include <csignal>\nstruct Twice { int f(int n) {\nraise(SIGTRAP);\nreturn n; } };";
    let report = judge(&with_twice(&[("a.cpp", source)]), "twice a.cpp --debug", "RE");
    assert_holds(&report, &["a.cpp:3"]);
}

/// Homebrew's GCC takes no priority for a constructor.
#[test]
#[ignore = "slow"]
fn a_class_builds_without_priorities_for_constructors() {
    let folder = with_twice(&[("a.cpp", "struct Twice { int f(int n) { return 2 * n; } };")]);
    let flags = "-Dconstructor(priority)=@";
    assert_verdict(folder.tcrun_with("CXXFLAGS", flags, "judge twice a.cpp --time-limit 60"), "AC");
}

#[test]
fn the_order_of_a_set_of_strings_is_the_same_on_every_run() {
    let folder = with_twice(&[("a.py", &twice("return hash('set') % 1000003"))]);
    let received = |outcome: Outcome| outcome.stdout;
    let runs = [(); 2].map(|()| received(folder.tcrun("judge twice a.py --time-limit 60")));
    assert_eq!(runs[0], runs[1]);
    assert_ne!(
        received(folder.tcrun_with("PYTHONHASHSEED", "7", "judge twice a.py --time-limit 60")),
        runs[0]
    );
}

#[test]
#[ignore = "slow"]
fn a_build_that_dies_before_the_solution_runs_accuses_nobody() {
    let folder = with_twice(&[("a.cpp", "struct Twice { int f(int n) { return 2 * n; } };")]);
    let flaky = format!(
        "#include <csignal>\n#include <sys/stat.h>\n\
         static void die(int, char**, char**) {{ if (mkdir({:?}, 0700) == 0) raise(SIGSEGV); }}\n\
         __attribute__((section(\".preinit_array\"), used)) static auto* first = die;\n",
        folder.path("died")
    );
    folder.write("a.cpp", flaky + &folder.read("a.cpp"));
    judge(&folder, "twice a.cpp --debug", "AC");
    assert!(folder.path("died").exists());
}
