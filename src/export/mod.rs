//! A task as a problem package for Kattis and DOMjudge, in the legacy version of their format.

mod statement;

use crate::format::Format;
use crate::judge::Trial;
use crate::task::Task;
use crate::text::counted;
use crate::value::{Scalar, TOLERANCE, Test, Value};
use anyhow::{Context, Result, anyhow, ensure};
use rustc_hash::FxHashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const INPUT_VALIDATOR: &str = r#"#!/bin/sh
# Needs tcrun, on the PATH or named in TCRUN.
cd "$(dirname "$0")" || exit 1
"${TCRUN:-tcrun}" validate definition.txt --strict --format plain $OPTIONS && exit 42
[ $? -le 2 ] && exit 43
exit 1
"#;
const BUILD_CHECKER: &str =
    "#!/bin/sh\ncd \"$(dirname \"$0\")\" && exec rustc -O --edition 2021 -o run check.rs\n";

#[derive(Default)]
pub struct Package {
    /// Each path, and its text. One that starts with `#!/bin/sh` is made executable.
    files: Vec<(String, String)>,
    pub notes: Vec<String>,
    pub samples: usize,
    pub secrets: usize,
}

/// The folder that a task's package gets, which must not exist yet.
pub fn destination(task: &Task, out: &Path) -> Result<PathBuf> {
    let name = task.signature.class.to_ascii_lowercase().replace('_', "");
    let folder = out.join(if name.is_empty() { "problem" } else { &name });
    ensure!(
        folder.symlink_metadata().is_err(),
        "{} already exists, and nothing is overwritten",
        folder.display()
    );
    Ok(folder)
}

impl Package {
    /// `submission` is the extension and the text of a right program.
    pub fn new(
        task: &Task,
        trials: Vec<Trial>,
        (extension, submission): (&str, String),
    ) -> Result<Self> {
        let (mut package, samples) = (Package::default(), task.samples()?);
        let has_spaces = package.add_cases(task, &samples, trials)?;
        package.add("problem.yaml", config(task, has_spaces));
        package.add(".timelimit", format!("{}\n", task.seconds));
        package.add("problem.txt", statement::text(task, &samples)?);
        package.add("problem_statement/problem.en.tex", statement::latex(task));
        package.add(&format!("submissions/accepted/Main.{extension}"), submission);

        package
            .add("input_validators/validate/definition.txt", statement::definition(task, &samples));
        let mut options = "";
        if task.is_in_english {
            let read = task.constraints.bullets.iter().filter(|bullet| bullet.reading.is_ok());
            package.add(
                "input_validators/validate/constraints.txt",
                read.map(|bullet| format!("- {}\n", bullet.text)).collect(),
            );
            options = "--constraints constraints.txt";
        }
        package.add(
            "input_validators/validate/run",
            INPUT_VALIDATOR.replace(" $OPTIONS", format!(" {options}").trim_end()),
        );
        package.add(
            "input_validators/validate/build",
            "#!/bin/sh\n# `run` is ready as it stands.\n".into(),
        );
        let unread = task.constraints.unread().count();
        if unread > 0 {
            package.notes.push(format!(
                "the input validator does not check {} that tcrun cannot read",
                counted(unread, "constraint")
            ));
        }
        if let Some(checker) = task.checker_program() {
            package.add("output_validators/check/check.rs", checker);
            package.add("output_validators/check/build", BUILD_CHECKER.into());
        }
        Ok(package)
    }

    fn add(&mut self, path: &str, text: String) {
        self.files.push((path.to_string(), text));
    }

