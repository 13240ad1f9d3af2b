//! The Cargo package that a source lies in. cargo says what it has, and builds its crates.
//!
//! Only the dependencies and the library are built, so no other solution can get in the way.

use super::cargo;
use super::messages::{Description, Message, Metadata};
use crate::languages::{Build, Source, lexer};
use crate::process::Launch;
use crate::text::{is_among, read_file};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// As a source names them.
pub const ATCODER_CRATES: &str = "ac_library alga amplify amplify_derive amplify_num argio ascii az bitset_fixed \
    bitvec bstr btreemultimap counter easy_ext either fixedbitset getrandom glidesort hashbag im_rc indexing \
    indexmap itertools itertools_num lazy_static libm maplit memoise multimap multiversion nalgebra ndarray num \
    num_bigint num_complex num_derive num_integer num_iter num_rational num_traits omniswap once_cell \
    ordered_float pathfinding permutohedron petgraph proconio rand rand_chacha rand_core rand_distr rand_hc \
    rand_pcg recur_fn regex rustc_hash smallvec static_assertions superslice tap text_io varisat";

pub struct Package {
    pub manifest: PathBuf,
}

/// What rustc needs to use the crates that cargo has built.
pub struct Crates {
    pub folder: PathBuf,
    pub flags: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl Crates {
    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag.starts_with(&format!("--extern={name}=")))
    }
}

impl Package {
    pub fn around(source: &Source) -> Option<Self> {
        let folder = source.folder.as_ref().or(source.crates_from.as_ref())?.canonicalize().ok()?;
        let mut manifests = folder.ancestors().map(|folder| folder.join("Cargo.toml"));
        manifests.find(|manifest| manifest.is_file()).map(|manifest| Package { manifest })
    }

    pub fn folder(&self) -> PathBuf {
        self.manifest.with_file_name("")
    }

    /// Whether a path in the text starts with a name from the manifest. `rustc_hash` has a stand-in.
    pub fn is_named_in(&self, text: &str) -> bool {
        let manifest = read_file(&self.manifest).ok().and_then(|text| text.parse().ok());
        let mut names = BTreeSet::new();
        add_crate_names(&manifest.unwrap_or_default(), &mut names);
        names.remove("rustc_hash");
        lexer::tokens(text).windows(3).any(|three| {
            let [before, name, after] = [three[0].text, three[1].text, three[2].text];
            names.contains(name) && before != ":" && (after == ":" || is_among("use crate", before))
        })
    }

    /// There is none for a workspace that is no package itself.
    pub fn describe(&self) -> Result<Option<Description>> {
        let mut command = Launch::new(["cargo", "metadata", "--format-version=1"]);
        // Otherwise cargo would fetch the crates of every other system too.
        if let Some(host) = host(&self.folder()) {
            command = command.arg(format!("--filter-platform={host}"));
        }
        let mut output = cargo::run::<Metadata>(command, &self.folder())?;
        if let Some(error) = output.error {
            return Err(error);
        }
        Ok(output.messages.pop().context("cargo has printed no metadata")?.description())
    }

    /// The inner error is the log of the user's library, which does not compile.
    pub fn build(
        &self,
        description: &Description,
        build: &Build,
        is_used: &dyn Fn(&str) -> bool,
    ) -> Result<Result<Crates, String>> {
        let mut wanted = description.dependencies.clone();
        if build.source.crates_from.is_some() {
            wanted.retain(|(name, _)| is_among(ATCODER_CRATES, name));
        } else if let Some(library) = description.library.as_ref().filter(|own| is_used(&own.name))
        {
            wanted.push((library.name.clone(), description.id.clone()));
        }
        let mut crates = Crates { folder: self.folder(), flags: Vec::new(), files: Vec::new() };
        if wanted.is_empty() {
            return Ok(Ok(crates));
        }
        let packages = wanted.iter().map(|(_, id)| format!("--package={id}"));
        let output = cargo::run::<Message>(build_command(build).args(packages), &self.folder())?;
        if let Some(error) = output.error {
            let own = output.messages.into_iter().filter(|own| own.package_id == description.id);
            let errors = own.filter_map(|own| own.message).filter(|own| own.level == "error");
            let log: String = errors.filter_map(|error| error.rendered).collect();
            return if log.is_empty() { Err(error) } else { Ok(Err(log)) };
        }
        let mut searched = BTreeSet::new();
        for message in &output.messages {
            searched.extend(message.linked_paths.iter().map(|path| format!("-L{path}")));
            let Some(file) = message.library_file() else { continue };
            for folder in message.filenames.iter().filter_map(|file| file.parent()) {
                searched.insert(format!("-Ldependency={}", folder.display()));
            }
            for (name, _) in wanted.iter().filter(|(_, id)| *id == message.package_id) {
                // A crate that a macro uses too is built twice, and the root's copy lies higher.
                if message.is_root() || !crates.has(name) {
                    crates.flags.retain(|flag| !flag.starts_with(&format!("--extern={name}=")));
                    crates.flags.push(format!("--extern={name}={}", file.display()));
                }
            }
            crates.files.push(file.clone());
        }
        crates.flags.extend(searched);
        crates.flags.sort();
        crates.files.sort();
        Ok(Ok(crates))
    }
}

/// The settings are cargo's defaults, so they change nothing unless the package has others, which
/// would leave libraries that rustc cannot link as it stands.
fn build_command(build: &Build) -> Launch {
    let checks = build.settings.has_checks();
    let profile = if checks { "dev" } else { "release" };
    let settings =
        ["lto=false", "panic='unwind'"].into_iter().chain(checks.then_some("overflow-checks=true"));
    Launch::new(["cargo", "build", "--lib", "--message-format=json", "--profile", profile])
        .args(settings.map(|setting| format!("--config=profile.{profile}.{setting}")))
}

fn host(folder: &Path) -> Option<String> {
    let output = Command::new("rustc").arg("-vV").current_dir(folder).output().ok()?;
    let version = String::from_utf8(output.stdout).ok()?;
    version.lines().find_map(|line| line.strip_prefix("host: ")).map(String::from)
}

fn add_crate_names(table: &toml::Table, names: &mut BTreeSet<String>) {
    for (key, value) in table {
        let Some(inner) = value.as_table() else { continue };
        let own: Vec<&str> = match &key[..] {
            "dependencies" => inner.keys().map(String::as_str).collect(),
            "package" | "lib" => {
                inner.get("name").and_then(toml::Value::as_str).into_iter().collect()
            }
            _ => {
                add_crate_names(inner, names);
                continue;
            }
        };
        names.extend(own.into_iter().map(|name| name.replace('-', "_")));
    }
}
