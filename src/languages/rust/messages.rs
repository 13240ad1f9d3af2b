//! What cargo and rustc print as JSON, as far as we need it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Member>,
    /// There is none if the dependencies were not asked for.
    pub resolve: Option<Resolve>,
    pub target_directory: PathBuf,
    /// Where cargo keeps the crates that it has built. Before 1.91 that is always the target folder.
    pub build_directory: Option<PathBuf>,
    pub workspace_root: PathBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub version: String,
    pub edition: String,
    pub manifest_path: PathBuf,
    /// There is none for one that lies on this machine.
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
    pub kind: Option<Purpose>,
}

/// What a dependency is for, if it is not for the crate itself.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    Dev,
    Build,
}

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
    pub nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    pub id: String,
    pub deps: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    /// As source names it.
    pub name: String,
    pub pkg: String,
    pub dep_kinds: Vec<DependencyKind>,
}

#[derive(Deserialize)]
pub struct DependencyKind {
    pub kind: Option<Purpose>,
}

/// A line of `cargo build`: a file that it made, a build script's run, or something that rustc said.
#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    pub manifest_path: Option<PathBuf>,
    pub target: Option<Target>,
    pub profile: Option<Profile>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    pub out_dir: Option<PathBuf>,
    pub message: Option<Diagnostic>,
}

#[derive(Deserialize)]
pub struct Profile {
    pub opt_level: String,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    level: String,
    code: Option<Code>,
    pub message: String,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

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

impl Member {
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

    /// As source names it.
    pub fn crate_name(&self) -> String {
        self.name.replace('-', "_")
    }
}

impl Message {
    pub fn is_local(&self) -> bool {
        self.package_id.contains("path+file:")
    }
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    /// Such as `E0432` or `dead_code`. It is empty if there is none.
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
    /// The call of the macro that it came from, or else itself.
    pub fn outermost(&self) -> &Span {
        self.expansion.as_ref().map_or(self, |expansion| expansion.span.outermost())
    }

    /// The text to put in its place, if rustc is sure of that.
    pub fn sure_fix(&self) -> Option<&str> {
        let is_sure = self.suggestion_applicability.as_deref() == Some("MachineApplicable");
        self.suggested_replacement.as_deref().filter(|_| is_sure)
    }
}

/// Returns the warnings as rustc would print them, without the line that counts them.
pub fn warnings_of(diagnostics: &[Diagnostic]) -> String {
    let warnings = diagnostics.iter().filter(|one| one.level == "warning" && !one.spans.is_empty());
    warnings.filter_map(|warning| warning.rendered.as_deref()).collect()
}

/// The errors, as rustc would print them.
pub fn log_of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let errors = diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error());
    errors.filter_map(|error| error.rendered.as_deref()).collect()
}
