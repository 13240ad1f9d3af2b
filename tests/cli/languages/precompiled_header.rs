//! A precompiled `<bits/stdc++.h>` must serve the builds that it suits, and never change a verdict.

use crate::judge::{assert_holds, assert_verdict, with_twice};
use crate::support::*;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

const EVERYTHING: &str = "#include <bits/stdc++.h>\n";

/// A folder with a cache of its own, and one test whose answer is 1.
struct Contest {
    folder: Folder,
    compiler: String,
}

impl Contest {
    /// The compiler is a script, which writes down how each build is made. Under `-H`, GCC marks a
    /// precompiled header that it uses with `!`.
    fn new(compiler: &str) -> Self {
        let folder = with_twice(&[("test/1.in", "0\n"), ("test/1.out", "1\n")]);
        let script = format!(
            "#!/bin/sh\ncase \" $* \" in *' -E '* | *' -x '* | *' --version '*) exec {compiler} \"$@\" ;; esac\n\
             echo \"$*\" >>\"$0.log\"\n{compiler} -H \"$@\" 2>\"$0.err\"\ncode=$?\n\
             grep '^! ' \"$0.err\" >>\"$0.log\"\ngrep -v '^[.!x/]*\\( /\\|$\\)\\|^Multiple inc\\|^/[^:]*$' \"$0.err\" >&2\nexit $code"
        );
        folder.write("cxx", script);
        folder.shell("chmod +x cxx", "").ok();
        let compiler = folder.path("cxx").to_string_lossy().into();
        Contest { folder, compiler }
    }

    /// Judges a program that prints the expression. Returns the report.
    fn judge(&self, before: &str, expression: &str, options: &str, verdict: &str) -> String {
        let main = format!("signed main() {{ std::cout << ({expression}); }}\n");
        self.folder.write("a.cpp", format!("{before}{main}"));
        self.run(&format!("judge test a.cpp {options}"), verdict)
    }

    fn run(&self, arguments: &str, verdict: &str) -> String {
        self.folder.write("cxx.log", "");
        let mut command = self.folder.command(&format!("{arguments} --time-limit 60"));
        command.env("XDG_CACHE_HOME", self.folder.path("cache")).env("CXX", &self.compiler);
        assert_verdict(run(command.env("CPLUS_INCLUDE_PATH", self.folder.path("lib")), ""), verdict)
    }

    /// How many calls of the compiler in the last run had a precompiled header.
    fn uses(&self) -> usize {
        let log = self.folder.read("cxx.log");
        log.lines().filter(|line| line.starts_with("! ") || line.contains("-include-pch")).count()
    }

    /// Waits until no header is being made, and returns those that the cache has.
    fn headers(&self) -> Vec<PathBuf> {
        let cache = self.folder.path("cache/tcrun");
        wait_for(
            || if files(&cache, "draft").is_empty() { Some(files(&cache, "gch")) } else { None },
        )
    }
}

/// Each is wrong, or does not build, unless what stands above the include has its effect.
fn assert_what_comes_first_has_its_effect(contest: &Contest) {
    contest.folder.write("lib/quiet.h", "#define NDEBUG\n");
    for (above, expression) in [
        ("#define NDEBUG\n", "assert(false), 1"),
        ("#include <quiet.h>\n", "assert(false), 1"),
        ("#define y1 hidden\n", "sizeof(::hidden(1.0)) == sizeof(double)"),
    ] {
        contest.judge(&format!("{above}{EVERYTHING}"), expression, "", "AC");
    }
}

