//! `<bits/stdc++.h>`, precompiled, in the user's cache folder. Nothing here may fail a build.

use super::compile::{Compiler, NEED};
use super::dialect::TODAY;
use crate::languages::Build;
use crate::languages::build::Said;
use crate::process::Launch;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, io};

/// Each takes about 100 MB.
const MAX_HEADERS: usize = 3;
/// A draft of this age has lost its compiler.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

pub struct Precompiled {
    header: PathBuf,
    /// Beside the prelude, where GCC looks. If the header goes meanwhile, GCC reads the prelude.
    link: PathBuf,
    prelude: String,
    words: Vec<String>,
}

impl Precompiled {
    /// Links the header for this compiler and these flags into the build, whether it exists yet or not.
    pub fn find(build: &Build, compiler: &Compiler, prelude: &str) -> Option<Self> {
        let folder = crate::cache::folder()?;
        let dialect: Vec<_> = TODAY.flags.iter().map(|flag| flag.to_string()).collect();
        let words = [&compiler.words[..], &dialect, &compiler.flags].concat();
        // The user's own headers can change without changing the key.
        let has_own_headers =
            words.iter().any(|word| ["-I", "-i", "@"].iter().any(|flag| word.starts_with(flag)))
                || ["CPATH", "CPLUS_INCLUDE_PATH"].iter().any(|name| env::var_os(name).is_some());
        let version = build.run(&Launch::new(&compiler.words).arg("--version"), NEED).ok()?.log;
        if has_own_headers || !version.contains("Free Software Foundation") {
            return None;
        }
        let key = rustc_hash::FxBuildHasher.hash_one((&words, version, prelude));
        let header = folder.join(format!("{key:016x}.gch"));
        let link = build.path("tcrun_prelude.h.gch");
        File::open(&header).and_then(|file| file.set_modified(SystemTime::now())).ok();
        std::os::unix::fs::symlink(&header, &link).ok()?;
        Some(Precompiled { header, link, prelude: prelude.to_string(), words })
    }

    /// Takes the link away. If the header may be why a build failed, drops that too and says so.
    pub fn unlink(&self, said: &Said) -> bool {
        fs::remove_file(&self.link).ok();
        let is_damaged = ["PCH", "precompiled", ".gch", "internal compiler error"]
            .iter()
            .any(|sign| said.log.contains(sign));
        let is_suspect = !said.is_ok && (is_damaged || !said.log.contains("tcrun_solution.cpp"));
        is_suspect && fs::remove_file(&self.header).is_ok()
    }

    pub fn filler(self) -> Option<Box<dyn FnOnce() + Send + Sync>> {
        (!self.header.exists()).then(|| Box::new(move || _ = self.fill()) as _)
    }

    /// Starts a compiler that outlives us. Its draft is the lock, and is renamed when it is whole.
    fn fill(&self) -> io::Result<()> {
        const SCRIPT: &str = r#"draft=$1; shift
            nice -n 19 "$@" -x c++-header "$draft/prelude.h" -o "$draft/gch" && mv "$draft/gch" "${draft%.draft}.gch"
            rm -r "$draft""#;
        let folder = self.header.with_file_name("");
        let draft = self.header.with_extension("draft");
        fs::create_dir_all(&folder)?;
        make_room(&folder)?;
        fs::create_dir(&draft)?;
        fs::write(draft.join("prelude.h"), &self.prelude)?;
        let mut shell = Command::new("sh");
        shell.args(["-c", SCRIPT, "sh"]).arg(&draft).args(&self.words).env("TMPDIR", &draft);
        shell
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(drop)
    }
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
