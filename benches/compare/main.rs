//! Times the release binary beside its baselines. docs/performance.md has the method.

mod cases;
mod contest;
mod inputs;
mod jobs;
mod own;
mod round;
mod search;
mod timing;

use anyhow::{Result, ensure};
use clap::Parser;
use inputs::Inputs;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use timing::{Bench, TCRUN, best_in_turns};

#[derive(Parser)]
struct Options {
    /// The editorials' Java. Like --cp-sat, it reads a case on stdin, and prints the
    /// answer on stdout and its solve time in seconds on stderr
    #[arg(long, value_name = "COMMAND")]
    editorial: Option<String>,
    /// MinePut on CP-SAT
    #[arg(long, value_name = "COMMAND")]
    cp_sat: Option<String>,
    /// A folder of MinePut .in files to add
    #[arg(long, value_name = "DIR")]
    boards: Option<PathBuf>,
    /// A checkout of another commit, with its release binary built
    #[arg(long, value_name = "DIR")]
    against: Option<PathBuf>,
    /// The `oj` of online-judge-tools
    #[arg(long, value_name = "FILE")]
    oj: Option<PathBuf>,
    /// A checkout of atcoder/ac-library
    #[arg(long, value_name = "DIR")]
    atcoder: Option<PathBuf>,
    /// Run only this part; repeatable
    #[arg(long)]
    part: Vec<Part>,
    /// Only look for a slow MinePut board for this long, and print it
    #[arg(long, value_name = "SECONDS")]
    search: Option<u64>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, PartialEq, clap::ValueEnum)]
enum Part {
    Floors,
    Own,
    Contest,
    Round,
    Cases,
    Release,
    Solvers,
    Limits,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let bench = Bench::new()?;
    if let Some(seconds) = options.search {
        return search::slowest_board(&bench, seconds);
    }
    println!("| Work | tcrun | Baseline | Ratio |\n|---|--:|--:|--:|");
    let has = |part| options.part.is_empty() || options.part.contains(&part);
    let jobs = jobs::Jobs::new(&bench)?;
    let release = options.against.as_deref().map(jobs::binary_of).transpose()?;
    if has(Part::Cases) {
        jobs.cases(release.as_deref())?;
    }
    if has(Part::Floors) {
        overheads(&bench)?;
        jobs.against_floors(options.oj.as_deref())?;
    }
    if has(Part::Own) {
        jobs.own_programs(options.oj.as_deref())?;
    }
    if has(Part::Contest) {
        jobs.contest(options.oj.as_deref(), release.as_deref())?;
    }
    if has(Part::Round) {
        jobs.round(options.atcoder.as_deref())?;
    }
    if let Some(checkout) = options.against.as_ref().filter(|_| has(Part::Release)) {
        jobs.against_release(&checkout.canonicalize()?)?;
    }
    if has(Part::Solvers) {
        editorials(&bench, options.editorial.as_deref())?;
        boards(&bench, &options)?;
    }
    if has(Part::Limits) {
        scaling(&bench)?;
    }
    Ok(())
}

fn overheads(bench: &Bench) -> Result<()> {
    let source = bench.path("empty.rs");
    let empty = bench.path("empty");
    let program =
        r#"fn main() { println!("{}", std::io::read_to_string(std::io::stdin()).unwrap().len()) }"#;
    fs::write(&source, program)?;
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "-Cstrip=symbols", "-o"]).args([&empty, &source]);
    ensure!(rustc.status()?.success(), "rustc failed");

    let mut wc = Command::new("wc");
    wc.arg("-w").env("LC_ALL", "C");
    for (work, input, mut baseline, runs) in [
        (
            "One tiny case, against an empty Rust program",
            Inputs::new().wordle_stream(1),
            Command::new(empty),
            1000,
        ),
        (
            "A million WordleColors cases, against `wc -w`",
            Inputs::new().wordle_stream(1_000_000),
            wc,
            15,
        ),
    ] {
        bench.load(&input)?;
        let ours = || bench.once(&mut Command::new(TCRUN));
        let (ours, theirs) = best_in_turns(runs, ours, || bench.once(&mut baseline))?;
        println!("| {work} | {} | {} | {:.2}× its time |", ms(ours), ms(theirs), ours / theirs);
    }
    Ok(())
}

