//! What the items of a bundle have to do with each other, as far as their names tell.

use super::calls::{expansion_of, names_given_by};
use super::crates::Fate;
use super::items::{Item, Items, Role};
use super::solution::Solution;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

pub struct Reach<'a> {
    pub items: &'a Items<'a>,
    pub solution: &'a Solution,
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// By the last name of the path.
    pub imports_of: FxHashMap<&'a str, Vec<&'a Item>>,
    /// For an `impl`: each name of its header that is surely ours, as the items that it may be.
    pub subjects: FxHashMap<usize, Vec<Vec<usize>>>,
    /// For a call of a macro: the types and traits that its items may be about.
    pub called_types: FxHashMap<usize, BTreeSet<String>>,
    /// For a call of a macro: the names that it may define.
    pub given: FxHashMap<usize, BTreeSet<String>>,
    /// For each crate: itself, and those that it depends on at any depth.
    pub visible: Vec<BTreeSet<usize>>,
}

impl<'a> Reach<'a> {
    pub fn new(items: &'a Items<'a>, solution: &'a Solution) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut imports_of: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, item) in items.all.iter().enumerate() {
            by_name.entry(&item.name[..]).or_default().push(index);
            if let Role::Import { path, .. } = &item.role {
                imports_of.entry(last_of(path)).or_default().push(item);
            }
        }
        let visible = (0..items.crates.0.len()).map(|owner| visible_from(owner, items)).collect();
        let mut reach = Reach {
            items,
            solution,
            by_name,
            imports_of,
            subjects: FxHashMap::default(),
            called_types: FxHashMap::default(),
            given: FxHashMap::default(),
            visible,
        };
        let calls =
            || items.all.iter().enumerate().filter(|(_, item)| matches!(item.role, Role::Call));
        reach.given = calls().map(|(index, call)| (index, names_given_by(call, &reach))).collect();
        let made =
            reach.given.values().flatten().filter(|name| name.starts_with(char::is_uppercase));
        let made: BTreeSet<_> = made.cloned().collect();
        for (index, call) in calls() {
            let words = expansion_of(call, &reach).into_iter().flat_map(|part| &part.mentions);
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

    pub fn module_of(&self, index: usize) -> Option<usize> {
        let parent = self.items.all[index].parent?;
        if matches!(self.items.all[parent].role, Role::Module) {
            Some(parent)
        } else {
            self.module_of(parent)
        }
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

    /// The arguments of such a macro may be compiled only on some judges.
    pub fn calls_conditional_macro(&self, words: &BTreeSet<String>) -> bool {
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

    pub fn refused_crate_of(&self, item: &Item) -> Option<usize> {
        let Role::Import { path, .. } = &item.role else { return None };
        let name = path.strip_prefix("::")?.split("::").next()?;
        self.items
            .crates
            .0
            .iter()
            .position(|named| named.name == name && matches!(named.fate, Fate::Refused(_)))
    }
}

pub fn is_type(item: &Item) -> bool {
    matches!(item.role, Role::Type | Role::Trait { .. } | Role::Alias)
}

pub fn is_local(path: &str) -> bool {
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
