//! Whether compiled classes can leave anything in a JVM that a new class loader would not undo.
//!
//! Code acts only through the fields and methods that its constant pool names. If each is its own
//! or on a list of those without shared state, it cannot. In doubt, a case gets a JVM of its own.

use crate::support::text::is_among;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const PURE_PACKAGES: &str =
    "java/math java/util java/util/function java/util/regex java/util/stream";
const PURE_CLASSES: &str = "Boolean Byte CharSequence Character Comparable Double Enum Float Integer Iterable Long \
    Math Number Object Record Short StrictMath String StringBuffer StringBuilder Throwable Point \
    LambdaMetafactory StringConcatFactory ObjectMethods";
const IMPURE_CLASSES: &str =
    "Currency Formatter Locale Properties ResourceBundle ServiceLoader TimeZone Timer";
const IMPURE_MEMBERS: &str =
    "intern parallel parallelStream parallelSort parallelPrefix parallelSetAll setDefault";

pub fn is_pure(classes: &Path) -> Result<bool> {
    for file in crate::support::walk::files_under(classes)? {
        if file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"TcrunDriver"))
        {
            continue;
        }
        let is_own = |class: &str| classes.join(format!("{class}.class")).exists();
        let bytes = std::fs::read(&file)?;
        let is_allowed =
            |(class, member): &(&str, &str)| is_own(class) || is_pure_member(class, member);
        if !members(&bytes).is_some_and(|members| members.iter().all(is_allowed)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The members of Java's library that each of the user's classes refers to, by the name of its file.
pub fn library_members(classes: &Path) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let mut all = BTreeMap::new();
    for file in crate::support::walk::files_under(classes)? {
        let (name, bytes) = (
            file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            std::fs::read(&file)?,
        );
        let of_library =
            members(&bytes).into_iter().flatten().filter(|(class, _)| class.starts_with("java"));
        let used = of_library
            .map(|(class, member)| format!("{}.{member}", class.replace('/', ".")))
            .collect();
        // A bundle of a method has a `Main` of ours.
        let is_ours =
            name.starts_with("Tcrun") || name == "Main" && classes.join("TcrunCall.class").exists();
        all.extend((!is_ours).then_some((name, used)));
    }
    Ok(all)
}

fn is_pure_member(class: &str, member: &str) -> bool {
    let (package, name) = class.rsplit_once('/').unwrap_or_default();
    match class {
        _ if is_among(IMPURE_MEMBERS, member) => false,
        _ if class.starts_with('[') => true,
        "java/lang/System" => is_among("out err arraycopy currentTimeMillis nanoTime", member),
        "java/io/PrintStream" => is_among("print println printf format flush", member),
        "java/lang/Class" => member == "desiredAssertionStatus",
        _ if is_among(PURE_PACKAGES, package) => !is_among(IMPURE_CLASSES, name),
        _ => {
            class.starts_with("java/")
                && (is_among(PURE_CLASSES, name)
                    || name.ends_with("Exception")
                    || name.ends_with("Error"))
        }
    }
}

/// The class and the name of each field and method that a class file refers to. There are none
/// if it cannot be read, or has a finalizer, which would run during a later case.
fn members(file: &[u8]) -> Option<Vec<(&str, &str)>> {
    let number = |bytes: &[u8], at: usize| {
        Some(usize::from(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?)))
    };
    // Each constant is its tag and then its fields. They are numbered from 1.
    let (mut pool, mut at): (Vec<&[u8]>, _) = (vec![&[0]], 10);
    while pool.len() < number(file, 8)? {
        let length = match *file.get(at)? {
            1 => 3 + number(file, at + 1)?,
            7 | 8 | 16 | 19 | 20 => 3,
            15 => 4,
            3 | 4 | 9..=12 | 17 | 18 => 5,
            5 | 6 => 9,
            _ => return None,
        };
        let constant =
            file.get(at..at + length).filter(|constant| !constant.ends_with(b"\x08finalize"))?;
        // A `long` or a `double` takes two numbers.
        pool.extend(std::iter::repeat_n(
            constant,
            if matches!(constant[0], 5 | 6) { 2 } else { 1 },
        ));
        at += length;
    }
    let field = |constant, at| pool.get(number(constant, at)?).copied();
    let name = |constant, at| str::from_utf8(field(field(constant, at)?, 1)?.get(3..)?).ok();
    let references = pool.iter().filter(|constant| (9..=11).contains(&constant[0]));
    references.map(|reference| name(reference, 1).zip(name(reference, 3))).collect()
}
