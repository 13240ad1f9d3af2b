//! Each crate as a tree of items, any of which can be kept or cut.

use super::cfg::{self, Truth};
use super::crates::{Crates, Fate};
use super::imports::{Scope, leaves};
use super::print::{Printer, words};
use crate::languages::rust::cargo::show_progress;
use crate::languages::rust::tokens::{self, is, lex};
use anyhow::{Context, Result};
use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use syn::ext::IdentExt;

/// Each trait's module, name and method. Importing them lets a judge use an older edition.
const PRELUDE_OF_2021: [(&str, &str, &str); 3] = [
    ("convert", "TryFrom", "try_from"),
    ("convert", "TryInto", "try_into"),
    ("iter", "FromIterator", "from_iter"),
];

pub struct Items<'a> {
    pub crates: &'a Crates,
    /// An item comes after the module or the `impl` that it is in, and in the order of its source.
    pub all: Vec<Item>,
    /// The exported macros of each crate that has been read.
    macros: BTreeMap<usize, BTreeSet<String>>,
    pub left_to_the_judge: BTreeSet<usize>,
    /// Those of them whose macros a crate wants in every module.
    pub macro_uses: BTreeSet<String>,
}

pub struct Item {
    pub role: Role,
    pub name: String,
    /// The index of its crate.
    pub owner: usize,
    pub parent: Option<usize>,
    /// For one with others in it, the text up to its opening brace.
    pub text: String,
    pub mentions: BTreeSet<String>,
    /// Some of it is compiled on one judge and not on another.
    pub is_conditional: bool,
}

pub enum Role {
    Module,
    /// A struct, an enum or a union.
    Type,
    Trait {
        members: Vec<String>,
    },
    Alias,
    /// A function, a constant or a static.
    Value,
    Macro,
    /// An `impl` of a trait is kept or cut whole, and any other a member at a time.
    /// `header` is the part of its text with the trait and the type, and `names` are the bare words there.
    Impl {
        is_of_trait: bool,
        header: Range<usize>,
        names: Vec<String>,
    },
    Member,
    Import {
        path: String,
        is_public: bool,
    },
    /// A call of a macro, which may make any items.
    Call,
    /// One that can act without being named, such as `#[global_allocator]`.
    Root,
}

/// The crate that is being read.
struct Reading<'a> {
    owner: usize,
    printer: Printer<'a>,
    root: usize,
    /// The imports that `#[macro_use] extern crate` stands for, by the macro's name.
    macro_uses: BTreeMap<String, String>,
}

impl<'a> Items<'a> {
    pub fn new(crates: &'a Crates) -> Self {
        Items {
            crates,
            all: Vec::new(),
            macros: BTreeMap::new(),
            left_to_the_judge: BTreeSet::new(),
            macro_uses: BTreeSet::new(),
        }
    }

    /// Reads a crate, unless it has been read or is not to be put in.
    pub fn load(&mut self, owner: usize) -> Result<()> {
        let own = &self.crates.0[owner];
        self.left_to_the_judge.extend((own.fate == Fate::LeftToTheJudge).then_some(owner));
        if own.fate != Fate::PutIn || self.macros.contains_key(&owner) {
            return Ok(());
        }
        show_progress(&format!("    Bundling {}", own.name));
        let unreadable =
            || format!("the crate `{}` cannot be read as Rust; `cargo check` says why", own.name);
        let tokens = cfg::settle(&lex(&own.text()?).with_context(unreadable)?, &own.features);
        let mut file: syn::File =
            syn::parse2(tokens.into_iter().collect()).with_context(unreadable)?;
        drop_unbuilt(&mut file.items);
        let mut exported = BTreeSet::new();
        find_exported(&file.items, &mut exported);
        self.macros.insert(owner, exported.clone());

        let mut externs = BTreeMap::from([
            ("std".to_string(), "::std".to_string()),
            ("core".into(), "::std".into()),
        ]);
        for name in path_starts(&Vec::from_iter(file.to_token_stream())) {
            if let Some(&dependency) = own.dependencies.get(&name) {
                self.load(dependency)?;
                externs.insert(name, self.crates.0[dependency].path());
            }
        }
        let mut macro_uses = BTreeMap::new();
        for item in &file.items {
            let syn::Item::ExternCrate(item) = item else { continue };
            let path = match &item.ident.to_string()[..] {
                "self" => own.path(),
                "alloc" => "::std".into(),
                name => externs.get(name).cloned().unwrap_or(format!("::{name}")),
            };
            externs.insert(
                item.rename.as_ref().map_or(&item.ident, |(_, name)| name).to_string(),
                path,
            );
            if let Some(&dependency) = own
                .dependencies
                .get(&item.ident.to_string())
                .filter(|_| has_attribute(&item.attrs, "macro_use"))
            {
                macro_uses.extend(self.macro_use(dependency));
            }
        }
        let root = self.push(Role::Module, &own.name, owner, None, format!("pub mod {}", own.name));
        let reading =
            Reading { owner, printer: Printer { own, externs, exported }, root, macro_uses };
        self.add_module(file.items, root, &reading);
        Ok(())
    }

