//! Keeps `<bits/stdc++.h>` precompiled in the cache, which saves more than half of a typical build.
//!
//! A header is made in the background after a verdict, by a copy of tcrun that outlives the command.
//! It must never change a verdict, so a build uses it only if all of these hold:
//!
//! - It was made by the same compiler, with the same flags, from the same files of the library.
//!   Those are summed up in the `KEY` of its name, `KEY.CHECKSUM.gch`.
//! - It still has that checksum, so it is not damaged.
//! - No header of the user's would be found in place of one that it holds.

use super::compiler::{CompilerFamily, CppCompiler, NEED, headers_in};
use super::dialect::Dialect;
use super::flags::FOLDER_VARIABLES;
use super::library::{EVERYTHING, STAND_IN};
use crate::languages::Build;
use crate::languages::inputs::{self, Input};
use crate::support::cache::{self, Entry, Stamp};
use crate::support::digest::{Digest, digest, hex};
use crate::support::process::{Cancelled, Launch};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, SystemTime};

/// Each header takes 100 MB or more. A contest needs two, and a third under `--debug`.
const MAX_HEADERS: usize = 4;
/// A draft of this age has lost its compiler.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
/// The name under which a copy of tcrun is started to make headers.
const PRECOMPILER: &str = "tcrun-precompiler";
/// The file of a draft that holds the compiler's command.
const COMMAND_FILE: &str = "command";
/// The name of the file that is precompiled. The compiler's log is cleared of lines that name it.
const SOURCE_FILE: &str = "tcrun_precompiled.h";

/// The precompiled header that suits one build. It may not have been made yet.
#[derive(Clone)]
pub struct Precompiled {
    pub family: CompilerFamily,
    key: String,
    /// The compiler's command that makes the header, without the name of its output.
    command: Vec<OsString>,
    /// The folder in which the header is made. It also tells other runs that the work has begun.
    draft: PathBuf,
    /// The header itself, if it has been made.
    file: Option<PathBuf>,
    /// A folder of the build's, in which GCC finds the header.
    link_folder: PathBuf,
}

/// The files of the standard library that go into a header.
#[derive(Serialize, Deserialize)]
struct LibraryFiles {
    paths: BTreeSet<PathBuf>,
    stamps: Digest,
}

impl Precompiled {
    /// Looks up the header that holds `text`, and links it into the build if it has been made.
    /// Returns `None` if this build cannot have a header. Only an interruption is an error.
    pub fn find(
        build: &Build,
        compiler: &CppCompiler,
        dialect: &Dialect,
        text: &str,
    ) -> Result<Option<Self>> {
        match Precompiled::try_to_find(build, compiler, dialect, text) {
            Err(error) if !error.is::<Cancelled>() => Ok(None),
            found => found,
        }
    }

    fn try_to_find(
        build: &Build,
        compiler: &CppCompiler,
        dialect: &Dialect,
        text: &str,
    ) -> Result<Option<Self>> {
        let (Some(cache), Some(mut words)) =
            (cache::folder(), compiler.words_for_library(&dialect.flags))
        else {
            return Ok(None);
        };
        // GCC checks that a macro which only the build defines has no effect on the header, so one
        // header serves with `ONLINE_JUDGE`, with `LOCAL` and with neither. Clang does not check.
        let family = compiler.identity(build)?.family;
        if family == CompilerFamily::Clang {
            words.extend(compiler.venue_flag.clone());
        }
        let sources = write_sources(cache, text)?;
        let command = Launch::new(words).arg("-idirafter").arg(&sources);
        let command = command.args(["-x", "c++-header", "-c"]).arg(sources.join(SOURCE_FILE));

        let sdk = ["SDKROOT", "DEVELOPER_DIR"].map(env::var_os);
        let recipe = digest(&(&command.words, build.tools(), sdk));
        let library = LibraryFiles::of(build, &command, &recipe)?;
        let has_own_everything =
            build.source.folder.as_ref().is_some_and(|folder| folder.join(EVERYTHING).exists());
        if has_own_everything
            || compiler.header_folders().iter().any(|folder| library.may_be_hidden_by(folder))
        {
            return Ok(None);
        }

        let key = &hex(&digest(&(recipe, library.stamps)))[..16];
        let header = Precompiled {
            family,
            key: key.into(),
            command: command.words,
            draft: cache.join(format!("{key}.draft")),
            file: undamaged_header(cache, key),
            link_folder: build.path("tcrun_precompiled").join(key),
        };
        if let Some(file) = &header.file {
            // The headers that were used longest ago are the first to go.
            File::open(file)?.set_modified(SystemTime::now()).ok();
            let next = format!("#include_next <{EVERYTHING}>");
            let text = text.replace(&format!("#include <{EVERYTHING}>"), &next);
            // Outside of a system header, `-pedantic` would object to `#include_next`.
            build.write(header.stub(), format!("#pragma GCC system_header\n{text}"))?;
            std::os::unix::fs::symlink(file, header.stub().with_extension("h.gch"))?;
        }
        Ok(Some(header))
    }

