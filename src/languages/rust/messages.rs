//! What cargo and rustc print as JSON, as far as we need it.

use crate::text::is_among;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Member>,
    /// There is none if the dependencies were not asked for.
    pub resolve: Option<Resolve>,
    pub target_directory: PathBuf,
    pub workspace_root: PathBuf,
}

#[derive(Clone, Deserialize)]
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
#[derive(Clone, Deserialize)]
pub struct Declared {
    pub name: String,
    pub path: Option<PathBuf>,
}

#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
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

/// There is no kind unless it is only for tests or a build script.
#[derive(Deserialize)]
pub struct DependencyKind {
    pub kind: Option<String>,
}

/// A line of `cargo build`: a file that it made, or something that rustc said.
#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    pub manifest_path: Option<PathBuf>,
    pub target: Option<Target>,
    pub profile: Option<Profile>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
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
    pub spans: Vec<Span>,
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
    pub is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Member {
    /// `kinds` are cargo's, with spaces between them.
    pub fn target(&self, kinds: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.is(kinds))
    }
}

impl Target {
    pub fn is(&self, kinds: &str) -> bool {
        self.kind.iter().any(|kind| is_among(kinds, kind))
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
}

impl Span {
    /// The call of the macro that it came from, or else itself.
    pub fn outermost(&self) -> &Span {
        self.expansion.as_ref().map_or(self, |expansion| expansion.span.outermost())
    }
}

/// The errors, as rustc would print them.
pub fn log_of<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let errors = diagnostics.into_iter().filter(|diagnostic| diagnostic.is_error());
    errors.filter_map(|error| error.rendered.as_deref()).collect()
}
