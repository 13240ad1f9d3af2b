//! Feeding, diffing and pasting a user's own program.

use crate::cases::PROCONIO;
use crate::jobs::{Jobs, script, speed_row, time_row};
use crate::timing::{TCRUN, best_in_turns};
use anyhow::Result;
use std::path::Path;

/// This program prints the running sums of its numbers, so an answer is as long as a case.
const SUMS: &str = "use std::io::*; fn main() { let mut out = BufWriter::new(stdout().lock()); let mut sum = 0; \
    for word in read_to_string(stdin()).unwrap().split_ascii_whitespace() { \
    sum = (sum + word.parse::<u64>().unwrap()) % 1_000_000_007; writeln!(out, \"{sum}\").unwrap(); } }";
const ITERTOOLS: &str = "use itertools::Itertools; fn main() { \
    for order in [3, 1, 2].into_iter().permutations(2).sorted() { println!(\"{}\", order.iter().join(\" \")); } }";
const LOOP: &str = "set -e; for case in large/*.in; do ./sums <$case | cmp - ${case%.in}.out; done";

impl Jobs<'_> {
    pub fn own_programs(&self, oj: Option<&Path>) -> Result<()> {
        self.proconio()?;
        let hashing =
            PROCONIO.replace("println", "rustc_hash::FxHashSet::default().insert(1); println");
        self.bundle("proconio and rustc-hash", "proconio = \"0.5\"\nrustc-hash = \"2\"", &hashing)?;
        self.bundle("itertools", "itertools = \"0.14\"", ITERTOOLS)?;
        self.write("sums.rs", SUMS)?;
        self.time("rustc", "-O --edition 2021 sums.rs")?;
        if let Some(oj) = oj {
            self.pairs("small", 100, "2 3 4\n", "2\n5\n9\n")?;
            let ours = || self.time(TCRUN, "judge small sums.rs");
            let times = best_in_turns(5, ours, || self.time(oj, "test -c ./sums -d small"))?;
            speed_row("A text problem's 100 small cases, against `oj test`", times);
        }

        let numbers = 1..=1_000_000_u64;
        let input = "987654321\n".repeat(numbers.clone().count());
        let output: String =
            numbers.map(|count| format!("{}\n", count * 987_654_321 % 1_000_000_007)).collect();
        self.pairs("large", 20, &input, &output)?;
        self.write("loop.sh", LOOP)?;
        let ours = || self.time(TCRUN, "judge large sums.rs");
        let times = best_in_turns(4, ours, || self.time("sh", "loop.sh"))?;
        time_row("Its 20 cases of 10 MB, against a shell loop with `cmp`", times);
        Ok(())
    }

    fn proconio(&self) -> Result<()> {
        self.time(TCRUN, "init own")?;
        self.write("own/statements/BestPair.html", include_str!("../../docs/BestPair.html"))?;
        self.write("own/src/BestPair.rs", PROCONIO)?;
        self.pairs("own/theirs", 100, "BestPair {3, 4}\n", "12\n")?;
        self.pairs("own/ours", 100, "BisquareSums 1 5\n", "4\n")?;
        let within = |folder: &str, program: &Path, arguments: &str| {
            self.bench.once(self.command(program, arguments).current_dir(self.bench.path(folder)))
        };
        let script = script(env!("CARGO_MANIFEST_DIR").as_ref());
        let times = best_in_turns(
            5,
            || within("own", &script, "theirs"),
            || within("", &script, "own/ours"),
        )?;
        time_row("`run_tests.sh` on 100 pairs of a proconio program, against 100 of ours", times);
        Ok(())
    }

    /// Each side starts with nothing built or cached.
    fn bundle(&self, crates: &str, dependencies: &str, program: &str) -> Result<()> {
        self.write(
            "paste/Cargo.toml",
            &format!(
                "[package]\nname = \"paste\"\nedition = \"2021\"\n[dependencies]\n{dependencies}\n"
            ),
        )?;
        self.write("paste/src/main.rs", program)?;
        let afresh = |program: &str, arguments: &str| {
            self.time("rm", "-rf paste/target cache")?;
            self.bench.once(self.command(program, arguments).current_dir(self.bench.path("paste")))
        };
        let times = best_in_turns(
            3,
            || afresh(TCRUN, "bundle src/main.rs"),
            || afresh("cargo", "build --quiet --release"),
        )?;
        let kilobytes =
            self.command(TCRUN, "bundle paste/src/main.rs").output()?.stdout.len() as f64 / 1000.0;
        time_row(
            &format!(
                "Bundling {crates} to {kilobytes:.1} KB, against a clean `cargo build --release`"
            ),
            times,
        );
        Ok(())
    }
}
