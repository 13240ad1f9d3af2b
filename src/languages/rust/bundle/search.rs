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
    items: &'a Items,
    scopes: &'a Scopes<'a>,
    marks: &'a [Mark],
    width: Width,
    pub is_kept: Vec<bool>,
    /// The modules with a kept item of their own, besides imports and other modules.
    used_modules: FxHashSet<usize>,
    /// Each macro that has been followed, with the module that calls it.
    expanded: FxHashSet<(usize, usize)>,
    /// The words of all kept items.
    words: FxHashSet<&'a str>,
    /// The words of the kept items that have no code here, and whose calls rustc has thus not listed.
    uncompiled_words: FxHashSet<&'a str>,
    /// The words of the code that only another judge may run.
    unchecked_words: FxHashSet<&'a str>,
    /// Whether it starts from the solution, or else only from the items that it is given.
    starts_at_roots: bool,
}

impl<'a> Search<'a> {
    pub fn run(scopes: &'a Scopes, marks: &'a [Mark], width: Width) -> Self {
        let mut search = Search::new(scopes, marks, width);
        search.finish();
        search
    }

    /// Also keeps all that a kept item could call if `is_unchecked` says so of it, whatever rustc has
    /// said: rustc has not seen that item as another judge builds it.
    pub fn for_every_judge(
        scopes: &'a Scopes,
        marks: &'a [Mark],
        width: Width,
        is_unchecked: &[bool],
    ) -> Self {
        let mut search = Search::run(scopes, marks, width);
        let unknown =
            |mark: &Mark| if *mark == Mark::Absent { Mark::Absent } else { Mark::Unknown };
        let no_marks: Vec<_> = marks.iter().map(unknown).collect();
        let mut reach =
            Search { starts_at_roots: false, ..Search::new(scopes, &no_marks, Width::Named) };
        loop {
            let is_new_start = |&index: &usize| {
                is_unchecked[index] && !reach.is_kept[index] && search.may_be_built_elsewhere(index)
            };
            let starts: Vec<_> = (0..marks.len()).filter(is_new_start).collect();
            if starts.is_empty() {
                return search;
            }
            starts.into_iter().for_each(|index| reach.keep(index));
            reach.finish();
            for index in (0..marks.len()).filter(|&index| reach.is_kept[index]) {
                search.is_kept[index] = true;
                search
                    .unchecked_words
                    .extend(scopes.items.all[index].words.iter().map(String::as_str));
            }
            search.finish();
        }
    }

    /// Whether an item is kept, or stands under a `cfg` and would then act without being named, as an
    /// `impl Drop` for a kept type does.
    fn may_be_built_elsewhere(&self, index: usize) -> bool {
        let item = self.item(index);
        if self.is_kept[index] || item.cfgs.is_empty() || self.marks[index] == Mark::Absent {
            return self.is_kept[index];
        }
        match (&item.role, &self.item(item.parent).role) {
            (_, Role::Impl(Some(_))) => self.is_kept[item.parent],
            (Role::Impl(Some(_)) | Role::Call, _) => self.could_apply(index),
            _ => false,
        }
    }

    fn new(scopes: &'a Scopes, marks: &'a [Mark], width: Width) -> Self {
        Search {
            items: scopes.items,
            scopes,
            marks,
            width,
            is_kept: vec![false; marks.len()],
            used_modules: FxHashSet::default(),
            expanded: FxHashSet::default(),
            words: FxHashSet::default(),
            uncompiled_words: FxHashSet::default(),
            unchecked_words: FxHashSet::default(),
            starts_at_roots: true,
        }
    }

    /// Keeps what the kept items imply, until there is nothing more.
    fn finish(&mut self) {
        loop {
            let was_kept = self.is_kept.clone();
            for index in 0..was_kept.len() {
                if !self.is_kept[index] && self.is_implied(index) {
                    self.keep(index);
                }
            }
            self.keep_imports_of_traits();
            if self.is_kept == was_kept {
                return;
            }
        }
    }

    /// Lists the items that are cut, and that could be put back.
    pub fn cut_items(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.len())
            .filter(|&index| !self.is_kept[index] && self.marks[index] != Mark::Absent)
    }

    fn item(&self, index: usize) -> &'a Item {
        &self.items.all[index]
    }

    fn keep(&mut self, first: usize) {
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            let item = self.item(index);
            let is_dead = |index: usize| self.marks[index] == Mark::Dead;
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
                    && self.marks[target] != Mark::Dead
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
        let is_generous = self.width > Width::Needed;
        let is_known = matches!(self.marks[index], Mark::Missed | Mark::Compiled | Mark::Needed);
        if self.marks[index] == Mark::Optional {
            return false;
        }
        if is_known
            || item.role == Role::Root && self.starts_at_roots
            || self.width == Width::Everything
        {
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
        names.any(|name| words.contains(name) || self.unchecked_words.contains(name))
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
                    || self.unchecked_words.contains(&self.item(member).name[..]))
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
}
