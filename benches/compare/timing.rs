//! Runs programs on one loaded input.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;

pub const TCRUN: &str = env!("CARGO_BIN_EXE_tcrun");

/// Returns the best time of each side. The sides take turns, so that both meet the same noise.
pub fn best_in_turns(
    turns: u32,
    mut one: impl FnMut() -> Result<f64>,
    mut other: impl FnMut() -> Result<f64>,
) -> Result<(f64, f64)> {
    (0..turns).try_fold((f64::INFINITY, f64::INFINITY), |best, _| {
        Ok((best.0.min(one()?), best.1.min(other()?)))
    })
}

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Bench(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn load(&self, input: &str) -> Result<()> {
        Ok(fs::write(self.path("case.in"), input)?)
    }

    /// Seconds from spawn to exit.
    pub fn once(&self, command: &mut Command) -> Result<f64> {
        command.stdin(File::open(self.path("case.in"))?).stdout(Stdio::null());
        let start = Instant::now();
        ensure!(command.status()?.success(), "{command:?} failed");
        Ok(start.elapsed().as_secs_f64())
    }

    /// Our best time in at least five runs and one second.
    pub fn best(&self) -> Result<f64> {
        let mut times = Vec::new();
        while times.len() < 5 || times.iter().sum::<f64>() < 1.0 {
            times.push(self.once(&mut Command::new(TCRUN))?);
        }
        Ok(times.into_iter().fold(f64::INFINITY, f64::min))
    }

    /// The solve time that a baseline reports. Its answer must be right.
    pub fn solve_time(&self, command: &str) -> Result<f64> {
        let log = self.answer(Command::new("sh").args(["-c", command]))?;
        let mut check = Command::new(TCRUN);
        let check =
            check.arg("check").args([self.path("case.in"), self.path("case.out")]).output()?;
        ensure!(check.status.success(), "`{command}`: {}", String::from_utf8_lossy(&check.stderr));
        let seconds = log.lines().last().and_then(|line| line.parse().ok());
        seconds.with_context(|| format!("`{command}` printed no time: {log}"))
    }

    /// Our peak resident size, as `tcrun judge` measures it.
    pub fn peak_memory(&self) -> Result<String> {
        self.answer(&mut Command::new(TCRUN))?;
        let input = fs::read_to_string(self.path("case.in"))?;
        let id = input.split_whitespace().next().context("no ID")?;
        let mut judge = Command::new(TCRUN);
        judge.args(["judge", id, "--format=topcoder", "--time-limit=60", "--memory-limit=512"]);
        judge.arg("--cases").arg(self.path("case.in")).args(["--", TCRUN, "solve", id]);
        let report = String::from_utf8(judge.output()?.stdout)?;
        let (_, memory) = report.rsplit_once("peak memory ").with_context(|| report.clone())?;
        Ok(memory.trim().to_string())
    }

    /// Leaves the answer in `case.out`, and returns stderr.
    fn answer(&self, command: &mut Command) -> Result<String> {
        command.stdin(File::open(self.path("case.in"))?);
        let output = command.stdout(File::create(self.path("case.out"))?).output()?;
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        ensure!(output.status.success(), "{command:?} failed: {log}");
        Ok(log)
    }
}
