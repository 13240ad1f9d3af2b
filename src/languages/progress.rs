//! Says what a long build is doing, in whatever way the command has chosen.

use std::sync::RwLock;

static SHOW: RwLock<fn(&str)> = RwLock::new(|_| ());

/// Chooses how progress is shown. `show` gets each line, such as "Compiling proconio v0.5.0".
pub fn show_progress_with(show: fn(&str)) {
    if let Ok(mut chosen) = SHOW.write() {
        *chosen = show;
    }
}

pub fn show_progress(line: &str) {
    if let Ok(show) = SHOW.read() {
        show(line);
    }
}
