//! Builds a contest program as today's judges do: by the newest standard, and with no leniency.

use super::compile::CppJob;
use super::compiler::{CPP_17, CppCompiler};
use super::diagnostics;
use super::dialect::Dialect;
use crate::languages::{Build, Compiled, Profile};
use crate::support::note::{Note, Topic};
use anyhow::Result;

/// The newest standard that the compiler has, unless the user's flags choose one.
pub fn first_dialect(compiler: &CppCompiler, build: &Build) -> Result<Dialect> {
    if ["-std=", "--std", "-ansi"].iter().any(|flag| compiler.has_users_flag(flag)) {
        return Ok(Dialect::new(&[]));
    }
    Ok(Dialect::new(&[&compiler.identity(build)?.newest_standard]))
}

pub fn compile(job: &CppJob, build: &mut Build) -> Result<Compiled> {
    let newest = &job.first_dialect;
    let cpp_17 = Dialect::cpp_17();
    let has_fallback = !newest.flags.is_empty() && *newest != cpp_17;
    let warning_flags = warning_flags(job, build);

    // Every typo is also tried as C++17, so that standard needs its precompiled header too. A
    // checked build is too rare to be worth the room.
    let mut usual_dialects = vec![newest.clone()];
    if has_fallback && build.settings.profile == Profile::Optimised {
        usual_dialects.push(cpp_17.clone());
    }

    let output = job.run(build, newest, warning_flags)?;
    if output.is_ok {
        if job.lacks_header(build, newest)? {
            job.precompile_later(build, &usual_dialects)?;
        }
        return Ok(Compiled::Ready(Vec::from_iter(warnings(&output.log, build))));
    }
    if has_fallback && output.has_finished {
        // The errors of this attempt are never shown, so it may stop at the first.
        let older = job.run(build, &cpp_17, &[warning_flags, &["-Wfatal-errors"]].concat())?;
        if older.is_ok {
            job.precompile_later(build, &[newest.clone(), cpp_17])?;
            let note = format!(
                "it builds only as C++17 ({CPP_17}), and not with {}",
                newest.flags.join(" ")
            );
            let mut notes = vec![Topic::Setup.note(note)];
            notes.extend(warnings(&older.log, build));
            return Ok(Compiled::Ready(notes));
        }
    }
    job.precompile_later(build, &usual_dialects)?;
    Ok(Compiled::Failed(diagnostics::errors(&output.log, build)))
}

/// `--debug` asks for more warnings, unless the user's `-Werror` would make a `CE` of them.
fn warning_flags(job: &CppJob, build: &Build) -> &'static [&'static str] {
    let are_errors = job.compiler.users_flags().iter().any(|flag| flag == "-Werror");
    if build.settings.profile == Profile::Debug && !are_errors {
        &["-Wall", "-Wextra"]
    } else {
        &[]
    }
}

fn warnings(log: &str, build: &Build) -> Option<Note> {
    if build.settings.profile == Profile::Debug {
        diagnostics::note_on_all_warnings(log)
    } else {
        diagnostics::note_on_missing_returns(log)
    }
}
