//! Puts the files that a source names with `mod`, `include!` and its kin in their places.
//!
//! The result goes into a bundle, which is then compiled. So what cannot be followed is left as it
//! is, for the compiler to name.

use super::cfg::{self, Config, Truth};
use super::tokens::{self, Attribute, Edits, before, inside, is, name, string};
use crate::languages::source::{Source, read_code};
use crate::support::text::MAX_BYTES;
use anyhow::{Context, Result, ensure};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 5000;
const MAX_DEPTH: usize = 50;

/// A crate as one text, with the files that were put in.
#[derive(Default)]
pub struct InlinedCrate {
    pub text: String,
    pub files: Vec<PathBuf>,
    /// The features that are on. An item that a `cfg` rules out stays as it is written. If no
    /// features are given, nothing is ruled out.
    features: Option<Vec<String>>,
    bytes: u64,
    depth: usize,
}

/// Where the files that some tokens name are looked for.
#[derive(Clone, Copy)]
struct Folders<'a> {
    /// The folder of the tokens' own file, where `include!` looks.
    own: &'a Path,
    /// The folder where `mod name;` looks.
    modules: &'a Path,
    /// The folder where `#[path]` looks.
    paths: &'a Path,
}

/// What a module's attributes say about its place.
enum PathAttribute {
    Absent,
    Given(String),
    /// The judge decides the path, or a macro does.
    Unknown,
}

/// Puts in every file that a source names, whatever `cfg` it stands under.
pub fn inline(source: &Source) -> Result<InlinedCrate> {
    match &source.folder {
        Some(folder) => inline_text(&source.text, folder, None),
        None => Ok(InlinedCrate { text: source.text.clone(), ..InlinedCrate::default() }),
    }
}

/// Puts in the files that the root of a crate names. The root lies in `folder`.
pub fn inline_text(text: &str, folder: &Path, features: Option<&[String]>) -> Result<InlinedCrate> {
    let mut inlined = InlinedCrate { features: features.map(Vec::from), ..InlinedCrate::default() };
    inlined.text = inlined.expand(text, folder, folder)?;
    Ok(inlined)
}

impl InlinedCrate {
    fn expand(&mut self, text: &str, own: &Path, modules: &Path) -> Result<String> {
        let mut edits = Edits::new();
        let tokens = tokens::lex(text).unwrap_or_default();
        self.add_edits(&tokens, Folders { own, modules, paths: own }, &mut edits)?;
        Ok(tokens::edited(text, edits))
    }

    fn expand_file(&mut self, path: &Path, modules: &Path) -> Result<String> {
        self.count(path)?;
        self.depth += 1;
        let text = self.expand(&read_code(path)?, &path.with_file_name(""), modules)?;
        self.depth -= 1;
        Ok(text)
    }

    fn add_edits(
        &mut self,
        tokens: &[TokenTree],
        folders: Folders,
        edits: &mut Edits,
    ) -> Result<()> {
        for (at, token) in tokens.iter().enumerate() {
            let module =
                if is(before(tokens, at, 2), "mod") { name(before(tokens, at, 1)) } else { None };
            match (module, token) {
                (Some(module), _) => edits.extend(self.module(&module, tokens, at, folders)?),
                (None, TokenTree::Group(group)) => {
                    self.add_edits(&inside(group), folders, edits)?
                }
                (None, _) => edits.extend(self.included(tokens, at, folders)?),
            }
        }
        Ok(())
    }

    /// Returns the edits for a module, whose body or semicolon is at that token.
    fn module(
        &mut self,
        name: &str,
        tokens: &[TokenTree],
        at: usize,
        folders: Folders,
    ) -> Result<Edits> {
        let attributes = Attribute::all_before(tokens, at - 2);
        let mut edits = Edits::new();
        if self.rules_out(&attributes) {
            return Ok(edits);
        }
        let path = self.path_attribute(&attributes);
        if let TokenTree::Group(body) = &tokens[at] {
            let modules = match path {
                PathAttribute::Given(path) => folders.paths.join(path),
                _ => folders.modules.join(name),
            };
            self.add_edits(
                &inside(body),
                Folders { modules: &modules, paths: &modules, ..folders },
                &mut edits,
            )?;
        } else if is(tokens.get(at), ";")
            && let Some((file, modules)) = file_of(name, path, folders)
        {
            let body = self.expand_file(&file, &modules)?;
            edits.push((tokens[at].span().byte_range(), format!(" {{\n{body}\n}}")));
        }
        Ok(edits)
    }