    /// The path of each macro that `#[macro_use]` on that crate brings in, by its name.
    pub fn macro_use(&mut self, dependency: usize) -> BTreeMap<String, String> {
        let used = &self.crates.0[dependency];
        self.macro_uses.extend((used.fate == Fate::LeftToTheJudge).then(|| used.name.clone()));
        let names = self.macros.get(&dependency).into_iter().flatten();
        names.map(|name| (name.clone(), format!("{}::{name}", used.path()))).collect()
    }

    fn push(
        &mut self,
        role: Role,
        name: &str,
        owner: usize,
        parent: Option<usize>,
        text: String,
    ) -> usize {
        let has_cfg =
            text.contains("cfg") && cfg::depends_on_the_judge(&lex(&text).unwrap_or_default(), &[]);
        let is_conditional =
            has_cfg || parent.is_some_and(|parent| self.all[parent].is_conditional);
        let name = name.trim_start_matches("r#").to_string();
        self.all.push(Item {
            role,
            name,
            owner,
            parent,
            mentions: words(&text),
            text,
            is_conditional,
        });
        self.all.len() - 1
    }

    fn add_module(&mut self, items: Vec<syn::Item>, module: usize, reading: &Reading) {
        let scope = Scope::of(&items);
        let start = self.all.len();
        for item in items {
            self.add_item(item, module, &scope, reading);
        }
        // A crate's name, and a macro of `#[macro_use]`, were in scope everywhere.
        let own = || self.all[start..].iter().filter(|item| item.parent == Some(module));
        let imported: BTreeSet<_> = own()
            .filter(|item| matches!(item.role, Role::Import { .. }))
            .map(|item| item.name.clone())
            .collect();
        let is_ours = |name: &String| {
            self.all[reading.root..]
                .iter()
                .any(|item| matches!(item.role, Role::Macro) && item.name == *name)
        };
        let crates = reading.printer.externs.iter().filter(|(name, path)| {
            !scope.types.contains(*name)
                && !["std", "core"].contains(&&name[..])
                && **path != format!("::{name}")
        });
        let macros = reading
            .macro_uses
            .iter()
            .filter(|(name, _)| !scope.macros.contains(*name) && !is_ours(name));
        let is_used = |words: [&str; 2]| {
            self.all[start..]
                .iter()
                .any(|item| words.iter().any(|word| item.mentions.contains(*word)))
        };
        let is_declared = |name: &str| {
            self.all[reading.root..]
                .iter()
                .any(|item| item.name == name && !matches!(item.role, Role::Import { .. }))
        };
        let prelude = PRELUDE_OF_2021
            .iter()
            .filter(|(_, name, method)| is_used([name, method]) && !is_declared(name));
        let prelude = prelude.filter(|_| &reading.printer.own.edition[..] >= "2021");
        let prelude =
            prelude.map(|(module, name, _)| (name.to_string(), format!("::std::{module}::{name}")));
        let others = crates.chain(macros).map(|(name, path)| (name.clone(), path.clone()));
        let wanted: Vec<_> =
            others.chain(prelude).filter(|(name, _)| !imported.contains(name)).collect();
        for (name, path) in wanted {
            let role = Role::Import { path: path.clone(), is_public: false };
            self.push(role, &name, reading.owner, Some(module), format!("use {path} as {name};"));
        }
    }

