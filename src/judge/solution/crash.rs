//! Tells what a solution printed on stderr from the report of its crash. This only words a report.

/// What is on the first line of the report of a sanitizer, a checked library or a runtime.
const OPENINGS: [&str; 10] = [
    ": Assertion ",
    "ERROR: AddressSanitizer",
    "AddressSanitizer:DEADLYSIGNAL",
    ": runtime error: ",
    "Error: attempt to",
    " panicked at ",
    " has overflowed its stack",
    "terminate called ",
    "Traceback (most recent call last)",
    "Exception in thread ",
];

/// What is in a frame of the standard library, of the system or of our driver.
const FOREIGN: [&str; 9] = [
    "/rustc/",
    "/library/",
    "/lib/",
    "/include/",
    "tcrun_",
    "Tcrun",
    "java.base",
    " System.",
    "../",
];

/// The prints, and then the report. A crash without a report has only prints.
pub fn split(stderr: &str) -> (&str, &str) {
    let opening = OPENINGS.iter().filter_map(|words| stderr.find(words)).min();
    // Java and C# start with the exception, and the line after it has a frame.
    let exception = || ["\n\tat ", "\n  at "].iter().filter_map(|words| stderr.find(words)).min();
    match opening.or_else(exception) {
        Some(at) => stderr.split_at(stderr[..at].rfind('\n').map_or(0, |end| end + 1)),
        None => (stderr, ""),
    }
}

/// The lines of a report that say what happened, and where in the user's own `file` and its kin.
pub fn own_lines<'a>(report: &'a str, file: &str) -> Vec<&'a str> {
    let mut lines = Vec::new();
    let mut is_in_foreign_frame = false;
    let mut has_frames = false;
    for line in report.lines() {
        let words = line.trim_start();
        if is_frame(words) {
            has_frames = true;
            let has_line =
                words.contains(", line ") || words.contains(':') && !words.contains("+0x");
            let is_foreign = !has_line || FOREIGN.iter().any(|sign| words.contains(sign));
            is_in_foreign_frame = is_foreign && !words.contains(file);
        } else if words.is_empty() && has_frames && report.contains("Sanitizer") {
            break;
        } else if !line.starts_with("    ") {
            // Python quotes the source under each frame.
            is_in_foreign_frame = false;
        }
        if !is_in_foreign_frame && !is_filler(words) {
            lines.push(line);
        }
    }
    lines
}

/// The line of a report that says what happened.
pub fn summary(stderr: &str) -> Option<String> {
    let mut lines = own_lines(split(stderr).1, "\0").into_iter();
    lines
        .find(|line| !line.contains(" panicked at "))
        .map(|line| crate::support::text::clip(line, 200))
}

fn is_frame(words: &str) -> bool {
    let is_numbered =
        words.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_numeric));
    is_numbered || words.starts_with("at ") || words.starts_with("File \"")
}

/// Rust names each frame on a line of its own, before the line with its place.
fn is_filler(words: &str) -> bool {
    let names_frame =
        words.split_once(": ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let says_nothing = ["RUST_BACKTRACE", "stack backtrace:", "DEADLYSIGNAL", "Traceback (most"];
    names_frame
        || words.chars().all(|c| "=^~".contains(c))
        || says_nothing.iter().any(|sign| words.contains(sign))
}
