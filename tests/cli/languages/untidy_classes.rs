//! Classes with the habits of real contest code: judged, bundled, and run as a judge would.

use crate::judge::{assert_holds, assert_verdict, judge, with_twice};
use crate::support::*;

/// Solves and bundles the untidy class of this language. `build` and `program` are a judge's
/// commands for the bundle, and `bare_program` is a solution to `Twice` that reads stdin.
fn assert_works(extension: &str, tool: &str, build: &str, program: &str, bare_program: &str) {
    if !has(tool) {
        return;
    }
    let folder = with_twice(&[(
        "made",
        &statement(
            "String[] f(String[] words, char mark)",
            &[],
            &[(r#"{"a", "b"} '!'"#, r#"{"b!", "a!"}"#)],
        ),
    )]);
    for entry in std::fs::read_dir(project_path("tests/solutions/untidy")).unwrap().flatten() {
        folder.write(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    let solved = folder.feed(&format!("solve made a.{extension}"), "{a} b");
    assert_holds(&solved.stderr, &["MARK"]);
    solved.ok();
    for (format, input, output) in [
        ("plain", "2 a b !", "2 b! a!\n"),
        (
            "topcoder",
            r#"Made {"", "a \"b\", {c} \\"}, ' '"#,
            "{\"a \\\"b\\\", {c} \\\\ \", \" \"}\n",
        ),
    ] {
        let bundle = folder.tcrun(&format!("bundle made a.{extension} --format {format}"));
        assert!(!bundle.stderr.contains("note"), "{}", bundle.stderr);
        folder.write(&format!("alone/Main.{extension}"), bundle.ok());
        assert_eq!(
            folder.shell(&format!("cd alone && {build} >&2 && {program}"), input).ok(),
            output
        );
    }
    let report = judge(&folder, &format!("made alone/Main.{extension} --format topcoder"), "AC");
    assert_holds(&report, &["taken as a stdin/stdout program"]);

    folder.write(&format!("b.{extension}"), bare_program);
    assert_holds(
        &judge(&folder, &format!("twice b.{extension}"), "AC"),
        &["taken as a stdin/stdout program"],
    );
    if extension != "rs" {
        folder.tcrun(&format!("new twice c.{extension}")).ok();
        folder.write(
            &format!("c.{extension}"),
            folder.read(&format!("c.{extension}")).replace("Twice", "Twise"),
        );
        // Python finds out only when it runs the file.
        let verdict = if extension == "py" { "RE" } else { "CE" };
        let report = judge(&folder, &format!("twice c.{extension}"), verdict);
        assert_holds(&report, &["must be named `Twice`, not `Twise`"]);
    }
}

#[test]
#[ignore = "slow"]
fn in_cpp() {
    let program =
        "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }";
    assert_works("cpp", "g++", "g++ -std=gnu++17 -O2 Main.cpp", "./a.out", program);
}

#[test]
#[ignore = "slow"]
fn in_java() {
    let program = "public class B { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }";
    assert_works("java", "javac", "javac Main.java", "java Main", program);
}

#[test]
#[ignore = "slow"]
fn in_python() {
    assert_works("py", "python3", "true", "python3 Main.py", "print(2 * int(input()))");
}

#[test]
#[ignore = "slow"]
fn in_csharp() {
    let program = "class B { static void Main() { System.Console.WriteLine(2 * int.Parse(System.Console.ReadLine())); } }";
    assert_works("cs", "mcs", "mcs Main.cs", "mono Main.exe", program);
}

#[test]
#[ignore = "slow"]
fn in_rust() {
    let program = "const S: &str = r\"\\\";\nfn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!(\"{}\", 2 * text.trim().parse::<i32>().unwrap()); }";
    assert_works("rs", "rustc", "rustc -O Main.rs", "./Main", program);
}

const CPP: &str = "\nstruct Twice { int f(int n) { return BODY; } };";

fn with_cpp(before: &str, body: &str) -> Folder {
    with_twice(&[("a.cpp", &(before.to_string() + &CPP.replace("BODY", body)))])
}

#[test]
#[ignore = "slow"]
fn the_users_own_debug_macros_work() {
    if !has("g++") {
        return;
    }
    for switch in [
        "#define _GLIBCXX_DEBUG",
        "#define LOCAL\n#ifdef LOCAL\n#define _GLIBCXX_ASSERTIONS // on\n#endif",
    ] {
        judge(
            &with_cpp(
                &format!("{switch}\n#include <vector>"),
                "2 * n + 0 * std::vector<int>(1)[n]",
            ),
            "twice a.cpp",
            "RE",
        );
    }
}

#[test]
fn a_class_may_have_its_name_by_a_typedef() {
    if has("g++") {
        let source = "#include <iostream>\nstruct A { int f(int n) { return 2 * n; } };\ntypedef A Twice;\nint main() { int n; std::cin >> n; }";
        judge(&with_twice(&[("a.cpp", source)]), "twice a.cpp", "AC");
    }
}

#[test]
#[ignore = "slow"]
fn prints_are_not_lost() {
    if !has("g++") || !has("python3") {
        return;
    }
    let folder = with_cpp(
        "#include <iostream>",
        "std::ios::sync_with_stdio(false), std::cout << \"MARK\\n\", abort(), n",
    );
    assert_holds(&judge(&folder, "twice a.cpp", "RE"), &["MARK"]);
    folder.write("a.py", twice("print('MARK')\nwhile True: pass"));
    let outcome =
        run(folder.command("judge twice a.py --time-limit 1").env_remove("PYTHONUNBUFFERED"), "");
    assert_holds(&assert_verdict(outcome, "TLE"), &["MARK"]);
}

#[test]
fn mcs_is_not_shown_digit_separators() {
    if has("mcs") {
        let folder = with_twice(&[(
            "a.cs",
            "class Twice { public int f(int n) { return (1_2 - 10) * n; } }",
        )]);
        assert_holds(&judge(&folder, "twice a.cs", "AC"), &["mcs misreads"]);
    }
}
