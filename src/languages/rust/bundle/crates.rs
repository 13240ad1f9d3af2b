//! Finds the crates that a solution could use, as cargo resolves them, and reads or builds them.

use super::expand::{Macros, expanded};
use crate::languages::rust::cfg::Config;
use crate::languages::rust::messages::{
    DependencyPurpose, Metadata, PackageInfo, ResolvedPackage, TargetKind,
};
use crate::languages::rust::package::CargoPackage;
use crate::languages::rust::recipe::{CargoRequest, Dependencies};
use crate::languages::rust::rustc::{STAND_IN_NAME, USUAL_EDITION, stand_in_text};
use crate::languages::rust::{cargo, modules, paths};
use crate::languages::settings::Settings;
use crate::languages::source::read_code;
use crate::support::process::Launch;
use anyhow::{Context, Result, anyhow};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The index of the solution among the crates.
pub const SOLUTION: usize = 0;

/// rustc's flags for each linked crate, by its index.
pub type LinkFlags = BTreeMap<usize, Vec<String>>;

/// The solution and every crate that its package depends on. Other files know a crate by its index
/// in `all`.
pub struct CrateGraph {
    pub all: Vec<Crate>,
    dependencies: Dependencies,
}

#[derive(Default)]
pub struct Crate {
    /// The name of its module in a bundle.
    pub name: String,
    /// The crate's package. The solution and the stand-in for `rustc_hash` have none.
    pub member: Option<PackageInfo>,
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
            Some(file) => self.with_modules(&read_code(file)?),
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

    /// Says why the crate cannot be a module, if it cannot.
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
pub fn credit(member: &PackageInfo) -> String {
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

impl CrateGraph {
    /// Finds the crates for a solution. Cargo is not asked to fetch anything unless `text` names a
    /// crate.
    pub fn of(package: Option<&CargoPackage>, text: &str, is_example: bool) -> Result<Self> {
        let edition = package.map_or(USUAL_EDITION, |package| &package.member.edition).into();
        let solution = Crate { name: "solution".into(), edition, ..Crate::default() };
        let mut crates = CrateGraph { all: vec![solution], dependencies: Dependencies::Normal };
        let Some(package) = package else { return Ok(crates) };
        let names = paths::foreign_names(text, package);
        if names.is_empty() {
            return Ok(crates);
        }
        let metadata = package.resolved()?;
        let own = nodes(&metadata)?.iter().filter(|node| node.id == package.member.id);
        let mut named = own.flat_map(|own| &own.deps).filter(|used| names.contains(&used.name));
        let names_dev_dependency =
            named.any(|used| used.dep_kinds.iter().all(|purpose| purpose.kind.is_some()));
        if is_example || names_dev_dependency {
            crates.dependencies = Dependencies::WithDev;
        }
        crates.add_package(package, &metadata)?;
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

    /// Adds a crate under a name of its own, so that two versions of one crate get two modules.
    fn add(&mut self, mut new: Crate) -> usize {
        while self.all.iter().any(|other| other.name == new.name) {
            new.name.push('_');
        }
        self.all.push(new);
        self.all.len() - 1
    }

    fn add_package(&mut self, package: &CargoPackage, metadata: &Metadata) -> Result<()> {
        let features = features(package, self.dependencies)?;
        let nodes = nodes(metadata)?;
        // Of two versions, the one that the solution names keeps the plain name.
        let is_direct = |member: &&PackageInfo| {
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
        let dependencies = |node: &ResolvedPackage,
                            purposes: &[Option<DependencyPurpose>]|
         -> BTreeMap<_, _> {
            let used = node.deps.iter().filter(|used| {
                used.dep_kinds.iter().any(|purpose| purposes.contains(&purpose.kind))
            });
            used.filter_map(|used| Some((used.name.clone(), *indices.get(&used.pkg)?))).collect()
        };
        let solutions_purposes: &[_] = match self.dependencies {
            Dependencies::WithDev => &[None, Some(DependencyPurpose::Dev)],
            _ => &[None],
        };
        for node in nodes {
            let index = indices.get(&node.id).copied();
            if let Some(index) = index {
                self.all[index].dependencies = dependencies(node, &[None]);
            }
            if node.id == package.member.id {
                self.all[SOLUTION].dependencies = dependencies(node, solutions_purposes);
                if let (Some(library), Some(index)) = (package.member.library(), index) {
                    self.all[SOLUTION].dependencies.insert(library.crate_name(), index);
                }
            }
        }
        Ok(())
    }

    /// Has cargo build these crates, and returns rustc's flags for each, by its index.
    pub fn link(
        &self,
        wanted: &BTreeSet<usize>,
        package: &CargoPackage,
        settings: Settings,
    ) -> Result<LinkFlags> {
        let ids = wanted.iter().filter_map(|&index| Some(&self.all[index].member.as_ref()?.id));
        let libraries =
            CargoRequest { package, dependencies: self.dependencies, settings }.libraries(ids)?;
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

fn nodes(metadata: &Metadata) -> Result<&[ResolvedPackage]> {
    Ok(&metadata.resolve.as_ref().context("cargo has resolved nothing")?.nodes)
}

/// Returns the features that are on, by each package's name and version. `cargo tree` is asked,
/// since `cargo metadata` would add those that only another member of the workspace wants.
fn features(
    package: &CargoPackage,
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
