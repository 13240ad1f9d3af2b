//! What one of our problems is.

use super::limits::{Also, Argument, Tier};
use super::witness;
use crate::cases::format::{Format, Reader};
use crate::cases::value::{Case, Param, Scalar, Signature, Type, Value};
use crate::constraints::generator::Random;
use crate::constraints::{Bullet, Constraints, Place};
use anyhow::Result;

pub struct Problem {
    /// TopCoder's name for the class.
    pub id: &'static str,
    pub contest: &'static str,
    pub summary: &'static str,
    pub rule: &'static str,
    /// A simpler method than ours that the contest's limits allow, if there is one.
    pub simpler: &'static str,
    pub method: &'static str,
    pub arguments: &'static [Argument],
    pub returns: Type,
    pub also: &'static [Also],
    /// No statement was found, so the contest limits are a guess.
    pub limits_assumed: bool,
    /// A case to try, as literals.
    pub sample: &'static str,
    /// The text of `solution.rs`.
    pub source: &'static str,
    /// It is only given arguments that are within the accepted limits. It may take large ones out.
    pub solve: fn(&mut [Value]) -> Value,
    /// Only where several answers are right.
    pub checker: Option<Checker>,
    pub random: fn(&mut Random) -> Vec<Value>,
    pub hard: fn() -> HardCases,
}

/// Cases within the contest limits, as literals, each named for the mistake it catches.
pub type HardCases = Vec<(&'static str, String)>;

pub struct Checker {
    /// The answer that says that there is no other.
    pub none: &'static str,
    /// Which of the right answers is ours. It goes on from the rule's last line.
    pub our_answer: &'static str,
    /// Says why any other answer is wrong, if it is.
    pub verify: fn(&[Value], &str) -> Result<(), String>,
    /// The names and texts of the modules that it needs to stand alone, `checker` among them.
    pub sources: &'static [(&'static str, &'static str)],
}

impl Problem {
    pub fn signature(&self, tier: Tier) -> Signature {
        let param = |argument: &Argument| {
            let bounds = Some(argument.limit(Tier::Accepted).bounds);
            Param { name: argument.name.into(), ty: argument.limit(tier).ty, bounds }
        };
        Signature {
            class: self.id.into(),
            method: self.method.into(),
            params: self.arguments.iter().map(param).collect(),
            returns: self.returns(tier),
        }
    }

    /// Where the accepted limits make an `int` argument a `long`, the answer is one too.
    pub fn returns(&self, tier: Tier) -> Type {
        let is_wider =
            |argument: &Argument| argument.limit(tier).ty != argument.limit(Tier::Contest).ty;
        let widens = self.returns.scalar == Scalar::Int && self.arguments.iter().any(is_wider);
        if widens { Type { scalar: Scalar::Long, ..self.returns } } else { self.returns }
    }

    /// A bullet for each argument, and then the rules that span them.
    pub fn constraints(&self, tier: Tier) -> Constraints {
        let named = |name: &str| {
            let index = self.arguments.iter().position(|argument| argument.name == name);
            Place::of(index.expect("a rule names its own problem's arguments"))
        };
        let limits = self.arguments.iter().enumerate().map(|(index, a)| a.bullet(index, tier));
        let rules = self.also.iter().filter(|also| tier == Tier::Contest || !also.is_contest_only);
        let rules = rules.map(|also| Bullet::new(also.words, (also.formula)(&named)));
        Constraints::declared(&self.signature(tier), limits.chain(rules).collect())
    }

    pub fn answer(&self, arguments: &[Value]) -> Value {
        (self.solve)(&mut arguments.to_vec())
    }

    /// Says why `answer` is wrong, if it is.
    pub fn check(&self, arguments: &[Value], answer: &Value) -> Result<(), String> {
        let right = || self.answer(arguments);
        match &self.checker {
            Some(checker) => checker.check(arguments, answer, right),
            None => answer.check(&right(), 0.0),
        }
    }

    /// The summary, and the rule as one paragraph.
    pub fn story(&self) -> String {
        format!("{}.\n\n{}", self.summary, self.rule.replace('\n', " "))
    }

    /// The text of a case to try, and of its answer.
    pub fn sample(&self, format: Format) -> Result<(String, String)> {
        let arguments = self.built_in(self.sample);
        Ok((format.arguments(&arguments)?, format.answer(&self.answer(&arguments))?))
    }

    pub fn sample_test(&self) -> Case {
        let arguments = self.built_in(self.sample);
        let answer = self.answer(&arguments);
        Case {
            name: "example-0".into(),
            origin: self.id.into(),
            ..Case::answered(arguments, answer)
        }
    }

    pub fn hard_cases(&self) -> Vec<(String, Vec<Value>)> {
        let case = |(name, literals): (&str, String)| (name.to_string(), self.built_in(&literals));
        (self.hard)().into_iter().map(case).collect()
    }

    pub fn built_in(&self, literals: &str) -> Vec<Value> {
        let arguments =
            Reader::new(literals, Format::TopCoder).case(&self.signature(Tier::Accepted));
        arguments.expect("the tests read every built-in case")
    }
}

impl Checker {
    pub fn check(
        &self,
        arguments: &[Value],
        answer: &Value,
        right: impl FnOnce() -> Value,
    ) -> Result<(), String> {
        let verify = |answer: &str| (self.verify)(arguments, answer);
        witness::check(answer.text(), self.none, verify, || right().bare())
    }
}
