//! What a release did, this build must do too. The hashes are of what the releases print.

use crate::import::{TEXT_LAYOUTS, joined};
use crate::support::*;

/// Adds the exit code and the answers to `record`, and returns those. The words of an error may change.
fn note(arguments: &str, stdin: &str, record: &mut String) -> String {
    let Outcome { code, stdout, .. } = tcrun(arguments, stdin);
    *record += &format!("{code:?}\n{stdout}\n");
    stdout
}

/// Each problem, with the hash of its answers and refusals, and that of its bundle.
const PROBLEMS: &[(&str, u64, u64)] = &[
    ("WordleColors", 0xd92faffbb6223838, 0x7b9b992c7c7d1ae5),
    ("GoThereExactly", 0x511dd744d4ecb809, 0xc8ed738b350c1073),
    ("MatchingPatterns", 0xba3e72df19b03e63, 0xfd9ad822952082e6),
    ("ItsWhomYouKnow", 0x6e8944e1d3f6c14e, 0xd826823550b36f92),
    ("WordleBack", 0xc1226910fbe6ffa8, 0x85c6fae1a447d9f6),
    ("BisquareSums", 0x5a049edfad56049a, 0x59cdc3c948130ccc),
    ("ScrabFortune", 0x4171e38e672ff351, 0xc57cca926f5b5f8d),
    ("MinePut", 0x0c5ecc168ffa43ae, 0xa8685f36edc8fe13),
];

#[test]
#[ignore = "slow"]
fn answers_and_refusals_are_the_released_ones() {
    for (id, wanted, _) in PROBLEMS {
        let mut record = String::new();
        for format in ["--format=topcoder", "--format=plain"] {
            let cases = note(&format!("gen {id} --count=200 {format}"), "", &mut record);
            note(format, &cases, &mut record);
            // Each damaged case must get the same answer, or the same exit code.
            let cases = note(&format!("gen {id} --count=2 --size=small {format}"), "", &mut record);
            for at in 0..cases.len() {
                for damage in ["", "9", "Z", "-", ",", "\n"] {
                    note(format, &[&cases[..at], damage, &cases[at + 1..]].concat(), &mut record);
                }
            }
        }
        assert_eq!(hash(&record), *wanted, "{id}");
    }
}

#[test]
fn bundles_are_the_released_ones() {
    for (id, _, wanted) in PROBLEMS {
        assert_eq!(hash(&tcrun(&format!("bundle {id}"), "").ok()), *wanted, "{id}");
    }
}

#[test]
fn layouts_give_the_released_pairs_and_those_still_open() {
    let mut record = String::new();
    for (problem, name) in TEXT_LAYOUTS {
        let folder = Folder::with(&[]);
        let import = |from: &std::path::Path, out: &str| {
            let mut command = folder.command(&format!("import {problem}"));
            command.current_dir(project_path("tests/layouts"));
            run(command.arg(from).arg("--out").arg(folder.path(out)), "").ok();
            let names = files(&folder.path(out), "in").into_iter();
            let names: Vec<_> = names.map(|path| path.file_name().unwrap().to_owned()).collect();
            format!("{names:?}\n{:?}\n", joined(&folder.path(out)))
        };
        let pairs = import(name.as_ref(), "first");
        assert_eq!(import(&folder.path("first"), "reopened"), pairs, "{name}");
        record += &pairs;
    }
    assert_eq!(hash(&record), 0x0012d5691d55e84b);
}
