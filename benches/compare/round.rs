//! What a contestant waits for in a round: the verdict after a save, a stress test, and the first
//! verdict in a Cargo package.

use crate::jobs::{Jobs, speed_row, time_row};
use crate::timing::{TCRUN, best_in_turns};
use anyhow::{Result, ensure};
use std::env;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// A typical program of a contest. It prints the sum of its numbers, the long way round.
const CPP: &str = r#"#include <bits/stdc++.h>
using namespace std;
using ll = long long;
#define rep(i, n) for (int i = 0; i < (n); i++)
int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<ll> a(n);
    rep(i, n) cin >> a[i];
    sort(a.begin(), a.end());
    map<ll, int> counts;
    for (ll x : a) counts[x]++;
    ll sum = 0;
    for (auto [x, count] : counts) sum += x * count;
    cout << sum << "\n";
}
"#;
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 8)\n\
    print(n)\nprint(*(random.randint(1, 100) for _ in range(n)))\n";
const BRUTE_FORCE: &str = "input()\nprint(sum(map(int, input().split())))\n";
const SHELL_LOOP: &str = "set -e\nfor seed in $(seq $1); do\n  $PYTHON gen.py $seed >case\n  \
    ./sum <case >output\n  $PYTHON brute.py <case >expected\n  cmp output expected\ndone\n";
const LOOP_CASES: u32 = 100;
/// tcrun gets more cases than the loop, so that both run for a few seconds.
const OWN_CASES: u32 = 1000;

const MANIFEST: &str = "[package]\nname = \"abc\"\nedition = \"2024\"\n\
    [dependencies]\nproconio = \"0.5\"\nitertools = \"0.14\"\nregex = \"1\"\n";
const RUST: &str = r#"use itertools::Itertools;
fn main() {
    proconio::input! { n: usize, a: [i64; n] }
    let sum = a.into_iter().sorted().sum::<i64>().to_string();
    assert!(regex::Regex::new("^[0-9]+$").unwrap().is_match(&sum));
    println!("{sum}");
}
"#;

const SAMPLE: (&str, &str) = ("3\n1 2 3\n", "6\n");

