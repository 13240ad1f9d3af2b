//! Guesses which items a program needs. The compiler checks the guess, so a wrong one costs only
//! time.
//!
//! The search starts from the solution, and from the items that have code. A kept item keeps all
//! that its paths lead to. `is_implied` keeps what no path names, such as a method or an `impl`.
//!
//! No compiler checks what `for_every_judge` adds, so that keeps all that could be needed.

use super::items::{Item, ItemKind, Items, ROOT};
use super::scope::Scopes;
use crate::languages::rust::paths::PRIMITIVES;
use crate::support::text::is_among;
use rustc_hash::FxHashSet;

/// How much is kept. A wider cut is tried only if a narrower one fails its check.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Width {
    /// The items that have code, and what those cannot compile without.
    Needed,
    /// Those, each method that kept code names, and each `impl` of kept types and traits.
    Named,
    /// The whole of each module that has any such item.
    Modules,
    Everything,
}

/// What is known about an item, mostly from rustc.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ItemMark {
    #[default]
    Unknown,
    /// An error seemed to ask for the item.
    Missed,
    /// rustc has called the item dead code.
    Dead,
    /// The item has code in the program.
    Compiled,
    /// The item was called dead and then missed, so it is never cut again.
    Needed,
    /// The item re-exports a crate that is not put in, so it is kept only if a path leads through
    /// it.
    Optional,
    /// The item is no part of the uncut program, since it names a crate that is not there.
    Absent,
}

pub struct ItemSearch<'a> {
    items: &'a Items,
    scopes: &'a Scopes<'a>,
    marks: &'a [ItemMark],
    width: Width,
    pub is_kept: Vec<bool>,
    /// The modules with a kept item of their own, besides imports and other modules.
    used_modules: FxHashSet<usize>,
    /// Each macro that has been followed, with the module that calls it.
    expanded: FxHashSet<(usize, usize)>,
    /// The words of all kept items.
    words: FxHashSet<&'a str>,
    /// The words of the kept items that have no code here, and whose calls rustc has thus not
    /// listed.
    uncompiled_words: FxHashSet<&'a str>,
    /// The words of the code that only another judge may run.
    unchecked_words: FxHashSet<&'a str>,
    /// Whether the search starts from the solution, or else only from the items that it is given.
    starts_at_roots: bool,
}

impl<'a> ItemSearch<'a> {
    /// Finds what a program needs in the builds that are made here.
    pub fn run(scopes: &'a Scopes, marks: &'a [ItemMark], width: Width) -> Self {
        let mut search = ItemSearch::new(scopes, marks, width);
        search.finish();
        search
    }

    /// Runs the search, and adds all that an unchecked item could call. rustc has not seen such an
    /// item as another judge builds it, so its word on what is dead does not count there.
    pub fn for_every_judge(
        scopes: &'a Scopes,
        marks: &'a [ItemMark],
        width: Width,
        is_unchecked: &[bool],
    ) -> Self {
        let mut search = ItemSearch::run(scopes, marks, width);
        let unknown = |mark: &ItemMark| {
            if *mark == ItemMark::Absent { ItemMark::Absent } else { ItemMark::Unknown }
        };
        let no_marks: Vec<_> = marks.iter().map(unknown).collect();
        let mut reach = ItemSearch {
            starts_at_roots: false,
            ..ItemSearch::new(scopes, &no_marks, Width::Named)
        };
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

    /// Whether an item is kept, or stands under a `cfg` and would then act without being named, as
    /// an `impl Drop` for a kept type does.
    fn may_be_built_elsewhere(&self, index: usize) -> bool {
        let item = self.item(index);
        if self.is_kept[index] || item.cfgs.is_empty() || self.marks[index] == ItemMark::Absent {
            return self.is_kept[index];
        }
        match (&item.kind, &self.item(item.parent).kind) {
            (_, ItemKind::Impl(Some(_))) => self.is_kept[item.parent],
            (ItemKind::Impl(Some(_)) | ItemKind::Call, _) => self.could_apply(index),
            _ => false,
        }
    }

    fn new(scopes: &'a Scopes, marks: &'a [ItemMark], width: Width) -> Self {
        ItemSearch {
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
            .filter(|&index| !self.is_kept[index] && self.marks[index] != ItemMark::Absent)
    }

    fn item(&self, index: usize) -> &'a Item {
        &self.items.all[index]
    }

    /// Keeps an item, its parents, and all that its paths lead to.
    fn keep(&mut self, first: usize) {
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            let item = self.item(index);
            if self.is_kept[index] || self.is_dead(index) || self.marks[index] == ItemMark::Absent {
                continue;
            }
            self.is_kept[index] = true;
            waiting.push(item.parent);
            match &item.kind {
                ItemKind::Import(path) => {
                    waiting.extend(self.scopes.route(item.parent, path).passed)
                }
                // A macro's paths mean something only where it is called.
                ItemKind::Module | ItemKind::Macro => (),
                _ => self.follow(index, self.items.module_of(index), &mut waiting),
            }
        }
    }

    /// Whether an item is dead code. A method that an error has missed still is, if its declaration
    /// is.
    fn is_dead(&self, index: usize) -> bool {
        match self.marks[index] {
            ItemMark::Dead => true,
            ItemMark::Missed => self
                .declarations(index)
                .into_iter()
                .any(|other| self.marks[other] == ItemMark::Dead),
            _ => false,
        }
    }

