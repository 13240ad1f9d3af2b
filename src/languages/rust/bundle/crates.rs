//! The crates that a solution could use, as cargo resolves them.

use super::expand::{Macros, expanded};
use crate::languages::rust::cfg::Config;
use crate::languages::rust::messages::{Member, Metadata, Node, Purpose, TargetKind};
use crate::languages::rust::package::Package;
use crate::languages::rust::recipe::{Dependencies, Order};
use crate::languages::rust::rustc::{STAND_IN_NAME, USUAL_EDITION, stand_in_text};
use crate::languages::rust::{cargo, modules, paths};
use crate::languages::settings::Settings;
use crate::support::process::Launch;
use crate::support::text::read_file;
use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The index of the solution among the crates.
pub const SOLUTION: usize = 0;

/// rustc's flags for each linked crate, by its index.
pub type LinkFlags = BTreeMap<usize, Vec<String>>;

pub struct Crates {
    pub all: Vec<Crate>,
    dependencies: Dependencies,
}

#[derive(Default)]
pub struct Crate {
    /// The name of its module in a bundle.
    pub name: String,
    /// The solution and the stand-in have none.
    pub member: Option<Member>,
    pub edition: String,
    pub features: Vec<String>,
    /// The index of each dependency, by the name that this crate has for it.
    pub dependencies: BTreeMap<String, usize>,
}

impl Crate {
    pub fn config(&self) -> Config<'_> {
        Config { features: &self.features, settings: &[] }
    }

    /// Reads all of its source, with its modules in their places.
    fn read(&self) -> Result<String> {
        match self.root_file() {
            Some(file) => self.with_modules(&read_file(file)?),
            None => Ok(stand_in_text()),
        }
    }

    fn with_modules(&self, text: &str) -> Result<String> {
        let folder = self.root_file().map(|file| file.with_file_name("")).unwrap_or_default();
        Ok(modules::inline_text(text, &folder, Some(&self.features))?.text)
    }

    /// Returns the path of its `lib.rs`.
    pub fn root_file(&self) -> Option<&Path> {
        Some(&self.member.as_ref()?.library()?.src_path)
    }

    /// Whether it lies on this machine, and comes from no registry or repository.
    pub fn is_local(&self) -> bool {
        self.member.as_ref().is_none_or(|member| member.source.is_none())
    }

    pub fn has(&self, kind: TargetKind) -> bool {
        self.member.as_ref().is_some_and(|member| member.target(kind).is_some())
    }

    /// Why it cannot be a module, if it cannot.
    pub fn obstacle(&self) -> Option<&'static str> {
        let obstacles = [
            (TargetKind::ProcMacro, "is a procedural macro"),
            (TargetKind::CustomBuild, "has a build script"),
        ];
        obstacles.into_iter().find(|(kind, _)| self.has(*kind)).map(|(_, why)| why)
    }

    /// Returns its name as a manifest has it.
    pub fn package_name(&self) -> &str {
        self.member.as_ref().map_or(&self.name, |member| &member.name)
    }
}

/// Words a package's name, version, licence and repository, for a comment of one line.
pub fn credit(member: &Member) -> String {
    let licence = match (&member.license, &member.license_file) {
        (Some(licence), _) => licence.clone(),
        (None, Some(file)) => format!("licence in its {file}"),
        (None, None) => "no licence stated".into(),
    };
    let mut credit = format!("{} {}, {licence}", member.name, member.version);
    if let Some(repository) = &member.repository {
        credit += &format!(", {repository}");
    }
    credit.replace(|c: char| c.is_control() || !c.is_ascii(), "?")
}

impl Crates {
    /// Cargo is not asked to fetch anything unless `text` names a crate.
    pub fn of(package: Option<&Package>, text: &str, is_example: bool) -> Result<Self> {
        let edition = package.map_or(USUAL_EDITION, |package| &package.member.edition).into();
        let solution = Crate { name: "solution".into(), edition, ..Crate::default() };
        let mut crates = Crates { all: vec![solution], dependencies: Dependencies::Normal };
        let names = package.map_or(Vec::new(), |package| paths::foreign_names(text, package));
        if let Some(package) = package.filter(|_| !names.is_empty()) {
            let metadata = package.resolved()?;
            let own = nodes(&metadata)?.iter().find(|node| node.id == package.member.id);
            let is_only_dev = |name: &String| {
                let named = own
                    .iter()
                    .flat_map(|own| &own.deps)
                    .find(|dependency| dependency.name == *name);
                named.is_some_and(|named| {
                    named.dep_kinds.iter().all(|purpose| purpose.kind.is_some())
                })
            };
            if is_example || names.iter().any(is_only_dev) {
                crates.dependencies = Dependencies::WithDev;
            }
            crates.add_package(package, &metadata)?;
        }
        Ok(crates)
    }

    /// Reads a crate as one text, in which no macro hides what `flatten` has to edit.
    pub fn text_of(&self, index: usize) -> Result<String> {
        let own = &self.all[index];
        let imported = |file: &[TokenTree]| {
            let mut macros = Macros::default();
            for name in paths::starts(file) {
                let Some(used) = own.dependencies.get(&name).map(|&used| &self.all[used]) else {
                    continue;
                };
                if used.obstacle().is_none()
                    && let Ok(text) = used.read()
                {
                    macros.add_exported(&name, &text, used.config());
                }
            }
            macros
        };
        let text = own.read()?;
        match expanded(&text, own.config(), imported) {
            // A macro may have declared modules that lie in files.
            Some(text) => own.with_modules(&text),
            None => Ok(text),
        }
    }

