//! Which items a bundle keeps: those that the solution can name, less those that rustc has ruled out.
//!
//! An item whose name no kept code has cannot be used, so cutting it changes nothing. An `impl` has no
//! name, and goes only when a type or a trait in its header has gone. That is what keeps a `Drop`.

use super::crates::Fate;
use super::items::{Item, Items, Role};
use super::solution::Solution;
use crate::languages::rust::tokens::{self, before, is, lex};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// What rustc has said of items, by their indices.
#[derive(Default)]
pub struct Marks {
    /// Nothing that was compiled uses these.
    pub dead: FxHashSet<usize>,
    /// These name something that has been cut, and are of no use without it.
    pub broken: FxHashSet<usize>,
    /// These were cut once, and turned out to be needed.
    pub needed: FxHashSet<usize>,
}

pub struct Reach<'a> {
    pub items: &'a Items<'a>,
    pub solution: &'a Solution,
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// For an `impl`: each name of its header that is surely ours, as the items that it may be.
    subjects: FxHashMap<usize, Vec<Vec<usize>>>,
    /// For a call of a macro: the types and traits that its items may be about.
    called_types: FxHashMap<usize, BTreeSet<String>>,
    /// For each crate: itself, and those that it depends on at any depth.
    visible: Vec<BTreeSet<usize>>,
}

/// The search, as far as it has come.
struct Search<'a> {
    reach: &'a Reach<'a>,
    marks: &'a Marks,
    is_kept: Vec<bool>,
    mentioned: FxHashSet<&'a str>,
    /// A module that has more in it than private imports.
    has_content: Vec<bool>,
    /// The names, each with a crate, that code may use which rustc has not seen, since its `cfg` is
    /// false here. What rustc calls dead among them may be alive on the judge.
    shielded: FxHashSet<(usize, &'a str)>,
    is_shielded: Vec<bool>,
}

impl<'a> Reach<'a> {
    pub fn new(items: &'a Items<'a>, solution: &'a Solution) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, item) in items.all.iter().enumerate() {
            by_name.entry(&item.name[..]).or_default().push(index);
        }
        let visible = (0..items.crates.0.len()).map(|owner| visible_from(owner, items)).collect();
        let mut reach = Reach {
            items,
            solution,
            by_name,
            subjects: FxHashMap::default(),
            called_types: FxHashMap::default(),
            visible,
        };
        let calls =
            || items.all.iter().enumerate().filter(|(_, item)| matches!(item.role, Role::Call));
        let made: BTreeSet<_> = calls().flat_map(|(_, call)| reach.types_made_by(call)).collect();
        for (index, call) in calls() {
            let words = reach.expansion_of(call).into_iter().flat_map(|part| &part.mentions);
            let types = words.filter(|word| {
                made.contains(*word) || reach.named(word).any(|(_, item)| is_type(item))
            });
            let types = types.cloned().collect();
            reach.called_types.insert(index, types);
        }
        for (index, item) in items.all.iter().enumerate() {
            if let Role::Impl { names, .. } = &item.role {
                let subjects =
                    names.iter().filter_map(|name| reach.subject(name, item, &made)).collect();
                reach.subjects.insert(index, subjects);
            }
        }
        reach
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = (usize, &'a Item)> + Clone {
        let items = self.items;
        self.by_name.get(name).into_iter().flatten().map(move |&index| (index, &items.all[index]))
    }

    /// The types or traits that a name in an `impl`'s header may be, if it can be nothing else.
    fn subject(
        &self,
        name: &str,
        of: &Item,
        made_by_macros: &BTreeSet<String>,
    ) -> Option<Vec<usize>> {
        let is_definition = |item: &Item| matches!(item.role, Role::Type | Role::Trait { .. });
        let beside: Vec<_> =
            self.named(name).filter(|(_, item)| item.parent == of.parent).collect();
        if !beside.is_empty() && beside.iter().all(|(_, item)| is_definition(item)) {
            return Some(beside.into_iter().map(|(index, _)| index).collect());
        }
        let is_plain = |item: &Item| match &item.role {
            Role::Import { path, .. } => is_local(path) && last_of(path) == name,
            _ => is_definition(item),
        };
        let is_sure = !beside.is_empty()
            && self.named(name).all(|(_, item)| is_plain(item))
            && !made_by_macros.contains(name);
        let definitions: Vec<_> = self
            .named(name)
            .filter(|(_, item)| is_definition(item))
            .map(|(index, _)| index)
            .collect();
        (is_sure && !definitions.is_empty()).then_some(definitions)
    }

