//! A YAML file as a tree whose every node knows its line.

use crate::support::text::{MAX_BYTES, clip, grouped, read_file};
use anyhow::{Result, anyhow, bail, ensure};
use rustc_hash::FxHashMap;
use std::path::Path;
use std::rc::Rc;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::scanner::TScalarStyle;

const MAX_DEPTH: usize = 64;
/// The parser holds every token of a bracketed list before it yields one.
const MAX_MARKS: usize = 1_000_000;
/// What a node counts for toward the limit, besides its text.
const NODE_BYTES: u64 = 64;

#[derive(Clone)]
pub struct YamlNode {
    file: Rc<str>,
    line: usize,
    /// With each alias spelt out.
    bytes: u64,
    value: Rc<Content>,
}

enum Content {
    Null,
    Text(String),
    List(Vec<YamlNode>),
    /// Each key, and then its value.
    Map(Vec<YamlNode>),
}

/// A list or a map whose end has yet to come.
struct Open {
    line: usize,
    anchor: usize,
    items: Vec<YamlNode>,
}

/// An alias shares its node, and is counted in full: no file can expand past the limit.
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
                return Ok(open.swap_remove(0).items.into_iter().next().unwrap_or(node(
                    1,
                    0,
                    Content::Null,
                )));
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
                total -= bytes;
                (
                    anchor,
                    node(
                        line,
                        bytes,
                        if event == Event::SequenceEnd {
                            Content::List(items)
                        } else {
                            Content::Map(items)
                        },
                    ),
                )
            }
            Event::Scalar(text, TScalarStyle::Plain, anchor, _)
                if ["", "~", "null"].contains(&&text[..]) =>
            {
                (anchor, node(line, 0, Content::Null))
            }
            Event::Scalar(text, _, anchor, _) => {
                (anchor, node(line, text.len() as u64, Content::Text(text)))
            }
            Event::Alias(anchor) => (
                0,
                anchors.get(&anchor).cloned().ok_or_else(|| {
                    anyhow!("{file}: line {line}: an alias lies within what it names")
                })?,
            ),
            _ => continue,
        };
        total += new.bytes;
        ensure!(
            total <= 2 * MAX_BYTES,
            "{file}: line {line}: it expands past the limit of {} MiB",
            MAX_BYTES >> 20
        );
        anchors.extend((anchor > 0).then(|| (anchor, new.clone())));
        open.last_mut().into_iter().for_each(|parent| parent.items.push(new.clone()));
    }
}

impl YamlNode {
    /// Its file and its line.
    pub fn place(&self) -> String {
        format!("{}: line {}", self.file, self.line)
    }

    pub fn expected(&self, what: &str) -> anyhow::Error {
        let found =
            self.as_text().map_or(String::new(), |text| format!(", found `{}`", clip(text, 40)));
        anyhow!("{}: expected {what}{found}", self.place())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Content::Text(text) = &*self.value { Some(text) } else { None }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("a text"))
    }

    pub fn number(&self) -> Result<f64> {
        let number = self.as_text().and_then(|text| text.trim().parse().ok());
        number
            .filter(|number: &f64| number.is_finite() && *number >= 0.0)
            .ok_or_else(|| self.expected("a number"))
    }

    pub fn list(&self) -> Result<&[YamlNode]> {
        if let Content::List(items) = &*self.value {
            Ok(items)
        } else {
            Err(self.expected("a list"))
        }
    }

    /// The value of a key, unless it is missing or null.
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

    pub fn need(&self, key: &str) -> Result<&YamlNode> {
        self.get(key)?.ok_or_else(|| anyhow!("{}: `{key}:` is missing", self.place()))
    }

    /// Refuses any other key, since a setting that is misspelt would change a verdict in silence.
    pub fn ensure_only(&self, keys: &[&str]) -> Result<()> {
        let Content::Map(items) = &*self.value else {
            return Err(self.expected(&format!("keys such as `{}:`", keys[0])));
        };
        let other = items
            .iter()
            .step_by(2)
            .find(|key| key.as_text().is_none_or(|key| !keys.contains(&key)));
        other.map_or(Ok(()), |key| Err(key.expected(&format!("one of {}", keys.join(", ")))))
    }
}
