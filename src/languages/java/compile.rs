//! Runs javac on a source: first alone, and if that fails, with the user's other classes too.

use super::call::call;
use super::syntax::{Preamble, public_type, top_level_types};
use crate::languages::build::{Build, Compiled, CompilerOutput};
use crate::languages::cache::Inputs;
use crate::languages::lexer;
use crate::languages::toolchain::is_any_set;
use crate::support::process::{Launch, Mode};
use crate::support::walk::files_under;
use anyhow::Result;
use std::path::{Path, PathBuf};

const NEED: &str = "Java solutions need a JDK";
/// This folder of the build links to the user's. It exists only if the source did not compile alone.
const SOURCES: &str = "sources";

pub fn compile(build: &mut Build) -> Result<Compiled> {
    build.cached_or(|build| Ok(inputs(build)), run_javac)
}

/// The user's other files that a build has compiled.
pub fn other_sources(build: &Build) -> Result<Vec<PathBuf>> {
    let roots = source_roots(build);
    let own_types = top_level_types(&lexer::tokens(&build.source.text));
    let own_classes: Vec<_> =
        own_types.iter().map(|name| package_folder(build).join(name)).collect();
    let mut files = Vec::new();
    for class in files_under(&build.path("out"))? {
        let name = class.strip_prefix(build.path("out"))?.with_extension("");
        if !own_classes.contains(&name) {
            let mut places = roots.iter().map(|root| root.join(&name).with_extension("java"));
            files.extend(places.find(|file| file.is_file()));
        }
    }
    Ok(files)
}

/// The folders in which javac has looked for the user's other classes, if it has needed any.
///
/// The source's own folder stands for its package, whatever that folder is called. If the folder is
/// named for the package, other packages are found under the root above it.
pub fn source_roots(build: &Build) -> Vec<PathBuf> {
    let mut roots = Vec::new();
    if let Some(folder) = &build.source.folder
        && build.path(SOURCES).exists()
    {
        roots.push(build.path(SOURCES));
        let package = package_folder(build);
        if folder.ends_with(&package) {
            roots.extend(folder.ancestors().nth(package.iter().count()).map(PathBuf::from));
        }
    }
    roots
}

/// A build reads another file only through javac's options, or if it needs a class of the user's.
fn inputs(build: &Build) -> Inputs {
    if is_any_set(&["JDK_JAVAC_OPTIONS"]) || build.path(SOURCES).exists() {
        Inputs::Unknown
    } else {
        Inputs::None
    }
}

fn run_javac(build: &mut Build) -> Result<Compiled> {
    let files = write_files(build)?;
    let javac = Launch::new(["javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"])
        .args(["-proc:none", "-encoding", "UTF-8", "-cp", ".", "-d"])
        .arg(build.path("out"))
        .args(files)
        .mode(Mode::Confined);
    let mut output = build.run(&javac, NEED)?;
    // A folder of solutions may have any names, so its files count only if the source needs them.
    if !output.is_ok
        && output.has_finished
        && let Some(folder) = &build.source.folder
    {
        output = run_with_other_classes(build, javac, folder)?;
    }
    // javac accepts a file with nothing in it.
    if output.is_ok && files_under(&build.path("out"))?.is_empty() {
        let file = build.source.path.display();
        return Ok(Compiled::Failed(format!(
            "{file} is empty: it has no class with a `main` method"
        )));
    }
    Ok(output.compiled(None))
}

/// Writes the source under the name that javac demands, and for a class, our code that calls it.
fn write_files(build: &mut Build) -> Result<Vec<PathBuf>> {
    let source = build.source.clone();
    let tokens = lexer::tokens(&source.text);
    let class = build.signature.class.clone();
    let name = public_type(&tokens).unwrap_or(if build.is_program() { "Main" } else { &class });
    let mut files = vec![build.write_copy(format!("{name}.java"), &source.text)?];
    if !build.is_program() {
        // The call joins the solution's package, so that it can see a class that is not public.
        let package = Preamble::of(&tokens).package.join(".");
        let declaration =
            if package.is_empty() { String::new() } else { format!("package {package}; ") };
        files.push(build.write("TcrunCall.java", declaration + &call(build, &class))?);
        files.push(build.write("TcrunDriver.java", build.fill(include_str!("Driver.java"), &[]))?);
    }
    Ok(files)
}

/// `folder` is the source's own.
fn run_with_other_classes(build: &Build, javac: Launch, folder: &Path) -> Result<CompilerOutput> {
    // Collecting the components drops the slash that an empty package would leave at the end.
    let link: PathBuf = build.path(SOURCES).join(package_folder(build)).components().collect();
    if link.symlink_metadata().is_err() {
        std::fs::create_dir_all(link.with_file_name(""))?;
        std::os::unix::fs::symlink(folder, &link)?;
    }
    let javac = javac.arg("-sourcepath").arg(std::env::join_paths(source_roots(build))?);
    let mut output = build.run(&javac, NEED)?;
    let users_folder = build.source.path.with_file_name("");
    output.log =
        output.log.replace(&format!("{}/", link.display()), &users_folder.to_string_lossy());
    Ok(output)
}

/// The source's package as a relative path, such as `srm/round1`.
fn package_folder(build: &Build) -> PathBuf {
    let package = Preamble::of(&lexer::tokens(&build.source.text)).package;
    // A mistyped declaration must not lead out of the build's folder.
    package.into_iter().filter(|part| *part != "/").collect()
}
