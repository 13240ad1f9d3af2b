//! The options that `judge` and `test` share.

use crate::commands::options::{self, BuildOptions};
use crate::judge::{OnFailure, Request};
use crate::task::{HelperArgs, TaskArgs, WantedHelpers};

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
    build: BuildOptions,
    /// The time limit for each case, by the wall clock [default: the problem's own, else 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// The limit on resident memory [default: the problem's own; else 1024 for the tests of cargo-compete and atcoder-tools, and 256 for others]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u32>,
    /// The absolute or relative error that a decimal answer may have [default: the problem's own]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
    /// Ignore letter case when comparing a program's output
    #[arg(long)]
    ignore_case: bool,
    /// A program that judges each answer. It gets the files `input output expected`, and exits 0 for right, and 1 or 2 for wrong
    #[arg(long, value_name = "FILE|COMMAND")]
    checker: Option<String>,
}

impl Judging {
    /// Returns what these options say of the task, for a command that has a use for the `wanted` helpers.
    pub fn args(&self, wanted: WantedHelpers) -> TaskArgs {
        TaskArgs {
            helpers: HelperArgs { checker: self.checker.clone(), ..options::helpers(wanted) },
            seconds: self.time_limit,
            megabytes: self.memory_limit,
            tolerance: self.tolerance,
            ignores_case: self.ignore_case,
            ..TaskArgs::default()
        }
    }

    pub fn request(&self) -> Request {
        Request {
            only: self.only.clone(),
            on_failure: if self.all { OnFailure::GoOn } else { OnFailure::Stop },
            lists_cases: self.all,
            profile: self.build.profile(),
            is_local: self.build.local,
            ..Request::default()
        }
    }
}
