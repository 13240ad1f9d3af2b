//! Puts the files that a source names with `mod`, `include!` and its kin in their places.
//!
//! This makes bundles, which are then tried. What it cannot follow, it leaves for that trial to name.

use super::tokens::{self, before, group, inside, is, name, string};
use crate::languages::Source;
use crate::text::{MAX_BYTES, read_file};
use anyhow::{Context, Result, ensure};
use proc_macro2::{Delimiter, TokenTree};
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 5000;
const MAX_DEPTH: usize = 50;

#[derive(Default)]
pub struct Inlined {
    pub text: String,
    pub files: Vec<PathBuf>,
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

type Edits = Vec<(Range<usize>, String)>;

pub fn inline(source: &Source) -> Result<Inlined> {
    match &source.folder {
        Some(folder) => inline_text(&source.text, folder),
        None => Ok(Inlined { text: source.text.clone(), ..Inlined::default() }),
    }
}

/// For the root of a crate that lies in `folder`.
pub fn inline_text(text: &str, folder: &Path) -> Result<Inlined> {
    let mut inlined = Inlined::default();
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
            match (token, module) {
                (TokenTree::Group(body), Some(module)) => {
                    let folder = path_attribute(&tokens[..at]).flatten();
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
                    if let Some((path, modules)) = file_of(&module, &tokens[..at], folders) {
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
        let mut range = tokens[at].span().byte_range().start..arguments.span().byte_range().end;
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
        let last = before(tokens, at, 1);
        let starts_item =
            last.is_none_or(|last| matches!(last, TokenTree::Group(_))) || is(last, ";");
        if starts_item && is(tokens.get(at + 3), ";") {
            range.end = tokens[at + 3].span().byte_range().end;
            return Ok(Some((range, text + "\n")));
        }
        Ok(Some((range, format!("({text}\n)"))))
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

/// The file of `mod name;`, and the folder of its own modules. `head` ends with the name.
fn file_of(module: &str, head: &[TokenTree], folders: Folders) -> Option<(PathBuf, PathBuf)> {
    if let Some(path) = path_attribute(head) {
        let path = folders.paths.join(path?);
        return path.is_file().then(|| (path.clone(), path.with_file_name("")));
    }
    let folder = folders.modules.join(module);
    let paths = [folder.with_extension("rs"), folder.join("mod.rs")];
    Some((paths.into_iter().find(|path| path.is_file())?, folder))
}

/// The `#[path]` of the item that ends these tokens. One under `cfg_attr` is there, but unknown.
fn path_attribute(tokens: &[TokenTree]) -> Option<Option<String>> {
    let ends_item =
        |token: &&TokenTree| is(Some(token), ";") || group(Some(token), Delimiter::Brace).is_some();
    let own = tokens.iter().rev().take_while(|token| !ends_item(token));
    own.filter_map(|token| group(Some(token), Delimiter::Bracket)).map(inside).find_map(
        |attribute| {
            if is(attribute.first(), "path") {
                return Some(string(attribute.get(2)));
            }
            let settings = group(attribute.get(1), Delimiter::Parenthesis)
                .filter(|_| is(attribute.first(), "cfg_attr"))?;
            inside(settings).iter().any(|token| is(Some(token), "path")).then_some(None)
        },
    )
}
