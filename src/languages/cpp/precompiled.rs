//! `<bits/stdc++.h>`, precompiled, in the cache's folder. Nothing here may fail a build.
//!
//! A header is named `KEY.CHECKSUM.gch`, and is used only while it has that checksum.

use super::compiler::{Additions, Compiler, NEED};
use super::dialect::TODAY;
use crate::languages::Build;
use crate::support::digest::{digest, hex};
use crate::support::process::Launch;
use std::env;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, SystemTime};

/// Each takes about 100 MB.
const MAX_HEADERS: usize = 3;
/// A draft of this age has lost its compiler.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
/// The name of the copy of tcrun that makes a header.
const PRECOMPILER: &str = "tcrun-precompiler";

#[derive(Clone)]
pub struct Precompiled {
    /// The folder in which it is made. That is also the lock.
    draft: PathBuf,
    /// Beside the prelude, where GCC looks. If the header goes meanwhile, GCC reads the prelude.
    link: PathBuf,
    prelude: String,
    words: Vec<String>,
}

impl Precompiled {
    /// Links the header for this compiler and these flags into the build, if it has been made.
    pub fn find(build: &Build, compiler: &Compiler, prelude: String) -> Option<Self> {
        // The user's own headers could change without changing the key.
        let folder =
            crate::support::cache::folder().filter(|_| compiler.additions == Additions::Nothing)?;
        let version = build.run(&Launch::new(&compiler.words).arg("--version"), NEED).ok()?.log;
        if !version.contains("Free Software Foundation") {
            return None;
        }
        let dialect: Vec<_> = TODAY.flags.iter().map(|flag| flag.to_string()).collect();
        let words = [&compiler.words[..], &dialect, &compiler.flags].concat();
        let tools = build.tools();
        let key = &hex(&digest(&(&words, version, tools, &prelude)))[..16];
        let link = build.path("tcrun_prelude.h.gch");
        if let Some(header) = whole_header(folder, key) {
            File::open(&header).and_then(|file| file.set_modified(SystemTime::now())).ok();
            std::os::unix::fs::symlink(header, &link).ok()?;
        }
        Some(Precompiled { draft: folder.join(format!("{key}.draft")), link, prelude, words })
    }

    pub fn is_linked(&self) -> bool {
        self.link.exists()
    }

    pub fn unlink(&self) {
        fs::remove_file(&self.link).ok();
    }

    pub fn filler(&self) -> Option<Box<dyn FnOnce() + Send + Sync>> {
        let header = self.clone();
        (!self.is_linked()).then(|| Box::new(move || _ = header.fill()) as _)
    }

    /// Starts a copy of tcrun that outlives this one.
    fn fill(&self) -> io::Result<()> {
        make_room(&self.draft.with_file_name(""))?;
        fs::create_dir(&self.draft)?;
        fs::write(self.draft.join("prelude.h"), &self.prelude)?;
        let mut copy = Command::new(env::current_exe()?);
        copy.arg0(PRECOMPILER).arg(&self.draft).args(&self.words).env("TMPDIR", &self.draft);
        copy.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        copy.spawn().map(drop)
    }
}

/// One that is damaged is removed.
fn whole_header(folder: &Path, key: &str) -> Option<PathBuf> {
    let mut names = fs::read_dir(folder)
        .ok()?
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let name = names.find(|name| name.starts_with(key) && name.ends_with(".gch"))?;
    let header = folder.join(&name);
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

pub fn is_precompiler(own_name: &std::ffi::OsStr) -> bool {
    own_name == PRECOMPILER
}

/// The arguments are the draft, and then the compiler's command.
pub fn precompile() -> ExitCode {
    let Some(draft) = env::args_os().nth(1).map(PathBuf::from) else { return ExitCode::FAILURE };
    let header = draft.join("header");
    let mut compiler = Command::new("nice");
    compiler.args(["-n", "19"]).args(env::args_os().skip(2)).args(["-x", "c++-header"]);
    compiler.arg(draft.join("prelude.h")).arg("-o").arg(&header);
    if compiler.status().is_ok_and(|status| status.success())
        && let Ok(checksum) = checksum(&header)
    {
        fs::rename(header, draft.with_extension(format!("{checksum}.gch"))).ok();
    }
    fs::remove_dir_all(draft).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Removes abandoned drafts, and the headers that were used longest ago.
fn make_room(folder: &Path) -> io::Result<()> {
    let mut headers = Vec::new();
    let mut drafts = 0;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let age = path.metadata()?.modified()?.elapsed().unwrap_or_default();
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("draft") if age > ABANDONED_AFTER => fs::remove_dir_all(path)?,
            Some("draft") => drafts += 1,
            Some("gch") => headers.push((age, path)),
            _ => (),
        }
    }
    headers.sort();
    let kept = (MAX_HEADERS - 1).checked_sub(drafts).ok_or(io::ErrorKind::StorageFull)?;
    headers.iter().skip(kept).try_for_each(|(_, path)| fs::remove_file(path))
}
