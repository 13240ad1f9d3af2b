//! The user's own generator, which is given a seed and prints a case.

use crate::cases::value::{Case, Role, Value, fingerprint};
use crate::judge::Request;
use crate::judge::helper::{HELPER_LIMITS, Helper};
use crate::library::testfiles::FormatHint;
use crate::support::process::{Stream, cores};
use crate::support::text::{clip, counted, grouped};
use crate::task::{HelperProgram, Task};
use anyhow::{Context, Result, bail};
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::time::Instant;

const STEM: &str = "generated-";
/// Few cases are made at first, so that an early failure shows at once. A batch is then an eighth of those so far.
const MIN_BATCH: u64 = 4;
const MAX_BATCH: u64 = 128;
/// A batch ends early once it has this many bytes.
const BATCH_BYTES: usize = 4 << 20;
/// Repeats are looked for among this many of the first cases.
const MAX_REMEMBERED: u64 = 20_000;

pub struct UsersGenerator<'a> {
    helper: Helper,
    task: &'a Task,
    formats: FormatHint,
    jobs: usize,
    /// The generator gets the `count` seeds after this one.
    seed: u64,
    count: u64,
    /// How many cases the suite has taken.
    pub made: u64,
    distinct: FxHashSet<[u8; 8]>,
    /// When the first case was asked for.
    pub start: Option<Instant>,
}

impl<'a> UsersGenerator<'a> {
    pub fn new(
        program: &HelperProgram,
        task: &'a Task,
        request: &Request,
        seed: u64,
        count: u64,
    ) -> Result<Self> {
        Ok(UsersGenerator {
            helper: Helper::new(program, "generator", &[])?,
            task,
            formats: FormatHint::suggested_by(request.format),
            jobs: request.jobs.unwrap_or_else(cores),
            seed,
            count,
            made: 0,
            distinct: FxHashSet::default(),
            start: None,
        })
    }

    /// Makes the suite's next cases. There are none once all have been made.
    pub fn next_batch(&mut self) -> Result<Vec<Case>> {
        self.start.get_or_insert_with(Instant::now);
        let cases = self.batch_after(self.made, &|| false)?;
        let is_empty =
            |case: &Case| matches!(&case.arguments[..], [Value::Text(text)] if text.length() == 0);
        if self.made == 0 && !cases.is_empty() && cases.iter().all(is_empty) {
            bail!("the generator printed nothing; it has to print one case on stdout");
        }
        for case in &cases {
            self.made += 1;
            if self.made <= MAX_REMEMBERED {
                self.distinct.extend(fingerprint(&case.arguments).first_chunk().copied());
            }
        }
        Ok(cases)
    }

    /// Makes some of the cases that follow the first `made`, in the order of their seeds.
    pub fn batch_after(
        &self,
        made: u64,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Case>> {
        let end = self.count.min(made + (made / 8).clamp(MIN_BATCH, MAX_BATCH));
        let (helper, first_seed) = (&self.helper, self.seed);
        let (next, bytes) = (AtomicU64::new(made), AtomicUsize::new(0));
        let work = || {
            let mut outputs = Vec::new();
            while bytes.load(SeqCst) < BATCH_BYTES {
                let number = next.fetch_add(1, SeqCst) + 1;
                if number > end {
                    break;
                }
                let printed = run(helper, first_seed.wrapping_add(number), is_cancelled);
                // A failure ends the batch too.
                bytes.fetch_add(printed.as_ref().map_or(BATCH_BYTES, Vec::len), SeqCst);
                outputs.push((number, printed));
            }
            outputs
        };
        let mut outputs: Vec<_> = std::thread::scope(|scope| {
            let jobs: Vec<_> =
                (0..self.jobs.min((end - made) as usize)).map(|_| scope.spawn(work)).collect();
            jobs.into_iter().flat_map(|job| job.join().unwrap_or_default()).collect()
        });
        outputs.sort_by_key(|(number, _)| *number);
        let mut cases = Vec::new();
        for (number, printed) in outputs {
            match self.case(first_seed.wrapping_add(number), printed) {
                Ok(case) => cases.push(case),
                // The cases before this one are judged first, and its seed then comes again.
                Err(_) if !cases.is_empty() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(cases)
    }

    /// Makes the case that a report has called so, if that is a name of a generator's case.
    pub fn named(&self, name: &str) -> Result<Option<Case>> {
        let seed = name.strip_prefix(STEM).and_then(|seed| seed.parse().ok());
        seed.map(|seed| self.case(seed, run(&self.helper, seed, &|| false))).transpose()
    }

    /// A case that breaks the constraints could accuse a right solution, so it is an error.
    fn case(&self, seed: u64, printed: Result<Vec<u8>>) -> Result<Case> {
        let case = || {
            let arguments =
                self.task.medium.generated(printed?, &self.task.signature, self.formats)?;
            if let Some(why) = self.task.validity.refusal(&arguments)? {
                bail!("its case breaks a constraint: {why}");
            }
            Ok(Case::unanswered(format!("{STEM}{seed}"), arguments, Role::FromGenerator))
        };
        case().with_context(|| format!("the generator failed on seed {seed}"))
    }

    /// Says so if over a tenth of the cases were repeats.
    pub fn repeats(&self) -> Option<String> {
        let (made, distinct) = (self.made.min(MAX_REMEMBERED), self.distinct.len());
        if 10 * (distinct as u64) >= 9 * made {
            return None;
        }
        let hint = if distinct == 1 { "; its seed is its last argument" } else { "" };
        Some(format!(
            "the generator gave only {} in {} runs{hint}",
            counted(distinct, "distinct case"),
            grouped(made)
        ))
    }
}

fn run(helper: &Helper, seed: u64, is_cancelled: &dyn Fn() -> bool) -> Result<Vec<u8>> {
    helper.run(&seed.to_string(), is_cancelled, |exit, runner| match exit.breach(HELPER_LIMITS) {
        Some((_, reason)) => {
            bail!("{reason}\n{}", clip(helper.log(runner, Stream::Stderr)?.trim(), 300))
        }
        None => Ok(runner.bytes(Stream::Stdout)?),
    })
}
