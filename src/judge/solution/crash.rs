//! Tells what a solution printed on stderr from the report of its crash. This decides no verdict.

/// One of these is on the first line of the report of a sanitizer, a checked library or a runtime.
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

/// One of these is in a stack frame of the standard library, of the system or of our driver.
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

/// Splits stderr into what the solution printed and the report of its crash, which may be empty.
pub fn split(stderr: &str) -> (&str, &str) {
    let opening = OPENINGS.iter().filter_map(|words| stderr.find(words)).min();
    // Java and C# start with the exception, and the line after it has a frame.
    let exception = || ["\n\tat ", "\n  at "].iter().filter_map(|words| stderr.find(words)).min();
    let Some(at) = opening.or_else(exception) else { return (stderr, "") };
    match stderr[..at].rfind('\n') {
        Some(end_of_prints) => stderr.split_at(end_of_prints + 1),
        None => ("", stderr),
    }
}

/// Keeps the lines of a report that say what happened, and the frames of the user's own code.
/// A frame that names `file` is always the user's.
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
            // What follows a sanitizer's first trace is about allocations and shadow memory.
            break;
        } else if !line.starts_with("    ") {
            // Only an indented line belongs to the frame above, as Python's quote of the source does.
            is_in_foreign_frame = false;
        }
        if !is_in_foreign_frame && !is_filler(words) {
            lines.push(line);
        }
    }
    lines
}

/// Returns the line of a report that says what happened.
pub fn summary(stderr: &str) -> Option<String> {
    // No frame names the file NUL, so none is kept for its name.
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

/// Whether a line of a report tells the user nothing.
fn is_filler(words: &str) -> bool {
    // Rust names each frame on a line of its own, before the line with its place.
    let names_frame =
        words.split_once(": ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    let says_nothing = ["RUST_BACKTRACE", "stack backtrace:", "DEADLYSIGNAL", "Traceback (most"];
    names_frame
        || words.chars().all(|c| "=^~".contains(c))
        || says_nothing.iter().any(|sign| words.contains(sign))
}