    pub fn is_ready(&self) -> bool {
        self.file.is_some()
    }

    /// A file with the header's text. When GCC is to include it, GCC takes the precompiled header
    /// beside it. If that does not suit the source or has gone meanwhile, GCC reads this file.
    pub fn stub(&self) -> PathBuf {
        self.link_folder.join(EVERYTHING)
    }

    /// The flags that have a program use this header. GCC can use it only for the first include of
    /// a build, so the header is included ahead of the source where that `may_come_first`.
    pub fn flags_for_program(&self, may_come_first: bool) -> Vec<OsString> {
        match (&self.file, self.family) {
            (None, _) => Vec::new(),
            (Some(file), CompilerFamily::Clang) => vec!["-include-pch".into(), file.into()],
            _ if may_come_first => vec!["-include".into(), self.stub().into()],
            _ => vec!["-isystem".into(), self.link_folder.clone().into()],
        }
    }

    /// Tells whether a build has failed because of this header, and removes the header if so.
    /// Clang fails on a header that does not suit it, where GCC would do without.
    pub fn discard_if_refused(&self, build: &Build) -> Result<bool> {
        let (Some(file), CompilerFamily::Clang) = (&self.file, self.family) else {
            return Ok(false);
        };
        let flags = self.command.iter().take_while(|word| *word != "-x");
        let probe =
            Launch::new(flags).args(["-w", "-fsyntax-only"]).args(self.flags_for_program(true));
        let is_refused = !build.run(&probe.arg(build.write("probe/empty.cpp", "")?), NEED)?.is_ok;
        if is_refused {
            fs::remove_file(file).ok();
        }
        Ok(is_refused)
    }

    /// Claims the making of this header, which fails if another run has claimed it.
    fn start_draft(&self) -> Result<()> {
        let cache = self.draft.with_file_name("");
        remove_abandoned_drafts(&cache)?;
        ensure!(!self.draft.exists(), "the header is being made");
        ensure!(
            name_of_header(&cache, &self.key).is_none(),
            "the header was made during this build"
        );
        make_room(&cache)?;
        fs::create_dir(&self.draft)?;
        Ok(fs::write(self.draft.join(COMMAND_FILE), postcard::to_stdvec(&self.command)?)?)
    }
}

impl LibraryFiles {
    /// Asks the preprocessor which files the command reads. The answer is cached until one changes.
    fn of(build: &Build, command: &Launch, recipe: &Digest) -> Result<Self> {
        let entry = Entry::of("files of a precompiled header", recipe);
        if let Some(files) = inputs::recalled(&entry) {
            return Ok(files);
        }
        inputs::remember(&entry, || {
            let mut listing = command.clone().args(["-E", "-H", "-o"]).arg(build.path("library"));
            for variable in FOLDER_VARIABLES {
                listing = listing.env(variable, None::<&str>);
            }
            let output = build.run_for_whole_log(&listing, NEED)?;
            let paths = BTreeSet::from_iter(headers_in(&output.log));
            ensure!(output.is_ok && !paths.is_empty(), "the library's headers cannot be listed");
            let stamps = digest(&Vec::from_iter(paths.iter().map(|path| Stamp::of(path))));
            let inputs = paths.iter().cloned().map(Input::Artifact).collect();
            Ok((LibraryFiles { paths, stamps }, inputs))
        })
    }

    /// Whether this folder has a file that an include could find in place of one of the library's.
    /// The name in an include is some ending of its file's path, so every ending is tried.
    fn may_be_hidden_by(&self, folder: &Path) -> bool {
        let mut endings = BTreeSet::new();
        for path in &self.paths {
            endings
                .extend(path.ancestors().skip(1).filter_map(|start| path.strip_prefix(start).ok()));
        }
        endings.iter().any(|ending| folder.join(ending).is_file())
    }
}

