//! What a story and its Notes promise about how answers are judged.

/// What a story says of how many answers are right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RightAnswers {
    One,
    /// Its words suggest several, which is enough for a hint and no more.
    PerhapsSeveral,
    Several,
}

pub fn right_answers(story: &str) -> RightAnswers {
    const SURE: [&str; 11] = [
        "may return any ",
        "can return any ",
        " return any of them ",
        " return any one ",
        " return any such ",
        " return any valid ",
        "choose any of them and return",
        "any of them will be accepted",
        "any of them may be returned",
        "any one of them will be accepted",
        "any of them can be returned",
    ];
    const SUGGESTIVE: [&str; 15] = [
        "any one valid ",
        "any one such ",
        "any optimal ",
        "find any ",
        "construct any ",
        "choose any of them",
        "return any ",
        "output any ",
        " any valid ",
        " any correct ",
        "any such solution",
        "any such sequence",
        "any of them is acceptable",
        "any of them will do",
        "return an arbitrary",
    ];
    if story.split(['.', '!']).any(offers_a_choice) {
        return RightAnswers::Several;
    }
    let words = story.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let mut story = format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase());
    for denial in ["not return any", "never return any", "n t return any"] {
        story = story.replace(denial, "");
    }
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| story.contains(phrase));
    if says(&SURE)
        && says(&[
            "multiple",
            "several",
            "more than one",
            "many",
            "not unique",
            "you may",
            "you can",
        ])
    {
        RightAnswers::Several
    } else if says(&SURE) || says(&SUGGESTIVE) {
        RightAnswers::PerhapsSeveral
    } else {
        RightAnswers::One
    }
}

/// Whether a sentence tells the contestant that one right answer is as good as another.
fn offers_a_choice(sentence: &str) -> bool {
    let sentence = sentence.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.contains(phrase));
    let has_several =
        says(&["multiple", "several", "more than one", "many"]) && says(&["solution", "answer"]);
    has_several
        && says(&[
            "you may choose any",
            "you can choose any",
            "you may pick any",
            "you can pick any",
        ])
        || says(&["any valid", "any correct", "any such", "any optimal"])
            && says(&["will be accepted", "is accepted"])
            && !says(&["error", "precision", "within"])
}

/// The error that the returned value may have, if a sentence promises one. The Notes have the last word.
pub fn tolerance(story: &str) -> Option<f64> {
    const RETURNED: [&str; 7] = [
        "return value",
        "returned value",
        "value returned",
        "returned answer",
        "your return",
        "your answer",
        "your result",
    ];
    let story = story.to_lowercase().replace('−', "-");
    let mentions =
        |sentence: &str, words: &[&str]| words.iter().any(|word| sentence.contains(word));
    let mut promised = None;
    for paragraph in story.split("\n\n") {
        for sentence in paragraph.split(". ") {
            // In the story itself, "the answer" may be someone's in a quiz.
            let is_of_the_returned_value = mentions(sentence, &RETURNED)
                || paragraph.starts_with("note: ")
                    && mentions(
                        sentence,
                        &["answer", "return", "result", "your solution", "output"],
                    );
            let numbers: Vec<_> = sentence.split_whitespace().filter_map(small_number).collect();
            if is_of_the_returned_value
                && mentions(sentence, &["relative", "absolute"])
                && mentions(sentence, &["error", "precision", "tolerance", "accura", "within"])
                && mentions(
                    sentence,
                    &["must", "should", "need", "accept", "correct", "allowed", "may have"],
                )
                && numbers.iter().all(|number| *number == numbers[0])
            {
                promised = numbers.first().copied().or(promised);
            }
        }
    }
    promised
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

#[test]
fn only_a_promise_about_the_returned_value_is_a_tolerance() {
    for story in [
        "A throw counts if its absolute error is within 0.5 of the correct spot.",
        "Return how many throws have an absolute error within 0.5, which is accepted as correct.",
        "A pupil's answer is accepted if its relative error is at most 0.1.",
    ] {
        assert_eq!(tolerance(story), None, "{story}");
    }
    let note = "Throw.\n\nNote: Answers with an absolute error of at most 1e-4 are accepted.";
    assert_eq!(tolerance(note), Some(1e-4));
}

#[test]
fn only_a_sure_promise_allows_several_answers() {
    for (story, wanted) in [
        ("The machine does not return any change.", RightAnswers::One),
        ("The machine doesn't return any of them. There are several coins.", RightAnswers::One),
        ("The machine will return any coin that is bent.", RightAnswers::PerhapsSeveral),
        ("If there are multiple solutions, you may choose any of them.", RightAnswers::Several),
        ("Any valid solution will be accepted.", RightAnswers::Several),
        ("Return a String that describes any one valid solution.", RightAnswers::PerhapsSeveral),
        ("Find any such sequence.", RightAnswers::PerhapsSeveral),
        ("If there are several coins, you may choose any of them.", RightAnswers::PerhapsSeveral),
        ("If there are multiple solutions, return any of them.", RightAnswers::Several),
    ] {
        assert_eq!(right_answers(story), wanted, "{story}");
    }
}
