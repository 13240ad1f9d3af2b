//! Reads a YAML file into a tree. Every node knows its line, so that an error can point to it.
//!
//! A tiny file can expand without end through aliases, so the size of the tree is limited.

use crate::support::text::{MAX_BYTES, clip, grouped, read_file};
use anyhow::{Result, anyhow, bail, ensure};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::rc::Rc;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const MAX_DEPTH: usize = 64;
/// The parser holds every token of a bracketed list in memory before it yields the first, so the
/// number of commas and brackets is limited.
const MAX_MARKS: usize = 1_000_000;
/// Each node counts as this many bytes toward the size limit, besides its text.
const NODE_BYTES: u64 = 64;

#[derive(Clone)]
pub struct YamlNode {
    file: Rc<str>,
    line: usize,
    /// The size that the node would have if each alias in it were written out.
    bytes: u64,
    value: Rc<Content>,
}

enum Content {
    Null,
    Text(String),
    List(Vec<YamlNode>),
    /// The nodes alternate between a key and its value.
    Map(Vec<YamlNode>),
}

/// A list or a map whose end has not been read yet.
struct Open {
    line: usize,
    anchor: usize,
    items: Vec<YamlNode>,
}

/// Reads the first document of a file. An alias shares its node, but counts in full toward the limit.
pub fn read(path: &Path) -> Result<YamlNode> {
    let file: Rc<str> = path.display().to_string().into();
    let text = read_file(path)?;
    ensure!(
        text.matches([',', '[', '{']).count() <= MAX_MARKS,
        "{file}: it has more than {} commas and brackets; keep so large a case in a file of its own",
        grouped(MAX_MARKS as u64)
    );
    let mut parser = Parser::new_from_str(&text);
    let mut anchors: FxHashMap<usize, YamlNode> = FxHashMap::default();
    // The bottom of this stack collects the documents.
    let mut open = vec![Open { line: 1, anchor: 0, items: Vec::new() }];
    let mut total = 0;
    loop {
        let (event, mark) = parser
            .next_token()
            .map_err(|error| anyhow!("{file}: line {}: {}", error.marker().line(), error.info()))?;
        let line = mark.line();
        let node = |line, bytes, value| YamlNode {
            file: file.clone(),
            line,
            bytes: bytes + NODE_BYTES,
            value: Rc::new(value),
        };
        let (anchor, new) = match event {
            Event::StreamEnd => {
                let document = open.swap_remove(0).items.into_iter().next();
                return Ok(document.unwrap_or_else(|| node(1, 0, Content::Null)));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                ensure!(
                    open.len() < MAX_DEPTH,
                    "{file}: line {line}: it is nested more than {MAX_DEPTH} deep"
                );
                open.push(Open { line, anchor, items: Vec::new() });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { line, anchor, items }) = open.pop() else { continue };
                let bytes = items.iter().map(|item| item.bytes).sum();
                // The items are about to be counted again, as part of their parent.
                total -= bytes;
                let is_list = event == Event::SequenceEnd;
                let content = if is_list { Content::List(items) } else { Content::Map(items) };
                (anchor, node(line, bytes, content))
            }
            Event::Scalar(text, TScalarStyle::Plain, anchor, _)
                if ["", "~", "null"].contains(&&text[..]) =>
            {
                (anchor, node(line, 0, Content::Null))
            }
            Event::Scalar(text, _, anchor, _) => {
                (anchor, node(line, text.len() as u64, Content::Text(text)))
            }
            Event::Alias(anchor) => match anchors.get(&anchor) {
                Some(named) => (0, named.clone()),
                None => bail!("{file}: line {line}: an alias lies within what it names"),
            },
            _ => continue,
        };
        total += new.bytes;
        ensure!(
            total <= 2 * MAX_BYTES,
            "{file}: line {line}: it expands past the limit of {} MiB",
            MAX_BYTES >> 20
        );
        // The parser numbers anchors from 1, and gives 0 to a node without one.
        if anchor > 0 {
            anchors.insert(anchor, new.clone());
        }
        if let Some(parent) = open.last_mut() {
            parent.items.push(new);
        }
    }
}

impl YamlNode {
    /// Returns the node's file and line, for a message.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.file, self.line)
    }

    /// Makes the error for a node that is not `what` it should be.
    pub fn expected(&self, what: &str) -> anyhow::Error {
        match self.as_text() {
            Some(text) => anyhow!("{}: expected {what}, found `{}`", self.place(), clip(text, 40)),
            None => anyhow!("{}: expected {what}", self.place()),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = &*self.value { Some(text) } else { None }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("a text"))
    }

    /// Reads a finite number that is 0 or more.
    pub fn number(&self) -> Result<f64> {
        match self.as_text().map(|text| text.trim().parse::<f64>()) {
            Some(Ok(number)) if number.is_finite() && number >= 0.0 => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    pub fn list(&self) -> Result<&[YamlNode]> {
        if let Content::List(items) = &*self.value {
            Ok(items)
        } else {
            Err(self.expected("a list"))
        }
    }

    /// Returns the value of a key, or `None` if it is missing or null.
    pub fn get(&self, key: &str) -> Result<Option<&YamlNode>> {
        let pairs = match &*self.value {
            Content::Map(items) => items.chunks_exact(2),
            Content::Null => return Ok(None),
            _ => return Err(self.expected(&format!("keys such as `{key}:`"))),
        };
        let mut named = pairs.filter(|pair| pair[0].as_text() == Some(key));
        let first = named.next().map(|pair| &pair[1]);
        if let Some(second) = named.next() {
            bail!("{}: `{key}` is given twice", second[0].place());
        }
        Ok(first.filter(|node| !matches!(*node.value, Content::Null)))
    }

    /// Returns the value of a key that has to be there.
    pub fn need(&self, key: &str) -> Result<&YamlNode> {
        self.get(key)?.ok_or_else(|| anyhow!("{}: `{key}:` is missing", self.place()))
    }

    /// Fails on any key but these, since a misspelt setting would change a verdict in silence.
    pub fn ensure_only(&self, keys: &[&str]) -> Result<()> {
        let Content::Map(items) = &*self.value else {
            return Err(self.expected(&format!("keys such as `{}:`", keys[0])));
        };
        for key in items.iter().step_by(2) {
            if !key.as_text().is_some_and(|key| keys.contains(&key)) {
                return Err(key.expected(&format!("one of {}", keys.join(", "))));
            }
        }
        Ok(())
    }
}
