//! Takes the crates apart into a tree of items, any of which can be kept or cut.

use super::conditions;
use super::print::print;
use crate::languages::rust::cfg::{self, Config, Truth};
use crate::languages::rust::paths::{self, ItemPath, Leaf};
use crate::languages::rust::tokens::{self, Attribute, group, inside, is, name};
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;

/// The module that is the whole bundle. All of the solution's own text counts as lying in it.
pub const ROOT: usize = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ItemKind {
    #[default]
    Module,
    /// A struct, an enum, a union or an alias.
    Type,
    Trait,
    /// An `impl`, with the trait that it implements, if any.
    Impl(Option<ItemPath>),
    Function,
    /// A constant, a static, a `const fn` or an associated type. Such an item can matter without
    /// having code.
    Constant,
    Macro,
    /// A call of a macro, which may make any items.
    Call,
    /// One name of a `use`, or its glob, which is named `*`.
    Import(ItemPath),
    /// An item that acts without being named, such as the solution or a `#[global_allocator]`.
    Root,
}

#[derive(Default)]
pub struct Item {
    pub kind: ItemKind,
    pub name: String,
    /// The index of its crate.
    pub owner: usize,
    pub parent: usize,
    pub children: Vec<usize>,
    /// The item's text. For an item with children, it ends before the opening brace. It is empty
    /// for the solution and for a `use` within another item, whose text stands elsewhere.
    pub text: String,
    /// The paths that its text names, without those of its children.
    pub paths: BTreeSet<ItemPath>,
    /// The words of its text.
    pub words: BTreeSet<String>,
    /// Whether it is an import with any kind of `pub`.
    pub is_reexport: bool,
    /// The predicates of the `cfg` attributes that stand on the item, or on one around it.
    pub cfgs: Vec<Vec<TokenTree>>,
    /// The settings that a judge decides, and that the item or one around it tests.
    pub settings: BTreeSet<String>,
    /// A macro, or a call of one, seems to declare these names.
    pub declared: BTreeSet<String>,
    /// A macro, or a call of one, seems to make `impl`s whose headers have these words.
    pub implemented: BTreeSet<String>,
}

pub struct Items {
    /// The items, each after its parent, and in the order of their source. Other files know an item
    /// by its index here.
    pub all: Vec<Item>,
    /// The names by which each crate knows other crates, by its index.
    pub crate_names: Vec<BTreeSet<String>>,
}

impl Item {
    /// Whether no `cfg` rules the item out.
    pub fn may_be_built(&self, config: Config) -> bool {
        self.cfgs.iter().all(|predicate| config.truth(predicate) != Truth::No)
    }

    /// Returns the path that an import leads to.
    pub fn imported_path(&self) -> Option<&ItemPath> {
        if let ItemKind::Import(path) = &self.kind { Some(path) } else { None }
    }

    /// Whether it has children, between braces.
    pub fn has_body(&self) -> bool {
        matches!(self.kind, ItemKind::Module | ItemKind::Trait | ItemKind::Impl(_))
    }
}

impl Items {
    pub fn new() -> Self {
        Items { all: vec![Item::default()], crate_names: Vec::new() }
    }

    /// Returns the module that an item is, or lies in.
    pub fn module_of(&self, mut index: usize) -> usize {
        while self.all[index].kind != ItemKind::Module {
            index = self.all[index].parent;
        }
        index
    }

    /// Adds an item, and returns its index. `tokens` are those of its text, or all of the
    /// solution's.
    pub fn push(
        &mut self,
        kind: ItemKind,
        name: &str,
        parent: usize,
        tokens: &[TokenTree],
        text: String,
    ) -> usize {
        let built = Config::default().built(tokens);

        let (paths, words) = (paths::paths(&built), tokens::words(&built));
        let mut item = Item {
            name: name.into(),
            owner: self.all[parent].owner,
            parent,
            text,
            paths,
            words,
            ..Item::default()
        };
        item.settings = conditions::tested_in(&built);
        item.settings.extend(self.all[parent].settings.iter().cloned());
        if kind != ItemKind::Root {
            let attributes = (0..).step_by(2).map_while(|at| Attribute::at(tokens, at));
            let cfgs = attributes.filter(|attribute| attribute.is("cfg"));
            item.cfgs = cfgs.map(|attribute| attribute.arguments()).collect();
            item.cfgs.extend(self.all[parent].cfgs.iter().cloned());
        }
        if matches!(kind, ItemKind::Macro | ItemKind::Call) {
            add_declared(&built, &mut item);
        }
        let index = self.all.len();
        self.all[parent].children.push(index);
        self.all.push(Item { kind, ..item });
        // A `use` within the item counts as its module's, which can only keep too much.
        for Leaf { path, name, .. } in paths::all_leaves(&built) {
            self.all[index].paths.insert(path.clone());
            self.push(ItemKind::Import(path), &name, self.module_of(index), &[], String::new());
        }
        index
    }

