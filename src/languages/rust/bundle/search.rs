//! Guesses which items a program needs. The compiler checks the guess, so no rule here has to be right.
//!
//! It starts from the solution, and from the items that rustc has made code of. A kept item keeps all
//! that its paths lead to. What no path names, as a method or an `impl`, is kept by `is_implied`.

use super::items::{Item, Items, ROOT, Role};
use super::scope::Scopes;
use crate::languages::rust::paths::PRIMITIVES;
use crate::support::text::is_among;
use rustc_hash::FxHashSet;

/// How much is kept. A wider cut is tried only if a narrower one fails its check.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Width {
    /// What has code, and what that cannot compile without.
    Needed,
    /// Also each method that kept code names, and each `impl` of kept types and traits.
    Named,
    /// All of each module that has any of that.
    Modules,
    Everything,
}

/// What rustc has told of an item.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mark {
    #[default]
    Unknown,
    /// An error seemed to ask for it.
    Missed,
    Dead,
    /// It has code in the program.
    Compiled,
    /// It was called dead, and then missed.
    Needed,
    /// It re-exports a crate that is not put in, so it is kept only if a path leads through it.
    Optional,
    /// It names a crate that is not there.
    Absent,
}

pub struct Search<'a> {
    items: &'a Items<'a>,
    scopes: &'a Scopes<'a>,
    marks: &'a [Mark],
    width: Width,
    pub is_kept: Vec<bool>,
    /// The modules with a kept item of their own, besides imports and other modules.
    used_modules: FxHashSet<usize>,
    /// Each macro that has been followed, with the module that calls it.
    expanded: FxHashSet<(usize, usize)>,
    /// The words of all kept items; of those that have no code; and of what only other judges build.
    words: FxHashSet<&'a str>,
    uncompiled_words: FxHashSet<&'a str>,
    unbuilt_words: FxHashSet<&'a str>,
}

impl<'a> Search<'a> {
    pub fn run(items: &'a Items, scopes: &'a Scopes, marks: &'a [Mark], width: Width) -> Self {
        let mut search = Search {
            items,
            scopes,
            marks,
            width,
            is_kept: vec![false; items.all.len()],
            used_modules: FxHashSet::default(),
            expanded: FxHashSet::default(),
            words: FxHashSet::default(),
            uncompiled_words: FxHashSet::default(),
            unbuilt_words: FxHashSet::default(),
        };
        loop {
            let (was_kept, known_words) = (search.is_kept.clone(), search.unbuilt_words.len());
            for index in 0..items.all.len() {
                if search.is_kept[index] {
                    search.pass_on_unbuilt_words(index);
                } else if search.is_implied(index) {
                    search.keep(index);
                }
            }
            search.keep_imports_of_traits();
            if search.unbuilt_words.len() > known_words {
                // What was passed over as dead may be needed after all.
                search.is_kept.fill(false);
                search.expanded.clear();
            } else if search.is_kept == was_kept {
                return search;
            }
        }
    }

    /// Whether code that this system does not build names any kept item, or is one.
    pub fn differs_between_judges(&self) -> bool {
        let mut kept = self.items.all.iter().zip(&self.is_kept).filter(|(_, is_kept)| **is_kept);
        kept.any(|(item, _)| {
            self.unbuilt_words.contains(&item.name[..])
                || item.parent != ROOT && !item.unbuilt_words.is_empty()
        })
    }

