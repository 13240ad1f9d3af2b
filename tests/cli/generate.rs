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
fn the_largest_cases_are_accepted() {
    for id in problem_ids() {
        let case = tcrun(&format!("gen {id} --size max"), "").ok();
        assert_eq!(tcrun("", case).ok().lines().count(), 1, "{id}");
    }
}

/// People keep seeds. These are the FNV-1a hashes of what format version 1 prints.
#[test]
fn a_seed_gives_the_cases_that_it_always_has() {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    for (id, wanted) in [
        ("WordleColors", [0x5e11f6ab09871316, 0xb49a6711514e6e90, 0x35cadd2f9380f40e]),
        ("GoThereExactly", [0xd3fe851a1e2b1a14, 0xc80e3b92dac9c92e, 0x018cf4603fc1f7b7]),
        ("MatchingPatterns", [0x0c66a4fcdc673d6c, 0x7feda4b4841574f7, 0xe6980cb8b1b49503]),
        ("ItsWhomYouKnow", [0x359983ec8c223bb2, 0xd9f889109e7d89fe, 0x3af851e14f689b0d]),
        ("WordleBack", [0x42507da4d5d49426, 0x86ea521c55177c3b, 0x57c28aaceb036235]),
        ("BisquareSums", [0x0af0c07deabc6c6a, 0x6014ab5fb68e78e4, 0xba446426c3cf0cea]),
        ("ScrabFortune", [0xf5c624803e1757b2, 0x196fbd711838275d, 0xe77c2a6fb6d6cb20]),
        ("MinePut", [0xf1887070da708511, 0x9d3d46a9413143ca, 0xe5a1b77483b29f60]),
    ] {
        let sizes = ["small --count 50", "contest --count 50", "max --count 2"];
        let cases = sizes.map(|size| tcrun(&format!("gen {id} --seed 7 --size {size}"), "").ok());
        assert_eq!(
            cases.map(|text| text.bytes().fold(0xcbf2_9ce4_8422_2325, step)),
            wanted,
            "{id}"
        );
    }
}
