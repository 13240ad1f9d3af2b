//! What one more case costs, and how soon an edit gets its verdict.

use crate::jobs::{CPP, Jobs, OTHERS, speed_row, time_row};
use crate::timing::{TCRUN, best_in_turns};
use anyhow::Result;
use std::path::Path;
use std::time::Instant;

const CASES: u32 = 2000;
const PYTHON: &str = "class BestPair:\n  def product(self, a): return a[0] * a[-1]\n";
pub const PROCONIO: &str =
    "fn main() { proconio::input! { a: [i64] } println!(\"{}\", a[0] * a[a.len() - 1]); }";

/// These two programs fork and wait as often as their argument says.
const FORKS_IN_CPP: &str = "#include <string>\n#include <sys/wait.h>\n#include <unistd.h>\n\
    int main(int, char **argv) { for (int n = std::stoi(argv[1]); n--; wait(nullptr)) if (!fork()) _exit(0); }";
const FORKS_IN_PYTHON: &str = "import os, sys\nfor _ in range(int(sys.argv[1])):\n  if not os.fork(): os._exit(0)\n  os.wait()\n";

/// The time of one step, without that of starting.
fn time_of_one(time: impl Fn(u32) -> Result<f64>) -> Result<f64> {
    let (many, one) = best_in_turns(2, || time(CASES + 1), || time(1))?;
    Ok((many - one) / f64::from(CASES))
}

impl Jobs<'_> {
    fn tiny_case(&self, binary: &Path, file: &str) -> Result<f64> {
        time_of_one(|count| {
            self.time(binary, &format!("judge page.html {file} --jobs 1 --cases {count}.txt"))
        })
    }

    /// `release` is another build of tcrun.
    pub fn cases(&self, release: Option<&Path>) -> Result<()> {
        for count in [1, CASES + 1] {
            let case = |number| format!("{number})\n{{{number}, 2}}\nReturns: {}\n", 2 * number);
            self.write(
                &format!("{count}.txt"),
                &(0..count).map(|number| case(number % 1000)).collect::<String>(),
            )?;
        }
        for (_, name, source) in OTHERS {
            self.write(name, source)?;
        }
        for (name, source) in [
            ("a.cpp", CPP),
            ("a.py", PYTHON),
            ("fork.cpp", FORKS_IN_CPP),
            ("fork.py", FORKS_IN_PYTHON),
        ] {
            self.write(name, source)?;
        }
        self.time("g++", "-O2 fork.cpp -o fork")?;
        self.warm_up(TCRUN.as_ref(), "")?;
        for (work, file, program, script) in [
            ("A tiny C++ case, against a bare `fork` and `wait`", "a.cpp", "./fork", ""),
            ("A tiny Rust case, against the same", "a.rs", "./fork", ""),
            ("A tiny Python case, against a bare `os.fork`", "a.py", "python3", "fork.py"),
        ] {
            let fork = || time_of_one(|count| self.time(program, &format!("{script} {count}")));
            time_row(work, best_in_turns(2, || self.tiny_case(TCRUN.as_ref(), file), fork)?);
        }
        self.cargo(release)?;
        release.map_or(Ok(()), |release| self.cases_against(release))
    }

    fn cargo(&self, release: Option<&Path>) -> Result<()> {
        self.write(
            "round/Cargo.toml",
            "[package]\nname = \"round\"\nedition = \"2024\"\n[dependencies]\nproconio = \"0.5\"\n",
        )?;
        let edited = |program: &Path, arguments: &str| {
            self.write("round/src/main.rs", &format!("{PROCONIO}// {:?}\n", Instant::now()))?;
            self.time(program, arguments)
        };
        let ours = || edited(TCRUN.as_ref(), "judge page.html round/src/main.rs");
        let cargo =
            || edited("cargo".as_ref(), "build --quiet --release --manifest-path round/Cargo.toml");
        time_row(
            "Rust with proconio after an edit, against `cargo build --release`",
            best_in_turns(6, ours, cargo)?,
        );
        if let Some(release) = release {
            let theirs = || edited(release, "judge page.html round/src/main.rs");
            speed_row("The same, against the other build", best_in_turns(6, ours, theirs)?);
        }
        Ok(())
    }

    fn cases_against(&self, release: &Path) -> Result<()> {
        let java = |binary: &Path| self.tiny_case(binary, "a.java");
        speed_row("A tiny Java case", best_in_turns(2, || java(TCRUN.as_ref()), || java(release))?);
        for (work, options) in
            [("502 cases of C++ after an edit", ""), ("The same with `--debug`", "--debug")]
        {
            self.warm_up(TCRUN.as_ref(), options)?;
            self.warm_up(release, options)?;
            let arguments = format!("judge page.html a.cpp --reference brute.py {options}");
            let edited = |binary: &Path| self.after_an_edit(binary, &arguments);
            speed_row(work, best_in_turns(3, || edited(TCRUN.as_ref()), || edited(release))?);
        }
        Ok(())
    }
}
