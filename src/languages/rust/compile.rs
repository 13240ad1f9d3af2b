//! Builds a solution: with rustc alone where that comes to the same, and else through cargo.

use super::dep_info::DepInfo;
use super::example::Example;
use super::function::{header, joined};
use super::messages::{Diagnostic, log_of};
use super::package::{self, Package};
use super::rustc::{self, Rustc, STAND_IN_NAME, missing_crates};
use super::{modules, tokens};
use crate::languages::inputs::Input;
use crate::languages::mirror::original;
use crate::languages::{Build, Compiled};
use crate::note::Topic;
use crate::process::Cancelled;
use anyhow::Result;
use std::env;
use std::path::Path;

pub const USUAL_EDITION: &str = "2021";
/// An empty file, which is there only if cargo did the build.
const HAS_CRATES: &str = "out/has-crates";
/// rustc's codes for a name that a crate might have supplied.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

/// With what it was made from, unless that cannot be known.
type Made = (Compiled, Option<Vec<Input>>);

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let manifest = package::manifest_around(&source);
    // rustup picks the toolchain by this folder.
    let named = manifest.as_ref().map(|manifest| manifest.with_file_name(""));
    let folder = named
        .or_else(|| source.rustc.as_ref()?.folder.clone())
        .or_else(|| env::current_dir().ok())
        .unwrap_or_default();
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| {
        ["CARGO", "RUST"].iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    });
    variables.sort();
    let real_folder = source.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    let places = [real_folder, manifest, Some(folder.clone())]
        .map(|place| place.map(|place| place.into_os_string()));

    let compiled = build.cached_by_inputs(&(places, variables, &source.rustc), |build| {
        let ((compiled, inputs), binary) = std::thread::scope(|scope| {
            let binary = scope.spawn(|| Rustc::binary(&folder));
            anyhow::Ok((build_afresh(build)?, binary.join().ok().flatten()))
        })?;
        let settings = [package::settings_files(&folder), package::users_settings_files()].concat();
        let settings = settings.into_iter().chain(binary).map(Input::File);
        let inputs = inputs.map(|inputs| inputs.into_iter().chain(settings).collect::<Vec<_>>());
        let reads_unlisted = !build.flags("RUSTFLAGS")?.iter().all(|flag| names_no_file(flag))
            || links(&source.bytes)
            || inputs
                .iter()
                .flatten()
                .any(|input| matches!(input, Input::File(file) if is_linking_source(file)));
        Ok((compiled, inputs.filter(|_| !reads_unlisted)))
    })?;
    // A crate may read anything as it runs, so the answers of such a build are never cached.
    if build.path(HAS_CRATES).exists() {
        build.key = None;
    }
    Ok(compiled)
}

fn build_afresh(build: &mut Build) -> Result<Made> {
    let source = build.source.clone();
    if let Some(rustc) = &source.rustc {
        let made = build_alone(build, rustc)?.0;
        // The crates that are left to a judge are files of cargo's, which may change.
        return Ok((
            with_edition_note(made.0, &rustc.edition),
            made.1.filter(|_| rustc.flags.is_empty()),
        ));
    }
    let package = Package::around(&source)?;
    let names_it = source.folder.is_some()
        && modules::inline(&source).map_or(true, |inlined| inlined.text.contains(STAND_IN_NAME));
    let needs_stand_in =
        names_it && !package.as_ref().is_some_and(|package| package.depends_on("rustc-hash"));
    let edition = package.as_ref().map_or(USUAL_EDITION, |package| &package.member.edition);
    let mut rustc = Rustc {
        folder: package.as_ref().map(|package| package.folder.clone()),
        ..Rustc::new(edition)
    };
    if needs_stand_in {
        rustc.flags.extend(rustc.stand_in(build, &build.path(""))?);
    }
    let Some(package) = package else { return build_lone_file(build, rustc) };

    let mut alone = None;
    if package.adds_nothing() {
        let ((compiled, inputs), errors) = build_alone(build, &rustc)?;
        let asks_of_cargo =
            |input: &Input| matches!(input, Input::Variable(name) if name.starts_with("CARGO"));
        if !inputs.iter().flatten().any(asks_of_cargo) && !may_need_package(&errors, &source.text)?
        {
            let build_script = Input::File(package.folder.join("build.rs"));
            return Ok((compiled, inputs.map(|inputs| [inputs, vec![build_script]].concat())));
        }
        alone = Some(compiled);
    }
    match (build_in_package(build, &package, needs_stand_in.then_some(&rustc)), alone) {
        // A typo is a typo even where the crates cannot be fetched.
        (Err(error), Some(Compiled::Failed(log)))
            if missing_crates(&log).is_empty()
                && log.contains("error[E")
                && !error.is::<Cancelled>() =>
        {
            Ok(build_alone(build, &rustc)?.0)
        }
        (made, _) => made,
    }
}

