//! What a story and its Notes promise about how answers are judged.

/// Whether a story lets any of several answers be returned.
pub fn allows_several_answers(story: &str) -> bool {
    let words: Vec<String> = story
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    let story = words.join(" ") + " ";
    let phrases = [
        "return any ",
        "output any ",
        "choose any of them and return",
        "any of them will be accepted",
        "any of them may be returned",
        "any one of them will be accepted",
        "any valid answer",
        "any valid solution",
        "any correct answer",
        "any such solution",
        "any of them is acceptable",
        "any of them can be returned",
        "any of them will do",
        "return an arbitrary",
    ];
    phrases.iter().any(|phrase| story.contains(phrase))
}

/// The error that a `double` may have, if a sentence states one. The Notes have the last word.
pub fn tolerance(story: &str) -> Option<f64> {
    let story = story.to_lowercase().replace('−', "-");
    let mentions =
        |sentence: &str, words: &[&str]| words.iter().any(|word| sentence.contains(word));
    let sentences = story.split("\n\n").flat_map(|paragraph| paragraph.split(". "));
    let about_error = sentences.filter(|sentence| {
        mentions(sentence, &["relative", "absolute"])
            && mentions(sentence, &["error", "precision", "tolerance", "accura", "within"])
            && mentions(sentence, &["answer", "return", "result", "accept", "correct"])
    });
    about_error.filter_map(|sentence| sentence.split_whitespace().find_map(small_number)).last()
}

/// Reads `1e-6`, `0.000001`, `10^-6`, `10^(-6)`, or the `10-6` that a browser makes of those.
fn small_number(word: &str) -> Option<f64> {
    let word = word.replace(['(', ')', '{', '}', '$'], "");
    let word = word.trim_end_matches(['.', ',', ';']);
    let number: f64 = match word.strip_prefix("10^-").or(word.strip_prefix("10-")) {
        Some(exponent) => format!("1e-{exponent}").parse().ok()?,
        None => word.parse().ok()?,
    };
    (number > 0.0 && number < 1.0).then_some(number)
}

#[test]
fn a_tolerance_is_read_however_it_is_spelt() {
    for number in ["1e-6", "1.0E-6", "10^-6", "10^(-6)", "10-6", "0.000001"] {
        let note =
            format!("Your answer must have an absolute or relative error of at most {number}.");
        assert_eq!(tolerance(&note), Some(1e-6), "{number}");
    }
    assert_eq!(tolerance("Return the absolute difference. Each coin has probability 0.5."), None);
}