    /// Adds the items of a module.
    pub fn add_module(&mut self, items: &[syn::Item], module: usize) {
        for item in items {
            let Some((tokens, start)) = own_tokens(item) else { continue };
            let (kind, name) = match item {
                syn::Item::Use(_) => {
                    self.add_imports(&tokens, module);
                    continue;
                }
                syn::Item::Mod(item) if item.content.is_some() => (ItemKind::Module, &item.ident),
                syn::Item::Trait(item) => (ItemKind::Trait, &item.ident),
                syn::Item::Struct(item) => (ItemKind::Type, &item.ident),
                syn::Item::Enum(item) => (ItemKind::Type, &item.ident),
                syn::Item::Union(item) => (ItemKind::Type, &item.ident),
                syn::Item::Type(item) => (ItemKind::Type, &item.ident),
                syn::Item::Fn(item) => (kind_of(&item.sig), &item.sig.ident),
                syn::Item::Const(item) if item.ident != "_" => (ItemKind::Constant, &item.ident),
                syn::Item::Static(item) => (ItemKind::Constant, &item.ident),
                syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                    (ItemKind::Macro, name)
                }
                syn::Item::ExternCrate(item) => {
                    let path = vec![String::new(), item.ident.to_string()];
                    (
                        ItemKind::Import(path),
                        item.rename.as_ref().map_or(&item.ident, |(_, name)| name),
                    )
                }
                syn::Item::Impl(item) => {
                    let words = |path: &syn::Path| {
                        path.segments.iter().map(|segment| unraw(&segment.ident)).collect()
                    };
                    let index = self.push_head(
                        ItemKind::Impl(item.trait_.as_ref().map(|(_, path, _)| words(path))),
                        "",
                        module,
                        &tokens,
                    );
                    item.items.iter().for_each(|member| self.add_member(member, index));
                    continue;
                }
                _ => {
                    self.push(ItemKind::Call, "", module, &tokens, print(&tokens));
                    continue;
                }
            };
            let acts_unnamed =
                ["global_allocator", "no_mangle", "export_name", "used", "link_section"];
            let is_root =
                acts_unnamed.iter().any(|word| tokens::words(&tokens[..start]).contains(*word));
            let index = self.push_head(
                if is_root { ItemKind::Root } else { kind },
                &unraw(name),
                module,
                &tokens,
            );
            match item {
                syn::Item::ExternCrate(item) => {
                    self.all[index].is_reexport = !matches!(item.vis, syn::Visibility::Inherited)
                }
                syn::Item::Mod(item) => {
                    item.content.iter().for_each(|(_, items)| self.add_module(items, index))
                }
                syn::Item::Trait(item) => {
                    item.items.iter().for_each(|member| self.add_member(member, index))
                }
                _ => (),
            }
        }
    }

    /// Adds an item without its children, and so without its braces if it has any.
    fn push_head(
        &mut self,
        kind: ItemKind,
        name: &str,
        parent: usize,
        tokens: &[TokenTree],
    ) -> usize {
        let has_body = matches!(kind, ItemKind::Module | ItemKind::Trait | ItemKind::Impl(_));
        let head = if has_body { &tokens[..tokens.len() - 1] } else { tokens };
        self.push(kind, name, parent, head, print(head))
    }

    /// Adds a member of a trait or of an `impl`.
    fn add_member(&mut self, member: &impl ToTokens, parent: usize) {
        let Some((tokens, start)) = own_tokens(member) else { return };
        let head = tokens[start..]
            .split(|token| matches!(token, TokenTree::Punct(_)))
            .next()
            .unwrap_or_default();
        let after =
            |keyword| name(head.get(head.iter().position(|token| is(Some(token), keyword))? + 1));
        let (kind, name) = match (after("fn"), after("const").or(after("type"))) {
            (Some(function), None) => (ItemKind::Function, function),
            (Some(name), _) | (None, Some(name)) => (ItemKind::Constant, name),
            (None, None) => (ItemKind::Call, String::new()),
        };
        self.push(kind, &name, parent, &tokens, print(&tokens));
    }

    /// Adds each name of a `use` as an item of its own.
    fn add_imports(&mut self, tokens: &[TokenTree], module: usize) {
        let head = tokens.split(|token| is(Some(token), "use")).next().unwrap_or_default();
        for Leaf { path, name, text } in paths::own_leaves(tokens) {
            let text = match text.strip_suffix(&format!("::{name} as {name}")) {
                Some(start) => format!("{start}::{name}"),
                None => text,
            };
            let start = print(head);
            let gap = if start.ends_with("pub") { " " } else { "" };
            let text = format!("{start}{gap}use {text};");
            let index = self.push(ItemKind::Import(path), &name, module, head, text);
            let import = &mut self.all[index];

            import.paths.clear();
            import.is_reexport = head.iter().any(|token| is(Some(token), "pub"));
        }
    }
}

