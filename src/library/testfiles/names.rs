//! What the name of a file says: whether it is a source or a test, and which program it is for.

use crate::support::text::{is_among, read_file};
use crate::support::walk::has_extension;
use std::path::{Path, PathBuf};

/// A source that tcrun cannot build still owns the tests that are named for it.
const SOURCE_EXTENSIONS: &str =
    "cpp cc cxx c++ java py rs cs c go kt js ts rb hs pas swift nim d jl ml scala php zig";
/// Files with these extensions are often kept among tests, and are none.
const NO_TEST_EXTENSIONS: &str = "md html htm pdf tex png jpg jpeg svg gif toml lock h hpp sh bat desc hint from sample \
     err log class pyc exe o zip interaction";
const TEST_WORDS: &str = "in input inputs out output outputs ans answer answers exp expected";

pub fn is_source(path: &Path) -> bool {
    has_extension(&lowercase(path), SOURCE_EXTENSIONS)
}

pub fn lowercase(path: &Path) -> PathBuf {
    path.as_os_str().to_ascii_lowercase().into()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file among tests may be an input or an answer. This guess only decides what a report names.
pub fn may_be_test(path: &Path) -> bool {
    let name = file_name(path);
    if has_extension(name.as_ref(), "json yml yaml prob") {
        return read_file(path)
            .is_ok_and(|text| text.contains("\"tests\"") || text.contains("cases:"));
    }
    if is_source(path) || has_extension(name.as_ref(), NO_TEST_EXTENSIONS) {
        return false;
    }
    let is_prose =
        ["readme", "license", "makefile", "cmakelists"].iter().any(|word| name.starts_with(word));
    !is_prose && !is_compiled(path)
}

/// Whether the name itself says that the file is an input or an answer, as `in1.txt` and `a.ans` do.
pub fn has_test_word(path: &Path) -> bool {
    file_name(path).split(|c: char| !c.is_alphabetic()).any(|word| is_among(TEST_WORDS, word))
}

/// Whether tests often start with this word. A scratch `test.cpp` must not claim `test1.in` for itself.
pub fn is_word_for_tests(name: &str) -> bool {
    let name = name.to_lowercase();
    is_among(TEST_WORDS, &name)
        || is_among(
            "test tests sample samples example case random data gen generated brute stress",
            &name,
        )
}

/// Whether a file is an executable, as the `a.out` of a compiler is.
pub fn is_compiled(path: &Path) -> bool {
    use std::io::Read;
    const ELF_AND_MACH_O: [[u8; 4]; 3] = [*b"\x7fELF", *b"\xcf\xfa\xed\xfe", *b"\xca\xfe\xba\xbe"];
    let mut start = [0; 4];
    let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && ELF_AND_MACH_O.contains(&start)
}

/// Returns what follows the program's name, if the file is named for it: `a1.in`, `a_1.in` and
/// `A_input0.txt` are all named for `a`, but `ab.in` is not.
pub fn rest_after_name(file: &Path, program: &str) -> Option<String> {
    let name = file_name(file);
    let rest = name.strip_prefix(&program.to_lowercase())?;
    if program.is_empty() || rest.starts_with(char::is_alphabetic) {
        return None;
    }
    Some(rest.into())
}

/// The name that a program's tests and helpers go by. Cargo's `src/bin/a/main.rs` is named `a`.
pub fn program_name(program: &Path) -> String {
    let absolute = std::path::absolute(program).unwrap_or_default();
    let folder = absolute.parent().unwrap_or(&absolute);
    let is_cargo_folder = absolute.ends_with("main.rs")
        && folder.parent().is_some_and(|bin| bin.ends_with("src/bin"));
    let name = if is_cargo_folder { folder.file_name() } else { program.file_stem() };
    name.unwrap_or_default().to_string_lossy().into()
}

#[test]
fn a_file_is_named_for_a_program_unless_a_letter_follows() {
    let is_named = |file: &str| rest_after_name(file.as_ref(), "a").is_some();
    assert!(["a1.in", "tests/a_1.in", "A_input0.txt", "a.in"].into_iter().all(is_named));
    assert!(!["ab.in", "ans1.txt", "1.in", "a/1.in"].into_iter().any(is_named));
}
