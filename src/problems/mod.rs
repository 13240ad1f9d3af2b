//! What a problem is, and the one list of them.

mod declare;
mod limits;
mod random;
mod stream;
#[cfg(test)]
mod tests;

pub use limits::{Limit, Tier, Violation};
pub use random::{Random, Size};
pub use stream::CaseStream;

use crate::format::{Format, Reader};
use crate::text::clip;
use crate::value::{Signature, Value, folded};
use anyhow::{Result, anyhow};
use declare::Arguments;
use std::sync::LazyLock;

mod bisquare_sums;
mod go_there_exactly;
mod its_whom_you_know;
mod matching_patterns;
mod mine_put;
mod scrab_fortune;
mod wordle_back;
mod wordle_colors;

pub static ALL: LazyLock<Vec<Problem>> = LazyLock::new(|| {
    vec![
        Problem::of::<wordle_colors::WordleColors>(),
        Problem::of::<go_there_exactly::GoThereExactly>(),
        Problem::of::<matching_patterns::MatchingPatterns>(),
        Problem::of::<its_whom_you_know::ItsWhomYouKnow>(),
        Problem::of::<wordle_back::WordleBack>(),
        Problem::of::<bisquare_sums::BisquareSums>(),
        Problem::of::<scrab_fortune::ScrabFortune>(),
        Problem::of::<mine_put::MinePut>(),
    ]
});

/// One case's arguments, typed, and each within its own limits.
pub trait Instance {
    /// Checks the rules that span arguments.
    fn validate(&self, _tier: Tier) -> Result<(), Violation> {
        Ok(())
    }

    fn solve(&self) -> Value;

    /// Says why `answer` is wrong, if it is.
    fn check(&self, answer: &Value) -> Result<(), String> {
        let right = self.solve();
        if *answer == right { Ok(()) } else { Err(answer.difference(&right, 0.0)) }
    }
}

/// The check for a problem that asks for any string that passes `verify`, or else for `none`.
fn check_witness(
    instance: &impl Instance,
    answer: &Value,
    none: &str,
    verify: impl Fn(&str) -> Result<(), String>,
) -> Result<(), String> {
    let text = answer.bare();
    if text != none {
        return verify(&text);
    }
    let ours = instance.solve();
    if ours == *answer {
        return Ok(());
    }
    Err(format!("{answer} claims that there is no answer, but {} is one", ours.brief()))
}

/// All that a problem's folder provides.
trait Definition: Arguments + Instance + 'static {
    const ABOUT: About;
    const RANDOM: fn(&mut Random) -> Self;
    const HARD: fn() -> HardCases;

    fn contest_signature() -> Signature {
        Self::signature()
    }
}

/// Cases within the contest limits, as literals, each named for the mistake it catches.
pub type HardCases = Vec<(&'static str, String)>;

pub struct About {
    pub contest: &'static str,
    pub summary: &'static str,
    pub rule: &'static str,
    /// What `Instance::validate` demands, in words.
    pub also: &'static [&'static str],
    /// No statement was found, so the contest limits are a guess.
    pub limits_assumed: bool,
    /// A case to try, as literals.
    pub sample: &'static str,
    /// The text of `solution.rs`.
    pub source: &'static str,
}

pub struct Problem {
    pub signature: Signature,
    pub about: About,
    /// The method that TopCoder asked for, whose types may be narrower than ours.
    pub contest_signature: fn() -> Signature,
    pub limits: fn(Tier) -> &'static [Limit],
    pub random_case: fn(&mut Random) -> Vec<Value>,
    hard_cases: fn() -> HardCases,
    instance: fn(Vec<Value>) -> Box<dyn Instance>,
}

impl Problem {
    fn of<P: Definition>() -> Self {
        Problem {
            signature: P::signature(),
            about: P::ABOUT,
            contest_signature: P::contest_signature,
            limits: P::limits,
            random_case: |random| P::RANDOM(random).into_values(),
            hard_cases: P::HARD,
            instance: |arguments| Box::new(P::from_values(arguments)),
        }
    }

    pub fn id(&self) -> &str {
        &self.signature.class
    }

    /// Checks arguments that were read by this problem's signature.
    pub fn accept(
        &self,
        arguments: Vec<Value>,
        tier: Tier,
    ) -> Result<Box<dyn Instance>, Violation> {
        let limits = self.signature.params.iter().zip((self.limits)(tier));
        for ((param, limit), argument) in limits.zip(&arguments) {
            limit.check(&param.name, argument)?;
        }
        let instance = (self.instance)(arguments);
        instance.validate(tier).map(|()| instance)
    }

    /// The text of a case to try, and of its answer.
    pub fn sample(&self, format: Format) -> Result<(String, String)> {
        let arguments = self.built_in(self.about.sample);
        let text = format.arguments(&arguments)?;
        Ok((text, format.answer(&(self.instance)(arguments).solve())?))
    }

    pub fn hard_cases(&self) -> impl Iterator<Item = (&'static str, Vec<Value>)> {
        (self.hard_cases)().into_iter().map(|(name, literals)| (name, self.built_in(&literals)))
    }

    fn built_in(&self, literals: &str) -> Vec<Value> {
        let arguments = Reader::new(literals, Format::TopCoder).arguments(&self.signature);
        arguments.expect("the tests read every built-in case")
    }
}

/// The problem with this ID, regardless of case, `-` and `_`.
pub fn lookup(id: &str) -> Option<&'static Problem> {
    let exact = ALL.iter().find(|problem| problem.id() == id);
    exact.or_else(|| ALL.iter().find(|problem| problem.signature.is_named(id)))
}

/// `lookup`, with a suggestion for a near miss.
pub fn find(id: &str) -> Result<&'static Problem> {
    lookup(id).ok_or_else(|| anyhow!("unknown problem `{}`; {}", clip(id, 40), suggestion(id)))
}

pub fn suggestion(id: &str) -> String {
    let typed: String = folded(id).take(40).collect();
    let likeness =
        |problem: &Problem| strsim::jaro_winkler(&typed, &folded(problem.id()).collect::<String>());
    match ALL.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.8 => format!("did you mean {}?", nearest.id()),
        _ => "`tcrun list` shows the IDs".to_string(),
    }
}
