//! The short commands of a contest round.

use super::*;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

/// Writes these files so that each is newer than the one before.
fn save_in_order(folder: &Folder, files: &[(&str, &str)]) {
    for (minutes, (name, text)) in (1..).zip(files) {
        folder.write(name, text);
        let file = std::fs::File::options().write(true).open(folder.path(name)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(60 * minutes)).unwrap();
    }
}

#[test]
fn a_bare_command_takes_the_newest_source_that_has_tests() {
    let folder = Folder::with(&[("a1.in", "1"), ("a1.out", "2"), ("b1.in", "1"), ("b1.out", "1")]);
    let sources = [
        ("a.py", DOUBLE),
        ("b.py", "print(input())"),
        ("b_reference.py", "x"),
        ("b.checker.py", "pass"),
        ("gen.py", "x"),
    ];
    save_in_order(&folder, &sources);
    assert!(assert_verdict(folder.tcrun("test --time-limit 60"), "AC").ends_with("; b.py\n"));
    assert!(assert_verdict(folder.tcrun("test a --time-limit 60"), "AC").ends_with("; a.py\n"));
    judge(&folder, "A", "AC");
    assert_eq!(folder.feed("solve a", "4").ok(), "8\n");
}

#[test]
fn a_bundle_or_a_brute_force_is_never_the_newest_solution() {
    let folder = with_double(&[("test/1.in", "1"), ("test/1.out", "2")]);
    folder.write("brute.py", "print(2)");
    for _ in 0..2 {
        let bundled = folder.shell("tcrun bundle > paste.py", "");
        assert_holds(&bundled.stderr, &["bundled a.py"]);
        assert!(assert_verdict(folder.tcrun("test --time-limit 60"), "AC").ends_with("; a.py\n"));
    }
}

#[test]
fn a_problem_may_have_a_folder_of_its_own() {
    let folder = Folder::with(&[
        ("A/in_1.txt", "1"),
        ("A/out_1.txt", "2"),
        ("B/in_1.txt", "1"),
        ("B/out_1.txt", "3"),
    ]);
    save_in_order(&folder, &[("A/main.py", DOUBLE), ("B/main.py", DOUBLE)]);
    assert!(assert_verdict(folder.tcrun("test --time-limit 60"), "WA").ends_with("; B/main.py\n"));
    assert!(
        assert_verdict(folder.tcrun("test A --time-limit 60"), "AC").ends_with("; A/main.py\n")
    );
}

#[test]
#[ignore = "slow"]
fn a_cargo_packages_programs_have_short_names_and_helpers_without_a_dot() {
    let program = "fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n).unwrap(); println!(\"{}\", n.trim().len()) }";
    let folder = Folder::with(&[
        ("Cargo.toml", "[package]\nname = \"abc\"\nedition = \"2021\""),
        ("testcases/b.yml", &suite("1", "1")),
    ]);
    let reference = program.replace("n.trim().len()", "1");
    save_in_order(
        &folder,
        &[
            ("src/bin/b.rs", program),
            ("src/bin/b_reference.rs", &reference),
            ("src/bin/b_generator.py", "print(10)"),
        ],
    );
    for line in ["tcrun test", "tcrun test b", "cd testcases && tcrun test"] {
        assert!(
            assert_verdict(folder.shell(line, ""), "AC on 1 case;").ends_with("src/bin/b.rs\n")
        );
    }
    assert_holds(&judge(&folder, "b --random 1", "WA"), &["b_reference.rs as the reference"]);
}

#[test]
fn solve_has_no_time_limit_and_talks_at_once() {
    let ask = "import sys, time\nprint('n?', flush=True)\nn = int(input())\ntime.sleep(2.5)\nprint(2 * n)\nsys.exit(n == 0)";
    let folder = Folder::with(&[("ask.py", ask)]);
    let mut command = folder.command("solve ask.py");
    command
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "n?");
    child.stdin.as_mut().unwrap().write_all(b"4\n").unwrap();
    assert_eq!(lines.next().unwrap(), "8");
    assert!(child.wait().unwrap().success());
    folder.feed("solve ask.py", "0").fails(1, "RE: ask.py");
}

#[test]
#[ignore = "slow"]
fn local_builds_as_at_home() {
    let source = "#include <cstdio>\nint main() {\n#if defined LOCAL && !defined ONLINE_JUDGE\nputs(\"home\");\n#else\nputs(\"judge\");\n#endif\n}";
    let folder = Folder::with(&[("a.cpp", source), ("a1.in", ""), ("a1.out", "judge")]);
    assert_eq!(
        [folder.tcrun("solve a").ok(), folder.tcrun("solve a --local").ok()],
        ["judge\n", "home\n"]
    );
    judge(&folder, "a", "AC");
    assert_holds(&assert_verdict(folder.tcrun("test --local --time-limit 60"), "WA"), &["--local"]);
}

#[test]
fn a_mistake_gets_a_message_about_the_contests_own_files() {
    let folder = Folder::with(&[
        ("x.c", "int main() {}"),
        ("y.py", DOUBLE),
        ("x_input0.txt", "1"),
        ("x_output0.txt", "2"),
    ]);
    for (command, words) in [
        ("judge x.c", "x.c: expected a .cpp"),
        ("test x.c", "x.c: expected a .cpp"),
        ("judge x_input0.txt y.py", "x_input0.txt is one file of a test"),
        ("judge tsets/ y.py", "no such file or folder"),
        ("judge a", "no source of that name"),
        ("solve a", "no source of that name"),
        ("test b.cpp", "cannot read b.cpp"),
        ("test y", "found no tests for y.py"),
        ("test", "found no source with tests"),
        ("bundle", "found no source with tests"),
    ] {
        let message = folder.tcrun(command).fails(2, words).stderr;
        assert!(
            ["TCRUN_PATH", "tcrun init", "Definition", "statement"]
                .iter()
                .all(|word| !message.contains(word)),
            "{message}"
        );
    }
}
