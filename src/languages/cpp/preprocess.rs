//! The little of the preprocessor's work that has to be done before it runs.

use crate::languages::toolchain::words_of;
use crate::languages::{Source, lexer};
use crate::support::text::{MAX_BYTES, is_among, read_file};
use std::path::{Path, PathBuf};

/// How the names of the macros start that change what the standard headers do.
const SWITCHES: [&str; 5] = ["_GLIBCXX", "_LIBCPP", "_FORTIFY_SOURCE", "_USE_MATH", "NDEBUG"];
const MAX_HEADERS: usize = 1000;

/// It stands in for `<bits/stdc++.h>` where the library lacks that.
pub const EVERYTHING: &str = concat!(include_str!("old_headers.h"), include_str!("everything.h"));

/// A line that starts with `#`, outside of comments.
struct Directive<'a> {
    name: &'a str,
    operand: &'a str,
}

/// Each line of a source, with its directive if it is one.
fn lines(source: &str) -> impl Iterator<Item = (&str, Option<Directive<'_>>)> {
    let tokens = lexer::tokens(source);
    let hashes: Vec<_> =
        tokens.iter().filter(|token| token.text == "#").map(|token| token.at).collect();
    let mut end = 0;
    source.split_inclusive('\n').map(move |line| {
        end += line.len();
        let start = end - line.trim_start().len();
        let after_hash =
            line.trim_start().strip_prefix('#').filter(|_| hashes.binary_search(&start).is_ok());
        let directive = after_hash.map(str::trim).map(|rest| {
            let (name, operand) =
                rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
            Directive { name, operand: operand.trim() }
        });
        (line, directive)
    })
}

/// A source with the user's own headers in their places.
#[derive(Default)]
pub struct Inlined {
    pub text: String,
    pub headers: Vec<PathBuf>,
    /// The folders of `-I`, and the source's own.
    folders: Vec<PathBuf>,
    /// The headers that are being inlined, and those that need not be again.
    open: Vec<PathBuf>,
    done: Vec<PathBuf>,
    /// How many `#if`s are open, besides the guards of headers.
    conditions: i32,
}

pub fn inline_headers(source: &Source) -> Inlined {
    let Some(folder) = &source.folder else {
        return Inlined { text: source.text.clone(), ..Inlined::default() };
    };
    let mut inlined = Inlined { folders: include_folders(), ..Inlined::default() };
    inlined.folders.push(folder.clone());
    inlined.open.extend(source.path.canonicalize());
    inlined.add(&source.text, folder);
    inlined
}

pub fn include_folders() -> Vec<PathBuf> {
    let flags = words_of("CXXFLAGS", &[]).unwrap_or_default();
    let mut folders = Vec::new();
    for (index, flag) in flags.iter().enumerate() {
        match flag.strip_prefix("-I").or(flag.strip_prefix("-iquote")) {
            Some("") => folders.extend(flags.get(index + 1).map(PathBuf::from)),
            Some(folder) => folders.push(folder.into()),
            None => (),
        }
    }
    for list in ["CPATH", "CPLUS_INCLUDE_PATH"].into_iter().filter_map(std::env::var_os) {
        folders.extend(std::env::split_paths(&list));
    }
    folders.into_iter().filter_map(|folder| std::path::absolute(folder).ok()).collect()
}

impl Inlined {
    fn add(&mut self, text: &str, folder: &Path) {
        let outside = self.conditions;
        self.conditions -= i32::from(has_guard(text));
        for (line, directive) in lines(text) {
            let Some(Directive { name, operand }) = directive else {
                let goes_on_from_directive = self.text.ends_with("\\\n");
                self.text += &if goes_on_from_directive {
                    self.with_headers_found(line, folder)
                } else {
                    line.into()
                };
                continue;
            };
            self.conditions += i32::from(name.starts_with("if")) - i32::from(name == "endif");
            // What follows a directive may open a comment that ends on another line.
            if name == "include"
                && let Some(header) = self.find(operand, folder)
            {
                self.add_header(header, line);
                self.add_rest(operand[1..].split_once(['"', '>']).unwrap_or_default().1);
            } else if name == "pragma"
                && let Some(rest) = operand.strip_prefix("once")
            {
                self.add_rest(rest);
            } else {
                self.text += &self.with_headers_found(line, folder);
            }
        }
        self.conditions = outside;
    }

