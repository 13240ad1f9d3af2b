//! Builds a solution: by cargo's own call of rustc if it lies in a package, and else by a plain
//! one.

use super::bundle::ATCODER_CFG;
use super::dep_info::DepInfo;
use super::function::{header, joined};
use super::messages::{TargetKind, warnings_of};
use super::package::{self, CargoPackage};
use super::recipe::{BrokenCrate, CargoRequest, Dependencies};
use super::rustc::{self, Rustc, STAND_IN_NAME, USUAL_EDITION};
use super::setup::{setup_inputs, setup_variables};
use super::{modules, paths};
use crate::languages::build::{Build, Compiled};
use crate::languages::inputs::Input;
use crate::languages::mirror::original;
use crate::languages::settings::{Profile, Surroundings, Venue};
use crate::support::note::Topic;
use crate::support::process::Cancelled;
use anyhow::Result;
use std::env;
use std::path::Path;

/// The name of an empty file that a build leaves if it could use crates.
const HAS_CRATES: &str = "out/has-crates";

/// The result of one call of rustc on the solution.
struct Attempt {
    compiled: Compiled,
    /// Everything that the build was made from, unless that cannot be known.
    inputs: Option<Vec<Input>>,
}

impl Attempt {
    fn failed(log: String) -> Self {
        Attempt { compiled: Compiled::Failed(log), inputs: None }
    }

    fn is_ready(&self) -> bool {
        matches!(self.compiled, Compiled::Ready(_))
    }

    fn with_inputs(self, more: Vec<Input>) -> Self {
        Attempt { inputs: self.inputs.map(|inputs| [inputs, more].concat()), ..self }
    }
}

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let manifest = package::manifest_around(&source);
    // rustup picks the toolchain by this folder.
    let named = manifest.as_ref().map(|manifest| manifest.with_file_name(""));
    let folder =
        named.or(source.home.clone()).or_else(|| env::current_dir().ok()).unwrap_or_default();
    let real_folder = source.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    let places = [real_folder, manifest, Some(folder.clone())]
        .map(|place| place.map(|place| place.into_os_string()));

    let key = (places, setup_variables(), &source.judges_flags);
    let compiled = build.cached_by_inputs(&key, |build| {
        let attempt = match CargoPackage::around(&source)? {
            Some(package) => build_in_package(build, &package)?,
            // Finding the compiler takes a process, which runs beside the build.
            None => std::thread::scope(|scope| {
                let setup = scope.spawn(|| setup_inputs(&folder));
                let attempt = build_lone_file(build)?;
                anyhow::Ok(attempt.with_inputs(setup.join().unwrap_or_default()))
            })?,
        };
        let inputs = attempt.inputs.filter(|inputs| !may_read_more_than(inputs, build));
        Ok((attempt.compiled, inputs))
    })?;
    // A crate may read anything as it runs, so the answers of such a build are never cached.
    if build.path(HAS_CRATES).exists() {
        build.key = None;
    }
    Ok(compiled)
}

/// Whether the build may have read a file that is not among its `inputs`, and so cannot be cached.
fn may_read_more_than(inputs: &[Input], build: &Build) -> bool {
    let links_file = |input: &Input| matches!(input, Input::File(file) if is_linking_source(file));
    let flags = [own_flags(build), build.source.judges_flags.clone()].concat();
    !flags.iter().all(|flag| names_no_file(flag))
        || may_link_files(&build.source.bytes)
        || inputs.iter().any(links_file)
}

/// Returns the user's `RUSTFLAGS`, split at white space only, as cargo splits them.
fn own_flags(build: &Build) -> Vec<String> {
    if build.settings.surroundings == Surroundings::Stock {
        return Vec::new();
    }
    env::var("RUSTFLAGS").unwrap_or_default().split_whitespace().map(String::from).collect()
}