    fn item(&self, index: usize) -> &'a Item {
        &self.items.all[index]
    }

    fn keep(&mut self, first: usize) {
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            let item = self.item(index);
            let is_dead =
                |index: usize| self.marks[index] == Mark::Dead && !self.is_for_other_judges(index);
            let is_dead = is_dead(index)
                || self.marks[index] == Mark::Missed
                    && self.declarations(index).into_iter().any(is_dead);
            if self.is_kept[index] || is_dead || self.marks[index] == Mark::Absent {
                continue;
            }
            self.is_kept[index] = true;
            waiting.push(item.parent);
            match &item.role {
                Role::Import(path) => waiting.extend(self.scopes.route(item.parent, path).passed),
                // A macro's paths mean something only where it is called.
                Role::Module | Role::Macro => (),
                _ => self.follow(index, self.items.module_of(index), &mut waiting),
            }
        }
    }

    /// Adds what an item's text names, as seen from that module.
    fn follow(&mut self, index: usize, module: usize, waiting: &mut Vec<usize>) {
        let item = self.item(index);
        self.used_modules.insert(module);
        let words = item.words.iter().map(String::as_str);
        self.words.extend(words.clone());
        // All that a compiled function calls is compiled too, and so is kept already.
        let is_compiled = self.marks[index] == Mark::Compiled && item.role == Role::Function
            || item.parent == ROOT;
        if !is_compiled || self.width > Width::Needed {
            self.uncompiled_words.extend(words);
        }
        for path in &item.paths {
            let route = self.scopes.route(module, path);
            waiting.extend(route.passed);
            for target in route.targets {
                if self.item(target).role == Role::Macro
                    && (self.marks[target] != Mark::Dead || self.is_for_other_judges(target))
                    && self.expanded.insert((target, module))
                {
                    self.follow(target, module, waiting);
                }
            }
        }
    }

    /// Whether an item has to stay, though no kept path leads to it.
    fn is_implied(&self, index: usize) -> bool {
        let (item, parent) = (self.item(index), self.item(self.item(index).parent));
        let is_in_used_module = self.used_modules.contains(&self.items.module_of(item.parent));
        let is_generous = self.width > Width::Needed || self.is_for_other_judges(index);
        let is_known = matches!(self.marks[index], Mark::Missed | Mark::Compiled | Mark::Needed);
        if self.marks[index] == Mark::Optional {
            return false;
        }
        if is_known || item.role == Role::Root || self.width == Width::Everything {
            return true;
        }
        match (&item.role, &parent.role) {
            (Role::Module, _) => false,
            _ if self.width == Width::Modules && is_in_used_module => true,
            // One with no function, such as that of `Copy`, can matter without having code.
            (Role::Impl(Some(_)), _) => {
                let has_function =
                    item.children.iter().any(|&child| self.item(child).role != Role::Constant);
                (is_generous || !has_function) && self.could_apply(index)
            }
            (_, Role::Impl(None)) => self.is_named(index) && self.could_apply(item.parent),
            (Role::Function, Role::Trait) => {
                self.is_kept[item.parent] && (self.is_named(index) || self.is_implemented(index))
            }
            (Role::Function, Role::Impl(_)) => self.is_kept[item.parent] && self.is_due(index),
            (_, Role::Trait | Role::Impl(_)) => self.is_kept[item.parent],
            (Role::Call, _) => is_generous && self.could_apply(index),
            // It may be a trait, whose methods are called without its name.
            (Role::Import(_), _) => {
                is_in_used_module
                    && self.scopes.is_opaque(index)
                    && !item.name.starts_with(char::is_lowercase)
            }
            _ => false,
        }
    }

    /// Whether kept code may name a member.
    fn is_named(&self, member: usize) -> bool {
        let item = self.item(member);
        let words = if item.role == Role::Constant { &self.words } else { &self.uncompiled_words };
        let declared =
            self.scopes.declared[member].iter().copied().filter(|word| !is_among(PRIMITIVES, word));
        let mut names = declared.chain([&item.name[..]]);
        names.any(|name| words.contains(name) || self.unbuilt_words.contains(name))
    }

    /// Whether each type and trait in the header of an `impl`, or of those that a call makes, is kept.
    pub fn could_apply(&self, index: usize) -> bool {
        let item = self.item(index);
        let made = self.scopes.implemented[index].iter().map(|word| vec![word.to_string()]);
        let has_impl = item.role != Role::Call || !self.scopes.implemented[index].is_empty();
        has_impl
            && item.paths.iter().cloned().chain(made).all(|path| {
                let mut types = self.scopes.route(self.items.module_of(item.parent), &path).targets;
                types.retain(|&target| {
                    matches!(self.item(target).role, Role::Type | Role::Trait | Role::Call)
                });
                types.is_empty() || types.iter().any(|&target| self.is_kept[target])
            })
    }

    /// Whether a kept `impl` has this function of a trait.
    fn is_implemented(&self, declaration: usize) -> bool {
        let namesakes = self.scopes.members_named(&self.item(declaration).name).iter();
        namesakes
            .filter(|&&member| self.is_kept[member])
            .any(|&member| self.declarations(member).contains(&declaration))
    }

    /// Whether the `impl` of a trait needs this function. Of a trait that we cannot see, the first is most often required.
    fn is_due(&self, member: usize) -> bool {
        let declarations = self.declarations(member);
        let mut siblings = self.item(self.item(member).parent).children.iter();
        let is_first =
            siblings.find(|&&sibling| self.item(sibling).role == Role::Function) == Some(&member);
        declarations.iter().any(|&declaration| self.is_kept[declaration])
            || declarations.is_empty()
                && (is_first
                    || self.width > Width::Needed
                    || self.is_for_other_judges(self.item(member).parent))
    }

    /// The members of traits that this member of an `impl` may stand for.
    fn declarations(&self, member: usize) -> Vec<usize> {
        let parent = self.item(self.item(member).parent);
        let Role::Impl(Some(path)) = &parent.role else { return Vec::new() };
        let traits = self.scopes.route(parent.parent, path).targets;
        let namesakes = self.scopes.members_named(&self.item(member).name).iter().copied();
        namesakes.filter(|&other| traits.contains(&self.item(other).parent)).collect()
    }

    /// A method needs its trait in scope, though no path names that.
    fn keep_imports_of_traits(&mut self) {
        let is_wanted = |search: &Self, &target: &usize| {
            let item = search.item(target);
            let has_named_member = || item.children.iter().any(|&member| search.is_named(member));
            item.role == Role::Trait && (search.is_kept[target] || has_named_member())
                || item.role == Role::Call && search.is_kept[target]
        };
        let scopes = self.scopes;
        let mut imports = Vec::new();
        for namesakes in self.used_modules.iter().flat_map(|&module| scopes.in_module(module)) {
            let leads_to_trait = |&index: &usize| {
                let item = self.item(index);
                let may_be_outside_trait = item.is_reexport
                    && scopes.is_opaque(index)
                    && item.name.starts_with(|first: char| first.is_uppercase() || first == '_');
                may_be_outside_trait
                    || scopes.meanings(index).iter().any(|target| is_wanted(self, target))
            };
            if namesakes.iter().any(leads_to_trait) {
                imports.extend(
                    namesakes
                        .iter()
                        .filter(|index| leads_to_trait(index) || self.item(**index).name == "*"),
                );
            }
        }
        imports.into_iter().for_each(|index| self.keep(index));
    }

    /// Whether code that this system does not build may name it. rustc can tell us nothing of that.
    fn is_for_other_judges(&self, index: usize) -> bool {
        let item = self.item(index);
        let is_unbuilt = |word: &str| self.unbuilt_words.contains(word);
        let is_ours = |path: &Vec<String>| !self.scopes.route(item.parent, path).targets.is_empty();
        match item.role {
            Role::Impl(_) => {
                !item.unbuilt_words.is_empty()
                    || item.paths.iter().any(|path| {
                        path.last().is_some_and(|word| is_unbuilt(word)) && is_ours(path)
                    })
            }
            Role::Import(_) => {
                !item.unbuilt_words.is_empty()
                    || is_unbuilt(&item.name)
                    || self.has_unbuilt_code(item.parent)
            }
            _ => is_unbuilt(&item.name),
        }
    }

    fn has_unbuilt_code(&self, module: usize) -> bool {
        let is_unbuilt =
            |&child: &usize| self.is_kept[child] && !self.item(child).unbuilt_words.is_empty();
        self.item(module).children.iter().any(|child| {
            is_unbuilt(child)
                || self.item(*child).role != Role::Module
                    && self.item(*child).children.iter().any(is_unbuilt)
        })
    }

    /// What only other judges call can name more that only they need.
    fn pass_on_unbuilt_words(&mut self, index: usize) {
        let item = self.item(index);
        let is_only_theirs = self.marks[index] != Mark::Compiled
            && !item.has_body()
            && self.unbuilt_words.contains(&item.name[..]);
        let words = if is_only_theirs { &item.words } else { &item.unbuilt_words };
        self.unbuilt_words.extend(words.iter().map(String::as_str));
    }
}
