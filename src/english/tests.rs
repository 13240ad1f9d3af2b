use super::case_tests::signature;
use super::grammar::samples;
use super::parser::SWITCHED_OFF;
use super::*;

/// A sample may have other bullets before it, each followed by ` | `. These three are common.
const SETTINGS: [(&str, &str); 3] = [
    ("GRAPH", "n will be between 2 and 9. | Each element of a and b will be between 0 and n-1."),
    ("FIELDS", r#"Each element of g will be formatted as "A B"."#),
    ("LIST", "Each element of g will be a space-separated list of integers."),
];
/// These forms give a second sense, which leaves the bullet unread until an example decides.
const RIVALS: &[&str] = &[
    "If n is 0, then m will be 0 and p will be 0.",
    "If m is 0, then n will be 0 and p will be 0.",
    "For each i > 0, a[i] will be 0 and b[i] will be 0.",
    "s will contain 'A' and 'B'.",
    "s will contain a '?' and a '!'.",
    "s will contain 'A' or 'B'.",
];
const PARAMETERS: &str = "int n, int m, double p, int[] a, int[] b, int[] c, int[] x, int[] y, String s, String t, String[] g, String[] h";

fn reading(sample: &str) -> String {
    let sample = SETTINGS
        .iter()
        .fold(sample.to_string(), |text, (name, bullets)| text.replace(name, bullets));
    let bullets: Vec<_> = sample.split(" | ").map(String::from).collect();
    let constraints = read(&bullets, &signature(PARAMETERS), Powers::Intact, &[]);
    format!("{:?}", constraints.bullets.last().unwrap().reading)
}

#[test]
fn each_form_is_needed_by_its_sample() {
    let mut faults = Vec::new();
    let samples = samples();
    for (index, sample) in samples.iter().enumerate() {
        SWITCHED_OFF.set("");
        let with_it = reading(sample);
        SWITCHED_OFF.set(sample);
        if samples[..index].contains(sample) {
            faults.push(format!("two forms have the sample: {sample}"));
        } else if with_it.starts_with("Err") != RIVALS.contains(sample) {
            faults.push(format!("{sample} is {with_it}"));
        } else if reading(sample) == with_it {
            faults.push(format!("read without its form: {sample}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
