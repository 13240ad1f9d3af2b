//! Makes each crate a module, by edits that leave every name meaning what it meant.
//!
//! A crate's `crate::` paths get the path of its module. Its features are settled. In place of the
//! extern prelude, each of its modules imports all of a module `for_NAME`, which is here called its
//! prelude, and which has the crate's dependencies.
//!
//! No macro is renamed. A `macro_rules!` keeps its textual scope where it stands, and a `use` gives
//! an exported one its path.

use super::crates::{Crate, CrateGraph, SOLUTION};
use crate::languages::rust::cfg::{self, Config, Truth};
use crate::languages::rust::paths::{own_leaves, use_tree};
use crate::languages::rust::tokens::{
    self, Attribute, Edits, before, inside, is, macro_name, name, range,
};
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The module that holds the crates.
pub const MODULE: &str = "tcrun";

/// The path by which an exported macro can be imported.
#[derive(Clone)]
pub struct MacroPath {
    name: String,
    cfgs: String,
    /// The module that has the macro.
    path: String,
}

/// The state that all the crates of one bundle share.
pub struct Flattening<'a> {
    pub crates: &'a CrateGraph,
    /// The exported macros of each crate that is put in. A crate is flattened after those that it
    /// uses.
    pub exports: BTreeMap<usize, Vec<MacroPath>>,
    /// The exported macros that the solution can come to call.
    pub called: BTreeSet<String>,
    /// The linked crates whose macros some crate wants in every module.
    pub macro_uses: BTreeSet<usize>,
    /// For each crate, the crates that its root re-exports from, at any depth, and that are not put
    /// in.
    pub reexported: BTreeMap<usize, BTreeSet<usize>>,
    /// The crates that may have macros for a `#[macro_use]`, which only their text can tell.
    pub wanted_for_macros: BTreeSet<usize>,
    /// All the exported macros. A `crate` or a feature in one means that of its caller.
    pub exported_macros: Vec<ExportedMacro>,
    /// The text of the crates' preludes.
    pub preludes: String,
}

/// What in an exported macro depends on the crate that calls it.
pub struct ExportedMacro {
    pub name: String,
    pub says_crate: bool,
    pub features: Vec<String>,
    /// The crate for which the macro's text was edited.
    pub caller: usize,
}

/// Where some tokens stand, as far as that matters for their edits.
#[derive(Clone, Copy, Default)]
struct Context {
    is_in_macro: bool,
    /// Whether `crate` and the features are the solution's, as in a macro that the solution calls.
    means_solution: bool,
    has_local_inner_macros: bool,
}

/// Collects the edits for one crate.
struct Editor<'a, 'b> {
    shared: &'a mut Flattening<'b>,
    index: usize,
    own: &'b Crate,
    edits: Edits,
    /// The path of each crate that it names, if that is not just its name.
    externs: BTreeMap<String, String>,
    /// The macros of `#[macro_use] extern crate`.
    imported: Vec<MacroPath>,
    /// The `macro_rules!` that are in textual scope.
    textual: BTreeSet<String>,
    has_prelude: bool,
}

impl Flattening<'_> {
    /// Returns a crate's text as the body of its module. The solution's text keeps its line
    /// numbers.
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
            has_prelude: false,
        };
        editor.add_prelude(file);
        let mut exports = editor.module(
            file,
            text.len(),
            Context { means_solution: index == SOLUTION, ..Context::default() },
        );
        let mut text = tokens::edited(text, editor.edits);
        for MacroPath { name, cfgs, path } in &exports {
            text += &format!("\n{cfgs}pub(crate) use self::{path}::{name};");
        }
        self.add_reexported_macros(index, file, &mut exports);
        self.exports.insert(index, exports);
        text
    }

    /// Adds the macros that a crate's root re-exports from other crates, since `#[macro_use]` takes
    /// those too.
    fn add_reexported_macros(
        &mut self,
        index: usize,
        file: &[TokenTree],
        exports: &mut Vec<MacroPath>,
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
                    exports.push(MacroPath { name: name.clone(), cfgs, path: String::new() });
                }
            }
        }
        self.reexported.insert(index, unread);
    }

    /// Returns the path of a crate in the bundle, unless the name that its user has for it still
    /// serves.
    fn path_of(&self, index: usize, named: &str) -> Option<String> {
        let name = &self.crates.all[index].name;
        if self.exports.contains_key(&index) {
            Some(format!("crate::{MODULE}::{name}"))
        } else if name != named {
            Some(format!("::{name}"))
        } else {
            None
        }
    }
}

