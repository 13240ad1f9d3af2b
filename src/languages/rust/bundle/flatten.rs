//! Makes each crate a module, by edits that leave every name meaning what it meant.
//!
//! No macro is renamed: a `macro_rules!` keeps its textual scope where it stands, and a `use` gives an
//! exported one its path. A crate sees its dependencies through a glob, as it saw the extern prelude.

use super::crates::{Crate, Crates, SOLUTION};
use crate::languages::rust::cfg::{self, Config, Truth};
use crate::languages::rust::paths::{own_leaves, use_tree};
use crate::languages::rust::tokens::{
    self, Attribute, Edits, before, inside, is, macro_name, name, range,
};
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The module that holds the crates.
pub const MODULE: &str = "tcrun";

/// A macro that can be named by a path, under these `cfg`s.
#[derive(Clone)]
pub struct Export {
    name: String,
    cfgs: String,
    /// The module that has it.
    path: String,
}

/// What all the crates of one bundle share.
pub struct Flattening<'a> {
    pub crates: &'a Crates,
    /// The exported macros of each crate that is put in. A crate is flattened after those that it uses.
    pub exports: BTreeMap<usize, Vec<Export>>,
    /// The exported macros that the solution can come to call.
    pub called: BTreeSet<String>,
    /// The linked crates whose macros some crate wants in every module.
    pub macro_uses: BTreeSet<usize>,
    /// For each crate, those that its root re-exports from, at any depth, and that are not put in.
    pub reexported: BTreeMap<usize, BTreeSet<usize>>,
    /// The crates that may have macros for a `#[macro_use]`, which only their text can tell.
    pub wanted_for_macros: BTreeSet<usize>,
    /// The exported macros that say `crate` or name a feature, which mean those of their caller.
    pub exported_macros: Vec<ExportedMacro>,
    /// The modules through which the crates see their dependencies.
    pub views: String,
}

pub struct ExportedMacro {
    pub name: String,
    pub says_crate: bool,
    pub features: Vec<String>,
    /// The crate whose meaning it has been given.
    pub caller: usize,
}

/// Where some tokens stand.
#[derive(Clone, Copy, Default)]
struct Place {
    is_in_macro: bool,
    /// `crate` and the features are the solution's.
    is_solutions: bool,
    has_local_inner_macros: bool,
}

struct Editor<'a, 'b> {
    shared: &'a mut Flattening<'b>,
    index: usize,
    own: &'b Crate,
    edits: Edits,
    /// The path of each crate that it names, if that is not just its name.
    externs: BTreeMap<String, String>,
    /// The macros of `#[macro_use] extern crate`.
    imported: Vec<Export>,
    /// The `macro_rules!` that are in textual scope.
    textual: BTreeSet<String>,
    has_view: bool,
}

