//! A saved page, TopCoder's own or Greed's, as the text of a statement.

use crate::support::text::{clip, grouped, is_among};
use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

pub const MAX_PAGE_BYTES: usize = 16 << 20;
const MAX_DEPTH: usize = 500;

/// Elements whose end tags cannot be left out, so that a whole page closes them all.
const CONTAINERS: &str = "table div ol ul pre";
const BLOCKS: &str = "table tr div ol ul li dl dt dd pre p hr h1 h2 h3 h4 h5 h6 blockquote section";
const UNSEEN: &str = "script style title noscript template";

pub struct Line {
    pub text: String,
    /// Its spaces count, so it must not be wrapped.
    pub is_preformatted: bool,
}

/// A problem about HTML quotes its tags, so only tags around a statement's own words count.
pub fn fits(file: &str) -> bool {
    let start = file.trim_start().chars().take(9).collect::<String>().to_ascii_lowercase();
    ["<html", "<!doctype", "<!--", "<?xml"].iter().any(|opening| start.starts_with(opening))
        || [">Definition<", ">Examples<", ">Class:<", ">Returns:"]
            .iter()
            .any(|words| file.contains(words))
}

#[derive(Default)]
struct Page {
    text: String,
    /// The open containers, the outermost first.
    open: Vec<String>,
    /// The element whose text is left out, and the one whose spaces count.
    hidden_by: Option<String>,
    literal_in: Option<String>,
    /// Where the open superscript starts in the text.
    power_at: Option<usize>,
    examples: usize,
    has_ended: bool,
    /// For a person, a picture is its address and an ordered list has its numbers.
    is_for_reading: bool,
    /// How many items each open list has had, if it is an ordered one.
    lists: Vec<Option<usize>>,
    /// Where each piece of text starts whose spaces count.
    literals: Vec<usize>,
}

/// The class, as TopCoder's own pages give it. This is many times faster than reading the page.
pub fn class(file: &str) -> Option<String> {
    let (_, rest) = file.split_once(">Class:</td>")?;
    let (_, cell) = rest.split_once('>')?;
    let (name, _) = cell.split_once("</td>")?;
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then(|| name.to_string())
}

pub fn to_lines(file: &str) -> Result<Vec<Line>> {
    let page = read(file, Page { is_for_reading: true, ..Page::default() })?;
    let mut start = 0;
    let line = |text: &str| {
        let next_literal = page.literals.get(page.literals.partition_point(|&at| at < start));
        start += text.len() + 1;
        Line { text: text.to_string(), is_preformatted: next_literal.is_some_and(|&at| at < start) }
    };
    Ok(page.text.split('\n').map(line).collect())
}

pub fn to_text(file: &str) -> Result<String> {
    Ok(read(file, Page::default())?.text)
}

fn read(file: &str, mut page: Page) -> Result<Page> {
    ensure!(file.len() <= MAX_PAGE_BYTES, "a page may be at most {} MiB", MAX_PAGE_BYTES >> 20);
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for Ok(token) in Tokenizer::new_with_emitter(file, emitter) {
        match token {
            Token::StartTag(tag) => page.start(&tag),
            Token::EndTag(tag) => page.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.write(&String::from_utf8_lossy(&text)),
            _ => (),
        }
        ensure!(
            page.open.len() <= MAX_DEPTH,
            "a page may nest at most {} deep",
            grouped(MAX_DEPTH as i64)
        );
    }
    if let Some(open) = page.open.last() {
        ensure!(page.has_ended, "the page is cut short: it ends inside a <{open}>; save it again");
    }
    ensure!(
        !(file.contains("<c>") && page.text.contains("\nDefinitions\n")),
        "gettc made this page from Markdown, which damages its examples; name the .md file beside it"
    );
    Ok(page)
}

