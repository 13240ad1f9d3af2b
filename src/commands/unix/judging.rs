//! The options that `judge` and `test` share.

use crate::commands::options::Debug;
use crate::judge::{OnFailure, Request};

#[derive(clap::Args)]
pub struct Judging {
    /// Run again at every save
    #[arg(long)]
    pub watch: bool,
    /// Go on after a failure, and list each case's verdict and time
    #[arg(long)]
    pub all: bool,
    /// Run only the case of that name, and show all that it prints; repeatable
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    #[command(flatten)]
    pub debug: Debug,
    /// Wall clock for each case [default: the statement's or the tests', else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak resident size [default: the statement's or the tests', else 256]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// For doubles, absolute or relative [default: the problem's, else 1e-9, or 0 for a text problem]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// For a text problem: compare without letter case
    #[arg(long)]
    ignore_case: bool,
    /// A source or a command. Called with `input output expected`, it exits 0 for right, and 1 or 2 for wrong
    #[arg(long, value_name = "FILE|COMMAND")]
    pub checker: Option<String>,
}

impl Judging {
    pub fn request(&self) -> Request {
        Request {
            only: self.only.clone(),
            on_failure: if self.all { OnFailure::GoOn } else { OnFailure::Stop },
            lists_cases: self.all,
            profile: self.debug.profile(),
            seconds: self.time_limit,
            megabytes: self.memory_limit,
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            checker: self.checker.clone(),
            ..Request::default()
        }
    }

    /// Those that change a verdict, as they would be typed.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.time_limit.map(|seconds| format!("--time-limit={seconds}")));
        words.extend(self.memory_limit.map(|megabytes| format!("--memory-limit={megabytes}")));
        words.extend(self.tolerance.map(|tolerance| format!("--tolerance={tolerance:e}")));
        words.extend(self.ignore_case.then(|| "--ignore-case".into()));
        words.extend(self.checker.iter().map(|checker| format!("--checker={checker}")));
        words
    }
}
