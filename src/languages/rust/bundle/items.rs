//! The crates as a tree of items, any of which can be kept or cut.

use super::conditions;
use super::print::print;
use crate::languages::rust::cfg::{Config, Truth};
use crate::languages::rust::paths::{self, Leaf, Path};
use crate::languages::rust::tokens::{self, Attribute, group, inside, is, name};
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::collections::BTreeSet;

/// The module that is the whole bundle. All of the solution's own text counts as lying in it.
pub const ROOT: usize = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Module,
    /// A struct, an enum, a union or an alias.
    Type,
    Trait,
    /// With the trait that it implements, if it is of one.
    Impl(Option<Path>),
    Function,
    /// A constant, a static, a `const fn` or an associated type. It can matter without being compiled.
    Constant,
    Macro,
    /// A call of a macro, which may make any items.
    Call,
    /// One name of a `use`, or its glob, which is named `*`.
    Import(Path),
    /// What acts without being named, such as the solution or a `#[global_allocator]`.
    Root,
}

#[derive(Default)]
pub struct Item {
    pub role: Role,
    pub name: String,
    /// The index of its crate.
    pub owner: usize,
    pub parent: usize,
    pub children: Vec<usize>,
    /// For one with children, the text up to its opening brace. It is empty if another text holds it.
    pub text: String,
    /// What its text names, less its children's.
    pub paths: BTreeSet<Path>,
    pub words: BTreeSet<String>,
    /// Whether it is an import with any kind of `pub`.
    pub is_reexport: bool,
    /// The predicates of the `cfg` attributes that stand on the item, or on one around it.
    pub cfgs: Vec<Vec<TokenTree>>,
    /// The settings that a judge decides, and that the item or one around it tests.
    pub settings: BTreeSet<String>,
    /// For a macro or a call of one, the names that it seems to declare, and the words of its `impl`s' headers.
    pub declared: BTreeSet<String>,
    pub implemented: BTreeSet<String>,
}

pub struct Items {
    /// An item comes after its parent, and in the order of its source.
    pub all: Vec<Item>,
    /// The names by which each crate knows other crates, by its index.
    pub crate_names: Vec<BTreeSet<String>>,
}

impl Item {
    /// Whether no `cfg` rules the item out.
    pub fn may_be_built(&self, config: Config) -> bool {
        self.cfgs.iter().all(|predicate| config.truth(predicate) != Truth::No)
    }

    pub fn has_body(&self) -> bool {
        matches!(self.role, Role::Module | Role::Trait | Role::Impl(_))
    }
}

impl Items {
    pub fn new() -> Self {
        Items { all: vec![Item::default()], crate_names: Vec::new() }
    }

    /// The module that an item is, or lies in.
    pub fn module_of(&self, mut index: usize) -> usize {
        while self.all[index].role != Role::Module {
            index = self.all[index].parent;
        }
        index
    }

    /// `tokens` are those that its text is made of, or for the solution, all of that.
    pub fn push(
        &mut self,
        role: Role,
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
        if role != Role::Root {
            let attributes = (0..).step_by(2).map_while(|at| Attribute::at(tokens, at));
            let cfgs = attributes.filter(|attribute| attribute.is("cfg"));
            item.cfgs = cfgs.map(|attribute| attribute.arguments()).collect();
            item.cfgs.extend(self.all[parent].cfgs.iter().cloned());
        }
        if matches!(role, Role::Macro | Role::Call) {
            add_declared(&built, &mut item);
        }
        let index = self.all.len();
        self.all[parent].children.push(index);
        self.all.push(Item { role, ..item });
        // A `use` within it counts as its module's, which can only keep too much.
        for Leaf { path, name, .. } in paths::all_leaves(&built) {
            self.all[index].paths.insert(path.clone());
            self.push(Role::Import(path), &name, self.module_of(index), &[], String::new());
        }
        index
    }

