//! The user's compiler and flags, and whether those bring other files into a build.

use super::preprocess;
use crate::languages::toolchain::{is_any_set, words_of};
use crate::languages::{Build, Profile};
use anyhow::Result;

pub const NEED: &str = "C++ solutions need g++, or a compiler named in CXX";

/// Line numbers are all that a report needs, and `-g1` is much the quicker to make and to read.
const CHECKED_FLAGS: &[&str] = &["-O1", "-g1", "-fno-sanitize-recover=all"];
const ALL_CHECKS: &[&str] = &[
    "-fsanitize=address,undefined",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// `unreachable` lets a function off its missing `return`, as the usual build does. The library checks
/// indexes alone: its full checks refuse harmless things too, such as a copy of a stale iterator.
const CHECKS_OF_HARM: &[&str] = &[
    "-fsanitize=address,signed-integer-overflow,shift-exponent,integer-divide-by-zero,bounds,unreachable",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

/// How the flags start that name no file, and those among them that do.
const PLAIN_FLAGS: &str = "-D -U -O -std= -stdlib= -g -m -f -W -w -pedantic -pthread -pipe -static";
const FILE_FLAGS: &str = "-Wl, -Wa, -Wp, -fplugin -fprofile -fauto-profile -fmodule -fsanitize-ignorelist -fsanitize-blacklist";
const HEADER_FLAGS: &str = "-I -isystem -iquote -idirafter -include -imacros";

/// What the user's flags and variables may bring into a build.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Additions {
    Nothing,
    Headers,
    Anything,
}

pub struct Compiler {
    /// The command, and those of our flags that every dialect has.
    pub words: Vec<String>,
    /// The user's, which follow ours.
    pub flags: Vec<String>,
    pub additions: Additions,
    /// The source's own macros that must come before any header.
    pub switches: String,
}

impl Compiler {
    pub fn new(build: &Build, inlined: &str) -> Result<Self> {
        let mut words = words_of("CXX", &["g++"])?;
        let flags = build.flags("CXXFLAGS")?;
        let with_the_command = words.iter().skip_while(|word| !word.starts_with('-'));
        let additions = additions(with_the_command.chain(&flags));
        let own = match build.settings.profile {
            Profile::Optimised => vec!["-O2"],
            Profile::Debug => [CHECKED_FLAGS, ALL_CHECKS].concat(),
            Profile::Stress => [CHECKED_FLAGS, CHECKS_OF_HARM].concat(),
        };
        words.extend(own.into_iter().map(String::from));
        words.extend(build.settings.is_online_judge().then(|| "-DONLINE_JUDGE".into()));
        Ok(Compiler { words, flags, additions, switches: preprocess::library_switches(inlined) })
    }

    pub fn is_sanitized(&self) -> bool {
        self.words.iter().chain(&self.flags).any(|flag| flag.starts_with("-fsanitize"))
    }
}

fn additions<'a>(mut flags: impl Iterator<Item = &'a String>) -> Additions {
    let has_paths = is_any_set(&["CPATH", "CPLUS_INCLUDE_PATH"]);
    let mut additions = if has_paths { Additions::Headers } else { Additions::Nothing };
    while let Some(flag) = flags.next() {
        let start_among =
            |starts: &'static str| starts.split(' ').find(|start| flag.starts_with(start));
        if let Some(start) = start_among(HEADER_FLAGS) {
            additions = Additions::Headers;
            if flag == start {
                flags.next();
            }
        } else if start_among(PLAIN_FLAGS).is_none() || start_among(FILE_FLAGS).is_some() {
            return Additions::Anything;
        }
    }
    additions
}
