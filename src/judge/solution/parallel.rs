//! Runs cases side by side, with the results of running them one at a time.

use crate::cases::value::Value;
use crate::judge::Verdict;
use crate::judge::solution::{Program, Reply, Run};
use crate::support::process::{Cancelled, Interrupts};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{RwLock, mpsc};

#[derive(Clone, Copy, PartialEq)]
pub enum OnTimeout {
    /// A verdict must not depend on what else was running.
    RunAlone,
    Accept,
}

#[derive(Default)]
struct Shared {
    next: AtomicUsize,
    /// Held for reading by each run, and for writing by one that must be alone.
    machine: RwLock<()>,
    /// Both make the runs at hand give up: to be tried again, or for good.
    is_paused: AtomicBool,
    is_done: AtomicBool,
}

impl Program {
    /// Gives `visit` each case's index and run, in order, while it says to go on.
    pub fn run_each(
        &self,
        cases: &[&[Value]],
        on_timeout: OnTimeout,
        mut visit: impl FnMut(usize, Run) -> Result<bool>,
    ) -> Result<()> {
        let jobs = self.jobs().min(cases.len());
        let shared = &Shared::default();
        let (sender, finished) = mpsc::channel();
        let mut visit_all = || {
            let mut early = BTreeMap::new();
            for (index, case) in cases.iter().enumerate() {
                let run = if jobs == 1 {
                    self.run(case, &|| false)?
                } else {
                    while !early.contains_key(&index) {
                        let (other, run) = finished.recv().context("a job has failed")?;
                        early.insert(other, run);
                    }
                    match early.remove(&index).context("a job has failed")? {
                        Ok(Run { reply: Reply::Stopped(Verdict::TimeLimit, _), .. })
                            if on_timeout == OnTimeout::RunAlone =>
                        {
                            self.run_alone(case, shared)?
                        }
                        run => run?,
                    }
                };
                if !visit(index, run)? {
                    break;
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, if jobs == 1 { 0 } else { jobs }) {
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| shared.next.fetch_add(1, SeqCst));
                    for index in indices
                        .take_while(|&index| index < cases.len() && !shared.is_done.load(SeqCst))
                    {
                        sender.send((index, self.run_beside_others(cases[index], shared))).ok();
                    }
                });
            }
            let visited = visit_all();
            shared.is_done.store(true, SeqCst);
            visited
        })
    }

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
