//! Makes one file of a C++ solution, with the user's own headers in their places.
//!
//! `inline.rs` guesses the text. The preprocessor then has to make the same code of that text, in
//! an empty folder, as it makes of the source at home.

use super::compile::{self, NEEDS_OLD_HEADERS, NEEDS_TYPED_MAIN};
use super::compiler::{CppCompiler, NEED, headers_in};
use super::dialect::Dialect;
use super::inline::{self, InlineOptions, InlinedSource};
use super::{library, lines, opening, wrapping};
use crate::languages::build::{Build, Draft, MissingTool};
use crate::support::text::clip;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// These macros tell where or when some text is built, which a bundle cannot keep.
const PLACE_MACROS: [&str; 6] =
    ["__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__TIME__", "__INCLUDE_LEVEL__"];

/// Runs the preprocessor as a build would, on the source or on the text of its bundle.
struct Preprocessor<'a> {
    build: &'a Build,
    compiler: CppCompiler,
    dialect: Dialect,
}

struct Preprocessed {
    /// The code, unless the preprocessor has failed.
    code: Option<String>,
    /// The real paths of the headers that it has read, in order, up to any failure.
    headers: Vec<PathBuf>,
}

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let mut options =
        InlineOptions { leaves_atcoder: build.leaves_crates, ..InlineOptions::default() };
    let mut inlined = inline::with_chosen_headers(&build.source, &options);
    let mut notes = Vec::new();
    if inlined.text != build.source.text
        || inlined.uses_atcoder
        || has_unsure_include(&inlined.text)
    {
        match checked_text(build, &mut options, &mut notes) {
            Ok(checked) => inlined = checked,
            // Without a compiler the guess has to do, and the trial says that nothing was tried.
            Err(error) if error.is::<MissingTool>() => (),
            Err(error) => return Err(error),
        }
    }
    let optional =
        inlined.headers.iter().filter(|header| inlined.optional_headers.contains(header));
    if let Some(names) = names_of(optional, build) {
        notes.push(format!(
            "put in, though the source can do without it under `__has_include`: {names}"
        ));
    }

    let text = if build.is_program() { inlined.text } else { with_driver(build, &inlined.text)? };
    let mut draft = Draft { notes, ..build.draft(text) };
    if inlined.uses_atcoder {
        match (options.leaves_atcoder, options.atcoder_root) {
            (false, _) => {
                draft.way_to_shrink = Some("on AtCoder, --crates leaves <atcoder/…> to the judge")
            }
            // The trial stands for AtCoder, so it gets the library.
            (true, Some(root)) => {
                draft.source.judges_flags = vec!["-idirafter".into(), root.to_string_lossy().into()]
            }
            (true, None) => {
                draft.why_untried = Some("the AtCoder Library is not installed here".into())
            }
        }
    }
    Ok(draft)
}

/// Whether the text may depend on a header of the user's in a way that only the preprocessor sees.
fn has_unsure_include(text: &str) -> bool {
    lines::logical_lines(text).iter().any(|line| {
        let is_include =
            line.directive().is_some_and(|directive| directive.name.starts_with("include"));
        is_include && line.included_header().is_none() || line.code.contains("__has_include")
    })
}

/// Settles the options by what the preprocessor reads at home, puts the headers in, and checks that.
fn checked_text(
    build: &Build,
    options: &mut InlineOptions,
    notes: &mut Vec<String>,
) -> Result<InlinedSource> {
    let preprocessor = Preprocessor::new(build)?;
    let at_home = preprocessor.at_home(&[])?;
    options.atcoder_root = atcoder_root(&at_home.headers);
    let mut inlined = inline::with_chosen_headers(&build.source, options);
    // The trial shows why a source does not compile.
    let Some(code_at_home) = &at_home.code else { return Ok(inlined) };

    // A header that was not read here may still be read on a judge with another compiler. So it is
    // left out only if it is the lack of `ONLINE_JUDGE`, or `LOCAL` in its place, that brings it in.
    let mut unread = inlined.headers.clone();
    unread.retain(|header| !at_home.headers.contains(header));
    if build.settings.is_online_judge() && !unread.is_empty() {
        let read_offline = preprocessor.at_home(&["-UONLINE_JUDGE"])?.headers;
        let read_locally = preprocessor.at_home(&["-UONLINE_JUDGE", "-DLOCAL"])?.headers;
        // The first such header includes the others, or stands next to them.
        let needed_offline = unread.iter().find(|header| read_offline.contains(header));
        if let Some(name) = names_of(needed_offline, build) {
            notes.push(format!(
                "{name} is not put in, since it is only included without ONLINE_JUDGE"
            ));
        }
        unread.retain(|header| read_offline.contains(header) || read_locally.contains(header));
        options.left_out = unread;
        inlined = inline::with_chosen_headers(&build.source, options);
    }

    let away = preprocessor.away(&inlined.text, options)?;
    let file = build.source.path.display();
    let Some(code_away) = &away.code else {
        let is_missed =
            |header: &&PathBuf| !inlined.headers.contains(header) && !away.headers.contains(header);
        if let Some(name) = names_of(at_home.headers.iter().find(is_missed), build) {
            bail!(
                "{file} includes {name} in a way that a bundle cannot follow, such as by a macro; \
                 write the header's name in a plain #include"
            );
        }
        return Ok(inlined);
    };
    if let Some(line) = first_different_line(code_at_home, code_away) {
        bail!(
            "with its headers put in, {file} would be another program; it first differs at `{}`",
            clip(line.trim(), 100)
        );
    }
    Ok(inlined)
}

