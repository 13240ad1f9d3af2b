//! What `bundle` prints.

#[cfg(unix)]
mod classes;
#[cfg(unix)]
mod cpp;
#[cfg(unix)]
mod cpp_classes;
#[cfg(unix)]
mod java;
mod our_solvers;
#[cfg(unix)]
mod python;
#[cfg(unix)]
mod python_imports;
#[cfg(unix)]
mod rust;
#[cfg(unix)]
mod text_programs;
#[cfg(unix)]
mod trial;

#[cfg(unix)]
use crate::support::*;

/// What the bundle of that file prints, alone in a folder and under that name.
#[cfg(unix)]
fn pasted(folder: &Folder, file: &str, name: &str, commands: &str) -> String {
    let bundle = folder.tcrun(&format!("bundle {file}")).ok();
    let judge = Folder::with(&[(name, &bundle)]);
    let outcome = judge.shell(commands, "21");
    assert_eq!(outcome.code, Some(0), "{}\n{bundle}", outcome.stderr);
    outcome.stdout
}

/// Asserts that tcrun succeeds and says `note` on stderr. Returns all of stderr.
#[cfg(unix)]
#[track_caller]
fn assert_noted(folder: &Folder, arguments: &str, note: &str) -> String {
    let outcome = folder.tcrun(arguments);
    assert_eq!(outcome.code, Some(0), "{outcome:#?}");
    assert!(outcome.stderr.contains(note), "no {note:?} in {outcome:#?}");
    outcome.stderr
}