    pub fn add_module(&mut self, items: &[syn::Item], module: usize) {
        for item in items {
            let Some((tokens, start)) = own_tokens(item) else { continue };
            let (role, name) = match item {
                syn::Item::Use(_) => {
                    self.add_imports(&tokens, module);
                    continue;
                }
                syn::Item::Mod(item) if item.content.is_some() => (Role::Module, &item.ident),
                syn::Item::Trait(item) => (Role::Trait, &item.ident),
                syn::Item::Struct(item) => (Role::Type, &item.ident),
                syn::Item::Enum(item) => (Role::Type, &item.ident),
                syn::Item::Union(item) => (Role::Type, &item.ident),
                syn::Item::Type(item) => (Role::Type, &item.ident),
                syn::Item::Fn(item) => (role_of(&item.sig), &item.sig.ident),
                syn::Item::Const(item) if item.ident != "_" => (Role::Constant, &item.ident),
                syn::Item::Static(item) => (Role::Constant, &item.ident),
                syn::Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => (Role::Macro, name),
                syn::Item::ExternCrate(item) => {
                    let path = vec![String::new(), item.ident.to_string()];
                    (Role::Import(path), item.rename.as_ref().map_or(&item.ident, |(_, name)| name))
                }
                syn::Item::Impl(item) => {
                    let words = |path: &syn::Path| {
                        path.segments.iter().map(|segment| plain(&segment.ident)).collect()
                    };
                    let index = self.push_head(
                        Role::Impl(item.trait_.as_ref().map(|(_, path, _)| words(path))),
                        "",
                        module,
                        &tokens,
                    );
                    item.items.iter().for_each(|member| self.add_member(member, index));
                    continue;
                }
                _ => {
                    self.push(Role::Call, "", module, &tokens, print(&tokens));
                    continue;
                }
            };
            let acts_unnamed =
                ["global_allocator", "no_mangle", "export_name", "used", "link_section"];
            let is_root =
                acts_unnamed.iter().any(|word| tokens::words(&tokens[..start]).contains(*word));
            let index = self.push_head(
                if is_root { Role::Root } else { role },
                &plain(name),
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

    /// An item with children is pushed without its braces.
    fn push_head(&mut self, role: Role, name: &str, parent: usize, tokens: &[TokenTree]) -> usize {
        let has_body = matches!(role, Role::Module | Role::Trait | Role::Impl(_));
        let head = &tokens[..tokens.len() - usize::from(has_body)];
        self.push(role, name, parent, head, print(head))
    }

    fn add_member(&mut self, member: &impl ToTokens, parent: usize) {
        let Some((tokens, start)) = own_tokens(member) else { return };
        let head = tokens[start..]
            .split(|token| matches!(token, TokenTree::Punct(_)))
            .next()
            .unwrap_or_default();
        let after =
            |keyword| name(head.get(head.iter().position(|token| is(Some(token), keyword))? + 1));
        let (role, name) = match (after("fn"), after("const").or(after("type"))) {
            (Some(function), None) => (Role::Function, function),
            (Some(name), _) | (None, Some(name)) => (Role::Constant, name),
            (None, None) => (Role::Call, String::new()),
        };
        self.push(role, &name, parent, &tokens, print(&tokens));
    }

    fn add_imports(&mut self, tokens: &[TokenTree], module: usize) {
        let head = tokens.split(|token| is(Some(token), "use")).next().unwrap_or_default();
        for Leaf { path, name, text } in paths::own_leaves(tokens) {
            let text = text
                .strip_suffix(&format!("::{name} as {name}"))
                .map_or(text.clone(), |start| format!("{start}::{name}"));
            let start = print(head);
            let gap = if start.ends_with("pub") { " " } else { "" };
            let text = format!("{start}{gap}use {text};");
            let index = self.push(Role::Import(path), &name, module, head, text);
            let import = &mut self.all[index];

            import.paths.clear();
            import.is_reexport = head.iter().any(|token| is(Some(token), "pub"));
        }
    }
}

fn plain(name: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(name).to_string()
}

fn role_of(function: &syn::Signature) -> Role {
    if function.constness.is_some() { Role::Constant } else { Role::Function }
}

/// An item's tokens less the `cfg`s that hold, and where its attributes end. There are none if it is never built.
/// A module's inner attributes count as its own.
fn own_tokens(item: &impl ToTokens) -> Option<(Vec<TokenTree>, usize)> {
    let all = Vec::from_iter(item.to_token_stream());
    let start = 2 * (0..).step_by(2).map_while(|at| Attribute::at(&all, at)).count();
    let mut attributes = all[..start].to_vec();
    if let Some(body) = group(all.last(), Delimiter::Brace)
        .filter(|_| is(tokens::before(&all, all.len(), 3), "mod"))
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
        let condition = crate::languages::rust::cfg::parts(&arguments)
            .next()
            .filter(|_| attribute.is("cfg_attr"));
        let is_idle =
            condition.is_some_and(|condition| Config::default().truth(condition) == Truth::No);
        match Config::default().truth_of(&attribute) {
            Truth::No => return None,
            Truth::Yes if attribute.is("cfg") => (),
            _ if is_idle => (),
            _ => tokens.extend_from_slice(pair),
        }
    }
    let length = tokens.len();
    Some(([&tokens, &all[start..]].concat(), length))
}

/// A name that the macro's caller gives is noted as `$`.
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
                item.declared.extend(name(next).or(is(next, "$").then(|| "$".into())));
                at = end;
            }
            _ => (),
        }
        at += 1;
    }
}
