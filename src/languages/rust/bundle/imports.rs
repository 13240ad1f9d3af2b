//! `use` items, taken apart so that each name can be kept or cut alone.

use super::print::Printer;
use std::collections::BTreeSet;
use syn::UseTree;
use syn::ext::IdentExt;

/// One name that a `use` brings in, or one glob.
pub struct Leaf {
    pub path: Vec<String>,
    /// It is `*` for a glob.
    pub name: String,
    /// It was written as `path::{self}`, which takes no function or macro of that name.
    is_self: bool,
}

/// The names that a module declares, by which a path in it is told from that of a crate.
#[derive(Default)]
pub struct Scope {
    /// Modules, types, traits and imports: whatever can start a path.
    pub types: BTreeSet<String>,
    pub macros: BTreeSet<String>,
}

pub fn leaves(tree: &UseTree) -> Vec<Leaf> {
    let leaf = |word: &syn::Ident, name: Option<&syn::Ident>| Leaf {
        path: Vec::from_iter((word != "self").then(|| word.to_string())),
        name: name.unwrap_or(word).to_string(),
        is_self: word == "self",
    };
    match tree {
        UseTree::Name(name) => vec![leaf(&name.ident, None)],
        UseTree::Rename(rename) => vec![leaf(&rename.ident, Some(&rename.rename))],
        UseTree::Glob(_) => vec![Leaf { path: Vec::new(), name: "*".into(), is_self: false }],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
        UseTree::Path(path) => {
            let mut leaves = leaves(&path.tree);
            for leaf in &mut leaves {
                leaf.path.insert(0, path.ident.to_string());
                if leaf.name == "self" {
                    leaf.name = path.ident.to_string();
                }
            }
            leaves
        }
    }
}

/// Whether some text may hold a glob. A product or a pointer can pass for one.
pub fn has_glob(text: &str) -> bool {
    let packed: String = text.split_whitespace().collect();
    ["::*", "*}", "{*,", ",*,"].iter().any(|glob| packed.contains(glob))
}

impl Leaf {
    /// Whether it only brings a crate in under its own name, as `use proconio;` does.
    pub fn is_of_crate(&self) -> bool {
        self.path == [self.name.clone()]
    }

    /// Its whole path in the bundle, which means the same in every edition.
    pub fn resolved(&self, is_absolute: bool, scope: &Scope, printer: &Printer) -> String {
        let Some((first, rest)) = self.path.split_first() else { return "self".into() };
        let start = match &first[..] {
            "crate" => printer.own.path(),
            "self" | "super" => first.clone(),
            _ if is_absolute || printer.own.edition == "2015" => printer.absolute_path(first),
            _ if scope.types.contains(first) => format!("self::{first}"),
            _ if rest.is_empty() && printer.exported.contains(first) => {
                format!("crate::{}", printer.exported_name(first))
            }
            _ => printer.externs.get(first).unwrap_or(first).clone(),
        };
        [start].iter().chain(rest).map(|word| raw(word)).collect::<Vec<_>>().join("::")
    }

    /// The text after `use`.
    pub fn text(&self, path: &str) -> String {
        let name = raw(&self.name);
        let rename = if path.rsplit("::").next() == Some(name) {
            String::new()
        } else {
            format!(" as {name}")
        };
        match name {
            "*" => format!("{path}::*"),
            _ if self.is_self && path != "self" && path != "super" => {
                format!("{path}::{{self{rename}}}")
            }
            _ => format!("{path}{rename}"),
        }
    }
}

fn raw(word: &str) -> &str {
    if word == "gen" { "r#gen" } else { word }
}

impl Scope {
    pub fn of(items: &[syn::Item]) -> Self {
        let mut scope = Scope::default();
        for item in items {
            let name = match item {
                syn::Item::Mod(item) => &item.ident,
                syn::Item::Struct(item) => &item.ident,
                syn::Item::Enum(item) => &item.ident,
                syn::Item::Trait(item) => &item.ident,
                syn::Item::Type(item) => &item.ident,
                syn::Item::Macro(item) => {
                    scope.macros.extend(item.ident.iter().map(|name| name.unraw().to_string()));
                    continue;
                }
                syn::Item::Use(item) => {
                    let leaves = leaves(&item.tree).into_iter().filter(|leaf| !leaf.is_of_crate());
                    // `use rand::rand;` must still start from the crate.
                    let names: Vec<_> = leaves
                        .map(|leaf| (leaf.path.first() != Some(&leaf.name), leaf.name))
                        .collect();
                    scope.macros.extend(names.iter().map(|(_, name)| name.clone()));
                    scope.types.extend(
                        names.into_iter().filter_map(|(is_new, name)| is_new.then_some(name)),
                    );
                    continue;
                }
                _ => continue,
            };
            scope.types.insert(name.to_string());
        }
        scope
    }
}
