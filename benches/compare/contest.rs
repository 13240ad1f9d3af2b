//! Times a stress test against online-judge-tools, and `--watch` against cargo.

use crate::cases::PROCONIO;
use crate::jobs::{Jobs, speed_row, time_row};
use crate::timing::{TCRUN, best_in_turns};
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// `oj` gives a generator no seed, so this one counts its own runs.
const GENERATOR: &str =
    "with open('runs', 'ab', 0) as runs:\n  runs.write(b'.')\n  print(runs.tell())\n";
/// This program prints the number that it reads, unless that is `WRONG_AT`.
const ECHO: &str = "#include <cstdio>\nint main() { int n; if (scanf(\"%d\", &n)) printf(\"%d\\n\", n == WRONG_AT ? -1 : n); }\n";
const EARLY: u32 = 20;
const LATE: u32 = 300;

impl Jobs<'_> {
    /// `release` is another build of tcrun.
    pub fn contest(&self, oj: Option<&Path>, release: Option<&Path>) -> Result<()> {
        self.write("gen.py", GENERATOR)?;
        self.pairs("samples", 1, "0\n", "0\n")?;
        for (name, wrong_at) in
            [("right", "-1".into()), ("early", EARLY.to_string()), ("late", LATE.to_string())]
        {
            self.write(&format!("{name}.cpp"), &ECHO.replace("WRONG_AT", &wrong_at))?;
            self.time("g++", &format!("-O2 {name}.cpp -o {name}"))?;
        }
        let stress = |binary: &Path, file: &str, cases: u32, verdict: &str| {
            let arguments =
                format!("judge samples {file} --reference right.cpp --random {cases} --generator");
            self.with_generator(binary, &arguments, verdict)
        };
        let long_run = |binary: &Path| stress(binary, "right.cpp", LATE, "AC on");
        if let Some(oj) = oj {
            let hack = |program: &str| {
                let arguments = format!(
                    "g/i --directory hacks --hack-actual {program} --hack-expected ./right"
                );
                self.with_generator(oj, &arguments, "WA")
            };
            let ours = || stress(TCRUN.as_ref(), "early.cpp", 1_000_000, "WA on");
            time_row(
                &format!("A stress test's `WA` on case {EARLY}, against `oj g/i --hack-actual`"),
                best_in_turns(5, ours, || hack("./early"))?,
            );
            speed_row(
                &format!("{LATE} cases of it, against the same"),
                best_in_turns(2, || long_run(TCRUN.as_ref()), || hack("./late"))?,
            );
        }
        if let Some(release) = release {
            speed_row(
                &format!("{LATE} cases of a stress test, against the other build"),
                best_in_turns(2, || long_run(TCRUN.as_ref()), || long_run(release))?,
            );
        }
        self.watch()
    }

    /// Times a command whose last argument is the generator. The command has to print `verdict`.
    fn with_generator(&self, program: &Path, arguments: &str, verdict: &str) -> Result<f64> {
        self.write("runs", "")?;
        let mut command = self.command(program, arguments);
        let start = Instant::now();
        let output = command.arg("python3 gen.py").output()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(said.contains(verdict), "{command:?} did not say `{verdict}`: {said}");
        Ok(start.elapsed().as_secs_f64())
    }

    fn watch(&self) -> Result<()> {
        let manifest =
            "[package]\nname = \"abc\"\nedition = \"2024\"\n[dependencies]\nproconio = \"0.5\"\n";
        let save = |package: &str| {
            // A person does not save the moment that a run ends.
            std::thread::sleep(Duration::from_millis(330));
            self.write(
                &format!("{package}/src/bin/a.rs"),
                &format!("{PROCONIO}// {:?}\n", Instant::now()),
            )
        };
        for package in ["watched", "built"] {
            self.write(&format!("{package}/Cargo.toml"), manifest)?;
            save(package)?;
        }
        self.pairs("watched/test/a", 3, "2 3 4\n", "12\n")?;
        let mut watcher = self.command(TCRUN, "judge watched/src/bin/a.rs --watch");
        let mut watcher =
            watcher.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut lines = BufReader::new(watcher.stdout.take().context("no stdout")?)
            .lines()
            .map_while(Result::ok);
        let mut verdict = || {
            lines
                .find(|line| line.contains(" on "))
                .filter(|line| line.starts_with("AC"))
                .context("no AC from --watch")
        };
        verdict()?;
        let ours = || {
            save("watched")?;
            let start = Instant::now();
            verdict()?;
            Ok(start.elapsed().as_secs_f64())
        };
        let cargo = || {
            save("built")?;
            self.time("cargo", "build --quiet --release --manifest-path built/Cargo.toml")
        };
        time_row(
            "From a save to the verdict of `--watch`, against `cargo build --release`",
            best_in_turns(10, ours, cargo)?,
        );
        // The watcher ends once nobody reads its output.
        drop(lines);
        watcher.wait()?;
        Ok(())
    }
}