    /// Adds what an item's text names to `waiting`, as seen from that module.
    fn follow(&mut self, index: usize, module: usize, waiting: &mut Vec<usize>) {
        let item = self.item(index);
        self.used_modules.insert(module);
        let words = item.words.iter().map(String::as_str);
        self.words.extend(words.clone());
        // All that a compiled function calls is compiled too, and so is kept already.
        let is_compiled = self.marks[index] == ItemMark::Compiled
            && item.kind == ItemKind::Function
            || item.parent == ROOT;
        if !is_compiled || self.width > Width::Needed {
            self.uncompiled_words.extend(words);
        }
        for path in &item.paths {
            let route = self.scopes.route(module, path);
            waiting.extend(route.passed);
            for target in route.targets {
                if self.item(target).kind == ItemKind::Macro
                    && self.marks[target] != ItemMark::Dead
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
        let is_wide = self.width > Width::Needed;
        let is_known =
            matches!(self.marks[index], ItemMark::Missed | ItemMark::Compiled | ItemMark::Needed);
        if self.marks[index] == ItemMark::Optional {
            return false;
        }
        if is_known
            || item.kind == ItemKind::Root && self.starts_at_roots
            || self.width == Width::Everything
        {
            return true;
        }
        match (&item.kind, &parent.kind) {
            (ItemKind::Module, _) => false,
            _ if self.width == Width::Modules && is_in_used_module => true,
            // An `impl` with no function, such as that of `Copy`, can matter without having code.
            (ItemKind::Impl(Some(_)), _) => {
                let has_function =
                    item.children.iter().any(|&child| self.item(child).kind != ItemKind::Constant);
                (is_wide || !has_function) && self.could_apply(index)
            }
            (_, ItemKind::Impl(None)) => self.is_named(index) && self.could_apply(item.parent),
            (ItemKind::Function, ItemKind::Trait) => {
                self.is_kept[item.parent] && (self.is_named(index) || self.is_implemented(index))
            }
            (ItemKind::Function, ItemKind::Impl(_)) => {
                self.is_kept[item.parent] && self.is_required(index)
            }
            (_, ItemKind::Trait | ItemKind::Impl(_)) => self.is_kept[item.parent],
            (ItemKind::Call, _) => is_wide && self.could_apply(index),
            // An outside item may be a trait, whose methods are called without its name.
            (ItemKind::Import(_), _) => {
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
        let words =
            if item.kind == ItemKind::Constant { &self.words } else { &self.uncompiled_words };
        let declared =
            self.scopes.declared[member].iter().copied().filter(|word| !is_among(PRIMITIVES, word));
        let mut names = declared.chain([&item.name[..]]);
        names.any(|name| words.contains(name) || self.unchecked_words.contains(name))
    }

    /// Whether each type and trait in the header of an `impl`, or of those that a call makes, is
    /// kept.
    pub fn could_apply(&self, index: usize) -> bool {
        let item = self.item(index);
        let made = self.scopes.implemented[index].iter().map(|word| vec![word.to_string()]);
        let has_impl = item.kind != ItemKind::Call || !self.scopes.implemented[index].is_empty();
        if !has_impl {
            return false;
        }
        item.paths.iter().cloned().chain(made).all(|path| {
            let mut types = self.scopes.route(self.items.module_of(item.parent), &path).targets;
            types.retain(|&target| {
                matches!(self.item(target).kind, ItemKind::Type | ItemKind::Trait | ItemKind::Call)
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

    /// Whether the `impl` of a trait needs this function.
    fn is_required(&self, member: usize) -> bool {
        let declarations = self.declarations(member);
        if !declarations.is_empty() {
            return declarations.iter().any(|&declaration| self.is_kept[declaration]);
        }
        // We cannot see an outside trait. Its required function is most often written first.
        let item = self.item(member);
        let mut siblings = self.item(item.parent).children.iter();
        let is_first = siblings.find(|&&sibling| self.item(sibling).kind == ItemKind::Function)
            == Some(&member);
        is_first || self.width > Width::Needed || self.unchecked_words.contains(&item.name[..])
    }

    /// Lists the members of traits that this member of an `impl` may stand for.
    fn declarations(&self, member: usize) -> Vec<usize> {
        let parent = self.item(self.item(member).parent);
        let ItemKind::Impl(Some(path)) = &parent.kind else { return Vec::new() };
        let traits = self.scopes.route(parent.parent, path).targets;
        let namesakes = self.scopes.members_named(&self.item(member).name).iter().copied();
        namesakes.filter(|&other| traits.contains(&self.item(other).parent)).collect()
    }

    /// Keeps the imports of traits. A method needs its trait in scope, though no path names that.
    fn keep_imports_of_traits(&mut self) {
        let mut imports = Vec::new();
        for namesakes in self.used_modules.iter().flat_map(|&module| self.scopes.in_module(module))
        {
            let (traits, others): (Vec<usize>, Vec<usize>) =
                namesakes.iter().partition(|&&index| self.may_be_used_trait(index));
            if !traits.is_empty() {
                imports.extend(traits);
                imports.extend(others.into_iter().filter(|&index| self.item(index).name == "*"));
            }
        }
        for index in imports {
            self.keep(index);
        }
    }

    /// Whether an item, or what it imports, may be a trait whose methods kept code calls.
    fn may_be_used_trait(&self, index: usize) -> bool {
        let item = self.item(index);
        let has_name_of_trait =
            item.name.starts_with(|first: char| first.is_uppercase() || first == '_');
        if item.is_reexport && has_name_of_trait && self.scopes.is_opaque(index) {
            return true;
        }
        self.scopes.meanings(index).into_iter().any(|target| match self.item(target).kind {
            ItemKind::Trait => {
                self.is_kept[target]
                    || self.item(target).children.iter().any(|&member| self.is_named(member))
            }
            ItemKind::Call => self.is_kept[target],
            _ => false,
        })
    }
}
