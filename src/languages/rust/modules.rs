//! Puts the files that a source names with `mod`, `include!` and its kin in their places.
//!
//! This makes bundles, which are then tried. What it cannot follow, it leaves for that trial to name.

use crate::languages::Source;
use crate::languages::lexer::{self, Token};
use crate::text::{MAX_BYTES, read_file};
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};

const MAX_FILES: usize = 1000;
const MAX_DEPTH: usize = 50;

#[derive(Default)]
pub struct Inlined {
    pub text: String,
    pub files: Vec<PathBuf>,
    depth: usize,
}

/// A file that is being put in.
struct File<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    folder: &'a Path,
}

pub fn inline(source: &Source) -> Result<Inlined> {
    let mut inlined = Inlined::default();
    match &source.folder {
        Some(folder) => inlined.add(&source.text, folder, folder)?,
        None => inlined.text.clone_from(&source.text),
    }
    Ok(inlined)
}

impl Inlined {
    /// `children` is the folder of the modules that the text declares.
    fn add(&mut self, text: &str, folder: &Path, children: &Path) -> Result<()> {
        let file = File { text, tokens: lexer::tokens(text), folder };
        let mut copied = 0;
        // The modules that are open within this file, each with its depth of braces.
        let mut open: Vec<(usize, &str)> = Vec::new();
        for (at, token) in file.tokens.iter().enumerate() {
            open.retain(|&(depth, _)| token.depth > depth || token.text != "}");
            match file.words(at) {
                ["mod", name, "{"] => open.push((token.depth, name)),
                ["mod", name, ";"] => {
                    let within: PathBuf = open.iter().map(|(_, name)| name).collect();
                    let Some((path, children)) =
                        file.module(at, name, &children.join(within), open.len())
                    else {
                        continue;
                    };
                    let semicolon = file.tokens[at + 2].at;
                    self.text.extend([&text[copied..semicolon], " {\n"]);
                    self.add_file(path, &children)?;
                    self.text += "\n}";
                    copied = semicolon + 1;
                }
                [name @ ("include" | "include_str" | "include_bytes"), "!", "("] => {
                    let Some((path, span)) = file.included(at) else { continue };
                    self.text += &text[copied..span.start];
                    copied = span.end;
                    if name != "include" {
                        self.add_literal(path, name)?;
                    } else if file.is_an_item(at) {
                        self.add_file(path.clone(), &path.with_file_name(""))?;
                        self.text += "\n";
                        copied = file.tokens[at + 4].at + 1;
                    } else {
                        self.text += "(";
                        self.add_file(path, folder)?;
                        self.text += "\n)";
                    }
                }
                _ => (),
            }
        }
        self.text += &text[copied..];
        Ok(())
    }

    fn add_file(&mut self, path: PathBuf, children: &Path) -> Result<()> {
        let text = read_file(&path)?;
        self.count(&path)?;
        self.depth += 1;
        self.add(&text, &path.with_file_name(""), children)?;
        self.depth -= 1;
        Ok(())
    }

    fn add_literal(&mut self, path: PathBuf, name: &str) -> Result<()> {
        self.count(&path)?;
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        self.text += &match name {
            "include_str" => format!("{:?}", String::from_utf8_lossy(&bytes)),
            _ => format!("b\"{}\"", bytes.escape_ascii()),
        };
        Ok(())
    }

    fn count(&mut self, path: &Path) -> Result<()> {
        let bytes = self.text.len() as u64 + path.metadata().map_or(0, |file| file.len());
        ensure!(
            self.files.len() < MAX_FILES && self.depth < MAX_DEPTH && bytes <= MAX_BYTES,
            "a bundle cannot hold {}: it includes itself, or there is too much",
            path.display()
        );
        self.files.push(path.into());
        Ok(())
    }
}

impl<'a> File<'a> {
    fn words<const N: usize>(&self, at: usize) -> [&'a str; N] {
        std::array::from_fn(|offset| self.tokens.get(at + offset).map_or("", |token| token.text))
    }

    /// The plain string that stands after a token.
    fn string_after(&self, at: usize) -> Option<&'a str> {
        let between = &self.text[self.tokens[at].at + 1..self.tokens.get(at + 1)?.at];
        between.trim().trim_start_matches('r').strip_prefix('"')?.strip_suffix('"')
    }

    /// The file of `mod name;`, and the folder of its own modules. `depth` counts those around it.
    fn module(
        &self,
        at: usize,
        name: &str,
        children: &Path,
        depth: usize,
    ) -> Option<(PathBuf, PathBuf)> {
        let mut attributes = (0..at).rev().take_while(|&at| !";{}".contains(self.tokens[at].text));
        if let Some(hash) = attributes.find(|&at| self.words(at) == ["#", "[", "path", "="]) {
            let base = if depth == 0 { self.folder } else { children };
            let path = base.join(self.string_after(hash + 3)?);
            return path.is_file().then(|| (path.clone(), path.with_file_name("")));
        }
        let folder = children.join(name);
        let paths = [folder.with_extension("rs"), folder.join("mod.rs")];
        Some((paths.into_iter().find(|path| path.is_file())?, folder))
    }

    /// The file of a call such as `include!("a.rs")`, and where the call stands.
    fn included(&self, at: usize) -> Option<(PathBuf, Range<usize>)> {
        let path = self.folder.join(self.string_after(at + 2)?);
        let close = self.tokens.get(at + 3).filter(|token| token.text == ")")?;
        path.is_file().then_some((path, self.tokens[at].at..close.at + 1))
    }

    fn is_an_item(&self, at: usize) -> bool {
        let starts_one = at == 0 || ";{}]".contains(self.tokens[at - 1].text);
        starts_one && self.words(at + 4) == [";"]
    }
}