    /// A call, and the macros that it leads to.
    fn expansion_of(&self, call: &'a Item) -> Vec<&'a Item> {
        let mut parts = vec![call];
        let mut seen = FxHashSet::default();
        let mut at = 0;
        while let Some(&part) = parts.get(at) {
            let named = part.mentions.iter().flat_map(|word| self.named(word));
            let leads_on = |item: &Item| match &item.role {
                Role::Import { path, .. } => path.starts_with("crate::tcrun_"),
                role => matches!(role, Role::Macro),
            };
            parts.extend(
                named
                    .filter(|(index, item)| leads_on(item) && seen.insert(*index))
                    .map(|(_, item)| item),
            );
            at += 1;
        }
        parts
    }

    /// The names of the types and traits that a call may define, and perhaps some more.
    fn types_made_by(&self, call: &'a Item) -> BTreeSet<String> {
        let mut made = BTreeSet::new();
        for part in self.expansion_of(call) {
            tokens::walk(&lex(&part.text).unwrap_or_default(), &mut |beside, at| {
                if ["struct", "enum", "union", "trait"]
                    .iter()
                    .any(|keyword| is(before(beside, at, 1), keyword))
                {
                    made.extend(tokens::name(beside.get(at)));
                    let given =
                        call.mentions.iter().filter(|word| word.starts_with(char::is_uppercase));
                    made.extend(given.filter(|_| is(beside.get(at), "$")).cloned());
                }
            });
        }
        made
    }

    /// For each item, whether it is kept.
    pub fn kept(&self, marks: &Marks) -> Vec<bool> {
        let none = vec![false; self.items.all.len()];
        let mut search = Search {
            reach: self,
            marks,
            is_kept: none.clone(),
            mentioned: self
                .solution
                .mentions
                .iter()
                .flat_map(|(_, words)| words)
                .map(String::as_str)
                .collect(),
            has_content: none.clone(),
            shielded: FxHashSet::default(),
            is_shielded: none,
        };
        let own_macros: Vec<_> =
            self.solution.macros.iter().filter(|(is_conditional, _)| *is_conditional).collect();
        for (is_conditional, words) in &self.solution.mentions {
            if *is_conditional
                || own_macros.iter().any(|(_, name)| words.contains(name))
                || self.calls_conditional_macro(words)
            {
                search.shield(0, words);
            }
        }
        while (0..self.items.all.len())
            .fold(false, |has_news, index| search.visit(index) | has_news)
        {}
        search.is_kept
    }

    /// The arguments of such a macro may be compiled only on some judges.
    fn calls_conditional_macro(&self, words: &BTreeSet<String>) -> bool {
        let is_conditional_macro =
            |item: &Item| matches!(item.role, Role::Macro) && item.is_conditional;
        words.iter().flat_map(|word| self.named(word)).any(|(_, item)| match &item.role {
            Role::Import { path, .. } => {
                self.named(last_of(path)).any(|(_, target)| is_conditional_macro(target))
            }
            _ => is_conditional_macro(item),
        })
    }

    /// All that can stand in a bundle.
    pub fn everything(&self) -> Vec<bool> {
        self.items.all.iter().map(|item| self.refused_crate_of(item).is_none()).collect()
    }

    /// The crates that no bundle can hold, and that the solution or a kept crate names.
    pub fn refused_crates(&self, is_kept: &[bool]) -> BTreeSet<usize> {
        let crates = &self.items.crates.0;
        let is_named =
            |name: &String| self.solution.mentions.iter().any(|(_, words)| words.contains(name));
        let mut named: BTreeSet<_> = crates[0]
            .dependencies
            .iter()
            .filter(|(name, _)| is_named(name))
            .map(|(_, &index)| index)
            .collect();
        for (item, _) in self
            .items
            .all
            .iter()
            .zip(is_kept)
            .filter(|(item, is_kept)| **is_kept && item.parent.is_none())
        {
            let own = self.items.all.iter().filter(|other| other.owner == item.owner);
            let dependencies = crates[item.owner].dependencies.iter();
            named.extend(
                dependencies
                    .filter(|(name, _)| own.clone().any(|other| other.mentions.contains(*name)))
                    .map(|(_, &index)| index),
            );
        }
        named.retain(|&index| matches!(crates[index].fate, Fate::Refused(_)));
        named
    }

    fn refused_crate_of(&self, item: &Item) -> Option<usize> {
        let Role::Import { path, .. } = &item.role else { return None };
        let name = path.strip_prefix("::")?.split("::").next()?;
        self.items
            .crates
            .0
            .iter()
            .position(|named| named.name == name && matches!(named.fate, Fate::Refused(_)))
    }
}

impl<'a> Search<'a> {
    /// Says whether anything changed.
    fn visit(&mut self, index: usize) -> bool {
        let item = &self.reach.items.all[index];
        let is_shielded = self.is_shielded[index] || self.should_shield(item);
        if self.is_kept[index] && is_shielded == self.is_shielded[index] {
            return false;
        }
        let is_dead = self.marks.dead.contains(&index) && !is_shielded;
        if !self.is_kept[index]
            && !self.is_wanted(index, is_dead || self.marks.broken.contains(&index))
        {
            return false;
        }
        self.is_kept[index] = true;
        self.is_shielded[index] = is_shielded;
        if !matches!(item.role, Role::Module) {
            self.mentioned.extend(item.mentions.iter().map(String::as_str));
        }
        if is_shielded && !matches!(item.role, Role::Module) {
            self.shield(item.owner, &item.mentions);
        }
        let is_content = !matches!(item.role, Role::Module | Role::Import { is_public: false, .. });
        let mut around = item.parent;
        while let Some(parent) = around {
            let container = &self.reach.items.all[parent];
            if matches!(container.role, Role::Impl { .. }) {
                self.mentioned.extend(container.mentions.iter().map(String::as_str));
            } else {
                self.is_shielded[parent] |=
                    is_shielded && is_content && !matches!(item.role, Role::Import { .. });
            }
            self.is_kept[parent] = true;
            self.has_content[parent] |= is_content;
            around = container.parent;
        }
        true
    }

