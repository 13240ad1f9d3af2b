//! Joins Java files into one, in which all their classes lie in the unnamed package.
//!
//! Nothing can be imported from that package. So each import of the user's own is dropped, `lib.Graph`
//! becomes `Graph`, and an imported nested class such as `Edge` becomes `Graph.Edge`. This works on
//! tokens, and so is only a guess, which `same_code.rs` checks.

use super::syntax::{JavaImport, Preamble, declared_type, member_types, top_level_types};
use crate::languages::lexer::{self, SourceToken};
use crate::support::text::is_among;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The new name of a class of the user's that is called `Main`, where the bundle has its own.
pub const OTHER_MAIN: &str = "TcrunUnusedMain";

pub struct JavaFile {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Default)]
pub struct MergedFiles {
    /// The imports of Java's library, each on a line.
    pub imports: String,
    pub types: String,
    /// Whether any use of a nested class had to be rewritten.
    pub has_qualified_names: bool,
    /// The likely cause if the text does not compile: a variable that a rewritten name runs into.
    pub variable_in_the_way: Option<String>,
}

struct ParsedFile<'a> {
    file: &'a JavaFile,
    tokens: Vec<SourceToken<'a>>,
    preamble: Preamble<'a>,
}

/// A type of the user's that can be imported.
struct OwnType<'a> {
    package: Vec<&'a str>,
    /// The outer types come first and this one last, as in `[Graph, Edge]`.
    nesting: Vec<&'a str>,
    file: &'a JavaFile,
}

struct Merger<'a> {
    own_types: Vec<OwnType<'a>>,
    /// The folders under which the user's packages lie.
    roots: &'a [PathBuf],
    keeps_main: bool,
}

/// Joins the files. The user's class `Main` is renamed to make way for ours, unless `keeps_main` is set.
pub fn merge(files: &[JavaFile], roots: &[PathBuf], keeps_main: bool) -> Result<MergedFiles> {
    let mut parsed = Vec::new();
    let mut own_types = Vec::new();
    for file in files {
        let tokens = lexer::tokens(&file.text);
        let preamble = Preamble::of(&tokens);
        for nesting in member_types(&tokens) {
            own_types.push(OwnType { package: preamble.package.clone(), nesting, file });
        }
        parsed.push(ParsedFile { file, tokens, preamble });
    }
    let merger = Merger { own_types, roots, keeps_main };
    merger.ensure_distinct_names(&parsed)?;

    let mut merged = MergedFiles::default();
    for file in &parsed {
        for import in file.preamble.imports.iter().filter(|import| !merger.is_own(import)) {
            if !merged.imports.lines().any(|line| line == import.text) {
                merged.imports.extend([&import.text, "\n"]);
            }
        }
        let nested_types = merger.imported_nested_types(file)?;
        merged.has_qualified_names |= !nested_types.is_empty();
        if merged.variable_in_the_way.is_none() {
            merged.variable_in_the_way = merger.variable_in_the_way(file, &nested_types);
        }
        merged.types.extend([&merger.types_of(file, &nested_types), "\n"]);
    }
    Ok(merged)
}

impl<'a> OwnType<'a> {
    /// The parts of its full name.
    fn path(&self) -> Vec<&'a str> {
        [&self.package[..], &self.nesting].concat()
    }
}

