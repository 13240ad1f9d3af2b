//! Builds a solution: by cargo's own call of rustc if it lies in a package, and else by a plain one.

use super::bundle::ATCODER_CFG;
use super::dep_info::DepInfo;
use super::function::{header, joined};
use super::messages::{TargetKind, warnings_of};
use super::package::{self, Package, setup_inputs, setup_variables};
use super::recipe::{BrokenCrate, Dependencies, Order};
use super::rustc::{self, Rustc, STAND_IN_NAME, USUAL_EDITION};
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

/// An empty file, which is there only if the build could use crates.
const HAS_CRATES: &str = "out/has-crates";

/// One call of rustc on the solution.
struct Attempt {
    compiled: Compiled,
    /// What it was made from, unless that cannot be known.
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

    let compiled =
        build.cached_by_inputs(&(places, setup_variables(), &source.judges_flags), |build| {
            let Attempt { compiled, inputs } = match Package::around(&source)? {
                Some(package) => build_in_package(build, &package)?,
                None => std::thread::scope(|scope| {
                    let setup = scope.spawn(|| setup_inputs(&folder));
                    anyhow::Ok(
                        build_lone_file(build)?.with_inputs(setup.join().unwrap_or_default()),
                    )
                })?,
            };
            let links_file =
                |input: &Input| matches!(input, Input::File(file) if is_linking_source(file));
            let reads_unlisted = !own_flags(build)
                .iter()
                .chain(&source.judges_flags)
                .all(|flag| names_no_file(flag))
                || links(&source.bytes)
                || inputs.iter().flatten().any(links_file);
            Ok((compiled, inputs.filter(|_| !reads_unlisted)))
        })?;
    // A crate may read anything as it runs, so the answers of such a build are never cached.
    if build.path(HAS_CRATES).exists() {
        build.key = None;
    }
    Ok(compiled)
}

/// `RUSTFLAGS`, which cargo parts at white space and nowhere else.
fn own_flags(build: &Build) -> Vec<String> {
    let flags =
        env::var("RUSTFLAGS").ok().filter(|_| build.settings.surroundings != Surroundings::Stock);
    flags.unwrap_or_default().split_whitespace().map(String::from).collect()
}

fn build_lone_file(build: &mut Build) -> Result<Attempt> {
    let source = build.source.clone();
    let profile: &[&str] = if build.settings.has_checks() {
        &["-O", "-Coverflow-checks", "-Cdebug-assertions", "-Cdebuginfo=1"]
    } else {
        &["-O", "-Cstrip=debuginfo"]
    };
    let flags = [profile.iter().map(|flag| flag.to_string()).collect(), own_flags(build)].concat();
    let mut by = |edition: &str, more: &[String]| {
        attempt(build, &Rustc::new(flags.iter().chain(more), source.home.clone()), edition, None)
    };
    if !source.judges_flags.is_empty() {
        return by(USUAL_EDITION, &source.judges_flags);
    }
    let usual = by(USUAL_EDITION, &[format!("--edition={USUAL_EDITION}")])?;
    if usual.is_ready() {
        return Ok(usual);
    }
    let newer = by("2024", &["--edition=2024".into()])?;
    let Compiled::Ready(mut notes) = newer.compiled else { return Ok(usual) };
    notes.insert(0, Topic::Setup.note("it builds only by newer rules: --edition=2024"));
    Ok(Attempt { compiled: Compiled::Ready(notes), inputs: newer.inputs })
}

