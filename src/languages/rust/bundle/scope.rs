//! Which items a path may mean. It ignores privacy and shadowing, so it may find too many.

use super::items::{Items, ROOT, Role};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

pub struct Scopes<'a> {
    pub items: &'a Items,
    /// For each module and each name in it, the items of that name and the globs that bring them in.
    names: Vec<BTreeMap<&'a str, BTreeSet<usize>>>,
    /// For each module, the re-exports of all that a crate outside the bundle has, and the globs that
    /// lead to them. Any name may come from one of these.
    outside_globs: Vec<BTreeSet<usize>>,
    /// What each import comes to in the end.
    targets: Vec<BTreeSet<usize>>,
    /// The `macro_rules!` of each name. Textual scope follows no path.
    macros: FxHashMap<&'a str, Vec<usize>>,
    /// The members of traits and `impl`s of each name.
    members: FxHashMap<&'a str, Vec<usize>>,
    /// For each macro, the calls that come to call it.
    pub callers: Vec<Vec<usize>>,
    /// For each call of a macro, the names that it seems to declare, and the words of its `impl`s' headers.
    pub declared: Vec<BTreeSet<&'a str>>,
    pub implemented: Vec<BTreeSet<&'a str>>,
}

/// What a path leads to, and all that it goes through on the way.
#[derive(Default)]
pub struct Route {
    pub targets: BTreeSet<usize>,
    pub passed: BTreeSet<usize>,
}

impl<'a> Scopes<'a> {
    pub fn new(items: &'a Items) -> Self {
        let count = items.all.len();
        let (declared, implemented) = (vec![BTreeSet::new(); count], vec![BTreeSet::new(); count]);
        let (names, targets) = (vec![BTreeMap::new(); count], vec![BTreeSet::new(); count]);
        let mut scopes = Scopes {
            items,
            names,
            outside_globs: vec![BTreeSet::new(); count],
            targets,
            macros: FxHashMap::default(),
            members: FxHashMap::default(),
            callers: vec![Vec::new(); count],
            declared,
            implemented,
        };
        for (index, item) in items.all.iter().enumerate().skip(1) {
            if item.role == Role::Macro {
                scopes.macros.entry(&item.name).or_default().push(index);
            } else if items.all[item.parent].role != Role::Module {
                scopes.members.entry(&item.name).or_default().push(index);
            } else if !item.name.is_empty() {
                scopes.names[item.parent].entry(&item.name).or_default().insert(index);
            }
        }
        for index in (0..count).filter(|&index| items.all[index].role == Role::Call) {
            scopes.add_call(index);
        }
        while scopes.follow_imports() {}
        while scopes.follow_outside_globs() {}
        scopes
    }

    /// A call declares what the macros that it comes to call do.
    fn add_call(&mut self, call: usize) {
        let all = &self.items.all;
        for index in self.with_called_macros(call) {
            self.callers[index].push(call);
            self.declared[call].extend(all[index].declared.iter().map(String::as_str));
            self.implemented[call].extend(all[index].implemented.iter().map(String::as_str));
        }
        let arguments = all[call].words.iter().map(String::as_str);
        if !self.implemented[call].is_empty() {
            self.implemented[call].extend(arguments.clone());
        }
        if self.declared[call].remove("$") {
            let names = &self.names[all[call].parent];
            let is_new = |word: &&str| {
                !self.macros.contains_key(word)
                    && names.get(word).is_none_or(|others| {
                        others.iter().all(|&other| all[other].role == Role::Call)
                    })
            };
            self.declared[call].extend(arguments.filter(is_new).collect::<Vec<_>>());
        }
        for name in &self.declared[call] {
            self.names[all[call].parent].entry(name).or_default().insert(call);
        }
    }

    /// Lists an item, the macros that it may call, those that they may call, and so on.
    pub fn with_called_macros(&self, first: usize) -> Vec<usize> {
        let mut reached = vec![first];
        for at in 0.. {
            let Some(&index) = reached.get(at) else { break };
            let words = self.items.all[index].words.iter();
            for &called in words.filter_map(|word| self.macros.get(&word[..])).flatten() {
                if !reached.contains(&called) {
                    reached.push(called);
                }
            }
        }
        reached
    }

    /// Whether a module has a name only by private imports, which no other crate sees.
    fn is_private(&self, module: usize, found: &BTreeSet<usize>) -> bool {
        let mut own =
            found.iter().map(|&index| &self.items.all[index]).filter(|item| item.parent == module);
        own.all(|item| {
            matches!(item.role, Role::Import(_)) && !item.is_reexport && !item.text.is_empty()
        })
    }

