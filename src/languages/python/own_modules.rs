//! Asks `finder.py` which modules a source imports, and words what it has found for the user.

use super::interpreter::{self, NEED};
use super::templates::bytes;
use crate::languages::build::{Build, Gap};
use crate::support::text::clip;
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

/// The report of `finder.py`.
#[derive(Deserialize)]
pub struct FoundModules {
    /// The file of each of the user's modules, or the folder of a package with no `__init__.py`.
    pub own: BTreeMap<String, PathBuf>,
    /// The packages that are installed for the interpreter, which are left to the judge.
    installed: Vec<String>,
    /// The imports of modules that are nowhere.
    missing: Vec<Mention>,
    /// The same, where the failure is caught.
    missing_but_guarded: Vec<Mention>,
    /// The imports of the user's files that are only made where a failure is caught.
    optional: Vec<Mention>,
    /// The imports whose name is computed.
    computed: Vec<Mention>,
    /// The same where no module may be needed, as in a function of a library that is never called.
    computed_later: Vec<Mention>,
    /// The changes to `sys.path` that could not be evaluated.
    unknown_folders: Vec<Mention>,
    /// The changes to `sys.path` that may or may not run, and that choose between two modules.
    ambiguous: Vec<Mention>,
    /// The imports that may or may not run, and that find another file than a later import does.
    ambiguous_imports: Vec<Mention>,
    /// The data files that are opened.
    opened: Vec<Mention>,
    /// The calls that go to a module's files without an import, such as `runpy.run_path`.
    loaders: Vec<Mention>,
    /// The statements that fail, never end or take another branch without the user's files.
    home_only: Vec<Mention>,
    /// The syntax errors in the user's modules.
    unreadable: Vec<Mention>,
}

/// A line of the user's code, and the module or file that it names.
#[derive(Deserialize)]
struct Mention {
    file: PathBuf,
    line: usize,
    name: String,
}

/// Finds the modules without running any of them. Returns `None` if the source has a syntax error.
pub fn find(build: &Build) -> Result<Option<FoundModules>> {
    let source = &build.source;
    let report = build.path("finder/report.json");
    build.write("finder/search_path.py", include_str!("search_path.py"))?;
    build.write("finder/locations.py", include_str!("locations.py"))?;
    let finder = interpreter::launch(build, interpreter::words(build)?)
        .env("PYTHONPATH", None::<&str>)
        .args(["-W", "ignore"])
        .arg(build.write("finder/finder.py", include_str!("finder.py"))?)
        .arg(&report)
        .arg(build.write("finder/copy", bytes(source))?)
        .arg(std::path::absolute(&source.path)?)
        .arg(if build.is_program() { "__main__" } else { "tcrun_solution" })
        .args(interpreter::python_path());
    let output = build.run(&finder, NEED)?;
    if !output.is_ok {
        let reason = clip(output.log.lines().last().unwrap_or("it ended the process"), 200);
        bail!("Python could not list what {} imports: {reason}", source.path.display());
    }
    Ok(serde_json::from_slice(&std::fs::read(report)?)?)
}

impl FoundModules {
    /// Refuses a source whose bundle could lack a module, or hold the wrong one.
    pub fn ensure_complete(&self) -> Result<()> {
        if let Some(import) = self.computed.first() {
            bail!("{import}: a bundle cannot tell which module this means; write its name out");
        }
        if let (Some(change), Some(import)) = (self.unknown_folders.first(), self.missing.first()) {
            bail!(
                "{change}: a bundle cannot tell which folder this means, and finds no `{}` without it; \
                 write the folder out, or put it in PYTHONPATH",
                import.name
            );
        }
        if let Some(change) = self.ambiguous.first() {
            bail!(
                "{change}: a bundle cannot tell whether this line runs, and there is more than one `{}`; \
                 change `sys.path` without a condition",
                change.name
            );
        }
        if let Some(import) = self.ambiguous_imports.first() {
            bail!(
                "{import}: a bundle cannot tell whether this import runs, and a later one finds another `{}`; \
                 change `sys.path` before both",
                import.name
            );
        }
        for file in self.own.values().filter(|file| !file.is_dir()) {
            if file.extension().is_none_or(|extension| extension != "py") {
                bail!("{} is compiled code, which a bundle cannot hold", shown(file));
            }
            if !file.is_file() {
                bail!("{} lies in an archive, which a bundle cannot read; unpack it", shown(file));
            }
        }
        Ok(())
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if !self.installed.is_empty() {
            let names = self.installed.join(", ");
            notes.push(format!("the judge has to have {names}, which a bundle does not hold"));
        }
        for import in first_of_each_name(&self.optional) {
            let file = shown(import.name.as_ref());
            notes.push(format!("{import}: {file} is put in, though the source can do without it"));
        }
        for import in first_of_each_name(&self.missing_but_guarded) {
            notes.push(format!("{import}: `{}` cannot be found, and is left out", import.name));
        }
        for import in &self.computed_later {
            notes.push(format!("{import}: a bundle cannot tell which module this would import"));
        }
        if !self.own.is_empty() || !self.missing_but_guarded.is_empty() {
            for change in &self.unknown_folders {
                notes.push(format!(
                    "{change}: a bundle cannot tell which folder this means, so no module is taken from it"
                ));
            }
        }
        for error in &self.unreadable {
            notes.push(format!(
                "{error}: this is a syntax error, so the file's imports are not followed"
            ));
        }
        notes
    }

    pub fn gaps(&self) -> Vec<Gap> {
        let modules = first_of_each_name(&self.missing).map(|import| Gap {
            name: Some(import.name.clone()),
            text: format!(
                "{import}: `{}` cannot be found from the current folder, so the bundle lacks it",
                import.name
            ),
        });
        let files = first_of_each_name(&self.opened).map(|call| Gap {
            name: Some(call.name.clone()),
            text: format!("{call} opens {}, which a bundle does not hold", clip(&call.name, 100)),
        });
        let tests = self.home_only.iter().map(|statement| Gap {
            name: None,
            text: format!(
                "{statement} depends on your folders or environment, so it may act otherwise on a judge; \
                 a bundle needs only the import"
            ),
        });
        let loaders = self.loaders.iter().map(|call| Gap {
            name: None,
            text: format!("{call}: `{}` looks for files, which a bundle does not hold", call.name),
        });
        tests.chain(loaders).chain(modules).chain(files).collect()
    }
}

fn first_of_each_name(mentions: &[Mention]) -> impl Iterator<Item = &Mention> {
    let mut seen = BTreeSet::new();
    mentions.iter().filter(move |mention| seen.insert(&mention.name))
}

/// Spells a path from the current folder, if it lies under that.
fn shown(file: &Path) -> String {
    let folder = std::env::current_dir().unwrap_or_default();
    file.strip_prefix(folder).unwrap_or(file).display().to_string()
}

impl Display for Mention {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: line {}", shown(&self.file), self.line)
    }
}