impl Editor<'_, '_> {
    fn own_path(&self) -> String {
        format!("crate::{MODULE}::{}", self.own.name)
    }

    /// Writes the crate's prelude. An `extern crate` at the root adds to what every module sees.
    fn add_prelude(&mut self, file: &[TokenTree]) {
        let mut prelude = String::new();
        for (name, path) in &self.externs {
            prelude += &format!("pub(crate) use {path} as {name};");
        }
        for at in (0..file.len()).filter(|&at| is_extern_crate(file, at)) {
            let attributes = Attribute::all_before(file, at);
            let Some(cfgs) = open_cfgs(&attributes, self.own.config()) else { continue };
            let named = name(file.get(at + 2)).unwrap_or_default();
            let alias =
                name(file.get(at + 4)).filter(|alias| is(file.get(at + 3), "as") && alias != "_");
            match (self.path_of_extern(&named), alias) {
                (Some(path), Some(alias)) => {
                    prelude += &format!("{cfgs}pub(crate) use {path} as {alias};");
                    self.externs.insert(alias, path);
                }
                (None, alias)
                    if self.index != SOLUTION && (named == "alloc" || alias.is_some()) =>
                {
                    prelude += &format!(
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
        // Edition 2021 added these traits to the standard prelude.
        if self.own.edition[..] >= *"2021" && self.shared.crates.all[SOLUTION].edition[..] < *"2021"
        {
            prelude += "pub(crate) use ::std::{convert::{TryFrom, TryInto}, iter::FromIterator};";
        }
        self.has_prelude = !prelude.is_empty();
        self.shared.preludes += &format!("pub mod for_{} {{ {prelude} }}", self.own.name);
    }

    /// Returns the path that `extern crate NAME` stands for, if it has to be replaced.
    fn path_of_extern(&self, named: &str) -> Option<String> {
        if named == "self" && self.index != SOLUTION {
            return Some(self.own_path());
        }
        self.externs.get(named).cloned()
    }

    /// Follows a `#[macro_use] extern crate`. If no names are `listed`, all the macros are
    /// imported.
    fn import_macros(&mut self, used: usize, listed: &BTreeSet<String>, cfgs: &str) {
        let Some(exports) = self.shared.exports.get(&used) else {
            if self.index != SOLUTION {
                self.shared.macro_uses.insert(used);
            }
            return;
        };
        self.shared.wanted_for_macros.extend(&self.shared.reexported[&used]);
        let path = format!("crate::{MODULE}::{}", self.shared.crates.all[used].name);
        for MacroPath { name, cfgs: own, .. } in exports {
            let may_be_called = self.index != SOLUTION || self.shared.called.contains(name);
            if may_be_called && (listed.is_empty() || listed.contains(name)) {
                // Of two macros of one name, the later one counts.
                let cfgs = format!("{cfgs}{own}");
                self.imported.retain(|earlier| earlier.name != *name || earlier.cfgs != cfgs);
                self.imported.push(MacroPath { name: name.clone(), cfgs, path: path.clone() });
            }
        }
    }

    /// Edits a module, and adds its imports at the offset `end`. Returns the macros that it
    /// exports.
    fn module(&mut self, tokens: &[TokenTree], end: usize, context: Context) -> Vec<MacroPath> {
        let exports = self.walk(tokens, context);
        let mut imports = Vec::new();
        if self.has_prelude {
            imports.push(format!("use crate::{MODULE}::for_{}::*;", self.own.name));
        }
        let defines = |wanted: &str| {
            (0..tokens.len()).any(|at| macro_name(tokens, at).is_some_and(|name| name == wanted))
        };
        let leaves = own_leaves(tokens);
        // Rust refuses an import that an outer `macro_rules!` hides.
        let is_hidden = |name: &str| {
            leaves.iter().any(|leaf| leaf.name == name)
                || self.textual.contains(name) && !defines(name)
        };
        for MacroPath { name, cfgs, path } in
            self.imported.iter().filter(|export| !is_hidden(&export.name))
        {
            imports.push(format!("{cfgs}use {path}::{name};"));
        }
        for import in imports {
            self.edits.push((end..end, format!("#[allow(unused_imports)] {import} ")));
        }
        exports
    }

    /// Edits some tokens at any depth. Returns the macros that they export.
    fn walk(&mut self, tokens: &[TokenTree], context: Context) -> Vec<MacroPath> {
        let mut exports = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(body) if at >= 3 && macro_name(tokens, at - 3).is_some() => {
                    exports.extend(self.macro_rules(tokens, at - 3, body, context));
                }
                TokenTree::Group(body) if is(before(tokens, at, 2), "mod") => {
                    exports.extend(self.inner_module(tokens, at - 2, body, context))
                }
                TokenTree::Group(group) => exports.extend(self.group(tokens, at, group, context)),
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
                    self.word(tokens, at, &word.to_string(), context)
                }
                _ => (),
            }
        }
        exports
    }

    /// Edits a group that is neither a module nor a macro's definition.
    fn group(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        group: &Group,
        context: Context,
    ) -> Vec<MacroPath> {
        let within = inside(group);
        let head = before(tokens, at, if is(before(tokens, at, 1), "!") { 2 } else { 1 });
        let is_condition =
            is(head, "cfg") || is(head, "cfg_attr") || cfg::feature(&within).is_some();
        // `pub(crate)` would now open an item to the whole bundle.
        if !context.means_solution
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
            && !context.means_solution
        {
            self.edits.push((range(predicate), self.own.config().settled(predicate)));
            return self.walk(&within[predicate.len()..], context);
        }
        let outside = self.textual.clone();
        let exports = self.walk(&within, context);
        self.textual = outside;
        exports
    }

    /// Edits the module whose `mod` is at that token, and passes its exported macros on to its
    /// parent.
    fn inner_module(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        body: &Group,
        context: Context,
    ) -> Vec<MacroPath> {
        let attributes = Attribute::all_before(tokens, at);
        let cfgs = open_cfgs(&attributes, self.own.config());
        if cfgs.is_none() && self.index == SOLUTION {
            return Vec::new();
        }
        let outside = self.textual.clone();
        let mut exports = self.module(&inside(body), body.span_close().byte_range().start, context);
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

    /// Edits the definition of a macro. An exported one loses its attribute, and gets a path
    /// instead.
    fn macro_rules(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        body: &Group,
        context: Context,
    ) -> Option<MacroPath> {
        let name = macro_name(tokens, at).unwrap_or_default();
        let attributes = Attribute::all_before(tokens, at);
        let cfgs = open_cfgs(&attributes, self.own.config());
        if cfgs.is_some() {
            self.textual.insert(name.clone());
        }
        let export = attributes.iter().find(|attribute| attribute.is("macro_export"));
        let keeps_its_attribute = self.index == SOLUTION || context.is_in_macro;
        let (Some(export), false) = (export, keeps_its_attribute) else {
            self.walk(&inside(body), Context { is_in_macro: true, ..context });
            return None;
        };
        let within = inside(body);
        let means_solution = self.shared.called.contains(&name);
        let has_local_inner_macros = is(export.arguments().first(), "local_inner_macros");
        self.walk(&within, Context { is_in_macro: true, means_solution, has_local_inner_macros });
        let mut says_crate = false;
        tokens::walk(&within, &mut |beside, at| {
            says_crate |= is(beside.get(at), "crate")
                && tokens::is_colons(beside, at + 1)
                && !is(before(beside, at, 1), "$");
        });
        let caller = if means_solution { SOLUTION } else { self.index };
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
        Some(MacroPath { name: tokens[at + 2].to_string(), cfgs, path })
    }

    /// Turns an `extern crate` of a crate that is put in into a `use`.
    fn extern_crate(&mut self, tokens: &[TokenTree], at: usize) {
        let attributes = Attribute::all_before(tokens, at);
        let named = name(tokens.get(at + 2)).unwrap_or_default();
        let is_built = !self.own.config().rules_out(&attributes);
        let path = if is_built { self.path_of_extern(&named) } else { None };
        if let Some(path) = &path {
            let alias =
                if is(tokens.get(at + 3), "as") { String::new() } else { format!(" as {named}") };
            self.edits.push((range(&tokens[at..at + 3]), format!("use {path}{alias}")));
        }
        let macro_use = attributes.iter().find(|attribute| attribute.is("macro_use"));
        // Only the root may have `#[macro_use] extern crate`, and a library is no longer the root.
        if let Some(macro_use) = macro_use
            && (path.is_some() || self.index != SOLUTION)
        {
            self.edits.push((macro_use.range.clone(), "#[allow(unused_imports)]".into()));
        }
    }

    /// Edits a `pub use`. A module sees a crate through a private glob, so `pub use d;` has to name
    /// it by a public path.
    fn reexport(&mut self, tokens: &[TokenTree], at: usize) {
        for word in whole_imports(use_tree(tokens, at).unwrap_or_default()) {
            let name = word.to_string();
            if self.externs.contains_key(&name) && !declares(tokens, &name) {
                let path = format!("crate::{MODULE}::for_{}::{name}", self.own.name);
                self.edits.push((word.span().byte_range(), format!(" {path}")));
            }
        }
    }

    /// Edits the start of an absolute path. The tokens from `start` to `word` name a crate, or in
    /// edition 2015 an item of this crate's root.
    fn absolute_path(&mut self, tokens: &[TokenTree], start: usize, word: usize) {
        let Some(word_text) = name(tokens.get(word)) else { return };
        let is_own = self.own.edition == "2015"
            && self.index != SOLUTION
            && !["std", "core"].contains(&&word_text[..]);
        let path = match self.externs.get(&word_text) {
            // `use ::name;` has to import the name that this crate has for its dependency.
            Some(path)
                if !path.ends_with(&format!("::{word_text}"))
                    && self.own.dependencies.contains_key(&word_text) =>
            {
                format!("crate::{MODULE}::for_{}::{word_text}", self.own.name)
            }
            Some(path) => path.clone(),
            None if is_own => format!("{}::{word_text}", self.own_path()),
            None => return,
        };
        self.edits.push((range(&tokens[start..=word]), format!(" {path}")));
    }

    /// Edits one word of a library.
    fn word(&mut self, tokens: &[TokenTree], at: usize, word: &str, context: Context) {
        let follows = |text| is(before(tokens, at, 1), text);
        let here = range(&tokens[at..=at]);
        let is_called =
            is(tokens.get(at + 1), "!") && matches!(tokens.get(at + 2), Some(TokenTree::Group(_)));
        let is_keyword = ["if", "in", "match", "return", "while", "break", "else"].contains(&word);
        match word {
            "crate" if follows("$") => {
                self.edits.push((range(&tokens[at - 1..=at]), format!(" {}", self.own_path())))
            }
            "crate" if !follows("extern") && !context.means_solution => {
                self.edits.push((here, self.own_path()))
            }
            _ if follows("$") || follows("'") => (),
            // A macro that is no longer exported can be passed on only within the bundle.
            "pub" if is(tokens.get(at + 1), "use") => self.edits.push((here, "pub(crate)".into())),
            // Edition 2024 has made this word a keyword.
            "gen" if tokens[at].to_string() == word => self.edits.push((here, "r#gen".into())),
            "crate" | "self" | "super" => (),
            _ if follows("use") && self.own.edition == "2015" => self.absolute_path(tokens, at, at),
            _ if context.has_local_inner_macros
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

/// Finds the first word of each path in a `use` tree that imports that very word, as the `a` and
/// the `b` of `{a as x, b::{self, *}, c::f}` do.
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

/// Returns the text of those `cfg`s of an item that the judge decides, or `None` if the item is
/// never built.
fn open_cfgs(attributes: &[Attribute], config: Config) -> Option<String> {
    let open = attributes.iter().filter(|attribute| config.truth_of(attribute) == Truth::Open);
    let texts = open.map(|attribute| format!("#[cfg({})]", config.settled(&attribute.arguments())));
    if config.rules_out(attributes) { None } else { Some(texts.collect()) }
}