    fn shield(&mut self, owner: usize, words: &'a BTreeSet<String>) {
        for &visible in &self.reach.visible[owner] {
            self.shielded.extend(words.iter().map(|word| (visible, &word[..])));
        }
    }

    fn should_shield(&self, item: &'a Item) -> bool {
        let has = |name: &'a String| self.shielded.contains(&(item.owner, &name[..]));
        let parent = item.parent.map(|parent| (parent, &self.reach.items.all[parent].role));
        let is_reached = match (&item.role, parent) {
            (Role::Module, _) => return false,
            (Role::Trait { members }, _) => has(&item.name) || members.iter().any(has),
            (Role::Impl { names, .. }, _) => names
                .iter()
                .any(|name| has(name) && self.reach.named(name).any(|(_, named)| is_type(named))),
            (Role::Member, Some((_, Role::Impl { names, .. }))) => {
                has(&item.name) || names.iter().any(has)
            }
            (Role::Import { is_public, .. }, Some((module, _))) => {
                let could_serve = self.is_shielded[module]
                    || *is_public && self.shielded.contains(&(item.owner, "cfg"));
                has(&item.name) || could_serve && may_act_unnamed(item)
            }
            _ => has(&item.name),
        };
        is_reached
            || item.is_conditional
            || !self.shielded.is_empty() && self.reach.calls_conditional_macro(&item.mentions)
    }

