//! Whole jobs, against their floors and against another build of tcrun.

use crate::ms;
use crate::timing::{Bench, TCRUN, best_in_turns};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const PAGE: &str = include_str!("../../docs/BestPair.html");
pub const CPP: &str = "#include <bits/stdc++.h>\nstruct BestPair { long long product(std::vector<int> a) { \
    std::sort(a.begin(), a.end()); return std::max(1LL * a[0] * a[1], 1LL * a.back() * a.end()[-2]); } };\n";
const BRUTE: &str = "class BestPair:\n  def product(self, a):\n    WAIT\n    \
    return max(x * y for i, x in enumerate(a) for y in a[:i])\n";
/// The solutions in the other languages, which need only pass the two examples.
pub const OTHERS: [(&str, &str, &str); 3] = [
    ("Rust", "a.rs", "fn product(a: &[i32]) -> i64 { (a[0] * a[a.len() - 1]).into() }"),
    (
        "Java",
        "a.java",
        "class BestPair { long product(int[] a) { return a[0] * a[a.length - 1]; } }",
    ),
    (
        "C#",
        "a.cs",
        "class BestPair { public long product(int[] a) { return a[0] * a[a.Length - 1]; } }",
    ),
];

pub struct Jobs<'a> {
    pub bench: &'a Bench,
}

pub fn speed_row(work: &str, (ours, theirs): (f64, f64)) {
    println!("| {work} | {} | {} | {:.2}× its speed |", ms(ours), ms(theirs), theirs / ours);
}

pub fn time_row(work: &str, (ours, theirs): (f64, f64)) {
    println!("| {work} | {} | {} | {:.2}× its time |", ms(ours), ms(theirs), ours / theirs);
}

impl<'a> Jobs<'a> {
    pub fn new(bench: &'a Bench) -> Result<Self> {
        let jobs = Jobs { bench };
        bench.load("")?;
        jobs.write("page.html", PAGE)?;
        jobs.write("brute.py", &BRUTE.replace("WAIT", ""))?;
        jobs.write("slow.py", &BRUTE.replace("WAIT", "while len(a) > 12: pass"))?;
        Ok(jobs)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.bench.path(name);
        fs::create_dir_all(path.with_file_name(""))?;
        Ok(fs::write(path, text)?)
    }