/// Writes the text to precompile and our stand-in for `<bits/stdc++.h>`, and returns their folder.
/// They lie in the cache, because clang needs them unchanged for as long as it uses the header.
fn write_sources(cache: &Path, text: &str) -> io::Result<PathBuf> {
    let folder = cache.join("tcrun_precompiled").join(&hex(&digest(&(text, STAND_IN)))[..16]);
    for (name, contents) in [(SOURCE_FILE, text), (EVERYTHING, STAND_IN)] {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|bytes| bytes == contents.as_bytes()) {
            fs::create_dir_all(path.with_file_name(""))?;
            let mut draft = tempfile::NamedTempFile::new_in(&folder)?;
            draft.write_all(contents.as_bytes())?;
            draft.persist(path)?;
        }
    }
    Ok(folder)
}

/// The file name of the header with this key, if it has been made.
fn name_of_header(cache: &Path, key: &str) -> Option<String> {
    let entries = fs::read_dir(cache).ok()?.flatten();
    let mut names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    names.find(|name| name.starts_with(key) && name.ends_with(".gch"))
}

/// Finds the header with this key. A damaged one is removed, so that it is made again.
fn undamaged_header(cache: &Path, key: &str) -> Option<PathBuf> {
    let name = name_of_header(cache, key)?;
    let header = cache.join(&name);
    if checksum(&header).is_ok_and(|checksum| name == format!("{key}.{checksum}.gch")) {
        return Some(header);
    }
    fs::remove_file(header).ok();
    None
}

fn checksum(file: &Path) -> io::Result<u32> {
    let mut reader = BufReader::with_capacity(1 << 17, File::open(file)?);
    let mut hasher = crc32fast::Hasher::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.finalize())
}

/// Starts a copy of tcrun that makes these headers, one after another. A failure only costs time.
pub fn make_in_background(headers: &[Precompiled]) {
    let Ok(tcrun) = env::current_exe() else { return };
    let mut drafts = Vec::new();
    for header in headers {
        if header.start_draft().is_ok() {
            drafts.push(&header.draft);
        }
    }
    if drafts.is_empty() {
        return;
    }
    let mut copy = Command::new(tcrun);
    copy.arg0(PRECOMPILER).args(drafts).process_group(0);
    copy.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    copy.spawn().ok();
}

pub fn is_precompiler(own_name: &OsStr) -> bool {
    own_name == PRECOMPILER
}

/// The `main` of that copy of tcrun. Its arguments are the drafts.
pub fn precompile() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for draft in env::args_os().skip(1).map(PathBuf::from) {
        if finish_draft(&draft).is_err() {
            code = ExitCode::FAILURE;
        }
        fs::remove_dir_all(draft).ok();
    }
    code
}

fn finish_draft(draft: &Path) -> Result<()> {
    let command: Vec<OsString> = postcard::from_bytes(&fs::read(draft.join(COMMAND_FILE))?)?;
    let header = draft.join("header");
    let mut compiler = Command::new("nice");
    compiler.args(["-n", "19"]).args(command).arg("-o").arg(&header).env("TMPDIR", draft);
    for variable in FOLDER_VARIABLES {
        compiler.env_remove(variable);
    }
    ensure!(compiler.status()?.success(), "the header does not compile");
    let finished = draft.with_extension(format!("{}.gch", checksum(&header)?));
    Ok(fs::rename(header, finished)?)
}

fn remove_abandoned_drafts(cache: &Path) -> io::Result<()> {
    for (age, draft) in by_age(cache, "draft")? {
        if age > ABANDONED_AFTER {
            fs::remove_dir_all(draft)?;
        }
    }
    Ok(())
}

/// Makes room for one more header, by removing those that were used longest ago.
fn make_room(cache: &Path) -> Result<()> {
    let drafts = by_age(cache, "draft")?.len();
    ensure!(drafts < MAX_HEADERS, "too many headers are being made");
    for (_, header) in by_age(cache, "gch")?.iter().skip(MAX_HEADERS - 1 - drafts) {
        fs::remove_file(header)?;
    }
    Ok(())
}

/// The cache's files with this extension, the newest first, each with its age.
fn by_age(cache: &Path, extension: &str) -> io::Result<Vec<(Duration, PathBuf)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(cache)? {
        let path = entry?.path();
        if path.extension().is_some_and(|own| own == extension) {
            files.push((path.metadata()?.modified()?.elapsed().unwrap_or_default(), path));
        }
    }
    files.sort();
    Ok(files)
}
