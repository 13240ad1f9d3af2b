//! The command that starts Python.

use crate::languages::build::Build;
use crate::languages::settings::Surroundings;
use crate::languages::toolchain::words_of;
use crate::support::process::Launch;
use anyhow::Result;

pub const NEED: &str = "Python solutions need python3, or an interpreter named in PYTHON";

pub fn command(build: &Build) -> Result<Vec<String>> {
    match build.settings.surroundings {
        // A judge has none of the packages that the user has installed.
        Surroundings::Stock => Ok(vec!["python3".into(), "-S".into()]),
        _ => words_of("PYTHON", &["python3"]),
    }
}

pub fn interpreter(words: Vec<String>) -> Launch {
    let unset = ["PYTHONSAFEPATH", "PYTHONINSPECT", "PYTHONWARNINGS", "PYTHONSTARTUP"];
    let launch = Launch::new(words).arg("-B").env("PYTHONIOENCODING", Some("utf-8"));
    unset.into_iter().fold(launch, |launch, name| launch.env(name, None::<&str>))
}
