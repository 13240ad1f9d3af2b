//! What makes an answer right.

use super::quoted;
use crate::format::token_difference;
use crate::problems::bundle::{Input, bundle, checker_program};
use crate::problems::{Checker, Owner, Problem};
use crate::statement::{self, RightAnswers};
use crate::value::{Pair, Scalar, Signature, TOLERANCE, Value};
use anyhow::{Result, bail, ensure};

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
    solver: Option<&'static Problem>,
    pub comparison: Comparison,
    pub tolerance: f64,
    /// By the story.
    right_answers: RightAnswers,
}

pub enum Comparison {
    /// An answer must equal the known one.
    Equality,
    /// It must have the same tokens, as a text problem's must.
    Tokens,
    Ours(&'static Checker),
    Rules(Box<dyn CheckAnswer>),
}

impl Answers {
    pub(super) fn of(problem: &'static Problem) -> Self {
        let comparison = problem.checker.as_ref().map_or(Comparison::Equality, Comparison::Ours);
        Answers {
            solver: Some(problem),
            comparison,
            tolerance: TOLERANCE,
            right_answers: RightAnswers::One,
        }
    }

    pub(super) fn promised_in(story: &str, signature: &Signature) -> Self {
        let stated =
            statement::tolerance(story).filter(|_| signature.returns.scalar == Scalar::Double);
        Answers {
            solver: None,
            comparison: Comparison::Equality,
            right_answers: statement::right_answers(story),
            // The arena never asked for more than its own.
            tolerance: stated.map_or(TOLERANCE, |stated| stated.max(TOLERANCE)),
        }
    }

    pub(super) fn of_text_problem(tolerance: Option<f64>) -> Self {
        Answers {
            solver: None,
            comparison: Comparison::Tokens,
            tolerance: tolerance.unwrap_or(0.0),
            right_answers: RightAnswers::One,
        }
    }

    pub fn set_tolerance(&mut self, tolerance: Option<f64>) -> Result<()> {
        let tolerance = tolerance.unwrap_or(self.tolerance);
        ensure!(
            tolerance.is_finite() && tolerance >= 0.0,
            "--tolerance must be a number, 0 or more"
        );
        self.tolerance = tolerance;
        Ok(())
    }

    /// Whether it needs no reference.
    pub fn can_solve(&self) -> bool {
        self.solver.is_some()
    }

    /// Says why a pair's answer is wrong, if we can solve its case and it is.
    pub fn refusal_by_solver(&self, pair: &Pair) -> Option<String> {
        self.solver?.check(&pair.arguments, &pair.answer).err()
    }

    /// What answers a stream of its cases, if we can.
    pub fn owner(&self) -> Option<Owner> {
        self.solver.map(Owner::ours)
    }

    /// Our solver as one program, if we have one.
    pub fn solver_program(&self, input: Input) -> Option<Result<String>> {
        self.solver.map(|problem| bundle(problem, input))
    }

    /// Our checker as one program, if we have one.
    pub fn checker_program(&self) -> Option<String> {
        self.solver.and_then(checker_program)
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
        matches!(self.comparison, Comparison::Equality) && self.right_answers != RightAnswers::One
    }

    /// Whether the story leaves no doubt that several answers are right.
    pub fn are_surely_several(&self) -> bool {
        self.right_answers == RightAnswers::Several
    }

    /// The error of an answer that differs, where nothing can check it.
    pub fn cannot_tell(
        class: &str,
        case: &str,
        arguments: &[Value],
        difference: &str,
    ) -> anyhow::Error {
        anyhow::anyhow!(
            "no verdict: the statement allows any of several answers, and nothing can check one\n\
             on {case}: {difference}\ninput{}\n\
             Write a checkAnswer: `tcrun new {class} {class}.rules.py --rules` starts one, for the library or for --rules.",
            quoted(arguments)
        )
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
            (Comparison::Tokens, Some(expected)) => {
                token_difference(&received.whole_text()?, &expected.whole_text()?, self.tolerance)
            }
            (Comparison::Ours(checker), Some(expected)) => {
                checker.check(arguments, received, || expected.clone()).err()
            }
            (_, Some(expected)) => received.check(expected, self.tolerance).err(),
        })
    }
}