impl<'a> Preprocessor<'a> {
    fn new(build: &'a Build) -> Result<Self> {
        let compiler = CppCompiler::new(build)?;
        let dialect = compile::first_dialect(&compiler, build)?;
        Ok(Preprocessor { build, compiler, dialect })
    }

    /// Preprocesses the source among the user's files.
    fn at_home(&self, flags: &[&str]) -> Result<Preprocessed> {
        let Build { source, .. } = self.build;
        let copy = self
            .build
            .write(self.build.mirrored_folder()?.join("tcrun_solution.cpp"), &source.text)?;
        self.run(&copy, source.folder.as_deref(), flags)
    }

    /// Preprocesses a bundle's text in a folder that holds nothing but what its judge has.
    fn away(&self, text: &str, options: &InlineOptions) -> Result<Preprocessed> {
        let file = self.build.write("empty/main.cpp", text)?;
        if options.leaves_atcoder
            && let Some(root) = &options.atcoder_root
        {
            std::os::unix::fs::symlink(root.join("atcoder"), file.with_file_name("atcoder"))?;
        }
        self.run(&file, file.parent(), &[])
    }

    /// `folder` is searched last for `<…>`, as the source's own is in a build.
    fn run(&self, file: &Path, folder: Option<&Path>, flags: &[&str]) -> Result<Preprocessed> {
        let output = self.build.path("preprocessed");
        let mut command =
            self.compiler.launch().args(&self.dialect.flags).args(&self.compiler.last_flags);
        command = command.args(flags).args(["-E", "-P", "-H", "-w"]);
        command = command.args(PLACE_MACROS.map(|name| format!("-D{name}=0")));
        if let Some(folder) = folder {
            command = command.arg("-idirafter").arg(folder);
        }
        command = command.arg("-idirafter").arg(compile::write_stand_in(self.build)?);
        let said = self.build.run_for_whole_log(&command.arg(file).arg("-o").arg(&output), NEED)?;
        let code = if said.is_ok {
            Some(String::from_utf8_lossy(&std::fs::read(output)?).into())
        } else {
            None
        };
        let headers =
            headers_in(&said.log).iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Preprocessed { code, headers })
    }
}

/// The folder that holds `atcoder/`, if any of these headers is the AtCoder Library's.
fn atcoder_root(headers: &[PathBuf]) -> Option<PathBuf> {
    headers.iter().find_map(|header| {
        let root = header.parent()?.parent()?;
        let name = header.strip_prefix(root).ok()?.to_str()?;
        if library::is_atcoders(name) { Some(root.into()) } else { None }
    })
}

/// Returns the line of `code` that holds its first token which `other` does not share.
fn first_different_line<'a>(code: &'a str, other: &str) -> Option<&'a str> {
    let mut others = lines::tokens(other);
    let offset = match lines::tokens(code).find(|token| others.next() != Some(token)) {
        Some(token) => token.as_ptr() as usize - code.as_ptr() as usize,
        None if others.next().is_some() => code.trim_end().len(),
        None => return None,
    };
    let line_start = code[..offset].rfind('\n').map_or(0, |end| end + 1);
    Some(code[line_start..].lines().next().unwrap_or_default())
}

/// Lists headers for a message, by their paths from the source's folder if they lie within it.
fn names_of<'a>(headers: impl IntoIterator<Item = &'a PathBuf>, build: &Build) -> Option<String> {
    let folder = build.source.folder.as_ref()?.canonicalize().ok()?;
    let mut names = Vec::new();
    for header in headers {
        let name = header.strip_prefix(&folder).unwrap_or(header).display().to_string();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() { None } else { Some(names.join(", ")) }
}

/// Makes a program of a class: one that reads a case on stdin, and prints the method's answer.
fn with_driver(build: &mut Build, text: &str) -> Result<String> {
    // Only a compiler can tell that the old headers are needed. Without one, they are left out.
    if let Err(error) = build.compile()
        && !error.is::<MissingTool>()
    {
        return Err(error);
    }
    let has_old_headers = build.path(NEEDS_OLD_HEADERS).exists();
    let prelude = Dialect { has_old_headers, ..Dialect::cpp_17() }.prelude();
    let format = build.format_part(include_str!("plain.cpp"), include_str!("topcoder.cpp"));
    let needs_typed_main = build.path(NEEDS_TYPED_MAIN).exists();
    let solution = if needs_typed_main { wrapping::with_typed_main(text) } else { text.into() };
    // A debugger and the judge's compiler then name the user's own file and lines.
    let name = build.source.path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-+ ".contains(c), "_");
    let solution = format!("#line 1 \"{name}\"\n{solution}");
    let program = wrapping::around(build, &(format + "\n" + include_str!("bundle.cpp")), &solution);
    Ok(opening::library_switches(text) + &prelude + &program)
}