    /// Returns the edit for a call such as `include!("a.rs")`, if one starts at that token.
    fn included(
        &mut self,
        tokens: &[TokenTree],
        at: usize,
        folders: Folders,
    ) -> Result<Option<(Range<usize>, String)>> {
        let kinds = ["include", "include_str", "include_bytes"];
        let kind =
            kinds.into_iter().find(|kind| is(tokens.get(at), kind) && is(tokens.get(at + 1), "!"));
        let (Some(kind), Some(TokenTree::Group(arguments))) = (kind, tokens.get(at + 2)) else {
            return Ok(None);
        };
        let path = string(inside(arguments).first()).map(|path| folders.own.join(path));
        let Some(path) = path.filter(|path| path.is_file()) else { return Ok(None) };
        // The macro may be spelt `std::include!` or `::core::include!`.
        let mut first = at;
        if tokens::follows_colons(tokens, at) {
            first = at.saturating_sub(3);
            if tokens::follows_colons(tokens, first) {
                first -= 2;
            }
        }
        let attributes = Attribute::all_before(tokens, first);
        if self.rules_out(&attributes) {
            return Ok(None);
        }
        let range = tokens::range(&tokens[first..at + 3]);
        if kind != "include" {
            self.count(&path)?;
            let bytes =
                std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let literal = match kind {
                "include_str" => format!("{:?}", String::from_utf8_lossy(&bytes)),
                _ => format!("b\"{}\"", bytes.escape_ascii()),
            };
            return Ok(Some((range, literal)));
        }
        let text = self.expand_file(&path, &path.with_file_name(""))?;
        // The attributes of the call hold for each item of the file.
        let first = first - 2 * attributes.len();
        let each: String =
            tokens[first..first + 2 * attributes.len()].iter().map(TokenTree::to_string).collect();
        if is(tokens.get(at + 3), ";")
            && let Some(items) = with_attributes_on_each_item(&text, &each)
        {
            return Ok(Some((tokens::range(&tokens[first..at + 4]), items + "\n")));
        }
        Ok(Some((range, format!("({text}\n)"))))
    }

    fn rules_out(&self, attributes: &[Attribute]) -> bool {
        self.features
            .as_ref()
            .is_some_and(|features| Config { features, settings: &[] }.rules_out(attributes))
    }

    /// Reads a module's `#[path]`, which may stand in a `cfg_attr`.
    fn path_attribute(&self, attributes: &[Attribute]) -> PathAttribute {
        let config =
            Config { features: self.features.as_deref().unwrap_or_default(), settings: &[] };
        let value_of = |setting: &[TokenTree]| match string(setting.get(2)) {
            Some(path) => PathAttribute::Given(path),
            None => PathAttribute::Unknown,
        };
        for attribute in attributes.iter().rev() {
            if attribute.is("path") {
                return value_of(&attribute.within);
            }
            let arguments = attribute.arguments();
            let mut parts = cfg::parts(&arguments);
            if attribute.is("cfg_attr")
                && let Some(predicate) = parts.next()
                && let Some(setting) = parts.find(|part| is(part.first(), "path"))
            {
                match config.truth(predicate) {
                    Truth::Yes => return value_of(setting),
                    Truth::Open => return PathAttribute::Unknown,
                    Truth::No => (),
                }
            }
        }
        PathAttribute::Absent
    }

    /// Records a file, and refuses to go on if there are too many.
    fn count(&mut self, path: &Path) -> Result<()> {
        self.bytes += path.metadata().map_or(0, |file| file.len());
        ensure!(
            self.files.len() < MAX_FILES && self.depth < MAX_DEPTH && self.bytes <= MAX_BYTES,
            "a bundle cannot hold {}: it includes itself, or there is too much",
            path.display()
        );
        self.files.push(path.into());
        Ok(())
    }
}

/// Finds the file of `mod name;`, and the folder of its own modules.
fn file_of(module: &str, path: PathAttribute, folders: Folders) -> Option<(PathBuf, PathBuf)> {
    let (files, modules) = match path {
        PathAttribute::Unknown => return None,
        PathAttribute::Given(path) => {
            let file = folders.paths.join(path);
            (vec![file.clone()], file.with_file_name(""))
        }
        PathAttribute::Absent => {
            let folder = folders.modules.join(module);
            (vec![folder.with_extension("rs"), folder.join("mod.rs")], folder)
        }
    };
    Some((files.into_iter().find(|file| file.is_file())?, modules))
}

/// Puts `attributes` before each item of a text. Returns `None` if the text is not a list of items.
pub fn with_attributes_on_each_item(text: &str, attributes: &str) -> Option<String> {
    let edit = || {
        let file: syn::File = syn::parse2(tokens::lex(text)?.into_iter().collect()).ok()?;
        let mut edits = Edits::new();
        for item in &file.items {
            let start = item.to_token_stream().into_iter().next()?.span().byte_range().start;
            edits.push((start..start, attributes.into()));
        }
        Some(tokens::edited(text, edits))
    };
    tokens::on_a_large_stack(edit).ok()?
}