impl Flattening<'_> {
    /// The crate's text as the body of its module. The solution's keeps its line numbers.
    pub fn flatten(&mut self, index: usize, text: &str, file: &[TokenTree]) -> String {
        let own = &self.crates.all[index];
        let externs = own
            .dependencies
            .iter()
            .filter_map(|(name, &used)| Some((name.clone(), self.path_of(used, name)?)));
        let (externs, imported, textual) = (externs.collect(), Vec::new(), BTreeSet::new());
        let mut editor = Editor {
            shared: self,
            index,
            own,
            edits: Edits::new(),
            externs,
            imported,
            textual,
            has_view: false,
        };
        editor.add_view(file);
        let mut exports = editor.module(
            file,
            text.len(),
            Place { is_solutions: index == SOLUTION, ..Place::default() },
        );
        let mut text = tokens::edited(text, editor.edits);
        for Export { name, cfgs, path } in &exports {
            text += &format!("\n{cfgs}pub(crate) use self::{path}::{name};");
        }
        self.add_reexported_macros(index, file, &mut exports);
        self.exports.insert(index, exports);
        text
    }

    /// `#[macro_use]` also takes the macros that a crate's root re-exports from other crates.
    fn add_reexported_macros(
        &mut self,
        index: usize,
        file: &[TokenTree],
        exports: &mut Vec<Export>,
    ) {
        let own = &self.crates.all[index];
        let mut unread = BTreeSet::new();
        for at in (0..file.len()).filter(|&at| is(before(file, at, 1), "pub")) {
            let Some(tree) = use_tree(file, at) else { continue };
            let Some(cfgs) = open_cfgs(&Attribute::all_before(file, at), own.config()) else {
                continue;
            };
            for leaf in own_leaves(&file[at..=at + tree.len()]) {
                let path: Vec<_> = leaf.path.iter().filter(|word| !word.is_empty()).collect();
                let (source, item) = match path[..] {
                    [source] if leaf.name == "*" => (source, None),
                    [source, item] if leaf.name != "*" => (source, Some(item)),
                    _ => continue,
                };
                let Some(used) = own.dependencies.get(source) else { continue };
                let Some(theirs) = self.exports.get(used) else {
                    unread.insert(*used);
                    continue;
                };
                unread.extend(&self.reexported[used]);
                for export in
                    theirs.iter().filter(|export| item.is_none_or(|item| *item == export.name))
                {
                    let name = if item.is_some() { &leaf.name } else { &export.name };

                    let cfgs = format!("{cfgs}{}", export.cfgs);
                    exports.push(Export { name: name.clone(), cfgs, path: String::new() });
                }
            }
        }
        self.reexported.insert(index, unread);
    }

    fn path_of(&self, index: usize, named: &str) -> Option<String> {
        let name = &self.crates.all[index].name;
        if self.exports.contains_key(&index) {
            Some(format!("crate::{MODULE}::{name}"))
        } else {
            (name != named).then(|| format!("::{name}"))
        }
    }
}

impl Editor<'_, '_> {
    fn own_path(&self) -> String {
        format!("crate::{MODULE}::{}", self.own.name)
    }

    /// An `extern crate` at the root adds to what every module sees.
    fn add_view(&mut self, file: &[TokenTree]) {
        let mut view = String::new();
        for (name, path) in &self.externs {
            view += &format!("pub(crate) use {path} as {name};");
        }
        for at in (0..file.len()).filter(|&at| is_extern_crate(file, at)) {
            let attributes = Attribute::all_before(file, at);
            let Some(cfgs) = open_cfgs(&attributes, self.own.config()) else { continue };
            let named = name(file.get(at + 2)).unwrap_or_default();
            let alias =
                name(file.get(at + 4)).filter(|alias| is(file.get(at + 3), "as") && alias != "_");
            match (self.path_of_extern(&named), alias) {
                (Some(path), Some(alias)) => {
                    view += &format!("{cfgs}pub(crate) use {path} as {alias};");
                    self.externs.insert(alias, path);
                }
                (None, alias)
                    if self.index != SOLUTION && (named == "alloc" || alias.is_some()) =>
                {
                    view += &format!(
                        "{cfgs}pub(crate) extern crate {named} as {};",
                        alias.as_ref().unwrap_or(&named)
                    );
                }
                _ => (),
            }
            let macro_use = attributes.iter().find(|attribute| attribute.is("macro_use"));
            if let Some((macro_use, &used)) = macro_use.zip(self.own.dependencies.get(&named)) {
                self.import_macros(used, &tokens::words(&macro_use.arguments()), &cfgs);
            }
        }
        if self.own.edition[..] >= *"2021" && self.shared.crates.all[SOLUTION].edition[..] < *"2021"
        {
            view += "pub(crate) use ::std::{convert::{TryFrom, TryInto}, iter::FromIterator};";
        }
        self.has_view = !view.is_empty();
        self.shared.views += &format!("pub mod for_{} {{ {view} }}", self.own.name);
    }

    fn path_of_extern(&self, named: &str) -> Option<String> {
        let own = (named == "self" && self.index != SOLUTION).then(|| self.own_path());
        own.or(self.externs.get(named).cloned())
    }

