//! A rules file: the user's `checkData` and `checkAnswer`, each built once and called many times.

use crate::cases::value::{Case, Param, Scalar, Signature, Type, Value};
use crate::judge::solution::{Program, Reply, Run, excerpt, last_lines};
use crate::judge::{Built, Solution, Verdict};
use crate::languages::{Settings, Shape, Source, Stub};
use crate::support::process::Resources;
use crate::support::text::clip;
use crate::task::{CheckAnswer, CheckData, RuleMethods, Task, quoted};
use anyhow::{Result, anyhow, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const LIMITS: Resources = Resources { time: Duration::from_secs(5), memory_bytes: 1 << 30 };

/// These messages come from tcrun's drivers, and not from an exception in the user's method.
const NO_STRING: [&str; 3] =
    ["expected an answer of type", "the answer is null", "the file has no class"];

/// The methods that a rules file has.
#[derive(Default)]
pub struct RulesFile {
    pub check_data: Option<Solution>,
    pub check_answer: Option<Solution>,
}

/// Makes the signatures of `checkData` and `checkAnswer` from that of the problem's own method.
fn signatures(own: &Signature) -> [Signature; 2] {
    let method = |name: &str| Signature {
        method: name.into(),
        returns: Scalar::String.single(),
        ..own.clone()
    };
    let mut check_answer = method("checkAnswer");
    let answers = ["received", "expected"].map(|name| Param {
        name: name.into(),
        ty: own.returns,
        bounds: None,
    });
    check_answer.params.extend(answers);
    [method("checkData"), check_answer]
}

/// Makes both methods for a starter. They refuse everything until they are written.
pub fn stubs(task: &Task) -> [Stub; 2] {
    let [check_data, check_answer] = signatures(&task.contest_signature);
    let stub = |signature: Signature, comments| {
        let answer = Value::String(format!("{} is not written yet", signature.method));
        Stub { signature, answer, comments }
    };
    let mut of_data = vec!["Returns \"\" if the case is valid, and else why not. Delete it if tcrun reads every constraint.".to_string()];
    of_data.extend(
        task.validity
            .constraints
            .unread()
            .map(|(text, _)| format!("Not read: {}", clip(text, 2000))),
    );
    let of_answer = [
        "Returns \"\" if `received` is right, and else why not. Delete it if only one answer is right.",
        "`expected` is a right answer, or is `received` itself where none is known.",
    ];
    [stub(check_data, of_data), stub(check_answer, of_answer.map(String::from).into())]
}

impl RulesFile {
    pub fn read(path: &Path, signature: &Signature) -> Result<Self> {
        let source = Arc::new(Source::read(path)?);
        for method in signatures(signature) {
            ensure_not_misnamed(&source, &method)?;
        }
        let [check_data, check_answer] = signatures(signature).map(|signature| {
            let has_it = (source.language().has_method)(&source, &signature);
            has_it.then(|| Solution::of(source.clone(), signature, Shape::Method))
        });
        ensure!(
            check_data.is_some() || check_answer.is_some(),
            "{}: has neither checkData nor checkAnswer; `tcrun new PROBLEM FILE --rules` writes both",
            path.display()
        );
        Ok(RulesFile { check_data, check_answer })
    }
}

/// Reads a rules file for a task. Nothing is built until it is needed.
pub fn read(path: &Path, signature: &Signature) -> Result<RuleMethods> {
    let RulesFile { check_data, check_answer } = RulesFile::read(path, signature)?;
    Ok(RuleMethods {
        check_data: check_data.map(|solution| Box::new(RuleMethod::new(solution)) as _),
        check_answer: check_answer.map(|solution| Box::new(RuleMethod::new(solution)) as _),
    })
}

/// Builds both of a task's methods side by side.
pub fn prepare(task: &Task) -> Result<()> {
    let check_data = task.validity.check_data.as_deref();
    let Some(check_answer) = task.answers.check_answer() else {
        return check_data.map_or(Ok(()), CheckData::prepare);
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(|| check_answer.prepare());
        check_data.map_or(Ok(()), CheckData::prepare)?;
        other.join().map_err(|_| anyhow!("a job has failed"))?
    })
}

/// A method whose name is nearly right would be passed over, and check nothing.
fn ensure_not_misnamed(source: &Source, signature: &Signature) -> Result<()> {
    let has = |name: &str| {
        (source.language().has_method)(
            source,
            &Signature { method: name.into(), ..signature.clone() },
        )
    };
    let wanted = &signature.method;
    let is_near = |word: &&str| {
        strsim::osa_distance(&word.replace('_', "").to_lowercase(), &wanted.to_lowercase()) <= 1
    };
    let words = source.text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let near: BTreeSet<_> = words.filter(is_near).collect();
    match near.into_iter().find(|word| has(word)) {
        Some(word) if !has(wanted) => {
            bail!("{}: `{word}` has to be named `{wanted}`", source.path.display())
        }
        _ => Ok(()),
    }
}

