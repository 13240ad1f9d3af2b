//! Takes the place of `unix/` on a system where no solution can be run.

use super::streams::Stdout;
use crate::format::Format;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn prepare() {}

impl Command {
    pub fn run(self, _: Option<Format>, _: &mut Stdout) -> anyhow::Result<ExitCode> {
        match self {}
    }
}