    /// With no names `listed`, it takes them all.
    fn import_macros(&mut self, used: usize, listed: &BTreeSet<String>, cfgs: &str) {
        let Some(exports) = self.shared.exports.get(&used) else {
            self.shared.macro_uses.extend((self.index != SOLUTION).then_some(used));
            return;
        };
        self.shared.wanted_for_macros.extend(&self.shared.reexported[&used]);
        let path = format!("crate::{MODULE}::{}", self.shared.crates.all[used].name);
        for Export { name, cfgs: own, .. } in exports {
            let may_be_called = self.index != SOLUTION || self.shared.called.contains(name);
            if may_be_called && (listed.is_empty() || listed.contains(name)) {
                // Of two macros of one name, the later one counts.
                let cfgs = format!("{cfgs}{own}");
                self.imported.retain(|earlier| earlier.name != *name || earlier.cfgs != cfgs);
                self.imported.push(Export { name: name.clone(), cfgs, path: path.clone() });
            }
        }
    }

    /// Its imports go at its `end`. Returns the macros that it exports.
    fn module(&mut self, tokens: &[TokenTree], end: usize, place: Place) -> Vec<Export> {
        let exports = self.walk(tokens, place);
        let glob = self.has_view.then(|| format!("use crate::{MODULE}::for_{}::*;", self.own.name));
        let defines = |wanted: &str| {
            (0..tokens.len()).any(|at| macro_name(tokens, at).is_some_and(|name| name == wanted))
        };
        let leaves = own_leaves(tokens);
        // Rust refuses an import that an outer `macro_rules!` hides.
        let is_hidden = |name: &str| {
            leaves.iter().any(|leaf| leaf.name == name)
                || self.textual.contains(name) && !defines(name)
        };
        let macros = self.imported.iter().filter(|export| !is_hidden(&export.name));

        for import in glob
            .into_iter()
            .chain(macros.map(|Export { name, cfgs, path }| format!("{cfgs}use {path}::{name};")))
        {
            self.edits.push((end..end, format!("#[allow(unused_imports)] {import} ")));
        }
        exports
    }