/// Refuses rules that refuse a given case or its answer, since those rules are wrong.
pub fn ensure_accept(task: &Task, given: &[Case]) -> Result<()> {
    for Case { origin, arguments, answer, .. } in given {
        if task.validity.check_data.is_some()
            && task.validity.meets_constraints(arguments)
            && let Some(why) = task.validity.refusal_by_rules(arguments)?
        {
            bail!("{origin}: checkData refuses this given case: {why}\ninput{}", quoted(arguments));
        }
        if let Some(method) = task.answers.check_answer()
            && let Some(answer) = answer
            && let Some(why) = method.refusal(arguments, answer, answer)?
        {
            bail!(
                "{origin}: checkAnswer refuses this case's own answer: {why}\ninput{}",
                quoted(arguments)
            );
        }
    }
    Ok(())
}

struct RuleMethod {
    solution: Solution,
    program: OnceLock<Box<Program>>,
    /// The first thing that the method printed, with its case.
    printed: OnceLock<String>,
}

impl RuleMethod {
    fn new(solution: Solution) -> Self {
        RuleMethod { solution, program: OnceLock::new(), printed: OnceLock::new() }
    }

    fn program(&self) -> Result<&Program> {
        if let Some(program) = self.program.get() {
            return Ok(program);
        }
        let solution = &self.solution;
        match solution.build(Settings {
            limits: LIMITS,
            is_trusted: true,
            ..Settings::default()
        })? {
            Built::Program(program) => Ok(self.program.get_or_init(|| program)),
            Built::Error(log) => bail!(
                "the rules, {}, do not compile as `{}`{}",
                solution.name,
                solution.signature,
                excerpt(solution, &log, 0)
            ),
        }
    }

    fn call(&self, values: &[Value]) -> Result<Run> {
        let solution = &self.solution;
        solution.ensure_takes(values, None)?;
        let run = self.program()?.run(values, &|| false)?;
        let printed = format!("{}{}", run.stdout, run.stderr);
        if !printed.trim().is_empty() && !matches!(run.reply, Reply::Stopped(..)) {
            let case: Vec<_> = values.iter().map(Value::brief).collect();
            let method = &solution.signature.method;
            self.printed.get_or_init(|| {
                format!("{method} printed `{}` on {}", clip(printed.trim(), 200), case.join(", "))
            });
        }
        Ok(run)
    }

    fn refusal_in(&self, run: Run, values: &[Value]) -> Result<Option<String>> {
        let solution = &self.solution;
        match run.reply {
            Reply::Answer(reason) => {
                Ok(Some(clip(reason.text(), 300)).filter(|reason| !reason.is_empty()))
            }
            Reply::Unreadable { text, .. } => Ok(Some(clip(text.trim(), 300))),
            Reply::Stopped(_, reason) => {
                solution.ensure_toolchain_works(self.program()?.settings)?;
                bail!(
                    "{} in {} failed: {reason}\ninput{}{}",
                    solution.signature.method,
                    solution.name,
                    quoted(values),
                    last_lines(solution, &run.stderr)
                )
            }
        }
    }
}

impl CheckData for RuleMethod {
    fn prepare(&self) -> Result<()> {
        self.program().map(drop)
    }

    fn refusal(&self, arguments: &[Value]) -> Result<Option<String>> {
        self.refusal_in(self.call(arguments)?, arguments)
    }

    fn note(&self) -> Option<String> {
        self.printed.get().cloned()
    }
}

impl CheckAnswer for RuleMethod {
    fn prepare(&self) -> Result<()> {
        self.program().map(drop)
    }

    fn answer_type(&self) -> Type {
        let params = &self.solution.signature.params;
        params[params.len() - 1].ty
    }

    /// As in the arena, an answer that makes it throw is wrong.
    fn refusal(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: &Value,
    ) -> Result<Option<String>> {
        let values = [arguments, &[received.clone(), expected.clone()]].concat();
        let run = self.call(&values)?;
        if let Reply::Stopped(Verdict::RuntimeError, reason) = &run.reply
            && !NO_STRING.iter().any(|sign| run.stderr.contains(sign))
        {
            let lines: Vec<_> = run.stderr.lines().map(|line| clip(line.trim(), 200)).collect();
            let telling = lines.iter().rfind(|line| {
                ["Error", "Exception", "what()", "panicked"].iter().any(|sign| line.contains(sign))
            });
            return Ok(Some(format!(
                "checkAnswer failed on this answer: {}",
                telling.or(lines.last()).unwrap_or(reason)
            )));
        }
        self.refusal_in(run, &values)
    }

    fn note(&self) -> Option<String> {
        self.printed.get().cloned()
    }
}