fn build_lone_file(build: &mut Build, rustc: Rustc) -> Result<Made> {
    let (made, _) = build_alone(build, &rustc)?;
    if matches!(&made.0, Compiled::Failed(log) if log.contains("Rust 2024"))
        && let ((compiled @ Compiled::Ready(_), inputs), _) =
            build_alone(build, &Rustc { edition: "2024".into(), ..rustc })?
    {
        return Ok((with_edition_note(compiled, "2024"), inputs));
    }
    Ok(made)
}

fn with_edition_note(compiled: Compiled, edition: &str) -> Compiled {
    let age = if edition > USUAL_EDITION { "newer" } else { "older" };
    match compiled {
        Compiled::Ready(_) if edition != USUAL_EDITION => Compiled::Ready(vec![
            Topic::Setup.note(format!("it builds only by {age} rules: --edition={edition}")),
        ]),
        compiled => compiled,
    }
}

/// With rustc's errors.
fn build_alone(build: &mut Build, rustc: &Rustc) -> Result<(Made, Vec<Diagnostic>)> {
    let folder = build.mirrored_folder()?;
    let file =
        build.write_copy(folder.join("tcrun_solution.rs"), with_driver(build, &rustc.edition))?;
    let checks: &[&str] = if build.settings.has_checks() {
        &["-Coverflow-checks", "-Cdebug-assertions", "-Cdebuginfo=1"]
    } else {
        &["-Cstrip=debuginfo"]
    };
    let list = build.path("solution.d");
    let command = rustc
        .command()
        .args(["--crate-name=solution", "--emit=link"])
        .arg(format!("--emit=dep-info={}", list.display()));
    let command = command.args(checks).args(build.flags("RUSTFLAGS")?).args(lint_flags(build));
    let mut output =
        rustc::run(build, &command.arg(&file).arg("--out-dir").arg(build.path("out")))?;
    if !output.is_ok {
        output.diagnostics.retain(Diagnostic::is_error);
        return Ok(((failed(build, output.log), None), output.diagnostics));
    }
    let DepInfo { files, variables } = DepInfo::read(&list);
    let is_listed = files.contains(&file);
    let mirror = build.path("mirror");

    let files = files
        .iter()
        .filter(|other| **other != file)
        .map(|file| Input::File(original(file, &mirror)));
    let inputs =
        is_listed.then(|| files.chain(variables.into_iter().map(Input::Variable)).collect());
    Ok(((Compiled::Ready(Vec::new()), inputs), Vec::new()))
}

/// Whether a crate, or a variable of cargo's, could mend one of these errors.
fn may_need_package(errors: &[Diagnostic], text: &str) -> Result<bool> {
    if errors.iter().any(|error| UNRESOLVED.contains(&error.code())) {
        return Ok(true);
    }
    // An `env!` that fails has no code, and neither has a mistake of syntax.
    let has_no_code = errors.iter().any(|error| error.code().is_empty() && !error.spans.is_empty());
    let parses = || {
        tokens::lex(text)
            .is_some_and(|tokens| syn::parse2::<syn::File>(tokens.into_iter().collect()).is_ok())
    };
    Ok(has_no_code && tokens::on_a_large_stack(parses)?)
}

/// `stand_in` is what builds that, if it is needed.
fn build_in_package(
    build: &mut Build,
    package: &Package,
    stand_in: Option<&Rustc>,
) -> Result<Made> {
    let example = Example::new(package, build.settings.has_checks())?;
    let mut flags = lint_flags(build);
    if let Some(rustc) = stand_in {
        flags.extend(rustc.stand_in(build, &example.mirror)?);
    }
    let built = example.build(build, &with_driver(build, &package.member.edition), &flags)?;
    if let Some(error) = built.output.error {
        let local = built.messages.iter().filter(|message| message.is_local());
        let log = log_of(local.filter_map(|message| message.message.as_ref()));
        return if log.is_empty() { Err(error) } else { Ok((failed(build, log), None)) };
    }
    build.write(HAS_CRATES, "")?;
    let lock = Input::LockFile(package.workspace_root.join("Cargo.lock"));
    Ok((Compiled::Ready(Vec::new()), Some([built.inputs, vec![lock]].concat())))
}

/// Our server has to fork, whatever the user forbids in their own code.
fn lint_flags(build: &Build) -> Vec<String> {
    let of_server = (!build.is_program()).then_some("--force-warn=unsafe_code");
    ["-Awarnings"].into_iter().chain(of_server).map(String::from).collect()
}

fn failed(build: &Build, log: String) -> Compiled {
    if build.is_program() || !log.contains("tcrun_call") {
        return Compiled::Failed(log);
    }
    let header = header(&build.signature);
    Compiled::Failed(format!(
        "expected `{header}`, with strings and arrays by value or by reference, or else a `main`\n{log}"
    ))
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