    /// Takes each import one step further. Says whether that has found anything new.
    fn follow_imports(&mut self) -> bool {
        let mut has_news = false;
        for (index, item) in self.items.all.iter().enumerate() {
            let Role::Import(path) = &item.role else { continue };
            let mut targets = self.route(item.parent, path).targets;
            targets.extend(&self.targets[index]);
            for &target in targets
                .iter()
                .filter(|&&target| item.name == "*" && self.items.all[target].role == Role::Module)
            {
                for (name, found) in
                    self.names[target].clone().into_iter().filter(|(name, _)| *name != "*")
                {
                    if self.items.all[target].owner != item.owner && self.is_private(target, &found)
                    {
                        continue;
                    }
                    let known = self.names[item.parent].entry(name).or_default();
                    has_news |= !found.is_subset(known);
                    known.extend(found.into_iter().chain([index]));
                }
            }
            has_news |= targets != self.targets[index];
            self.targets[index] = targets;
        }
        has_news
    }

    /// Takes each outside glob through one more glob. Returns whether that has found anything new.
    fn follow_outside_globs(&mut self) -> bool {
        let mut has_news = false;
        for (index, glob) in self.items.all.iter().enumerate().filter(|(_, item)| item.name == "*")
        {
            let targets = &self.targets[index];
            let beyond: Vec<_> =
                targets.iter().flat_map(|&target| &self.outside_globs[target]).copied().collect();
            if !beyond.is_empty() || targets.is_empty() && glob.is_reexport {
                for found in beyond.into_iter().chain([index]) {
                    has_news |= self.outside_globs[glob.parent].insert(found);
                }
            }
        }
        has_news
    }

    /// Whether a path starts with the name of a crate, as seen from that module.
    fn starts_with_crate(&self, module: usize, path: &[String]) -> bool {
        let names = self.items.crate_names.get(self.items.all[module].owner);
        names.zip(path.first()).is_some_and(|(names, first)| names.contains(first))
    }

    pub fn route(&self, module: usize, path: &[String]) -> Route {
        let all = &self.items.all;
        let mut route = Route { targets: [module].into(), ..Route::default() };
        for (at, word) in path.iter().enumerate() {
            let modules = route.targets.iter().filter(|&&target| all[target].role == Role::Module);
            let found: BTreeSet<_> = match &word[..] {
                "crate" => [ROOT].into(),
                "self" => continue,
                "super" => modules.map(|&module| all[module].parent).collect(),
                name => {
                    let named = modules.clone().filter_map(|&module| self.names[module].get(name));
                    let found: BTreeSet<_> = named.flatten().copied().collect();
                    // A path's last word may be both a module that we see, and a function that we do not.
                    let may_be_outside = found.is_empty() || at + 1 == path.len();
                    if may_be_outside && !(at == 0 && self.starts_with_crate(module, path)) {
                        route
                            .passed
                            .extend(modules.flat_map(|&module| &self.outside_globs[module]));
                    }
                    found
                }
            };
            route.targets = found.iter().flat_map(|&index| self.meanings(index)).collect();
            route.passed.extend(found);
        }
        if let [name] = path {
            let textual = self
                .macros
                .get(&name[..])
                .into_iter()
                .flatten()
                .filter(|&&index| all[index].owner == all[module].owner);
            route.targets.extend(textual.clone());
            route.passed.extend(textual);
        }
        route
    }

    /// What an import comes to, and any other item itself. A glob means nothing by itself.
    pub fn meanings(&self, index: usize) -> Vec<usize> {
        match &self.items.all[index] {
            item if item.name == "*" => Vec::new(),
            item if matches!(item.role, Role::Import(_)) => {
                self.targets[index].iter().copied().collect()
            }
            _ => vec![index],
        }
    }

    /// Whether an import leads out of the bundle, or to what no item stands for, such as a variant.
    pub fn is_opaque(&self, import: usize) -> bool {
        let is_glob = self.items.all[import].name == "*";
        self.targets[import]
            .iter()
            .all(|&target| is_glob && self.items.all[target].role != Role::Module)
    }

    /// Lists for each item those whose text may name it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.items.all.len()];
        for (index, item) in self.items.all.iter().enumerate() {
            let imported = if let Role::Import(path) = &item.role { Some(path) } else { None };
            let module = self.items.module_of(item.parent);
            let routes = item.paths.iter().chain(imported).map(|path| self.route(module, path));
            let members = item.words.iter().flat_map(|word| self.members_named(word)).copied();
            for used in routes.flat_map(|route| route.passed).chain(members) {
                users[used].push(index);
            }
        }
        users
    }

    pub fn members_named(&self, name: &str) -> &[usize] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    /// For each name in a module, the items of that name and the globs that bring them in.
    pub fn in_module(&self, module: usize) -> impl Iterator<Item = &BTreeSet<usize>> {
        self.names[module].values()
    }
}
