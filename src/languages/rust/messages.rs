//! The JSON that cargo and rustc print, as far as we need it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The output of `cargo metadata`.
#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<PackageInfo>,
    /// The graph of dependencies, unless `--no-deps` was given.
    pub resolve: Option<Resolve>,
    pub target_directory: PathBuf,
    /// The folder where cargo keeps the crates that it has built. Before 1.91 that is always the
    /// target folder.
    pub build_directory: Option<PathBuf>,
    pub workspace_root: PathBuf,
}

/// A package, as its manifest describes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PackageInfo {
    pub id: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    pub manifest_path: PathBuf,
    /// The registry or repository that the package comes from. A local package has none.
    pub source: Option<String>,
    pub license: Option<String>,
    pub license_file: Option<String>,
    pub repository: Option<String>,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Declared>,
    pub targets: Vec<Target>,
}

/// A dependency as a manifest has it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Declared {
    pub name: String,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
    pub kind: Option<DependencyPurpose>,
}

/// What a dependency is for, if it is not for the crate itself.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DependencyPurpose {
    Dev,
    Build,
}

/// A library, a binary or another crate of a package.
#[derive(Clone, Serialize, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<TargetKind>,
    pub src_path: PathBuf,
    pub edition: String,
    #[serde(default, rename = "required-features")]
    pub required_features: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TargetKind {
    #[serde(alias = "rlib", alias = "dylib")]
    Lib,
    ProcMacro,
    CustomBuild,
    Bin,
    Example,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub struct Resolve {
    pub nodes: Vec<ResolvedPackage>,
}

/// A package with the dependencies that cargo has chosen for it.
#[derive(Deserialize)]
pub struct ResolvedPackage {
    pub id: String,
    pub deps: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    /// The name by which source code knows the dependency.
    pub name: String,
    pub pkg: String,
    pub dep_kinds: Vec<DependencyKind>,
}

#[derive(Deserialize)]
pub struct DependencyKind {
    pub kind: Option<DependencyPurpose>,
}

/// A line of `cargo build`. It tells of a file that was made, of a build script's run, or of a
/// diagnostic.
#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    pub manifest_path: Option<PathBuf>,
    pub target: Option<Target>,
    pub profile: Option<ArtifactProfile>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    pub out_dir: Option<PathBuf>,
    pub message: Option<Diagnostic>,
}

#[derive(Deserialize)]
pub struct ArtifactProfile {
    pub opt_level: String,
}

/// An error, a warning or a note of rustc's.
#[derive(Deserialize)]
pub struct Diagnostic {
    level: String,
    code: Option<DiagnosticCode>,
    pub message: String,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct DiagnosticCode {
    code: String,
}

/// The place in a file that a diagnostic points at.
#[derive(Deserialize)]
pub struct Span {
    pub file_name: String,
    pub byte_start: usize,
    pub byte_end: usize,
    pub line_start: usize,
    pub is_primary: bool,
    pub label: Option<String>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl PackageInfo {
    pub fn target(&self, kind: TargetKind) -> Option<&Target> {
        self.targets.iter().find(|target| target.is(kind))
    }

    pub fn library(&self) -> Option<&Target> {
        self.target(TargetKind::Lib).or(self.target(TargetKind::ProcMacro))
    }
}

impl Declared {
    pub fn crate_name(&self) -> String {
        self.rename.as_ref().unwrap_or(&self.name).replace('-', "_")
    }
}

impl Target {
    pub fn is(&self, kind: TargetKind) -> bool {
        self.kind.contains(&kind)
    }

    /// Returns the name by which source code knows the crate.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

impl Message {
    /// Whether the line is about a package that lies on this machine.
    pub fn is_local(&self) -> bool {
        self.package_id.contains("path+file:")
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    /// Returns a code such as `E0432` or `dead_code`, or the empty string.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn is_lint(&self) -> bool {
        self.code().starts_with(char::is_lowercase)
    }

    pub fn primary_spans(&self) -> impl Iterator<Item = &Span> {
        self.spans.iter().filter(|span| span.is_primary)
    }
}

impl Span {
    /// Returns the outermost call of a macro that this span comes from, or else the span itself.
    pub fn outermost(&self) -> &Span {
        match &self.expansion {
            Some(expansion) => expansion.span.outermost(),
            None => self,
        }
    }

    /// Returns the text to put in the span's place, if rustc is sure of it.
    pub fn sure_fix(&self) -> Option<&str> {
        let is_sure = self.suggestion_applicability.as_deref() == Some("MachineApplicable");
        if is_sure { self.suggested_replacement.as_deref() } else { None }
    }
}

/// Returns the warnings as rustc would print them, without the line that counts them.
pub fn warnings_of(diagnostics: &[Diagnostic]) -> String {
    let warnings = diagnostics.iter().filter(|one| one.level == "warning" && !one.spans.is_empty());
    warnings.filter_map(|warning| warning.rendered.as_deref()).collect()
}

/// Returns the errors as rustc would print them.
pub fn log_of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let errors = diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error());
    errors.filter_map(|error| error.rendered.as_deref()).collect()
}
