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
use crate::languages::source::read_code;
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
    /// The code, or else the preprocessor's first error.
    code: Result<String, String>,
    /// The real paths of the headers that it has read, in order, up to any failure.
    headers: Vec<PathBuf>,
}

/// The text of a bundle, before a class gets its driver, and what was learnt in making it.
#[derive(Default)]
struct BundleText {
    options: InlineOptions,
    inlined: InlinedSource,
    notes: Vec<String>,
    /// Whether the source needs the AtCoder Library, and this machine does not have it.
    lacks_atcoder: bool,
}

pub fn bundle(build: &mut Build) -> Result<Draft> {
    let mut text = BundleText::default();
    text.options.leaves_atcoder = build.leaves_crates;
    text.inline(build);
    let guess = &text.inlined;
    if guess.text != build.source.text || guess.uses_atcoder || has_unsure_include(&guess.text) {
        // Without a compiler the guess has to do, and the trial says that nothing was tried.
        if let Err(error) = text.settle_and_check(build)
            && !error.is::<MissingTool>()
        {
            return Err(error);
        }
    }
    let BundleText { options, inlined, mut notes, lacks_atcoder } = text;
    // A bundle is text, so a header's code has to be UTF-8.
    for header in &inlined.headers {
        read_code(header)?;
    }
    for (path, name) in &inlined.optional_headers {
        if inlined.headers.contains(path) {
            notes.push(format!(
                "{name} is put in, though under `__has_include` the source can do without it"
            ));
        }
    }
    notes.extend(notes_of_flags(&CppCompiler::new(build)?.users_flags(), &inlined.text));
    if let Some(line) = inlined.computed_includes.first() {
        let line = clip(line, 100);
        notes.push(format!(
            "`{line}` is left as it is, so if it names a header of yours, a judge will lack that"
        ));
    }

    let text = if build.is_program() { inlined.text } else { with_driver(build, &inlined.text)? };
    let mut draft = Draft { notes, ..build.draft(text) };
    if !options.leaves_atcoder {
        if inlined.uses_atcoder {
            draft.way_to_shrink = Some("on AtCoder, --crates leaves <atcoder/…> to the judge");
        }
    } else if lacks_atcoder {
        draft.why_untried = Some("the AtCoder Library is not installed here".into());
    } else if let Some(root) = options.atcoder_root {
        // The trial stands for AtCoder, so it gets the library.
        draft.source.judges_flags = vec!["-idirafter".into(), root.to_string_lossy().into()];
    }
    Ok(draft)
}

/// Names each flag of the user's that includes a header, or that sets a macro which the text uses.
fn notes_of_flags(flags: &[String], text: &str) -> Vec<String> {
    let mut notes = Vec::new();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let starts = ["-D", "-U", "-include", "-imacros"];
        let Some(start) = starts.into_iter().find(|start| flag.starts_with(start)) else {
            continue;
        };
        // A flag's value is either joined to it, or the next word.
        let (value, written) = match &flag[start.len()..] {
            "" => {
                let Some(value) = flags.next() else { break };
                (&value[..], format!("{flag} {value}"))
            }
            joined => (joined, flag.clone()),
        };
        let name = value.split(['=', '(']).next().unwrap_or(value);
        let is_judges_own = start == "-D" && name == "ONLINE_JUDGE";
        let is_used = lines::tokens(text).any(|token| token == name);
        if start.starts_with("-i") || is_used && !is_judges_own {
            notes.push(format!("your flag `{written}` is on here, and will be off on a judge"));
        }
    }
    notes
}

/// Whether the text may depend on a header of the user's in a way that only the preprocessor sees.
fn has_unsure_include(text: &str) -> bool {
    lines::logical_lines(text).iter().any(|line| {
        let is_include =
            line.directive().is_some_and(|directive| directive.name.starts_with("include"));
        is_include && line.included_header().is_none() || line.code.contains("__has_include")
    })
}

impl BundleText {
    fn inline(&mut self, build: &Build) {
        self.inlined = inline::with_chosen_headers(&build.source, &self.options);
    }

