//! Tells whether a solution's classes may share one JVM from case to case.
//!
//! Each case gets a new class loader, which resets the solution's own statics but not the state of
//! Java's library. Code acts only through the fields and methods that it refers to. If each of those
//! is its own, or is known to keep no shared state, one case cannot affect the next. In any doubt,
//! a case gets a JVM of its own.

use super::class_file::{ClassFile, MemberReference, classes_under};
use crate::support::text::is_among;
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

pub fn is_pure(folder: &Path) -> bool {
    let Ok(mut classes) = classes_under(folder) else { return false };
    classes.retain(|class| !class.name.starts_with("TcrunDriver"));
    let is_own = |name: &str| classes.iter().any(|class| class.name == name);
    classes.iter().all(|class| {
        let is_harmless =
            |member: &MemberReference| is_own(&member.class) || is_pure_member(member);
        !has_finalizer(class) && class.references.iter().all(is_harmless)
    })
}

/// A finalizer would run during a later case.
fn has_finalizer(class: &ClassFile) -> bool {
    class.methods.iter().any(|method| method.name == "finalize")
}

fn is_pure_member(member: &MemberReference) -> bool {
    let class = member.class.as_str();
    let is_one_of = |names: &str| is_among(names, &member.name);
    if is_one_of(IMPURE_MEMBERS) {
        return false;
    }
    let (package, name) = class.rsplit_once('/').unwrap_or_default();
    match class {
        "java/lang/System" => is_one_of("out err arraycopy currentTimeMillis nanoTime"),
        "java/io/PrintStream" => is_one_of("print println printf format flush"),
        "java/lang/Class" => is_one_of("desiredAssertionStatus"),
        // The name of an array's class starts with a bracket.
        _ if class.starts_with('[') => true,
        _ if is_among(PURE_PACKAGES, package) => !is_among(IMPURE_CLASSES, name),
        _ => {
            let is_throwable = name.ends_with("Exception") || name.ends_with("Error");
            class.starts_with("java/") && (is_among(PURE_CLASSES, name) || is_throwable)
        }
    }
}
