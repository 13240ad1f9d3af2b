//! Which cases a package gets.

use crate::cases::format::Format;
use crate::cases::value::{Case, Role, fingerprint};
use crate::support::note::{Note, Topic};
use crate::support::text::counted;
use crate::task::Task;
use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;

/// Each case has an answer, and no two have one input.
pub struct Data {
    pub samples: Vec<Case>,
    pub secrets: Vec<Case>,
}

impl Data {
    pub fn choose(
        task: &Task,
        samples: &[Case],
        mut cases: Vec<Case>,
        count: usize,
        format: Format,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        for Case { origin, arguments, .. } in samples {
            if let Some(why) = task.validity.refusal(arguments)? {
                bail!("{origin}: a sample breaks a constraint: {why}");
            }
        }
        let mut inputs = FxHashSet::default();
        let mut samples: Vec<_> = samples.to_vec();
        samples.retain(|case| inputs.insert(fingerprint(&case.arguments)));
        cases.retain(|case| inputs.insert(fingerprint(&case.arguments)));

        let offered = cases.len();
        let mut secrets = Vec::new();
        let [mut unanswered, mut invalid, mut uncarried] = [0; 3];
        for case in cases {
            if case.answer.is_none() {
                unanswered += 1;
            } else if !task.validity.is_valid(&case.arguments)? {
                invalid += 1;
            } else if format.carries(&case.arguments, case.answer.as_ref()).is_err() {
                uncarried += 1;
            } else {
                secrets.push(case);
            }
        }
        ensure!(
            2 * uncarried <= offered,
            "the plain format cannot carry {uncarried} of the {offered} cases, which hold empty strings or spaces; use --format topcoder"
        );
        ensure!(
            !secrets.is_empty(),
            "there is no case but the samples; name more with --cases, or give --rules or --constraints to generate them by"
        );
        let reasons = [
            (unanswered, "the reference cannot finish"),
            (invalid, "the contest limits rule out"),
            (uncarried, "the plain format cannot carry"),
        ];
        for (count, reason) in reasons.into_iter().filter(|(count, _)| *count > 0) {
            notes.push(
                Topic::Run.note(format!("left out {} that {reason}", counted(count, "case"))),
            );
        }
        Ok(Data { samples, secrets: thinned(secrets, count) })
    }

    pub fn all(&self) -> impl Iterator<Item = &Case> {
        self.samples.iter().chain(&self.secrets)
    }

    /// Each case after its path under `data`, less the extension.
    pub fn with_stems(&self) -> impl Iterator<Item = (String, &Case)> {
        let width = self.secrets.len().to_string().len();
        let secret = move |(number, case): (usize, &Case)| {
            let name =
                case.name.chars().take(60).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
            format!("secret/{number:0width$}-{}", name.collect::<String>())
                .trim_end_matches('-')
                .to_string()
        };
        let samples = (1..=self.samples.len()).map(|number| format!("sample/{number:02}"));
        samples.chain((1..).zip(&self.secrets).map(secret)).zip(self.all())
    }
}

/// The given cases, then the corners, then the rest, as far as there is room. Of a group that does
/// not fit, an even spread is kept, with its last and largest.
fn thinned(cases: Vec<Case>, mut room: usize) -> Vec<Case> {
    let group_of = |case: &Case| {
        [Role::Given, Role::Corner].iter().position(|&role| role == case.role).unwrap_or(2)
    };
    let mut is_kept = vec![false; cases.len()];
    for group in 0..3 {
        let members: Vec<_> =
            (0..cases.len()).filter(|&index| group_of(&cases[index]) == group).collect();
        let count = members.len().min(room);
        for rank in 1..=count {
            is_kept[members[rank * members.len() / count - 1]] = true;
        }
        room -= count;
    }
    cases.into_iter().zip(is_kept).filter_map(|(case, is_kept)| is_kept.then_some(case)).collect()
}