fn editorials(bench: &Bench, java: Option<&str>) -> Result<()> {
    for (work, input) in [
        (
            "ItsWhomYouKnow, N = C = 10^6, P = 10^9",
            "ItsWhomYouKnow 1000000 1000000 1000000000 {} {} 47",
        ),
        ("ItsWhomYouKnow, N = 10^6, C = P = 1,000", "ItsWhomYouKnow 1000000 1000 1000 {} {} 47"),
        ("BisquareSums, 1 to 10^8", "BisquareSums 1 100000000"),
        ("WordleBack, 1,000 letters", &Inputs::new().wordle_back(1000)),
    ] {
        race(bench, work, input, java)?;
    }
    Ok(())
}

fn boards(bench: &Bench, options: &Options) -> Result<()> {
    let mut boards = Inputs::new().long_boards();
    if let Some(folder) = &options.boards {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "in") {
                let name = path.file_stem().unwrap_or_default().display().to_string();
                boards.push((name, fs::read_to_string(&path)?));
            }
        }
    }
    boards.sort();

    let mut typical = Vec::new();
    for (name, board) in boards {
        let ratio = race(bench, &format!("MinePut, {name}"), &board, options.cp_sat.as_deref())?;
        typical.extend(ratio.filter(|_| name.starts_with("game-") || name.starts_with("random-")));
    }
    if !typical.is_empty() {
        let mean =
            (typical.iter().map(|ratio| ratio.ln()).sum::<f64>() / typical.len() as f64).exp();
        println!("| MinePut, geometric mean of game and random | | | {mean:.1}× faster |");
    }
    // This board has no baseline, since CP-SAT does not finish it in minutes.
    bench.load(include_str!("slowest-board.in"))?;
    println!("| MinePut, the slowest board known | {} | | |", ms(bench.best()?));
    Ok(())
}

/// Prints a row. Returns how many times faster we are, if there is a baseline.
fn race(bench: &Bench, work: &str, input: &str, baseline: Option<&str>) -> Result<Option<f64>> {
    bench.load(input)?;
    let Some(baseline) = baseline else {
        println!("| {work} | {} | not given | |", ms(bench.best()?));
        return Ok(None);
    };
    let (ours, theirs) = best_in_turns(3, || bench.best(), || bench.solve_time(baseline))?;
    let (ratio, word) =
        if ours <= theirs { (theirs / ours, "faster") } else { (ours / theirs, "slower") };
    println!("| {work} | {} | {} | {ratio:.1}× {word} |", ms(ours), ms(theirs));
    Ok(Some(theirs / ours))
}

fn scaling(bench: &Bench) -> Result<()> {
    println!("\n| Work | A tenth | The limit | Growth | Stated cost grows | Peak memory |");
    println!("|---|--:|--:|--:|--:|--:|");
    for inputs::Family { name, limit, cost, case } in inputs::FAMILIES {
        let [small, large] = [limit / 10, *limit].map(|size| case(&mut Inputs::new(), size));
        let time = |input| bench.load(input).and_then(|()| bench.best());
        let (tenth, whole) = best_in_turns(3, || time(&small), || time(&large))?;
        let stated = cost(*limit as f64) / cost(*limit as f64 / 10.0);
        let growth = whole / tenth;
        let memory = bench.peak_memory()?;
        println!(
            "| {name} | {} | {} | {growth:.1}× | {stated:.1}× | {memory} |",
            ms(tenth),
            ms(whole)
        );
    }
    Ok(())
}

fn ms(seconds: f64) -> String {
    format!("{:.*} ms", if seconds < 0.01 { 2 } else { 0 }, seconds * 1e3)
}