/// Builds a file that lies in no package, by edition 2021, or by 2024 if only that serves.
fn build_lone_file(build: &mut Build) -> Result<Attempt> {
    let source = build.source.clone();
    let profile: &[&str] = if build.settings.has_checks() {
        &["-O", "-Coverflow-checks", "-Cdebug-assertions", "-Cdebuginfo=1"]
    } else {
        &["-O", "-Cstrip=debuginfo"]
    };
    let flags = [profile.iter().map(|flag| flag.to_string()).collect(), own_flags(build)].concat();
    let mut build_by = |edition: &str, more: &[String]| {
        attempt(build, &Rustc::new(flags.iter().chain(more), source.home.clone()), edition, None)
    };
    if !source.judges_flags.is_empty() {
        return build_by(USUAL_EDITION, &source.judges_flags);
    }
    let usual = build_by(USUAL_EDITION, &[format!("--edition={USUAL_EDITION}")])?;
    if usual.is_ready() {
        return Ok(usual);
    }
    let newer = build_by("2024", &["--edition=2024".into()])?;
    let Compiled::Ready(mut notes) = newer.compiled else { return Ok(usual) };
    notes.insert(0, Topic::Setup.note("it builds only by newer rules: --edition=2024"));
    Ok(Attempt { compiled: Compiled::Ready(notes), inputs: newer.inputs })
}

/// Builds a file of a package with as few crates as serve: first with none, so that a file that
/// needs none waits for none, then with the dependencies, and last with the dev-dependencies too.
fn build_in_package(build: &mut Build, package: &CargoPackage) -> Result<Attempt> {
    let settings = build.settings;
    let request = |dependencies| CargoRequest { package, dependencies, settings };
    let is_example = package.has_dev_dependencies() && package.has_example(&build.source.path);
    let full = request(if is_example { Dependencies::WithDev } else { Dependencies::Normal });
    let has_build_script = package.member.target(TargetKind::CustomBuild).is_some();

    let mut failed_without_crates = None;
    if !has_build_script && full.recalled().is_none() {
        let attempt = build_by_recipe(build, &request(Dependencies::None))?;
        // Cargo's variables were those of the bare package, so a source that reads one is built
        // again.
        let asks_cargo =
            |input: &Input| matches!(input, Input::Variable(name) if name.starts_with("CARGO"));
        if attempt.is_ready() && !attempt.inputs.iter().flatten().any(asks_cargo) {
            return Ok(attempt);
        }
        if !attempt.is_ready() {
            failed_without_crates = Some(attempt);
        }
    }
    let foreign = |build: &Build| paths::foreign_names(&inlined_text(build), package);
    let attempt = match (build_by_recipe(build, &full), failed_without_crates) {
        // A typo is a typo even where the crates cannot be fetched.
        (Err(error), Some(failed)) if !error.is::<Cancelled>() && foreign(build).is_empty() => {
            return Ok(failed);
        }
        (attempt, _) => attempt?,
    };
    let normal = |name: &String| package.has_normal_dependency(name);
    if attempt.is_ready()
        || is_example
        || !package.has_dev_dependencies()
        || foreign(build).iter().all(normal)
    {
        return Ok(attempt);
    }
    build_by_recipe(build, &request(Dependencies::WithDev))
}

/// Builds the source by cargo's recipe.
fn build_by_recipe(build: &mut Build, request: &CargoRequest) -> Result<Attempt> {
    let (recipe, _lock) = match request.recipe().map_err(anyhow::Error::downcast) {
        Ok(both) => both,
        Err(Ok(BrokenCrate(log))) => return Ok(Attempt::failed(log)),
        Err(Err(error)) => return Err(error),
    };
    if request.dependencies != Dependencies::None {
        build.write(HAS_CRATES, "")?;
    }
    let package = request.package;
    Ok(attempt(build, &recipe.rustc, &package.member.edition, Some(package))?
        .with_inputs(recipe.inputs))
}

/// Returns the source with its modules, or without them if they cannot be read.
fn inlined_text(build: &Build) -> String {
    match modules::inline(&build.source) {
        Ok(inlined) => inlined.text,
        Err(_) => build.source.text.clone(),
    }
}

