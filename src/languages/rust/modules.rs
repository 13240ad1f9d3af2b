//! Puts the files that a source names with `mod`, `include!` and its kin in their places.
//!
//! This makes bundles, which are then tried. What it cannot follow, it leaves for that trial to name.

use super::cfg::{self, Config, Truth};
use super::tokens::{self, Attribute, Edits, before, inside, is, is_colons, name, string};
use crate::languages::source::Source;
use crate::support::text::{MAX_BYTES, read_file};
use anyhow::{Context, Result, ensure};
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 5000;
const MAX_DEPTH: usize = 50;

#[derive(Default)]
pub struct Inlined {
    pub text: String,
    pub files: Vec<PathBuf>,
    /// What a `cfg` rules out stays as it is written. With no features given, none does.
    features: Option<Vec<String>>,
    bytes: u64,
    depth: usize,
}

/// Where the files that some tokens name are looked for.
#[derive(Clone, Copy)]
struct Folders<'a> {
    /// That of their own file, for `include!`.
    own: &'a Path,
    /// For `mod name;`.
    modules: &'a Path,
    /// For `#[path]`.
    paths: &'a Path,
}

pub fn inline(source: &Source) -> Result<Inlined> {
    match &source.folder {
        Some(folder) => inline_text(&source.text, folder, None),
        None => Ok(Inlined { text: source.text.clone(), ..Inlined::default() }),
    }
}

/// For the root of a crate that lies in `folder`.
pub fn inline_text(text: &str, folder: &Path, features: Option<&[String]>) -> Result<Inlined> {
    let mut inlined = Inlined { features: features.map(Vec::from), ..Inlined::default() };
    inlined.text = inlined.expand(text, folder, folder)?;
    Ok(inlined)
}

impl Inlined {
    fn expand(&mut self, text: &str, own: &Path, modules: &Path) -> Result<String> {
        let mut edits = Edits::new();
        let tokens = tokens::lex(text).unwrap_or_default();
        self.add_edits(&tokens, Folders { own, modules, paths: own }, &mut edits)?;
        Ok(tokens::edited(text, edits))
    }

    fn expand_file(&mut self, path: &Path, modules: &Path) -> Result<String> {
        self.count(path)?;
        self.depth += 1;
        let text = self.expand(&read_file(path)?, &path.with_file_name(""), modules)?;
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
            let module = name(before(tokens, at, 1)).filter(|_| is(before(tokens, at, 2), "mod"));
            let attributes =
                module.as_ref().map_or(Vec::new(), |_| Attribute::all_before(tokens, at - 2));
            match (token, module) {
                _ if self.rules_out(&attributes) => (),
                (TokenTree::Group(body), Some(module)) => {
                    let folder = self.path_attribute(&attributes).flatten();
                    let modules = folder
                        .map_or(folders.modules.join(module), |path| folders.paths.join(path));
                    self.add_edits(
                        &inside(body),
                        Folders { modules: &modules, paths: &modules, ..folders },
                        edits,
                    )?;
                }
                (TokenTree::Group(other), None) => {
                    self.add_edits(&inside(other), folders, edits)?
                }
                (_, Some(module)) if is(Some(token), ";") => {
                    if let Some((path, modules)) =
                        file_of(&module, self.path_attribute(&attributes), folders)
                    {
                        let body = self.expand_file(&path, &modules)?;
                        edits.push((token.span().byte_range(), format!(" {{\n{body}\n}}")));
                    }
                }
                _ => edits.extend(self.included(tokens, at, folders)?),
            }
        }
        Ok(())
    }

    /// What takes the place of a call such as `include!("a.rs")`, if one starts at that token.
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
        // It may be spelt `std::include!` or `::core::include!`.
        let mut first = at;
        if tokens::follows_colons(tokens, at) {
            first = at.saturating_sub(3);
            first -= if first >= 2 && is_colons(tokens, first - 2) { 2 } else { 0 };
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

    /// The item's `#[path]`. One under a `cfg_attr` that the judge decides is there, but unknown.
    fn path_attribute(&self, attributes: &[Attribute]) -> Option<Option<String>> {
        let config =
            Config { features: self.features.as_deref().unwrap_or_default(), settings: &[] };
        attributes.iter().rev().find_map(|attribute| {
            if attribute.is("path") {
                return Some(string(attribute.within.get(2)));
            }
            let arguments = attribute.arguments();
            let mut parts = cfg::parts(&arguments);
            let truth = config.truth(parts.next().filter(|_| attribute.is("cfg_attr"))?);
            let path =
                parts.find(|part| is(part.first(), "path")).filter(|_| truth != Truth::No)?;
            Some(string(path.get(2)).filter(|_| truth == Truth::Yes))
        })
    }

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

/// The file of `mod name;`, and the folder of its own modules.
fn file_of(
    module: &str,
    path: Option<Option<String>>,
    folders: Folders,
) -> Option<(PathBuf, PathBuf)> {
    if let Some(path) = path {
        let path = folders.paths.join(path?);
        return path.is_file().then(|| (path.clone(), path.with_file_name("")));
    }
    let folder = folders.modules.join(module);
    let paths = [folder.with_extension("rs"), folder.join("mod.rs")];
    Some((paths.into_iter().find(|path| path.is_file())?, folder))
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