    fn walk(&mut self, tokens: &[TokenTree], place: Place) -> Vec<Export> {
        let mut exports = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(body) if at >= 3 && macro_name(tokens, at - 3).is_some() => {
                    exports.extend(self.macro_rules(tokens, at - 3, body, place));
                }
                TokenTree::Group(body) if is(before(tokens, at, 2), "mod") => {
                    exports.extend(self.inner_module(tokens, at - 2, body, place))
                }
                TokenTree::Group(group) => exports.extend(self.group(tokens, at, group, place)),
                _ if is(Some(token), "use")
                    && is_public(tokens, at)
                    && self.own.edition != "2015" =>
                {
                    self.reexport(tokens, at)
                }
                _ if is_extern_crate(tokens, at) => self.extern_crate(tokens, at),
                _ if tokens::is_leading_colons(tokens, at) => {
                    self.absolute_path(tokens, at, at + 2)
                }
                TokenTree::Ident(word) if self.index != SOLUTION => {
                    self.word(tokens, at, &word.to_string(), place)
                }
                _ => (),
            }
        }
        exports
    }

    fn group(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        group: &Group,
        place: Place,
    ) -> Vec<Export> {
        let within = inside(group);
        let head = before(tokens, at, if is(before(tokens, at, 1), "!") { 2 } else { 1 });
        let is_condition =
            is(head, "cfg") || is(head, "cfg_attr") || cfg::feature(&within).is_some();
        if !place.is_solutions
            && is(head, "pub")
            && within.len() == 1
            && is(within.first(), "crate")
        {
            self.edits.push((range(&within), format!("in {}", self.own_path())));
            return Vec::new();
        }
        if let Some(predicate) =
            cfg::parts(&within).next().filter(|part| !cfg::features_in(part).is_empty())
            && is_condition
            && !place.is_solutions
        {
            self.edits.push((range(predicate), self.own.config().settled(predicate)));
            return self.walk(&within[predicate.len()..], place);
        }
        let outside = self.textual.clone();
        let exports = self.walk(&within, place);
        self.textual = outside;
        exports
    }

    fn inner_module(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        body: &Group,
        place: Place,
    ) -> Vec<Export> {
        let attributes = Attribute::all_before(tokens, at);
        let cfgs = open_cfgs(&attributes, self.own.config());
        if cfgs.is_none() && self.index == SOLUTION {
            return Vec::new();
        }
        let outside = self.textual.clone();
        let mut exports = self.module(&inside(body), body.span_close().byte_range().start, place);
        if !attributes.iter().any(|attribute| attribute.is("macro_use")) {
            self.textual = outside;
        }
        let Some(cfgs) = cfgs else { return Vec::new() };
        for export in &mut exports {
            export.cfgs += &cfgs;
            export.path = format!("{}::{}", tokens[at + 1], export.path);
            // The root cannot see into a private module, so its parent passes the macro on.
            if !is(before(tokens, at, 1), "pub") {
                let end = body.span().byte_range().end;
                self.edits.push((
                    end..end,
                    format!("{}pub(crate) use self::{};", export.cfgs, export.path),
                ));
                export.path = export.path.rsplit("::").next().unwrap_or_default().into();
            }
        }
        exports
    }

    fn macro_rules(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        body: &Group,
        place: Place,
    ) -> Option<Export> {
        let name = macro_name(tokens, at).unwrap_or_default();
        let attributes = Attribute::all_before(tokens, at);
        let cfgs = open_cfgs(&attributes, self.own.config());
        self.textual.extend(cfgs.is_some().then(|| name.clone()));
        let export = attributes.iter().find(|attribute| attribute.is("macro_export"));
        let Some(export) = export.filter(|_| self.index != SOLUTION && !place.is_in_macro) else {
            self.walk(&inside(body), Place { is_in_macro: true, ..place });
            return None;
        };
        let within = inside(body);
        let is_solutions = self.shared.called.contains(&name);
        let has_local_inner_macros = is(export.arguments().first(), "local_inner_macros");
        self.walk(&within, Place { is_in_macro: true, is_solutions, has_local_inner_macros });
        let mut says_crate = false;
        tokens::walk(&within, &mut |beside, at| {
            says_crate |= is(beside.get(at), "crate")
                && tokens::is_colons(beside, at + 1)
                && !is(before(beside, at, 1), "$");
        });
        let caller = if is_solutions { SOLUTION } else { self.index };
        self.shared.exported_macros.push(ExportedMacro {
            name: name.clone(),
            says_crate,
            features: cfg::features_in(&within),
            caller,
        });

        // In a module of its own, the `use` can take nothing else of that name.
        self.edits.push((export.range.clone(), String::new()));
        let (cfgs, path) = (cfgs?, format!("tcrun{}", self.shared.exported_macros.len()));
        let has_semicolon = body.delimiter() != Delimiter::Brace && is(tokens.get(at + 4), ";");
        let end = tokens[at + 3 + usize::from(has_semicolon)].span().byte_range().end;
        self.edits.push((
            end..end,
            format!("{cfgs}pub mod {path} {{ pub(crate) use {}; }}", tokens[at + 2]),
        ));
        Some(Export { name: tokens[at + 2].to_string(), cfgs, path })
    }

    fn extern_crate(&mut self, tokens: &[TokenTree], at: usize) {
        let attributes = Attribute::all_before(tokens, at);
        let named = name(tokens.get(at + 2)).unwrap_or_default();
        let path =
            self.path_of_extern(&named).filter(|_| !self.own.config().rules_out(&attributes));
        if let Some(path) = &path {
            let alias =
                if is(tokens.get(at + 3), "as") { String::new() } else { format!(" as {named}") };
            self.edits.push((range(&tokens[at..at + 3]), format!("use {path}{alias}")));
        }
        let macro_use = attributes.iter().find(|attribute| attribute.is("macro_use"));
        if let Some(macro_use) = macro_use.filter(|_| path.is_some() || self.index != SOLUTION) {
            self.edits.push((macro_use.range.clone(), "#[allow(unused_imports)]".into()));
        }
    }

    /// A module sees a crate through a private glob, so `pub use d;` has to name it by a public path.
    fn reexport(&mut self, tokens: &[TokenTree], at: usize) {
        for word in whole_imports(use_tree(tokens, at).unwrap_or_default()) {
            let name = word.to_string();
            if self.externs.contains_key(&name) && !declares(tokens, &name) {
                let path = format!("crate::{MODULE}::for_{}::{name}", self.own.name);
                self.edits.push((word.span().byte_range(), format!(" {path}")));
            }
        }
    }

    /// The tokens from `start` to `word` name a crate, or before edition 2018, an item of this one's root.
    fn absolute_path(&mut self, tokens: &[TokenTree], start: usize, word: usize) {
        let Some(word_text) = name(tokens.get(word)) else { return };
        let is_own = self.own.edition == "2015"
            && self.index != SOLUTION
            && !["std", "core"].contains(&&word_text[..]);
        let path = self
            .externs
            .get(&word_text)
            .cloned()
            .or(is_own.then(|| format!("{}::{word_text}", self.own_path())));
        self.edits.extend(path.map(|path| (range(&tokens[start..=word]), format!(" {path}"))));
    }

    fn word(&mut self, tokens: &[TokenTree], at: usize, word: &str, place: Place) {
        let follows = |text| is(before(tokens, at, 1), text);
        let here = range(&tokens[at..=at]);
        let is_called =
            is(tokens.get(at + 1), "!") && matches!(tokens.get(at + 2), Some(TokenTree::Group(_)));
        let is_keyword = ["if", "in", "match", "return", "while", "break", "else"].contains(&word);
        match word {
            "crate" if follows("$") => {
                self.edits.push((range(&tokens[at - 1..=at]), format!(" {}", self.own_path())))
            }
            "crate" if !follows("extern") && !place.is_solutions => {
                self.edits.push((here, self.own_path()))
            }
            _ if follows("$") || follows("'") => (),
            // A macro that is no longer exported can be passed on only within the bundle.
            "pub" if is(tokens.get(at + 1), "use") => self.edits.push((here, "pub(crate)".into())),
            "gen" if tokens[at].to_string() == word => self.edits.push((here, "r#gen".into())),
            "crate" | "self" | "super" => (),
            _ if follows("use") && self.own.edition == "2015" => self.absolute_path(tokens, at, at),
            _ if place.has_local_inner_macros
                && is_called
                && !is_keyword
                && !tokens::follows_colons(tokens, at) =>
            {
                self.edits.push((here, format!("{}::{word}", self.own_path())));
            }
            _ => (),
        }
    }
}