    pub fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.bench.path("")).args(arguments.split_whitespace());
        command
            .env("XDG_CACHE_HOME", self.bench.path("cache"))
            .env("TCRUN", TCRUN)
            .env_remove("TCRUN_PATH");
        command
    }

    pub fn time(&self, program: impl AsRef<Path>, arguments: &str) -> Result<f64> {
        self.bench.once(&mut self.command(program, arguments))
    }

    pub fn after_an_edit(&self, program: impl AsRef<Path>, arguments: &str) -> Result<f64> {
        self.write("a.cpp", &format!("{CPP}// {:?}\n", Instant::now()))?;
        self.time(program, arguments)
    }

    /// Runs once, and waits for the header that this precompiles.
    pub fn warm_up(&self, binary: &Path, options: &str) -> Result<()> {
        self.after_an_edit(
            binary,
            &format!("judge page.html a.cpp --reference brute.py {options}"),
        )?;
        self.wait_for_headers()
    }

    /// Waits until tcrun has made the precompiled headers that it has begun in the background.
    pub fn wait_for_headers(&self) -> Result<()> {
        let is_draft =
            |entry: fs::DirEntry| entry.path().extension().is_some_and(|end| end == "draft");
        while fs::read_dir(self.bench.path("cache/tcrun"))?.flatten().any(is_draft) {
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    pub fn pairs(&self, folder: &str, count: usize, input: &str, output: &str) -> Result<()> {
        for number in 0..count {
            self.write(&format!("{folder}/{number}.in"), input)?;
            self.write(&format!("{folder}/{number}.out"), output)?;
        }
        Ok(())
    }

    pub fn against_floors(&self, oj: Option<&Path>) -> Result<()> {
        self.warm_up(TCRUN.as_ref(), "")?;
        let judge = || self.after_an_edit(TCRUN, "judge page.html a.cpp --reference brute.py");
        let compile = || self.after_an_edit("g++", "-std=gnu++17 -O2 -c a.cpp");
        time_row(
            "Judging 502 cases after an edit, against `g++ -O2 -c` alone",
            best_in_turns(5, judge, compile)?,
        );
        self.write("stdc++/bits/stdc++.h", "#include_next <bits/stdc++.h>\n")?;
        self.time("g++", "-std=gnu++17 -O2 -w -I stdc++ stdc++/bits/stdc++.h")?;
        let compile = || self.after_an_edit("g++", "-std=gnu++17 -O2 -I stdc++ -shared a.cpp");
        time_row(
            "The same, against `g++` with the header precompiled",
            best_in_turns(5, judge, compile)?,
        );

        if let Some(oj) = oj {
            self.write(
                "main.cpp",
                &String::from_utf8(self.command(TCRUN, "bundle page.html a.cpp").output()?.stdout)?,
            )?;
            self.time("g++", "-O2 main.cpp -o main")?;
            self.pairs("test", 100, "2 3 4\n", "12\n")?;
            let ours = || self.time(TCRUN, "judge page.html --cases test -- ./main");
            speed_row(
                "A built program on 100 cases, against `oj test`",
                best_in_turns(3, ours, || self.time(oj, "test -c ./main"))?,
            );
        }
        self.library()?;
        self.rules()?;
        self.trees()
    }

    fn library(&self) -> Result<()> {
        self.write("mine/BestPair.html", PAGE)?;
        self.write("mine/BestPair.cpp", CPP)?;
        self.pairs("theirs", 100, "BestPair {3, 4}\n", "12\n")?;
        self.pairs("ours", 100, "BisquareSums 1 5\n", "4\n")?;
        let story = "<p>A sentence that makes the page as long as a real one.</p>\n".repeat(150);
        for (folder, count) in [("pages", 2_122), ("more", 21_220)] {
            for number in 0..count {
                let page = PAGE
                    .replace("BestPair", &format!("Pair{number}"))
                    .replace("<p>", &format!("{story}<p>"));
                self.write(&format!("{folder}/{number}.html"), &page)?;
            }
        }
        // A file that has just been written is read again each time.
        std::thread::sleep(Duration::from_secs(4));

        let within = |library: &str, program: &Path, arguments: &str| {
            self.bench.once(self.command(program, arguments).env("TCRUN_PATH", library))
        };
        let script = script(env!("CARGO_MANIFEST_DIR").as_ref());
        let times = best_in_turns(
            3,
            || within("mine", &script, "theirs"),
            || within("mine", &script, "ours"),
        )?;
        time_row("`run_tests.sh` on 100 cases of a C++ solution, against 100 of ours", times);
        let tcrun = |library, arguments| within(library, TCRUN.as_ref(), arguments);
        let times =
            best_in_turns(3, || tcrun("pages", "show Pair7"), || tcrun("pages", "list sentence"))?;
        time_row("Finding one ID among 2,122 pages, against reading them all", times);
        time_row(
            "`list` on 21,220 pages, against 2,122",
            best_in_turns(3, || tcrun("more", "list"), || tcrun("pages", "list"))?,
        );

        self.time(TCRUN, "init practice --library more")?;
        let row = |number| format!("2026-01-31T18:05:00Z,Pair{number},AC,rs,200.00\n");
        let rows: String = (0..10_000).map(row).collect();
        self.write("practice/progress.csv", &format!("time,id,event,language,score\n{rows}"))?;
        let filtered = || {
            let mut list = self.command(TCRUN, "list --unsolved pair");
            self.bench.once(list.current_dir(self.bench.path("practice")))
        };
        time_row(
            "The same with filters and 10,000 rows of progress, against a bare `list`",
            best_in_turns(3, filtered, || tcrun("more", "list"))?,
        );
        Ok(())
    }

    fn rules(&self) -> Result<()> {
        const CALLS: usize = 10_000;
        self.write(
            "rules.py",
            "class BestPair:\n  def checkData(self, a): return '' if sum(a) else 'zero'\n",
        )?;
        self.bench.load(&"{3, 1, 4}\n".repeat(CALLS))?;
        let seconds = self.time(TCRUN, "validate page.html --rules rules.py")?;
        println!(
            "| 10,000 calls of a Python `checkData` | {} | | {:.0} a second |",
            ms(seconds),
            CALLS as f64 / seconds
        );
        self.bench.load("")
    }

    fn trees(&self) -> Result<()> {
        for vertices in [10_000, 100_000] {
            let statement = format!(
                "Class: Tree\nMethod: f\nParameters: int, int[], int[]\nReturns: int\nMethod signature: int f(int n, int[] a, int[] b)\n\
                 Constraints\n- n will be between 2 and {vertices}.\n- a and b will each contain exactly n-1 elements.\n\
                 - Each element of a and b will be between 1 and n.\n- The edges will form a tree.\n"
            );
            self.write(&format!("tree{vertices}"), &statement)?;
        }
        let generate = |name: &str| self.time(TCRUN, &format!("gen {name} --size max --count 5"));
        time_row(
            "Five trees of 100,000 vertices, against 10,000",
            best_in_turns(3, || generate("tree100000"), || generate("tree10000"))?,
        );
        Ok(())
    }

    /// `checkout` holds another commit, with its release binary built.
    pub fn against_release(&self, checkout: &Path) -> Result<()> {
        let other = binary_of(checkout)?;
        let both = |turns, run: &dyn Fn(&Path) -> Result<f64>| {
            best_in_turns(turns, || run(TCRUN.as_ref()), || run(&other))
        };
        self.warm_up(&other, "")?;
        speed_row(
            "Judging after an edit, with a reference that passes the time limit",
            both(3, &|binary| {
                self.after_an_edit(binary, "judge page.html a.cpp --reference slow.py")
            })?,
        );
        for (language, name, source) in [("C++", "a.cpp", CPP)].into_iter().chain(OTHERS) {
            self.write(name, source)?;
            speed_row(
                &format!("Judging unchanged {language} on the examples"),
                both(4, &|binary| self.time(binary, &format!("judge page.html {name}")))?,
            );
        }
        self.pairs("thousand", 1000, "BisquareSums 1 5\n", "4\n")?;
        let ours = || self.time(script(env!("CARGO_MANIFEST_DIR").as_ref()), "thousand");
        let theirs =
            || self.bench.once(self.command(script(checkout), "thousand").env("TCRUN", &other));
        speed_row("`run_tests.sh` on 1,000 cases", best_in_turns(3, ours, theirs)?);

        let solve = |binary: &Path| self.bench.once(&mut Command::new(binary));
        self.bench.load(&crate::Inputs::new().wordle_stream(1))?;
        speed_row("One tiny case", both(1000, &solve)?);
        self.bench.load(&crate::Inputs::new().wordle_stream(1_000_000))?;
        speed_row("A million WordleColors cases", both(5, &solve)?);
        for family in crate::inputs::FAMILIES {
            self.bench.load(&(family.case)(&mut crate::Inputs::new(), family.limit))?;
            speed_row(family.name, both(5, &solve)?);
        }
        Ok(())
    }
}

pub fn script(checkout: &Path) -> PathBuf {
    checkout.join("run_tests.sh")
}

pub fn binary_of(checkout: &Path) -> Result<PathBuf> {
    let binary = checkout.canonicalize()?.join("target/release/tcrun");
    ensure!(binary.is_file(), "{} is not built", binary.display());
    Ok(binary)
}
