//! TopCoder's classes in each language: what builds and runs as in the arena, and how a failure is told.

use crate::judge::*;
use crate::support::*;

fn judge_file(name: &str, source: &str, verdict: &str) -> String {
    let folder = with_one_case(&[
        (&format!("my code/{name}"), source),
        ("my code/four.h", "enum { FOUR = 4 };"),
    ]);
    folder.write("my code/four.py", "FOUR = 4");
    let report = judge(
        &folder,
        &format!("BisquareSums 'my code/{name}' --cases one --memory-limit 200"),
        verdict,
    );
    assert_eq!(std::fs::read_dir(folder.path("my code")).unwrap().count(), 3);
    report
}

#[test]
fn cpp() {
    if !has("g++") {
        return;
    }
    let class = |body: &str| {
        format!("struct BisquareSums {{ int zero; int getSums(int& low, int high) {{ {body} }} }};")
    };
    let lived_in = format!(
        "#define _GLIBCXX_DEBUG\n#include <iostream>\n#include <set>\n#include <four.h>\n#define read(x)\n#define run 1\n\
         // BEGIN CUT HERE\nprose\n// END CUT HERE\nstd::set<int> global{{1}};\n{}\nmain() {{ return 1; }}\n// cut BEGIN\nprose",
        class(
            "std::cout << 9; return FOUR + zero + strlen(\"\") + (INT_MAX < 0) + global.count(0);"
        )
    );
    judge_file("a.cc", &lived_in, "AC");
    let deep = "int deep(int n) { volatile char pad[999]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 4; }";
    judge_file("a.cpp", &format!("{deep}\n{}", class("return deep(50000);")), "AC");
    let report = judge_file("a.cpp", &format!("// CUT begin\n// CUT end\n{}", class("oops")), "CE");
    assert!(report.contains("my code/a.cpp:3:"), "{report}");
    assert!(judge_file("a.cpp", &class("abort();"), "RE").contains("SIGABRT"));
    assert!(judge_file("a.cpp", &class("exit(0);"), "RE").contains("before the method returned"));
    judge_file("a.cpp", &class("char* volatile all = new char[1LL << 60]; return *all;"), "MLE");

    let folder = with_one_case(&[("a.cpp", &class("return ANSWER;"))]);
    let command = || folder.command("judge BisquareSums a.cpp --cases one --time-limit 60");
    assert_verdict(run(command().env("CXXFLAGS", "-O0 '-DANSWER=2 + 2'"), ""), "AC");
    run(command().env("CXX", "no-such-compiler"), "").fails(2, "cannot run `no-such-compiler`");
}

const CPP: &str = "struct Twice { int f(int n) { return BODY; } };";

fn judge_twice(name: &str, source: &str, options: &str, verdict: &str) -> String {
    judge(&with_twice(&[(name, source)]), &format!("twice {name} {options}"), verdict)
}