    /// Says whether any answer holds spaces that count.
    fn add_cases(&mut self, task: &Task, samples: &[Test], trials: Vec<Trial>) -> Result<bool> {
        let (mut inputs, mut has_spaces) = (FxHashSet::default(), false);
        let mut add = |package: &mut Self, stem: String, arguments: &[Value], answer: &Value| {
            let (input, output) =
                (Format::Plain.arguments(arguments)?, Format::Plain.answer(answer)?);
            let is_new = inputs.insert(input.clone());
            if is_new {
                has_spaces |=
                    matches!(answer, Value::String(line) if line.contains(char::is_whitespace));
                package.add(&format!("data/{stem}.in"), input);
                package.add(&format!("data/{stem}.ans"), output);
            }
            anyhow::Ok(usize::from(is_new))
        };
        for Test { origin, case, .. } in samples {
            task.validate(&case.arguments)
                .map_err(|broken| anyhow!("{origin}: a sample breaks a constraint: {broken}"))?;
            let stem = format!("sample/{:02}", self.samples + 1);
            self.samples += add(self, stem, &case.arguments, &case.answer)
                .with_context(|| format!("{origin}: a sample cannot be left out"))?;
        }
        let (count, mut unanswered, mut invalid, mut uncarried) = (trials.len(), 0, 0, 0);
        let width = count.to_string().len();
        for Trial { name, arguments, answer } in trials {
            let name =
                name.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
            let stem = format!("secret/{:0width$}-{}", self.secrets + 1, name.collect::<String>());
            match answer {
                None => unanswered += 1,
                Some(_) if !task.keeps_constraints(&arguments) => invalid += 1,
                Some(answer) => {
                    match add(self, stem.trim_end_matches('-').into(), &arguments, &answer) {
                        Ok(added) => self.secrets += added,
                        Err(_) => uncarried += 1,
                    }
                }
            }
        }
        ensure!(
            2 * uncarried <= count,
            "the plain format cannot carry {uncarried} of the {count} cases: they hold empty strings or spaces"
        );
        ensure!(
            self.secrets > 0,
            "there is no case but the samples; name more with --cases, or give --constraints to generate them by"
        );
        let reasons = [
            (unanswered, "the reference cannot finish"),
            (invalid, "the contest limits rule out"),
            (uncarried, "the plain format cannot carry"),
        ];
        for (count, reason) in reasons.into_iter().filter(|(count, _)| *count > 0) {
            self.notes.push(format!("left out {} that {reason}", counted(count, "case")));
        }
        Ok(has_spaces)
    }

    /// The folder appears whole, or not at all.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let write = || {
            let parent = folder.with_file_name("");
            fs::create_dir_all(&parent)?;
            let scratch =
                tempfile::Builder::new().prefix(".tcrun-").tempdir_in(parent.join("."))?;
            let draft = scratch.path().join("package");
            for (path, text) in &self.files {
                let path = draft.join(path);
                fs::create_dir_all(path.with_file_name(""))?;
                fs::write(&path, text)?;
                if text.starts_with("#!/bin/sh") {
                    fs::set_permissions(&path, fs::Permissions::from_mode(0o755))?;
                }
            }
            // This fails if anything but an empty folder has come to be there.
            fs::rename(draft, folder)
        };
        write().with_context(|| format!("cannot write {}", folder.display()))
    }
}

/// A JSON string is a YAML one too.
fn config(task: &Task, has_spaces: bool) -> String {
    let signature = &task.contest_signature;
    let uuid = uuid::Uuid::new_v5(
        &uuid::Uuid::NAMESPACE_OID,
        format!("tcrun {} {signature}", signature.class).as_bytes(),
    );
    let validation = match signature.returns.scalar {
        _ if task.checker_program().is_some() => "validation: custom".to_string(),
        Scalar::Double => format!("validator_flags: case_sensitive float_tolerance {TOLERANCE:e}"),
        _ if has_spaces => "validator_flags: case_sensitive space_change_sensitive".to_string(),
        _ => "validator_flags: case_sensitive".to_string(),
    };
    let name = serde_json::Value::from(&signature.class[..]);
    format!(
        "name: {name}\nuuid: {uuid}\nsource: TopCoder\nlimits:\n  memory: {}\n{validation}\n",
        task.megabytes as u64
    )
}