#[test]
#[ignore = "slow"]
fn gccs_header_serves_programs_and_changes_no_verdict() {
    if !has("g++") {
        return;
    }
    let contest = Contest::new("g++");
    contest.judge(EVERYTHING, "1", "", "AC");
    let headers = contest.headers();
    assert_eq!(headers.len(), 2, "one for the newest standard, and one for C++17");

    contest.folder.write("lib/atcoder/all", "namespace atcoder { const int one = 1; }\n");
    for (before, expression, options) in [
        (EVERYTHING.to_string(), "2 - 1", "--memory-limit 1024"),
        (format!("#define MINE 1\n{EVERYTHING}{EVERYTHING}"), "MINE", ""),
        (format!("#include <atcoder/all>\n#include <set>\n{EVERYTHING}"), "atcoder::one", ""),
    ] {
        contest.judge(&before, expression, options, "AC");
        assert_eq!(contest.uses(), 1, "{before}");
    }
    let report = contest.judge(EVERYTHING, "std::max(1, 2L)", "", "CE");
    assert_holds(&report, &["a.cpp:2:"]);
    assert!(!report.contains("tcrun_"), "{report}");
    assert_eq!(contest.uses(), 2);

    assert_what_comes_first_has_its_effect(&contest);
    let packed = format!("#pragma pack(1)\n{EVERYTHING}");
    contest.folder.write(
        "a.cpp",
        packed + "int main() { printf(\"%d\", sizeof(std::pair<char, int>) == 5); }",
    );
    contest.run("judge test a.cpp", "AC");

    // The user's own copy of a header is found first, as by the plain compiler.
    contest.folder.write("lib/numeric", "#include_next <numeric>\n#define OWN 1\n");
    contest.judge(EVERYTHING, "OWN", "", "AC");
    assert_eq!(contest.headers(), headers);
}

#[test]
#[ignore = "slow"]
fn a_pragma_that_tunes_the_library_gets_a_header_of_its_own() {
    if !has("g++") {
        return;
    }
    let contest = Contest::new("g++");
    let tuned =
        format!("#pragma GCC optimize(\"trapv\")\n{EVERYTHING}volatile int most = INT_MAX;\n");
    // The overflow happens within the library, and traps only if that was compiled under the pragma.
    let overflow = "std::plus<int>()(+most, +most) == -2";
    contest.judge(&tuned, overflow, "", "RE");
    contest.folder.shell("g++ -O2 a.cpp && ! ./a.out", "").ok();
    contest.headers();
    contest.judge(&(tuned + "// An edit.\n"), overflow, "", "RE");
    assert_eq!(contest.uses(), 1);
}

#[test]
#[ignore = "slow"]
fn clang_with_libcxx_has_a_header_too() {
    let Ok(bin) = std::env::var("CLANG_BIN") else { return skip("CLANG_BIN names no folder") };
    let contest = Contest::new(&format!(
        "{bin}/clang++ -stdlib=libc++ -Wno-unused-command-line-argument -Wl,-rpath,{bin}/../lib"
    ));
    contest.judge(EVERYTHING, "1", "", "AC");
    assert_eq!(contest.headers().len(), 2);
    contest.judge(EVERYTHING, "std::__gcd(2, 3)", "", "AC");
    assert_eq!(contest.uses(), 1);
    assert_holds(&contest.judge(EVERYTHING, "typo", "", "CE"), &["a.cpp:2:"]);
    assert_what_comes_first_has_its_effect(&contest);
    assert_eq!(contest.headers().len(), 2);
}

#[test]
#[ignore = "slow"]
fn a_class_has_a_header_which_is_not_used_once_it_is_damaged() {
    if !has("g++") {
        return;
    }
    let contest = Contest::new("g++");
    let judge_anew = |edit: u32| {
        let class = "struct Twice { int f(int n) { return std::gcd(n, n) * 2; } };";
        contest.folder.write("a.cpp", format!("{EVERYTHING}{class} // {edit}"));
        assert!(!contest.run("judge twice a.cpp", "AC").contains("older rules"));
        contest.uses()
    };
    assert_eq!(judge_anew(1), 0);
    let header = contest.headers().pop().unwrap();
    assert_eq!(judge_anew(2), 1);

    let file = std::fs::File::options().write(true).open(&header).unwrap();
    file.write_all_at(&vec![0; 1 << 20], file.metadata().unwrap().len() / 2).unwrap();
    // With these drafts in the way, no new header is being made when the folder goes.
    for name in ["a", "b", "c", "d"] {
        contest.folder.write(&format!("cache/tcrun/{name}.draft/x"), "");
    }
    assert_eq!(judge_anew(3), 0);
    assert!(!header.exists());
}
