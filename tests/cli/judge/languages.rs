//! Solutions as people really left them.

use super::*;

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
