//! Shows the judge's progress on one line of stderr, if stderr is a terminal.

use crate::judge::Progress;
use console::Term;

const BAR_WIDTH: u64 = 30;

/// The line of progress. Dropping the bar clears the line.
pub struct ProgressBar {
    terminal: Option<Term>,
}

impl ProgressBar {
    pub fn new() -> Self {
        let is_dumb = std::env::var_os("TERM").is_none_or(|name| name == "dumb");
        let stderr = Term::buffered_stderr();
        let can_redraw = stderr.is_term() && !is_dumb;
        ProgressBar { terminal: if can_redraw { Some(stderr) } else { None } }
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

    /// Replaces the line. It is cut to the terminal's width, since a line that wraps cannot be cleared.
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

/// Prints a line that stays on the screen, such as one of cargo's. Any bar is cleared first.
pub fn show_line(line: &str) {
    ProgressBar::new().draw(String::new);
    crate::commands::streams::note(line);
}

/// Shows a line until the next one replaces it. Nothing is written if stderr is no terminal.
pub fn show_passing_line(line: &str) {
    // Dropping the bar would clear the line at once.
    let bar = std::mem::ManuallyDrop::new(ProgressBar::new());
    bar.draw(|| line.trim().to_lowercase());
}
