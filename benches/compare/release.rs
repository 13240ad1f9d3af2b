//! Whole jobs, beside another build of tcrun.

use crate::ms;
use crate::timing::{Bench, TCRUN, best_in_turns};
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::process::Command;

const STATEMENT: &str = "Class: Twice\nMethod: f\nParameters: int\nReturns: int\n";
const SOLUTIONS: [(&str, &str, &str); 3] = [
    (
        "C++ with `<bits/stdc++.h>`",
        "a.cpp",
        "#include <bits/stdc++.h>\nstruct Twice { int f(int n) { return 2 * n; } };\n//",
    ),
    ("Java", "a.java", "class Twice { int f(int n) { return 2 * n; } }\n//"),
    ("Python", "a.py", "class Twice:\n    def f(self, n):\n        return 2 * n\n#"),
];

/// `checkout` holds another commit, with its release binary built.
pub fn compare(bench: &Bench, checkout: &Path) -> Result<()> {
    let checkout = checkout.canonicalize()?;
    let other = checkout.join("target/release/tcrun");
    let row = |work: &str, (ours, theirs): (f64, f64)| {
        println!("| {work} | {} | {} | {:.2}× its speed |", ms(ours), ms(theirs), theirs / ours);
    };

    let examples = (0..100).map(|n| format!("{n})\n{n}\nReturns: {}\n", 2 * n));
    fs::write(bench.path("twice"), STATEMENT.to_string() + &examples.collect::<String>())?;
    bench.load("")?;
    for (language, name, source) in SOLUTIONS {
        let judge = |binary: &Path| {
            // Each run follows an edit, so no build can be kept whole.
            fs::write(bench.path(name), format!("{source} {:?}\n", std::time::Instant::now()))?;
            let mut command = Command::new(binary);
            command.current_dir(bench.path("")).env("XDG_CACHE_HOME", bench.path("cache"));
            bench.once(command.args(["judge", "twice", name]))
        };
        let first = judge(TCRUN.as_ref())?;
        let is_draft =
            |entry: fs::DirEntry| entry.path().extension().is_some_and(|end| end == "draft");
        while fs::read_dir(bench.path("cache/tcrun"))
            .is_ok_and(|entries| entries.flatten().any(is_draft))
        {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        let times = best_in_turns(3, || judge(TCRUN.as_ref()), || judge(&other))?;
        row(&format!("Judging 100 tiny cases after an edit, {language}"), times);
        if name.ends_with("cpp") {
            row("The same, before the header is cached", (first, times.1));
        }
    }

    fs::create_dir(bench.path("pairs"))?;
    for number in 0..1000 {
        fs::write(bench.path(&format!("pairs/{number}.in")), "BisquareSums 1 5\n")?;
        fs::write(bench.path(&format!("pairs/{number}.out")), "4\n")?;
    }
    let script = |root: &Path, binary: &Path| {
        bench.once(
            Command::new(root.join("run_tests.sh")).env("TCRUN", binary).arg(bench.path("pairs")),
        )
    };
    let ours = || script(env!("CARGO_MANIFEST_DIR").as_ref(), TCRUN.as_ref());
    row("`run_tests.sh` on 1,000 cases", best_in_turns(3, ours, || script(&checkout, &other))?);

    for (work, input) in [
        ("A million WordleColors cases", crate::Inputs::new().wordle_stream(1_000_000)),
        ("BisquareSums near 10^12", "BisquareSums 999999999000 1000000000000".into()),
    ] {
        bench.load(&input)?;
        let solve = |binary: &Path| bench.once(&mut Command::new(binary));
        row(work, best_in_turns(3, || solve(TCRUN.as_ref()), || solve(&other))?);
    }
    for family in
        crate::inputs::FAMILIES.iter().filter(|family| !family.name.starts_with("Bisquare"))
    {
        bench.load(&(family.case)(&mut crate::Inputs::new(), family.limit))?;
        let solve = |binary: &Path| bench.once(&mut Command::new(binary));
        row(family.name, best_in_turns(5, || solve(TCRUN.as_ref()), || solve(&other))?);
    }
    Ok(())
}