    /// A judge lacks the user's headers, so `__has_include` of one is settled here.
    fn with_headers_found(&self, line: &str, folder: &Path) -> String {
        let mut pieces = line.split("__has_include");
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let call = piece.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
            text += &match call.filter(|(operand, _)| self.find(operand.trim(), folder).is_some()) {
                Some((_, rest)) => format!("1{rest}"),
                None => format!("__has_include{piece}"),
            };
        }
        text
    }

    fn add_rest(&mut self, rest: &str) {
        if !rest.is_empty() {
            self.text.extend([rest.trim_start(), "\n"]);
        }
    }

    fn find(&self, operand: &str, folder: &Path) -> Option<PathBuf> {
        let name = operand.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let beside = operand.starts_with('"').then_some(folder);
        let places: Vec<_> = beside
            .into_iter()
            .chain(self.folders.iter().map(PathBuf::as_path))
            .map(|folder| folder.join(name))
            .collect();
        // A name without a dot or a slash is a standard header's, whatever program lies here.
        if beside.is_none() && !name.contains(['.', '/']) {
            return None;
        }
        // A judge has its own of this one, and a copy may be made for one machine.
        places
            .iter()
            .filter(|_| name != "bits/stdc++.h")
            .find(|path| path.is_file())?
            .canonicalize()
            .ok()
    }

    fn add_header(&mut self, path: PathBuf, line: &str) {
        if self.open.contains(&path) || self.done.contains(&path) {
            return;
        }
        self.headers.push(path.clone());
        let has_room = self.headers.len() <= MAX_HEADERS && self.text.len() < MAX_BYTES as usize;
        let Some(text) = has_room.then(|| read_file(&path).ok()).flatten() else {
            self.text += line;
            return;
        };
        let is_once = text.contains("#pragma once");
        // A header that may be skipped here is needed again later, so it gets a guard.
        let guard = format!("TCRUN_ONCE_{:x}", crc32fast::hash(text.as_bytes()));
        if is_once {
            self.text += &format!("#ifndef {guard}\n#define {guard}\n");
        }
        self.open.push(path.clone());
        self.add(&text, &path.with_file_name(""));
        self.open.pop();
        self.text += if is_once { "\n#endif\n" } else { "\n" };
        if self.conditions <= 0 && (is_once || has_guard(&text)) {
            self.done.push(path);
        }
    }
}

fn has_guard(text: &str) -> bool {
    let tokens: Vec<_> = lexer::tokens(text).iter().map(|token| token.text).collect();
    matches!(tokens[..], ["#", "ifndef", tested, "#", "define", defined, .., "#", "endif"] if tested == defined)
}

/// The directives before the first header, if they set a switch such as `_GLIBCXX_DEBUG`. Our
/// prelude includes headers first, so these must come before it. Other macros are put back as
/// they were.
pub fn library_switches(source: &str) -> String {
    let mut head = String::new();
    let mut others = Vec::new();
    let mut depth = 0;
    let mut has_switch = false;
    for (line, directive) in lines(source) {
        let Some(Directive { name, operand }) =
            directive.filter(|_| !line.trim_end().ends_with('\\'))
        else {
            continue;
        };
        match name {
            "include" if depth == 0 => break,
            "define" | "undef" if SWITCHES.iter().any(|start| operand.starts_with(start)) => {
                has_switch = true
            }
            "define" | "undef" => others.extend(operand.split([' ', '\t', '(']).next()),
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" if depth > 0 => depth -= 1,
            "elif" | "else" if depth > 0 => (),
            _ => continue,
        }
        head += &format!("#{name} {}\n", operand.split("/*").next().unwrap_or_default());
    }
    if !has_switch {
        return String::new();
    }
    let for_each_other = |pragma: &str| -> String {
        others.iter().map(|name| format!("#pragma {pragma}(\"{name}\")\n")).collect()
    };
    for_each_other("push_macro") + &head + &"#endif\n".repeat(depth) + &for_each_other("pop_macro")
}

/// GCC lets only a function that is called `main` go without a return type, and we rename it.
/// This is a guess, so it is tried only on a source that does not compile as it stands.
pub fn with_typed_main(source: &str) -> String {
    let tokens = lexer::tokens(source);
    let is_bare_main = |at: usize| {
        let Some(before) = tokens[..at].last() else { return true };
        let line_before =
            source[..before.at + before.text.len()].rsplit('\n').next().unwrap_or_default();
        let follows_directive = line_before.trim_start().starts_with('#')
            && source[before.at..tokens[at].at].contains('\n');
        let mut after = tokens[at..].iter().skip_while(|token| token.text != ")");
        (follows_directive || is_among("; }", before.text))
            && after.nth(1).is_some_and(|next| next.text == "{")
    };
    let typed =
        |at: usize| (tokens[at].text == "main" && is_bare_main(at)).then_some("signed main");
    lexer::replaced(source, &tokens, typed)
}

/// Whether nothing that could change the meaning of `<bits/stdc++.h>` comes before it.
pub fn starts_with_everything(source: &str) -> bool {
    let packed: String = lexer::tokens(source).iter().take(500).map(|token| token.text).collect();
    let mut headers = packed.split_inclusive('>').map_while(|line| line.strip_prefix("#include<"));
    headers.any(|header| header == "bits/stdc++.h>")
}

/// Whether it is plain to see that a source reads nothing but standard headers, and not the clock.
pub fn needs_only_the_library(source: &str) -> bool {
    const READERS: [&str; 6] = ["include", "import", "embed", "incbin", "__DATE", "__TIME"];
    let source = source.replace("\\\n", "");
    let mut suspects = source.lines().filter(|line| READERS.iter().any(|word| line.contains(word)));
    suspects.all(|line| {
        let packed: String = line.split("//").take(1).flat_map(str::split_whitespace).collect();
        let name = packed.strip_prefix("#include<").and_then(|rest| rest.strip_suffix('>'));
        name.is_some_and(is_standard)
    })
}

fn is_standard(header: &str) -> bool {
    let name = header.strip_suffix(".h").map_or(header.to_string(), |stem| format!("c{stem}"));
    header == "bits/stdc++.h" || EVERYTHING.contains(&format!("#include <{name}>"))
}