    /// Corrects the guess by what the preprocessor reads at home, and then checks it.
    fn settle_and_check(&mut self, build: &Build) -> Result<()> {
        let preprocessor = Preprocessor::new(build)?;
        let at_home = preprocessor.at_home()?;
        self.options.atcoder_root = atcoder_root(&at_home.headers);
        self.options.read_at_home = at_home.headers.clone();
        self.inline(build);
        let code_at_home = match &at_home.code {
            Ok(code) => code,
            // The trial shows why a source does not compile.
            Err(error) => {
                self.lacks_atcoder = self.inlined.uses_atcoder
                    && self.options.atcoder_root.is_none()
                    && error.contains("atcoder/");
                return Ok(());
            }
        };
        if build.settings.is_online_judge() {
            self.leave_out_local_headers(build, &at_home.headers);
        }

        let away = preprocessor.away(&self.inlined.text, &self.options)?;
        let file = build.source.path.display();
        let is_missed = |header: &&PathBuf| {
            !self.inlined.headers.contains(header) && !away.headers.contains(header)
        };
        if let Ok(code_away) = &away.code {
            if let Some(line) = first_different_line(code_at_home, code_away) {
                let line = clip(line.trim(), 100);
                let cause = match self.header_read_more_often(&at_home.headers) {
                    Some(header) => format!(
                        "; {} may include itself, which a bundle cannot follow",
                        name_of(header, build)
                    ),
                    None => String::new(),
                };
                bail!(
                    "with its headers put in, {file} would be another program; it first differs at `{line}`{cause}"
                );
            }
        } else if let Some(header) = at_home.headers.iter().find(is_missed) {
            bail!(
                "{file} includes {} in a way that a bundle cannot follow, such as by a macro; \
                 write the header's name in a plain #include",
                name_of(header, build)
            );
        }
        Ok(())
    }

    /// Finds a header that the preprocessor has `read` more often than it was put in.
    fn header_read_more_often(&self, read: &[PathBuf]) -> Option<&PathBuf> {
        let put_in = &self.inlined.headers;
        let count = |header, all: &[PathBuf]| all.iter().filter(|other| *other == header).count();
        put_in.iter().find(|header| count(*header, read) > count(*header, put_in))
    }

    /// Leaves out the headers that no judge can reach if it defines `ONLINE_JUDGE` and not `LOCAL`.
    /// A header that was `read` here stays in any case.
    fn leave_out_local_headers(&mut self, build: &Build, read: &[PathBuf]) {
        let InlinedSource { headers, reached_with_online_judge, reached_with_neither, .. } =
            &self.inlined;
        let mut local = headers.clone();
        local
            .retain(|header| !read.contains(header) && !reached_with_online_judge.contains(header));
        // A judge that does not define `ONLINE_JUDGE` would stop at the first of these.
        if let Some(header) = local.iter().find(|header| reached_with_neither.contains(header)) {
            let name = name_of(header, build);
            self.notes.push(format!(
                "{name} is not put in, since it is only included without ONLINE_JUDGE"
            ));
        }
        self.options.left_out = local;
        self.inline(build);
    }
}

impl<'a> Preprocessor<'a> {
    fn new(build: &'a Build) -> Result<Self> {
        let compiler = CppCompiler::new(build)?;
        let dialect = compile::first_dialect(&compiler, build)?;
        Ok(Preprocessor { build, compiler, dialect })
    }

    /// Preprocesses the source among the user's files.
    fn at_home(&self) -> Result<Preprocessed> {
        let Build { source, .. } = self.build;
        let copy = self
            .build
            .write(self.build.mirrored_folder()?.join("tcrun_solution.cpp"), &source.text)?;
        self.run(&copy, source.folder.as_deref())
    }

    /// Preprocesses a bundle's text in a folder that holds nothing but what its judge has.
    fn away(&self, text: &str, options: &InlineOptions) -> Result<Preprocessed> {
        let file = self.build.write("empty/main.cpp", text)?;
        if options.leaves_atcoder
            && let Some(root) = &options.atcoder_root
        {
            std::os::unix::fs::symlink(root.join("atcoder"), file.with_file_name("atcoder"))?;
        }
        self.run(&file, file.parent())
    }

    /// `folder` is searched last for `<…>`, as the source's own is in a build.
    fn run(&self, file: &Path, folder: Option<&Path>) -> Result<Preprocessed> {
        let output = self.build.path("preprocessed");
        let mut command =
            self.compiler.launch().args(&self.dialect.flags).args(&self.compiler.last_flags);
        command = command.args(["-E", "-P", "-H", "-w"]);
        command = command.args(PLACE_MACROS.map(|name| format!("-D{name}=0")));
        if let Some(folder) = folder {
            command = command.arg("-idirafter").arg(folder);
        }
        command = command.arg("-idirafter").arg(compile::write_stand_in(self.build)?);
        let said = self.build.run_for_whole_log(&command.arg(file).arg("-o").arg(&output), NEED)?;
        let code = if said.is_ok {
            Ok(String::from_utf8_lossy(&std::fs::read(output)?).into())
        } else {
            Err(said
                .log
                .lines()
                .find_map(|line| line.split_once("error: "))
                .unwrap_or_default()
                .1
                .into())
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

/// Names a header in a message, by its path from the source's folder if it lies within that.
fn name_of(header: &Path, build: &Build) -> String {
    let folder = build.source.folder.as_ref().and_then(|folder| folder.canonicalize().ok());
    header.strip_prefix(folder.unwrap_or_default()).unwrap_or(header).display().to_string()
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