impl<'a> Merger<'a> {
    fn top_level_types(&self) -> impl Iterator<Item = &OwnType<'a>> {
        self.own_types.iter().filter(|ty| ty.nesting.len() == 1)
    }

    /// In one file, a simple name can stand for only one class, whether declared or imported.
    fn ensure_distinct_names(&self, files: &[ParsedFile<'a>]) -> Result<()> {
        let mut classes: Vec<_> = self.top_level_types().map(|ty| (ty.path(), ty.file)).collect();
        for (at, (path, file)) in classes.iter().enumerate() {
            if let Some((_, other)) =
                classes[..at].iter().find(|(other, _)| other.last() == path.last())
            {
                bail!(
                    "a bundle cannot hold two classes that are named {}, as in {} and {}; rename one",
                    path[path.len() - 1],
                    other.path.display(),
                    file.path.display()
                );
            }
        }
        for ParsedFile { file, preamble, .. } in files {
            for import in &preamble.imports {
                if import.is_static || import.path.last() == Some(&"*") || self.is_own(import) {
                    continue;
                }
                let clashes =
                    |path: &[&str]| path.last() == import.path.last() && path != import.path;
                if let Some((path, other)) = classes.iter().find(|(path, _)| clashes(path)) {
                    bail!(
                        "{} imports {}, and {} has {}, but one file can have only one class of that \
                         name; write the full name in place of the import",
                        file.path.display(),
                        import.path.join("."),
                        other.path.display(),
                        path.join(".")
                    );
                }
                classes.push((import.path.clone(), file));
            }
        }
        Ok(())
    }

    /// Whether an import is of the user's own classes or of a package of theirs.
    fn is_own(&self, import: &JavaImport) -> bool {
        if let [package @ .., "*"] = &import.path[..] {
            // A package may be imported though none of its classes is used.
            let folder = PathBuf::from_iter(package);
            let is_library = matches!(package.first(), Some(&"java" | &"javax"));
            if self.own_types.iter().any(|ty| ty.package == package)
                || !is_library && self.roots.iter().any(|root| root.join(&folder).is_dir())
            {
                return true;
            }
        }
        self.top_level_types().any(|ty| import.path.starts_with(&ty.path()))
    }

    /// Maps the simple name of each nested class that a file imports to its name in the bundle.
    fn imported_nested_types(&self, file: &ParsedFile<'a>) -> Result<BTreeMap<&'a str, String>> {
        let imports = &file.preamble.imports;
        let declared: Vec<_> =
            (0..file.tokens.len()).filter_map(|at| declared_type(&file.tokens[at..])).collect();
        let mut names = BTreeMap::new();
        for import in imports.iter().filter(|import| self.is_own(import)) {
            let is_whole_type = self.own_types.iter().any(|ty| ty.path() == import.path);
            if import.is_static && !is_whole_type {
                bail!(
                    "{} has `{}`, which a bundle cannot hold, since it has no package; \
                     write the class's name before each such member",
                    file.file.path.display(),
                    import.text
                );
            }
            for ty in self.own_types.iter().filter(|ty| ty.nesting.len() > 1) {
                let path = ty.path();
                let Some((&name, outer)) = path.split_last() else { continue };
                // A class that is declared, or is imported by its name, hides one that a `*` brings.
                let is_hidden = declared.contains(&name)
                    || imports.iter().any(|other| other.path.last() == Some(&name))
                    || self
                        .top_level_types()
                        .any(|ty| ty.package == file.preamble.package && ty.nesting == [name]);
                if import.path == path || import.path == [outer, &["*"]].concat() && !is_hidden {
                    let nesting: Vec<_> =
                        ty.nesting.iter().map(|name| self.new_name(name)).collect();
                    names.insert(name, nesting.join("."));
                }
            }
        }
        Ok(names)
    }

    /// Describes a variable that has the name of a class or a package whose uses are rewritten.
    fn variable_in_the_way(
        &self,
        file: &ParsedFile,
        nested_types: &BTreeMap<&str, String>,
    ) -> Option<String> {
        let tokens = &file.tokens;
        (file.preamble.length..tokens.len()).find_map(|at| {
            let name = declared_variable(tokens, at)?;
            let is_part_of = |full_name: &&String| full_name.split('.').any(|part| part == name);
            let other = match nested_types.values().find(is_part_of) {
                Some(full_name) => {
                    format!("the imported class that a bundle writes as {full_name}")
                }
                None if self.own_types.iter().any(|ty| ty.package.first() == Some(&name)) => {
                    format!("the package {name}, which a bundle drops from names")
                }
                None => return None,
            };
            let path = file.file.path.display();
            Some(format!(
                "in {path}, the variable `{name}` clashes with {other}; rename the variable"
            ))
        })
    }

    fn new_name<'b>(&self, name: &'b str) -> &'b str {
        if name == "Main" && !self.keeps_main { OTHER_MAIN } else { name }
    }

    /// The text of a file's types, as the bundle has them.
    fn types_of(&self, file: &ParsedFile, nested_types: &BTreeMap<&str, String>) -> String {
        let ParsedFile { tokens, preamble, .. } = file;
        let own_classes: Vec<_> = self.top_level_types().map(OwnType::path).collect();
        let mut is_package = vec![false; tokens.len()];
        for at in preamble.length..tokens.len() {
            if let Some(class) = own_classes.iter().find(|class| starts_name(tokens, at, class)) {
                // Each part of the package's name has a dot after it.
                is_package[at..at + 2 * (class.len() - 1)].fill(true);
            }
        }
        let is_public_main =
            |at: usize| self.keeps_main && top_level_types(&tokens[at..]).first() == Some(&"Main");
        let replaced = lexer::replaced(&file.file.text, tokens, |at| match tokens[at] {
            _ if at < preamble.length => None,
            _ if is_package[at] => Some(""),
            // A file may have only one public class.
            SourceToken { text: "public", depth: 0, .. } if !is_public_main(at) => Some(""),
            SourceToken { text, .. }
                if nested_types.contains_key(text) && may_use_type(tokens, at) =>
            {
                Some(&nested_types[text])
            }
            SourceToken { text, .. } => Some(self.new_name(text)),
        });
        // The preamble is unchanged, so it ends where it did.
        let end_of_preamble =
            tokens[..preamble.length].last().map_or(0, |last| last.at + last.text.len());
        replaced[end_of_preamble..].into()
    }
}

/// Whether a dotted name starts at this token, and starts with these parts.
fn starts_name(tokens: &[SourceToken], at: usize, parts: &[&str]) -> bool {
    let is_at = |at: usize, text: &str| tokens.get(at).is_some_and(|token| token.text == text);
    let follows_dot = at > 0 && is_at(at - 1, ".");
    !follows_dot
        && parts.iter().enumerate().all(|(index, part)| {
            is_at(at + 2 * index, part) && (index == 0 || is_at(at + 2 * index - 1, "."))
        })
}

/// Whether the name at this token stands where a class can be used by its simple name.
fn may_use_type(tokens: &[SourceToken], at: usize) -> bool {
    let before = |distance: usize| at.checked_sub(distance).map_or("", |at| tokens[at].text);
    let is_called = tokens.get(at + 1).is_some_and(|next| next.text == "(");
    match before(1) {
        "." | "class" | "interface" | "enum" | "record" => false,
        // In `graph.new Edge()`, the object tells which class is meant.
        "new" => before(2) != ".",
        "@" | "instanceof" | "case" => true,
        // Otherwise a name before a parenthesis is that of a method, or declares a constructor.
        _ => !is_called,
    }
}

/// Returns the name at this token, if it seems to declare a variable there, after a type.
fn declared_variable<'a>(tokens: &[SourceToken<'a>], at: usize) -> Option<&'a str> {
    let [before, name, after] = tokens.get(at.checked_sub(1)?..at + 2)? else { return None };
    let follows_type = before.text.ends_with(|c: char| c.is_alphanumeric() || c == ']' || c == '>')
        && !is_among("extends implements throws instanceof permits return case", before.text);
    if follows_type && is_among("= ; , ) :", after.text) { Some(name.text) } else { None }
}
