//! `solve`, with the user's own solution.

use super::options;
use super::streams::{Conversation, Stdout, note, prompt};
use crate::format::{Format, Reader};
use crate::judge::{Compiled, Reply, Solution, Terms, Verdict};
use crate::process::Interrupts;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

pub fn run(
    problem: &Path,
    file: &Path,
    format: Option<Format>,
    out: &mut Stdout,
) -> Result<ExitCode> {
    let task = options::task(problem, None)?;
    let solution = Solution::file(file, &task, format)?;
    let _interrupts = Interrupts::defer();
    let explain = |log: &str, verdict: Verdict, reason: &str| {
        note(format_args!(
            "{}{reason}",
            solution.hint(log).map(|hint| format!("{hint}\n")).unwrap_or_default() + verdict.code()
        ));
    };
    let program =
        match solution.build(Terms { keeps_all_output: true, ..Terms::of(&task, None, None)? })? {
            Compiled::Program(program) => program,
            Compiled::Error(log) => {
                note(log.trim_end());
                explain(&log, Verdict::CompileError, ": the solution does not compile");
                return Ok(ExitCode::FAILURE);
            }
        };
    options::notes(program.executable.note.as_slice());
    prompt(format_args!("the arguments of {}", task.signature));

    let (format, conversation) = (format.unwrap_or_default(), Conversation::new(out));
    let (mut reader, mut number, mut has_failed) =
        (Reader::streaming(&conversation, format), 0, false);
    let code = conversation.answer_each(|answers| {
        let case = task.next_case(&mut reader);
        if case.is_err() {
            reader.recover();
        }
        if Interrupts::are_pending() {
            return Ok(false);
        }
        number += 1;
        let Some(arguments) = case? else {
            ensure!(
                number > 1,
                "the input holds no case; expected the arguments of {}",
                task.signature
            );
            return Ok(false);
        };
        solution.ensure_takes(&arguments, None)?;
        conversation.flush()?;
        let run = program.run(&arguments, &|| false)?;
        write!(std::io::stderr(), "{}{}", run.stdout, run.stderr).ok();
        let (verdict, reason) = match run.reply {
            Reply::Answer(answer) => {
                return format.write_answer(&mut answers.borrow_mut(), &answer).map(|()| true);
            }
            Reply::Unreadable { reason, .. } => (Verdict::WrongAnswer, reason),
            Reply::Stopped(verdict, reason) => (verdict, reason),
        };
        write!(std::io::stderr(), "{}", program.executable.warnings).ok();
        explain(&run.stderr, verdict, &format!(" on case {number}: {reason}"));
        has_failed = true;
        Ok(conversation.is_forgiving)
    })?;
    Ok(if has_failed { ExitCode::FAILURE } else { code })
}