impl Jobs<'_> {
    /// `atcoder` is a checkout of the AtCoder Library.
    pub fn round(&self, atcoder: Option<&Path>) -> Result<()> {
        self.pairs("contest/test", 3, SAMPLE.0, SAMPLE.1)?;
        self.verdicts_after_a_save(atcoder)?;
        self.stress_test()?;
        self.first_rust_verdict()
    }

    fn verdicts_after_a_save(&self, atcoder: Option<&Path>) -> Result<()> {
        self.verdict_after_a_save(CPP, "AC on 3", None)?;
        self.wait_for_headers()?;

        let with_atcoder = CPP.replacen('\n', "\n#include <atcoder/all>\n", 1);
        let with_typo = CPP.replace("sort(a.begin", "sort(aa.begin");
        let with_library = atcoder.map(std::path::absolute).transpose()?;
        for (program, source, verdict, needs_atcoder) in [
            ("a C++ program", CPP, "AC on 3", false),
            ("one with `<atcoder/all>`", &with_atcoder, "AC on 3", true),
            ("one with a typo", &with_typo, "CE", false),
        ] {
            let work = format!(
                "From a save to the verdict on {program}, against `g++ -std=gnu++17 -O2` alone"
            );
            let library = if needs_atcoder { with_library.as_deref() } else { None };
            if needs_atcoder && library.is_none() {
                println!("| {work} | needs `--atcoder` | | |");
                continue;
            }
            let ours = || self.verdict_after_a_save(source, verdict, library);
            let plain = || {
                let mut compiler = self.in_round("g++", "-std=gnu++17 -O2 a.cpp -o plain", library);
                seconds_until(&mut compiler, if verdict == "CE" { "error" } else { "" })
            };
            time_row(&work, best_in_turns(5, ours, plain)?);
        }
        Ok(())
    }

    /// Each save differs from all before it, so that the cache has no build of it.
    fn verdict_after_a_save(
        &self,
        source: &str,
        verdict: &str,
        library: Option<&Path>,
    ) -> Result<f64> {
        let edit = format!("const char* edit = \"{:?}\";\n", Instant::now());
        self.write("contest/a.cpp", &(source.to_string() + &edit))?;
        seconds_until(&mut self.in_round(TCRUN, "judge a.cpp", library), verdict)
    }

    fn stress_test(&self) -> Result<()> {
        self.write("contest/sum.cpp", CPP)?;
        self.write("contest/gen.py", GENERATOR)?;
        self.write("contest/brute.py", BRUTE_FORCE)?;
        self.write("contest/loop.sh", SHELL_LOOP)?;
        seconds_until(&mut self.in_round("g++", "-std=gnu++17 -O2 sum.cpp -o sum", None), "")?;
        // The `python3` of a version manager is a script, which would slow the loop unfairly.
        let python =
            if Path::new("/usr/bin/python3").exists() { "/usr/bin/python3" } else { "python3" };

        let mut turn = 0;
        let ours = || {
            // With another brute force each time, none of its answers comes from the cache.
            turn += 1;
            self.write("contest/brute.py", &format!("{BRUTE_FORCE}# {turn}\n"))?;
            let arguments = format!(
                "judge sum.cpp --generator gen.py --reference brute.py --random {OWN_CASES}"
            );
            let seconds = seconds_until(
                self.in_round(TCRUN, &arguments, None).env("PYTHON", python),
                "AC on",
            )?;
            Ok(seconds * 1000.0 / f64::from(OWN_CASES))
        };
        let shell_loop = || {
            let mut shell = self.in_round("sh", &format!("loop.sh {LOOP_CASES}"), None);
            Ok(seconds_until(shell.env("PYTHON", python), "")? * 1000.0 / f64::from(LOOP_CASES))
        };
        speed_row(
            "1,000 cases of a stress test with a generator and a brute force in Python, against a shell loop",
            best_in_turns(3, ours, shell_loop)?,
        );
        Ok(())
    }

    /// Each turn starts with nothing built or cached, and times the build and then the verdict.
    fn first_rust_verdict(&self) -> Result<()> {
        self.write("contest/abc/Cargo.toml", MANIFEST)?;
        self.write("contest/abc/src/bin/a.rs", RUST)?;
        self.pairs("contest/abc/test/a", 3, SAMPLE.0, SAMPLE.1)?;
        let package = self.bench.path("contest/abc");
        let in_package = |program: &str, arguments: &str, sign: &str| {
            let mut command = self.command(program, arguments);
            command.current_dir(&package).env("XDG_CACHE_HOME", package.join("cache"));
            // The settings of the benchmark's own build must not reach the contestant's.
            for (name, _) in env::vars_os() {
                if name.to_str().is_some_and(|name| {
                    name.starts_with("CARGO_PROFILE_") || name == "CARGO_TARGET_DIR"
                }) {
                    command.env_remove(name);
                }
            }
            seconds_until(&mut command, sign)
        };
        in_package("cargo", "fetch", "")?;
        let build = || {
            in_package("rm", "-rf target cache", "")?;
            in_package("cargo", "build --release", "Finished")
        };
        let verdict = || in_package(TCRUN, "judge src/bin/a.rs", "AC on 3");
        let (build, verdict) = best_in_turns(2, build, verdict)?;
        time_row(
            "The first verdict after `cargo build --release` with proconio, itertools and regex, against that build",
            (verdict, build),
        );
        Ok(())
    }

    /// A command in the round's folder. `library` is a folder of headers for the compiler.
    fn in_round(&self, program: &str, arguments: &str, library: Option<&Path>) -> Command {
        let mut command = self.command(program, arguments);
        command.current_dir(self.bench.path("contest"));
        if let Some(folder) = library {
            command.env("CPLUS_INCLUDE_PATH", folder);
        }
        command
    }
}

/// Times a command. It has to print `sign`, or to succeed if that is empty.
fn seconds_until(command: &mut Command, sign: &str) -> Result<f64> {
    let start = Instant::now();
    let output = command.output()?;
    let seconds = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_as_expected =
        if sign.is_empty() { output.status.success() } else { said.contains(sign) };
    ensure!(is_as_expected, "{command:?} did not end as expected: {said}");
    Ok(seconds)
}