fn is_extern_crate(tokens: &[TokenTree], at: usize) -> bool {
    is(tokens.get(at), "extern")
        && is(tokens.get(at + 1), "crate")
        && name(tokens.get(at + 2)).is_some()
}

/// Finds the first word of each path in a `use` tree that imports that very word, as the `a` and the
/// `b` of `{a as x, b::{self, *}, c::f}` do.
fn whole_imports(tree: &[TokenTree]) -> Vec<TokenTree> {
    let imports_self =
        |list: &Group| cfg::parts(&inside(list)).any(|part| is(part.first(), "self"));
    match tree {
        [TokenTree::Group(list)] => cfg::parts(&inside(list)).flat_map(whole_imports).collect(),
        [word] => vec![word.clone()],
        [word, keyword, _] if is(Some(keyword), "as") => vec![word.clone()],
        [word, _, _, TokenTree::Group(list)] if imports_self(list) => vec![word.clone()],
        _ => Vec::new(),
    }
}

/// Whether a module has a type, a module or an import of that name, which hides a crate.
fn declares(module: &[TokenTree], wanted: &str) -> bool {
    let is_declared_at = |at: usize| {
        let keywords = ["mod", "struct", "enum", "trait", "type"];
        is(module.get(at + 1), wanted) && keywords.iter().any(|keyword| is(module.get(at), keyword))
    };
    (0..module.len()).any(is_declared_at)
        || own_leaves(module).iter().any(|leaf| leaf.name == wanted && leaf.path != [wanted])
}

/// Whether the item whose keyword is at that token has any kind of `pub`.
fn is_public(tokens: &[TokenTree], at: usize) -> bool {
    is(before(tokens, at, 1), "pub")
        || is(before(tokens, at, 2), "pub")
            && tokens::group(before(tokens, at, 1), Delimiter::Parenthesis).is_some()
}

/// Those of an item's `cfg`s that the judge decides, as text. There is none if the item is never built.
fn open_cfgs(attributes: &[Attribute], config: Config) -> Option<String> {
    let open = attributes.iter().filter(|attribute| config.truth_of(attribute) == Truth::Open);
    let texts = open.map(|attribute| format!("#[cfg({})]", config.settled(&attribute.arguments())));
    (!config.rules_out(attributes)).then(|| texts.collect())
}
