//! `tcrun gen` on the built-in problems.

use crate::support::*;

#[test]
fn cases_are_valid_in_both_formats_and_follow_the_seed() {
    for id in problem_ids() {
        let generate = |options: &str| tcrun(&format!("gen {id} --count 20 {options}"), "").ok();
        let cases = generate("--seed 5");
        assert_eq!(cases, generate("--seed 5 --size contest"));
        assert_ne!(cases, generate("--seed 6"));
        let answers = tcrun("", &cases).ok();
        assert_eq!(answers.lines().count(), 20);

        let plain = generate("--seed 5 --no-id --format plain");
        assert!(!plain.contains(&id));
        assert_eq!(
            tcrun(&format!("solve {id} --format plain"), plain).ok(),
            answers.replace('"', "")
        );
        assert!(generate("--size small").len() < 20 * 100);
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_cases_are_accepted() {
    for id in problem_ids() {
        let case = tcrun(&format!("gen {id} --size max"), "").ok();
        assert_eq!(tcrun("", case).ok().lines().count(), 1, "{id}");
    }
}
