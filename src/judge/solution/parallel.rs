//! Runs cases on several threads, and gives the same results as running them one at a time.

use crate::cases::value::Value;
use crate::judge::Verdict;
use crate::judge::solution::{Program, Reply, Run};
use crate::support::process::{Cancelled, Interrupts};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{RwLock, mpsc};

/// What happens to a case that passes the time limit while others are running.
#[derive(Clone, Copy, PartialEq)]
pub enum OnTimeout {
    /// The case runs again with the machine to itself, since a verdict must not depend on the load.
    RunAlone,
    /// The timeout stands.
    Accept,
}

/// What the worker threads share.
#[derive(Default)]
struct Shared {
    /// The index of the next case that no worker has taken.
    next: AtomicUsize,
    /// Every run holds this lock for reading, except that one which must be alone holds it for writing.
    machine: RwLock<()>,
    /// While this is set, the workers cancel their runs, and then start them again.
    is_paused: AtomicBool,
    /// Once this is set, the workers cancel their runs and end.
    is_done: AtomicBool,
}

impl Program {
    /// Runs the cases, and calls `visit` with each index and run, in order, until it returns `false`.
    pub fn run_each(
        &self,
        cases: &[&[Value]],
        on_timeout: OnTimeout,
        mut visit: impl FnMut(usize, Run) -> Result<bool>,
    ) -> Result<()> {
        let jobs = self.jobs().min(cases.len());
        if jobs <= 1 {
            for (index, case) in cases.iter().enumerate() {
                if !visit(index, self.run(case, &|| false)?)? {
                    break;
                }
            }
            return Ok(());
        }

        let shared = &Shared::default();
        let (sender, finished) = mpsc::channel();
        let mut visit_in_order = || {
            // A run that finishes before its turn waits here.
            let mut waiting = BTreeMap::new();
            for (index, case) in cases.iter().enumerate() {
                let mut run: Run = loop {
                    if let Some(run) = waiting.remove(&index) {
                        break run;
                    }
                    let (other, run) = finished.recv().context("a job has failed")?;
                    waiting.insert(other, run);
                }?;
                let has_timed_out = matches!(run.reply, Reply::Stopped(Verdict::TimeLimit, _));
                if has_timed_out && on_timeout == OnTimeout::RunAlone {
                    run = self.run_alone(case, shared)?;
                }
                if !visit(index, run)? {
                    break;
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            // The workers get all the senders, so that `recv` fails if they all die.
            for sender in std::iter::repeat_n(sender, jobs) {
                scope.spawn(move || self.work(cases, shared, sender));
            }
            let visited = visit_in_order();
            shared.is_done.store(true, SeqCst);
            visited
        })
    }

    /// Takes cases one by one, and sends back each one's index and run.
    fn work(
        &self,
        cases: &[&[Value]],
        shared: &Shared,
        sender: mpsc::Sender<(usize, Result<Run>)>,
    ) {
        loop {
            let index = shared.next.fetch_add(1, SeqCst);
            if index >= cases.len() || shared.is_done.load(SeqCst) {
                return;
            }
            sender.send((index, self.run_beside_others(cases[index], shared))).ok();
        }
    }

    /// Runs a case. If it is cancelled to make way for a run that must be alone, it starts again.
    fn run_beside_others(&self, case: &[Value], shared: &Shared) -> Result<Run> {
        let is_over = || shared.is_done.load(SeqCst) || Interrupts::are_pending();
        loop {
            let _turn = shared.machine.read();
            match self.run(case, &|| is_over() || shared.is_paused.load(SeqCst)) {
                Err(error) if error.is::<Cancelled>() && !is_over() => (),
                run => return run,
            }
        }
    }

    fn run_alone(&self, case: &[Value], shared: &Shared) -> Result<Run> {
        shared.is_paused.store(true, SeqCst);
        let _turn = shared.machine.write();
        shared.is_paused.store(false, SeqCst);
        self.run(case, &|| false)
    }
}
