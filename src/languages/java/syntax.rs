//! Reads from a Java source's tokens what it declares: its package, its imports and its types.

use crate::languages::lexer::SourceToken;

/// A `JavaImport` is one declaration such as `import java.util.*;`.
pub struct JavaImport<'a> {
    /// The declaration, without any comments within it.
    pub text: String,
    pub is_static: bool,
    /// The parts of its name, of which the last may be `*`.
    pub path: Vec<&'a str>,
}

/// The declarations that come before a source's types.
pub struct Preamble<'a> {
    /// The parts of the package's name. There are none for the unnamed package.
    pub package: Vec<&'a str>,
    pub imports: Vec<JavaImport<'a>>,
    /// How many tokens they take up.
    pub length: usize,
}

impl<'a> Preamble<'a> {
    pub fn of(tokens: &[SourceToken<'a>]) -> Self {
        let mut preamble = Preamble { package: Vec::new(), imports: Vec::new(), length: 0 };
        for declaration in tokens.split_inclusive(|token| token.text == ";") {
            let words = declaration.iter().map(|token| token.text);
            let words: Vec<_> = words.filter(|word| !matches!(*word, "." | ";")).collect();
            match &words[..] {
                ["package", path @ ..] if preamble.length == 0 => preamble.package = path.into(),
                ["import", rest @ ..] => {
                    let path = rest.strip_prefix(&["static"]).unwrap_or(rest).to_vec();
                    let is_static = path.len() < rest.len();
                    preamble.imports.push(JavaImport {
                        text: joined(declaration),
                        is_static,
                        path,
                    });
                }
                // javac allows a stray semicolon here.
                [] => (),
                _ => break,
            }
            preamble.length += declaration.len();
        }
        preamble
    }

    /// The full name of a class of this package.
    pub fn qualified(&self, class: &str) -> String {
        [&self.package[..], &[class]].concat().join(".")
    }
}

/// Joins the tokens of a declaration, with a space only between two words.
fn joined(tokens: &[SourceToken]) -> String {
    let mut text = String::new();
    for token in tokens {
        if !text.is_empty() && !text.ends_with('.') && !matches!(token.text, "." | ";") {
            text.push(' ');
        }
        text += token.text;
    }
    text
}

/// The name of the type whose declaration these tokens start with, from its keyword on.
pub fn declared_type<'a>(tokens: &[SourceToken<'a>]) -> Option<&'a str> {
    let [keyword, name, next, ..] = tokens else { return None };
    let is_declaration = match keyword.text {
        // `Graph.class` has the keyword too, but no name after it.
        "class" | "interface" | "enum" => {
            name.text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
        }
        // `record` may also be the name of a variable.
        "record" => matches!(next.text, "(" | "<") && name.text.starts_with(char::is_alphabetic),
        _ => false,
    };
    if is_declaration { Some(name.text) } else { None }
}

/// The types that can be imported, each with the types around it: `[Graph]` and `[Graph, Edge]`.
pub fn member_types<'a>(tokens: &[SourceToken<'a>]) -> Vec<Vec<&'a str>> {
    let mut types = Vec::new();
    let mut open_types = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        // A type that lies deeper than the open types' braces is local to a method.
        if token.depth <= open_types.len()
            && let Some(name) = declared_type(&tokens[at..])
        {
            open_types.truncate(token.depth);
            open_types.push(name);
            types.push(open_types.clone());
        } else if token.text == "}" && token.depth < open_types.len() {
            open_types.truncate(token.depth);
        }
    }
    types
}

/// The names of the types that lie in no other.
pub fn top_level_types<'a>(tokens: &[SourceToken<'a>]) -> Vec<&'a str> {
    let outermost = (0..tokens.len()).filter(|&at| tokens[at].depth == 0);
    outermost.filter_map(|at| declared_type(&tokens[at..])).collect()
}

/// The source's public type. javac demands that the file be named for it.
pub fn public_type<'a>(tokens: &[SourceToken<'a>]) -> Option<&'a str> {
    let public = tokens.iter().position(|token| token.depth == 0 && token.text == "public")?;
    top_level_types(&tokens[public..]).first().copied()
}

/// The top-level type that has a `main`. Of several, that is the public one, or else the first.
pub fn main_class<'a>(tokens: &[SourceToken<'a>]) -> Option<&'a str> {
    let mut class = None;
    let mut candidates = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.depth == 0 {
            class = declared_type(&tokens[at..]).or(class);
        } else if token.depth == 1
            && token.text == "void"
            && tokens.get(at + 1).is_some_and(|name| name.text == "main")
        {
            candidates.extend(class);
        }
    }
    public_type(tokens).filter(|name| candidates.contains(name)).or(candidates.first().copied())
}