    fn is_wanted(&self, index: usize, is_ruled_out: bool) -> bool {
        let item = &self.reach.items.all[index];
        let is_named = self.mentioned.contains(&item.name[..]);
        let is_in_live_impl = || {
            item.parent.is_some_and(|parent| {
                self.has_subjects(parent) && !self.marks.broken.contains(&parent)
            })
        };
        match &item.role {
            Role::Call => {
                !is_ruled_out
                    || self.reach.called_types[&index].iter().any(|name| self.is_live_type(name))
            }
            _ if is_ruled_out => false,
            Role::Module | Role::Type | Role::Alias | Role::Value | Role::Macro => {
                is_named || self.marks.needed.contains(&index)
            }
            Role::Trait { members } => {
                is_named || members.iter().any(|member| self.mentioned.contains(&member[..]))
            }
            Role::Impl { is_of_trait, .. } => *is_of_trait && self.has_subjects(index),
            Role::Member => is_named && is_in_live_impl(),
            Role::Root => is_in_live_impl(),
            Role::Import { path, is_public } => {
                let is_in_use =
                    *is_public || item.parent.is_some_and(|module| self.has_content[module]);
                is_in_use
                    && if is_named && item.name != "_" {
                        !self.is_gone(path)
                    } else {
                        self.may_serve_unnamed(item, path)
                    }
            }
        }
    }

    fn has_subjects(&self, index: usize) -> bool {
        let mut subjects = self.reach.subjects.get(&index).into_iter().flatten();
        subjects.all(|candidates| candidates.iter().any(|&candidate| self.is_kept[candidate]))
    }

    /// One that a macro has made is no item of ours, and lives if it is named.
    fn is_live_type(&self, name: &str) -> bool {
        let mut types = self.reach.named(name).filter(|(_, item)| is_type(item)).peekable();
        if types.peek().is_none() {
            self.mentioned.contains(name)
        } else {
            types.any(|(index, _)| self.is_kept[index])
        }
    }

    /// Whether all that a path could name is dead. This only saves rustc a round.
    fn is_gone(&self, path: &str) -> bool {
        let name = last_of(path);
        let is_import = |item: &Item| matches!(&item.role, Role::Import { path, .. } if is_local(path) && last_of(path) == name);
        let mut targets = self
            .reach
            .named(name)
            .filter(|(_, item)| !is_import(item) && !matches!(item.role, Role::Member))
            .peekable();
        is_local(path)
            && targets.peek().is_some()
            && targets.all(|(index, item)| {
                self.marks.dead.contains(&index)
                    && !self.is_kept[index]
                    && !self.should_shield(item)
            })
    }

    /// A glob or a trait is of use though its name appears nowhere else.
    fn may_serve_unnamed(&self, item: &Item, path: &str) -> bool {
        if !may_act_unnamed(item) || self.reach.refused_crate_of(item).is_some() {
            return false;
        }
        let name = last_of(path);
        let is_of_use = |(index, target): (usize, &Item)| match target.role {
            Role::Module => self.has_content[index],
            Role::Trait { .. } | Role::Import { .. } => self.is_kept[index],
            _ => self.is_kept[index] && item.name == "*",
        };
        let is_known = is_local(path) && self.reach.named(name).any(|(_, target)| !matches!(&target.role, Role::Import { path, .. } if last_of(path) == name));
        !is_known || self.reach.named(name).any(is_of_use)
    }
}

fn may_act_unnamed(import: &Item) -> bool {
    import.name.starts_with(|c: char| c.is_uppercase() || c == '*' || c == '_')
}

pub fn is_type(item: &Item) -> bool {
    matches!(item.role, Role::Type | Role::Trait { .. } | Role::Alias)
}

fn is_local(path: &str) -> bool {
    ["crate", "self", "super"].contains(&path.split("::").next().unwrap_or_default())
}

pub fn last_of(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or_default().trim_start_matches("r#")
}

fn visible_from(owner: usize, items: &Items) -> BTreeSet<usize> {
    let mut visible = BTreeSet::new();
    let mut waiting = vec![owner];
    while let Some(index) = waiting.pop() {
        if items.crates.0[index].fate == Fate::PutIn && visible.insert(index) {
            waiting.extend(items.crates.0[index].dependencies.values());
        }
    }
    visible
}