impl Page {
    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let classes = tag.attributes.get(&b"class"[..]).map(|value| String::from_utf8_lossy(value));
        let is = |class| classes.as_ref().is_some_and(|classes| is_among(classes, class));
        // Greed sets a caption and the parameter's name before each value.
        let is_in_example = self.examples > 0;
        if is_among(UNSEEN, &name) || is_in_example && (is("tag") || is("name")) {
            self.hidden_by.get_or_insert(name.clone());
        }
        if is_among(BLOCKS, &name) {
            self.end_line();
        }
        if name == "pre" || is_in_example && is("value") {
            self.literal_in.get_or_insert(name.clone());
        }
        match name.as_str() {
            "br" => self.text.push('\n'),
            "p" if self.is_at_line_start() && !self.text.ends_with("\n\n") => self.text.push('\n'),
            "td" | "th" if !self.is_at_line_start() => self.text.push('\t'),
            "li" if is("testcase") => {
                self.text += &format!("{})\n", self.examples);
                self.examples += 1;
            }
            "li" if is("variable") || is("definition-line") || is("limit-line") => (),
            "ol" | "ul" => self.lists.push((name == "ol").then_some(0)),
            "li" if self.is_for_reading => self.mark_item(),
            // Only an outermost item is a bullet of its own.
            "li" if self.open.iter().filter(|open| *open != "div").count() <= 1 => {
                self.text += "-\t"
            }
            "li" => self.text += "• ",
            "sup" => self.power_at = Some(self.text.len()),
            "sub" => self.text.push('['),
            "img" if self.is_for_reading => {
                let address =
                    tag.attributes.get(&b"src"[..]).map(|value| String::from_utf8_lossy(value));
                self.write(&format!("(picture: {})", clip(&address.unwrap_or_default(), 300)));
            }
            "img" => self.write("(picture)"),
            _ => (),
        }
        if is_among(CONTAINERS, &name) && !tag.self_closing {
            self.open.push(name);
        }
    }

    fn mark_item(&mut self) {
        self.text += &"  ".repeat(self.lists.len().min(8));
        match self.lists.last_mut() {
            Some(Some(count)) => {
                *count += 1;
                self.text += &format!("{count}.\t");
            }
            _ => self.text += "-\t",
        }
    }

    fn end(&mut self, name: &str) {
        if name == "ol" || name == "ul" {
            self.lists.pop();
        }
        self.hidden_by.take_if(|open| open == name);
        self.literal_in.take_if(|open| open == name);
        if let Some(depth) = self.open.iter().rposition(|open| open == name) {
            self.open.truncate(depth);
        }
        match name {
            "body" | "html" => self.has_ended = true,
            "sub" => self.text.push(']'),
            "sup" => {
                let Some(start) = self.power_at.take() else { return };
                let power = self.text.split_off(start);
                let is_one_token = power.trim().chars().all(char::is_alphanumeric);
                self.text += &if is_one_token {
                    format!("^{}", power.trim_start())
                } else {
                    format!("^({power})")
                };
            }
            _ if is_among(BLOCKS, name) => self.end_line(),
            _ => (),
        }
    }

    fn write(&mut self, text: &str) {
        for c in text.chars().filter(|_| self.hidden_by.is_none()) {
            let starts_piece = self.is_at_line_start() || self.text.ends_with('\t');
            if self.is_for_reading && self.literal_in.is_some() && starts_piece {
                self.literals.push(self.text.len());
            }
            match c {
                '\u{a0}' => self.text.push(' '),
                _ if c.is_ascii_whitespace() && self.is_in_indent() => (),
                _ if self.literal_in.is_some() || !c.is_ascii_whitespace() => self.text.push(c),
                _ if self.text.ends_with(|c: char| !c.is_whitespace()) => self.text.push(' '),
                _ => (),
            }
        }
    }

    /// Greed's template indents each value, which a person does not need to see.
    fn is_in_indent(&self) -> bool {
        let is_in_value = self.literal_in.as_ref().is_some_and(|element| element != "pre");
        self.is_for_reading
            && is_in_value
            && (self.is_at_line_start() || self.text.ends_with("Returns "))
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    /// A bullet's words stay on the line of its mark.
    fn end_line(&mut self) {
        let is_after_mark =
            self.text.ends_with("-\t") || self.is_for_reading && self.text.ends_with(".\t");
        if !self.is_at_line_start() && !is_after_mark {
            self.text.push('\n');
        }
    }
}