    fn add_item(&mut self, item: syn::Item, module: usize, scope: &Scope, reading: &Reading) {
        let (printer, owner) = (&reading.printer, reading.owner);
        let (role, name) = match &item {
            syn::Item::Mod(_) | syn::Item::Impl(_) => {
                return self.add_container(item, module, reading);
            }
            syn::Item::Use(item) => return self.add_imports(item, module, scope, reading),
            syn::Item::ExternCrate(item) => {
                let name = item.rename.as_ref().map_or(&item.ident, |(_, name)| name).to_string();
                let path =
                    printer.externs.get(&name).or(printer.externs.get(&item.ident.to_string()));
                let Some(path) = path.filter(|_| name != "std") else { return };
                let (attributes, visibility) =
                    (item.attrs.iter().filter(|attribute| is_cfg(attribute)), &item.vis);
                let text = format!(
                    "{} use {path} as {name};",
                    printer.print(&quote!(#(#attributes)* #visibility))
                );
                let role = Role::Import { path: path.clone(), is_public: true };
                self.push(role, &name, owner, Some(module), text.trim_start().into());
                return;
            }
            syn::Item::Macro(item) if item.ident.is_some() => {
                return self.add_macro(item, module, reading);
            }
            syn::Item::Macro(_) => (Role::Call, None),
            syn::Item::Struct(item) => (Role::Type, Some(&item.ident)),
            syn::Item::Enum(item) => (Role::Type, Some(&item.ident)),
            syn::Item::Union(item) => (Role::Type, Some(&item.ident)),
            syn::Item::Type(item) => (Role::Alias, Some(&item.ident)),
            syn::Item::Trait(item) => (
                Role::Trait { members: item.items.iter().filter_map(trait_member).collect() },
                Some(&item.ident),
            ),
            syn::Item::Fn(item) if !acts_unnamed(&item.attrs) => {
                (Role::Value, Some(&item.sig.ident))
            }
            syn::Item::Static(item) if !acts_unnamed(&item.attrs) => {
                (Role::Value, Some(&item.ident))
            }
            syn::Item::Const(item) if item.ident != "_" => (Role::Value, Some(&item.ident)),
            _ => (Role::Root, None),
        };
        let name = name.map(syn::Ident::to_string).unwrap_or_default();
        self.push(role, &name, owner, Some(module), printer.print(&item));
    }

    fn add_container(&mut self, item: syn::Item, module: usize, reading: &Reading) {
        let (printer, owner) = (&reading.printer, reading.owner);
        match item {
            syn::Item::Mod(syn::ItemMod {
                attrs, vis, ident, content: Some((_, items)), ..
            }) => {
                let kept = attrs
                    .iter()
                    .filter(|attribute| is_cfg(attribute) || attribute.path().is_ident("macro_use"))
                    .map(|attribute| &attribute.meta);
                let text = printer.print(&quote!(#(#[#kept])* #vis mod #ident));
                let inner = self.push(Role::Module, &ident.to_string(), owner, Some(module), text);
                self.add_module(items, inner, reading);
            }
            syn::Item::Impl(item) => self.add_impl(&item, module, reading),
            // Its file was not found, which the trial will say.
            other => _ = self.push(Role::Root, "", owner, Some(module), printer.print(&other)),
        }
    }

    fn add_impl(&mut self, item: &syn::ItemImpl, module: usize, reading: &Reading) {
        let syn::ItemImpl { attrs, unsafety, generics, self_ty, items, .. } = item;
        let (printer, bounds) = (&reading.printer, &generics.where_clause);
        let of_trait = item.trait_.as_ref().map(|(not, path, keyword)| quote!(#not #path #keyword));
        let header = quote!(#of_trait #self_ty);
        let attributes = attrs.iter().map(|attribute| &attribute.meta);
        let mut text = printer.print(&quote!(#(#[#attributes])* #unsafety impl #generics)) + " ";
        let start = text.len();
        text += &printer.print(&header);
        let range = start..text.len();
        text.extend(bounds.iter().map(|bounds| format!(" {}", printer.print(bounds))));

        let parameters: Vec<_> =
            generics.type_params().map(|parameter| parameter.ident.to_string()).collect();
        let mut names = Vec::new();
        tokens::walk(&Vec::from_iter(header), &mut |beside, at| {
            names.extend(
                tokens::name(beside.get(at)).filter(|name| {
                    !tokens::follows_colons(beside, at) && !parameters.contains(name)
                }),
            );
        });
        let is_of_trait = of_trait.is_some();
        if is_of_trait {
            text += &printer.print(&quote!({ #(#items)* }));
        }
        let index = self.push(
            Role::Impl { is_of_trait, header: range, names },
            "",
            reading.owner,
            Some(module),
            text,
        );
        for member in items.iter().filter(|_| !is_of_trait) {
            let (role, name) = match member {
                syn::ImplItem::Fn(member) => (Role::Member, member.sig.ident.to_string()),
                syn::ImplItem::Const(member) => (Role::Member, member.ident.to_string()),
                _ => (Role::Root, String::new()),
            };
            self.push(role, &name, reading.owner, Some(index), printer.print(member));
        }
    }

    fn add_imports(
        &mut self,
        item: &syn::ItemUse,
        module: usize,
        scope: &Scope,
        reading: &Reading,
    ) {
        let syn::ItemUse { attrs, vis, .. } = item;
        let start = reading.printer.print(&quote!(#(#attrs)* #vis use));
        for leaf in leaves(&item.tree) {
            let path = leaf.resolved(item.leading_colon.is_some(), scope, &reading.printer);
            let text = format!("{start} {};", leaf.text(&path));
            let role = Role::Import { path, is_public: !matches!(vis, syn::Visibility::Inherited) };
            self.push(role, &leaf.name, reading.owner, Some(module), text);
        }
    }

    fn add_macro(&mut self, item: &syn::ItemMacro, module: usize, reading: &Reading) {
        let (printer, owner) = (&reading.printer, reading.owner);
        let name = item.ident.iter().map(|name| name.unraw().to_string()).collect::<String>();
        let conditions = item.attrs.iter().filter(|attribute| is_cfg(attribute));
        let conditions = printer.print(&quote!(#(#conditions)*));
        let (call, own_name, rules) = (&item.mac.path, &item.ident, &item.mac.tokens);
        let text = printer.print(&quote!(#call! #own_name { #rules }));
        if !printer.exported.contains(&name) {
            self.push(Role::Macro, &name, owner, Some(module), conditions + &text);
            return;
        }
        let exported = printer.exported_name(&name);
        self.push(
            Role::Macro,
            &exported,
            owner,
            Some(module),
            format!("{conditions}#[macro_export]{text}"),
        );
        let path = format!("crate::{exported}");
        let text = format!("{conditions}pub use {path} as {name};");
        self.push(Role::Import { path, is_public: true }, &name, owner, Some(reading.root), text);
    }
}

/// The words that could be names of crates.
pub fn path_starts(file: &[TokenTree]) -> BTreeSet<String> {
    let mut starts = BTreeSet::new();
    tokens::walk(file, &mut |beside, at| {
        let is_first =
            !tokens::follows_colons(beside, at) || tokens::is_leading_colons(beside, at - 2);
        let is_imported =
            ["use", "crate"].iter().any(|keyword| is(tokens::before(beside, at, 1), keyword));
        if is_first
            && (is_imported || tokens::is_colons(beside, at + 1) || is(beside.get(at + 1), "as"))
        {
            starts.extend(tokens::name(beside.get(at)));
        }
    });
    starts
}

/// Drops the items that no judge would compile, and the `cfg`s that hold on every judge.
fn drop_unbuilt(items: &mut Vec<syn::Item>) {
    items.retain_mut(|item| {
        let attributes = match item {
            syn::Item::Mod(item) => {
                item.content.iter_mut().for_each(|(_, items)| drop_unbuilt(items));
                &mut item.attrs
            }
            syn::Item::Impl(item) => {
                item.items.retain_mut(|member| match member {
                    syn::ImplItem::Fn(member) => is_built(&mut member.attrs),
                    _ => true,
                });
                &mut item.attrs
            }
            syn::Item::Const(syn::ItemConst { attrs, .. })
            | syn::Item::Enum(syn::ItemEnum { attrs, .. })
            | syn::Item::ExternCrate(syn::ItemExternCrate { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. })
            | syn::Item::Macro(syn::ItemMacro { attrs, .. })
            | syn::Item::Static(syn::ItemStatic { attrs, .. })
            | syn::Item::Struct(syn::ItemStruct { attrs, .. })
            | syn::Item::Trait(syn::ItemTrait { attrs, .. })
            | syn::Item::Type(syn::ItemType { attrs, .. })
            | syn::Item::Use(syn::ItemUse { attrs, .. }) => attrs,
            _ => return true,
        };
        is_built(attributes)
    });
}

fn is_built(attributes: &mut Vec<syn::Attribute>) -> bool {
    let truth = |attribute: &syn::Attribute| match &attribute.meta {
        syn::Meta::List(list) if is_cfg(attribute) => {
            cfg::truth(&Vec::from_iter(list.tokens.clone()), &[])
        }
        meta if meta.path().is_ident("test") || meta.path().is_ident("bench") => Truth::No,
        _ => Truth::Open,
    };
    attributes.retain(|attribute| truth(attribute) != Truth::Yes);
    attributes.iter().all(|attribute| truth(attribute) != Truth::No)
}

fn find_exported(items: &[syn::Item], names: &mut BTreeSet<String>) {
    for item in items {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                find_exported(items, names)
            }
            syn::Item::Macro(item) if has_attribute(&item.attrs, "macro_export") => {
                names.extend(item.ident.iter().map(|name| name.unraw().to_string()));
            }
            _ => (),
        }
    }
}

fn trait_member(member: &syn::TraitItem) -> Option<String> {
    match member {
        syn::TraitItem::Fn(member) => Some(member.sig.ident.unraw().to_string()),
        syn::TraitItem::Const(member) => Some(member.ident.unraw().to_string()),
        syn::TraitItem::Type(member) => Some(member.ident.unraw().to_string()),
        // A macro there may make a member of any name.
        _ => None,
    }
}

fn acts_unnamed(attributes: &[syn::Attribute]) -> bool {
    ["global_allocator", "no_mangle", "export_name", "link_section", "used", "unsafe"]
        .iter()
        .any(|name| has_attribute(attributes, name))
}

fn is_cfg(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg")
}

pub fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}
