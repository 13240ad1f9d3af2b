//! What is kept between runs must save work, and must never change a verdict.

use crate::judge::{assert_verdict, with_twice};
use crate::support::*;
use std::os::unix::fs::PermissionsExt;

const CPP: &str =
    "#include \"two.h\"\nstruct Twice { int f(int n) { return n < 9 ? 2 * n : TWO * n; } };";

fn judge(folder: &Folder, arguments: &str, verdict: &str) {
    let mut command = folder.command(&format!("judge twice --time-limit 60 {arguments}"));
    command.env("XDG_CACHE_HOME", folder.path("cache")).env("CXX", folder.path("cxx"));
    assert_verdict(run(&mut command, ""), verdict);
}

/// With a compiler that counts its builds.
fn with_counter(files: &[(&str, &str)]) -> Folder {
    let folder = with_twice(files);
    folder.write("cxx", "#!/bin/sh\n[ \"$1\" = --version ] || echo >>\"$0.log\"\nexec g++ \"$@\"");
    std::fs::set_permissions(folder.path("cxx"), std::fs::Permissions::from_mode(0o755)).unwrap();
    folder
}

#[test]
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

#[test]
fn the_reference_is_not_asked_twice_but_the_solution_is() {
    if !has("python3") {
        return;
    }
    let folder = with_counter(&[]);
    let logging = |name: &str, body: &str| {
        twice(&format!("open({:?}, 'a').write('.')\n{body}", folder.path(name)))
    };
    folder.write("a.py", logging("a.log", "return 2 * n"));
    folder.write("b.py", logging("b.log", "if n > 500: raise MemoryError\nreturn 2 * n"));
    judge(&folder, "a.py --reference b.py", "AC");
    let [runs, questions] = ["a.log", "b.log"].map(|log| folder.read(log).len());
    judge(&folder, "a.py --reference b.py", "AC");
    assert_eq!([2 * runs, questions], ["a.log", "b.log"].map(|log| folder.read(log).len()));
}
