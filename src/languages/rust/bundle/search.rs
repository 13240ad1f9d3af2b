//! Which items a bundle keeps: those that the solution can name, less those that rustc has ruled out.
//!
//! An item whose name no kept code has cannot be used, so cutting it changes nothing. An `impl` has no
//! name, and goes only when a type or a trait in its header has gone. That is what keeps a `Drop`.

use super::imports::has_glob;
use super::items::{Item, Role};
use super::reach::{Reach, is_local, is_type, last_of};
use rustc_hash::FxHashSet;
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

/// The search, as far as it has come.
struct Search<'a> {
    reach: &'a Reach<'a>,
    marks: &'a Marks,
    is_kept: Vec<bool>,
    mentioned: FxHashSet<&'a str>,
    /// A module that has more in it than private imports.
    has_content: Vec<bool>,
    /// A module that has more than imports directly in it.
    has_code: Vec<bool>,
    /// The names of the modules whose traits a glob may have brought into scope.
    globbed: FxHashSet<&'a str>,
    /// The names, each with a crate, that code may use which rustc has not seen, since its `cfg` is
    /// false here. What rustc calls dead among them may be alive on the judge.
    shielded: FxHashSet<(usize, &'a str)>,
    is_shielded: Vec<bool>,
}

/// For each item, whether it is kept.
pub fn kept(reach: &Reach, marks: &Marks) -> Vec<bool> {
    let none = vec![false; reach.items.all.len()];
    let mut search = Search {
        reach,
        marks,
        is_kept: none.clone(),
        mentioned: reach
            .solution
            .mentions
            .iter()
            .flat_map(|(_, words)| words)
            .map(String::as_str)
            .collect(),
        has_content: none.clone(),
        has_code: none.clone(),
        globbed: reach.solution.globbed.iter().map(String::as_str).collect(),
        shielded: FxHashSet::default(),
        is_shielded: none,
    };
    let own_macros: Vec<_> =
        reach.solution.macros.iter().filter(|(is_conditional, _)| *is_conditional).collect();
    for (is_conditional, words) in &reach.solution.mentions {
        if *is_conditional
            || own_macros.iter().any(|(_, name)| words.contains(name))
            || reach.calls_conditional_macro(words)
        {
            search.shield(0, words);
        }
    }
    while (0..reach.items.all.len())
        .fold(false, |has_news, index| search.visit(index) | search.follow_glob(index) | has_news)
    {
    }
    search.is_kept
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
        // Whatever else rustc has compiled, it has vouched for all that that uses.
        let leads_on = match item.role {
            Role::Module => false,
            Role::Macro | Role::Import { .. } | Role::Alias => true,
            Role::Member if self.marks.dead.contains(&index) => true,
            _ => item.is_conditional || self.reach.calls_conditional_macro(&item.mentions),
        };
        let leads_on = is_shielded && leads_on;
        if leads_on {
            self.shield(item.owner, &item.mentions);
        }
        let is_content = !matches!(item.role, Role::Module | Role::Import { is_public: false, .. });
        if let Some(module) = self
            .reach
            .module_of(index)
            .filter(|_| !matches!(item.role, Role::Module | Role::Import { .. }))
        {
            self.has_code[module] = true;
        }
        let mut around = item.parent;
        while let Some(parent) = around {
            let container = &self.reach.items.all[parent];
            if matches!(container.role, Role::Impl { .. }) {
                self.mentioned.extend(container.mentions.iter().map(String::as_str));
            } else {
                self.is_shielded[parent] |= leads_on && !matches!(item.role, Role::Import { .. });
            }
            self.is_kept[parent] = true;
            self.has_content[parent] |= is_content;
            around = container.parent;
        }
        true
    }

    /// Notes the modules that an item's globs open. Says whether any was new.
    fn follow_glob(&mut self, index: usize) -> bool {
        let item = &self.reach.items.all[index];
        let opens = match item.role {
            Role::Import { .. } if item.name == "*" => self.is_in_reach(item),
            Role::Import { .. } => self.globbed.contains(&item.name[..]),
            _ => self.is_kept[index] && item.text.contains("use") && has_glob(&item.text),
        };
        let count = self.globbed.len();
        if opens {
            self.globbed.extend(item.mentions.iter().map(String::as_str));
            let around =
                std::iter::successors(item.parent, |&parent| self.reach.items.all[parent].parent);
            let around = around.filter(|_| item.mentions.contains("super"));
            self.globbed.extend(around.map(|parent| &self.reach.items.all[parent].name[..]));
        }
        self.globbed.len() > count
    }

    /// Whether kept code may see an item without naming it.
    fn is_in_reach(&self, item: &Item) -> bool {
        item.parent.is_some_and(|module| {
            self.has_code[module] || self.globbed.contains(&self.reach.items.all[module].name[..])
        })
    }

    /// A trait's method can be called only where the trait is in scope.
    fn may_be_in_scope(&self, of_trait: &Item) -> bool {
        let imports = self.reach.imports_of.get(&of_trait.name[..]).into_iter().flatten();
        let brings_it = |import: &&Item| {
            self.is_in_reach(import) || import.name != of_trait.name && import.name != "_"
        };
        self.is_in_reach(of_trait) || imports.into_iter().any(brings_it)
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
            (Role::Impl { .. } | Role::Call, _) => false,
            (Role::Trait { members }, _) => has(&item.name) || members.iter().any(has),

            (Role::Member, Some((_, Role::Impl { names, .. }))) => {
                let is_our_type =
                    |name: &&String| self.reach.named(name).any(|(_, named)| is_type(named));
                has(&item.name) || names.iter().filter(is_our_type).any(has)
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
                let is_named = |name: &String| name == "*" || self.mentioned.contains(&name[..]);
                self.reach.called_types[&index].iter().any(|name| self.is_live_type(name))
                    || !is_ruled_out && self.reach.given[&index].iter().any(is_named)
            }
            _ if is_ruled_out => false,
            Role::Module | Role::Type | Role::Alias | Role::Value | Role::Macro => {
                is_named || self.marks.needed.contains(&index)
            }
            Role::Trait { members } => {
                let is_called = members.iter().any(|member| self.mentioned.contains(&member[..]));
                is_named || is_called && self.may_be_in_scope(item)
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
