//! Runs rustc: on the file alone, or with the crates that cargo has built for its package.

use super::function::{header, joined, stand_in};
use super::modules;
use super::package::{Crates, Package};
use crate::cache::Stamp;
use crate::digest::digest;
use crate::languages::cache::Inputs;
use crate::languages::{Build, Compiled, lexer};
use crate::process::Launch;
use anyhow::Result;
use std::fs;

const NEED: &str = "Rust solutions need rustc";
const NEWER_NOTE: &str = "it builds only by newer rules: --edition=2024";

/// Words by which a source can have rustc read something else.
const READERS: &str = "mod include include_str include_bytes env option_env link asm global_asm";

struct Rustc<'a> {
    edition: &'a str,
    crates: Option<&'a Crates>,
}

pub fn compile(build: &mut Build) -> Result<Compiled> {
    let Some(package) = Package::around(&build.source) else { return compile_alone(build) };
    let text = modules::inline(&build.source).map_or(build.source.text.clone(), |own| own.text);
    let mut wanted = Vec::new();
    // Names only say which way to try first. A file that builds alone never waits for cargo.
    if !package.is_named_in(&text) {
        let alone = compile_alone(build)?;
        let Compiled::Failed(log) = &alone else { return Ok(alone) };
        wanted = missing_crates(log);
        if wanted.is_empty() && stand_in(&text).is_empty() {
            return Ok(alone);
        }
    }
    let description = std::thread::scope(|scope| {
        // The cache will need this, and cargo leaves a core idle.
        scope.spawn(|| build.tools().ok());
        package.describe()
    })?;
    let Some(description) = description else { return compile_alone(build) };
    let tokens = lexer::tokens(&text);
    let is_used =
        |name: &str| lexer::mentions(&tokens, name) || wanted.iter().any(|own| own == name);
    match package.build(&description, build, &is_used)? {
        Ok(crates) => Rustc { edition: &description.edition, crates: Some(&crates) }.compile(build),
        Err(log) => Ok(Compiled::Failed(log)),
    }
}

fn compile_alone(build: &mut Build) -> Result<Compiled> {
    let compiled = Rustc { edition: "2021", crates: None }.compile(build)?;
    if matches!(&compiled, Compiled::Failed(log) if log.contains("Rust 2024"))
        && let Compiled::Ready(_) = (Rustc { edition: "2024", crates: None }).compile(build)?
    {
        return Ok(Compiled::Ready(vec![crate::note::Topic::Setup.note(NEWER_NOTE)]));
    }
    Ok(compiled)
}

/// The names that rustc took for crates, and did not find.
pub fn missing_crates(log: &str) -> Vec<String> {
    const SIGNS: [&str; 4] =
        ["unlinked crate `", "undeclared crate or module `", "find crate for `", "missing crate `"];
    let after_signs = SIGNS.iter().flat_map(|sign| log.split(sign).skip(1));
    let mut names: Vec<_> =
        after_signs.filter_map(|rest| Some(rest.split_once('`')?.0.to_string())).collect();
    names.sort();
    names.dedup();
    names
}

/// The server cannot fork without `unsafe`, which a source may forbid.
pub fn serves(build: &Build) -> bool {
    !build.source.text.contains("unsafe_code")
}

impl Rustc<'_> {
    fn compile(&self, build: &mut Build) -> Result<Compiled> {
        build.cached_or(|build| self.inputs(build), |build| self.run(build))
    }

    fn is_alone(&self, build: &Build) -> bool {
        !lexer::mentions(&lexer::tokens(&build.source.text), READERS)
    }

    /// rustc lists the files and the variables that it reads. Nothing tells what the linker does.
    fn inputs(&self, build: &mut Build) -> Result<Inputs> {
        if !build.flags("RUSTFLAGS")?.iter().all(|flag| names_no_file(flag)) {
            return Ok(Inputs::Unknown);
        }
        let crates = self.crates.map(|crates| {
            let stamps: Vec<_> = crates.files.iter().map(|file| Stamp::of(file)).collect();
            (&crates.flags, stamps)
        });
        if self.is_alone(build) {
            return Ok(Inputs::These(digest(&(self.edition, crates))));
        }
        let command = self.command(build)?.arg("--emit=dep-info").arg("--out-dir");
        if !build.run(&command.arg(build.path("listed")), NEED)?.is_ok {
            return Ok(Inputs::Unknown);
        }
        let list = fs::read_to_string(build.path("listed/solution.d")).unwrap_or_default();
        let files = list.lines().filter_map(|line| line.strip_suffix(':'));
        let contents: Option<Vec<_>> =
            files.map(|file| fs::read(file.replace("\\ ", " ")).ok()).collect();
        let links =
            |bytes: &Vec<u8>| bytes.windows(6).any(|part| part == b"#[link" || part == b"incbin");
        Ok(match contents {
            Some(contents) if !contents.is_empty() && !contents.iter().any(links) => {
                let list = list.replace(&*build.path("").to_string_lossy(), "");
                Inputs::These(digest(&(self.edition, crates, list, contents)))
            }
            _ => Inputs::Unknown,
        })
    }

    fn run(&self, build: &mut Build) -> Result<Compiled> {
        let command = self.command(build)?.arg("--out-dir").arg(build.path("out"));
        let mut said = build.run(&command, NEED)?;
        if !build.is_program() && said.log.contains("tcrun_call") {
            said.log = format!(
                "expected `{}`, with strings and arrays by value or by reference, or else a `main`\n{}",
                header(&build.signature),
                said.log
            );
        }
        Ok(said.compiled(None))
    }

    fn command(&self, build: &mut Build) -> Result<Launch> {
        let folder = if self.is_alone(build) { build.path("") } else { build.mirrored_folder()? };
        let file = build.write_copy(folder.join("tcrun_solution.rs"), self.text(build))?;
        let checks: &[&str] = if build.settings.has_checks() {
            &["-Coverflow-checks", "-Cdebug-assertions", "-Cdebuginfo=1"]
        } else {
            &["-Cstrip=debuginfo"]
        };
        let mut command = Launch::new(["rustc", "-O", "--crate-name=solution", "-Awarnings"])
            .arg(format!("--edition={}", self.edition))
            .args(checks)
            .args(build.flags("RUSTFLAGS")?)
            .arg(file);
        if let Some(crates) = self.crates {
            // The package may name its own toolchain.
            command = command.args(&crates.flags).in_folder(&crates.folder);
            command = command.env("CARGO_MANIFEST_DIR", Some(&crates.folder));
        }
        Ok(command)
    }

    fn text(&self, build: &Build) -> String {
        let mut text = build.source.text.clone();
        let has_hash = self.crates.is_some_and(|crates| crates.has("rustc_hash"));
        // A bundle has its own stand-in, or is meant to have none.
        if !has_hash && build.source.folder.is_some() {
            text += &stand_in(&text);
        }
        if build.is_program() {
            return text;
        }
        let driver = include_str!("driver.rs.in");
        if !serves(build) {
            return joined(build, &text, &driver.replace("$SERVE", ""));
        }
        let keyword = if self.edition >= "2024" { "unsafe" } else { "" };
        let server = include_str!("server.rs.in").replace("$UNSAFE", keyword);
        joined(build, &text, &(driver.replace("$SERVE", "tcrun_server::serve();") + &server))
    }
}

fn names_no_file(flag: &str) -> bool {
    let reads =
        ["-L", "-l", "--extern", "--sysroot", "@"].iter().any(|start| flag.starts_with(start));
    !reads && !["link", "profile", "llvm", "/", "."].iter().any(|part| flag.contains(part))
}
