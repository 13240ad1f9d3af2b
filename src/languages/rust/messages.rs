//! What cargo prints, as far as we need it.

use crate::text::is_among;
use serde::Deserialize;
use std::path::PathBuf;

pub struct Description {
    pub id: String,
    pub edition: String,
    pub library: Option<Library>,
    /// Each one's name in source, and its ID.
    pub dependencies: Vec<(String, String)>,
}

pub struct Library {
    pub name: String,
    pub path: PathBuf,
}

#[derive(Deserialize)]
pub struct Metadata {
    packages: Vec<Member>,
    resolve: Resolve,
}

#[derive(Deserialize)]
struct Member {
    id: String,
    edition: String,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    root: Option<String>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
    dep_kinds: Vec<DependencyKind>,
}

/// There is no kind unless it is only for tests or a build script.
#[derive(Deserialize)]
struct DependencyKind {
    kind: Option<String>,
}

#[derive(Deserialize)]
pub struct Message {
    pub package_id: String,
    target: Option<Target>,
    #[serde(default)]
    pub filenames: Vec<PathBuf>,
    #[serde(default)]
    pub linked_paths: Vec<String>,
    pub message: Option<Diagnostic>,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    pub level: String,
    pub rendered: Option<String>,
}

impl Metadata {
    pub fn description(self) -> Option<Description> {
        let id = self.resolve.root?;
        let member = self.packages.into_iter().find(|member| member.id == id)?;
        let library = member.targets.into_iter().find(Target::is_library);
        let node = self.resolve.nodes.into_iter().find(|node| node.id == id)?;
        let is_normal = |own: &Dependency| own.dep_kinds.iter().any(|own| own.kind.is_none());
        Some(Description {
            id,
            edition: member.edition,
            library: library
                .map(|own| Library { name: own.name.replace('-', "_"), path: own.src_path }),
            dependencies: node
                .deps
                .into_iter()
                .filter(is_normal)
                .map(|own| (own.name, own.pkg))
                .collect(),
        })
    }
}

impl Target {
    fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| is_among("lib rlib proc-macro", kind))
    }
}

impl Message {
    pub fn library_file(&self) -> Option<&PathBuf> {
        let rlib =
            self.filenames.iter().find(|file| file.extension().is_some_and(|own| own == "rlib"));
        rlib.or(self.filenames.first())
            .filter(|_| self.target.as_ref().is_some_and(Target::is_library))
    }

    pub fn is_root(&self) -> bool {
        self.library_file()
            .and_then(|file| file.parent())
            .is_some_and(|folder| !folder.ends_with("deps"))
    }
}
