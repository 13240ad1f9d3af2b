//! What the last release did, this build must do too. RELEASED_TCRUN names that release's binary.

use crate::support::*;
use std::process::Command;

#[track_caller]
fn assert_same(arguments: &[&str], stdin: &str) -> String {
    let released = std::env::var("RELEASED_TCRUN").unwrap();
    let [old, new] = [&released, TCRUN].map(|binary| {
        let outcome = run(Command::new(binary).args(arguments), stdin);
        (outcome.code, outcome.stdout, outcome.stderr)
    });
    assert_eq!(old, new, "{arguments:?} on {stdin:.300}");
    new.1
}

#[test]
#[ignore = "needs the released binary, named in RELEASED_TCRUN"]
fn answers_and_refusals_are_the_released_ones() {
    assert_same(&["list"], "");
    for id in problem_ids() {
        for input in files(&project_path("testdata").join(&id), "in") {
            assert_same(&[], &std::fs::read_to_string(input).unwrap());
        }
        for format in ["--format=topcoder", "--format=plain"] {
            assert_same(&[format], &assert_same(&["gen", &id, "--count=200", format], ""));
            // Each damaged case must get the same answer or the same words.
            let cases = assert_same(&["gen", &id, "--count=2", "--size=small", format], "");
            for at in 0..cases.len() {
                for damage in ["", "9", "Z", "-", ",", "\n"] {
                    assert_same(&[format], &[&cases[..at], damage, &cases[at + 1..]].concat());
                }
            }
        }
    }
}

#[test]
#[ignore = "needs the released binary, named in RELEASED_TCRUN"]
fn layouts_give_the_released_pairs_and_those_still_open() {
    let released = std::env::var("RELEASED_TCRUN").unwrap();
    for (problem, name) in crate::import::TEXT_LAYOUTS {
        let folder = Folder::with(&[]);
        let import = |binary: &str, from: &std::path::Path, out: &str| {
            let mut command = Command::new(binary);
            command.current_dir(project_path("tests/layouts")).args(["import", problem]);
            run(command.arg(from).arg("--out").arg(folder.path(out)), "").ok();
            let names = files(&folder.path(out), "in").into_iter();
            let names: Vec<_> = names.map(|path| path.file_name().unwrap().to_owned()).collect();
            (names, crate::import::joined(&folder.path(out)))
        };
        let old = import(&released, name.as_ref(), "old");
        assert_eq!(import(TCRUN, name.as_ref(), "new"), old, "{name}");
        assert_eq!(import(TCRUN, &folder.path("old"), "reopened"), old, "{name}");
    }
}
