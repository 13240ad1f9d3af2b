//! The judge's progress, as one line on stderr if that is a terminal.

use crate::judge::Progress;
use console::Term;

const BAR_WIDTH: u64 = 30;

/// Clears itself when it is dropped.
pub struct ProgressBar {
    terminal: Option<Term>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_none_or(|name| name == "dumb");
        let terminal =
            Some(Term::buffered_stderr()).filter(|terminal| terminal.is_term() && !is_dumb);
        ProgressBar { terminal }
    }

    pub fn show(&self, progress: Progress) {
        self.draw(|| match progress {
            Progress::Compiling => "compiling".into(),
            Progress::Shrinking => "shrinking".into(),
            Progress::Running { done, count } => {
                let bar = "█".repeat((BAR_WIDTH * done / count.max(1)) as usize);
                format!("running {bar:░<0$} {done}/{count}", BAR_WIDTH as usize)
            }
        });
    }

    fn draw(&self, line: impl FnOnce() -> String) {
        let Some(terminal) = &self.terminal else { return };
        let line = line();
        let line = console::truncate_str(&line, terminal.size().1.saturating_sub(1).into(), "");
        terminal
            .clear_line()
            .and_then(|()| terminal.write_str(&line))
            .and_then(|()| terminal.flush())
            .ok();
    }
}

/// Calls `work` with a way to show its progress, and clears the line afterwards.
pub fn with_bar<T>(work: impl FnOnce(&dyn Fn(Progress)) -> T) -> T {
    let bar = ProgressBar::new();
    work(&|progress| bar.show(progress))
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.draw(String::new);
    }
}

/// A line that stays, such as one of cargo's. A bar that is there makes way for it.
pub fn show_line(line: &str) {
    ProgressBar::new().draw(String::new);
    crate::commands::streams::note(line);
}

/// A line that the next takes the place of. A pipe gets none.
pub fn show_passing_line(line: &str) {
    let bar = std::mem::ManuallyDrop::new(ProgressBar::new());
    bar.draw(|| line.trim().to_lowercase());
}