#[test]
#[ignore = "slow"]
fn cpp_of_any_age() {
    if !has("g++") {
        return;
    }
    for (before, body, note) in [
        (
            "#include <map>\ntemplate<int M> struct Memo { static inline std::map<int, int> m; };",
            "Memo<1>::m[n] = 2 * n",
            "",
        ),
        ("int index, unix, linux = 2;", "linux * n + index + unix", ""),
        ("struct Old { Old() { freopen(\"absent\", \"r\", stdin); } } old;", "2 * n", ""),
        ("using namespace std;\nint size = 2;", "size * n", "-std=gnu++11 -fpermissive\n"),
        (
            "// CUT begin\n#include <algorithm>\n// CUT end\nint a[2];",
            "std::sort(a, a + 2), 2 * n",
            "with the headers",
        ),
    ] {
        let report =
            judge_twice("a.cpp", &format!("{before}\n{}", CPP.replace("BODY", body)), "", "AC");
        assert!(
            report.contains(note) && report.contains("older rules") != note.is_empty(),
            "{report}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_cpp_helper_may_lack_its_return_but_the_method_may_not() {
    if !has("g++") {
        return;
    }
    let helper = "int sum;\nint add(int n) { for (int i = 0; i < n; i++) sum += 2; }\n";
    let report =
        judge_twice("a.cpp", &(helper.to_string() + &CPP.replace("BODY", "add(n), sum")), "", "AC");
    assert_holds(&report, &["a function has no `return`"]);
    let folder = with_twice(&[(
        "a.cpp",
        &format!("{helper}struct Twice {{ int f(int n) {{ add(n); }} }};"),
    )]);
    // Anything may happen without the `return`, so the verdict may be any but `AC`.
    let outcome = folder.tcrun("judge twice a.cpp");
    assert_eq!(outcome.code, Some(1), "{outcome:?}");
    assert_holds(&outcome.stdout, &["a.cpp:3:", "-Wreturn-type"]);
}

#[test]
fn a_string_of_any_length_and_bytes_reaches_cpp_whole() {
    if has("g++") {
        let folder = Folder::with(&[
            ("size", "Class: Size\nMethod: f\nParameters: String\nReturns: int\n"),
            ("a.cpp", "struct Size { int f(std::string s) { return s.size(); } };"),
        ]);
        let cases = format!("\"a\0b\" \"\" {} {}", "x".repeat(4095), "x".repeat(9000));
        assert_eq!(folder.feed("solve size a.cpp", &cases).ok(), "3\n0\n4095\n9000\n");
    }
}

#[test]
#[ignore = "slow"]
fn cpp_reports_name_the_cause() {
    if !has("g++") {
        return;
    }
    let body = |body| CPP.replace("BODY", body);
    assert_holds(&judge_twice("a.cpp", &body("n >?= 2"), "", "CE"), &["`a = max(a, b)`"]);
    assert_holds(&judge_twice("a.cpp", "#include <iostream.h>", "", "CE"), &["Write `<iostream>`"]);
    let report =
        judge_twice("a.cpp", "struct Twice { int f(int n) {} };\nint main() {}", "--debug", "RE");
    assert_holds(&report, &["a.cpp:1:", "-Wreturn-type"]);
    assert_eq!(report.matches("-Wreturn-type").count(), 1);
    let overflow = body("puts(\"thinking\"), std::vector<int>(n).data()[n]");
    let report = judge_twice("a.cpp", &overflow, "--debug", "RE");
    assert_holds(
        &report,
        &[
            "AddressSanitizer: heap-buffer-overflow",
            "a.cpp:1",
            "stdout\n  thinking",
            "600 s, no memory limit",
        ],
    );
}

#[test]
fn rust() {
    for function in [
        "fn f(n: i32) -> i32 { let map: rustc_hash::FxHashMap<i32, i32> = Default::default(); 2 * n + map.len() as i32 }",
        "#![allow(unused)]\n// fn main() {}\npub fn f<'a>(mut n: i32) -> i32 { n *= 2; println!(\"{n}\"); n }",
    ] {
        judge_twice("a.rs", function, "", "AC");
    }
    for wrong in [
        "fn f(n: u8) -> i32 { 0 }",
        "fn f(n: i32) -> i64 { 0 }",
        "fn f() -> i32 { 0 }",
        "fn g(n: i32) -> i32 { 0 }",
    ] {
        assert_holds(&judge_twice("a.rs", wrong, "", "CE"), &["expected `fn f(n: i32) -> i32`"]);
    }
    assert_holds(
        &judge_twice("a.rs", "fn f(n: i32) -> i32 {\n    [0][n as usize]\n}", "", "RE"),
        &["at a.rs:2:"],
    );
    let wraps = "fn f(n: i32) -> i32 { n + i32::MAX + n - i32::MAX }";
    judge_twice("a.rs", wraps, "", "AC");
    assert_holds(&judge_twice("a.rs", wraps, "--debug", "RE"), &["overflow"]);
    assert_holds(
        &judge_twice("a.rs", "use proconio::input;\nfn main() {}", "", "CE"),
        &["tcrun init"],
    );

    let statement = "Class: A\nMethod: getXOR\nParameters: String, int[], String[]\nReturns: String[]\n0)\n\"a\"\n{1}\n{\"b\"}\nReturns: {\"b\"}";
    for header in [
        "get_xor(s: String, a: Vec<i32>, w: Vec<String>) -> Vec<String>",
        "getXOR(s: &String, a: &mut [i32], w: &Vec<String>) -> Vec<String>",
        "get_xor<'a>(s: &str, a: &[i32], w: &[&'a str]) -> Vec<&'a str>",
    ] {
        judge(
            &Folder::with(&[("a", statement), ("a.rs", &format!("fn {header} {{ w.to_vec() }}"))]),
            "a a.rs",
            "AC",
        );
    }
}

#[test]
fn csharp() {
    if !has("mcs") {
        return;
    }
    let class = |body: &str| {
        format!(
            "using System;\nnamespace Srm.One {{ class Twice {{ public static int f(int n) {{\n{body} }}\nstatic void Main() {{}} }} }}"
        )
    };
    judge_twice(
        "a.cs",
        &class("Console.WriteLine(9); return n < 100000 ? f(n + 1) - 2 : 2 * n;"),
        "",
        "AC",
    );
    assert_holds(&judge_twice("a.cs", &class("oops"), "", "CE"), &["a.cs(3"]);
    assert_holds(
        &judge_twice("a.cs", &class("return new int[] {1}[n];"), "--debug", "RE"),
        &["IndexOutOfRange", "a.cs:3"],
    );
}

#[test]
#[ignore = "slow"]
fn python_as_the_arena_took_it() {
    if !has("python3") {
        return;
    }
    for body in [
        "return 4 * n / 2",
        "# move the cut begin forward\nreturn 2 * n",
        "import threading\nthreading.Thread(target=time.sleep, args=[600]).start()\nreturn 2 * n",
    ] {
        judge_twice("a.py", &twice(body), "", "AC");
    }
    judge_twice("a.py", &twice("return 2 * n + 0.5"), "", "RE");
    for (ty, answer, body) in [
        ("int[]", "{0, 1}", "range(n)"),
        ("int[]", "{0, 1}", "map(int, '01')"),
        ("double", "0.5", "__import__('decimal').Decimal(1) / n"),
    ] {
        let statement = format!(
            "Class: Twice\nMethod: f\nParameters: int\nReturns: {ty}\n0)\n2\nReturns: {answer}"
        );
        judge(
            &Folder::with(&[("a", &statement), ("a.py", &twice(&format!("return {body}")))]),
            "a a.py",
            "AC",
        );
    }
    let folder = with_twice(&[]);
    folder.write(
        "a.py",
        [b"# coding: cp932\n# \x82\xa0\n", twice("return 2 * n").as_bytes()].concat(),
    );
    judge(&folder, "twice a.py", "AC");
    assert_holds(&judge_twice("a.py", &twice("print 'x'"), "", "CE"), &["set PYTHON"]);
    assert_holds(&judge_twice("a.py", &twice("return xrange(n)"), "", "RE"), &["set PYTHON"]);
}

#[test]
fn python_2() {
    let Ok(python) = std::env::var("PYTHON2") else { return skip("PYTHON2 names no Python 2.7") };
    let folder = with_twice(&[
        ("a.py", &twice("print 'x'\nreturn long(len(xrange(4 * n + 1)) / 2)")),
        ("b.py", &solution("statements.py")),
    ]);
    let tcrun = |arguments| run(folder.command(arguments).env("PYTHON", &python), "");
    assert_verdict(tcrun("judge twice a.py --time-limit 60"), "AC");
    folder.write("censor", layout("statement-cpp.txt"));
    assert_verdict(tcrun("judge censor b.py --time-limit 60"), "AC");
    folder.write("bundle.py", tcrun("bundle twice a.py").ok());
    assert_eq!(
        run(std::process::Command::new(&python).arg(folder.path("bundle.py")), "21").ok(),
        "42\n"
    );
}

#[test]
#[ignore = "slow"]
fn java_reports_name_the_cause() {
    if !has("javac") {
        return;
    }
    let folder = with_twice(&[("a.java", "class Twice { int f(int n) { return f(n + 1) + 1; } }")]);
    let report = assert_verdict(
        folder.tcrun("judge twice a.java --time-limit 0.4 --memory-limit 256 --jobs 1"),
        "RE",
    );
    assert_holds(&report, &["StackOverflowError"]);
    assert_holds(&judge(&folder, "twice a.java --memory-limit 1", "RE"), &["heap"]);
    let asserts = "class Twice { int f(int n) { assert n < 0; return 2 * n; } }";
    judge_twice("a.java", asserts, "", "AC");
    judge_twice("a.java", asserts, "--debug", "RE");
}

#[test]
fn java() {
    if !has("javac") {
        return;
    }
    let class = |body: &str| {
        format!("class BisquareSums {{ static int getSums(int low, int high) {{ {body} }} }}")
    };
    let lived_in = format!(
        "/* package wrong; */ package srm . tchs17;\n// public class Café {{\n{}\n\
         @SuppressWarnings({{\"}}\"}}) public final class Main {{ char c = '{{'; }} class Thread {{}}",
        class(
            "System.out.println(9); return low < 200000 ? getSums(low + 1, high) : \"café\".length();"
        )
    );
    judge_file("any name.java", &lived_in, "AC");
    assert!(judge_file("a.java", &class("oops"), "CE").contains("my code/a.java:1:"));
    assert!(
        judge_file("a.java", &class("return 1 / (low - low);"), "RE")
            .contains("ArithmeticException")
    );
    judge_file("a.java", &class("return new int[100_000_000].length;"), "MLE");
}

#[test]
fn python() {
    if !has("python3") {
        return;
    }
    let class =
        |body: &str| format!("class BisquareSums:\n  def getSums(self, low, high):\n    {body}\n");
    let lived_in = format!(
        "\u{feff}from four import FOUR\r\n{}print(9)\nif __name__ == '__main__':\n  exit(1)\n# CUT begin\nprose here",
        class("return self.getSums(low + 1, high) if low < 5000 else FOUR")
    );
    judge_file("a-b.py", &lived_in, "AC");
    assert!(judge_file("a.py", "", "RE").contains("no class BisquareSums with a method getSums"));
    assert!(judge_file("a.py", "print 'two'", "CE").contains("SyntaxError"));
    assert!(judge_file("a.py", &class("return 1 // 0"), "RE").contains("my code/a.py\", line 3"));
    assert!(judge_file("a.py", &class("return '4'"), "RE").contains("of type int, found '4'"));
    judge_file("a.py", &class("return len(b'x' * 300_000_000)"), "MLE");
}

#[test]
fn a_missing_tool_or_file_is_named() {
    let folder =
        with_one_case(&[("a.cpp", ""), ("a.java", ""), ("a.py", ""), ("a.rs", ""), ("a.cs", "")]);
    for (file, tool) in [
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.py", "python3"),
        ("a.rs", "rustc"),
        ("a.cs", "mcs"),
        ("-- absent", "absent"),
    ] {
        let mut command = folder.command(&format!("judge BisquareSums {file}"));
        run(command.env("PATH", folder.path("")).env_remove("CXX").env_remove("PYTHON"), "")
            .fails(2, &format!("cannot run `{tool}`"));
    }
    folder.tcrun("judge BisquareSums b.cpp").fails(2, "cannot read b.cpp");
    folder
        .tcrun("judge BisquareSums a.go")
        .fails(2, "expected a .cpp, .java, .py, .rs or .cs file");
    folder.tcrun("judge BisquareSum a.py").fails(2, "did you mean BisquareSums?");
    judge(&folder, "BisquareSums a.rs", "CE");
}

#[test]
#[ignore = "slow"]
fn a_memory_limit_past_the_machines_still_lets_threads_start() {
    let java = "class BisquareSums { int getSums(int low, int high) { return 4; } }";
    let python = "import threading\nthreading.Thread(target=int).start()\n\
                  class BisquareSums:\n  def getSums(self, low, high): return 4";
    for (tool, name, source) in [("javac", "a.java", java), ("python3", "a.py", python)] {
        if has(tool) {
            let folder = with_one_case(&[(name, source)]);
            judge(&folder, &format!("BisquareSums {name} --cases one --memory-limit 500000"), "AC");
        }
    }
}

#[test]
fn solve_stops_at_a_failure_and_keeps_the_answers_so_far() {
    if has("python3") {
        let folder = with_twice(&[("a.py", &twice("return 12 // n"))]);
        let outcome = folder.feed("solve twice a.py", "3 0 4").fails(1, "RE on case 2");
        assert_holds(&outcome.stderr, &["ZeroDivisionError"]);
        assert_eq!(outcome.stdout, "4\n");
        folder.tcrun("solve twice").fails(2, "tcrun has no solver for Twice");
    }
}

#[test]
fn a_bad_index_is_shown_with_its_line() {
    if !has("g++") {
        return;
    }
    let source = "#include <vector>\nstruct Twice { int f(int n) {\n  std::vector<int> c(50);\n  return c[65 + n];\n} };";
    assert_holds(
        &judge(&with_twice(&[("a.cpp", source)]), "twice a.cpp --debug", "RE"),
        &["a.cpp:4"],
    );
}
