//! `test --watch`. Each run is a `tcrun test` of its own, so a save can simply end it.

use crate::commands::streams::note;
use crate::languages::Source;
use crate::practice;
use crate::task::Task;
use crate::value::folded;
use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{EventKind, RecursiveMode, Watcher};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// An editor's save is several changes. It is over when none has come for so long.
const QUIET: Duration = Duration::from_millis(50);

enum Event {
    Changed(Vec<PathBuf>),
    Signal(i32),
}

/// What a run depends on. All are absolute, with no links among their folders.
struct Watched {
    files: BTreeSet<PathBuf>,
    testdata: Option<PathBuf>,
    id: String,
}

/// It ends only by a signal. `options` are passed on to `tcrun test`.
pub fn watch(task: &Task, file: &Path, options: &[String]) -> Result<ExitCode> {
    let (sender, events) = channel();
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD])?;
    let of_signals = sender.clone();
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| of_signals.send(Event::Signal(signal)))
    });
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if let Some(event) = event.ok().filter(|event| is_a_change(event.kind)) {
            sender.send(Event::Changed(event.paths)).ok();
        }
    })
    .context("cannot watch files")?;

    loop {
        let watched = Watched::of(task, file)?;
        // Folders are watched, and not files, since many editors save by renaming.
        for folder in watched.files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive).context("cannot watch files")?;
        }
        if let Some(testdata) = &watched.testdata {
            watcher.watch(testdata, RecursiveMode::Recursive).context("cannot watch files")?;
        }
        let mut test = Command::new(std::env::current_exe()?);
        let mut run = test.arg("test").args(options).arg("--").arg(file).spawn()?;
        let signal = wait(&events, &watched, &mut run, file);
        end(&mut run)?;
        if let Some(signal) = signal {
            signal_hook::low_level::emulate_default_handler(signal)?;
            return Ok(ExitCode::FAILURE);
        }
        note("");
    }
}

fn is_a_change(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
}

/// Waits until a save is over, or else returns the signal that ends the watch.
fn wait(events: &Receiver<Event>, watched: &Watched, run: &mut Child, file: &Path) -> Option<i32> {
    let mut is_saved = false;
    let mut is_running = true;
    loop {
        let event = if is_saved {
            events.recv_timeout(QUIET)
        } else {
            events.recv().map_err(RecvTimeoutError::from)
        };
        match event.ok()? {
            Event::Changed(paths) => is_saved |= paths.iter().any(|path| watched.has(path)),
            Event::Signal(SIGCHLD) => {
                if is_running && let Ok(Some(status)) = run.try_wait() {
                    is_running = false;
                    status.code().inspect(|_| {
                        note(format_args!("watching {}; Ctrl-C ends it", file.display()))
                    });
                }
            }
            Event::Signal(signal) => return Some(signal),
        }
    }
}

/// A run that is told to end first ends all that it has started.
fn end(run: &mut Child) -> Result<()> {
    if run.try_wait()?.is_none() {
        // SAFETY: takes no pointers, and the child has not been waited for.
        unsafe { libc::kill(run.id() as i32, SIGTERM) };
        run.wait()?;
    }
    Ok(())
}

impl Watched {
    fn of(task: &Task, file: &Path) -> Result<Self> {
        let mut paths = vec![file.to_path_buf()];
        paths.extend(Source::read(file).iter().flat_map(|source| (source.language.parts)(source)));
        if let Some(files) = task.files {
            paths.extend([&files.statements, &files.rules].into_iter().flatten().cloned());
        }
        let mut files = BTreeSet::new();
        for path in paths {
            // The file may be a link, or be away for the moment of a save.
            let folder = std::path::absolute(&path)?.with_file_name("").canonicalize().ok();
            files.extend(folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)));
            files.extend(path.canonicalize());
        }
        let testdata = practice::folder()?.and_then(|folder| folder.testdata().canonicalize().ok());
        Ok(Watched { files, testdata, id: folded(&task.signature.class).collect() })
    }

    fn has(&self, path: &Path) -> bool {
        let within = self.testdata.as_ref().and_then(|testdata| path.strip_prefix(testdata).ok());
        let names = || within.into_iter().flatten().map(|name| name.to_string_lossy());
        let is_its_pair = names().any(|name| folded(&name).eq(self.id.chars()))
            && names().all(|name| !name.starts_with('.'));
        is_its_pair || self.files.contains(path)
    }
}
