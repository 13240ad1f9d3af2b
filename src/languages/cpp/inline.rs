//! Puts the user's own headers in the places where a source includes them.
//!
//! This is our own reading of `#include`, and so only a guess. `bundle.rs` has the preprocessor
//! check the result before a bundle rests on it.

use super::flags::{self, SortedFlags};
use super::library::{self, EVERYTHING};
use super::lines::{Directive, HeaderName, LogicalLine, logical_lines};
use super::reach::Reach;
use crate::languages::Source;
use crate::languages::toolchain::words_of;
use crate::support::text::{MAX_BYTES, read_file};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Headers without guards can include each other without end, so the work needs a limit.
const MAX_HEADERS: usize = 1000;

/// A comment with one of these, in any letter case, is taken for a licence notice.
const SIGNS_OF_LICENCE: [&str; 9] = [
    "copyright",
    "©",
    "license",
    "licence",
    "all rights reserved",
    "permission is hereby granted",
    "public domain",
    "redistribution and use",
    "ライセンス",
];

/// A source with the user's own headers in their places.
#[derive(Default)]
pub struct InlinedSource {
    pub text: String,
    /// The headers that were put in.
    pub headers: Vec<PathBuf>,
    /// The headers that a judge may read if it defines `ONLINE_JUDGE` and not `LOCAL`.
    pub reached_with_online_judge: Vec<PathBuf>,
    /// The headers that a judge may read if it defines neither macro.
    pub reached_with_neither: Vec<PathBuf>,
    /// The headers that a `__has_include` asks about, each with its name as written there.
    pub optional_headers: BTreeMap<PathBuf, String>,
    /// The `#include MACRO` lines that a judge may reach, which are left as they are.
    pub computed_includes: Vec<String>,
    /// Whether the text includes the AtCoder Library, whether or not that was put in.
    pub uses_atcoder: bool,
}

/// What a bundle wants done otherwise than usual.
#[derive(Default)]
pub struct InlineOptions {
    /// Whether the AtCoder Library's headers are left to the judge.
    pub leaves_atcoder: bool,
    /// The folder in which the compiler finds `atcoder/`, which may be one of the system's.
    pub atcoder_root: Option<PathBuf>,
    /// The headers that are not to be put in.
    pub left_out: Vec<PathBuf>,
    /// The headers that the preprocessor reads on this machine.
    pub read_at_home: Vec<PathBuf>,
}

struct FoundHeader {
    /// The real path, which tells one header from another.
    path: PathBuf,
    /// The folder of its neighbours. For a symbolic link, a compiler looks beside the link.
    folder: PathBuf,
}

struct Inliner<'a> {
    options: &'a InlineOptions,
    /// The folders in which `<…>` is looked for.
    folders: Vec<PathBuf>,
    /// The source, and the headers that are being put in.
    open_files: Vec<PathBuf>,
    /// The guarded headers that have surely been read by now, and so need not be put in again.
    guarded: Vec<PathBuf>,
    /// How long `guarded` was at each `#if` that is open. The compiler may skip a branch, so the
    /// headers within one count only until that branch ends.
    open_conditions: Vec<usize>,
    /// The headers with `#pragma once` so far, by the checksum of their text.
    once_headers: BTreeMap<u32, Vec<PathBuf>>,
    with_online_judge: Reach,
    with_neither: Reach,
    /// The licence notices so far. Many headers of a library have the same one.
    notices: Vec<String>,
    inlined: InlinedSource,
}

pub fn with_headers(source: &Source) -> InlinedSource {
    with_chosen_headers(source, &InlineOptions::default())
}

pub fn with_chosen_headers(source: &Source, options: &InlineOptions) -> InlinedSource {
    let Some(folder) = &source.folder else {
        return InlinedSource { text: source.text.clone(), ..InlinedSource::default() };
    };
    let mut inliner = Inliner {
        options,
        folders: [own_folders(), vec![folder.clone()]].concat(),
        open_files: Vec::from_iter(source.path.canonicalize()),
        guarded: Vec::new(),
        open_conditions: Vec::new(),
        once_headers: BTreeMap::new(),
        with_online_judge: Reach::with_online_judge(),
        with_neither: Reach::with_neither(),
        notices: Vec::new(),
        inlined: InlinedSource::default(),
    };
    // The source itself stays as it was written, apart from the lines that have to change.
    for line in logical_lines(&source.text) {
        if !inliner.add_replacement(&line, folder) {
            inliner.inlined.text += line.text;
        }
    }
    inliner.inlined
}