/// A file that needs no crate must not wait for any, so it is first tried without them.
fn build_in_package(build: &mut Build, package: &Package) -> Result<Attempt> {
    let settings = build.settings;
    let order = |dependencies| Order { package, dependencies, settings };
    let is_example = package.has_dev_dependencies() && package.has_example(&build.source.path);
    let full = order(if is_example { Dependencies::WithDev } else { Dependencies::Normal });
    let has_build_script = package.member.target(TargetKind::CustomBuild).is_some();

    let mut bare = None;
    if !has_build_script && full.recalled().is_none() {
        let attempt = follow(build, &order(Dependencies::None))?;
        // Cargo's variables were those of another package.
        let asks_cargo =
            |input: &Input| matches!(input, Input::Variable(name) if name.starts_with("CARGO"));
        if attempt.is_ready() && !attempt.inputs.iter().flatten().any(asks_cargo) {
            return Ok(attempt);
        }
        bare = Some(attempt).filter(|attempt| !attempt.is_ready());
    }
    let foreign = |build: &Build| paths::foreign_names(&inlined_text(build), package);
    let attempt = match (follow(build, &full), bare) {
        // A typo is a typo even where the crates cannot be fetched.
        (Err(error), Some(bare)) if !error.is::<Cancelled>() && foreign(build).is_empty() => {
            return Ok(bare);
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
    follow(build, &order(Dependencies::WithDev))
}

fn follow(build: &mut Build, order: &Order) -> Result<Attempt> {
    let (recipe, _lock) = match order.recipe().map_err(anyhow::Error::downcast) {
        Ok(both) => both,
        Err(Ok(BrokenCrate(log))) => return Ok(Attempt::failed(log)),
        Err(Err(error)) => return Err(error),
    };
    if order.dependencies != Dependencies::None {
        build.write(HAS_CRATES, "")?;
    }
    let package = order.package;
    Ok(attempt(build, &recipe.rustc, &package.member.edition, Some(package))?
        .with_inputs(recipe.inputs))
}

/// The source with its modules, or without them if they cannot be read.
fn inlined_text(build: &Build) -> String {
    modules::inline(&build.source).map_or(build.source.text.clone(), |inlined| inlined.text)
}

fn attempt(
    build: &mut Build,
    rustc: &Rustc,
    edition: &str,
    package: Option<&Package>,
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
    let is_listed = files.contains(&file);
    let others: Vec<_> = files.iter().filter(|other| **other != file).collect();
    if let Some(other) = others.first().filter(|_| build.source.folder.is_none()) {
        return Ok(Attempt::failed(format!(
            "it reads {}, which a judge will not have",
            other.display()
        )));
    }
    let mirror = build.path("mirror");
    let files = others.into_iter().map(|file| Input::File(original(file, &mirror)));
    let inputs =
        is_listed.then(|| files.chain(variables.into_iter().map(Input::Variable)).collect());
    let mut notes = Vec::new();
    let warnings = warnings_of(&output.diagnostics);
    if shows_warnings(build) && !warnings.is_empty() {
        notes.push(Topic::Compiler.note(warnings));
    }
    Ok(Attempt { compiled: Compiled::Ready(notes), inputs })
}

/// `--debug` shows the warnings of a contest program.
fn shows_warnings(build: &Build) -> bool {
    build.settings.profile == Profile::Debug
        && build.settings.venue != Venue::Arena
        && build.is_program()
}

/// Either flag overrides a `-Dwarnings` of the user's, so that no warning is ever a `CE`.
fn lint_flags(build: &Build) -> Vec<&'static str> {
    let mut flags = vec![if shows_warnings(build) { "-Wwarnings" } else { "-Awarnings" }];
    if !build.is_program() {
        // Our server has to fork, whatever the user forbids in their own code.
        flags.push("--force-warn=unsafe_code");
    }
    flags
}

fn with_expected_header(build: &Build, log: String) -> String {
    if build.is_program() || !log.contains("tcrun_call") {
        return log;
    }
    let header = header(&build.signature);
    format!(
        "expected `{header}`, with strings and arrays by value or by reference, or else a `main`\n{log}"
    )
}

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

/// Nothing lists what the linker reads.
fn links(source: &[u8]) -> bool {
    source.windows(6).any(|part| part == b"#[link" || part == b"incbin")
}

fn is_linking_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
        && std::fs::read(file).is_ok_and(|bytes| links(&bytes))
}

fn names_no_file(flag: &str) -> bool {
    let reads =
        ["-L", "-l", "--extern", "--sysroot", "@"].iter().any(|start| flag.starts_with(start));
    !reads && !["link", "profile", "llvm", "/", "."].iter().any(|part| flag.contains(part))
}