/// Calls rustc once on a copy of the source.
fn attempt(
    build: &mut Build,
    rustc: &Rustc,
    edition: &str,
    package: Option<&CargoPackage>,
) -> Result<Attempt> {
    let folder = build.mirrored_folder()?;
    let file = build.write_copy(folder.join("tcrun_solution.rs"), with_driver(build, edition))?;
    let list = build.path("solution.d");
    let mut command =
        rustc.command().args(["--crate-name=solution", "--emit=link"]).args(lint_flags(build));
    command = command.arg(format!("--emit=dep-info={}", list.display()));
    // A bundle for AtCoder is tried with AtCoder's `cfg` in place of the usual one.
    let is_for_atcoder = build.source.judges_flags.contains(&format!("--cfg={ATCODER_CFG}"));
    if !is_for_atcoder {
        command = command.args(rustc::flags_for_users_code(build.settings));
    }
    let has_real_crate =
        package.is_some_and(|package| package.crate_names().any(|name| name == STAND_IN_NAME));
    if build.source.folder.is_some()
        && !has_real_crate
        && inlined_text(build).contains(STAND_IN_NAME)
    {
        command = command.args(rustc.stand_in(build)?);
    }
    let output = rustc::run(build, &command.arg(&file).arg("--out-dir").arg(build.path("out")))?;
    if !output.is_ok {
        return Ok(Attempt::failed(with_expected_header(build, output.log)));
    }
    let DepInfo { files, variables } = DepInfo::read(&list);
    let files_have_source = files.contains(&file);
    let others: Vec<_> = files.iter().filter(|other| **other != file).collect();
    // A source with no folder is a bundle, which has to stand alone.
    if let Some(other) = others.first()
        && build.source.folder.is_none()
    {
        return Ok(Attempt::failed(format!(
            "it reads {}, which a judge will not have",
            other.display()
        )));
    }
    let mirror = build.path("mirror");
    let files = others.into_iter().map(|file| Input::File(original(file, &mirror)));
    let inputs = files.chain(variables.into_iter().map(Input::Variable)).collect();
    // A list that lacks the source itself was not read right.
    let inputs = if files_have_source { Some(inputs) } else { None };
    let mut notes = Vec::new();
    let warnings = warnings_of(&output.diagnostics);
    if shows_warnings(build) && !warnings.is_empty() {
        notes.push(Topic::Compiler.note(warnings));
    }
    Ok(Attempt { compiled: Compiled::Ready(notes), inputs })
}

/// Whether the compiler's warnings are shown, as `--debug` does for a contest program.
fn shows_warnings(build: &Build) -> bool {
    build.settings.profile == Profile::Debug
        && build.settings.venue != Venue::Arena
        && build.is_program()
}

/// Returns the flags for lints. Either way a `-Dwarnings` of the user's is overridden, so that no
/// warning is ever a `CE`.
fn lint_flags(build: &Build) -> Vec<&'static str> {
    let mut flags = vec![if shows_warnings(build) { "-Wwarnings" } else { "-Awarnings" }];
    if !build.is_program() {
        // Our server has to fork, whatever the user forbids in their own code.
        flags.push("--force-warn=unsafe_code");
    }
    flags
}

/// Puts the function's right signature before a log, if our call of it has failed.
fn with_expected_header(build: &Build, log: String) -> String {
    if build.is_program() || !log.contains("tcrun_call") {
        return log;
    }
    let header = header(&build.signature);
    format!(
        "expected `{header}`, with strings and arrays by value or by reference, or else a `main`\n{log}"
    )
}

/// Returns the text to compile. A function gets a `main` that serves the judge's cases.
fn with_driver(build: &Build, edition: &str) -> String {
    if build.is_program() {
        return build.source.text.clone();
    }
    let keyword = if edition >= "2024" { "unsafe" } else { "" };
    let driver =
        [include_str!("driver.rs.in"), &include_str!("server.rs.in").replace("$UNSAFE", keyword)]
            .concat();
    joined(build, &build.source.text, &driver)
}

/// Whether a source may have the linker or the assembler read a file, which nothing lists.
fn may_link_files(source: &[u8]) -> bool {
    source.windows(6).any(|part| part == b"#[link" || part == b"incbin")
}

fn is_linking_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
        && std::fs::read(file).is_ok_and(|bytes| may_link_files(&bytes))
}

/// Whether a flag surely makes rustc read no file besides those that it lists.
fn names_no_file(flag: &str) -> bool {
    let reads =
        ["-L", "-l", "--extern", "--sysroot", "@"].iter().any(|start| flag.starts_with(start));
    !reads && !["link", "profile", "llvm", "/", "."].iter().any(|part| flag.contains(part))
}
