//! A Java solution as one file that runs as `Main`, with the user's other classes that it needs.

use super::call::call;
use super::compile::other_sources;
use super::purity::library_members;
use super::syntax::{main_class, package, public_type, top_level_types};
use crate::languages::build::{Build, Compiled, Draft, MissingTool};
use crate::languages::lexer::{self, Token};
use crate::languages::source::Source;
use crate::support::text::read_file;
use anyhow::{Result, bail};
use std::collections::BTreeSet;

/// The new name of a class of the user's that has the name of ours.
const OTHER_MAIN: &str = "TcrunUnusedMain";

/// The files of a solution, which a bundle puts in one package that has no name.
struct Merger {
    /// Each class as its package spells it, as `["lib", ".", "Calc"]`.
    classes: Vec<Vec<String>>,
    imports: Vec<String>,
    types: String,
}

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let others = match build.compile() {
        Err(error) if !error.is::<MissingTool>() => return Err(error),
        _ => other_sources(build)?,
    };
    let own = &build.source.text;
    let tokens = lexer::tokens(own);
    let main = main_class(&tokens).unwrap_or("Main");
    let is_main_already = main == "Main"
        && public_type(&tokens).is_none_or(|name| name == "Main")
        && package(&tokens).is_empty();
    if build.is_program() && is_main_already && others.is_empty() {
        return Ok(build.draft(in_ascii(own)));
    }
    let mut texts = vec![own.clone()];
    for file in &others {
        texts.push(read_file(file)?);
    }
    let keeps_main = build.is_program() && main == "Main";
    let Merger { imports, types, .. } = Merger::of(&texts, keeps_main)?;
    let imports = imports.join("\n");
    // `Main` comes first, for `java Main.java`.
    let text = if keeps_main {
        format!("{imports}\n{types}")
    } else if build.is_program() {
        let head = "public static void main(java.lang.String[] words) throws java.lang.Throwable";
        format!(
            "{imports}\n\npublic class Main {{\n    {head} {{\n        {main}.main(words);\n    }}\n}}\n{types}"
        )
    } else {
        let class =
            if build.signature.class == "Main" { OTHER_MAIN } else { &build.signature.class };
        let format = build.format_part(include_str!("Plain.java"), include_str!("TopCoder.java"));
        format!(
            "{imports}\n\n{}\n{types}\n{}\n{format}",
            build.fill(include_str!("Main.java"), &[]),
            call(build, class)
        )
    };
    let draft = build.draft(in_ascii(text.trim_start()));
    if !others.is_empty() {
        ensure_same_meaning(build, &draft)?;
    }
    Ok(draft)
}

impl Merger {
    /// With `keeps_main`, the first text's `Main` is the bundle's own.
    fn of(texts: &[String], keeps_main: bool) -> Result<Self> {
        let files: Vec<_> = texts.iter().map(|text| lexer::tokens(text)).collect();
        let mut merger = Merger { classes: Vec::new(), imports: Vec::new(), types: String::new() };
        let mut names = BTreeSet::new();
        for tokens in &files {
            let prefix: Vec<_> =
                package(tokens).iter().skip(1).map(|token| token.text.replace(';', ".")).collect();
            for name in top_level_types(tokens) {
                if !names.insert(name) {
                    bail!("a bundle cannot hold two classes that are named {name}; rename one");
                }
                merger.classes.push([&prefix[..], &[name.into()]].concat());
            }
        }
        for (text, tokens) in texts.iter().zip(&files) {
            merger.add(text, tokens, keeps_main)?;
        }
        Ok(merger)
    }

    fn add(&mut self, text: &str, tokens: &[Token], keeps_main: bool) -> Result<()> {
        let mut start = package(tokens).len();
        while tokens.get(start).is_some_and(|token| token.text == "import") {
            let length =
                tokens[start..].iter().position(|token| token.text == ";").unwrap_or(0) + 1;
            self.add_import(&tokens[start..start + length], text)?;
            start += length;
        }
        let mut is_dropped = vec![false; tokens.len()];
        for at in (start..tokens.len()).filter(|&at| at == 0 || tokens[at - 1].text != ".") {
            let length = self.class_at(&tokens[at..]).unwrap_or(1);
            is_dropped[at..at + length - 1].fill(true);
        }
        let is_of_main = |at: usize| top_level_types(&tokens[at..]).first() == Some(&"Main");
        let replaced = lexer::replaced(text, tokens, |at| match tokens[at] {
            _ if is_dropped[at] => Some(""),
            Token { text: "public", depth: 0, .. } if !(keeps_main && is_of_main(at)) => Some(""),
            Token { text: "Main", .. } if !keeps_main && at >= start => Some(OTHER_MAIN),
            _ => None,
        });
        // Nothing before the types has been replaced, so they start where they did.
        self.types +=
            &replaced[tokens[..start].last().map_or(0, |last| last.at + last.text.len())..];
        self.types += "\n";
        Ok(())
    }

    fn add_import(&mut self, import: &[Token], text: &str) -> Result<()> {
        let written = &text[import[0].at..import[import.len() - 1].at + 1];
        let is_static = import.get(1).is_some_and(|token| token.text == "static");
        let path = import.get(1 + usize::from(is_static)..import.len() - 1).unwrap_or_default();
        let is_of_own_package = |class: &Vec<String>| {
            path.len() == class.len() && starts_with(path, &class[..class.len() - 1])
        };
        match self.class_at(path) {
            Some(length) if length < path.len() => {
                bail!(
                    "a bundle has no package, so it cannot hold `{written}`; write the class's name before each such member"
                )
            }
            _ if self.classes.iter().any(is_of_own_package) => (),
            _ if self.imports.iter().any(|other| other == written) => (),
            _ => self.imports.push(written.into()),
        }
        Ok(())
    }

    /// How many of these tokens spell a class of the user's with its package, if they start with one.
    fn class_at(&self, tokens: &[Token]) -> Option<usize> {
        self.classes.iter().find(|class| starts_with(tokens, class)).map(Vec::len)
    }
}

fn starts_with(tokens: &[Token], words: &[String]) -> bool {
    tokens.len() >= words.len() && tokens.iter().zip(words).all(|(token, word)| token.text == word)
}

/// In one file, the imports and the classes of each part are seen by all, and may hide what a name meant.
fn ensure_same_meaning(home: &Build, draft: &Draft) -> Result<()> {
    let source = Source::made("bundle", "java", draft.source.text.clone());
    let mut merged = Build::new(
        source.into(),
        home.signature.clone(),
        crate::languages::build::Shape::Program,
        home.settings,
    )?;
    // Its trial says why it does not compile.
    if let Compiled::Failed(_) = merged.compile()? {
        return Ok(());
    }
    let merged = library_members(&merged.path("out"))?;
    for (class, members) in library_members(&home.path("out"))? {
        if let Some(member) =
            merged.get(&class).and_then(|others| members.symmetric_difference(others).next())
        {
            bail!(
                "in one file, {class} would mean another class than it does, as for {member}; write that class's full name"
            );
        }
    }
    Ok(())
}

/// A judge's compiler may not take the file for UTF-8.
fn in_ascii(source: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    source.encode_utf16().map(escape).collect()
}
