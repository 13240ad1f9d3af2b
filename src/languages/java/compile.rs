//! Runs javac: on the source alone, and if that fails, with the user's other classes too.

use super::call::call;
use super::syntax::{package, package_folder, public_type};
use crate::languages::build::{Build, Compiled, CompilerOutput};
use crate::languages::cache::Inputs;
use crate::languages::lexer::{self, Token};
use crate::languages::toolchain::is_any_set;
use crate::support::process::{Launch, Mode};
use anyhow::Result;
use std::path::{Path, PathBuf};

const NEED: &str = "Java solutions need a JDK";
/// A link to the user's folder, which is there only if the source did not compile alone.
const SOURCES: &str = "sources";

pub fn compile(build: &mut Build) -> Result<Compiled> {
    build.cached_or(|build| Ok(inputs(build)), run_javac)
}

/// The user's other files that a build has compiled.
pub fn other_sources(build: &Build) -> Result<Vec<PathBuf>> {
    let source = &build.source;
    let Some(folder) = source.folder.as_ref().filter(|_| build.path(SOURCES).exists()) else {
        return Ok(Vec::new());
    };
    let roots = source_roots(build, folder, &lexer::tokens(&source.text))?;
    let own_types = super::syntax::top_level_types(&lexer::tokens(&source.text));
    let own_package = build.path("out").join(package_folder(&lexer::tokens(&source.text)));
    let mut files = Vec::new();
    for class in crate::support::walk::files_under(&build.path("out"))? {
        let is_own =
            own_types.iter().any(|name| class == own_package.join(name).with_extension("class"));
        let name = class.strip_prefix(build.path("out"))?.with_extension("java");
        files.extend(
            roots.iter().map(|root| root.join(&name)).find(|file| file.is_file() && !is_own),
        );
    }
    Ok(files)
}

/// Only these options, or a class of the user's that it has needed, could bring another file in.
fn inputs(build: &Build) -> Inputs {
    if is_any_set(&["JDK_JAVAC_OPTIONS"]) || build.path(SOURCES).exists() {
        Inputs::Unknown
    } else {
        Inputs::None
    }
}

fn run_javac(build: &mut Build) -> Result<Compiled> {
    let source = build.source.clone();
    let tokens = lexer::tokens(&source.text);
    let name = format!(
        "{}.java",
        public_type(&tokens).unwrap_or(if build.is_program() {
            "Main"
        } else {
            &build.signature.class
        })
    );
    let mut files = vec![build.write_copy(&name, &source.text)?];
    if !build.is_program() {
        // The call joins the solution's package, to see a class that is not public.
        let declaration: String =
            package(&tokens).iter().flat_map(|token| [token.text, " "]).collect();
        files.push(
            build.write("TcrunCall.java", declaration + &call(build, &build.signature.class))?,
        );
        files.push(build.write("TcrunDriver.java", build.fill(include_str!("Driver.java"), &[]))?);
    }
    let compiler = Launch::new(["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"])
        .args(["-proc:none", "-encoding", "UTF-8", "-cp", ".", "-d"])
        .arg(build.path("out"))
        .args(files)
        .mode(Mode::Confined);
    let alone = build.run(&compiler, NEED)?;
    let Some(folder) = source.folder.as_ref().filter(|_| !alone.is_ok && alone.has_finished) else {
        return Ok(alone.compiled(None));
    };
    // A folder of solutions may have any names, so its files count only if the source cannot do without.
    let roots = source_roots(build, folder, &tokens)?;
    let log = build.run(&compiler.arg("-sourcepath").arg(std::env::join_paths(&roots)?), NEED)?;
    let own = format!("{}/", build.path(SOURCES).join(package_folder(&tokens)).display());
    Ok(CompilerOutput {
        log: log.log.replace(&own, &source.path.with_file_name("").to_string_lossy()),
        ..log
    }
    .compiled(None))
}

/// Where javac finds the user's other classes: those of the source's folder as its package's, whatever that
/// folder is called, and those of other packages from the root above it.
fn source_roots(build: &Build, folder: &Path, tokens: &[Token]) -> Result<Vec<PathBuf>> {
    let package = package_folder(tokens);
    let link = build.path(SOURCES).join(&package).components().collect::<PathBuf>();
    if link.symlink_metadata().is_err() {
        std::fs::create_dir_all(link.with_file_name(""))?;
        std::os::unix::fs::symlink(folder, &link)?;
    }
    let above =
        folder.ancestors().nth(package.iter().count()).filter(|_| folder.ends_with(&package));
    Ok([build.path(SOURCES)].into_iter().chain(above.map(PathBuf::from)).collect())
}
