//! Runs someone's solution on cases, under limits, and explains its first failure.

mod checker;
mod drivers;
mod family;
mod program;
mod report;
mod shrink;
mod suite;
mod supervisor;
mod workspace;

pub use program::Solution;
pub use report::Report;
pub use suite::Suite;
pub use supervisor::{is_supervisor, supervise};

use crate::format::Format;
use crate::layouts::Test;
use crate::problems::{Problem, Tier};
use crate::value::{Case, Signature, Value};
use anyhow::{Context, Result, anyhow};
use program::{Program, Reply};
use std::time::{Duration, Instant};
use workspace::Workspace;

const SHRINKING_TIME: Duration = Duration::from_secs(4);
/// Each thread maps a stack of this size at once, and the system refuses a huge one.
const MOST_STACK_BYTES: u64 = 1 << 30;

/// What a process may use, or what it did use.
#[derive(Clone, Copy)]
pub struct Resources {
    pub time: Duration,
    pub memory_bytes: u64,
}

/// What a solution is held to.
pub struct Rules<'a> {
    pub signature: &'a Signature,
    /// Where there is one, it checks answers and says which shrunken cases are valid.
    pub problem: Option<&'a Problem>,
    /// The user's own checker, which outranks the problem's.
    pub checker: Option<Vec<String>>,
    pub tolerance: f64,
    pub format: Format,
    pub limits: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

/// How a solution failed one case.
pub struct Failure {
    pub case: Case,
    verdict: Verdict,
    /// The answer, as text, if there was one.
    received: Option<String>,
    reason: String,
    stderr_tail: String,
}

pub enum Outcome {
    Accepted { slowest: Duration, slowest_name: String, peak_bytes: u64 },
    CompileError { log: String },
    Failed { number: u64, name: String, shrunk: bool, failure: Failure },
}

/// What the judge is about to do.
pub enum Progress {
    Compiling,
    Running { passed: u64 },
    Shrinking,
}

pub fn judge(
    rules: &Rules,
    solution: &Solution,
    suite: Suite,
    progress: impl Fn(Progress),
) -> Result<Outcome> {
    for Test { origin, case, .. } in suite.given() {
        rules.vet(solution, case).with_context(|| origin.clone())?;
    }
    let workspace = Workspace::new()?;
    progress(Progress::Compiling);
    let program = match Program::build(solution, rules, &workspace)? {
        Ok(program) => program,
        Err(log) => return Ok(Outcome::CompileError { log }),
    };
    let trial = Trial { rules, program, workspace: &workspace };

    let (mut slowest, mut peak_bytes) = ((Duration::ZERO, String::new()), 0);
    for (passed, (name, case)) in (0..).zip(suite.cases()) {
        progress(Progress::Running { passed });
        match trial.run(case)? {
            Ok(usage) => {
                slowest = slowest.max((usage.time, name));
                peak_bytes = peak_bytes.max(usage.memory_bytes);
            }
            Err(failure) => {
                progress(Progress::Shrinking);
                let smaller = trial.shrink(&failure)?;
                let (shrunk, failure) = (smaller.is_some(), smaller.unwrap_or(failure));
                return Ok(Outcome::Failed { number: passed + 1, name, shrunk, failure });
            }
        }
    }
    Ok(Outcome::Accepted { slowest: slowest.0, slowest_name: slowest.1, peak_bytes })
}

impl Rules<'_> {
    /// Refuses a user's case that no solution could pass.
    fn vet(&self, solution: &Solution, case: &Case) -> Result<()> {
        self.format.arguments(&case.arguments)?;
        self.format.answer(&case.answer)?;
        if solution.is_class() {
            drivers::ensure_fits(&self.driver_signature(), case)?;
        }
        if let (Some(problem), None) = (self.problem, &self.checker) {
            let verdict =
                problem.accept(case.arguments.clone(), Tier::Accepted)?.check(&case.answer);
            verdict.map_err(|reason| anyhow!("the case's own answer is wrong: {reason}"))?;
        }
        Ok(())
    }

    fn driver_signature(&self) -> Signature {
        self.problem.map_or_else(|| self.signature.clone(), |problem| (problem.contest_signature)())
    }
}

struct Trial<'a> {
    rules: &'a Rules<'a>,
    program: Program,
    workspace: &'a Workspace,
}

impl Trial<'_> {
    /// What a pass used of the limits, or the failure.
    fn run(&self, case: Case) -> Result<Result<Resources, Failure>> {
        let (rules, workspace) = (self.rules, self.workspace);
        let (reply, usage) = self.program.run(&case.arguments, rules, workspace)?;
        let stderr_tail = self.program.relabel(&workspace.stderr_tail()?);
        let (verdict, received, reason) = match reply {
            Reply::Answer(answer) => match checker::check(rules, &case, &answer, workspace)? {
                Ok(()) => return Ok(Ok(usage)),
                Err(reason) => {
                    let text = rules.format.answer(&answer).unwrap_or_else(|_| answer.to_string());
                    (Verdict::WrongAnswer, Some(text), reason)
                }
            },
            Reply::Unreadable { text, reason } => (Verdict::WrongAnswer, Some(text), reason),
            Reply::Stopped(verdict, reason) => (verdict, None, reason),
        };
        Ok(Err(Failure { case, verdict, received, reason, stderr_tail }))
    }

    /// The same verdict on a smaller case within the contest limits, if one is found in time.
    fn shrink(&self, failure: &Failure) -> Result<Option<Failure>> {
        let Some(problem) = self.rules.problem else { return Ok(None) };
        let in_contest =
            |arguments: &[Value]| problem.accept(arguments.to_vec(), Tier::Contest).ok();
        if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            || in_contest(&failure.case.arguments).is_none()
        {
            return Ok(None);
        }
        let mut smallest = None;
        let deadline = Instant::now() + SHRINKING_TIME;
        shrink::shrink(failure.case.arguments.clone(), deadline, |arguments| {
            let Some(instance) = in_contest(arguments) else { return Ok(false) };
            let case = Case { arguments: arguments.to_vec(), answer: instance.solve() };
            let same = self.run(case)?.err().filter(|other| other.verdict == failure.verdict);
            Ok(same.map(|same| smallest = Some(same)).is_some())
        })?;
        Ok(smallest)
    }
}
