//! A copy of a package without its dependencies. Cargo's call of rustc for it builds a source that
//! uses no crate, so that such a source never waits for one, and builds offline.

use super::package::CargoPackage;
use crate::support::text::read_file;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, table, value};

/// Writes a package with the same edition, features and lints, and no crates. Returns its manifest.
pub fn write_bare_package(package: &CargoPackage, folder: &Path) -> Result<PathBuf> {
    let member = &package.member;
    let mut manifest = DocumentMut::new();
    for name in ["package", "features", "workspace"] {
        manifest[name] = table();
    }
    manifest["package"]["name"] = value(&member.name);
    manifest["package"]["version"] = value(&member.version);
    manifest["package"]["edition"] = value(&member.edition);
    for (feature, implied) in &member.features {
        // `rand/std` turns the feature `rand` on, if there is one.
        let implied = implied.iter().filter_map(|entry| entry.split('/').next());
        let own = implied.filter(|name| name != feature && member.features.contains_key(*name));
        manifest["features"][feature] = value(Array::from_iter(own));
    }
    let read = |file: &Path| anyhow::Ok(read_file(file)?.parse::<DocumentMut>()?);
    let root = read(&package.workspace_root.join("Cargo.toml"))?;
    let lints = |table: Option<&Item>| {
        table.and_then(|table| table.get("lints")).cloned().unwrap_or_default()
    };
    manifest["lints"] = lints(Some(read(&member.manifest_path)?.as_item()));
    manifest["workspace"]["lints"] = lints(root.get("workspace"));
    fs::create_dir(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), "")?;
    fs::write(folder.join("Cargo.toml"), manifest.to_string())?;
    Ok(folder.join("Cargo.toml"))
}
