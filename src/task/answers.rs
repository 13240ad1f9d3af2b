//! What makes an answer right.

use super::quoted;
use crate::cases::format::TokenRules;
use crate::cases::value::{Case, Scalar, Signature, TOLERANCE, Value};
use crate::problems::bundle::{Input, bundle, checker_program};
use crate::problems::{Checker, Owner, Problem};
use crate::statement::{self, RightAnswers};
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
    /// The place in its tests that asks for a checker of its own.
    pub asks_for_checker: Option<String>,
}

pub enum Comparison {
    /// An answer must equal the known one.
    Equality,
    /// It must have the same tokens, as a text problem's must.
    Tokens(TokenRules),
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
            asks_for_checker: None,
        }
    }

    pub(super) fn promised_in(story: &str, signature: &Signature) -> Self {
        let stated =
            statement::tolerance(story).filter(|_| signature.returns.scalar == Scalar::Double);
        Answers {
            solver: None,
            comparison: Comparison::Equality,
            right_answers: statement::right_answers(story),
            asks_for_checker: None,
            // The arena never asked for more than its own.
            tolerance: stated.map_or(TOLERANCE, |stated| stated.max(TOLERANCE)),
        }
    }

    pub(super) fn of_tokens(rules: TokenRules) -> Self {
        Answers {
            solver: None,
            comparison: Comparison::Tokens(rules),
            tolerance: rules.tolerance(),
            right_answers: RightAnswers::One,
            asks_for_checker: None,
        }
    }

    /// Applies the options of the command line.
    pub fn loosen(&mut self, tolerance: Option<f64>, ignores_case: bool) -> Result<()> {
        ensure!(
            tolerance.is_none_or(|tolerance| tolerance.is_finite() && tolerance >= 0.0),
            "--tolerance must be a number, 0 or more"
        );
        self.tolerance = tolerance.unwrap_or(self.tolerance);
        if let Comparison::Tokens(rules) = &mut self.comparison {
            *rules = tolerance.map_or(*rules, |tolerance| rules.with_tolerance(tolerance));
            rules.ignores_case |= ignores_case;
        } else {
            ensure!(
                !ignores_case,
                "--ignore-case is for a text problem; a method's strings have to match"
            );
        }
        Ok(())
    }

    /// There are none unless answers are compared as tokens.
    pub fn token_rules(&self) -> Option<TokenRules> {
        if let Comparison::Tokens(rules) = self.comparison { Some(rules) } else { None }
    }

    /// The option that would accept this answer, if a small change would.
    pub fn option_that_accepts(&self, received: &Value, expected: &Value) -> Option<String> {
        let rules = self.token_rules()?;
        let (received, expected) = (received.bytes().ok()?, expected.bytes().ok()?);
        let accepts = |rules: TokenRules| rules.difference(&received, &expected).is_none();
        if accepts(TokenRules { ignores_case: true, ..rules }) {
            return Some("--ignore-case".into());
        }
        let tolerance = [1e-6, 1e-5, 1e-4, 1e-3]
            .into_iter()
            .find(|&tolerance| accepts(rules.with_tolerance(tolerance)))?;
        Some(format!("--tolerance {tolerance:e}"))
    }

    /// Whether it needs no reference.
    pub fn can_solve(&self) -> bool {
        self.solver.is_some()
    }

    /// Says why a pair's answer is wrong, if we can solve its case and it is.
    pub fn refusal_by_solver(&self, pair: &Case) -> Option<String> {
        self.solver?.check(&pair.arguments, pair.answer.as_ref()?).err()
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
            (Comparison::Tokens(rules), Some(expected)) => rules
                .difference(&received.bytes()?, &expected.bytes()?)
                .map(|difference| difference.reason()),
            (Comparison::Ours(checker), Some(expected)) => {
                checker.check(arguments, received, || expected.clone()).err()
            }
            (_, Some(expected)) => received.check(expected, self.tolerance).err(),
        })
    }
}
