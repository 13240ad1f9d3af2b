//! What is kept between runs must save work, and must never change a verdict.

use crate::judge::{assert_verdict, with_twice};
use crate::support::*;
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

const CPP: &str =
    "#include \"two.h\"\nstruct Twice { int f(int n) { return n < 9 ? 2 * n : TWO * n; } };";

fn judge(folder: &Folder, arguments: &str, verdict: &str) {
    let mut command = folder.command(&format!("judge twice --time-limit 60 {arguments}"));
    command.env("XDG_CACHE_HOME", folder.path("cache")).env("CXX", folder.path("cxx"));
    assert_verdict(run(&mut command, ""), verdict);
}

/// A folder with `Twice` and with a compiler, `cxx`, which adds a line to `cxx.log` for each build.
fn with_counter(files: &[(&str, &str)]) -> Folder {
    let folder = with_twice(files);
    folder.write("cxx", "#!/bin/sh\ncase \" $* \" in *' --version '* | *' -E '*) ;; *) echo >>\"$0.log\" ;; esac\nexec g++ \"$@\"");
    std::fs::set_permissions(folder.path("cxx"), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

#[test]
#[ignore = "slow"]
fn a_source_is_built_once_for_runs_at_the_same_time() {
    if !has("g++") {
        return;
    }
    let folder = with_counter(&[("a.cpp", CPP), ("two.h", "#define TWO 2")]);
    std::thread::scope(|scope| {
        (0..3).for_each(|_| _ = scope.spawn(|| judge(&folder, "a.cpp", "AC")))
    });
    assert_eq!(folder.read("cxx.log").len(), 1);
    assert_eq!(folder.path("cache/tcrun").metadata().unwrap().permissions().mode() & 0o077, 0);

    for entry in std::fs::read_dir(folder.path("cache/tcrun/entries")).unwrap().flatten() {
        let mut bytes = std::fs::read(entry.path()).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(entry.path(), bytes).unwrap();
    }
    judge(&folder, "a.cpp", "AC");
    assert_eq!(folder.read("cxx.log").len(), 2);
}

#[test]
#[ignore = "slow"]
fn an_edit_to_anything_that_the_reference_uses_is_seen() {
    if !has("g++") || !has("python3") {
        return;
    }
    let python = twice("return 2 * n if n < 9 else __import__('t' + 'wo').TWO * n");
    let folder = with_counter(&[
        ("a.rs", "fn f(n: i32) -> i32 { 2 * n }"),
        ("b.cpp", CPP),
        ("b.py", &python),
    ]);
    for (reference, part, text) in
        [("b.cpp", "two.h", "#define TWO "), ("b.py", "two.py", "TWO = ")]
    {
        for (digit, verdict) in [(2, "AC"), (3, "WA"), (2, "AC")] {
            folder.write(part, format!("{text}{digit}"));
            judge(&folder, &format!("a.rs --reference {reference}"), verdict);
        }
        folder.write(reference, folder.read(reference).replace("TWO *", "TWO * 2 *"));
        judge(&folder, &format!("a.rs --reference {reference}"), "WA");
    }
}

#[test]
#[ignore = "slow"]
fn a_header_that_appears_or_a_flag_is_seen() {
    if !has("g++") {
        return;
    }
    let source = "#if __has_include(\"local.h\") || defined(OFF)\n#define TWO 3\n#else\n#define TWO 2\n#endif\nstruct Twice { int f(int n) { return TWO * n; } };";
    let folder = with_counter(&[("a.cpp", source)]);
    assert_verdict(folder.tcrun("judge twice a.cpp --time-limit 60"), "AC");
    assert_verdict(
        folder.tcrun_with("CXXFLAGS", "-DOFF", "judge twice a.cpp --time-limit 60"),
        "WA",
    );
    folder.write("local.h", "");
    assert_verdict(folder.tcrun("judge twice a.cpp --time-limit 60"), "WA");
}

/// These options make a case that is no example, so that a reference has to answer it.
const CASES: &str = "--generator 'sh -c \"echo 50\"' --random 1";

#[test]
#[ignore = "slow"]
fn the_answers_of_a_reference_that_reads_nothing_are_kept() {
    if !has("python3") {
        return;
    }
    let folder = with_counter(&[
        ("a.rs", "fn f(n: i32) -> i32 { 2 * n }"),
        ("b.py", "class Twice:\n  def f(self, n): return 2 * n"),
    ]);
    let entries =
        || std::fs::read_dir(folder.path("cache/tcrun/entries")).map_or(0, Iterator::count);
    judge(&folder, "a.rs", "AC");
    judge(&folder, "b.py", "AC");
    let builds = entries();
    judge(&folder, "a.rs --reference b.py", "AC");
    assert_eq!(entries(), builds + 1);
}

#[test]
#[ignore = "slow"]
fn a_reference_that_was_slow_once_is_asked_again() {
    if !has("python3") {
        return;
    }
    // The clock stands for a busy machine: it is nothing that the cache could watch.
    let soon = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() + 6;
    let slow = format!(
        "import time\nclass Twice:\n  def f(self, n):\n    if n > 9 and time.time() < {soon}: raise MemoryError\n    return 2 * n"
    );
    let folder = with_counter(&[("a.py", &twice("return 2 * n if n < 9 else 0")), ("b.py", &slow)]);
    let arguments = format!("a.py --reference b.py {CASES}");
    let mut busy = folder.command(&format!("judge twice {arguments}"));
    run(busy.env("XDG_CACHE_HOME", folder.path("cache")), "");
    std::thread::sleep(
        Duration::from_secs(soon).saturating_sub(std::time::UNIX_EPOCH.elapsed().unwrap()),
    );
    judge(&folder, &arguments, "WA");
}

#[test]
#[ignore = "slow"]
fn whatever_a_python_reference_loads_is_seen() {
    if !has("python3") {
        return;
    }
    let folder = with_counter(&[
        ("a.py", &twice("return 2 * n")),
        ("h.py", "V = 2"),
        ("i.py", "V = 2"),
        ("data", "2"),
    ]);
    for (value, file, text) in [
        ("__import__('h').V".to_string(), "h/__init__.py", "V = 3"),
        ("__import__('importlib').import_module('i').V".into(), "i.py", "V = 3"),
        (format!("int(open({:?}).read())", folder.path("data")), "data", "3"),
    ] {
        folder.write(
            "b.py",
            format!("class Twice:\n  def f(self, n): return n * (2 if n < 9 else {value})"),
        );
        judge(&folder, &format!("a.py --reference b.py {CASES}"), "AC");
        folder.write(file, text);
        judge(&folder, &format!("a.py --reference b.py {CASES}"), "WA");
    }
}

#[test]
#[ignore = "slow"]
fn a_file_that_a_flag_names_is_seen() {
    if !has("g++") {
        return;
    }
    let folder = with_twice(&[
        ("a.cpp", "int two();\nstruct Twice { int f(int n) { return two() * n; } };"),
        ("a.rs", "fn f(n: i32) -> i32 { k::two() * n }"),
    ]);
    for (digit, verdict) in [(2, "AC"), (3, "WA")] {
        folder.write("my.helpers/k.cpp", format!("int two() {{ return {digit}; }}"));
        folder.write("k.rs", format!("pub fn two() -> i32 {{ {digit} }}"));
        folder
            .shell("g++ -c my.helpers/k.cpp -o my.helpers/k.o && rustc --crate-type lib k.rs", "")
            .ok();
        for (variable, flags, file) in
            [("CXXFLAGS", "my.helpers/k.o", "a.cpp"), ("RUSTFLAGS", "--extern k=libk.rlib", "a.rs")]
        {
            assert_verdict(
                folder.tcrun_with(variable, flags, &format!("judge twice {file} --time-limit 60")),
                verdict,
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_run_that_is_stopped_while_it_compiles_holds_up_no_other() {
    if !has("g++") {
        return;
    }
    let folder = with_counter(&[("a.cpp", CPP), ("two.h", "#define TWO 2")]);
    let script = folder.read("cxx").replace("echo >>\"$0.log\"", "mkdir \"$0.first\" && sleep 600");
    folder.write("cxx", script);
    let mut first = folder.command("judge twice a.cpp");
    first.env("XDG_CACHE_HOME", folder.path("cache")).env("CXX", folder.path("cxx"));
    let mut first = first.stderr(Stdio::null()).spawn().unwrap();
    wait_for(|| folder.path("cxx.first").exists().then_some(()));
    signal(&first, "STOP");
    judge(&folder, "a.cpp", "AC");
    signal(&first, "TERM");
    signal(&first, "CONT");
    first.wait().unwrap();
}

#[test]
fn without_the_cache_nothing_is_written() {
    let folder = with_twice(&[("a.rs", "fn f(n: i32) -> i32 { 2 * n }")]);
    let mut command = folder.command("judge Twice a.rs --reference a.rs --time-limit 60");
    command
        .env("XDG_CACHE_HOME", folder.path("cache"))
        .env("TCRUN_PATH", ".")
        .env("TCRUN_NO_CACHE", "1");
    folder.write("page.txt", TWICE);
    assert_verdict(run(&mut command, ""), "AC");
    assert!(!folder.path("cache").exists());
}

/// A solution that adds up numbers from other files. In each text, `$` stands for a random digit.
struct Project {
    tool: &'static str,
    solution: (&'static str, &'static str),
    flags: (&'static str, &'static str),
    /// The other files, with their texts. The first is never removed.
    parts: &'static [(&'static str, &'static str)],
}

const PROJECTS: [Project; 3] = [
    Project {
        tool: "g++",
        solution: (
            "s.cpp",
            "#include <h.h>\n#if __has_include(\"x.h\") || __has_include(\"y.h\")\n#define X 1000\n#else\n#define X 0\n#endif\n\
             struct Twice { int f(int) { return H + X + $; } };",
        ),
        flags: ("CXXFLAGS", "-isystem a -isystem b"),
        parts: &[("b/h.h", "#define H $0"), ("a/h.h", "#define H $00"), ("y.h", "")],
    },
    Project {
        tool: "python3",
        solution: ("s.py", "import h\nclass Twice:\n  def f(self, n): return h.H + $"),
        flags: ("PYTHONHASHSEED", "0"),
        parts: &[("h.py", "H = $0"), ("h/__init__.py", "H = $00")],
    },
    Project {
        tool: "rustc",
        solution: ("s.rs", "mod h;\nfn f(_: i32) -> i32 { h::H + $ }"),
        flags: ("RUSTFLAGS", ""),
        parts: &[("h.rs", "pub const H: i32 = $0 + include!(\"i.txt\");"), ("i.txt", "$00")],
    },
];

#[test]
#[ignore = "slow"]
fn after_any_edits_the_answer_is_the_one_without_the_cache() {
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for Project { solution, flags, parts, .. } in PROJECTS.into_iter().filter(|own| has(own.tool)) {
        let folder = with_twice(&[]);
        let files = [&[solution], parts].concat();
        files[..3].iter().for_each(|(name, text)| folder.write(name, text.replace('$', "1")));
        let mut answers = std::collections::BTreeSet::new();
        for step in 0..10 {
            let at = random.random_range(0..files.len());
            // With few numbers, a state often comes back, and finds its build.
            if at < 2 || !folder.path(files[at].0).exists() || random.random_bool(0.5) {
                folder.write(
                    files[at].0,
                    files[at].1.replace('$', &random.random_range(1..3).to_string()),
                );
            } else {
                std::fs::remove_file(folder.path(files[at].0)).unwrap();
            }
            let [with, without] = ["", "1"].map(|no_cache| {
                let mut command = folder.command(&format!("solve twice {}", solution.0));
                command.env("XDG_CACHE_HOME", folder.path("cache")).env(flags.0, flags.1);
                let outcome = run(command.env("TCRUN_NO_CACHE", no_cache), "1");
                (outcome.code, outcome.stdout)
            });
            assert_eq!(with, without, "{} at step {step}", solution.0);
            answers.insert(with);
        }
        assert!(answers.len() > 2, "{answers:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_header_that_comes_to_hide_a_standard_one_is_seen() {
    if !has("g++") {
        return;
    }
    let source = "#include <bits/stdc++.h>\n#ifndef OWN\n#define OWN 0\n#endif\nint main() { std::cout << OWN; }";
    let folder = Folder::with(&[("a.cpp", source), ("test/1.in", ""), ("test/1.out", "0")]);
    let judge = |verdict| {
        let arguments = "judge test a.cpp --time-limit 60";
        assert_verdict(folder.tcrun_with("CPATH", folder.path("lib"), arguments), verdict)
    };
    judge("AC");
    folder.write("lib/numeric", "#include_next <numeric>\n#define OWN 1\n");
    judge("WA");
}