/// The folders of the user's own headers, as `CXXFLAGS` and the compiler's variables name them.
pub fn own_folders() -> Vec<PathBuf> {
    let flags = SortedFlags::of(&words_of("CXXFLAGS", &[]).unwrap_or_default());
    let folders = [flags.own_folders, flags::folders_of_variables()].concat();
    folders.into_iter().filter_map(|folder| std::path::absolute(folder).ok()).collect()
}

impl Inliner<'_> {
    /// Adds what takes the place of a line, and returns false if the line needs no change.
    /// `folder` is that of the line's file.
    fn add_replacement(&mut self, line: &LogicalLine, folder: &Path) -> bool {
        if is_pragma_once(line) {
            return true;
        }
        let Some(directive) = line.directive() else { return false };
        self.follow_conditions(directive);
        if let Some(header) = line.included_header() {
            self.inlined.uses_atcoder |= library::is_atcoders(header.name);
            return self.find(header, folder).is_some_and(|found| self.add_header(found));
        }
        if directive.name == "include" && self.with_online_judge.is_possible() {
            self.inlined.computed_includes.push(line.code.clone());
        }
        let settled = self.with_has_include_settled(&line.code, folder);
        if settled == line.code {
            return false;
        }
        self.add_line(&settled);
        true
    }

    fn follow_conditions(&mut self, directive: Directive) {
        self.with_online_judge.follow(directive);
        self.with_neither.follow(directive);
        let name = directive.name;
        let starts_branch = name.starts_with("if") || name.starts_with("el");
        let ends_branch = name == "endif" || name.starts_with("el");
        if ends_branch && let Some(length) = self.open_conditions.pop() {
            self.guarded.truncate(length);
        }
        if starts_branch {
            self.open_conditions.push(self.guarded.len());
        }
    }

    /// A judge lacks the user's headers, so `__has_include` of one is replaced by `1`.
    fn with_has_include_settled(&mut self, code: &str, folder: &Path) -> String {
        let mut pieces = code.split("__has_include");
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let call = piece.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
            if let Some((operand, rest)) = call
                && let Some(header) = HeaderName::parse(operand.trim())
                && let Some(FoundHeader { path, .. }) = self.find(header, folder)
            {
                self.inlined.optional_headers.insert(path, header.name.into());
                text.extend(["1", rest]);
            } else {
                text.extend(["__has_include", piece]);
            }
        }
        text
    }

    /// Finds a header that is to be put in.
    fn find(&self, header: HeaderName, folder: &Path) -> Option<FoundHeader> {
        let HeaderName { name, is_quoted } = header;
        let is_atcoders = library::is_atcoders(name);
        // A name without a dot or a slash is a standard header's, whatever program lies here.
        let is_standard = !is_quoted && !name.contains(['.', '/']);
        // The user's copy of `<bits/stdc++.h>` may be made for one machine, and a judge has its own.
        if is_standard || name == EVERYTHING || is_atcoders && self.options.leaves_atcoder {
            return None;
        }
        let mut folders = Vec::new();
        if is_quoted {
            folders.push(folder);
        }
        if is_atcoders {
            folders.extend(self.options.atcoder_root.as_deref());
        }
        folders.extend(self.folders.iter().map(PathBuf::as_path));
        let path = folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file())?;
        let found = FoundHeader {
            path: path.canonicalize().ok()?,
            folder: path.parent()?.canonicalize().ok()?,
        };
        if self.options.left_out.contains(&found.path) { None } else { Some(found) }
    }

    /// Puts a header in, unless it is there already. Returns false if that cannot be done.
    fn add_header(&mut self, FoundHeader { path, folder }: FoundHeader) -> bool {
        if self.open_files.contains(&path) || self.guarded.contains(&path) {
            return true;
        }
        if self.inlined.headers.len() >= MAX_HEADERS
            || self.inlined.text.len() >= MAX_BYTES as usize
        {
            return false;
        }
        let Ok(text) = read_file(&path) else { return false };
        self.inlined.headers.push(path.clone());
        if self.with_online_judge.is_possible() {
            self.inlined.reached_with_online_judge.push(path.clone());
        }
        if self.with_neither.is_possible() {
            self.inlined.reached_with_neither.push(path.clone());
        }
        let lines = logical_lines(&text);
        self.add_licence_notices(&lines);

        let mut code: Vec<_> = lines.iter().filter(|line| !line.code.is_empty()).collect();
        let mut guard_ends = 0;
        // `#pragma once` means nothing within one file, so a guard takes its place.
        if code.iter().any(|line| is_pragma_once(line)) {
            let guard = self.guard_for(&path, &text);
            self.add_line(&format!("#ifndef {guard}\n#define {guard}"));
            guard_ends += 1;
        }
        // A guard is no condition that the compiler may skip, so it is taken off and added apart.
        if has_guard(&code) {
            self.add_line(&code.remove(0).code);
            code.pop();
            guard_ends += 1;
        }
        self.open_files.push(path.clone());
        for line in code {
            if !self.add_replacement(line, &folder) {
                self.add_line(&line.code);
            }
        }
        self.open_files.pop();
        self.inlined.text += &"#endif\n".repeat(guard_ends);
        if guard_ends > 0 {
            self.guarded.push(path);
        }
        true
    }

    /// Names the guard that stands for a header's `#pragma once`. A compiler may take two files of
    /// the same text for one, so they share a guard unless it has read the later one too.
    fn guard_for(&mut self, path: &PathBuf, text: &str) -> String {
        let checksum = crc32fast::hash(text.as_bytes());
        let twins = self.once_headers.entry(checksum).or_default();
        if !twins.contains(path) {
            twins.push(path.clone());
        }
        match twins.iter().position(|twin| twin == path) {
            Some(index @ 1..) if self.options.read_at_home.contains(path) => {
                format!("TCRUN_ONCE_{checksum:x}_{index}")
            }
            _ => format!("TCRUN_ONCE_{checksum:x}"),
        }
    }

    fn add_licence_notices(&mut self, lines: &[LogicalLine]) {
        // Comments on adjoining lines with no code are read as one.
        let is_only_comment =
            |line: &LogicalLine| line.code.is_empty() && !line.comments.is_empty();
        for block in lines.chunk_by(|above, below| is_only_comment(above) && is_only_comment(below))
        {
            let comments = block.iter().flat_map(|line| &line.comments);
            let notice = comments.map(|comment| comment.trim_end()).collect::<Vec<_>>().join("\n");
            let lowercase = notice.to_lowercase();
            if SIGNS_OF_LICENCE.iter().any(|sign| lowercase.contains(sign))
                && !self.notices.contains(&notice)
            {
                // A backslash at the end would make the next line a part of the comment.
                self.add_line(notice.trim_end_matches(['\\', ' ', '\t', '\r', '\n']));
                self.notices.push(notice);
            }
        }
    }

    fn add_line(&mut self, line: &str) {
        self.inlined.text.extend([line, "\n"]);
    }
}

fn is_pragma_once(line: &LogicalLine) -> bool {
    matches!(line.directive(), Some(Directive { name: "pragma", operand: "once" }))
        || line.code == r#"_Pragma("once")"#
}

/// Whether all of this code lies within `#ifndef NAME`, `#define NAME` and their `#endif`.
fn has_guard(code: &[&LogicalLine]) -> bool {
    let [first, second, body @ .., last] = code else { return false };
    let (
        Some(Directive { name: "ifndef", operand: tested }),
        Some(Directive { name: "define", operand: definition }),
        Some(Directive { name: "endif", .. }),
    ) = (first.directive(), second.directive(), last.directive())
    else {
        return false;
    };
    let mut depth = 0;
    for Directive { name, .. } in body.iter().filter_map(|line| line.directive()) {
        if name.starts_with("if") {
            depth += 1;
        } else if depth == 0 && (name == "endif" || name.starts_with("el")) {
            return false;
        } else if name == "endif" {
            depth -= 1;
        }
    }
    definition.split(' ').next() == Some(tested)
}
