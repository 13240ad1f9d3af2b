//! What makes an answer right.

use super::quoted;
use crate::problems::{Checker, Problem};
use crate::statement;
use crate::value::{Scalar, Signature, TOLERANCE, Value};
use anyhow::{Result, bail};

pub trait CheckAnswer: Sync {
    /// Says why `received` is wrong, if it is.
    fn refusal(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: &Value,
    ) -> Result<Option<String>>;
    fn note(&self) -> Option<String>;
}

pub struct Answers {
    /// Our own solver, if it is one of our problems.
    pub solver: Option<&'static Problem>,
    pub comparison: Comparison,
    pub tolerance: f64,
}

pub enum Comparison {
    /// An answer must equal the known one.
    Equality,
    /// The same, for want of a checker: the story allows others.
    DoubtfulEquality,
    Ours(&'static Checker),
    Rules(Box<dyn CheckAnswer>),
}

impl Answers {
    pub(super) fn of(problem: &'static Problem) -> Self {
        let comparison = problem.checker.as_ref().map_or(Comparison::Equality, Comparison::Ours);
        Answers { solver: Some(problem), comparison, tolerance: TOLERANCE }
    }

    pub(super) fn promised_in(story: &str, signature: &Signature) -> Self {
        let allows_several = statement::allows_several_answers(story);
        let stated =
            statement::tolerance(story).filter(|_| signature.returns.scalar == Scalar::Double);
        Answers {
            solver: None,
            comparison: if allows_several {
                Comparison::DoubtfulEquality
            } else {
                Comparison::Equality
            },
            // The arena never asked for more than its own.
            tolerance: stated.map_or(TOLERANCE, |stated| stated.max(TOLERANCE)),
        }
    }

    pub fn solve(&self, arguments: &[Value]) -> Option<Value> {
        self.solver.map(|problem| problem.answer(arguments))
    }

    pub fn check_answer(&self) -> Option<&dyn CheckAnswer> {
        match &self.comparison {
            Comparison::Rules(method) => Some(&**method),
            _ => None,
        }
    }

    /// Whether a right answer may be taken for a wrong one.
    pub fn lacks_checker(&self) -> bool {
        matches!(self.comparison, Comparison::DoubtfulEquality)
    }

    /// Says why `received` is wrong, if that can be told. `expected` is a right answer.
    pub fn refusal(
        &self,
        arguments: &[Value],
        received: &Value,
        expected: Option<&Value>,
    ) -> Result<Option<String>> {
        Ok(match (&self.comparison, expected) {
            (Comparison::Rules(method), None) => method.refusal(arguments, received, received)?,
            (Comparison::Rules(method), Some(expected)) => {
                let refusal = method.refusal(arguments, received, expected)?;
                // Rules that refuse the known answer too say nothing of the solution.
                if refusal.is_some()
                    && let Some(why) = method.refusal(arguments, expected, expected)?
                {
                    bail!(
                        "checkAnswer refuses the known answer, {}: {why}\ninput{}",
                        expected.brief(),
                        quoted(arguments)
                    );
                }
                refusal
            }
            (_, None) => None,
            (Comparison::Ours(checker), Some(expected)) => {
                checker.check(arguments, received, || expected.clone()).err()
            }
            (_, Some(expected)) => received.check(expected, self.tolerance).err(),
        })
    }
}