fn unraw(name: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string()
}

fn kind_of(function: &syn::Signature) -> ItemKind {
    if function.constness.is_some() { ItemKind::Constant } else { ItemKind::Function }
}

/// Returns an item's tokens without the `cfg`s that always hold, and the number of tokens that its
/// attributes take. Returns `None` if the item is never built.
fn own_tokens(item: &impl ToTokens) -> Option<(Vec<TokenTree>, usize)> {
    let all = Vec::from_iter(item.to_token_stream());
    let start = 2 * (0..).step_by(2).map_while(|at| Attribute::at(&all, at)).count();
    let mut attributes = all[..start].to_vec();
    // A module's inner attributes count as its own.
    if is(tokens::before(&all, all.len(), 3), "mod")
        && let Some(body) = group(all.last(), Delimiter::Brace)
    {
        let body = inside(body);
        let inner =
            body.chunks(3).take_while(|three| is(three.first(), "#") && is(three.get(1), "!"));
        let kept = inner.filter(|three| {
            tokens::words(three).iter().any(|word| word == "cfg" || word == "macro_use")
        });
        attributes.extend(kept.flat_map(|three| [three[0].clone(), three[2].clone()]));
    }
    let mut tokens = Vec::new();
    for pair in attributes.chunks(2) {
        let attribute = Attribute::at(pair, 0)?;
        let arguments = attribute.arguments();
        let never_applies = attribute.is("cfg_attr")
            && cfg::parts(&arguments)
                .next()
                .is_some_and(|predicate| Config::default().truth(predicate) == Truth::No);
        match Config::default().truth_of(&attribute) {
            Truth::No => return None,
            Truth::Yes if attribute.is("cfg") => (),
            _ if never_applies => (),
            _ => tokens.extend_from_slice(pair),
        }
    }
    let length = tokens.len();
    Some(([&tokens, &all[start..]].concat(), length))
}

/// Guesses from a macro's tokens what it declares and implements. A name that the macro's caller
/// gives is recorded as `$`.
fn add_declared(tokens: &[TokenTree], item: &mut Item) {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let keyword = name(Some(token)).unwrap_or_default();
        let length = tokens[at..].iter().position(|token| {
            group(Some(token), Delimiter::Brace).is_some() || is(Some(token), ";")
        });
        let end = at + length.unwrap_or(0);
        match (token, &keyword[..]) {
            (TokenTree::Group(group), _) => add_declared(&inside(group), item),
            (_, "impl") => {
                item.implemented.extend(tokens::words(&tokens[at + 1..end.max(at + 1)]));
                at = end;
            }
            (_, "fn" | "struct" | "enum" | "trait" | "type" | "const" | "static" | "mod") => {
                let next = tokens[at + 1..].iter().find(|token| {
                    !["fn", "mut", "ref", "unsafe"].iter().any(|word| is(Some(token), word))
                });
                if is(next, "$") {
                    item.declared.insert("$".into());
                } else {
                    item.declared.extend(name(next));
                }
                at = end;
            }
            _ => (),
        }
        at += 1;
    }
}
