//! The crates that a solution could use, as cargo resolves them.

use super::MODULE;
use crate::languages::Build;
use crate::languages::rust::compile::USUAL_EDITION;
use crate::languages::rust::example::Example;
use crate::languages::rust::messages::{Member, Metadata, Node};
use crate::languages::rust::package::Package;
use crate::languages::rust::rustc::{Rustc, STAND_IN_NAME, missing_crates, stand_in_text};
use crate::languages::rust::{cargo, modules, tokens};
use crate::process::Launch;
use crate::text::{is_among, read_file};
use anyhow::{Context, Result, anyhow, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// As a source names them.
pub const ATCODER_CRATES: &str = "ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed \
    bitvec bstr btreemultimap counter easy_ext either fixedbitset getrandom glidesort hashbag im_rc indexing \
    indexmap itertools itertools_num lazy_static libm maplit memoise multimap multiversion nalgebra ndarray num \
    num_bigint num_complex num_derive num_integer num_iter num_rational num_traits omniswap once_cell \
    ordered_float pathfinding permutohedron petgraph primal proconio rand rand_chacha rand_core rand_distr rand_hc \
    rand_pcg rand_xorshift rand_xoshiro recur_fn regex rpds rustc_hash smallvec static_assertions statrs \
    superslice tap text_io thiserror varisat";

const LIBRARY_KINDS: &str = "lib rlib dylib proc-macro";

/// The solution is the first.
pub struct Crates(pub Vec<Crate>);

#[derive(Default)]
pub struct Crate {
    id: String,
    /// As its manifest has it.
    package: String,
    /// The name of its module, or for one that is left to the judge, its own.
    pub name: String,
    pub fate: Fate,
    pub edition: String,
    pub features: Vec<String>,
    /// The index of each dependency, by the name that this crate has for it.
    pub dependencies: BTreeMap<String, usize>,
    /// Its version, licence and repository, unless it is the user's own library.
    pub credit: Option<String>,
    /// The stand-in has none.
    root: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fate {
    #[default]
    PutIn,
    LeftToTheJudge,
    /// With what it is or has, that a module cannot.
    Refused(&'static str),
}

impl Crate {
    /// What stands for it in a path.
    pub fn path(&self) -> String {
        match self.fate {
            Fate::PutIn => format!("crate::{MODULE}::{}", self.name),
            _ => format!("::{}", self.name),
        }
    }

    /// All of it, with its modules in their places.
    pub fn text(&self) -> Result<String> {
        let Some(root) = &self.root else { return Ok(stand_in_text()) };
        Ok(modules::inline_text(&read_file(root)?, &root.with_file_name(""))?.text)
    }
}

impl Crates {
    /// Cargo is not asked to fetch anything unless `text` names a crate.
    pub fn of(package: Option<&Package>, text: &str, is_for_atcoder: bool) -> Result<Self> {
        let solution = Crate { edition: USUAL_EDITION.into(), ..Crate::default() };
        let mut crates = Crates(vec![solution]);
        if let Some(package) = package.filter(|package| may_use(package, text)) {
            let (metadata, features) = std::thread::scope(|scope| {
                let features = scope.spawn(|| features(package));
                (package.resolved(), features.join())
            });
            crates.add_package(
                package,
                &metadata?,
                &features.map_err(|_| anyhow!("a job has failed"))??,
                is_for_atcoder,
            )?;
        }
        if !is_for_atcoder && !crates.0[0].dependencies.contains_key(STAND_IN_NAME) {
            let stand_in = Crate {
                name: STAND_IN_NAME.into(),
                edition: USUAL_EDITION.into(),
                ..Crate::default()
            };
            let index = crates.add(stand_in);
            crates.0[0].dependencies.insert(STAND_IN_NAME.into(), index);
        }
        Ok(crates)
    }

    /// Two versions of one crate get two modules.
    fn add(&mut self, mut new: Crate) -> usize {
        while new.fate == Fate::PutIn && self.0.iter().any(|other| other.name == new.name) {
            new.name.push('_');
        }
        self.0.push(new);
        self.0.len() - 1
    }

    fn add_package(
        &mut self,
        package: &Package,
        metadata: &Metadata,
        features: &Features,
        is_for_atcoder: bool,
    ) -> Result<()> {
        let features_of = |member: &Member| {
            features
                .get(&format!("{} v{}", member.name, member.version))
                .cloned()
                .unwrap_or_default()
        };
        let mut indices = BTreeMap::new();
        for member in &metadata.packages {
            let Some(library) = member.target(LIBRARY_KINDS) else { continue };
            let name = library.name.replace('-', "_");
            let fate =
                if is_for_atcoder && member.source.is_some() && is_among(ATCODER_CRATES, &name) {
                    Fate::LeftToTheJudge
                } else if library.is("proc-macro") {
                    Fate::Refused("is a procedural macro")
                } else if member.target("custom-build").is_some() {
                    Fate::Refused("has a build script")
                } else {
                    Fate::PutIn
                };
            let index = self.add(Crate {
                id: member.id.clone(),
                package: member.name.clone(),
                name,
                fate,
                edition: library.edition.clone(),
                features: features_of(member),
                dependencies: BTreeMap::new(),
                credit: (member.id != package.member.id).then(|| credit(member)),
                root: Some(library.src_path.clone()),
            });
            indices.insert(&member.id, index);
        }
        let dependencies = |node: &Node, kinds: &[Option<&str>]| -> BTreeMap<_, _> {
            let is_used = |kind: &Option<String>| kinds.contains(&kind.as_deref());
            let used = node
                .deps
                .iter()
                .filter(|dependency| dependency.dep_kinds.iter().any(|kind| is_used(&kind.kind)));
            used.filter_map(|dependency| {
                Some((dependency.name.clone(), *indices.get(&dependency.pkg)?))
            })
            .collect()
        };
        for node in &metadata.resolve.as_ref().context("cargo has resolved nothing")?.nodes {
            if let Some(&index) = indices.get(&node.id) {
                self.0[index].dependencies = dependencies(node, &[None]);
            }
            if node.id == package.member.id {
                let library = package.member.target(LIBRARY_KINDS).zip(indices.get(&node.id));
                let solution = &mut self.0[0];
                solution.dependencies = dependencies(node, &[None, Some("dev")]);
                solution.dependencies.extend(
                    library.map(|(library, &index)| (library.name.replace('-', "_"), index)),
                );
                (solution.features, solution.edition) =
                    (features_of(&package.member), package.member.edition.clone());
            }
        }
        Ok(())
    }

    /// Has cargo build those that are `left` to the judge, so that a bundle can be tried with them.
    pub fn rustc_for_judges_crates(
        &self,
        package: Option<&Package>,
        left: &BTreeSet<usize>,
        build: &mut Build,
    ) -> Result<Rustc> {
        let mut rustc = Rustc::new(USUAL_EDITION);
        let Some(package) = package.filter(|_| !left.is_empty()) else { return Ok(rustc) };
        let built = Example::new(package, false)?.build(build, "fn main() {}", &[])?;
        built.output.into_stdout()?;
        let mut flags = BTreeSet::new();
        for message in &built.messages {
            let Some((target, file)) = message.target.as_ref().zip(message.filenames.first())
            else {
                continue;
            };
            // A crate that a macro uses too is built a second time, without optimisation.
            let is_optimised =
                message.profile.as_ref().is_some_and(|profile| profile.opt_level != "0");
            if target.is(LIBRARY_KINDS) {
                flags.insert(format!("-Ldependency={}", file.with_file_name("").display()));
            }
            if let Some(wanted) = left
                .iter()
                .map(|&index| &self.0[index])
                .find(|wanted| wanted.id == message.package_id)
                && (target.is("proc-macro") || target.is(LIBRARY_KINDS) && is_optimised)
            {
                flags.insert(format!("--extern={}={}", wanted.name, file.display()));
            }
        }
        rustc.flags.extend(flags);
        rustc.folder = Some(package.folder.clone());
        Ok(rustc)
    }

    /// For a bundle that does not compile, with these `errors`, and that names these `refused` crates.
    pub fn ensure_none_is_needed(&self, refused: &BTreeSet<usize>, errors: &str) -> Result<()> {
        let missing = missing_crates(errors);
        for needed in refused.iter().map(|&index| &self.0[index]) {
            let Fate::Refused(why) = needed.fate else { continue };
            let users = self.0.iter().filter(|user| {
                user.dependencies.values().any(|&index| self.0[index].id == needed.id)
            });
            let atcoders = [needed]
                .into_iter()
                .chain(users)
                .find(|named| is_among(ATCODER_CRATES, &named.name));
            // Its macros are what the errors lack, or else it is.
            let is_lacked = missing.contains(&needed.name)
                || ["unresolved import", "cannot find", "could not find"]
                    .iter()
                    .any(|sign| errors.contains(sign));
            if is_lacked {
                let way_on = match atcoders {
                    Some(named) => format!(
                        "--crates leaves {} to AtCoder; for another judge, do without what it gives",
                        named.package
                    ),
                    None => {
                        "do without it, or copy what you need of it into a plain library".into()
                    }
                };
                let first = errors.lines().next().unwrap_or_default();
                bail!(
                    "a bundle cannot hold the crate `{}`, which {why}; {way_on}\n{first}",
                    needed.package
                );
            }
        }
        Ok(())
    }
}

/// A name may be spelt otherwise in a manifest, so any path whose start the source lacks may be of a crate.
fn may_use(package: &Package, text: &str) -> bool {
    let file = tokens::lex(text).unwrap_or_default();
    let mut starts = BTreeSet::new();
    let mut declared = BTreeSet::new();
    tokens::walk(&file, &mut |beside, at| {
        let Some(word) =
            tokens::name(beside.get(at)).filter(|word| word.starts_with(char::is_lowercase))
        else {
            return;
        };
        let follows = |keyword| tokens::is(tokens::before(beside, at, 1), keyword);
        let is_first =
            !tokens::follows_colons(beside, at) || tokens::is_leading_colons(beside, at - 2);
        if follows("mod") || !is_first {
            declared.insert(word);
        } else if follows("use")
            || follows("crate")
            || tokens::is_colons(beside, at + 1) && !follows(".")
        {
            starts.insert(word);
        }
    });
    let is_declared = |word: &String| {
        let library = package.member.target(LIBRARY_KINDS).map(|library| &library.name);
        package
            .member
            .dependencies
            .iter()
            .map(|dependency| &dependency.name)
            .chain(library)
            .any(|name| name.replace('-', "_") == *word)
    };
    let built_in = "std core alloc crate self super clippy rustfmt bool char str f32 f64 \
                    i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    package.member.features.contains_key("default")
        || starts
            .iter()
            .any(|word| is_declared(word) || !is_among(built_in, word) && !declared.contains(word))
}

/// By a crate's name and version.
type Features = BTreeMap<String, Vec<String>>;

/// Cargo's metadata would add the features that only a build script or another member asks for.
fn features(package: &Package) -> Result<Features> {
    let command = Launch::new([
        "cargo",
        "tree",
        "--prefix=none",
        "--edges=normal,dev,no-proc-macro",
        "--format={f}|{p}",
    ]);
    let tree = cargo::run(command.args(["--package", &package.member.id]), &package.folder)?
        .into_stdout()?;
    let entry = |(features, package): (&str, &str)| {
        let name_and_version: Vec<_> = package.split(' ').take(2).collect();
        (name_and_version.join(" "), features.split(',').map(String::from).collect())
    };
    Ok(tree.lines().filter_map(|line| line.split_once('|')).map(entry).collect())
}

fn credit(member: &Member) -> String {
    let in_a_file = member.license_file.as_ref().map(|file| format!("licence in its {file}"));
    let licence = member.license.clone().or(in_a_file).unwrap_or("no licence stated".into());
    let words = [format!("{} {}", member.name, member.version), licence]
        .into_iter()
        .chain(member.repository.clone());
    words.collect::<Vec<_>>().join(", ").replace(|c: char| c.is_control() || !c.is_ascii(), "?")
}
