//! Generated cases, against checks that are written out by hand.

use super::*;
use crate::cases::format::Format;
use crate::cases::format::tests::seeded;
use crate::statement::english::case_tests::*;
use proptest::prelude::*;

pub fn generated(constraints: &Constraints, size: Size, count: usize) -> Vec<Vec<Value>> {
    let generator = Generator::new(constraints).unwrap();
    let mut random = Random::new(1, 2, size);
    (0..count).map(|_| generator.case(CasePlan::of(size), &mut random).unwrap()).collect()
}

#[test]
fn generated_cases_keep_the_rules_as_written_out_by_hand() {
    let (_, constraints) = statement("int n, String[] g, int[] p, int k", GRAPH);
    for (size, wanted) in [(Size::Small, 2..=9), (Size::Contest, 2..=50), (Size::Max, 50..=50)] {
        for case in generated(&constraints, size, 40) {
            let n = case[0].int();
            let rows = case[1].texts();
            let mut order = case[2].ints();
            let k = case[3].int();
            assert!(
                wanted.contains(&n) && (0..n).contains(&k) && rows.len() == n as usize,
                "{case:?}"
            );
            order.sort();
            assert!(order.into_iter().eq(1..=n));
            for (i, row) in rows.iter().enumerate() {
                assert!(
                    row.bytes().eq(rows.iter().map(|other| other.as_bytes()[i]))
                        && row.as_bytes()[i] == b'N'
                );
            }
        }
    }
}

#[test]
fn members_are_copied_from_all_over_their_array() {
    let (_, constraints) = statement(
        "String[] names, String[] votes",
        "names and votes will each contain between 1 and 40 elements. \
         Each element of names will contain between 1 and 9 lowercase letters. \
         The elements of names will be distinct. Each element of votes will be an element of names.",
    );
    for case in generated(&constraints, Size::Max, 10) {
        let (names, votes) = (case[0].texts(), case[1].texts());
        assert!(votes.len() == 40 && votes.iter().all(|vote| names.contains(vote)));
        assert!(names.iter().filter(|name| votes.contains(name)).count() > 10);
    }
}

#[test]
fn the_corners_are_at_the_bounds() {
    let (_, constraints) = statement(
        "int[] a",
        "a will contain between 1 and 3 elements. Each element of a will be between -4 and 7.",
    );
    let generator = Generator::new(&constraints).unwrap();
    let mut random = Random::new(0, 0, Size::Max);
    let corners: Vec<_> = CasePlan::corners()
        .map(|(_, plan)| generator.case(plan, &mut random).unwrap()[0].to_string())
        .collect();
    for wanted in ["{-4}", "{7}", "{-4, -4, -4}", "{7, 7, 7}"] {
        assert!(corners.iter().any(|corner| corner == wanted), "{corners:?}");
    }
}

fn first_case(constraints: &Constraints) -> anyhow::Result<Vec<Value>> {
    Generator::new(constraints)?
        .case(CasePlan::of(Size::Small), &mut Random::new(0, 0, Size::Small))
}

#[test]
fn what_cannot_be_generated_is_refused_by_its_cause() {
    let items = "a will contain exactly 3 elements. Each element of a will be between 1 and 2. ";
    for (bullets, wanted) in [
        ("a will contain between 1 and 5 elements.", "the elements of `a` lack"),
        (
            "a will contain between 1 and 10^18 elements. Each element of a will be 1.",
            "the limit is 1,000,000",
        ),
        (
            &format!("{items}a will contain at least 4 elements."),
            "contradict each other:\n  - a will contain exactly 3",
        ),
        (
            &format!("{items}All elements of a will be distinct."),
            "- All elements of a will be distinct.",
        ),
        (&format!("{items}a will be lucky."), "a constraint was not read"),
    ] {
        let (_, constraints) = statement("int[] a", bullets);
        let message = first_case(&constraints).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, ..seeded() })]

    /// Words of the graph's bullets are swapped for numbers, or for words of other bullets.
    #[test]
    fn mutated_bullets_never_panic_and_give_cases_of_the_right_types(edits in prop::collection::vec((any::<usize>(), any::<usize>()), 1..3)) {
        let numbers = ["0", "-1", "3", "10^18", "9^9^9", "n/0", "2^(0-n)", "99999999999999999999999", "n*n*n", "k", "p[k]", "p[n]"];
        let others: Vec<_> = FORMS.iter().flat_map(|form| form[1].split(' ')).collect();
        let mut words: Vec<_> = GRAPH.split(' ').collect();
        let places: Vec<_> = (0..words.len()).filter(|&at| ["2", "n", "0", "1"].contains(&words[at])).collect();
        for (place, pick) in edits {
            match place % 4 {
                0 => words[place / 4 % GRAPH.split(' ').count()] = others[pick % others.len()],
                _ => words[places[place / 4 % places.len()]] = numbers[pick % numbers.len()],
            }
        }
        let (signature, constraints) = statement("int n, String[] g, int[] p, int k", &words.join(" "));
        _ = constraints.check(&case(&signature, "2 {NY, YN} {2, 1} 0"));
        if let Ok(case) = first_case(&constraints) {
            let printed = Format::TopCoder.arguments(&case).unwrap();
            prop_assert_eq!(self::case(&signature, &printed), case);
        }
    }
}