    /// Lets a solution name `rustc_hash` where no package has it.
    pub fn add_stand_in(&mut self) {
        if !self.all[SOLUTION].dependencies.contains_key(STAND_IN_NAME) {
            let index = self.add(Crate {
                name: STAND_IN_NAME.into(),
                edition: USUAL_EDITION.into(),
                ..Crate::default()
            });
            self.all[SOLUTION].dependencies.insert(STAND_IN_NAME.into(), index);
        }
    }

    /// Two versions of one crate get two modules.
    fn add(&mut self, mut new: Crate) -> usize {
        while self.all.iter().any(|other| other.name == new.name) {
            new.name.push('_');
        }
        self.all.push(new);
        self.all.len() - 1
    }

    fn add_package(&mut self, package: &Package, metadata: &Metadata) -> Result<()> {
        let features = features(package, self.dependencies)?;
        let nodes = nodes(metadata)?;
        // Of two versions, the one that the solution names keeps the plain name.
        let is_direct = |member: &&Member| {
            nodes.iter().any(|node| {
                node.id == package.member.id && node.deps.iter().any(|used| used.pkg == member.id)
            })
        };
        let (direct, others): (Vec<_>, Vec<_>) = metadata.packages.iter().partition(is_direct);
        let mut indices = BTreeMap::new();
        for member in direct.into_iter().chain(others) {
            let Some(library) = member.library() else { continue };
            let features = features
                .get(&format!("{} v{}", member.name, member.version))
                .cloned()
                .unwrap_or_default();
            let (name, edition) = (library.crate_name(), library.edition.clone());
            let new = Crate {
                name,
                edition,
                features,
                member: Some(member.clone()),
                dependencies: BTreeMap::new(),
            };
            indices.insert(&member.id, self.add(new));
        }
        let dependencies = |node: &Node, purposes: &[Option<Purpose>]| -> BTreeMap<_, _> {
            let used = node.deps.iter().filter(|used| {
                used.dep_kinds.iter().any(|purpose| purposes.contains(&purpose.kind))
            });
            used.filter_map(|used| Some((used.name.clone(), *indices.get(&used.pkg)?))).collect()
        };
        let dev = (self.dependencies == Dependencies::WithDev).then_some(Purpose::Dev);
        for node in nodes {
            let index = indices.get(&node.id).copied();
            index.inspect(|&index| self.all[index].dependencies = dependencies(node, &[None]));
            if node.id == package.member.id {
                let own_library =
                    package.member.library().map(|library| library.crate_name()).zip(index);
                self.all[SOLUTION].dependencies = dependencies(node, &[None, dev]);
                self.all[SOLUTION].dependencies.extend(own_library);
            }
        }
        Ok(())
    }

    /// Has cargo build these crates, and returns rustc's flags for each, by its index.
    pub fn link(
        &self,
        wanted: &BTreeSet<usize>,
        package: &Package,
        settings: Settings,
    ) -> Result<LinkFlags> {
        let ids = wanted.iter().filter_map(|&index| Some(&self.all[index].member.as_ref()?.id));
        let libraries =
            Order { package, dependencies: self.dependencies, settings }.libraries(ids)?;
        let folders: BTreeSet<PathBuf> =
            libraries.iter().map(|(_, file)| file.with_file_name("")).collect();
        let flags = |&index: &usize| {
            let Crate { name, member, .. } = &self.all[index];
            let built = libraries
                .iter()
                .find(|(id, _)| member.as_ref().is_some_and(|member| member.id == *id));
            let (_, file) =
                built.ok_or_else(|| anyhow!("cargo has not built the crate `{name}`"))?;
            let searched =
                folders.iter().map(|folder| format!("-Ldependency={}", folder.display()));
            Ok((index, searched.chain([format!("--extern={name}={}", file.display())]).collect()))
        };
        wanted.iter().map(flags).collect()
    }
}

fn nodes(metadata: &Metadata) -> Result<&[Node]> {
    Ok(&metadata.resolve.as_ref().context("cargo has resolved nothing")?.nodes)
}

/// By a crate's name and version. Cargo's metadata would add those that only another member asks for.
fn features(
    package: &Package,
    dependencies: Dependencies,
) -> Result<BTreeMap<String, Vec<String>>> {
    let dev = if dependencies == Dependencies::WithDev { ",dev" } else { "" };
    let command = Launch::new([
        "cargo",
        "tree",
        "--prefix=none",
        "--format={f}|{p}",
        "--package",
        &package.member.id,
    ]);
    let tree =
        cargo::run(command.arg(format!("--edges=normal,no-proc-macro{dev}")), &package.folder)?
            .into_stdout()?;
    let entry = |(features, package): (&str, &str)| {
        let name_and_version: Vec<_> = package.split(' ').take(2).collect();
        (name_and_version.join(" "), features.split_terminator(',').map(String::from).collect())
    };
    Ok(tree.lines().filter_map(|line| line.split_once('|')).map(entry).collect())
}
