//! The command that starts Python, and the variables that it gets.

use crate::languages::build::Build;
use crate::languages::settings::Surroundings;
use crate::languages::toolchain::words_of;
use crate::support::process::Launch;
use anyhow::Result;
use std::path::PathBuf;

pub const NEED: &str = "Python solutions need python3, or an interpreter named in PYTHON";

/// These variables would make a run differ from one on a judge.
const UNSET: [&str; 4] = ["PYTHONSAFEPATH", "PYTHONINSPECT", "PYTHONWARNINGS", "PYTHONSTARTUP"];

/// Returns the interpreter and its options.
pub fn words(build: &Build) -> Result<Vec<String>> {
    if build.settings.surroundings == Surroundings::Stock {
        // A judge has none of the packages that the user has installed.
        return Ok(vec!["python3".into(), "-S".into()]);
    }
    let mut words = words_of("PYTHON", &["python3"])?;
    // A solution runs in a folder of its own, where a relative path would lead nowhere.
    if words[0].contains('/') {
        words[0] = std::path::absolute(&words[0])?.display().to_string();
    }
    if build.settings.is_trusted {
        // `-O` switches assertions off, also among other letters as in `-BO`. `-W` and `-X` take a value.
        let is_plain_flags = |word: &&mut String| {
            word.starts_with('-') && !word.starts_with("--") && !word.contains(['W', 'X'])
        };
        for flags in words.iter_mut().filter(is_plain_flags) {
            flags.retain(|letter| letter != 'O');
        }
        words.retain(|word| word != "-");
    }
    Ok(words)
}

/// Returns the folders of `PYTHONPATH`, as seen from the current folder.
pub fn python_path() -> Vec<PathBuf> {
    let list = std::env::var_os("PYTHONPATH").unwrap_or_default();
    if list.is_empty() {
        return Vec::new();
    }
    // An empty entry means the current folder.
    std::env::split_paths(&list)
        .flat_map(|entry| std::path::absolute(PathBuf::from(".").join(entry)))
        .collect()
}

pub fn launch(build: &Build, words: Vec<String>) -> Launch {
    let mut launch = Launch::new(words).arg("-B").env("PYTHONIOENCODING", Some("utf-8"));
    for name in UNSET {
        launch = launch.env(name, None::<&str>);
    }
    if build.settings.is_trusted {
        launch = launch.with_assertions();
    }
    // A relative entry would otherwise be read from the empty folder in which a solution runs.
    if build.settings.surroundings == Surroundings::Own
        && let Ok(list) = std::env::join_paths(python_path())
        && !list.is_empty()
    {
        launch = launch.env("PYTHONPATH", Some(list));
    }
    launch
}
