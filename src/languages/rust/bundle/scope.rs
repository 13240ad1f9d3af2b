//! Finds the items that a path may mean. Shadowing and most privacy are ignored, so too many may be
//! found.

use super::items::{ItemKind, Items, ROOT};
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// The names in every module, with the imports followed.
pub struct Scopes<'a> {
    pub items: &'a Items,
    /// For each module and each name in it, the items of that name and the globs that bring them
    /// in.
    names: Vec<BTreeMap<&'a str, BTreeSet<usize>>>,
    /// For each module, the re-exports of all that a crate outside the bundle has, and the globs
    /// that lead to them. Any name may come from one of these.
    outside_globs: Vec<BTreeSet<usize>>,
    /// For each import, the items that it leads to in the end.
    targets: Vec<BTreeSet<usize>>,
    /// The `macro_rules!` of each name. Textual scope follows no path.
    macros: FxHashMap<&'a str, Vec<usize>>,
    /// The members of traits and `impl`s of each name.
    members: FxHashMap<&'a str, Vec<usize>>,
    /// For each macro, the calls among a module's items that lead to it.
    pub callers: Vec<Vec<usize>>,
    /// Each call of a macro has a set of the names that it seems to declare.
    pub declared: Vec<BTreeSet<&'a str>>,
    /// Each call of a macro has a set of the words in the `impl` headers that it seems to make.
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
            if item.kind == ItemKind::Macro {
                scopes.macros.entry(&item.name).or_default().push(index);
            } else if items.all[item.parent].kind != ItemKind::Module {
                scopes.members.entry(&item.name).or_default().push(index);
            } else if !item.name.is_empty() {
                scopes.names[item.parent].entry(&item.name).or_default().insert(index);
            }
        }
        for index in (0..count).filter(|&index| items.all[index].kind == ItemKind::Call) {
            scopes.add_call(index);
        }
        while scopes.follow_imports() {}
        while scopes.follow_outside_globs() {}
        scopes
    }

    /// Records what a call declares, which is all that the macros that it leads to declare.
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
        // The macro declares a name that it is given, which may be any new word among its
        // arguments.
        if self.declared[call].remove("$") {
            let names = &self.names[all[call].parent];
            let is_new = |word: &&str| {
                !self.macros.contains_key(word)
                    && names.get(word).is_none_or(|others| {
                        others.iter().all(|&other| all[other].kind == ItemKind::Call)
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
            matches!(item.kind, ItemKind::Import(_)) && !item.is_reexport && !item.text.is_empty()
        })
    }

    /// Takes each import one step further. Returns whether that has found anything new.
    fn follow_imports(&mut self) -> bool {
        let mut has_found_more = false;
        for (index, item) in self.items.all.iter().enumerate() {
            let ItemKind::Import(path) = &item.kind else { continue };
            let mut targets = self.route(item.parent, path).targets;
            targets.extend(&self.targets[index]);
            for &target in &targets {
                if item.name == "*" && self.items.all[target].kind == ItemKind::Module {
                    has_found_more |= self.import_all(index, target);
                }
            }
            has_found_more |= targets != self.targets[index];
            self.targets[index] = targets;
        }
        has_found_more
    }

    /// Brings the names of a module in through a glob. Returns whether any is new.
    fn import_all(&mut self, glob: usize, module: usize) -> bool {
        let importer = &self.items.all[glob];
        let is_another_crate = self.items.all[module].owner != importer.owner;
        let mut has_found_more = false;
        for (name, found) in self.names[module].clone() {
            if name == "*" || is_another_crate && self.is_private(module, &found) {
                continue;
            }
            let known = self.names[importer.parent].entry(name).or_default();
            has_found_more |= !found.is_subset(known);
            known.extend(found.into_iter().chain([glob]));
        }
        has_found_more
    }

    /// Takes each outside glob through one more glob. Returns whether that has found anything new.
    fn follow_outside_globs(&mut self) -> bool {
        let mut has_found_more = false;
        for (index, glob) in self.items.all.iter().enumerate().filter(|(_, item)| item.name == "*")
        {
            let targets = &self.targets[index];
            let beyond: Vec<_> =
                targets.iter().flat_map(|&target| &self.outside_globs[target]).copied().collect();
            if !beyond.is_empty() || targets.is_empty() && glob.is_reexport {
                for found in beyond.into_iter().chain([index]) {
                    has_found_more |= self.outside_globs[glob.parent].insert(found);
                }
            }
        }
        has_found_more
    }

    /// Whether a path starts with the name of a crate, as seen from that module.
    fn starts_with_crate(&self, module: usize, path: &[String]) -> bool {
        let names = self.items.crate_names.get(self.items.all[module].owner);
        names.zip(path.first()).is_some_and(|(names, first)| names.contains(first))
    }

    /// Follows a path from a module.
    pub fn route(&self, module: usize, path: &[String]) -> Route {
        let all = &self.items.all;
        let mut route = Route { targets: [module].into(), ..Route::default() };
        for (at, word) in path.iter().enumerate() {
            let modules =
                route.targets.iter().filter(|&&target| all[target].kind == ItemKind::Module);
            let found: BTreeSet<_> = match &word[..] {
                "crate" => [ROOT].into(),
                "self" => continue,
                "super" => modules.map(|&module| all[module].parent).collect(),
                name => {
                    let named = modules.clone().filter_map(|&module| self.names[module].get(name));
                    let found: BTreeSet<_> = named.flatten().copied().collect();
                    // A path's last word may be both a module that we see, and a function that we
                    // do not.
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
        // A lone word may also be any macro of that name in the same crate.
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

    /// Returns the items that an import leads to, and any other item itself. A glob means nothing
    /// by itself.
    pub fn meanings(&self, index: usize) -> Vec<usize> {
        match &self.items.all[index] {
            item if item.name == "*" => Vec::new(),
            item if matches!(item.kind, ItemKind::Import(_)) => {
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
            .all(|&target| is_glob && self.items.all[target].kind != ItemKind::Module)
    }

    /// Lists for each item those whose text may name it.
    pub fn users(&self) -> Vec<Vec<usize>> {
        let mut users = vec![Vec::new(); self.items.all.len()];
        for (index, item) in self.items.all.iter().enumerate() {
            let module = self.items.module_of(item.parent);
            let routes =
                item.paths.iter().chain(item.imported_path()).map(|path| self.route(module, path));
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

    /// Lists for each name in a module the items of that name, and the globs that bring them in.
    pub fn in_module(&self, module: usize) -> impl Iterator<Item = &BTreeSet<usize>> {
        self.names[module].values()
    }
}
