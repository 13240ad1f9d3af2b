use super::case_tests::signature;
use super::grammar::samples;
use super::hints::UNREAD;
use super::parser::SWITCHED_OFF;
use super::*;

/// A sample may have other bullets before it, each followed by ` | `. These three are common.
const SETTINGS: [(&str, &str); 3] = [
    ("GRAPH", "n will be between 2 and 9. | Each element of a and b will be between 0 and n-1."),
    ("FIELDS", r#"Each element of g will be formatted as "A B"."#),
    ("LIST", "Each element of g will be a space-separated list of integers."),
];
const PARAMETERS: &str = "int n, int m, double p, int[] a, int[] b, int[] c, int[] x, int[] y, String s, String t, String[] g, String[] h";

fn read_sample(sample: &str) -> Constraints {
    let sample = SETTINGS
        .iter()
        .fold(sample.to_string(), |text, (name, bullets)| text.replace(name, bullets));
    let bullets: Vec<_> = sample.split(" | ").map(String::from).collect();
    read(&bullets, &signature(PARAMETERS), Powers::Intact, &[])
}

/// The lines of the last bullet's meaning, in any order.
pub fn last_meaning(constraints: &Constraints) -> BTreeSet<String> {
    let bullet = constraints.bullets.last().unwrap();
    if bullet.reading.is_ok() {
        constraints.meaning(bullet).into_iter().collect()
    } else {
        lines(UNREAD)
    }
}

pub fn lines(meaning: &str) -> BTreeSet<String> {
    if meaning != "NO_ZERO_DIGIT" {
        return meaning.split("; ").map(String::from).collect();
    }
    let heads = (1..19).map(|place| format!("floor(abs(n)/{})", 10_i64.pow(place)));
    let others = heads.map(|head| format!("{head} = 0 or {head}%10 != 0"));
    others.chain(["abs(n)%10 != 0".to_string()]).collect()
}

#[test]
fn each_sample_means_what_stands_beside_it() {
    let mut faults = Vec::new();
    for (sample, meaning) in samples() {
        let found = last_meaning(&read_sample(sample));
        if found != lines(meaning) {
            faults.push(format!(
                "{sample}\n  wanted {meaning}\n  found  {}",
                Vec::from_iter(found).join("; ")
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_form_is_needed_by_its_sample() {
    let reading = |sample| {
        let reading = read_sample(sample).bullets.pop().unwrap().reading;
        format!("{:?}", reading.map_err(|why| why.to_string()))
    };
    let mut faults = Vec::new();
    let mut seen = BTreeSet::new();
    for (sample, _) in samples() {
        SWITCHED_OFF.set("");
        let with_it = reading(sample);
        SWITCHED_OFF.set(sample);
        if !seen.insert(sample) {
            faults.push(format!("two forms have the sample: {sample}"));
        } else if reading(sample) == with_it {
            faults.push(format!("read without its form: {sample}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_hint_names_the_word_and_a_sample_that_is_read() {
    for (bullet, stop, sample) in [
        (
            "The sum of the elements of a will be wibble 100.",
            "stopped at \"wibble\";",
            "The sum of the elements of a",
        ),
        (
            "Each element of a will be between 1 and maxCost.",
            "\"maxCost\", which is not defined",
            "between",
        ),
        (
            "Each element of weights will be positive.",
            "\"weights\", which is not defined",
            "will be positive",
        ),
        ("s will be between 1 and 9.", "do not fit the arguments", "between 1 and 9"),
        ("The graph will be connected.", "cannot tell which arguments", "defined by a and b"),
    ] {
        let constraints = read_sample(bullet);
        let hint = hint(&constraints.schema, bullet, constraints.unread().next().unwrap().1);
        assert!(hint.contains(stop) && hint.contains(sample), "{bullet}: {hint}");
    }
}
