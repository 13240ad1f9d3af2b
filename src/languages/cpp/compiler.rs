//! The user's C++ compiler: its command, the flags that it gets, and what it says about itself.

use super::flags::{self, SortedFlags};
use crate::languages::toolchain::words_of;
use crate::languages::{Build, Profile, Venue};
use crate::support::cache::Entry;
use crate::support::process::Launch;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub const NEED: &str = "C++ solutions need g++, or a compiler named in CXX";

pub const CPP_17: &str = "-std=gnu++17";
/// The standards after C++17, newest first. A compiler knows one by a letter while it is a draft.
const NEWER_STANDARDS: [&str; 4] = ["-std=gnu++23", "-std=gnu++2b", "-std=gnu++20", "-std=gnu++2a"];

/// Line numbers are all that a report needs, and `-g1` is much the quicker to make and to read.
const CHECKED_FLAGS: &[&str] = &["-O1", "-g1", "-fno-sanitize-recover=all"];
const ALL_CHECKS: &[&str] = &[
    "-fsanitize=address,undefined",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];
/// Here the library checks only indexes. Its full checks also refuse harmless things, such as a
/// copy of a stale iterator.
const CHECKS_OF_HARM: &[&str] = &[
    "-fsanitize=address,signed-integer-overflow,shift-exponent,integer-divide-by-zero,bounds,unreachable",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

/// A call of the compiler has these parts in this order, so that `CXXFLAGS` overrides our flags.
pub struct CppCompiler {
    /// The words of `CXX`, up to its first flag.
    pub command: Vec<String>,
    /// The flags that `CXX` itself has.
    command_flags: Vec<String>,
    /// The flags that optimise the program, or add checks to it.
    profile_flags: Vec<String>,
    /// The flag that defines `ONLINE_JUDGE` or `LOCAL`.
    pub venue_flag: Option<String>,
    /// The words of `CXXFLAGS`, and then any flag of ours that the user must not override.
    pub last_flags: Vec<String>,
}

/// What a compiler says about itself.
#[derive(Clone, Serialize, Deserialize)]
pub struct CompilerIdentity {
    pub family: CompilerFamily,
    /// The flag for its newest standard, up to C++23.
    pub newest_standard: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum CompilerFamily {
    Gcc,
    Clang,
    Other,
}

impl CppCompiler {
    pub fn new(build: &Build) -> Result<Self> {
        let settings = &build.settings;
        let mut command = words_of("CXX", &["g++"])?;
        let first_flag = command.iter().position(|word| word.starts_with('-'));
        let command_flags = command.split_off(first_flag.unwrap_or(command.len()));

        let mut profile_flags = match settings.profile {
            Profile::Optimised => vec!["-O2"],
            Profile::Debug => [CHECKED_FLAGS, ALL_CHECKS].concat(),
            Profile::Stress => [CHECKED_FLAGS, CHECKS_OF_HARM].concat(),
        };
        // Checking `unreachable` alone excuses a missing `return`, which only the arena did.
        if settings.profile == Profile::Stress && settings.venue != Venue::Arena {
            profile_flags.push("-fsanitize=return");
        }

        let mut last_flags = build.flags("CXXFLAGS")?;
        // A checker may reject an answer by an assertion. `-Wp,` flags reach the preprocessor
        // after all the others, so only another of them can undo one.
        if settings.is_trusted && build.is_program() {
            for flag in [&command_flags[..], &last_flags].concat() {
                if flag.contains("NDEBUG") {
                    last_flags.push(
                        if flag.starts_with("-Wp,") { "-Wp,-UNDEBUG" } else { "-UNDEBUG" }.into(),
                    );
                }
            }
        }
        Ok(CppCompiler {
            command,
            command_flags,
            profile_flags: profile_flags.into_iter().map(String::from).collect(),
            venue_flag: settings.venue.symbol().map(|symbol| format!("-D{symbol}")),
            last_flags,
        })
    }

    /// Starts a call of the compiler. The caller adds its own flags, and then `last_flags`.
    pub fn launch(&self) -> Launch {
        Launch::new(&self.command)
            .args(&self.command_flags)
            .args(&self.profile_flags)
            .args(&self.venue_flag)
    }

    pub fn users_flags(&self) -> Vec<String> {
        [&self.command_flags[..], &self.last_flags].concat()
    }

    /// Whether the user has given a flag that starts like this.
    pub fn has_users_flag(&self, start: &str) -> bool {
        self.users_flags().iter().any(|flag| flag.starts_with(start))
    }

    pub fn is_sanitized(&self) -> bool {
        let is_sanitizer = |flag: &String| flag.starts_with("-fsanitize");
        self.profile_flags.iter().any(is_sanitizer) || self.has_users_flag("-fsanitize")
    }

    /// The folders that the user's flags and variables add to the search for headers.
    pub fn header_folders(&self) -> Vec<PathBuf> {
        let SortedFlags { own_folders, system_folders, .. } = SortedFlags::of(&self.users_flags());
        [own_folders, system_folders, flags::folders_of_variables()].concat()
    }

    /// Whether the user's flags or variables may bring a header into a build.
    pub fn may_add_headers(&self) -> bool {
        SortedFlags::of(&self.users_flags()).forces_header || !self.header_folders().is_empty()
    }

    /// Whether the user's flags may bring in a file that the preprocessor does not read, such as a library.
    pub fn may_add_unlisted_files(&self) -> bool {
        let flags = SortedFlags::of(&self.users_flags());
        flags.has_linker_flag || flags.has_unknown_flag
    }

    /// The words that compile the standard library's headers just as a build does, and that name
    /// no file of the user's. There are none if a flag could change those headers in another way.
    pub fn words_for_library(&self, dialect_flags: &[String]) -> Option<Vec<String>> {
        let [first, last] =
            [&self.command_flags, &self.last_flags].map(|flags| SortedFlags::of(flags));
        if [&first, &last].iter().any(|flags| flags.forces_header || flags.has_unknown_flag) {
            return None;
        }
        Some(
            [&self.command, &first.plain, &self.profile_flags, dialect_flags, &last.plain].concat(),
        )
    }

    /// Asks the compiler what it is. The answer is cached for as long as the compiler is unchanged.
    pub fn identity(&self, build: &Build) -> Result<CompilerIdentity> {
        let entry = Entry::of("C++ compiler", &(&self.command, &self.command_flags, build.tools()));
        if let Some(identity) = entry.read() {
            return Ok(identity);
        }
        let empty = build.write("probe/empty.cpp", "")?;
        let output = build.path("probe/macros");
        let mut is_certain = true;
        for standard in NEWER_STANDARDS.into_iter().chain([CPP_17]) {
            let probe = Launch::new(&self.command).args(&self.command_flags).arg(standard);
            let said = build
                .run(&probe.args(["-w", "-E", "-dM"]).arg(&empty).arg("-o").arg(&output), NEED)?;
            if said.is_ok
                && let Ok(macros) = std::fs::read_to_string(&output)
            {
                let family = CompilerFamily::by_macros(&macros);
                let identity = CompilerIdentity { family, newest_standard: standard.into() };
                if is_certain {
                    entry.write(&identity);
                }
                return Ok(identity);
            }
            // A call that was killed, say, is no proof that the compiler lacks this standard.
            is_certain &= said.log.contains(standard);
        }
        // The compiler does not work. The build will say why, in the compiler's own words.
        Ok(CompilerIdentity { family: CompilerFamily::Other, newest_standard: CPP_17.into() })
    }
}

impl CompilerFamily {
    /// Clang defines GCC's macro too.
    fn by_macros(macros: &str) -> Self {
        if macros.contains("#define __clang__ ") {
            CompilerFamily::Clang
        } else if macros.contains("#define __GNUC__ ") {
            CompilerFamily::Gcc
        } else {
            CompilerFamily::Other
        }
    }
}

/// The headers that the preprocessor has read, in order, from what it prints under `-H`.
pub fn headers_in(log: &str) -> Vec<PathBuf> {
    // Each line has a dot for each level of nesting, then a space, and then the path.
    let lines = log.lines().filter(|line| line.starts_with('.'));
    lines
        .filter_map(|line| line.trim_start_matches('.').strip_prefix(' '))
        .map(PathBuf::from)
        .collect()
}
